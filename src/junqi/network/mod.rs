//! Junqi over UDP. `README.md`, beside this file, lists the layers from the bytes up.

mod endpoint;
pub(super) mod link;
pub(super) mod peer;
pub(super) mod resume;
pub(super) mod setup;
#[cfg(test)]
mod tests;
pub(super) mod turns;
mod waiting;
mod wire;
