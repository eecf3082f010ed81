//! Reading a screen: from the bytes that a program prints to the boards that it shows.
//!
//! Bytes become a [`Page`] of lines, and a line is split into symbols. A [`BoardLayout`] says which
//! symbols are the squares, and a [`Legend`] says what each symbol means. The result is a
//! [`PrintedBoard`]. Nothing here knows any word of any program.

mod find_board;
mod layout;
mod legend;
mod page;
mod split;

pub(super) use find_board::{BoardCandidate, WantedBoard, find_boards};
pub(super) use layout::{BoardLayout, SymbolGrid};
pub(super) use legend::{BoardsOnPage, Legend, PrintedBoard, PrintedCell};
pub(super) use page::{Page, SymbolWidth, VirtualScreen};
