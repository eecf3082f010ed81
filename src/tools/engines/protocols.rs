//! Which protocols each game has.

use super::engine::Protocol;
use super::{gomocup, gtp, simple};
use crate::basics::Game;
use crate::gomoku::Gomoku;
use crate::junqi::rules::Junqi;
use crate::reversi::Reversi;

/// A game that other programs may be able to play.
pub(crate) trait Protocols: Game + 'static {
    const PROTOCOLS: &[Protocol<Self>];
}

impl Protocols for Reversi {
    const PROTOCOLS: &[Protocol<Reversi>] = &[gtp::PROTOCOL, simple::protocol()];
}

impl Protocols for Gomoku {
    const PROTOCOLS: &[Protocol<Gomoku>] = &[gomocup::PROTOCOL, simple::protocol()];
}

impl Protocols for Junqi {
    const PROTOCOLS: &[Protocol<Junqi>] = &[];
}

/// The protocol of the programs in a class's folder, if the game has it.
pub(crate) fn for_students<G: Protocols>() -> Option<Protocol<G>> {
    G::PROTOCOLS.iter().find(|protocol| protocol.name == simple::NAME).cloned()
}
