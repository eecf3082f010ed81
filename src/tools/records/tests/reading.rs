//! Each text format, with the faults that its files may have.

use super::{GGF, PGN, PSQ, SAMPLES, SGF, TO_A_PASS, TRANSCRIPTS, WIPE_OUT, check, games, read};
use crate::basics::{Game, History, Outcome, Side};
use crate::gomoku::Gomoku;
use crate::tools::records::errors::{Cause, DEEPEST_VARIATION, LONGEST_MAIN_LINE};
use crate::tools::records::record::AnyHistory;

#[test]
fn the_samples_give_their_main_lines() {
    check(TRANSCRIPTS, &["5f 6d 3c", "3d 3c 3b 2b 5f 3a 1a 1c 3e", "6e 4f 3e 6f 5g 6d 7e 5f 5c"]);
    check(PGN, &["5f 6d 3c", "6d"]);
    check(GGF, &["1c 1d", "1c", "2c"]);
    check(SGF, &["2b 5a", "8h 9h", "5f 6d"]);
    check(PSQ, &["7h 7i 15a", "2a"]);
}

#[test]
fn case_blanks_and_full_width_characters_change_nothing() {
    let wide = |c: char| match c {
        ' ' => '\u{3000}',
        '!'..='~' => char::from_u32(u32::from(c) + 0xFEE0).unwrap(),
        _ => c,
    };
    for sample in SAMPLES {
        let spaced = format!("\n  {}", sample.replace('\n', " \t\n\n  ").replace(',', " , "));
        assert_eq!(games(&spaced), games(sample));
        // Once every bracket is full-width, one in a comment is a bracket like the rest.
        assert_eq!(
            games(&sample.replace('】', "").chars().map(wide).collect::<String>()),
            games(sample)
        );
        // In a FEN tag, case is colour.
        let sample = sample.split("[Event \"2\"]").next().unwrap();
        assert_eq!(games(&sample.to_uppercase()), games(sample));
        assert_eq!(games(&sample.to_lowercase()), games(sample));
    }
}

#[test]
fn text_that_is_no_record_is_one_error() {
    check("", &["the file is empty"]);
    check(" \n\t\n", &["the file is empty"]);
    for text in ["Dear all,\n3D paper is fun\n", "# remark\n", "[a]\nb = 1\n", "1,2\n3,4\n"] {
        assert_eq!(read(text), [Err(Cause::UnknownFormat.at(1))], "{text}");
    }
}

#[test]
fn a_transcript_may_be_written_in_many_ways() {
    for text in ["f5d6c3", "F5 D6 C3", "5f6d3c", "f5,d6,c3 3-4", "1.f5 d6 2.c3", "f5\nd6\nc3 # end"]
    {
        check(text, &["5f 6d 3c"]);
    }
    for pass in ["", "pass", "PA", " ps "] {
        check(&format!("{TO_A_PASS}{pass}e3"), &["3d 3c 3b 2b 5f 3a 1a 1c 3e"]);
    }
}

#[test]
fn lines_join_only_when_they_cannot_stand_alone() {
    // `e6 f4` is an opening, and also carries on `f5 f6`. Only a third line can tell.
    check("f5 f6\ne6 f4", &["5f 6f", "6e 4f"]);
    check("f5 f6\ne6 f4\ng5 e7\nf5 d6", &["5f 6f 6e 4f 5g 7e", "5f 6d"]);
    check("f5\nd6\nc3\nd3\nc4", &["5f 6d 3c 3d 4c"]);
}

#[test]
fn a_bad_transcript_spoils_no_other() {
    check("f5f5\nf5d6", &["move 2 (line 1): 5f is occupied", "5f 6d"]);
    check("f5d6\n\na1b2\nd3", &["5f 6d", "move 1 (line 3): 1a flips nothing", "3d"]);
    check("dd\nf5d6", &["move 1 (line 1): \"dd\" is not a move", "5f 6d"]);
    check("f5d6\nc3d3\nc4a1\nc5b3\nd3c5", &["move 6 (line 3): 1a flips nothing", "3d 5c"]);
    check("f5 dd c3", &["move 2 (line 1): \"dd\" is not a move"]);
    check("i5d6", &["move 1 (line 1): 5i is off the board: rows are 1-8, columns a-h"]);
    check("f5d6c259", &["move 3 (line 1): \"c259\" is not a move"]);
    check(&format!("{WIPE_OUT}a1"), &["move 10 (line 1): the game is over"]);
}

#[test]
fn only_a_forced_pass_is_taken_and_only_once() {
    check("f5 pass", &["move 2 (line 1): white has a move and may not pass"]);
    let twice = format!("{TO_A_PASS} pass pass");
    check(&twice, &["move 9 (line 1): white has a move and may not pass"]);
    assert_eq!(games(&format!("{WIPE_OUT} pass pass")), games(WIPE_OUT));
}

