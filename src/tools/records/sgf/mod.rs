//! SGF, for Gomoku and Reversi. Go is told apart and refused.

mod writing;

use std::collections::{BTreeMap, BTreeSet};

use super::errors::{BadRecord, Cause};
use super::record::Assumed;
use super::referee::{Found, Read, Recorded, Referee};
use super::tree::{MainLine, Name, Property};
use crate::basics::reading::{Cursor, MoveOrPass, read_one_move, squeezed};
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
pub(super) fn read(game: &MainLine, assumed: &Assumed) -> Read {
    let Some(name) = game.find(Name::Game) else { return read_gomoku(game, Label::None, assumed) };
    match squeezed(name.value).as_str() {
        "1" => read_gomoku(game, Label::Go, assumed),
        "2" => read_reversi(game),
        "4" | "5" | "gomoku" | "renju" => read_gomoku(game, Label::Gomoku, assumed),
        _ => Err(Cause::OtherGame(format!("GM[{}]", name.value)).at(name.line)),
    }
}

/// What a record that may be Gomoku says it is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Gomoku,
    Go,
    None,
}

fn read_gomoku(game: &MainLine, label: Label, assumed: &Assumed) -> Read {
    let unstated = if label == Label::Go || needs_go_board(game) { GO_SIZE } else { GOMOKU_SIZE };
    let (size, line) = size(game, unstated)?;
    let board = empty_board(size, Gomoku::new).map_err(|bad| Cause::Size(bad).at(line))?;
    let board = set_up(game, board, letter_pair)?;
    let turn = first_turn(game, &board)?;
    let start = Gomoku::from_board(board, turn).map_err(|size| Cause::Size(size).at(line))?;
    let is_renju = |name: &Property| squeezed(name.value) == "renju";
    let rule = game.find(Name::Rule).or(game.find(Name::Game).filter(is_renju));
    let mut referee = Referee::under(start, rule.map(|rule| (rule.line, rule.value)), assumed);
    let deed = |value: &str| match letter_pair(value) {
        Some(OLD_PASS) if size <= GO_SIZE => Some(MoveOrPass::Pass),
        Some(square) => Some(MoveOrPass::Play(square)),
        None => ["", "pass"].contains(&value).then_some(MoveOrPass::Pass),
    };
    let played = play(&game.properties, &mut referee, deed);
    let proved_gomoku = label == Label::Gomoku || (played.is_ok() && referee.is_over());
    if !proved_gomoku && looks_like_go(game, referee.history.now().board()) {
        return Err(Cause::Go.at(game.line));
    }
    played?;
    Ok(finish(game, referee, deed))
}

/// Reversi programs write a square as `f5`, and general SGF editors as `fe`.
fn read_reversi(game: &MainLine) -> Read {
    let deed = |value: &str| match value {
        "" => Some(MoveOrPass::Pass),
        _ => read_one_move(value).ok().or(letter_pair(value).map(MoveOrPass::Play)),
    };
    let square = |value: &str| match deed(value)? {
        MoveOrPass::Play(square) => Some(square),
        MoveOrPass::Pass => None,
    };
    let (size, line) = size(game, REVERSI_SIZE)?;
    let bad_size = |size| Cause::Size(size).at(line);
    let usual = Reversi::with_size(size, Side::Black).map_err(bad_size)?.board().clone();
    let board = set_up(game, Board::empty(usual.size()), square)?;
    let turn = first_turn(game, &board)?;
    let board = if board.is_empty() { usual } else { board };
    let mut referee = Referee::new(Reversi::from_board(board, turn).map_err(bad_size)?);
    play(&game.properties, &mut referee, deed)?;
    Ok(finish(game, referee, deed))
}

