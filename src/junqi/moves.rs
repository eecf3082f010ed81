//! Where a piece may go, and why it may not. No rank matters here but the mover's.

use std::fmt;

use super::map::{Map, Place};
use super::rank::Rank;
use super::variant::{BoardKind, Variant};
use crate::basics::{
    Locale, Say, Side, Square, errors_in_english, game_over, off_board, tr, words,
};

/// A move. Moves sort by starting square and then target, and print as `12g-11g`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move {
    pub from: Square,
    pub to: Square,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}-{}", self.from, self.to))
    }
}

/// The rule that a move breaks. It never depends on a rank that the mover cannot see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Illegal {
    GameOver,
    OffBoard(Square, BoardKind),
    /// The square is within the board's edges, but has no station.
    NoStation(Square),
    /// There is no piece to move.
    Empty(Square),
    NotYours(Square),
    /// The mover's own mine or flag.
    NeverMoves(Square, Rank),
    InHeadquarters(Square),
    /// The move ends where it starts.
    GoesNowhere(Square),
    /// The target holds one of the mover's pieces.
    OwnPiece(Square),
    /// The target is a camp with a piece in it.
    SafeInCamp(Square),
    Mountain(Move),
    /// A piece stands on this station, between the two ends of the move.
    Blocked(Square),
    /// The piece may turn, but every way by railway is blocked.
    NoFreeTrack(Move),
    /// The move needs a turn on the railways, which this piece may not make.
    Corner {
        flying_bombs: bool,
    },
    /// Neither one road nor the railways join the two stations.
    TooFar(Move),
}

/// Whether a piece of this rank may turn anywhere on the railways.
pub(super) fn flies(rank: Rank, variant: Variant) -> bool {
    rank == Rank::Engineer || (rank == Rank::Bomb && variant.flying_bombs)
}

/// A board and the pieces on it, of which only the colours count.
pub(super) trait Traffic {
    fn map(&self) -> &Map;

    /// Whose piece stands on `square`.
    fn owner(&self, square: Square) -> Option<Side>;

