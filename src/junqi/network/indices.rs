//! Layouts and moves as the protocol has them: points turned round, and an index for each piece.

use std::collections::BTreeMap;

use super::trouble::Trouble;
use super::wire::{Message, PIECES, Spot};
use crate::basics::{Game, Side, Square};
use crate::junqi::layout::Layout;
use crate::junqi::map::Map;
use crate::junqi::moves::Move;
use crate::junqi::rank::Rank;
use crate::junqi::rules::Junqi;
use crate::junqi::variant::BoardKind;

/// The index by which the protocol knows each piece on the board, through one game.
pub(super) struct Indices {
    map: &'static Map,
    /// The side that the peer plays.
    peer: Side,
    by_square: BTreeMap<Square, u8>,
}

impl Indices {
    pub fn new(board: BoardKind, peer: Side) -> Indices {
        Indices { map: Map::of(board), peer, by_square: BTreeMap::new() }
    }

    /// Numbers this end's pieces, and gives the message that says where they stand.
    pub fn write_layout(&mut self, layout: &Layout) -> Message {
        let (own, mut spots) = (!self.peer, Vec::new());
        for (cell, index) in layout.indices().into_iter().enumerate() {
            let (square, index) =
                (self.map.home(own, cell), index.map(|index| index + first_index(own)));
            self.by_square.extend(index.map(|index| (square, index)));
            spots.push(self.outgoing(square, index));
        }
        // Column by column as the sender sees them, which is backwards for the receiver.
        spots.sort_by_key(|spot| std::cmp::Reverse((spot.square.column, spot.square.row)));
        Message::Layout(spots)
    }

    /// Takes in the peer's pieces, if they are a legal layout of its own 25.
    pub fn read_layout(&mut self, spots: &[Spot]) -> Result<Layout, Trouble> {
        let mut cells = [None; 30];
        let mut filled = [false; 30];
        for spot in spots {
            let square = self.incoming(spot);
            let cell = self.map.cell(self.peer, square).filter(|&cell| !filled[cell]);
            let cell = cell.ok_or(Trouble::NotItsPieces)?;
            filled[cell] = true;
            if let Some(index) = spot.index {
                let unused = !self.by_square.values().any(|&used| used == index);
                let rank = index.checked_sub(first_index(self.peer)).and_then(Rank::from_index);
                cells[cell] = Some(rank.filter(|_| unused).ok_or(Trouble::NotItsPieces)?);
                self.by_square.insert(square, index);
            }
        }
        Layout::from_cells(cells).map_err(Trouble::Layout)
    }

    /// Follows a move of this end's, which has led to `after`, and gives its message.
    pub fn write_move(&mut self, chosen: Move, after: &Junqi) -> Message {
        let [left, mover] = self.follow(chosen, after);
        Message::Move {
            to: self.outgoing(chosen.to, left),
            from: self.outgoing(chosen.from, mover),
        }
    }

    /// Plays the peer's move on a copy of `game`, and compares all that it says with that copy.
    pub fn read_move(
        &mut self,
        [from, to]: [Spot; 2],
        game: &Junqi,
    ) -> Result<(Move, Junqi), Trouble> {
        let chosen = Move { from: self.incoming(&from), to: self.incoming(&to) };
        let mut after = game.clone();
        after.play(chosen).map_err(|illegal| Trouble::Move(chosen, illegal))?;
        if self.follow(chosen, &after) != [to.index, from.index] {
            return Err(Trouble::FalseReport(chosen));
        }
        Ok((chosen, after))
    }

    /// Moves a piece's index as the piece moved. Gives the index left on the target, and the mover's.
    fn follow(&mut self, chosen: Move, after: &Junqi) -> [Option<u8>; 2] {
        let (mover, defender) =
            (self.by_square.remove(&chosen.from), self.by_square.remove(&chosen.to));
        let left = match after.last().and_then(|event| event.fight) {
            Some(fight) => fight.survivor(mover, defender).flatten(),
            None => mover,
        };
        self.by_square.extend(left.map(|index| (chosen.to, index)));
        [left, mover]
    }

    /// A datagram's points are as its receiver sees them from the bottom.
    fn outgoing(&self, square: Square, index: Option<u8>) -> Spot {
        Spot { square: self.map.seen_by(self.peer, square), index }
    }

    /// A point off the board stays where it is, for the rules to refuse.
    fn incoming(&self, &Spot { square, .. }: &Spot) -> Square {
        if self.map.contains(square) { self.map.seen_by(!self.peer, square) } else { square }
    }
}

fn first_index(side: Side) -> u8 {
    if side == Side::Red { 0 } else { PIECES }
}
