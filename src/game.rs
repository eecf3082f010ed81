//! What all the games have in common.

use std::error::Error;
use std::fmt::{self, Debug, Display};
use std::ops::{Index, IndexMut, Not};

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
}

/// A player's colour. Black plays white and red plays green; `!side` is the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// The side's name in flags, files and scripts.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Side::Black => "black",
            Side::White => "white",
            Side::Red => "red",
            Side::Green => "green",
        }
    }

    /// The side called `name`.
    pub(crate) fn named(name: &str) -> Option<Side> {
        let all = [Side::Black, Side::White, Side::Red, Side::Green];
        all.into_iter().find(|side| side.name().eq_ignore_ascii_case(name))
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

impl Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One value for each side, in the order of [`Game::SIDES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BySide<T>(pub [T; 2]);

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
