//! PGN, as Reversi programs use it: tags, and then numbered pairs of moves.

use super::cursor::{Cursor, squeezed, within};
use super::errors::{BadRecord, CannotHold, Cause, DEEPEST_VARIATION};
use super::record::Record;
use super::referee::{Referee, tournament_score};
use super::transcript::{actions, new_game, write_square};
use crate::basics::{Game, History, Side, Square, empty_board, first_side, narrow, plain};
use crate::reversi::Reversi;

/// The values of a `Variant` tag that mean the usual rules.
const USUAL_VARIANTS: [&str; 6] = ["", "othello", "reversi", "standard", "normal", "fromposition"];

/// Keeps a written line within PGN's 80 columns.
const PAIRS_A_LINE: usize = 6;

/// Whether PGN starts here: with a tag, or with move 1 of a game that has notes.
pub(super) fn starts(mut cursor: Cursor) -> bool {
    starts_tag(cursor)
        || (cursor.eat("1.")
            && matches!(actions(cursor.rest()).next(), Some(Ok(_)))
            && cursor.rest().lines().any(has_note))
}

fn has_note(line: &str) -> bool {
    line.chars().map(narrow).take_while(|&c| c != '#').any(|c| "{($".contains(c))
}

fn starts_tag(mut cursor: Cursor) -> bool {
    cursor.eat("[") && !tag_name(&mut cursor).is_empty() && cursor.eat_next("\"")
}

fn tag_name(cursor: &mut Cursor) -> String {
    cursor.skip_blanks();
    plain(cursor.take_while(|c| c.is_ascii_alphanumeric() || c == '_'))
}

/// Reads up to a result, or up to the next game's tags.
pub(super) fn read(cursor: &mut Cursor) -> Option<Result<Record, BadRecord>> {
    let mut game = Reading::new();
    loop {
        cursor.skip_blanks();
        match cursor.peek() {
            None => break,
            Some('[') if game.ends_before(*cursor) => break,
            Some('[') => game.tag(cursor),
            Some('{') => game.comment(cursor),
            Some(';' | '%' | '#') => _ = cursor.rest_of_line(),
            Some('(') => game.open_variation(cursor),
            Some(')' | '}' | ']') => game.close_variation(cursor),
            Some(_) => {
                let line = cursor.line;
                let word = cursor.take_while(|c| !c.is_whitespace() && !"[]{}();".contains(c));
                if !is_result(word) {
                    game.word(line, word);
                } else if game.has_begun() && game.variations.is_empty() {
                    break;
                }
            }
        }
    }
    game.finish()
}

/// A game that is being read. After a fault the reading goes on, to find where the game ends.
struct Reading {
    referee: Referee<Reversi>,
    fault: Option<BadRecord>,
    has_tags: bool,
    has_event: bool,
    has_moves: bool,
    /// The line on which each open variation began, the outermost first.
    variations: Vec<usize>,
}

impl Reading {
    fn new() -> Reading {
        Reading {
            referee: new_game(),
            fault: None,
            has_tags: false,
            has_event: false,
            has_moves: false,
            variations: Vec::new(),
        }
    }

    fn has_begun(&self) -> bool {
        self.has_tags || self.has_moves || self.fault.is_some()
    }

    /// Only the first fault is kept.
    fn fail(&mut self, fault: BadRecord) {
        self.fault.get_or_insert(fault);
    }

    /// A tag after the moves, or a second `Event`, belongs to the next game.
    fn ends_before(&self, mut tag: Cursor) -> bool {
        let is_tag = starts_tag(tag);
        tag.take();
        (self.has_moves && is_tag) || (self.has_event && tag_name(&mut tag) == "event")
    }

    fn tag(&mut self, cursor: &mut Cursor) {
        let start = *cursor;
        let bracket = cursor.take().unwrap_or('[');
        if self.has_moves {
            return self.fail(Cause::Unexpected(start.word()).at(start.line));
        }
        let name = tag_name(cursor);
        self.has_tags = true;
        self.has_event |= name == "event";
        let understood = tag_value(cursor, bracket).and_then(|value| match name.as_str() {
            "fen" => read_fen(value).map(|start| self.referee = Referee::new(start)),
            "variant" if !USUAL_VARIANTS.contains(&squeezed(value).as_str()) => {
                Err(Cause::OtherGame(value.to_owned()))
            }
            _ => Ok(()),
        });
        if let Err(cause) = understood {
            self.fail(cause.at(start.line));
        }
    }

