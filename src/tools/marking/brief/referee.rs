//! Refereeing one game by the brief. [`read_moves`] judges the boards of each answer. This file
//! judges how the program stands after them: whether it asks for a move, or ends the game.

use std::collections::HashSet;
use std::mem;

use super::board::note_missing_board;
use super::ending::{ends_program, missed_ending_cause, result_reader, wrong_result};
use super::findings::{Findings, fault_with_output};
use super::moves::{NextStep, read_moves, what_follows};
use super::opponent::no_move_fault;
use super::words::{is_question, speaks_of_pass, squares_in};
use crate::basics::{Outcome, Side, Square, tr};
use crate::tools::marking::drive::{State, TestGame};
use crate::tools::marking::judge::{Exam, GamePlan, ProvenFault, what_it_did};
use crate::tools::marking::report::Check;
use crate::tools::marking::rules::{COMPUTER, MarkedGame, outcome_by_discs};

/// How a game stands when the program has answered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameStanding {
    GoesOn,
    /// The game is over, and the program knows it.
    Ended,
    /// The game cannot be followed any further.
    Stopped,
}

pub(super) struct BriefReferee<'a, 'b> {
    exam: &'b Exam<'a>,
    findings: &'b mut Findings,
    pub game: TestGame<'a>,
    /// A side passed in the answer to the last move.
    follows_pass: bool,
    /// The lines printed before the present answer. A title or a prompt announces no result.
    earlier_lines: HashSet<String>,
}

impl<'a, 'b> BriefReferee<'a, 'b> {
    /// Takes over a game in which a person is to make the next move.
    pub fn new(exam: &'b Exam<'a>, findings: &'b mut Findings, game: TestGame<'a>) -> Self {
        BriefReferee { exam, findings, game, follows_pass: false, earlier_lines: HashSet::new() }
    }

    /// Types the `script`'s moves. Where it has none that is legal, the `plan` chooses one.
    pub fn play(&mut self, script: &[Square], plan: Option<GamePlan>) -> GameStanding {
        for index in 0..self.game.board.squares().count() {
            let legal_moves = self.game.legal_moves();
            let square = match (script.get(index), plan) {
                (Some(square), _) if legal_moves.contains(square) => Some(*square),
                (_, Some(plan)) => plan.choose(&self.game.board, self.game.turn, false),
                _ => None,
            };
            let Some(square) = square else { break };
            if self.findings.has_hung || !self.exam.may_go_on() {
                break;
            }
            self.earlier_lines.extend(self.game.answer_text());
            self.game.type_move(square);
            let standing = self.follow_answer(Some(square));
            if standing != GameStanding::GoesOn {
                return standing;
            }
        }
        GameStanding::Stopped
    }

    /// Follows the first move of a game that the computer has started.
    pub fn follow_computers_start(&mut self) -> GameStanding {
        self.follow_answer(None)
    }

    /// The lines of the present answer that the program has not printed before.
    pub fn new_lines(&self) -> Vec<String> {
        let mut lines = self.game.answer_text();
        lines.retain(|line| !self.earlier_lines.contains(line));
        lines
    }

    fn follow_answer(&mut self, typed: Option<Square>) -> GameStanding {
        if self.game.state() == &State::Stuck {
            self.findings.has_hung = true;
        }
        let is_garbled = self.game.answer().is_garbled;
        let Some(notes) = read_moves(self.exam, self.findings, &mut self.game, typed) else {
            return GameStanding::Stopped;
        };
        let follows_pass = mem::replace(&mut self.follows_pass, notes.has_pass);
        self.check_announcements(&notes.computer_moves);

        let awaits_reply = self.game.has_computer() && notes.next == NextStep::MoveBy(COMPUTER);
        let awaits_board = notes.unseen_move.is_some() || awaits_reply;
        if awaits_board && is_garbled && !self.game.state().has_broken_down() {
            return GameStanding::Stopped;
        }
        if let Some(square) = notes.unseen_move {
            return self.judge_unseen_move(square, follows_pass);
        }
        match notes.next {
            NextStep::End(outcome) => self.judge_ending(outcome),
            NextStep::MoveBy(side) if self.has_announced_end() => self.judge_early_end(side),
            NextStep::MoveBy(_) if awaits_reply => self.judge_missing_reply(notes.has_idle_board),
            NextStep::MoveBy(side) => self.await_move(side),
        }
    }

