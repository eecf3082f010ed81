//! Refereeing one game of Reversi: each move is typed, and each board is held against the rules.
//!
//! A program that shows nothing after a move is not yet at fault. It may be waiting for a typed
//! pass or for Enter, or it may have taken the move for that Enter. So when a game stalls, the
//! referee types each of these before it judges.

use std::collections::{HashSet, VecDeque};

use super::causes::{stall_cause, wrong_board_fault};
use super::endings::{TestGameEnd, has_new_words, judge_ending};
use super::passes::{PassSearch, Passer};
use super::plans::GamePlan;
use crate::basics::{Board, Side, Square};
use crate::reversi::rules::valid_moves;
use crate::tools::marking::drive::{Answer, State, TestGame};
use crate::tools::marking::expected_board::{ExpectedBoard, computer_could_end_game};
use crate::tools::marking::judge::exam::Exam;
use crate::tools::marking::judge::opponent::OpponentLog;
use crate::tools::marking::judge::proof::ProvenFault;
use crate::tools::marking::rules::{after_flips, can_move, is_over, piece_count};

/// What one game hands on to the next.
pub(super) struct ReversiNotes {
    person_pass: PassSearch,
    computer_pass: PassSearch,
    /// The words that the program uses while a game goes on. Any other may announce its end.
    pub usual_words: HashSet<String>,
    pub opponent: OpponentLog,
    /// Who passed, for each pass so far.
    pub passers: Vec<Passer>,
    /// A game has rightly ended in a deadlock.
    pub has_seen_deadlock: bool,
}

impl ReversiNotes {
    pub fn new(exam: &Exam) -> ReversiNotes {
        ReversiNotes {
            person_pass: PassSearch::new(exam, Passer::Person),
            computer_pass: PassSearch::new(exam, Passer::Computer),
            usual_words: HashSet::new(),
            opponent: OpponentLog::default(),
            passers: Vec::new(),
            has_seen_deadlock: false,
        }
    }

    pub fn pass_search(&mut self, passer: Passer) -> &mut PassSearch {
        match passer {
            Passer::Person => &mut self.person_pass,
            Passer::Computer => &mut self.computer_pass,
        }
    }

    /// Whether a game has gone wrong at a pass, and no way to pass has been found since.
    pub fn is_searching_for_pass(&self) -> bool {
        self.person_pass.is_under_way() || self.computer_pass.is_under_way()
    }
}

/// How far a typed move has got in a program that does not yet ask for the next.
struct MoveProgress {
    /// The position after the move and any replies that have been printed.
    board: Board,
    /// The program has printed that position.
    is_printed: bool,
    /// The program's computer is to move there.
    awaits_computer: bool,
    /// The person must pass there, or may have to after the computer's move.
    person_may_pass: bool,
}

/// A position at which the program has stopped going on.
struct Stall {
    board: Board,
    /// The proof as it stood before any further line was typed.
    first_fault: ProvenFault,
    /// The lines that may yet make the program go on.
    lines_to_try: VecDeque<String>,
}

/// The referee of one game. A method that gives `Err` has found that the game ends there.
pub(super) struct ReversiReferee<'a, 'b> {
    exam: &'b Exam<'a>,
    notes: &'b mut ReversiNotes,
    game: &'b mut TestGame<'a>,
    /// Who passed last, until a move has been seen to follow.
    last_passer: Option<Passer>,
}

impl<'a, 'b> ReversiReferee<'a, 'b> {
    pub fn new(
        exam: &'b Exam<'a>,
        notes: &'b mut ReversiNotes,
        game: &'b mut TestGame<'a>,
    ) -> Self {
        ReversiReferee { exam, notes, game, last_passer: None }
    }

    /// Plays a game to its end, or until `most_lines` have been typed.
    pub fn play(&mut self, plan: GamePlan, most_lines: usize) -> TestGameEnd {
        let mut is_mirrored = false;
        let mut is_first_try = true;
        while self.game.run.typed.len() < most_lines && self.exam.may_go_on() {
            let board = &self.game.board;
            if piece_count(board) == 4 {
                // In the usual start, the upper left disc is white.
                let upper_left = board.size() / 2 - 1;
                is_mirrored = board.at(Square::new(upper_left, upper_left)) == Some(Side::Black);
            }
            let Some(square) = plan.choose(board, self.game.turn, is_mirrored) else { break };
            self.game.type_move(square);
            if is_first_try && self.game.ignored_first_move() {
                self.game.swap_sides();
            } else if let Err(end) = self.follow_move(square) {
                return end;
            }
            is_first_try = false;
        }
        TestGameEnd::Abandoned
    }

