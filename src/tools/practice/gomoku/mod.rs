//! Gomoku's lessons and puzzles, all under the freestyle rule.

mod goals;
mod maker;
mod proof;

use proof::{FULL_EFFORT, Prover};

use super::exercise::{Goal, OwnMistake, Puzzle, Teachable};
use crate::basics::{Dice, Game, Square};
use crate::gomoku::{Gomoku, Rule};

impl Teachable for Gomoku {
    const FILE_NAME: &str = "gomoku";
    const LESSONS: &[&str] = &[
        include_str!("lessons/1-five.txt"),
        include_str!("lessons/2-fours.txt"),
        include_str!("lessons/3-open-four.txt"),
        include_str!("lessons/4-stopping-threes.txt"),
        include_str!("lessons/5-making-threes.txt"),
        include_str!("lessons/6-double-three.txt"),
        include_str!("lessons/7-double-four.txt"),
        include_str!("lessons/8-four-three.txt"),
    ];
    const GOALS: &[&Goal<Gomoku>] = goals::FOR_LESSONS;

    fn strongest_move(&self) -> Option<Square> {
        if self.outcome().is_some() {
            return None;
        }
        let mut prover = Prover::new(self, FULL_EFFORT);
        match prover.forced_win() {
            Some(win) => Some(win.first),
            None => prover.longest_defence(),
        }
    }

    fn make_puzzle(level: usize, dice: &mut Dice) -> Puzzle<Gomoku> {
        maker::make_puzzle(level, dice)
    }

    fn has_puzzles(&self) -> bool {
        self.rule() == Rule::Freestyle
    }

    fn mistake(&self, played: Square) -> Option<OwnMistake<Gomoku>> {
        maker::mistake(self, played)
    }
}
