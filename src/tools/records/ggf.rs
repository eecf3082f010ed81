//! GGF, the format of the GGS Reversi server: a start position, and then coloured moves.

use super::errors::{BadRecord, Cause};
use super::referee::{ParseResult, RecordReferee};
use super::tree::{MainLine, PropertyName, letter};
use super::writing::{
    RecordPart, WrittenRecord, info_to_write, tournament_score, variation_left_out, write_square,
};
use crate::basics::reading::{Cursor, read_one_move, without_blanks};
use crate::basics::{
    Ending, Game, GameRecord, History, Outcome, Side, empty_board, first_side, to_half_width,
};
use crate::reversi::Reversi;

/// In `TY`, the letter for the variant that the fewest discs win.
const ANTI_REVERSI: char = 'a';

/// Whether a game is GGF and not SGF.
pub(super) fn is_ggf(game: &MainLine) -> bool {
    match game.find(PropertyName::Game) {
        Some(name) => name.names_othello(),
        None => game.find(PropertyName::Board).is_some(),
    }
}

pub(super) fn read(game: &MainLine) -> ParseResult {
    let mut referee = RecordReferee::new(start(game)?);
    referee.info = game.info(str::to_owned);
    for (side, made) in game.moves() {
        // An evaluation and a time may follow the move: `d3/0.48/0.01`.
        let written = made.value.split(|c| to_half_width(c) == '/').next().unwrap_or_default();
        referee.take_move(made.line, Some(side), read_one_move(written))?;
    }
    // With a komi, the result of a finished game is no longer that of its board.
    if !(referee.is_over() && game.find(PropertyName::Odds).is_some()) {
        game.give_result(&mut referee);
    }
    Ok(referee.finish(game.line))
}

/// The position in `BO`, or else the usual start on a board of the size in `TY`.
fn start(game: &MainLine) -> Result<Reversi, BadRecord> {
    let mut stated_size = None;
    if let Some(kind) = game.find(PropertyName::Type) {
        if without_blanks(kind.value).contains(ANTI_REVERSI) {
            return Err(Cause::OtherGame(format!("TY[{}]", kind.value)).at(kind.line));
        }
        let mut cursor = Cursor::new(kind.value);
        cursor.take_while(|c| !c.is_ascii_digit());
        stated_size = cursor.number();
    }
    if let Some(board) = game.find(PropertyName::Board) {
        return read_position(board.value).map_err(|cause| cause.at(board.line));
    }
    let Some(size) = stated_size else { return Ok(Reversi::new(Side::Black)) };
    Reversi::with_size(size, Side::Black).map_err(|bad| Cause::Size(bad).at(game.line))
}

/// Reads a size, a mark for each square and a mark for the side to move: `4 ---- -O*- -*O- ---- *`.
fn read_position(text: &str) -> Result<Reversi, Cause> {
    let bad = || Cause::NotAPosition(text.to_owned());
    let mut cursor = Cursor::new(text.trim());
    let size = cursor.number().ok_or_else(bad)?;
    let mut board =
        empty_board(size, |size| Reversi::with_size(size, Side::Black)).map_err(Cause::Size)?;
    let marks = without_blanks(cursor.rest());
    let mut marks = marks.chars();
    for square in board.squares() {
        match marks.next() {
            Some('*' | 'x') => board.put(square, Side::Black),
            Some('o') => board.put(square, Side::White),
            Some('-' | '.') => {}
            _ => return Err(bad()),
        }
    }
    let turn = match marks.as_str() {
        "*" | "x" => Side::Black,
        "o" => Side::White,
        _ => return Err(bad()),
    };
    Reversi::from_board(board, turn).map_err(Cause::Size)
}

fn write_position(start: &Reversi) -> String {
    let mark = |cell| match cell {
        Some(Side::Black) => '*',
        Some(_) => 'O',
        None => '-',
    };
    let mut text = start.board().size().to_string();
    for square in start.board().squares() {
        if square.column == 0 {
            text.push(' ');
        }
        text.push(mark(start.board().at(square)));
    }
    format!("{text} {}", mark(Some(first_side(start))))
}

/// Writes a game on one line, with every pass. GGF has no variations, and no property for an event.
pub(super) fn write(record: &GameRecord<Reversi>) -> WrittenRecord {
    let game = &record.history;
    let info = info_to_write(record);
    let mut left_out = variation_left_out(record, false);
    let mut text = "(;GM[Othello]PC[qipan]".to_owned();
    if has_syntax(&info.date) {
        left_out.push(RecordPart::Date);
    } else if !info.date.is_empty() {
        text += &format!("DT[{}]", info.date);
    }
    for side in Reversi::SIDES {
        let mut name = info.players[side].as_str();
        if has_syntax(name) {
            left_out.push(RecordPart::Player(side));
            name = "";
        }
        text += &format!("P{}[{}]", letter(side), if name.is_empty() { "?" } else { name });
    }
    if !info.event.is_empty() {
        left_out.push(RecordPart::Event);
    }
    let size = game.start().board().size();
    text += &format!("TY[{size}]RE[{}]BO[{}]", result(game), write_position(game.start()));
    for (side, made) in game.turns() {
        text += &format!("{}[{}]", letter(side), made.map_or("PA".to_owned(), write_square));
    }
    WrittenRecord { text: text + ";)\n", left_out }
}

/// GGF has no escapes, so a text with one of these marks would be read as more of the game.
fn has_syntax(text: &str) -> bool {
    text.chars().any(|c| c == '[' || c == ']' || to_half_width(c) == ';')
}

/// Black's lead. A game that ends early loses every square, and a letter says why.
fn result(game: &History<Reversi>) -> String {
    let (black, white) = tournament_score(game.now().board());
    if game.now().outcome().is_some() {
        return format!("{:+}.000", black as i32 - white as i32);
    }
    let why = match game.ended {
        Some(Ending::Resigned(_)) => ":r",
        Some(Ending::TimedOut(_)) => ":t",
        _ => ":s",
    };
    match game.outcome() {
        Some(Outcome::Win(Side::Black)) => format!("+{}.000{why}", black + white),
        Some(Outcome::Win(_)) => format!("-{}.000{why}", black + white),
        Some(Outcome::Draw) => format!("+0.000{why}"),
        None => "?".to_owned(),
    }
}
