//! RenjuNet's database, which is XML: `<game rule="1" bresult="0.5"><move>h8 h9</move></game>`.
//!
//! The whole database is large, so each rule, player, event and game is cut out and parsed on its
//! own. That also lets the games after a damaged one be read.

use std::collections::BTreeMap;

use roxmltree::{Document, Node, ParsingOptions};

use super::errors::{BadRecord, Cause};
use super::info::{clean, game_info};
use super::referee::{ParseResult, RecordReferee, with_rows_from_bottom};
use super::result::StatedResult;
use super::rule_names::{RuleName, named_rule};
use crate::basics::reading::{Cursor, NotAMove, read_moves, without_blanks};
use crate::basics::{GameInfo, Outcome, Side, normalise};
use crate::gomoku::{Gomoku, Rule};

const SIZE: u8 = 15;

/// No real game comes near these limits, which bound the parser's time and the depth of its calls.
const MOST_NODES: u32 = 100;
const MOST_ATTRIBUTES: usize = 100;
const MOST_RULES: usize = 1000;

/// The reader of one database. It remembers the rules, players and tournaments that games refer to.
#[derive(Default)]
pub(super) struct RifReader {
    /// The name of the outermost element, or nothing until that has opened.
    root: String,
    /// The line on which the outermost element opened.
    root_line: usize,
    has_ended: bool,
    rules_by_id: BTreeMap<String, Rule>,
    players_by_id: BTreeMap<String, String>,
    tournaments_by_id: BTreeMap<String, Tournament>,
}

struct Tournament {
    name: String,
    /// Its first day, or else its year. A game has no date of its own.
    date: String,
}

impl RifReader {
    /// The next game, or `None` where the XML ends.
    pub fn next_game(&mut self, cursor: &mut Cursor) -> Option<ParseResult> {
        while !self.has_ended {
            cursor.take_while(|c| c != '<');
            if cursor.is_at_end() {
                self.has_ended = true;
                // Only `<database>`, `<games>` and their like are worth an error.
                if self.root.starts_with(['d', 'g']) {
                    let unclosed = Cause::UnclosedElement(self.root.clone());
                    return Some(Err(unclosed.at(self.root_line)));
                }
            } else if cursor.eat("<!--") {
                while !cursor.is_at_end() && !cursor.eat("-->") {
                    cursor.take();
                }
            } else if let Some(game) = self.read_tag(cursor) {
                return Some(game);
            }
        }
        None
    }

    /// Reads the tag at the cursor, or the whole element if it is one that matters.
    fn read_tag(&mut self, cursor: &mut Cursor) -> Option<ParseResult> {
        let start = *cursor;
        cursor.take();
        let is_closing = cursor.eat("/");
        let name = element_name(cursor);
        if name.is_empty() && self.root.is_empty() {
            // This is `<?xml ...?>` or `<!DOCTYPE ...>`.
            return None;
        }
        if self.root.is_empty() {
            self.root = name.clone();
            self.root_line = start.line;
        }
        self.has_ended = name == self.root && (is_closing || name == "game");
        match name.as_str() {
            _ if is_closing => skip_attributes(cursor),
            "game" => return Some(self.read_game(take_element(start, cursor, "game"), start.line)),
            "rule" => self.note_rule(take_element(start, cursor, "rule")),
            "player" => self.note_player(&take_opening_tag(start, cursor)),
            "tournament" => self.note_tournament(&take_opening_tag(start, cursor)),
            "move" => return Some(Err(Cause::Unexpected(start.peek_word()).at(start.line))),
            _ => skip_attributes(cursor),
        }
        None
    }

    /// Category 1 is Renju with some opening, and 2 is Gomoku, where exactly five win.
    fn note_rule(&mut self, text: &str) {
        let Ok(xml) = parse(text, 0) else { return };
        let element = xml.root_element();
        let name = value(element, "name");
        let category = value(element, "category");
        let rule = match named_rule(&name) {
            _ if category == "1" || name.is_empty() => Rule::Renju,
            RuleName::Rule(rule) => rule,
            RuleName::Nothing => Rule::Standard,
            RuleName::Unknown if category == "2" => Rule::Standard,
            RuleName::Unknown => Rule::Renju,
        };
        if self.rules_by_id.len() < MOST_RULES {
            self.rules_by_id.insert(value(element, "id"), rule);
        }
    }

    fn note_player(&mut self, tag: &str) {
        let Ok(xml) = parse(tag, 0) else { return };
        let player = xml.root_element();
        let name = format!("{} {}", attribute(player, "name"), attribute(player, "surname"));
        self.players_by_id.insert(value(player, "id"), clean(&name));
    }

    fn note_tournament(&mut self, tag: &str) {
        let Ok(xml) = parse(tag, 0) else { return };
        let tournament = xml.root_element();
        let mut date = clean(attribute(tournament, "start"));
        if date.is_empty() {
            date = clean(attribute(tournament, "year"));
        }
        let name = clean(attribute(tournament, "name"));
        self.tournaments_by_id.insert(value(tournament, "id"), Tournament { name, date });
    }

