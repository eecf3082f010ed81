//! The syntax that SGF and GGF share: `(;NAME[value]NAME[value](;variation)(;variation))`.
//!
//! A game is a tree of nodes. `;` starts a node, a node has properties, and round brackets hold
//! the branches. Only the main line and the first variation are kept.

use super::errors::{BadRecord, Cause, DEEPEST_VARIATION, LONGEST_MAIN_LINE};
use super::info::game_info;
use super::referee::{RecordReferee, RecordedGame};
use super::result::StatedResult;
use crate::basics::reading::{
    Cursor, FormatMark, in_brackets, starts_tree, take_plain_line, without_blanks,
};
use crate::basics::{GameInfo, Side, normalise, to_half_width};

/// The properties that bear on the game. All others, such as comments, are skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PropertyName {
    Game,
    Size,
    Move(Side),
    /// Puts a side's stone on a square, or with `None` clears it.
    SetUp(Option<Side>),
    ToPlay,
    /// GGF's start position.
    Board,
    /// GGF's size and variant.
    Type,
    /// Points or stones given to the weaker side in Go.
    Odds,
    Rule,
    Result,
    /// How the game ended, in words.
    Reason,
    Player(Side),
    Event,
    Date,
}

impl PropertyName {
    /// Reads a name such as `SZ`. Old SGF spells names out, as in `SiZe`.
    fn of(letters: &str) -> Option<PropertyName> {
        let name = match normalise(letters).as_str() {
            "gm" | "game" => PropertyName::Game,
            "sz" | "size" => PropertyName::Size,
            "b" | "black" => PropertyName::Move(Side::Black),
            "w" | "white" => PropertyName::Move(Side::White),
            "ab" | "addblack" => PropertyName::SetUp(Some(Side::Black)),
            "aw" | "addwhite" => PropertyName::SetUp(Some(Side::White)),
            "ae" | "addempty" => PropertyName::SetUp(None),
            "pl" | "player" => PropertyName::ToPlay,
            "bo" => PropertyName::Board,
            "ty" => PropertyName::Type,
            "km" | "komi" | "ha" | "handicap" => PropertyName::Odds,
            "ru" | "rules" => PropertyName::Rule,
            "re" | "result" => PropertyName::Result,
            "te" => PropertyName::Reason,
            "pb" | "playerblack" => PropertyName::Player(Side::Black),
            "pw" | "playerwhite" => PropertyName::Player(Side::White),
            "ev" | "event" => PropertyName::Event,
            "dt" | "date" => PropertyName::Date,
            _ => return None,
        };
        Some(name)
    }
}

/// A name with one of its values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Property<'a> {
    pub name: PropertyName,
    pub value: &'a str,
    pub line: usize,
}

impl Property<'_> {
    /// Whether this is the `GM[Othello]` that marks a game as GGF.
    pub fn names_othello(&self) -> bool {
        self.name == PropertyName::Game
            && ["othello", "reversi"].contains(&without_blanks(self.value).as_str())
    }

    /// The fault of this property's value.
    pub fn fault(&self, cause: fn(String) -> Cause) -> BadRecord {
        cause(self.value.to_owned()).at(self.line)
    }
}

/// A game's main line: it takes the first variation at every fork.
pub(super) struct MainLine<'a> {
    /// The line of text on which the game starts.
    pub line: usize,
    pub properties: Vec<Property<'a>>,
    /// The first other line that the game has, from the start, or nothing.
    pub variation: Vec<Property<'a>>,
}

