//! Moves and positions, as people and other programs write them.
//! The prompt, saves and the readers of files all take them from here.

pub(super) mod characters;
pub(super) mod cursor;
mod format_mark;
mod list;
mod moves;
mod position;
#[cfg(test)]
mod tests;
pub(super) mod tokens;

pub(crate) use characters::{in_brackets, is_chinese, without_blanks};
pub(crate) use cursor::Cursor;
pub(crate) use format_mark::{
    FormatMark, contest_game, looks_like_record, starts_tag, starts_tree, starts_tree_surely,
    tag_name, take_plain_line,
};
pub(crate) use list::MoveList;
pub(crate) use moves::{
    MoveOrPass, NotAMove, count_if_only_moves, read_moves, read_one_move, square_from_one,
    starts_with_move,
};
pub(crate) use position::{BadPosition, WrittenPosition};
