//! What all the games share: rules, players, squares, chance and the two languages.

mod board;
mod clock;
mod dice;
mod ending;
mod forfeit;
mod game;
mod game_record;
mod history;
mod kept_table;
mod ladder;
mod language;
mod level;
mod notation;
pub(crate) mod openings;
mod player;
pub(crate) mod reading;
mod rows;
mod square;
#[cfg(test)]
mod tests;
mod thinking;

pub use board::{BadSize, Board};
pub(crate) use board::{empty_board, is_off_board, occupied, off_board};
pub(crate) use clock::{Clock, MoveTime, TimeControl};
pub use dice::Dice;
pub(crate) use dice::Seed;
pub(crate) use ending::Ending;
pub use forfeit::{EngineBreakdown, Forfeit};
pub(crate) use forfeit::{EngineFault, cannot_start};
pub use game::{BySide, Game, Outcome, Side};
pub(crate) use game::{first_side, game_over};
pub(crate) use game_record::{GameInfo, GameRecord};
pub(crate) use history::History;
pub(crate) use kept_table::with_table;
pub(crate) use ladder::LevelSettings;
pub(crate) use language::{
    Language, Locale, Phrase, Say, did_you_mean, errors_in_english, list_of, on_line, phrase, tr,
    words,
};
pub use level::Level;
pub(crate) use level::{Computer, Levels, level_of, list_levels};
pub use notation::BadSquare;
pub(crate) use notation::read_name;
pub use openings::Openings;
pub(crate) use player::Humans;
pub use player::{Player, Turn};
pub(crate) use reading::characters::{normalise, to_half_width};
pub(crate) use rows::{BadRows, read_rows, write_rows};
pub(crate) use square::Numbering;
pub use square::{Direction, Square};
pub(crate) use thinking::Choice;
pub use thinking::{Budget, Effort, Score, SearchReport, SearchTask};
