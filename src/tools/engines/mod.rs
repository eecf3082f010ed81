//! The ways in which qipan and another program play each other.
//!
//! GTP and Gomocup are the protocols of Reversi and Gomoku engines. Each has a `client`, which
//! makes another program a [`Player`](crate::Player), and a `server`, which lets another program
//! play against a built-in level. [`simple`] is for students, and has only a client.

pub(crate) mod engine;
pub(crate) mod exchange;
pub(crate) mod gomocup;
pub(crate) mod gtp;
mod lines;
mod process;
mod serve;
pub(crate) mod simple;
pub(crate) mod subcommand;

#[cfg(test)]
mod tests;
