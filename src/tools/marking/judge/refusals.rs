//! `Illegal moves:` and `Bad input:` a wrong line is refused, and the game goes on.

use std::io;

use super::exam::{Exam, Findings, Verdict, stopped};
use super::proof::Fault;
use super::slips::{Mistake, Slip};
use crate::basics::{Dice, Square, tr};
use crate::tools::marking::drive::{State, Table};
use crate::tools::marking::follow::Kind;
use crate::tools::marking::screen::{Cell, Seen};

/// The most moves played in search of a position that allows a slip.
const MOST_MOVES: usize = 16;
/// What is left of a wrong line may spoil the next, so a legal move is typed up to so many times.
const TRIES: usize = 3;

/// What a program made of a slip.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reaction {
    GoesOn,
    /// It put down a stone, or gave the turn away.
    Accepts,
    /// It ended, crashed or ran away.
    Stops,
    /// The legal move that followed was not played as it should be.
    LosesTrack,
}

/// What came of trying one slip.
enum Finding {
    Refused,
    Wrong(Fault),
    Untried,
}

pub(crate) fn illegal_moves(exam: &Exam) -> io::Result<Findings> {
    let locale = exam.locale;
    let passed = match exam.habits.kind {
        Kind::Reversi => tr!(
            locale,
            "occupied, off-board and flipless squares are refused",
            "已有棋子、棋盘外和不能翻转的位置都被拒绝"
        ),
        Kind::Gomoku => tr!(
            locale,
            "occupied and off-board squares are refused",
            "已有棋子和棋盘外的位置都被拒绝"
        ),
    };
    let mut findings = Findings::from(try_all(exam, &Slip::illegal(exam.habits.kind), passed)?);
    // Whatever reads with `%d` does this, so it is told but not marked.
    findings.remarks.extend(misplayed(exam, Slip::Huge, 1)?);
    Ok(findings)
}

pub(crate) fn bad_input(exam: &Exam) -> io::Result<Findings> {
    // Where squares are two letters, a word may start with one.
    let has_digits = exam.habits.write(Square::new(1, 1)).contains(char::is_numeric);
    let junk = [Slip::Junk(if has_digits { "abc" } else { "???" }), Slip::Junk("?? ??")];
    let passed =
        tr!(exam.locale, "it asks again, and the game goes on", "程序要求重新输入，对局继续");
    let mut findings = Findings::from(try_all(exam, &junk, passed)?);
    // The square that it would play by mistake may be taken, so a few positions are tried.
    let has_separator = [" ", ","].contains(&exam.habits.notation.separator());
    for moves in (1..=TRIES).take_while(|_| has_separator && !exam.is_long_overdue()) {
        if let Some(fault) = misplayed(exam, Slip::OtherSeparator, moves)? {
            findings.add(fault);
            break;
        }
    }
    Ok(findings)
}

/// Tries a slip that is a legal move, spoilt, after some `moves`. A huge number must not play that
/// move, and another separator must not play any other.
fn misplayed(exam: &Exam, slip: Slip, moves: usize) -> io::Result<Option<Fault>> {
    let Some((mut table, legal, mistake)) = set_up(exam, slip, moves)? else { return Ok(None) };
    table.turn_page();
    table.enter_as_move(&mistake.line, table.habits.has_computer);
    let boards = table.answer().boards;
    let changed = boards.iter().map(|seen| (seen, new_stones(&table, seen)));
    let Some((seen, stones)) = changed.into_iter().find(|(_, stones)| !stones.is_empty()) else {
        return Ok(None);
    };
    let (locale, name) = (exam.locale, exam.name(legal));
    let (line, (what, advice)) =
        (locale.quote(&mistake.line.replace('\n', " ")), slip.words(locale));
    let cause = match (slip, stones.contains(&legal)) {
        (Slip::Huge, true) => tr!(
            locale,
            "{what} {line} wraps round and plays {name}: {advice}",
            "{what}{line}溢出后被当成了{name}：{advice}"
        ),
        (Slip::OtherSeparator, false) => tr!(
            locale,
            "{what} {line} is taken as a move, but not on {name}: {advice}",
            "{what}{line}被当成了一步棋，却没有下在{name}：{advice}"
        ),
        _ => return Ok(None),
    };
    Ok(Some(Fault::of(&table.run, cause).showing(&table.habits, &table.board, Some(seen), locale)))
}

