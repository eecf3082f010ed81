//! A worked answer to step 2's exercise.

use crate::*;

pub fn read_move(line: &str, board: &Board) -> Result<Square, String> {
    let mut characters: Vec<char> = line.trim().to_lowercase().chars().collect();
    if characters.is_empty() {
        return Err(String::from("type a square, such as 3e or e3"));
    }
    // The letter is at one end or the other, and all the rest must be the number.
    let position = if characters[0].is_ascii_lowercase() { 0 } else { characters.len() - 1 };
    let letter = characters.remove(position);
    if !letter.is_ascii_lowercase() {
        return Err(String::from("give a column's letter, as in 3e or e3"));
    }
    let text = String::from_iter(characters);
    let Ok(row) = text.trim().parse::<u8>() else {
        return Err(String::from("give a row's number, as in 3e or e3"));
    };
    if row == 0 {
        return Err(String::from("rows start at 1"));
    }

    let square = Square::new(row - 1, letter as u8 - b'a');
    if !board.contains(square) {
        Err(format!("{square} is off the board"))
    } else if board.at(square).is_some() {
        Err(format!("{square} is occupied"))
    } else {
        Ok(square)
    }
}
