//! Junqi: hidden ranks fight over roads and railways for the other side's flag.

mod board;
mod commands;
mod grid;
mod layout;
mod layout_step;
mod map;
mod moves;
mod network;
mod options;
mod piece;
mod position;
pub(crate) mod program;
mod rank;
mod rulebook;
pub(crate) mod rules;
mod screen;
mod search;
mod seating;
#[cfg(test)]
pub(crate) mod tests;
mod turns;
mod variant;
mod view;
