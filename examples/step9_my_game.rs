//! Step 9: a game of your own, at the real prompt. This one is Connect Four.
//!
//! Play it with `cargo run --example step9_my_game`, and type `help`. For a match, add
//! `-- match connect4 computer easy`. You write the rules, the board and an opponent. qipan asks
//! again after a bad move, and adds `undo`, `moves`, `record`, `expect`, `save` and `load`.
//!
//! This step goes beyond the coursework: qipan's prompt takes the place of `main` and `play_game`.

use std::error::Error;
use std::fmt;
use std::process::ExitCode;

use qipan::arena::Openings;
use qipan::{BadMove, Board, Dice, Direction, Game, Outcome, Playable, Scene, Side, Square};

const COLUMNS: u8 = 7;
/// A `Board` is square and Connect Four has six rows, so row 0 stays empty.
const TOP_ROW: u8 = 1;
const BOTTOM_ROW: u8 = 6;

/// A position. `derive(Clone)` writes the `clone` function, which in C is `memcpy`.
#[derive(Clone)]
struct ConnectFour {
    board: Board,
    turn: Side,
    winner: Option<Side>,
}

/// The error for an illegal move. `Display` below gives its message.
#[derive(Debug)]
struct NoRoom;

impl fmt::Display for NoRoom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("choose a column from 1 to 7 that is not full (请选 1 到 7 中未满的一列)")
    }
}

impl Error for NoRoom {}

// In C, these are functions whose first parameter is `ConnectFour *self`.
impl ConnectFour {
    fn new() -> ConnectFour {
        ConnectFour { board: Board::empty(COLUMNS), turn: Side::Black, winner: None }
    }

    /// Where a disc dropped into `column`, counted from 1, comes to rest. `None` if it is illegal.
    fn landing_square(&self, column: u8) -> Option<Square> {
        if self.winner.is_some() || column == 0 || column > COLUMNS {
            return None;
        }
        // `rev` counts backwards, so this goes from the bottom up.
        for row in (TOP_ROW..=BOTTOM_ROW).rev() {
            let square = Square::new(row, column - 1);
            if self.board.at(square).is_none() {
                return Some(square);
            }
        }
        None
    }

    /// How many of `side`'s discs lie in a row from `first` onwards, in one direction.
    fn count_in_a_row(&self, first: Square, direction: Direction, side: Side) -> usize {
        let mut count = 0;
        let mut next = Some(first);
        while let Some(square) = next {
            if self.board.at(square) != Some(side) {
                break;
            }
            count += 1;
            next = self.board.step(square, direction);
        }
        count
    }

    fn has_four(&self, side: Side) -> bool {
        for square in self.board.squares() {
            for direction in Direction::ALL {
                if self.count_in_a_row(square, direction, side) >= 4 {
                    return true;
                }
            }
        }
        false
    }
}

// In C, a trait such as `Game` is a `struct` of function pointers, and `type` is `typedef`.
impl Game for ConnectFour {
    /// A move is a column, from 1 to 7.
    type Move = u8;
    /// What a player may see. This game hides nothing.
    type View = ConnectFour;
    type Illegal = NoRoom;
    const SIDES: [Side; 2] = [Side::Black, Side::White];

    fn turn(&self) -> Side {
        self.turn
    }

    fn outcome(&self) -> Option<Outcome> {
        if let Some(side) = self.winner {
            Some(Outcome::Win(side))
        } else if self.moves().is_empty() {
            Some(Outcome::Draw)
        } else {
            None
        }
    }

    fn moves(&self) -> Vec<u8> {
        let mut columns = Vec::new();
        for column in 1..=COLUMNS {
            if self.landing_square(column).is_some() {
                columns.push(column);
            }
        }
        columns
    }

    fn play(&mut self, column: u8) -> Result<(), NoRoom> {
        let Some(square) = self.landing_square(column) else {
            return Err(NoRoom);
        };
        self.board.put(square, self.turn);
        if self.has_four(self.turn) {
            self.winner = Some(self.turn);
        }
        self.turn = !self.turn;
        Ok(())
    }

    fn view(&self, _side: Side) -> ConnectFour {
        self.clone()
    }
}

// `Playable` is what the prompt needs: how to show the board, and how to read a move.
impl Playable for ConnectFour {
    type Options = ();

    fn display(scene: &Scene<ConnectFour>) -> String {
        let board = &scene.game().board;
        let mut text = String::from(" 1 2 3 4 5 6 7");
        for row in TOP_ROW..=BOTTOM_ROW {
            text += "\n|";
            for column in 0..COLUMNS {
                text += match board.at(Square::new(row, column)) {
                    None => " |",
                    Some(Side::Black) => "x|",
                    Some(_) => "o|",
                };
            }
        }
        text
    }

    fn read_move(text: &str, _: &Scene<ConnectFour>) -> Result<u8, BadMove> {
        match text.parse() {
            Ok(column) => Ok(column),
            Err(_) => Err(BadMove::Unreadable),
        }
    }
}

/// A match opens each game with two random moves.
impl Openings for ConnectFour {}

/// The first column where `side` would win at once, if it were its turn.
fn winning_column(game: &ConnectFour, side: Side) -> Option<u8> {
    for column in game.moves() {
        let mut copy = game.clone();
        copy.turn = side;
        if copy.play(column).is_ok() && copy.winner.is_some() {
            return Some(column);
        }
    }
    None
}

/// Wins if it can, blocks if it must, and otherwise drops a disc anywhere.
///
/// Exercise: stop it from dropping a disc that lets you win on top of it.
fn computer(game: &ConnectFour, dice: &mut Dice) -> Option<u8> {
    if let Some(column) = winning_column(game, game.turn) {
        return Some(column);
    }
    if let Some(column) = winning_column(game, !game.turn) {
        return Some(column);
    }
    dice.pick(&game.moves())
}

fn main() -> ExitCode {
    qipan::play("connect4", ConnectFour::new(), computer)
}

#[test]
fn it_asks_again_blocks_and_undoes() {
    let script = "\
# qipan connect4
8
expect Error: choose a column
play 1 7 1 7 1
expect Computer plays 1
undo
record
expect Record: 1 7 1 7
7
moves
expect 1 2 3
";
    qipan::play_script("connect4", ConnectFour::new(), computer, script).unwrap();
}

// The exercise's check: `cargo test --example step9_my_game -- --ignored`.
#[cfg(test)]
#[path = "checks/step9.rs"]
mod check;
