//! Replays what a record says, and refuses what the rules do not allow.

use super::errors::{BadRecord, Cause};
use crate::basics::{Board, Game, History, Side, Square};
use crate::reversi::rules::final_lead;

/// What a record says that a player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Play(Square),
    Pass,
}

/// A game that is being read.
#[derive(Clone)]
pub(super) struct Referee<G: Game> {
    pub history: History<G>,
    /// The side whose forced pass the record may mention next. It may also leave it out.
    passer: Option<Side>,
}

impl<G: Game<Move = Square, Illegal: Into<Cause>>> Referee<G> {
    pub fn new(start: G) -> Referee<G> {
        Referee { passer: start.passed(), history: History::new(start) }
    }

    pub fn is_over(&self) -> bool {
        self.history.outcome().is_some()
    }

    /// Takes one entry of a record: its line, its colour if it states one, and what it was read as.
    pub fn take(
        &mut self,
        line: usize,
        side: Option<Side>,
        action: Result<Deed, Cause>,
    ) -> Result<(), BadRecord> {
        let move_number = Some(self.history.moves().len() + 1);
        let done = action.and_then(|action| match action {
            Deed::Play(square) => self.play(side, square),
            Deed::Pass => self.pass(side),
        });
        done.map_err(|cause| BadRecord { line, move_number, cause })
    }

    fn play(&mut self, side: Option<Side>, square: Square) -> Result<(), Cause> {
        let turn = self.history.now().turn();
        if side == Some(!turn) && !self.is_over() {
            return Err(Cause::OutOfTurn(!turn));
        }
        self.history.play(square).map_err(Into::into)?;
        self.passer = self.history.now().passed();
        Ok(())
    }

    /// A side passes only when it has no move. Once the game is over, neither side has one.
    fn pass(&mut self, side: Option<Side>) -> Result<(), Cause> {
        let (passer, turn) = (self.passer.take(), self.history.now().turn());
        let side = side.or(passer).unwrap_or(turn);
        if passer == Some(side) || self.is_over() {
            Ok(())
        } else if side == turn {
            Err(Cause::NeedlessPass(side))
        } else {
            Err(Cause::OutOfTurn(side))
        }
    }
}

/// The square at a row and column counted from 1, if any board has it.
pub(super) fn square_from_one(row: usize, column: usize) -> Option<Square> {
    let index = |number: usize| u8::try_from(number).ok().filter(|n| (1..=26).contains(n));
    Some(Square::new(index(row)? - 1, index(column)? - 1))
}

/// Black's and white's score as Reversi records give it: empty squares go to the winner.
pub(super) fn tournament_score(board: &Board) -> (usize, usize) {
    let all = board.squares().count();
    let black = all.saturating_add_signed(final_lead(board, Side::Black) as isize) / 2;
    (black, all - black)
}
