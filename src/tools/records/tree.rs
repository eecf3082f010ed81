//! The syntax that SGF and GGF share: `(;NAME[value]NAME[value](;variation)(;variation))`.

use super::claim::Claim;
use super::errors::{BadRecord, Cause, DEEPEST_VARIATION, LONGEST_MAIN_LINE};
use super::info::game_info;
use super::referee::{Recorded, Referee};
use super::transcript::plain_line;
use crate::basics::reading::{Cursor, Start, squeezed, starts_tree, within};
use crate::basics::{GameInfo, Side, normalise, to_half_width};

/// The properties that bear on the game. All others, such as comments, are skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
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

impl Name {
    /// Old SGF spells names out.
    fn of(letters: &str) -> Option<Name> {
        Some(match normalise(letters).as_str() {
            "gm" | "game" => Name::Game,
            "sz" | "size" => Name::Size,
            "b" | "black" => Name::Move(Side::Black),
            "w" | "white" => Name::Move(Side::White),
            "ab" | "addblack" => Name::SetUp(Some(Side::Black)),
            "aw" | "addwhite" => Name::SetUp(Some(Side::White)),
            "ae" | "addempty" => Name::SetUp(None),
            "pl" | "player" => Name::ToPlay,
            "bo" => Name::Board,
            "ty" => Name::Type,
            "km" | "komi" | "ha" | "handicap" => Name::Odds,
            "ru" | "rules" => Name::Rule,
            "re" | "result" => Name::Result,
            "te" => Name::Reason,
            "pb" | "playerblack" => Name::Player(Side::Black),
            "pw" | "playerwhite" => Name::Player(Side::White),
            "ev" | "event" => Name::Event,
            "dt" | "date" => Name::Date,
            _ => return None,
        })
    }
}

/// A name with one of its values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Property<'a> {
    pub name: Name,
    pub value: &'a str,
    pub line: usize,
}

impl Property<'_> {
    /// Whether this is the `GM[Othello]` that marks a game as GGF.
    pub fn names_othello(&self) -> bool {
        self.name == Name::Game && ["othello", "reversi"].contains(&squeezed(self.value).as_str())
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
    /// The first other line that the game has, from the start. It is empty if there is none.
    pub variation: Vec<Property<'a>>,
}

impl<'a> MainLine<'a> {
    /// The first property of a name.
    pub fn find(&self, name: Name) -> Option<Property<'a>> {
        self.properties.iter().copied().find(|property| property.name == name)
    }

    /// The moves, each with the side that makes it.
    pub fn moves(&self) -> impl Iterator<Item = (Side, Property<'a>)> {
        self.properties.iter().filter_map(|&property| match property.name {
            Name::Move(side) => Some((side, property)),
            _ => None,
        })
    }

    /// The players, event and date. `as_text` undoes the format's escapes.
    pub fn info(&self, as_text: fn(&str) -> String) -> GameInfo {
        let text = |name| self.find(name).map(|found| as_text(found.value)).unwrap_or_default();
        let black = text(Name::Player(Side::Black));
        let white = text(Name::Player(Side::White));
        game_info(&black, &white, &text(Name::Event), &text(Name::Date))
    }

    /// Tells the referee of the stated result, once the moves are made.
    pub fn give_result<G: Recorded>(&self, referee: &mut Referee<G>) {
        if let Some(Property { value, line, .. }) = self.find(Name::Result) {
            let reason = self.find(Name::Reason).map_or("", |reason| reason.value);
            referee.take_result(line, value, Claim::read(value, reason));
        }
    }

    /// A game has one start position, so nothing may change it after the first move.
    fn check_set_up_comes_first(&self) -> Result<(), BadRecord> {
        let mut later = self.properties.iter().skip_while(|p| !matches!(p.name, Name::Move(_)));
        match later.find(|property| matches!(property.name, Name::SetUp(_) | Name::Board)) {
            Some(late) => Err(Cause::LateSetUp.at(late.line)),
            None => Ok(()),
        }
    }
}

/// Whether this is `(;GM[` or `(;FF[`, which can start a game but never a variation.
fn starts_root(mut cursor: Cursor) -> bool {
    cursor.eat("(")
        && cursor.eat_next(";")
        && (cursor.eat_next("gm") || cursor.eat("ff"))
        && cursor.eat_next("[")
}

/// Reads the game that starts at the cursor.
pub(super) fn read<'a>(cursor: &mut Cursor<'a>) -> Result<MainLine<'a>, BadRecord> {
    cursor.take_while(|c| c != '(');
    Reading::new(cursor.line).game(cursor)
}

/// Moves past any lines here that look like part of a game, and so are no mere text between games.
pub(super) fn stray_part(cursor: &mut Cursor) -> Option<BadRecord> {
    let (mut fault, mut ahead) = (None, *cursor);
    while ahead.peek().is_some() && Start::at(ahead).is_none() {
        let mut place = ahead;
        plain_line(&mut ahead);
        while place.rest().len() > ahead.rest().len() && !starts_part(place) {
            place.take();
        }
        if place.rest().len() <= ahead.rest().len() {
            break;
        }
        fault.get_or_insert(Cause::Unexpected(place.word()).at(place.line));
        ahead.skip_blanks();
        *cursor = ahead;
    }
    fault
}

/// Whether a move starts here, or a node, or a bracket that the end of the text cuts off.
fn starts_part(mut cursor: Cursor) -> bool {
    let is_bracket = cursor.eat("(");
    if !is_bracket && !cursor.eat(";") {
        return cursor.eat("b[") || cursor.eat("w[");
    }
    cursor.skip_blanks();
    cursor.letters();
    cursor.eat_next("[") || (is_bracket && cursor.peek().is_none())
}

