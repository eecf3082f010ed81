//! Reading a screen: from the bytes that a program prints to the boards that it shows.
//!
//! Bytes become a [`Page`] of lines. A [`Layout`] says where on a page the squares are, and a
//! [`Legend`] says what each symbol means. Nothing here knows any word of any program.

mod cut;
mod find;
mod layout;
mod legend;
mod page;

pub(super) use find::{Wanted, find_boards};
pub(super) use layout::{Layout, Picture};
pub(super) use legend::{Cell, Legend, Seen};
pub(super) use page::{Page, Screen};
