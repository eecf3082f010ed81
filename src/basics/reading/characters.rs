//! The normal form of text: lower case, with ASCII for the full-width characters that a Chinese
//! input method types.

/// The distance from a full-width character such as `Ａ` down to its ASCII twin.
const FULL_WIDTH_OFFSET: u32 = 0xFEE0;

/// A text in its normal form: `３Ｅ` becomes `3e`.
pub(crate) fn normalise(text: &str) -> String {
    text.chars().map(normalise_char).collect()
}

pub(super) fn normalise_char(c: char) -> char {
    to_half_width(c).to_ascii_lowercase()
}

/// A text in its normal form, with no blanks at all.
pub(crate) fn without_blanks(text: &str) -> String {
    let mut text = normalise(text);
    text.retain(|c| !c.is_whitespace());
    text
}

/// The ASCII twin of a full-width character or a blank; any other character as it is.
pub(crate) fn to_half_width(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET).unwrap_or(c),
        '、' => ',',
        '【' => '[',
        '】' => ']',
        '\t' | '\u{a0}' | '\u{3000}' => ' ',
        _ => c,
    }
}

/// What `c` stands for after the `opening` bracket. Chinese comments are full of full-width marks,
/// so `】` closes `【` but not `[`.
pub(crate) fn in_brackets(opening: char, c: char) -> char {
    if opening.is_ascii() { c } else { to_half_width(c) }
}

/// Whether `c` comes from the part of Unicode that starts with Chinese, Japanese and Korean.
pub(crate) fn is_chinese(c: char) -> bool {
    c >= '\u{2e80}'
}
