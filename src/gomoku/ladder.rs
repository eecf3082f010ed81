//! Levels 1 to 10. The lowest only glance at the board, as `classic` does. The others search as
//! `expert` does, but less far.

use super::classic::jushi;
use super::rules::Gomoku;
use super::search::best_moves;
use crate::basics::{Choice, Dice, Game, LevelSettings, Square};

const ANY: u32 = u32::MAX;

enum Step {
    /// A cell may seem up to this many times better or worse than `classic` scores it.
    Glance(f32),
    /// Depth, positions, moves scored, and blur in points.
    Search(LevelSettings),
}

const LADDER: [Step; 10] = [
    Step::Glance(30.0),
    Step::Glance(8.0),
    Step::Glance(2.8),
    Step::Search(LevelSettings::new(1, 2_000, 12, 1450.0)),
    Step::Search(LevelSettings::new(1, 2_000, 5, 420.0)),
    Step::Search(LevelSettings::new(2, 2_000, 4, 190.0)),
    Step::Search(LevelSettings::new(4, 5_000, 3, 130.0)),
    Step::Search(LevelSettings::new(ANY, 10_000, 3, 100.0)),
    Step::Search(LevelSettings::new(ANY, 50_000, 2, 80.0)),
    Step::Search(LevelSettings::new(ANY, 600_000, 2, 15.0)),
];

/// The move of the level with this number, or `None` if the game is over.
pub(super) fn numbered(game: &Gomoku, number: usize, dice: &mut Dice) -> Option<Choice<Square>> {
    match *LADDER.get(number.checked_sub(1)?)? {
        Step::Glance(blur) => glance(game, blur, dice).map(Choice::plain),
        Step::Search(rung) => {
            rung.pick(best_moves(game, rung.task), dice, |_| 0.0).map(Choice::from)
        }
    }
}

/// It always sees a five, its own first. All else it may overlook.
fn glance(game: &Gomoku, blur: f32, dice: &mut Dice) -> Option<Square> {
    let (board, scores) = (game.board(), jushi(game));
    let five_for = |side| scores.iter().find(|&&(cell, _)| game.judge(cell, side).is_some());
    if let Some(&(cell, _)) = five_for(game.turn()).or_else(|| five_for(!game.turn())) {
        return Some(cell);
    }
    // Of cells that score nothing, as on an empty board, it prefers those near the centre.
    let from_centre = |line: u8| f32::from(line.abs_diff(board.size() / 2));
    let mut seems = |cell: Square, score: u32| {
        let error = dice.error();
        let factor = 1.0 + (blur - 1.0) * error * error;
        let nearness = 1.0 / (2.0 + from_centre(cell.row) + from_centre(cell.column));
        let score = score as f32 + nearness / blur;
        if error > 0.0 { score * factor } else { score / factor }
    };
    let judged = scores.iter().map(|&(cell, score)| (seems(cell, score), cell));
    judged.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
}
