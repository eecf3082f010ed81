//! How a numbered level plays: it looks only so far, and misjudges each move a little.

use super::dice::Dice;
use super::thinking::{Effort, Report, Score, Task};

/// One step of the ladder.
#[derive(Clone, Copy)]
pub(crate) struct Rung {
    pub task: Task,
    /// The most by which it misjudges a move, in the game's own unit of score.
    pub blur: f32,
}

impl Rung {
    /// It scores the best few `moves`, at most `depth` moves ahead and within so many `positions`.
    pub const fn new(depth: u32, positions: u64, moves: usize, blur: f32) -> Rung {
        Rung { task: Task { effort: Effort::Positions(positions), depth, moves, at_once: 1 }, blur }
    }

    /// The move that seems best, with the level's own `liking` for it added to its score.
    /// A forced win or loss that it has seen is never misjudged.
    pub fn pick(
        self,
        reports: Vec<Report>,
        dice: &mut Dice,
        liking: impl Fn(&Report) -> f32,
    ) -> Option<Report> {
        let mut seems = |report: &Report| {
            let error = liking(report) + self.blur * dice.error();
            match report.score {
                Score::WinIn(_) | Score::LossIn(_) => report.score.worth(),
                _ => report.score.worth() + error,
            }
        };
        let judged = reports.into_iter().map(|report| (seems(&report), report));
        judged.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, report)| report)
    }
}