fn try_all(exam: &Exam, slips: &[Slip], passed: String) -> io::Result<Verdict> {
    let mut refused = 0;
    for &slip in slips.iter().take_while(|_| !exam.is_long_overdue()) {
        match try_slip(exam, slip)? {
            Finding::Refused => refused += 1,
            Finding::Wrong(fault) => return Ok(Verdict::Fail(fault)),
            Finding::Untried => {}
        }
    }
    Ok(match refused {
        0 => Verdict::Unknown(tr!(
            exam.locale,
            "the game did not go on for long enough to try; check --square and --time",
            "对局没能进行到可以测试的地方；请检查 --square 和 --time"
        )),
        _ => Verdict::Pass(passed),
    })
}

fn try_slip(exam: &Exam, slip: Slip) -> io::Result<Finding> {
    let Some((mut table, legal, mistake)) = set_up(exam, slip, 1)? else {
        return Ok(Finding::Untried);
    };
    let before = table.board.clone();
    let lines = [mistake.line.clone(), exam.habits.write(legal)];
    let reaction = react(&mut table, &lines, legal);
    let has_left = matches!(table.state(), State::Ended(_));
    let is_obeyed = mistake.may_be_command && (has_left || reaction == Reaction::LosesTrack);
    if reaction == Reaction::GoesOn || is_obeyed {
        return Ok(Finding::Refused);
    }
    let (locale, line) = (exam.locale, exam.locale.quote(&mistake.line.replace('\n', " ")));
    let ((what, advice), did) = (slip.words(locale), stopped(table.state(), locale));
    let cause = match reaction {
        Reaction::Accepts => tr!(
            locale,
            "{what} {line} is taken as a move: {advice}",
            "{what}{line}被当成了一步棋：{advice}"
        ),
        Reaction::Stops => tr!(
            locale,
            "after {what} {line} it {did}: {advice}",
            "输入{what}{line}之后程序{did}：{advice}"
        ),
        _ => tr!(
            locale,
            "after {what} {line} the same side cannot play {}: {advice}",
            "输入{what}{line}之后，同一方无法再下{}：{advice}",
            exam.name(legal)
        ),
    };
    let fault = match reaction {
        Reaction::Accepts => Fault::at(&table, cause, &before, locale),
        Reaction::Stops => Fault::of(&table.run, cause),
        _ => Fault::at(&table, cause, &exam.habits.kind.after(&before, legal, table.turn), locale),
    };
    let is_plain = reaction == Reaction::Accepts
        || (reaction == Reaction::Stops
            && matches!(slip, Slip::Junk(_))
            && table.run.typed.last() == Some(&mistake.line));
    if is_plain {
        return Ok(Finding::Wrong(fault));
    }
    for nth in 0..=mistake.detours.len() {
        let Some((mut table, legal, mistake)) = set_up(exam, slip, 1)? else {
            return Ok(Finding::Untried);
        };
        // Last comes the legal move alone. If even that fails, the slip is not to blame.
        let alone = vec![exam.habits.write(legal)];
        let detour = mistake.detours.get(nth);
        match (react(&mut table, detour.unwrap_or(&alone), legal) == Reaction::GoesOn, detour) {
            (true, Some(_)) => return Ok(Finding::Refused),
            (false, None) => return Ok(Finding::Untried),
            _ => {}
        }
    }
    Ok(Finding::Wrong(fault))
}

