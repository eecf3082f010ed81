//! What every check is given: the program, how to play it, and the time that is left.
//!
//! A `pass` needs the whole check. So a check notes here each limit that it meets, and
//! [`Exam::conclude`] turns what would have been a `pass` into `unknown`.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::io;
use std::time::{Duration, Instant};

use super::proof::ProvenFault;
use super::verdict::{CheckResult, CheckVerdict};
use crate::basics::{Dice, Locale, Square, tr};
use crate::tools::marking::drive::{Hints, IoConventions, THINKING_TIME, TestGame, TestedProgram};
use crate::tools::marking::rules::edge_count;

/// A check is given up when the computer has left this many moves unanswered.
const MOST_UNANSWERED_MOVES: usize = 3;

/// What is known of the question "play again?". The games of `Rules:` test it, and it counts
/// under `Bad input:`.
pub(super) enum PlayAgainTest {
    /// This many finished games could not be repeated.
    Undecided {
        tries: usize,
    },
    /// After each game so far, the program has waited for input.
    Waits,
    Right,
    Wrong(ProvenFault),
}

/// The marking of one program whose conventions are known.
pub(crate) struct Exam<'a> {
    pub program: &'a TestedProgram,
    pub conventions: IoConventions,
    pub hints: &'a Hints,
    pub locale: Locale,
    /// The time that each check may take.
    time: Duration,
    progress: RefCell<CheckProgress>,
    pub(super) play_again: RefCell<PlayAgainTest>,
    /// How many legal moves hang the program, once some have. It is slow to see that again.
    pub(super) moves_to_hang: Cell<Option<usize>>,
    /// The squares on which a legal move has gone wrong. Tests of a mistake keep away from them.
    pub(super) bad_squares: RefCell<Vec<Square>>,
    /// Why the check that was concluded last was cut short, if it was.
    pub(super) last_limit: Cell<Option<String>>,
}

/// What is known of the check that is under way, apart from its verdict.
struct CheckProgress {
    started_at: Instant,
    has_run_out_of_time: bool,
    unanswered_moves: usize,
    has_missed_square: bool,
    not_checked: Vec<String>,
}

impl CheckProgress {
    fn new() -> CheckProgress {
        CheckProgress {
            started_at: Instant::now(),
            has_run_out_of_time: false,
            unanswered_moves: 0,
            has_missed_square: false,
            not_checked: Vec::new(),
        }
    }
}

