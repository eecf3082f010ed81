//! Step 6: alpha-beta, and the positions that it saves.
//!
//! Run it with `cargo run --release --example step6_alpha_beta`.
//!
//! Minimax to any depth is one recursive function, if each side scores positions for itself:
//! my score is the opposite of yours. This form is called negamax. Alpha-beta pruning gives the
//! same answer for less work. Once one move is so good that the other side would never allow this
//! position, the remaining moves need not be searched.
//!
//! This step goes beyond the coursework: it makes the two-move search of `reversi.rs` deeper.

use qipan::reversi::Reversi;
use qipan::{Dice, Game, Side};

/// More than any score. In C: `#define INFINITY 100`.
const INFINITY: i32 = 100;

/// How many discs the side to move is ahead by.
fn score(game: &Reversi) -> i32 {
    game.board().count(game.turn()) as i32 - game.board().count(!game.turn()) as i32
}

/// The position after each legal move.
fn children(game: &Reversi) -> Vec<Reversi> {
    let mut positions = Vec::new();
    for square in game.moves() {
        let mut child = game.clone();
        if child.play(square).is_ok() {
            positions.push(child);
        }
    }
    positions
}

/// Exercise: alpha-beta saves the most when the best move comes first. Sort the children so that
/// those with the fewest replies come first, and count again. `list.sort_by_key(key)` is C's
/// `qsort`, where `key` is a function that gives the number to sort an item by.
/// qipan's `hard` level is this search with a better score.
fn best_first(game: &Reversi) -> Vec<Reversi> {
    children(game)
}

/// The best score that the side to move can be sure of, looking `depth` moves ahead.
/// Each call adds 1 to `positions`.
fn minimax(game: &Reversi, depth: u32, positions: &mut u64) -> i32 {
    *positions += 1;
    if depth == 0 || game.outcome().is_some() {
        return score(game);
    }
    let mut best = -INFINITY;
    for child in children(game) {
        // After a forced pass the same side moves again, and the score keeps its sign.
        // In C, an `if` that has a value is `condition ? a : b`.
        let value = if child.turn() == game.turn() {
            minimax(&child, depth - 1, positions)
        } else {
            -minimax(&child, depth - 1, positions)
        };
        if value > best {
            best = value;
        }
    }
    best
}

/// Minimax with pruning. From moves searched earlier, the side to move is sure of at least
/// `alpha`, and the other side can hold it to at most `beta`.
fn alpha_beta(game: &Reversi, depth: u32, mut alpha: i32, beta: i32, positions: &mut u64) -> i32 {
    *positions += 1;
    if depth == 0 || game.outcome().is_some() {
        return score(game);
    }
    for child in best_first(game) {
        let value = if child.turn() == game.turn() {
            alpha_beta(&child, depth - 1, alpha, beta, positions)
        } else {
            -alpha_beta(&child, depth - 1, -beta, -alpha, positions)
        };
        if value > alpha {
            alpha = value;
        }
        // The cutoff: the other side has a better choice earlier, and will not come here.
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// The value that a search found, and how many positions it visited.
struct Search {
    value: i32,
    positions: u64,
}

fn search_with_minimax(game: &Reversi, depth: u32) -> Search {
    let mut positions = 0;
    let value = minimax(game, depth, &mut positions);
    Search { value, positions }
}

fn search_with_alpha_beta(game: &Reversi, depth: u32) -> Search {
    let mut positions = 0;
    let value = alpha_beta(game, depth, -INFINITY, INFINITY, &mut positions);
    Search { value, positions }
}

/// A position to search from. The seed is fixed, so it is the same in every run.
fn after_random_moves(count: usize) -> Reversi {
    let mut game = Reversi::new(Side::Black);
    let mut dice = Dice::new(1);
    for _ in 0..count {
        if let Some(square) = dice.pick(&game.moves()) {
            // `play` refuses only illegal moves, and this one is legal.
            let _ = game.play(square);
        }
    }
    game
}

fn main() {
    let game = after_random_moves(10);
    println!("depth  value  minimax  alpha-beta  saved");
    for depth in 1..=5 {
        let full = search_with_minimax(&game, depth);
        let pruned = search_with_alpha_beta(&game, depth);
        let saved = 100 - 100 * pruned.positions / full.positions;
        // In C, `{:5}` is `%5d`.
        print!("{depth:5}  {:5}  ", full.value);
        println!("{:7}  {:10}  {saved:4}%", full.positions, pruned.positions);
    }
}

#[test]
fn alpha_beta_finds_the_same_value_in_fewer_positions() {
    main();
    for moves in [0, 30, 52] {
        let game = after_random_moves(moves);
        let full = search_with_minimax(&game, 4);
        let pruned = search_with_alpha_beta(&game, 4);
        assert_eq!(pruned.value, full.value);
        assert!(pruned.positions < full.positions);
    }
}

// The exercise's check: `cargo test --example step6_alpha_beta -- --ignored`.
#[cfg(test)]
#[path = "checks/step6.rs"]
mod check;
