//! The real program, driven as its users drive it: through a pipe, a terminal and a socket.

// Helpers outside `#[test]` functions may fail a test too.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod chinese;
mod club;
mod commands;
mod docs;
mod gomoku;
mod help;
mod junqi;
mod network;
#[cfg(unix)]
mod newcomer;
mod pipe;
mod replay;
mod reversi;
mod run;
mod saves;
mod stand_in;
mod study;
#[cfg(unix)]
mod study_terminal;
mod suite;
#[cfg(unix)]
mod terminal;
mod whole_programs;
#[cfg(unix)]
mod window;
