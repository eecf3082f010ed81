//! Other programs' records of Reversi and Gomoku. `README.md`, beside this file, describes them.
//!
//! [`Games`](games::Games) walks through a file and calls each format's reader, which hands
//! its moves to a [`Referee`](referee::Referee).

pub(crate) mod book;
mod claim;
mod contest;
pub(crate) mod errors;
mod games;
mod ggf;
mod info;
pub(crate) mod load;
mod pgn;
mod psq;
mod quest;
mod rec;
pub(crate) mod record;
mod referee;
mod renlib;
pub(crate) mod replay;
mod rif;
mod rules;
mod sgf;
pub(crate) mod solve;
mod table;
#[cfg(test)]
mod tests;
mod transcript;
mod tree;
mod writing;
mod wrong_file;
mod wtb;
mod yixin;

pub(crate) use games::read;
