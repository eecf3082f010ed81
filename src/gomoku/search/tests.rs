//! What both searching levels must do, and what holds `expert`'s tables to the plain rules.

use std::time::Duration;

use super::expert::cell::CellIndex;
use super::expert::position::SearchPosition;
use super::expert::rule_tables::Ban;
use super::expert::shape::{LineShape, Threat};
use super::*;
use crate::basics::{Board, Dice, Outcome, Score, Side, Square};

const QUICK: Effort = Effort::Positions(3000);

/// Every way of choosing a move, the ones with no time to think included.
const LEVELS: [fn(&Gomoku) -> Option<SearchReport>; 4] = [
    hard,
    |game| expert(game, QUICK),
    |game| expert(game, Effort::Positions(0)),
    |game| expert(game, Effort::Time(Duration::ZERO)),
];

/// A board of `size` with a diagram in its top left corner, and black (`x`) to move.
pub(super) fn diagram(size: u8, rows: &[&str]) -> Gomoku {
    let mut board = Board::empty(size);
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells.chars()) {
            match cell {
                'x' => board.put(Square::new(row, column), Side::Black),
                'o' => board.put(Square::new(row, column), Side::White),
                _ => {}
            }
        }
    }
    Gomoku::from_board(board, Side::Black).unwrap()
}

/// A game under any rule, still going on after up to `stones` random moves.
pub(super) fn scattered(size: usize, stones: usize, dice: &mut Dice) -> Gomoku {
    let mut game = Gomoku::new(size).unwrap().under(dice.pick(&Rule::ALL).unwrap());
    for _ in 0..stones {
        let next = after(&game, dice.pick(&game.moves()).unwrap());
        if next.outcome().is_none() {
            game = next;
        }
    }
    game
}

pub(super) fn after(game: &Gomoku, square: Square) -> Gomoku {
    let mut next = game.clone();
    next.play(square).unwrap();
    next
}

/// The cells where the plain rules say that `side` would make five.
fn fives(game: &Gomoku, side: Side) -> Vec<Square> {
    game.board().empty_squares().filter(|&cell| game.judge(cell, side).is_some()).collect()
}

#[test]
fn a_five_is_taken_before_one_is_blocked() {
    for level in LEVELS {
        let report = level(&diagram(9, &["oooo.", "xx.xx"])).unwrap();
        assert_eq!((report.best, report.score), (Square::new(1, 2), Score::WinIn(1)));
    }
}

#[test]
fn a_five_or_six_is_blocked_in_its_gap() {
    for level in LEVELS {
        assert_eq!(level(&diagram(9, &["ooo.oo", "", ".xxx."])).unwrap().best, Square::new(0, 3));
    }
}

#[test]
fn an_open_four_is_a_loss_in_two() {
    for level in LEVELS {
        assert_eq!(level(&diagram(9, &[".oooo."])).unwrap().score, Score::LossIn(2));
    }
}

#[test]
fn a_forced_block_is_scored_by_what_follows() {
    let game = diagram(15, &["xoooo.", "", "", "", "", "...ooo"]);
    let report = expert(&game, QUICK).unwrap();
    assert_eq!((report.best, report.score), (Square::new(0, 5), Score::LossIn(4)));
}

#[test]
fn the_first_stone_goes_in_the_centre() {
    for level in LEVELS {
        assert_eq!(level(&diagram(15, &[])).unwrap().best, Square::new(7, 7));
    }
}

#[test]
fn a_finished_game_has_no_move_and_the_last_cell_draws() {
    let last_cell = diagram(5, &["xxoox", "ooxxo", "xxoox", "ooxxo", "xxoo."]);
    for level in LEVELS {
        assert_eq!(level(&diagram(5, &["ooooo"])), None);
        assert_eq!(level(&after(&last_cell, Square::new(4, 4))), None);
        assert_eq!(level(&last_cell).unwrap().best, Square::new(4, 4));
    }
    assert_eq!(expert(&last_cell, QUICK).unwrap().score, Score::Points(0));
}

#[test]
fn the_expected_line_is_legal_and_repeats_on_every_size() {
    let mut dice = Dice::new(1);
    for size in Gomoku::SIZES {
        let game = scattered(size, dice.below(size * size / 2), &mut dice);
        for level in LEVELS {
            let report = level(&game).unwrap();
            report.then.iter().fold(after(&game, report.best), |game, &next| after(&game, next));
        }
        assert_eq!(expert(&game, QUICK), expert(&game, QUICK));
    }
}

#[test]
fn two_open_threes_win_in_five() {
    let game = diagram(15, &["", "", "....x", "....x", "..xx.", "", "", "o.o....o....o"]);
    let report = expert(&game, QUICK).unwrap();
    assert_eq!((report.best, report.score), (Square::new(4, 4), Score::WinIn(5)));
    assert_eq!(report.then.len(), 4);
}

#[test]
fn three_stones_left_alone_win_by_threes() {
    let game = diagram(15, &["o......o......o", "", "", "", "", "", "......xx", "......x"]);
    let report = expert(&game, Effort::Positions(200_000)).unwrap();
    let end = report.then.iter().fold(after(&game, report.best), |game, &next| after(&game, next));
    assert_eq!(end.outcome(), Some(Outcome::Win(Side::Black)));
    assert_eq!(report.score, Score::WinIn(report.then.len() as u32 + 1));
}

