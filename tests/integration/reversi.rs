//! Reversi: the coursework's games, and its faults.

use qipan::reversi::Reversi;
use qipan::{Game, Side};

use crate::run::{cases, qipan};

/// A forced pass counts as a move, and a finished game as a leaf.
fn leaves(game: &Reversi, depth: u32) -> u64 {
    if depth == 0 || game.outcome().is_some() {
        return 1;
    }
    let below = |square| {
        let mut next = game.clone();
        next.play(square).unwrap();
        leaves(&next, (depth - 1).saturating_sub(next.passed().is_some().into()))
    };
    game.moves().into_iter().map(below).sum()
}

const LEAVES: [u64; 11] = [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284, 212258800];

#[test]
fn the_game_tree_has_the_known_leaf_counts() {
    for (depth, count) in (1..=8).zip(LEAVES) {
        assert_eq!(leaves(&Reversi::new(Side::Black), depth), count);
    }
}

#[test]
#[ignore = "takes minutes unless built with --release"]
fn the_deep_leaf_counts_are_the_known_ones_too() {
    for (depth, count) in (1..).zip(LEAVES).skip(8) {
        assert_eq!(leaves(&Reversi::new(Side::Black), depth), count);
    }
}

#[test]
fn the_classic_opponent_plays_the_known_games() {
    for case in cases("reversi-classic.txt") {
        let [size, first, moves, record, black, white] = &case[..] else { panic!("{case:?}") };
        let script = moves.replace(' ', "\n") + "\nrecord\n";
        let run = qipan(&format!("reversi --quiet --size {size} --first {first}"), script).clean();
        assert_eq!(run.only("Record:"), record);
        assert!(run.only("Result:").ends_with(&format!(", black {black}, white {white}")));
        assert_eq!(run.after("Pass:").len(), record.matches("pass").count());
    }
}

#[test]
fn two_passes_with_a_move_between_do_not_end_the_game() {
    let run = qipan(
        "reversi --quiet",
        "position o*..../....../o*..../....../o*..../...... white\n1c\n3c\n5c\nrecord\n",
    )
    .clean();
    assert_eq!(run.only("Record:"), "1c pass 3c pass 5c");
    assert_eq!(run.only("Result:"), "white wins, black 0, white 9");
}

#[test]
fn one_typed_pass_is_accepted_for_each_forced_one() {
    let script =
        "position o*..../....../o*..../....../o*..../...... white\npass\n1c\npass\npass\n3c\n5c\n";
    let run = qipan("reversi --quiet", script).refuses(&["1c 3c 5c", "3c 5c"]);
    assert_eq!(run.after("Pass:"), ["black", "black"]);
}

#[test]
fn a_pass_may_be_given_or_left_out_of_a_list() {
    for (moves, errors) in
        [("1c 3c", 0), ("1c pass 3c", 0), ("c1PASSc3", 0), ("1c pass pass 3c", 1)]
    {
        let run = qipan(
            "reversi --quiet --play both",
            format!("position o*..../....../o*..../....../o*..../...... white\nplay {moves}\n"),
        );
        assert_eq!(run.after("Error:").len(), errors, "{moves}");
    }
}

#[test]
fn a_position_whose_side_cannot_move_opens_with_a_pass() {
    let run = qipan(
        "reversi --quiet",
        "position o*..../....../o*..../....../o*..../...... black\nrecord\n",
    )
    .clean();
    assert_eq!((run.only("Pass:"), run.only("Record:")), ("black", "pass"));
}

#[test]
fn the_result_names_the_winner_or_a_draw() {
    for (rows, result) in [
        ("**../..../..../...o", "black wins, black 2, white 1"),
        ("*.../..../..../...o", "draw, black 1, white 1"),
    ] {
        assert_eq!(
            qipan("reversi --quiet", format!("position {rows} white\n")).only("Result:"),
            result
        );
    }
}

#[test]
fn the_starter_alternates_against_the_computer_and_only_there() {
    let script = "position\nresign\ny\nrecord\nnew\nrecord\nresign\ny\nrecord\n";
    assert_eq!(qipan("reversi --quiet", script).clean().after("Record:"), ["3d", "3d", ""]);
    let both = qipan("reversi --quiet --play both", "resign\ny\nmoves\n").clean();
    assert_eq!(both.only("Moves:"), "3d 4c 5f 6e");
}

#[test]
fn you_start_unless_told_otherwise() {
    assert_eq!(qipan("reversi --play black", "moves").only("Moves:"), "3d 4c 5f 6e");
    assert_eq!(qipan("reversi --play black --first white", "").only("Computer plays"), "3e");
}

#[test]
fn a_seed_pins_the_random_opponent() {
    let run = qipan("reversi --quiet --level easy --play none --size 4 --seed 7", "record").clean();
    assert_eq!(run.only("Record:"), "1b 3a 4b 1c 2d 4a 1a 3d 4d 2a 1d 4c");
}
