//! Saving and loading any game, and keeping the unfinished ones.

pub(super) mod answers;
pub(super) mod autosave;
pub(super) mod files;
pub(super) mod format;
pub(super) mod kept;
pub(crate) mod lines;
