//! The real program, driven as its users drive it: through a pipe, a terminal and a socket.
//! All these tests are one binary, because each binary costs a compilation and a link.

// Helpers outside `#[test]` functions may fail a test too.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod brief;
mod chinese;
mod clock;
mod club;
mod commands;
mod course;
mod design;
mod docs;
mod engines;
mod gomoku;
mod grade;
mod help;
mod history;
mod junqi;
mod library;
mod mark;
mod matches;
mod network;
#[cfg(unix)]
mod newcomer;
mod pipe;
mod practice;
mod reasons;
mod replay;
mod reversi;
mod run;
mod saves;
mod solve;
mod stand_in;
mod study;
#[cfg(unix)]
mod study_terminal;
mod suite;
#[cfg(unix)]
mod terminal;
mod tournament;
mod whole_programs;
#[cfg(unix)]
mod window;
