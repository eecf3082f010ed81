//! What the writers of several formats share.

use super::info::game_info;
use crate::basics::{
    Board, Ending, Game, GameInfo, GameRecord, History, Numbering, Side, Square, words,
};
use crate::gomoku::{self, Gomoku};
use crate::reversi::rules::final_lead;

/// The text of a file, and the parts of the record that it does not hold.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct WrittenRecord {
    pub text: String,
    pub left_out: Vec<RecordPart>,
}

/// A part of a record that some format has no place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RecordPart {
    Variation,
    Player(Side),
    Event,
    Date,
}

words! { RecordPart, locale,
    RecordPart::Variation => ("the tried line", "试下的变化"),
    RecordPart::Player(side) => ("{}'s name", "{}的姓名", side.say(locale)),
    RecordPart::Event => ("the event", "赛事名称"),
    RecordPart::Date => ("the date", "日期"),
}

/// A record's players, event and date, each on one line and within the limit.
pub(super) fn info_to_write<G: Game>(record: &GameRecord<G>) -> GameInfo {
    let info = &record.info;
    game_info(&info.players[Side::Black], &info.players[Side::White], &info.event, &info.date)
}

/// Whether some moves from a game's start differ from it, or go on after it ended early.
pub(super) fn is_variation<G: Game>(moves: &[G::Move], game: &History<G>) -> bool {
    if game.moves().starts_with(moves) {
        false
    } else if moves.starts_with(game.moves()) {
        game.ended.is_some() && !game.moves().is_empty()
    } else {
        true
    }
}

/// A record's variation, and how many moves are written before it. A variation always replaces a
/// move of the game, so one that goes on after an early ending repeats the game's last move.
pub(super) fn variation_to_write<G: Game>(record: &GameRecord<G>) -> Option<(&History<G>, usize)> {
    let game = &record.history;
    let variation = record.variation.as_ref()?;
    if !is_variation(variation.moves(), game) {
        return None;
    }
    let mut shared = 0;
    while shared + 1 < game.moves().len() && game.moves()[shared] == variation.moves()[shared] {
        shared += 1;
    }
    Some((variation, shared))
}

/// Names a record's variation as left out, if it has one that was not written.
pub(super) fn variation_left_out<G: Game>(
    record: &GameRecord<G>,
    is_written: bool,
) -> Vec<RecordPart> {
    if record.variation.is_some() && !is_written { vec![RecordPart::Variation] } else { Vec::new() }
}

/// The moves to write for a game of Gomoku. One that lost on a forbidden point is the last.
pub(super) fn moves_with_forbidden(game: &History<Gomoku>) -> Vec<Square> {
    let mut moves = game.moves().to_vec();
    if let Some(Ending::Forbidden(_, square)) = game.ended {
        // A file may state such an ending for a point that the rule does not forbid.
        let mut copy = game.now().clone();
        if let Err(gomoku::Illegal::Forbidden(..)) = copy.play(square) {
            moves.push(square);
        }
    }
    moves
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
