//! The newline that is left over from the last move, and answers "play again?".
//!
//! No word is needed to see it. Such a program does not wait when a game is over. Played again
//! with a letter after the last move, it takes that letter for its answer, and does the opposite.

use std::time::Instant;

use super::exam::{Exam, Leftover};
use super::proof::Fault;
use crate::basics::tr;
use crate::tools::marking::drive::{State, THINKING, Table};
use crate::tools::marking::screen::Page;

/// A computer that plays by chance may not repeat a game, so up to this many are tried.
const MOST_GAMES: usize = 3;

/// Looks at a game that has just ended. It is repeated at once, while the clock, from which
/// a computer may take its seed, still shows the same second.
pub(super) fn look_for_leftover(exam: &Exam, table: &Table) {
    let Leftover { games_tried, fault } = &exam.leftover;
    let has_restarted = table.answer().has_restarted;
    let has_waited = !has_restarted && !matches!(table.state(), State::Ended(_));
    let lines_of_a_move = 1 + table.habits.notation.separator().matches('\n').count();
    let has_time = Instant::now() + 4 * table.run.began.elapsed() < exam.deadline;
    if has_waited
        || table.pages().len() != lines_of_a_move
        || games_tried.get() >= MOST_GAMES
        || !has_time
    {
        return;
    }
    games_tried.set(games_tried.get() + 1);
    for letter in if has_restarted { ["n", "N"] } else { ["y", "Y"] } {
        let Some(again) = repeat(exam, table, letter) else { return };
        let (first, second) = (table.answer(), again.answer());
        // Its last line was printed by both runs, unless the move itself was refused.
        let said: Vec<String> = table.said().collect();
        let is_same_ending = first.boards == second.boards
            && again.said().find(|line| !line.is_empty()).is_some_and(|it| said.contains(&it));
        let is_opposite = match has_restarted {
            true => !second.has_restarted && matches!(again.state(), State::Ended(_)),
            false => second.has_restarted,
        };
        if !is_same_ending {
            break;
        } else if is_opposite {
            fault.replace(Some(Fault::of(&table.run, cause(exam, &again))));
            break;
        }
    }
    games_tried.set(MOST_GAMES);
}

/// The same game with `letter` after its last move, if the program plays it in the same way.
fn repeat<'a>(exam: &Exam<'a>, table: &Table, letter: &str) -> Option<Table<'a>> {
    let (mut again, typed) = (exam.open().ok()?, &table.run.typed);
    let last_move = typed.len() - table.pages().len();
    let boards = |page: &Page| exam.habits.legend.read(page, &exam.habits.layout).0;
    for (nth, line) in typed[..last_move].iter().enumerate().skip(again.run.typed.len()) {
        again.run.enter(line, THINKING);
        if again.run.pages.last().map(boards) != table.run.pages.get(nth + 1).map(boards) {
            return None;
        }
    }
    (again.habits, again.board) = (table.habits.clone(), table.board.clone());
    again.turn_page();
    again.run.enter(&(typed[last_move..].join("\n") + letter), THINKING);
    Some(again)
}

fn cause(exam: &Exam, again: &Table) -> String {
    let line = exam.locale.quote(again.run.typed.last().map_or("", String::as_str));
    tr!(
        exam.locale,
        "the question after a game is answered by the newline left over from the last move, as typing that move as {line} shows: read whole lines, or put a space before %c",
        "对局结束后的提问被最后一步留下的换行符回答了，把这一步输入成{line}就能看出：应当整行读入，或者在 %c 前面加一个空格"
    )
}
