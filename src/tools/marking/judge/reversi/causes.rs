//! The likely cause of a fault in Reversi, from a wrong board or from a game that does not go on.

use crate::basics::{Board, Direction, Locale, Side, Square, tr};
use crate::tools::marking::drive::TestGame;
use crate::tools::marking::expected_board::ExpectedBoard;
use crate::tools::marking::judge::exam::Exam;
use crate::tools::marking::judge::proof::{ProvenFault, what_it_did};
use crate::tools::marking::rules::can_move;
use crate::tools::marking::screen::{PrintedBoard, PrintedCell};

/// The fault shown by the first wrong one of the `boards` that followed a move on `square`.
pub(super) fn wrong_board_fault(
    exam: &Exam,
    game: &TestGame,
    square: Square,
    boards: &[PrintedBoard],
) -> Option<ProvenFault> {
    let after = game.board_after(square);
    let move_was_right = boards.iter().any(|printed| printed.agrees_with(&after));
    for printed in boards {
        let expected = game.expected_after(square, printed);
        if expected.wrong_squares > 0 && !printed.agrees_with(&game.board) {
            let cause = wrong_board_cause(exam, game, square, &expected, printed, move_was_right);
            let board = &expected.board;
            return Some(ProvenFault::with_boards(game, cause, board, Some(printed), exam.locale));
        }
    }
    None
}

/// `move_was_right` says that the typed move was rightly shown on a board of its own.
fn wrong_board_cause(
    exam: &Exam,
    game: &TestGame,
    square: Square,
    expected: &ExpectedBoard,
    printed: &PrintedBoard,
    move_was_right: bool,
) -> String {
    let after = game.board_after(square);
    if game.has_computer() {
        let mut extra_discs = printed.additions(&expected.board);
        extra_discs.retain(|&extra| printed.at(extra) != PrintedCell::Unknown);
        if let Some(&extra) = extra_discs.first() {
            return extra_disc_cause(exam, extra, &after, expected);
        }
        if expected.replies.is_empty() && move_was_right {
            return tr!(
                exam.locale,
                "after {} the computer changes the board with no new disc: it plays a square that is taken",
                "下{}之后，电脑改动了棋盘却没有多出棋子：它下在了已有棋子的位置",
                exam.name(square)
            );
        }
    }
    if let Some(reply) = expected.replies.last() {
        // Otherwise the blame falls on the computer's move only if the wrong discs are in line with it.
        let wrong = printed.differences(&expected.board);
        let are_in_line = wrong.iter().all(|&to| direction_to(&after, reply.square, to).is_some());
        if move_was_right || are_in_line {
            let before = &reply.board_before;
            return flips_cause(exam, before, reply.square, !game.turn, &expected.board, printed);
        }
    }
    flips_cause(exam, &game.board, square, game.turn, &expected.board, printed)
}

/// Why there is a disc on `extra`, which no legal reply on the board `after` the typed move explains.
fn extra_disc_cause(exam: &Exam, extra: Square, after: &Board, expected: &ExpectedBoard) -> String {
    let locale = exam.locale;
    let name = exam.name(extra);
    if !expected.replies.is_empty() {
        tr!(
            locale,
            "the computer plays {name} as well, out of turn: a legal move of yours was overlooked",
            "电脑又多下了一步{name}：程序漏看了玩家的合法着法"
        )
    } else if can_move(after, Side::White) {
        tr!(
            locale,
            "the computer plays {name}, which flips nothing",
            "电脑下在了{name}，但这一步不能翻转任何棋子"
        )
    } else {
        tr!(
            locale,
            "the computer has no legal move, but plays {name}: it must pass",
            "电脑无子可下，却下在了{name}：这时应当停着"
        )
    }
}

