//! Levels 1 to 10. They judge as `expert` does, and err as people do: the low ones look one move
//! ahead and like to flip many discs, and the others now and then move without thinking.

use super::rules::Reversi;
use super::search::best_moves;
use crate::basics::{Dice, Game, LevelSettings, SearchReport};

const ALL: usize = usize::MAX;
const ANY: u32 = u32::MAX;
/// A move that is made without thinking is this level's.
const HASTY_LEVEL: usize = 3;

struct Step {
    /// Depth, positions, moves scored, and blur in discs.
    rung: LevelSettings,
    /// How many discs of the final lead it would give for each disc that it flips now.
    greed: f32,
    /// How many of a hundred moves it makes without thinking.
    hasty: usize,
}

const LADDER: [Step; 10] = [
    Step { rung: LevelSettings::new(1, 1_000, ALL, 60.0), greed: 8.0, hasty: 0 },
    Step { rung: LevelSettings::new(1, 1_000, ALL, 32.0), greed: 3.3, hasty: 0 },
    Step { rung: LevelSettings::new(1, 1_000, ALL, 18.5), greed: 1.75, hasty: 0 },
    Step { rung: LevelSettings::new(1, 1_000, ALL, 11.5), greed: 1.0, hasty: 0 },
    Step { rung: LevelSettings::new(2, 5_000, ALL, 4.0), greed: 0.0, hasty: 26 },
    Step { rung: LevelSettings::new(3, 10_000, 3, 2.0), greed: 0.0, hasty: 16 },
    Step { rung: LevelSettings::new(5, 30_000, 2, 1.5), greed: 0.0, hasty: 9 },
    Step { rung: LevelSettings::new(7, 100_000, 2, 1.0), greed: 0.0, hasty: 4 },
    Step { rung: LevelSettings::new(11, 400_000, 2, 1.0), greed: 0.0, hasty: 1 },
    Step { rung: LevelSettings::new(ANY, 1_000_000, 2, 0.5), greed: 0.0, hasty: 0 },
];

/// The move of the level with this number, or `None` if the game is over.
pub(super) fn numbered(game: &Reversi, number: usize, dice: &mut Dice) -> Option<SearchReport> {
    let &Step { rung, greed, hasty } = LADDER.get(number.checked_sub(1)?)?;
    if dice.below(100) < hasty {
        return numbered(game, HASTY_LEVEL, dice);
    }
    let discs_after = |report: &SearchReport| {
        let mut after = game.clone();
        after.play(report.best).map_or(0, |()| after.board().count(game.turn()))
    };
    rung.pick(best_moves(game, rung.task), dice, |report| greed * discs_after(report) as f32)
}
