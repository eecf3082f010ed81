//! PGN: tags, and then numbered pairs of moves. This file parses its syntax.

mod fen;
mod game;
mod playok;
mod reversi;
mod writing;

use super::errors::{BadRecord, Cause, DEEPEST_VARIATION, LONGEST_MAIN_LINE};
use super::referee::ParseResult;
use crate::basics::reading::{
    Cursor, FormatMark, MoveOrPass, contest_game, in_brackets, read_moves, starts_tag,
    starts_tree_surely, starts_with_move, tag_name,
};
use crate::basics::{normalise, to_half_width};
use game::{PgnGame, PgnWord};
pub(super) use writing::write;

/// Whether PGN starts here without a tag: with a comment before one, or with move 1 of a game
/// that has notes. Without notes, numbered moves are read as a list.
pub(super) fn starts_without_tags(mut cursor: Cursor) -> bool {
    if cursor.eat("{") {
        cursor.take_while(|c| c != '}');
        cursor.take();
        cursor.skip_blanks();
        return starts_tag(cursor) || cursor.eat("1.");
    }
    if !cursor.eat("1.") {
        return false;
    }
    let text = cursor.rest();
    let Some(Ok(MoveOrPass::Play(first))) = read_moves(text).next() else { return false };
    // Gomoku opens on `h8` or beyond, and Reversi nearer the top left.
    let may_be_reversi = first.row < 7 && first.column < 7;
    may_be_reversi && opens_with_two_moves(text) && text.lines().any(has_note)
}

/// Whether two moves come first, apart from notes. A numbered step in prose, such as
/// `1. F5 (refresh)`, has only one.
fn opens_with_two_moves(text: &str) -> bool {
    const SAMPLE: usize = 2000;
    let mut without_notes = String::new();
    let mut depth = 0;
    for c in text.chars().take(SAMPLE).map(to_half_width) {
        match c {
            '{' | '(' => depth += 1,
            '}' | ')' => depth -= 1,
            '$' => {}
            _ if depth == 0 => without_notes.push(c),
            _ => {}
        }
    }
    let mut entries = read_moves(&without_notes);
    matches!((entries.next(), entries.next()), (Some(Ok(_)), Some(Ok(_))))
}

/// Whether a line has a comment, a variation or a mark such as `$1`.
fn has_note(line: &str) -> bool {
    let mut cursor = Cursor::new(line);
    cursor.take_while(|c| !"{($#".contains(c));
    matches!(cursor.peek(), Some('{' | '(' | '$'))
}

/// Whether the text after a game is more PGN, rather than a title or a transcript.
pub(super) fn goes_on(mut cursor: Cursor) -> bool {
    if cursor.peek().is_some_and(|c| "[]{}();%$".contains(c)) {
        return true;
    }
    let line_start: String = cursor.rest().chars().take_while(|&c| c != '\n').take(80).collect();
    let before_notes = line_start.split(['{', '(', '$']).next().unwrap_or_default();
    let is_title = matches!(read_moves(before_notes).next(), Some(Err(_)));
    let first_word = cursor.take_while(|c| !ends_word(c) && c != '$');
    let is_run_together = matches!(read_moves(first_word).nth(1), Some(Ok(_)));
    !is_title && !is_run_together
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || "[]{}();".contains(c)
}

/// Reads up to a result, or up to the start of the next game.
pub(super) fn read(cursor: &mut Cursor) -> Option<ParseResult> {
    let mut parser = PgnParser::new(cursor.line);
    while parser.game.result.is_none() {
        cursor.skip_blanks();
        let Some(next) = cursor.peek() else { break };
        if starts_other_format(*cursor) {
            break;
        }
        match next {
            '[' if parser.is_next_games_tag(*cursor) => break,
            '[' => parser.read_tag(cursor),
            '{' => parser.skip_comment(cursor),
            ';' | '%' | '#' => {
                cursor.rest_of_line();
            }
            '(' => parser.open_variation(cursor),
            ')' | '}' | ']' => parser.close_variation(cursor),
            _ => parser.read_word(cursor),
        }
    }
    parser.finish()
}

/// Whether a game in another format starts here. A bare `(;` may be a variation and a remark.
fn starts_other_format(cursor: Cursor) -> bool {
    match cursor.peek() {
        Some('(' | '{') => starts_tree_surely(cursor) || contest_game(cursor).is_some(),
        // The first characters of `Piskvorky`, XML and `qipan save`.
        Some('p' | '<' | 'q') => FormatMark::at(cursor).is_some(),
        _ => false,
    }
}

