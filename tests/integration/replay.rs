//! `qipan replay`, and the files of `tests/inputs` wherever they can be used.

use tempfile::TempDir;

use crate::run::{Run, project, qipan, qipan_in};

/// The shortest game there is, a game with an illegal third move, and an unfinished one.
fn records() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("games.txt"), "d3c3b3d2e1d6d7e3f4\nf5d6a1\nf5d6\n").unwrap();
    std::fs::write(folder.path().join("notes.txt"), "no game here").unwrap();
    folder
}

#[test]
fn an_illegal_move_is_reported_and_the_other_games_still_run() {
    let run = qipan_in(records(), "replay --quiet games.txt", "");
    let expected = "Result: black wins, black 13, white 0\n\
        Error: games.txt, game 2: move 3 (line 2): 1a flips nothing\n\
        games.txt, game 3: unfinished after 2 moves, black to move; black 3, white 3\n";
    assert_eq!((run.status, run.out.as_str()), (1, expected));
}

#[test]
fn one_game_is_shown_move_by_move() {
    let run = qipan_in(records(), "replay games.txt --game 3", "").clean();
    assert_eq!(run.after("    a   b").len(), 3);
    assert_eq!((run.only("1."), run.only("2.")), ("Black plays 5f", "White plays 6d"));
}

#[test]
fn a_file_that_cannot_be_used_gives_status_2_after_the_rest() {
    for arguments in ["notes.txt games.txt --game 1", "missing games.txt --game 1"] {
        let run = qipan_in(records(), &format!("replay --quiet {arguments}"), "");
        assert_eq!((run.status, run.after("Result:").len()), (2, 1));
    }
    assert!(qipan_in(records(), "replay games.txt --game 4", "").err.contains("no game 4"));
}

#[test]
fn an_unfinished_junqi_game_keeps_its_secrets() {
    let folder = records();
    qipan_in(&folder, "junqi", "start\n12g 11g\nsave going\nresign\nsave over").clean();
    assert!(!qipan_in(&folder, "replay going", "").clean().out.contains("gF"));
    assert!(qipan_in(&folder, "replay over", "").clean().out.contains("gF"));
}

#[test]
fn review_follows_the_result() {
    let folder = records();
    qipan_in(&folder, "reversi --size 4 --play none --level easy", "save small").clean();
    let run = qipan_in(&folder, "replay --quiet --review small", "").clean();
    assert!(run.out.find("Result:").unwrap() < run.out.find("Review of").unwrap());
}

fn with_inputs(arguments: &str, input: &str) -> Run {
    qipan_in(project("tests/inputs"), arguments, input)
}

#[test]
fn each_input_replays_to_its_games() {
    let (won, wiped_out) = (["Result: white wins"], ["Result: black wins, black 13, white 0"]);
    for (file, lines) in [
        ("latin1-drop.sgf", &["after 3 moves"][..]),
        ("latin1-drop.pgn", &["after 4 moves"]),
        ("latin1-size.sgf", &["after 2 moves"]),
        ("semicolon.psq", &["after 2 moves"]),
        ("joined.txt", &["after 2 moves", "after 3 moves"]),
        ("numbered-short.txt", &["after 4 moves"]),
        ("renju-overline.sgf", &["Result: white wins, black played the forbidden point 8f"]),
        ("resigned.pgn", &won),
        ("exact5-overline.sgf", &won),
        ("standard-overline.psq", &won),
        ("game.rif", &["Result: black wins, as the record states"]),
        ("gomoku-pos.txt", &["after 4 moves"]),
        ("xot.pgn", &["after 8 moves"]),
        ("pass-at4.sgf", &["after 9 moves"]),
        ("shared-text.txt", &["after 5 moves"]),
        ("named-openings.txt", &["after 5 moves", "after 2 moves"]),
        ("games.csv", &wiped_out),
        ("board-then-moves.txt", &["after 3 moves"]),
        ("board.obf", &["after 0 moves, black to move; black 2, white 2"]),
        ("contest.txt", &["Result: black wins"]),
        ("edax-setboard.txt", &["after 2 moves, white to move; black 5, white 2"]),
        ("playok-gomoku.txt", &["Result: white wins, as the record states"]),
        ("renju-pass.sgf", &["after 7 moves, white to move"]),
        ("illegal-last.psq", &["Result: white wins, black forfeited"]),
        ("three-moves.lib", &["after 3 moves"]),
        ("quest.json", &["black resigned"]),
        ("yixin.sav", &["after 3 moves"]),
        ("piskvork.rec", &["after 3 moves"]),
        ("board-in-letters.txt", &["after 0 moves, black to move; black 2, white 2"]),
    ] {
        let run = with_inputs(&format!("replay --quiet {file}"), "").clean();
        assert_eq!(run.out.lines().count(), lines.len(), "{}", run.out);
        assert!(run.out.lines().zip(lines).all(|(line, part)| line.contains(part)), "{}", run.out);
    }
    assert_eq!(with_inputs("replay --quiet typo.psq", "").refuses(&["(line 3)"]).status, 1);
}

