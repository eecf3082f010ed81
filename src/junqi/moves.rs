//! Where a piece may go, and why it may not. No rank matters here but the mover's.

use std::fmt;

use super::map::{Map, Station};
use super::piece::Rank;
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

impl Say for Move {
    fn say(&self, locale: Locale) -> String {
        format!("{}-{}", self.from.say(locale), self.to.say(locale))
    }
}

/// The rule that a move breaks. It never depends on a rank that the mover cannot see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BrokenRule {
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

/// Whether a piece of this rank may turn anywhere on the railways, which players call flying.
pub(super) fn can_fly(rank: Rank, variant: Variant) -> bool {
    rank == Rank::Engineer || (rank == Rank::Bomb && variant.flying_bombs)
}

/// Room for this many stations saves a list of them from growing, which the search would feel.
const USUAL_REACH: usize = 32;

/// Finds routes on a board where only the pieces' colours are known. The referee, the computer
/// and the deductions each have a board of their own, and supply the first two methods.
pub(super) trait Routes {
    fn map(&self) -> &Map;

    /// Whose piece stands on `square`.
    fn owner(&self, square: Square) -> Option<Side>;

    /// Where a piece of `side` that is able to move may go, by row and then column.
    fn targets(&self, side: Side, from: Square, flies: bool) -> Vec<Square> {
        if self.map().station(from) == Some(Station::Headquarters) {
            return Vec::new();
        }
        let mut targets = self.reachable(from, flies);
        targets.retain(|&to| self.check_target(side, to).is_ok());
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    /// The stations one step away by road, or any way off by railway with nothing in between.
    /// They may be occupied, and may be listed twice.
    fn reachable(&self, from: Square, flies: bool) -> Vec<Square> {
        let mut reached =
            if flies { self.reachable_with_turns(from) } else { self.reachable_straight(from) };
        reached.extend(self.map().roads(from));
        reached
    }

    /// The stations along each railway from `from`, up to and including the first piece.
    fn reachable_straight(&self, from: Square) -> Vec<Square> {
        let mut reached = Vec::with_capacity(USUAL_REACH);
        for track in self.map().tracks(from) {
            for &stop in track {
                reached.push(stop);
                if self.owner(stop).is_some() {
                    break;
                }
            }
        }
        reached
    }

    /// A flood fill over the railways from `from`, which goes on from every empty station.
    fn reachable_with_turns(&self, from: Square) -> Vec<Square> {
        let mut reached = Vec::new();
        let mut stack = vec![from];
        while let Some(station) = stack.pop() {
            for track in self.map().tracks(station) {
                let next_stop = track[0];
                if next_stop != from && !reached.contains(&next_stop) {
                    reached.push(next_stop);
                    if self.owner(next_stop).is_none() {
                        stack.push(next_stop);
                    }
                }
            }
        }
        reached
    }

    /// A piece may enter an empty station, or attack the other side anywhere but in a camp.
    fn check_target(&self, side: Side, to: Square) -> Result<(), BrokenRule> {
        let Some(owner) = self.owner(to) else { return Ok(()) };
        if owner == side {
            Err(BrokenRule::OwnPiece(to))
        } else if self.map().station(to) == Some(Station::Camp) {
            Err(BrokenRule::SafeInCamp(to))
        } else {
            Ok(())
        }
    }

    /// Checks that a road or railway takes a piece of this rank the whole way.
    fn check_route(&self, chosen: Move, rank: Rank, variant: Variant) -> Result<(), BrokenRule> {
        let Move { from, to } = chosen;
        let flies = can_fly(rank, variant);
        if self.reachable(from, flies).contains(&to) {
            return Ok(());
        }

        // The move is illegal, and the rest only finds the most helpful reason.
        let map = self.map();
        if map.has_mountain_between(from, to) {
            return Err(BrokenRule::Mountain(chosen));
        }
        if !map.is_on_railway(from) || !map.is_on_railway(to) {
            return Err(BrokenRule::TooFar(chosen));
        }
        if flies {
            return Err(BrokenRule::NoFreeTrack(chosen));
        }
        if let Some(track) = map.tracks(from).iter().find(|track| track.contains(&to)) {
            for &stop in track {
                if self.owner(stop).is_some() {
                    return Err(BrokenRule::Blocked(stop));
                }
            }
        }
        Err(BrokenRule::Corner { flying_bombs: variant.flying_bombs })
    }
}

words! { BrokenRule, locale,
    BrokenRule::GameOver => { game_over(locale) },
    BrokenRule::OffBoard(square, board) =>
        { off_board(square, Map::of(board).rows(), Map::of(board).columns(), locale) },
    BrokenRule::NoStation(square) => { no_station(square, locale) },
    BrokenRule::Empty(square) => ("there is no piece on {}", "{} 上没有棋子", square.say(locale)),
    BrokenRule::NotYours(square) =>
        ("the piece on {} is not yours", "{} 上的棋子不是你的", square.say(locale)),
    BrokenRule::NeverMoves(square, rank) =>
        ("{} holds your {}, which never moves",
         "{} 上是{}，不能移动", square.say(locale), rank.say(locale)),
    BrokenRule::InHeadquarters(square) =>
        ("{} is a headquarters, and a piece there never moves",
         "{} 是大本营，里面的棋子不能移动", square.say(locale)),
    BrokenRule::GoesNowhere(square) =>
        ("the move starts and ends on {}", "起点和终点不能都是 {}", square.say(locale)),
    BrokenRule::OwnPiece(square) =>
        ("your own piece is on {}", "{} 上是你自己的棋子", square.say(locale)),
    BrokenRule::SafeInCamp(square) =>
        ("{} is a camp, and a piece there cannot be attacked",
         "{} 是行营，不能进攻行营里的棋子", square.say(locale)),
    BrokenRule::Mountain(Move { from, to }) =>
        ("a mountain stands between {from} and {to}", "{from} 和 {to} 之间有山界，不能通行"),
    BrokenRule::Blocked(square) =>
        ("the railway is blocked at {}", "铁路在 {} 被棋子挡住了", square.say(locale)),
    BrokenRule::NoFreeTrack(Move { from, to }) =>
        ("every railway route from {from} to {to} is blocked",
         "从 {from} 到 {to} 的铁路都被棋子挡住了"),
    BrokenRule::Corner { flying_bombs: false } =>
        ("only an engineer may turn a corner on the railways", "只有工兵可以在铁路上拐弯"),
    BrokenRule::Corner { flying_bombs: true } =>
        ("only an engineer or a bomb may turn a corner on the railways",
         "只有工兵和炸弹可以在铁路上拐弯"),
    BrokenRule::TooFar(Move { from, to }) =>
        ("no railway joins {from} to {to}, and they are not one step apart by road",
         "{from} 和 {to} 之间没有铁路，沿公路一步也走不到"),
}

pub(super) fn no_station(square: Square, locale: Locale) -> String {
    tr!(locale, "there is no station on {}", "{} 不是棋位，不能放棋子", square.say(locale))
}

errors_in_english!(BrokenRule);
