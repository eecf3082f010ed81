//! The protocol of the Gomocup tournament.

mod client;
pub(super) mod info;
mod position;
pub(crate) mod server;
mod words;

use super::engine::Protocol;
use crate::gomoku::Gomoku;

pub(crate) const NAME: &str = "gomocup";
pub(crate) const PROTOCOL: Protocol<Gomoku> = Protocol { name: NAME, connect: client::connect };
