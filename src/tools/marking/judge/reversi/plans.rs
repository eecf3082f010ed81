//! Games of Reversi that are steered towards passes, wipe-outs, deadlocks and long flips.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::sync::{Mutex, PoisonError};

use crate::basics::{Board, Direction, Seed, Side, Square};
use crate::reversi::Reversi;
use crate::reversi::rules::valid_moves;
use crate::tools::marking::rules::{after_flips, can_move, edge_count, is_deadlock, piece_count};

/// The fewest games that two people play.
const FEWEST_GAMES: usize = 14;
/// The search for a deadlock begins when this many squares are empty.
const SEARCHED_SQUARES: usize = 8;

/// What a game is steered towards. Where the marker plays both sides, they work together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PlanGoal {
    Nothing,
    /// This side is to have no move.
    Pass(Side),
    /// This side is to have no disc.
    WipeOut(Side),
}

/// A way to choose moves, which gives the same game whenever it meets the same replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GamePlan {
    goal: PlanGoal,
    seed: u64,
    /// The last moves are those that are likeliest to end in a deadlock.
    seeks_deadlock: bool,
}

/// Something that a game may happen to test.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TestedCase {
    /// A line is flipped. `direction` is an index into [`Direction::ALL`].
    Flip {
        direction: usize,
        length: usize,
        ends_on_edge: bool,
    },
    Played(Square),
    /// A side passes. It does so `again` if it passed at its last turn too.
    Pass {
        side: Side,
        again: bool,
    },
    WipeOut(Side),
    /// This side's move leaves neither a move, although both have discs and a square is empty.
    Deadlock(Side),
}

/// A plan's game between two people, played out in advance.
struct SimulatedGame {
    plan: GamePlan,
    cases: HashSet<TestedCase>,
    /// The number of discs on the board at the first pass, or at the end if there is no pass.
    discs_at_first_pass: usize,
}

impl GamePlan {
    /// One of an endless supply of plans.
    pub fn numbered(number: usize) -> GamePlan {
        const GOALS: [PlanGoal; 7] = [
            PlanGoal::Pass(Side::White),
            PlanGoal::Pass(Side::Black),
            PlanGoal::Nothing,
            PlanGoal::WipeOut(Side::White),
            PlanGoal::Pass(Side::White),
            PlanGoal::WipeOut(Side::Black),
            PlanGoal::Nothing,
        ];
        GamePlan { goal: GOALS[number % GOALS.len()], seed: number as u64, seeks_deadlock: false }
    }

    /// One of an endless supply of plans that try to end a game against a computer in a deadlock.
    pub fn for_deadlock(number: usize) -> GamePlan {
        GamePlan { seeks_deadlock: true, ..GamePlan::numbered(number) }
    }

    /// One of an endless supply of plans that try to leave the person, who is Black, with no move.
    pub fn for_persons_pass(seed: u64) -> GamePlan {
        GamePlan { goal: PlanGoal::Pass(Side::Black), seed, seeks_deadlock: false }
    }

    /// A plan with no goal, whose game is likely to have no pass.
    pub fn at_random(seed: u64) -> GamePlan {
        GamePlan { goal: PlanGoal::Nothing, seed, seeks_deadlock: false }
    }

    /// A few plans for two people that between them test all that many do. Those that come
    /// soonest to a pass stand first, so that a proof is short.
    pub fn for_two_players(size: u8) -> Vec<GamePlan> {
        // The plans for a size are picked once, and serve the whole class.
        static CACHE: Mutex<BTreeMap<u8, Vec<GamePlan>>> = Mutex::new(BTreeMap::new());
        let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        cache.entry(size).or_insert_with(|| pick_plans(size)).clone()
    }

    /// The plan's move: the one with the least cost, with a little chance added to each.
    /// `is_mirrored` makes the same game from a start that is the usual one's mirror image.
    pub fn choose(self, board: &Board, side: Side, is_mirrored: bool) -> Option<Square> {
        let mut moves: Vec<Square> = valid_moves(board, side).collect();
        if is_mirrored {
            moves.sort_by_key(|square| (square.row, Reverse(square.column)));
        }
        let mut dice = Seed(self.seed).dice_for_move(board.empty_squares().count());
        dice.shuffle(&mut moves);
        if self.seeks_deadlock && board.empty_squares().count() <= SEARCHED_SQUARES {
            let chance =
                |&square: &Square| deadlock_chance(&after_flips(board, square, side), !side, side);
            return moves.into_iter().max_by_key(chance);
        }
        moves.into_iter().min_by_key(|&square| self.cost(board, square, side) + dice.below(3))
    }

    /// How far from the goal a move leaves the game.
    fn cost(self, board: &Board, square: Square, side: Side) -> usize {
        match self.goal {
            PlanGoal::Nothing => 0,
            PlanGoal::WipeOut(victim) => 2 * after_flips(board, square, side).count(victim),
            PlanGoal::Pass(victim) => {
                let moves_left = valid_moves(&after_flips(board, square, side), victim).count();
                // Whoever holds the corners soon holds the edges, and leaves the other side no
                // move. So the victim shuns them, and the other side takes them.
                let is_corner = edge_count(square, board.size()) == 2;
                let helps_victim = if side == victim { is_corner } else { !is_corner };
                2 * moves_left + if helps_victim { 12 } else { 0 }
            }
        }
    }

