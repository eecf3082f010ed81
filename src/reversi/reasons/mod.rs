//! Why a Reversi move is good or bad, in players' words.
//!
//! Each kind of reason is one small function, which gives the reason if it is true of the move
//! and sets it apart from the other moves. The weightiest reason that holds is the one given.

mod flaws;
mod merits;
#[cfg(test)]
mod tests;
mod trial;

pub(super) use flaws::main_flaw;
pub(super) use merits::merits;
