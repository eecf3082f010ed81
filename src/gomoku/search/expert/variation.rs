//! The principal variation: a move, and how the search expects the game to go on after it.
//!
//! An estimate's line is read from the transposition table. But that table forgets, and a forced
//! win must be shown up to its five. So the searches also note, in a [`ProofTable`], the move by
//! which each position was won or lost.

use std::collections::HashMap;

use super::cell::CellIndex;
use super::position::SearchPosition;
use super::shape::Threat;
use super::table::TranspositionTable;

/// This limits the memory of a search that runs for many minutes.
const MAX_PROOF_MOVES: usize = 1 << 20;

/// A four with a three, or two threes, win in this many moves.
const LONGEST_STATIC_WIN: i32 = 5;

/// A move of the position that the search starts from, with its score.
#[derive(Clone, Copy)]
pub struct ScoredMove {
    pub cell: CellIndex,
    pub score: i32,
    /// How many moves ahead the search that gave the score looked.
    pub depth: i32,
}

/// A move, and the moves expected after it.
pub struct PrincipalVariation {
    pub first: ScoredMove,
    pub rest: Vec<CellIndex>,
}

impl PrincipalVariation {
    /// A move that wins or loses by force, with the whole line up to the five.
    pub fn from_proof(
        first: ScoredMove,
        position: &mut SearchPosition,
        proof: &ProofTable,
    ) -> PrincipalVariation {
        let mut rest = Vec::new();
        if !position.makes_five(first.cell) {
            position.play(first.cell);
            rest = proof.line(position, first.score);
            position.undo();
        }
        PrincipalVariation { first, rest }
    }

    /// Follows a move for as long as the threats on the board, or the table, tell the next one.
    pub fn from_table(
        first: ScoredMove,
        position: &mut SearchPosition,
        table: &TranspositionTable,
    ) -> PrincipalVariation {
        let mut rest = Vec::new();
        position.play(first.cell);
        while let Some(cell) = expected_move(position, table) {
            // Two positions can share a key, so a move from the table may not be legal.
            if !position.is_legal(cell) {
                break;
            }
            let ends_game = position.makes_five(cell);
            position.play(cell);
            rest.push(cell);
            if ends_game {
                break;
            }
        }
        for _ in 0..1 + rest.len() {
            position.undo();
        }
        PrincipalVariation { first, rest }
    }
}

fn expected_move(position: &mut SearchPosition, table: &TranspositionTable) -> Option<CellIndex> {
    if let Some(cell) = position.obvious_move() {
        return Some(cell);
    }
    if let Some(cell) = table.get(position).and_then(|entry| entry.best_move) {
        return Some(cell);
    }
    if position.faces_three() { position.candidate_moves().next() } else { None }
}

/// The best move in each position that a search has shown to be won or lost.
///
/// A win has the same score all along its line, but for the sign. A position can be won in several
/// ways, so the score is part of the key, and a line never strays into a win of another length.
#[derive(Default)]
pub struct ProofTable {
    moves: HashMap<(u64, i32), CellIndex>,
}

impl ProofTable {
    /// Notes that `best_move` leads to the win or loss with this `score`.
    pub fn note(&mut self, position: &SearchPosition, best_move: CellIndex, score: i32) {
        if self.moves.len() < MAX_PROOF_MOVES {
            self.moves.insert((position.key(), score.abs()), best_move);
        }
    }

    /// Notes each move of a `line` that starts in this position.
    pub fn note_line(&mut self, position: &mut SearchPosition, line: &[CellIndex], score: i32) {
        for &cell in line {
            self.note(position, cell, score);
            position.play(cell);
        }
        for _ in line {
            position.undo();
        }
    }

    /// The moves from this position to the five, for the win or loss with this `score`.
    /// There are none if no search has found it.
    fn line(&self, position: &mut SearchPosition, score: i32) -> Vec<CellIndex> {
        if let Some(next) = self.next_move(position, score) {
            let mut line = vec![next];
            position.play(next);
            line.extend(self.line(position, score));
            position.undo();
            return line;
        }
        let moves = position.moves_to_end(score);
        if moves > LONGEST_STATIC_WIN {
            return Vec::new();
        }
        play_out(position, moves).unwrap_or_default()
    }

    /// The next move of a line, or `None` where the searches stopped: at a static result.
    fn next_move(&self, position: &SearchPosition, score: i32) -> Option<CellIndex> {
        if position.static_result().map(i32::abs) == Some(score.abs()) {
            return None;
        }
        let next = match self.moves.get(&(position.key(), score.abs())) {
            Some(&noted) => noted,
            None => position.forced_block()?,
        };
        if position.is_legal(next) { Some(next) } else { None }
    }
}

/// Plays out a [static win](SearchPosition::static_win) in exactly this many `moves`. The winner
/// makes the last of them, so the winner is to move if their number is odd.
fn play_out(position: &mut SearchPosition, moves: i32) -> Option<Vec<CellIndex>> {
    if moves <= 1 {
        let five = position.find(position.turn(), Threat::Five)?;
        return Some(vec![five]);
    }
    let choices = if moves % 2 == 1 { winners_tries(position) } else { losers_tries(position) };
    for cell in choices {
        if !position.is_legal(cell) || position.makes_five(cell) {
            continue;
        }
        position.play(cell);
        let rest = play_out(position, moves - 1);
        position.undo();
        if let Some(mut line) = rest {
            line.insert(0, cell);
            return Some(line);
        }
    }
    None
}

/// The static win, and then the open fours.
fn winners_tries(position: &SearchPosition) -> Vec<CellIndex> {
    let mut cells = Vec::new();
    if let Some(win) = position.static_win() {
        cells.push(win.cell);
    }
    cells.extend(position.cells_making(position.turn(), Threat::OpenFour));
    cells
}

/// The defences, the best first. If the block of a four is forbidden, any move will do.
fn losers_tries(position: &mut SearchPosition) -> Vec<CellIndex> {
    if position.block_is_forbidden() {
        position.ranked_moves(position.empty_cells()).collect()
    } else {
        position.candidate_moves().collect()
    }
}
