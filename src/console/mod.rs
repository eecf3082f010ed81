//! Everything that a person sees or types.

pub(crate) mod junqi_board;
pub(crate) mod paint;
pub(crate) mod words;
