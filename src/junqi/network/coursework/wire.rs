//! The coursework's messages, and their form as datagrams in both of its dialects.

use crate::basics::{Side, Square};
use crate::junqi::layout::CELLS;
use crate::junqi::piece::{ARMY_SIZE, NO_PIECE};
use crate::system::file;

/// How a peer spells its datagrams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// The course report's: UTF-8, with commas in a move.
    Report,
    /// The original program's: UTF-16LE, with `|` in a move.
    Original,
}

/// A square as the receiver sees it from the bottom, and the index of the piece there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WireSquare {
    pub square: Square,
    pub index: Option<u8>,
}

/// What one datagram says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CourseworkMessage {
    Join,
    BeginLayout,
    Layout(Vec<WireSquare>),
    /// The target with the piece left there, and the start with the piece that moved.
    Move {
        to: WireSquare,
        from: WireSquare,
    },
    /// The winner, if the datagram names one.
    Over(Option<Side>),
    Reset,
    /// Turns a guest away. The coursework ignores it, but its author may see it.
    Busy,
}

impl Dialect {
    /// The bytes of a text in this dialect's encoding.
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Dialect::Report => text.as_bytes().to_vec(),
            Dialect::Original => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        }
    }
}

impl CourseworkMessage {
    pub fn to_bytes(&self, dialect: Dialect) -> Vec<u8> {
        let text = match self {
            CourseworkMessage::Join => "join|".to_owned(),
            CourseworkMessage::BeginLayout => "begin_layout|Red".to_owned(),
            CourseworkMessage::Layout(squares) => {
                let mut text = "layout|".to_owned();
                for square in squares {
                    text += &format!("{},", write_square(square));
                }
                text
            }
            CourseworkMessage::Move { to, from } => {
                let text = format!("move|{},{}", write_square(to), write_square(from));
                if dialect == Dialect::Original { text.replace(',', "|") } else { text }
            }
            CourseworkMessage::Over(Some(Side::Red)) => "over|红方".to_owned(),
            CourseworkMessage::Over(Some(_)) => "over|绿方".to_owned(),
            CourseworkMessage::Over(None) => "over|".to_owned(),
            CourseworkMessage::Reset => "reset|".to_owned(),
            CourseworkMessage::Busy => "busy|".to_owned(),
        };
        dialect.encode(&text)
    }

    /// Reads a datagram of either dialect, or gives `None` if it is malformed or unknown.
    /// Extra fields are ignored, as the original ignores them.
    pub fn from_bytes(bytes: &[u8]) -> Option<(CourseworkMessage, Dialect)> {
        let is_utf16 = file::utf16_encoding(bytes).is_some();
        let dialect = if is_utf16 { Dialect::Original } else { Dialect::Report };
        let text = file::decode(bytes);

        let (command, rest) = text.trim_end_matches(['\0', '\n', '\r', ' ']).split_once('|')?;
        let fields: Vec<&str> = rest.split('|').collect();
        let first = fields.first().copied().unwrap_or_default();
        let values: Vec<&str> = first.strip_suffix(',').unwrap_or(first).split(',').collect();
        let message = match command {
            "join" => CourseworkMessage::Join,
            "begin_layout" => CourseworkMessage::BeginLayout,
            "layout" => CourseworkMessage::Layout(read_squares(&values, CELLS)?),
            "move" => {
                // The report puts the six numbers in one field, and the original in a field each.
                let numbers = if first.contains(',') { &values } else { fields.get(..6)? };
                let squares = read_squares(numbers, 2)?;
                CourseworkMessage::Move { to: squares[0], from: squares[1] }
            }
            "over" => CourseworkMessage::Over(read_winner(first)),
            "reset" => CourseworkMessage::Reset,
            "busy" => CourseworkMessage::Busy,
            _ => return None,
        };
        Some((message, dialect))
    }
}

/// `x,y,index`, with column and row from 1.
fn write_square(&WireSquare { square, index }: &WireSquare) -> String {
    format!("{},{},{}", square.column + 1, square.row + 1, index.unwrap_or(NO_PIECE))
}

/// Reads exactly `count` triples of x, y and a piece's index.
fn read_squares(numbers: &[&str], count: usize) -> Option<Vec<WireSquare>> {
    if numbers.len() != 3 * count {
        return None;
    }
    let mut squares = Vec::new();
    for triple in numbers.chunks(3) {
        let x: u8 = triple[0].trim().parse().ok()?;
        let y: u8 = triple[1].trim().parse().ok()?;
        if !(1..=17).contains(&x) || !(1..=17).contains(&y) {
            return None;
        }
        let index = match triple[2].trim().parse().ok()? {
            NO_PIECE => None,
            index if usize::from(index) < 2 * ARMY_SIZE => Some(index),
            _ => return None,
        };
        squares.push(WireSquare { square: Square::new(y - 1, x - 1), index });
    }
    Some(squares)
}

/// The report does not spell the winner, so any word that names one colour will do.
fn read_winner(text: &str) -> Option<Side> {
    let text = text.to_lowercase();
    let names_red = text.contains('红') || text.contains("red");
    let names_green = text.contains('绿') || text.contains("green");
    match (names_red, names_green) {
        (true, false) => Some(Side::Red),
        (false, true) => Some(Side::Green),
        _ => None,
    }
}
