//! Lists of moves, and positions, as people and other programs write them.
//! The prompt and the readers of files all take them from here.

mod cursor;
mod deed;
mod list;
mod position;
mod start;
#[cfg(test)]
mod tests;

pub(crate) use cursor::{Cursor, squeezed, within};
pub(crate) use deed::{MoveOrPass, NotAMove, read_moves, read_one_move, square_from_one};
pub(crate) use list::{List, is_chinese};
pub(crate) use position::{BadPosition, Position};
pub(crate) use start::{
    Start, contest_game, starts_tag, starts_tree, starts_tree_surely, tag_name,
};

/// Whether a text opens as another program's record does, or with a list of moves.
pub(crate) fn looks_like_record(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    cursor.skip_blanks_and_remarks();
    let is_sound =
        |list: List| list.read_moves().all(|deed| deed.is_ok()) && list.read_moves().count() > 2;
    Start::at(cursor).is_some() || List::find(cursor.rest_of_line()).is_some_and(is_sound)
}
