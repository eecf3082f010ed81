//! Going over a game: `score`, `marks`, `analyse`, `goto`, `back`, `menu` and `help`.

use crate::run::{qipan, qipan_in};

const GAME: &str = "3e\n3g\n4f\n";

#[test]
fn score_and_marks_show_the_state_of_a_reversi_board() {
    let run =
        qipan("othello --play both --quiet", "f5\nscore\nmarks on\nboard\nmarks off\nboard\n")
            .clean();
    assert_eq!(run.only("Score:"), "black 4, white 1");
    assert_eq!(
        run.after(" 4|"),
        ["|   |   | o | * | . |   |   |", "|   |   | o | * |   |   |   |"]
    );
    assert_eq!(run.after(" 5|")[0], "|   |   | * | @ | * |   |   |");
    qipan("gomoku --quiet", "score\nmarks on\n").refuses(&["for Reversi"; 2]);
}

/// Each score is checked by making the move and solving what is left.
#[test]
fn analyse_scores_every_reversi_move_exactly_and_changes_nothing() {
    let run = qipan("reversi --size 4 --play both --quiet", "play 1b 1c\nmoves\nanalyse\nrecord\n")
        .clean();
    let lines = run.after("Analysis:");
    assert_eq!(
        (lines.len(), run.only("Record:")),
        (run.only("Moves:").split(' ').count(), "1b 1c")
    );
    let score = |line: &str| line.split(' ').nth(1).unwrap().parse::<i32>().unwrap();
    assert!(lines.is_sorted_by_key(|line| -score(line)) && lines.len() > 1, "{lines:?}");
    for line in lines {
        let script = format!("play 1b 1c {}\nanalyze 1\n", &line[..2]);
        let reply = qipan("reversi --size 4 --play both --quiet", script).clean();
        assert!(
            line.contains("(exact)") && score(reply.only("Analysis:")) == -score(line),
            "{line}"
        );
    }
}

#[test]
fn analyse_lists_five_gomoku_moves_even_where_only_one_holds() {
    let script = "position xxxx./oo.../...../o.o../..... white\nanalyse\nanalyse 0\n";
    let run = qipan("duel --quiet --time 0.01", script).refuses(&["not a number from 1"]);
    let lines = run.after("Analysis:");
    assert!(lines.len() == 5 && lines[0].starts_with("1e"), "{lines:?}");
    assert!(lines[1..].iter().all(|line| line.contains("loses in 2")), "{lines:?}");
}

#[test]
fn goto_makes_the_computer_wait_and_back_returns_to_the_game() {
    let script = format!(
        "{GAME}record\ngoto 1\nrecord\n5f\nrecord\ngoto 5\nrecord\ngo\nrecord\nback\nrecord\nback\ngo\ngoto 7\n"
    );
    let run =
        qipan("reversi --quiet", script).refuses(&["as it was played", "not waiting", "0 to 6"]);
    let records = run.after("Record:");
    let played = records[0];
    assert_eq!(records[1..], ["3e", "3e 5f", &played[..14], played, played]);
}

#[test]
fn a_resigned_game_comes_back_resigned_and_is_reviewed_whole() {
    let script = "play 1b 1c 1d 3a\nresign\ngoto 1\nreview\n3a\nback\n";
    let run = qipan("reversi --size 4 --play both --quiet", script).clean();
    assert!(run.only("Review of").starts_with("4 of 4"));
    assert_eq!(run.after("Result:").len(), 2);
}

#[test]
fn a_save_keeps_the_game_that_goto_has_left() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("{GAME}record\nresign\ngoto 1\n5f\ngoto 1\nsave game\n");
    let before = qipan_in(&folder, "reversi --quiet", script).clean();
    let after = qipan_in(&folder, "--load game --quiet", "redo\nrecord\nback\nrecord\n").clean();
    assert_eq!(after.after("Record:"), ["3e 5f", before.only("Record:")]);
    assert!(after.only("Result:").ends_with("resigned") && after.after("Computer").is_empty());
}

#[test]
fn undo_and_redo_take_a_number_and_do_all_or_nothing() {
    let script = format!(
        "{GAME}record\nundo 4\nundo 2\nrecord\nredo 3\nredo 2\nrecord\nundo 3\n4f\nback\nrecord\n"
    );
    let run = qipan("reversi --quiet", script).refuses(&["only 3", "only 2"]);
    let records = run.after("Record:");
    assert_eq!(records[1..], ["3e 3f", records[0], records[0]]);
}

#[test]
fn menu_keeps_the_game_while_another_is_played() {
    let run = qipan("reversi", "3e\nmenu\neasy\n0\nr\nrecord\n").clean();
    assert_eq!((run.only("Record:"), run.after("  r  resume").len()), ("3e 3f", 2));
    assert!(!run.out.contains("othello"), "a piped menu lists only the coursework");
}

#[test]
fn help_is_grouped_and_lists_only_what_the_game_takes() {
    let lists = |game: &str, typed: &str, command: &str| {
        !qipan(game, typed).clean().after(&format!("  {command} ")).is_empty()
    };
    assert!(lists("reversi", "help", "score") && !lists("gomoku", "help", "score"));
    assert!(lists("junqi", "start\nhelp", "undo") && !lists("junqi", "start\nhelp", "play"));
    assert!(lists("easy", "help scripts", "expect") && !lists("easy", "help study", "expect"));
    assert!(lists("easy", "help 跳到", "goto") && !lists("easy", "help goto", "undo"));
    qipan("easy", "help me").refuses(&["playing, study, files, scripts"]);
}
