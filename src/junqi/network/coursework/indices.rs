//! Layouts and moves as the coursework's messages, and the peer's checked against the rules.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::wire::{CourseworkMessage, WireSquare};
use crate::basics::{Game, Side, Square, words};
use crate::junqi::layout::{BadLayout, CELLS, Layout};
use crate::junqi::map::Map;
use crate::junqi::moves::{BrokenRule, Move};
use crate::junqi::piece::{ARMY_SIZE, Rank};
use crate::junqi::rules::Junqi;
use crate::junqi::variant::BoardKind;
use crate::network::PeerFoul;

/// The index by which the protocol knows each piece on the board, through one game.
/// With these, layouts and moves are turned into messages and back.
pub(super) struct PieceIndices {
    map: &'static Map,
    peer_side: Side,
    by_square: BTreeMap<Square, u8>,
}

/// Red's pieces have the indices 0 to 24, and green's 25 to 49.
fn first_index(side: Side) -> u8 {
    if side == Side::Red { 0 } else { ARMY_SIZE as u8 }
}

impl PieceIndices {
    pub fn new(peer_side: Side) -> PieceIndices {
        PieceIndices { map: Map::of(BoardKind::Large), peer_side, by_square: BTreeMap::new() }
    }

    /// Numbers this end's pieces, and gives the message that says where they stand.
    pub fn write_layout(&mut self, layout: &Layout) -> CourseworkMessage {
        let own_side = !self.peer_side;
        let mut squares = Vec::new();
        for (cell, index_in_army) in layout.indices().into_iter().enumerate() {
            let square = self.map.home(own_side, cell);
            let index = index_in_army.map(|index| first_index(own_side) + index);
            if let Some(index) = index {
                self.by_square.insert(square, index);
            }
            squares.push(self.wire_square(square, index));
        }
        // Column by column as the sender sees them, which is backwards for the receiver.
        squares.sort_by_key(|sent| Reverse((sent.square.column, sent.square.row)));
        CourseworkMessage::Layout(squares)
    }

    /// Takes in the peer's pieces, if they are a legal layout of its own 25.
    pub fn read_layout(&mut self, squares: &[WireSquare]) -> Result<Layout, CourseworkFoul> {
        let mut cells = [None; CELLS];
        let mut is_listed = [false; CELLS];
        for &received in squares {
            let square = self.board_square(received);
            let cell = self.map.cell(self.peer_side, square).ok_or(CourseworkFoul::NotItsPieces)?;
            if is_listed[cell] {
                return Err(CourseworkFoul::NotItsPieces);
            }
            is_listed[cell] = true;

            let Some(index) = received.index else { continue };
            let rank = index.checked_sub(first_index(self.peer_side)).and_then(Rank::from_index);
            let is_used = self.by_square.values().any(|&used| used == index);
            if rank.is_none() || is_used {
                return Err(CourseworkFoul::NotItsPieces);
            }
            cells[cell] = rank;
            self.by_square.insert(square, index);
        }
        Layout::from_cells(cells).map_err(CourseworkFoul::Layout)
    }

    /// Follows a move of this end's, which has led to `after`, and gives its message.
    pub fn write_move(&mut self, chosen: Move, after: &Junqi) -> CourseworkMessage {
        let (mover, survivor) = self.move_index(chosen, after);
        CourseworkMessage::Move {
            to: self.wire_square(chosen.to, survivor),
            from: self.wire_square(chosen.from, mover),
        }
    }

    /// Plays the peer's move on a copy of `game`, and compares all that the peer says with that
    /// copy. Gives the move and the copy.
    pub fn read_move(
        &mut self,
        from: WireSquare,
        to: WireSquare,
        game: &Junqi,
    ) -> Result<(Move, Junqi), CourseworkFoul> {
        let chosen = Move { from: self.board_square(from), to: self.board_square(to) };
        let mut after = game.clone();
        after.play(chosen).map_err(|rule| CourseworkFoul::Move(chosen, rule))?;
        let (mover, survivor) = self.move_index(chosen, &after);
        if mover != from.index || survivor != to.index {
            return Err(CourseworkFoul::FalseReport(chosen));
        }
        Ok((chosen, after))
    }

    /// Moves a piece's index as the piece moved. Gives that index, and the one left on the target.
    fn move_index(&mut self, chosen: Move, after: &Junqi) -> (Option<u8>, Option<u8>) {
        let mover = self.by_square.remove(&chosen.from);
        let defender = self.by_square.remove(&chosen.to);
        let survivor = match after.last().and_then(|played| played.fight) {
            Some(fight) => fight.survivor(mover, defender).flatten(),
            None => mover,
        };
        if let Some(index) = survivor {
            self.by_square.insert(chosen.to, index);
        }
        (mover, survivor)
    }

    /// A datagram's points are as its receiver sees them from the bottom.
    fn wire_square(&self, square: Square, index: Option<u8>) -> WireSquare {
        WireSquare { square: self.map.seen_by(self.peer_side, square), index }
    }

    /// A point off the board stays where it is, for the rules to refuse.
    fn board_square(&self, received: WireSquare) -> Square {
        if !self.map.contains(received.square) {
            return received.square;
        }
        self.map.seen_by(!self.peer_side, received.square)
    }
}

/// A rule that the other program has broken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum CourseworkFoul {
    /// The peer's layout does not fill its own home with its own pieces, each once.
    NotItsPieces,
    Layout(BadLayout),
    SecondLayout,
    OutOfTurn,
    Move(Move, BrokenRule),
    /// The peer named the wrong piece for a move, or the wrong survivor of a fight.
    FalseReport(Move),
    /// The peer said that it had won, and it had not.
    FalseClaim,
}

words! { CourseworkFoul, locale,
    CourseworkFoul::NotItsPieces =>
        ("its layout is not its own 25 pieces in its own home",
         "布局不是把己方的 25 枚棋子摆在己方阵地上"),
    CourseworkFoul::Layout(bad) => ("its layout is illegal: {}", "布局不合法，{}", bad.say(locale)),
    CourseworkFoul::SecondLayout => ("it changed its layout during the game", "下到一半更换了布局"),
    CourseworkFoul::OutOfTurn => { PeerFoul::OutOfTurn.say(locale) },
    CourseworkFoul::Move(chosen, illegal) =>
        ("its move {chosen} is illegal; it should have been told \"{}\"",
         "{chosen} 这步棋不能走（“{}”）", illegal.say(locale)),
    CourseworkFoul::FalseReport(chosen) =>
        ("it reported the wrong piece or survivor for {chosen}",
         "{chosen} 这步棋报错了棋子或交战结果"),
    CourseworkFoul::FalseClaim => { PeerFoul::FalseClaim.say(locale) },
}
