//! What all the games have in common.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::ops::{Index, IndexMut, Not};

use super::language::{Locale, tr, words};
use super::notation::read_name;
use super::square::Square;

/// The rules of a two-player game. A value is one position.
pub trait Game: Clone {
    /// One move.
    type Move: Copy + Eq + Debug + Display;
    /// What a player may know. Where nothing is hidden, it is the game itself.
    type View;
    /// Why a move was refused.
    type Illegal: Error;

    /// The two sides, the one that usually starts first.
    const SIDES: [Side; 2];

    /// The side to move. It means nothing once the game has an [`outcome`](Game::outcome).
    fn turn(&self) -> Side;

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// The legal moves, by row and then column. It is empty exactly when the game is over.
    fn moves(&self) -> Vec<Self::Move>;

    /// Makes a move for the side to move. A refused move changes nothing.
    fn play(&mut self, chosen: Self::Move) -> Result<(), Self::Illegal>;

    /// The game as `side` sees it.
    fn view(&self, side: Side) -> Self::View;

    /// The side that has just had to pass. A forced pass is made at once, and is not a move.
    fn passed(&self) -> Option<Side> {
        None
    }

    /// The move that passes, if the rules let a side pass by choice. [`Game::moves`] omits it.
    #[doc(hidden)]
    fn pass_move(&self) -> Option<Self::Move> {
        None
    }

    /// The square of a refused move, if the rules say that to play there loses a match.
    #[doc(hidden)]
    fn forbidden_point(_refusal: &Self::Illegal) -> Option<Square> {
        None
    }
}

/// A player's colour. Black plays white and red plays green; `!side` is the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    /// `*` in Reversi, `x` in Gomoku.
    Black,
    /// `o` in Reversi and Gomoku.
    White,
    /// Starts in Junqi.
    Red,
    /// Moves second in Junqi.
    Green,
}

impl Side {
    /// The side called `word` in either language. Black is 黑方, 黑棋 or just 黑.
    pub(crate) fn read(word: &str) -> Option<Side> {
        let all = [Side::Black, Side::White, Side::Red, Side::Green];
        read_name(word, all)
            .or_else(|| read_name(&format!("{}方", word.trim_end_matches('棋')), all))
    }

    /// The side's place in [`Game::SIDES`].
    pub(crate) fn index(self) -> usize {
        match self {
            Side::Black | Side::Red => 0,
            Side::White | Side::Green => 1,
        }
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::Black => Side::White,
            Side::White => Side::Black,
            Side::Red => Side::Green,
            Side::Green => Side::Red,
        }
    }
}

/// One value for each side, in the order of [`Game::SIDES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BySide<T>(pub [T; 2]);

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side.index()]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side.index()]
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side won.
    Win(Side),
    /// Neither side won.
    Draw,
}

words! { Side, locale,
    Side::Black => ("black", "黑方"),
    Side::White => ("white", "白方"),
    Side::Red => ("red", "红方"),
    Side::Green => ("green", "绿方"),
}

words! { Outcome, locale,
    Outcome::Win(side) => ("{} wins", "{}获胜", side.say(locale)),
    Outcome::Draw => ("draw", "和棋"),
}

pub(crate) fn game_over(locale: Locale) -> String {
    tr!(locale, "the game is over", "对局已经结束")
}

/// The side whose turn comes first in `start`, even if it must pass.
pub(crate) fn first_side(start: &impl Game) -> Side {
    start.passed().unwrap_or(start.turn())
}
