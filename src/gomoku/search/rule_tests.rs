//! The club rules: the plain definition against known cases, and every level against both.

use super::expert::cell::CellIndex;
use super::expert::position::SearchPosition;
use super::tests::{after, diagram, scattered};
use super::*;
use crate::basics::{Board, Dice, Level, Outcome, Score, Side, Square};
use crate::console::rank_moves;
use crate::gomoku::renju::Foul;

/// The points that the plain rule forbids, once the search's fast version has agreed.
fn forbidden_points(game: &Gomoku) -> Vec<(Square, Foul)> {
    let position = SearchPosition::new(game.board(), game.turn(), rule_tables(game.rule()));
    let judge = |square| {
        let why = game.forbidden(square);
        assert_eq!(position.allows(CellIndex::of(square)), why.is_none(), "{square} in {game:?}");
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
            Foul::Overline => format!("{square}:overline"),
            Foul::DoubleFour => format!("{square}:double-four"),
            Foul::DoubleThree => format!("{square}:double-three"),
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
    for kind in [Foul::Overline, Foul::DoubleFour, Foul::DoubleThree] {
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

/// Fails unless a forced win or loss comes with a legal line of the stated length, which ends in
/// that result. Gives the length, or 0 for an estimate.
fn checked_length(game: &Gomoku, report: &SearchReport) -> usize {
    let (moves, winner) = match report.score {
        Score::WinIn(moves) => (moves as usize, game.turn()),
        Score::LossIn(moves) => (moves as usize, !game.turn()),
        _ => return 0,
    };
    let mut end = after(game, report.best);
    for &next in &report.then {
        end = after(&end, next);
    }
    let shown = (report.then.len() + 1, end.outcome());
    assert_eq!(shown, (moves, Some(Outcome::Win(winner))), "{report:?} in {game:?}");
    moves
}

/// What `analyse` shows, and what `explain` shows for `expert` and for a numbered level.
fn reports_on(game: &Gomoku) -> Vec<SearchReport> {
    let mut reports = rank_moves(game, 2, Effort::Positions(2000), 1);
    reports.extend(expert(game, Effort::Positions(1000)));
    // With no effort at all, no move is searched.
    for positions in [1000, 0] {
        let task = SearchTask { moves: 3, depth: 2, ..Effort::Positions(positions).into() };
        reports.extend(best_moves(game, task));
    }
    reports
}

#[test]
fn a_forced_result_comes_with_its_whole_line() {
    let mut dice = Dice::new(8);
    let (mut long_wins, mut long_losses) = (Vec::new(), Vec::new());
    for _ in 0..60 {
        let mut game = scattered(11, 20 + dice.below(16), &mut dice);
        if game.pass_move().is_some() && dice.below(2) == 0 {
            game = after(&game, Square::PASS);
        }
        // After the first move of a win comes a position that is lost.
        for _ in 0..2 {
            let reports = reports_on(&game);
            for report in &reports {
                match (checked_length(&game, report), report.score) {
                    (6.., Score::WinIn(_)) => long_wins.push(game.rule()),
                    (6.., _) => long_losses.push(game.rule()),
                    _ => {}
                }
            }
            let Some(best) = reports.first().filter(|best| best.score.is_certain()) else { break };
            checked_length(&game, &hard(&game).unwrap());
            game = after(&game, best.best);
        }
    }
    for rule in Rule::ALL {
        assert!(long_wins.contains(&rule) && long_losses.contains(&rule), "{rule}");
    }
}

#[test]
fn a_win_that_ends_in_a_run_of_fours_is_shown_to_the_end() {
    let mut game = Gomoku::new(15).unwrap().under(Rule::Renju);
    for square in ["8h", "7h", "7i", "9g", "8i", "9i", "8j", "8g", "6j", "5k"] {
        game = after(&game, square.parse().unwrap());
    }
    let reports = rank_moves(&game, 3, Effort::Positions(60_000), 1);
    let lengths: Vec<usize> = reports.iter().map(|report| checked_length(&game, report)).collect();
    assert_eq!(lengths[0], 9);
}

#[test]
fn both_ends_of_an_open_four_win_at_once() {
    let reports = rank_moves(&diagram(9, &[".xxxx.", "", "oooo"]), 2, Effort::Positions(3000), 1);
    let scores: Vec<Score> = reports.iter().map(|report| report.score).collect();
    assert_eq!(scores, [Score::WinIn(1); 2]);
}

#[test]
fn a_search_gives_each_five_the_score_of_a_five() {
    let game = diagram(9, &[".xxxx.", "", "oo.o"]);
    for positions in [0, 3000] {
        let task = SearchTask { moves: 3, ..Effort::Positions(positions).into() };
        for report in best_moves(&game, task) {
            let is_five = after(&game, report.best).outcome().is_some();
            assert_eq!(report.score == Score::WinIn(1), is_five, "{report:?}");
            checked_length(&game, &report);
        }
    }
}

#[test]
fn a_move_that_was_not_searched_is_scored_by_the_position_after_it() {
    let game = diagram(9, &["xoooo.", "", "..xx"]);
    let reports = best_moves(&game, SearchTask { moves: 5, ..Effort::Positions(0).into() });
    assert_eq!(reports.len(), 5);
    assert_eq!(reports[0].best, Square::new(0, 5));
    assert!(!reports[0].score.is_certain());
    for report in &reports[1..] {
        assert_eq!(report.score, Score::LossIn(2));
    }
}

#[test]
fn a_numbered_level_takes_its_five_when_its_positions_run_out() {
    let rows = "x....x..../.........x/........x./x..xx...../o...oo...o/\
                ....xoo.../..x..xo.../......oo../........x./......o...";
    let board = diagram(10, &rows.split('/').collect::<Vec<_>>()).board().clone();
    let game = Gomoku::from_board(board, Side::White).unwrap().under(Rule::Standard);
    for number in 1..=8 {
        let level = Level::read(&number.to_string()).unwrap();
        let square = level.choose(&game, &mut Dice::new(number)).unwrap();
        assert_eq!(after(&game, square).outcome(), Some(Outcome::Win(Side::White)), "{level:?}");
    }
}
