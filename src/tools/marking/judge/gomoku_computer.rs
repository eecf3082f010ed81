//! `Rules:` for Gomoku against a program's computer, which may stand in the way of any five.

use std::cmp::Ordering;
use std::io;

use super::exam::{Exam, Verdict};
use super::five_causes::{Trial, missed_five, no_five, tells_more};
use super::opponent::Opponent;
use super::proof::Fault;
use super::shapes::{Form, Shape, fives, idle_move, is_quiet, near_fives};
use super::stones::{Event, play_stone};
use crate::basics::{Board, Dice, Direction, Effort, Side, Square, tr};
use crate::gomoku::{Gomoku, search};
use crate::tools::marking::follow::longest;

/// The games that are played out after the computer has spoilt a shape.
const GAMES_PLAYED_OUT: usize = 16;
/// Enough to beat a first opponent, in a few milliseconds a move.
const EFFORT: Effort = Effort::Positions(4000);

/// What the marker does once its shape is spoilt.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Then {
    Lose,
    Win,
    Leave,
}

pub(crate) fn gomoku_against_computer(exam: &Exam) -> io::Result<(Verdict, Opponent)> {
    let (size, locale) = (exam.habits.size(), exam.locale);
    let (mut opponent, mut trials, mut dice) = (Opponent::default(), Vec::new(), Dice::new(0));
    let (mut spoilt, mut ended, mut missed) = (0, 0, None);
    let near =
        near_fives(size).into_iter().step_by(3).map(|all| all[dice.below(all.len())].clone());
    for (nth, shape) in fives(size).into_iter().chain(near).enumerate() {
        // A computer that blocks every line leaves nothing more to try.
        let is_hopeless = spoilt > GAMES_PLAYED_OUT && 5 * spoilt > 4 * nth;
        if is_hopeless || !exam.has_time() {
            break;
        } else if missed.as_ref().is_some_and(|&(first, _)| !tells_more(&shape, &trials, first)) {
            continue;
        }
        let then = if spoilt < GAMES_PLAYED_OUT {
            [Then::Lose, Then::Win][spoilt % 2]
        } else {
            Then::Leave
        };
        let (event, board) = play(exam, &shape, then, &mut opponent)?;
        let is_spoilt = shape.stones.iter().any(|&at| board.at(at) == Some(Side::White));
        spoilt += usize::from(is_spoilt);
        match event {
            Event::Won(side) => {
                ended += 1;
                opponent.results.push(if side == Side::White {
                    Ordering::Greater
                } else {
                    Ordering::Less
                });
                trials.extend((!is_spoilt && side == Side::Black).then_some(Trial {
                    shape,
                    side,
                    has_won: true,
                }));
            }
            Event::Missed(side, last, fault) => {
                missed.get_or_insert((trials.len(), fault));
                trials.push(Trial {
                    shape: five_through(&board, last, side),
                    side,
                    has_won: false,
                });
            }
            _ if missed.is_some() => {}
            Event::EndedEarly(fault) => {
                return Ok((Verdict::Fail(Fault { cause: no_five(locale), ..fault }), opponent));
            }
            Event::Wrong(fault) => return Ok((Verdict::Fail(fault), opponent)),
            Event::GoesOn(_) | Event::Dropped => {}
        }
    }
    let verdict = match missed {
        Some((first, fault)) => {
            Verdict::Fail(Fault { cause: missed_five(exam, &trials[first], &trials), ..fault })
        }
        None if ended == 0 => exam.unfinished(),
        None => Verdict::Pass(tr!(
            locale,
            "every game ended at a five, and none sooner (games: {ended})",
            "每局都在五子连珠时结束，没有提前结束（共 {ended} 局）"
        )),
    };
    Ok((verdict, opponent))
}

/// Builds a shape for as long as the computer lets it. Gives the last event, and the board then.
fn play(
    exam: &Exam,
    shape: &Shape,
    then: Then,
    opponent: &mut Opponent,
) -> io::Result<(Event, Board)> {
    let mut table = exam.open()?;
    let mut has_checked = false;
    // One game must be played to its end, however slow the computer is.
    while exam.has_time() || (opponent.results.is_empty() && !exam.is_long_overdue()) {
        let board = &table.board;
        let is_allowed =
            |&at: &Square| is_quiet(board, at, Side::Black) || longest(board, at, Side::Black) == 5;
        let is_spoilt = shape.stones.iter().any(|&at| board.at(at) == Some(Side::White));
        let next = shape.stones.iter().copied().find(|&at| board.at(at).is_none());
        let idle = || idle_move(board, Side::Black, &shape.stones);
        let square = match (is_spoilt, next, then) {
            (false, Some(next), _) => Some(next).filter(is_allowed),
            // A shape that is no five is followed by one more stone, to see that the game goes on.
            (false, None, _) => idle().filter(|_| !std::mem::replace(&mut has_checked, true)),
            (true, _, Then::Leave) => None,
            (true, _, Then::Lose) => idle(),
            (true, _, Then::Win) => strong_move(board),
        };
        let Some(square) = square else { break };
        match play_stone(exam, &mut table, square) {
            Event::GoesOn(replies) => opponent.saw(&replies),
            event => return Ok((event, table.board)),
        }
    }
    Ok((Event::Dropped, table.board))
}

fn strong_move(board: &Board) -> Option<Square> {
    let game = Gomoku::from_board(board.clone(), Side::Black).ok()?;
    search::expert(&game, EFFORT).map(|report| report.best)
}

/// The five that a stone on `last` has made.
fn five_through(board: &Board, last: Square, side: Side) -> Shape {
    let run = |way| board.run(last, way, side).0;
    let line = Direction::LINES.into_iter().max_by_key(|&line| run(line) + run(-line));
    let line = line.unwrap_or(Direction::LINES[0]);
    let mut stones: Vec<Square> =
        [line, -line].into_iter().flat_map(|way| board.ray(last, way).take(run(way))).collect();
    stones.sort();
    stones.push(last);
    Shape { form: Form::Five(line, run(-line)), stones }
}
