//! Finding the moves on a line that may hold a label, a name or other columns too.
//!
//! Words before and after the moves are passed over. A word between them is not, and nor is one
//! that may be a mistyped move: these stay in the list, so that reading it fails there.

use std::ops::Range;

use super::characters::{is_chinese, to_half_width};
use super::cursor::Cursor;
use super::moves::{
    MoveOrPass, MoveReader, NotAMove, count_if_only_moves, read_moves, skip_to_move, take_move,
};
use crate::basics::square::Square;

/// Characters that separate words, as blanks do.
const SEPARATORS: &str = ",;:|=&\"'()[]{}<>“”‘’。";

/// A letter beyond this column that stands with a number among words, as in `v2`, `5m` and
/// `8x8`, is hardly a move.
const LAST_LIKELY_COLUMN: u8 = b'l' - b'a';

/// The last column of the largest usual board, 20×20.
const LAST_USUAL_COLUMN: u8 = b't' - b'a';

/// A part of a line, as the positions of its bytes.
type Span = Range<usize>;

/// The moves on one line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveList<'a> {
    /// The line from its first move to its last.
    pub text: &'a str,
    /// What stands on the line before the moves, such as a label.
    pub before: &'a str,
    /// What stands after the moves, such as the name of an opening.
    pub after: &'a str,
    /// The number that leads the line, as in `12. f5 d6`.
    pub number: Option<usize>,
    /// Whether this is only one move among words, and so may just be a title.
    pub is_doubtful: bool,
}

impl<'a> MoveList<'a> {
    /// The list on a line, unless nothing there looks like a move.
    pub fn find(line: &'a str) -> Option<MoveList<'a>> {
        let line = Cursor::new(line).take_while(|c| c != '#').trim();
        let unlabelled = without_label(line);
        let content = content_of(unlabelled);
        let span = match content {
            TextContent::Nothing => return None,
            TextContent::Moves => 0..unlabelled.len(),
            TextContent::Prose => moves_among_words(unlabelled)?,
        };
        let label_length = line.len() - unlabelled.len();
        let text = &unlabelled[span.clone()];
        Some(MoveList {
            text,
            before: &line[..label_length + span.start],
            after: &unlabelled[span.end..],
            number: leading_number(line),
            is_doubtful: content == TextContent::Prose && !has_two_entries(text),
        })
    }

    pub fn read_moves(&self) -> MoveReader<'a> {
        read_moves(self.text)
    }

    /// The first squares: at most `most`, and none after a word that is no move.
    pub fn first_squares(&self, most: usize) -> Vec<Square> {
        first_squares(self.text, most)
    }

    /// Whether the squares are written `5f`, as qipan does, and not `f5`.
    pub fn is_row_first(&self) -> bool {
        is_row_first(self.text)
    }

    /// Whether `--`, which some programs write for a pass or an empty turn, stands between moves.
    pub fn has_empty_turn(&self) -> bool {
        let mut has_begun = false;
        let mut has_dashes = false;
        for word in self.text.split_whitespace() {
            if content_of(word) == TextContent::Moves {
                if has_dashes {
                    return true;
                }
                has_begun = true;
            } else if word == "--" && has_begun {
                has_dashes = true;
            }
        }
        false
    }

    /// A number between moves that does not count them, and so may be a mistyped move: the `99`
    /// of `h8 99 j10`. A move number is 1 or 2 more than the one before it.
    pub fn stray_number(&self) -> Option<NotAMove> {
        let mut last_move_number = self.number;
        let mut stray = None;
        let mut has_begun = false;
        for span in words(self.text) {
            let word = &self.text[span];
            let is_moves = content_of(word) == TextContent::Moves;
            if is_moves && is_row_first(word) && word.ends_with(char::is_numeric) {
                // As in `8i9j10`, which has lost its first letter.
                return Some(NotAMove(word.to_owned()));
            }
            let mut cursor = Cursor::new(word);
            if let Some(number) = cursor.number() {
                let step = number.saturating_sub(last_move_number.unwrap_or(number));
                let is_row = matches!(cursor.peek(), Some('a'..='z'));
                if cursor.is_at_end() && has_begun && step != 1 && step != 2 {
                    stray = stray.or(Some(word));
                } else if !is_row {
                    last_move_number = Some(number);
                }
            }
            if is_moves {
                if let Some(stray) = stray {
                    return Some(NotAMove(stray.to_owned()));
                }
                has_begun = true;
            }
        }
        None
    }
}

