//! The computer's side of Reversi: what each level plays, and how a match's games open.

use super::rules::Reversi;
use super::{classic, ladder, search};
use crate::basics::openings::{Openings, random_moves};
use crate::basics::{Choice, Computer, Dice, Forfeit, Game, Level, Levels, Player, Square, Turn};

impl Levels for Reversi {
    const LEVELS: &[Level] = Level::ALL;
    const BY_STRENGTH: &[Level] = &[
        Level::Easy,
        Level::Classic,
        Level::Numbered(1),
        Level::Numbered(2),
        Level::Numbered(3),
        Level::Numbered(4),
        Level::Numbered(5),
        Level::Hard,
        Level::Numbered(6),
        Level::Numbered(7),
        Level::Numbered(8),
        Level::Numbered(9),
        Level::Numbered(10),
        Level::Expert,
    ];
}

impl Player<Reversi> for Computer {
    fn your_move(&mut self, mut turn: Turn<'_, Reversi>) -> Result<Square, Forfeit> {
        let game = turn.view;
        let choice = match self.level {
            Level::Classic => classic::computer_move(game).map(Choice::plain),
            Level::Easy => turn.dice.pick(&game.moves()).map(Choice::plain),
            Level::Hard => search::hard(game).map(Choice::from),
            Level::Expert => {
                search::expert(game, self.effort(search::EXPERT_EFFORT)).map(Choice::from)
            }
            level => {
                let number = level.number().ok_or(Forfeit::Resigned)?;
                ladder::numbered(game, number, &mut turn.dice).map(Choice::from)
            }
        };
        turn.answer(choice)
    }
}

impl Openings for Reversi {
    /// Six random moves, or fewer on a small board.
    fn opening(&self, dice: &mut Dice) -> Vec<Square> {
        random_moves(self, usize::from(self.board().size()) / 2 + 2, dice, |_| true)
    }
}
