//! Driving a program: starting it, typing at it, and collecting its answers.
//!
//! There are three layers, each built on the one before. A `Terminal` carries bytes, a
//! [`ProgramRun`] lines and pages, and a [`TestGame`] moves and boards.

mod activity;
mod conventions;
mod far_end;
mod move_list;
mod notation;
mod run;
mod side_question;
mod steering;
mod terminal;
mod test_game;
mod transport;

pub(crate) use conventions::Hints;
pub(super) use conventions::IoConventions;
pub(super) use move_list::{OfferFormat, OfferPlace};
pub(super) use notation::Notation;
pub(super) use run::{IDLE_KEY, TRIAL_TIME};
pub(crate) use run::{ProgramRun, TestedProgram};
pub(super) use side_question::{QuestionTime, SideQuestion, is_same_prompt};
pub(super) use steering::{CursorKeys, CursorRest, DirectionKeys, PlaceKey, Steering};
pub(super) use terminal::Crash;
pub(crate) use terminal::State;
pub(super) use test_game::{Answer, AnsweredMove, THINKING_TIME, TestGame};
pub(crate) use transport::Transport;
