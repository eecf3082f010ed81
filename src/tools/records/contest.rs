//! The record of China's computer-games contests:
//! `{[C5][black][white][先手胜][date and place][event];B(H,8)MARK[1];W(H,9)}`.

use super::errors::{BadRecord, Cause};
use super::info::game_info;
use super::referee::{ParseResult, RecordReferee, with_rows_from_bottom};
use super::result::StatedResult;
use crate::basics::Side;
use crate::basics::reading::{
    Cursor, FormatMark, MoveOrPass, NotAMove, contest_game, in_brackets, read_one_move,
    without_blanks,
};
use crate::gomoku::{Gomoku, Rule};

/// The contests' name for Gomoku. Others are `C6` for Connect6, `HEX`, and `NG` for NoGo.
const GOMOKU: &str = "c5";
const SIZE: u8 = 15;

/// Reads the record that starts at the cursor. After a fault, moves past the rest of it.
pub(super) fn read(cursor: &mut Cursor) -> ParseResult {
    let game = read_game(cursor);
    if game.is_err() {
        while FormatMark::at(*cursor).is_none() && !cursor.is_at_end() && !cursor.eat("}") {
            cursor.take();
            cursor.take_while(|c| !"{}\n".contains(c));
            cursor.skip_blanks();
        }
    }
    game
}

/// The contests forbid black the same moves as Renju does.
fn read_game(cursor: &mut Cursor) -> ParseResult {
    let line = cursor.line;
    let name = contest_game(*cursor).unwrap_or_default();
    cursor.take_while(|c| c != ']' && c != '}');
    cursor.take();
    if without_blanks(name) != GOMOKU {
        return Err(Cause::OtherGame(name.to_owned()).at(line));
    }
    let [black, white, result, date, event] = read_header(cursor)?;
    let mut referee = RecordReferee::new(Gomoku::start(SIZE).under(Rule::Renju));
    referee.info = game_info(black, white, event, date);
    loop {
        cursor.take_while(|c| c == ';' || c == ',' || c.is_whitespace());
        if cursor.eat("}") || cursor.eat(")") {
            break;
        } else if cursor.is_at_end() || contest_game(*cursor).is_some() {
            return Err(Cause::Unclosed('{').at(line));
        } else if cursor.eat("mark") {
            // A mark only judges the move before it.
            cursor.take_while(|c| "[]+- ".contains(c) || c.is_ascii_digit());
            continue;
        }
        let start = *cursor;
        match read_move(cursor) {
            Some((side, entry)) => referee.take_move(start.line, Some(side), entry)?,
            None => return Err(Cause::NotAMove(start.peek_word()).at(start.line)),
        }
    }
    referee.take_result(line, result, StatedResult::read(result, ""));
    Ok(referee.finish(line))
}

/// Reads the fields after the game's name. Some programs leave the last ones out.
fn read_header<'a>(cursor: &mut Cursor<'a>) -> Result<[&'a str; 5], BadRecord> {
    let mut fields = [""; 5];
    let mut count = 0;
    while !cursor.is_at_end() {
        cursor.skip_blanks();
        let field = if cursor.peek() == Some('[') {
            read_field(cursor)?
        } else if cursor.peek().is_some_and(|c| !c.is_ascii()) {
            // Some write a result such as 平局 without its brackets.
            cursor.take_while(|c| !c.is_ascii())
        } else {
            break;
        };
        if let Some(place) = fields.get_mut(count) {
            *place = field;
        }
        count += 1;
    }
    Ok(fields)
}

/// Reads `[text]`. A team's name may have brackets of its own within it.
fn read_field<'a>(cursor: &mut Cursor<'a>) -> Result<&'a str, BadRecord> {
    let bracket = cursor.take().unwrap_or('[');
    let start = *cursor;
    let mut depth = 1;
    loop {
        let end = *cursor;
        match cursor.take().map(|c| in_brackets(bracket, c)) {
            Some('[') => depth += 1,
            Some(']') if depth > 1 => depth -= 1,
            Some(']') => return Ok(end.since(start)),
            Some('\n') | None => return Err(Cause::Unclosed('[').at(start.line)),
            Some(_) => {}
        }
    }
}

/// Reads `B(H,8)`, or `B(H8)` or `B[H8]` as some programs write it. Rows count from the bottom.
fn read_move(cursor: &mut Cursor) -> Option<(Side, Result<MoveOrPass, Cause>)> {
    let side = if cursor.eat("b") {
        Side::Black
    } else if cursor.eat("w") {
        Side::White
    } else {
        return None;
    };
    if !cursor.eat_after_blanks("(") && !cursor.eat("[") {
        return None;
    }
    let written = cursor.take_while(|c| !")];{}\n".contains(c));
    if !cursor.eat(")") && !cursor.eat("]") {
        return None;
    }
    let entry = read_one_move(&without_blanks(written).replacen(',', "", 1));
    let entry = entry.map_err(|_| NotAMove(written.to_owned()));
    Some((side, with_rows_from_bottom(entry, SIZE)))
}
