//! The board that a program should have printed after a typed move.
//!
//! Between two people the rules give that board. A computer's reply is not announced in any way
//! that the marker can read, so each legal reply is tried, and the one nearest to the printed
//! board is taken.

use super::rules::{MarkedGame, after_flips, can_move, is_over};
use super::screen::{PrintedBoard, PrintedCell};
use crate::basics::{Board, Side, Square};
use crate::reversi::rules::valid_moves;

/// The most positions tried for one answer, in which a computer may move many times running.
const MOST_POSITIONS: usize = 20_000;

/// A move of the program's computer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ComputerMove {
    pub board_before: Board,
    pub square: Square,
}

/// The legal position that is nearest to a printed board.
#[derive(Clone, Debug)]
pub(crate) struct ExpectedBoard {
    pub board: Board,
    /// The computer's moves that lead to `board`. There are several if the person had to pass.
    pub replies: Vec<ComputerMove>,
    /// The computer has yet to make a move that is due.
    pub awaits_reply: bool,
    /// How many squares of the printed board differ from `board`.
    pub wrong_squares: usize,
    /// Another position fits as well, or there were too many to try.
    pub is_ambiguous: bool,
}

impl ExpectedBoard {
    /// `board` itself, with no reply made or due.
    pub fn exactly(board: Board) -> ExpectedBoard {
        ExpectedBoard {
            board,
            replies: Vec::new(),
            awaits_reply: false,
            wrong_squares: 0,
            is_ambiguous: false,
        }
    }

    /// The position nearest to `printed` that can follow `board`, which a person's move has left.
    /// `computer` is the side that the program plays, if it plays one.
    pub fn nearest(
        kind: MarkedGame,
        board: Board,
        computer: Option<Side>,
        printed: &PrintedBoard,
    ) -> ExpectedBoard {
        let mut best = ExpectedBoard::exactly(board);
        best.wrong_squares = printed.differences(&best.board).len();
        let Some(computer) = computer else { return best };

        best.awaits_reply = !kind.legal_moves(&best.board, computer).is_empty();
        match kind {
            MarkedGame::Reversi => {
                let start = best.clone();
                let mut positions = 0;
                search_reversi_replies(&start, computer, printed, &mut best, &mut positions);
                if positions > MOST_POSITIONS {
                    best.is_ambiguous = true;
                }
            }
            MarkedGame::Gomoku => add_gomoku_reply(&mut best, computer, printed),
        }
        best
    }
}

/// Depth-first search: tries each of the computer's moves, and goes on from it wherever the person
/// would have to pass. `best` is the nearest position so far, and `positions` counts those tried.
fn search_reversi_replies(
    from: &ExpectedBoard,
    computer: Side,
    printed: &PrintedBoard,
    best: &mut ExpectedBoard,
    positions: &mut usize,
) {
    for square in valid_moves(&from.board, computer) {
        if printed.at(square) == PrintedCell::Empty {
            continue;
        }
        *positions += 1;
        let board = after_flips(&from.board, square, computer);
        let mut replies = from.replies.clone();
        replies.push(ComputerMove { board_before: from.board.clone(), square });
        let next = ExpectedBoard {
            replies,
            awaits_reply: !can_move(&board, !computer) && can_move(&board, computer),
            wrong_squares: printed.differences(&board).len(),
            is_ambiguous: false,
            board,
        };

        if next.wrong_squares < best.wrong_squares {
            *best = next.clone();
        } else if next.wrong_squares == 0 && next.board != best.board {
            best.is_ambiguous = true;
        }
        if next.awaits_reply && *positions <= MOST_POSITIONS {
            search_reversi_replies(&next, computer, printed, best, positions);
        }
    }
}

/// Takes a new stone on the printed board as the computer's reply. A known stone is preferred to
/// an unknown symbol.
fn add_gomoku_reply(expected: &mut ExpectedBoard, computer: Side, printed: &PrintedBoard) {
    let mut new_squares = printed.additions(&expected.board);
    new_squares.sort_by_key(|&square| printed.at(square) == PrintedCell::Unknown);
    let Some(&square) = new_squares.first() else { return };

    expected.replies.push(ComputerMove { board_before: expected.board.clone(), square });
    expected.board.put(square, computer);
    expected.awaits_reply = false;
    expected.wrong_squares = printed.differences(&expected.board).len();
    expected.is_ambiguous = new_squares.len() > 1 && printed.at(square) == PrintedCell::Unknown;
}

/// Whether `computer`, to move, could end a game of Reversi before the person moves again.
/// If there are too many positions to try, the answer is yes.
pub(super) fn computer_could_end_game(board: &Board, computer: Side) -> bool {
    let mut to_try = vec![board.clone()];
    let mut positions = 0;
    while let Some(board) = to_try.pop() {
        positions += 1;
        if is_over(&board) || positions > MOST_POSITIONS {
            return true;
        }
        for square in valid_moves(&board, computer) {
            let next = after_flips(&board, square, computer);
            if !can_move(&next, !computer) {
                to_try.push(next);
            }
        }
    }
    false
}
