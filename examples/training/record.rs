//! A game of an engine against itself, and the line of text that it is stored as.

use std::fmt;

use crate::basics::Square;

/// What a search found. The score is for the side to move, in the engine's own unit.
#[derive(Clone, Copy)]
pub struct Found {
    pub best: Square,
    pub score: i16,
}

/// A move that was played. It may not be the best, and in the opening there was no search.
#[derive(Clone, Copy)]
pub struct Turn {
    pub played: Square,
    pub found: Option<Found>,
}

/// A whole game, on a board of `size` rows.
#[derive(Clone)]
pub struct Record {
    pub size: u8,
    pub turns: Vec<Turn>,
}

/// The size, and then for each turn `PLAYED` or `PLAYED,BEST,SCORE`. Squares are counted by rows.
impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let number = |square: Square| {
            u16::from(square.row) * u16::from(self.size) + u16::from(square.column)
        };
        write!(out, "{}", self.size)?;
        self.turns.iter().try_for_each(|turn| match turn.found {
            Some(Found { best, score }) => {
                write!(out, " {},{},{score}", number(turn.played), number(best))
            }
            None => write!(out, " {}", number(turn.played)),
        })
    }
}

/// The games of a file, one to a line.
pub fn read_all(text: &str) -> Result<Vec<Record>, String> {
    let game = |(number, line)| read(line).ok_or(format!("line {number} of the games is damaged"));
    (1..).zip(text.lines()).map(game).collect()
}

fn read(line: &str) -> Option<Record> {
    let mut words = line.split(' ');
    let size: u8 = words.next()?.parse().ok()?;
    let square = |word: &str| {
        let size = u16::from(size);
        let number = word.parse().ok().filter(|&number: &u16| number < size * size)?;
        Some(Square::new((number / size) as u8, (number % size) as u8))
    };
    let turn = |word: &str| match word.split(',').collect::<Vec<_>>()[..] {
        [played] => Some(Turn { played: square(played)?, found: None }),
        [played, best, score] => {
            let found = Found { best: square(best)?, score: score.parse().ok()? };
            Some(Turn { played: square(played)?, found: Some(found) })
        }
        _ => None,
    };
    Some(Record { size, turns: words.map(turn).collect::<Option<_>>()? })
}