/// The parser of one game. After a fault it goes on, to find where the game ends.
#[derive(Default)]
struct PgnParser<'a> {
    game: PgnGame<'a>,
    has_tags: bool,
    has_event: bool,
    /// Whether the tags are over, so that another would start the next game.
    has_moves: bool,
    has_chess_move: bool,
    /// The line on which each open variation began, the outermost first.
    open_variations: Vec<usize>,
    /// How many variations have left the main line so far.
    branches: usize,
}

impl<'a> PgnParser<'a> {
    fn new(line: usize) -> PgnParser<'a> {
        let mut parser = PgnParser::default();
        parser.game.line = line;
        parser
    }

    fn has_begun(&self) -> bool {
        self.has_tags || self.has_moves || self.game.fault.is_some()
    }

    /// Only the first fault is kept.
    fn fail(&mut self, fault: BadRecord) {
        self.game.fault.get_or_insert(fault);
    }

    /// A tag after the moves, or a second `Event`, belongs to the next game.
    fn is_next_games_tag(&self, mut tag: Cursor) -> bool {
        let is_tag = starts_tag(tag);
        tag.take();
        (self.has_moves && is_tag) || (self.has_event && tag_name(&mut tag) == "event")
    }

    /// Reads `[Name "value"]`.
    fn read_tag(&mut self, cursor: &mut Cursor<'a>) {
        let start = *cursor;
        let bracket = cursor.take().unwrap_or('[');
        if self.has_moves {
            self.fail(Cause::Unexpected(start.peek_word()).at(start.line));
            return;
        }
        let name = tag_name(cursor);
        self.has_tags = true;
        if name == "event" {
            self.has_event = true;
        }
        match tag_value(cursor, bracket) {
            Ok(text) => self.game.set_tag(&name, PgnWord { line: start.line, text }),
            Err(cause) => {
                self.game.set_tag(&name, PgnWord { line: start.line, text: "" });
                self.fail(cause.at(start.line));
            }
        }
    }

    /// A comment that is never closed stops at the next line that starts with a tag.
    fn skip_comment(&mut self, cursor: &mut Cursor) {
        let line = cursor.line;
        let brace = cursor.take().unwrap_or('{');
        let mut is_ascii = true;
        while let Some(c) = cursor.take() {
            if !c.is_ascii() {
                is_ascii = false;
            }
            if in_brackets(brace, c) == '}' {
                return;
            } else if c == '{' && !is_ascii {
                // A wrong guess at the encoding can make a `}` the second byte of a character.
                self.fail(Cause::LostBracket.at(line));
            } else if c == '\n' {
                cursor.skip_blanks();
                if starts_tag(*cursor) {
                    break;
                }
            }
        }
        self.has_moves = true;
        self.fail(Cause::Unclosed('{').at(line));
    }

    fn open_variation(&mut self, cursor: &mut Cursor) {
        self.has_moves = true;
        if self.open_variations.is_empty() {
            self.branches += 1;
            if self.branches == 1 {
                self.game.words_before_variation = self.game.words.len();
            }
        }
        if self.open_variations.len() < DEEPEST_VARIATION {
            self.open_variations.push(cursor.line);
        } else {
            self.fail(Cause::TooDeep.at(cursor.line));
        }
        cursor.take();
    }

    fn close_variation(&mut self, cursor: &mut Cursor) {
        if cursor.peek() == Some(')') && !self.open_variations.is_empty() {
            self.open_variations.pop();
        } else {
            // A bracket between games is a bad game by itself, and must not spoil the next one.
            if !self.has_tags {
                self.has_moves = true;
            }
            self.fail(Cause::Unexpected(cursor.peek_word()).at(cursor.line));
        }
        cursor.take();
    }

    /// Reads a move, a move number or a result. Only a result on the main line ends the game.
    fn read_word(&mut self, cursor: &mut Cursor<'a>) {
        let line = cursor.line;
        let word = cursor.take_while(|c| !ends_word(c));
        if !is_result(word) {
            self.keep_word(line, word);
        } else if self.has_begun() && self.open_variations.is_empty() {
            self.game.result = Some(PgnWord { line, text: word });
        }
    }

    /// Keeps a word of the main line or the first variation. `$1` only judges the move before it.
    fn keep_word(&mut self, line: usize, word: &'a str) {
        let text = Cursor::new(word).take_while(|c| c != '$');
        if read_moves(text).next().is_some() {
            self.has_moves = true;
        }
        if is_chess_move(word) {
            self.has_chess_move = true;
        }
        if self.game.fault.is_some() {
            return;
        }
        let PgnGame { words, variation, .. } = &mut self.game;
        match self.open_variations.len() {
            0 if words.len() < LONGEST_MAIN_LINE => words.push(PgnWord { line, text }),
            0 => self.fail(Cause::TooLong.at(line)),
            1 if self.branches == 1 && variation.len() < LONGEST_MAIN_LINE => {
                variation.push(PgnWord { line, text });
            }
            _ => {}
        }
    }

    /// Plays the game, if there was one.
    fn finish(mut self) -> Option<ParseResult> {
        if let Some(&line) = self.open_variations.first() {
            self.fail(Cause::Unclosed('(').at(line));
        }
        if !self.has_begun() || self.is_other_kind_of_file() {
            return None;
        }
        // The words stop at a fault in the syntax, so any fault among them came before it.
        let fault = match play(&self.game) {
            Err(fault) => fault,
            Ok(game) => match self.game.fault {
                Some(fault) => fault,
                None => return Some(Ok(game)),
            },
        };
        // Chess often opens with what looks like a bad Reversi move, and shows itself later.
        Some(Err(if self.has_chess_move { Cause::Chess.at(fault.line) } else { fault }))
    }

    /// Whether the tags are only like PGN's, as `[remote "origin"]` is, and no move follows them.
    fn is_other_kind_of_file(&self) -> bool {
        if !self.has_tags || self.game.has_known_tag() {
            return false;
        }
        for word in &self.game.words {
            if read_moves(word.text).next().is_some() {
                return !starts_with_move(word.text);
            }
        }
        true
    }
}

