//! Refereeing one move of Gomoku.
//!
//! A win shows without words: the program ends, starts afresh or takes no further stone.

use super::exam::{Exam, stopped};
use super::leftover::look_for_leftover;
use super::proof::Fault;
use super::shapes::{idle_move, may_be_foul};
use crate::basics::{Board, Side, Square, tr};
use crate::tools::marking::drive::{State, Table};
use crate::tools::marking::follow::{Kind, edges, longest};
use crate::tools::marking::screen::{Cell, Seen};

/// What came of a move.
pub(super) enum Event {
    /// With the computer's reply, if there was one, and the board that it faced.
    GoesOn(Vec<(Board, Square)>),
    /// This side made five, and the game ended.
    Won(Side),
    /// The game went on after this five, whose last stone is given.
    Missed(Side, Square, Fault),
    /// The game ended with no five.
    EndedEarly(Fault),
    Wrong(Fault),
    /// Nothing more can be learnt from this game.
    Dropped,
}

pub(super) fn play_stone(exam: &Exam, table: &mut Table, square: Square) -> Event {
    let (locale, side, name) = (exam.locale, table.turn, exam.name(square));
    let mine = Kind::Gomoku.after(&table.board, square, side);
    let is_suspect = may_be_foul(&table.board, square, side);
    // A program that has ended the game may still seem to ask for a move.
    let was_suspect =
        table.last_move.as_ref().is_some_and(|(board, at, side)| may_be_foul(board, *at, *side));
    table.last_move = Some((table.board.clone(), square, side));
    let answer = table.send(square);
    let goes_on = table.state().is_listening() && !answer.has_restarted;
    let seen = answer
        .boards
        .last()
        .filter(|seen| !seen.agrees_with(&table.board) || seen.at(square) != Cell::Empty);
    let wrong = |table: &Table, cause| Event::Wrong(Fault::at(table, cause, &mine, locale));
    let sequel = seen.map(|seen| table.sequel(square, seen));
    let fitting = sequel.clone().filter(|sequel| sequel.wrong == 0 && !sequel.is_unsure);

    let reply = fitting.iter().flat_map(|sequel| &sequel.replies).map(|it| (&it.0, it.1, !side));
    let lines = [(&table.board, square, side)].into_iter().chain(reply);
    let five =
        lines.map(|(board, at, side)| (longest(board, at, side), at, side)).find(|it| it.0 >= 5);
    if let Some((length, last, winner)) = five {
        let fault =
            Fault::at(table, String::new(), fitting.as_ref().map_or(&mine, |it| &it.board), locale);
        look_for_leftover(exam, table);
        if let Some(sequel) = &fitting {
            table.advance(sequel.board.clone());
        }
        return match (goes_on && takes_a_stone(table), fitting) {
            // Under some rules six do not win.
            _ if length > 5 => Event::Dropped,
            (false, _) => Event::Won(winner),
            (true, Some(_)) => {
                Event::Missed(winner, last, Fault { typed: table.run.typed.clone(), ..fault })
            }
            (true, None) => refused(exam, square, fault),
        };
    }
    if answer.is_garbled || sequel.as_ref().is_some_and(|sequel| sequel.is_unsure) {
        return Event::Dropped;
    }
    let awaits_computer =
        table.habits.has_computer && fitting.as_ref().is_none_or(|it| it.is_unfinished);
    let could_win = |side| mine.empty_squares().filter(|&at| longest(&mine, at, side) >= 5).count();
    match (table.state().clone(), fitting) {
        (State::Stuck | State::Flooding, _) if awaits_computer => Event::Dropped,
        _ if mine.empty_squares().nth(1).is_none() => Event::Dropped,
        (_, Some(sequel)) if goes_on && !sequel.is_unfinished => {
            table.advance(sequel.board);
            Event::GoesOn(sequel.replies)
        }
        (_, None) if sequel.is_some() => {
            let cause = misplaced(exam, &mine, square, seen);
            wrong(table, cause)
        }
        (state @ (State::Crashed(_) | State::Stuck | State::Flooding), _)
            if !(awaits_computer && could_win(!side) > 0) =>
        {
            let did = stopped(&state, locale);
            let cause = tr!(
                locale,
                "after the legal move {name} it {did}: a count may run on past the edge of the board",
                "下了合法的着法{name}之后程序{did}：数连子时可能越过了棋盘边界"
            );
            wrong(table, cause)
        }
        (_, fitting) => {
            let fault = Fault::at(table, String::new(), &mine, locale);
            if fitting.is_some() {
                table.board = mine.clone();
            }
            let may_be_thinking = awaits_computer && *table.state() == State::Quiet;
            let takes_more = goes_on && (takes_a_stone(table) || takes_a_stone(table));
            match (takes_more, fitting) {
                _ if is_suspect || was_suspect || (may_be_thinking && could_win(!side) == 0) => {
                    Event::Dropped
                }
                (true, None) => refused(exam, square, fault),
                (true, Some(_)) => Event::Wrong(Fault {
                    cause: tr!(
                        locale,
                        "after {name} the computer puts down no stone: it may have chosen a square that is taken",
                        "下{name}之后电脑没有落子：它可能选中了已有棋子的位置"
                    ),
                    ..fault
                }),
                // The computer's winning move may go unprinted, and a lost computer may resign.
                _ if awaits_computer && could_win(!side) > 0 => Event::Won(!side),
                _ if table.habits.has_computer && could_win(side) > 1 => Event::Dropped,
                (false, _) => Event::EndedEarly(fault),
            }
        }
    }
}

/// Whether the game goes on: one more stone appears beside those that were there.
fn takes_a_stone(table: &mut Table) -> bool {
    let Some(square) = idle_move(&table.board, table.turn, &[]) else { return false };
    let is_next = |seen: &Seen, board: &Board| {
        seen.at(square) != Cell::Empty && seen.differences(board).all(|at| board.at(at).is_none())
    };
    table.send(square).boards.iter().any(|seen| is_next(seen, &table.board))
}

fn refused(exam: &Exam, square: Square, fault: Fault) -> Event {
    // With no labels, what looks like the board's edge may be only its frame.
    if edges(square, exam.habits.size()) > 0 && !exam.habits.layout.is_labelled() {
        return Event::Dropped;
    }
    let cause = tr!(
        exam.locale,
        "the empty square {} is refused: the test of the board's bounds may be out by one",
        "空位{}被拒绝了：判断是否越界的条件可能差了 1",
        exam.name(square)
    );
    Event::Wrong(Fault { cause, ..fault })
}

fn misplaced(exam: &Exam, due: &Board, square: Square, seen: Option<&Seen>) -> String {
    let (locale, name) = (exam.locale, exam.name(square));
    let wrong: Vec<Square> = seen.iter().flat_map(|seen| seen.differences(due)).collect();
    match wrong.iter().find(|&&at| due.at(at).is_some()) {
        Some(&at) if at == square => tr!(
            locale,
            "{name} does not put the mover's stone on that square",
            "下{name}之后，该位置上不是行棋方的棋子"
        ),
        Some(&at) => tr!(
            locale,
            "after {name} the stone on {} is lost: something is written to a square that is taken",
            "下{name}之后，{}上原有的棋子不见了：有棋子的位置被覆盖了",
            exam.name(at)
        ),
        None => tr!(
            locale,
            "after {name} there are too many new stones",
            "下{name}之后多出了不该有的棋子"
        ),
    }
}
