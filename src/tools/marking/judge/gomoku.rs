//! `Rules:` for Gomoku between two people: every five wins, and nothing else does.

use std::io;

use super::exam::{Exam, Verdict};
use super::five_causes::{Trial, false_five, missed_five, no_five, tells_more, too_few};
use super::proof::Fault;
use super::shapes::{Form, Shape, fives, idle_move, near_fives, pack};
use super::stones::{Event, play_stone};
use crate::basics::{Board, BySide, Side, Square, tr};

const SIDES: [Side; 2] = [Side::Black, Side::White];

const FIVES_FIRST: usize = 20;

pub(crate) fn gomoku_rules(exam: &Exam) -> io::Result<Verdict> {
    let (size, locale) = (exam.habits.size(), exam.locale);
    let (mut trials, mut missed, mut near) = (Vec::new(), None, 0);

    for (nth, shape) in fives(size).into_iter().enumerate().take_while(|_| exam.has_time()) {
        // The near-fives come early, so that a slow program meets them before time runs out.
        if nth == FIVES_FIRST && missed.is_none() {
            for shapes in pack(near_fives(size), size).iter().take_while(|_| exam.has_time()) {
                if let Some(fault) = play_near_fives(exam, shapes)? {
                    return Ok(Verdict::Fail(fault));
                }
                near += shapes.len();
            }
        }
        let side = SIDES[(nth + nth / 4) % 2];
        if missed.as_ref().is_some_and(|&(first, _)| !tells_more(&shape, &trials, first)) {
            continue;
        }
        match play(exam, alone(&shape.stones, side))?.0 {
            Event::Won(_) => trials.push(Trial { shape, side, has_won: true }),
            Event::Missed(_, _, fault) => {
                missed.get_or_insert((trials.len(), fault));
                trials.push(Trial { shape, side, has_won: false });
            }
            // The other fives are now played only to tell the cause of the one that was missed.
            _ if missed.is_some() => {}
            Event::EndedEarly(fault) => {
                return Ok(Verdict::Fail(Fault { cause: too_few(locale), ..fault }));
            }
            Event::Wrong(fault) => return Ok(Verdict::Fail(fault)),
            Event::GoesOn(_) | Event::Dropped => {}
        }
    }
    if let Some((first, fault)) = missed {
        let cause = missed_five(exam, &trials[first], &trials);
        return Ok(Verdict::Fail(Fault { cause, ..fault }));
    }

    // A program may call a draw before the board is full, so only other faults count here.
    if let (Event::Wrong(fault), _) = play(exam, draw(size))? {
        return Ok(Verdict::Fail(fault));
    }
    let fives = trials.len();
    Ok(match fives {
        0 => exam.unfinished(),
        _ => Verdict::Pass(tr!(
            locale,
            "every five won, and nothing else did (fives: {fives}, near-fives: {near})",
            "五子连珠都判胜，其他棋形都不判胜（五连 {fives} 个，近似棋形 {near} 个）"
        )),
    })
}

/// Plays each side's stones in turn, with idle moves for a side that has none left, and then one
/// more to see that the game goes on. Gives the last event and the squares that were typed.
fn play(exam: &Exam, stones: BySide<Vec<Square>>) -> io::Result<(Event, Vec<Square>)> {
    let (mut table, mut played) = (exam.open()?, Vec::new());
    let all = stones.0.concat();
    let moves =
        (2 * stones[Side::Black].len()).saturating_sub(1).max(2 * stones[Side::White].len());
    for nth in (0..=moves).take_while(|_| !exam.is_long_overdue()) {
        let planned = stones[table.turn].get(nth / 2).copied();
        let Some(square) = planned.or_else(|| idle_move(&table.board, table.turn, &all)) else {
            break;
        };
        played.push(square);
        match play_stone(exam, &mut table, square) {
            Event::GoesOn(_) => {}
            event => return Ok((event, played)),
        }
    }
    Ok((Event::Dropped, played))
}

fn alone(own: &[Square], side: Side) -> BySide<Vec<Square>> {
    let mut stones: BySide<Vec<Square>> = BySide::default();
    stones[side] = own.to_vec();
    stones
}

/// Plays shapes that the sides build by turns. If the game ends, finds one that ends it alone.
fn play_near_fives(exam: &Exam, shapes: &[Shape]) -> io::Result<Option<Fault>> {
    let of =
        |first| shapes.iter().skip(first).step_by(2).flat_map(|it| it.stones.clone()).collect();
    let (fault, played) = match play(exam, BySide([of(0), of(1)]))? {
        (Event::EndedEarly(fault), played) => (fault, played),
        (Event::Wrong(fault), _) => return Ok(Some(fault)),
        _ => return Ok(None),
    };
    // The last stone played ended the game, or else was the first that it would not take.
    for last in (played.len().saturating_sub(2)..played.len()).rev() {
        let own = played[..=last].iter().skip(last % 2).step_by(2).copied().collect();
        if let Some((stones, fault)) = fewest_stones(exam, own, SIDES[last % 2])? {
            let is_it = |shape: &&Shape| stones.iter().all(|stone| shape.stones.contains(stone));
            let form = shapes.iter().find(is_it).map_or(Form::Gapped, |shape| shape.form);
            return Ok(Some(Fault { cause: false_five(exam, &Shape { form, stones }), ..fault }));
        }
    }
    Ok(Some(Fault { cause: no_five(exam.locale), ..fault }))
}

/// Takes stones away, many at first and then singly, for as long as the rest end the game.
fn fewest_stones(
    exam: &Exam,
    mut stones: Vec<Square>,
    side: Side,
) -> io::Result<Option<(Vec<Square>, Fault)>> {
    let ends = |stones: &[Square]| {
        let event = play(exam, alone(stones, side))?.0;
        io::Result::Ok(if let Event::EndedEarly(fault) = event { Some(fault) } else { None })
    };
    let Some(mut fault) = ends(&stones)? else { return Ok(None) };
    for many in [20, 5, 1] {
        let mut from = 0;
        while from + 1 < stones.len() && !exam.is_long_overdue() {
            let rest = [&stones[..from], &stones[(from + many).min(stones.len() - 1)..]].concat();
            match ends(&rest)? {
                Some(shorter) => (stones, fault) = (rest, shorter),
                None => from += many,
            }
        }
    }
    Ok(Some((stones, fault)))
}

/// Stones that fill the board with never three in a line.
fn draw(size: u8) -> BySide<Vec<Square>> {
    let is_black = |at: &Square| (at.column + 2 * at.row) % 4 < 2;
    let (mut black, mut white): (Vec<_>, Vec<_>) = Board::empty(size).squares().partition(is_black);
    let each = black.len().min(white.len());
    black.truncate(each);
    white.truncate(each);
    BySide([black, white])
}
