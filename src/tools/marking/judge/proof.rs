//! A fault, and the proof of it.

use crate::basics::{Board, Locale, Side, Square, tr};
use crate::system::text::{escape, pad};
use crate::tools::marking::drive::{Habits, Run, Table};
use crate::tools::marking::screen::{Cell, Page, Seen};

/// Something that a program does wrong.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// What goes wrong and the likely cause, in a student's words.
    pub cause: String,
    /// The input that shows it.
    pub typed: Vec<String>,
    /// The board that was due and the one printed, side by side.
    pub boards: Vec<String>,
    pub last_line: String,
}

impl Fault {
    /// A fault that a run has just shown.
    pub(super) fn of(run: &Run, cause: String) -> Fault {
        let mut lines = run.pages.iter().rev().map(Page::last_line);
        let last_line = lines.find(|line| !line.is_empty()).unwrap_or_default();
        Fault { cause, typed: run.typed.clone(), boards: Vec::new(), last_line }
    }

    /// The same with the board that was due, and the last that the program printed in answer.
    pub(super) fn at(table: &Table, cause: String, due: &Board, locale: Locale) -> Fault {
        let seen = table.answer().boards.pop();
        Fault::of(&table.run, cause).showing(&table.habits, due, seen.as_ref(), locale)
    }

    pub(super) fn showing(
        self,
        habits: &Habits,
        due: &Board,
        seen: Option<&Seen>,
        locale: Locale,
    ) -> Fault {
        let differences: Vec<Square> = seen.iter().flat_map(|seen| seen.differences(due)).collect();
        let on_due = |square| due.at(square).map_or(Cell::Empty, Cell::Stone);
        let left = draw(tr!(locale, "Expected:", "应为："), habits, &on_due, &differences);
        let right = match seen {
            Some(seen) => {
                draw(tr!(locale, "Printed:", "实际输出："), habits, &|at| seen.at(at), &differences)
            }
            None => vec![tr!(locale, "Printed: no board", "实际输出：没有棋盘")],
        };
        let width = 3 * usize::from(due.size()) + 7;
        let beside = |(nth, line): (usize, &String)| {
            (pad(line, width) + right.get(nth).map_or("", String::as_str)).trim_end().into()
        };
        Fault { boards: left.iter().enumerate().map(beside).collect(), ..self }
    }
}

/// A board with its rows and columns labelled as they are typed, and some squares in brackets.
fn draw(
    title: String,
    habits: &Habits,
    at: &dyn Fn(Square) -> Cell,
    marked: &[Square],
) -> Vec<String> {
    let size = habits.size();
    let own = [Side::Black, Side::White].map(|side| habits.legend.symbol(side));
    let is_plain = |symbol: &str| symbol.len() == 1 && ![".", "?"].contains(&symbol);
    let symbols = match own.each_ref().map(Option::as_deref) {
        [Some(black), Some(white)] if is_plain(black) && is_plain(white) => [black, white],
        _ => ["X", "O"],
    };
    let labels = (0..size).map(|column| format!("{:>2} ", habits.notation.column(column.into())));
    let mut lines = vec![title, format!("   {}", labels.collect::<String>())];
    for row in 0..size {
        let mut line = format!("{:>2} ", habits.notation.row(row.into(), size));
        for square in (0..size).map(|column| Square::new(row, column)) {
            let symbol = match at(square) {
                Cell::Empty => ".",
                Cell::Stone(side) => symbols[side.index()],
                Cell::Unclear => "?",
            };
            let (open, close) = if marked.contains(&square) { ('[', ']') } else { (' ', ' ') };
            line += &format!("{open}{}{close}", escape(symbol));
        }
        lines.push(line);
    }
    lines
}
