//! How a numbered level plays: it searches only so far, and adds random noise to each score.

use super::dice::Dice;
use super::thinking::{Effort, Score, SearchReport, SearchTask};

/// One step of the ladder of levels.
#[derive(Clone, Copy)]
pub(crate) struct LevelSettings {
    pub task: SearchTask,
    /// The most by which the level misjudges a move, in the game's own unit of score.
    noise: f32,
}

impl LevelSettings {
    /// A level that scores the best few `moves`, looks at most `depth` moves ahead, and visits
    /// about this many `positions` at most.
    pub const fn new(depth: u32, positions: u64, moves: usize, noise: f32) -> LevelSettings {
        let task = SearchTask { effort: Effort::Positions(positions), depth, moves, at_once: 1 };
        LevelSettings { task, noise }
    }

    /// The move that seems best once the level's `bias` and its noise are added to each score.
    /// A forced win or loss is never misjudged. Of moves that seem equal, the last is taken.
    pub fn pick(
        self,
        reports: Vec<SearchReport>,
        dice: &mut Dice,
        bias: impl Fn(&SearchReport) -> f32,
    ) -> Option<SearchReport> {
        let mut best = None;
        let mut best_worth = f32::NEG_INFINITY;
        for report in reports {
            let error = bias(&report) + self.noise * dice.error();
            let worth = match report.score {
                // Nothing is better than a move that wins at once.
                Score::WinIn(1) => return Some(report),
                Score::WinIn(_) | Score::LossIn(_) => report.score.worth(),
                _ => report.score.worth() + error,
            };
            if worth >= best_worth {
                best_worth = worth;
                best = Some(report);
            }
        }
        best
    }
}
