//! The rules, with the coursework's `valid_moves`, `make_move` and `get_score`.

use std::cmp::Ordering;

use crate::basics::{
    BadSize, Board, Direction, Game, Outcome, Side, Square, errors_in_english, game_over, occupied,
    off_board, words,
};

/// A Reversi position.
///
/// A side with no move passes at once, so after a move the same side may be to move again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reversi {
    board: Board,
    turn: Side,
    passed: Option<Side>,
    over: bool,
}

/// Why a Reversi move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegal {
    /// Neither side can move any more.
    GameOver,
    /// The square is not on a board of this size.
    OffBoard(Square, u8),
    /// The square holds a disc.
    Occupied(Square),
    /// A disc there would bracket nothing.
    FlipsNothing(Square),
}

words! { Illegal, locale,
    Illegal::GameOver => { game_over(locale) },
    Illegal::OffBoard(square, size) => { off_board(square, size, size, locale) },
    Illegal::Occupied(square) => { occupied(square, locale) },
    Illegal::FlipsNothing(square) =>
        ("{} flips nothing", "下在 {} 不能翻转任何棋子", square.say(locale)),
}

errors_in_english!(Illegal);

impl Reversi {
    /// The start on the usual 8×8 board, with `first`, black or white, to move.
    pub fn new(first: Side) -> Reversi {
        Reversi::start(8, first)
    }

    /// The start on a board of 4, 6 or 8 rows.
    pub(crate) fn with_size(size: usize, first: Side) -> Result<Reversi, BadSize> {
        Ok(Reversi::start(checked_size(size)?, first))
    }

    /// Any position. If `turn` has no move, it passes.
    pub fn from_board(board: Board, turn: Side) -> Result<Reversi, BadSize> {
        checked_size(board.size().into())?;
        let turn = Reversi::SIDES[turn.index()];
        let mut game = Reversi { board, turn, passed: None, over: false };
        game.offer_turn(turn);
        Ok(game)
    }

    /// The start position. `size` must already be checked.
    pub(crate) fn start(size: u8, first: Side) -> Reversi {
        let mut board = Board::empty(size);
        let far = size / 2;
        let near = far - 1;
        board.put(Square::new(near, near), Side::White);
        board.put(Square::new(near, far), Side::Black);
        board.put(Square::new(far, near), Side::Black);
        board.put(Square::new(far, far), Side::White);
        Reversi { board, turn: Reversi::SIDES[first.index()], passed: None, over: false }
    }

    /// The discs.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The discs that the side to move would flip by playing on `square`: none if it may not.
    pub fn flips(&self, square: Square) -> Vec<Square> {
        if !is_valid(&self.board, square, self.turn) {
            return Vec::new();
        }
        let mut flipped = Vec::new();
        for direction in Direction::ALL {
            let length = bracketed(&self.board, square, direction, self.turn);
            flipped.extend(self.board.ray(square, direction).take(length));
        }
        flipped
    }

    /// A side with no move passes, and the game ends when neither can move.
    fn offer_turn(&mut self, side: Side) {
        self.turn = side;
        self.passed = None;
        if can_move(&self.board, side) {
            return;
        }
        if can_move(&self.board, !side) {
            self.turn = !side;
            self.passed = Some(side);
        } else {
            self.over = true;
        }
    }
}

impl Game for Reversi {
    type Move = Square;
    type View = Reversi;
    type Illegal = Illegal;

    const SIDES: [Side; 2] = [Side::Black, Side::White];

    fn turn(&self) -> Side {
        self.turn
    }

    fn outcome(&self) -> Option<Outcome> {
        if !self.over {
            return None;
        }
        match get_score(&self.board, Side::Black).cmp(&0) {
            Ordering::Greater => Some(Outcome::Win(Side::Black)),
            Ordering::Less => Some(Outcome::Win(Side::White)),
            Ordering::Equal => Some(Outcome::Draw),
        }
    }

    fn moves(&self) -> Vec<Square> {
        valid_moves(&self.board, self.turn).collect()
    }

    fn play(&mut self, square: Square) -> Result<(), Illegal> {
        if self.over {
            return Err(Illegal::GameOver);
        } else if !self.board.contains(square) {
            return Err(Illegal::OffBoard(square, self.board.size()));
        } else if self.board.at(square).is_some() {
            return Err(Illegal::Occupied(square));
        } else if !is_valid(&self.board, square, self.turn) {
            return Err(Illegal::FlipsNothing(square));
        }
        make_move(&mut self.board, square, self.turn);
        self.offer_turn(!self.turn);
        Ok(())
    }

    fn view(&self, _side: Side) -> Reversi {
        self.clone()
    }

    fn passed(&self) -> Option<Side> {
        self.passed
    }
}

/// How many of the other side's discs a disc on `square` brackets in one direction.
fn bracketed(board: &Board, square: Square, direction: Direction, side: Side) -> usize {
    match board.run(square, direction, !side) {
        (length, Some(end)) if length > 0 && board.at(end) == Some(side) => length,
        _ => 0,
    }
}

/// A move goes on an empty square and brackets at least one line.
fn is_valid(board: &Board, square: Square, side: Side) -> bool {
    board.contains(square)
        && board.at(square).is_none()
        && Direction::ALL.iter().any(|&direction| bracketed(board, square, direction, side) > 0)
}

/// The squares where `side` may play, by row and then column.
pub(crate) fn valid_moves(board: &Board, side: Side) -> impl Iterator<Item = Square> {
    board.squares().filter(move |&square| is_valid(board, square, side))
}

fn can_move(board: &Board, side: Side) -> bool {
    valid_moves(board, side).next().is_some()
}

/// Puts a disc on `square` and flips every line that it brackets.
pub(crate) fn make_move(board: &mut Board, square: Square, side: Side) {
    board.put(square, side);
    for direction in Direction::ALL {
        let mut disc = square;
        for _ in 0..bracketed(board, square, direction, side) {
            disc = disc.next(direction);
            board.put(disc, side);
        }
    }
}

/// `side`'s discs less the other side's. Empty squares count for nobody.
pub(crate) fn get_score(board: &Board, side: Side) -> i32 {
    board.count(side) as i32 - board.count(!side) as i32
}

fn checked_size(size: usize) -> Result<u8, BadSize> {
    match size {
        4 | 6 | 8 => Ok(size as u8),
        _ => Err(BadSize::Reversi(size)),
    }
}

/// `side`'s lead in a finished game. As in tournaments, empty squares go to the winner.
pub(crate) fn final_lead(board: &Board, side: Side) -> i32 {
    let lead = get_score(board, side);
    lead + lead.signum() * board.empty_squares().count() as i32
}
