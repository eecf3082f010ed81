//! RenjuNet's database, which is XML: `<game rule="1" bresult="0.5"><move>h8 h9</move></game>`.
//!
//! The whole database is large, so each rule, player, event and game is cut out and parsed on its own.
//! That also lets the games after a damaged one be read.

use std::collections::BTreeMap;

use roxmltree::{Document, Node, ParsingOptions};

use super::claim::Claim;
use super::errors::{BadRecord, Cause};
use super::info::{clean, game_info};
use super::referee::{Read, Referee};
use super::rules::{Named, named_rule};
use super::transcript::flipped;
use crate::basics::reading::{Cursor, MoveOrPass, read_moves, squeezed};
use crate::basics::{GameInfo, Outcome, Side, normalise};
use crate::gomoku::{Gomoku, Rule};

const SIZE: u8 = 15;

/// No real game comes near these. They bound the parser's time and the depth of its calls.
const MOST_NODES: u32 = 100;
const MOST_ATTRIBUTES: usize = 100;
const MOST_RULES: usize = 1000;

/// A database that is being read.
#[derive(Default)]
pub(super) struct Database {
    /// The name of the outermost element and its line, once it has opened.
    root: Option<(String, usize)>,
    is_closed: bool,
    /// By their ids.
    rules: BTreeMap<String, Rule>,
    /// Their names, by their ids.
    players: BTreeMap<String, String>,
    /// By their ids.
    tournaments: BTreeMap<String, Tournament>,
}

struct Tournament {
    name: String,
    /// Its first day, or else its year. A game has no date of its own.
    date: String,
}

impl Database {
    /// The next game, or `None` where the XML ends.
    pub fn read(&mut self, cursor: &mut Cursor) -> Option<Read> {
        while !self.is_closed {
            cursor.take_while(|c| c != '<');
            let (start, line) = (*cursor, cursor.line);
            if cursor.eat("<!--") {
                while !cursor.eat("-->") && cursor.take().is_some() {}
                continue;
            } else if cursor.take().is_none() {
                self.is_closed = true;
                let (root, line) =
                    self.root.take().filter(|(root, _)| root.starts_with(['d', 'g']))?;
                return Some(Err(Cause::UnclosedElement(root).at(line)));
            }
            let (closes, name) = (cursor.eat("/"), element_name(cursor));
            let (root, _) = self.root.get_or_insert_with(|| (name.clone(), line));
            self.is_closed = *root == name && (closes || name == "game");
            match name.as_str() {
                "" if root.is_empty() => (self.root, self.is_closed) = (None, false),
                "game" if !closes => return Some(self.game(element(start, cursor, &name), line)),
                "rule" if !closes => self.note_rule(element(start, cursor, &name)),
                "player" if !closes => self.note_player(opening_tag(start, cursor)),
                "tournament" if !closes => self.note_tournament(opening_tag(start, cursor)),
                "move" if !closes => return Some(Err(Cause::Unexpected(start.word()).at(line))),
                _ => _ = cursor.take_while(|c| c != '>' && c != '<'),
            }
        }
        None
    }

    /// Category 1 is Renju with some opening, and 2 is Gomoku, where exactly five win.
    fn note_rule(&mut self, text: &str) {
        let Ok(xml) = parse(text, 0) else { return };
        let (id, name) = (value(xml.root_element(), "id"), value(xml.root_element(), "name"));
        let rule = match (value(xml.root_element(), "category").as_str(), named_rule(&name)) {
            ("1", _) => Rule::Renju,
            (_, Named::Rule(rule)) => rule,
            ("2", _) | (_, Named::Nothing) if !name.is_empty() => Rule::Standard,
            _ => Rule::Renju,
        };
        if self.rules.len() < MOST_RULES {
            self.rules.insert(id, rule);
        }
    }

    fn note_player(&mut self, tag: String) {
        let Ok(xml) = parse(&tag, 0) else { return };
        let player = xml.root_element();
        let name = format!("{} {}", attribute(player, "name"), attribute(player, "surname"));
        self.players.insert(value(player, "id"), clean(&name));
    }