/// Each win that `expert` announces is played out against `hard`.
#[test]
fn an_announced_win_is_won() {
    let mut dice = Dice::new(2);
    let mut long_wins = 0;
    for _ in 0..90 {
        let mut game = scattered(11, 36, &mut dice);
        let winner = game.turn();
        let Score::WinIn(moves) = expert(&game, QUICK).unwrap().score else { continue };
        long_wins += usize::from(moves > 5);
        while game.outcome().is_none() {
            let report = if game.turn() == winner { expert(&game, QUICK) } else { hard(&game) };
            game = after(&game, report.unwrap().best);
        }
        assert_eq!(game.outcome(), Some(Outcome::Win(winner)));
    }
    assert!(long_wins >= 3, "only {long_wins} long wins were tested");
}

#[test]
fn shapes_are_named_as_players_name_them() {
    let examples = [
        ("o..*.o", LineShape::Dead),
        ("o*....", LineShape::One),
        ("....*....", LineShape::OpenOne),
        ("ox*...", LineShape::Two),
        ("..x..*..", LineShape::OpenTwo),
        ("...x*...", LineShape::WideTwo),
        ("oxx*..", LineShape::Three),
        ("o.xx*.o", LineShape::Three),
        ("..xx.*..", LineShape::OpenThree),
        ("..xx*..", LineShape::WideThree),
        ("xxx*.", LineShape::Four),
        (".xx*x.", LineShape::OpenFour),
        ("x.x*x.x", LineShape::OpenFour),
        ("xxx*xx", LineShape::Five),
    ];
    for (row, shape) in examples {
        let position = SearchPosition::new(
            diagram(15, &[row]).board(),
            Side::Black,
            rule_tables(Rule::Freestyle),
        );
        let cell = CellIndex::of(Square::new(0, row.find('*').unwrap() as u8));
        assert_eq!(position.cross(cell, Side::Black).on(0), shape, "{row}");
    }
}

/// Fails unless a position that was reached move by move is the same as one set up afresh.
fn assert_up_to_date(position: &mut SearchPosition, game: &Gomoku) {
    let mut fresh = SearchPosition::new(game.board(), game.turn(), rule_tables(game.rule()));
    assert_eq!(
        (position.evaluate(), position.empty_count()),
        (fresh.evaluate(), fresh.empty_count())
    );
    for side in Gomoku::SIDES {
        for cell in game.board().squares().map(CellIndex::of) {
            assert_eq!(position.cross(cell, side), fresh.cross(cell, side));
        }
        let found = position.cells_making(side, Threat::Five).into_iter().map(CellIndex::square);
        assert_eq!(found.collect::<Vec<_>>(), fives(game, side));
    }
}

#[test]
fn patterns_follow_moves_and_undos_on_every_size() {
    let mut dice = Dice::new(3);
    for size in Gomoku::SIZES {
        let mut games = vec![scattered(size, size * size / 3, &mut dice)];
        let mut position =
            SearchPosition::new(games[0].board(), games[0].turn(), rule_tables(games[0].rule()));
        for _ in 0..60 {
            let game = games.last().unwrap();
            // The evaluation catches up with any number of changes.
            if dice.below(2) == 0 {
                assert_up_to_date(&mut position, game);
            }
            if game.outcome().is_some() || (games.len() > 1 && dice.below(3) == 0) {
                games.pop();
                position.undo();
            } else {
                let square = dice.pick(&game.moves()).unwrap();
                games.push(after(game, square));
                position.play(CellIndex::of(square));
            }
        }
    }
}

#[test]
fn a_four_leaves_one_cell_that_makes_five_and_an_open_four_more() {
    let mut dice = Dice::new(4);
    for _ in 0..100 {
        let game = scattered(9, 30, &mut dice);
        if !fives(&game, game.turn()).is_empty() {
            continue;
        }
        let position = SearchPosition::new(game.board(), game.turn(), rule_tables(game.rule()));
        for square in game.moves() {
            let cell = CellIndex::of(square);
            // A move that looks forbidden is never counted on to make an open four.
            let ban = position.tables.ban(position.cross(cell, game.turn()));
            if position.tables.restricts(game.turn()) && ban != Ban::No {
                continue;
            }
            let makes = |weakest| position.cells_making(game.turn(), weakest).contains(cell);
            let expected = usize::from(makes(Threat::Four)) + usize::from(makes(Threat::OpenFour));
            assert_eq!(fives(&after(&game, square), game.turn()).len().min(2), expected);
        }
    }
}

#[test]
fn every_answer_to_a_three_that_is_left_out_loses() {
    let mut dice = Dice::new(5);
    let mut tested = 0;
    for _ in 0..300 {
        let game = scattered(9, 24, &mut dice);
        let mut position = SearchPosition::new(game.board(), game.turn(), rule_tables(game.rule()));
        if position.faces_three() && position.obvious_move().is_none() {
            tested += 1;
            let sensible: Vec<CellIndex> = position.candidate_moves().collect();
            for cell in position.empty_cells() {
                if position.allows(cell) && !sensible.contains(&cell) {
                    position.play(cell);
                    assert!(position.static_win().is_some());
                    position.undo();
                }
            }
        }
    }
    assert!(tested >= 10, "only {tested} threes were tested");
}
