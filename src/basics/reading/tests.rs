//! Lists of moves and positions, among the other things that a line may hold.

use super::{BadPosition, MoveList, MoveOrPass, NotAMove, WrittenPosition, looks_like_record};
use crate::basics::Side;

/// The list on a line, up to and with the first word that is no move.
fn listed(line: &str) -> Option<String> {
    let mut words = Vec::new();
    for entry in MoveList::find(line)?.read_moves() {
        match entry {
            Ok(MoveOrPass::Play(square)) => words.push(square.to_string()),
            Ok(MoveOrPass::Pass) => words.push("pass".into()),
            Err(NotAMove(_)) => return Some(words.join(" ") + "?"),
        }
    }
    Some(words.join(" "))
}

#[test]
fn moves_are_found_beside_names_labels_and_columns() {
    for line in [
        "f5-d6-c3",
        "1. f5 – d6 2. c3",
        "f5d6c3   Tiger",
        "Moves: f5d6c3",
        "Record: 5f 6d 3c",
        "棋谱：Ｆ５Ｄ６Ｃ３虎定石",
        "Game 12 (v2, 8x8): f5d6c3 No Kung",
        "7,\"Li, Wei\",B,\"f5d6c3\",33-31,2020-01-01T10:00",
        "['f5', 'd6', 'c3']",
        "f5d6c3\tB",
        "D4: f5 d6 c3",
        "f5d6c3 Tiger # not c4",
    ] {
        assert_eq!(listed(line).as_deref(), Some("5f 6d 3c"), "{line}");
    }
    assert_eq!(listed("f5 Start").as_deref(), Some("5f"));
    assert_eq!(listed("Renju: h8i9j10 pass").as_deref(), Some("8h 9i 10j pass"));
}

#[test]
fn a_title_is_no_list() {
    for line in
        ["A (B) 6:3 (W) B", "Date: 2020-01-01", "3D paper", "Time: 5m 10s", "第1局", "Pass: black"]
    {
        assert_eq!(listed(line), None, "{line}");
    }
}

#[test]
fn what_may_be_a_mistyped_move_is_never_taken_for_a_name() {
    for (line, read) in [
        ("f5 oops c3", "5f?"),
        ("f5 d6 cc", "5f 6d?"),
        ("f5 d6 c33 Tiger", "5f 6d?"),
        ("ff5 d6 c3", "?"),
        ("f5d6c", "5f 6d?"),
        ("Tiger: xf5d6c3", "?"),
        ("5f-6d-cc", "5f 6d?"),
        ("h8 i9 then m10", "8h 9i?"),
        ("dd", "?"),
    ] {
        assert_eq!(listed(line).as_deref(), Some(read), "{line}");
    }
}

#[test]
fn a_number_between_moves_must_count_them() {
    let stray = |line| MoveList::find(line).unwrap().stray_number().map(|stray| stray.0);
    for line in ["1 h8 i9 2 j10", "7,1,h8i9", "1.h8 2.i9", "h8 2. i9", "h8 i9 1 0", "8h 9i"] {
        assert_eq!(stray(line), None, "{line}");
    }
    assert_eq!(stray("h8 99 j10").as_deref(), Some("99"));
    assert_eq!(stray("1 h8 19 j10").as_deref(), Some("19"));
}

#[test]
fn a_position_may_be_written_in_many_ways() {
    for (line, rest) in [
        ("..../.ox./.xo./.... white", ""),
        ("Position: ..../.ox./.xo./.... 白方", ""),
        (".....OX..XO..... O; B1:+2;", ""),
        ("4 .... .OX. .XO. .... o", ""),
        ("7,.....OX..XO.....,W,c1", ",c1"),
        ("Problem 3: .....OX..XO.....O c1 b1 % easy", " c1 b1 "),
    ] {
        let position =
            WrittenPosition { rows: "..../.ox./.xo./....".into(), turn: Some(Side::White), rest };
        assert_eq!(WrittenPosition::find(line), Some(Ok(position)), "{line}");
    }
}

#[test]
fn a_damaged_position_is_refused_and_an_underline_is_none() {
    for (line, bad) in [
        ("-----OX--XZ----- O", BadPosition::Mark('z')),
        ("-----OX--XO---- O", BadPosition::Length(16)),
        ("-----OX--XO----- -", BadPosition::NoSide),
        ("..../.ox./.xo./.... red", BadPosition::NoSide),
        ("---OX---", BadPosition::Length(8)),
    ] {
        assert_eq!(WrittenPosition::find(line), Some(Err(bad)), "{line}");
    }
    for line in ["-".repeat(64), "*".repeat(20), "1. f5 ... d6".into(), "Box of XO".into()] {
        assert_eq!(WrittenPosition::find(&line), None, "{line}");
    }
}

#[test]
fn a_record_is_told_from_other_text() {
    assert!(["(;GM[4])", "# note\n[Event \"?\"]", "f5d6c3"].into_iter().all(looks_like_record));
    assert!(!["", "96317\n5.3.5", "6M2MB"].into_iter().any(looks_like_record));
}
