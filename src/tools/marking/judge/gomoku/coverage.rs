//! Which fives have won against a computer, and moves that lead a game to one that has not.
//!
//! A common fault in a test for five is a loop that stops short of an edge. A computer blocks
//! a five that is simply built there, so the marker plays whole games in which either side may make
//! it. It blocks the computer's other fives, and uses its own other threats only to gain time.

use crate::basics::{Board, Dice, Direction, Side, Square};
use crate::tools::marking::rules::{EDGES, longest_line};

// What a move scores for each window that it is in, by the number of stones that are there already.
/// The marker's own stones, in a window where a five is wanted.
const BUILD_WANTED: [i32; 5] = [20, 300, 3_000, 30_000, 10_000_000];
/// The marker's own stones, in any other window.
const BUILD_OTHER: [i32; 5] = [1, 30, 300, 3_000, 0];
/// The computer's stones, in a window where a five is wanted.
const BLOCK_WANTED: [i32; 5] = [0, -20, -400, -20_000, -1_000_000];
/// The computer's stones, in any other window.
const BLOCK_OTHER: [i32; 5] = [0, 15, 400, 10_000, 500_000];
/// Up to this much is added to each move's score, so that games differ.
const NOISE: usize = 60;

/// A kind of five: along some line, and either anywhere or with a stone on some edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct FiveKind {
    line: Direction,
    edge: Option<Direction>,
}

/// A window: five squares in a line.
struct FiveSquares {
    squares: Vec<Square>,
    kinds: Vec<FiveKind>,
}

impl FiveSquares {
    fn new(board: &Board, start: Square, line: Direction) -> Option<FiveSquares> {
        let mut squares = vec![start];
        squares.extend(board.ray(start, line).take(4));
        let mut kinds = vec![FiveKind { line, edge: None }];
        for edge in EDGES {
            if squares.iter().any(|&square| board.step(square, edge).is_none()) {
                kinds.push(FiveKind { line, edge: Some(edge) });
            }
        }
        if squares.len() == 5 { Some(FiveSquares { squares, kinds }) } else { None }
    }

    fn count(&self, board: &Board, side: Side) -> usize {
        self.squares.iter().filter(|&&square| board.at(square) == Some(side)).count()
    }
}

/// The kinds of five that are yet to win a game.
pub(super) struct FiveCoverage {
    windows: Vec<FiveSquares>,
    wanted: Vec<FiveKind>,
}

impl FiveCoverage {
    pub fn new(size: u8) -> FiveCoverage {
        let board = Board::empty(size);
        let mut windows = Vec::new();
        let mut wanted = Vec::new();
        for line in Direction::LINES {
            windows
                .extend(board.squares().filter_map(|start| FiveSquares::new(&board, start, line)));
            wanted.push(FiveKind { line, edge: None });
            wanted.extend(EDGES.map(|edge| FiveKind { line, edge: Some(edge) }));
        }
        FiveCoverage { windows, wanted }
    }

    /// Notes the five with which `side` has won. If the last board was not printed, the five lacks
    /// a stone. Where there may be several, only what they have in common counts.
    pub fn add_win(&mut self, board: &Board, side: Side) {
        let mut fives: Vec<&FiveSquares> = self.windows.iter().collect();
        fives.retain(|window| window.count(board, !side) == 0);
        let most = fives.iter().map(|window| window.count(board, side)).max().unwrap_or(0);
        fives.retain(|window| window.count(board, side) == most);
        if most >= 4 {
            self.wanted.retain(|kind| !fives.iter().all(|window| window.kinds.contains(kind)));
        }
    }

    /// A line along which no five has won, if there is one.
    pub fn missing_line(&self) -> Option<Direction> {
        self.wanted.iter().find(|kind| kind.edge.is_none()).map(|kind| kind.line)
    }

    pub fn missing_count(&self) -> usize {
        self.wanted.len()
    }

    /// Black's next move in a game that is to end in a wanted five of either side's.
    pub fn choose(&self, board: &Board, dice: &mut Dice) -> Option<Square> {
        let size = usize::from(board.size());
        let mut scores = vec![vec![0; size]; size];
        // A whole line that is missing comes before any edge.
        let mut wanted = self.wanted.clone();
        if self.missing_line().is_some() {
            wanted.retain(|kind| kind.edge.is_none());
        }
        for window in &self.windows {
            let is_wanted = window.kinds.iter().any(|kind| wanted.contains(kind));
            let black = window.count(board, Side::Black);
            let white = window.count(board, Side::White);
            let score = match (black, white) {
                (0..5, 0) if is_wanted => BUILD_WANTED[black],
                (0..5, 0) => BUILD_OTHER[black],
                (0, 1..5) if is_wanted => BLOCK_WANTED[white],
                (0, 1..5) => BLOCK_OTHER[white],
                _ => 0,
            };
            for square in &window.squares {
                scores[usize::from(square.row)][usize::from(square.column)] += score;
            }
        }

        let mut best = None;
        for square in board.empty_squares() {
            let score = scores[usize::from(square.row)][usize::from(square.column)];
            let length = longest_line(board, square, Side::Black);
            let ends_game_in_vain = length > 5 || (length == 5 && score < BUILD_WANTED[4] / 2);
            if !ends_game_in_vain {
                best = best.max(Some((score + dice.below(NOISE) as i32, square)));
            }
        }
        best.map(|(_, square)| square)
    }
}
