//! A glance for a win by fours, cheap enough to take at every position of the main search.
//!
//! It tries only fours that prepare another threat, each in line with the one before. The rarer
//! wins are left to the main search and to [`forcing`](super::forcing).

use super::cell::Cell;
use super::position::Position;
use super::score::win_in;
use super::shape::Threat;
use crate::basics::Budget;

/// The longest run of fours that is tried.
const MOST_FOURS: u32 = 8;

/// A win by fours.
pub struct Fours {
    pub score: i32,
    /// The fours and their blocks, up to a position that is plainly won.
    pub line: Vec<Cell>,
}

/// A win by fours for the side to move, which must not be facing a four itself.
pub fn win_by_fours(position: &mut Position, budget: &mut Budget) -> Option<Fours> {
    next_four(position, budget, None, MOST_FOURS)
}

fn next_four(
    position: &mut Position,
    budget: &mut Budget,
    before: Option<Cell>,
    left: u32,
) -> Option<Fours> {
    let me = position.turn();
    // Against black in Renju, any four may win: its block may be forbidden.
    let weakest =
        if position.knowledge.restricts(!me) { Threat::Four } else { Threat::FourAndMore };
    if left == 0 || !position.can_make(me, weakest) || budget.is_spent() {
        return None;
    }
    let fours = position.cells_making(me, weakest).iter();
    fours.filter(|&four| before.is_none_or(|before| before.is_neighbour(four))).find_map(|four| {
        if !position.allows(four) {
            return None;
        }
        budget.visit();
        position.after(four, |position| {
            if position.block_is_forbidden() {
                return Some(Fours { score: win_in(2, position.room()), line: vec![four] });
            }
            budget.visit();
            let block = position.forced_block()?;
            let mut win = position.after(block, |position| match position.plain_win() {
                Some(win) => Some(Fours { score: win.score, line: Vec::new() }),
                None if position.forced_block().is_some() => None,
                None => next_four(position, budget, Some(four), left - 1),
            })?;
            win.line.splice(0..0, [four, block]);
            Some(win)
        })
    })
}
