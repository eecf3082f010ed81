//! The rules, which all three Gomoku programs share.

use std::ops::RangeInclusive;

use super::renju::{self, Forbidden};
use super::rule::Rule;
use crate::basics::{
    BadSize, Board, Direction, Game, Outcome, Side, Square, errors_in_english, game_over, occupied,
    off_board, words,
};

/// A Gomoku position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gomoku {
    board: Board,
    turn: Side,
    rule: Rule,
    /// The stones of the winning line, in order; empty until a side has won.
    five: Vec<Square>,
    /// How many passes have been made since the last stone. Two draw the game.
    passes: u8,
}

/// Why a Gomoku move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegal {
    /// A side has won, or no move is left.
    GameOver,
    /// The square is not on a board of this size.
    OffBoard(Square, u8),
    /// The square holds a stone.
    Occupied(Square),
    /// Renju does not let black play there.
    #[doc(hidden)]
    Forbidden(Square, Forbidden),
    /// Only Renju lets a side pass.
    #[doc(hidden)]
    Pass,
}

words! { Illegal, locale,
    Illegal::GameOver => { game_over(locale) },
    Illegal::OffBoard(square, size) => { off_board(square, size, size, locale) },
    Illegal::Occupied(square) => { occupied(square, locale) },
    Illegal::Forbidden(square, why) =>
        ("{} is forbidden to black: it makes {}", "{} 是黑方的禁手：{}", square.say(locale), why.say(locale)),
    Illegal::Pass => ("only the renju rule allows a pass", "只有连珠（有禁手）规则才允许停着"),
}

errors_in_english!(Illegal);

impl Gomoku {
    /// Room for five in a row, and a letter for each column.
    pub(crate) const SIZES: RangeInclusive<usize> = 5..=26;

    /// An empty board of 5 to 26 rows, with black to move.
    pub fn new(size: usize) -> Result<Gomoku, BadSize> {
        checked_size(size).map(Gomoku::start)
    }

    /// The same for a size that is known to be right.
    pub(crate) fn start(size: u8) -> Gomoku {
        Gomoku {
            board: Board::empty(size),
            turn: Side::Black,
            rule: Rule::default(),
            five: Vec::new(),
            passes: 0,
        }
    }

    /// Any position. If it holds five in a row, it is already won.
    pub fn from_board(board: Board, turn: Side) -> Result<Gomoku, BadSize> {
        checked_size(board.size().into())?;
        let turn = Gomoku::SIDES[turn.index()];
        Ok(Gomoku { board, turn, ..Gomoku::start(0) }.under(Rule::default()))
    }

    /// The same stones under another rule.
    pub(crate) fn under(mut self, rule: Rule) -> Gomoku {
        self.rule = rule;
        self.five = self.find_five(!self.turn).or(self.find_five(self.turn)).unwrap_or_default();
        self
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    /// The stones.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The stones that won the game, from one end to the other; none until then.
    pub(crate) fn winning_line(&self) -> &[Square] {
        &self.five
    }

    /// Whether both sides have just passed, which is a draw.
    pub(crate) fn both_passed(&self) -> bool {
        self.passes == 2
    }

    fn pass(&mut self) -> Result<(), Illegal> {
        if !self.rule.allows_a_pass() {
            return Err(Illegal::Pass);
        }
        self.passes += 1;
        self.turn = !self.turn;
        Ok(())
    }

    /// Why the side to move may not play on an empty square, if it may not.
    pub(crate) fn forbidden(&self, square: Square) -> Option<Forbidden> {
        self.rule.restricts(self.turn).then(|| renju::forbidden(&self.board, square)).flatten()
    }

    fn open_squares(&self) -> impl Iterator<Item = Square> {
        self.board.empty_squares().filter(|&square| self.forbidden(square).is_none())
    }

    /// The winning line that `side`'s stone on `square` belongs to, if there is one.
    pub(super) fn judge(&self, square: Square, side: Side) -> Option<Vec<Square>> {
        for direction in Direction::LINES {
            let (ahead, _) = self.board.run(square, direction, side);
            let (behind, _) = self.board.run(square, -direction, side);
            if self.rule.wins(side, behind + 1 + ahead) {
                let mut line = vec![square];
                line.extend(self.board.ray(square, direction).take(ahead));
                line.extend(self.board.ray(square, -direction).take(behind));
                line.sort();
                return Some(line);
            }
        }
        None
    }

    /// A winning line of `side`'s stones, anywhere on the board.
    pub(crate) fn find_five(&self, side: Side) -> Option<Vec<Square>> {
        let mut stones = self.board.squares().filter(|&square| self.board.at(square) == Some(side));
        stones.find_map(|stone| self.judge(stone, side))
    }
}

impl Game for Gomoku {
    type Move = Square;
    type View = Gomoku;
    type Illegal = Illegal;

    const SIDES: [Side; 2] = [Side::Black, Side::White];

    fn turn(&self) -> Side {
        self.turn
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.five.first().and_then(|&stone| self.board.at(stone)) {
            Some(winner) => Some(Outcome::Win(winner)),
            None if self.both_passed() => Some(Outcome::Draw),
            None => self.open_squares().next().is_none().then_some(Outcome::Draw),
        }
    }

    fn moves(&self) -> Vec<Square> {
        if self.outcome().is_some() { Vec::new() } else { self.open_squares().collect() }
    }

    fn play(&mut self, square: Square) -> Result<(), Illegal> {
        if self.outcome().is_some() {
            return Err(Illegal::GameOver);
        } else if square == Square::PASS {
            return self.pass();
        } else if !self.board.contains(square) {
            return Err(Illegal::OffBoard(square, self.board.size()));
        } else if self.board.at(square).is_some() {
            return Err(Illegal::Occupied(square));
        } else if let Some(why) = self.forbidden(square) {
            return Err(Illegal::Forbidden(square, why));
        }
        self.board.put(square, self.turn);
        self.five = self.judge(square, self.turn).unwrap_or_default();
        self.passes = 0;
        self.turn = !self.turn;
        Ok(())
    }

    fn view(&self, _side: Side) -> Gomoku {
        self.clone()
    }

    fn pass_move(&self) -> Option<Square> {
        self.rule.allows_a_pass().then_some(Square::PASS)
    }

    fn forbidden_point(refusal: &Illegal) -> Option<Square> {
        match *refusal {
            Illegal::Forbidden(square, _) => Some(square),
            _ => None,
        }
    }
}

fn checked_size(size: usize) -> Result<u8, BadSize> {
    if Gomoku::SIZES.contains(&size) { Ok(size as u8) } else { Err(BadSize::Gomoku(size)) }
}
