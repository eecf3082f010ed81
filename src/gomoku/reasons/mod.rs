//! Why a Gomoku move is good or bad, in players' words.
//!
//! Each kind of reason is one small function, which gives the reason if it is true of the move.
//! The shapes that they speak of are defined in [`threats`](super::threats).

mod flaws;
mod forced_win;
mod merits;
mod placement;
#[cfg(test)]
mod tests;

pub(super) use flaws::flaws;
pub(super) use merits::merits;
