//! Games of the engine against itself, turned into positions with scores to learn from.

use qipan::Dice;
use qipan::internals::reversi_engine::bitboard::{
    BitIndex, BitPosition, bit_of, bits_of, square_of,
};
use qipan::internals::reversi_engine::network::{DISC, PatternNetwork, WEIGHT_BYTES};
use qipan::internals::reversi_engine::table::SharedTable;
use qipan::internals::reversi_engine::{PROVED, Searcher};
use qipan::internals::{Budget, CacheAligned, Effort};

use crate::training::{PlayedMove, SearchResult, SelfPlayGame};

/// The start position. The squares are in octal: `0o34` is row 3, column 4.
const START: BitPosition = {
    let own = (1 << 0o34) | (1 << 0o43);
    let other = (1 << 0o33) | (1 << 0o44);
    BitPosition { own, other, empty: !(own | other) }
};

/// Each game starts with from 2 to this many random moves, so that no two are alike.
const LONGEST_OPENING: usize = 13;
/// Exploration: one move in this many is random. A search meets many bad positions, and the
/// weights must know them too.
const EXPLORE_EVERY: usize = 16;
/// Random moves are more frequent near the end, since the score is exact whatever follows.
const ENDGAME_EXPLORE_EVERY: usize = 4;
/// The searches that choose a move.
const MIDGAME_DEPTHS: &[u32] = &[2, 4, 6];
const ENDGAME_DEPTHS: &[u32] = &[2, PROVED];
/// With this many empty squares or fewer, a position is solved.
const SOLVED_EMPTIES: u32 = 14;
/// The λ of TD(λ): how much of a position's score comes from how the game went on, and not from
/// its own search.
const LAMBDA: f32 = 0.75;
const TABLE_ENTRIES: usize = 1 << 14;

/// Plays one game with each of the dice.
pub fn play(weights: &CacheAligned<WEIGHT_BYTES>, all_dice: Vec<Dice>) -> Vec<SelfPlayGame> {
    let network = PatternNetwork::new(8, weights);
    let mut games = Vec::new();
    for mut dice in all_dice {
        let table = SharedTable::new(TABLE_ENTRIES);
        let budget = Budget::new(Effort::Positions(u64::MAX));
        games.push(play_one(Searcher::new(&network, &table, budget), &mut dice));
    }
    games
}

fn play_one(mut searcher: Searcher, dice: &mut Dice) -> SelfPlayGame {
    let opening_length = 2 + dice.below(LONGEST_OPENING - 1);
    let mut position = START;
    let mut moves = Vec::new();
    loop {
        let legal_moves: Vec<BitIndex> = bits_of(position.moves()).collect();
        let Some(mut chosen) = dice.pick(&legal_moves) else { break };
        let mut search = None;
        if moves.len() >= opening_length {
            let is_endgame = position.empties() <= SOLVED_EMPTIES;
            let depths = if is_endgame { ENDGAME_DEPTHS } else { MIDGAME_DEPTHS };
            let explore_every = if is_endgame { ENDGAME_EXPLORE_EVERY } else { EXPLORE_EVERY };
            let Some(best) = searcher.best_move(position, depths) else { break };
            search = Some(SearchResult { best: square_of(best.bit), score: best.score as i16 });
            if dice.below(explore_every) > 0 {
                chosen = best.bit;
            }
        }
        moves.push(PlayedMove { square: square_of(chosen), search });
        position = play_and_pass(position, chosen);
    }
    SelfPlayGame { size: 8, moves }
}

/// The next position in which somebody moves.
fn play_and_pass(position: BitPosition, bit: BitIndex) -> BitPosition {
    let after = position.play(bit);
    if after.moves() == 0 { after.pass() } else { after }
}

/// A position, and the final lead in discs that the side to move should expect.
#[derive(Clone, Copy)]
pub struct Sample {
    pub position: BitPosition,
    pub lead: f32,
}

/// The searched positions of a game, scored by temporal difference learning. Working back from
/// the end, each score moves towards that of the next position, unless it is exact or a random
/// move followed.
pub fn samples(game: &SelfPlayGame) -> Vec<Sample> {
    let mut positions = Vec::new();
    let mut position = START;
    for played in &game.moves {
        positions.push(position);
        position = play_and_pass(position, bit_of(played.square));
    }

    let mut samples: Vec<Sample> = Vec::new();
    for index in (0..game.moves.len()).rev() {
        let position = positions[index];
        let played = game.moves[index];
        let Some(search) = played.search else { break };
        let mut lead = f32::from(search.score) / DISC as f32;
        if search.best == played.square && position.empties() > SOLVED_EMPTIES {
            if let Some(next) = samples.last() {
                // The new disc is the other side's in the next position, unless there was a pass.
                let passed = next.position.own & position.empty != 0;
                let next_lead = if passed { next.lead } else { -next.lead };
                lead += LAMBDA * (next_lead - lead);
            }
        }
        samples.push(Sample { position, lead });
    }
    samples
}
