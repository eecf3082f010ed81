//! Studying a game: `explain`, `analyse`, `review`, and stepping through a record.

pub(super) mod analyse;
pub(super) mod explain;
pub(super) mod replay;
pub(super) mod review;