/// The number that starts a line, unless it is the row of a square or all that the line has.
fn leading_number(line: &str) -> Option<usize> {
    let mut cursor = Cursor::new(line);
    let number = cursor.number()?;
    if cursor.peek()?.is_alphabetic() { None } else { Some(number) }
}

/// Whether a text has two moves or passes, among whatever else.
fn has_two_entries(text: &str) -> bool {
    read_moves(text).filter(Result::is_ok).take(2).count() == 2
}

fn first_squares(text: &str, most: usize) -> Vec<Square> {
    let mut squares = Vec::new();
    let mut entries = read_moves(text);
    while squares.len() < most {
        match entries.next() {
            Some(Ok(MoveOrPass::Play(square))) => squares.push(square),
            Some(Ok(MoveOrPass::Pass)) => {}
            Some(Err(_)) | None => break,
        }
    }
    squares
}

fn is_row_first(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    skip_to_move(&mut cursor);
    cursor.number().is_some()
}

/// A line without the label before its one colon. A label may look like a move, as in `D4: h8h9`.
fn without_label(line: &str) -> &str {
    let mut parts = line.split(|c| to_half_width(c) == ':');
    let (Some(label), Some(rest), None) = (parts.next(), parts.next(), parts.next()) else {
        return line;
    };
    let is_time = rest.starts_with(char::is_numeric);
    if is_time || list_of_several_squares(label).is_some() {
        return line;
    }
    match list_of_several_squares(rest) {
        Some(list) if is_meant_as_moves(list.text) => rest.trim(),
        _ => line,
    }
}

fn list_of_several_squares(text: &str) -> Option<MoveList<'_>> {
    let list = MoveList::find(text)?;
    if list.first_squares(2).len() == 2 { Some(list) } else { None }
}

/// What a word or a line is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TextContent {
    /// Moves, with any numbers and punctuation.
    Moves,
    /// Only numbers and punctuation.
    Nothing,
    /// Some word that is no move.
    Prose,
}

fn content_of(text: &str) -> TextContent {
    match count_if_only_moves(text) {
        Some(0) => TextContent::Nothing,
        Some(_) => TextContent::Moves,
        None => TextContent::Prose,
    }
}

/// Gives the span of each word of a line in turn.
#[derive(Clone, Copy)]
pub(super) struct WordSpans<'a> {
    line_length: usize,
    cursor: Cursor<'a>,
}

pub(super) fn words(line: &str) -> WordSpans<'_> {
    WordSpans { line_length: line.len(), cursor: Cursor::new(line) }
}

impl Iterator for WordSpans<'_> {
    type Item = Span;

    /// A word also ends where Chinese starts or stops, since Chinese is written without blanks.
    fn next(&mut self) -> Option<Span> {
        self.cursor.take_while(separates_words);
        let start = self.line_length - self.cursor.rest().len();
        let is_chinese_word = is_chinese(self.cursor.peek()?);
        let word =
            self.cursor.take_while(|c| !separates_words(c) && is_chinese(c) == is_chinese_word);
        Some(start..start + word.len())
    }
}

fn separates_words(c: char) -> bool {
    c.is_whitespace() || c == '\0' || (!c.is_alphanumeric() && SEPARATORS.contains(c))
}

/// The span of a line from its first move, or mistyped move, to its last.
fn moves_among_words(line: &str) -> Option<Span> {
    let mut found = None;
    // A run is the moves that have come since the last word of prose.
    let mut run = None;
    let mut word_before_run = None;
    // An empty word at the end of the line closes the last run.
    let end_of_line = line.len()..line.len();
    for word in words(line).chain([end_of_line]) {
        let text = &line[word.clone()];
        let content = content_of(text);
        if content == TextContent::Moves {
            extend(&mut run, &word);
        } else if content == TextContent::Prose || text.is_empty() {
            if let Some(run) = run.take() {
                add_run(&mut found, line, word_before_run, &run, &word);
            }
            let is_whole_line = text.len() == line.len();
            if has_two_moves_inside(text) || (is_whole_line && is_like_a_square(text)) {
                extend(&mut found, &word);
            }
            word_before_run = Some(word);
        }
    }
    found
}

