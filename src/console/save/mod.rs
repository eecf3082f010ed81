//! Saving and loading any game, and keeping both the unfinished and the finished ones.

pub(super) mod answers;
pub(super) mod autosave;
pub(super) mod files;
pub(super) mod finished;
pub(super) mod format;
pub(super) mod kept;
pub(crate) mod lines;
pub(super) mod time_keeper;
