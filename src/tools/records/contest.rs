//! The record of China's computer-games contests:
//! `{[C5][black][white][先手胜][date and place][event];B(H,8)MARK[1];W(H,9)}`.

use super::claim::Claim;
use super::errors::{BadRecord, Cause};
use super::info::game_info;
use super::referee::{Read, Referee};
use super::transcript::flipped;
use crate::basics::Side;
use crate::basics::reading::{
    Cursor, MoveOrPass, Start, contest_game, read_one_move, squeezed, within,
};
use crate::gomoku::{Gomoku, Rule};

/// The contests' name for Gomoku. Others are `C6` for Connect6, `HEX`, and `NG` for NoGo.
const GOMOKU: &str = "c5";
const SIZE: u8 = 15;

/// Reads the record that starts at the cursor. After a fault, moves past the rest of it.
pub(super) fn read(cursor: &mut Cursor) -> Read {
    let game = read_game(cursor);
    if game.is_err() {
        while Start::at(*cursor).is_none() && cursor.peek().is_some() && !cursor.eat("}") {
            cursor.take();
            cursor.take_while(|c| !"{}\n".contains(c));
            cursor.skip_blanks();
        }
    }
    game
}

/// The contests forbid black the same moves as Renju does.
fn read_game(cursor: &mut Cursor) -> Read {
    let line = cursor.line;
    let name = contest_game(*cursor).unwrap_or_default();
    cursor.take_while(|c| c != ']' && c != '}');
    cursor.take();
    if squeezed(name) != GOMOKU {
        return Err(Cause::OtherGame(name.to_owned()).at(line));
    }
    let [black, white, result, date, event] = read_header(cursor)?;
    let mut referee = Referee::new(Gomoku::start(SIZE).under(Rule::Renju));
    referee.info = game_info(black, white, event, date);
    loop {
        cursor.take_while(|c| c == ';' || c == ',' || c.is_whitespace());
        if cursor.eat("}") || cursor.eat(")") {
            break;
        } else if cursor.peek().is_none() || contest_game(*cursor).is_some() {
            return Err(Cause::Unclosed('{').at(line));
        } else if cursor.eat("mark") {
            // It only judges the move before it.
            cursor.take_while(|c| "[]+- ".contains(c) || c.is_ascii_digit());
            continue;
        }
        let start = *cursor;
        match read_move(cursor) {
            Some((side, deed)) => referee.take(start.line, Some(side), deed)?,
            None => return Err(Cause::NotAMove(start.word()).at(start.line)),
        }
    }
    referee.take_result(line, result, Claim::read(result, ""));
    Ok(referee.finish(line))
}

/// Reads the fields after the game's name. Some programs leave the last ones out.
fn read_header<'a>(cursor: &mut Cursor<'a>) -> Result<[&'a str; 5], BadRecord> {
    let mut fields = [""; 5];
    let mut count = 0;
    while cursor.peek().is_some() {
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
        match cursor.take().map(|c| within(bracket, c)) {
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
    if !cursor.eat_next("(") && !cursor.eat("[") {
        return None;
    }
    let written = cursor.take_while(|c| !")];{}\n".contains(c));
    if !cursor.eat(")") && !cursor.eat("]") {
        return None;
    }
    let deed = match read_one_move(&squeezed(written).replacen(',', "", 1)) {
        Ok(MoveOrPass::Play(square)) => flipped(square, SIZE).map(MoveOrPass::Play),
        Ok(MoveOrPass::Pass) => Ok(MoveOrPass::Pass),
        Err(_) => Err(Cause::NotAMove(written.to_owned())),
    };
    Some((side, deed))
}
