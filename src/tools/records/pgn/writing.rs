//! Writing a game as PGN.

use super::fen::write_fen;
use crate::basics::{Ending, Game, GameRecord, History, Outcome, Side, Square};
use crate::reversi::Reversi;
use crate::tools::records::record::CannotHold;
use crate::tools::records::writing::{
    WrittenRecord, info_to_write, tournament_score, variation_left_out, variation_to_write,
    write_square,
};

/// Keeps a written line within PGN's 80 columns.
const PAIRS_A_LINE: usize = 6;

/// Writes a game on the 8×8 board, the only one that PGN's readers know. Passes are left out.
pub(crate) fn write(record: &GameRecord<Reversi>) -> Result<WrittenRecord, CannotHold> {
    let game = &record.history;
    let info = info_to_write(record);
    let start = game.start();
    let usual = Reversi::new(Side::Black);
    if start.board().size() != usual.board().size() {
        return Err(CannotHold::Size(start.board().size()));
    }
    let result = result(game);
    let mut text = tag("Event", &info.event);
    text += &tag("Site", "qipan");
    text += &tag("Date", if info.date.is_empty() { "????.??.??" } else { &info.date });
    text += &tag("Round", "");
    text += &tag("Black", &info.players[Side::Black]);
    text += &tag("White", &info.players[Side::White]);
    text += &tag("Result", &result);
    if let Some(why) = game.ended.and_then(termination) {
        text += &tag("Termination", why);
    }
    if *start != usual {
        text += &tag("SetUp", "1");
        text += &tag("FEN", &write_fen(start));
    }
    text.push('\n');
    let variation = variation_to_write(record);
    match variation {
        // A variation stands after the move that it replaces.
        Some((line, shared)) => {
            text += numbered(&game.moves()[..=shared], 0).trim_end();
            text += &format!("\n({})\n", numbered(line.moves(), shared).trim_end());
            text += &numbered(game.moves(), shared + 1);
        }
        None => text += &numbered(game.moves(), 0),
    }
    text += &format!("{result}\n\n");
    Ok(WrittenRecord { text, left_out: variation_left_out(record, variation.is_some()) })
}

/// A tag's line. A value that is not known is `?`.
fn tag(name: &str, value: &str) -> String {
    let value = if value.is_empty() { "?" } else { value };
    format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The moves from index `from` on, numbered in pairs. A blank or a line end follows each.
fn numbered(moves: &[Square], from: usize) -> String {
    let mut text = String::new();
    for (index, &square) in moves.iter().enumerate().skip(from) {
        let number = index / 2 + 1;
        if index % 2 == 0 {
            text += &format!("{number}. ");
        } else if index == from {
            text += &format!("{number}... ");
        }
        text += &write_square(square);
        let ends_pair = index % 2 == 1 || index + 1 == moves.len();
        text.push(if ends_pair && number % PAIRS_A_LINE == 0 { '\n' } else { ' ' });
    }
    text
}

/// Black's score comes first. A game that ended early has only its winner.
fn result(game: &History<Reversi>) -> String {
    let (black, white) = tournament_score(game.now().board());
    match game.outcome() {
        _ if game.now().outcome().is_some() => format!("{black}-{white}"),
        Some(Outcome::Win(Side::Black)) => "1-0".to_owned(),
        Some(Outcome::Win(_)) => "0-1".to_owned(),
        Some(Outcome::Draw) => "1/2-1/2".to_owned(),
        None => "*".to_owned(),
    }
}

fn termination(ending: Ending) -> Option<&'static str> {
    match ending {
        Ending::Resigned(_) => Some("resignation"),
        Ending::TimedOut(_) => Some("time forfeit"),
        Ending::Forfeited(_) | Ending::Forbidden(..) => Some("rules infraction"),
        Ending::Agreed => Some("agreement"),
        Ending::Stated(_) => None,
    }
}
