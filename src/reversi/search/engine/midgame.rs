//! Alpha-beta to a fixed depth, with the evaluation at its leaves.

use super::bitboard::{Bits, Position, cells};
use super::ordering::{Care, Queue};
use super::score::{DISC, INFINITY};
use super::{Searcher, Spent};

/// A search that reaches the end of the game hands over to the solver with so many squares empty.
const ALWAYS_SOLVED: u32 = 10;

/// ProbCut is tried from this depth.
const SHALLOWEST_CUT: u32 = 3;
/// How far outside the window a shallow score must be for ProbCut to trust it.
const MARGIN: i32 = 5 * DISC / 2;
/// The margin grows by this for each move of depth that the shallow search lacks.
const MARGIN_PER_MOVE: i32 = DISC / 4;

impl Searcher<'_> {
    /// The score of `position`, looking `depth` moves ahead. A pass is not a move.
    /// A result outside the window from `alpha` to `beta` is only a bound.
    pub(super) fn search(
        &mut self,
        position: Position,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Spent> {
        if depth >= position.empties() && depth <= ALWAYS_SOLVED {
            return self.solve(position, alpha, beta, (alpha + beta) / 2);
        }
        self.budget.visit();
        let moves = position.moves();
        if moves == 0 {
            return match position.pass().moves() {
                0 => Ok(DISC * position.final_lead()),
                _ => Ok(-self.search(position.pass(), depth, -beta, -alpha)?),
            };
        }
        match depth {
            0 => Ok(self.evaluate(position)),
            1 => self.search_last_move(position, moves, beta),
            _ => self.search_moves(position, moves, depth, alpha, beta),
        }
    }

    /// One move from the leaves, the table and move ordering cost more than they save.
    fn search_last_move(
        &mut self,
        position: Position,
        moves: Bits,
        beta: i32,
    ) -> Result<i32, Spent> {
        let mut best = -INFINITY;
        for cell in cells(moves) {
            best = best.max(-self.search(position.play(cell), 0, -INFINITY, INFINITY)?);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }

    fn search_moves(
        &mut self,
        position: Position,
        moves: Bits,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Spent> {
        self.check_budget()?;
        let known = self.table.get(position);
        if let Some(score) = known.and_then(|entry| entry.settles(depth, alpha, beta)) {
            return Ok(score);
        }
        if let Some(score) = self.probable_cut(position, depth, alpha, beta)? {
            return Ok(score);
        }
        let mut queue = Queue::new(position, moves, known.map(|entry| entry.best), care(depth));
        let (mut best, mut highest) = (0, -INFINITY);
        while let Some(cell) = queue.next(self)? {
            let (after, floor) = (position.play(cell), alpha.max(highest));
            // The first move is probably the best. It is cheap to show that another is no better,
            // with a window that holds no score, and only one that is better needs a full search.
            let is_first = highest == -INFINITY;
            let ceiling = if is_first { beta } else { floor + 1 };
            let mut score = -self.search(after, depth - 1, -ceiling, -floor)?;
            if ceiling <= score && score < beta {
                score = -self.search(after, depth - 1, -beta, -floor)?;
            }
            if score > highest {
                (best, highest) = (cell, score);
            }
            if highest >= beta {
                break;
            }
        }
        self.table.put(position, depth, (alpha, beta), (best, highest));
        Ok(highest)
    }

    /// ProbCut: a shallow search predicts a deep one well. If it lands far outside the window,
    /// the deep one almost surely would too, and is skipped.
    fn probable_cut(
        &mut self,
        position: Position,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<Option<i32>, Spent> {
        if depth < SHALLOWEST_CUT || beta > alpha + 1 {
            return Ok(None);
        }
        // About half as deep, and ending on the same side's move.
        let shallow = depth / 4 * 2 + depth % 2;
        let margin = MARGIN + MARGIN_PER_MOVE * (depth - shallow) as i32;
        let (low, high) = (alpha - margin, beta + margin);
        let guess = self.evaluate(position);
        if guess >= beta && self.search(position, shallow, high - 1, high)? >= high {
            return Ok(Some(beta));
        }
        if guess <= alpha && self.search(position, shallow, low, low + 1)? <= low {
            return Ok(Some(alpha));
        }
        Ok(None)
    }

    #[inline(always)]
    fn evaluate(&self, position: Position) -> i32 {
        self.features.evaluate(position, self.weights)
    }
}

/// The deeper the search, the more a good order saves, and the more it may cost.
fn care(depth: u32) -> Care {
    match depth {
        ..=2 => Care::Replies,
        3..=6 => Care::Search(0),
        _ => Care::Search((depth - 4) / 3),
    }
}
