//! The search for forced wins: the attacker plays only threats, so the defender has few replies.
//!
//! Players call a win by fours alone VCF, and a win by fours and open threes VCT.

use super::cell::Cell;
use super::plan::{Found, Plan};
use super::position::Position;
use super::proof::Proof;
use super::score::moves_left;
use super::shape::Threat;
use super::table::{Bound, Entry, SearchTable};
use super::tactics::Win;
use crate::basics::Budget;

/// The share of the budget that is gone is worked out once in this many attacks.
const LOOK_EVERY: u32 = 64;

/// A search for a forced win by the side to move.
pub struct Forcing<'a, 'k> {
    position: &'a mut Position<'k>,
    budget: &'a mut Budget,
    table: SearchTable,
    proof: Proof,
    /// The weakest threat that the attacker may play.
    weakest: Threat,
    /// The search gives up when this share of the budget is gone.
    share: f64,
    attacks: u32,
    gave_up: bool,
    /// Whether some line was cut short, so that a deeper search could find more.
    cut_short: bool,
}

impl<'a, 'k> Forcing<'a, 'k> {
    pub fn new(
        position: &'a mut Position<'k>,
        budget: &'a mut Budget,
        table: SearchTable,
        weakest: Threat,
        share: f64,
    ) -> Self {
        let (attacks, gave_up, cut_short) = (0, false, false);
        let proof = Proof::default();
        Forcing { position, budget, table, proof, weakest, share, attacks, gave_up, cut_short }
    }

    /// The win with the fewest threats, if one is found with no more than `most`.
    pub fn find_win(mut self, most: i32) -> Option<Plan> {
        for threats in 1..=most.min(self.position.room()) as i16 {
            self.cut_short = false;
            if let Some(Win { first, score }) = self.attack(threats) {
                let found =
                    Found { best: first, score, depth: moves_left(score, self.position.room()) };
                return Some(Plan::proved(found, self.position, &self.proof));
            } else if self.gave_up || !self.cut_short {
                break;
            }
        }
        None
    }

    /// A win for the attacker, who is to move, with at most this many more `threats`.
    fn attack(&mut self, threats: i16) -> Option<Win> {
        self.budget.visit();
        if let Some(win) = self.position.plain_win() {
            return Some(win);
        } else if self.must_give_up() || self.position.block_is_forbidden() {
            return None;
        } else if let Some(block) = self.position.forced_block() {
            // The attack goes on only if a threat still stands after the block.
            return self.try_move(block, threats);
        } else if threats == 0 {
            self.cut_short = true;
            return None;
        }
        match self.table.get(self.position) {
            Some(Entry { best: Some(first), score, .. }) => {
                return Some(Win { first, score: score.into() });
            }
            Some(failure) if failure.depth >= threats => return None,
            _ => {}
        }
        let cells = self.position.cells_making(self.position.turn(), self.weakest);
        let win = self.position.ranked(cells).find_map(|cell| self.try_move(cell, threats - 1));
        self.remember(win.map(|win| (win.first, win.score)), threats);
        win
    }

    fn try_move(&mut self, first: Cell, threats: i16) -> Option<Win> {
        self.position.play(first);
        let score = self.defend(threats);
        self.position.undo();
        score.map(|score| Win { first, score })
    }

    /// The attacker's score against the longest defence, or `None` if some defence holds.
    fn defend(&mut self, threats: i16) -> Option<i32> {
        self.budget.visit();
        if let Some(score) = self.position.verdict() {
            return (score < 0).then_some(-score);
        }
        let three_counts = self.weakest < Threat::Four && self.position.faces_three();
        if self.position.forced_block().is_none() && !three_counts {
            return None;
        }
        let mut longest: Option<(Cell, i32)> = None;
        for reply in self.position.sensible_moves() {
            self.position.play(reply);
            let win = self.attack(threats);
            self.position.undo();
            let score = win?.score;
            if longest.is_none_or(|(_, slowest)| score < slowest) {
                longest = Some((reply, score));
            }
        }
        self.remember(longest, threats);
        longest.map(|(_, score)| score)
    }

    /// Stores the best move and the attacker's score, or that no win was found.
    fn remember(&mut self, found: Option<(Cell, i32)>, depth: i16) {
        if let Some((best, score)) = found {
            self.proof.note(self.position, best, score);
        }
        let (best, score) = found.map_or((None, 0), |(best, score)| (Some(best), score as i16));
        self.table.put(self.position, Entry { best, score, bound: Bound::AtLeast, depth });
    }

    fn must_give_up(&mut self) -> bool {
        self.attacks = (self.attacks + 1) % LOOK_EVERY;
        self.gave_up |= self.budget.is_spent();
        self.gave_up |= self.attacks == 0 && self.budget.share_used() >= self.share;
        self.gave_up
    }
}