    /// Where a piece of `side` that is able to move may go, by row and then column.
    fn targets(&self, side: Side, from: Square, flies: bool) -> Vec<Square> {
        if self.map().place(from) == Some(Place::Headquarters) {
            return Vec::new();
        }
        let mut targets = self.reach(from, flies);
        targets.retain(|&to| self.may_enter(side, to).is_ok());
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    /// The stations one step away by road, or any way off by railway with nothing in between.
    /// They may be occupied, and may come twice.
    fn reach(&self, from: Square, flies: bool) -> Vec<Square> {
        let mut reached = if flies { self.flight(from) } else { self.ride(from) };
        reached.extend(self.map().roads(from));
        reached
    }

    /// The stations along each railway from `from`, up to and including the first piece.
    fn ride(&self, from: Square) -> Vec<Square> {
        let mut reached = Vec::new();
        for track in self.map().tracks(from) {
            let free = track.iter().take_while(|&&stop| self.owner(stop).is_none()).count();
            reached.extend(track.iter().take(free + 1));
        }
        reached
    }

    /// The stations that the railways lead to from `from`, turning at any empty station.
    fn flight(&self, from: Square) -> Vec<Square> {
        let mut reached = Vec::new();
        let mut to_leave = vec![from];
        while let Some(station) = to_leave.pop() {
            for stop in self.map().next_stops(station) {
                if stop != from && !reached.contains(&stop) {
                    reached.push(stop);
                    if self.owner(stop).is_none() {
                        to_leave.push(stop);
                    }
                }
            }
        }
        reached
    }

    /// A piece may enter an empty station, or attack the other side anywhere but in a camp.
    fn may_enter(&self, side: Side, to: Square) -> Result<(), Illegal> {
        match self.owner(to) {
            Some(owner) if owner == side => Err(Illegal::OwnPiece(to)),
            Some(_) if self.map().place(to) == Some(Place::Camp) => Err(Illegal::SafeInCamp(to)),
            _ => Ok(()),
        }
    }

    /// Checks that a road or railway takes a piece of this rank the whole way.
    fn check_route(&self, chosen: Move, rank: Rank, variant: Variant) -> Result<(), Illegal> {
        let (map, Move { from, to }) = (self.map(), chosen);
        let flies = flies(rank, variant);
        if self.reach(from, flies).contains(&to) {
            return Ok(());
        }
        let track = map.tracks(from).iter().find(|track| track.contains(&to));
        let obstacle = track.into_iter().flatten().find(|&&stop| self.owner(stop).is_some());
        let on_railways = !map.tracks(from).is_empty() && !map.tracks(to).is_empty();
        let mountain =
            map.mountains().iter().any(|ends| ends.contains(&from) && ends.contains(&to));
        Err(match obstacle {
            _ if mountain => Illegal::Mountain(chosen),
            _ if !on_railways => Illegal::TooFar(chosen),
            _ if flies => Illegal::NoFreeTrack(chosen),
            Some(&stop) => Illegal::Blocked(stop),
            None => Illegal::Corner { flying_bombs: variant.flying_bombs },
        })
    }
}

impl Say for Move {
    fn say(&self, locale: Locale) -> String {
        format!("{}-{}", self.from.say(locale), self.to.say(locale))
    }
}

words! { Illegal, locale,
    Illegal::GameOver => { game_over(locale) },
    Illegal::OffBoard(square, board) =>
        { off_board(square, Map::of(board).rows(), Map::of(board).columns(), locale) },
    Illegal::NoStation(square) => { no_station(square, locale) },
    Illegal::Empty(square) => ("there is no piece on {}", "{} 上没有棋子", square.say(locale)),
    Illegal::NotYours(square) =>
        ("the piece on {} is not yours", "{} 上的棋子不是你的", square.say(locale)),
    Illegal::NeverMoves(square, rank) =>
        ("{} holds your {}, which never moves",
         "{} 上是{}，不能移动", square.say(locale), rank.say(locale)),
    Illegal::InHeadquarters(square) =>
        ("{} is a headquarters, and a piece there never moves",
         "{} 是大本营，里面的棋子不能移动", square.say(locale)),
    Illegal::GoesNowhere(square) =>
        ("the move starts and ends on {}", "起点和终点不能都是 {}", square.say(locale)),
    Illegal::OwnPiece(square) =>
        ("your own piece is on {}", "{} 上是你自己的棋子", square.say(locale)),
    Illegal::SafeInCamp(square) =>
        ("{} is a camp, and a piece there cannot be attacked",
         "{} 是行营，不能进攻行营里的棋子", square.say(locale)),
    Illegal::Mountain(Move { from, to }) =>
        ("a mountain stands between {from} and {to}", "{from} 和 {to} 之间有山界，不能通行"),
    Illegal::Blocked(square) =>
        ("the railway is blocked at {}", "铁路在 {} 被棋子挡住了", square.say(locale)),
    Illegal::NoFreeTrack(Move { from, to }) =>
        ("every railway route from {from} to {to} is blocked",
         "从 {from} 到 {to} 的铁路都被棋子挡住了"),
    Illegal::Corner { flying_bombs: false } =>
        ("only an engineer may turn a corner on the railways", "只有工兵可以在铁路上拐弯"),
    Illegal::Corner { flying_bombs: true } =>
        ("only an engineer or a bomb may turn a corner on the railways",
         "只有工兵和炸弹可以在铁路上拐弯"),
    Illegal::TooFar(Move { from, to }) =>
        ("no railway joins {from} to {to}, and they are not one step apart by road",
         "{from} 和 {to} 之间没有铁路，沿公路一步也走不到"),
}

pub(super) fn no_station(square: Square, locale: Locale) -> String {
    tr!(locale, "there is no station on {}", "{} 不是棋位，不能放棋子", square.say(locale))
}

errors_in_english!(Illegal);
