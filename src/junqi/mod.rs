//! Junqi: hidden ranks fight over roads and railways for the other side's flag.
//!
//! `README.md`, beside this file, says what to read first.

mod board;
mod commands;
mod deduction;
mod fights;
mod grid;
mod layout;
mod layout_step;
mod map;
mod menu;
mod moves;
mod network;
mod notes;
mod options;
mod piece;
mod position;
pub(crate) mod program;
mod rulebook;
pub(crate) mod rules;
mod screen;
mod search;
mod study;
#[cfg(test)]
pub(crate) mod tests;
mod turns;
mod variant;
mod view;

pub(crate) use layout::files::is_layout;
