//! A program that is started for each move, reads the position and prints a square.

use std::fmt::Write;

use super::engine::Protocol;
use super::exchange::{Advice, misread};
use super::process::{Launch, Process};
use crate::basics::{BadSquare, Fault, Forfeit, Game, Player, Square, Turn};
use crate::console::BoardGame;

pub(super) const NAME: &str = "simple";

pub(super) const fn protocol<G: BoardGame + Game<View = G>>() -> Protocol<G> {
    Protocol { name: NAME, greet: |launch, _, _| Ok(Box::new(Client(launch))) }
}

struct Client(Launch);

impl<G: BoardGame + Game<View = G>> Player<G> for Client {
    fn your_move(&mut self, turn: Turn<'_, G>) -> Result<Square, Forfeit> {
        let mut process = Process::start(&self.0, None)?;
        let mut answer = Err(BadSquare::Unreadable);
        let ended = process.run_to_end(&question(turn.view), |line| {
            // A line with a 0 is a try at a square, and an earlier line must not stand in for it.
            if let read @ (Ok(_) | Err(BadSquare::Zero)) = line.parse() {
                answer = read;
            }
        });
        let (fault, advice) = match (ended, answer) {
            // `void main` ends with any status, so only a crash counts against an answer.
            (Fault::Ended(exit), _) if exit.is_crash() => (Fault::Ended(exit), None),
            (Fault::Ended(_), Ok(square)) => {
                process.advise(misread(turn.view, square, misreadings(square)));
                return Ok(square);
            }
            (Fault::Ended(_), Err(BadSquare::Zero)) => (Fault::NoSquare, Some(Advice::FromOne)),
            (Fault::Ended(exit), _) if exit.0.success() => {
                (Fault::NoSquare, Some(Advice::OnlyASquare))
            }
            (fault @ Fault::Hung(_), _) => (fault, Some(Advice::MustEnd)),
            (fault, _) => (fault, None),
        };
        process.advise(advice);
        Err(process.forfeit(fault))
    }
}

/// The size, the board as the side to move sees it, the number of legal moves, and each of them.
fn question(game: &impl BoardGame) -> String {
    let (board, moves) = (game.board(), game.moves());
    let mut text = board.size().to_string();
    for square in board.squares() {
        if square.column == 0 {
            text.push('\n');
        }
        text.push(match board.at(square) {
            Some(side) if side == game.turn() => 'X',
            Some(_) => 'O',
            None => '.',
        });
    }
    let _ = write!(text, "\n{}", moves.len());
    for Square { row, column } in moves {
        let _ = write!(text, "\n{} {}", row + 1, column + 1);
    }
    text
}

fn misreadings(Square { row, column }: Square) -> [(Square, Advice); 2] {
    [
        (Square::new(row + 1, column + 1), Advice::FromOne),
        (Square::new(column, row), Advice::RowFirst),
    ]
}