#[test]
fn a_bad_pgn_game_spoils_no_other() {
    for (bad, message) in [
        ("1. f5 f5 *", "move 2 (line 2): 5f is occupied"),
        ("1. f5 {open", "line 2: \"{\" is never closed"),
        ("1. f5 (d3 *", "line 2: \"(\" is never closed"),
        ("1. f5 ) d6", "line 2: \")\" does not belong here"),
        ("[Site \"cut", "line 2: \"[\" is never closed"),
        ("[FEN \"8/8/8/9 b\"]", "line 2: \"8/8/8/9 b\" is not a start position"),
        ("1. c4 e5 2. Nc3 1-0", "line 2: this is a game of chess, not Reversi"),
        ("[FEN \"k7/8/8/8/8/8/8/K7 w\"]", "line 2: this is a game of chess, not Reversi"),
        ("[Variant \"Anti\"]", "line 2: \"Anti\" is a game or variant that qipan does not play"),
    ] {
        check(&format!("[Event \"1\"]\n{bad}\n[Event \"2\"]\n1. d3 *"), &[message, "3d"]);
    }
}

#[test]
fn pgn_needs_neither_tags_nor_results_nor_moves() {
    check("{after\nf5d6 or\nd3c3}\n[Event \"?\"] f5", &["5f"]);
    check("1. f5 {best} d6 * 1. d3", &["5f 6d", "3d"]);
    check(
        "[Event \"1\"]\n[Event \"a \"b\" c\"]\n1. f5\n[Black x]\n[White \"y\"]",
        &["", "line 4: \"[Black\" does not belong here", ""],
    );
}

#[test]
fn a_bad_ggf_game_spoils_no_other() {
    for (bad, message) in [
        ("W[f5];)", "move 1 (line 1): it is black's turn, not white's"),
        ("B[f5]W[PA];)", "move 2 (line 1): white has a move and may not pass"),
        ("B[f5d6];)", "move 1 (line 1): \"f5d6\" is not a move"),
        ("B[f5]", "line 1: \"(\" is never closed"),
        ("B[f5//0.", "line 1: \"[\" is never closed"),
        ("BO[10 -];)", "line 1: a Reversi board has size 4, 6 or 8, not 10"),
        ("BO[4 ---- *];)", "line 1: \"4 ---- *\" is not a start position"),
        ("TY[8a];)", "line 1: \"TY[8a]\" is a game or variant that qipan does not play"),
    ] {
        check(&format!("1 (;GM[Othello]{bad}\n1 (;GM[Othello]B[d3];)"), &[message, "3d"]);
    }
}

#[test]
fn a_bad_sgf_game_spoils_no_other() {
    for (bad, message) in [
        (";B[hh];W[hh])", "move 2 (line 1): 8h is occupied"),
        (";B[hh];B[aa])", "move 2 (line 1): it is white's turn, not black's"),
        (";B[tt])", "move 1 (line 1): black has a move and may not pass"),
        (";B[h8])", "move 1 (line 1): \"h8\" is not a move"),
        (";B[hh];AW[aa])", "line 1: pieces are set up after the first move"),
        (";B[hh] what;W[aa])", "line 1: \"what;W[aa])\" does not belong here"),
        ("SZ[9]AB[jj])", "line 1: \"jj\" is not a square of the board"),
        ("SZ[15:9])", "line 1: the board is 15x9, and only square boards are played on"),
        ("SZ[271])", "line 1: a Gomoku board has size 5 to 26, not 271"),
        ("SZ[big])", "line 1: \"big\" is not a board size"),
    ] {
        check(&format!("(;GM[4]{bad}\n(;GM[4];B[aa])"), &[message, "1a"]);
    }
    check("(;B[aa]);W[bb])", &["1a", "line 1: \";W[bb])\" does not belong here"]);
    check("From: a friend\n(;B[aa]) bye", &["1a"]);
}

fn gomoku(text: &str) -> History<Gomoku> {
    match games(text).remove(0) {
        AnyHistory::Gomoku(game) => game,
        other => panic!("{other:?}"),
    }
}

#[test]
fn sgf_fills_in_the_size_and_the_first_turn() {
    for (text, size, first) in [
        ("(;GM[4];B[hh])", 15, Side::Black),
        ("(;GM[4];B[pa])", 19, Side::Black),
        ("(;GM[1];B[hh])", 19, Side::Black),
        ("(;SiZe[20:20]PLayer[W];White[tt])", 20, Side::White),
        ("(;AB[aa])", 15, Side::White),
        ("(;AB[aa];B[bb])", 15, Side::Black),
    ] {
        let game = gomoku(text);
        assert_eq!((game.start().board().size(), game.start().turn()), (size, first), "{text}");
    }
    assert_eq!(gomoku(SGF).outcome(), Some(Outcome::Win(Side::Black)));
}

#[test]
fn go_is_not_misread_as_gomoku() {
    let (capture, go) = (";B[ba];W[aa];B[ab]", "line 1: this is a game of Go, not Gomoku");
    check(&format!("(;GM[1]SZ[19]{capture})"), &[go]);
    check(&format!("(;SZ[9]{capture};W[ee];B[aa])"), &[go]);
    check("(;GM[1]KM[6.5];B[pd])", &[go]);
    check(&format!("(;GM[4]SZ[19]{capture})"), &["1b 1a 2a"]);
    check(&format!("(;GM[1]SZ[15]KM[6.5]{capture})"), &["1b 1a 2a"]);
    check("(;GM[1]KM[6.5]AB[aa:ad];B[ae])", &["5a"]);
    check("(;GM[3])", &["line 1: \"GM[3]\" is a game or variant that qipan does not play"]);
}

