//! Saves, for any game: their lines, and the folder of unfinished games.

pub(crate) mod autosave;
pub(crate) mod choices;
pub(crate) mod lines;
