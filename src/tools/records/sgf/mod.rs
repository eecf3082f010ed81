//! SGF, for Gomoku and Reversi. Go is told apart and refused.

mod writing;

use std::collections::{BTreeMap, BTreeSet};

use super::errors::{BadRecord, Cause};
use super::record::Assumed;
use super::referee::{ParseResult, ParsedGame, RecordReferee, RecordedGame};
use super::tree::{MainLine, Property, PropertyName};
use crate::basics::reading::{Cursor, MoveOrPass, read_one_move, without_blanks};
use crate::basics::{Board, Direction, Side, Square, empty_board};
use crate::gomoku::Gomoku;
use crate::reversi::Reversi;
pub(super) use writing::{write_gomoku, write_reversi};

/// The usual boards, for a record that states no size.
const REVERSI_SIZE: usize = 8;
const GOMOKU_SIZE: usize = 15;
const GO_SIZE: usize = 19;

/// `tt`, which means a pass on a board too small to have that square.
const OLD_PASS: Square = Square::new(19, 19);

/// `GM` is 2 for Reversi and 4 for Gomoku. Real Gomoku files also say 5, or 1, which is Go.
pub(super) fn read(game: &MainLine, assumed: &Assumed) -> ParseResult {
    let Some(name) = game.find(PropertyName::Game) else {
        return read_gomoku(game, GameLabel::None, assumed);
    };
    match without_blanks(name.value).as_str() {
        "1" => read_gomoku(game, GameLabel::Go, assumed),
        "2" => read_reversi(game),
        "4" | "5" | "gomoku" | "renju" => read_gomoku(game, GameLabel::Gomoku, assumed),
        _ => Err(Cause::OtherGame(format!("GM[{}]", name.value)).at(name.line)),
    }
}

/// What a record that may be Gomoku says it is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum GameLabel {
    Gomoku,
    Go,
    None,
}

fn read_gomoku(game: &MainLine, label: GameLabel, assumed: &Assumed) -> ParseResult {
    let is_on_go_board = label == GameLabel::Go || needs_go_board(game);
    let (size, line) = read_size(game, if is_on_go_board { GO_SIZE } else { GOMOKU_SIZE })?;
    let bad_size = |bad| Cause::Size(bad).at(line);
    let empty = empty_board(size, Gomoku::new).map_err(bad_size)?;
    let board = set_up(game, empty, letter_pair)?;
    let turn = first_turn(game, &board)?;
    let start = Gomoku::from_board(board, turn).map_err(bad_size)?;
    let mut referee = RecordReferee::for_gomoku(start, rule_name(game), assumed);

    let read_move = |value: &str| gomoku_move(value, size);
    let played = play(&game.properties, &mut referee, read_move);
    let is_surely_gomoku = label == GameLabel::Gomoku || (played.is_ok() && referee.is_over());
    if !is_surely_gomoku && looks_like_go(game, referee.history.now().board()) {
        return Err(Cause::Go.at(game.line));
    }
    played?;
    Ok(finish(game, referee, read_move))
}

/// The line and the text of the rule's name, which is in `RU`, or else in `GM[Renju]`.
fn rule_name<'a>(game: &MainLine<'a>) -> Option<(usize, &'a str)> {
    if let Some(rule) = game.find(PropertyName::Rule) {
        return Some((rule.line, rule.value));
    }
    let name = game.find(PropertyName::Game)?;
    if without_blanks(name.value) == "renju" { Some((name.line, name.value)) } else { None }
}

fn gomoku_move(value: &str, size: usize) -> Option<MoveOrPass> {
    if value.is_empty() || value == "pass" {
        return Some(MoveOrPass::Pass);
    }
    match letter_pair(value)? {
        OLD_PASS if size <= GO_SIZE => Some(MoveOrPass::Pass),
        square => Some(MoveOrPass::Play(square)),
    }
}

