//! A remark on `Bad input:` the menu starts a game at a number that it does not offer.
//!
//! This is not marked, since the menu may say "1 for the computer, any other number for two players".

use std::io;

use super::exam::{Exam, safe_move};
use super::proof::ProvenFault;
use crate::basics::tr;
use crate::tools::marking::drive::TestGame;
use crate::tools::marking::screen::Page;

/// Replaces each choice among the start lines by a number that is not offered, and tries to play.
pub(super) fn menu_remark(exam: &Exam) -> io::Result<Option<ProvenFault>> {
    let start_lines = &exam.conventions.start_lines;
    if !start_lines.iter().any(|line| line.parse::<u8>().is_ok()) {
        return Ok(None);
    }
    let usual_game = exam.new_game()?;
    for (index, line) in start_lines.iter().enumerate() {
        let Some(menu) = usual_game.run.pages.get(index) else { break };
        let offered = numbers_on(menu, index > 0);
        let is_choice =
            offered.len() > 1 && line.parse().is_ok_and(|number| offered.contains(&number));
        if !is_choice {
            continue;
        }
        // The stray number lies above them all, since a menu may offer a range.
        let stray = match offered.iter().max() {
            Some(0..9) => "9",
            Some(9..99) => "99",
            _ => continue,
        };

        let mut conventions = exam.conventions.clone();
        conventions.start_lines[index] = stray.to_owned();
        let mut game = TestGame::start(exam.program, &conventions)?;
        let next_page = game.run.pages.get(index + 1);
        let has_left_menu = next_page.is_some_and(|page| page.last_line() != menu.last_line());
        if has_left_menu && game.play_unchecked(safe_move).is_some() {
            let stray = exam.locale.quote(stray);
            let cause = tr!(
                exam.locale,
                "{stray}, which the menu does not offer, starts a game: test for each choice, and ask again for any other",
                "菜单里没有的{stray}也能开始对局：应当逐个判断菜单项，其他输入都要求重新选择"
            );
            return Ok(Some(ProvenFault::from_run(&game.run, cause)));
        }
    }
    Ok(None)
}

/// The numbers below 100 on a page, less those in the echo of a typed line.
fn numbers_on(page: &Page, starts_with_echo: bool) -> Vec<u8> {
    let mut numbers = Vec::new();
    for line in page.text().skip(usize::from(starts_with_echo)) {
        for digits in line.split(|c: char| !c.is_ascii_digit()) {
            if let Ok(number @ 0..100) = digits.parse::<u8>() {
                numbers.push(number);
            }
        }
    }
    numbers
}
