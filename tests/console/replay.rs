//! `qipan replay`.

use tempfile::TempDir;

use crate::run::qipan_in;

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
