//! Driving a program: starting it, typing at it, and learning how it wants to be played.
//!
//! Each of these is built on the one before: a terminal or pipes carry bytes, a [`Run`] lines and
//! pages, and a [`Table`] moves and boards.

mod activity;
mod far_end;
mod learn;
mod notation;
mod rehearse;
mod run;
mod study;
mod table;
mod terminal;
mod transport;

pub(super) use learn::{Unlearnt, learn};
pub(crate) use notation::Notation;
pub(crate) use run::{Run, Subject};
pub(crate) use study::Hints;
pub(super) use table::{Habits, THINKING, Table};
pub(crate) use terminal::State;
pub(crate) use transport::Transport;
