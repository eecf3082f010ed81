//! A right program is never failed, however it looks and however it is typed at.

use crate::mark::{mark, mark_student};

fn passes_with(habits: &str, square: &str) {
    let marks = mark_student(habits, &[]).passes();
    assert!(marks.out.contains(&format!("column 5 is typed \"{square}\"")), "{}", marks.out);
}

#[test]
fn reversi_with_hints_and_a_mirrored_start() {
    passes_with("reversi e3 hints mirrored clears", "e3");
}

#[test]
fn reversi_in_gbk_that_wants_enter_and_shows_no_last_board() {
    passes_with("reversi 6 gbk comma enter no-last-board again", "3,5");
}

#[test]
fn reversi_with_tall_unlabelled_rows_and_a_prompt_for_each_number() {
    passes_with("reversi 6 tall two-prompts", "4\\n2");
}

#[test]
fn reversi_whose_pass_is_a_word_that_it_shows() {
    passes_with("reversi 6 digits lettered-rows typed-pass", "ce");
}

#[test]
fn reversi_whose_computer_moves_first() {
    let marks = mark_student("reversi 6 blank greedy goes-first no-last-board", &[]).passes();
    assert!(marks.line("Opponent").starts_with("pass, greedy"), "{}", marks.out);
}

#[test]
fn gomoku_in_gbk_that_counts_from_the_bottom_and_marks_the_last_move() {
    passes_with("gomoku 11 gbk from-bottom marks-last exactly-five again", "E9");
}

#[test]
fn gomoku_told_apart_by_colour_that_restarts_unseen() {
    passes_with("gomoku 7 colours no-last-board restarts comma-too numbered-menu", "3 5");
}

#[test]
fn gomoku_drawn_in_place_against_a_random_computer() {
    let marks = mark_student("gomoku in-place random", &[]).passes();
    assert!(marks.line("Opponent").starts_with("pass, random"), "{}", marks.out);
}

#[test]
fn what_cannot_be_played_is_unknown_until_the_flag_that_it_names_is_given() {
    let no_board = mark_student("gomoku chatter", &[]);
    assert!(no_board.line("Rules").starts_with("unknown, no board"), "{}", no_board.out);
    assert!(no_board.line("Rules").contains("--start") && no_board.status == 0);

    let no_move = mark_student("gomoku 6 menu stone", &["--start", "go"]);
    assert!(no_move.line("Rules").starts_with("unknown, "), "{}", no_move.out);
    assert!(no_move.line("Rules").contains("--square") && no_move.status == 0);
    mark_student("gomoku 6 menu stone", &["--start", "go", "--square", "stone 3 5"]).passes();
}

#[test]
fn qipans_own_games_pass_and_their_opponents_are_named() {
    let own = |flags| format!("\"{}\" {flags}", env!("CARGO_BIN_EXE_qipan"));
    for (game, flags) in
        [("reversi", "reversi --size 6 --lang zh"), ("gomoku", "gomoku --size 9 --style lines")]
    {
        let marks = mark(&[game, &own(flags)]).passes();
        assert!(marks.line("Opponent").starts_with("pass, the classic opponent;"), "{}", marks.out);
    }
}

#[test]
fn gomoku_whose_first_stone_must_be_in_the_centre() {
    passes_with("gomoku 7 centre-first", "3 5");
}

#[test]
fn reversi_that_keeps_the_row_and_asks_again_for_the_column() {
    let marks = mark_student("reversi 6 keeps-row", &[]);
    assert!(marks.line("Illegal moves").starts_with("pass, "), "{}", marks.out);
}

#[test]
fn gomoku_on_the_smallest_board_against_a_random_computer() {
    mark_student("gomoku 5 random", &[]).passes();
}