    /// A comment that is never closed stops at the next line that starts with a tag.
    fn comment(&mut self, cursor: &mut Cursor) {
        let line = cursor.line;
        let brace = cursor.take().unwrap_or('{');
        while let Some(c) = cursor.take() {
            if within(brace, c) == '}' {
                return;
            } else if c == '\n' {
                cursor.skip_blanks();
                if starts_tag(*cursor) {
                    break;
                }
            }
        }
        self.has_moves = true;
        self.fail(Cause::Unclosed('{').at(line));
    }

    fn open_variation(&mut self, cursor: &mut Cursor) {
        self.has_moves = true;
        if self.variations.len() < DEEPEST_VARIATION {
            self.variations.push(cursor.line);
        } else {
            self.fail(Cause::TooDeep.at(cursor.line));
        }
        cursor.take();
    }

    fn close_variation(&mut self, cursor: &mut Cursor) {
        if cursor.peek() != Some(')') || self.variations.pop().is_none() {
            // Between games, the mark must not spoil the game that follows.
            self.has_moves |= !self.has_tags;
            self.fail(Cause::Unexpected(cursor.word()).at(cursor.line));
        }
        cursor.take();
    }

    /// Plays a word of the main line. One such as `$1` only judges the move before it.
    fn word(&mut self, line: usize, word: &str) {
        let moves = word.split(|c| narrow(c) == '$').next().unwrap_or(word);
        self.has_moves |= actions(moves).next().is_some();
        if self.fault.is_none() && self.variations.is_empty() {
            self.fault = actions(moves).find_map(|made| self.referee.take(line, None, made).err());
        }
        // Chess often opens with what looks like a bad Reversi move, and shows itself later.
        if let Some(fault) = self.fault.as_mut().filter(|_| is_chess_move(word)) {
            *fault = Cause::Chess.at(fault.line);
        }
    }

    fn finish(mut self) -> Option<Result<Record, BadRecord>> {
        if let Some(&line) = self.variations.first() {
            self.fail(Cause::Unclosed('(').at(line));
        }
        self.has_begun().then(|| self.fault.map_or(Ok(Record::Reversi(self.referee.history)), Err))
    }
}

/// Reads the rest of a tag: up to `"]`, or to a `]` that ends the line. Real files have
/// names with bare quotation marks in them, and values with none around them.
fn tag_value<'a>(cursor: &mut Cursor<'a>, bracket: char) -> Result<&'a str, Cause> {
    let start = *cursor;
    let (mut escaped, mut after_quote) = (false, false);
    while let Some(c) = cursor.take().map(|c| within(bracket, c)).filter(|&c| c != '\n') {
        if c == ']' && after_quote {
            break;
        } else if !c.is_whitespace() {
            after_quote = narrow(c) == '"' && !escaped;
        }
        escaped = c == '\\' && !escaped;
    }
    let quoted = cursor.since(start).trim_end().strip_suffix(|c| narrow(c) == ']');
    let value = quoted.ok_or(Cause::Unclosed('['))?;
    Ok(value.trim_matches(|c: char| c.is_whitespace() || narrow(c) == '"'))
}

/// `*`, or two scores such as `1-0`, `1/2-1/2` and `34-30`.
fn is_result(word: &str) -> bool {
    let is_score = |score: &str| {
        !score.is_empty() && score.chars().all(|c| "0123456789/½".contains(narrow(c)))
    };
    match word.split_once(|c| narrow(c) == '-') {
        Some((first, second)) => is_score(first) && is_score(second),
        None => word.chars().map(narrow).eq(['*']),
    }
}