    /// Plays the plan for both sides, to see what its game would test.
    fn simulate(self, size: u8) -> SimulatedGame {
        let mut board = Reversi::start(size, Side::Black).board().clone();
        let mut side = Side::Black;
        let mut cases = HashSet::new();
        let mut other_has_passed = false;
        let mut discs_at_first_pass = None;
        while let Some(square) = self.choose(&board, side, false) {
            cases.insert(TestedCase::Played(square));
            cases.extend(flips(&board, square, side));
            board = after_flips(&board, square, side);
            if can_move(&board, !side) {
                side = !side;
                other_has_passed = false;
                continue;
            }
            if discs_at_first_pass.is_none() {
                discs_at_first_pass = Some(piece_count(&board));
            }
            if can_move(&board, side) {
                cases.insert(TestedCase::Pass { side: !side, again: other_has_passed });
            }
            other_has_passed = true;
        }
        if board.count(!side) == 0 {
            cases.insert(TestedCase::WipeOut(!side));
        }
        if is_deadlock(&board) {
            cases.insert(TestedCase::Deadlock(side));
        }
        SimulatedGame { plan: self, cases, discs_at_first_pass: discs_at_first_pass.unwrap_or(0) }
    }
}

/// Expectimax: the chance of a deadlock in thousandths, with `side` to move, if the `seeker` plays
/// for one and the other side plays at random.
fn deadlock_chance(board: &Board, side: Side, seeker: Side) -> usize {
    let mut chances = Vec::new();
    for square in valid_moves(board, side) {
        chances.push(deadlock_chance(&after_flips(board, square, side), !side, seeker));
    }
    let Some(&best) = chances.iter().max() else {
        if can_move(board, !side) {
            return deadlock_chance(board, !side, seeker);
        }
        return if is_deadlock(board) { 1000 } else { 0 };
    };
    if side == seeker { best } else { chances.iter().sum::<usize>() / chances.len() }
}

/// The lines that a move flips.
fn flips(board: &Board, square: Square, side: Side) -> Vec<TestedCase> {
    let mut flips = Vec::new();
    for (index, direction) in Direction::ALL.into_iter().enumerate() {
        let (length, end) = board.run(square, direction, !side);
        let Some(end) = end else { continue };
        if length > 0 && board.at(end) == Some(side) {
            let ends_on_edge = board.step(end, direction).is_none();
            flips.push(TestedCase::Flip { direction: index, length, ends_on_edge });
        }
    }
    flips
}

/// Greedy set cover: of many games, the one that tests the most new cases is picked, and so on
/// until none adds any.
fn pick_plans(size: u8) -> Vec<GamePlan> {
    let game_count = if size <= 8 { 140 } else { 21 };
    let mut unpicked: Vec<SimulatedGame> =
        (0..game_count).map(|number| GamePlan::numbered(number).simulate(size)).collect();
    let mut picked = Vec::new();
    let mut tested = HashSet::new();
    loop {
        unpicked.sort_by_cached_key(|game| {
            let new_cases = game.cases.difference(&tested).count();
            (new_cases, Reverse(game.discs_at_first_pass))
        });
        let Some(best) = unpicked.pop() else { break };
        if best.cases.is_subset(&tested) && picked.len() >= FEWEST_GAMES {
            break;
        }
        tested.extend(best.cases.iter().copied());
        picked.push(best);
    }
    picked.sort_by_key(|game| game.discs_at_first_pass);
    picked.iter().map(|game| game.plan).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_for_two_reach_passes_wipe_outs_and_long_flips() {
        let mut tested = HashSet::new();
        for plan in GamePlan::for_two_players(8) {
            tested.extend(plan.simulate(8).cases);
        }
        for side in [Side::Black, Side::White] {
            assert!(tested.contains(&TestedCase::Pass { side, again: false }), "{side}");
            assert!(tested.contains(&TestedCase::Pass { side, again: true }), "{side}");
            assert!(tested.contains(&TestedCase::WipeOut(side)), "{side}");
            assert!(tested.contains(&TestedCase::Deadlock(side)), "{side}");
        }

        let flips_to_edge = |direction, length| {
            tested.contains(&TestedCase::Flip { direction, length, ends_on_edge: true })
        };
        for direction in 0..8 {
            assert!(flips_to_edge(direction, 5) || flips_to_edge(direction, 6), "{direction}");
        }
        assert!((0..8).any(|direction| flips_to_edge(direction, 6)));

        let is_played = |square| tested.contains(&TestedCase::Played(square));
        assert_eq!(Board::empty(8).squares().filter(|&square| is_played(square)).count(), 60);
    }
}
