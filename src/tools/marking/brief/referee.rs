//! Refereeing one game by the brief, which wants a board after every move.
//!
//! So each printed board shows one move, and a wrong board can be blamed on whoever made that move.
//! The referee then believes the board and plays on. That is how the rules can be judged in spite
//! of a broken computer, and the result in spite of a wrong flip.

use std::collections::HashSet;
use std::mem;

use super::ending::{ends_program, outcome_by_discs, result_reader, wrong_result};
use super::findings::{Findings, fault_with_output};
use super::opponent::{classic_move, wrong_choice_cause};
use super::words::{is_question, squares_in};
use crate::basics::{Board, Outcome, Side, Square, tr};
use crate::tools::marking::drive::{State, TestGame};
use crate::tools::marking::expected_board::ExpectedBoard;
use crate::tools::marking::judge::{Exam, GamePlan, ProvenFault, flips_cause, what_it_did};
use crate::tools::marking::report::Check;
use crate::tools::marking::rules::{MarkedGame, can_move, longest_line};
use crate::tools::marking::screen::{PrintedBoard, PrintedCell};

const COMPUTER: Side = Side::White;

/// How a game stands when the program has answered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameStanding {
    GoesOn,
    /// The game is over, and the program knows it.
    Ended,
    /// The game cannot be followed any further.
    Stopped,
}

/// What the rules say comes next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NextStep {
    MoveBy(Side),
    End(Outcome),
}

/// What the boards of one answer have shown so far.
#[derive(Default)]
struct AnswerNotes {
    /// The typed move, until a board shows it.
    unseen_move: Option<Square>,
    computer_moves: Vec<Square>,
    /// The computer's turn brought a board with nothing new on it.
    has_idle_board: bool,
    has_pass: bool,
}

pub(super) struct BriefReferee<'a, 'b> {
    exam: &'b Exam<'a>,
    findings: &'b mut Findings,
    pub game: TestGame<'a>,
    /// What follows the position on `game.board`.
    next: NextStep,
    notes: AnswerNotes,
    /// The lines printed before the present answer. A title or a prompt announces no result.
    earlier_lines: HashSet<String>,
}

impl<'a, 'b> BriefReferee<'a, 'b> {
    /// Takes over a game in which a person is to make the next move.
    pub fn new(exam: &'b Exam<'a>, findings: &'b mut Findings, game: TestGame<'a>) -> Self {
        BriefReferee {
            exam,
            findings,
            next: NextStep::MoveBy(game.turn),
            game,
            notes: AnswerNotes::default(),
            earlier_lines: HashSet::new(),
        }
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
        self.next = NextStep::MoveBy(COMPUTER);
        self.follow_answer(None)
    }

    /// The lines of the present answer that the program has not printed before.
    pub fn new_lines(&self) -> Vec<String> {
        let mut lines = self.game.answer_text();
        lines.retain(|line| !self.earlier_lines.contains(line));
        lines
    }

    fn follow_answer(&mut self, typed: Option<Square>) -> GameStanding {
        let fresh_notes = AnswerNotes { unseen_move: typed, ..AnswerNotes::default() };
        let follows_pass = mem::replace(&mut self.notes, fresh_notes).has_pass;
        self.findings.has_hung |= self.game.state() == &State::Stuck;
        let answer = self.game.answer();
        for printed in &answer.boards {
            let can_go_on = match self.notes.unseen_move {
                Some(square) => self.follow_typed_move(square, printed),
                None => self.follow_later_board(printed),
            };
            if !can_go_on {
                return GameStanding::Stopped;
            }
        }
        self.check_announcements();

        let awaits_board = self.notes.unseen_move.is_some() || self.is_computers_turn();
        if awaits_board && answer.is_garbled && !self.game.state().has_broken_down() {
            return GameStanding::Stopped;
        }
        if let Some(square) = self.notes.unseen_move {
            return self.judge_unseen_move(square, follows_pass);
        }
        match self.next {
            NextStep::End(outcome) => self.judge_ending(outcome),
            NextStep::MoveBy(side) if self.has_announced_end() => self.judge_early_end(side),
            NextStep::MoveBy(_) if self.is_computers_turn() => self.judge_missing_reply(),
            NextStep::MoveBy(side) => self.await_move(side),
        }
    }

    fn is_computers_turn(&self) -> bool {
        self.game.has_computer() && self.next == NextStep::MoveBy(COMPUTER)
    }

    /// Takes `board` as the position after a move by `mover`, which was on `square` if that is known.
    fn advance(&mut self, board: Board, mover: Side, square: Option<Square>) {
        self.next = what_follows(self.game.kind(), &board, mover, square);
        if self.next == NextStep::MoveBy(mover) {
            self.findings.passers.push(!mover);
            self.notes.has_pass = true;
        }
        self.game.board = board;
    }

