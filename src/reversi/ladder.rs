//! Reversi's levels 1 to 10. They judge as `expert` does, and err as people do: the low ones look
//! one move ahead and like to flip many discs, and the others now and then move without thinking.

use super::rules::Reversi;
use super::search::best_moves;
use crate::basics::{Dice, Game, LevelSettings, SearchReport};

const ALL_MOVES: usize = usize::MAX;
const ANY_DEPTH: u32 = u32::MAX;
/// A move that is made without thinking is the move of this level.
const HASTY_LEVEL: usize = 3;

struct ReversiLevel {
    settings: LevelSettings,
    /// How many discs of the final lead the level would give for each disc that it flips now.
    greed: f32,
    /// How many of a hundred moves the level makes without thinking.
    hasty_percent: usize,
}

const fn level(settings: LevelSettings, greed: f32, hasty_percent: usize) -> ReversiLevel {
    ReversiLevel { settings, greed, hasty_percent }
}

/// The columns are depth, positions, moves scored, noise in discs, greed and hasty moves.
const LADDER: [ReversiLevel; 10] = [
    level(LevelSettings::new(1, 1_000, ALL_MOVES, 60.0), 8.0, 0),
    level(LevelSettings::new(1, 1_000, ALL_MOVES, 32.0), 3.3, 0),
    level(LevelSettings::new(1, 1_000, ALL_MOVES, 18.5), 1.75, 0),
    level(LevelSettings::new(1, 1_000, ALL_MOVES, 11.5), 1.0, 0),
    level(LevelSettings::new(2, 5_000, ALL_MOVES, 4.0), 0.0, 26),
    level(LevelSettings::new(3, 10_000, 3, 2.0), 0.0, 16),
    level(LevelSettings::new(5, 30_000, 2, 1.5), 0.0, 9),
    level(LevelSettings::new(7, 100_000, 2, 1.0), 0.0, 4),
    level(LevelSettings::new(11, 400_000, 2, 1.0), 0.0, 1),
    level(LevelSettings::new(ANY_DEPTH, 1_000_000, 2, 0.5), 0.0, 0),
];

/// The move of the level with this `number`, from 1 to 10, or `None` if the game is over.
pub(super) fn numbered(game: &Reversi, number: usize, dice: &mut Dice) -> Option<SearchReport> {
    let level = LADDER.get(number.checked_sub(1)?)?;
    if dice.below(100) < level.hasty_percent {
        return numbered(game, HASTY_LEVEL, dice);
    }
    let discs_before = game.board().count(game.turn());
    let greedy_bias = |report: &SearchReport| {
        let discs_after = discs_before + 1 + game.flips(report.best).len();
        level.greed * discs_after as f32
    };
    let reports = best_moves(game, level.settings.task);
    level.settings.pick(reports, dice, greedy_bias)
}
