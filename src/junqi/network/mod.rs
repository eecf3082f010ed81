//! Junqi over UDP. `README.md`, beside this file, describes the datagrams and lists the files.

mod channel;
mod door;
mod exchange;
pub(super) mod flags;
mod indices;
mod keeping;
mod link;
pub(super) mod meeting;
pub(super) mod menu;
mod notices;
pub(super) mod remote;
pub(super) mod reunion;
pub(super) mod role;
pub(super) mod seat;
#[cfg(test)]
mod tests;
mod trouble;
pub(super) mod turns;
mod waiting;
mod wire;
