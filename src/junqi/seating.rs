//! How the players of a Junqi game are set up: what they may see, and where they sit.

use std::cell::RefCell;
use std::rc::Rc;

use super::layout::Layout;
use super::network::remote::Remote;
use super::network::seat::Seat;
use super::notes::Notes;
use crate::basics::{BySide, Side};

/// Junqi's own options. The board and its rules are those of the start position.
#[derive(Clone, Default)]
pub(crate) struct JunqiOptions {
    /// Whether all ranks are shown.
    pub open: bool,
    /// Whether they are shown in this game alone, because it has ended once already.
    pub revealed: bool,
    /// Layouts that were given, and skip the layout step.
    pub layouts: BySide<Option<Layout>>,
    /// The layouts of the last game, from which a person at a terminal arranges the next.
    pub last_layouts: Option<BySide<Layout>>,
    /// The players' guesses in this game.
    pub notes: Notes,
    /// The player at the other end of the network, who stays from game to game.
    pub peer: Option<Rc<RefCell<Remote>>>,
    /// A kept network game's way back to that player, until it has been taken.
    pub seat: Option<Seat>,
    /// Who has the keyboard, when two players must not see each other's ranks.
    pub keyboard: Option<Side>,
}

impl JunqiOptions {
    pub fn is_open(&self) -> bool {
        self.open || self.revealed
    }

    pub fn is_online(&self) -> bool {
        self.peer.is_some() || self.seat.is_some()
    }
}
