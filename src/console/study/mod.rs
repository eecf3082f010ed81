//! Studying a game: `hint`, `explain`, `analyse`, `review`, their settings, and stepping through a
//! record. [`advice`] has what they share in every game, and [`judge`] grades a move of a board game.

pub(super) mod advice;
pub(super) mod analyse;
pub(super) mod explain;
pub(super) mod hint;
pub(super) mod judge;
pub(super) mod replay;
pub(super) mod review;
pub(super) mod settings;
