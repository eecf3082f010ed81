//! Threat search, which finds forced wins. The attacker plays only threats, so the defender has
//! few replies, and the search can look very far.
//!
//! A win by fours alone is called VCF (victory by continuous fours), and a win by fours and open
//! threes VCT (victory by continuous threats). [`ThreatSearch`] looks thoroughly for either,
//! before the main search. [`quick_vcf`] is cheap enough to run inside the main search.

use super::cell::CellIndex;
use super::position::SearchPosition;
use super::shape::Threat;
use super::table::{Bound, TableEntry, TranspositionTable};
use super::tactics::WinningMove;
use super::variation::{PrincipalVariation, ProofTable, ScoredMove};
use crate::basics::Budget;

/// The share of the budget that is gone is worked out once in this many attacks.
const CHECK_EVERY: u32 = 64;
/// The longest run of fours that [`quick_vcf`] tries.
const MAX_QUICK_FOURS: u32 = 8;

/// An AND/OR search for a forced win by the side to move: the attacker needs one move that wins,
/// and it must win against every defence.
pub struct ThreatSearch<'a, 't> {
    position: &'a mut SearchPosition<'t>,
    budget: &'a mut Budget,
    table: TranspositionTable,
    proof: ProofTable,
    /// The weakest threat that the attacker may play: a four for VCF, and a three for VCT.
    weakest: Threat,
    /// The search gives up when this share of the budget is gone.
    budget_share: f64,
    attacks_since_check: u32,
    gave_up: bool,
    /// Whether some line reached the limit of depth, so that a deeper search could find more.
    reached_depth_limit: bool,
}

impl<'a, 't> ThreatSearch<'a, 't> {
    pub fn new(
        position: &'a mut SearchPosition<'t>,
        budget: &'a mut Budget,
        table: TranspositionTable,
        weakest: Threat,
        budget_share: f64,
    ) -> Self {
        ThreatSearch {
            position,
            budget,
            table,
            proof: ProofTable::default(),
            weakest,
            budget_share,
            attacks_since_check: 0,
            gave_up: false,
            reached_depth_limit: false,
        }
    }

    /// Iterative deepening: the win with the fewest threats, if `max_threats` are enough for one.
    pub fn find_win(mut self, max_threats: i32) -> Option<PrincipalVariation> {
        let max_threats = max_threats.min(self.position.empty_count()) as i16;
        for threats in 1..=max_threats {
            self.reached_depth_limit = false;
            if let Some(WinningMove { cell, score }) = self.attack(threats) {
                let first = ScoredMove { cell, score, depth: self.position.moves_to_end(score) };
                return Some(PrincipalVariation::from_proof(first, self.position, &self.proof));
            }
            if self.gave_up || !self.reached_depth_limit {
                break;
            }
        }
        None
    }

    /// A win for the attacker, who is to move, with at most `threats_left` more threats.
    fn attack(&mut self, threats_left: i16) -> Option<WinningMove> {
        self.budget.visit();
        if let Some(win) = self.position.static_win() {
            return Some(win);
        }
        if self.must_give_up() || self.position.block_is_forbidden() {
            return None;
        }
        if let Some(block) = self.position.forced_block() {
            // The attack goes on only if a threat still stands after the block.
            return self.try_attack(block, threats_left);
        }
        if threats_left == 0 {
            self.reached_depth_limit = true;
            return None;
        }
        if let Some(entry) = self.table.get(self.position) {
            if let Some(cell) = entry.best_move {
                return Some(WinningMove { cell, score: i32::from(entry.score) });
            }
            if entry.depth >= threats_left {
                return None;
            }
        }

        let threats = self.position.cells_making(self.position.turn(), self.weakest);
        for cell in self.position.ranked_moves(threats) {
            if let Some(win) = self.try_attack(cell, threats_left - 1) {
                self.store(Some(cell), win.score, threats_left);
                return Some(win);
            }
        }
        self.store(None, 0, threats_left);
        None
    }

    fn try_attack(&mut self, cell: CellIndex, threats_left: i16) -> Option<WinningMove> {
        self.position.play(cell);
        let score = self.defend(threats_left);
        self.position.undo();
        Some(WinningMove { cell, score: score? })
    }

