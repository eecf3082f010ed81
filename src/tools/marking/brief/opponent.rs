//! `Opponent:` holding one move of the computer against the classic opponent's.

use std::io;

use super::findings::fault_with_output;
use crate::basics::{Board, Locale, Square, tr};
use crate::gomoku::classic::{TIMES_COUNTED, score};
use crate::gomoku::{self, Gomoku};
use crate::reversi::{self, Reversi};
use crate::tools::marking::drive::TestGame;
use crate::tools::marking::judge::{Exam, ProvenFault, safe_move};
use crate::tools::marking::rules::{COMPUTER, MarkedGame};

/// The move that the brief prescribes. `None` if there is none, or qipan has no game of this size.
pub(super) fn classic_move(kind: MarkedGame, board: &Board) -> Option<Square> {
    match kind {
        MarkedGame::Reversi => {
            reversi::classic::computer_move(&Reversi::from_board(board.clone(), COMPUTER).ok()?)
        }
        MarkedGame::Gomoku => {
            gomoku::classic::computer(&Gomoku::from_board(board.clone(), COMPUTER).ok()?)
        }
    }
}

/// Says why the brief chooses `classic` on this board, and not the square that was `played`.
pub(super) fn wrong_choice_cause(
    kind: MarkedGame,
    board: &Board,
    played: Square,
    classic: Square,
    locale: Locale,
) -> String {
    let reason = match (value(kind, board, played), value(kind, board, classic)) {
        (Some(own), Some(best)) if own != best => tr!(
            locale,
            "by the brief, {played} is worth {own} and {classic} is worth {best}",
            "按任务书计算，{played} 得 {own} 分，{classic} 得 {best} 分"
        ),
        (Some(0), _) if kind == MarkedGame::Reversi => tr!(
            locale,
            "both are worth 0, since no value is below 0, and of equal moves the first is played",
            "得分最低记为 0，所以两步都是 0 分，并列时应当取最靠前的"
        ),
        (Some(both), _) => tr!(
            locale,
            "both are worth {both}, and of equal moves the first is played",
            "两步都是 {both} 分，并列时应当取最靠前的"
        ),
        (None, _) => tr!(locale, "{played} is not a legal move", "{played} 不是合法的着法"),
    };
    tr!(
        locale,
        "it plays {played} where the classic opponent plays {classic}: {reason}",
        "电脑下在 {played}，而经典对手下在 {classic}：{reason}"
    )
}

/// The fault of a computer whose turn in the game's position was no move at all.
pub(super) fn no_move_fault(game: &TestGame, mut cause: String, locale: Locale) -> ProvenFault {
    if let Some(classic) = classic_move(game.kind(), &game.board) {
        cause += &tr!(locale, "; the classic opponent plays {classic}", "；经典对手下在 {classic}");
    }
    fault_with_output(game, cause, locale)
}

/// The fault of a Reversi in which both sides' moves are typed.
pub(super) fn no_computer_fault(exam: &Exam) -> io::Result<ProvenFault> {
    let mut game = exam.new_game()?;
    game.play_unchecked(safe_move);
    let cause = tr!(
        exam.locale,
        "there is no computer: after the person's move it asks for another",
        "没有电脑对手：玩家走完之后，程序又要求输入下一步"
    );
    Ok(fault_with_output(&game, cause, exam.locale))
}

/// What a move is worth as the brief counts it, if it is legal.
fn value(kind: MarkedGame, board: &Board, square: Square) -> Option<i64> {
    match kind {
        MarkedGame::Reversi => {
            let game = Reversi::from_board(board.clone(), COMPUTER).ok()?;
            let candidates = reversi::classic::candidates(&game);
            let candidate = candidates.iter().find(|candidate| candidate.square == square)?;
            Some(candidate.value().into())
        }
        MarkedGame::Gomoku => Some((score(board, square, COMPUTER) / TIMES_COUNTED).into()),
    }
}
