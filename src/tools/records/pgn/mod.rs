//! PGN: tags, and then numbered pairs of moves. This file reads its syntax.

mod fen;
mod game;
mod playok;
mod reversi;
mod writing;

use super::errors::{BadRecord, Cause, DEEPEST_VARIATION, LONGEST_MAIN_LINE};
use super::referee::Read;
use crate::basics::reading::{
    Cursor, MoveOrPass, Start, contest_game, read_moves, starts_tag, starts_tree_surely, tag_name,
    within,
};
use crate::basics::{normalise, to_half_width};
use game::{PgnGame, Word};
pub(super) use writing::write;

/// Whether PGN starts here without a tag: with a comment before one, or with move 1 of a game
/// that has notes.
pub(super) fn starts_without_tags(mut cursor: Cursor) -> bool {
    let is_on_board =
        |deed| matches!(deed, Ok(MoveOrPass::Play(square)) if square.row.max(square.column) < 7);
    if cursor.eat("{") {
        cursor.take_while(|c| c != '}');
        cursor.take();
        cursor.skip_blanks();
        return starts_tag(cursor) || cursor.eat("1.");
    }
    cursor.eat("1.")
        && read_moves(cursor.rest()).next().is_some_and(is_on_board)
        && opens_with_two_moves(cursor.rest())
        && cursor.rest().lines().any(has_note)
}

/// A numbered step in prose, such as `1. F5 (refresh)`, does not.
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
    read_moves(&without_notes).take(2).flatten().count() == 2
}

fn has_note(line: &str) -> bool {
    line.chars().map(to_half_width).take_while(|&c| c != '#').any(|c| "{($".contains(c))
}

/// Whether the text after a game is more PGN, rather than a title or a transcript.
pub(super) fn goes_on(mut cursor: Cursor) -> bool {
    if cursor.peek().is_some_and(|c| "[]{}();%$".contains(c)) {
        return true;
    }
    let start: String = cursor.rest().chars().take_while(|&c| c != '\n').take(80).collect();
    let first_word = cursor.take_while(|c| !c.is_whitespace() && !"[]{}();$".contains(c));
    let is_run_together = read_moves(first_word).nth(1).is_some_and(|deed| deed.is_ok());
    let before_notes = start.split(['{', '(', '$']).next().unwrap_or_default();
    !is_run_together && read_moves(before_notes).next().is_none_or(|deed| deed.is_ok())
}

/// Reads up to a result, or up to the start of the next game.
pub(super) fn read(cursor: &mut Cursor) -> Option<Read> {
    let mut reading = Reading::new(cursor.line);
    loop {
        cursor.skip_blanks();
        match cursor.peek() {
            None => break,
            Some('(') if starts_tree_surely(*cursor) => break,
            Some('{' | '(') if contest_game(*cursor).is_some() => break,
            Some('p' | '<' | 'q') if Start::at(*cursor).is_some() => break,
            Some('[') if reading.ends_before(*cursor) => break,
            Some('[') => reading.tag(cursor),
            Some('{') => reading.comment(cursor),
            Some(';' | '%' | '#') => _ = cursor.rest_of_line(),
            Some('(') => reading.open_variation(cursor),
            Some(')' | '}' | ']') => reading.close_variation(cursor),
            Some(_) => {
                let line = cursor.line;
                let word = cursor.take_while(|c| !c.is_whitespace() && !"[]{}();".contains(c));
                if !is_result(word) {
                    reading.word(line, word);
                } else if reading.has_begun() && reading.open_variations.is_empty() {
                    reading.game.result = Some(Word { line, text: word });
                    break;
                }
            }
        }
    }
    reading.finish()
}

/// A game that is being read. After a fault the reading goes on, to find where the game ends.
#[derive(Default)]
struct Reading<'a> {
    game: PgnGame<'a>,
    has_tags: bool,
    has_event: bool,
    has_moves: bool,
    has_chess_move: bool,
    /// The line on which each open variation began, the outermost first.
    open_variations: Vec<usize>,
    /// How many variations have left the main line so far.
    branches: usize,
}

