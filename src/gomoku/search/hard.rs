//! The `hard` level: the lesson after the classic opponent. It looks a few moves ahead with
//! alpha-beta pruning.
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
const WINDOW_WORTH: [i32; 5] = [0, 1, 5, 14, FIVE];
/// A cell worth this much makes five in a row. No sum of lesser windows reaches it.
const FIVE: i32 = 10_000;
/// The score of a won game, less one for each move that it takes.
const WIN: i32 = 1_000_000_000;
/// No estimate is this high, and no win is this low.
const DECIDED: i32 = WIN / 2;

/// Only this many cells, the most valuable ones, are tried in each position.
const MOVES_TRIED: usize = 8;
const MAX_DEPTH: u32 = 8;
const EFFORT: Effort = Effort::Positions(3000);

/// The `hard` level's move, or `None` if the game is over.
///
/// Iterative deepening: it looks one move ahead, then two, and so on, and keeps the last search
/// that it finished.
pub(crate) fn hard(game: &Gomoku) -> Option<SearchReport> {
    if game.outcome().is_some() {
        return None;
    }
    let position = HardPosition::of(game);
    let mut search = HardSearch { budget: Budget::new(EFFORT), may_stop: false };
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
    let (depth, BestLine { score, moves }) = finished?;
    let (&best, then) = moves.split_first()?;
    let positions = search.budget.positions();
    Some(SearchReport { best, then: then.to_vec(), score: reported(score), depth, positions })
}

/// A score in the terms that the user sees.
fn reported(score: i32) -> Score {
    if score >= DECIDED {
        Score::WinIn((WIN - score) as u32)
    } else if score <= -DECIDED {
        Score::LossIn((WIN + score) as u32)
    } else {
        Score::Points(score)
    }
}

/// The principal variation: the best play found from a position, and its score for the side to move.
struct BestLine {
    score: i32,
    moves: Vec<Square>,
}

struct HardSearch {
    budget: Budget,
    /// False during the first search, so that there is always a move to give.
    may_stop: bool,
}

