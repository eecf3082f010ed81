//! Detecting how a program is played: the lines that start a game, where its board is, and how a
//! square is chosen.
//!
//! All of it is trial and error, in three loops, one inside another. `start_lines` tries ways past
//! the menus, which `questions` reads. For each, `notation_search` tries ways to type a square and
//! to read the board, `cursor_search` ways to steer a cursor, and `list_search` ways to pick from a
//! list. For each that puts down a stone, `try_moves` plays a few moves and scores the result. If
//! nothing works, `breakdown` decides whether the program is to blame.

mod arguments;
mod breakdown;
mod cursor_search;
mod list_search;
mod menu_items;
mod notation_search;
mod questions;
mod start_lines;
mod trial;
mod try_moves;
mod try_rounds;

pub(super) use start_lines::{CannotDrive, detect_conventions};
pub(super) use trial::Breakdown;
