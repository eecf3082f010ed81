//! Gomoku: the first side with five stones in a row wins.

pub(crate) mod classic;
mod easy;
mod explain;
mod ladder;
mod levels;
pub(crate) mod openings;
mod picture;
pub(crate) mod program;
mod reasons;
pub(crate) mod renju;
pub(crate) mod rules;
mod screen;
pub(crate) mod search;
pub(crate) mod threats;

pub(crate) use rules::Rule;
pub use rules::{Gomoku, Illegal};
