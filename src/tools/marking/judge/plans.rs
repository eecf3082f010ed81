//! Games of Reversi that are steered towards passes, wipe-outs and long flips at the edges.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Mutex, PoisonError};

use crate::basics::{Board, Direction, Seed, Side, Square};
use crate::reversi::Reversi;
use crate::reversi::rules::valid_moves;
use crate::tools::marking::follow::{after, can_move, edges, pieces};

/// The fewest games that two people play.
const FEWEST_GAMES: usize = 14;

/// What a game is steered towards. Where the marker plays both sides, they work together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    Nothing,
    /// That this side has no move.
    Pass(Side),
    /// That this side has no disc.
    WipeOut(Side),
}

/// A way to choose moves, which gives the same game whenever it meets the same replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Plan {
    aim: Aim,
    seed: u64,
}

/// Something that a game may happen to test.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Event {
    /// A line flipped: its direction and length, and whether an edge closes it.
    Flip(usize, usize, bool),
    Played(Square),
    /// A side passes, and whether it did so at its last turn too.
    Pass(Side, bool),
    WipeOut(Side),
    EndsWithRoom,
}

impl Plan {
    /// An endless supply of plans.
    pub fn nth(nth: usize) -> Plan {
        use Side::{Black, White};
        let aims = [
            Aim::Pass(White),
            Aim::Pass(Black),
            Aim::Nothing,
            Aim::WipeOut(White),
            Aim::Pass(White),
            Aim::WipeOut(Black),
            Aim::Nothing,
        ];
        Plan { aim: aims[nth % aims.len()], seed: nth as u64 }
    }

    /// Plans with which this side may win.
    pub fn won_by(side: Side, nth: usize) -> Plan {
        let aims = [Aim::WipeOut(!side), Aim::Pass(!side)];
        Plan { aim: aims[nth % aims.len()], seed: !(nth as u64) }
    }

    /// `is_mirrored` makes the same game from a start that is the usual one's mirror image.
    pub fn choose(self, board: &Board, side: Side, is_mirrored: bool) -> Option<Square> {
        let mut moves: Vec<Square> = valid_moves(board, side).collect();
        if is_mirrored {
            moves.sort_by_key(|square| (square.row, board.size() - square.column));
        }
        let mut dice = Seed(self.seed).dice_for_move(board.empty_squares().count());
        dice.shuffle(&mut moves);
        moves.into_iter().min_by_key(|&square| {
            let is_corner = edges(square, board.size()) == 2;
            let left = match self.aim {
                Aim::Nothing => 0,
                Aim::WipeOut(victim) => 2 * after(board, square, side).count(victim),
                // Whoever holds the corners soon holds the edges, and leaves the other side no move.
                Aim::Pass(victim) => {
                    let moves = valid_moves(&after(board, square, side), victim).count();
                    2 * moves + if is_corner == (side == victim) { 12 } else { 0 }
                }
            };
            left + dice.below(3)
        })
    }

    /// What the plan's game would test, and the number of moves before its first pass or its end.
    fn rehearse(self, size: u8) -> (HashSet<Event>, usize) {
        let mut board = Reversi::start(size, Side::Black).board().clone();
        let (mut events, mut side, mut has_passed) = (HashSet::new(), Side::Black, false);
        let mut first_stop = None;
        while let Some(square) = self.choose(&board, side, false) {
            events.insert(Event::Played(square));
            for (nth, direction) in Direction::ALL.into_iter().enumerate() {
                let (length, end) = board.run(square, direction, !side);
                if let Some(end) = end.filter(|&end| length > 0 && board.at(end) == Some(side)) {
                    events.insert(Event::Flip(nth, length, board.step(end, direction).is_none()));
                }
            }
            board = after(&board, square, side);
            let passes = !can_move(&board, !side);
            if passes {
                first_stop.get_or_insert(pieces(&board));
                events.extend(can_move(&board, side).then_some(Event::Pass(!side, has_passed)));
            }
            (side, has_passed) = (if passes { side } else { !side }, passes);
        }
        events.extend((board.count(!side) == 0).then_some(Event::WipeOut(!side)));
        events.extend((!board.is_full()).then_some(Event::EndsWithRoom));
        (events, first_stop.unwrap_or_default())
    }

    /// A few plans for two people that between them test all that many do. Those that come
    /// soonest to a pass stand first, so that a proof is short.
    pub fn for_two(size: u8) -> Vec<Plan> {
        static KNOWN: Mutex<BTreeMap<u8, Vec<Plan>>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(size).or_insert_with(|| Plan::pick(size)).clone()
    }

    fn pick(size: u8) -> Vec<Plan> {
        let many = if size <= 8 { 140 } else { 21 };
        let mut left: Vec<_> = (0..many).map(Plan::nth).map(|it| (it, it.rehearse(size))).collect();
        let (mut tested, mut picked) = (HashSet::new(), Vec::new());
        loop {
            left.sort_by_cached_key(|(_, (events, stop))| {
                (events.difference(&tested).count(), usize::MAX - stop)
            });
            let Some((plan, (events, stop))) = left.pop() else { break };
            if events.is_subset(&tested) && picked.len() >= FEWEST_GAMES {
                break;
            }
            tested.extend(events);
            picked.push((stop, plan));
        }
        picked.sort_by_key(|&(stop, _)| stop);
        picked.into_iter().map(|(_, plan)| plan).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_for_two_reach_passes_wipe_outs_and_long_flips() {
        let tested: HashSet<Event> =
            Plan::for_two(8).into_iter().flat_map(|plan| plan.rehearse(8).0).collect();
        for side in [Side::Black, Side::White] {
            let wanted = [Event::Pass(side, false), Event::Pass(side, true), Event::WipeOut(side)];
            assert!(wanted.iter().all(|event| tested.contains(event)), "{side}");
        }
        let longest =
            |way| (1..=6).rfind(|&length| tested.contains(&Event::Flip(way, length, true)));
        let longest: Vec<usize> = (0..8).filter_map(longest).collect();
        assert!(longest.len() == 8 && longest.iter().all(|&length| length >= 5), "{longest:?}");
        assert!(longest.contains(&6));
        let played = |square| tested.contains(&Event::Played(square));
        assert_eq!(Board::empty(8).squares().filter(|&square| played(square)).count(), 60);
    }
}
