//! Playing a square with a cursor: direction keys lead to it, and one more key puts down a stone.
//!
//! Programs draw their cursors in too many ways to read. So the marker keeps count of the keys that
//! it has pressed (dead reckoning), and never steers over an edge, where some cursors wrap round.

use std::collections::{HashSet, VecDeque};

use crate::basics::{Board, Locale, Say, Side, Square, tr};
use crate::tools::marking::rules::EDGES;

/// The four keys that move a cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DirectionKeys {
    Arrows,
    Wasd,
    CapitalWasd,
}

impl DirectionKeys {
    pub const ALL: [DirectionKeys; 3] =
        [DirectionKeys::Arrows, DirectionKeys::Wasd, DirectionKeys::CapitalWasd];

    /// What a terminal sends for up, down, left and right.
    pub fn codes(self) -> [&'static str; 4] {
        match self {
            DirectionKeys::Arrows => ["\x1b[A", "\x1b[B", "\x1b[D", "\x1b[C"],
            DirectionKeys::Wasd => ["w", "s", "a", "d"],
            DirectionKeys::CapitalWasd => ["W", "S", "A", "D"],
        }
    }
}

/// The key that puts down a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlaceKey {
    Space,
    Enter,
    /// A letter or a digit.
    Other(char),
}

impl PlaceKey {
    pub const USUAL: [PlaceKey; 2] = [PlaceKey::Space, PlaceKey::Enter];

    /// Every key that may put down a stone, with the likeliest first.
    pub fn all() -> Vec<PlaceKey> {
        let mut keys = Vec::from(PlaceKey::USUAL);
        keys.extend("jkfepzxlmocvbnghiqrtuy015".chars().map(PlaceKey::Other));
        keys
    }

    /// The key as it stands in a line of input. Enter is the line's end.
    pub fn text(self) -> String {
        match self {
            PlaceKey::Space => " ".to_owned(),
            PlaceKey::Enter => String::new(),
            PlaceKey::Other(key) => key.to_string(),
        }
    }
}

/// The keys with which one side plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CursorKeys {
    pub directions: DirectionKeys,
    pub place: PlaceKey,
    /// A second key, without which the stone does not count.
    pub confirm: Option<PlaceKey>,
}

impl CursorKeys {
    pub fn new(directions: DirectionKeys, place: PlaceKey) -> CursorKeys {
        CursorKeys { directions, place, confirm: None }
    }
}

/// Where a program leaves its cursor after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CursorRest {
    OnMove,
    OnReply,
    AtStart,
}

/// How a program's cursor is steered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Steering {
    pub keys: CursorKeys,
    /// The second player's keys. As a rule they are the same.
    pub white_keys: CursorKeys,
    /// Where the cursor is before the first move.
    pub start: Square,
    pub rest: CursorRest,
    /// Each key takes the cursor to the next empty square.
    pub skips_stones: bool,
}

impl Steering {
    /// The plainest steering: both sides use these keys, and the cursor stays where it is left.
    pub fn new(keys: CursorKeys, start: Square) -> Steering {
        Steering { keys, white_keys: keys, start, rest: CursorRest::OnMove, skips_stones: false }
    }

    /// This steering with the `keys` of one side.
    pub fn for_side(self, side: Side) -> Steering {
        if side == Side::White { Steering { keys: self.white_keys, ..self } } else { self }
    }

    /// Each key that moves the cursor from a square, and where it then stops.
    pub fn steps(&self, board: &Board, from: Square) -> Vec<(&'static str, Square)> {
        let mut steps = Vec::new();
        for (direction, key) in EDGES.into_iter().zip(self.keys.directions.codes()) {
            let may_stop_at = |&square: &Square| !self.skips_stones || board.at(square).is_none();
            if let Some(square) = board.ray(from, direction).find(may_stop_at) {
                steps.push((key, square));
            }
        }
        steps
    }

    /// The fewest keys that take the cursor from one square to another, by breadth-first search.
    /// `None` if it cannot stop there.
    pub fn route(&self, board: &Board, from: Square, to: Square) -> Option<Vec<&'static str>> {
        let mut reached = HashSet::from([from]);
        let mut queue = VecDeque::from([(from, Vec::new())]);
        while let Some((square, keys)) = queue.pop_front() {
            if square == to {
                return Some(keys);
            }
            for (key, next) in self.steps(board, square) {
                if reached.insert(next) {
                    let mut more_keys = keys.clone();
                    more_keys.push(key);
                    queue.push_back((next, more_keys));
                }
            }
        }
        None
    }
}

impl Say for Steering {
    fn say(&self, locale: Locale) -> String {
        let keys = self.keys.say(locale);
        if self.white_keys == self.keys {
            return tr!(locale, "a cursor is steered with {keys}", "{keys}");
        }
        let white_keys = self.white_keys.say(locale);
        tr!(
            locale,
            "a cursor is steered with {keys}, and by the second player with {white_keys}",
            "先手{keys}，后手{white_keys}"
        )
    }
}

impl Say for CursorKeys {
    fn say(&self, locale: Locale) -> String {
        let directions = match self.directions {
            DirectionKeys::Arrows => tr!(locale, "the arrows", "方向键"),
            DirectionKeys::Wasd | DirectionKeys::CapitalWasd => tr!(locale, "WASD", " WASD "),
        };
        let mut place = self.place.say(locale);
        if let Some(confirm) = self.confirm {
            let confirm = confirm.say(locale);
            place = tr!(locale, "{place}, then {confirm}", "{place}加{confirm}");
        }
        tr!(locale, "{directions} and {place}", "用{directions}移动光标，用{place}落子")
    }
}

impl Say for PlaceKey {
    fn say(&self, locale: Locale) -> String {
        match self {
            PlaceKey::Space => tr!(locale, "Space", "空格键"),
            PlaceKey::Enter => tr!(locale, "Enter", "回车键"),
            PlaceKey::Other(key) => tr!(locale, "{key}", " {key} 键"),
        }
    }
}
