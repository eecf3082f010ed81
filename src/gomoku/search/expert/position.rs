//! The position that the search works on, with moves made and unmade in place. It always knows
//! what a stone on each empty cell would make.
//!
//! The updates are incremental. A move changes the shapes of at most 32 cells, or 40 if a five
//! must be exact, so only those are looked at again.

use super::accumulator::Accumulator;
use super::cell::{ByCell, CellIndex, CellSet, MAX_NEIGHBOURS};
use super::cell_state::{CellState, ThreatMap};
use super::rule_tables::RuleTables;
use super::shape::{Cross, Threat, ThreatSet};
use crate::basics::{Board, BySide, Side, Square};
use crate::system::vectors::with_avx2;

/// What is needed to take a move back: its cell, and all that it changed, as it was before.
struct UndoRecord {
    cell: CellIndex,
    threats: BySide<ThreatSet>,
    state: CellState,
    neighbours: [CellState; MAX_NEIGHBOURS],
}

/// A position, and the moves that the search has made to reach it.
pub struct SearchPosition<'a> {
    pub tables: &'a RuleTables<'a>,
    turn: Side,
    empty_cells: CellSet,
    empty_count: i32,
    /// The Zobrist hash of the stones: the XOR of a random-looking number for each.
    stones_key: u64,
    states: ByCell<CellState>,
    threat_map: ThreatMap,
    /// The threats that each side can make somewhere.
    threats: BySide<ThreatSet>,
    accumulator: Accumulator,
    /// The first `moves_made` records are in use. The rest are kept, since they are costly to make.
    undo_stack: Vec<UndoRecord>,
    moves_made: usize,
}

impl<'a> SearchPosition<'a> {
    pub fn new(board: &Board, turn: Side, tables: &'a RuleTables) -> SearchPosition<'a> {
        let last = board.size() - 1;
        let mut position = SearchPosition {
            tables,
            turn,
            empty_cells: CellSet::default(),
            empty_count: 0,
            stones_key: 0,
            states: ByCell::filled_with(CellState::default()),
            threat_map: ThreatMap::new(CellIndex::of(Square::new(last, last))),
            threats: BySide::default(),
            accumulator: Accumulator::new(),
            undo_stack: Vec::new(),
            moves_made: 0,
        };
        for square in board.squares() {
            let cell = CellIndex::of(square);
            position.states[cell] = CellState::on_empty_board(square, board.size(), tables);
            position.empty_cells.toggle(cell);
            position.empty_count += 1;
        }
        for square in board.squares() {
            if let Some(side) = board.at(square) {
                position.put_stone(CellIndex::of(square), side);
            }
        }
        position
    }

    #[inline]
    pub fn turn(&self) -> Side {
        self.turn
    }

    #[inline]
    pub fn empty_cells(&self) -> CellSet {
        self.empty_cells
    }

    #[inline]
    pub fn empty_count(&self) -> i32 {
        self.empty_count
    }

    /// A hash that tells this position from the others on the same board.
    #[inline]
    pub fn key(&self) -> u64 {
        self.stones_key ^ self.turn.index() as u64
    }

    #[inline]
    pub fn state(&self, cell: CellIndex) -> &CellState {
        &self.states[cell]
    }

    /// What `side`'s stone on `cell` would make. On a cell that is not empty, that is nothing.
    #[inline]
    pub fn cross(&self, cell: CellIndex, side: Side) -> Cross {
        let state = self.state(cell);
        if state.is_empty { state.crosses[side] } else { Cross::default() }
    }

    /// The threats that each side can make somewhere.
    #[inline]
    pub fn threats(&self) -> BySide<ThreatSet> {
        self.threats
    }

    /// Whether `side` can make the `weakest` threat or a stronger one.
    #[inline]
    pub fn can_make(&self, side: Side, weakest: Threat) -> bool {
        self.threats[side].intersects(ThreatSet::at_least(weakest))
    }

    /// The cells where `side` makes the `weakest` threat or a stronger one.
    #[inline]
    pub fn cells_making(&self, side: Side, weakest: Threat) -> CellSet {
        self.threat_map.cells(side, ThreatSet::at_least(weakest))
    }

    /// The first cell where `side` makes exactly this threat.
    #[inline]
    pub fn find(&self, side: Side, threat: Threat) -> Option<CellIndex> {
        let wanted = ThreatSet::only(threat);
        if !self.threats[side].intersects(wanted) {
            return None;
        }
        self.threat_map.cells(side, wanted).into_iter().next()
    }

    /// The static evaluation: how well the side to move stands, without looking ahead.
    pub fn evaluate(&mut self) -> i32 {
        self.accumulator.update(&self.states, self.tables);
        with_avx2(
            #[inline(always)]
            || self.tables.network.value(self.turn, &self.accumulator.sums, self.threats),
        )
    }

    /// The legal moves among `cells`, ranked by the network's policy.
    pub fn ranked_moves(&mut self, cells: CellSet) -> RankedMoves {
        self.accumulator.update(&self.states, self.tables);
        let network = &self.tables.network;
        let activations = &self.accumulator.activations;
        with_avx2(
            #[inline(always)]
            || {
                let mut moves = RankedMoves::new();
                for cell in cells {
                    if self.allows(cell) {
                        let threats = self.states[cell].threats;
                        moves.add(cell, network.policy(self.turn, &activations[cell], threats));
                    }
                }
                moves
            },
        )
    }

    /// Puts a stone of the side to move on an empty cell.
    #[inline]
    pub fn play(&mut self, cell: CellIndex) {
        self.put_stone(cell, self.turn);
        self.moves_made += 1;
        self.turn = !self.turn;
    }

    fn put_stone(&mut self, cell: CellIndex, side: Side) {
        self.toggle_stone(cell, side);
        self.empty_count -= 1;
        self.accumulator.stone_added(cell);

        let state = self.states[cell];
        if self.undo_stack.len() == self.moves_made {
            let neighbours = [state; MAX_NEIGHBOURS];
            self.undo_stack.push(UndoRecord { cell, threats: self.threats, state, neighbours });
        }
        let record = &mut self.undo_stack[self.moves_made];
        record.cell = cell;
        record.threats = self.threats;
        record.state = state;

        self.states[cell] = CellState { is_empty: false, threats: BySide::default(), ..state };
        self.threat_map.set(cell, BySide::default());
        self.threats = with_avx2(
            #[inline(always)]
            || {
                let tables = self.tables;
                let states = &mut self.states;
                let threat_map = &mut self.threat_map;
                let mut saved = 0;
                cell.for_each_neighbour(
                    tables.needs_exact_five(),
                    #[inline(always)]
                    |neighbour, line, steps| {
                        let state = &mut states[neighbour];
                        record.neighbours[saved] = *state;
                        saved += 1;
                        state.set_line(line, state.lines[line].with_stone(steps, side), tables);
                        threat_map.set(neighbour, state.threats);
                    },
                );
                threat_map.anywhere()
            },
        );
    }

    /// Takes back the last move.
    pub fn undo(&mut self) {
        let Some(last) = self.moves_made.checked_sub(1) else { return };
        let UndoRecord { cell, threats, state, .. } = self.undo_stack[last];
        self.moves_made = last;
        self.turn = !self.turn;
        self.threats = threats;
        self.toggle_stone(cell, self.turn);
        self.empty_count += 1;
        self.states[cell] = state;
        self.threat_map.set(cell, state.threats);
        with_avx2(
            #[inline(always)]
            || {
                self.accumulator.remove_last_stone();
                let saved_states = &self.undo_stack[last].neighbours;
                let mut restored = 0;
                cell.for_each_neighbour(
                    self.tables.needs_exact_five(),
                    #[inline(always)]
                    |neighbour, _, _| {
                        self.states[neighbour] = saved_states[restored];
                        self.threat_map.set(neighbour, saved_states[restored].threats);
                        restored += 1;
                    },
                );
            },
        );
    }

    /// Adds a stone to the hash and takes its cell from the empty ones, or does the reverse.
    #[inline]
    fn toggle_stone(&mut self, cell: CellIndex, side: Side) {
        self.empty_cells.toggle(cell);
        self.stones_key ^= zobrist_key(cell, side);
    }
}

/// A number that looks random, and is always the same for the same stone.
#[inline]
fn zobrist_key(cell: CellIndex, side: Side) -> u64 {
    const LARGE_ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let mut key = (2 * cell.number() + side.index() + 1) as u64;
    for _ in 0..3 {
        key = (key ^ (key >> 29)).wrapping_mul(LARGE_ODD);
    }
    key
}

/// Moves that come out most promising first. Most searches need just the first few, so the list
/// is sorted only as far as it is used, by selection sort.
pub struct RankedMoves {
    /// Each move with its priority. The first `taken` have come out, in that order.
    moves: Vec<(CellIndex, i32)>,
    taken: usize,
}

impl RankedMoves {
    /// Few positions have more moves worth trying than this.
    const USUAL_COUNT: usize = 128;

