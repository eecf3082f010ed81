//! Gomoku for two people that prints its board only after both have moved.

use crate::mark::mark_student;

#[test]
fn one_that_refuses_a_move_at_once_passes() {
    let marks = mark_student("gomoku 7 rounds two-prompts marks-last restarts", &[]).passes();
    assert!(marks.out.contains("the board comes after both sides"), "{}", marks.out);
}

#[test]
fn one_that_refuses_the_whole_round_and_shows_no_first_board_passes() {
    mark_student("gomoku 7 both-at-once again", &[]).passes();
}

#[test]
fn a_missed_five_and_a_lost_turn_fail() {
    let marks = mark_student("gomoku 7 both-at-once misses-diagonal skips-illegal", &[]);
    marks.fails(["do not win", "costs the turn", "", ""]);
}

#[test]
fn a_win_with_four_and_a_crash_at_junk_fail() {
    let marks = mark_student("gomoku 7 rounds four-wins junk-crashes", &[]);
    assert!(marks.line("Rules").starts_with("fail, "), "{}", marks.out);
    assert!(marks.line("Illegal moves").starts_with("pass, "), "{}", marks.out);
    assert!(marks.line("Bad input").contains("crashes"), "{}", marks.out);
}