/// A game that has come, after at least so many `moves`, to a position that allows a slip;
/// a legal move there; and the slip.
fn set_up<'a>(
    exam: &Exam<'a>,
    slip: Slip,
    moves: usize,
) -> io::Result<Option<(Table<'a>, Square, Mistake)>> {
    let mut table = exam.open()?;
    let most = if matches!(slip, Slip::Off(_) | Slip::Huge | Slip::OtherSeparator) {
        moves
    } else {
        MOST_MOVES
    };
    for played in 1..=most {
        let Some(legal) = table.play_chosen(inner_move).and_then(|_| inner_move(&table)) else {
            break;
        };
        if let Some(mistake) =
            slip.at(&table, legal).filter(|_| played >= moves && table.state().is_listening())
        {
            return Ok(Some((table, legal, mistake)));
        }
    }
    Ok(None)
}

/// A legal move, away from the edges where faults gather, that is the same in the same position.
pub(crate) fn inner_move(table: &Table) -> Option<Square> {
    let mut moves = table.habits.kind.moves(&table.board, table.turn);
    Dice::new(moves.len() as u64).shuffle(&mut moves);
    let inside = 1..table.board.size() - 1;
    moves.into_iter().min_by_key(|at| {
        (!inside.contains(&at.row) || !inside.contains(&at.column), at.row == at.column)
    })
}

/// Types lines that should change nothing, and then a last one that should play `legal`.
fn react(table: &mut Table, lines: &[String], legal: Square) -> Reaction {
    let Some((last, wrong)) = lines.split_last() else { return Reaction::GoesOn };
    table.turn_page();
    for line in wrong {
        table.enter(line);
        if table.state().is_runaway() {
            return Reaction::Stops;
        } else if has_changed(table) {
            return Reaction::Accepts;
        }
    }
    let again = table.habits.write(legal);
    for line in [last].into_iter().chain([&again; TRIES - 1]) {
        table.enter_as_move(line, table.habits.has_computer);
        if has_changed(table) {
            return if is_played(table, legal) { Reaction::GoesOn } else { Reaction::LosesTrack };
        }
    }
    if table.state().is_listening() { Reaction::LosesTrack } else { Reaction::Stops }
}

/// The squares that have got a stone, or another colour. In Reversi an unclear one may be a hint.
fn new_stones(table: &Table, seen: &Seen) -> Vec<Square> {
    let is_new = |&at: &Square| match seen.at(at) {
        Cell::Stone(side) => table.board.at(at) != Some(side),
        Cell::Unclear => table.board.at(at).is_none() && table.habits.kind == Kind::Gomoku,
        Cell::Empty => false,
    };
    table.board.squares().filter(is_new).collect()
}

fn has_changed(table: &Table) -> bool {
    table.answer().boards.last().is_some_and(|seen| !new_stones(table, seen).is_empty())
}

/// Whether the last board shows the mover's stone on `legal`, and no more new ones than are due.
fn is_played(table: &mut Table, legal: Square) -> bool {
    let Some(seen) = table.answer().boards.pop() else { return false };
    let (side, sequel) = (table.turn, table.sequel(legal, &seen));
    let added = new_stones(table, &seen).iter().filter(|&&at| table.board.at(at).is_none()).count();
    let is_placed = seen.at(legal) != Cell::Empty
        && added <= 1 + sequel.replies.len().max(table.habits.has_computer.into());
    if is_placed && seen.at(legal) == Cell::Unclear && !table.habits.has_computer {
        // It is marked as the last move, and shows its colour only after the next.
        table.advance(sequel.board.clone());
        if let Some((_, next, later)) = table.play_chosen(inner_move) {
            return later.at(legal) != Cell::Stone(!side) || next.board.at(legal) != Some(side);
        }
    }
    let may_be_flipped = table.habits.has_computer && table.habits.kind == Kind::Reversi;
    is_placed && (may_be_flipped || seen.at(legal) != Cell::Stone(!side))
}
