//! Splitting C, C++ or Java into tokens, just finely enough to change a word and leave the rest.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CodeTokenKind {
    /// A name, a keyword or a number.
    Word,
    /// A string or a character, with its quotation marks.
    Literal,
    /// One character of punctuation.
    Mark,
}

#[derive(Clone, Debug)]
pub(super) struct CodeToken {
    /// The blanks and comments before the token.
    pub space: String,
    pub kind: CodeTokenKind,
    pub text: String,
}

/// The tokens of a source. The last is empty, and holds the space at the end.
pub(super) fn tokenize(source: &str) -> Vec<CodeToken> {
    let mut tokens: Vec<CodeToken> = Vec::new();
    let mut rest = source;
    loop {
        let (space, after_space) = rest.split_at(space_length(rest));
        let is_raw = space.is_empty() && tokens.last().is_some_and(|last| last.text.ends_with('R'));
        let (kind, length) = match after_space.chars().next() {
            None => (CodeTokenKind::Mark, 0),
            Some('"') if is_raw => (CodeTokenKind::Literal, raw_string_length(after_space)),
            Some(quote @ ('"' | '\'')) => {
                (CodeTokenKind::Literal, literal_length(after_space, quote))
            }
            Some(first) if is_word_letter(first) => {
                let end = after_space.find(|letter| !is_word_letter(letter));
                (CodeTokenKind::Word, end.unwrap_or(after_space.len()))
            }
            Some(mark) => (CodeTokenKind::Mark, mark.len_utf8()),
        };
        tokens.push(CodeToken { space: space.into(), kind, text: after_space[..length].into() });
        if length == 0 {
            return tokens;
        }
        rest = &after_space[length..];
    }
}

/// The source that some tokens make.
pub(super) fn join(tokens: &[CodeToken]) -> String {
    let mut source = String::new();
    for token in tokens {
        source += &token.space;
        source += &token.text;
    }
    source
}

/// Whether the tokens from `start` on have these texts.
pub(super) fn has_texts(tokens: &[CodeToken], start: usize, texts: &[&str]) -> bool {
    match tokens.get(start..start + texts.len()) {
        Some(found) => found.iter().zip(texts).all(|(token, text)| token.text == *text),
        None => false,
    }
}

/// The text of the token before the one at `index`.
pub(super) fn text_before(tokens: &[CodeToken], index: usize) -> &str {
    if index == 0 { "" } else { &tokens[index - 1].text }
}

pub(super) fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The length of the blanks and comments at the start of `text`.
fn space_length(text: &str) -> usize {
    let mut rest = text.trim_start();
    loop {
        if rest.starts_with("//") {
            rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
        } else if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/").map_or("", |(_, after)| after);
        } else {
            return text.len() - rest.len();
        }
        rest = rest.trim_start();
    }
}

/// The length of the literal at the start of `text`. One that is left open ends with its line.
pub(super) fn literal_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (index, letter) in text.char_indices().skip(1) {
        if is_escaped {
            is_escaped = false;
        } else if letter == quote {
            return index + 1;
        } else if letter == '\n' {
            return index;
        } else {
            is_escaped = letter == '\\';
        }
    }
    text.len()
}

/// The length of C++'s `"name( ... )name"`, which follows an `R` and has no escapes.
fn raw_string_length(text: &str) -> usize {
    const LONGEST_NAME: usize = 16;
    let Some(bracket) = text.bytes().take(LONGEST_NAME + 2).position(|byte| byte == b'(') else {
        return literal_length(text, '"');
    };
    let ending = format!("){}\"", &text[1..bracket]);
    text.find(&ending).map_or(text.len(), |start| start + ending.len())
}
