//! Othello Quest's JSON: `{"gtype":"reversi","position":{"moves":[{"m":"f5"},{"s":"LOSE:RESIGN"}]}}`.

use serde_json::{Deserializer, Value};

use super::errors::{Cause, LARGEST_JSON, NO_LINE};
use super::info::game_info;
use super::referee::{ParseResult, RecordReferee};
use super::result::StatedResult;
use crate::basics::reading::{Cursor, MoveOrPass, WrittenPosition, read_one_move, without_blanks};
use crate::basics::{Outcome, Side, read_rows};
use crate::console::BoardGame;
use crate::reversi::Reversi;

const USUAL_SIZE: u64 = 8;

/// The games, if the text is JSON that holds objects. JSON of another kind has none.
pub(super) fn read(text: &str) -> Option<Vec<ParseResult>> {
    let mut cursor = Cursor::new(text);
    cursor.take_while(|c| c == '[' || c.is_whitespace());
    if !(cursor.eat("{") && cursor.eat_after_blanks("\"")) {
        return None;
    } else if text.len() > LARGEST_JSON {
        return Some(vec![Err(Cause::JsonTooBig.at(NO_LINE))]);
    }
    let mut games = Vec::new();
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    for value in Deserializer::from_str(text).into_iter() {
        match value {
            Ok(value) => find_games(&value, &mut games),
            Err(bad) => {
                if text.contains("\"moves\"") {
                    games.push(Err(Cause::Json(bad.to_string()).at(NO_LINE)));
                }
                break;
            }
        }
    }
    Some(games)
}

/// A game may stand alone, in a list, or within a message from the server.
fn find_games(value: &Value, games: &mut Vec<ParseResult>) {
    if let Some(entries) = value["position"]["moves"].as_array() {
        // Other programs may use the same two names.
        if value["gtype"].is_string() || entries.iter().any(|entry| entry["m"].is_string()) {
            games.push(read_game(value, entries));
        }
    } else if let Some(items) = value.as_array() {
        for item in items {
            find_games(item, games);
        }
    } else if let Some(fields) = value.as_object() {
        for field in fields.values() {
            find_games(field, games);
        }
    }
}

/// An entry has a move as `m`, with `-` for a pass, or says how the game ended as `s`.
fn read_game(game: &Value, entries: &[Value]) -> ParseResult {
    let mut referee = RecordReferee::new(start(game).map_err(|cause| cause.at(NO_LINE))?);
    for entry in entries {
        let side = referee.next_to_write();
        match (&entry["m"], entry["s"].as_str()) {
            (Value::String(made), _) if made.trim() == "-" => {
                referee.take_move(NO_LINE, None, Ok::<MoveOrPass, Cause>(MoveOrPass::Pass))?;
            }
            (Value::String(made), _) => referee.take_move(NO_LINE, None, read_one_move(made))?,
            (Value::Null, Some(_)) => {}
            _ => return Err(Cause::NotAMove(entry.to_string()).at(NO_LINE)),
        }
        if let Some(status) = entry["s"].as_str() {
            if !referee.is_over() {
                referee.take_result(NO_LINE, status, read_status(status, side));
            }
        }
    }
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let black = text(&game["players"][0]["name"]);
    let white = text(&game["players"][1]["name"]);
    referee.info = game_info(&black, &white, "", &text(&game["created"]));
    Ok(referee.finish(NO_LINE))
}

/// The start position. The server also has Go and shogi, and its kinds of Reversi are `reversi`,
/// `reversi1` and so on.
fn start(game: &Value) -> Result<Reversi, Cause> {
    let kind = game["gtype"].as_str().unwrap_or("reversi");
    if !without_blanks(kind).starts_with("reversi") {
        return Err(Cause::OtherGame(kind.to_owned()));
    }
    let set_up = game["position"]["startPos"].as_str().unwrap_or_default();
    if set_up.trim().is_empty() {
        let size = game["position"]["size"].as_u64().unwrap_or(USUAL_SIZE);
        let size = usize::try_from(size).unwrap_or(usize::MAX);
        return Reversi::with_size(size, Side::Black).map_err(Cause::Size);
    }
    let Some(Ok(WrittenPosition { rows, turn: Some(turn), .. })) = WrittenPosition::find(set_up)
    else {
        return Err(Cause::NotAPosition(set_up.to_owned()));
    };
    let board = read_rows(&rows, Reversi::PIECES, |size| Reversi::with_size(size, turn));
    Reversi::from_board(board.map_err(Cause::Rows)?, turn).map_err(Cause::Size)
}

/// A status such as `LOSE:RESIGN` or `WIN:TIMEUP` speaks of the `side` whose entry it is.
fn read_status(status: &str, side: Side) -> StatedResult {
    let status = without_blanks(status);
    let (result, reason) = status.split_once(':').unwrap_or((&status, ""));
    match result {
        "" => StatedResult::Open,
        "win" => StatedResult::of_win(side, reason),
        "lose" => StatedResult::of_win(!side, reason),
        "draw" => StatedResult::of(Outcome::Draw),
        _ => StatedResult::Unreadable,
    }
}
