//! The protocol of the Gomocup tournament, for free-style Gomoku.

mod client;
mod info;
mod server;

pub(crate) use server::GomocupServer;

use super::Protocol;
use crate::Square;
use crate::gomoku::Gomoku;
use crate::notation::Numbering;

pub(crate) const NAME: &str = "gomocup";
pub(crate) const PROTOCOL: Protocol<Gomoku> =
    Protocol { name: NAME, greet: client::greet, goodbye: "END" };

/// In a `BOARD` list, the mark of the engine's own stones.
const OWN: &str = "1";
/// The mark of its opponent's stones.
const OTHER: &str = "2";
/// The `time_left` that means no limit.
const UNLIMITED: i64 = i32::MAX as i64;

/// A square as its column and then its row, both counted from 0: `10,3`.
fn point(square: Square) -> String {
    format!("{},{}", square.column, square.row)
}

/// Reads `10,3`.
fn read_point(text: &str) -> Option<Square> {
    let numbers = text.contains(',') && !text.contains(char::is_alphabetic);
    let swapped = Numbering::FromZero.read(text).ok().filter(|_| numbers)?;
    Some(Square::new(swapped.column, swapped.row))
}

/// A line's first word in capitals, and the rest.
fn split_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}
