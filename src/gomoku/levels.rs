//! The computer's side of Gomoku: what each level plays, and how `review` uses them.

use super::rules::Gomoku;
use super::{classic, ladder, search};
use crate::basics::{
    Choice, Computer, Dice, Effort, Game, Level, Levels, Outcome, Report, Score, Side, Square, Task,
};
use crate::console::Judged;

impl Levels for Gomoku {
    const LEVELS: &[Level] = Level::ALL;

    fn choose(game: &Gomoku, computer: Computer, dice: &mut Dice) -> Option<Choice<Square>> {
        match computer.level {
            Level::Easy => dice.pick(&game.moves()).map(Choice::plain),
            Level::Classic => classic::computer(game).map(Choice::plain),
            Level::Hard => search::hard(game).map(Choice::from),
            Level::Expert => {
                let effort = computer.effort(search::EXPERT_EFFORT);
                search::expert(game, effort).map(Choice::from)
            }
            level => ladder::numbered(game, level.number()?, dice),
        }
    }
}

impl Judged for Gomoku {
    const DECISIVE: f32 = 1000.0;
    const SLIGHT: f32 = 100.0;
    const EXPERT_EFFORT: Effort = search::EXPERT_EFFORT;
    const ANALYSED: usize = 5;

    fn best_moves(&self, task: Task) -> Vec<Report> {
        search::best_moves(self, task)
    }

    fn final_score(&self, side: Side) -> Score {
        match self.outcome() {
            Some(Outcome::Win(winner)) if winner == side => Score::WinIn(0),
            Some(Outcome::Win(_)) => Score::LossIn(0),
            _ => Score::Points(0),
        }
    }
}
