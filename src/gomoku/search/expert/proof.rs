//! The line of a forced win. The transposition table forgets moves, so the searches note here
//! the move by which each position was won or lost, and the line is read from these notes.

use std::collections::HashMap;

use super::cell::Cell;
use super::position::Position;
use super::score::moves_left;
use super::shape::Threat;

/// This limits the memory of a search that runs for many minutes.
const MOST_NOTES: usize = 1 << 20;

/// A four with a three, or two threes, win in this many moves.
const LONGEST_PLAIN_WIN: i32 = 5;

/// The best move in each position that a search has decided.
///
/// A win has the same score all along its line, but for the sign. A position can be won in several
/// ways, so the score is part of the key, and a line never strays into a win of another length.
#[derive(Default)]
pub struct Proof {
    moves: HashMap<(u64, i32), Cell>,
}

impl Proof {
    /// Notes that `best` leads to the win or loss with this `score`.
    pub fn note(&mut self, position: &Position, best: Cell, score: i32) {
        if self.moves.len() < MOST_NOTES {
            self.moves.insert((position.key(), score.abs()), best);
        }
    }

    /// Notes each move of a `line` that starts in this position.
    pub fn note_line(&mut self, position: &mut Position, line: &[Cell], score: i32) {
        if let Some((&first, rest)) = line.split_first() {
            self.note(position, first, score);
            position.after(first, |next| self.note_line(next, rest, score));
        }
    }

    /// The moves from this position to the five, for the win or loss with this `score`.
    /// There are none if no search has found it.
    pub fn line(&self, position: &mut Position, score: i32) -> Vec<Cell> {
        let is_plain = position.verdict().is_some_and(|verdict| verdict.abs() == score.abs());
        let noted = self.moves.get(&(position.key(), score.abs())).copied();
        let next = noted.or_else(|| position.forced_block());
        let Some(next) = next.filter(|&cell| !is_plain && position.is_legal(cell)) else {
            let moves = moves_left(score, position.room());
            if moves > LONGEST_PLAIN_WIN {
                return Vec::new();
            }
            return finish(position, moves).unwrap_or_default();
        };
        let mut line = vec![next];
        line.extend(position.after(next, |position| self.line(position, score)));
        line
    }
}

/// Plays out a [plain win](Position::plain_win), at which the searches stop, in exactly so many
/// `moves`. The winner makes the last of them, so it is to move if their number is odd.
fn finish(position: &mut Position, moves: i32) -> Option<Vec<Cell>> {
    if moves <= 1 {
        return position.find(position.turn(), Threat::Five).map(|five| vec![five]);
    }
    let choices = if moves % 2 == 1 { attacks(position) } else { defences(position) };
    for cell in choices {
        if position.is_legal(cell) && !position.makes_five(cell) {
            if let Some(mut line) = position.after(cell, |next| finish(next, moves - 1)) {
                line.insert(0, cell);
                return Some(line);
            }
        }
    }
    None
}

/// The move that plainly wins, and then the open fours.
fn attacks(position: &Position) -> Vec<Cell> {
    let mut cells = Vec::from_iter(position.plain_win().map(|win| win.first));
    cells.extend(position.cells_making(position.turn(), Threat::OpenFour).iter());
    cells
}

/// The loser's tries, the best first. If the block of a four is forbidden, any move will do.
fn defences(position: &mut Position) -> Vec<Cell> {
    if position.block_is_forbidden() {
        position.ranked(position.empty_cells()).collect()
    } else {
        position.sensible_moves().collect()
    }
}
