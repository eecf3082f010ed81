//! Finding the moves on a line that may hold a label, a name or other columns too.
//!
//! Words before and after the moves are passed over. A word between them is not, and nor is one
//! that may be a mistyped move: these stay in the list, so that reading it fails there.

use std::ops::Range;

use super::cursor::Cursor;
use super::deed::{MoveOrPass, NotAMove, deed, read_moves, skip_to_deed};
use crate::basics::notation::to_half_width;
use crate::basics::square::{Numbering, Square};

/// Characters that separate words, as blanks do.
const SEPARATORS: &str = ",;:|=&\"'()[]{}<>“”‘’。";

/// A letter beyond this column that stands with a number among words, as in `v2`, `5m` and
/// `8x8`, is hardly a move.
const LAST_LIKELY_COLUMN: u8 = b'l' - b'a';

/// The moves on one line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct List<'a> {
    text: &'a str,
    /// What stands on the line before the moves, such as a label.
    pub before: &'a str,
    /// What stands after them, such as the name of an opening.
    pub after: &'a str,
    /// The number that leads the line.
    pub number: Option<usize>,
    /// Whether this is only one move among words, and so may just be a title.
    pub is_doubtful: bool,
}

impl<'a> List<'a> {
    /// The list on a line, unless nothing there looks like a move.
    pub fn find(line: &'a str) -> Option<List<'a>> {
        let line = Cursor::new(line).take_while(|c| c != '#').trim();
        let mut start = Cursor::new(line);
        let number = start.number().filter(|_| start.peek().is_some_and(|c| !c.is_alphabetic()));
        let unlabelled = without_label(line);
        let (found, has_words) = match kind_of(unlabelled) {
            Kind::Moves => (0..unlabelled.len(), false),
            Kind::Nothing => return None,
            Kind::Prose => (moves_among_words(unlabelled)?, true),
        };
        let before = &line[..line.len() - unlabelled.len() + found.start];
        let after = &unlabelled[found.end..];
        let text = &unlabelled[found];
        let is_doubtful = has_words && read_moves(text).flatten().nth(1).is_none();
        Some(List { text, before, after, number, is_doubtful })
    }

    /// The line from its first move to its last.
    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn read_moves(&self) -> impl Iterator<Item = Result<MoveOrPass, NotAMove>> + use<'a> {
        read_moves(self.text)
    }

    /// The squares, up to the first word that is no move.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<'a> {
        self.read_moves().map_while(Result::ok).filter_map(|deed| match deed {
            MoveOrPass::Play(square) => Some(square),
            MoveOrPass::Pass => None,
        })
    }

    /// The moves alone, with spaces between them, as in `f5 d6 pass`.
    pub fn tidy(&self) -> Result<String, NotAMove> {
        let write = |deed: Result<MoveOrPass, NotAMove>| match deed? {
            MoveOrPass::Play(square) => Ok(Numbering::Club.write(square) + " "),
            MoveOrPass::Pass => Ok("pass ".to_owned()),
        };
        self.stray_number().map_or_else(|| self.read_moves().map(write).collect(), Err)
    }

    /// Whether it is written `5f`, as qipan does, and not `f5`.
    pub fn is_row_first(&self) -> bool {
        is_row_first(self.text)
    }

    /// Whether `--`, which some programs write for a pass or an empty turn, stands among the moves.
    pub fn has_empty_turn(&self) -> bool {
        let mut words =
            self.text.split_whitespace().skip_while(|word| kind_of(word) != Kind::Moves);
        words.any(|word| word == "--") && words.any(|word| kind_of(word) == Kind::Moves)
    }

    /// A number among the moves that does not count them, and so may be a mistyped move.
    pub fn stray_number(&self) -> Option<NotAMove> {
        let (mut counted, mut stray, mut has_begun) = (self.number, None, false);
        for word in words(self.text).map(|range| &self.text[range]) {
            let is_moves = kind_of(word) == Kind::Moves;
            let mut after = Cursor::new(word);
            if is_moves && is_row_first(word) && word.ends_with(char::is_numeric) {
                // As in `8i9j10`, which has lost its first letter.
                stray = Some(word);
            } else if let Some(number) = after.number() {
                let is_next =
                    counted.is_some_and(|last| matches!(number.saturating_sub(last), 1 | 2));
                match after.peek() {
                    Some('a'..='z') => {}
                    None if has_begun && !is_next => stray = stray.or(Some(word)),
                    _ => counted = Some(number),
                }
            }
            has_begun |= is_moves;
            if let Some(stray) = stray.filter(|_| is_moves) {
                return Some(NotAMove(stray.to_owned()));
            }
        }
        None
    }
}

/// A line without what stands before its one colon. That may look like a move, as in `D4: h8h9`.
fn without_label(line: &str) -> &str {
    let mut parts = line.split(|c| to_half_width(c) == ':');
    let (Some(label), Some(rest), None) = (parts.next(), parts.next(), parts.next()) else {
        return line;
    };
    let many = |text| List::find(text).filter(|list| list.squares().nth(1).is_some());
    let is_time = rest.starts_with(char::is_numeric);
    let has_moves = many(rest).is_some_and(|list| is_likely(list.text));
    if has_moves && many(label).is_none() && !is_time { rest.trim() } else { line }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Moves,
    /// Only numbers and punctuation.
    Nothing,
    Prose,
}

