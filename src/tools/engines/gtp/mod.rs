//! The Go Text Protocol, version 2, as Reversi programs use it.

mod client;
pub(super) mod clock;
pub(crate) mod server;
mod words;

use super::engine::Protocol;
use crate::reversi::Reversi;

pub(crate) const NAME: &str = "gtp";
pub(crate) const PROTOCOL: Protocol<Reversi> = Protocol { name: NAME, connect: client::connect };
