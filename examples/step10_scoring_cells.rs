//! Step 10: scoring cells, the coursework's Gomoku opponent.
//!
//! Run it with `cargo run --release --example step10_scoring_cells`.
//!
//! Reversi has about ten moves to try, and Gomoku has hundreds. So this opponent does not look
//! ahead at all. It asks of each empty cell: which of my lines would a stone here lengthen, and
//! which of yours would it block? A table turns the answers into points.

use std::cmp::Reverse;

use qipan::arena::Match;
use qipan::gomoku::Gomoku;
use qipan::{BadSize, Board, Dice, Direction, Game, Level, Side, Square};

/// Points by stones, from none to four or more, and then by open ends. In C: `int ATTACK[5][3]`.
const ATTACK: [[u32; 3]; 5] = [[0, 0, 0], [2, 2, 2], [0, 8, 30], [0, 50, 200], [1000, 1000, 1000]];
const DEFENCE: [[u32; 3]; 5] = [[0, 0, 0], [1, 1, 1], [0, 5, 10], [0, 20, 100], [500, 500, 500]];

/// `side`'s stones that touch `cell` along one line, and how many of their two ends are empty.
fn run(board: &Board, cell: Square, line: Direction, side: Side) -> (usize, usize) {
    let (mut stones, mut open_ends) = (0, 0);
    for direction in [line, -line] {
        let mut here = cell;
        while let Some(next) = board.step(here, direction) {
            match board.at(next) {
                Some(owner) if owner == side => stones += 1,
                Some(_) => break,
                None => {
                    open_ends += 1;
                    break;
                }
            }
            here = next;
        }
    }
    (stones.min(4), open_ends)
}

/// What an empty cell is worth to `side`. Eight directions meet each line twice, as in the original.
fn score(board: &Board, cell: Square, side: Side) -> u32 {
    let mut sum = 0;
    for line in Direction::ALL {
        for (table, owner) in [(ATTACK, side), (DEFENCE, !side)] {
            let (stones, open_ends) = run(board, cell, line, owner);
            sum += table[stones][open_ends];
        }
    }
    sum
}

/// The first cell with the highest score.
fn computer(game: &Gomoku, _dice: &mut Dice) -> Option<Square> {
    // In C, `Reverse` is `>` in place of `<`. `max_by_key` would keep the last of equals.
    game.moves().into_iter().min_by_key(|&cell| Reverse(score(game.board(), cell, game.turn())))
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

/// Once there is a stone to score by, it chooses the very move that `classic` does.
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
