//! What a search gives back: its best move, and how it expects the game to go on.

use super::cell::Cell;
use super::position::Position;
use super::proof::Proof;
use super::table::SearchTable;

/// The best move so far.
#[derive(Clone, Copy)]
pub struct Found {
    pub best: Cell,
    pub score: i32,
    /// How many moves ahead the search that found it looked.
    pub depth: i32,
}

/// A move, and the moves expected after it.
pub struct Plan {
    pub found: Found,
    pub then: Vec<Cell>,
}

impl Plan {
    /// A move that wins or loses by force, with the whole line up to the five.
    pub fn proved(found: Found, position: &mut Position, proof: &Proof) -> Plan {
        if position.makes_five(found.best) {
            return Plan { found, then: Vec::new() };
        }
        Plan { found, then: position.after(found.best, |next| proof.line(next, found.score)) }
    }

    /// Follows a move for as long as the threats on the board, or the table, tell the next one.
    pub fn read(found: Found, position: &mut Position, table: &SearchTable) -> Plan {
        let mut line = Vec::new();
        let mut next = Some(found.best);
        // Two positions can share a key, so a move from the table may not be legal.
        while let Some(cell) = next.filter(|&cell| position.is_legal(cell)) {
            let ends_game = position.makes_five(cell);
            position.play(cell);
            line.push(cell);
            next = if ends_game { None } else { expected(position, table) };
        }
        line.iter().for_each(|_| position.undo());
        Plan { found, then: line.into_iter().skip(1).collect() }
    }
}

fn expected(position: &mut Position, table: &SearchTable) -> Option<Cell> {
    let known = position.obvious_move().or_else(|| table.get(position)?.best);
    known.or_else(|| position.faces_three().then(|| position.sensible_moves().next())?)
}
