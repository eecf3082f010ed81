//! Reversi: bracket a line of the other side's discs to flip it; the most discs win.

pub(crate) mod classic;
mod explain;
pub(crate) mod features;
mod ladder;
pub(crate) mod levels;
pub(crate) mod program;
mod reasons;
pub(crate) mod rules;
mod screen;
pub(crate) mod search;

pub use rules::{Illegal, Reversi};
