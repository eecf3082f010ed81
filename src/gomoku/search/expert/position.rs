//! A position that always knows what a stone on each empty cell would make.
//!
//! A move changes the shapes of at most 32 cells, or 40 if a five must be exact,
//! so only those are looked at again.

use super::cell::{ByCell, Cell, CellSet, MOST_SEERS};
use super::evaluation::Evaluation;
use super::knowledge::Knowledge;
use super::moves::Moves;
use super::shape::{Cross, Threat, Threats};
use super::spot::Spot;
use super::threat_map::ThreatMap;
use crate::basics::{Board, BySide, Side, Square};
use crate::system::vectors::with_avx2;

/// What is needed to take a move back: the cell, and all else as it was before.
#[derive(Clone)]
struct Played {
    cell: Cell,
    threats: BySide<Threats>,
    spot: Spot,
    seers: [Spot; MOST_SEERS],
}

/// A position, and the moves that the search has made to reach it.
pub struct Position<'a> {
    pub knowledge: &'a Knowledge<'a>,
    turn: Side,
    empty: CellSet,
    room: i32,
    key: u64,
    spots: ByCell<Spot>,
    map: ThreatMap,
    /// The threats that each side can make somewhere.
    threats: BySide<Threats>,
    evaluation: Evaluation,
    /// The first `moves` of these are in use. The rest are kept, since they are costly to make.
    played: Vec<Played>,
    moves: usize,
}

