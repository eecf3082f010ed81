//! A stone that is tried on a copy of the board, and what it builds and blocks.

use super::forced_win::ForcedWin;
use crate::basics::{
    Direction, Effort, Game, Locale, Say, Score, SearchReport, SearchTask, Side, Square, tr,
};
use crate::gomoku::rules::Gomoku;
use crate::gomoku::search::best_moves;
use crate::gomoku::threats::{Attack, REACH, Shape, Stones};

/// The search for a win that a side only threatens: a short one, as a player would make.
const THREAT_SEARCH: SearchTask =
    SearchTask { effort: Effort::Positions(200_000), depth: 4, moves: 1, at_once: 1 };

/// A shape on the board, and its stones.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::gomoku) struct Formation {
    pub shape: Shape,
    pub stones: Vec<Square>,
}

/// One move of `side`, with the stones before and after it.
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

    /// What the stone threatens.
    pub fn attack(&self) -> Option<Attack> {
        self.before.attack(self.point, self.side)
    }

    pub fn wins(&self) -> bool {
        matches!(self.report.score, Score::WinIn(_))
    }

    pub fn loses(&self) -> bool {
        matches!(self.report.score, Score::LossIn(_))
    }

    /// The mover's win, if the move [`wins`](Self::wins).
    pub fn own_win(&self) -> ForcedWin {
        ForcedWin::of_report(&self.before, self.side, self.report)
    }

    /// The other side's win, if the move [`loses`](Self::loses).
    pub fn other_sides_win(&self) -> ForcedWin {
        ForcedWin::new(&self.after, !self.side, self.report.then.clone())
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

    /// The other side's shapes that the stone stops from growing, the strongest first.
    pub fn blocks(&self) -> Vec<Formation> {
        let mut formations = grown_by(&self.before, self.point, !self.side);
        formations.retain(|formation| !self.leaves_alive(formation));
        formations
    }

    /// Whether a shape of the other side's can still grow after the move.
    pub fn leaves_alive(&self, formation: &Formation) -> bool {
        let them = !self.side;
        let Some(&first) = formation.stones.first() else { return false };
        // A point that grows the shape is in line with each of its stones.
        for direction in Direction::ALL {
            for point in self.after.board().ray(first, direction).take(REACH) {
                if grown_by(&self.after, point, them).contains(formation) {
                    return true;
                }
            }
        }
        false
    }

    /// The forced win that `side` would have among these `stones`, if it were to move.
    pub fn threatened_win(&self, stones: &Stones, side: Side) -> Option<ForcedWin> {
        let game = Gomoku::from_board(stones.board().clone(), side).ok()?.under(self.game.rule());
        let report = best_moves(&game, THREAT_SEARCH).pop()?;
        let Score::WinIn(_) = report.score else { return None };
        Some(ForcedWin::of_report(stones, side, &report))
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