impl<'a> MainLine<'a> {
    /// The first property of a name.
    pub fn find(&self, name: PropertyName) -> Option<Property<'a>> {
        self.properties.iter().copied().find(|property| property.name == name)
    }

    /// The moves, each with the side that makes it.
    pub fn moves(&self) -> Vec<(Side, Property<'a>)> {
        let mut moves = Vec::new();
        for &property in &self.properties {
            if let PropertyName::Move(side) = property.name {
                moves.push((side, property));
            }
        }
        moves
    }

    /// The players, event and date. `unescape` undoes the format's escapes.
    pub fn info(&self, unescape: fn(&str) -> String) -> GameInfo {
        let text = |name| match self.find(name) {
            Some(property) => unescape(property.value),
            None => String::new(),
        };
        let black = text(PropertyName::Player(Side::Black));
        let white = text(PropertyName::Player(Side::White));
        game_info(&black, &white, &text(PropertyName::Event), &text(PropertyName::Date))
    }

    /// Tells the referee of the stated result, once the moves are made.
    pub fn give_result<G: RecordedGame>(&self, referee: &mut RecordReferee<G>) {
        if let Some(Property { value, line, .. }) = self.find(PropertyName::Result) {
            let reason = self.find(PropertyName::Reason).map_or("", |reason| reason.value);
            referee.take_result(line, value, StatedResult::read(value, reason));
        }
    }

    /// A game has one start position, so nothing may change it after the first move.
    fn check_set_up_comes_first(&self) -> Result<(), BadRecord> {
        let mut has_moved = false;
        for property in &self.properties {
            match property.name {
                PropertyName::Move(_) => has_moved = true,
                PropertyName::SetUp(_) | PropertyName::Board if has_moved => {
                    return Err(Cause::LateSetUp.at(property.line));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Whether this is `(;GM[` or `(;FF[`, which can start a game but never a variation.
fn starts_root(mut cursor: Cursor) -> bool {
    cursor.eat("(")
        && cursor.eat_after_blanks(";")
        && (cursor.eat_after_blanks("gm") || cursor.eat("ff"))
        && cursor.eat_after_blanks("[")
}

/// Reads the game that starts at the cursor.
pub(super) fn read<'a>(cursor: &mut Cursor<'a>) -> Result<MainLine<'a>, BadRecord> {
    cursor.take_while(|c| c != '(');
    TreeParser::new(cursor.line).read_game(cursor)
}

/// Moves past any lines here that look like parts of a game, such as the moves after a closing
/// bracket that came too early. They are no mere text between games, so the first is a fault.
pub(super) fn skip_stray_parts(cursor: &mut Cursor) -> Option<BadRecord> {
    let mut fault = None;
    while !cursor.is_at_end() && FormatMark::at(*cursor).is_none() {
        let mut line_end = *cursor;
        take_plain_line(&mut line_end);
        let Some(part) = find_part(*cursor, line_end) else { break };
        if fault.is_none() {
            fault = Some(Cause::Unexpected(part.peek_word()).at(part.line));
        }
        *cursor = line_end;
        cursor.skip_blanks();
    }
    fault
}

/// The first place from `cursor` up to `end` at which part of a game starts.
fn find_part<'a>(mut cursor: Cursor<'a>, end: Cursor) -> Option<Cursor<'a>> {
    while cursor.rest().len() > end.rest().len() {
        if starts_part(cursor) {
            return Some(cursor);
        }
        cursor.take();
    }
    None
}

/// Whether a move starts here, or a node, or a bracket that the end of the text cuts off.
fn starts_part(mut cursor: Cursor) -> bool {
    let is_bracket = cursor.eat("(");
    if !is_bracket && !cursor.eat(";") {
        return cursor.eat("b[") || cursor.eat("w[");
    }
    cursor.skip_blanks();
    cursor.letters();
    cursor.eat_after_blanks("[") || (is_bracket && cursor.is_at_end())
}

/// Where in a game's tree the parser is. A line of play ends at its first closing bracket.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TreePlace {
    MainLine,
    AfterMainLine,
    FirstVariation,
    AfterFirstVariation,
}

/// The parser of one game. After a fault it goes on, to find where the game ends. It counts
/// brackets instead of calling itself, so that a deep tree cannot overflow the stack.
struct TreeParser<'a> {
    main: MainLine<'a>,
    fault: Option<BadRecord>,
    place: TreePlace,
    /// For each open bracket of the main line, how many properties stand before it.
    forks: Vec<usize>,
    /// How many properties stand before the bracket that was closed last.
    last_fork: usize,
    /// SGF lets a backslash escape a bracket; GGF does not.
    has_escapes: bool,
}

