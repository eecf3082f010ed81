//! CSV and its like: a header that names the column of moves.
//!
//! Without one, a row is read like any other line. With one, an id such as `g1` or the moves
//! of the opening in another column cannot be taken for the game.

use crate::basics::plain;
use crate::basics::reading::List;

const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];

/// A column whose name holds one of these may be the moves.
const NAMES: [&str; 7] = ["move", "transcript", "record", "sequence", "棋谱", "着法", "走法"];

/// No table of games has more columns.
const WIDEST: usize = 200;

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

/// The fields of a row, with any quotation marks still round them.
fn fields(row: &str, separator: char) -> impl Iterator<Item = &str> + Clone {
    let mut quoted = false;
    row.split(move |c| {
        quoted ^= c == '"';
        c == separator && !quoted
    })
}
