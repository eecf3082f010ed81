//! Other programs' records of Reversi and Gomoku. `README.md`, beside this file, is a map.
//!
//! [`read`] walks through a file and calls each format's reader, which hands its moves to a
//! [`RecordReferee`](referee::RecordReferee).

pub(crate) mod book;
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
mod result;
mod rif;
mod rule_names;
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
