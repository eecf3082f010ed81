//! A position that always knows what a stone on each empty cell would make.
//!
//! A move changes the shapes of at most 32 cells, or 40 if a five must be exact,
//! so only those are looked at again.

use super::cell::{ByCell, Cell, CellSet, LINES, nth_beyond, nth_neighbour};
use super::knowledge::{Knowledge, Worth};
use super::lines::{Line, Lines};
use super::score::MAX_ESTIMATE;
use super::shape::{Cross, THREATS, Threat};
use super::shape_table::Need;
use crate::basics::{Board, BySide, Side};

const SIDES: [Side; 2] = [Side::Black, Side::White];
/// Weights are this many times finer than points, because hundreds of them are added up.
pub const FINENESS: i32 = 16;

/// Sums over all the empty cells, for one side.
#[derive(Clone, Copy, Default)]
struct Totals {
    as_mover: i32,
    as_waiter: i32,
    /// How many cells make each threat. The count and the set for [`Threat::None`] mean nothing.
    counts: [i16; THREATS],
    /// Which cells make each threat.
    cells: [CellSet; THREATS],
}

/// What is needed to take a move back.
struct Played {
    cell: Cell,
    changes_before: usize,
}

/// A position, and the moves that the search has made to reach it.
pub struct Position<'a> {
    pub knowledge: &'a Knowledge,
    pub lines: Lines,
    /// Whether a five must be exact for either side.
    exact: bool,
    turn: Side,
    empty: CellSet,
    room: i32,
    key: u64,
    /// What each side's stone would make on each empty cell. Other cells hold the dead cross.
    crosses: ByCell<BySide<Cross>>,
    totals: BySide<Totals>,
    played: Vec<Played>,
    /// The totals before each of those moves.
    earlier_totals: Vec<BySide<Totals>>,
    /// The crosses that those moves replaced, oldest first.
    changes: Vec<(Cell, BySide<Cross>)>,
}

