//! A worked answer to step 10's exercise.

use crate::*;

/// What five cells in a row are worth, by the stones in them, if all are of one colour.
const OWN: [u32; 5] = [1, 12, 100, 1_000, 1_000_000];
const OTHERS: [u32; 5] = [0, 8, 70, 600, 50_000];

fn worth(board: &Board, cell: Square, side: Side) -> u32 {
    let ray = |way| std::iter::successors(Some(cell), move |&at| board.step(at, way));
    let mut sum = 0;
    // `ALL` ends with the opposites of its first four.
    for &way in &Direction::ALL[..4] {
        // The cell with up to four more on each side of it.
        let mut line: Vec<Option<Side>> = ray(-way).take(5).map(|at| board.at(at)).collect();
        line.reverse();
        line.extend(ray(way).skip(1).take(4).map(|at| board.at(at)));
        for five in line.windows(5) {
            let count = |owner| five.iter().filter(|&&stone| stone == Some(owner)).count();
            sum += match (count(side), count(!side)) {
                (stones, 0) => OWN[stones],
                (0, stones) => OTHERS[stones],
                _ => 0,
            };
        }
    }
    sum
}

pub fn my_opponent(game: &Gomoku, _dice: &mut Dice) -> Option<Square> {
    game.moves().into_iter().max_by_key(|&cell| worth(game.board(), cell, game.turn()))
}