    fn check_announcements(&mut self, computer_moves: &[Square]) {
        let lines = self.game.answer_text();
        let named: Vec<Square> = lines.iter().flat_map(|line| squares_in(line)).collect();
        if let Some(square) = computer_moves.iter().find(|it| !named.contains(it)) {
            let cause = tr!(
                self.exam.locale,
                "the computer plays {square}, but does not say {square}",
                "电脑下在了 {square}，却没有输出 {square}"
            );
            self.add_fault(Check::Announcements, cause);
        }
    }

    /// Judges an answer in which no board shows the typed move.
    fn judge_unseen_move(&mut self, square: Square, follows_pass: bool) -> GameStanding {
        let locale = self.exam.locale;
        let name = self.exam.name(square);
        let mover = self.game.turn;
        let after = self.game.board_after(square);
        if let NextStep::End(outcome) = what_follows(self.game.kind(), &after, mover, Some(square))
        {
            if self.has_announced_end() {
                note_missing_board(self.findings, &self.game, self.exam.locale);
                self.game.board = after;
                return self.judge_ending(outcome);
            }
        }

        // In a game that has been going well, only the test of a typed square can refuse it.
        let was_refused = self.game.kind() == MarkedGame::Reversi
            && self.findings.moves_shown > 0
            && !follows_pass;
        if !self.game.state().is_listening() {
            let did = what_it_did(self.game.state(), locale);
            let cause = tr!(
                locale,
                "after the legal move {name} it {did}",
                "输入合法的{name}之后程序{did}"
            );
            self.add_fault(Check::Rules, cause);
        } else if was_refused {
            let cause = tr!(locale, "the legal move {name} is refused", "合法的{name}被拒绝了");
            self.add_fault(Check::IllegalMoves, cause);
        } else {
            let cause = tr!(
                locale,
                "no board shows the legal move {name}: it is refused, or the board is not printed",
                "合法的{name}没有出现在棋盘上：它被拒绝了，或者之后没有打印棋盘"
            );
            self.add_fault(Check::Rules, cause);
        }
        GameStanding::Stopped
    }

    /// Judges an answer that stops where the computer is to move.
    fn judge_missing_reply(&mut self, has_idle_board: bool) -> GameStanding {
        let locale = self.exam.locale;
        if !self.game.state().is_listening() {
            let did = what_it_did(self.game.state(), locale);
            self.add_computer_fault(tr!(
                locale,
                "at the computer's turn it {did}",
                "轮到电脑走时程序{did}"
            ));
            return GameStanding::Stopped;
        }

        // A Reversi computer that never moves or passes is unwritten, and says nothing of the rules.
        let is_unwritten = self.game.kind() == MarkedGame::Reversi
            && self.findings.computer_moves == 0
            && !self.game.answer_text().iter().any(|line| speaks_of_pass(line));
        if has_idle_board || is_unwritten {
            self.add_computer_fault(tr!(
                locale,
                "the computer's turn puts nothing on the board",
                "轮到电脑走，棋盘上却没有多出棋子"
            ));
            let next = what_follows(self.game.kind(), &self.game.board, COMPUTER, None);
            // In Reversi the game goes on, since it has yet to show the rules.
            if self.game.kind() == MarkedGame::Reversi && next == NextStep::MoveBy(!COMPUTER) {
                return GameStanding::GoesOn;
            }
        } else if !self.game.legal_moves().is_empty() {
            let cause = tr!(
                locale,
                "the computer has a move, but its turn is skipped",
                "电脑有棋可下，却被跳过了"
            );
            self.add_fault(Check::Rules, cause);
        } else {
            let cause = tr!(
                locale,
                "the person has no move and must pass automatically, but the program waits for input",
                "玩家无子可下，应当自动停一手，程序却在等待输入"
            );
            self.add_fault(Check::Rules, cause);
        }
        GameStanding::Stopped
    }

