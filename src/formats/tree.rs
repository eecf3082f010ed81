//! The syntax that SGF and GGF share: `(;NAME[value]NAME[value](;variation)(;variation))`.

use super::cursor::{Cursor, squeezed, within};
use super::errors::{BadRecord, Cause, DEEPEST_VARIATION, LONGEST_MAIN_LINE};
use crate::basics::{Side, narrow, plain};

/// The properties that bear on the game. All others, such as names and comments, are skipped.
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
}

impl Name {
    /// Old SGF spells names out.
    fn of(letters: &str) -> Option<Name> {
        Some(match plain(letters).as_str() {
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

    /// A game has one start position, so nothing may change it after the first move.
    fn check_set_up_comes_first(&self) -> Result<(), BadRecord> {
        let mut later = self.properties.iter().skip_while(|p| !matches!(p.name, Name::Move(_)));
        match later.find(|property| matches!(property.name, Name::SetUp(_) | Name::Board)) {
            Some(late) => Err(Cause::LateSetUp.at(late.line)),
            None => Ok(()),
        }
    }
}

/// Whether a game starts here, perhaps after the count that leads a line of GGF.
pub(super) fn starts(mut cursor: Cursor) -> bool {
    cursor.number();
    cursor.eat_next("(")
        && (cursor.eat_next(";") || (!cursor.letters().is_empty() && cursor.eat("[")))
}

/// Whether this is `(;GM[` or `(;FF[`, which can start a game but never a variation.
fn starts_root(mut cursor: Cursor) -> bool {
    cursor.eat("(")
        && cursor.eat_next(";")
        && (cursor.eat_next("gm") || cursor.eat("ff"))
        && cursor.eat_next("[")
}

/// Reads the next game. Text between games is skipped, unless it looks like part of one.
pub(super) fn read<'a>(cursor: &mut Cursor<'a>) -> Option<Result<MainLine<'a>, BadRecord>> {
    let mut stray = None;
    while cursor.peek().is_some_and(|c| c != '(' || !starts(*cursor)) {
        if stray.is_none() && matches!(cursor.peek(), Some(';' | '(')) && starts_node(*cursor) {
            stray = Some(Cause::Unexpected(cursor.word()).at(cursor.line));
        }
        cursor.take();
    }
    match stray {
        Some(stray) => Some(Err(stray)),
        None => cursor.peek().map(|_| Reading::new(cursor.line).game(cursor)),
    }
}

/// Whether the mark at the cursor is followed by a property, or cut off by the end of the text.
fn starts_node(mut cursor: Cursor) -> bool {
    cursor.take();
    cursor.skip_blanks();
    cursor.letters();
    cursor.eat_next("[") || cursor.peek().is_none()
}

/// A game that is being read. After a fault the reading goes on, to find where the game ends.
struct Reading<'a> {
    main: MainLine<'a>,
    fault: Option<BadRecord>,
    /// The main line ends at the first closing bracket.
    on_main_line: bool,
    /// SGF lets a backslash escape a bracket; GGF does not.
    escapes: bool,
}

impl<'a> Reading<'a> {
    fn new(line: usize) -> Reading<'a> {
        let main = MainLine { line, properties: Vec::new() };
        Reading { main, fault: None, on_main_line: true, escapes: true }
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
                }
                depth += 1;
            } else if cursor.eat(")") {
                self.on_main_line = false;
                depth -= 1;
            } else if !cursor.eat(";") {
                self.property(cursor);
            }
        }
        self.fault.map_or_else(|| self.main.check_set_up_comes_first(), Err)?;
        Ok(self.main)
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
            let cut_short = starts_root(*cursor) && starts(start);
            if !cut_short {
                self.fail(Cause::Unexpected(start.word()), start.line);
            }
        } else if !letters.starts_with(char::is_alphabetic) {
            self.fail(Cause::Unexpected(start.word()), start.line);
        }
        let name = Name::of(letters).filter(|_| self.on_main_line);
        while cursor.peek() == Some('[') {
            let line = cursor.line;
            match (self.value(cursor), name) {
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
                c if narrow(c) == '(' && starts_root(before) => next_game = Some(before),
                _ => {}
            }
        }
    }

    fn keep(&mut self, property: Property<'a>) {
        self.escapes &= !property.names_othello();
        if self.main.properties.len() < LONGEST_MAIN_LINE {
            self.main.properties.push(property);
        } else {
            self.fail(Cause::TooLong, property.line);
        }
    }
}

/// How SGF and GGF name a side.
pub(super) fn letter(side: Side) -> char {
    if side == Side::Black { 'B' } else { 'W' }
}
