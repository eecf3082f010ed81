//! A worked answer to step 2's exercise.

use crate::*;

pub fn read_move(line: &str, board: &Board) -> Result<Square, String> {
    let line = line.trim().to_lowercase();
    // The letter is at one end or the other, and all the rest must be the number.
    let (letter, number) = match line.as_bytes() {
        [letter @ b'a'..=b'z', ..] => (letter, &line[1..]),
        [.., letter @ b'a'..=b'z'] => (letter, &line[..line.len() - 1]),
        _ => return Err("give a column's letter, as in 3e or e3".into()),
    };
    let row: u8 = number.trim().parse().map_err(|_| "give a row's number, as in 3e or e3")?;

    let row = row.checked_sub(1).ok_or("rows start at 1")?;
    let square = Square::new(row, letter - b'a');
    if !board.contains(square) {
        Err(format!("{square} is off the board"))
    } else if board.at(square).is_some() {
        Err(format!("{square} is occupied"))
    } else {
        Ok(square)
    }
}
