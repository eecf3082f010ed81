//! The marks that open a game, in each format that has any.

use super::characters::normalise;
use super::cursor::Cursor;
use super::list::MoveList;
use super::moves::count_if_only_moves;

/// The format that the first characters of a game show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FormatMark {
    /// The brackets of SGF or GGF, which are both written as trees.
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

impl FormatMark {
    /// The format that starts at the cursor.
    pub fn at(cursor: Cursor) -> Option<FormatMark> {
        if starts_tree(cursor) {
            Some(FormatMark::Tree)
        } else if starts_tag(cursor) {
            Some(FormatMark::Tag)
        } else if contest_game(cursor).is_some() {
            Some(FormatMark::Contest)
        } else if cursor.starts_with("piskvorky") {
            Some(FormatMark::Psq)
        } else if ["<?xml", "<database", "<game"].iter().any(|tag| cursor.starts_with(tag)) {
            Some(FormatMark::Xml)
        } else if cursor.starts_with("qipan save") {
            Some(FormatMark::Save)
        } else {
            None
        }
    }
}

/// Whether a text opens as another program's record does, or with a list of three moves or more.
pub(crate) fn looks_like_record(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    cursor.skip_blanks_and_remarks();
    if FormatMark::at(cursor).is_some() {
        return true;
    }
    let Some(list) = MoveList::find(cursor.rest_of_line()) else { return false };
    count_if_only_moves(list.text).is_some_and(|count| count >= 3)
}

/// Whether SGF or GGF starts here, perhaps after the count that leads a line of GGF.
pub(crate) fn starts_tree(mut cursor: Cursor) -> bool {
    cursor.number();
    cursor.skip_blanks();
    starts_tree_surely(cursor) || (cursor.eat("(") && cursor.eat_after_blanks(";"))
}

/// Whether SGF or GGF starts here with a property, as in `(;GM[`. Prose and a variation of PGN do
/// not, and nor does source code such as `print(a[0])` or `for (; s[i]; i++)`.
pub(crate) fn starts_tree_surely(mut cursor: Cursor) -> bool {
    if !cursor.eat("(") {
        return false;
    }
    let mut has_node = false;
    while cursor.eat_after_blanks(";") {
        has_node = true;
    }
    let name = cursor.letters();
    if !cursor.eat_after_blanks("[") {
        return false;
    }
    let is_usual_first = ["gm", "ff", "sz", "game", "size"].contains(&normalise(name).as_str());
    is_usual_first || (has_node && name.starts_with(char::is_uppercase))
}

/// Takes the rest of a line, or as much of it as stands before a game of SGF or GGF.
/// A line that starts with `%` is a remark, and is given as empty.
pub(crate) fn take_plain_line<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    let start = *cursor;
    while cursor.take().is_some() {
        cursor.take_while(|c| c != '\n' && c != '(');
        if cursor.peek() != Some('(') || starts_tree_surely(*cursor) {
            break;
        }
    }
    if start.starts_with("%") { "" } else { cursor.since(start) }
}

/// The name of the game in a contest's record that starts here: the `C5` of `{[C5][` or `{{C5}[`.
pub(crate) fn contest_game(mut cursor: Cursor<'_>) -> Option<&str> {
    let opens_record = cursor.eat("{") || cursor.eat("(");
    let opens_name = opens_record && (cursor.eat_after_blanks("[") || cursor.eat("{"));
    if !opens_name {
        return None;
    }
    cursor.skip_blanks();
    let name = cursor.take_while(|c| c.is_ascii_alphanumeric());
    let closes_name = cursor.eat_after_blanks("]") || cursor.eat("}");
    let goes_on = cursor.eat_after_blanks("[") || cursor.eat(";");
    if name.starts_with(char::is_alphabetic) && closes_name && goes_on { Some(name) } else { None }
}

/// Whether a tag of PGN starts here, as in `[Event "`.
pub(crate) fn starts_tag(mut cursor: Cursor) -> bool {
    cursor.eat("[") && !tag_name(&mut cursor).is_empty() && cursor.eat_after_blanks("\"")
}

/// Takes the name of a tag of PGN, and gives it in lower case.
pub(crate) fn tag_name(cursor: &mut Cursor) -> String {
    cursor.skip_blanks();
    normalise(cursor.take_while(|c| c.is_ascii_alphanumeric() || c == '_'))
}
