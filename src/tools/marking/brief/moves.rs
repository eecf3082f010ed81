//! Reading the moves off the boards of one answer. The brief wants a board after every move.
//!
//! So a wrong board can be blamed on whoever made that move. The board is then believed, and the
//! game goes on. That is how the rules can be judged in spite of a broken computer, and the result
//! in spite of a wrong flip.

use super::board::note_missing_board;
use super::findings::Findings;
use super::opponent::{classic_move, no_move_fault, wrong_choice_cause};
use crate::basics::{Board, Outcome, Side, Square, tr};
use crate::tools::marking::drive::TestGame;
use crate::tools::marking::expected_board::ExpectedBoard;
use crate::tools::marking::judge::{Exam, ProvenFault, flips_cause};
use crate::tools::marking::report::Check;
use crate::tools::marking::rules::{
    COMPUTER, MarkedGame, can_move, longest_line, outcome_by_discs,
};
use crate::tools::marking::screen::{PrintedBoard, PrintedCell};

/// What the rules say comes next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NextStep {
    MoveBy(Side),
    End(Outcome),
}

/// What the boards of one answer have shown.
pub(super) struct AnswerNotes {
    /// What follows the last of those boards.
    pub next: NextStep,
    /// The typed move, until a board shows it.
    pub unseen_move: Option<Square>,
    pub computer_moves: Vec<Square>,
    /// The computer's turn brought a board with nothing new on it.
    pub has_idle_board: bool,
    pub has_pass: bool,
}

/// Follows the boards that answer a `typed` move, or with none, the computer's start of a game.
/// The game's board is left as the last of them shows it. `None` if one made no sense.
pub(super) fn read_moves<'a>(
    exam: &Exam<'a>,
    findings: &mut Findings,
    game: &mut TestGame<'a>,
    typed: Option<Square>,
) -> Option<AnswerNotes> {
    let notes = AnswerNotes {
        next: NextStep::MoveBy(if typed.is_some() { game.turn } else { COMPUTER }),
        unseen_move: typed,
        computer_moves: Vec::new(),
        has_idle_board: false,
        has_pass: false,
    };
    let boards = game.answer().boards;
    let mut follower = AnswerFollower { exam, findings, game, notes };
    for printed in &boards {
        let can_go_on = match follower.notes.unseen_move {
            Some(square) => follower.follow_typed_move(square, printed),
            None => follower.follow_later_board(printed),
        };
        if !can_go_on {
            return None;
        }
    }
    Some(follower.notes)
}

struct AnswerFollower<'a, 'b> {
    exam: &'b Exam<'a>,
    findings: &'b mut Findings,
    game: &'b mut TestGame<'a>,
    notes: AnswerNotes,
}

impl AnswerFollower<'_, '_> {
    fn is_computers_turn(&self) -> bool {
        self.game.has_computer() && self.notes.next == NextStep::MoveBy(COMPUTER)
    }

    /// Takes `board` as the position after a move by `mover`, which was on `square` if that is known.
    fn advance(&mut self, board: Board, mover: Side, square: Option<Square>) {
        self.notes.next = what_follows(self.game.kind(), &board, mover, square);
        if self.notes.next == NextStep::MoveBy(mover) {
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
            note_missing_board(self.findings, self.game, self.exam.locale);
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
            note_missing_board(self.findings, self.game, self.exam.locale);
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

    fn add_board_fault(
        &mut self,
        check: Check,
        cause: String,
        due: &Board,
        printed: &PrintedBoard,
    ) {
        let fault =
            ProvenFault::with_boards(self.game, cause, due, Some(printed), self.exam.locale);
        self.findings.add_fault(check, fault);
    }

    fn add_computer_fault(&mut self, cause: String) {
        self.findings.add_fault(Check::Opponent, no_move_fault(self.game, cause, self.exam.locale));
    }
}

/// Who moves after `mover` has played, on `square` if that is known, or how the game has come out.
pub(super) fn what_follows(
    kind: MarkedGame,
    board: &Board,
    mover: Side,
    square: Option<Square>,
) -> NextStep {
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
