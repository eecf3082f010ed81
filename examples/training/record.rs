//! A game of an engine against itself, and the line of text that it is stored as.
//!
//! The line has the board's size, and then for each move `PLAYED` or `PLAYED,BEST,SCORE`. Squares
//! are numbered row by row, from 0.

use std::fmt;

use qipan::Square;

/// What a search found. The score is for the side to move, in the engine's own unit.
#[derive(Clone, Copy)]
pub struct SearchResult {
    pub best: Square,
    pub score: i16,
}

/// A move that was played. It may not be the best, and in the opening there was no search.
#[derive(Clone, Copy)]
pub struct PlayedMove {
    pub square: Square,
    pub search: Option<SearchResult>,
}

/// A whole game, on a board of `size` rows.
#[derive(Clone)]
pub struct SelfPlayGame {
    pub size: u8,
    pub moves: Vec<PlayedMove>,
}

impl fmt::Display for SelfPlayGame {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.size)?;
        for played in &self.moves {
            write!(out, " {}", square_number(played.square, self.size))?;
            if let Some(search) = played.search {
                write!(out, ",{},{}", square_number(search.best, self.size), search.score)?;
            }
        }
        Ok(())
    }
}

fn square_number(square: Square, size: u8) -> u16 {
    u16::from(square.row) * u16::from(size) + u16::from(square.column)
}

/// The games of a file, one to a line.
pub fn read_games(text: &str) -> Result<Vec<SelfPlayGame>, String> {
    let mut games = Vec::new();
    for (index, line) in text.lines().enumerate() {
        match read_game(line) {
            Some(game) => games.push(game),
            None => return Err(format!("line {} of the games is damaged", index + 1)),
        }
    }
    Ok(games)
}

fn read_game(line: &str) -> Option<SelfPlayGame> {
    let mut words = line.split(' ');
    let size = words.next()?.parse().ok()?;
    let mut moves = Vec::new();
    for word in words {
        let parts: Vec<&str> = word.split(',').collect();
        let search = match parts[..] {
            [_] => None,
            [_, best, score] => {
                Some(SearchResult { best: read_square(best, size)?, score: score.parse().ok()? })
            }
            _ => return None,
        };
        moves.push(PlayedMove { square: read_square(parts[0], size)?, search });
    }
    Some(SelfPlayGame { size, moves })
}

fn read_square(word: &str, size: u8) -> Option<Square> {
    let size = u16::from(size);
    let number: u16 = word.parse().ok()?;
    if number >= size * size {
        return None;
    }
    Some(Square::new((number / size) as u8, (number % size) as u8))
}
