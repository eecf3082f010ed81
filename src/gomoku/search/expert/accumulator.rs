//! The accumulator of the NNUE: each cell's [activations](super::network), and their sums over
//! the board.
//!
//! The updates are incremental and lazy. Only the cells round a changed stone are worked out
//! again, and only when the network is asked, so a run of forced moves costs nothing.

use super::cell::{ByCell, CellIndex, MAX_NEIGHBOURS};
use super::cell_state::CellState;
use super::network::{Activations, EMBEDDING_SIZE, MAX_ACTIVATION};
use super::rule_tables::{Ban, RuleTables};
use crate::basics::Side;
use crate::system::vectors::with_avx2;

/// The first layer of the network, for one position.
#[repr(C, align(64))]
pub struct Accumulator {
    /// The activations of a cell that is not empty are all 0.
    pub activations: ByCell<Activations>,
    pub sums: [i32; 2 * EMBEDDING_SIZE],
    /// The highest activations of a cell that is taken (0), empty (1), or forbidden to black (2).
    limits: [Activations; 3],
    /// Stones that have come or gone since the last update.
    changed_stones: Vec<CellIndex>,
}

impl Accumulator {
    /// The accumulator of an empty board: a line without stones adds nothing.
    pub fn new() -> Accumulator {
        let taken = [0; 2 * EMBEDDING_SIZE];
        let empty = [MAX_ACTIVATION; 2 * EMBEDDING_SIZE];
        let mut forbidden_to_black = empty;
        forbidden_to_black[..EMBEDDING_SIZE].fill(0);
        Accumulator {
            activations: ByCell::filled_with([0; 2 * EMBEDDING_SIZE]),
            sums: [0; 2 * EMBEDDING_SIZE],
            limits: [taken, empty, forbidden_to_black],
            changed_stones: Vec::new(),
        }
    }

    #[inline]
    pub fn stone_added(&mut self, cell: CellIndex) {
        self.changed_stones.push(cell);
    }

    /// A stone that is removed before any update has counted it costs nothing.
    #[inline]
    pub fn stone_removed(&mut self, cell: CellIndex) {
        if self.changed_stones.last() == Some(&cell) {
            self.changed_stones.pop();
        } else {
            self.changed_stones.push(cell);
        }
    }

    /// Brings the activations and the sums up to date.
    pub fn update(&mut self, states: &ByCell<CellState>, tables: &RuleTables) {
        while let Some(stone) = self.changed_stones.pop() {
            with_avx2(
                #[inline(always)]
                || self.update_round(stone, states, tables),
            );
        }
    }

    /// Works out again the activations of `centre` and of its empty neighbours.
    #[inline(always)]
    fn update_round(&mut self, centre: CellIndex, states: &ByCell<CellState>, tables: &RuleTables) {
        let has_bans = tables.restricts(Side::Black);
        // Each neighbour is written to the list, but the list grows only if it is empty. That is
        // quicker than an `if` that the processor cannot predict.
        let mut cells = [centre; MAX_NEIGHBOURS + 1];
        let mut count = 1;
        centre.for_each_neighbour(
            has_bans,
            #[inline(always)]
            |neighbour, _, _| {
                cells[count] = neighbour;
                count += usize::from(states[neighbour].is_empty);
            },
        );

        // No sum can overflow, and `wrapping_add` spares a debug build the check.
        let mut changes = [0_i16; 2 * EMBEDDING_SIZE];
        for &cell in &cells[..count] {
            let state = &states[cell];
            let is_banned = has_bans && tables.ban(state.crosses[Side::Black]) != Ban::No;
            let limit = &self.limits[usize::from(state.is_empty) << usize::from(is_banned)];
            let new = tables.network.activations(&state.lines, limit);
            let old = self.activations[cell];
            self.activations[cell] = new;
            for index in 0..2 * EMBEDDING_SIZE {
                changes[index] = changes[index].wrapping_add(new[index].wrapping_sub(old[index]));
            }
        }
        for (index, &change) in changes.iter().enumerate() {
            self.sums[index] = self.sums[index].wrapping_add(i32::from(change));
        }
    }
}
