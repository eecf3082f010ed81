//! A worked answer to step 10's exercise.

use crate::*;

/// What five cells in a row are worth, by the number of stones in them, if all are of one colour.
const OWN: [u32; 5] = [1, 12, 100, 1_000, 1_000_000];
const THEIRS: [u32; 5] = [0, 8, 70, 600, 50_000];

/// What is on the next four cells from `cell` in one direction. There are fewer near the edge.
fn next_four(board: &Board, cell: Square, direction: Direction) -> Vec<Option<Side>> {
    let mut cells = Vec::new();
    let mut here = cell;
    for _ in 0..4 {
        let Some(next) = board.step(here, direction) else { break };
        cells.push(board.at(next));
        here = next;
    }
    cells
}

fn count_stones(cells: &[Option<Side>], side: Side) -> usize {
    let mut count = 0;
    for &cell in cells {
        if cell == Some(side) {
            count += 1;
        }
    }
    count
}

fn worth(board: &Board, cell: Square, side: Side) -> u32 {
    let mut sum = 0;
    // The first four directions give the four lines. The other four are their opposites.
    for &direction in &Direction::ALL[..4] {
        // The empty cell, with up to four more on each side of it.
        let mut line = next_four(board, cell, -direction);
        line.reverse();
        line.push(None);
        line.extend(next_four(board, cell, direction));

        // `windows(5)` gives cells 0 to 4, then 1 to 5, and so on.
        for five in line.windows(5) {
            let own = count_stones(five, side);
            let theirs = count_stones(five, !side);
            if theirs == 0 {
                sum += OWN[own];
            } else if own == 0 {
                sum += THEIRS[theirs];
            }
        }
    }
    sum
}

pub fn my_opponent(game: &Gomoku, _dice: &mut Dice) -> Option<Square> {
    let mut best = None;
    let mut highest = 0;
    for cell in game.moves() {
        let value = worth(game.board(), cell, game.turn());
        if value >= highest {
            highest = value;
            best = Some(cell);
        }
    }
    best
}
