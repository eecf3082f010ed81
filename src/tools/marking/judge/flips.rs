//! From a wrong Reversi board to its likely cause.

use super::exam::Exam;
use super::proof::Fault;
use crate::basics::{Board, Direction, Locale, Side, Square, tr};
use crate::tools::marking::drive::Table;
use crate::tools::marking::follow::{after, can_move};
use crate::tools::marking::screen::{Cell, Seen};

/// The fault shown by the boards that followed a move on `square`, the last of which is wrong.
pub(super) fn wrong_board(
    exam: &Exam,
    table: &Table,
    square: Square,
    boards: &[Seen],
) -> Option<Fault> {
    let (locale, mine) = (exam.locale, after(&table.board, square, table.turn));
    let is_moved = |seen: &&Seen| !seen.agrees_with(&table.board);
    let seen = boards.iter().filter(is_moved).find(|seen| table.sequel(square, seen).wrong > 0)?;
    let sequel = table.sequel(square, seen);
    let new: Vec<Square> =
        seen.additions(&sequel.board).filter(|&at| seen.at(at) != Cell::Unclear).collect();
    let typed_is_shown = boards.iter().any(|seen| seen.agrees_with(&mine));
    let cause = match (table.computer(), new.first(), sequel.replies.last()) {
        (Some(side), Some(&at), None) if !can_move(&mine, side) => tr!(
            locale,
            "the computer has no legal move, but plays {}: it must pass",
            "电脑无子可下，却下在了{}：这时应当停着",
            exam.name(at)
        ),
        (Some(_), Some(&at), None) => tr!(
            locale,
            "the computer plays {}, which flips nothing",
            "电脑下在了{}，但这一步不能翻转任何棋子",
            exam.name(at)
        ),
        (Some(_), Some(&at), Some(_)) => tr!(
            locale,
            "the computer plays {} as well, out of turn: a legal move of yours was overlooked",
            "电脑又多下了一步{}：程序漏看了玩家的合法着法",
            exam.name(at)
        ),
        (Some(_), None, None) if typed_is_shown => tr!(
            locale,
            "after {} the computer changes the board with no new disc: it plays a square that is taken",
            "下{}之后，电脑改动了棋盘却没有多出棋子：它下在了已有棋子的位置",
            exam.name(square)
        ),
        (_, _, reply) => {
            // The blame falls on the computer's move only if a wrong disc is in line with it.
            let is_in_line = |(_, from): &&(Board, Square)| {
                seen.differences(&sequel.board).all(|at| direction(&mine, *from, at).is_some())
            };
            match reply.filter(|reply| typed_is_shown || is_in_line(reply)) {
                Some((before, at)) => {
                    wrong_flips(exam, before, *at, !table.turn, &sequel.board, seen)
                }
                None => wrong_flips(exam, &table.board, square, table.turn, &sequel.board, seen),
            }
        }
    };
    Some(Fault::of(&table.run, cause).showing(&table.habits, &sequel.board, Some(seen), locale))
}

fn wrong_flips(
    exam: &Exam,
    before: &Board,
    square: Square,
    side: Side,
    due: &Board,
    seen: &Seen,
) -> String {
    let (locale, name) = (exam.locale, exam.name(square));
    let wrong: Vec<Square> = seen.differences(due).collect();
    if wrong.contains(&square) {
        return match seen.at(square) {
            Cell::Empty => tr!(
                locale,
                "{name} changes the board, but puts no disc there",
                "下{name}后棋盘变了，该位置却没有棋子"
            ),
            _ => tr!(
                locale,
                "{name} puts down a disc of the wrong colour: the turn has gone to the wrong side, as when a side with no move does not pass",
                "下{name}时落下的棋子颜色不对：行棋方弄错了，例如无子可下的一方没有停着"
            ),
        };
    }
    let in_line = wrong.iter().find_map(|&at| Some((at, direction(before, square, at)?)));
    let Some((at, direction)) = in_line else {
        return tr!(
            locale,
            "{name} changes {}, which is not in line with it: a line runs on past the edge of the board",
            "下{name}时改动了不在同一条线上的{}：查找时越过了棋盘边界",
            exam.names(&wrong[..wrong.len().min(3)])
        );
    };
    let (towards, other) = (towards(direction, locale), exam.name(at));
    if wrong.iter().all(|&at| before.at(at) == Some(!side) && due.at(at) == Some(side))
        && wrong.len() + before.count(side) + 1 == due.count(side)
    {
        return tr!(
            locale,
            "{name} flips nothing, and should flip {other}, towards the {towards}: that direction is left out, or no flips are made",
            "下{name}时一枚棋子也没有翻转，本应翻转{towards}的{other}：漏掉了这个方向，或者还没有实现翻转"
        );
    }
    let is_due = before.at(at) == Some(!side) && due.at(at) == Some(side);
    let first_is_flipped = !wrong.contains(&square.next(direction));
    match (is_due, first_is_flipped) {
        (true, false) => tr!(
            locale,
            "{name} does not flip {other}, towards the {towards}: that direction is left out or stops short",
            "下{name}时没有翻转{towards}的{other}：漏掉了这个方向，或者没有查到头"
        ),
        (true, true) => tr!(
            locale,
            "{name} flips only part of the line towards the {towards}, and not {other}: the loop stops too soon",
            "下{name}时{towards}的一串棋子只翻了一部分，没有翻{other}：循环结束得太早"
        ),
        (false, _) => tr!(
            locale,
            "{name} wrongly changes {other}, towards the {towards}: a line flips only if the mover's own disc closes it, with no gap",
            "下{name}时错误地改动了{towards}的{other}：只有被己方棋子夹住、中间没有空格的棋子才能翻转"
        ),
    }
}

fn direction(board: &Board, from: Square, to: Square) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&direction| board.ray(from, direction).any(|at| at == to))
}

/// A direction as it looks on the screen.
fn towards(direction: Direction, locale: Locale) -> String {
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
