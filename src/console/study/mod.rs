//! Studying a game: `hint`, `explain`, `analyse`, `review`, and stepping through a record.

pub(super) mod analyse;
pub(super) mod explain;
pub(super) mod hint;
pub(super) mod judge;
pub(super) mod replay;
pub(super) mod review;
pub(super) mod settings;
