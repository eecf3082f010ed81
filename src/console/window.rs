//! The terminal's window, and lines broken to fit it.

use terminal_size::{Height, Width, terminal_size};
use unicode_width::UnicodeWidthChar;

use super::paint::uncoloured;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub columns: usize,
    pub rows: usize,
}

impl Window {
    /// The window that boards, lists and help are made to fit.
    pub const USUAL: Window = Window { columns: 80, rows: 24 };

    /// The window as it is now.
    pub(super) fn of_terminal() -> Option<Window> {
        let (Width(columns), Height(rows)) = terminal_size()?;
        Some(Window { columns: columns.into(), rows: rows.into() })
    }

    /// Breaks long lines between words, where the terminal would break them inside a move.
    pub fn wrap(self, text: &str) -> String {
        let lines = text.split('\n').map(|line| self.wrap_line(line).unwrap_or(line.to_owned()));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// It is `None` if a word is too long. A position is one, and must be copied in one piece.
    fn wrap_line(self, line: &str) -> Option<String> {
        let (mut wrapped, mut used) = (String::new(), 0);
        for word in words(line) {
            let needed = width(word.trim_end());
            if needed > self.columns {
                return None;
            } else if used + needed > self.columns {
                wrapped.truncate(wrapped.trim_end().len());
                wrapped.push('\n');
                used = 0;
            }
            wrapped += word;
            used += width(word);
        }
        Some(wrapped)
    }
}

/// The pieces between which a line may break: after a space, or before a Chinese character.
fn words(line: &str) -> Vec<&str> {
    let mut starts = vec![0];
    for (before, (at, c)) in line.chars().zip(line.char_indices().skip(1)) {
        let is_chinese = c.is_alphabetic() && c.width() == Some(2) && !"（“".contains(before);
        if is_chinese || (before == ' ' && c != ' ') {
            starts.push(at);
        }
    }
    starts.push(line.len());
    starts.windows(2).map(|ends| &line[ends[0]..ends[1]]).collect()
}

/// The columns that some text takes.
fn width(text: &str) -> usize {
    uncoloured(text).flat_map(str::chars).filter_map(UnicodeWidthChar::width).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_moves_and_never_before_a_chinese_stop() {
        let window = Window { columns: 12, rows: 24 };
        assert_eq!(
            window.wrap("Moves: 10a 10b 10c 10d 10e\n a"),
            "Moves: 10a\n10b 10c 10d\n10e\n a"
        );
        assert_eq!(window.wrap("一二三四五六，七"), "一二三四五\n六，七");
        assert_eq!(window.wrap("\x1b[31mError: \x1b[0m12345"), "\x1b[31mError: \x1b[0m12345");
        assert_eq!(
            window.wrap("Position: ..../..../..../.... black"),
            "Position: ..../..../..../.... black"
        );
    }
}
