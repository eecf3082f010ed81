//! Gomoku: the first side with five or more stones in a row wins.

pub(crate) mod classic;
mod explain;
mod levels;
pub(crate) mod openings;
pub(crate) mod program;
pub(crate) mod rules;
mod screen;
pub(crate) mod search;

pub use rules::{Gomoku, Illegal};
