//! Playing a square with a cursor: direction keys lead to it, and one more key puts down a stone.
//!
//! Programs draw their cursors in too many ways to read. So the marker keeps count of the keys that
//! it has pressed (dead reckoning), and never steers over an edge, where some cursors wrap round.

use crate::basics::{Locale, Say, Square, tr};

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
    pub directions: DirectionKeys,
    pub place: PlaceKey,
    /// Where the cursor is before the first move.
    pub start: Square,
    pub rest: CursorRest,
}

impl Steering {
    /// The keys that take the cursor from one square to another.
    pub fn route(&self, from: Square, to: Square) -> Vec<&'static str> {
        let [up, down, left, right] = self.directions.codes();
        let vertical = if to.row < from.row { up } else { down };
        let horizontal = if to.column < from.column { left } else { right };
        let mut keys = vec![vertical; from.row.abs_diff(to.row).into()];
        keys.extend(vec![horizontal; from.column.abs_diff(to.column).into()]);
        keys
    }
}

impl Say for Steering {
    fn say(&self, locale: Locale) -> String {
        let directions = match self.directions {
            DirectionKeys::Arrows => tr!(locale, "the arrows", "方向键"),
            DirectionKeys::Wasd | DirectionKeys::CapitalWasd => tr!(locale, "WASD", " WASD "),
        };
        let place = match self.place {
            PlaceKey::Space => tr!(locale, "Space", "空格键"),
            PlaceKey::Enter => tr!(locale, "Enter", "回车键"),
        };
        tr!(
            locale,
            "a cursor is steered with {directions} and {place}",
            "用{directions}移动光标，用{place}落子"
        )
    }
}
