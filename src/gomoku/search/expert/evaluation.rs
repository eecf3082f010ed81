//! Each cell's [traits](super::network) and their sums, worked out no sooner than they are wanted.

use super::cell::{ByCell, Cell, MOST_SEERS};
use super::knowledge::{Ban, Knowledge};
use super::network::{HIGHEST, TRAITS, Traits};
use super::spot::Spot;
use crate::basics::Side;
use crate::system::vectors::with_avx2;

/// What the network has made of a position.
#[repr(C, align(64))]
pub struct Evaluation {
    /// A cell that is not empty has none.
    pub traits: ByCell<Traits>,
    pub sums: [i32; 2 * TRAITS],
    /// The highest traits of a cell that is taken, that is empty, and that black may not play on.
    limits: [Traits; 3],
    /// Stones that have come or gone since the traits were worked out.
    changes: Vec<Cell>,
}

impl Evaluation {
    /// That of an empty board: a line without stones adds nothing.
    pub fn new() -> Evaluation {
        let only_white = std::array::from_fn(|nth| if nth < TRAITS { 0 } else { HIGHEST });
        Evaluation {
            traits: ByCell::all([0; 2 * TRAITS]),
            sums: [0; 2 * TRAITS],
            limits: [[0; 2 * TRAITS], [HIGHEST; 2 * TRAITS], only_white],
            changes: Vec::new(),
        }
    }

    pub fn note_stone(&mut self, cell: Cell) {
        self.changes.push(cell);
    }

    /// A stone that goes before anyone has asked about it costs nothing.
    pub fn note_removal(&mut self, cell: Cell) {
        if self.changes.last() == Some(&cell) {
            self.changes.pop();
        } else {
            self.changes.push(cell);
        }
    }

    /// Brings the traits and the sums up to date.
    pub fn catch_up(&mut self, spots: &ByCell<Spot>, knowledge: &Knowledge) {
        while let Some(stone) = self.changes.pop() {
            with_avx2(
                #[inline(always)]
                || self.renew_round(stone, spots, knowledge),
            );
        }
    }

    /// Works out again the traits of one cell, and of the empty cells that see it.
    #[inline(always)]
    fn renew_round(&mut self, centre: Cell, spots: &ByCell<Spot>, knowledge: &Knowledge) {
        let has_bans = knowledge.restricts(Side::Black);
        // Each cell is written, and kept only if it is empty. An `if` would be guessed wrong often.
        let (mut cells, mut count) = ([centre; MOST_SEERS + 1], 1);
        centre.for_each_seer(
            has_bans,
            #[inline(always)]
            |seer, _, _| {
                cells[count] = seer;
                count += usize::from(spots[seer].is_empty);
            },
        );
        let mut gain = [0; 2 * TRAITS];
        for &cell in &cells[..count] {
            let spot = &spots[cell];
            let is_banned = has_bans && knowledge.ban(spot.crosses[Side::Black]) != Ban::No;
            let limit = &self.limits[usize::from(spot.is_empty) << usize::from(is_banned)];
            let new = knowledge.network.traits(&spot.sights, limit);
            let old = std::mem::replace(&mut self.traits[cell], new);
            for nth in 0..2 * TRAITS {
                gain[nth] += new[nth] - old[nth];
            }
        }
        for (sum, &gain) in self.sums.iter_mut().zip(&gain) {
            *sum += i32::from(gain);
        }
    }
}
