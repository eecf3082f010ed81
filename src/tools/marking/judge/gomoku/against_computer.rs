//! `Rules:` for Gomoku against a program's computer, which may block any shape.
//!
//! The marker is Black, and builds each shape for as long as the computer lets it. Some games in
//! which the shape is blocked are played out all the same, so that each side is seen to win.
//! A `pass` needs a five that has won along each of the four lines.

use std::io;
use std::time::{Duration, Instant};

use super::causes::{FiveLog, no_five_cause};
use super::referee::{GomokuReferee, StoneResult};
use super::safe_moves::{is_safe, waiting_move};
use super::shapes::{TestShape, TestShapeKind, fives, near_fives};
use crate::basics::{Board, Dice, Direction, Effort, Outcome, Say, Side, Square, tr};
use crate::gomoku::{Gomoku, search};
use crate::tools::marking::judge::exam::Exam;
use crate::tools::marking::judge::opponent::OpponentLog;
use crate::tools::marking::judge::proof::ProvenFault;
use crate::tools::marking::judge::verdict::CheckVerdict;
use crate::tools::marking::rules::longest_line;

/// The games that are played out after the computer has blocked a shape.
const GAMES_PLAYED_OUT: usize = 16;
/// At least this many shapes are ready, in case a five along some line is slow to come.
const FEWEST_SHAPES: usize = 120;
/// A missed five settles the verdict, so no game to tell its cause is begun after this time.
const TIME_FOR_A_CAUSE: Duration = Duration::from_secs(10);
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
    let mut missed_at: Option<Instant> = None;
    // The lines along which a five has won, and the sides that have won.
    let mut won_lines = Vec::new();
    let mut winners = Vec::new();
    let size = exam.conventions.size();
    let mut shapes = shapes_to_build(size);
    let shapes_due = shapes.len();
    shapes.extend(spare_fives(size, shapes_due));
    for (index, shape) in shapes.into_iter().enumerate() {
        // A computer that blocks four shapes in five leaves nothing more to try.
        let blocks_nearly_all = blocked > GAMES_PLAYED_OUT && 5 * blocked > 4 * index;
        let needs_more_lines = won_lines.len() < Direction::LINES.len() && !log.has_miss();
        let is_cause_overdue = missed_at.is_some_and(|time| time.elapsed() > TIME_FOR_A_CAUSE);
        if (blocks_nearly_all && !needs_more_lines) || is_cause_overdue || !exam.may_go_on() {
            break;
        }
        let lacks_its_line = shape.direction().is_some_and(|line| !won_lines.contains(&line));
        let is_needed = index < shapes_due || (needs_more_lines && lacks_its_line);
        if !is_needed || !log.is_worth_playing(&shape) {
            continue;
        }
        let after_block = if blocked >= GAMES_PLAYED_OUT && !needs_more_lines {
            AfterBlock::Leave
        } else if blocked % 2 == 0 {
            AfterBlock::Lose
        } else {
            AfterBlock::Win
        };

        let (result, board) = play_game(exam, &shape, after_block, &won_lines, opponent)?;
        let was_blocked = is_blocked(&shape, &board);
        if was_blocked {
            blocked += 1;
        }
        match result {
            StoneResult::Won(side) => {
                opponent.add_result(Outcome::Win(side));
                winners.push(side);
                if let Some(line) = line_of_five(&board, side) {
                    if !won_lines.contains(&line) {
                        won_lines.push(line);
                    }
                }
                if side == Side::Black && !was_blocked {
                    log.add_win(shape, side);
                }
            }
            StoneResult::MissedFive { side, last_stone, fault } => {
                missed_at.get_or_insert_with(Instant::now);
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

    match log.missed_five(exam) {
        Some(fault) => Ok(CheckVerdict::Fail(fault)),
        None => Ok(verdict_without_fault(exam, &won_lines, &winners)),
    }
}

/// The verdict when every game was right. `winners` has the winner of each game.
fn verdict_without_fault(exam: &Exam, won_lines: &[Direction], winners: &[Side]) -> CheckVerdict {
    let locale = exam.locale;
    let finished = winners.len();
    if let Some(line) = Direction::LINES.iter().find(|line| !won_lines.contains(line)) {
        let name = line.say(locale);
        return CheckVerdict::Unknown(tr!(
            locale,
            "no game came to a five along a {name} (games: {finished}); if two people can play, choose that with --start",
            "没有一局下出 {name} 的五连（共 {finished} 局）；如果程序有双人模式，请用 --start 选择"
        ));
    }
    if !winners.contains(&Side::Black) {
        exam.note_not_checked(tr!(locale, "a win by the person", "玩家获胜的情形"));
    }
    if !winners.contains(&Side::White) {
        exam.note_not_checked(tr!(locale, "a win by the computer", "电脑获胜的情形"));
    }
    exam.note_not_checked(tr!(
        locale,
        "the fives and near-fives that its computer blocked; six in a line, forbidden moves and a draw",
        "被电脑挡住的五连和近似棋形；长连、禁手与和棋"
    ));
    CheckVerdict::Pass(tr!(
        locale,
        "every game ended at a five, and none sooner (games: {finished})",
        "每局都在五子连珠时结束，没有提前结束（共 {finished} 局）"
    ))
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

/// On a small board there are so few shapes that a computer may block all those of one line. These
/// are the same fives in other orders, to follow the `shapes_due`.
fn spare_fives(size: u8, shapes_due: usize) -> Vec<TestShape> {
    let mut dice = Dice::new(0);
    let count = FEWEST_SHAPES.saturating_sub(shapes_due);
    let mut spares: Vec<TestShape> = fives(size).into_iter().cycle().take(count).collect();
    for shape in &mut spares {
        // The last stone keeps its place, which the shape's kind names.
        dice.shuffle(&mut shape.stones[..4]);
    }
    spares
}

fn is_blocked(shape: &TestShape, board: &Board) -> bool {
    shape.stones.iter().any(|&square| board.at(square) == Some(Side::White))
}

/// Builds a shape for as long as the computer lets it. Gives the last result, and the board then.
fn play_game(
    exam: &Exam,
    shape: &TestShape,
    after_block: AfterBlock,
    won_lines: &[Direction],
    opponent: &mut OpponentLog,
) -> io::Result<(StoneResult, Board)> {
    let mut referee = GomokuReferee::start(exam)?;
    let mut has_played_extra_stone = false;
    while exam.may_go_on() {
        let board = &referee.game.board;
        let unplayed = shape.stones.iter().find(|&&square| board.at(square).is_none());
        let next = if let Some(square) = referee.game.forced_move() {
            Some(square)
        } else if is_blocked(shape, board) {
            match after_block {
                AfterBlock::Lose => losing_move(board, won_lines, &shape.stones),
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

/// A move that lets the computer win. Its threes and fours along the `won_lines` are blocked for as
/// long as there is another line, so that it has to make its five along that.
fn losing_move(board: &Board, won_lines: &[Direction], reserved: &[Square]) -> Option<Square> {
    let mut block = None;
    let mut longest = 3;
    if won_lines.len() < Direction::LINES.len() {
        for square in board.empty_squares() {
            for &line in won_lines {
                let length = length_along(board, square, line, Side::White);
                if length > longest && is_safe(board, square, Side::Black) {
                    longest = length;
                    block = Some(square);
                }
            }
        }
    }
    block.or_else(|| waiting_move(board, Side::Black, reserved))
}

/// How many stones in a row `side` would have along a `line`, with one on `square`.
fn length_along(board: &Board, square: Square, line: Direction, side: Side) -> usize {
    board.run(square, line, side).0 + 1 + board.run(square, -line, side).0
}

/// The line along which `side` has won, unless there may be several. If the last board was not
/// printed, the five still lacks a stone.
fn line_of_five(board: &Board, side: Side) -> Option<Direction> {
    for stone in [Some(side), None] {
        let mut lines = Direction::LINES.to_vec();
        lines.retain(|&line| {
            let mut squares = board.squares().filter(|&square| board.at(square) == stone);
            squares.any(|square| length_along(board, square, line, side) >= 5)
        });
        match lines[..] {
            [] => continue,
            [line] => return Some(line),
            _ => return None,
        }
    }
    None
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
