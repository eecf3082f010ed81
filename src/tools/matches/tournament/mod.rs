//! `qipan tournament`: everyone against everyone.

mod contested;
mod field;
mod outputs;
mod report;
mod round_robin;

pub(crate) use contested::Contested;
pub(crate) use round_robin::{TournamentArgs, play_tournament};
