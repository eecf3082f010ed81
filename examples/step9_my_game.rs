//! Step 9: a game of your own, at the real prompt. This one is Connect Four.
//!
//! Play it with `cargo run --example step9_my_game`, and type `help`. For a match, add
//! `-- match connect4 computer easy`. Write the rules, the board and an opponent; the prompt
//! brings asking again, `undo`, `moves`, `record`, `expect`, `save` and `load`.

use std::{error::Error, fmt, process::ExitCode};

use qipan::arena::Openings;
use qipan::{BadMove, Board, Dice, Direction, Game, Outcome, Playable, Scene, Side, Square};

/// The board is square, so its top row stays empty and six are left. In C, `Clone` is `memcpy`.
#[derive(Clone)]
struct ConnectFour {
    board: Board,
    turn: Side,
    winner: Option<Side>,
}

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
        ConnectFour { board: Board::empty(7), turn: Side::Black, winner: None }
    }

    /// Where a disc dropped into `column` comes to rest.
    fn landing(&self, column: u8) -> Option<Square> {
        let column = column.checked_sub(1).filter(|&column| column < 7 && self.winner.is_none())?;
        (1..7).rev().map(|row| Square::new(row, column)).find(|&at| self.board.at(at).is_none())
    }

    /// Whether four of the mover's discs start at `first` and run one way.
    fn four(&self, first: Square, way: Direction) -> bool {
        let line = std::iter::successors(Some(first), |&at| self.board.step(at, way));
        line.take_while(|&at| self.board.at(at) == Some(self.turn)).count() >= 4
    }
}

// In C, a trait such as `Game` is a `struct` of function pointers, and `type` is `typedef`.
impl Game for ConnectFour {
    type Move = u8;
    type View = ConnectFour;
    type Illegal = NoRoom;
    const SIDES: [Side; 2] = [Side::Black, Side::White];

    fn turn(&self) -> Side {
        self.turn
    }

    fn outcome(&self) -> Option<Outcome> {
        self.moves().is_empty().then(|| self.winner.map_or(Outcome::Draw, Outcome::Win))
    }

    fn moves(&self) -> Vec<u8> {
        (1..=7).filter(|&column| self.landing(column).is_some()).collect()
    }

    fn play(&mut self, column: u8) -> Result<(), NoRoom> {
        self.board.put(self.landing(column).ok_or(NoRoom)?, self.turn);
        let won = self.board.squares().any(|at| Direction::ALL.iter().any(|&w| self.four(at, w)));
        (self.winner, self.turn) = (won.then_some(self.turn), !self.turn);
        Ok(())
    }

    fn view(&self, _side: Side) -> ConnectFour {
        self.clone()
    }
}

impl Playable for ConnectFour {
    type Options = ();

    fn display(scene: &Scene<ConnectFour>) -> String {
        let disc = |side| if side == Side::Black { "x|" } else { "o|" };
        let mut text = String::from(" 1 2 3 4 5 6 7");
        for square in scene.game().board.squares().skip(7) {
            text += if square.column == 0 { "\n|" } else { "" };
            text += scene.game().board.at(square).map_or(" |", disc);
        }
        text
    }

    fn read_move(text: &str, _: &Scene<ConnectFour>) -> Result<u8, BadMove> {
        text.parse().or(Err(BadMove::Unreadable))
    }
}

/// A match opens each game with two random moves.
impl Openings for ConnectFour {}

/// Wins if it can, else blocks, else drops a disc anywhere.
/// Exercise: stop it from dropping a disc that lets you win on top of it.
fn computer(game: &ConnectFour, dice: &mut Dice) -> Option<u8> {
    let winning = |turn| {
        game.moves().into_iter().find(|&column| {
            let mut copy = ConnectFour { turn, ..game.clone() };
            copy.play(column).is_ok() && copy.winner.is_some()
        })
    };
    winning(game.turn).or(winning(!game.turn)).or(dice.pick(&game.moves()))
}

fn main() -> ExitCode {
    qipan::play("connect4", ConnectFour::new(), computer)
}

#[test]
fn it_asks_again_blocks_and_undoes() {
    let script = "# qipan connect4\n8\nexpect Error: choose a column\nplay 1 7 1 7 1\n\
        expect Computer plays 1\nundo\nrecord\nexpect Record: 1 7 1 7\n7\nmoves\nexpect 1 2 3";
    qipan::play_script("connect4", ConnectFour::new(), computer, script).unwrap();
}

// The exercise's check: `cargo test --example step9_my_game -- --ignored`.
#[cfg(test)]
#[path = "checks/step9.rs"]
mod check;
