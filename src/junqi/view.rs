//! What one player may know. A view holds no hidden rank, so nothing made from it can leak one.

use super::grid::Grid;
use super::rules::{Event, Piece};
use super::{Junqi, Layout, Map, Move, Options, Rank};
use crate::{Game, Side, Square};

/// A piece as a player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seen {
    pub side: Side,
    /// `None` if the rank is hidden.
    pub rank: Option<Rank>,
}

/// A game as one player sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct View {
    options: Options,
    side: Side,
    /// The pieces before the first move, as they were seen then.
    pub(super) start: Grid<Seen>,
    pieces: Grid<Seen>,
    pub(super) history: Vec<Event>,
    fighters: Option<[Seen; 2]>,
    pub(super) quiet_moves: u32,
    moves: Vec<Move>,
}

impl Junqi {
    /// The game from `side`'s seat with every rank shown.
    pub fn open_view(&self, side: Side) -> View {
        View::of_game(self, side, &Junqi::SIDES)
    }

    /// The game from red's seat with only what both players know.
    pub fn spectator_view(&self) -> View {
        View::of_game(self, Side::Red, &[])
    }
}

impl View {
    /// The game from `side`'s seat, knowing the ranks of the sides in `known` and any shown flag.
    pub(super) fn of_game(game: &Junqi, side: Side, known: &[Side]) -> View {
        let see = |Piece { side, rank }| Seen { side, rank: known.contains(&side).then_some(rank) };
        let see_all = |pieces: &Grid<Piece>| -> Grid<Seen> {
            pieces.iter().map(|(square, &piece)| (square, see(piece))).collect()
        };
        let mut pieces = see_all(&game.pieces);
        for side in Junqi::SIDES {
            if let Some(square) = game.shown_flag(side) {
                pieces.set(square, Some(Seen { side, rank: Some(Rank::Flag) }));
            }
        }
        // The list of moves would give away which pieces are mines and engineers.
        let to_move = game.turn() == side && known.contains(&side);
        View {
            options: game.options(),
            side,
            start: see_all(&game.start),
            pieces,
            history: game.history.clone(),
            fighters: game.fighters.map(|fighters| fighters.map(see)),
            quiet_moves: game.quiet_moves,
            moves: if to_move { game.moves() } else { Vec::new() },
        }
    }

    /// A board with nothing on it but `side`'s layout.
    pub fn of_layout(options: Options, side: Side, layout: &Layout) -> View {
        let pieces = layout.pieces(Map::of(options.board), side);
        let pieces: Grid<Seen> =
            pieces.map(|(square, piece)| (square, Seen { side, rank: Some(piece.rank) })).collect();
        View {
            options,
            side,
            start: pieces.clone(),
            pieces,
            history: Vec::new(),
            fighters: None,
            quiet_moves: 0,
            moves: Vec::new(),
        }
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn map(&self) -> &'static Map {
        Map::of(self.options.board)
    }

    /// The side in whose seat the viewer sits.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The piece on `square`.
    pub fn at(&self, square: Square) -> Option<Seen> {
        self.pieces.get(square).copied()
    }

    /// The last move, and what came of it.
    pub fn last(&self) -> Option<Event> {
        self.history.last().copied()
    }

    /// The attacker and the defender, if the last move was a fight.
    pub fn fighters(&self) -> Option<[Seen; 2]> {
        self.fighters
    }

    /// The viewer's legal moves. There are none unless it is the viewer's turn.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}
