//! Any game between two machines, over UDP. No code here names a game.
//!
//! `README.md`, beside this file, lists the layers from the bytes up.

mod game;
mod kept;
mod link;
mod live;
mod log;
mod meeting;
mod menu;
mod peer;
mod player;
mod resume;
mod setup;
mod support;
mod terms;
#[cfg(test)]
pub(crate) mod tests;
mod waiting;

pub(crate) use game::referee::{PeerFoul, Referee, Secret};
pub(crate) use link::Link;
pub(crate) use link::address::{GUEST_PORT, Role, read_port};
pub(crate) use link::endpoint::PeerStatus;
pub(crate) use live::commands::{BETWEEN_COPIES_OF_QIPAN, needs_a_peer, not_in_a_network_game};
pub(crate) use meeting::{cannot_join, host_is_taken};
pub(crate) use menu::{ask_address, ask_where_to_host, ask_where_to_join, network_game_from_menu};
pub(crate) use setup::{add_network, go_online, only_beside};
pub(crate) use support::{NetworkSupport, NothingHidden};
pub(crate) use waiting::{
    own_input, say_peer_has_gone_on, say_waiting, stop_for_foul, wait_before_game, wait_in_game,
};