    /// A game gives its players and its tournament by their ids.
    fn info(&self, game: Node) -> GameInfo {
        let player = |side| self.players_by_id.get(&value(game, side)).map_or("", String::as_str);
        match self.tournaments_by_id.get(&value(game, "tournament")) {
            Some(Tournament { name, date }) => {
                game_info(player("black"), player("white"), name, date)
            }
            None => game_info(player("black"), player("white"), "", ""),
        }
    }

    /// Reads a `<game>` element that starts on `line`.
    fn read_game(&self, text: &str, line: usize) -> ParseResult {
        let xml = parse(text, line)?;
        let game = xml.root_element();
        let rule = self.rules_by_id.get(&value(game, "rule")).copied().unwrap_or(Rule::Renju);
        let mut referee = RecordReferee::new(Gomoku::start(SIZE).under(rule));
        referee.info = self.info(game);
        let mut has_move_element = false;
        for element in game.descendants() {
            if element.tag_name().name().eq_ignore_ascii_case("move") {
                has_move_element = true;
                for moves in element.children().filter(Node::is_text) {
                    let lines_before = text[..moves.range().start].matches('\n').count();
                    let words = moves.text().unwrap_or_default();
                    play_words(words, line + lines_before, &mut referee)?;
                }
            }
        }
        if !has_move_element {
            return Err(Cause::NoMoveElement.at(line));
        }
        let points = value(game, "bresult");
        referee.take_result(line, &format!("bresult={points}"), read_blacks_points(&points));
        Ok(referee.finish(line))
    }
}

/// Plays the text of a `<move>` element. It has no move numbers, so every word must be a move.
fn play_words(
    text: &str,
    line: usize,
    referee: &mut RecordReferee<Gomoku>,
) -> Result<(), BadRecord> {
    for word in text.split_whitespace() {
        let word = if word == "--" { "pass" } else { word };
        if read_moves(word).next().is_none() {
            referee.take_move(line, None, Err(NotAMove(word.to_owned())))?;
        }
        for entry in read_moves(word) {
            referee.take_move(line, None, with_rows_from_bottom(entry, SIZE))?;
        }
    }
    Ok(())
}

fn read_blacks_points(points: &str) -> StatedResult {
    match points.replace(',', ".").parse() {
        Ok(1.0) => StatedResult::of(Outcome::Win(Side::Black)),
        Ok(0.0) => StatedResult::of(Outcome::Win(Side::White)),
        Ok(0.5) => StatedResult::of(Outcome::Draw),
        _ if points.is_empty() => StatedResult::Open,
        _ => StatedResult::Unreadable,
    }
}

fn element_name(cursor: &mut Cursor) -> String {
    normalise(cursor.take_while(|c| c.is_alphanumeric() || "_-:.".contains(c)))
}

/// The text of the element that opens at `start`: up to its closing tag or, if it lacks one,
/// up to the next of its name or the end of its parent, whose name has an `s` more.
fn take_element<'a>(start: Cursor<'a>, cursor: &mut Cursor<'a>, name: &str) -> &'a str {
    skip_attributes(cursor);
    let is_empty_element = cursor.since(start).ends_with('/') && cursor.eat(">");
    if is_empty_element {
        return cursor.since(start);
    }
    let parent = format!("{name}s");
    while !cursor.is_at_end() {
        cursor.take_while(|c| c != '<');
        let mut ahead = *cursor;
        ahead.take();
        let is_closing = ahead.eat("/");
        let found = element_name(&mut ahead);
        if (found == name && !is_closing) || (found == parent && is_closing) {
            break;
        }
        *cursor = ahead;
        if found == name {
            cursor.eat_after_blanks(">");
            break;
        }
    }
    cursor.since(start)
}

/// The tag that opens at `start`, as an element with nothing in it.
fn take_opening_tag<'a>(start: Cursor<'a>, cursor: &mut Cursor<'a>) -> String {
    skip_attributes(cursor);
    format!("{}/>", cursor.since(start).trim_end_matches('/'))
}

/// Moves up to the `>` of this tag or, if that is missing, to the next tag.
fn skip_attributes(cursor: &mut Cursor) {
    cursor.take_while(|c| c != '>' && c != '<');
}

/// Parses an element that starts on `line`.
fn parse(text: &str, line: usize) -> Result<Document<'_>, BadRecord> {
    let is_crowded = |tag: &str| tag.matches('=').count() > MOST_ATTRIBUTES;
    if text.split('<').any(is_crowded) {
        return Err(Cause::Xml(roxmltree::Error::AttributesLimitReached.to_string()).at(line));
    }
    let options = ParsingOptions { nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|bad| {
        // The parser's own position is within the element, and would mislead.
        let words = bad.to_string().replace(&format!(" at {}", bad.pos()), "");
        Cause::Xml(words).at(line + bad.pos().row as usize - 1)
    })
}

/// An attribute as it is written, or nothing.
fn attribute<'a>(element: Node<'a, '_>, name: &str) -> &'a str {
    let found = element.attributes().find(|found| found.name().eq_ignore_ascii_case(name));
    found.map_or("", |found| found.value())
}

/// An attribute in its normal form, or nothing.
fn value(element: Node, name: &str) -> String {
    without_blanks(attribute(element, name))
}
