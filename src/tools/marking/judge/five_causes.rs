//! From the fives that won and those that did not to the likely cause.

use super::exam::Exam;
use super::shapes::{Form, Shape};
use crate::basics::{Locale, Say, Side, tr};

/// One five that was played, and whether it won.
pub(super) struct Trial {
    pub shape: Shape,
    pub side: Side,
    pub has_won: bool,
}

pub(super) fn too_few(locale: Locale) -> String {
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

pub(super) fn false_five(exam: &Exam, shape: &Shape) -> String {
    let (locale, stones) = (exam.locale, exam.names(&shape.stones));
    match shape.form {
        _ if shape.spans_board(exam.habits.size()) && exam.habits.size() > 6 => tr!(
            locale,
            "{stones} win, a line that wraps round the edge: test the bounds before reading a square",
            "{stones}被判胜，但这条线绕过了棋盘边缘：读取格子之前要先判断是否越界"
        ),
        Form::Bent => tr!(
            locale,
            "{stones} win, a bent line: directions that are not opposite are counted together",
            "{stones}被判胜，但这是一条折线：不相对的两个方向被算在了一起"
        ),
        _ => tr!(
            locale,
            "{stones} win, though they are not five in an unbroken line: a count goes on past a gap, or an index is wrong",
            "{stones}被判胜，但它们不是连续的五子：计数时跳过了空位，或者下标写错了"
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
    tr!(locale, "{stones} do not win: {why}", "{stones}连成五子却没有判胜：{why}")
}
