//! OBF, the format of Reversi endgame problems: on each line the cells, row by row, and the side
//! to move. What follows a `;` is the published answers, and is not read.

use crate::notation::narrow;
use crate::reversi::Reversi;
use crate::{Board, Side};

/// Each of these ends the part of a line that holds the position.
const COMMENT_MARKS: [char; 3] = [';', '%', '#'];

/// A position, and the side that the file says is to move. That side may have had to pass.
pub(super) struct Problem {
    pub game: Reversi,
    pub side: Side,
}

/// Why a file cannot be read.
pub(super) enum BadFile {
    NoPositions,
    /// A line, counted from 1, and what is wrong with it.
    Line(usize, BadLine),
}

/// Why a line is not a position.
pub(super) enum BadLine {
    /// A character that is neither a disc nor an empty cell.
    Mark(char),
    /// This many marks, which is not a board and a side to move.
    Length(usize),
    /// The cells are not followed by `X` or `O`.
    NoSide,
}

/// Every position in a text. Blank lines and comments are skipped.
pub(super) fn read(text: &str) -> Result<Vec<Problem>, BadFile> {
    let mut problems = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        problems.extend(read_line(line).map_err(|bad| BadFile::Line(number, bad))?);
    }
    if problems.is_empty() { Err(BadFile::NoPositions) } else { Ok(problems) }
}

fn read_line(line: &str) -> Result<Option<Problem>, BadLine> {
    let position = line.chars().map(narrow).take_while(|c| !COMMENT_MARKS.contains(c));
    let marks: Vec<_> =
        position.filter(|c| !c.is_whitespace()).map(mark).collect::<Result<_, _>>()?;
    let Some((&side, cells)) = marks.split_last() else { return Ok(None) };
    let mut board = Board::empty(8);
    if cells.len() != board.squares().count() {
        return Err(BadLine::Length(marks.len()));
    }
    let side = side.ok_or(BadLine::NoSide)?;
    for (square, &cell) in board.squares().zip(cells) {
        if let Some(owner) = cell {
            board.put(square, owner);
        }
    }
    Ok(Reversi::from_board(board, side).ok().map(|game| Problem { game, side }))
}

/// The side that a character stands for, or `None` for an empty cell.
fn mark(c: char) -> Result<Option<Side>, BadLine> {
    match c {
        'X' | 'x' | '*' => Ok(Some(Side::Black)),
        'O' | 'o' => Ok(Some(Side::White)),
        '-' | '.' => Ok(None),
        _ => Err(BadLine::Mark(c)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::console::words::{Say, Voice};
    use crate::{Dice, properties};

    #[test]
    fn a_damaged_file_is_refused_in_words_or_holds_whole_boards() {
        let good = format!("% a note\n{}OX------XO{} X; D3:+0;\n", "-".repeat(27), "-".repeat(27));
        let splinters = ["", " ", "\n", ";", "%", "#", "X", "o", "-", ".", "*", "Ｘ", "黑", "\0"];
        for seed in 0..properties::fuzz_rounds(2000) {
            let dice = &mut Dice::new(seed);
            let mut text: Vec<char> = good.chars().collect();
            for _ in 0..=dice.below(4) {
                let at = dice.below(text.len());
                text.splice(at..at + dice.below(2), dice.pick(&splinters).unwrap().chars());
            }
            match read(&String::from_iter(text)) {
                Ok(problems) => {
                    assert!(problems.iter().all(|problem| problem.game.board().size() == 8))
                }
                Err(bad) => assert!(!bad.say(Voice::default()).contains('\0'), "seed {seed}"),
            }
        }
    }
}