/// Where in a game's tree the reading is. A line of play ends at its first closing bracket.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    MainLine,
    AfterMainLine,
    FirstVariation,
    AfterFirstVariation,
}

/// A game that is being read. After a fault the reading goes on, to find where the game ends.
struct Reading<'a> {
    main: MainLine<'a>,
    fault: Option<BadRecord>,
    place: Place,
    /// For each open bracket of the main line, how many properties stand before it.
    forks: Vec<usize>,
    /// The same for the bracket that was closed last.
    last_fork: usize,
    /// SGF lets a backslash escape a bracket; GGF does not.
    escapes: bool,
}

impl<'a> Reading<'a> {
    fn new(line: usize) -> Reading<'a> {
        let main = MainLine { line, properties: Vec::new(), variation: Vec::new() };
        let place = Place::MainLine;
        Reading { main, fault: None, place, forks: Vec::new(), last_fork: 0, escapes: true }
    }

    /// Only the first fault is kept.
    fn fail(&mut self, cause: Cause, line: usize) {
        self.fault.get_or_insert(cause.at(line));
    }

    fn game(mut self, cursor: &mut Cursor<'a>) -> Result<MainLine<'a>, BadRecord> {
        cursor.take();
        let mut depth = 1;
        while depth > 0 {
            cursor.skip_blanks();
            if cursor.peek().is_none() || starts_root(*cursor) {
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
                self.property(cursor);
            }
        }
        self.fault.map_or_else(|| self.main.check_set_up_comes_first(), Err)?;
        Ok(self.main)
    }

    fn open_branch(&mut self) {
        match self.place {
            Place::MainLine => self.forks.push(self.main.properties.len()),
            Place::AfterMainLine => {
                self.main.variation = self.main.properties[..self.last_fork].to_vec();
                self.place = Place::FirstVariation;
            }
            Place::FirstVariation | Place::AfterFirstVariation => {}
        }
    }

    fn close_branch(&mut self) {
        match self.place {
            Place::MainLine | Place::AfterMainLine => {
                self.last_fork = self.forks.pop().unwrap_or(0);
                self.place = Place::AfterMainLine;
            }
            Place::FirstVariation | Place::AfterFirstVariation => {
                self.place = Place::AfterFirstVariation;
            }
        }
    }

    /// Reads a name and all its values.
    fn property(&mut self, cursor: &mut Cursor<'a>) {
        let start = *cursor;
        let letters = cursor.take_while(|c| c.is_ascii_alphanumeric());
        cursor.skip_blanks();
        if cursor.peek() != Some('[') {
            if letters.is_empty() {
                cursor.take();
            }
            // A count that leads the next line of GGF is not the fault, if this game was cut short.
            let cut_short = starts_root(*cursor) && starts_tree(start);
            if !cut_short {
                self.fail(Cause::Unexpected(start.word()), start.line);
            }
        } else if !letters.starts_with(char::is_alphabetic) {
            self.fail(Cause::Unexpected(start.word()), start.line);
        }
        let name = Name::of(letters);
        while cursor.peek() == Some('[') {
            let line = cursor.line;
            match (self.value(cursor), name) {
                (Some(value), _) if self.escapes && has_lost_its_bracket(value) => {
                    self.fail(Cause::LostBracket, line);
                }
                (Some(value), Some(name)) => self.keep(Property { name, value, line }),
                (Some(_), None) => {}
                (None, _) => self.fail(Cause::Unclosed('['), line),
            }
            cursor.skip_blanks();
        }
    }

    /// Reads `[value]`. If it is cut short, the cursor stops at the next game or the end.
    fn value(&self, cursor: &mut Cursor<'a>) -> Option<&'a str> {
        let bracket = cursor.take()?;
        let start = *cursor;
        let mut next_game = None;
        loop {
            let before = *cursor;
            match within(bracket, cursor.take()?) {
                '\\' if self.escapes => {
                    // A game that is quoted in a comment has its brackets escaped.
                    next_game = None;
                    cursor.take();
                }
                ']' => {
                    let Some(next_game) = next_game else { return Some(before.since(start)) };
                    *cursor = next_game;
                    return None;
                }
                c if to_half_width(c) == '(' && starts_root(before) => next_game = Some(before),
                _ => {}
            }
        }
    }

    fn keep(&mut self, property: Property<'a>) {
        self.escapes &= !property.names_othello();
        let MainLine { properties, variation, .. } = &mut self.main;
        match self.place {
            Place::MainLine if properties.len() < LONGEST_MAIN_LINE => properties.push(property),
            Place::MainLine => self.fail(Cause::TooLong, property.line),
            Place::FirstVariation if variation.len() < LONGEST_MAIN_LINE => {
                variation.push(property);
            }
            _ => {}
        }
    }
}

/// Whether a value runs on into the next property, as `René;B[hh` does. In GBK and its like, a
/// character's second byte may be that of `]` or `\`, so a wrong guess at the encoding does this.
fn has_lost_its_bracket(value: &str) -> bool {
    let Some((before, next_value)) = value.rsplit_once('[') else { return false };
    let Some(before) = before.strip_suffix(|c: char| c.is_ascii_uppercase()) else { return false };
    let before = before.trim_end_matches(|c: char| c.is_ascii_uppercase());
    let before = before.trim_end_matches([';', '(', ')', ' ', '\n']);
    let before = before.strip_suffix("\\]").unwrap_or(before);
    !next_value.contains(']') && before.ends_with(|c: char| !c.is_ascii())
}

/// How SGF and GGF name a side.
pub(super) fn letter(side: Side) -> char {
    if side == Side::Black { 'B' } else { 'W' }
}
