//! Other programs' records of Reversi and Gomoku. `README.md`, beside this file, describes them.
//!
//! [`Games`](games::Games) walks through a file and calls each format's reader, which hands
//! its moves to a [`Referee`](referee::Referee).

pub(crate) mod book;
mod claim;
pub(crate) mod errors;
mod games;
mod ggf;
mod misplaced;
mod pgn;
mod psq;
pub(crate) mod record;
mod referee;
mod rif;
mod rules;
mod sgf;
pub(crate) mod shelf;
mod table;
#[cfg(test)]
mod tests;
mod transcript;
mod tree;
mod writing;
mod wtb;

pub(crate) use games::read;
