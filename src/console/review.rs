//! Going over a game with the expert level: who stood better, and which moves cost the most.

use super::playable::Playable;
use crate::basics::{Effort, History, Report, Score, Side, Square, Task, in_order, signals};

/// A whole review spends about as much as the expert does on this many moves.
const MOVES_OF_EFFORT: usize = 4;
/// A short game is not searched more deeply than one of this many positions.
const FEWEST_POSITIONS: usize = 20;

/// A game that the expert level can judge.
pub(crate) trait Judged: Playable<Move = Square> + Send + Sync {
    /// The lead that fills the chart.
    const DECISIVE: f32;
    /// A loss below this is within the search's own error.
    const SLIGHT: f32;
    const EXPERT_EFFORT: Effort;

    /// How many moves `analyse` lists unless it is told.
    const ANALYSED: usize;

    /// The best moves, best first. There are none if the game is over.
    fn best_moves(&self, task: Task) -> Vec<Report>;
    /// The score of a finished game for `side`.
    fn final_score(&self, side: Side) -> Score;
}

/// One move, judged. Both scores are for the side that made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Judgement {
    /// Counted from 1.
    pub number: usize,
    pub side: Side,
    pub played: Square,
    pub best: Square,
    pub before: Score,
    pub after: Score,
}

impl Judgement {
    /// Black's lead after the move.
    pub fn black_leads_by<G: Judged>(&self) -> f32 {
        if self.side == Side::Black { lead::<G>(self.after) } else { -lead::<G>(self.after) }
    }

    /// How much worse the move is than the best one.
    pub fn cost<G: Judged>(&self) -> f32 {
        if self.played == self.best { 0.0 } else { lead::<G>(self.before) - lead::<G>(self.after) }
    }
}

/// A score as one number. A forced win counts for more than any estimate.
fn lead<G: Judged>(score: Score) -> f32 {
    match score {
        Score::Points(points) => (points as f32).clamp(-0.75 * G::DECISIVE, 0.75 * G::DECISIVE),
        Score::Discs(discs) => discs,
        Score::Exact(discs) => discs as f32,
        Score::WinIn(_) => 2.0 * G::DECISIVE,
        Score::LossIn(_) => -2.0 * G::DECISIVE,
    }
}

/// How `side` stands in a `position`, given what a search found there. It finds nothing if the
/// game is over.
pub(super) fn score_for<G: Judged>(side: Side, position: &G, found: Option<&Report>) -> Score {
    match found {
        Some(report) if position.turn() == side => report.score,
        Some(report) => report.score.opposite(),
        None => position.final_score(side),
    }
}

/// Judges each move, until Ctrl-C, and tells `progress` the number of each. Every position is
/// searched once and by itself, so the number of `threads` changes nothing.
pub(crate) fn judge_moves<G: Judged>(
    history: &History<G>,
    threads: usize,
    mut progress: impl FnMut(usize),
) -> Vec<Judgement> {
    let moves = history.moves();
    let effort = G::EXPERT_EFFORT.share(MOVES_OF_EFFORT, moves.len().max(FEWEST_POSITIONS));
    let positions = history.positions().take_while(|_| !signals::interrupted());
    let search = |position: G| (position.best_moves(effort.into()).pop(), position);
    let (mut judgements, mut previous) = (Vec::new(), None::<(Report, Side)>);
    in_order(threads, positions, search, |(found, position)| {
        // A search that Ctrl-C has cut short would misjudge its move.
        if let Some((report, side)) = previous.take().filter(|_| !signals::interrupted()) {
            let (played, number) = (moves[judgements.len()], judgements.len() + 1);
            let (before, after) = (report.score, score_for(side, &position, found.as_ref()));
            judgements.push(Judgement { number, side, played, best: report.best, before, after });
            progress(number);
        }
        previous = found.map(|report| (report, position.turn()));
    });
    judgements
}

/// A side's costliest moves, the worst first.
pub(crate) fn costliest<G: Judged>(
    judgements: &[Judgement],
    side: Side,
    most: usize,
) -> Vec<Judgement> {
    let mut slips: Vec<Judgement> = judgements
        .iter()
        .filter(|judgement| judgement.side == side && judgement.cost::<G>() >= G::SLIGHT)
        .copied()
        .collect();
    slips.sort_by(|a, b| b.cost::<G>().total_cmp(&a.cost::<G>()));
    slips.truncate(most);
    slips
}
