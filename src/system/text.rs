//! Laying text out: padding, columns, wrapping, and making text from outside safe to print.

use std::path::Path;

use unicode_width::UnicodeWidthChar;

/// Text from outside, made safe to print: characters that steer a terminal are shown escaped.
pub(crate) fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        // These are invisible, or change the direction of the text around them.
        let is_format_mark = matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || is_format_mark {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// A file's name, safe to print.
pub(crate) fn file_name(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

/// `text` with its first letter in upper case, to start a sentence.
pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => format!("{}{}", first.to_ascii_uppercase(), letters.as_str()),
        None => String::new(),
    }
}

/// `text` without its colour codes, each of which runs from an Esc to the next `m`.
pub(crate) fn uncoloured(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        if let Some((_code, rest)) = piece.split_once('m') {
            plain += rest;
        }
    }
    plain
}

/// The columns that `text` takes on a screen. A Chinese character takes two, and colour none.
pub(crate) fn width(text: &str) -> usize {
    uncoloured(text).chars().filter_map(UnicodeWidthChar::width).sum()
}

/// `text` with spaces added to fill so many `columns`.
pub(crate) fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// Lines up rows of cells in columns, indented.
pub(crate) fn columns<const N: usize>(rows: &[[String; N]]) -> String {
    const GAP: usize = 2;
    let mut widths = [0; N];
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            widths[column] = widths[column].max(width(cell));
        }
    }
    let mut lines = Vec::new();
    for row in rows {
        let mut line = " ".repeat(GAP);
        for (column, cell) in row.iter().enumerate() {
            line += &pad(cell, widths[column] + GAP);
        }
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n")
}

/// Breaks long lines between words, where the terminal would break them inside a move.
///
/// A line with a word wider than `columns` is left whole. A position is such a word, and must be
/// copied in one piece.
pub(crate) fn wrap(text: &str, columns: usize) -> String {
    let mut lines = Vec::new();
    for line in text.split('\n') {
        let words = split_for_wrapping(line);
        if words.iter().any(|word| width(word.trim_end()) > columns) {
            lines.push(line.to_owned());
            continue;
        }
        let mut current = String::new();
        let mut used = 0;
        for word in words {
            if used + width(word.trim_end()) > columns {
                lines.push(current.trim_end().to_owned());
                current.clear();
                used = 0;
            }
            current += word;
            used += width(word);
        }
        lines.push(current);
    }
    lines.join("\n")
}

/// The pieces between which a line may break: after a space, or before a Chinese character.
fn split_for_wrapping(line: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut previous = None;
    for (at, c) in line.char_indices() {
        let is_chinese = c.is_alphabetic() && c.width() == Some(2);
        let may_break = match previous {
            // An opening mark stays with what it opens.
            None | Some('（' | '“') => false,
            Some(' ') => c != ' ',
            Some(_) => is_chinese,
        };
        if may_break {
            pieces.push(&line[start..at]);
            start = at;
        }
        previous = Some(c);
    }
    pieces.push(&line[start..]);
    pieces
}

/// The one of `names` that a mistyped `word` was probably meant to be, if any is close enough.
pub(crate) fn closest_name<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    const LONGEST_WORD: usize = 20;
    let length = word.chars().count();
    // One or two letters are close to too many names. Two Chinese characters are a whole word.
    let shortest = if word.is_ascii() { 3 } else { 2 };
    if length < shortest || length > LONGEST_WORD {
        return None;
    }

    let mut closest = None;
    let mut fewest_slips = usize::MAX;
    for &name in names {
        // The Damerau-Levenshtein distance counts wrong, missing, extra and swapped letters.
        let slips = strsim::damerau_levenshtein(word, name);
        let starts_alike = word.chars().next() == name.chars().next();
        let allowed = if length > 5 && starts_alike { 2 } else { 1 };
        let is_close = slips <= allowed || name.starts_with(word);
        if is_close && slips < fewest_slips {
            closest = Some(name);
            fewest_slips = slips;
        }
    }
    closest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_close_name_is_suggested() {
        let names = ["undo", "quit", "hint", "record", "resign", "position", "go", "悔棋"];
        for (word, meant) in [
            ("udno", "undo"),
            ("hnt", "hint"),
            ("posiiton", "position"),
            ("positon", "position"),
            ("rec", "record"),
            ("悔旗", "悔棋"),
        ] {
            assert_eq!(closest_name(word, &names), Some(meant));
        }
        for word in ["edit", "exam", "hello", "reset", "do", "design2", "你好"] {
            assert_eq!(closest_name(word, &names), None, "{word}");
        }
    }

    #[test]
    fn lines_break_between_moves_and_never_before_a_chinese_stop() {
        assert_eq!(wrap("Moves: 10a 10b 10c 10d 10e\n a", 12), "Moves: 10a\n10b 10c 10d\n10e\n a");
        assert_eq!(wrap("一二三四五六，七", 12), "一二三四五\n六，七");
        for whole in ["\x1b[31mError: \x1b[0m12345", "Position: ..../..../..../.... black"] {
            assert_eq!(wrap(whole, 12), whole);
        }
    }
}
