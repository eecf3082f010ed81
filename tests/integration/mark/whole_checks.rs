//! A `pass` needs the whole check, and a wrong line must not cost the turn.

use std::process::Command;

use crate::mark::doubts::mark_changed;
use crate::mark::{Marks, mark_student, student};

#[test]
fn a_check_that_runs_out_of_time_is_unknown() {
    // The computer sleeps for longer than this in all, however quick the machine is.
    let program = student::command("reversi 6 greedy thinks");
    let arguments = ["mark", "reversi", &program, "--square", "3 5", "--time", "8"];
    let output = Command::new(env!("CARGO_BIN_EXE_qipan")).args(arguments).output().unwrap();
    let out = String::from_utf8(output.stdout).unwrap();
    let marks = Marks { status: output.status.code().unwrap(), out, err: String::new() };
    assert!(marks.line("Rules").starts_with("unknown, "), "{}", marks.out);
    assert!(marks.line("Rules").contains("--time") && marks.status == 0, "{}", marks.out);
}

#[test]
fn one_letter_is_bad_input_unless_it_is_a_command() {
    mark_student("gomoku 5 letter-crashes", &[]).fails(["", "", "\"v\" it crashes", ""]);
    mark_student("gomoku 5 x-leaves", &[]).passes();
}

#[test]
fn a_question_mark_may_be_a_command() {
    mark_student("gomoku 5 query-leaves", &[]).passes();
}

#[test]
fn a_second_mistake_in_a_row_is_refused_too() {
    mark_student("gomoku 6 two-loops", &[]).fails(["", "has been refused", "", ""]);
}

#[test]
fn every_flipless_square_beside_a_disc_is_tried() {
    mark_student("reversi takes-one-flipless", &[]).fails(["", "flipless square \"6 6\"", "", ""]);
}

#[test]
fn a_pass_may_be_typed_as_any_empty_square() {
    let marks = mark_student("reversi 6 greedy empty-square-passes", &[]);
    assert!(marks.line("Rules").starts_with("pass, "), "{}", marks.out);
}

#[test]
fn the_sign_that_a_program_names_for_a_pass_is_tried_first() {
    let marks = mark_student("reversi 6 sign-passes", &[]);
    assert!(marks.line("Rules").starts_with("pass, "), "{}", marks.out);
}

#[test]
fn a_person_must_be_able_to_pass_against_a_computer() {
    let marks = mark_student("reversi 6 greedy only-computer-passes", &[]);
    assert!(marks.line("Rules").starts_with("fail, "), "{}", marks.out);
}

#[test]
fn a_wrong_line_must_not_cost_the_turn() {
    mark_student("gomoku 5 junk-costs-turn", &[]).fails(["", "", "costs the turn", ""]);
    let marks = mark_student("reversi 6 mirrored illegal-costs-turn", &[]);
    marks.fails(["", "costs the turn", "", ""]);
    let marks = mark_student("reversi 6 greedy illegal-costs-turn", &[]);
    marks.fails(["", "is taken as a move", "", ""]);
}

#[test]
fn no_check_passes_where_no_game_is_played() {
    let marks = mark_student("gomoku chatter", &[]);
    assert!(!marks.out.contains(": pass"), "{}", marks.out);
}

#[test]
fn the_page_says_what_a_computer_kept_from_being_checked() {
    let marks = mark_student("gomoku 7 random", &[]).passes();
    assert!(marks.line("Not checked").contains("its computer blocked"), "{}", marks.out);
}

#[test]
fn a_square_beyond_the_margin_is_tried() {
    let bounds = "row >= SIZE || column < 0 || column >= SIZE || board[row][column])";
    let margin = "row >= SIZE || column < 0 || column == SIZE || board[row][column])";
    mark_changed("margin.c", &[(bounds, margin)]).fails(["", "11\" is taken as a move", "", ""]);
}

#[test]
fn one_word_must_not_put_a_program_out_of_step_in_silence() {
    let read = "if (!fgets(line, sizeof line, stdin)) return 0;";
    let in_pairs = r#"char first[30], second[30];
        if (scanf("%29s %29s", first, second) != 2) return 0;
        sprintf(line, "%s %s", first, second);"#;
    mark_changed("pairs.c", &[(read, in_pairs)]).fails(["", "", "the same side cannot play", ""]);

    let asks_for_second = r#"char first[30], second[30];
        if (scanf("%29s", first) != 1) return 0;
        printf("Column: ");
        if (scanf("%29s", second) != 1) return 0;
        sprintf(line, "%s %s", first, second);"#;
    mark_changed("asks_twice.c", &[(read, asks_for_second)]).passes();
}

#[test]
fn the_end_of_input_is_judged_in_a_game_that_stops_at_its_first_move() {
    let marks = mark_changed(
        "one_move.c",
        &[
            (">= 4) return 1;", ">= 0) return 1;"),
            ("return puts", "return show(), puts"),
            (
                "int main",
                r#"void show(void) {
        for (int cell = 0; cell < SIZE * SIZE; cell++)
            printf(" %c%s", "+XO"[board[cell / SIZE][cell % SIZE]], (cell + 1) % SIZE ? "" : "\n");
    } int main"#,
            ),
        ],
    );
    assert!(marks.line("End of input").starts_with("pass, "), "{}", marks.out);
}

#[test]
fn a_reversi_that_crashes_at_an_illegal_square_is_played_all_the_same() {
    let marks = mark_student("reversi 6 mirrored flipless-crashes", &[]);
    assert!(marks.line("Rules").starts_with("pass, "), "{}", marks.out);
    assert!(marks.line("Illegal moves").contains("it crashes"), "{}", marks.out);
}
