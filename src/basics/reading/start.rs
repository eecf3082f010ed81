//! The marks that open a game in each format that has any.

use super::cursor::Cursor;
use crate::basics::notation::plain;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    /// The brackets of SGF or GGF.
    Tree,
    /// A tag of PGN.
    Tag,
    Psq,
    Xml,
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
    cursor.eat_next("(")
        && (cursor.eat_next(";") || (!cursor.letters().is_empty() && cursor.eat("[")))
}

/// Whether one starts here with a property, as neither prose nor a variation of PGN does.
pub(crate) fn starts_tree_surely(mut cursor: Cursor) -> bool {
    if !cursor.eat("(") {
        return false;
    }
    while cursor.eat_next(";") {}
    !cursor.letters().is_empty() && cursor.eat_next("[")
}

pub(crate) fn starts_tag(mut cursor: Cursor) -> bool {
    cursor.eat("[") && !tag_name(&mut cursor).is_empty() && cursor.eat_next("\"")
}

pub(crate) fn tag_name(cursor: &mut Cursor) -> String {
    cursor.skip_blanks();
    plain(cursor.take_while(|c| c.is_ascii_alphanumeric() || c == '_'))
}
