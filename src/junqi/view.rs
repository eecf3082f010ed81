//! What one player may know. A view holds no hidden rank, so nothing made from it can leak one.

use std::sync::Arc;

use super::grid::Grid;
use super::layout::Layout;
use super::map::Map;
use super::moves::Move;
use super::piece::{FightResult, Rank, SeenPiece};
use super::variant::Variant;
use crate::basics::{BySide, Side, Square};

/// A game as one player sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub(super) variant: Variant,
    pub(super) side: Side,
    /// The pieces before the first move, as they were seen then.
    pub(super) start: Grid<SeenPiece>,
    /// Whether the game began from two layouts, rather than from a position that was set up.
    pub(super) from_layouts: bool,
    pub(super) pieces: Grid<SeenPiece>,
    pub(super) history: Arc<Vec<PlayedMove>>,
    pub(super) fighters: Option<[SeenPiece; 2]>,
    /// The moves since the last fight, both sides counted.
    pub(super) quiet_moves: u32,
    pub(super) moves: Vec<Move>,
}

impl View {
    /// A board with nothing on it but `side`'s layout.
    pub fn of_layout(variant: Variant, side: Side, layout: &Layout) -> View {
        let mut pieces = Grid::empty();
        for (square, rank) in layout.pieces(Map::of(variant.board), side) {
            pieces.set(square, Some(SeenPiece { side, rank: Some(rank) }));
        }
        View {
            variant,
            side,
            start: pieces.clone(),
            from_layouts: true,
            pieces,
            history: Arc::default(),
            fighters: None,
            quiet_moves: 0,
            moves: Vec::new(),
        }
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn map(&self) -> &'static Map {
        Map::of(self.variant.board)
    }

    /// The side in whose seat the viewer sits.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The piece on `square`.
    pub fn at(&self, square: Square) -> Option<SeenPiece> {
        self.pieces.get(square).copied()
    }

    /// Where the viewer has a piece of this rank.
    pub fn find_own(&self, rank: Rank) -> Option<Square> {
        let wanted = SeenPiece { side: self.side, rank: Some(rank) };
        let (square, _) = self.pieces.iter().find(|&(_, &piece)| piece == wanted)?;
        Some(square)
    }

    /// The last move, and what came of it.
    pub fn last(&self) -> Option<PlayedMove> {
        self.history.last().copied()
    }

    /// The attacker and the defender, if the last move was a fight.
    pub fn fighters(&self) -> Option<[SeenPiece; 2]> {
        self.fighters
    }

    /// The viewer's legal moves. There are none unless it is the viewer's turn.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

/// A move as both players saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlayedMove {
    pub side: Side,
    pub chosen: Move,
    pub fight: Option<FightResult>,
    /// Where each side's flag stands, if this move caused it to be shown.
    pub flags_shown: BySide<Option<Square>>,
}
