//! Trying out a guess at a program's habits, by playing the first few moves of a game.

use std::cmp::Reverse;
use std::io;

use super::run::Subject;
use super::table::{Habits, Table};
use super::terminal::State;
use crate::basics::{Board, Side, Square};
use crate::tools::marking::follow::{Kind, longest};
use crate::tools::marking::screen::Cell;

/// How well a guess did. One that did better compares as greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    /// The moves that put a stone where it was meant to go.
    pub landed: usize,
    /// The moves after which the whole board was as it should be.
    pub right: usize,
    /// The squares that were wrong, in all.
    wrong: Reverse<usize>,
    /// The program stopped just after a move that landed, so no more could be tried.
    was_cut_short: bool,
}

impl Score {
    pub const MOVES: usize = 6;

    /// Whether the way of typing a move is surely right, though the board may be misread.
    pub fn is_convincing(self) -> bool {
        self.landed > Score::MOVES / 2
    }

    pub fn is_perfect(self) -> bool {
        self.right == Score::MOVES
    }

    /// Whether the guess is too good for luck.
    pub fn is_credible(self) -> bool {
        self.landed >= 3 || self.was_cut_short
    }
}

/// Squares that tell one way of counting from another: off the diagonals and the middle lines,
/// and far enough out to need two digits. The corners come last, as a faulty program may refuse them.
pub(super) fn gomoku_squares(size: u8) -> [Square; Score::MOVES] {
    let last = size - 1;
    [(1, 2), (last - 1, 2), (2, last - 1), (last - 1, 0), (0, 0), (last, last)]
        .map(|(row, column)| Square::new(row, column))
}

/// Plays a few moves, and completes `habits` with what they show.
pub(super) fn rehearse(subject: &Subject, habits: &Habits) -> io::Result<(Score, Habits)> {
    let mut table = Table::open(subject, habits)?;
    let (mut score, mut stones, mut last_seen) = (Score::default(), Vec::new(), None);
    let mut white_starts = false;
    // Until the first answer shows otherwise, there may be a computer that needs time.
    table.habits.has_computer = true;
    for nth in 0..Score::MOVES {
        let Some((square, mut sequel, seen)) = table.play_chosen(|table| choose(table, nth)) else {
            break;
        };
        let has_second_stone = seen.additions(&sequel.board).any(|at| seen.at(at) != Cell::Unclear);
        if nth == 0 && sequel.replies.is_empty() && !has_second_stone {
            (table.habits.has_computer, table.turn) = (false, Side::White);
            sequel.is_unfinished = false;
        }
        white_starts |= nth == 0 && seen.at(square) == Cell::Stone(Side::White);
        stones.push(square);
        stones.extend(sequel.replies.first().map(|reply| reply.1));
        // Gomoku's stones are not yet learnt, so a stray one is unclear and not wrong.
        let strays = match habits.kind {
            Kind::Gomoku => seen.additions(&sequel.board).count(),
            Kind::Reversi => 0,
        };
        score.landed += usize::from(strays <= 2);
        score.right += usize::from(sequel.wrong + strays == 0 && !sequel.is_unfinished);
        score.wrong.0 += sequel.wrong;
        score.was_cut_short = score.right == nth + 1 && matches!(table.state(), State::Ended(_));
        last_seen = Some(seen.picture);
        // A computer may need only five moves to win.
        let has_won = |&(_, at): &(Board, Square)| longest(&sequel.board, at, Side::White) >= 5;
        if habits.kind == Kind::Gomoku && sequel.replies.iter().any(has_won) {
            score.right += Score::MOVES - 1 - nth;
            break;
        }
    }
    // A program that takes any square shows whose turn it was only by the disc that appears.
    if white_starts {
        table.swap_sides();
    }
    let mut habits = table.habits;
    if let (Kind::Gomoku, Some(later), [black, white, _, _, ..]) =
        (habits.kind, last_seen, &stones[..])
    {
        let start = table.first_picture.as_ref();
        habits.legend = habits.legend.with_stones(start, &later, [*black, *white]);
    }
    Ok((score, habits))
}

fn choose(table: &Table, nth: usize) -> Option<Square> {
    let board: &Board = &table.board;
    let moves = table.habits.kind.moves(board, table.turn);
    let last = board.size() - 1;
    let is_telling =
        |square: &&Square| square.row != square.column && square.row + square.column != last;
    let planned = (table.habits.kind == Kind::Gomoku).then(|| gomoku_squares(board.size())[nth]);
    let planned = planned.filter(|square| moves.contains(square));
    planned.or(moves.iter().find(is_telling).or(moves.first()).copied())
}