impl<'a> Position<'a> {
    pub fn new(board: &Board, turn: Side, knowledge: &'a Knowledge) -> Position<'a> {
        let mut position = Position {
            knowledge,
            lines: Lines::of(board),
            exact: knowledge.needs.0 != [Need::FiveOrMore; 2],
            turn,
            empty: CellSet::default(),
            room: 0,
            key: 0,
            crosses: ByCell::all(BySide::default()),
            totals: BySide::default(),
            played: Vec::new(),
            earlier_totals: Vec::new(),
            changes: Vec::new(),
        };
        for cell in board.empty_squares().map(Cell::of) {
            position.empty.toggle(cell);
            position.room += 1;
            for line in LINES {
                let (stones, along) = position.lines.through(cell, line);
                position.look_again(cell, line, stones, along);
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

    /// A number that tells this position from the others of the same search.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// What `side`'s stone on `cell` would make.
    pub fn cross(&self, cell: Cell, side: Side) -> Cross {
        self.crosses[cell][side]
    }

    pub fn worth(&self, cell: Cell, side: Side) -> &Worth {
        self.knowledge.worth(side, self.cross(cell, side))
    }

    /// On how many cells `side` can make exactly this threat.
    pub fn count(&self, side: Side, threat: Threat) -> i16 {
        self.totals[side].counts[threat as usize]
    }

    /// Whether `side` can make this threat or a stronger one.
    pub fn can_make(&self, side: Side, weakest: Threat) -> bool {
        self.totals[side].counts[weakest as usize..].iter().any(|&count| count > 0)
    }

    /// The cells where `side` makes this threat or a stronger one.
    pub fn cells_making(&self, side: Side, weakest: Threat) -> CellSet {
        self.totals[side].cells[weakest as usize..].iter().fold(CellSet::default(), CellSet::union)
    }

    /// The first cell where `side` makes exactly this threat.
    pub fn find(&self, side: Side, threat: Threat) -> Option<Cell> {
        if self.count(side, threat) == 0 {
            return None;
        }
        self.totals[side].cells[threat as usize].iter().next()
    }

    /// How well the side to move stands, without looking ahead.
    pub fn evaluate(&self) -> i32 {
        let (mover, waiter) = (&self.totals[self.turn], &self.totals[!self.turn]);
        let mut score = self.knowledge.tempo + mover.as_mover + waiter.as_waiter;
        for (totals, weights) in [mover, waiter].into_iter().zip(&self.knowledge.has) {
            // The first threat is `Threat::None`.
            for (&count, &weight) in totals.counts.iter().zip(weights).skip(1) {
                score += i32::from(count != 0) * i32::from(weight);
            }
        }
        (score / FINENESS).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// Puts a stone of the side to move on an empty cell.
    pub fn play(&mut self, cell: Cell) {
        self.played.push(Played { cell, changes_before: self.changes.len() });
        self.earlier_totals.push(self.totals);
        self.toggle(cell, self.turn);
        self.turn = !self.turn;
        self.room -= 1;
        self.changes.push((cell, self.crosses[cell]));
        for side in SIDES {
            self.set_cross(cell, side, Cross::default());
        }
        for line in LINES {
            self.update_neighbours(cell, line);
        }
    }

    /// Looks again at the empty cells within reach of a new stone on one line.
    fn update_neighbours(&mut self, cell: Cell, line: usize) {
        let (stones, along) = self.lines.through(cell, line);
        let mut empty = stones.empty_neighbours(along);
        while empty != 0 {
            let nth = empty.trailing_zeros() as usize;
            self.update(cell.neighbour(line, nth), line, stones, nth_neighbour(along, 1, nth));
            empty &= empty - 1;
        }
        if self.exact {
            for nth in (0..2).filter(|nth| stones.empty_beyond(along) >> nth & 1 == 1) {
                self.update(cell.beyond(line, nth), line, stones, nth_beyond(along, 1, nth));
            }
        }
    }

    #[inline(always)]
    fn update(&mut self, cell: Cell, line: usize, stones: Line, along: usize) {
        self.changes.push((cell, self.crosses[cell]));
        self.look_again(cell, line, stones, along);
    }

    /// Takes back the last move.
    pub fn undo(&mut self) {
        let Some(Played { cell, changes_before }) = self.played.pop() else { return };
        for (changed, crosses) in self.changes.drain(changes_before..) {
            self.crosses[changed] = crosses;
        }
        self.totals = self.earlier_totals[self.played.len()];
        self.earlier_totals.truncate(self.played.len());
        self.room += 1;
        self.turn = !self.turn;
        self.toggle(cell, self.turn);
    }

    /// What `look` finds in the position after a move, which is then taken back.
    pub fn after<T>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        self.play(cell);
        let found = look(self);
        self.undo();
        found
    }

    fn toggle(&mut self, cell: Cell, side: Side) {
        self.lines.toggle(cell, side);
        self.empty.toggle(cell);
        self.key ^= stone_key(cell, side);
    }

    /// Reads both sides' shapes on one line of an empty cell.
    #[inline(always)]
    fn look_again(&mut self, cell: Cell, line: usize, stones: Line, along: usize) {
        for side in SIDES {
            let shape = self.knowledge.shape(side, stones.around(along, side, self.exact));
            self.set_cross(cell, side, self.cross(cell, side).with(line, shape));
        }
    }

    /// Replaces a cell's cross, and keeps the totals true.
    #[inline(always)]
    fn set_cross(&mut self, cell: Cell, side: Side, cross: Cross) {
        let old = *self.knowledge.worth(side, self.cross(cell, side));
        let new = *self.knowledge.worth(side, cross);
        self.crosses[cell][side] = cross;
        let totals = &mut self.totals[side];
        totals.as_mover += i32::from(new.mover) - i32::from(old.mover);
        totals.as_waiter += i32::from(new.waiter) - i32::from(old.waiter);
        totals.counts[old.threat as usize] -= 1;
        totals.counts[new.threat as usize] += 1;
        totals.cells[old.threat as usize].toggle(cell);
        totals.cells[new.threat as usize].toggle(cell);
    }
}

/// A number that looks random, and is always the same for the same stone.
fn stone_key(cell: Cell, side: Side) -> u64 {
    const LARGE_ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let stir = |bits: u64| (bits ^ bits >> 29).wrapping_mul(LARGE_ODD);
    stir(stir(stir((2 * cell.number() + side.index()) as u64)))
}
