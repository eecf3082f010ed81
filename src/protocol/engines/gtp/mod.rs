//! The Go Text Protocol, version 2, as Reversi programs use it.

mod client;
mod clock;
mod server;

pub(crate) use server::GtpServer;

use super::Protocol;
use crate::Square;
use crate::reversi::Reversi;

pub(crate) const NAME: &str = "gtp";
pub(crate) const PROTOCOL: Protocol<Reversi> =
    Protocol { name: NAME, greet: client::greet, goodbye: "quit" };

/// A square with its column first: `f5`. Row 1 is at the top, where Go has it at the bottom.
fn vertex(square: Square) -> String {
    format!("{}{}", Square::letter(square.column), u16::from(square.row) + 1)
}

/// Reads `f5` or `F5`.
fn read_vertex(word: &str) -> Option<Square> {
    word.parse().ok().filter(|&square| vertex(square).eq_ignore_ascii_case(word))
}