fn kind_of(text: &str) -> Kind {
    let mut kind = Kind::Nothing;
    for deed in read_moves(text) {
        if deed.is_err() {
            return Kind::Prose;
        }
        kind = Kind::Moves;
    }
    kind
}

fn is_row_first(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    skip_to_deed(&mut cursor);
    cursor.number().is_some()
}

/// Where each word of a line is. Chinese needs no blank to part it from a move.
pub(super) fn words(line: &str) -> impl Iterator<Item = Range<usize>> {
    let parts = |c: char| {
        c.is_whitespace() || c == '\0' || (!c.is_alphanumeric() && SEPARATORS.contains(c))
    };
    let mut cursor = Cursor::new(line);
    std::iter::from_fn(move || {
        cursor.take_while(parts);
        let (from, chinese) = (line.len() - cursor.rest().len(), is_chinese(cursor.peek()?));
        let word = cursor.take_while(|c| !parts(c) && is_chinese(c) == chinese);
        Some(from..from + word.len())
    })
}

/// The stretch of a line from its first move, or mistyped move, to its last.
fn moves_among_words(line: &str) -> Option<Range<usize>> {
    let mut found = None;
    // The moves since the last word of prose, and that word.
    let mut run = None;
    let mut word_before: Option<Range<usize>> = None;
    // An empty word at the end closes the last run.
    for word in words(line).chain(std::iter::once(line.len()..line.len())) {
        let text = &line[word.clone()];
        match kind_of(text) {
            Kind::Moves => {
                extend(&mut run, &word);
                continue;
            }
            Kind::Nothing if !text.is_empty() => continue,
            _ => {}
        }
        if let Some(run) = run.take() {
            let moves = &line[run.clone()];
            if is_likely(moves) || (found.is_some() && !is_row_first(moves)) {
                if let Some(slip) = word_before.filter(|word| is_slip_beside(line, word, &run)) {
                    extend(&mut found, &slip);
                }
                extend(&mut found, &run);
                if is_slip_beside(line, &word, &run) || hides_a_column(line, &word) {
                    extend(&mut found, &word);
                }
            }
        }
        if is_garbled(text) || (text.len() == line.len() && is_like_a_square(text)) {
            extend(&mut found, &word);
        }
        word_before = Some(word);
    }
    found
}

/// Makes a stretch of a line reach to the end of `more`.
fn extend(stretch: &mut Option<Range<usize>>, more: &Range<usize>) {
    match stretch {
        Some(stretch) => stretch.end = more.end,
        None => *stretch = Some(more.clone()),
    }
}

/// Whether a word is one Chinese character with only a row's number after it, as in `c3燿3`.
/// A wrong guess at a file's encoding makes that of a special blank and a column's letter.
fn hides_a_column(line: &str, word: &Range<usize>) -> bool {
    let mut cursor = Cursor::new(&line[word.start..]);
    cursor.take().is_some_and(is_chinese)
        && cursor.number().is_some()
        && !cursor.peek().is_some_and(is_chinese)
}

/// Whether some moves that stand among words are meant as moves. `3D` alone is not.
fn is_likely(moves: &str) -> bool {
    let list = List { text: moves, before: "", after: "", number: None, is_doubtful: false };
    let is_near = |square: Square| square.column <= LAST_LIKELY_COLUMN;
    match list.squares().take(3).count() {
        0 => false,
        1 if list.is_row_first() && moves.contains(char::is_uppercase) => false,
        1 | 2 => list.squares().next().is_some_and(is_near),
        _ => true,
    }
}

/// Whether a word is as short as a square, as `c33` and `dd` are. `v2` and `vs` are not slips.
fn is_like_a_square(word: &str) -> bool {
    let (length, letters) =
        (word.chars().take(6).count(), word.matches(char::is_alphabetic).count());
    let is_short = if letters == 0 { length == 2 } else { letters <= 2 && length <= 5 };
    is_short && !word.contains(|c| is_chinese(to_half_width(c)) || c == 'v' || c == 'V')
}

/// Whether a word that only spaces part from a `run` of moves may be one of them, mistyped.
fn is_slip_beside(line: &str, word: &Range<usize>, run: &Range<usize>) -> bool {
    let text = &line[word.clone()];
    let gap = &line[word.end.min(run.end)..word.start.max(run.start)];
    let ends_line = word.start == 0 || word.end == line.len();
    let is_styled_alike = line[run.clone()].contains(' ') && text.starts_with(char::is_lowercase);
    is_like_a_square(text)
        && (ends_line || is_styled_alike || text.contains(char::is_numeric))
        && gap.chars().all(|c| c != '\t' && c.is_whitespace())
}

pub(crate) fn is_chinese(c: char) -> bool {
    c >= '\u{2e80}'
}

/// Whether a word that is not all moves has two in a row.
fn is_garbled(word: &str) -> bool {
    let mut cursor = Cursor::new(word);
    let is_move = |cursor: &mut Cursor| {
        cursor.take_while(|c| c == '-');
        matches!(deed(cursor), Some(MoveOrPass::Play(square)) if square.column <= b't' - b'a')
    };
    while cursor.peek().is_some() {
        let mut ahead = cursor;
        if cursor.take_while(|c| c.is_ascii_digit() || c == '-').is_empty() {
            cursor.take();
        }
        if is_move(&mut ahead) && is_move(&mut ahead) {
            return true;
        }
    }
    false
}
