//! A move that is tried on a copy of the board, and what can be counted afterwards.

use crate::basics::{Board, Game, Side, Square};
use crate::reversi::features::{
    corner_moves, empty_corner_beside, empty_neighbours, is_corner, is_frontier, mobility, region,
    stable_discs,
};
use crate::reversi::rules::{Reversi, make_move, valid_moves};

/// Two moves must differ by this many legal moves or frontier discs, or the difference is no reason.
pub(super) const COUNT_MARGIN: usize = 2;
/// With this many empty squares or fewer, counting moves and frontier discs says little.
const LAST_SQUARES: usize = 10;
/// Parity matters once the empty squares are this few, and fall into small regions.
const PARITY_SQUARES: usize = 18;
const SMALL_REGION: usize = 5;

/// One legal move of `side`, and the board `after` it.
pub(super) struct Trial<'a> {
    game: &'a Reversi,
    pub side: Side,
    pub square: Square,
    /// The moves that the search expects next, if it has looked at this move.
    pub then: &'a [Square],
    pub after: Board,
}

impl<'a> Trial<'a> {
    /// `square` must be a legal move.
    pub fn new(game: &'a Reversi, square: Square, then: &'a [Square]) -> Trial<'a> {
        let side = game.turn();
        let mut after = game.board().clone();
        make_move(&mut after, square, side);
        Trial { game, side, square, then, after }
    }

    pub fn before(&self) -> &Board {
        self.game.board()
    }

    /// Each of the other legal moves.
    pub fn alternatives(&self) -> Vec<Trial<'a>> {
        let mut others = Vec::new();
        for square in self.game.moves() {
            if square != self.square {
                others.push(Trial::new(self.game, square, &[]));
            }
        }
        others
    }

    pub fn is_near_the_end(&self) -> bool {
        self.before().empty_squares().count() <= LAST_SQUARES
    }

    pub fn takes_corner(&self) -> bool {
        is_corner(self.before(), self.square)
    }

    /// The corners that the other side can take next.
    pub fn corners_offered(&self) -> Vec<Square> {
        corner_moves(&self.after, !self.side)
    }

    /// Whether the move offers a corner, or stands beside an empty one.
    pub fn risks_corner(&self) -> bool {
        !self.corners_offered().is_empty()
            || empty_corner_beside(&self.after, self.square).is_some()
    }

    /// The corners that the mover can take next, whatever the other side replies.
    pub fn corners_assured(&self) -> Vec<Square> {
        let replies: Vec<Square> = valid_moves(&self.after, !self.side).collect();
        let mut corners = corner_moves(&self.after, self.side);
        for reply in replies {
            let mut board = self.after.clone();
            make_move(&mut board, reply, !self.side);
            let still_open = corner_moves(&board, self.side);
            corners.retain(|corner| still_open.contains(corner));
        }
        corners
    }

    /// How many moves the other side has next.
    pub fn replies(&self) -> usize {
        mobility(&self.after, !self.side)
    }

    /// How many moves the mover would have, if it could move again.
    pub fn own_moves(&self) -> usize {
        mobility(&self.after, self.side)
    }

    /// The replies that the other side did not have before.
    pub fn moves_opened(&self) -> Vec<Square> {
        let old: Vec<Square> = valid_moves(self.before(), !self.side).collect();
        valid_moves(&self.after, !self.side).filter(|reply| !old.contains(reply)).collect()
    }

    /// Whether the other side must pass, in a game that goes on.
    pub fn forces_pass(&self) -> bool {
        self.replies() == 0 && self.own_moves() > 0
    }

    /// How many of the discs that the move places and flips are stable.
    pub fn stable_discs_won(&self) -> usize {
        let mut stable = stable_discs(&self.after, self.side);
        stable.retain(|&disc| self.before().at(disc) != Some(self.side));
        stable.len()
    }

    pub fn frontier_flips(&self) -> usize {
        let mut flips = self.game.flips(self.square);
        flips.retain(|&disc| is_frontier(&self.after, disc));
        flips.len()
    }

    /// How many empty squares the flipped discs touch. Players call this the move's openness.
    pub fn openness(&self) -> usize {
        let mut touched = Vec::new();
        for disc in self.game.flips(self.square) {
            touched.extend(empty_neighbours(&self.after, disc));
        }
        touched.sort();
        touched.dedup();
        touched.len()
    }

    /// The size of the move's region, if it is a small one among several, late in the game.
    pub fn small_region(&self) -> Option<usize> {
        let empties = self.before().empty_squares().count();
        let size = region(self.before(), self.square).len();
        if empties <= PARITY_SQUARES && size <= SMALL_REGION && size < empties {
            Some(size)
        } else {
            None
        }
    }

    /// The other side's expected reply, and how many stable discs that wins.
    pub fn stable_discs_of_reply(&self) -> Option<(Square, usize)> {
        let &reply = self.then.first()?;
        let game = self.game_after()?;
        if game.turn() == self.side {
            return None;
        }
        Some((reply, Trial::new(&game, reply, &[]).stable_discs_won()))
    }

    /// The game after this move.
    fn game_after(&self) -> Option<Reversi> {
        let mut game = self.game.clone();
        game.play(self.square).ok()?;
        Some(game)
    }

    /// The side that plays on `square` in the expected line, if either does.
    pub fn who_takes(&self, square: Square) -> Option<Side> {
        let mut game = self.game_after()?;
        for &next in self.then {
            if next == square {
                return Some(game.turn());
            }
            game.play(next).ok()?;
        }
        None
    }

    /// The expected line up to the first corner that `side` takes, if that comes `within` so
    /// many moves after this one.
    pub fn line_to_corner(&self, side: Side, within: usize) -> Option<Vec<Square>> {
        let mut game = self.game_after()?;
        let mut line = vec![self.square];
        for &next in self.then.iter().take(within) {
            let mover = game.turn();
            game.play(next).ok()?;
            line.push(next);
            if mover == side && is_corner(game.board(), next) {
                return Some(line);
            }
        }
        None
    }
}
