//! A stone that is tried on a copy of the board, and what it builds and blocks.

use super::forced_win::ForcedWin;
use crate::basics::{
    Direction, Effort, Game, Locale, Say, Score, SearchReport, SearchTask, Side, Square, tr,
};
use crate::gomoku::rules::Gomoku;
use crate::gomoku::search::best_moves;
use crate::gomoku::threats::{Attack, Shape, Stones};

/// The search for a win that a side only threatens: a short one, as a player would make.
const THREAT_SEARCH: SearchTask =
    SearchTask { effort: Effort::Positions(200_000), depth: 4, moves: 1, at_once: 1 };

/// A shape on the board, and its stones.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::gomoku) struct Formation {
    pub shape: Shape,
    pub stones: Vec<Square>,
}

pub(super) struct Placement<'a> {
    pub game: &'a Gomoku,
    /// What the search says of the move.
    pub report: &'a SearchReport,
    pub side: Side,
    pub point: Square,
    pub before: Stones,
    pub after: Stones,
}

impl<'a> Placement<'a> {
    pub fn new(game: &'a Gomoku, report: &'a SearchReport) -> Placement<'a> {
        let side = game.turn();
        let before = Stones::of(game);
        let after = before.with(report.best, side);
        Placement { game, report, side, point: report.best, before, after }
    }

    pub fn attack(&self) -> Option<Attack> {
        self.before.attack(self.point, self.side)
    }

    pub fn wins(&self) -> bool {
        matches!(self.report.score, Score::WinIn(_))
    }

    pub fn loses(&self) -> bool {
        matches!(self.report.score, Score::LossIn(_))
    }

    /// The move, and those that the search expects after it.
    pub fn line(&self) -> Vec<Square> {
        let mut line = vec![self.point];
        line.extend(&self.report.then);
        line
    }

    /// The shapes that the stone makes, the strongest first.
    pub fn builds(&self) -> Vec<Formation> {
        let mut formations = Vec::new();
        for (shape, line) in self.before.shapes(self.point, self.side) {
            let mut stones = self.before.partners(shape, self.point, self.side, line);
            stones.push(self.point);
            stones.sort();
            formations.push(Formation { shape, stones });
        }
        formations
    }

    /// The other side's shapes that the stone stands in the way of, the strongest first.
    pub fn blocks(&self) -> Vec<Formation> {
        grown_by(&self.before, self.point, !self.side)
    }

    /// The forced win that `side` would have among these `stones`, if it were to move.
    pub fn threatened_win(&self, stones: &Stones, side: Side) -> Option<ForcedWin> {
        let game = Gomoku::from_board(stones.board().clone(), side).ok()?.under(self.game.rule());
        let report = best_moves(&game, THREAT_SEARCH).pop()?;
        let Score::WinIn(_) = report.score else { return None };
        let mut line = vec![report.best];
        line.extend(report.then);
        Some(ForcedWin::new(stones, side, line))
    }
}

/// The shapes of `side` that a stone of its own on `point` would grow, the strongest first.
pub(super) fn grown_by(stones: &Stones, point: Square, side: Side) -> Vec<Formation> {
    let mut formations = Vec::new();
    for (grown, line) in stones.shapes(point, side) {
        let shape = match grown {
            Shape::Five => Shape::Four,
            Shape::OpenFour => Shape::OpenThree,
            Shape::Four => Shape::ClosedThree,
            Shape::OpenThree => Shape::OpenTwo,
            Shape::ClosedThree | Shape::OpenTwo => continue,
        };
        let partners = stones.partners(grown, point, side, line);
        // An open three can be made a mere four too, but it is no closed three for that.
        if shape != Shape::ClosedThree || !is_open_three(stones, &partners, side, line) {
            formations.push(Formation { shape, stones: partners });
        }
    }
    formations
}

/// Whether one more stone would turn `three` into an open four.
fn is_open_three(stones: &Stones, three: &[Square], side: Side, line: Direction) -> bool {
    for &stone in three {
        for next in [stone.next(line), stone.next(-line)] {
            if stones.shapes(next, side).contains(&(Shape::OpenFour, line)) {
                return true;
            }
        }
    }
    false
}

impl Say for Formation {
    fn say(&self, locale: Locale) -> String {
        tr!(locale, "{} ({})", "{}（{}）", self.shape.say(locale), self.stones.say(locale))
    }
}
