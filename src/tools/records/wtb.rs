//! WTHOR, the French federation's database of Reversi: a header, and 68 bytes for each game.

use super::errors::{Cause, NO_LINE};
use super::referee::{ParseResult, RecordReferee};
use super::result::StatedResult;
use crate::basics::reading::{MoveOrPass, square_from_one};

const HEADER: usize = 16;
const GAME: usize = 68;

/// Where in a game black's score is, and where its moves start. The rest gives the event and the
/// players by number, and their names are in other files.
const SCORE: usize = 6;
const MOVES: usize = 8;

/// The games, if the bytes start with WTHOR's header.
pub(super) fn read(bytes: &[u8]) -> Option<impl Iterator<Item = ParseResult>> {
    let (header, body) = bytes.split_first_chunk::<HEADER>()?;
    // The first four bytes are the day on which the file was made: century, year, month and day.
    if !matches!(header, [19..=21, 0..=99, 0..=12, 0..=31, ..]) {
        return None;
    }
    let stated = u32::from_le_bytes([header[4], header[5], header[6], header[7]]) as usize;
    let names = u16::from_le_bytes([header[8], header[9]]);
    let year = u16::from_le_bytes([header[10], header[11]]);
    let size = header[12];
    let is_puzzles = header[13] != 0;

    let found = body.len() / GAME;
    let mut games = body;
    let mut fault = None;
    if size == 10 {
        games = &[];
        fault = Some(Cause::OtherGame("10x10".into()));
    } else if names > 0 || is_puzzles || (size != 0 && size != 8) {
        games = &[];
        fault = Some(Cause::NoGamesInWthor);
    } else if stated == 0 && body.is_empty() {
        fault = Some(Cause::Empty);
    } else if stated != found || body.len() % GAME != 0 {
        fault = Some(Cause::Count { stated, found });
    }
    // The whole games come first, and then any fault.
    let games = games.chunks_exact(GAME).map(move |game| read_game(game, year));
    Some(games.chain(fault.map(|cause| Err(cause.at(NO_LINE)))))
}

/// A move is ten times its row, plus its column. Zeros follow the last, and passes are left out.
fn read_game(game: &[u8], year: u16) -> ParseResult {
    let mut referee = RecordReferee::for_usual_reversi();
    if year > 0 {
        referee.info.date = year.to_string();
    }
    let mut moves = &game[MOVES..];
    while let Some(shorter) = moves.strip_suffix(&[0]) {
        moves = shorter;
    }
    for &byte in moves {
        let square = square_from_one((byte / 10).into(), (byte % 10).into());
        let entry = square.map(MoveOrPass::Play).ok_or_else(|| Cause::NotAMove(byte.to_string()));
        referee.take_move(NO_LINE, None, entry)?;
    }
    let black = i32::from(game[SCORE]);
    let white = 64 - black;
    let stated = if white < 0 { StatedResult::Open } else { StatedResult::of_lead(black - white) };
    referee.take_result(NO_LINE, &format!("{black}-{white}"), stated);
    Ok(referee.finish(NO_LINE))
}
