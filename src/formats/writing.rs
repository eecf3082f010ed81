//! What the writers of several formats share.

use crate::basics::{Board, Ending, Game, History, Numbering, Side, Square};
use crate::gomoku::{self, Gomoku};
use crate::reversi::rules::final_lead;

/// The moves to write for a game of Gomoku. One that lost on a forbidden point is the last.
pub(super) fn moves_with_forbidden(game: &History<Gomoku>) -> Vec<Square> {
    let forbidden = match game.ended {
        Some(Ending::Forbidden(_, square)) => Some(square),
        _ => None,
    };
    let is_forbidden = |&square: &Square| {
        matches!(game.now().clone().play(square), Err(gomoku::Illegal::Forbidden(..)))
    };
    game.moves().iter().copied().chain(forbidden.filter(is_forbidden)).collect()
}

/// Black's and white's score as Reversi records give it: empty squares go to the winner.
pub(super) fn tournament_score(board: &Board) -> (usize, usize) {
    let all = board.squares().count();
    let black = all.saturating_add_signed(final_lead(board, Side::Black) as isize) / 2;
    (black, all - black)
}

/// A square as Reversi programs write it: `F5`.
pub(super) fn write_square(square: Square) -> String {
    Numbering::Club.write(square).to_uppercase()
}
