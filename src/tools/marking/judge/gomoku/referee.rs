//! Refereeing a game of Gomoku, one stone at a time.
//!
//! A win shows without words: the program exits, starts afresh or takes no further stone.

use std::io;

use super::causes::{
    breakdown_cause, misplaced_stone_cause, missing_reply_cause, plays_on_cause,
    refused_square_cause,
};
use super::safe_moves::{makes_two_threats, may_be_foul, waiting_move};
use crate::basics::{Board, Side, Square};
use crate::tools::marking::drive::{State, TestGame};
use crate::tools::marking::expected_board::{ComputerMove, ExpectedBoard};
use crate::tools::marking::judge::exam::Exam;
use crate::tools::marking::judge::play_again::test_play_again;
use crate::tools::marking::judge::proof::ProvenFault;
use crate::tools::marking::rules::{edge_count, longest_line};
use crate::tools::marking::screen::PrintedCell;

/// What came of a move.
pub(super) enum StoneResult {
    /// The game goes on, after these replies of the computer.
    GoesOn(Vec<ComputerMove>),
    /// This side made five, and the game ended.
    Won(Side),
    /// The game went on after a five. Unless the program announced a win, the fault has no cause
    /// yet, as other games must show it.
    MissedFive {
        side: Side,
        last_stone: Square,
        fault: ProvenFault,
    },
    /// The game ended with no five. This fault has no cause yet either.
    EndedEarly(ProvenFault),
    Wrong(ProvenFault),
    /// Nothing more can be learnt from this game.
    Abandoned,
}

/// A move that has been typed, and the program's answer to it.
struct TypedStone {
    square: Square,
    side: Side,
    /// The board with this stone, before any reply.
    board_after: Board,
    /// The position that the program has printed, if it has printed a right one.
    shown: Option<ExpectedBoard>,
    /// The program asks for input, and has not started afresh.
    goes_on: bool,
}

/// A line of five stones or more.
struct WinningLine {
    side: Side,
    last_stone: Square,
    length: usize,
}

/// The referee of one game.
pub(super) struct GomokuReferee<'a, 'b> {
    exam: &'b Exam<'a>,
    pub game: TestGame<'a>,
    /// For how many more moves a foul may be the reason why the game ends.
    moves_under_foul: usize,
}

impl<'a, 'b> GomokuReferee<'a, 'b> {
    /// Starts a game on a fresh run of the program.
    pub fn start(exam: &'b Exam<'a>) -> io::Result<Self> {
        Ok(GomokuReferee { exam, game: exam.new_game()?, moves_under_foul: 0 })
    }

    /// Types a move for the side whose turn it is, and judges the answer.
    pub fn play_stone(&mut self, square: Square) -> StoneResult {
        let side = self.game.turn;
        // A program that has ended the game at a foul may still seem to ask for one more move, or
        // for one more round.
        // Where the program puts down the first stone itself, it is White that has started.
        let board = &self.game.board;
        let has_started = board.count(side) == board.count(!side);
        if may_be_foul(board, square, side)
            || (has_started && makes_two_threats(board, square, side))
        {
            self.moves_under_foul = if self.game.conventions.plays_in_rounds { 4 } else { 2 };
        }
        let foul_may_have_ended_game = self.moves_under_foul > 0;
        self.moves_under_foul = self.moves_under_foul.saturating_sub(1);

        let answer = self.game.type_move(square);
        let mut stone = TypedStone {
            square,
            side,
            board_after: self.game.board_after(square),
            shown: None,
            goes_on: self.game.state().is_listening() && !answer.has_restarted,
        };
        let mut is_unreadable = answer.is_garbled;
        let mut wrong_board = None;
        if let Some(printed) = answer.boards.last() {
            if self.game.may_have_missed_square() {
                self.exam.note_missed_square();
                return StoneResult::Abandoned;
            }
            let is_old_board =
                printed.at(square) == PrintedCell::Empty && printed.agrees_with(&self.game.board);
            if !is_old_board {
                let expected = self.game.expected_after(square, printed);
                if expected.is_ambiguous {
                    is_unreadable = true;
                } else if expected.wrong_squares > 0 {
                    wrong_board = Some(printed);
                } else {
                    stone.shown = Some(expected);
                }
            }
        }

        // The first move of a round is taken on trust. The board after the second will show it.
        let has_no_new_board = stone.shown.is_none() && wrong_board.is_none() && !is_unreadable;
        if self.game.next_move_is_unseen() && has_no_new_board && stone.goes_on {
            stone.shown = Some(ExpectedBoard::exactly(stone.board_after.clone()));
        }

        if let Some(line) = self.winning_line(&stone) {
            return self.judge_five(&stone, line);
        }
        let may_be_thinking = self.awaits_computer(&stone) && self.game.state().is_runaway();
        let is_nearly_full = stone.board_after.empty_squares().count() <= 1;
        if may_be_thinking {
            self.exam.note_unanswered_move();
        }
        if is_unreadable || may_be_thinking || is_nearly_full {
            return StoneResult::Abandoned;
        }
        if let Some(printed) = wrong_board {
            let cause = misplaced_stone_cause(self.exam, square, &stone.board_after, printed);
            return StoneResult::Wrong(self.fault(cause, &stone.board_after));
        }
        match stone.shown {
            Some(shown) if stone.goes_on && !shown.awaits_reply => {
                self.game.advance(shown.board);
                StoneResult::GoesOn(shown.replies)
            }
            _ => self.judge_stall(&stone, foul_may_have_ended_game),
        }
    }

