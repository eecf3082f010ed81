//! The protocol for students: a program is started for each move, reads the position and prints
//! a square.

use std::time::Duration;

use super::engine::Protocol;
use super::exchange::{Advice, explain_illegal_square};
use super::process::{EngineCommand, EngineProcess};
use crate::basics::{BadSquare, EngineFault, Forfeit, Game, Player, Square, Turn};
use crate::console::BoardGame;
use crate::system::process::Exit;

pub(crate) const NAME: &str = "simple";

pub(crate) const fn protocol<G: BoardGame + Game<View = G>>() -> Protocol<G> {
    Protocol { name: NAME, connect }
}

/// Nothing is started until the first move is wanted.
fn connect<G: BoardGame + Game<View = G>>(
    command: EngineCommand,
    _start: &G,
    _time: Option<Duration>,
) -> Result<Box<dyn Player<G>>, Forfeit> {
    Ok(Box::new(SimpleClient { command }))
}

struct SimpleClient {
    command: EngineCommand,
}

impl<G: BoardGame + Game<View = G>> Player<G> for SimpleClient {
    fn your_move(&mut self, turn: Turn<'_, G>) -> Result<Square, Forfeit> {
        let mut process = EngineProcess::start(&self.command, None)?;
        process.keep_to(turn.time);
        // The answer is the last line that is a square. A line such as `0 3` is a try at one,
        // and an earlier line must not stand in for it.
        let mut answer = Err(BadSquare::Unreadable);
        let ended = process.run_to_end(&question(turn.view), |line| {
            let read = line.parse::<Square>();
            if matches!(read, Ok(_) | Err(BadSquare::Zero)) {
                answer = read;
            }
        });

        let exit = match ended {
            Ok(exit) => exit,
            Err(fault) => {
                if let EngineFault::Hung(_) = fault {
                    process.advise(Advice::MustEnd);
                }
                return Err(process.forfeit(fault));
            }
        };
        // `void main` ends with any status, so only a crash counts against an answer.
        if exit.is_crash() {
            return Err(process.forfeit(EngineFault::Ended(exit)));
        }
        match answer {
            Ok(square) => {
                if let Some(advice) = explain_illegal_square(turn.view, square, mix_ups(square)) {
                    process.advise(advice);
                }
                Ok(square)
            }
            Err(BadSquare::Zero) => {
                process.advise(Advice::FromOne);
                Err(process.forfeit(EngineFault::NoSquare))
            }
            Err(_) if exit == Exit::SUCCESS => {
                process.advise(Advice::OnlyASquare);
                Err(process.forfeit(EngineFault::NoSquare))
            }
            Err(_) => Err(process.forfeit(EngineFault::Ended(exit))),
        }
    }
}

/// The size, the board as the side to move sees it, the number of legal moves, and each of them.
fn question(game: &impl BoardGame) -> String {
    let board = game.board();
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
    let moves = game.moves();
    text += &format!("\n{}", moves.len());
    for Square { row, column } in moves {
        text += &format!("\n{} {}", row + 1, column + 1);
    }
    text
}

/// The squares that a program may have meant, each with the mistake that it then made.
fn mix_ups(Square { row, column }: Square) -> [(Square, Advice); 2] {
    [
        (Square::new(row + 1, column + 1), Advice::FromOne),
        (Square::new(column, row), Advice::RowFirst),
    ]
}
