//! `Rules:` for Gomoku against a program's computer, which may block any shape.
//!
//! The marker is Black, and builds each shape for as long as the computer lets it. Some games in
//! which the shape is blocked are played out all the same, so that each side is seen to win.

use std::io;

use super::causes::{FiveLog, no_five_cause};
use super::referee::{GomokuReferee, StoneResult};
use super::safe_moves::{is_safe, waiting_move};
use super::shapes::{TestShape, TestShapeKind, fives, near_fives};
use crate::basics::{Board, Dice, Direction, Effort, Side, Square, tr};
use crate::gomoku::{Gomoku, search};
use crate::tools::marking::judge::exam::Exam;
use crate::tools::marking::judge::opponent::OpponentLog;
use crate::tools::marking::judge::proof::ProvenFault;
use crate::tools::marking::judge::verdict::CheckVerdict;
use crate::tools::marking::rules::longest_line;

/// The games that are played out after the computer has blocked a shape.
const GAMES_PLAYED_OUT: usize = 16;
/// Enough search to beat a first opponent, in a few milliseconds a move.
const EFFORT: Effort = Effort::Positions(4000);

/// What the marker does once its shape is blocked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AfterBlock {
    Lose,
    Win,
    Leave,
}

/// Plays a game for each shape. The computer's moves and results are noted in `opponent`.
pub(super) fn check_rules(exam: &Exam, opponent: &mut OpponentLog) -> io::Result<CheckVerdict> {
    let mut log = FiveLog::default();
    let mut blocked = 0;
    for (index, shape) in shapes_to_build(exam.conventions.size()).into_iter().enumerate() {
        // A computer that blocks four shapes in five leaves nothing more to try.
        let blocks_nearly_all = blocked > GAMES_PLAYED_OUT && 5 * blocked > 4 * index;
        if blocks_nearly_all || !exam.has_time() {
            break;
        }
        if !log.is_worth_playing(&shape) {
            continue;
        }
        let after_block = if blocked >= GAMES_PLAYED_OUT {
            AfterBlock::Leave
        } else if blocked % 2 == 0 {
            AfterBlock::Lose
        } else {
            AfterBlock::Win
        };

        let (result, board) = play_game(exam, &shape, after_block, opponent)?;
        let was_blocked = is_blocked(&shape, &board);
        if was_blocked {
            blocked += 1;
        }
        match result {
            StoneResult::Won(side) => {
                opponent.add_result(Some(side));
                if side == Side::Black && !was_blocked {
                    log.add_win(shape, side);
                }
            }
            StoneResult::MissedFive { side, last_stone, fault } => {
                log.add_miss(five_through(&board, last_stone, side), side, fault);
            }
            // The other shapes are now played only to tell the cause of the missed five.
            _ if log.has_miss() => {}
            StoneResult::EndedEarly(fault) => {
                let cause = no_five_cause(exam.locale);
                return Ok(CheckVerdict::Fail(ProvenFault { cause, ..fault }));
            }
            StoneResult::Wrong(fault) => return Ok(CheckVerdict::Fail(fault)),
            StoneResult::GoesOn(_) | StoneResult::Abandoned => {}
        }
    }

    let finished = opponent.finished_games();
    if let Some(fault) = log.missed_five(exam) {
        Ok(CheckVerdict::Fail(fault))
    } else if finished == 0 {
        Ok(CheckVerdict::no_finished_game(exam.locale))
    } else {
        Ok(CheckVerdict::Pass(tr!(
            exam.locale,
            "every game ended at a five, and none sooner (games: {finished})",
            "每局都在五子连珠时结束，没有提前结束（共 {finished} 局）"
        )))
    }
}

/// All the fives, and then every third near-five, each at a place picked at random.
fn shapes_to_build(size: u8) -> Vec<TestShape> {
    let mut dice = Dice::new(0);
    let mut shapes = fives(size);
    for placements in near_fives(size).iter().step_by(3) {
        shapes.push(placements[dice.below(placements.len())].clone());
    }
    shapes
}

fn is_blocked(shape: &TestShape, board: &Board) -> bool {
    shape.stones.iter().any(|&square| board.at(square) == Some(Side::White))
}

/// Builds a shape for as long as the computer lets it. Gives the last result, and the board then.
fn play_game(
    exam: &Exam,
    shape: &TestShape,
    after_block: AfterBlock,
    opponent: &mut OpponentLog,
) -> io::Result<(StoneResult, Board)> {
    let mut referee = GomokuReferee::start(exam)?;
    let mut has_played_extra_stone = false;
    // One game must be played to its end, however slow the computer is.
    while exam.has_time() || (opponent.finished_games() == 0 && !exam.is_long_overdue()) {
        let board = &referee.game.board;
        let unplayed = shape.stones.iter().find(|&&square| board.at(square).is_none());
        let next = if is_blocked(shape, board) {
            match after_block {
                AfterBlock::Lose => waiting_move(board, Side::Black, &shape.stones),
                AfterBlock::Win => strong_move(board),
                AfterBlock::Leave => None,
            }
        } else if let Some(&square) = unplayed {
            let makes_five = longest_line(board, square, Side::Black) == 5;
            if makes_five || is_safe(board, square, Side::Black) { Some(square) } else { None }
        } else if !has_played_extra_stone {
            // A shape that is no five is followed by one more stone, to see that the game goes on.
            has_played_extra_stone = true;
            waiting_move(board, Side::Black, &shape.stones)
        } else {
            None
        };

        let Some(square) = next else { break };
        match referee.play_stone(square) {
            StoneResult::GoesOn(replies) => opponent.add_replies(&replies),
            result => return Ok((result, referee.game.board)),
        }
    }
    Ok((StoneResult::Abandoned, referee.game.board))
}

fn strong_move(board: &Board) -> Option<Square> {
    let game = Gomoku::from_board(board.clone(), Side::Black).ok()?;
    search::expert(&game, EFFORT).map(|report| report.best)
}

/// The five that `last_stone` has made: the longest line through it.
fn five_through(board: &Board, last_stone: Square, side: Side) -> TestShape {
    let stones_towards = |direction| board.run(last_stone, direction, side).0;
    let others_along =
        |direction: Direction| stones_towards(direction) + stones_towards(-direction);
    let mut direction = Direction::LINES[0];
    for other in Direction::LINES {
        if others_along(other) >= others_along(direction) {
            direction = other;
        }
    }

    let mut stones = Vec::new();
    for towards in [direction, -direction] {
        stones.extend(board.ray(last_stone, towards).take(stones_towards(towards)));
    }
    stones.sort();
    stones.push(last_stone);
    TestShape { kind: TestShapeKind::Five { direction, last: stones_towards(-direction) }, stones }
}
