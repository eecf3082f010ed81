//! The club rules: the plain definition against known cases, and every level against both.

use super::expert::cell::Cell;
use super::expert::position::Position;
use super::tests::{after, diagram};
use super::*;
use crate::basics::{Board, Dice, Level, Outcome, Score, Side, Square};
use crate::gomoku::renju::Kind;

/// The points that the plain rule forbids, once the search's fast version has agreed.
fn forbidden_points(game: &Gomoku) -> Vec<(Square, Kind)> {
    let position = Position::new(game.board(), game.turn(), knowledge(game.rule()));
    let judge = |square| {
        let why = game.forbidden(square);
        assert_eq!(position.allows(Cell::of(square)), why.is_none(), "{square} in {game:?}");
        Some((square, why?.kind))
    };
    game.board().empty_squares().filter_map(judge).collect()
}

#[test]
fn forbidden_points_are_those_of_an_independent_referee() {
    let cases = include_str!("../../../tests/cases/renju-forbidden.txt").lines();
    let cases: Vec<(&str, &str)> = cases.filter_map(|line| line.split_once('\t')).collect();
    assert_eq!(cases.len(), 40);
    for (rows, expected) in cases {
        let game = diagram(15, &rows.split('/').collect::<Vec<_>>()).under(Rule::Renju);
        let write = |(square, kind)| match kind {
            Kind::Overline => format!("{square}:overline"),
            Kind::DoubleFour => format!("{square}:double-four"),
            Kind::DoubleThree => format!("{square}:double-three"),
        };
        let found: Vec<String> = forbidden_points(&game).into_iter().map(write).collect();
        assert_eq!(found.join(" "), expected, "{rows}");
    }
}

#[test]
fn the_fast_rule_is_the_plain_one_on_crowded_boards() {
    let mut dice = Dice::new(6);
    let mut kinds = Vec::new();
    for _ in 0..600 {
        let mut board = Board::empty(7 + dice.below(7) as u8);
        let (black, white) = (15 + dice.below(25), dice.below(12));
        for square in board.clone().squares() {
            match dice.below(100) {
                throw if throw < black => board.put(square, Side::Black),
                throw if throw < black + white => board.put(square, Side::White),
                _ => {}
            }
        }
        let game = Gomoku::from_board(board, Side::Black).unwrap().under(Rule::Renju);
        kinds.extend(forbidden_points(&game).into_iter().map(|(_, kind)| kind));
    }
    for kind in [Kind::Overline, Kind::DoubleFour, Kind::DoubleThree] {
        assert!(kinds.iter().filter(|&&found| found == kind).count() > 100, "{kind:?}");
    }
}

#[test]
fn six_wins_only_where_the_rule_says_so() {
    let (six, gap) = (["xxx.xx", "", "oooo"], Square::new(0, 3));
    assert_eq!(after(&diagram(9, &six), gap).outcome(), Some(Outcome::Win(Side::Black)));
    assert_eq!(after(&diagram(9, &six).under(Rule::Standard), gap).outcome(), None);
    for rule in [Rule::Standard, Rule::Renju] {
        let game = diagram(9, &six).under(rule);
        for report in [hard(&game), expert(&game, Effort::Positions(3000))] {
            assert_eq!(report.unwrap().best, Square::new(2, 4), "{rule}");
        }
    }
}

#[test]
fn white_wins_by_making_the_only_block_a_forbidden_point() {
    // Black's block on 5e would make two threes.
    let rows = ["x", ".o", "..o", "", ".....xx", "....xo", "....x"];
    let board = diagram(15, &rows).board().clone();
    let game = Gomoku::from_board(board, Side::White).unwrap().under(Rule::Renju);
    for report in [hard(&game), expert(&game, Effort::Positions(3000))] {
        let report = report.unwrap();
        assert_eq!((report.best, report.score), (Square::new(3, 3), Score::WinIn(3)));
    }
}

#[test]
fn every_quick_level_plays_whole_games_under_every_rule() {
    let mut dice = Dice::new(7);
    let quick = Level::ALL.iter().filter(|&&level| !crate::basics::Computer::from(level).is_slow());
    for (&level, rule) in quick.flat_map(|level| Rule::ALL.map(|rule| (level, rule))) {
        let mut game = Gomoku::new(8).unwrap().under(rule);
        while let Some(square) = level.choose(&game, &mut dice) {
            game = after(&game, square);
        }
        assert!(game.outcome().is_some(), "{level:?} gave no move under {rule}");
    }
}
