//! Games between players that the command line names: `qipan match`, and all that it shares
//! with `qipan tournament` and `--opponent`.

pub(super) mod entrant;
pub(super) mod guest;
pub(super) mod saved_games;
pub(super) mod series;
mod terms;
pub(super) mod venue;

pub(super) use terms::{Conditions, Contest, ContestArgs};
