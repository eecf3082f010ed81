//! The commands of the prompt. To add one that every game has, start in [`common`].

pub(super) mod command;
pub(super) mod common;
pub(super) mod draw;
mod help;
pub(super) mod moves;
pub(super) mod position;
pub(super) mod script;
pub(super) mod undo;
