//! Step 6: alpha-beta, and the positions that it saves.
//!
//! Run it with `cargo run --release --example step6_alpha_beta`.
//!
//! Minimax to any depth is one recursive function, if each side scores positions for itself:
//! my score is the opposite of yours. Alpha-beta gives the same answer for less work. Once a
//! move is so good that the other side would never allow this position, the rest need no look.

use qipan::reversi::Reversi;
use qipan::{Dice, Game, Side};

/// More than any score. In C: `#define INFINITY 100`.
const INFINITY: i32 = 100;

/// The discs of the side to move, less the other side's.
fn score(game: &Reversi) -> i32 {
    game.board().count(game.turn()) as i32 - game.board().count(!game.turn()) as i32
}

/// The position after each legal move.
fn children(game: &Reversi) -> impl Iterator<Item = Reversi> {
    // In C, an `Iterator` is a loop that has not run yet: it makes each item when asked for it.
    game.moves().into_iter().filter_map(|square| {
        let mut child = game.clone();
        child.play(square).ok().map(|()| child)
    })
}

/// Exercise: alpha-beta saves the most when the best move comes first. Put first the children
/// that leave the fewest replies, with `sort_by_key` (C's `qsort`), and count again. Then read
/// the `hard` level, `src/reversi/search/hard.rs`, which is this search with a better score.
fn best_first(game: &Reversi) -> Vec<Reversi> {
    children(game).collect()
}

fn minimax(game: &Reversi, depth: u32, positions: &mut u64) -> i32 {
    *positions += 1;
    if depth == 0 || game.outcome().is_some() {
        return score(game);
    }
    let mut best = -INFINITY;
    for child in children(game) {
        // After a forced pass the same side moves again, and the score keeps its sign.
        // In C, this `if` is `same ? 1 : -1`.
        let sign = if child.turn() == game.turn() { 1 } else { -1 };
        best = best.max(sign * minimax(&child, depth - 1, positions));
    }
    best
}

/// The side to move is already sure of `alpha`, and the other side can hold it to `beta`.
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
        alpha = alpha.max(value);
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// Each search's value, and the positions that it visited.
fn compare(game: &Reversi, depth: u32) -> [(i32, u64); 2] {
    // In C, `(i32, u64)` is a `struct` of two fields, here `.0` and `.1`; `[T; 2]` is `T[2]`.
    let (mut all, mut fewer) = (0, 0);
    let values =
        (minimax(game, depth, &mut all), alpha_beta(game, depth, -INFINITY, INFINITY, &mut fewer));
    [(values.0, all), (values.1, fewer)]
}

fn after_random_moves(count: usize) -> Reversi {
    let (mut game, mut dice) = (Reversi::new(Side::Black), Dice::new(1));
    for _ in 0..count {
        let next: Vec<Reversi> = children(&game).collect();
        let choices: Vec<&Reversi> = next.iter().collect();
        game = dice.pick(&choices).unwrap_or(&game).clone();
    }
    game
}

fn main() {
    let game = after_random_moves(10);
    println!("depth  value  minimax  alpha-beta  saved");
    for depth in 1..=5 {
        let [(value, all), (_, fewer)] = compare(&game, depth);
        println!("{depth:5}  {value:5}  {all:7}  {fewer:10}  {:4}%", 100 - 100 * fewer / all);
    }
}

#[test]
fn alpha_beta_finds_the_same_value_in_fewer_positions() {
    main();
    for moves in [0, 30, 52] {
        let [(value, all), (same, fewer)] = compare(&after_random_moves(moves), 4);
        assert!(value == same && fewer < all);
    }
}

// The exercise's check: `cargo test --example step6_alpha_beta -- --ignored`.
#[cfg(test)]
#[path = "checks/step6.rs"]
mod check;