impl<'a> Reading<'a> {
    fn new(line: usize) -> Reading<'a> {
        let mut reading = Reading::default();
        reading.game.line = line;
        reading
    }

    fn has_begun(&self) -> bool {
        self.has_tags || self.has_moves || self.game.fault.is_some()
    }

    /// Only the first fault is kept.
    fn fail(&mut self, fault: BadRecord) {
        self.game.fault.get_or_insert(fault);
    }

    /// A tag after the moves, or a second `Event`, belongs to the next game.
    fn ends_before(&self, mut tag: Cursor) -> bool {
        let is_tag = starts_tag(tag);
        tag.take();
        (self.has_moves && is_tag) || (self.has_event && tag_name(&mut tag) == "event")
    }

    fn tag(&mut self, cursor: &mut Cursor<'a>) {
        let start = *cursor;
        let bracket = cursor.take().unwrap_or('[');
        if self.has_moves {
            return self.fail(Cause::Unexpected(start.word()).at(start.line));
        }
        let name = tag_name(cursor);
        self.has_tags = true;
        self.has_event |= name == "event";
        match tag_value(cursor, bracket) {
            Ok(text) => self.game.set_tag(&name, Word { line: start.line, text }),
            Err(cause) => {
                self.game.set_tag(&name, Word { line: start.line, text: "" });
                self.fail(cause.at(start.line));
            }
        }
    }

    /// A comment that is never closed stops at the next line that starts with a tag.
    fn comment(&mut self, cursor: &mut Cursor) {
        let line = cursor.line;
        let brace = cursor.take().unwrap_or('{');
        let mut is_ascii = true;
        while let Some(c) = cursor.take() {
            is_ascii &= c.is_ascii();
            if within(brace, c) == '}' {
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
        if cursor.peek() != Some(')') || self.open_variations.pop().is_none() {
            // Between games, the mark must not spoil the game that follows.
            self.has_moves |= !self.has_tags;
            self.fail(Cause::Unexpected(cursor.word()).at(cursor.line));
        }
        cursor.take();
    }

    /// Keeps a word of the main line or the first variation. `$1` only judges the move before it.
    fn word(&mut self, line: usize, word: &'a str) {
        let text = word.split(|c| to_half_width(c) == '$').next().unwrap_or(word);
        self.has_moves |= read_moves(text).next().is_some();
        self.has_chess_move |= is_chess_move(word);
        if self.game.fault.is_some() {
            return;
        }
        let PgnGame { words, variation, .. } = &mut self.game;
        match self.open_variations.len() {
            0 if words.len() < LONGEST_MAIN_LINE => words.push(Word { line, text }),
            0 => self.fail(Cause::TooLong.at(line)),
            1 if self.branches == 1 && variation.len() < LONGEST_MAIN_LINE => {
                variation.push(Word { line, text });
            }
            _ => {}
        }
    }

    /// Plays the game, if there was one.
    fn finish(mut self) -> Option<Read> {
        if let Some(&line) = self.open_variations.first() {
            self.fail(Cause::Unclosed('(').at(line));
        }
        // Other files have such lines as `[remote "origin"]`.
        let opens_with_move = self.game.words.iter().flat_map(|word| read_moves(word.text)).next();
        let is_other_file =
            self.has_tags && !self.game.has_known_tag() && !matches!(opens_with_move, Some(Ok(_)));
        if !self.has_begun() || is_other_file {
            return None;
        }
        let game = &self.game;
        let found = match game.tag("gametype").and_then(|tag| playok::board_size(tag.text)) {
            Some(size) => playok::play(game, size).map(|referee| referee.finish(game.line)),
            None => reversi::play(game).map(|referee| referee.finish(game.line)),
        };
        // The words stop at a fault in the syntax, so any fault among them came before it.
        let fault = match (found, self.game.fault) {
            (Ok(found), None) => return Some(Ok(found)),
            (Err(fault), _) | (Ok(_), Some(fault)) => fault,
        };
        // Chess often opens with what looks like a bad Reversi move, and shows itself later.
        Some(Err(if self.has_chess_move { Cause::Chess.at(fault.line) } else { fault }))
    }
}

/// Reads the rest of a tag: up to `"]`, or to a `]` that ends the line. Real files have
/// names with bare quotation marks in them, and values with none around them.
fn tag_value<'a>(cursor: &mut Cursor<'a>, bracket: char) -> Result<&'a str, Cause> {
    let start = *cursor;
    let mut escaped = false;
    let mut has_opened = false;
    let mut after_closing_quote = false;
    while let Some(c) = cursor.take().map(|c| within(bracket, c)).filter(|&c| c != '\n') {
        if c == ']' && after_closing_quote {
            break;
        } else if !c.is_whitespace() {
            after_closing_quote = c == '"' && !escaped && has_opened;
            has_opened = true;
        }
        escaped = c == '\\' && !escaped;
    }
    let quoted = cursor.since(start).trim_end().strip_suffix(|c| to_half_width(c) == ']');
    let value = quoted.ok_or(Cause::Unclosed('['))?;
    let is_quote = |c| to_half_width(c) == '"';
    let value = value.trim();
    let value = value.strip_prefix(is_quote).unwrap_or(value);
    Ok(value.strip_suffix(is_quote).unwrap_or(value).trim())
}

/// `*`, or two scores such as `1-0`, `1/2-1/2` and `34-30`.
fn is_result(word: &str) -> bool {
    let is_score = |score: &str| {
        !score.is_empty() && score.chars().all(|c| "0123456789/½".contains(to_half_width(c)))
    };
    match word.split_once(|c| to_half_width(c) == '-') {
        Some((first, second)) => is_score(first) && is_score(second),
        None => word.chars().map(to_half_width).eq(['*']),
    }
}

/// Castling, a capture such as `exd5`, or a piece's move such as `Nf3` or `Bc4`.
fn is_chess_move(word: &str) -> bool {
    let word = normalise(word);
    let made = word.rsplit('.').next().unwrap_or_default().trim_end_matches(['+', '#', '!', '?']);
    matches!(
        made.as_bytes(),
        [b'o', b'-', b'o', ..]
            | [b'a'..=b'r', b'x', b'a'..=b'h', b'1'..=b'8']
            | [b'b' | b'k' | b'n' | b'q' | b'r', b'a'..=b'h', b'1'..=b'8']
    )
}
