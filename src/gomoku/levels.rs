//! The computer's side of Gomoku: what each level plays.

use super::rules::Gomoku;
use super::{classic, ladder, search};
use crate::basics::{Choice, Computer, Forfeit, Game, Level, Levels, Player, Square, Turn};

impl Levels for Gomoku {
    const LEVELS: &[Level] = Level::ALL;
    const BY_STRENGTH: &[Level] = &[
        Level::Easy,
        Level::Numbered(1),
        Level::Numbered(2),
        Level::Numbered(3),
        Level::Classic,
        Level::Numbered(4),
        Level::Numbered(5),
        Level::Numbered(6),
        Level::Hard,
        Level::Numbered(7),
        Level::Numbered(8),
        Level::Numbered(9),
        Level::Numbered(10),
        Level::Expert,
    ];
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
