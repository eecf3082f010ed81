//! One end's place in a network game, as the copy that is kept for `qipan resume` states it.

use std::fmt;

use super::role::Role;
use super::wire::{Terms, Ticket};
use crate::basics::BySide;
use crate::junqi::layout::Layout;
use crate::junqi::variant::Variant;

/// The key of its line in a save.
pub(crate) const NETWORK: &str = "network";

/// How to reach the other end again, and which game to ask it for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seat {
    pub role: Role,
    pub ticket: Ticket,
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.role {
            Role::Host { address, peer_port } => write!(f, "host {address} {peer_port}")?,
            Role::Guest { host, port } => write!(f, "guest {host} {port}")?,
        }
        write!(f, " {} {}", self.ticket.secret, self.ticket.fingerprint)
    }
}

impl Seat {
    /// Reads what a seat displays as.
    pub fn read(text: &str) -> Option<Seat> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let [end, address, port, secret, fingerprint] = words[..] else { return None };
        let (address, port) = (address.parse().ok()?, port.parse().ok()?);
        let role = match end {
            "host" => Role::Host { address, peer_port: port },
            "guest" => Role::Guest { host: address, port },
            _ => return None,
        };
        let ticket =
            Ticket { secret: secret.parse().ok()?, fingerprint: fingerprint.parse().ok()? };
        Some(Seat { role, ticket })
    }

    /// The seat in a whole save, if that is of a network game.
    pub(super) fn in_save(text: &str) -> Option<Seat> {
        text.lines().find_map(|line| Seat::read(line.strip_prefix(NETWORK)?))
    }
}

/// A number that tells one game from another, and shows a changed layout or rule: their FNV-1a hash.
pub(super) fn fingerprint(secret: u64, terms: Terms, layouts: BySide<Layout>) -> u64 {
    let Terms { variant: Variant { board, flying_bombs, draw_after }, open } = terms;
    let [red, green] = layouts.0.map(|layout| layout.one_line());
    let text = format!("{secret} {board} {flying_bombs} {draw_after} {open} {red} {green}");
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    text.bytes().fold(0xCBF2_9CE4_8422_2325, mix)
}