    fn note_tournament(&mut self, tag: String) {
        let Ok(xml) = parse(&tag, 0) else { return };
        let tournament = xml.root_element();
        let mut date = clean(attribute(tournament, "start"));
        if date.is_empty() {
            date = clean(attribute(tournament, "year"));
        }
        let name = clean(attribute(tournament, "name"));
        self.tournaments.insert(value(tournament, "id"), Tournament { name, date });
    }

    /// A game gives its players and its tournament by their ids.
    fn info(&self, game: Node) -> GameInfo {
        let player = |side| self.players.get(&value(game, side)).map_or("", String::as_str);
        match self.tournaments.get(&value(game, "tournament")) {
            Some(Tournament { name, date }) => {
                game_info(player("black"), player("white"), name, date)
            }
            None => game_info(player("black"), player("white"), "", ""),
        }
    }

    fn game(&self, text: &str, line: usize) -> Read {
        let xml = parse(text, line)?;
        let game = xml.root_element();
        let rule = self.rules.get(&value(game, "rule")).copied().unwrap_or(Rule::Renju);
        let mut referee = Referee::new(Gomoku::start(SIZE).under(rule));
        referee.info = self.info(game);
        let is_moves = |node: &Node| node.tag_name().name().eq_ignore_ascii_case("move");
        let mut lists = game.descendants().filter(is_moves).peekable();
        lists.peek().ok_or(Cause::NoMoveElement.at(line))?;
        for moves in lists.flat_map(|list| list.children()).filter(Node::is_text) {
            let line = line + text[..moves.range().start].matches('\n').count();
            for word in moves.text().unwrap_or_default().split_whitespace() {
                let word = if word == "--" { "pass" } else { word };
                let not_a_move = || Err(Cause::NotAMove(word.to_owned()));
                let nothing = read_moves(word).next().is_none().then(not_a_move);
                let from_the_bottom = read_moves(word).map(|deed| match deed? {
                    MoveOrPass::Play(square) => flipped(square, SIZE).map(MoveOrPass::Play),
                    MoveOrPass::Pass => Ok(MoveOrPass::Pass),
                });
                from_the_bottom
                    .chain(nothing)
                    .try_for_each(|deed| referee.take(line, None, deed))?;
            }
        }
        let points = value(game, "bresult");
        let claim = match points.replace(',', ".").parse() {
            Ok(1.0) => Claim::of(Outcome::Win(Side::Black)),
            Ok(0.0) => Claim::of(Outcome::Win(Side::White)),
            Ok(0.5) => Claim::of(Outcome::Draw),
            _ if points.is_empty() => Claim::Open,
            _ => Claim::Unreadable,
        };
        referee.take_result(line, &format!("bresult={points}"), claim);
        Ok(referee.finish(line))
    }
}

fn element_name(cursor: &mut Cursor) -> String {
    normalise(cursor.take_while(|c| c.is_alphanumeric() || "_-:.".contains(c)))
}

/// The text of the element that opens at `start`: up to its closing tag or, if it lacks one,
/// up to the next of its name or the end of its parent, whose name has an `s` more.
fn element<'a>(start: Cursor<'a>, cursor: &mut Cursor<'a>, name: &str) -> &'a str {
    let is_empty = cursor.take_while(|c| c != '>' && c != '<').ends_with('/') && cursor.eat(">");
    while !is_empty && cursor.peek().is_some() {
        cursor.take_while(|c| c != '<');
        let mut tag = *cursor;
        tag.take();
        let (closes, found) = (tag.eat("/"), element_name(&mut tag));
        if (found == name && !closes) || (closes && found.strip_suffix('s') == Some(name)) {
            break;
        }
        *cursor = tag;
        if found == name {
            cursor.eat_next(">");
            break;
        }
    }
    cursor.since(start)
}

/// The tag that opens at `start`, as an element with nothing in it.
fn opening_tag<'a>(start: Cursor<'a>, cursor: &mut Cursor<'a>) -> String {
    cursor.take_while(|c| c != '>' && c != '<');
    format!("{}/>", cursor.since(start).trim_end_matches('/'))
}

/// Parses an element that starts on `line`.
fn parse(text: &str, line: usize) -> Result<Document<'_>, BadRecord> {
    let is_crowded = |tag: &str| tag.matches('=').nth(MOST_ATTRIBUTES).is_some();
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

/// An attribute in its plain form, or nothing.
fn value(element: Node, name: &str) -> String {
    squeezed(attribute(element, name))
}
