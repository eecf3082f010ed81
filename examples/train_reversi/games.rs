//! Games of the engine against itself, turned into positions with scores to learn from.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use crate::engine::Searcher;
use crate::engine::bitboard::{Position, cells};
use crate::engine::patterns::FEWEST_EMPTIES;
use crate::engine::score::DISC;
use crate::engine::table::PROVED;

const START: Position = {
    let (own, other) = (1 << 0o34 | 1 << 0o43, 1 << 0o33 | 1 << 0o44);
    Position { own, other, empty: !(own | other) }
};

/// Each game starts with a number of random moves in this range, so that no two are alike.
const RANDOM_OPENING: std::ops::Range<u32> = 2..14;
/// The share of later moves that are random. A search meets many bad positions, and the
/// weights must know them too.
const RANDOM_SHARE: f64 = 0.06;
/// The searches that choose a move.
const DEPTHS: [u32; 2] = [2, 4];
/// With this many empty squares or fewer, a position is solved.
const SOLVED_EMPTIES: u32 = 12;
/// How much of a position's score comes from how the game went on, and not from its own search.
const HINDSIGHT: f32 = 0.7;

/// A position, and the final lead in discs that the side to move should expect.
#[derive(Clone, Copy)]
pub struct Sample {
    pub position: Position,
    pub lead: f32,
}

/// Plays one game and gives its positions.
pub fn play(searcher: &mut Searcher, rng: &mut impl Rng) -> Vec<Sample> {
    let opening = rng.random_range(RANDOM_OPENING);
    let mut turns = Vec::new();
    let mut position = START;
    while position.empties() >= FEWEST_EMPTIES {
        if position.moves() == 0 {
            position = position.pass();
        }
        let Some(mut chosen) = cells(position.moves()).choose(rng) else { break };
        if START.empties() - position.empties() >= opening {
            let is_late = position.empties() <= SOLVED_EMPTIES;
            let depths: &[u32] = if is_late { &[2, PROVED] } else { &DEPTHS };
            let Some(finding) = searcher.think(position, depths) else { break };
            if !rng.random_bool(RANDOM_SHARE) {
                chosen = finding.best;
            }
            let sample = Sample { position, lead: finding.score as f32 / DISC as f32 };
            turns.push((sample, chosen == finding.best && finding.depth != PROVED));
        }
        position = position.play(chosen);
    }
    with_hindsight(turns)
}

/// Works back from the end, moving each score towards that of the next position. A turn's flag
/// says whether to: not if its score is exact, nor if a random move followed.
fn with_hindsight(turns: Vec<(Sample, bool)>) -> Vec<Sample> {
    let mut samples: Vec<Sample> = Vec::new();
    for (mut sample, looks_ahead) in turns.into_iter().rev() {
        if let Some(next) = samples.last().filter(|_| looks_ahead) {
            // The new disc is the other side's in the next position, unless there was a pass.
            let passed = next.position.own & sample.position.empty != 0;
            let later = if passed { next.lead } else { -next.lead };
            sample.lead += HINDSIGHT * (later - sample.lead);
        }
        samples.push(sample);
    }
    samples
}
