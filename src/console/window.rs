//! The terminal's window.

use terminal_size::{Height, Width, terminal_size};

use super::dialogue::Console;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub columns: usize,
    pub rows: usize,
}

impl Console {
    /// The window as it is now. A script has none, so that it prints the same everywhere.
    pub fn window(&self) -> Option<Window> {
        let (Width(columns), Height(rows)) = self.has_keys().then(terminal_size).flatten()?;
        Some(Window { columns: columns.into(), rows: rows.into() })
    }
}
