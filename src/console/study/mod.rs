//! Studying a game: `hint`, `explain`, `analyse`, `review`, their settings, and stepping through a
//! record. [`judge`] grades a move and asks the game for the reason.

pub(super) mod analyse;
pub(super) mod explain;
pub(super) mod hint;
pub(super) mod judge;
pub(super) mod replay;
pub(super) mod review;
pub(super) mod settings;