    /// Reads a board that should show the typed move. Says whether the game can be followed on.
    fn follow_typed_move(&mut self, square: Square, printed: &PrintedBoard) -> bool {
        let locale = self.exam.locale;
        let mover = self.game.turn;
        let before = self.game.board.clone();
        let after = self.game.board_after(square);
        // In Gomoku an unknown symbol is the new stone with a mark on it. In Reversi it is a hint.
        let is_marked = printed.at(square) == PrintedCell::Unknown;
        if printed.agrees_with(&before) && !(is_marked && self.game.kind() == MarkedGame::Gomoku) {
            return true;
        }
        if printed.at(square) == PrintedCell::Empty {
            let name = self.exam.name(square);
            let cause = tr!(
                locale,
                "{name} changes the board, but leaves that square empty",
                "下{name}后棋盘变了，该位置却没有棋子"
            );
            self.add_board_fault(Check::Rules, cause, &after, printed);
            return false;
        }

        self.notes.unseen_move = None;
        self.findings.moves_shown += 1;
        let is_with_reply = self.game.has_computer()
            && what_follows(self.game.kind(), &after, mover, Some(square))
                == NextStep::MoveBy(COMPUTER)
            && !printed.agrees_with(&after)
            && self.game.expected_after(square, printed).wrong_squares == 0;
        if is_with_reply {
            self.note_missing_board();
            self.advance(after, mover, Some(square));
            return self.follow_later_board(printed);
        }
        if !printed.agrees_with(&after) {
            let cause = self.wrong_board_cause(square, mover, &after, printed);
            self.add_board_fault(Check::Rules, cause, &after, printed);
        }
        self.advance(printed.to_board(|unknown| after.at(unknown)), mover, Some(square));
        true
    }

    /// Reads a board that comes after the typed move's. It shows a move of the computer, or repeats
    /// the last board. Says whether the game can be followed on.
    fn follow_later_board(&mut self, printed: &PrintedBoard) -> bool {
        let before = self.game.board.clone();
        if !self.is_computers_turn() {
            if printed.agrees_with(&before) {
                return true;
            }
            let cause = tr!(
                self.exam.locale,
                "the board changes although it is not the computer's turn: the turn or the end of the game is judged wrongly",
                "没有轮到电脑走，棋盘却变了：轮到谁走或者对局是否结束，判断有误"
            );
            self.add_board_fault(Check::Rules, cause, &before, printed);
            return false;
        }

        let nearest = ExpectedBoard::nearest(self.game.kind(), before, Some(COMPUTER), printed);
        if nearest.wrong_squares > 0 {
            self.follow_wrong_reply(printed);
            return true;
        }
        self.notes.has_idle_board = nearest.replies.is_empty();
        if nearest.replies.len() > 1 {
            self.note_missing_board();
        }
        for reply in &nearest.replies {
            // The order of several moves on one board is only a guess.
            if nearest.replies.len() == 1 {
                self.judge_choice(reply.square, printed);
            }
            let after = self.game.kind().after_move(&self.game.board, reply.square, COMPUTER);
            self.advance(after, COMPUTER, Some(reply.square));
        }
        true
    }

    /// Reads a board of the computer's that no legal move explains.
    fn follow_wrong_reply(&mut self, printed: &PrintedBoard) {
        let kind = self.game.kind();
        let before = self.game.board.clone();
        let shown = printed.to_board(|unknown| before.at(unknown));
        // The squares that have gained a stone or lost one.
        let mut changed: Vec<Square> = before.squares().collect();
        changed.retain(|&square| before.at(square).is_some() != shown.at(square).is_some());

        let mut played = None;
        match changed[..] {
            [square] if before.at(square).is_none() => {
                played = Some(square);
                self.judge_choice(square, printed);
                if kind.legal_moves(&before, COMPUTER).contains(&square) {
                    let after = kind.after_move(&before, square, COMPUTER);
                    let cause = self.wrong_board_cause(square, COMPUTER, &after, printed);
                    self.add_board_fault(Check::Rules, cause, &after, printed);
                }
            }
            [] => self.add_computer_fault(tr!(
                self.exam.locale,
                "the computer plays on an occupied square",
                "电脑下在了已有棋子的位置"
            )),
            _ => self.add_computer_fault(tr!(
                self.exam.locale,
                "the computer's turn changes more than one move would: try moves on a copy of the board",
                "电脑走一步，棋盘的变化却不止一步：试下应当在棋盘的副本上进行"
            )),
        }
        self.advance(shown, COMPUTER, played);
    }

    /// Holds the computer's move in the present position against the classic opponent's.
    fn judge_choice(&mut self, played: Square, printed: &PrintedBoard) {
        self.notes.computer_moves.push(played);
        let kind = self.game.kind();
        let board = &self.game.board;
        let Some(classic) = classic_move(kind, board) else { return };
        self.findings.computer_moves += 1;
        if played != classic {
            let cause = wrong_choice_cause(kind, board, played, classic, self.exam.locale);
            let expected = kind.after_move(board, classic, COMPUTER);
            self.add_board_fault(Check::Opponent, cause, &expected, printed);
        }
    }

