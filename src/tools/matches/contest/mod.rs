//! Games between players that the command line names: `qipan match`, and all that it shares
//! with `qipan tournament` and `--opponent`.

pub(crate) mod entrant;
pub(crate) mod guest;
pub(crate) mod saved_games;
pub(crate) mod series;
mod terms;
pub(crate) mod venue;

pub(crate) use terms::{Conditions, Contest, ContestArgs};
