//! Each fault is caught, with its cause and a proof that can be played again.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::mark::{mark_student, student};

#[test]
fn every_fault_of_the_original_reversi() {
    let habits = "reversi grid e3 classic counts-passes eof-loops leftover-ends";
    let marks =
        mark_student(habits, &[]).fails(["ends at a pass", "", "left over", "keeps asking"]);
    assert!(marks.line("Opponent").split(';').next() == Some("pass, the classic opponent"));
}

#[test]
fn every_fault_of_the_original_easy_gomoku() {
    let habits = "gomoku 5 grid random junk-plays eof-loops comma-misplays numbered-menu";
    let marks = mark_student(habits, &[]);
    let marks = marks.fails(["", "", "\"abc\" is taken as a move", "keeps asking"]);
    for words in ["; also the line", "but not on"] {
        assert!(marks.line("Bad input").contains(words), "{words} in\n{}", marks.out);
    }
    assert_eq!(marks.out.matches("  Input: ").count(), 3, "{}", marks.out);
}

#[test]
fn a_comma_that_plays_another_square_fails_by_itself() {
    mark_student("gomoku 6 comma-misplays", &[]).fails(["", "", "only the first number", ""]);
}

#[test]
fn a_leftover_newline_that_starts_another_game() {
    mark_student("gomoku 7 leftover-restarts", &[]).fails(["", "", "left over", ""]);
}

#[test]
fn a_proof_shows_only_the_part_of_the_board_that_has_stones() {
    let marks = mark_student("gomoku 15 four-wins", &[]);
    let rows = marks.out.lines().skip_while(|line| !line.contains("Expected:")).skip(2);
    let rows: Vec<&str> = rows.take_while(|line| !line.contains("last line")).collect();
    let stones: usize = rows.iter().map(|row| row.matches(['X', 'O']).count()).sum();
    assert!(rows.len() <= 9 && stones == 2 * 7, "{}", marks.out);
}

#[test]
fn reversi_that_leaves_out_a_direction() {
    let marks =
        mark_student("reversi misses-direction takes-occupied junk-floods eof-crashes", &[]);
    marks.fails(["towards the lower right", "occupied square", "prints without end", "crashes"]);
}

#[test]
fn reversi_that_flips_nothing() {
    let marks = mark_student("reversi flips-nothing takes-flipless junk-crashes", &[]);
    marks.fails(["flips nothing", "flipless square", "crashes", ""]);
}

#[test]
fn reversi_that_stops_short_of_the_longest_line() {
    mark_student("reversi flips-five", &[]).fails(["only part of the line", "", "", ""]);
}

#[test]
fn reversi_that_mishandles_a_side_with_no_move() {
    mark_student("reversi 6 never-passes", &[]).fails(["must pass", "", "", ""]);
    mark_student("reversi 6 ends-at-pass again", &[]).fails(["ends at a pass", "", "", ""]);
    mark_student("reversi 6 ends-when-full", &[]).fails(["neither side can move", "", "", ""]);
}

#[test]
fn gomoku_that_misses_a_five() {
    let marks = mark_student("gomoku misses-diagonal takes-occupied junk-spins", &[]);
    marks.fails(["no five along a diagonal /", "occupied square", "hangs", ""]);
    mark_student("gomoku counts-one-way takes-off-board", &[]).fails([
        "inside the line",
        "off-board square",
        "",
        "",
    ]);
    mark_student("gomoku misses-edge", &[]).fails(["short of the edge", "", "", ""]);
    mark_student("gomoku misses-diagonal random", &[]).fails(["do not win", "", "", ""]);
}

#[test]
fn gomoku_that_sees_a_five_where_there_is_none() {
    mark_student("gomoku four-wins again", &[]).fails(["before there are five", "", "", ""]);
    mark_student("gomoku wraps", &[]).fails(["wraps round the edge", "", "", ""]);
    mark_student("gomoku bends", &[]).fails(["a bent line", "", "", ""]);
}

#[test]
fn gomoku_that_refuses_a_row_that_it_prints() {
    mark_student("gomoku refuses-last-row", &[]).fails(["is refused", "", "", ""]);
}

#[test]
fn a_proof_shows_the_fault_again_through_a_pipe() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = folder.path().join("marks.csv");
    let marks =
        mark_student("gomoku four-wins", &["--csv", sheet.to_str().unwrap(), "--lang", "zh"]);
    assert!(marks.out.starts_with("规则：不通过，还没有五子连珠"), "{}", marks.out);

    let mut files = std::fs::read_dir(folder.path().join("marks-feedback"))
        .unwrap()
        .map(|it| it.unwrap().path());
    let proof = files.find(|path| path.to_string_lossy().ends_with(".rules.in")).unwrap();
    let input = std::fs::read_to_string(proof).unwrap();
    assert_eq!(input.lines().count(), 7);
    let words = shlex::split(&student::command("gomoku four-wins").replace('\\', "/")).unwrap();
    let mut again = Command::new(&words[0])
        .args(&words[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    again.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    assert!(again.wait_with_output().unwrap().stdout.ends_with(b"We have a winner.\n"));
}

#[test]
fn a_crash_at_every_move_fails_the_rules_with_what_was_typed() {
    let marks = mark_student("reversi crashes-at-a-move", &["--square", "3 5"]);
    let cause = "fail, no move can be played: after \"3 5\" it crashes";
    assert!(marks.line("Rules").starts_with(cause), "{}", marks.out);
    assert!(marks.line("Bad input").starts_with("unknown, "), "{}", marks.out);
}

#[test]
fn reversi_that_ends_only_when_the_board_is_full_or_a_side_has_no_disc() {
    for habits in ["reversi 6 misses-deadlock", "reversi 6 misses-deadlock greedy"] {
        mark_student(habits, &[]).fails(["neither side can move", "", "", ""]);
    }
}

#[test]
fn reversi_that_reads_the_next_row_for_a_column_too_many() {
    mark_student("reversi 6 column-wraps", &[]).fails(["", "off-board square", "", ""]);
}

#[test]
fn gomoku_that_does_not_end_at_a_five_that_it_sees() {
    let message = "prints \"We have a winner.\", but the game goes on";
    mark_student("gomoku 6 plays-on", &[]).fails([message, "", "", ""]);
    mark_student("gomoku 6 five-crashes", &[]).fails(["crashes", "", "", ""]);
}

#[test]
fn reversi_that_follows_a_line_into_the_next_row() {
    let marks = mark_student("reversi 6 joins-rows", &[]);
    assert!(marks.line("Illegal moves").contains("over the edge"), "{}", marks.out);
}

#[test]
fn reversi_that_plays_a_stale_column_after_a_comma() {
    let marks = mark_student("reversi 6 comma-is-column-2", &[]);
    assert!(marks.line("Bad input").contains("only the first number"), "{}", marks.out);
}

#[test]
fn reversi_that_passes_by_an_illegal_move_and_never_ends() {
    let marks = mark_student("reversi 6 never-passes illegal-costs-turn ends-when-full", &[]);
    assert!(marks.line("Rules").starts_with("fail, when neither side"), "{}", marks.out);
}

#[test]
fn reversi_that_takes_any_square_beside_the_movers_disc() {
    let marks = mark_student("reversi takes-beside-own", &[]);
    assert!(marks.line("Illegal moves").starts_with("fail, the flipless"), "{}", marks.out);
}
