//! The commands and flags that all games share.

use crate::run::qipan;

#[test]
fn the_menu_starts_games_by_number_or_name_and_is_returned_to() {
    let run = qipan("", "9\n1\nresign\nn\nEASY\nresign\nn\n0\n1\n").refuses(&["not on the menu"]);
    assert_eq!(
        run.after("Result:"),
        ["black wins, black 2, white 2, white resigned", "white wins, black resigned"]
    );
    assert_eq!(run.after("Choose>"), ["9", "1", "EASY", "0"]);
}

#[test]
fn no_leaves_a_game_that_did_not_come_from_the_menu() {
    assert!(qipan("easy", "resign\nn\nrecord\n").clean().after("Record:").is_empty());
}

#[test]
fn each_rejection_says_why_and_changes_nothing() {
    let script = "position\nudno\n9a\n4d\n1a\n3e 3f\nboard now\nplay 3e 3f 1a\nplay 3 5\nlevel grand\nredo\ny\nposition\n";
    let run = qipan("reversi --quiet", script).refuses(&[
        "did you mean undo?",
        "rows are 1-8, columns a-h",
        "4d is occupied",
        "flips nothing; the legal moves are 3e 4f 5c 6d",
        "not a square",
        "takes nothing after it",
        "move 3 of the list: 1a flips nothing",
        "not a list of moves",
        "not a level",
        "nothing to redo",
        "not over",
    ]);
    assert!(matches!(run.after("Position:")[..], [before, after] if before == after));
}

#[test]
fn a_bad_position_is_refused_with_its_cause() {
    let lines = [
        "..../..../..../... white",
        ".../.../... white",
        "..../.z../..../.... white",
        "..../.o*./.*o./.... red",
        "..../.o*./.*o./.... over",
    ];
    let script: String = lines.map(|line| format!("position {line}\n")).concat();
    qipan("reversi", script).refuses(&[
        "row 4 has 3 cells",
        "4, 6 or 8",
        "row 2 holds \"z\"",
        "black or white",
        "not over",
    ]);
    qipan("easy", "position xxxxx/ooooo/...../...../..... black")
        .refuses(&["both sides have five"]);
}

#[test]
fn the_computer_moves_after_play_or_position_leaves_it_to_move() {
    assert_eq!(
        qipan("reversi --play black", "play f5d6c3").clean().after("Computer plays").len(),
        1
    );
    assert_eq!(
        qipan("reversi", "position ..../.o*./.*o./.... black").clean().only("Computer plays"),
        "1b"
    );
}

#[test]
fn undo_and_redo_take_the_reply_with_the_move() {
    let run = qipan("reversi --first black", "undo\n3c\nundo\nrecord\nredo\nrecord\n")
        .refuses(&["no move of yours"]);
    assert!(matches!(run.after("Record:")[..], ["3d", redone] if redone.split(' ').count() == 3));
    assert_eq!(qipan("duel", "1a\n2a\nundo\nrecord").only("Record:"), "1a");
}

#[test]
fn commands_work_after_the_end_and_undo_reopens_the_game() {
    let run = qipan(
        "duel --quiet",
        "play 1a 2a 1b 2b 1c 2c 1d 2d 1e\n5e\nmoves\nposition\nundo\n9a\n2e\n",
    )
    .refuses(&["game is over"]);
    assert_eq!(run.only("Moves:"), "");
    assert!(run.only("Position:").ends_with(" over"));
    assert!(
        matches!(run.after("Result:")[..], [first, second] if first.starts_with("black") && second.starts_with("white"))
    );
}

#[test]
fn undo_and_hint_do_not_shift_the_dice() {
    let record = |script| {
        qipan("gomoku --quiet --level easy --seed 5", script).clean().only("Record:").to_owned()
    };
    assert_eq!(record("1a\n1b\nrecord"), record("9c\nundo\nhint\n1a\nhint\n1b\nundo\n1b\nrecord"));
}

#[test]
fn each_game_of_a_run_has_a_seed_of_its_own() {
    let run = qipan("easy --quiet --play none --seed 3", "record\ny\nrecord\n").clean();
    let second = qipan("easy --quiet --play none --seed 1000003", "record").clean();
    assert!(
        matches!(run.after("Record:")[..], [first, again] if first != again && again == second.only("Record:"))
    );
}

