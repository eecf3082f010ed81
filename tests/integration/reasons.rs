//! The reasons that `hint`, `explain` and `review` give, and the settings for study.

use crate::run::{qipan, qipan_in};

/// A short time keeps the searches quick. It is counted in positions, so they still repeat.
const OTHELLO: &str = "othello --play both --quiet --time 0.002";
const RENJU: &str = "renju --play both --quiet --time 0.002";

#[test]
fn explain_calls_the_hint_the_best_move_for_the_same_reason() {
    for (game, moves) in [(OTHELLO, "f5 d6 c3 d3 c4 f4 c5"), (RENJU, "h8 h9 i9 g7 i8 j8 i7")] {
        let hint = qipan(game, format!("play {moves}\nhint\n")).clean();
        let square = hint.only("Hint:");
        let explained = qipan(game, format!("play {moves}\nexplain {square}\n")).clean();
        assert_eq!(explained.only("Verdict:"), format!("{square} is the best move."));
        assert_eq!(explained.only("Why:"), hint.only("Why:"));
    }
}

#[test]
fn a_corner_is_the_reason_for_one_move_and_against_another() {
    let run = qipan("reversi --size 4 --play both --quiet", "1b\nexplain 1c\n").clean();
    assert_eq!(run.only("Verdict:"), "1c is a blunder (cost 24 discs).");
    assert!(run.only("Why:").starts_with("It lets black take the corner 1d"), "{}", run.out);
    assert!(run.only("Best:").starts_with("1a. It takes a corner"), "{}", run.out);
}

#[test]
fn an_open_three_is_named_in_both_languages_and_in_a_review() {
    let opening = "play h8 a1 i8 a15 j8";
    let run = qipan(RENJU, format!("{opening}\nhint\nexplain o1\n")).clean();
    let why = run.after("Why:");
    assert!(why[0].starts_with("It blocks black's open three (h8 i8 j8)"), "{why:?}");
    let run = qipan(&format!("{RENJU} --lang zh"), format!("{opening}\n提示\n"));
    assert!(run.only("理由：").starts_with("挡住黑方的活三（h8 i8 j8）"));

    let script = "position ....../.xxx../....../....../o...../o....o white\n6c\n2e\nreview\n";
    let run = qipan("duel --quiet --size 6", script).clean();
    let why = run.only("    A blunder. Why:");
    assert_eq!(why, "It leaves black's open three (2b 2c 2d) unblocked: 2e makes an open four.");
}

#[test]
fn a_forced_win_comes_with_a_line_that_wins() {
    let opening = "play h8 g8 i8 a1 j8 a3 k9 a5 k10 o15";
    let run = qipan(RENJU, format!("{opening}\nhint\n")).clean();
    let why = run.only("Why:");
    assert!(why.contains("four-three"), "{why}");
    let line = why.rsplit_once(": ").unwrap().1.trim_end_matches('.');
    let played = qipan(RENJU, format!("{opening} {line}\n")).clean();
    assert!(played.only("Result:").starts_with("black wins"));
}

#[test]
fn numbers_and_scores_stand_on_the_board() {
    let run = qipan(OTHELLO, "play f5 d6\nnumbers on\nboard\nnumbers\nboard\nnumbers 2\n")
        .refuses(&["on or off"]);
    assert_eq!(
        run.after(" 5|"),
        ["|   |   | o | * | *1|   |   |", "|   |   | o | * | * |   |   |"]
    );
    let script = "play 1b 1c 1d 3a 4a 1a 2a\nanalyse\nanalyse board\n";
    let run = qipan("reversi --size 4 --play both --quiet", script).clean();
    assert!(run.after("Analysis:")[0].starts_with("4d +14"));
    assert!(run.only(" 4|").ends_with("| -4|+14|"), "{}", run.out);
}

#[test]
fn a_numbered_board_is_no_taller_and_fits_80_columns() {
    for flags in ["--size 19", "--size 20 --zero-based", "--size 26 --style lines", "--size 10"] {
        let script = "1 1\n2 2\nboard\n";
        let plain = qipan(&format!("duel --quiet {flags}"), script).clean();
        let numbered = qipan(&format!("duel --quiet --numbers {flags}"), script).clean();
        assert_eq!(numbered.out.lines().count(), plain.out.lines().count());
        let board = numbered.out.split_once("> board").unwrap().1;
        assert!(board.lines().all(|line| line.chars().count() <= 80), "{board}");
        assert!(board.contains("x1") || board.contains("●1"), "{board}");
    }
}

#[test]
fn time_sets_shows_and_clears_the_thinking_time() {
    let run = qipan("reversi --quiet", "time\ntime 0.5\ntime 0\ntime\ntime off\n")
        .refuses(&["0.001 to 3600 seconds"]);
    let settings: Vec<&str> = run.after("Time:").iter().map(|line| &line[..3]).collect();
    assert_eq!(settings, ["off", "0.5", "0.5", "off"]);
}

#[test]
fn a_review_lists_a_move_that_loses_a_lost_game_at_once() {
    // White is lost before its move, but need not have left the four unblocked.
    let rows =
        "oxxxx..../........./........./...x...../...x...../...x...../........./o......../o.o.....o";
    let run = qipan("duel --quiet --size 9", format!("position {rows} white\n9e\n1f\nreview\n"));
    assert!(
        run.only("  move 1:").starts_with("9e hastened the loss; better was 1f"),
        "{}",
        run.out
    );
}

#[test]
fn jobs_changes_no_score_and_is_checked_wherever_it_is_taken() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input: &str| qipan_in(&folder, arguments, input);
    let script = "play 1b 1c 1d 3a 4a 1a 2a\nanalyse\nreview\nsave a.qipan\n";
    let study = |jobs| run(&format!("reversi --size 4 --play both --jobs {jobs}"), script).clean();
    assert_eq!(study(1), study(3));

    // This ending is long enough for the solver to use its threads.
    let ending = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X---XXXXX X";
    std::fs::write(folder.path().join("a.obf"), ending).unwrap();
    for tool in ["replay --review a.qipan", "solve a.obf"] {
        let with = |jobs| run(&format!("{tool} --jobs {jobs}"), "").clean();
        assert_eq!(with(1), with(3));
    }

    for command in ["", "junqi", "replay a.qipan", "history", "puzzle reversi", "solve a.obf"] {
        let refused = run(&format!("{command} --jobs 0"), "");
        assert_eq!(refused.status, 2);
        assert!(refused.err.contains("--jobs takes a whole number from 1 to 64"), "{refused:?}");
    }
}