    /// Follows what comes of the move just typed, until it is a person's turn again.
    fn follow_move(&mut self, square: Square) -> Result<(), TestGameEnd> {
        let mut stall: Option<Stall> = None;
        // How many boards the answer held when the latest line was typed.
        let mut earlier_boards = 0;
        loop {
            let has_typed_more = stall.is_some();
            let has_tried_all = stall.as_ref().is_some_and(|stall| stall.lines_to_try.is_empty());
            let answer = self.game.answer();
            let goes_on = self.game.state().is_listening() && !answer.has_restarted;

            // The usual case: the move and its replies are printed, and the program asks again.
            let printed = match self.check_boards(square, &answer, has_typed_more)? {
                Some(expected) if goes_on && !expected.awaits_reply => {
                    self.accept(expected, !has_tried_all);
                    return Ok(());
                }
                printed => printed,
            };

            // Some programs show a board only to a side that can move. After a pass, though, the
            // move may have been taken for the Enter that the program was waiting for.
            let after = self.game.board_after(square);
            let other_must_pass = !can_move(&after, !self.game.turn) && !is_over(&after);
            let has_no_new_board = printed.is_none() && answer.boards.len() == earlier_boards;
            let move_was_read = self.last_passer.is_none() || has_tried_all;
            if goes_on && other_must_pass && has_no_new_board && move_was_read {
                self.accept(ExpectedBoard::exactly(after), false);
                return Ok(());
            }

            // The game has stalled. Each new position gets the whole list of lines again.
            let progress = self.progress(after, printed);
            let fault = self.stall_fault(square, &progress);
            if progress.person_may_pass && goes_on {
                self.last_passer = Some(Passer::Person);
            }
            let mut current = match stall {
                Some(stall) if stall.board == progress.board => stall,
                _ => Stall {
                    board: progress.board.clone(),
                    first_fault: fault.clone(),
                    lines_to_try: self.lines_to_try(square, &progress),
                },
            };
            match current.lines_to_try.pop_front() {
                Some(line) if goes_on => self.game.type_as_move(&line, progress.awaits_computer),
                _ => {
                    let first_fault = current.first_fault;
                    return Err(self.judge_stall(&progress, has_typed_more, first_fault, fault));
                }
            }
            earlier_boards = answer.boards.len();
            stall = Some(current);
        }
    }

    /// Holds the boards of an answer against the rules. Gives the position that the last one shows,
    /// or `None` if the move has not appeared. A wrong, unreadable or final board ends the game.
    fn check_boards(
        &mut self,
        square: Square,
        answer: &Answer,
        has_typed_more: bool,
    ) -> Result<Option<ExpectedBoard>, TestGameEnd> {
        let mut last = None;
        for printed in &answer.boards {
            let expected = self.game.expected_after(square, printed);
            if expected.wrong_squares == 0 && is_over(&expected.board) {
                self.notes.opponent.add_replies(&expected.replies);
                return Err(self.judge_ending(&expected.board, has_typed_more));
            }
            last = Some((printed, expected));
        }
        if answer.is_garbled {
            // The result may be written over the last board.
            let after = self.game.board_after(square);
            if is_over(&after) {
                return Err(self.judge_ending(&after, has_typed_more));
            }
            return Err(TestGameEnd::Abandoned);
        }
        let Some((printed, expected)) = last else { return Ok(None) };

        if expected.is_ambiguous {
            Err(TestGameEnd::Abandoned)
        } else if expected.wrong_squares == 0 {
            Ok(Some(expected))
        } else if printed.agrees_with(&self.game.board) {
            Ok(None)
        } else {
            match wrong_board_fault(self.exam, self.game, square, &answer.boards) {
                Some(fault) => Err(self.end_with_fault(fault)),
                None => Err(TestGameEnd::Abandoned),
            }
        }
    }

    /// Takes the game on to a person's next turn. If the move `showed_at_once`, then whatever was
    /// typed for a pass before it was right.
    fn accept(&mut self, expected: ExpectedBoard, showed_at_once: bool) {
        if let Some(passer) = self.last_passer.take() {
            if showed_at_once {
                self.notes.pass_search(passer).is_settled = true;
            }
        }
        self.notes.usual_words.extend(self.game.answer_words());
        self.notes.opponent.add_replies(&expected.replies);

        let has_computer = self.game.has_computer();
        let other_passes = if has_computer {
            expected.replies.is_empty()
        } else {
            !can_move(&expected.board, !self.game.turn)
        };
        self.game.advance(expected.board);
        if other_passes {
            let passer = if has_computer { Passer::Computer } else { Passer::Person };
            let search = self.notes.pass_search(passer);
            if let Some(line) = search.line(&self.game.board, &self.game.conventions) {
                self.game.type_as_move(&line, false);
            }
            self.last_passer = Some(passer);
            self.notes.passers.push(passer);
        } else if expected.replies.len() > 1 {
            // The person has passed between each two of the computer's moves.
            self.last_passer = Some(Passer::Person);
            self.notes.passers.extend(vec![Passer::Person; expected.replies.len() - 1]);
        }
    }

