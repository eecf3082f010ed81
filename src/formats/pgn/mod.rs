//! PGN, as Reversi programs use it: tags, and then numbered pairs of moves.

mod fen;
mod writing;

use super::claim::Claim;
use super::errors::{BadRecord, Cause, DEEPEST_VARIATION};
use super::referee::{Read, Referee};
use crate::basics::reading::{
    Cursor, Deed, Start, deeds, squeezed, starts_tag, starts_tree_surely, tag_name, within,
};
use crate::basics::{narrow, plain};
use crate::reversi::Reversi;
use fen::read_fen;
pub(super) use writing::write;

/// The values of a `Variant` tag that mean the usual rules.
const USUAL_VARIANTS: [&str; 6] = ["", "othello", "reversi", "standard", "normal", "fromposition"];

/// Usual Reversi from an opening that is drawn by lot.
const XOT: &str = "xot";

/// Whether PGN starts here without a tag: with a comment before one, or with move 1 of a game
/// that has notes.
pub(super) fn starts_without_tags(mut cursor: Cursor) -> bool {
    let is_on_board =
        |deed| matches!(deed, Ok(Deed::Play(square)) if square.row.max(square.column) < 7);
    if cursor.eat("{") {
        cursor.take_while(|c| c != '}');
        cursor.take();
        cursor.skip_blanks();
        return starts_tag(cursor) || cursor.eat("1.");
    }
    cursor.eat("1.")
        && deeds(cursor.rest()).next().is_some_and(is_on_board)
        && cursor.rest().lines().any(has_note)
}

fn has_note(line: &str) -> bool {
    line.chars().map(narrow).take_while(|&c| c != '#').any(|c| "{($".contains(c))
}

/// Whether the text after a game is more PGN, rather than a title or a transcript.
pub(super) fn goes_on(mut cursor: Cursor) -> bool {
    if cursor.peek().is_some_and(|c| "[]{}();%$".contains(c)) {
        return true;
    }
    let start: String = cursor.rest().chars().take_while(|&c| c != '\n').take(80).collect();
    let first_word = cursor.take_while(|c| !c.is_whitespace() && !"[]{}();$".contains(c));
    let is_run_together = deeds(first_word).nth(1).is_some_and(|deed| deed.is_ok());
    let before_notes = start.split(['{', '(', '$']).next().unwrap_or_default();
    !is_run_together && deeds(before_notes).next().is_none_or(|deed| deed.is_ok())
}

/// Reads up to a result, or up to the start of the next game.
pub(super) fn read(cursor: &mut Cursor) -> Option<Read> {
    let mut game = Reading::new(cursor.line);
    loop {
        cursor.skip_blanks();
        match cursor.peek() {
            None => break,
            Some('(') if starts_tree_surely(*cursor) => break,
            Some('p' | '<' | 'q') if Start::at(*cursor).is_some() => break,
            Some('[') if game.ends_before(*cursor) => break,
            Some('[') => game.tag(cursor),
            Some('{') => game.comment(cursor),
            Some(';' | '%' | '#') => _ = cursor.rest_of_line(),
            Some('(') => game.open_variation(cursor),
            Some(')' | '}' | ']') => game.close_variation(cursor),
            Some(_) => {
                let line = cursor.line;
                let word = cursor.take_while(|c| !c.is_whitespace() && !"[]{}();".contains(c));
                if !is_result(word) {
                    game.word(line, word);
                } else if game.has_begun() && game.variations.is_empty() {
                    game.results[1] = Some((line, word));
                    break;
                }
            }
        }
    }
    game.finish()
}

