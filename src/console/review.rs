//! Going over a game with the expert level: who stood better, and which moves cost the most.

use super::playable::Playable;
use crate::basics::{Effort, History, Report, Score, Side, Square, Task};

/// A whole review spends about as much as the expert does on this many moves.
const MOVES_OF_EFFORT: u64 = 4;
/// A short game is not searched more deeply than one of this many positions.
const FEWEST_POSITIONS: u64 = 20;

/// A game that the expert level can judge.
pub(crate) trait Judged: Playable<Move = Square> {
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

/// The same score, seen by the other side.
fn opposite(score: Score) -> Score {
    match score {
        Score::Points(points) => Score::Points(-points),
        Score::Discs(discs) => Score::Discs(-discs),
        Score::Exact(discs) => Score::Exact(-discs),
        Score::WinIn(moves) => Score::LossIn(moves),
        Score::LossIn(moves) => Score::WinIn(moves),
    }
}

/// Judges each move in turn. Every position is searched once, as it is reached.
pub(crate) fn judge_moves<G: Judged>(history: &History<G>) -> impl Iterator<Item = Judgement> {
    let positions = (history.moves().len() as u64).max(FEWEST_POSITIONS);
    let effort = match G::EXPERT_EFFORT {
        Effort::Positions(one_move) => Effort::Positions(one_move * MOVES_OF_EFFORT / positions),
        timed => timed,
    };
    let search = move |position: G| (position.best_moves(effort.into()).pop(), position);
    let mut searched = history.positions().map(search);
    let mut previous = searched.next();
    history.moves().iter().zip(1..).map_while(move |(&played, number)| {
        let (report, position) = std::mem::replace(&mut previous, searched.next())?;
        let (report, side) = (report?, position.turn());
        let after = match previous.as_ref()? {
            (Some(reply), next) if next.turn() == side => reply.score,
            (Some(reply), _) => opposite(reply.score),
            (None, end) => end.final_score(side),
        };
        Some(Judgement { number, side, played, best: report.best, before: report.score, after })
    })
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
