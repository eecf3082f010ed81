//! Junqi over UDP. `README.md`, beside this file, describes the datagrams.
//!
//! [`wire`] reads and writes datagrams, [`exchange`] makes them reliable, [`link`] runs that
//! on a socket, and [`remote`] checks what the peer says against the rules. [`meeting`] and
//! [`turns`] are the prompt's side of it.

mod exchange;
mod link;
pub(super) mod meeting;
pub(super) mod menu;
pub(super) mod remote;
pub(super) mod role;
#[cfg(test)]
mod tests;
mod trouble;
pub(super) mod turns;
mod wire;