/// Castling, a capture such as `exd5`, or a piece's move such as `Nf3` or `Bc4`.
fn is_chess_move(word: &str) -> bool {
    let word = plain(word);
    let made = word.rsplit('.').next().unwrap_or_default().trim_end_matches(['+', '#', '!', '?']);
    matches!(
        made.as_bytes(),
        [b'o', b'-', b'o', ..]
            | [b'a'..=b'r', b'x', b'a'..=b'h', b'1'..=b'8']
            | [b'b' | b'k' | b'n' | b'q' | b'r', b'a'..=b'h', b'1'..=b'8']
    )
}

/// Reads a position: rows from the last to the first, with `p` for black, `P` for white and
/// a digit for so many empty squares; then `b` or `w` for the side to move.
fn read_fen(fen: &str) -> Result<Reversi, Cause> {
    let bad = || Cause::NotAPosition(fen.to_owned());
    let narrowed: String = fen.chars().map(narrow).collect();
    let mut fields = narrowed.split_whitespace();
    let rows = fields.next().ok_or_else(bad)?;
    if rows.contains('k') && rows.contains('K') {
        return Err(Cause::Chess);
    }
    let turn = match fields.next() {
        Some("b" | "B") => Side::Black,
        Some("w" | "W") => Side::White,
        _ => return Err(bad()),
    };
    let size = rows.split('/').count();
    let mut board =
        empty_board(size, |size| Reversi::with_size(size, turn)).map_err(Cause::Size)?;
    for (row, cells) in (0..).zip(rows.rsplit('/')) {
        let mut column: u8 = 0;
        for cell in cells.bytes() {
            match cell {
                b'p' => board.put(Square::new(row, column), Side::Black),
                b'P' => board.put(Square::new(row, column), Side::White),
                b'1'..=b'8' => {}
                _ => return Err(bad()),
            }
            column = column.saturating_add(if cell.is_ascii_digit() { cell - b'0' } else { 1 });
        }
        if column != board.size() {
            return Err(bad());
        }
    }
    Reversi::from_board(board, turn).map_err(Cause::Size)
}

fn write_fen(start: &Reversi) -> String {
    let size = start.board().size();
    let cell = |row, column| match start.board().at(Square::new(row, column)) {
        Some(Side::Black) => 'p',
        Some(_) => 'P',
        None => '-',
    };
    let row = |row| (0..size).map(|column| cell(row, column)).collect::<String>();
    let mut rows = (0..size).rev().map(row).collect::<Vec<_>>().join("/");
    for empties in (1..=size).rev() {
        rows = rows.replace(&"-".repeat(empties.into()), &empties.to_string());
    }
    let turn = if first_side(start) == Side::Black { 'b' } else { 'w' };
    format!("{rows} {turn} - - 0 1")
}

/// Writes a game on the 8×8 board, the only one that PGN's readers know. Passes are left out.
pub(super) fn write(game: &History<Reversi>) -> Result<String, CannotHold> {
    let (start, usual) = (game.start(), Reversi::new(Side::Black));
    if start.board().size() != usual.board().size() {
        return Err(CannotHold::Size(start.board().size()));
    }
    let result = result(game);
    let mut text = format!(
        "[Event \"?\"]\n[Site \"qipan\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
         [Black \"?\"]\n[White \"?\"]\n[Result \"{result}\"]\n"
    );
    if *start != usual {
        text += &format!("[SetUp \"1\"]\n[FEN \"{}\"]\n", write_fen(start));
    }
    text.push('\n');
    for (number, pair) in (1..).zip(game.moves().chunks(2)) {
        let pair: Vec<String> = pair.iter().copied().map(write_square).collect();
        text += &format!("{number}. {}", pair.join(" "));
        text.push(if number % PAIRS_A_LINE == 0 { '\n' } else { ' ' });
    }
    Ok(text + &result + "\n\n")
}

/// Black's score comes first.
fn result(game: &History<Reversi>) -> String {
    let (black, white) = match (game.now().outcome(), game.gave_up()) {
        (Some(_), _) => tournament_score(game.now().board()),
        (None, Some(Side::Black)) => (0, 1),
        (None, Some(_)) => (1, 0),
        (None, None) => return "*".to_owned(),
    };
    format!("{black}-{white}")
}
