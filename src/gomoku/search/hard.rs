//! The lesson after the classic opponent: look a few moves ahead with alpha-beta.
//!
//! A *window* is five cells in a row. A side can still fill it if the other side has no stone
//! in it, and the more stones it has there, the more the window's empty cells are worth to it.

use std::cmp::Reverse;

use crate::basics::{
    Board, Budget, BySide, Direction, Effort, Game, Score, SearchReport, Side, Square,
};
use crate::gomoku::rules::Rule;
use crate::gomoku::{Gomoku, renju};

/// What a window adds to each of its empty cells, by the number of stones in it.
const WINDOW: [i32; 5] = [0, 1, 5, 14, FIVE];
/// A cell worth this much makes five in a row. No sum of lesser windows reaches it.
const FIVE: i32 = 10_000;
/// The score of a won game, less one for each move that it takes.
const WIN: i32 = 1_000_000_000;
/// No estimate is this high, and no win is this low.
const DECIDED: i32 = WIN / 2;

/// Only this many cells, the most valuable ones, are tried in each position.
const WIDTH: usize = 8;
const MAX_DEPTH: u32 = 8;
const EFFORT: Effort = Effort::Positions(3000);

/// The `hard` level's move, or `None` if the game is over.
///
/// It looks one move ahead, then two, and so on, and keeps the last search that it finished.
pub(crate) fn hard(game: &Gomoku) -> Option<SearchReport> {
    if game.outcome().is_some() {
        return None;
    }
    let position = Position::of(game);
    let mut search = Search { budget: Budget::new(EFFORT), may_stop: false };
    let mut finished = None;
    for depth in 1..=MAX_DEPTH {
        let Some(line) = search.alpha_beta(&position, depth, -WIN, WIN) else { break };
        let decided = line.score.abs() > DECIDED;
        finished = Some((depth, line));
        search.may_stop = true;
        if decided {
            break;
        }
    }
    let (depth, Line { score, moves }) = finished?;
    let (&best, then) = moves.split_first()?;
    let positions = search.budget.positions();
    Some(SearchReport { best, then: then.to_vec(), score: reported(score), depth, positions })
}

fn reported(score: i32) -> Score {
    match score {
        DECIDED.. => Score::WinIn(WIN.abs_diff(score)),
        _ if score <= -DECIDED => Score::LossIn(WIN.abs_diff(-score)),
        _ => Score::Points(score),
    }
}

/// The best play found from a position, and its score for the side to move.
struct Line {
    score: i32,
    moves: Vec<Square>,
}

struct Search {
    budget: Budget,
    /// False during the first search, so that there is always a move to give.
    may_stop: bool,
}

impl Search {
    /// The best line `depth` moves long, or `None` if the budget runs out.
    ///
    /// The side to move is already sure of `alpha` elsewhere, and the other side can already
    /// hold it to `beta`. A move that scores `beta` or more ends the search of this position,
    /// because the other side will never allow it to arise.
    fn alpha_beta(&mut self, now: &Position, depth: u32, alpha: i32, beta: i32) -> Option<Line> {
        self.budget.visit();
        if self.may_stop && self.budget.is_spent() {
            return None;
        }
        if let Some(five) = now.five_for(now.turn) {
            return Some(Line { score: WIN - now.moves_ahead - 1, moves: vec![five] });
        }
        let (choices, depth_left) = match now.five_for(!now.turn) {
            // A forced block is no choice, so it costs no depth.
            Some(block) if now.allows(block) => (vec![block], depth),
            // The block is forbidden, so any move loses.
            Some(_) => (now.best_cells().take(1).collect(), depth),
            None if depth == 0 => (Vec::new(), 0),
            None => (now.best_cells().take(WIDTH).collect(), depth - 1),
        };
        if choices.is_empty() {
            return Some(Line { score: now.evaluate(), moves: Vec::new() });
        }
        let mut best = Line { score: -WIN, moves: Vec::new() };
        for square in choices {
            let alpha = alpha.max(best.score);
            let reply = self.alpha_beta(&now.after(square), depth_left, -beta, -alpha)?;
            if -reply.score > best.score {
                best = Line { score: -reply.score, moves: [vec![square], reply.moves].concat() };
            }
            if best.score >= beta {
                break;
            }
        }
        Some(best)
    }
}

/// An empty cell, and what a stone there is worth to each side.
#[derive(Clone, Copy)]
struct Cell {
    square: Square,
    worth: BySide<i32>,
}

