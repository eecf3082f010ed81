//! Playing a Reversi that offers its legal moves, and wants the number or letter of one of them.

use std::collections::HashMap;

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
pub(crate) enum OfferPlace {
    /// Each key is printed on its square.
    OnBoard,
    /// Each key is followed by its square, as in `1) 3e  2) 4f`. An item has this many numbers and
    /// letters: its key, its two coordinates and perhaps a count of flips.
    InList { item_length: usize },
    /// The squares are listed with no keys beside them, and each is chosen by its place in the list.
    Implied,
}

/// How a program offers its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OfferFormat {
    pub place: OfferPlace,
    /// `0`, `1`, `a` or `A`.
    pub first_key: char,
}

impl OfferFormat {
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
        let lines: Vec<String> = page.text().collect();
        let tokens = numbers_and_letters(&lines.join(" "));
        let mut names = HashMap::new();
        for square in Board::empty(size).squares() {
            names.insert(notation.halves(square.row.into(), square.column.into(), size), square);
        }

        let mut best = Vec::new();
        // With no keys, only the whole set of legal moves shows where the list starts.
        let mut most_legal = if self.place == OfferPlace::Implied { legal.len() } else { 1 };
        for start in 0..tokens.len() {
            let mut moves = self.read_items(&tokens[start..], &names);
            if self.place == OfferPlace::Implied {
                moves.truncate(legal.len());
            }
            let is_offered = |square: &&Square| moves.iter().any(|item| item.square == **square);
            let legal_count = legal.iter().filter(is_offered).count();
            if legal_count >= most_legal {
                most_legal = legal_count;
                best = moves;
            }
        }
        best
    }

    /// The list that starts at the first of the `tokens`. `names` gives each square's coordinates.
    fn read_items(
        self,
        tokens: &[String],
        names: &HashMap<[String; 2], Square>,
    ) -> Vec<OfferedMove> {
        let (item_length, key_length) = match self.place {
            OfferPlace::InList { item_length } => (item_length, 1),
            _ => (2, 0),
        };
        let mut moves = Vec::new();
        for item in tokens.chunks(item_length) {
            let key = self.key(moves.len());
            let [first, second, ..] = &item[key_length..] else { break };
            if key_length > 0 && item[0] != key {
                break;
            }
            let Some(&square) = names.get(&[first.clone(), second.clone()]) else { break };
            moves.push(OfferedMove { key, square });
        }
        moves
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
