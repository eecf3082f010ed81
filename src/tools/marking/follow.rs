//! Following a game from its printed boards: which legal turn of events is nearest to what is shown.

use std::ops::RangeInclusive;

use super::screen::{Cell, Seen, Wanted};
use crate::basics::{Board, Direction, Side, Square};
use crate::reversi::rules::{make_move, valid_moves};

/// The most positions tried for one answer, in which a computer may move many times running.
const MOST_POSITIONS: usize = 20_000;

/// The games that can be marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Reversi,
    Gomoku,
}

/// What should have followed a move.
#[derive(Clone, Debug)]
pub(super) struct Sequel {
    pub board: Board,
    /// The computer's moves, each with the board that it faced.
    pub replies: Vec<(Board, Square)>,
    /// The computer has yet to make a move that is due.
    pub is_unfinished: bool,
    /// How many squares of the printed board differ.
    pub wrong: usize,
    /// Another board fits as well, or there were too many to try.
    pub is_unsure: bool,
}

pub(super) fn can_move(board: &Board, side: Side) -> bool {
    valid_moves(board, side).next().is_some()
}

/// The discs or stones of both sides.
pub(super) fn pieces(board: &Board) -> usize {
    board.count(Side::Black) + board.count(Side::White)
}

/// How many edges a square is on: two in a corner.
pub(super) fn edges(square: Square, size: u8) -> usize {
    [square.row, square.column].into_iter().filter(|&at| at == 0 || at == size - 1).count()
}

/// Whether a game of Reversi is over.
pub(super) fn is_over(board: &Board) -> bool {
    !can_move(board, Side::Black) && !can_move(board, Side::White)
}

pub(super) fn after(board: &Board, square: Square, side: Side) -> Board {
    let mut after = board.clone();
    make_move(&mut after, square, side);
    after
}

/// The longest line that `side` would have through `square`, with a stone there.
pub(super) fn longest(board: &Board, square: Square, side: Side) -> usize {
    let length =
        |line: Direction| board.run(square, line, side).0 + 1 + board.run(square, -line, side).0;
    Direction::LINES.into_iter().map(length).max().unwrap_or(1)
}

impl Kind {
    pub fn sizes(self) -> RangeInclusive<usize> {
        match self {
            Kind::Reversi => 4..=26,
            Kind::Gomoku => 5..=26,
        }
    }

    pub(super) fn wanted(self, size: Option<u8>) -> Wanted {
        let sizes = size.map_or(self.sizes(), |size| size.into()..=size.into());
        Wanted { sizes, has_centre: self == Kind::Reversi }
    }

    pub(super) fn moves(self, board: &Board, side: Side) -> Vec<Square> {
        match self {
            Kind::Reversi => valid_moves(board, side).collect(),
            Kind::Gomoku => board.empty_squares().collect(),
        }
    }

    pub(super) fn after(self, board: &Board, square: Square, side: Side) -> Board {
        let mut after = board.clone();
        match self {
            Kind::Reversi => make_move(&mut after, square, side),
            Kind::Gomoku => after.put(square, side),
        }
        after
    }

    /// The sequel nearest to `seen`, from the board that a person's move has left.
    /// `computer` is the side that the program plays, if it plays one.
    pub(super) fn follow(self, board: Board, computer: Option<Side>, seen: &Seen) -> Sequel {
        let is_unfinished = computer.is_some_and(|side| !self.moves(&board, side).is_empty());
        let wrong = seen.differences(&board).count();
        let mut best =
            Sequel { board, replies: Vec::new(), is_unfinished, wrong, is_unsure: false };
        match (self, computer) {
            (Kind::Reversi, Some(side)) => {
                let mut positions = 0;
                try_replies(&best.clone(), side, seen, &mut best, &mut positions);
                best.is_unsure |= positions > MOST_POSITIONS;
            }
            (Kind::Gomoku, Some(side)) => add_stone(&mut best, side, seen),
            (_, None) => {}
        }
        best
    }
}

/// Tries each of the computer's moves, and goes on from it wherever the person would have to pass.
fn try_replies(from: &Sequel, side: Side, seen: &Seen, best: &mut Sequel, positions: &mut usize) {
    for square in valid_moves(&from.board, side).filter(|&square| seen.at(square) != Cell::Empty) {
        *positions += 1;
        let board = after(&from.board, square, side);
        let next = Sequel {
            replies: [&from.replies[..], &[(from.board.clone(), square)]].concat(),
            is_unfinished: !can_move(&board, !side) && can_move(&board, side),
            wrong: seen.differences(&board).count(),
            is_unsure: false,
            board,
        };
        if next.wrong < best.wrong {
            *best = next.clone();
        } else if next.wrong == 0 && next.board != best.board {
            best.is_unsure = true;
        }
        if next.is_unfinished && *positions <= MOST_POSITIONS {
            try_replies(&next, side, seen, best, positions);
        }
    }
}

fn add_stone(sequel: &mut Sequel, side: Side, seen: &Seen) {
    let mut new: Vec<Square> = seen.additions(&sequel.board).collect();
    new.sort_by_key(|&square| seen.at(square) == Cell::Unclear);
    if let Some(&square) = new.first() {
        sequel.replies.push((sequel.board.clone(), square));
        sequel.board.put(square, side);
        sequel.is_unfinished = false;
        sequel.wrong = seen.differences(&sequel.board).count();
        sequel.is_unsure = new.len() > 1 && seen.at(square) == Cell::Unclear;
    }
}

/// Whether `computer`, to move, could end a game of Reversi before the person moves again.
pub(super) fn could_end(board: &Board, computer: Side) -> bool {
    let (mut to_try, mut positions) = (vec![board.clone()], 0);
    while let Some(board) = to_try.pop() {
        positions += 1;
        if is_over(&board) || positions > MOST_POSITIONS {
            return true;
        }
        let next = valid_moves(&board, computer).map(|square| after(&board, square, computer));
        to_try.extend(next.filter(|next| !can_move(next, !computer)));
    }
    false
}