    /// The five that the typed stone has made, or else one that the computer's reply has.
    fn winning_line(&self, stone: &TypedStone) -> Option<WinningLine> {
        let length = longest_line(&self.game.board, stone.square, stone.side);
        if length >= 5 {
            return Some(WinningLine { side: stone.side, last_stone: stone.square, length });
        }
        let reply = stone.shown.as_ref()?.replies.first()?;
        let length = longest_line(&reply.board_before, reply.square, !stone.side);
        if length >= 5 {
            return Some(WinningLine { side: !stone.side, last_stone: reply.square, length });
        }
        None
    }

    /// Judges whether the program has ended the game at a five.
    fn judge_five(&mut self, stone: &TypedStone, line: WinningLine) -> StoneResult {
        let board = match &stone.shown {
            Some(shown) => &shown.board,
            None => &stone.board_after,
        };
        let mut fault = self.fault(String::new(), board);
        let state = self.game.state().clone();
        // A program that breaks down has seen the five only if it has said so first.
        if state.has_broken_down() && self.game.new_message().is_none() {
            if matches!(state, State::Crashed(_)) {
                fault.cause = breakdown_cause(self.exam, stone.square, &state);
                return StoneResult::Wrong(fault);
            } else if self.awaits_computer(stone) {
                self.exam.note_unanswered_move();
                return StoneResult::Abandoned;
            }
        }
        let message = if stone.goes_on { self.game.new_message() } else { None };
        test_play_again(self.exam, &self.game);
        if stone.shown.is_some() {
            self.game.advance(board.clone());
        }
        let plays_on = stone.goes_on && self.takes_another_stone();

        if line.length > 5 {
            // Under some rules six do not win.
            StoneResult::Abandoned
        } else if !plays_on {
            StoneResult::Won(line.side)
        } else if stone.shown.is_some() {
            // The proof includes the stone that should not have been taken.
            fault.typed = self.game.run.typed.clone();
            if self.game.conventions.plays_in_rounds {
                fault = self.fault(String::new(), &self.game.board);
            }
            if let Some(message) = message {
                fault.cause = plays_on_cause(self.exam, line.last_stone, &message);
            }
            StoneResult::MissedFive { side: line.side, last_stone: line.last_stone, fault }
        } else {
            self.judge_refusal(stone.square, fault)
        }
    }

