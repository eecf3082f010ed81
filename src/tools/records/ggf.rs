//! GGF, the format of the GGS Reversi server: a start position, and then coloured moves.

use super::errors::{BadRecord, Cause};
use super::referee::{Read, Referee};
use super::tree::{MainLine, Name, letter};
use super::writing::{
    Part, Written, info_to_write, tournament_score, variation_left_out, write_square,
};
use crate::basics::reading::{Cursor, read_one_move, squeezed};
use crate::basics::{
    Ending, Game, GameRecord, History, Outcome, Side, empty_board, first_side, to_half_width,
};
use crate::reversi::Reversi;

/// In `TY`, the letter for the variant that the fewest discs win.
const ANTI_REVERSI: char = 'a';

/// Whether a game is GGF and not SGF.
pub(super) fn holds(game: &MainLine) -> bool {
    match game.find(Name::Game) {
        Some(name) => name.names_othello(),
        None => game.find(Name::Board).is_some(),
    }
}

pub(super) fn read(game: &MainLine) -> Read {
    let mut referee = Referee::new(start(game)?);
    referee.info = game.info(str::to_owned);
    for (side, made) in game.moves() {
        // An evaluation and a time may follow the move: `d3/0.48/0.01`.
        let written = made.value.split(|c| to_half_width(c) == '/').next().unwrap_or_default();
        referee.take(made.line, Some(side), read_one_move(written))?;
    }
    // With a komi, the result of a finished game is no longer that of its board.
    if !(referee.is_over() && game.find(Name::Odds).is_some()) {
        game.give_result(&mut referee);
    }
    Ok(referee.finish(game.line))
}

/// The position in `BO`, or else the usual start on a board of the size in `TY`.
fn start(game: &MainLine) -> Result<Reversi, BadRecord> {
    let kind = game.find(Name::Type);
    if let Some(kind) = kind.filter(|kind| squeezed(kind.value).contains(ANTI_REVERSI)) {
        return Err(Cause::OtherGame(format!("TY[{}]", kind.value)).at(kind.line));
    }
    if let Some(board) = game.find(Name::Board) {
        return read_position(board.value).map_err(|cause| cause.at(board.line));
    }
    let mut kind = Cursor::new(kind.map_or("", |kind| kind.value));
    kind.take_while(|c| !c.is_ascii_digit());
    let Some(size) = kind.number() else { return Ok(Reversi::new(Side::Black)) };
    Reversi::with_size(size, Side::Black).map_err(|size| Cause::Size(size).at(game.line))
}

/// Reads a size, a mark for each square and a mark for the side to move: `4 ---- -O*- -*O- ---- *`.
fn read_position(text: &str) -> Result<Reversi, Cause> {
    let bad = || Cause::NotAPosition(text.to_owned());
    let mut cursor = Cursor::new(text.trim());
    let size = cursor.number().ok_or_else(bad)?;
    let mut board =
        empty_board(size, |size| Reversi::with_size(size, Side::Black)).map_err(Cause::Size)?;
    let marks = squeezed(cursor.rest());
    let mut cells = marks.chars().map(|mark| match mark {
        '*' | 'x' => Some(Some(Side::Black)),
        'o' => Some(Some(Side::White)),
        '-' | '.' => Some(None),
        _ => None,
    });
    for square in board.squares() {
        if let Some(side) = cells.next().flatten().ok_or_else(bad)? {
            board.put(square, side);
        }
    }
    match (cells.next(), cells.next()) {
        (Some(Some(Some(turn))), None) => Reversi::from_board(board, turn).map_err(Cause::Size),
        _ => Err(bad()),
    }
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
pub(super) fn write(record: &GameRecord<Reversi>) -> Written {
    let (game, info) = (&record.history, info_to_write(record));
    let mut left_out = variation_left_out(record, false);
    let mut text = "(;GM[Othello]PC[qipan]".to_owned();
    if has_syntax(&info.date) {
        left_out.push(Part::Date);
    } else if !info.date.is_empty() {
        text += &format!("DT[{}]", info.date);
    }
    for side in Reversi::SIDES {
        let mut name = info.players[side].as_str();
        if has_syntax(name) {
            left_out.push(Part::Player(side));
            name = "";
        }
        text += &format!("P{}[{}]", letter(side), if name.is_empty() { "?" } else { name });
    }
    if !info.event.is_empty() {
        left_out.push(Part::Event);
    }
    let size = game.start().board().size();
    text += &format!("TY[{size}]RE[{}]BO[{}]", result(game), write_position(game.start()));
    for (side, made) in game.turns() {
        text += &format!("{}[{}]", letter(side), made.map_or("PA".to_owned(), write_square));
    }
    Written { text: text + ";)\n", left_out }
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
