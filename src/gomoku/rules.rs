//! The rules, which all three Gomoku programs share.

use std::ops::RangeInclusive;

use super::renju::{self, Forbidden};
use crate::basics::{
    BadSize, Board, Direction, Game, Outcome, Side, Square, errors_in_english, game_over, occupied,
    off_board, read_name, words,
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
        Ok(Gomoku::start(checked_size(size)?))
    }

    /// The start position. `size` must already be checked.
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
        let game = Gomoku { board, turn, rule: Rule::default(), five: Vec::new(), passes: 0 };
        // Setting the rule looks for a winning line.
        Ok(game.under(Rule::default()))
    }

    /// These stones under another rule, which may change whether they hold a winning line.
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
        if self.rule.restricts(self.turn) { renju::forbidden(&self.board, square) } else { None }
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
        for square in self.board.squares() {
            if self.board.at(square) == Some(side) {
                if let Some(line) = self.judge(square, side) {
                    return Some(line);
                }
            }
        }
        None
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
        if let Some(&stone) = self.five.first() {
            return self.board.at(stone).map(Outcome::Win);
        }
        let has_move = self.open_squares().next().is_some();
        if self.both_passed() || !has_move { Some(Outcome::Draw) } else { None }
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
        if self.rule.allows_a_pass() { Some(Square::PASS) } else { None }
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

/// The three answers to "what wins?": the coursework's, and the two that clubs use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Rule {
    /// The coursework's: five or more win.
    #[default]
    Freestyle,
    /// Exactly five win.
    Standard,
    /// Black needs exactly five, and has [forbidden moves](super::renju). White needs five or more.
    Renju,
}

impl Rule {
    pub const ALL: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

    /// Whether so many of `side`'s stones in a row win.
    pub fn wins(self, side: Side, stones: usize) -> bool {
        match (self, side) {
            (Rule::Standard, _) | (Rule::Renju, Side::Black) => stones == 5,
            _ => stones >= 5,
        }
    }

    /// Whether `side` has forbidden moves.
    pub fn restricts(self, side: Side) -> bool {
        self == Rule::Renju && side == Side::Black
    }

    /// Whether a side may pass instead of placing a stone.
    pub fn allows_a_pass(self) -> bool {
        self == Rule::Renju
    }

    /// The rule called `word` in either language.
    pub fn read(word: &str) -> Option<Rule> {
        read_name(word, Rule::ALL)
    }

    /// The rule's number in the Gomocup protocol, which records use too.
    pub fn code(self) -> u32 {
        match self {
            Rule::Freestyle => 0,
            Rule::Standard => 1,
            Rule::Renju => 4,
        }
    }

    pub fn from_code(code: u32) -> Option<Rule> {
        Rule::ALL.into_iter().find(|rule| rule.code() == code)
    }
}

words! { Rule, locale,
    Rule::Freestyle => ("freestyle", "无禁手"),
    Rule::Standard => ("standard", "标准"),
    Rule::Renju => ("renju", "有禁手"),
}
