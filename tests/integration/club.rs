//! Club rules, club notation and the numbered levels.

use crate::run::{qipan, qipan_in};

/// Black has two crossing twos, so 8h (h8 in club notation) is a double three.
const CROSS: &str = "play f8 a1 g8 a3 h9 a5 h10 a7";

#[test]
fn a_forbidden_point_is_refused_left_out_and_marked() {
    let run = qipan("renju --play both --quiet", format!("{CROSS}\nh8\nmoves\nboard\n"))
        .refuses(&["h8 is forbidden to black: it makes a double three (row, column)"]);
    let moves: Vec<&str> = run.only("Moves:").split(' ').collect();
    assert!(moves.len() == 225 - 8 - 1 && !moves.contains(&"h8"), "{moves:?}");
    assert_eq!(run.only(" 8|"), ".|.|.|.|.|x|x|!|.|.|.|.|.|.|.|");
    assert_eq!(run.only("Forbidden to black (!):"), "h8");
}

#[test]
fn white_wins_where_the_classic_opponent_may_not_block() {
    let folder = tempfile::tempdir().unwrap();
    let four = format!("{CROSS} m3 i7 o15 j6 o13 k5 o11 l4\nsave game\n");
    qipan_in(&folder, "renju --play both", four).clean();
    let run = qipan_in(&folder, "--load game --play white --quiet", "h8\n").clean();
    assert_eq!(run.only("Result:"), "white wins, 5 in a row from h8 to l4");
}

#[test]
fn six_in_a_row_wins_by_the_rule_in_force() {
    let six = |rule: &str, side: &str, stones: &str| {
        let rows = [stones, ".......", ".......", ".......", ".......", ".......", "......."];
        let script = format!("position {} {side}\n1d\n", rows.join("/"));
        let run = qipan(&format!("duel --quiet --rule {rule}"), script);
        (run.after("Result:").len(), run.after("Error:").len())
    };
    assert_eq!(six("freestyle", "black", "xxx.xx."), (1, 0));
    assert_eq!(six("standard", "black", "xxx.xx."), (0, 0));
    assert_eq!(six("standard", "white", "ooo.oo."), (0, 0));
    assert_eq!(six("renju", "black", "xxx.xx."), (0, 1));
    assert_eq!(six("renju", "white", "ooo.oo."), (1, 0));
}

#[test]
fn club_notation_counts_gomokus_rows_from_the_bottom_on_any_board() {
    let script = "a1\nposition\nposition ....../....../....../....../....../...... black\n6 2\nposition\nrecord\nb7\n";
    let run = qipan("duel --size 5 --notation club --quiet", script).refuses(&["rows are 1-6"]);
    assert_eq!(
        run.after("Position:"),
        ["...../...../...../...../x.... white", ".x..../....../....../....../....../...... white"]
    );
    assert_eq!(run.only("Record:"), "b6");
    assert_eq!(qipan("easy --notation club --zero-based", "").status, 2);
}

#[test]
fn othello_lets_black_start_and_changes_your_colour() {
    let run = qipan("othello", "f5\nresign\ny\nresign\ny\n").clean();
    let colours: Vec<&str> =
        run.after("Reversi 8x8. You are").iter().map(|rest| &rest[..5]).collect();
    assert_eq!(colours, ["black", "white", "black"]);
    assert_eq!(run.after("Computer plays"), ["d6", "d3"]);
    assert_eq!(qipan("othello --play white --quiet", "").only("Computer plays"), "d3");
}

#[test]
fn a_save_keeps_the_rule_and_the_notation() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "duel --size 15 --rule renju --notation club";
    qipan_in(&folder, flags, format!("{CROSS}\nsave game\n")).clean();
    let run = qipan_in(&folder, "--load game", "record\nh8\n").refuses(&["h8 is forbidden"]);
    assert_eq!(format!("play {}", run.only("Record:")), CROSS);
}

#[test]
fn a_rule_given_with_a_loaded_game_is_applied_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("{CROSS}\nsave before\nh8\nsave after\n");
    qipan_in(&folder, "duel --size 15 --notation club", script).clean();
    qipan_in(&folder, "--load before --rule renju", "h8\n").refuses(&["forbidden"]);
    let run = qipan_in(&folder, "--load after --rule renju", "");
    assert!(run.status == 2 && run.err.contains("at move 9"), "{run:?}");
}

#[test]
fn a_numbered_level_repeats_for_a_seed_and_differs_between_seeds() {
    for game in ["reversi --size 6", "gomoku --size 9"] {
        for level in 1..=7 {
            let record = |seed: u32| {
                let flags = format!("{game} --play none --quiet --level {level} --seed {seed}");
                qipan(&flags, "record\n").clean().only("Record:").to_owned()
            };
            assert_eq!(record(1), record(1), "{game} {level}");
            assert_ne!(record(1), record(2), "{game} {level}");
        }
    }
}

#[test]
fn the_lowest_levels_always_take_and_block_a_five() {
    for level in 1..=4 {
        let both = "position xxxx./oooo./...../...../..... white\n";
        let one = "position xx.xx/ooo../...../...../..... white\n";
        let script = format!("{both}new\n{one}new\n").repeat(20);
        let run = qipan(&format!("easy --quiet --level {level}"), script).clean();
        assert_eq!(run.after("Computer plays"), ["2e", "1c"].repeat(20), "level {level}");
    }
}

#[test]
fn renju_allows_a_pass_and_two_in_a_row_draw() {
    let run = qipan("renju --play both", "h8\npass\ni9\n停着\npass\nrecord\nundo\ng7\n").clean();
    assert_eq!(run.after("Pass:"), ["white", "white", "black"]);
    assert_eq!(run.only("Result:"), "draw, both sides passed");
    assert_eq!(run.only("Record:"), "h8 pass i9 pass pass");
    let run = qipan("renju", "play h8 pass i9 pass\npass\n").clean();
    assert_eq!(run.only("Result:"), "draw, both sides passed");
    assert_eq!(qipan("renju", "pass\n").clean().after("Computer plays").len(), 1);
    qipan("gomoku", "pass\nplay 1a pass\n").refuses(&["only the renju rule"; 2]);
}

#[test]
fn a_forbidden_move_in_a_list_is_named() {
    qipan("renju --play both", "play f8 a1 g8 a3 h9 a5 h10 a7 h8\n")
        .refuses(&["move 9 of the list: h8 is forbidden to black"]);
}
