//! `Rules:` for Gomoku between two people: every five wins, and nothing else does.

use std::io;

use super::exam::{Exam, Verdict};
use super::proof::Fault;
use super::shapes::{Form, Shape, fives, idle_move, near_fives, pack};
use super::stones::{Event, play_stone};
use crate::basics::{Board, BySide, Locale, Say, Side, Square, tr};

const SIDES: [Side; 2] = [Side::Black, Side::White];

/// One five that was played, and whether it won.
pub(super) struct Trial {
    pub shape: Shape,
    pub side: Side,
    pub has_won: bool,
}

pub(crate) fn gomoku_rules(exam: &Exam) -> io::Result<Verdict> {
    let (size, locale) = (exam.habits.size(), exam.locale);
    let (mut trials, mut missed, mut near) = (Vec::new(), None, 0);
    let mut packed = pack(near_fives(size), size).into_iter();
    for (nth, shape) in fives(size).into_iter().enumerate().take_while(|_| exam.has_time()) {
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
    while let Some(shapes) = packed.next().filter(|_| exam.has_time()) {
        if let Some(fault) = play_near_fives(exam, &shapes)? {
            return Ok(Verdict::Fail(fault));
        }
        near += shapes.len();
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

fn too_few(locale: Locale) -> String {
    tr!(
        locale,
        "the game ends before there are five in a line: a stone is counted twice, or the count is not reset",
        "还没有五子连珠，对局就结束了：有棋子被重复计数，或者计数没有清零"
    )
}

pub(super) fn no_five(locale: Locale) -> String {
    tr!(
        locale,
        "the game ends with no five in a line: stones that are not in one unbroken line are counted together",
        "没有五子连珠，对局却结束了：不在同一条连续直线上的棋子被算在了一起"
    )
}

fn false_five(exam: &Exam, shape: &Shape) -> String {
    let (locale, stones) = (exam.locale, exam.names(&shape.stones));
    match shape.form {
        _ if shape.spans_board(exam.habits.size()) && exam.habits.size() > 6 => tr!(
            locale,
            "{stones} win, a line that wraps round the edge: test the bounds before reading a square",
            "{stones} 被判胜，但这条线绕过了棋盘边缘：读取格子之前要先判断是否越界"
        ),
        Form::Bent => tr!(
            locale,
            "{stones} win, a bent line: directions that are not opposite are counted together",
            "{stones} 被判胜，但这是一条折线：不相对的两个方向被算在了一起"
        ),
        _ => tr!(
            locale,
            "{stones} win, though they are not five in an unbroken line: a count goes on past a gap, or an index is wrong",
            "{stones} 被判胜，但它们不是连续的五子：计数时跳过了空位，或者下标写错了"
        ),
    }
}

/// Whether playing `shape` would help to tell why the trial at `missed` did not win.
pub(super) fn tells_more(shape: &Shape, trials: &[Trial], missed: usize) -> bool {
    let line = |shape: &Shape| if let Form::Five(line, _) = shape.form { Some(line) } else { None };
    trials.len() < 9 || (trials.len() < missed + 12 && line(shape) == line(&trials[missed].shape))
}

/// Why `missed` did not win, to judge by which other fives did.
pub(super) fn missed_five(exam: &Exam, missed: &Trial, trials: &[Trial]) -> String {
    let (locale, stones) = (exam.locale, exam.names(&missed.shape.stones));
    let parts = |trial: &Trial| match trial.shape.form {
        Form::Five(line, last) => Some((line, (1..4).contains(&last))),
        _ => None,
    };
    let line = parts(missed).map(|(line, _)| line);
    let (alike, name): (Vec<&Trial>, _) = (
        trials.iter().filter(|trial| parts(trial).map(|it| it.0) == line).collect(),
        line.map(|line| line.say(locale)).unwrap_or_default(),
    );
    let lost = || alike.iter().filter(|trial| !trial.has_won);
    let why = if trials.len() > 8 && trials.iter().all(|trial| !trial.has_won) {
        tr!(locale, "no five ever ends the game", "任何五连都不会结束对局")
    } else if trials.len() > 8 && trials.iter().all(|it| it.has_won == (it.side != missed.side)) {
        tr!(locale, "only one side's fives are looked for", "只检查了一方的五连")
    } else if alike.len() > 2 && alike.iter().all(|trial| !trial.has_won) {
        tr!(locale, "no five along a {name} ever wins", "{name} 的五连从不判胜")
    } else if lost().all(|trial| parts(trial).is_some_and(|it| it.1)) && lost().count() > 1 {
        tr!(
            locale,
            "the last stone is inside the line, and the stones on its two sides are not added together",
            "最后一子落在中间，而它两侧的棋子没有加在一起计数"
        )
    } else if lost().all(|trial| trial.shape.touches_edge(exam.habits.size())) {
        tr!(
            locale,
            "the test of a {name} stops short of the edge",
            "{name} 的检查没有覆盖到棋盘边缘"
        )
    } else {
        tr!(
            locale,
            "the test of a {name} has a wrong index or bound",
            "{name} 的检查里有下标或范围写错了"
        )
    };
    tr!(locale, "{stones} do not win: {why}", "{stones} 连成五子却没有判胜：{why}")
}
