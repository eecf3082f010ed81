//! The accumulator of the NNUE: each cell's [activations](super::network), and their sums over
//! the board.
//!
//! The updates are incremental and lazy. Only the cells round a new stone are worked out
//! again, and only when the network is asked, so a run of forced moves costs nothing. What an
//! update overwrites is saved, since copying it back is quicker than working it out again.

use super::cell::{ByCell, CellIndex, MAX_NEIGHBOURS};
use super::cell_state::CellState;
use super::network::{Activations, EMBEDDING_SIZE, MAX_ACTIVATION};
use super::rule_tables::{Ban, RuleTables};
use crate::basics::Side;
use crate::system::vectors::with_avx2;

/// How things stood before an update.
struct Checkpoint {
    counted_stones: usize,
    saved_count: usize,
    sums: [i32; 2 * EMBEDDING_SIZE],
}

/// The first layer of the network, for one position.
#[repr(C, align(64))]
pub struct Accumulator {
    /// The activations of a cell that is not empty are all 0.
    pub activations: ByCell<Activations>,
    pub sums: [i32; 2 * EMBEDDING_SIZE],
    /// The highest activations of a cell that is taken (0), empty (1), or forbidden to black (2).
    limits: [Activations; 3],
    /// Every stone, in the order in which they came. The first `counted_stones` are in the sums.
    stones: Vec<CellIndex>,
    counted_stones: usize,
    /// One for each update that has not been taken back.
    checkpoints: Vec<Checkpoint>,
    /// The activations that those updates overwrote.
    saved: Vec<(CellIndex, Activations)>,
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
            stones: Vec::new(),
            counted_stones: 0,
            checkpoints: Vec::new(),
            saved: Vec::new(),
        }
    }

    #[inline]
    pub fn stone_added(&mut self, cell: CellIndex) {
        self.stones.push(cell);
    }

    /// Removes the latest stone. If an update has counted it, that update is taken back.
    #[inline(always)]
    pub fn remove_last_stone(&mut self) {
        self.stones.pop();
        if self.counted_stones <= self.stones.len() {
            return;
        }
        let Some(checkpoint) = self.checkpoints.pop() else { return };
        // A cell may have been saved twice, and its oldest activations must be written last.
        for &(cell, activations) in self.saved[checkpoint.saved_count..].iter().rev() {
            self.activations[cell] = activations;
        }
        self.saved.truncate(checkpoint.saved_count);
        self.counted_stones = checkpoint.counted_stones;
        self.sums = checkpoint.sums;
    }

    /// Brings the activations and the sums up to date.
    pub fn update(&mut self, states: &ByCell<CellState>, tables: &RuleTables) {
        if self.counted_stones == self.stones.len() {
            return;
        }
        self.checkpoints.push(Checkpoint {
            counted_stones: self.counted_stones,
            saved_count: self.saved.len(),
            sums: self.sums,
        });
        while let Some(&stone) = self.stones.get(self.counted_stones) {
            with_avx2(
                #[inline(always)]
                || self.update_round(stone, states, tables),
            );
            self.counted_stones += 1;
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
            let old = &mut self.activations[cell];
            self.saved.push((cell, *old));
            for index in 0..2 * EMBEDDING_SIZE {
                changes[index] = changes[index].wrapping_add(new[index].wrapping_sub(old[index]));
                old[index] = new[index];
            }
        }
        for (index, &change) in changes.iter().enumerate() {
            self.sums[index] = self.sums[index].wrapping_add(i32::from(change));
        }
    }
}
