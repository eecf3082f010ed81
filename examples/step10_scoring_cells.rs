//! Step 10: scoring cells, the coursework's Gomoku opponent.
//!
//! Run it with `cargo run --release --example step10_scoring_cells`.
//!
//! Reversi has about ten moves to try, and Gomoku has hundreds. So this opponent does not look
//! ahead at all. It asks of each empty cell: which of my lines would a stone here lengthen, and
//! which of yours would it block? A table turns the answers into points.
//!
//! This step builds `count_run`, `jushi` and `computer` of `gomoku.rs`.

use qipan::arena::Match;
use qipan::gomoku::Gomoku;
use qipan::{BadSize, Board, Dice, Direction, Game, Level, Side, Square};

/// Points for making one's own run longer, with 0, 1 or 2 open ends. In C: `int ATTACK[5][3]`.
const ATTACK: [[u32; 3]; 5] = [
    [0, 0, 0],          // no stones
    [2, 2, 2],          // one
    [0, 8, 30],         // two
    [0, 50, 200],       // three
    [1000, 1000, 1000], // four or more
];

/// Points for blocking the other side's run, with 0, 1 or 2 open ends.
const DEFENCE: [[u32; 3]; 5] = [
    [0, 0, 0],       // no stones
    [1, 1, 1],       // one
    [0, 5, 10],      // two
    [0, 20, 100],    // three
    [500, 500, 500], // four or more
];

/// One side's stones that touch a cell along one line, on both sides of it together.
struct Run {
    stones: usize,
    /// How many of the run's two ends stop at an empty cell. The edge is a closed end.
    open_ends: usize,
}

/// Walks outwards from `cell`, both ways along `line`, over the stones of `side`.
fn count_run(board: &Board, cell: Square, line: Direction, side: Side) -> Run {
    let mut run = Run { stones: 0, open_ends: 0 };
    for direction in [line, -line] {
        let mut here = cell;
        while let Some(next) = board.step(here, direction) {
            if board.at(next).is_none() {
                run.open_ends += 1;
            }
            if board.at(next) != Some(side) {
                break;
            }
            run.stones += 1;
            here = next;
        }
    }
    run
}

/// What an empty cell is worth to `side`. The coursework's `jushi` does this for every cell.
fn score(board: &Board, cell: Square, side: Side) -> u32 {
    let mut sum = 0;
    // As in the original, the eight directions count each of the four lines twice.
    for line in Direction::ALL {
        let own = count_run(board, cell, line, side);
        let theirs = count_run(board, cell, line, !side);
        // `min(4)` sends longer runs to the last row of the table.
        sum += ATTACK[own.stones.min(4)][own.open_ends];
        sum += DEFENCE[theirs.stones.min(4)][theirs.open_ends];
    }
    sum
}

/// The first cell with the highest score.
fn computer(game: &Gomoku, _dice: &mut Dice) -> Option<Square> {
    let mut best = None;
    let mut highest = 0;
    for cell in game.moves() {
        let value = score(game.board(), cell, game.turn());
        // The first cell is always taken, so there is a move even if every score is 0.
        if best.is_none() || value > highest {
            highest = value;
            best = Some(cell);
        }
    }
    best
}

/// Exercise: win 6 games in 10 against `classic`. Its table cannot see past a gap, as in `x.xx`,
/// and it likes lines that have no room to become five. Look instead at every five cells in a row
/// that include the empty one: they are worth something only if they hold one colour alone.
fn my_opponent(game: &Gomoku, dice: &mut Dice) -> Option<Square> {
    computer(game, dice)
}

fn main() -> Result<(), BadSize> {
    let mut board = Board::empty(7);
    for column in 2..5 {
        board.put(Square::new(3, column), Side::Black);
    }
    println!("What each cell is worth to white:");
    for cell in board.squares() {
        match board.at(cell) {
            Some(_) => print!("   x"),
            None => print!("{:4}", score(&board, cell, Side::White)),
        }
        if cell.column + 1 == board.size() {
            println!();
        }
    }
    let tally = Match::new(Gomoku::new(15)?).games(20).play(my_opponent, Level::Classic);
    println!("Yours against classic:\n{tally}");
    Ok(())
}

/// Once there is a stone to score by, `computer` chooses the same move as `classic`.
#[test]
fn it_is_the_classic_opponent() {
    main().unwrap();
    let mut dice = Dice::new(1);
    for _ in 0..10 {
        let mut game = Gomoku::new(9).unwrap();
        while let Some(square) = dice.pick(&game.moves()) {
            game.play(square).unwrap();
            assert_eq!(computer(&game, &mut dice), Level::Classic.choose(&game, &mut dice));
        }
    }
}

// The exercise's check: `cargo test --example step10_scoring_cells -- --ignored`.
#[cfg(test)]
#[path = "checks/step10.rs"]
mod check;
