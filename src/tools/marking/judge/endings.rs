//! How a game of Reversi stops: where it should, too soon, or not at all.

use std::collections::HashSet;

use super::exam::{Exam, stopped};
use super::passes::{Passer, Passing};
use super::proof::Fault;
use crate::basics::{Board, Side, Square, tr};
use crate::tools::marking::drive::{State, Table};
use crate::tools::marking::follow::can_move;

/// How a game came out.
pub(super) enum End {
    /// It ended where it should, on this board or one that was not shown.
    Right(Option<Board>),
    /// It is over, but whether the program knows cannot be told until its way of passing is known.
    Undecided,
    /// It could not be followed, or reached the limit on its length.
    Dropped,
    /// With who had just passed, in which case the marker may have typed the wrong thing.
    Wrong(Fault, Option<Passer>),
}

/// Why the game does not go on from `reached`, after a move on `square`.
pub(super) fn stalled(
    exam: &Exam,
    table: &Table,
    square: Square,
    reached: &Board,
    is_shown: bool,
    has_passed: bool,
) -> Fault {
    let (locale, name, state) = (exam.locale, exam.name(square), table.state());
    let did = stopped(state, locale);
    let is_blocked = [Side::Black, Side::White].iter().any(|&side| !can_move(reached, side));
    let is_at_pass = has_passed || is_blocked;
    let cause = match state {
        _ if table.answer().has_restarted || matches!(state, State::Ended(_)) => match is_at_pass {
            true => tr!(
                locale,
                "the game ends at a pass, though a move is left: it ends only when neither side can move, so every move must clear a count of passes",
                "一方停着时对局就结束了，但还有棋可下：双方都无子可下才算终局，所以任何一方落子后都要把停着计数清零"
            ),
            false => tr!(
                locale,
                "the game ends at {name}, though a move is left",
                "下到{name}时对局就结束了，但还有棋可下"
            ),
        },
        State::Waiting | State::Quiet => match (is_at_pass, is_shown) {
            (true, _) => tr!(
                locale,
                "the game does not go on when a side has no move: that side must pass (if a pass is typed, give --pass)",
                "一方无子可下时对局无法继续：这一方应当停着（如果停着需要输入，请用 --pass 指定）"
            ),
            (false, true) => tr!(
                locale,
                "after {name} the computer does not play, though it can: its search overlooks a legal move",
                "下{name}之后电脑有棋可下却没有下：查找合法着法时有遗漏"
            ),
            (false, false) => tr!(
                locale,
                "the legal move {name} is refused: the test of a move leaves out a direction or an edge",
                "合法的着法{name}被拒绝了：判断着法时漏掉了某个方向或者边线"
            ),
        },
        _ if is_at_pass => tr!(
            locale,
            "when a side has no move it {did}: that side must pass",
            "一方无子可下时程序{did}：这一方应当停着"
        ),
        _ => tr!(
            locale,
            "after the legal move {name} it {did}: a line may run on past the edge of the board",
            "下了合法的着法{name}之后程序{did}：查找时可能越过了棋盘边界"
        ),
    };
    Fault::at(table, cause, reached, locale)
}

/// The game is over on `board`: does the program know? `has_typed_more` if it was sent lines
/// after the last move, which it may take as it likes.
pub(super) fn ending(
    exam: &Exam,
    table: &mut Table,
    board: &Board,
    passing: &Passing,
    usual_words: &HashSet<String>,
    has_typed_more: bool,
) -> End {
    let (locale, did) = (exam.locale, stopped(table.state(), exam.locale));
    let cause = tr!(
        locale,
        "when neither side can move it {did}: the game ends then, even if the board is not full",
        "双方都无子可下时程序{did}：即使棋盘没有下满，这时也应当结束对局"
    );
    let fault = Fault::at(table, cause, board, locale);
    let has_news = |table: &Table| words(table).any(|word| !usual_words.contains(&word));
    let is_asking = |table: &Table| {
        table.state().is_listening() && !table.answer().has_restarted && !has_news(table)
    };
    let is_own_doing = !has_typed_more && table.habits.enters == 0;

    match table.state() {
        State::Flooding if is_own_doing => return End::Wrong(fault, None),
        // What it does once it has announced the result is no part of the rules.
        State::Stuck | State::Crashed(_) if is_own_doing && !has_news(table) => {
            return End::Wrong(fault, None);
        }
        _ if !is_asking(table) => return End::Right(Some(board.clone())),
        _ if !passing.is_settled => return End::Undecided,
        _ => {}
    }
    // Where passes are typed, it may take one from each side to end the game.
    let (pass, square) = (passing.line.clone().unwrap_or_default(), Square::new(0, 0));
    for line in [&pass, &pass, &pass, &table.habits.write(square)] {
        table.enter_as_move(line, false);
    }
    if is_asking(table) { End::Wrong(fault, None) } else { End::Right(Some(board.clone())) }
}

/// The words of a table's present answer. Squares, numbers and rows of discs are not words.
pub(super) fn words(table: &Table) -> impl Iterator<Item = String> {
    let symbols = [Side::Black, Side::White].map(|side| table.habits.legend.symbol(side));
    let discs: String = symbols.into_iter().flatten().collect();
    let is_word = move |word: &String| word.len() > 1 && !word.chars().all(|it| discs.contains(it));
    let split = |line: String| {
        line.split(|it: char| !it.is_alphabetic()).map(String::from).collect::<Vec<_>>()
    };
    table.said().flat_map(split).filter(is_word)
}
