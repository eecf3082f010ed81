//! WTHOR, the French federation's database of Reversi: a header, and 68 bytes for each game.

use super::claim::Claim;
use super::errors::{Cause, NO_LINE};
use super::referee::{Read, Referee};
use crate::basics::reading::{MoveOrPass, square_from_one};

const HEADER: usize = 16;
const GAME: usize = 68;

/// Where in a game black's score is, and where its moves start. The rest gives the event and the
/// players by number, and their names are in other files.
const SCORE: usize = 6;
const MOVES: usize = 8;

/// The games, if the bytes start with WTHOR's header.
pub(super) fn read(bytes: &[u8]) -> Option<impl Iterator<Item = Read>> {
    let (header, body) = bytes.split_first_chunk::<HEADER>()?;
    // The day it was made, as century, year, month and day; the games; the names; their year;
    // the board.
    let [19..=21, 0..=99, 0..=12, 0..=31, a, b, c, d, n, m, y, z, size, kind, ..] = *header else {
        return None;
    };
    let (stated, found) = (u32::from_le_bytes([a, b, c, d]) as usize, body.len() / GAME);
    let refusal = match (stated, [n, m], size, kind) {
        (0, [0, 0], 0 | 8, 0) if body.is_empty() => Some(Cause::Empty),
        (_, [0, 0], 0 | 8, 0) => None,
        (_, _, 10, _) => Some(Cause::OtherGame("10x10".into())),
        _ => Some(Cause::NoGamesInWthor),
    };
    let games = body.chunks_exact(GAME).take(if refusal.is_some() { 0 } else { found });
    let is_whole = stated == found && body.len() % GAME == 0;
    let fault = refusal.or((!is_whole).then_some(Cause::Count { stated, found }));
    let year = u16::from_le_bytes([y, z]);
    let games = games.map(move |game| read_game(game, year));
    Some(games.chain(fault.map(|cause| Err(cause.at(NO_LINE)))))
}

/// A move is ten times its row, plus its column. Zeros follow the last, and passes are left out.
fn read_game(game: &[u8], year: u16) -> Read {
    let mut referee = Referee::usual();
    if year > 0 {
        referee.info.date = year.to_string();
    }
    let length = game[MOVES..].iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    for &byte in &game[MOVES..][..length] {
        let square = square_from_one((byte / 10).into(), (byte % 10).into());
        let deed = square.map(MoveOrPass::Play).ok_or_else(|| Cause::NotAMove(byte.to_string()));
        referee.take(NO_LINE, None, deed)?;
    }
    let (black, white) = (i32::from(game[SCORE]), 64 - i32::from(game[SCORE]));
    let claim = if white < 0 { Claim::Open } else { Claim::of_lead(black - white) };
    referee.take_result(NO_LINE, &format!("{black}-{white}"), claim);
    Ok(referee.finish(NO_LINE))
}
