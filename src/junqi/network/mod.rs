//! What Junqi adds to the network layer: secret ranks, and the coursework's protocol.
//!
//! `README.md`, beside this file, says what to read first.

mod coursework;
mod fight;
mod made_up;
mod other_programs;
mod referee;
mod support;
#[cfg(test)]
mod tests;

pub(super) use support::{JunqiSupport, protocol_flags};