/// A game that is being read. After a fault the reading goes on, to find where the game ends.
struct Reading<'a> {
    line: usize,
    referee: Referee<Reversi>,
    fault: Option<BadRecord>,
    has_tags: bool,
    has_event: bool,
    has_moves: bool,
    /// The line on which each open variation began, the outermost first.
    variations: Vec<usize>,
    /// The result in its tag and after the moves, each with its line.
    results: [Option<(usize, &'a str)>; 2],
    /// How the game ended, in words.
    reason: &'a str,
}

impl<'a> Reading<'a> {
    fn new(line: usize) -> Reading<'a> {
        Reading {
            line,
            referee: Referee::usual(),
            fault: None,
            has_tags: false,
            has_event: false,
            has_moves: false,
            variations: Vec::new(),
            results: [None; 2],
            reason: "",
        }
    }

    fn has_begun(&self) -> bool {
        self.has_tags || self.has_moves || self.fault.is_some()
    }

    /// Only the first fault is kept.
    fn fail(&mut self, fault: BadRecord) {
        self.fault.get_or_insert(fault);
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
        let understood = tag_value(cursor, bracket).and_then(|value| {
            match name.as_str() {
                "fen" => self.referee = Referee::new(read_fen(value)?),
                "result" => self.results[0] = Some((start.line, value)),
                "termination" => self.reason = value,
                "variant" if !is_usual(value) => return Err(Cause::OtherGame(value.to_owned())),
                _ => {}
            }
            Ok(())
        });
        if let Err(cause) = understood {
            self.fail(cause.at(start.line));
        }
    }

    /// A comment that is never closed stops at the next line that starts with a tag.
    fn comment(&mut self, cursor: &mut Cursor) {
        let line = cursor.line;
        let brace = cursor.take().unwrap_or('{');
        while let Some(c) = cursor.take() {
            if within(brace, c) == '}' {
                return;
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
        if self.variations.len() < DEEPEST_VARIATION {
            self.variations.push(cursor.line);
        } else {
            self.fail(Cause::TooDeep.at(cursor.line));
        }
        cursor.take();
    }

    fn close_variation(&mut self, cursor: &mut Cursor) {
        if cursor.peek() != Some(')') || self.variations.pop().is_none() {
            // Between games, the mark must not spoil the game that follows.
            self.has_moves |= !self.has_tags;
            self.fail(Cause::Unexpected(cursor.word()).at(cursor.line));
        }
        cursor.take();
    }

    /// Plays a word of the main line. One such as `$1` only judges the move before it.
    fn word(&mut self, line: usize, word: &str) {
        let moves = word.split(|c| narrow(c) == '$').next().unwrap_or(word);
        self.has_moves |= deeds(moves).next().is_some();
        if self.fault.is_none() && self.variations.is_empty() {
            self.fault = deeds(moves).find_map(|made| self.referee.take(line, None, made).err());
        }
        // Chess often opens with what looks like a bad Reversi move, and shows itself later.
        if let Some(fault) = self.fault.as_mut().filter(|_| is_chess_move(word)) {
            *fault = Cause::Chess.at(fault.line);
        }
    }

    fn finish(mut self) -> Option<Read> {
        if let Some(&line) = self.variations.first() {
            self.fail(Cause::Unclosed('(').at(line));
        }
        for (line, result) in self.results.into_iter().flatten() {
            self.referee.take_result(line, result, Claim::read(result, self.reason));
        }
        self.has_begun().then(|| self.fault.map_or(Ok(self.referee.finish(self.line)), Err))
    }
}

fn is_usual(variant: &str) -> bool {
    let name = squeezed(variant).replace(XOT, "");
    USUAL_VARIANTS.contains(&name.trim_matches(|c: char| c.is_ascii_punctuation()))
}

/// Reads the rest of a tag: up to `"]`, or to a `]` that ends the line. Real files have
/// names with bare quotation marks in them, and values with none around them.
fn tag_value<'a>(cursor: &mut Cursor<'a>, bracket: char) -> Result<&'a str, Cause> {
    let start = *cursor;
    let (mut escaped, mut after_quote) = (false, false);
    while let Some(c) = cursor.take().map(|c| within(bracket, c)).filter(|&c| c != '\n') {
        if c == ']' && after_quote {
            break;
        } else if !c.is_whitespace() {
            after_quote = narrow(c) == '"' && !escaped;
        }
        escaped = c == '\\' && !escaped;
    }
    let quoted = cursor.since(start).trim_end().strip_suffix(|c| narrow(c) == ']');
    let value = quoted.ok_or(Cause::Unclosed('['))?;
    Ok(value.trim_matches(|c: char| c.is_whitespace() || narrow(c) == '"'))
}

/// `*`, or two scores such as `1-0`, `1/2-1/2` and `34-30`.
fn is_result(word: &str) -> bool {
    let is_score = |score: &str| {
        !score.is_empty() && score.chars().all(|c| "0123456789/½".contains(narrow(c)))
    };
    match word.split_once(|c| narrow(c) == '-') {
        Some((first, second)) => is_score(first) && is_score(second),
        None => word.chars().map(narrow).eq(['*']),
    }
}

/// Castling, a capture such as `exd5`, or a piece's move such as `Nf3` or `Bc4`.
fn is_chess_move(word: &str) -> bool {
    let word = plain(word);
    let made = word.rsplit('.').next().unwrap_or_default().trim_end_matches(['+', '#', '!', '?']);
    matches!(
        made.as_bytes(),
        [b'o', b'-', b'o', ..]
            | [b'a'..=b'r', b'x', b'a'..=b'h', b'1'..=b'8']
            | [b'b' | b'k' | b'n' | b'q' | b'r', b'a'..=b'h', b'1'..=b'8']
    )
}
