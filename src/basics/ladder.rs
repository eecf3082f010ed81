//! How a numbered level plays: it looks only so far, and misjudges each move a little.

use super::dice::Dice;
use super::thinking::{Effort, Score, SearchReport, SearchTask};

/// One step of the ladder.
#[derive(Clone, Copy)]
pub(crate) struct LevelSettings {
    pub task: SearchTask,
    /// The most by which it misjudges a move, in the game's own unit of score.
    pub blur: f32,
}

impl LevelSettings {
    /// It scores the best few `moves`, at most `depth` moves ahead and within so many `positions`.
    pub const fn new(depth: u32, positions: u64, moves: usize, blur: f32) -> LevelSettings {
        LevelSettings {
            task: SearchTask { effort: Effort::Positions(positions), depth, moves, at_once: 1 },
            blur,
        }
    }

    /// The move that seems best, with the level's own `liking` for it added to its score.
    /// A forced win or loss that it has seen is never misjudged.
    pub fn pick(
        self,
        reports: Vec<SearchReport>,
        dice: &mut Dice,
        liking: impl Fn(&SearchReport) -> f32,
    ) -> Option<SearchReport> {
        let mut seems = |report: &SearchReport| {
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