impl HardSearch {
    /// The best line `depth` moves long, or `None` if the budget runs out.
    ///
    /// This is negamax with alpha-beta pruning. Negamax is minimax in which each score is for
    /// the side to move, so one function serves both sides and only the sign changes.
    ///
    /// The side to move is already sure of `alpha` elsewhere, and the other side can already
    /// hold it to `beta`. A move that scores `beta` or more ends the search of this position,
    /// because the other side will never allow it to arise.
    fn alpha_beta(
        &mut self,
        position: &HardPosition,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Option<BestLine> {
        self.budget.visit();
        if self.may_stop && self.budget.is_spent() {
            return None;
        }
        if let Some(five) = position.five_for(position.turn) {
            return Some(BestLine { score: WIN - position.moves_ahead - 1, moves: vec![five] });
        }
        let (choices, depth_left) = match position.five_for(!position.turn) {
            // A forced block is no choice, so it costs no depth.
            Some(block) if position.allows(block) => (vec![block], depth),
            // The block is forbidden, so any move loses.
            Some(_) => (position.best_cells(1), depth),
            None if depth == 0 => (Vec::new(), 0),
            None => (position.best_cells(MOVES_TRIED), depth - 1),
        };
        if choices.is_empty() {
            return Some(BestLine { score: position.evaluate(), moves: Vec::new() });
        }
        let mut best = BestLine { score: -WIN, moves: Vec::new() };
        for square in choices {
            let alpha = alpha.max(best.score);
            let reply = self.alpha_beta(&position.after(square), depth_left, -beta, -alpha)?;
            if -reply.score > best.score {
                best.score = -reply.score;
                best.moves = reply.moves;
                best.moves.insert(0, square);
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
struct EmptyCell {
    square: Square,
    worth: BySide<i32>,
}

impl EmptyCell {
    /// Adds up the windows through `square`: at most five on each of its four lines.
    fn at(board: &Board, square: Square, rule: Rule) -> EmptyCell {
        let mut worth = BySide([0, 0]);
        for direction in Direction::LINES {
            add_windows(&mut worth, board, square, direction, rule);
        }
        EmptyCell { square, worth }
    }
}

/// Adds to `worth` the windows through `square` on one line. This is a sliding window: at each
/// step one cell comes in at the front, and one leaves at the back.
fn add_windows(
    worth: &mut BySide<i32>,
    board: &Board,
    square: Square,
    direction: Direction,
    rule: Rule,
) {
    // The line runs from four cells behind `square` to four ahead, or to the edges.
    let first = board.ray(square, -direction).take(4).last().unwrap_or(square);
    let length = distance(first, square) + 5;
    let mut line = [None; 9];
    let mut stones = BySide([0, 0]);
    let mut next = Some(first);
    for front in 0..length {
        let Some(cell) = next else { break };
        next = board.step(cell, direction);
        line[front] = board.at(cell);
        if let Some(side) = line[front] {
            stones[side] += 1;
        }
        if front < 4 {
            continue;
        }
        for side in Gomoku::SIDES {
            let is_useless_four =
                stones[side] == 4 && !would_win(board, square, direction, side, rule);
            if stones[!side] == 0 && !is_useless_four {
                worth[side] += WINDOW_WORTH[stones[side]];
            }
        }
        if let Some(side) = line[front - 4] {
            stones[side] -= 1;
        }
    }
}

/// Whether `side`'s stone on `square` makes a winning row on one line. Under a club rule, a row
/// of six may not win.
fn would_win(board: &Board, square: Square, direction: Direction, side: Side, rule: Rule) -> bool {
    let (ahead, _) = board.run(square, direction, side);
    let (behind, _) = board.run(square, -direction, side);
    rule.wins(side, behind + 1 + ahead)
}

/// A position that the search has reached.
#[derive(Clone)]
struct HardPosition {
    board: Board,
    turn: Side,
    rule: Rule,
    /// The empty cells, from the centre outwards, which is how ties are settled.
    cells: Vec<EmptyCell>,
    /// How many moves it is from the position in the real game.
    moves_ahead: i32,
}

impl HardPosition {
    fn of(game: &Gomoku) -> HardPosition {
        let board = game.board().clone();
        let rule = game.rule();
        let centre = Square::new(board.size() / 2, board.size() / 2);
        let mut cells = Vec::new();
        for square in board.empty_squares() {
            cells.push(EmptyCell::at(&board, square, rule));
        }
        cells.sort_by_key(|cell| distance(cell.square, centre));
        HardPosition { board, turn: game.turn(), rule, cells, moves_ahead: 0 }
    }

    /// The position after a move. Only cells that share a window with it change their worth.
    fn after(&self, square: Square) -> HardPosition {
        let mut next = self.clone();
        next.board.put(square, self.turn);
        next.turn = !self.turn;
        next.moves_ahead += 1;
        next.cells.retain(|cell| cell.square != square);
        // A stone five steps away can turn a five into six.
        let reach = if self.rule == Rule::Freestyle { 4 } else { 5 };
        for cell in &mut next.cells {
            if in_line(cell.square, square, reach) {
                *cell = EmptyCell::at(&next.board, cell.square, self.rule);
            }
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

    /// The `count` legal cells that are worth most for attack and defence together, best first.
    fn best_cells(&self, count: usize) -> Vec<Square> {
        let mut cells = self.cells.clone();
        cells.sort_by_key(|cell| Reverse(cell.worth[self.turn] + cell.worth[!self.turn]));
        let mut best = Vec::new();
        for cell in cells {
            if best.len() == count {
                break;
            }
            if self.allows(cell.square) {
                best.push(cell.square);
            }
        }
        best
    }

    /// How well the side to move stands. Each cell's worth is squared, because one move that
    /// makes two threats is what wins. The side to move can strike first, so its cells count
    /// half as much again.
    fn evaluate(&self) -> i32 {
        let mut own = 0;
        let mut other = 0;
        for cell in &self.cells {
            own += cell.worth[self.turn].pow(2);
            other += cell.worth[!self.turn].pow(2);
        }
        own * 3 / 2 - other
    }
}

/// How many steps lead from one square to the other, diagonal steps included.
fn distance(a: Square, b: Square) -> usize {
    a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)).into()
}

/// Whether two squares lie on one line, at most `reach` steps apart.
fn in_line(a: Square, b: Square, reach: usize) -> bool {
    let down = a.row.abs_diff(b.row);
    let across = a.column.abs_diff(b.column);
    distance(a, b) <= reach && (down == 0 || across == 0 || down == across)
}