fn read_reversi(game: &MainLine) -> ParseResult {
    let (size, line) = read_size(game, REVERSI_SIZE)?;
    let bad_size = |bad| Cause::Size(bad).at(line);
    let usual = Reversi::with_size(size, Side::Black).map_err(bad_size)?.board().clone();
    let board = set_up(game, Board::empty(usual.size()), reversi_square)?;
    let turn = first_turn(game, &board)?;
    let board = if board.is_empty() { usual } else { board };
    let mut referee = RecordReferee::new(Reversi::from_board(board, turn).map_err(bad_size)?);
    play(&game.properties, &mut referee, reversi_move)?;
    Ok(finish(game, referee, reversi_move))
}

/// Reversi programs write a square as `f5`, and general SGF editors as `fe`.
fn reversi_move(value: &str) -> Option<MoveOrPass> {
    if value.is_empty() {
        Some(MoveOrPass::Pass)
    } else if let Ok(entry) = read_one_move(value) {
        Some(entry)
    } else {
        letter_pair(value).map(MoveOrPass::Play)
    }
}

fn reversi_square(value: &str) -> Option<Square> {
    match reversi_move(value)? {
        MoveOrPass::Play(square) => Some(square),
        MoveOrPass::Pass => None,
    }
}

/// Plays the moves among some properties. `read_move` reads one, as this game writes it.
fn play<G: RecordedGame>(
    properties: &[Property],
    referee: &mut RecordReferee<G>,
    read_move: impl Fn(&str) -> Option<MoveOrPass>,
) -> Result<(), BadRecord> {
    for property in properties {
        match property.name {
            PropertyName::Move(side) => {
                let made = read_move(&without_blanks(property.value));
                let made = made.ok_or_else(|| Cause::NotAMove(property.value.to_owned()));
                referee.take_move(property.line, Some(side), made)?;
            }
            PropertyName::SetUp(_) if !referee.history.moves().is_empty() => {
                return Err(Cause::LateSetUp.at(property.line));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Adds what a game has besides its moves. A variation with a fault does not spoil the game.
fn finish<G: RecordedGame>(
    game: &MainLine,
    mut referee: RecordReferee<G>,
    read_move: impl Fn(&str) -> Option<MoveOrPass>,
) -> ParsedGame {
    game.give_result(&mut referee);
    referee.info = game.info(unescape);
    let mut branch = referee.branch(0);
    if play(&game.variation, &mut branch, read_move).is_ok() {
        referee.keep_variation(&branch);
    }
    referee.finish(game.line)
}

/// A backslash makes the next character plain text. Before a line end, it joins the lines.
fn unescape(value: &str) -> String {
    let mut text = String::new();
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        if c != '\\' {
            text.push(c);
            continue;
        }
        match chars.next() {
            Some('\n') | None => {}
            Some(escaped) => text.push(escaped),
        }
    }
    text
}

/// The size in `SZ[15]` or `SZ[15:15]`, or else `unstated`; and the line to blame for it.
fn read_size(game: &MainLine, unstated: usize) -> Result<(usize, usize), BadRecord> {
    let Some(stated) = game.find(PropertyName::Size) else { return Ok((unstated, game.line)) };
    let text = without_blanks(stated.value);
    let mut cursor = Cursor::new(&text);
    let columns = cursor.number();
    let rows = if cursor.eat(":") { cursor.number() } else { columns };
    match (columns, rows, cursor.peek()) {
        (Some(columns), Some(rows), None) if columns == rows => Ok((rows, stated.line)),
        (Some(columns), Some(rows), None) => Err(Cause::NotSquare(columns, rows).at(stated.line)),
        _ => Err(stated.fault(Cause::NotASize)),
    }
}

/// Whether any stone lies beyond the usual Gomoku board.
fn needs_go_board(game: &MainLine) -> bool {
    for property in &game.properties {
        if !matches!(property.name, PropertyName::Move(_) | PropertyName::SetUp(_)) {
            continue;
        }
        for corner in without_blanks(property.value).split(':') {
            let Some(square) = letter_pair(corner) else { continue };
            if square != OLD_PASS && usize::from(square.row.max(square.column)) >= GOMOKU_SIZE {
                return true;
            }
        }
    }
    false
}

/// Reads `hh`: column and then row, both from `a`.
fn letter_pair(value: &str) -> Option<Square> {
    match *value.as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => Some(Square::new(row - b'a', column - b'a')),
        _ => None,
    }
}

/// Puts the stones of `AB`, `AW` and `AE` on a board. `aa:cc` gives the corners of a rectangle.
fn set_up(
    game: &MainLine,
    mut board: Board,
    read_square: fn(&str) -> Option<Square>,
) -> Result<Board, BadRecord> {
    // A later property overrules an earlier one, so the stones are placed only at the end.
    let mut cells = BTreeMap::new();
    for property in &game.properties {
        let PropertyName::SetUp(cell) = property.name else { continue };
        let value = without_blanks(property.value);
        if value.is_empty() {
            continue;
        }
        let read_corner = |text| match read_square(text) {
            Some(corner) if board.contains(corner) => Ok(corner),
            _ => Err(property.fault(Cause::NotOnBoard)),
        };
        let (from, to) = value.split_once(':').unwrap_or((&value, &value));
        let from = read_corner(from)?;
        let to = read_corner(to)?;
        for row in from.row.min(to.row)..=from.row.max(to.row) {
            for column in from.column.min(to.column)..=from.column.max(to.column) {
                cells.insert(Square::new(row, column), cell);
            }
        }
    }
    for (square, cell) in cells {
        if let Some(side) = cell {
            board.put(square, side);
        }
    }
    Ok(board)
}

/// The side that `PL` names. Without it, black starts on an empty board; among set-up stones
/// it is the side that makes the first move or, failing that, white if it has fewer stones.
fn first_turn(game: &MainLine, board: &Board) -> Result<Side, BadRecord> {
    let mut stated = None;
    let mut first_mover = None;
    for property in &game.properties {
        if let PropertyName::Move(side) = property.name {
            first_mover = Some(side);
            break;
        } else if property.name == PropertyName::ToPlay {
            stated = Some(property);
        }
    }
    if let Some(stated) = stated {
        return match without_blanks(stated.value).as_str() {
            "b" | "1" => Ok(Side::Black),
            "w" | "2" => Ok(Side::White),
            _ => Err(Cause::Unexpected(format!("PL[{}]", stated.value)).at(stated.line)),
        };
    }
    match first_mover {
        Some(side) if !board.is_empty() => Ok(side),
        _ if board.count(Side::White) < board.count(Side::Black) => Ok(Side::White),
        _ => Ok(Side::Black),
    }
}

/// On a board that Go is played on, a komi, a handicap or a capture gives Go away.
fn looks_like_go(game: &MainLine, board: &Board) -> bool {
    let size = usize::from(board.size());
    if size == GOMOKU_SIZE || size > GO_SIZE {
        return false;
    }
    game.properties.iter().any(gives_odds) || has_capture(board)
}

/// Whether a property is a komi or a handicap that is not 0.
fn gives_odds(property: &Property) -> bool {
    property.name == PropertyName::Odds
        && without_blanks(property.value).contains(|c| matches!(c, '1'..='9'))
}

/// Whether Go would capture a stone, because its group has no liberty. A flood fill spreads from
/// the empty squares to the stones beside them, and on through stones of the same colour.
fn has_capture(board: &Board) -> bool {
    let mut reached: BTreeSet<Square> = board.empty_squares().collect();
    let mut to_visit: Vec<Square> = board.empty_squares().collect();
    while let Some(square) = to_visit.pop() {
        for direction in Direction::ALL {
            let is_diagonal = direction.down != 0 && direction.right != 0;
            let Some(next) = board.step(square, direction) else { continue };
            let spreads = board.at(square).is_none() || board.at(square) == board.at(next);
            if !is_diagonal && spreads && !reached.contains(&next) {
                reached.insert(next);
                to_visit.push(next);
            }
        }
    }
    reached.len() < board.squares().count()
}
