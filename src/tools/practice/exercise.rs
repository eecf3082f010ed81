//! A position to solve, and what a game must supply so that it can be practised.

use std::ops::RangeInclusive;

use crate::basics::{Dice, History, Locale, Phrase, Square};
use crate::console::BoardGame;

/// The levels of puzzles, from the easiest.
pub(super) const PUZZLE_LEVELS: RangeInclusive<usize> = 1..=5;

/// A game that has lessons and puzzles.
pub(super) trait Teachable: BoardGame {
    /// The game's name in the name of its bookmark's file.
    const FILE_NAME: &str;
    /// The text of each lesson's file, in the order of the course.
    const LESSONS: &[&str];
    /// The goals that a lesson may name.
    const GOALS: &[&Goal<Self>];

    /// The move that a line goes on with: the surest win, or else the best defence.
    fn strongest_move(&self) -> Option<Square>;

    /// A new puzzle. It is of a lower level if the effort runs out before one of `level` is found.
    fn make_puzzle(level: usize, dice: &mut Dice) -> Puzzle<Self>;

    /// Whether puzzles can be proved under the rules of this position.
    fn has_puzzles(&self) -> bool {
        true
    }

    /// A puzzle on this position, if the move that was `played` in it was a mistake.
    fn mistake(&self, played: Square) -> Option<OwnMistake<Self>>;
}

/// What a move has to achieve.
pub(super) struct Goal<G> {
    /// What a lesson's file calls the goal.
    pub name: &'static str,
    pub fault: FaultFinder<G>,
    pub kind: GoalKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GoalKind {
    /// One move that shows an idea, such as to flip the most discs. It need not be good play.
    Drill,
    /// One move that is good play.
    GoodMove,
    /// The game goes on to its end, and every move is judged.
    PlayedOut,
}

/// Judges a legal move in a position. `None` means that the move is right.
type FaultFinder<G> = fn(&G, Square, Locale) -> Option<MoveFault>;

impl<G> Goal<G> {
    pub const fn drill(name: &'static str, fault: FaultFinder<G>) -> Goal<G> {
        Goal { name, fault, kind: GoalKind::Drill }
    }

    pub fn is_played_out(&self) -> bool {
        self.kind == GoalKind::PlayedOut
    }
}

/// Why a move is wrong.
pub(super) struct MoveFault {
    /// A sentence about the move.
    pub why: String,
    /// The moves that follow it and show the fault, if there are any.
    pub refutation: Vec<Square>,
}

impl MoveFault {
    /// A fault that shows as soon as the move is on the board.
    pub fn plain(why: String) -> MoveFault {
        MoveFault { why, refutation: Vec::new() }
    }
}

/// A position, and a goal for the side to move.
pub(super) struct Exercise<G: Teachable> {
    pub start: G,
    pub goal: &'static Goal<G>,
    /// A first move that is right.
    pub answer: Square,
}

impl<G: Teachable> Exercise<G> {
    /// The moves made `so_far`, and then those that complete the solution.
    pub fn solution(&self, so_far: &History<G>) -> History<G> {
        let mut line = so_far.clone();
        if line.moves().is_empty() {
            line.play_all(&[self.answer]);
        }
        if self.goal.is_played_out() {
            line.play_all(&best_line(line.now()));
        }
        line
    }
}

/// Both sides' strongest moves, up to the end of the game.
pub(super) fn best_line<G: Teachable>(game: &G) -> Vec<Square> {
    let mut game = game.clone();
    let mut line = Vec::new();
    while let Some(next) = game.strongest_move() {
        if game.play(next).is_err() {
            break;
        }
        line.push(next);
    }
    line
}

/// The position after a legal move.
pub(super) fn after<G: BoardGame>(game: &G, square: Square) -> G {
    let mut position = game.clone();
    // An illegal move would leave the position as it is.
    let _ = position.play(square);
    position
}

/// An exercise that the engine has found.
pub(super) struct Puzzle<G: Teachable> {
    pub exercise: Exercise<G>,
    pub level: usize,
    /// What to do, in words that follow "Black to move".
    pub task: Phrase,
    /// Whether it is proved that exactly one first move wins.
    pub has_one_winning_move: bool,
}

/// A puzzle from one of the user's own games.
pub(super) struct OwnMistake<G: Teachable> {
    pub puzzle: Puzzle<G>,
    /// The higher this is, the more the mistake deserves a second look.
    pub severity: i32,
}
