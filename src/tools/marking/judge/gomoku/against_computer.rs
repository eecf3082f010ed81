//! `Rules:` for Gomoku against a program's computer, which may block any shape.
//!
//! The marker is Black. First it builds each shape for as long as the computer lets it. Then it
//! plays whole games: for a win of each side's, and for the fives at the edges that are still missing.

use std::io;
use std::time::{Duration, Instant};

use super::causes::{FiveLog, no_five_cause};
use super::coverage::FiveCoverage;
use super::referee::{GomokuReferee, StoneResult, winning_moves};
use super::safe_moves::{is_safe, waiting_move};
use super::shapes::{TestShape, TestShapeKind, fives, near_fives};
use crate::basics::{Board, Dice, Direction, Effort, Outcome, Say, Side, Square, tr};
use crate::gomoku::{Gomoku, search};
use crate::tools::marking::judge::exam::Exam;
use crate::tools::marking::judge::opponent::OpponentLog;
use crate::tools::marking::judge::proof::ProvenFault;
use crate::tools::marking::judge::verdict::CheckVerdict;
use crate::tools::marking::rules::{edge_count, longest_line, piece_count};

/// No more fives are built once the computer has blocked this many in a row.
const MOST_BLOCKED_FIVES: usize = 8;
/// How often a near-five that wraps round an edge is begun.
const TRIES_FOR_A_WRAP: usize = 6;
/// The games that are played for a win of each side's.
const GAMES_FOR_EACH_SIDE: usize = 5;
/// The search for the missing kinds of five ends after this many games, or this many moves.
const GAMES_FOR_COVERAGE: usize = 100;
const MOVES_FOR_COVERAGE: usize = 600;
/// A missed five settles the verdict, so no game to tell its cause is begun after this time.
const TIME_FOR_A_CAUSE: Duration = Duration::from_secs(10);
/// Enough search to beat a first opponent, in a few milliseconds a move.
const EFFORT: Effort = Effort::Positions(4000);

/// What the marker plays for in one game.
#[derive(Clone, Copy)]
enum GameGoal<'a> {
    /// The game is left once the computer has blocked the shape.
    Build(&'a TestShape),
    Win,
    Lose,
    /// A kind of five that has not yet won.
    MissingFive,
}

/// The games so far, and what they have shown.
struct TestGames<'a, 'b> {
    exam: &'b Exam<'a>,
    opponent: &'b mut OpponentLog,
    dice: Dice,
    log: FiveLog,
    coverage: FiveCoverage,
    winners: Vec<Side>,
    moves_typed: usize,
    /// When the first five was missed.
    missed_at: Option<Instant>,
    /// Any fault other than a missed five.
    fault: Option<ProvenFault>,
}

/// Plays the test games. The computer's moves and results are noted in `opponent`.
pub(super) fn check_rules(exam: &Exam, opponent: &mut OpponentLog) -> io::Result<CheckVerdict> {
    let size = exam.conventions.size();
    let mut games = TestGames {
        exam,
        opponent,
        dice: Dice::new(0),
        log: FiveLog::default(),
        coverage: FiveCoverage::new(size),
        winners: Vec::new(),
        moves_typed: 0,
        missed_at: None,
        fault: None,
    };

    let mut blocked_in_a_row = 0;
    for shape in fives(size) {
        if blocked_in_a_row < MOST_BLOCKED_FIVES && games.log.is_worth_playing(&shape) {
            let board = games.play(GameGoal::Build(&shape))?;
            blocked_in_a_row = if is_blocked(&shape, &board) { blocked_in_a_row + 1 } else { 0 };
        }
    }
    for placements in near_fives(size).iter().step_by(3) {
        games.build_near_five(placements)?;
    }
    for _ in 0..GAMES_FOR_EACH_SIDE {
        games.play(GameGoal::Lose)?;
        games.play(GameGoal::Win)?;
    }
    let most_moves = games.moves_typed + MOVES_FOR_COVERAGE;
    for _ in 0..GAMES_FOR_COVERAGE {
        let is_done = games.coverage.missing_count() == 0 || games.log.has_miss();
        if is_done || games.moves_typed >= most_moves {
            break;
        }
        games.play(GameGoal::MissingFive)?;
    }
    Ok(games.verdict())
}

impl TestGames<'_, '_> {
    /// Builds a near-five at a place picked at random. One that wraps round an edge is tried again,
    /// in another order, if it is blocked.
    fn build_near_five(&mut self, placements: &[TestShape]) -> io::Result<()> {
        for _ in 0..TRIES_FOR_A_WRAP {
            if self.log.has_miss() {
                break;
            }
            let mut shape = placements[self.dice.below(placements.len())].clone();
            if shape.kind == TestShapeKind::Wrapped {
                self.dice.shuffle(&mut shape.stones);
            }
            let board = self.play(GameGoal::Build(&shape))?;
            if shape.kind != TestShapeKind::Wrapped || !is_blocked(&shape, &board) {
                break;
            }
        }
        Ok(())
    }

