//! Programs that want more than a square for each move, or something else in its place.

use crate::mark::doubts::mark_changed;
use crate::mark::mark_student;

const PUT_STONE: &str = "board[row][column] = side;";

/// C that asks a question, and leaves the answer in `line`.
fn asks(question: &str) -> String {
    format!(r#"printf("{question}", side); if (!fgets(line, sizeof line, stdin)) return 0;"#)
}

#[test]
fn a_move_is_picked_from_a_numbered_list() {
    let marks = mark_student("reversi 6 list", &[]).passes();
    assert!(marks.out.contains("picked from those that it offers"), "{}", marks.out);
    mark_student("reversi 6 list no-keys", &[]).passes();
    mark_student("reversi 6 list greedy trusts-choice", &[]).fails(["", "unlisted choice", "", ""]);
}

#[test]
fn a_move_is_picked_by_the_letter_on_its_square() {
    mark_student("reversi 6 keys-on-board ends-at-pass", &[]).fails(["ends at a pass", "", "", ""]);
}

#[test]
fn a_shell_is_given_a_command_for_each_side() {
    let marks = mark_student("reversi 6 put cont greedy", &[]).passes();
    assert!(marks.out.contains(r#""put 3 5"; "cont" follows each move"#), "{}", marks.out);
}

#[test]
fn a_program_is_given_the_arguments_of_its_example() {
    let start = r#"if (count < 2) return puts("Example: ./game 7 X");"#;
    let changes = [("main(void)", "main(int count, char **words)"), ("/* start */", start)];
    let marks = mark_changed("usage.c", &changes).passes();
    assert!(marks.out.contains(r#"its arguments are "7 X""#), "{}", marks.out);
}

#[test]
fn a_typed_move_is_confirmed() {
    let question = asks("Player %d, are you sure? (y/n) ");
    let confirmed = format!("{question} if (line[0] != 'y') continue; {PUT_STONE}");
    let marks = mark_changed("sure.c", &[(PUT_STONE, &confirmed)]).passes();
    assert!(marks.out.contains(r#"is answered "y""#), "{}", marks.out);
}

#[test]
fn a_colour_is_given_before_or_after_each_square() {
    let question = asks("Colour (1 black, 2 white): ");
    let colour = format!("{question} side = atoi(line); if (side != 1 && side != 2) continue;");
    let prompt = r#"printf("Your move: ");"#;
    for (name, next) in [("colour_first.c", prompt), ("colour_last.c", PUT_STONE)] {
        let marks = mark_changed(name, &[(next, &format!("{colour} {next}"))]).passes();
        assert!(marks.out.contains("by one side and"), "{}", marks.out);
    }
}

#[test]
fn two_questions_may_come_between_moves() {
    let next_turn = "side = 3 - side;";
    let leaves = "if (line[0] != 'n') return 0;";
    let (undo, save) = (asks("Undo? (y/n) "), asks("Save and quit? (y/n) "));
    let show = r#"for (int cell = 0; cell < SIZE * SIZE; cell++)
        printf(" %c%s", "+XO"[board[cell / SIZE][cell % SIZE]], (cell + 1) % SIZE ? "" : "\n");"#;
    let questions = format!("{show} {undo} {leaves} {save} {leaves} {next_turn}");
    mark_changed("two_questions.c", &[(next_turn, &questions)]).passes();
}

#[test]
fn the_usual_arguments_are_tried_on_a_program_that_crashes_without_any() {
    let start = r#"if (words[1][0] != 'H' || words[2][0] != 'H') return 1;"#;
    let changes = [("main(void)", "main(int count, char **words)"), ("/* start */", start)];
    let marks = mark_changed("players.c", &changes).passes();
    assert!(marks.out.contains(r#"its arguments are "Human Human""#), "{}", marks.out);
}

#[test]
fn a_silent_pause_under_the_first_board_does_not_swallow_a_move() {
    let marks = mark_student("reversi 6 silent-pause", &[]).passes();
    assert!(marks.out.contains(r#"the game starts after """#), "{}", marks.out);
}

#[test]
fn a_menu_of_players_is_answered_for_each_side() {
    let start = r#"puts("0: Human\n1: Easy computer\n2: Hard computer");
    for (int nth = 0; nth < 2; nth++) {
        printf("Who plays %s? ", nth ? "white" : "black");
        if (!fgets(line, sizeof line, stdin)) return 0;
        if (line[0] != '0') side = 2;
    }"#;
    let marks = mark_changed("each_side.c", &[("/* start */", start)]).passes();
    assert!(marks.out.contains(r#"starts after "0" "0""#), "{}", marks.out);
}