impl Cell {
    /// Adds up the windows through `square`: at most five on each of its four lines.
    fn at(board: &Board, square: Square, rule: Rule) -> Cell {
        let mut worth = BySide([0, 0]);
        for direction in Direction::LINES {
            // Whether a stone here makes a row that wins. Under a club rule, six may not.
            let wins = |side| {
                let stones = |way| board.run(square, way, side).0;
                rule.wins(side, stones(direction) + 1 + stones(-direction))
            };
            let first = board.ray(square, -direction).take(4).last().unwrap_or(square);
            let length = distance(first, square) + 5;
            // `stones[n]` counts each side's stones among the first `n` cells of the line.
            let mut stones = [BySide([0, 0]); 10];
            let line = std::iter::once(first).chain(board.ray(first, direction));
            for (end, cell) in (1..=length).zip(line) {
                stones[end] = stones[end - 1];
                if let Some(side) = board.at(cell) {
                    stones[end][side] += 1;
                }
                let Some(start) = end.checked_sub(5) else { continue };
                let in_window = |side: Side| -> usize { stones[end][side] - stones[start][side] };
                for side in Gomoku::SIDES {
                    if in_window(!side) == 0 && (in_window(side) < 4 || wins(side)) {
                        worth[side] += WINDOW[in_window(side)];
                    }
                }
            }
        }
        Cell { square, worth }
    }
}

/// A position that the search has reached.
#[derive(Clone)]
struct Position {
    board: Board,
    turn: Side,
    rule: Rule,
    /// The empty cells, from the centre outwards, which is how ties are settled.
    cells: Vec<Cell>,
    /// How many moves it is from the position in the real game.
    moves_ahead: i32,
}

impl Position {
    fn of(game: &Gomoku) -> Position {
        let (board, rule) = (game.board().clone(), game.rule());
        let centre = Square::new(board.size() / 2, board.size() / 2);
        let mut cells: Vec<Cell> =
            board.empty_squares().map(|at| Cell::at(&board, at, rule)).collect();
        cells.sort_by_key(|cell| distance(cell.square, centre));
        Position { board, turn: game.turn(), rule, cells, moves_ahead: 0 }
    }

    /// The position after a move. Only cells that share a window with it change their worth.
    fn after(&self, square: Square) -> Position {
        let mut next = self.clone();
        next.board.put(square, self.turn);
        next.turn = !self.turn;
        next.moves_ahead += 1;
        next.cells.retain(|cell| cell.square != square);
        // A stone five steps away can turn a five into six.
        let reach = if self.rule == Rule::Freestyle { 4 } else { 5 };
        for cell in next.cells.iter_mut().filter(|cell| in_line(cell.square, square, reach)) {
            *cell = Cell::at(&next.board, cell.square, self.rule);
        }
        next
    }

    /// A cell where `side` would make five.
    fn five_for(&self, side: Side) -> Option<Square> {
        self.cells.iter().find(|cell| cell.worth[side] >= FIVE).map(|cell| cell.square)
    }

    fn allows(&self, square: Square) -> bool {
        !self.rule.restricts(self.turn) || renju::forbidden(&self.board, square).is_none()
    }

    /// The legal cells, with those worth most for attack and defence together first.
    fn best_cells(&self) -> impl Iterator<Item = Square> {
        let mut cells = self.cells.clone();
        cells.sort_by_key(|cell| Reverse(cell.worth[self.turn] + cell.worth[!self.turn]));
        cells.into_iter().map(|cell| cell.square).filter(|&square| self.allows(square))
    }

    /// How well the side to move stands. Each cell's worth is squared, because one move that
    /// makes two threats is what wins. The side to move can strike first, so its cells count
    /// half as much again.
    fn evaluate(&self) -> i32 {
        let total = |side| -> i32 { self.cells.iter().map(|cell| cell.worth[side].pow(2)).sum() };
        total(self.turn) * 3 / 2 - total(!self.turn)
    }
}

/// How many steps lead from one square to the other, diagonal steps included.
fn distance(a: Square, b: Square) -> usize {
    a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)).into()
}

/// Whether two squares lie on one line, at most `reach` steps apart.
fn in_line(a: Square, b: Square, reach: usize) -> bool {
    let (down, across) = (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
    distance(a, b) <= reach && (down == 0 || across == 0 || down == across)
}
