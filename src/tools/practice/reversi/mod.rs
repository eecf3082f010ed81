//! Reversi's lessons and puzzles.

mod goals;
mod maker;

use super::exercise::{Goal, OwnMistake, Puzzle, Teachable};
use crate::basics::{Dice, Square};
use crate::reversi::Reversi;
use crate::reversi::search::solve;

impl Teachable for Reversi {
    const FILE_NAME: &str = "reversi";
    const LESSONS: &[&str] = &[
        include_str!("lessons/1-first-move.txt"),
        include_str!("lessons/2-many-lines.txt"),
        include_str!("lessons/3-passing.txt"),
        include_str!("lessons/4-corners.txt"),
        include_str!("lessons/5-beside-corners.txt"),
        include_str!("lessons/6-stable-discs.txt"),
        include_str!("lessons/7-mobility.txt"),
        include_str!("lessons/8-wedges.txt"),
        include_str!("lessons/9-parity.txt"),
    ];
    const GOALS: &[&Goal<Reversi>] = goals::FOR_LESSONS;

    fn strongest_move(&self) -> Option<Square> {
        let (best, _lead) = solve(self, 1)?;
        Some(best)
    }

    fn make_puzzle(level: usize, dice: &mut Dice) -> Puzzle<Reversi> {
        maker::make_puzzle(level, dice)
    }

    fn mistake(&self, played: Square) -> Option<OwnMistake<Reversi>> {
        maker::mistake(self, played)
    }
}
