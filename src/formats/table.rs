//! CSV and its like: a header that names the column of moves.
//!
//! Without one, a row is read like any other line. With one, an id such as `g1` or the moves
//! of the opening in another column cannot be taken for the game.

use crate::basics::plain;
use crate::basics::reading::{Cursor, List};

const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];

/// A column whose name holds one of these may be the moves.
const NAMES: [&str; 7] = ["move", "transcript", "record", "sequence", "棋谱", "着法", "走法"];

/// No table of games has more columns.
const WIDEST: usize = 200;

/// A quotation mark that is not closed within so many bytes is only a slip.
const LONGEST_ROW: usize = 2000;

pub(super) struct Table {
    separator: char,
    /// For each column, whether its name is one for moves. Another such may only count them.
    is_named: Vec<bool>,
}

impl Table {
    /// The table that a line heads, if it is a header.
    pub fn headed_by(line: &str) -> Option<Table> {
        let separator = SEPARATORS.into_iter().find(|&separator| line.contains(separator))?;
        let is_named = |name| NAMES.iter().any(|known| plain(name).contains(known));
        let is_named: Vec<bool> = fields(line, separator).take(WIDEST).map(is_named).collect();
        is_named.contains(&true).then_some(Table { separator, is_named })
    }

    /// Takes a row that goes on over several lines, because a quoted field does.
    pub fn long_row<'a>(&self, cursor: &mut Cursor<'a>) -> Option<&'a str> {
        let (mut end, mut quoted) = (*cursor, false);
        while let Some(c) = end.peek().filter(|&c| c != '\n' || quoted) {
            quoted ^= c == '"';
            end.take().filter(|_| end.since(*cursor).len() < LONGEST_ROW)?;
        }
        let row = end.since(*cursor);
        // Two stray marks must not make one row of the games between them.
        let holds_game = |field: &str| {
            field.contains('\n')
                && field.contains(self.separator)
                && field.split(self.separator).any(is_long_list)
        };
        let is_sound =
            !quoted && row.contains('\n') && !fields(row, self.separator).any(holds_game);
        is_sound.then(|| {
            *cursor = end;
            row
        })
    }

    /// The moves in a row, if it fits the header.
    pub fn moves<'a>(&self, row: &'a str) -> Option<List<'a>> {
        let fields = fields(row, self.separator);
        if fields.clone().skip(self.is_named.len()).any(|extra| !extra.trim().is_empty()) {
            return None;
        }
        let named = fields.zip(&self.is_named).filter(|(_, is_named)| **is_named);
        let mut lists = named.filter_map(|(field, _)| List::find(field));
        // Columns such as "black's move" and "white's move" are read as one line.
        lists.next().filter(|_| lists.next().is_none())
    }
}

fn is_long_list(text: &str) -> bool {
    List::find(text).is_some_and(|list| !list.is_doubtful)
}

/// The fields of a row, with any quotation marks still round them.
fn fields(row: &str, separator: char) -> impl Iterator<Item = &str> + Clone {
    let mut quoted = false;
    row.split(move |c| {
        quoted ^= c == '"';
        c == separator && !quoted
    })
}