#[test]
fn each_input_loads_with_its_board_and_its_moves() {
    for (arguments, title, record) in [
        ("--load latin1-size.sgf", "Gomoku 20x20", "8h 9i"),
        ("--load resigned.pgn", "Reversi 8x8", "5f 6d 3c 3d"),
        ("--load game.rif", "15x15", "8h 7h 8i 8g"),
        ("renju --load game.rif", "15x15", "h8 h9 i8 g8"),
        ("gomoku --load gomoku-pos.txt", "Gomoku 15x15", "8h 9i 10j 9h"),
        ("renju --load gomoku-pos.txt", "15x15", "h8 i9 j10 h9"),
        ("renju --load contest.txt", "15x15", "h8 h9 i8 i9 j8 j9 k8 k9 l8"),
        ("renju --load playok-gomoku.txt", "15x15", "c12 d13 f12 e11 g9 f10"),
        ("renju --load three-moves.lib", "15x15", "h8 i9 j8"),
        ("--load illegal-last.psq", "15x15", "8h 7i 8j 8i"),
        ("--load quest.json", "Reversi 8x8", "5f 6d 3c 3d"),
        ("--load yixin.sav", "15x15", "8h 7i 8j"),
        ("--load piskvork.rec", "20x20", "8h 7i 8j"),
    ] {
        let run = with_inputs(&format!("{arguments} --play both"), "record").clean();
        assert!(run.out.contains(title), "{}", run.out);
        assert_eq!(run.only("Record:"), record);
    }
    let small = with_inputs("--load small.ggf", "new\n1c\nposition").clean();
    assert!(small.after("Type a square as").iter().all(|line| line.starts_with("1c,")));
    assert_eq!(small.only("Position:").matches('/').count(), 3);
}

#[test]
fn lists_serve_as_openings() {
    for (game, file, moves) in [
        ("reversi", "named-openings.txt", "moves 5f 6d 3c 3d 4c "),
        ("gomoku", "gomoku-pos.txt", "moves 8h 9i 10j 9h "),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::copy(project("tests/inputs").join(file), folder.path().join(file)).unwrap();
        let arguments = format!("match {game} easy easy --games 2 --openings {file} --save .");
        qipan_in(&folder, &arguments, "").clean();
        let saved = std::fs::read_to_string(folder.path().join("game-1.qipan")).unwrap();
        assert!(saved.contains(moves), "{saved}");
    }
}

#[test]
fn the_prompt_takes_what_files_hold() {
    let board = std::fs::read_to_string(project("tests/inputs/board.obf")).unwrap();
    let cells = board.trim_end().trim_end_matches(';');
    for lines in [
        "play 1. f5 d6 2. c3".to_owned(),
        "play f5-d6-c3 # Tiger".to_owned(),
        "play Record: 5f 6d 3c".to_owned(),
        format!("position {board}play Moves: f5d6c3"),
        format!("position {cells} f5d6c3"),
    ] {
        let run = qipan("reversi --play both", format!("{lines}\nrecord")).clean();
        assert_eq!(run.only("Record:"), "5f 6d 3c");
    }
    let run = qipan("renju --play both", "play 1. h8 i9 2. j10\nplay 2. a1 5 a2\nrecord");
    assert_eq!(run.refuses(&["not a list of moves"]).only("Record:"), "h8 i9 j10");
    let script = format!("play f5d6c3\nf5d6c3\n{board}(;GM[4])\nposition {cells} f5a1\nrecord");
    let run = qipan("reversi", script).refuses(&[
        "black starts this list, but here white starts",
        "type play before it",
        "type position before it",
        "load FILE",
        "move 2 of the list",
    ]);
    assert_eq!(run.only("Record:"), "");
}

#[test]
fn play_is_advised_only_for_a_line_that_it_would_read() {
    for (line, is_list) in [
        ("1a 2a", true),
        ("1. a1-a2 2. a3", true),
        ("Record: 1a 2a", true),
        ("swop 1a 2a", false),
        ("1a 2a oops", false),
        ("1a 2a 3", false),
    ] {
        let typed = qipan("gomoku --play both --quiet", line);
        assert_eq!(typed.out.contains("type play before it"), is_list, "{}", typed.out);
        let played = qipan("gomoku --play both --quiet", format!("play {line}"));
        assert_eq!(played.after("Error:").is_empty(), is_list, "{}", played.out);
    }
    assert!(!qipan("gomoku --quiet", "swap 1a 2a").out.contains("type play before it"));
}

#[test]
fn a_result_that_contradicts_the_moves_is_reported_beside_them() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a"), "[Result \"0-1\"]\nd3c3b3d2e1d6d7e3f4").unwrap();
    for arguments in ["replay --quiet a", "--load a"] {
        let run = qipan_in(&folder, arguments, "").clean();
        assert!(run.only("Warning:").contains("line 1: the result \"0-1\" contradicts the game"));
        assert!(run.only("Result:").starts_with("black wins"));
    }
}

#[test]
fn position_takes_a_board_in_letters_and_edaxs_set_up_game() {
    for (file, same_as) in [
        (
            "board-in-letters.txt",
            "position ......../......../......../...o*.../...*o.../......../......../........ black",
        ),
        (
            "edax-setboard.txt",
            "position ......../......../...*..../...**.../...*o.../......../......../........ white c3 c4",
        ),
    ] {
        let line = std::fs::read_to_string(project("tests/inputs").join(file)).unwrap();
        let run = qipan("reversi --play both", format!("position {line}position")).clean();
        let expected = qipan("reversi --play both", format!("{same_as}\nposition")).clean();
        assert_eq!(run.only("Position:"), expected.only("Position:"));
    }
}

#[test]
fn sgf_names_its_rule() {
    let folder = tempfile::tempdir().unwrap();
    let script = std::fs::read_to_string(project("tests/inputs/save-rule.txt")).unwrap();
    qipan_in(&folder, "renju --play both", script).clean();
    assert!(std::fs::read_to_string(folder.path().join("out.sgf")).unwrap().contains("RU[Renju]"));
}