    fn check_announcements(&mut self) {
        let lines = self.game.answer_text();
        let named: Vec<Square> = lines.iter().flat_map(|line| squares_in(line)).collect();
        if let Some(square) = self.notes.computer_moves.iter().find(|it| !named.contains(it)) {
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
                self.note_missing_board();
                self.advance(after, mover, Some(square));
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
    fn judge_missing_reply(&mut self) -> GameStanding {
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

        // A Reversi computer that never moves is unwritten, and says nothing of the rules.
        let is_unwritten =
            self.game.kind() == MarkedGame::Reversi && self.findings.computer_moves == 0;
        if self.notes.has_idle_board || is_unwritten {
            self.add_computer_fault(tr!(
                locale,
                "the computer's turn puts nothing on the board",
                "轮到电脑走，棋盘上却没有多出棋子"
            ));
            self.next = what_follows(self.game.kind(), &self.game.board, COMPUTER, None);
            if self.next == NextStep::MoveBy(!COMPUTER) {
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
        if self.is_computers_turn() && kind.legal_moves(board, side).iter().any(ends_game) {
            self.note_missing_board();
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
        let lines = self.new_lines();
        self.findings.outcomes.push(outcome);
        if let Some(cause) = wrong_result(&self.game, &lines, outcome, locale) {
            self.add_fault(Check::Result, cause);
        }

        let cause = tr!(locale, "the game is over, but it goes on", "对局已经结束，程序却还在继续");
        let plays_on = fault_with_output(&self.game, cause, locale);
        let has_result = result_reader(&self.game).outcome(&lines).is_some();
        let has_left = match self.game.kind() {
            MarkedGame::Reversi => {
                self.game.has_exited() || lines.iter().any(|line| is_question(line))
            }
            MarkedGame::Gomoku => ends_program(&mut self.game),
        };
        if !has_left && !has_result {
            self.findings.add_fault(Check::Rules, plays_on);
            return GameStanding::Stopped;
        }
        if !has_left && self.game.kind() == MarkedGame::Gomoku {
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

    /// Notes a move that had no board of its own. A program that draws over its old board may have
    /// shown one, so it is given the benefit of the doubt.
    fn note_missing_board(&mut self) {
        if !self.game.answer_pages().iter().any(|page| page.is_whole_screen) {
            let cause = tr!(
                self.exam.locale,
                "the board must be printed after every move, the person's and the computer's",
                "每走一步都要打印棋盘，玩家和电脑的都一样"
            );
            self.add_fault(Check::Board, cause);
        }
    }

    /// Why the move of `mover` on `square` should have led to `expected`, and not to `printed`.
    fn wrong_board_cause(
        &self,
        square: Square,
        mover: Side,
        expected: &Board,
        printed: &PrintedBoard,
    ) -> String {
        if self.game.kind() == MarkedGame::Reversi {
            return flips_cause(self.exam, &self.game.board, square, mover, expected, printed);
        }
        tr!(
            self.exam.locale,
            "{} must add one stone of the mover's colour, and change nothing else",
            "下{}应当只多出行棋方的一个棋子，别处不变",
            self.exam.name(square)
        )
    }

    fn add_fault(&mut self, check: Check, cause: String) {
        self.findings.add_fault(check, fault_with_output(&self.game, cause, self.exam.locale));
    }

    fn add_board_fault(
        &mut self,
        check: Check,
        cause: String,
        due: &Board,
        printed: &PrintedBoard,
    ) {
        let fault =
            ProvenFault::with_boards(&self.game, cause, due, Some(printed), self.exam.locale);
        self.findings.add_fault(check, fault);
    }

    /// Notes a turn of the computer's that was no move at all.
    fn add_computer_fault(&mut self, mut cause: String) {
        if let Some(classic) = classic_move(self.game.kind(), &self.game.board) {
            cause += &tr!(
                self.exam.locale,
                "; the classic opponent plays {classic}",
                "；经典对手下在 {classic}"
            );
        }
        self.add_fault(Check::Opponent, cause);
    }
}

/// Who moves after `mover` has played, on `square` if that is known, or how the game has come out.
fn what_follows(kind: MarkedGame, board: &Board, mover: Side, square: Option<Square>) -> NextStep {
    match kind {
        MarkedGame::Reversi if can_move(board, !mover) => NextStep::MoveBy(!mover),
        MarkedGame::Reversi if can_move(board, mover) => NextStep::MoveBy(mover),
        MarkedGame::Reversi => NextStep::End(outcome_by_discs(board)),
        MarkedGame::Gomoku => match square {
            Some(square) if longest_line(board, square, mover) >= 5 => {
                NextStep::End(Outcome::Win(mover))
            }
            _ if board.is_full() => NextStep::End(Outcome::Draw),
            _ => NextStep::MoveBy(!mover),
        },
    }
}