    /// `after` is the board that the typed move leaves, and `printed` any that the program has shown.
    fn progress(&self, after: Board, printed: Option<ExpectedBoard>) -> MoveProgress {
        let is_printed = printed.is_some();
        let awaits_computer = match &printed {
            Some(expected) => expected.awaits_reply,
            None => self.game.has_computer() && can_move(&after, Side::White),
        };
        let board = match printed {
            Some(expected) => expected.board,
            None => after,
        };
        let person_may_pass = awaits_computer && person_may_have_to_pass(&board);
        MoveProgress { board, is_printed, awaits_computer, person_may_pass }
    }

    /// What is typed at a stall: a pass if one may be due, Enter, and then the move again if it has
    /// not appeared, or else a second Enter.
    fn lines_to_try(&self, square: Square, progress: &MoveProgress) -> VecDeque<String> {
        let mut lines = VecDeque::new();
        if progress.person_may_pass {
            lines.extend(self.notes.person_pass.line(&progress.board, &self.game.conventions));
        }
        lines.push_back(String::new());
        if progress.is_printed {
            lines.push_back(String::new());
        } else {
            lines.push_back(self.game.conventions.write(square));
        }
        lines
    }

    /// The fault that a stall would be, if the program went no further.
    fn stall_fault(&self, square: Square, progress: &MoveProgress) -> ProvenFault {
        let board = &progress.board;
        let is_at_pass = self.last_passer.is_some()
            || !can_move(board, Side::Black)
            || !can_move(board, Side::White);
        let cause = stall_cause(self.exam, self.game, square, progress.is_printed, is_at_pass);
        ProvenFault::with_last_board(self.game, cause, board, self.exam.locale)
    }

    /// Judges a stall that no line has ended.
    fn judge_stall(
        &mut self,
        progress: &MoveProgress,
        has_typed_more: bool,
        first_fault: ProvenFault,
        last_fault: ProvenFault,
    ) -> TestGameEnd {
        if is_over(&progress.board) {
            return self.judge_ending(&progress.board, has_typed_more);
        }
        let has_left_game = self.game.has_exited() || self.game.answer().has_restarted;
        if progress.awaits_computer {
            let may_be_thinking = match self.game.state() {
                State::Stuck => !has_typed_more,
                State::Quiet => !progress.person_may_pass,
                _ => false,
            };
            if may_be_thinking {
                self.exam.note_unanswered_move();
                return TestGameEnd::Abandoned;
            }
            // The computer may have ended the game with a move that it did not print.
            let may_have_announced_end =
                has_typed_more && has_new_words(self.game, &self.notes.usual_words);
            if (may_have_announced_end || has_left_game)
                && computer_could_end_game(&progress.board, Side::White)
            {
                return TestGameEnd::Right(None);
            }
        }
        // The first proof is the shorter, but only the last shows that the program has left the game.
        self.end_with_fault(if has_left_game { last_fault } else { first_fault })
    }

    fn judge_ending(&mut self, board: &Board, has_typed_more: bool) -> TestGameEnd {
        let ReversiNotes { person_pass, usual_words, .. } = &self.notes;
        judge_ending(self.exam, self.game, board, person_pass, usual_words, has_typed_more)
    }

    fn end_with_fault(&self, fault: ProvenFault) -> TestGameEnd {
        // After a pass, a move that does not come is more likely the program's doing.
        if self.last_passer.is_none() && self.game.may_have_missed_square() {
            self.exam.note_missed_square();
            return TestGameEnd::Abandoned;
        }
        match self.last_passer {
            Some(passer) => TestGameEnd::WrongAtPass(fault, passer),
            None => TestGameEnd::Wrong(fault),
        }
    }
}

/// Whether the person must pass on `board`, or may have to after the computer's next move.
fn person_may_have_to_pass(board: &Board) -> bool {
    for square in valid_moves(board, Side::White) {
        if !can_move(&after_flips(board, square, Side::White), Side::Black) {
            return true;
        }
    }
    !can_move(board, Side::Black)
}