    /// Judges an answer after which a person is to move for `side`.
    fn await_move(&mut self, side: Side) -> GameStanding {
        if self.game.state().is_listening() {
            self.game.turn = side;
            return GameStanding::GoesOn;
        }
        let locale = self.exam.locale;
        let did = what_it_did(self.game.state(), locale);
        let cause =
            tr!(locale, "the game is not over, but it {did}", "对局还没有结束，程序就{did}");
        self.add_fault(Check::Rules, cause);
        GameStanding::Stopped
    }

    /// Whether the program has given a result and left the game.
    fn has_announced_end(&self) -> bool {
        let lines = self.new_lines();
        let has_left = match self.game.kind() {
            MarkedGame::Reversi => {
                !self.game.state().is_listening() || lines.iter().any(|line| is_question(line))
            }
            MarkedGame::Gomoku => !self.game.state().is_listening(),
        };
        has_left && result_reader(&self.game).outcome(&lines).is_some()
    }

    /// Judges a program that ends the game where `side` is to move.
    fn judge_early_end(&mut self, side: Side) -> GameStanding {
        let kind = self.game.kind();
        let board = &self.game.board;
        let ends_game = |&square: &Square| {
            let after = kind.after_move(board, square, side);
            matches!(what_follows(kind, &after, side, Some(square)), NextStep::End(_))
        };
        if self.game.computer() == Some(side) && kind.legal_moves(board, side).iter().any(ends_game)
        {
            note_missing_board(self.findings, &self.game, self.exam.locale);
            return GameStanding::Stopped;
        }

        let locale = self.exam.locale;
        let (cause, outcome) = match kind {
            MarkedGame::Reversi => (
                tr!(
                    locale,
                    "the game ends while a side can still move: a side with no move passes",
                    "还有一方有棋可下，对局就结束了：无子可下的一方应当停一手"
                ),
                outcome_by_discs(board),
            ),
            MarkedGame::Gomoku => (
                tr!(
                    locale,
                    "the game ends with no five, and with empty cells left",
                    "没有五子连珠，棋盘也没有下满，对局就结束了"
                ),
                Outcome::Win(!side),
            ),
        };
        self.add_fault(Check::Rules, cause);
        // The result can still be right for the board on which the program stopped.
        if wrong_result(&self.game, &self.new_lines(), outcome, locale).is_none() {
            self.findings.outcomes.push(outcome);
        }
        GameStanding::Ended
    }

    /// Judges the answer to the last move of a game.
    fn judge_ending(&mut self, outcome: Outcome) -> GameStanding {
        let locale = self.exam.locale;
        let kind = self.game.kind();
        let lines = self.new_lines();
        // The proof is taken now, before `ends_program` types anything more.
        let proof = fault_with_output(&self.game, String::new(), locale);
        let has_left = match kind {
            MarkedGame::Reversi => {
                self.game.has_exited() || lines.iter().any(|line| is_question(line))
            }
            MarkedGame::Gomoku => ends_program(&mut self.game),
        };
        if !has_left && result_reader(&self.game).outcome(&lines).is_none() {
            let cause = missed_ending_cause(&self.game, outcome, locale);
            self.findings.add_fault(Check::Rules, ProvenFault { cause, ..proof });
            return GameStanding::Stopped;
        }

        self.findings.outcomes.push(outcome);
        if let Some(cause) = wrong_result(&self.game, &lines, outcome, locale) {
            self.findings.add_fault(Check::Result, ProvenFault { cause, ..proof });
        } else if !has_left && kind == MarkedGame::Gomoku {
            let did = what_it_did(self.game.state(), locale);
            let cause = tr!(
                locale,
                "after the result it must end, but it {did}",
                "宣布胜负之后应当退出，程序却{did}"
            );
            self.add_fault(Check::Result, cause);
        }
        GameStanding::Ended
    }

    fn add_fault(&mut self, check: Check, cause: String) {
        self.findings.add_fault(check, fault_with_output(&self.game, cause, self.exam.locale));
    }

    fn add_computer_fault(&mut self, cause: String) {
        self.findings
            .add_fault(Check::Opponent, no_move_fault(&self.game, cause, self.exam.locale));
    }
}