impl<'a> Exam<'a> {
    pub fn new(
        program: &'a TestedProgram,
        conventions: IoConventions,
        hints: &'a Hints,
        time: Duration,
        locale: Locale,
    ) -> Exam<'a> {
        Exam {
            program,
            conventions,
            hints,
            locale,
            time,
            progress: RefCell::new(CheckProgress::new()),
            play_again: RefCell::new(PlayAgainTest::Undecided { tries: 0 }),
            moves_to_hang: Cell::new(None),
            bad_squares: RefCell::default(),
            last_limit: Cell::new(None),
        }
    }

    /// Whether the check may go on. Ask only when there is more to do: after a no, it cannot pass.
    pub fn may_go_on(&self) -> bool {
        let mut progress = self.progress.borrow_mut();
        if progress.started_at.elapsed() >= self.time {
            progress.has_run_out_of_time = true;
        }
        !progress.has_run_out_of_time && progress.unanswered_moves < MOST_UNANSWERED_MOVES
    }

    /// Notes a move that the computer did not answer within its limits. It may only be slow, so
    /// the check can neither fail for that nor pass.
    pub(super) fn note_unanswered_move(&self) {
        self.progress.borrow_mut().unanswered_moves += 1;
    }

    /// Notes that a square could not be chosen, with a cursor or from a list. The marker may be to
    /// blame, so the check can neither fail for that nor pass.
    pub(super) fn note_missed_square(&self) {
        self.progress.borrow_mut().has_missed_square = true;
    }

    pub(super) fn has_missed_square(&self) -> bool {
        self.progress.borrow().has_missed_square
    }

    /// Notes something that this program gives no way to try, in words that follow "Not checked:".
    pub(super) fn note_not_checked(&self, what: String) {
        let not_checked = &mut self.progress.borrow_mut().not_checked;
        if !not_checked.contains(&what) {
            not_checked.push(what);
        }
    }

    /// Ends a check with its `verdict`, which only stands if it is a `fail` or the check was whole.
    /// The next check starts with the whole time again.
    pub fn conclude(&self, verdict: CheckVerdict) -> CheckResult {
        let progress = self.progress.replace(CheckProgress::new());
        let limit = self.limit_met(&progress);
        let mut result = CheckResult::new(verdict);
        if let (None, Some(reason)) = (result.fault(), &limit) {
            result.verdict = CheckVerdict::Unknown(reason.clone());
        }
        result.not_checked = progress.not_checked;
        self.last_limit.set(limit);
        result
    }

    /// Why a check was cut short, if it was.
    fn limit_met(&self, progress: &CheckProgress) -> Option<String> {
        if progress.has_run_out_of_time {
            let seconds = self.time.as_secs_f64();
            Some(tr!(
                self.locale,
                "time ran out after {seconds} s, with no fault found so far; raise --time",
                "{seconds} 秒的时间已用完，到此为止没有发现错误；请调大 --time"
            ))
        } else if progress.unanswered_moves > 0 {
            let seconds = THINKING_TIME.as_secs();
            Some(tr!(
                self.locale,
                "its computer made no move within {seconds} s, or printed too much, so it is very slow or caught in a loop; no other fault was found",
                "电脑在 {seconds} 秒内没有落子或者输出过多，可能非常慢，也可能陷入了死循环；没有发现其他错误"
            ))
        } else if progress.has_missed_square && self.conventions.move_list.is_some() {
            Some(tr!(
                self.locale,
                "a legal move was not found among those that it offers; no other fault was found",
                "在程序列出的选项中没有找到某个合法的着法；没有发现其他错误"
            ))
        } else if progress.has_missed_square {
            Some(tr!(
                self.locale,
                "its cursor does not always put a stone where it is steered, and may jump over stones; no other fault was found",
                "棋子有时没有落在光标应到的位置，光标可能会跳过棋子；没有发现其他错误"
            ))
        } else {
            None
        }
    }

    /// Forgets what has gone wrong so far, for another build of the program.
    pub fn forget_faults(&self) {
        self.play_again.replace(PlayAgainTest::Undecided { tries: 0 });
        self.moves_to_hang.set(None);
        self.bad_squares.take();
    }

    /// Starts a game on a fresh run of the program.
    pub fn new_game(&self) -> io::Result<TestGame<'a>> {
        TestGame::start(self.program, &self.conventions)
    }

    /// Typed text, in quotation marks and on one line, for use in a message.
    pub fn quote_typed(&self, text: &str) -> String {
        self.locale.quote(&text.replace('\n', " "))
    }

    /// A square as the student would type it, for use in a message.
    pub fn name(&self, square: Square) -> String {
        self.quote_typed(&self.conventions.write(square))
    }

    pub(super) fn names(&self, squares: &[Square]) -> String {
        let names: Vec<String> = squares.iter().map(|&square| self.name(square)).collect();
        names.join(&tr!(self.locale, ", ", "、"))
    }
}

/// A legal move for a check that only needs the game to go on. It is always the same in the same
/// position. If it can, it keeps off the edges, where faults gather, and off the main diagonal.
pub(crate) fn safe_move(game: &TestGame) -> Option<Square> {
    safe_move_away_from(game, &[])
}

/// The same for a program that goes wrong on some `bad_squares`, and so may do near them too.
pub(super) fn safe_move_away_from(game: &TestGame, bad_squares: &[Square]) -> Option<Square> {
    let mut moves = game.legal_moves();
    Dice::new(moves.len() as u64).shuffle(&mut moves);
    moves.into_iter().min_by_key(|&square| {
        let is_on_edge = edge_count(square, game.board.size()) > 0;
        let distances = bad_squares
            .iter()
            .map(|bad| bad.row.abs_diff(square.row) + bad.column.abs_diff(square.column));
        (is_on_edge, Reverse(distances.min()), square.row == square.column)
    })
}