    /// The attacker's score against the longest defence, or `None` if some defence holds.
    fn defend(&mut self, threats_left: i16) -> Option<i32> {
        self.budget.visit();
        if let Some(defenders_score) = self.position.static_result() {
            return if defenders_score < 0 { Some(-defenders_score) } else { None };
        }
        let must_answer_three = self.weakest < Threat::Four && self.position.faces_three();
        if self.position.forced_block().is_none() && !must_answer_three {
            return None;
        }

        let mut longest_defence = None;
        let mut lowest_score = 0;
        for reply in self.position.candidate_moves() {
            self.position.play(reply);
            let win = self.attack(threats_left);
            self.position.undo();
            let score = win?.score;
            if longest_defence.is_none() || score < lowest_score {
                longest_defence = Some(reply);
                lowest_score = score;
            }
        }
        self.store(longest_defence, lowest_score, threats_left);
        // A defender with no legal move draws.
        if longest_defence.is_some() { Some(lowest_score) } else { None }
    }

    /// Stores the best move and the attacker's score. No move means that no win was found.
    fn store(&mut self, best_move: Option<CellIndex>, score: i32, depth: i16) {
        if let Some(cell) = best_move {
            self.proof.note(self.position, cell, score);
        }
        let entry = TableEntry { best_move, score: score as i16, bound: Bound::AtLeast, depth };
        self.table.put(self.position, entry);
    }

    fn must_give_up(&mut self) -> bool {
        if self.budget.is_spent() {
            self.gave_up = true;
        }
        self.attacks_since_check = (self.attacks_since_check + 1) % CHECK_EVERY;
        if self.attacks_since_check == 0 && self.budget.share_used() >= self.budget_share {
            self.gave_up = true;
        }
        self.gave_up
    }
}

/// A win by continuous fours.
pub struct VcfWin {
    pub score: i32,
    /// The fours and their blocks, up to a static win.
    pub line: Vec<CellIndex>,
}

/// A quick look for a VCF by the side to move, which must not be facing a four itself.
///
/// It tries only fours that prepare another threat, each in line with the one before. The rarer
/// wins are left to the main search and to [`ThreatSearch`].
pub fn quick_vcf(position: &mut SearchPosition, budget: &mut Budget) -> Option<VcfWin> {
    try_fours(position, budget, None, MAX_QUICK_FOURS)
}

fn try_fours(
    position: &mut SearchPosition,
    budget: &mut Budget,
    last_four: Option<CellIndex>,
    fours_left: u32,
) -> Option<VcfWin> {
    let attacker = position.turn();
    // Against black in Renju, any four may win: its block may be forbidden.
    let weakest =
        if position.tables.restricts(!attacker) { Threat::Four } else { Threat::FourAndMore };
    if fours_left == 0 || !position.can_make(attacker, weakest) || budget.is_spent() {
        return None;
    }
    for four in position.cells_making(attacker, weakest) {
        let is_in_line = last_four.is_none_or(|last| last.is_within_reach(four));
        if !is_in_line || !position.allows(four) {
            continue;
        }
        budget.visit();
        position.play(four);
        let win = block_and_go_on(position, budget, four, fours_left - 1);
        position.undo();
        if let Some(mut win) = win {
            win.line.insert(0, four);
            return Some(win);
        }
    }
    None
}

/// The defender blocks the `four` that has just been played, and the attack goes on.
fn block_and_go_on(
    position: &mut SearchPosition,
    budget: &mut Budget,
    four: CellIndex,
    fours_left: u32,
) -> Option<VcfWin> {
    if position.block_is_forbidden() {
        return Some(VcfWin { score: position.win_in(2), line: Vec::new() });
    }
    budget.visit();
    let block = position.forced_block()?;
    position.play(block);
    let win = if let Some(win) = position.static_win() {
        Some(VcfWin { score: win.score, line: Vec::new() })
    } else if position.forced_block().is_some() {
        // The block made a four of the defender's own.
        None
    } else {
        try_fours(position, budget, Some(four), fours_left)
    };
    position.undo();
    let mut win = win?;
    win.line.insert(0, block);
    Some(win)
}
