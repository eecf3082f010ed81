//! Openings that somebody chose: a text with one on each line.

use crate::history::History;
use crate::notation::Numbering;
use crate::{BadSquare, Game, Square};

/// Why a list of openings cannot be used. Lines are counted from 1.
#[derive(Debug, PartialEq)]
pub(crate) enum BadBook<Illegal> {
    Empty,
    /// This line does not look like the example given.
    Unreadable(usize, &'static str),
    /// This line leads off the board.
    OffBoard(usize),
    Illegal(usize, Illegal),
    /// This line leaves nothing to play.
    Finished(usize),
}

/// How the moves of an opening are written.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Style {
    /// Reversi's squares, run together or apart.
    Transcript,
    /// Gomocup's pairs of column and row, counted from the centre of a board of this size.
    Offsets(u8),
}

impl Style {
    fn example(self) -> &'static str {
        match self {
            Style::Transcript => "f5d6c3",
            Style::Offsets(_) => "0,0, 1,-1, -2,0",
        }
    }

    fn squares(self, line: &str) -> Result<Vec<Square>, BadSquare> {
        match self {
            Style::Transcript => Numbering::FromOne.read_many(line),
            Style::Offsets(size) => offsets(line, size),
        }
    }
}

fn offsets(line: &str, size: u8) -> Result<Vec<Square>, BadSquare> {
    let index = |word: &str| {
        let offset: i32 = word.parse().map_err(|_| BadSquare::Unreadable)?;
        let index = u8::try_from(offset.saturating_add(i32::from(size / 2))).ok();
        index.filter(|&index| index < size).ok_or(BadSquare::OutOfRange)
    };
    let square = |pair: &[&str]| match *pair {
        [column, row] => Ok(Square::new(index(row)?, index(column)?)),
        _ => Err(BadSquare::Unreadable),
    };
    let words: Vec<&str> = line.split([',', ' ', '\t']).filter(|word| !word.is_empty()).collect();
    words.chunks(2).map(square).collect()
}

/// Reads every opening in `text`, passing over blank lines and comments, which start with `#`.
pub(crate) fn read<G: Game<Move = Square>>(
    text: &str,
    style: Style,
    start: &G,
) -> Result<Vec<History<G>>, BadBook<G::Illegal>> {
    let mut openings = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split('#').next().unwrap_or_default().trim();
        if line.is_empty() {
            continue;
        }
        let squares = style.squares(line).map_err(|bad| match bad {
            BadSquare::Unreadable => BadBook::Unreadable(number, style.example()),
            BadSquare::Zero | BadSquare::OutOfRange => BadBook::OffBoard(number),
        })?;
        let mut opening = History::new(start.clone());
        for square in squares {
            opening.play(square).map_err(|why| BadBook::Illegal(number, why))?;
        }
        if opening.outcome().is_some() {
            return Err(BadBook::Finished(number));
        }
        openings.push(opening);
    }
    if openings.is_empty() { Err(BadBook::Empty) } else { Ok(openings) }
}
