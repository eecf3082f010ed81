//! GTP and Gomocup, the protocols of Reversi and Gomoku engines.
//!
//! Each has a `client`, which makes another program a [`Player`](crate::Player), and a `server`, which lets
//! another program play against a built-in level.

pub(crate) mod engine;
pub(crate) mod gomocup;
pub(crate) mod gtp;
mod lines;
mod process;
pub(crate) mod serve;

#[cfg(test)]
mod tests;
