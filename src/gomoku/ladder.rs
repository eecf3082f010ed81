//! Gomoku's levels 1 to 10. The lowest score each cell without looking ahead, as `classic` does.
//! The others search as `expert` does, but less far.

use super::classic::jushi;
use super::rules::Gomoku;
use super::search::best_moves;
use crate::basics::{Choice, Dice, Game, LevelSettings, Square};

const ANY_DEPTH: u32 = u32::MAX;

enum GomokuLevel {
    /// A cell may seem up to `noise` times better or worse than `classic` scores it.
    NoisyClassic {
        noise: f32,
    },
    Search(LevelSettings),
}

/// The columns of a search are depth, positions, moves scored, and noise in points.
const LADDER: [GomokuLevel; 10] = [
    GomokuLevel::NoisyClassic { noise: 30.0 },
    GomokuLevel::NoisyClassic { noise: 8.0 },
    GomokuLevel::NoisyClassic { noise: 2.8 },
    GomokuLevel::Search(LevelSettings::new(1, 2_000, 12, 1450.0)),
    GomokuLevel::Search(LevelSettings::new(1, 2_000, 5, 420.0)),
    GomokuLevel::Search(LevelSettings::new(2, 2_000, 4, 190.0)),
    GomokuLevel::Search(LevelSettings::new(4, 5_000, 3, 130.0)),
    GomokuLevel::Search(LevelSettings::new(ANY_DEPTH, 10_000, 3, 100.0)),
    GomokuLevel::Search(LevelSettings::new(ANY_DEPTH, 50_000, 2, 80.0)),
    GomokuLevel::Search(LevelSettings::new(ANY_DEPTH, 600_000, 2, 15.0)),
];

/// The move of the level with this `number`, from 1 to 10, or `None` if the game is over.
pub(super) fn numbered(game: &Gomoku, number: usize, dice: &mut Dice) -> Option<Choice<Square>> {
    match *LADDER.get(number.checked_sub(1)?)? {
        GomokuLevel::NoisyClassic { noise } => noisy_classic(game, noise, dice).map(Choice::plain),
        GomokuLevel::Search(settings) => {
            let reports = best_moves(game, settings.task);
            let no_bias = |_: &_| 0.0;
            settings.pick(reports, dice, no_bias).map(Choice::from)
        }
    }
}

/// Takes a five, or else blocks one. Anything else may be overlooked.
fn noisy_classic(game: &Gomoku, noise: f32, dice: &mut Dice) -> Option<Square> {
    let scores = jushi(game);
    for side in [game.turn(), !game.turn()] {
        for &(cell, _) in &scores {
            if game.judge(cell, side).is_some() {
                return Some(cell);
            }
        }
    }

    let centre = game.board().size() / 2;
    let mut best = None;
    let mut best_worth = f32::NEG_INFINITY;
    for &(cell, score) in &scores {
        // Of cells that score nothing, as on an empty board, those near the centre are preferred.
        let from_centre = cell.row.abs_diff(centre) + cell.column.abs_diff(centre);
        let nearness = 1.0 / (2.0 + f32::from(from_centre));
        let true_worth = score as f32 + nearness / noise;

        let error = dice.error();
        let factor = 1.0 + (noise - 1.0) * error * error;
        let worth = if error > 0.0 { true_worth * factor } else { true_worth / factor };
        if worth >= best_worth {
            best_worth = worth;
            best = Some(cell);
        }
    }
    best
}
