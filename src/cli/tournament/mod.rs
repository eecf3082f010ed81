//! `qipan tournament`: everyone against everyone.

mod contested;
mod field;
mod outputs;
mod report;
mod round_robin;

pub(super) use contested::Contested;
pub(super) use round_robin::{TournamentArgs, play_tournament};