/// Adds a `run` of moves to what has been `found`, with any mistyped move just before or after it.
fn add_run(found: &mut Option<Span>, line: &str, before: Option<Span>, run: &Span, after: &Span) {
    let moves = &line[run.clone()];
    let continues_list = found.is_some() && !is_row_first(moves);
    if !continues_list && !is_meant_as_moves(moves) {
        return;
    }
    if let Some(before) = before {
        if is_mistyped_move(line, &before, run) {
            extend(found, &before);
        }
    }
    extend(found, run);
    if is_mistyped_move(line, after, run) || hides_a_column(&line[after.start..]) {
        extend(found, after);
    }
}

/// Makes a span reach to the end of `more`, or starts it there.
fn extend(span: &mut Option<Span>, more: &Span) {
    match span {
        Some(span) => span.end = more.end,
        None => *span = Some(more.clone()),
    }
}

/// Whether some moves that stand among words are meant as moves. The `3D` of `3D paper` is not.
fn is_meant_as_moves(moves: &str) -> bool {
    let squares = first_squares(moves, 3);
    match squares.len() {
        0 => false,
        1 if is_row_first(moves) && moves.contains(char::is_uppercase) => false,
        1 | 2 => squares[0].column <= LAST_LIKELY_COLUMN,
        _ => true,
    }
}

/// Whether a `word` next to a `run` of moves looks like a mistyped move: `c33` in `f5 d6 c33`.
fn is_mistyped_move(line: &str, word: &Span, run: &Span) -> bool {
    let text = &line[word.clone()];
    let gap = &line[word.end.min(run.end)..word.start.max(run.start)];
    // A tab or a comma would put the word in another column.
    let is_only_spaces_away = gap.chars().all(|c| c != '\t' && c.is_whitespace());
    let is_first_or_last = word.start == 0 || word.end == line.len();
    let is_styled_alike = line[run.clone()].contains(' ') && text.starts_with(char::is_lowercase);
    is_like_a_square(text)
        && is_only_spaces_away
        && (is_first_or_last || is_styled_alike || text.contains(char::is_numeric))
}

/// Whether a word is as short as a square, as `c33` and `dd` are. `v2` and `vs` do not count.
fn is_like_a_square(word: &str) -> bool {
    let length = word.chars().count();
    let letters = word.matches(char::is_alphabetic).count();
    let is_short = if letters == 0 { length == 2 } else { letters <= 2 && length <= 5 };
    is_short && !word.contains(|c| is_chinese(to_half_width(c)) || c == 'v' || c == 'V')
}

/// Whether a text starts with one Chinese character and a row's number, as after `c3` in `c3燿3`.
/// A wrong guess at a file's encoding makes such a character of a special blank and a letter.
fn hides_a_column(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    cursor.take().is_some_and(is_chinese)
        && cursor.number().is_some()
        && !cursor.peek().is_some_and(is_chinese)
}

/// Whether a word that is not all moves has two in a row somewhere, as `xf5d6` does.
fn has_two_moves_inside(word: &str) -> bool {
    let mut cursor = Cursor::new(word);
    while !cursor.is_at_end() {
        let mut ahead = cursor;
        if eat_usual_square(&mut ahead) && eat_usual_square(&mut ahead) {
            return true;
        }
        // A move does not start in the middle of a number.
        let number = cursor.take_while(|c| c.is_ascii_digit() || c == '-');
        if number.is_empty() {
            cursor.take();
        }
    }
    false
}

fn eat_usual_square(cursor: &mut Cursor) -> bool {
    cursor.take_while(|c| c == '-');
    match take_move(cursor) {
        Some(MoveOrPass::Play(square)) => square.column <= LAST_USUAL_COLUMN,
        _ => false,
    }
}
