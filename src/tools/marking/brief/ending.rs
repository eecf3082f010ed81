//! `Result:` what a program says when a game is over, and what it does next.

use super::words::ResultReader;
use crate::basics::{Locale, Outcome, Side, tr};
use crate::tools::marking::drive::TestGame;
use crate::tools::marking::judge::what_it_did;
use crate::tools::marking::rules::MarkedGame;

/// The result of a game of Reversi that ends on this board.
pub(super) fn result_reader(game: &TestGame) -> ResultReader {
    ResultReader { kind: game.kind(), has_computer: game.has_computer() }
}

/// What is wrong with the `lines` that a program printed at the end of a game with this `outcome`.
pub(super) fn wrong_result(
    game: &TestGame,
    lines: &[String],
    outcome: Outcome,
    locale: Locale,
) -> Option<String> {
    let reader = result_reader(game);
    let due = result_sentence(game.kind(), outcome, locale);
    let person = game.board.count(Side::Black);
    let computer = game.board.count(Side::White);
    match reader.outcome(lines) {
        None => Some(tr!(
            locale,
            "the game is over, but no result is given in the brief's words: {due} is due",
            "对局已经结束，却没有按任务书的用词宣布胜负：应当是{due}"
        )),
        Some(said) if said != outcome => {
            let said = result_sentence(game.kind(), said, locale);
            Some(tr!(
                locale,
                "the result is given as {said}, where {due} is due",
                "宣布的结果是{said}，应当是{due}"
            ))
        }
        _ if game.kind() == MarkedGame::Reversi && !reader.gives_score(lines, person, computer) => {
            Some(tr!(
                locale,
                "the score is wrong or missing: \"You {person}, computer {computer}\" is due",
                "比分不对或者没有输出：应当是“玩家 {person}，电脑 {computer}”"
            ))
        }
        _ => None,
    }
}

/// The fault of a program that does not know that a game has ended with this `outcome`.
pub(super) fn missed_ending_cause(game: &TestGame, outcome: Outcome, locale: Locale) -> String {
    let did = what_it_did(game.state(), locale);
    match (game.kind(), outcome) {
        (MarkedGame::Reversi, _) => tr!(
            locale,
            "when neither side can move it {did}: the game ends then, even if the board is not full",
            "双方都无子可下时程序{did}：即使棋盘没有下满，这时也应当结束对局"
        ),
        (MarkedGame::Gomoku, Outcome::Win(_)) => tr!(
            locale,
            "after a winning move it {did}: five in a line win, and so do more than five",
            "下出获胜的一步之后程序{did}：连成五个或更多都应当获胜"
        ),
        (MarkedGame::Gomoku, Outcome::Draw) => tr!(
            locale,
            "when the board is full it {did}: that is a draw",
            "棋盘下满之后程序{did}：这时应当判和"
        ),
    }
}

/// A result in the brief's words, in quotation marks.
fn result_sentence(kind: MarkedGame, outcome: Outcome, locale: Locale) -> String {
    locale.quote(&match (kind, outcome) {
        (_, Outcome::Draw) => tr!(locale, "A draw", "和棋"),
        (MarkedGame::Reversi, Outcome::Win(Side::Black)) => tr!(locale, "You win", "玩家胜"),
        (MarkedGame::Reversi, _) => tr!(locale, "The computer wins", "电脑胜"),
        (MarkedGame::Gomoku, Outcome::Win(Side::Black)) => tr!(locale, "Black wins", "黑方胜"),
        (MarkedGame::Gomoku, _) => tr!(locale, "White wins", "白方胜"),
    })
}

/// Whether the program has ended, or does so after one Enter. Many wait for that to keep their
/// window open.
pub(super) fn ends_program(game: &mut TestGame) -> bool {
    game.type_line("");
    game.has_exited()
}
