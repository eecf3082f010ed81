//! A menu that starts a game at any number.

use std::io;

use super::exam::Exam;
use super::proof::Fault;
use super::refusals::inner_move;
use crate::basics::tr;
use crate::tools::marking::drive::{Habits, Table};
use crate::tools::marking::screen::Page;

/// A number that the menu does not offer, and that starts a game all the same. It is only a
/// remark, since the menu may say "1 for the computer, any other number for two players".
pub(crate) fn stray_choice(exam: &Exam) -> io::Result<Option<Fault>> {
    let start = &exam.habits.start;
    if start.iter().all(|line| line.parse::<u8>().is_err()) {
        return Ok(None);
    }
    let usual = exam.open()?;
    for (nth, (line, menu)) in start.iter().zip(&usual.run.pages).enumerate() {
        let offered = numbers(menu, nth > 0);
        let is_choice = offered.len() > 1 && line.parse().is_ok_and(|it| offered.contains(&it));
        // It lies above them all, since a menu may offer a range.
        let stray = [9, 99].into_iter().find(|stray| offered.iter().all(|it| it < stray));
        let Some(stray) = stray.filter(|_| is_choice) else { continue };
        let mut start = start.clone();
        start[nth] = stray.to_string();
        let mut table = Table::open(exam.subject, &Habits { start, ..exam.habits.clone() })?;
        let has_asked_again =
            table.run.pages.get(nth + 1).is_none_or(|page| page.last_line() == menu.last_line());
        if !has_asked_again && table.play_chosen(inner_move).is_some() {
            let stray = exam.locale.quote(&stray.to_string());
            let cause = tr!(
                exam.locale,
                "{stray}, which the menu does not offer, starts a game: test for each choice, and ask again for any other",
                "菜单里没有的{stray}也能开始对局：应当逐个判断菜单项，其他输入都要求重新选择"
            );
            return Ok(Some(Fault::of(&table.run, cause)));
        }
    }
    Ok(None)
}

/// The numbers below 100 on a page, less the echo of a typed line.
fn numbers(page: &Page, has_echo: bool) -> Vec<u8> {
    let text = page.text().skip(has_echo.into()).collect::<Vec<_>>().join(" ");
    let all = text.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse);
    all.filter(|&number| number < 100).collect()
}
