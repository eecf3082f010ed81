//! The computer's side of Reversi: what each level plays, and how `review` and matches use them.

use super::rules::{Reversi, final_lead};
use super::{classic, ladder, search};
use crate::arena::openings::{Openings, random_moves};
use crate::basics::{
    Choice, Computer, Dice, Effort, Game, Level, Levels, Report, Score, Side, Square, Task,
};
use crate::console::Judged;

impl Levels for Reversi {
    const LEVELS: &[Level] = Level::ALL;

    fn choose(game: &Reversi, computer: Computer, dice: &mut Dice) -> Option<Choice<Square>> {
        match computer.level {
            Level::Easy => dice.pick(&game.moves()).map(Choice::plain),
            Level::Classic => classic::computer_move(game).map(Choice::plain),
            Level::Hard => search::hard(game).map(Choice::from),
            Level::Expert => {
                let effort = computer.effort(search::EXPERT_EFFORT);
                search::expert(game, effort).map(Choice::from)
            }
            level => ladder::numbered(game, level.number()?, dice).map(Choice::from),
        }
    }
}

impl Judged for Reversi {
    const DECISIVE: f32 = 32.0;
    const SLIGHT: f32 = 2.0;
    const EXPERT_EFFORT: Effort = search::EXPERT_EFFORT;
    const ANALYSED: usize = usize::MAX;

    fn best_moves(&self, task: Task) -> Vec<Report> {
        search::best_moves(self, task)
    }

    fn final_score(&self, side: Side) -> Score {
        Score::Exact(final_lead(self.board(), side))
    }
}

impl Openings for Reversi {
    /// Six random moves, or fewer on a small board.
    fn opening(&self, dice: &mut Dice) -> Vec<Square> {
        random_moves(self, usize::from(self.board().size()) / 2 + 2, dice, |_| true)
    }
}
