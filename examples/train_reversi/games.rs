//! Games of the engine against itself, turned into positions with scores to learn from.

use crate::basics::{Budget, Dice, Effort};
use crate::engine::Searcher;
use crate::engine::bitboard::{Cell, Position, cell_of, cells, square};
use crate::engine::network::{BYTES, Network};
use crate::engine::score::{DISC, PROVED};
use crate::engine::table::Transpositions;
use crate::system::vectors::Aligned;
use crate::training::{Found, Record, Turn};

const START: Position = {
    let (own, other) = (1 << 0o34 | 1 << 0o43, 1 << 0o33 | 1 << 0o44);
    Position { own, other, empty: !(own | other) }
};

/// Each game starts with from 2 to this many random moves, so that no two are alike.
const LONGEST_OPENING: usize = 13;
/// One move in this many is random: a search meets many bad positions, and the weights must know
/// them too. Near the end it is more often, since the score is exact whatever follows.
const SLIP_EVERY: usize = 16;
const LATE_SLIP_EVERY: usize = 4;
/// The searches that choose a move.
const DEPTHS: [u32; 3] = [2, 4, 6];
/// With this many empty squares or fewer, a position is solved.
const SOLVED_EMPTIES: u32 = 14;
/// How much of a position's score comes from how the game went on, and not from its own search.
const HINDSIGHT: f32 = 0.75;
const TABLE_ENTRIES: usize = 1 << 14;

/// Plays one game with each of the `dice`.
pub fn play(weights: &Aligned<BYTES>, dice: Vec<Dice>) -> Vec<Record> {
    let network = Network::new(8, weights);
    let game = |mut dice| {
        let table = Transpositions::new(TABLE_ENTRIES);
        let budget = Budget::new(Effort::Positions(u64::MAX));
        play_one(Searcher::new(&network, &table, budget), &mut dice)
    };
    dice.into_iter().map(game).collect()
}

fn play_one(mut searcher: Searcher, dice: &mut Dice) -> Record {
    let opening = 2 + dice.below(LONGEST_OPENING - 1);
    let (mut position, mut turns) = (START, Vec::new());
    while let Some(random) = dice.pick(&Vec::from_iter(cells(position.moves()))) {
        let (depths, slip_every): (&[u32], _) = match position.empties() {
            ..=SOLVED_EMPTIES => (&[2, PROVED], LATE_SLIP_EVERY),
            _ => (&DEPTHS, SLIP_EVERY),
        };
        let finding = if turns.len() < opening { None } else { searcher.think(position, depths) };
        let played = finding.filter(|_| dice.below(slip_every) > 0).map_or(random, |it| it.best);
        let found = finding.map(|it| Found { best: square(it.best), score: it.score as i16 });
        turns.push(Turn { played: square(played), found });
        position = play_and_pass(position, played);
    }
    Record { size: 8, turns }
}

/// The next position in which somebody moves.
fn play_and_pass(position: Position, cell: Cell) -> Position {
    let after = position.play(cell);
    if after.moves() == 0 { after.pass() } else { after }
}

/// A position, and the final lead in discs that the side to move should expect.
#[derive(Clone, Copy)]
pub struct Sample {
    pub position: Position,
    pub lead: f32,
}

/// The searched positions of a game. Working back from the end, each score moves towards that of
/// the next position, unless it is exact or a random move followed.
pub fn samples(record: &Record) -> Vec<Sample> {
    let mut next = START;
    let mut advance = |turn: &Turn| {
        let after = play_and_pass(next, cell_of(turn.played));
        std::mem::replace(&mut next, after)
    };
    let turns: Vec<_> = record.turns.iter().map(|turn| (advance(turn), turn)).collect();
    let mut samples: Vec<Sample> = Vec::new();
    for (position, turn) in turns.into_iter().rev() {
        let Some(Found { best, score }) = turn.found else { break };
        let mut lead = f32::from(score) / DISC as f32;
        let looks_ahead = best == turn.played && position.empties() > SOLVED_EMPTIES;
        if let Some(next) = samples.last().filter(|_| looks_ahead) {
            // The new disc is the other side's in the next position, unless there was a pass.
            let passed = next.position.own & position.empty != 0;
            lead += HINDSIGHT * (if passed { next.lead } else { -next.lead } - lead);
        }
        samples.push(Sample { position, lead });
    }
    samples
}
