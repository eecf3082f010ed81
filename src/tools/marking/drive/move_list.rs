//! Playing a Reversi that offers its legal moves, and wants the number or letter of one of them.

use super::notation::Notation;
use crate::basics::{Board, Square};
use crate::tools::marking::screen::{Page, PrintedBoard, PrintedCell};

/// A move that the program offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OfferedMove {
    /// What is typed to choose it.
    pub key: String,
    pub square: Square,
}

/// Where a program shows the keys of its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyPlace {
    /// Each key is printed on its square.
    OnBoard,
    /// Each key is followed by its square, as in `1) 3e  2) 4f`. An item has this many numbers and
    /// letters: its key, its two coordinates and perhaps a count of flips.
    InList { item_length: usize },
}

/// How a program offers its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveList {
    pub place: KeyPlace,
    /// `0`, `1`, `a` or `A`.
    pub first_key: char,
}

impl MoveList {
    /// The key of the move that comes after `index` others.
    pub fn key(self, index: usize) -> String {
        match self.first_key.to_digit(10) {
            Some(first) => (first as usize + index).to_string(),
            None => {
                let code = u32::from(self.first_key) + index as u32;
                char::from_u32(code).unwrap_or('?').to_string()
            }
        }
    }

    /// The moves whose keys stand on a `printed` board. A key may look like a disc, so only the
    /// squares that are empty on `board` count.
    pub fn read_board(self, printed: &PrintedBoard, board: &Board) -> Vec<OfferedMove> {
        let mut moves = Vec::new();
        loop {
            let key = self.key(moves.len());
            let has_key = |&square: &Square| {
                printed.grid.text_at(square) == key
                    && !matches!(printed.at(square), PrintedCell::Stone(_))
            };
            let Some(square) = board.empty_squares().find(has_key) else { return moves };
            moves.push(OfferedMove { key, square });
        }
    }

    /// The list on a page. A board's labels may look like a short list too, so of all the lists
    /// that can be read, this is the last with the most `legal` moves. It is empty if none has any.
    pub fn read_page(
        self,
        page: &Page,
        notation: &Notation,
        size: u8,
        legal: &[Square],
    ) -> Vec<OfferedMove> {
        let KeyPlace::InList { item_length } = self.place else { return Vec::new() };
        let lines: Vec<String> = page.text().collect();
        let tokens = numbers_and_letters(&lines.join(" "));
        let mut names = Vec::new();
        for square in Board::empty(size).squares() {
            names.push((square, notation.halves(square.row.into(), square.column.into(), size)));
        }

        let mut best = Vec::new();
        let mut most_legal = 1;
        for start in 0..tokens.len() {
            let mut moves = Vec::new();
            for item in tokens[start..].chunks(item_length) {
                let [key, first, second, ..] = item else { break };
                if *key != self.key(moves.len()) {
                    break;
                }
                let named = names.iter().find(|(_, name)| name[0] == *first && name[1] == *second);
                let Some(&(square, _)) = named else { break };
                moves.push(OfferedMove { key: key.clone(), square });
            }
            let legal_count = moves.iter().filter(|item| legal.contains(&item.square)).count();
            if legal_count >= most_legal {
                most_legal = legal_count;
                best = moves;
            }
        }
        best
    }
}

/// The numbers and lone letters of a text. `2: row 4, x=f` gives `2`, `4` and `f`.
fn numbers_and_letters(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.chars().collect();
    let is_same_kind = |one: &char, other: &char| {
        (one.is_ascii_digit() && other.is_ascii_digit())
            || (one.is_ascii_alphabetic() && other.is_ascii_alphabetic())
    };
    let mut tokens: Vec<String> = Vec::new();
    let mut previous: &[char] = &[];
    for run in characters.chunk_by(is_same_kind) {
        if run[0].is_ascii_digit() || (run.len() == 1 && run[0].is_ascii_alphabetic()) {
            tokens.push(run.iter().collect());
        } else if matches!((previous, run), (['x' | 'y' | 'X' | 'Y'], ['=' | ':'])) {
            // The letter was the name of a coordinate.
            tokens.pop();
        }
        if run != [' '] {
            previous = run;
        }
    }
    tokens
}
