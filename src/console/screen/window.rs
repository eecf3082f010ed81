//! The size of the terminal's window.

use terminal_size::{Height, Width, terminal_size};

use crate::system::text::wrap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub columns: usize,
    pub rows: usize,
}

impl Window {
    /// The window that boards, lists and help are made to fit.
    pub const USUAL: Window = Window { columns: 80, rows: 24 };

    /// The window as it is now.
    pub fn of_terminal() -> Option<Window> {
        let (Width(columns), Height(rows)) = terminal_size()?;
        Some(Window { columns: columns.into(), rows: rows.into() })
    }

    /// How many of the window's lines `text` takes.
    pub fn lines_for(self, text: &str) -> usize {
        wrap(text, self.columns).lines().count()
    }
}