    /// Judges a move that made no five, and after which the game did not go on as it should.
    fn judge_stall(&mut self, stone: &TypedStone, foul_may_have_ended_game: bool) -> StoneResult {
        let board = &stone.board_after;
        let awaits_computer = self.awaits_computer(stone);
        // The computer's winning move may go unprinted.
        let computer_may_have_won = awaits_computer && winning_moves(board, !stone.side) > 0;
        let state = self.game.state().clone();
        let has_broken_down = !state.is_listening() && !self.game.has_exited();
        if has_broken_down && !computer_may_have_won {
            let cause = breakdown_cause(self.exam, stone.square, &state);
            return StoneResult::Wrong(self.fault(cause, board));
        }

        let fault = self.fault(String::new(), board);
        if stone.shown.is_some() {
            self.game.board = board.clone();
        }
        // The first stone may be taken for an Enter that the program was waiting for.
        let plays_on = stone.goes_on && (self.takes_another_stone() || self.takes_another_stone());
        let may_be_thinking = awaits_computer && state == State::Quiet && !computer_may_have_won;
        // A computer that cannot block two fives may resign.
        let may_have_resigned = self.game.has_computer() && winning_moves(board, stone.side) > 1;

        if may_be_thinking && !foul_may_have_ended_game {
            self.exam.note_unanswered_move();
        }
        if foul_may_have_ended_game || may_be_thinking {
            StoneResult::Abandoned
        } else if plays_on && stone.shown.is_some() {
            let cause = missing_reply_cause(self.exam, stone.square);
            StoneResult::Wrong(ProvenFault { cause, ..fault })
        } else if plays_on {
            self.judge_refusal(stone.square, fault)
        } else if computer_may_have_won {
            StoneResult::Won(!stone.side)
        } else if may_have_resigned {
            StoneResult::Abandoned
        } else {
            StoneResult::EndedEarly(fault)
        }
    }

    /// Judges a program that has not taken the empty `square`, but takes another.
    fn judge_refusal(&self, square: Square, fault: ProvenFault) -> StoneResult {
        // With no labels, what looks like the board's edge may be only its frame.
        let layout = &self.exam.conventions.layout;
        if edge_count(square, layout.size()) > 0 && !layout.is_labelled() {
            return StoneResult::Abandoned;
        }
        StoneResult::Wrong(ProvenFault { cause: refused_square_cause(self.exam, square), ..fault })
    }

    /// Whether the program has a computer, whose reply to `stone` has not been seen.
    fn awaits_computer(&self, stone: &TypedStone) -> bool {
        self.game.has_computer() && stone.shown.as_ref().is_none_or(|shown| shown.awaits_reply)
    }

    /// Types one more move, and says whether its stone appears beside all those that were there.
    fn takes_another_stone(&mut self) -> bool {
        if self.game.conventions.plays_in_rounds {
            return self.takes_another_round();
        }
        let Some(square) = waiting_move(&self.game.board, self.game.turn, &[]) else {
            return false;
        };
        let mut boards = self.game.type_move(square).boards;
        let is_covered =
            boards.last().is_some_and(|printed| printed.at(square) == PrintedCell::Unknown);
        if self.game.conventions.has_cursor() && is_covered {
            // What is on the square may be only the cursor.
            self.game.start_new_answer();
            self.game.step_aside();
            boards = Vec::from_iter(self.game.last_board());
        }
        let board = &self.game.board;
        boards.iter().any(|printed| {
            let keeps_stones = printed.differences(board).iter().all(|&at| board.at(at).is_none());
            keeps_stones && printed.at(square) != PrintedCell::Empty
        })
    }

    /// The same for a whole round. A program may look for a five only when a round is over, so one
    /// that has begun is finished first.
    fn takes_another_round(&mut self) -> bool {
        let moves = if self.game.turn == Side::White { 3 } else { 2 };
        for _ in 0..moves {
            let Some(square) = waiting_move(&self.game.board, self.game.turn, &[]) else {
                return false;
            };
            self.game.type_move(square);
            self.game.advance(self.game.board_after(square));
        }
        self.game.last_board().is_some_and(|printed| printed.agrees_with(&self.game.board))
    }

    fn fault(&self, cause: String, expected: &Board) -> ProvenFault {
        ProvenFault::with_last_board(&self.game, cause, expected, self.exam.locale)
    }
}

/// The number of squares on which `side` would make five.
pub(super) fn winning_moves(board: &Board, side: Side) -> usize {
    board.empty_squares().filter(|&square| longest_line(board, square, side) >= 5).count()
}