#[test]
fn explain_follows_the_level_that_chose_the_move() {
    let run =
        qipan("reversi --quiet", "explain\nlevel hard\n3e\nlevel easy\nexplain\nexplain 8h\n")
            .refuses(&["no move", "flips nothing"]);
    let reply = run.only("Computer plays");
    assert!(run.only("Expected line:").starts_with(reply) && run.out.contains("level hard chose"));
    assert_eq!(qipan("reversi --quiet", "explain 3e").only("3e flips"), "1: 4e");
}

#[test]
fn review_finds_the_move_that_lost_the_game() {
    let run = qipan(
        "reversi --quiet --size 4 --play both",
        "review\nplay 1b 1c 1d 3a 4a 1a 2a 3d 4d 4c\nreview\n",
    )
    .refuses(&["no move to review"]);
    assert!(run.out.contains("better was") && run.out.contains('#'), "{}", run.out);
    let run = qipan(
        "duel --quiet --size 5",
        "position xxxx./oo.../...../o.o../..... white\n5e\n1e\nreview\n",
    )
    .clean();
    assert!(
        run.only("  move 1:").contains("5e let the other side force a win; better was 1e (goto 0)"),
        "{}",
        run.out
    );
}

#[test]
fn bad_flags_end_with_status_2_and_name_the_cause() {
    for (arguments, cause) in [
        ("reversi --size 7", "4, 6 or 8"),
        ("gomoku --size 27", "5 to 26"),
        ("easy --seed -1", "--seed"),
        ("easy --time 0", "--time"),
        ("easy --play red", "not red"),
        ("easy --first white", "--first"),
        ("junqi --level classic", "easy, hard"),
        ("junqi --level best", "one of easy, hard, expert, 1 to 7,"),
        ("junqi --play me", "one of red, green, both, none,"),
        ("marc", "did you mean mark?"),
        ("Cargo.toml", "put --load before a saved game"),
        ("match reversi", "missing <A>, <B>"),
        ("reversi --open", "--open"),
        ("revers", "did you mean reversi?"),
        ("reversi --levle hard", "did you mean --level?"),
        ("reversi --lang fr", "--lang"),
        ("reversi --load no-such-file", "no such file"),
        ("--size 6 replay x", "after its name"),
    ] {
        let run = qipan(arguments, "");
        assert!(
            run.status == 2 && run.err.contains(cause) && run.out.is_empty(),
            "{arguments}: {run:?}"
        );
    }
}

#[test]
fn play_after_a_resignation_blames_the_end_and_not_the_starter() {
    qipan("easy --quiet", "resign\nplay 1a 2a\n").refuses(&["the game is over"]);
}

#[test]
fn a_list_or_a_position_is_taken_whole_or_refused() {
    let board = "..../.o*./.*o./....";
    for (line, word) in [
        ("play f5 d6 c3 oops".to_owned(), "oops"),
        ("play oops f5 d6 c3".to_owned(), "oops"),
        ("play 1. f5 d6 2. c3 然后".to_owned(), "然后"),
        ("play f5 d6 c3 4".to_owned(), "4"),
        ("play f5 oops: d6 c3".to_owned(), "oops"),
        (format!("position {board} black oops"), "oops"),
        (format!("position {board} black b1 oops"), "oops"),
        (format!("position oops {board} black"), "a position is"),
    ] {
        let run = qipan("othello --play both", format!("{line}\nrecord\nposition\n"));
        let run = run.refuses(&[word]);
        assert_eq!((run.only("Record:"), run.only("Position:").len()), ("", 77), "{line}");
    }
    for line in ["Record: f5 d6 c3", "1. f5 d6 2. c3 1-0", "F5-D6-C3 # the tiger", "f5d6c3"] {
        let run = qipan("othello --play both", format!("play {line}\nrecord\n")).clean();
        assert_eq!(run.only("Record:"), "f5 d6 c3");
    }
}

#[test]
fn no_command_passes_over_a_stray_last_word() {
    let of_squares = "3e|moves|hint|undo 1|redo 1|board|score|marks on|resign|new|level easy|rules|\
        menu|help play|pass|record|explain 3e|analyse 1|review|goto 0|go|back|position|quit";
    let of_layouts = "swap 12g 12h|shuffle|start|board";
    let of_junqi = "12g 11g|moves 12g|play 12g 11g";
    for (game, start, lines) in [
        ("reversi", "", of_squares),
        ("junqi", "", of_layouts),
        ("junqi --open", "start\n", of_junqi),
    ] {
        for line in lines.split('|') {
            let run = qipan(game, format!("{start}{line} oops\n"));
            assert_eq!(run.after("Error:").len(), 1, "{line}");
        }
    }
}