impl<'a> Position<'a> {
    pub fn new(board: &Board, turn: Side, knowledge: &'a Knowledge) -> Position<'a> {
        let last = board.size() - 1;
        let mut position = Position {
            knowledge,
            turn,
            empty: CellSet::default(),
            room: 0,
            key: 0,
            spots: ByCell::all(Spot::default()),
            map: ThreatMap::new(Cell::of(Square::new(last, last))),
            threats: BySide::default(),
            evaluation: Evaluation::new(),
            played: Vec::new(),
            moves: 0,
        };
        for square in board.squares() {
            position.spots[Cell::of(square)] = Spot::clear(square, board.size(), knowledge);
            position.empty.toggle(Cell::of(square));
            position.room += 1;
        }
        for square in board.squares() {
            if let Some(side) = board.at(square) {
                position.put(Cell::of(square), side);
            }
        }
        position
    }

    pub fn turn(&self) -> Side {
        self.turn
    }

    pub fn empty_cells(&self) -> CellSet {
        self.empty
    }

    /// How many cells are empty.
    pub fn room(&self) -> i32 {
        self.room
    }

    /// A number that tells this position from the others on the same board.
    pub fn key(&self) -> u64 {
        self.key ^ self.turn.index() as u64
    }

    pub fn spot(&self, cell: Cell) -> &Spot {
        &self.spots[cell]
    }

    /// What `side`'s stone on `cell` would make. On a cell that is not empty, that is nothing.
    pub fn cross(&self, cell: Cell, side: Side) -> Cross {
        let spot = self.spot(cell);
        if spot.is_empty { spot.crosses[side] } else { Cross::default() }
    }

    /// The threats that each side can make somewhere.
    pub fn threats(&self) -> BySide<Threats> {
        self.threats
    }

    /// Whether `side` can make this threat or a stronger one.
    pub fn can_make(&self, side: Side, weakest: Threat) -> bool {
        self.threats[side].meets(Threats::from_weakest(weakest))
    }

    /// The cells where `side` makes this threat or a stronger one.
    pub fn cells_making(&self, side: Side, weakest: Threat) -> CellSet {
        self.map.cells(side, Threats::from_weakest(weakest))
    }

    /// The first cell where `side` makes exactly this threat.
    #[inline]
    pub fn find(&self, side: Side, threat: Threat) -> Option<Cell> {
        if !self.threats[side].meets(threat.into()) {
            return None;
        }
        self.map.cells(side, threat.into()).iter().next()
    }

    /// How well the side to move stands, without looking ahead.
    pub fn evaluate(&mut self) -> i32 {
        self.evaluation.catch_up(&self.spots, self.knowledge);
        with_avx2(
            #[inline(always)]
            || self.knowledge.network.score(self.turn, &self.evaluation.sums, self.threats),
        )
    }

    /// The legal moves among `cells`, the most promising first.
    pub fn ranked(&mut self, cells: CellSet) -> Moves {
        self.evaluation.catch_up(&self.spots, self.knowledge);
        let (network, traits) = (&self.knowledge.network, &self.evaluation.traits);
        with_avx2(
            #[inline(always)]
            || {
                let mut moves = Moves::new();
                for cell in cells.iter().filter(|&cell| self.allows(cell)) {
                    moves.add(
                        cell,
                        network.promise(self.turn, &traits[cell], self.spots[cell].threats),
                    );
                }
                moves
            },
        )
    }

    /// Puts a stone of the side to move on an empty cell.
    pub fn play(&mut self, cell: Cell) {
        self.put(cell, self.turn);
        self.moves += 1;
        self.turn = !self.turn;
    }

    fn put(&mut self, cell: Cell, side: Side) {
        self.toggle(cell, side);
        self.room -= 1;
        self.evaluation.note_stone(cell);
        let spot = self.spots[cell];
        if self.played.len() == self.moves {
            self.played.push(Played {
                cell,
                threats: self.threats,
                spot,
                seers: [spot; MOST_SEERS],
            });
        }
        let played = &mut self.played[self.moves];
        (played.cell, played.threats, played.spot) = (cell, self.threats, spot);
        self.spots[cell] = Spot { is_empty: false, threats: BySide::default(), ..spot };
        self.map.set(cell, BySide::default());
        self.threats = with_avx2(
            #[inline(always)]
            || {
                let (knowledge, spots, map) = (self.knowledge, &mut self.spots, &mut self.map);
                let mut nth = 0;
                cell.for_each_seer(
                    knowledge.is_exact(),
                    #[inline(always)]
                    |seer, line, steps| {
                        let spot = &mut spots[seer];
                        played.seers[nth] = *spot;
                        nth += 1;
                        spot.see(line, spot.sights[line].with(steps, side), knowledge);
                        map.set(seer, spot.threats);
                    },
                );
                map.anywhere()
            },
        );
    }

    /// Takes back the last move.
    pub fn undo(&mut self) {
        let Some(last) = self.moves.checked_sub(1) else { return };
        let Played { cell, threats, spot, .. } = self.played[last];
        (self.moves, self.turn, self.threats) = (last, !self.turn, threats);
        self.toggle(cell, self.turn);
        self.room += 1;
        self.evaluation.note_removal(cell);
        self.spots[cell] = spot;
        self.map.set(cell, spot.threats);
        with_avx2(
            #[inline(always)]
            || {
                let (seers, mut nth) = (&self.played[last].seers, 0);
                cell.for_each_seer(
                    self.knowledge.is_exact(),
                    #[inline(always)]
                    |seer, _, _| {
                        self.spots[seer] = seers[nth];
                        self.map.set(seer, seers[nth].threats);
                        nth += 1;
                    },
                );
            },
        );
    }

    /// What `look` finds in the position after a move, which is then taken back.
    pub fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        self.play(cell);
        let found = look(self);
        self.undo();
        found
    }

    fn toggle(&mut self, cell: Cell, side: Side) {
        self.empty.toggle(cell);
        self.key ^= stone_key(cell, side);
    }
}

/// A number that looks random, and is always the same for the same stone.
fn stone_key(cell: Cell, side: Side) -> u64 {
    const LARGE_ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let stir = |bits: u64| (bits ^ bits >> 29).wrapping_mul(LARGE_ODD);
    stir(stir(stir((2 * cell.number() + side.index() + 1) as u64)))
}
