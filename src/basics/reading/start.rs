//! The marks that open a game in each format that has any.

use super::cursor::Cursor;
use crate::basics::notation::normalise;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    /// The brackets of SGF or GGF.
    Tree,
    /// A tag of PGN.
    Tag,
    Psq,
    Xml,
    /// The record of China's computer-games contests.
    Contest,
    /// The first line of one of qipan's own saves.
    Save,
}

impl Start {
    /// The format that starts at the cursor.
    pub fn at(cursor: Cursor) -> Option<Start> {
        let has = |word| { cursor }.eat(word);
        if starts_tree(cursor) {
            Some(Start::Tree)
        } else if starts_tag(cursor) {
            Some(Start::Tag)
        } else if contest_game(cursor).is_some() {
            Some(Start::Contest)
        } else if has("piskvorky") {
            Some(Start::Psq)
        } else if ["<?xml", "<database", "<game"].into_iter().any(has) {
            Some(Start::Xml)
        } else {
            has("qipan save").then_some(Start::Save)
        }
    }
}

/// Whether SGF or GGF starts here, perhaps after the count that leads a line of GGF.
pub(crate) fn starts_tree(mut cursor: Cursor) -> bool {
    cursor.number();
    cursor.skip_blanks();
    starts_tree_surely(cursor) || (cursor.eat("(") && cursor.eat_next(";"))
}

/// Whether one starts here with a property. Prose and a variation of PGN do not, and nor does
/// source code such as `print(a[0])` or `for (; s[i]; i++)`.
pub(crate) fn starts_tree_surely(mut cursor: Cursor) -> bool {
    if !cursor.eat("(") {
        return false;
    }
    let mut has_node = false;
    while cursor.eat_next(";") {
        has_node = true;
    }
    let name = cursor.letters();
    if !cursor.eat_next("[") {
        return false;
    }
    let is_usual_first = ["gm", "ff", "sz", "game", "size"].contains(&normalise(name).as_str());
    is_usual_first || (has_node && name.starts_with(char::is_uppercase))
}

/// The name of the game in a contest's record that starts here: the `C5` of `{[C5][` or `{{C5}[`.
pub(crate) fn contest_game(mut cursor: Cursor<'_>) -> Option<&str> {
    let opens = cursor.eat("{") || cursor.eat("(");
    if !opens || !(cursor.eat_next("[") || cursor.eat("{")) {
        return None;
    }
    cursor.skip_blanks();
    let name = cursor.take_while(|c| c.is_ascii_alphanumeric());
    let closes = cursor.eat_next("]") || cursor.eat("}");
    let goes_on = cursor.eat_next("[") || cursor.eat(";");
    (name.starts_with(char::is_alphabetic) && closes && goes_on).then_some(name)
}

pub(crate) fn starts_tag(mut cursor: Cursor) -> bool {
    cursor.eat("[") && !tag_name(&mut cursor).is_empty() && cursor.eat_next("\"")
}

pub(crate) fn tag_name(cursor: &mut Cursor) -> String {
    cursor.skip_blanks();
    normalise(cursor.take_while(|c| c.is_ascii_alphanumeric() || c == '_'))
}
