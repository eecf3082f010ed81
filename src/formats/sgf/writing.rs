//! Writing a game as SGF.

use crate::basics::{Board, Ending, Game, History, Outcome, Side, Square, first_side};
use crate::formats::record::CannotHold;
use crate::formats::tree::letter;
use crate::formats::writing::{moves_with_forbidden, write_square};
use crate::gomoku::Gomoku;
use crate::reversi::Reversi;
use crate::reversi::rules::final_lead;

/// Keeps a written line within 80 columns.
const MOVES_A_LINE: usize = 12;

pub(crate) fn write_gomoku(game: &History<Gomoku>) -> String {
    let (board, first) = (game.start().board(), game.start().turn());
    let write = |square: Square| [square.column, square.row].map(Square::letter).iter().collect();
    let rule = format!("RU[{}]", game.start().rule().code());
    let sides = [first, !first].into_iter().cycle();
    let moves = sides.zip(moves_with_forbidden(game).into_iter().map(write));
    header(4, board) + &rule + &result(game, "") + &set_up(board, first, write) + &nodes(moves)
}

/// Squares are written `f5` and a pass `PA`, and the start is always set up.
pub(crate) fn write_reversi(game: &History<Reversi>) -> Result<String, CannotHold> {
    let board = game.start().board();
    if board.is_empty() {
        return Err(CannotHold::NoDiscs);
    }
    let write = |square| write_square(square).to_lowercase();
    let lead = final_lead(game.now().board(), Side::Black).abs().to_string();
    let turns =
        game.turns().into_iter().map(|(side, made)| (side, made.map_or("PA".into(), write)));
    let start = set_up(board, first_side(game.start()), write);
    Ok(header(2, board) + &result(game, &lead) + &start + &nodes(turns))
}

fn header(game: u8, board: &Board) -> String {
    let version = env!("CARGO_PKG_VERSION");
    format!("(;FF[4]GM[{game}]CA[UTF-8]AP[qipan:{version}]SZ[{}]", board.size())
}

/// `margin` follows the winner of a game that was played to its end.
fn result<G: Game>(game: &History<G>, margin: &str) -> String {
    let how = match game.ended {
        _ if game.now().outcome().is_some() => margin,
        Some(Ending::Resigned(_)) => "R",
        Some(Ending::TimedOut(_)) => "T",
        Some(Ending::Forfeited(_) | Ending::Forbidden(..)) => "F",
        Some(Ending::Stated(_)) | None => "",
    };
    match game.outcome() {
        Some(Outcome::Win(winner)) => format!("RE[{}+{how}]", letter(winner)),
        Some(Outcome::Draw) => "RE[0]".to_owned(),
        None => String::new(),
    }
}

fn set_up(board: &Board, first: Side, write: impl Fn(Square) -> String) -> String {
    let mut text = String::new();
    for side in [Side::Black, Side::White].into_iter().filter(|&side| board.count(side) > 0) {
        text += &format!("\nA{}", letter(side));
        let stones = board.squares().filter(|&square| board.at(square) == Some(side));
        text.extend(stones.map(|stone| format!("[{}]", write(stone))));
    }
    if !board.is_empty() || first != Side::Black {
        text += &format!("PL[{}]", letter(first));
    }
    text
}

/// The moves, and the bracket that ends the game.
fn nodes(moves: impl Iterator<Item = (Side, String)>) -> String {
    let mut text = String::new();
    for (played, (side, made)) in moves.enumerate() {
        let line_end = if played % MOVES_A_LINE == 0 { "\n" } else { "" };
        text += &format!("{line_end};{}[{made}]", letter(side));
    }
    text + ")\n"
}
