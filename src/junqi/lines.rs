//! Fitting text into lines.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::console::Window;

/// `items` after a `title`, on as many lines as they need. No item is split.
pub(super) fn listed(title: &str, items: &[String], separator: &str) -> String {
    let (mut full, mut line) = (String::new(), title.to_owned());
    for (nth, item) in items.iter().enumerate() {
        let item = format!("{item}{}", if nth + 1 < items.len() { separator } else { "" });
        if nth > 0 && line.width() + item.width() > Window::USUAL.columns {
            full += &format!("{}\n", line.trim_end());
            line = "  ".to_owned();
        }
        line += &item;
    }
    full + line.trim_end()
}

/// `text`, cut short with dots if it takes more than `columns`.
pub(super) fn shortened(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut used = "...".len();
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used <= columns
    };
    text.chars().take_while(fits).collect::<String>() + "..."
}

/// The rows that `text` takes in a window of so many `columns`.
pub(super) fn rows_taken(text: &str, columns: usize) -> usize {
    text.lines().map(|line| line.width().div_ceil(columns.max(1)).max(1)).sum()
}