/// Why the move of `side` on `square` led from `before` to `printed`, and not to `expected`.
pub(crate) fn flips_cause(
    exam: &Exam,
    before: &Board,
    square: Square,
    side: Side,
    expected: &Board,
    printed: &PrintedBoard,
) -> String {
    let locale = exam.locale;
    let name = exam.name(square);
    let wrong = printed.differences(expected);
    if wrong.contains(&square) && printed.at(square) == PrintedCell::Empty {
        return tr!(
            locale,
            "{name} changes the board, but puts no disc there",
            "下{name}后棋盘变了，该位置却没有棋子"
        );
    } else if wrong.contains(&square) {
        return tr!(
            locale,
            "{name} puts down a disc of the wrong colour: the turn has gone to the wrong side, as when a side with no move does not pass",
            "下{name}时落下的棋子颜色不对：行棋方弄错了，例如无子可下的一方没有停着"
        );
    }
    let Some((wrong_disc, direction)) = first_in_line(before, square, &wrong) else {
        return tr!(
            locale,
            "{name} changes {}, which is not in line with it: a line runs on past the edge of the board",
            "下{name}时改动了不在同一条线上的{}：查找时越过了棋盘边界",
            exam.names(&wrong[..wrong.len().min(3)])
        );
    };

    let other = exam.name(wrong_disc);
    let towards = direction_name(direction, locale);
    let should_flip = |at: Square| before.at(at) == Some(!side) && expected.at(at) == Some(side);
    let flips_nothing = wrong.iter().all(|&at| should_flip(at))
        && before.count(side) + 1 + wrong.len() == expected.count(side);
    if flips_nothing {
        tr!(
            locale,
            "{name} flips nothing, and should flip {other}, towards the {towards}: that direction is left out, or no flips are made",
            "下{name}时一枚棋子也没有翻转，本应翻转{towards}的{other}：漏掉了这个方向，或者还没有实现翻转"
        )
    } else if !should_flip(wrong_disc) {
        tr!(
            locale,
            "{name} wrongly changes {other}, towards the {towards}: a line flips only if the mover's own disc closes it, with no gap",
            "下{name}时错误地改动了{towards}的{other}：只有被己方棋子夹住、中间没有空格的棋子才能翻转"
        )
    } else if wrong.contains(&square.next(direction)) {
        tr!(
            locale,
            "{name} does not flip {other}, towards the {towards}: that direction is left out or stops short",
            "下{name}时没有翻转{towards}的{other}：漏掉了这个方向，或者没有查到头"
        )
    } else {
        tr!(
            locale,
            "{name} flips only part of the line towards the {towards}, and not {other}: the loop stops too soon",
            "下{name}时{towards}的一串棋子只翻了一部分，没有翻{other}：循环结束得太早"
        )
    }
}

/// The first of `squares` that is in line with `from`, and its direction from there.
fn first_in_line(board: &Board, from: Square, squares: &[Square]) -> Option<(Square, Direction)> {
    for &square in squares {
        if let Some(direction) = direction_to(board, from, square) {
            return Some((square, direction));
        }
    }
    None
}

/// The direction from one square to another, if they share a row, a column or a diagonal.
fn direction_to(board: &Board, from: Square, to: Square) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&direction| board.ray(from, direction).any(|at| at == to))
}

/// A direction as it looks on the screen.
fn direction_name(direction: Direction, locale: Locale) -> String {
    match (direction.down, direction.right) {
        (-1, -1) => tr!(locale, "upper left", "左上方"),
        (-1, 0) => tr!(locale, "top", "上方"),
        (-1, _) => tr!(locale, "upper right", "右上方"),
        (0, -1) => tr!(locale, "left", "左边"),
        (0, _) => tr!(locale, "right", "右边"),
        (_, -1) => tr!(locale, "lower left", "左下方"),
        (_, 0) => tr!(locale, "bottom", "下方"),
        (_, _) => tr!(locale, "lower right", "右下方"),
    }
}

/// Why the game does not go on after a move on `square`. `is_at_pass` says that a side has just
/// passed, or must pass now.
pub(super) fn stall_cause(
    exam: &Exam,
    game: &TestGame,
    square: Square,
    move_is_printed: bool,
    is_at_pass: bool,
) -> String {
    let locale = exam.locale;
    let name = exam.name(square);
    let did = what_it_did(game.state(), locale);
    let has_left_game = game.has_exited() || game.answer().has_restarted;
    let has_broken_down = !game.state().is_listening();

    if has_left_game && is_at_pass {
        tr!(
            locale,
            "the game ends at a pass, though a move is left: it ends only when neither side can move, so every move must clear a count of passes",
            "一方停着时对局就结束了，但还有棋可下：双方都无子可下才算终局，所以任何一方落子后都要把停着计数清零"
        )
    } else if has_left_game {
        tr!(
            locale,
            "the game ends at {name}, though a move is left",
            "下到{name}时对局就结束了，但还有棋可下"
        )
    } else if has_broken_down && is_at_pass {
        tr!(
            locale,
            "when a side has no move it {did}: that side must pass",
            "一方无子可下时程序{did}：这一方应当停着"
        )
    } else if has_broken_down {
        tr!(
            locale,
            "after the legal move {name} it {did}: a line may run on past the edge of the board",
            "下了合法的着法{name}之后程序{did}：查找时可能越过了棋盘边界"
        )
    } else if is_at_pass {
        tr!(
            locale,
            "the game does not go on when a side has no move: that side must pass (if a pass is typed, give --pass)",
            "一方无子可下时对局无法继续：这一方应当停着（如果停着需要输入，请用 --pass 指定）"
        )
    } else if move_is_printed {
        tr!(
            locale,
            "after {name} the computer does not play, though it can: its search overlooks a legal move",
            "下{name}之后电脑有棋可下却没有下：查找合法着法时有遗漏"
        )
    } else {
        tr!(
            locale,
            "the legal move {name} is refused: the test of a move leaves out a direction or an edge",
            "合法的着法{name}被拒绝了：判断着法时漏掉了某个方向或者边线"
        )
    }
}
