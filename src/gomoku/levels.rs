//! The computer's side of Gomoku: what each level plays.

use super::rules::Gomoku;
use super::{classic, ladder, search};
use crate::basics::{Choice, Computer, Forfeit, Game, Level, Levels, Player, Square, Turn};

impl Levels for Gomoku {
    const LEVELS: &[Level] = Level::ALL;
}

impl Player<Gomoku> for Computer {
    fn your_move(&mut self, mut turn: Turn<'_, Gomoku>) -> Result<Square, Forfeit> {
        let game = turn.view;
        let choice = match self.level {
            Level::Classic => classic::computer(game).map(Choice::plain),
            Level::Easy => turn.dice.pick(&game.moves()).map(Choice::plain),
            Level::Hard => search::hard(game).map(Choice::from),
            Level::Expert => {
                search::expert(game, self.effort(search::EXPERT_EFFORT)).map(Choice::from)
            }
            level => {
                let number = level.number().ok_or(Forfeit::Resigned)?;
                ladder::numbered(game, number, &mut turn.dice)
            }
        };
        turn.answer(choice)
    }
}