    /// Plays one game, unless the verdict is settled, and notes how it came out. Gives its last board.
    fn play(&mut self, goal: GameGoal) -> io::Result<Board> {
        let is_cause_overdue = self.missed_at.is_some_and(|time| time.elapsed() > TIME_FOR_A_CAUSE);
        if self.fault.is_some() || is_cause_overdue || !self.exam.may_go_on() {
            return Ok(Board::empty(self.exam.conventions.size()));
        }
        let (result, board) = self.play_moves(goal)?;
        match result {
            // The program may have missed Black's five, and ended the game with its own.
            StoneResult::Won(Side::Black) if winning_moves(&board, Side::White) > 0 => {}
            StoneResult::Won(side) => {
                self.opponent.add_result(Outcome::Win(side));
                self.winners.push(side);
                self.coverage.add_win(&board, side);
                let is_in_five = |&square: &Square| {
                    board.at(square) != Some(!side) && longest_line(&board, square, side) >= 5
                };
                if let Some(stone) = board.squares().find(is_in_five) {
                    self.log.add_win(five_through(&board, stone, side), side);
                }
            }
            StoneResult::MissedFive { side, last_stone, fault } => {
                self.missed_at.get_or_insert_with(Instant::now);
                self.log.add_miss(five_through(&board, last_stone, side), side, fault);
            }
            // The other games are now played only to tell the cause of the missed five.
            _ if self.log.has_miss() => {}
            StoneResult::EndedEarly(_) if may_be_called_a_draw(&board) => {}
            StoneResult::EndedEarly(fault) => {
                self.fault = Some(ProvenFault { cause: no_five_cause(self.exam.locale), ..fault });
            }
            StoneResult::Wrong(fault) => self.fault = Some(fault),
            StoneResult::GoesOn(_) | StoneResult::Abandoned => {}
        }
        Ok(board)
    }

    /// Plays until the game ends or the goal is out of reach. Gives the last result, and the board then.
    fn play_moves(&mut self, goal: GameGoal) -> io::Result<(StoneResult, Board)> {
        let mut referee = GomokuReferee::start(self.exam)?;
        let mut last_move = None;
        while self.exam.may_go_on() {
            let board = &referee.game.board;
            let next = match (referee.game.forced_move(), goal) {
                (Some(square), _) => Some(square),
                (None, GameGoal::Build(shape)) => building_move(shape, board, last_move),
                // A first stone at random makes each game a new one.
                (None, GameGoal::Win | GameGoal::Lose) if last_move.is_none() => {
                    self.dice.pick(&inner_squares(board))
                }
                (None, GameGoal::Win) => strong_move(board),
                (None, GameGoal::Lose) => waiting_move(board, Side::Black, &[]),
                (None, GameGoal::MissingFive) => self.coverage.choose(board, &mut self.dice),
            };
            let Some(square) = next else { break };
            last_move = Some(square);
            self.moves_typed += 1;
            match referee.play_stone(square) {
                StoneResult::GoesOn(replies) => self.opponent.add_replies(&replies),
                StoneResult::Won(side) => {
                    // The last board may not have been printed.
                    let mut board = referee.game.board;
                    board.put(square, Side::Black);
                    return Ok((StoneResult::Won(side), board));
                }
                result => return Ok((result, referee.game.board)),
            }
        }
        Ok((StoneResult::Abandoned, referee.game.board))
    }

    fn verdict(self) -> CheckVerdict {
        let exam = self.exam;
        let locale = exam.locale;
        if let Some(fault) = self.fault.or(self.log.missed_five(exam)) {
            return CheckVerdict::Fail(fault);
        }
        let finished = self.winners.len();
        if let Some(line) = self.coverage.missing_line() {
            let name = line.say(locale);
            return CheckVerdict::Unknown(tr!(
                locale,
                "no game came to a five along a {name} (games: {finished}); if two people can play, choose that with --start",
                "没有一局下出 {name} 的五连（共 {finished} 局）；如果程序有双人模式，请用 --start 选择"
            ));
        }
        if !self.winners.contains(&Side::Black) {
            exam.note_not_checked(tr!(locale, "a win by the person", "玩家获胜的情形"));
        }
        if !self.winners.contains(&Side::White) {
            exam.note_not_checked(tr!(locale, "a win by the computer", "电脑获胜的情形"));
        }
        let missing = self.coverage.missing_count();
        if missing > 0 {
            exam.note_not_checked(tr!(
                locale,
                "{missing} of the 16 ways in which a five can touch an edge",
                "五连碰到棋盘边缘的 16 种情形中的 {missing} 种"
            ));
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
}

/// The next stone of a shape that has not been blocked.
fn building_move(shape: &TestShape, board: &Board, last_move: Option<Square>) -> Option<Square> {
    if is_blocked(shape, board) {
        return None;
    }
    if let Some(&square) = shape.stones.iter().find(|&&square| board.at(square).is_none()) {
        let makes_five = longest_line(board, square, Side::Black) == 5;
        return if makes_five || is_safe(board, square, Side::Black) { Some(square) } else { None };
    }
    // A shape that is no five is followed by one more stone, to see that the game goes on.
    let was_just_finished = last_move.is_some_and(|square| shape.stones.contains(&square));
    if was_just_finished { waiting_move(board, Side::Black, &shape.stones) } else { None }
}

fn is_blocked(shape: &TestShape, board: &Board) -> bool {
    shape.stones.iter().any(|&square| board.at(square) == Some(Side::White))
}

/// A program may call a draw before the board is full, but not while half of it is empty.
fn may_be_called_a_draw(board: &Board) -> bool {
    piece_count(board) >= board.empty_squares().count()
}

fn inner_squares(board: &Board) -> Vec<Square> {
    board.empty_squares().filter(|&square| edge_count(square, board.size()) == 0).collect()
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