/// Plays the moves among some properties. `deed` reads one, as this game writes it.
fn play<G: Recorded>(
    properties: &[Property],
    referee: &mut Referee<G>,
    deed: impl Fn(&str) -> Option<MoveOrPass>,
) -> Result<(), BadRecord> {
    for property in properties {
        match property.name {
            Name::Move(side) => {
                let made = deed(&squeezed(property.value));
                let made = made.ok_or_else(|| Cause::NotAMove(property.value.to_owned()));
                referee.take(property.line, Some(side), made)?;
            }
            Name::SetUp(_) if !referee.history.moves().is_empty() => {
                return Err(Cause::LateSetUp.at(property.line));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Adds what a game has besides its moves. A variation with a fault does not spoil the game.
fn finish<G: Recorded>(
    game: &MainLine,
    mut referee: Referee<G>,
    deed: impl Fn(&str) -> Option<MoveOrPass>,
) -> Found {
    game.give_result(&mut referee);
    referee.info = game.info(unescape);
    let mut branch = referee.branch(0);
    if play(&game.variation, &mut branch, deed).is_ok() {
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
        } else if let Some(escaped) = chars.next().filter(|&c| c != '\n') {
            text.push(escaped);
        }
    }
    text
}

/// The size in `SZ[15]` or `SZ[15:15]`, or else `unstated`; and the line to blame for it.
fn size(game: &MainLine, unstated: usize) -> Result<(usize, usize), BadRecord> {
    let Some(stated) = game.find(Name::Size) else { return Ok((unstated, game.line)) };
    let text = squeezed(stated.value);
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
    let is_stone = |property: &&Property| matches!(property.name, Name::Move(_) | Name::SetUp(_));
    let beyond = |value: &str| {
        let square = letter_pair(value).filter(|&square| square != OLD_PASS);
        square.is_some_and(|square| usize::from(square.row.max(square.column)) >= GOMOKU_SIZE)
    };
    game.properties
        .iter()
        .filter(is_stone)
        .any(|stone| squeezed(stone.value).split(':').any(beyond))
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
    square: impl Fn(&str) -> Option<Square>,
) -> Result<Board, BadRecord> {
    let mut cells = BTreeMap::new();
    for property in &game.properties {
        let Name::SetUp(cell) = property.name else { continue };
        let value = squeezed(property.value);
        if value.is_empty() {
            continue;
        }
        let corner = |text| {
            let corner = square(text).filter(|&corner| board.contains(corner));
            corner.ok_or_else(|| property.fault(Cause::NotOnBoard))
        };
        let (from, to) = value.split_once(':').unwrap_or((&value, &value));
        let (from, to) = (corner(from)?, corner(to)?);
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
    let before_moves = game.properties.iter().take_while(|p| !matches!(p.name, Name::Move(_)));
    if let Some(stated) = before_moves.filter(|property| property.name == Name::ToPlay).last() {
        return match squeezed(stated.value).as_str() {
            "b" | "1" => Ok(Side::Black),
            "w" | "2" => Ok(Side::White),
            _ => Err(Cause::Unexpected(format!("PL[{}]", stated.value)).at(stated.line)),
        };
    }
    Ok(match game.moves().next() {
        Some((side, _)) if !board.is_empty() => side,
        _ if board.count(Side::White) < board.count(Side::Black) => Side::White,
        _ => Side::Black,
    })
}

/// On a board that Go is played on, a komi, a handicap or a capture gives Go away.
fn looks_like_go(game: &MainLine, board: &Board) -> bool {
    let size = usize::from(board.size());
    let gives_odds = |property: &Property| {
        property.name == Name::Odds && squeezed(property.value).contains(|c| matches!(c, '1'..='9'))
    };
    size != GOMOKU_SIZE
        && size <= GO_SIZE
        && (game.properties.iter().any(gives_odds) || has_capture(board))
}

/// Whether Go would capture a stone: no path along its own colour leads to an empty square.
fn has_capture(board: &Board) -> bool {
    let mut free: BTreeSet<Square> = board.empty_squares().collect();
    let mut to_visit: Vec<Square> = free.iter().copied().collect();
    while let Some(square) = to_visit.pop() {
        let straight = Direction::ALL.into_iter().filter(|way| way.down == 0 || way.right == 0);
        for next in straight.filter_map(|way| board.step(square, way)) {
            let joined = board.at(square).is_none() || board.at(square) == board.at(next);
            if joined && free.insert(next) {
                to_visit.push(next);
            }
        }
    }
    free.len() < board.squares().count()
}