#[test]
fn a_damaged_psq_line_is_not_taken_for_the_footer() {
    for (bad, message) in [
        ("1,1,0", "move 2 (line 3): 1a is occupied"),
        ("0,3,0", "move 2 (line 3): \"0,3\" is not a square of the board"),
        ("258,1,0", "move 2 (line 3): \"258,1\" is not a square of the board"),
        ("2,x,0", "move 2 (line 3): \"2,x,0\" is not a move"),
        ("2,", "move 2 (line 3): \"2,\" is not a move"),
        ("9.9", "move 2 (line 3): \"9.9\" is not a move"),
        ("99", "move 2 (line 3): \"99\" is not a move"),
        ("x,9,0", "move 2 (line 3): \"x,9,0\" is not a move"),
        ("h8", "move 2 (line 3): \"h8\" is not a move"),
        ("3,3 nice one", "move 2 (line 3): \"3,3 nice one\" is not a move"),
        ("oops\n2,2", "move 2 (line 3): \"oops\" is not a move"),
    ] {
        let header = "Piskvorky 9x9, 0:0, 0";
        check(&format!("{header}\n1,1,0\n{bad}\n-1\n{header}\n2,1,0"), &[message, "1b"]);
    }
    let oblong = "line 1: the board is 20x15, and only square boards are played on";
    check("Piskvorky 20x15, 0:0, 0\n1,1,0", &[oblong]);
}

#[test]
fn psq_may_have_been_through_a_spreadsheet() {
    for moves in ["8;8;0\n9;9;0", "8\t8\t0\n9\t9", "8,8,0,\n9, 9 ,0", "8 8\n9 9"] {
        check(&format!("Piskvorky 15x15, 11:11, 0\n{moves}\n5inarow.zip\nP2\n-1\n"), &["8h 9i"]);
    }
}

#[test]
fn games_of_any_two_formats_may_follow_one_another() {
    let position = format!("{0}OX------XO{0} X f5; A1:+0;\n", "-".repeat(27));
    let all = [&SAMPLES[..], &[super::RIF, "h8i9\n", "f5d6c3\n", &position]].concat();
    for (first, second) in
        all.iter().flat_map(|first| all.iter().map(move |second| (first, second)))
    {
        let joined = format!("{first}{second}");
        assert_eq!(games(&joined), [games(first), games(second)].concat(), "{joined}");
    }
    let save = "line 2: a saved game starts here, and must be in a file of its own";
    check("f5\nqipan save 1\nmoves 3e 3f\nend\nd3c3", &["5f", save, "3d 3c"]);
}

#[test]
fn text_beside_a_record_is_no_game_unless_it_is_a_list() {
    check("Opening D4\nGame #1 (;B[aa])\n#2 (;B[bb]) h8 is better\nf5d6", &["1a", "2b", "5f 6d"]);
    check("[Event \"?\"] 1. f5 *\nThanks for the game\n1. d3 {!} *", &["5f", "3d"]);
    check("(;B[aa])\nW[bb]\n;B[cc])", &["1a", "line 2: \"W[bb]\" does not belong here"]);
}

#[test]
fn a_file_of_another_kind_is_named() {
    for (file, cause) in [
        (&b"qipan save 1\n"[..], Cause::Save),
        (b"96317\n5.3.5\n81.37\nB.2.4\n6M2MB\n4FM21\n", Cause::Layout),
        (b"# qipan reversi\n3e\nundo\n4f\n", Cause::Script),
        (b"0,0, 1,-1, -2,0\n", Cause::Offsets),
        (b"PK\x03\x04 f5d6", Cause::Archive),
        (b"\x7fELF\x02\x01\x01\x03\x01\x02\x03\x04 f5d6", Cause::UnknownFormat),
    ] {
        assert_eq!(read(file), [Err(cause.at(1))]);
    }
}

#[test]
fn the_limits_are_exact() {
    let causes =
        |text: String| read(text).into_iter().map(|game| game.err().map(|bad| bad.cause)).collect();
    let nested = |head: &str, depth, tail: &str| -> Vec<_> {
        causes(format!("{head}{}{}{tail}", "(".repeat(depth), ")".repeat(depth)))
    };
    for (head, tail) in [("(;B[aa]", ")"), ("[Event \"?\"] f5 ", "")] {
        assert_eq!(nested(head, DEEPEST_VARIATION, tail), [None]);
        assert_eq!(nested(head, DEEPEST_VARIATION + 1, tail), [Some(Cause::TooDeep)]);
    }
    let stones = |count| -> Vec<_> { causes(format!("(;AB{})", "[aa]".repeat(count))) };
    assert_eq!(stones(LONGEST_MAIN_LINE), [None]);
    assert_eq!(stones(LONGEST_MAIN_LINE + 1), [Some(Cause::TooLong)]);
}