/// Plays a game as PlayOK's Gomoku if a tag says so, and otherwise as Reversi.
fn play(game: &PgnGame) -> ParseResult {
    match game.tag("gametype").and_then(|tag| playok::board_size(tag.text)) {
        Some(size) => Ok(playok::play(game, size)?.finish(game.line)),
        None => Ok(reversi::play(game)?.finish(game.line)),
    }
}

/// Reads the rest of a tag: up to `"]`, or to a `]` that ends the line. Real files have
/// names with bare quotation marks in them, and values with none around them.
fn tag_value<'a>(cursor: &mut Cursor<'a>, bracket: char) -> Result<&'a str, Cause> {
    let start = *cursor;
    let mut is_escaped = false;
    let mut has_opened = false;
    let mut after_closing_quote = false;
    while let Some(c) = cursor.take() {
        let c = in_brackets(bracket, c);
        if c == '\n' || (c == ']' && after_closing_quote) {
            break;
        }
        if !c.is_whitespace() {
            after_closing_quote = c == '"' && !is_escaped && has_opened;
            has_opened = true;
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    let text = cursor.since(start).trim_end();
    let Some(value) = text.strip_suffix(|c| to_half_width(c) == ']') else {
        return Err(Cause::Unclosed('['));
    };
    let is_quote = |c| to_half_width(c) == '"';
    let value = value.trim();
    let value = value.strip_prefix(is_quote).unwrap_or(value);
    Ok(value.strip_suffix(is_quote).unwrap_or(value).trim())
}

/// Whether a word is `*`, or two scores such as `1-0`, `1/2-1/2` and `34-30`.
fn is_result(word: &str) -> bool {
    let is_score = |score: &str| {
        !score.is_empty() && score.chars().all(|c| "0123456789/½".contains(to_half_width(c)))
    };
    match word.split_once(|c| to_half_width(c) == '-') {
        Some((first, second)) => is_score(first) && is_score(second),
        None => normalise(word) == "*",
    }
}

/// Whether a word is castling, a capture such as `exd5`, or a piece's move such as `Nf3` or `Bc4`.
fn is_chess_move(word: &str) -> bool {
    let word = normalise(word);
    let without_number = word.rsplit('.').next().unwrap_or_default();
    let made = without_number.trim_end_matches(['+', '#', '!', '?']);
    matches!(
        made.as_bytes(),
        [b'o', b'-', b'o', ..]
            | [b'a'..=b'r', b'x', b'a'..=b'h', b'1'..=b'8']
            | [b'b' | b'k' | b'n' | b'q' | b'r', b'a'..=b'h', b'1'..=b'8']
    )
}
