//! Everything that a person sees or types.
//!
//! A line travels from [`input`] through [`dialogue`] and [`command`] to the prompt loop in
//! [`table`], which changes the game and prints it in [`words`] and a [`picture`].

mod command;
pub(crate) mod dialogue;
mod explain;
mod games;
pub(crate) mod input;
mod junqi_board;
mod layout_step;
mod menu;
pub(crate) mod network;
pub(crate) mod paint;
mod picture;
pub(crate) mod replay;
mod review;
pub(crate) mod session;
mod table;
pub(crate) mod words;

pub(crate) use command::{read_level, read_program, read_side};
pub(crate) use layout_step::read_layout;
pub(crate) use menu::nothing_to_resume;
pub(crate) use table::{load, write_file};
