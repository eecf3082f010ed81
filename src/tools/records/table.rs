//! CSV and its like: a header that names the column of moves.
//!
//! Without one, a row is read like any other line. With one, an id such as `g1` or the moves
//! of the opening in another column cannot be taken for the game.

use csv::{ReaderBuilder, StringRecord};

use super::info::game_info;
use crate::basics::reading::{Cursor, MoveList};
use crate::basics::{GameInfo, normalise};

const SEPARATORS: [u8; 4] = *b"\t,;|";

/// A column whose name holds one of these may be the moves.
const NAMES: [&str; 7] = ["move", "transcript", "record", "sequence", "棋谱", "着法", "走法"];

/// No table of games has more columns.
const WIDEST: usize = 200;

/// A quotation mark that is not closed within this many characters is only a slip.
const LONGEST_ROW: usize = 2000;

/// A table, as its header describes it.
pub(super) struct CsvTable {
    separator: u8,
    /// The name of each column, in its normal form.
    columns: Vec<String>,
}

/// What a row says of its game.
pub(super) struct CsvRow {
    pub moves: String,
    pub info: GameInfo,
}

/// Whether the name of a column, or a label, in its normal form says that moves follow.
pub(super) fn names_moves(name: &str) -> bool {
    NAMES.iter().any(|known| name.contains(known))
}

impl CsvTable {
    /// The table that a line heads, if it is a header.
    pub fn headed_by(line: &str) -> Option<CsvTable> {
        let separator = SEPARATORS.into_iter().find(|mark| line.as_bytes().contains(mark))?;
        if !names_moves(&normalise(line)) {
            return None;
        }
        let (header, _) = first_row(line, separator)?;
        let columns = header.iter().take(WIDEST).map(|name| normalise(name.trim())).collect();
        Some(CsvTable { separator, columns })
    }

    /// Takes a row that goes on over several lines, because a quoted field does.
    pub fn take_long_row<'a>(&self, cursor: &mut Cursor<'a>) -> Option<&'a str> {
        let has_open_quote = |text: &str| text.matches('"').count() % 2 == 1;
        if !has_open_quote(cursor.peek_line()) {
            return None;
        }
        let ahead: String = cursor.rest().chars().take(LONGEST_ROW).collect();
        let (fields, length) = first_row(&ahead, self.separator)?;
        let row = cursor.rest().get(..length)?.trim_end_matches('\n');
        // Two stray marks must not make one row of the games between them.
        let separator = char::from(self.separator);
        let holds_game = |field: &str| {
            field.contains('\n')
                && field.contains(separator)
                && field.split(separator).any(is_long_list)
        };
        if has_open_quote(row) || !row.contains('\n') || fields.iter().any(holds_game) {
            return None;
        }
        for _ in row.chars() {
            cursor.take();
        }
        Some(row)
    }

    /// The game in a row, if it fits the header.
    pub fn row(&self, text: &str) -> Option<CsvRow> {
        let (fields, _) = first_row(text, self.separator)?;
        if fields.iter().skip(self.columns.len()).any(|extra| !extra.trim().is_empty()) {
            return None;
        }
        // Another column with such a name may only count the moves.
        let mut lists = Vec::new();
        for (name, field) in self.columns.iter().zip(&fields) {
            if names_moves(name) && MoveList::find(field).is_some() {
                lists.push(field);
            }
        }
        // Columns such as "black's move" and "white's move" are read as one line.
        let [moves] = lists[..] else { return None };
        let info = game_info(
            self.player(&fields, &["black", "黑方"]),
            self.player(&fields, &["white", "白方"]),
            self.field(&fields, &["event", "tournament", "赛事"]),
            self.field(&fields, &["date", "日期"]),
        );
        Some(CsvRow { moves: moves.to_owned(), info })
    }

    /// A row's field in the first column that has one of these `names`, or nothing.
    fn field<'a>(&self, row: &'a StringRecord, names: &[&str]) -> &'a str {
        for (name, field) in self.columns.iter().zip(row) {
            if names.contains(&name.as_str()) {
                return field;
            }
        }
        ""
    }

    /// A player's name. A column that is named for a side may hold its score instead.
    fn player<'a>(&self, row: &'a StringRecord, names: &[&str]) -> &'a str {
        let field = self.field(row, names);
        if field.contains(char::is_alphabetic) { field } else { "" }
    }
}

fn is_long_list(text: &str) -> bool {
    MoveList::find(text).is_some_and(|list| !list.is_doubtful)
}

/// The fields of the row that starts a text, and how many bytes it takes.
fn first_row(text: &str, separator: u8) -> Option<(StringRecord, usize)> {
    let mut reader =
        ReaderBuilder::new().delimiter(separator).has_headers(false).from_reader(text.as_bytes());
    let fields = reader.records().next()?.ok()?;
    Some((fields, usize::try_from(reader.position().byte()).ok()?))
}
