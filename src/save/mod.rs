//! Saves, for any game: their lines, and the folder of unfinished games.

pub(crate) mod answers;
pub(crate) mod autosave;
pub(crate) mod lines;
