//! Junqi: hidden ranks fight over roads and railways for the other side's flag.

mod arranging;
mod board;
mod clues;
mod commands;
mod deduce;
mod fights;
mod grid;
mod layout;
mod layout_step;
mod lines;
mod map;
mod moves;
mod network;
mod notes;
mod options;
mod piece;
mod position;
pub(crate) mod program;
mod rank;
mod ranks;
mod rulebook;
pub(crate) mod rules;
mod screen;
mod search;
mod seating;
mod study;
#[cfg(test)]
pub(crate) mod tests;
mod turns;
mod variant;
mod view;

pub(crate) use layout::is_layout;
