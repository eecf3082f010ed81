//! What all the games share. Nothing here imports from the rest of the crate.

mod board;
mod dice;
mod ending;
pub(crate) mod file;
mod forfeit;
mod game;
mod game_record;
mod history;
mod jobs;
mod kept_table;
mod ladder;
mod language;
mod level;
mod notation;
mod player;
pub(crate) mod reading;
mod rows;
pub(crate) mod signals;
mod square;
#[cfg(test)]
mod tests;
mod thinking;
mod vectors;

pub use board::{BadSize, Board};
pub(crate) use board::{empty_board, is_off_board, occupied, off_board};
pub use dice::Dice;
pub(crate) use dice::Seed;
pub(crate) use ending::Ending;
pub(crate) use file::{FileError, LARGEST_RECORD, cannot_read, cannot_write, write_file};
pub use forfeit::{Breakdown, Forfeit};
pub(crate) use forfeit::{Fault, cannot_start};
pub(crate) use game::{BySide, first_side, game_over};
pub use game::{Game, Outcome, Side};
pub(crate) use game_record::{GameInfo, GameRecord};
pub(crate) use history::History;
pub(crate) use jobs::{cores, in_order, in_parallel};
pub(crate) use kept_table::with_table;
pub(crate) use ladder::Rung;
pub(crate) use language::{
    Language, Locale, Phrase, Say, capital, did_you_mean, errors_in_english, escape, file_name,
    list_of, on_line, pad, phrase, tr, words,
};
pub use level::Level;
pub(crate) use level::{Computer, Levels, level_of, list_levels};
pub use notation::BadSquare;
pub(crate) use notation::{narrow, plain, read_name};
pub(crate) use player::Humans;
pub use player::{Player, Turn};
pub(crate) use rows::{BadRows, read_rows, write_rows};
pub(crate) use signals::LastChore;
pub(crate) use square::Numbering;
pub use square::{Direction, Square};
pub(crate) use thinking::{Budget, Choice, Effort, Report, Score, Task};
pub(crate) use vectors::{Aligned, add_rows, bytes_with_any, dot, prefetch, quickly};