    #[inline]
    fn new() -> RankedMoves {
        RankedMoves { moves: Vec::with_capacity(RankedMoves::USUAL_COUNT), taken: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, cell: CellIndex, priority: i32) {
        self.moves.push((cell, priority));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// Adds a bonus to each move's priority.
    pub fn add_bonuses(&mut self, bonus_for: impl Fn(CellIndex) -> i32) {
        for (cell, priority) in &mut self.moves {
            *priority += bonus_for(*cell);
        }
    }

    /// The highest priority among the moves that have not come out.
    #[inline]
    pub fn highest_priority(&self) -> i32 {
        let mut highest = i32::MIN;
        for &(_, priority) in &self.moves[self.taken..] {
            highest = highest.max(priority);
        }
        highest
    }

    /// Takes out the most promising move that is left, with its priority.
    #[inline]
    pub fn take_best(&mut self) -> Option<(CellIndex, i32)> {
        // Finding the highest priority first, and then its place, needs no unpredictable `if`.
        let highest = self.highest_priority();
        let rest = &mut self.moves[self.taken..];
        let place = rest.iter().position(|&(_, priority)| priority == highest)?;
        rest.swap(0, place);
        self.taken += 1;
        Some(rest[0])
    }

    /// The moves that came out before the latest one.
    pub fn earlier(&self) -> impl Iterator<Item = CellIndex> {
        self.moves[..self.taken.saturating_sub(1)].iter().map(|&(cell, _)| cell)
    }
}

impl Iterator for RankedMoves {
    type Item = CellIndex;

    #[inline]
    fn next(&mut self) -> Option<CellIndex> {
        let (cell, _) = self.take_best()?;
        Some(cell)
    }
}
