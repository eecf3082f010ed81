//! Junqi: hidden ranks fight over roads and railways for the other side's flag.

mod options;

pub(crate) use options::{BoardKind, Options};
