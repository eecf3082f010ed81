//! Junqi over UDP. `README.md`, beside this file, describes the datagrams.
//!
//! [`wire`] reads and writes datagrams, [`exchange`] makes them reliable, [`link`] runs that
//! on a socket, and [`remote`] checks what the peer says against the rules.

mod exchange;
mod link;
mod remote;
#[cfg(test)]
mod tests;
mod wire;

pub(crate) use exchange::{News, SILENCE};
pub(crate) use link::Link;
pub(crate) use remote::{Remote, Trouble};
pub(crate) use wire::{Message, Terms};

/// The original's port for the host.
pub(crate) const HOST_PORT: u16 = 3333;
/// The original's port for the guest.
pub(crate) const GUEST_PORT: u16 = 4444;
