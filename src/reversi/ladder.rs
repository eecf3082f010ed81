//! Levels 1 to 10. They judge as `expert` does, but the low ones look less far and, as beginners
//! do, like to flip many discs.

use super::rules::Reversi;
use super::search::best_moves;
use crate::basics::{Dice, Game, Report, Rung};

const ALL: usize = usize::MAX;
const ANY: u32 = u32::MAX;

/// Each level's rung (depth, positions, moves scored, blur in discs), and how many discs of the
/// final lead it would give for each disc that it flips now.
const LADDER: [(Rung, f32); 10] = [
    (Rung::new(1, 1_000, ALL, 60.0), 8.0),
    (Rung::new(1, 1_000, ALL, 30.0), 3.0),
    (Rung::new(1, 1_000, ALL, 18.0), 1.5),
    (Rung::new(1, 1_000, ALL, 10.0), 0.7),
    (Rung::new(2, 5_000, ALL, 7.0), 0.0),
    (Rung::new(3, 10_000, 4, 4.0), 0.0),
    (Rung::new(4, 20_000, 3, 2.0), 0.0),
    (Rung::new(7, 100_000, 2, 1.5), 0.0),
    (Rung::new(ANY, 400_000, 2, 1.0), 0.0),
    (Rung::new(ANY, 3_000_000, 2, 0.5), 0.0),
];

/// The move of the level with this number, or `None` if the game is over.
pub(super) fn numbered(game: &Reversi, number: usize, dice: &mut Dice) -> Option<Report> {
    let &(rung, greed) = LADDER.get(number.checked_sub(1)?)?;
    let discs_after = |report: &Report| {
        let mut after = game.clone();
        after.play(report.best).map_or(0, |()| after.board().count(game.turn()))
    };
    rung.pick(best_moves(game, rung.task), dice, |report| greed * discs_after(report) as f32)
}
