//! What every check is given, and what it gives back.

use std::cell::{Cell, RefCell};
use std::io;
use std::time::{Duration, Instant};

use super::proof::Fault;
use crate::basics::{Locale, Say, Square, tr};
use crate::tools::marking::drive::{Habits, Hints, State, Subject, Table};

/// The result of one check.
#[derive(Clone, Debug)]
pub(crate) enum Verdict {
    /// With what was tried.
    Pass(String),
    Fail(Fault),
    /// With the reason, and the flag that would help.
    Unknown(String),
}

/// A check's verdict, and what else was found on the way.
#[derive(Clone, Debug)]
pub(crate) struct Findings {
    pub verdict: Verdict,
    /// Faults beside the one in the verdict.
    pub more: Vec<Fault>,
    /// What looks like a fault, but is not marked.
    pub remarks: Vec<Fault>,
    /// It passed, but time ran out before all was tried.
    pub was_cut_short: bool,
}

impl From<Verdict> for Findings {
    fn from(verdict: Verdict) -> Findings {
        Findings { verdict, more: Vec::new(), remarks: Vec::new(), was_cut_short: false }
    }
}

impl Findings {
    pub fn add(&mut self, fault: Fault) {
        match self.verdict {
            Verdict::Fail(_) => self.more.push(fault),
            _ => self.verdict = Verdict::Fail(fault),
        }
    }
}

/// A program that can be played.
pub(crate) struct Exam<'a> {
    pub subject: &'a Subject<'a>,
    pub habits: Habits,
    pub hints: &'a Hints,
    pub locale: Locale,
    /// No further test game is begun after this.
    pub deadline: Instant,
    /// How long a game may run on after it.
    pub time: Duration,
    pub leftover: Leftover,
}

/// What the ends of the test games have shown of the question "play again?".
#[derive(Default)]
pub(crate) struct Leftover {
    pub games_tried: Cell<usize>,
    pub fault: RefCell<Option<Fault>>,
}

impl<'a> Exam<'a> {
    pub fn open(&self) -> io::Result<Table<'a>> {
        Table::open(self.subject, &self.habits)
    }

    pub fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    pub fn is_long_overdue(&self) -> bool {
        Instant::now() > self.deadline + self.time
    }

    /// A square as the student would type it, for use in a message.
    pub fn name(&self, square: Square) -> String {
        self.locale.quote(&self.habits.write(square).replace('\n', " "))
    }

    pub fn names(&self, squares: &[Square]) -> String {
        let names: Vec<String> = squares.iter().map(|&square| self.name(square)).collect();
        names.join(&tr!(self.locale, ", ", "、"))
    }

    /// The verdict when no game could be followed to its end.
    pub fn unfinished(&self) -> Verdict {
        Verdict::Unknown(tr!(
            self.locale,
            "no game could be followed to its end; if the program thinks for long, raise --time",
            "没有一局能跟踪到终局；如果程序思考较久，请调大 --time"
        ))
    }
}

/// What a program did in place of asking for more.
pub(crate) fn stopped(state: &State, locale: Locale) -> String {
    match state {
        State::Waiting | State::Quiet => tr!(locale, "keeps asking", "不停地要求输入"),
        State::Ended(_) => tr!(locale, "ends", "退出了"),
        State::Crashed(how) => tr!(locale, "crashes ({})", "崩溃了（{}）", how.say(locale)),
        State::Flooding => tr!(locale, "prints without end", "不停地输出"),
        State::Stuck => tr!(locale, "hangs", "卡住了"),
    }
}