impl<'a> TreeParser<'a> {
    fn new(line: usize) -> TreeParser<'a> {
        TreeParser {
            main: MainLine { line, properties: Vec::new(), variation: Vec::new() },
            fault: None,
            place: TreePlace::MainLine,
            forks: Vec::new(),
            last_fork: 0,
            has_escapes: true,
        }
    }

    /// Only the first fault is kept.
    fn fail(&mut self, cause: Cause, line: usize) {
        self.fault.get_or_insert(cause.at(line));
    }

    /// Reads from the opening bracket to its partner.
    fn read_game(mut self, cursor: &mut Cursor<'a>) -> Result<MainLine<'a>, BadRecord> {
        cursor.take();
        let mut depth = 1;
        while depth > 0 {
            cursor.skip_blanks();
            if cursor.is_at_end() || starts_root(*cursor) {
                self.fail(Cause::Unclosed('('), self.main.line);
                break;
            } else if cursor.eat("(") {
                if depth > DEEPEST_VARIATION {
                    self.fail(Cause::TooDeep, cursor.line);
                } else {
                    self.open_branch();
                }
                depth += 1;
            } else if cursor.eat(")") {
                self.close_branch();
                depth -= 1;
            } else if !cursor.eat(";") {
                self.read_property(cursor);
            }
        }
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        self.main.check_set_up_comes_first()?;
        Ok(self.main)
    }

    fn open_branch(&mut self) {
        match self.place {
            TreePlace::MainLine => self.forks.push(self.main.properties.len()),
            TreePlace::AfterMainLine => {
                self.main.variation = self.main.properties[..self.last_fork].to_vec();
                self.place = TreePlace::FirstVariation;
            }
            TreePlace::FirstVariation | TreePlace::AfterFirstVariation => {}
        }
    }

    fn close_branch(&mut self) {
        match self.place {
            TreePlace::MainLine | TreePlace::AfterMainLine => {
                self.last_fork = self.forks.pop().unwrap_or(0);
                self.place = TreePlace::AfterMainLine;
            }
            TreePlace::FirstVariation | TreePlace::AfterFirstVariation => {
                self.place = TreePlace::AfterFirstVariation;
            }
        }
    }

    /// Reads a name and all its values, as in `AB[aa][bb]`.
    fn read_property(&mut self, cursor: &mut Cursor<'a>) {
        let name = self.read_name(cursor);
        while cursor.peek() == Some('[') {
            let line = cursor.line;
            if let Some(value) = self.read_value(cursor) {
                if self.has_escapes && has_lost_its_bracket(value) {
                    self.fail(Cause::LostBracket, line);
                } else if let Some(name) = name {
                    self.keep(Property { name, value, line });
                }
            } else {
                self.fail(Cause::Unclosed('['), line);
            }
            cursor.skip_blanks();
        }
    }

    /// Reads the letters before a value. Gives `None` for a property that is skipped.
    fn read_name(&mut self, cursor: &mut Cursor) -> Option<PropertyName> {
        let start = *cursor;
        let letters = cursor.take_while(|c| c.is_ascii_alphanumeric());
        cursor.skip_blanks();
        let is_fault = if cursor.peek() == Some('[') {
            !letters.starts_with(char::is_alphabetic)
        } else {
            if letters.is_empty() {
                cursor.take();
            }
            // If this game was cut short, the count that leads the next line of GGF is no fault.
            !(starts_root(*cursor) && starts_tree(start))
        };
        if is_fault {
            self.fail(Cause::Unexpected(start.peek_word()), start.line);
        }
        PropertyName::of(letters)
    }

    /// Reads `[value]`. If the value is cut short, the cursor stops at the next game or the end.
    fn read_value(&self, cursor: &mut Cursor<'a>) -> Option<&'a str> {
        let bracket = cursor.take()?;
        let start = *cursor;
        let mut next_game = None;
        loop {
            let before = *cursor;
            let c = in_brackets(bracket, cursor.take()?);
            if c == '\\' && self.has_escapes {
                // A game that is quoted in a comment has its brackets escaped.
                next_game = None;
                cursor.take();
            } else if c == ']' {
                if let Some(next_game) = next_game {
                    // This bracket closes the first value of the next game.
                    *cursor = next_game;
                    return None;
                }
                return Some(before.since(start));
            } else if to_half_width(c) == '(' && starts_root(before) {
                next_game = Some(before);
            }
        }
    }

    /// Adds a property to the line of play that the parser is in, if that line is kept.
    fn keep(&mut self, property: Property<'a>) {
        if property.names_othello() {
            self.has_escapes = false;
        }
        let MainLine { properties, variation, .. } = &mut self.main;
        match self.place {
            TreePlace::MainLine if properties.len() < LONGEST_MAIN_LINE => {
                properties.push(property);
            }
            TreePlace::MainLine => self.fail(Cause::TooLong, property.line),
            TreePlace::FirstVariation if variation.len() < LONGEST_MAIN_LINE => {
                variation.push(property);
            }
            _ => {}
        }
    }
}

/// Whether a value runs on into the next property, as `René;B[hh` does. In GBK and its like, a
/// character's second byte may be that of `]` or `\`, so a wrong guess at the encoding does this.
fn has_lost_its_bracket(value: &str) -> bool {
    let Some((before_bracket, next_value)) = value.rsplit_once('[') else { return false };
    let is_capital = |c: char| c.is_ascii_uppercase();
    if next_value.contains(']') || !before_bracket.ends_with(is_capital) {
        return false;
    }
    let before_name = before_bracket.trim_end_matches(is_capital);
    let own_value = before_name.trim_end_matches([';', '(', ')', ' ', '\n']);
    let own_value = own_value.strip_suffix("\\]").unwrap_or(own_value);
    own_value.ends_with(|c: char| !c.is_ascii())
}

/// How SGF and GGF name a side.
pub(super) fn letter(side: Side) -> char {
    if side == Side::Black { 'B' } else { 'W' }
}
