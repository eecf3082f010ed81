//! `qipan mark --brief`, on right programs and on copies of the model solutions with faults.
//! `docs::stages` marks the model solutions themselves, and each stage on the way to them.

// Where only silence shows that a program waits, these would take most of an hour.
#![cfg(target_os = "linux")]

use std::fs;

use crate::docs::tools::{has_gcc, has_python};
use crate::run::{Run, project, qipan_in};

/// Marks a model solution in which some texts are replaced. It is saved as GBK.
fn mark_changed(game: &str, changes: &[(&str, &str)], flags: &str) -> Run {
    let mut source = fs::read_to_string(project(&format!("examples/teacher/{game}.c"))).unwrap();
    for (old, new) in changes {
        assert!(source.contains(old), "{old}");
        source = source.replace(old, new);
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.c"), encoding_rs::GBK.encode(&source).0).unwrap();
    qipan_in(folder.path(), &format!("mark {game} game.c --brief {flags}"), "")
}

/// Each of the nine lines must pass, except those that start with one of the `others`.
#[track_caller]
fn check_lines(run: &Run, others: &[&str]) {
    let lines: Vec<&str> = run.out.lines().take_while(|line| !line.is_empty()).collect();
    assert_eq!(lines.len(), 9, "{}{}", run.out, run.err);
    for other in others {
        assert!(lines.iter().any(|line| line.starts_with(other)), "{other}\n{}", run.out);
    }
    for line in lines {
        let (check, verdict) = line.split_once(": ").unwrap();
        let is_other = others.iter().any(|other| line.starts_with(other));
        assert!(is_other || verdict.starts_with("pass,"), "{}", run.out);
        let has_proof = ["Input: ", "The same as for "]
            .iter()
            .any(|start| run.out.contains(&format!("Proof for \"{check}\"\n  {start}")));
        assert_eq!(has_proof, verdict.starts_with("fail,"), "{}", run.out);
    }
    assert_eq!(run.status, i32::from(!others.is_empty()));
}

#[test]
fn a_reversi_with_its_own_board_and_words_passes() {
    if has_python("marking a Python program to the brief") {
        let run = qipan_in(project("tests/inputs/brief"), "mark reversi reversi.py --brief", "");
        check_lines(&run, &[]);
    }
}

#[test]
fn a_reversi_in_chinese_and_gbk_passes() {
    if !has_gcc("marking a Chinese program to the brief") {
        return;
    }
    let changes = [
        ("You %d, computer %d. ", "玩家 %d，电脑 %d。"),
        ("You win.", "玩家胜。"),
        ("The computer wins.", "电脑获胜。"),
        ("A draw.", "和棋。"),
        ("Play again? ", "再来一局 "),
        ("Computer plays ", "电脑走"),
        ("Your move: ", "请输入："),
        ("That square is off the board.", "在棋盘外"),
        ("That square is occupied.", "已有棋子"),
    ];
    let run = mark_changed("reversi", &changes, "--lang zh").clean();
    assert_eq!(run.out.matches("：通过，").count(), 9, "{}", run.out);
}

#[test]
fn one_slip_in_reversi_fails_one_check() {
    if !has_gcc("marking slips in Reversi") {
        return;
    }
    for (old, new, line) in [
        ("\"%2d %c %c\", row, &letter, &extra", "\"%2d %c\", row, &letter", "Bad input: fail"),
        ("is occupied", "flips nothing", "Illegal moves: fail, the flipless square"),
        ("letter))\n        return 0;", "letter)) return 1;", "Bad input: fail, a line that is no"),
        ("*row -= 1;", "", "Board: fail, row 3, column 5 must be typed 3e"),
        ("PERSON 'o'", "PERSON '@'", "Board: fail, the side that moves first must be shown as o"),
        (
            "col < SIZE; col++)\n            printf",
            "col <= SIZE; col++) printf",
            "Board: fail, the rows go on",
        ),
        ("a   b   c", "b   a   c", "Board: fail, the columns must be labelled"),
        ("%c\\n\", row + 1", "%c\\n\", row", "Announcements: fail"),
        ("lead > 0 ?", "lead >= 0 ?", "Result: fail, the result is given as \"You win\""),
        ("You %d, computer %d", "Computer %d, you %d", "Result: fail, the score is wrong"),
        ("first = other(first);", "first = COMPUTER;", "Second game: fail, the same side starts"),
        ("while (play_game(first)) {", "if (play_game(first)) for (;0;) {", "Second game: fail"),
        ("int highest = 0;", "int highest = -64;", "Opponent: fail, it plays"),
        ("*best_col = col;", "*best_col = 7 - col;", "Opponent: fail"),
    ] {
        check_lines(&mark_changed("reversi", &[(old, new)], ""), &[line]);
    }
}

#[test]
fn a_broken_computer_leaves_the_first_stages_their_marks() {
    if !has_gcc("marking a Reversi whose computer is broken") {
        return;
    }
    let no_copy = ("make_move(copy, row, col, COMPUTER)", "make_move(board, row, col, COMPUTER)");
    let others = ["Opponent: fail, the computer's turn changes more", "Announcements: fail"];
    check_lines(&mark_changed("reversi", &[no_copy], ""), &others);

    let run = mark_changed("reversi", &[("int lowest =", "abort(); int lowest =")], "");
    let others = [
        "Opponent: fail, at the computer's turn it crashes",
        "Rules: unknown",
        "Announcements: fail",
        "Result: unknown",
        "Second game: unknown",
    ];
    check_lines(&run, &others);
}

#[test]
fn slips_in_gomoku_fail_their_own_checks() {
    if !has_gcc("marking slips in Gomoku") {
        return;
    }
    let changes = [
        ("ahead >= 5", "ahead == 5"),
        ("{0, 8, 30}", "{0, 9, 30}"),
        ("? \"Black\" : \"White\"", "? \"White\" : \"Black\""),
    ];
    let lines = ["Rules: fail, after a winning move", "Opponent: fail", "Result: fail"];
    check_lines(&mark_changed("gomoku", &changes, ""), &lines);

    let run = mark_changed("gomoku", &[("play_game(people);", "play_game(2);")], "");
    check_lines(&run, &["Modes: fail", "Opponent: fail", "Announcements: fail"]);
}
