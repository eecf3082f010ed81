//! The `expert` level: it turns a game into bitboards, runs the engine, and reports the result.

use std::sync::OnceLock;

use super::engine::bitboard::{BitIndex, BitPosition, bit_of, square_of};
use super::engine::network::{DISC, PatternNetwork, WEIGHT_BYTES};
use super::engine::table::SharedTable;
use super::engine::team::ThreadTeam;
use super::engine::{PROVED, RootMove, Searcher, TO_THE_END, root_moves};
use crate::basics::{Budget, Effort, Game, Score, SearchReport, SearchTask, Square, with_table};
use crate::reversi::Reversi;
use crate::system::threads::in_order;
use crate::system::vectors::CacheAligned;

/// What `expert` spends on a move when no clock is set: about a second.
pub(crate) const EXPERT_EFFORT: Effort = Effort::Positions(20_000_000);

/// Made by `examples/train_reversi`. They are read in place, so other levels never load them.
static WEIGHTS: CacheAligned<WEIGHT_BYTES> = CacheAligned(*include_bytes!("weights.bin"));

/// A search that ends this near the end of the game costs almost as much as going all the way.
const LAST_STRETCH: u32 = 8;
/// With this many empty squares or fewer, a proof takes no time.
const SHORT_ENDING: u32 = 13;
/// With fewer empty squares than this, starting a thread takes longer than it saves.
const MIN_EMPTIES_FOR_THREADS: u32 = 14;

/// The `expert` level's move, or `None` if the game is over.
pub(crate) fn expert(game: &Reversi, effort: Effort) -> Option<SearchReport> {
    best_moves(game, SearchTask::from(effort)).pop()
}

/// As many of the best moves as the task asks for, best first.
pub(crate) fn best_moves(game: &Reversi, task: SearchTask) -> Vec<SearchReport> {
    let size = game.board().size();
    let budget = Budget::new(task.effort);
    let new_table = || SharedTable::new(table_entries(task));
    with_table(size, task.effort, new_table, |table| {
        table.start_new_search();
        search(Searcher::new(network(size), table, budget), to_bitboards(game), task)
    })
}

fn search(mut searcher: Searcher, position: BitPosition, task: SearchTask) -> Vec<SearchReport> {
    let depths = depths(position.empties(), task.depth);
    let mut best =
        searcher.iterative_deepening(position, root_moves(position), &depths, task.moves);
    best.truncate(task.moves);

    let mut reports = Vec::new();
    for root_move in best {
        let score = if root_move.depth == PROVED {
            Score::Exact(root_move.score / DISC)
        } else {
            Score::Discs(root_move.score as f32 / DISC as f32)
        };
        reports.push(SearchReport {
            best: square_of(root_move.bit),
            then: principal_variation(&mut searcher, position, root_move),
            score,
            depth: root_move.depth.min(position.empties()),
            positions: searcher.budget.positions(),
        });
    }
    reports
}

/// The best move and the final lead it gives with perfect play, however long that takes. Neither
/// depends on the number of `threads`. Returns `None` if the game is over, or after Ctrl-C.
pub(crate) fn solve(game: &Reversi, threads: usize) -> Option<(Square, i32)> {
    let position = to_bitboards(game);
    let network = network(game.board().size());
    let unlimited = Effort::Positions(u64::MAX);
    // Clearing the largest table takes far longer than solving a short ending.
    let enough_entries = 1 << position.empties().min(30);
    let table = SharedTable::new(table_entries(SearchTask::from(unlimited)).min(enough_entries));

    // One thread makes the quick searches. Their order of moves repeats, and it settles ties.
    let depths = depths(position.empties(), u32::MAX);
    let quick_count = depths.partition_point(|&depth| depth <= TO_THE_END);
    let (quick_depths, slow_depths) = depths.split_at(quick_count);
    let mut searcher = Searcher::new(network, &table, Budget::new(unlimited));
    let moves = searcher.iterative_deepening(position, root_moves(position), quick_depths, 1);

    // Every thread makes the slow searches, and the first to finish stops the others.
    let team = ThreadTeam::new();
    let search_in_team = |_thread| {
        let mut searcher = Searcher::new(network, &table, Budget::new(unlimited));
        searcher.team = Some(&team);
        let mut best = None;
        for &depth in slow_depths {
            let ranked = searcher.iterative_deepening(position, moves.clone(), &[depth], 1);
            best = ranked.first().copied();
        }
        team.finish();
        best
    };
    let threads = if position.empties() < MIN_EMPTIES_FOR_THREADS { 1 } else { threads };
    let mut results = Vec::new();
    in_order(threads, 0..threads, search_in_team, |best| results.extend(best));
    let proved = results.iter().find(|best| best.depth == PROVED)?;
    Some((square_of(proved.bit), proved.score / DISC))
}

/// The evaluation for a board of `size` rows. Its tables are built when it is first needed.
pub(super) fn network(size: u8) -> &'static PatternNetwork<'static> {
    static BY_SIZE: [OnceLock<PatternNetwork>; 9] = [const { OnceLock::new() }; 9];
    BY_SIZE[usize::from(size)].get_or_init(|| PatternNetwork::new(size, &WEIGHTS))
}

/// The searches to make: one move deeper each time, then ever more careful ones to the end of the
/// game, and last the proof. None looks further than `limit`.
fn depths(empties: u32, limit: u32) -> Vec<u32> {
    if limit < empties {
        return (1..=limit).collect();
    }
    let deepest_midgame = empties.saturating_sub(LAST_STRETCH).max(1);
    let first_to_the_end = if empties <= SHORT_ENDING { PROVED } else { TO_THE_END };
    let mut depths: Vec<u32> = (1..=deepest_midgame).collect();
    depths.extend(first_to_the_end..=PROVED);
    depths
}

/// How many entries the transposition table of a task needs.
fn table_entries(task: SearchTask) -> usize {
    const POSITIONS_PER_SECOND: f64 = 32e6;
    const POSITIONS_PER_ENTRY: u64 = 16;
    /// This many entries take 64 MiB.
    const MAX_ENTRIES: u64 = 1 << 22;
    let positions =
        task.expected_positions(POSITIONS_PER_SECOND, MAX_ENTRIES * POSITIONS_PER_ENTRY);
    (positions / POSITIONS_PER_ENTRY) as usize
}

/// The moves that both sides are expected to play after `root_move`, as far as they are known.
fn principal_variation(
    searcher: &mut Searcher,
    root: BitPosition,
    root_move: RootMove,
) -> Vec<Square> {
    let mut line = Vec::new();
    let mut position = root.play(root_move.bit);
    // The score is always for the side to move.
    let mut score = -root_move.score;
    for _ in 1..root_move.depth {
        if position.moves() == 0 {
            position = position.pass();
            score = -score;
        }
        let next = if root_move.depth == PROVED {
            perfect_move(searcher, position, score)
        } else {
            searcher.table.get(position).map(|stored| stored.best_move)
        };
        let Some(bit) = next else { break };
        line.push(square_of(bit));
        position = position.play(bit);
        score = -score;
    }
    line
}

/// A move that is proved to reach `score`. The last moves are not in the table, but they are
/// quickly solved again.
fn perfect_move(searcher: &mut Searcher, position: BitPosition, score: i32) -> Option<BitIndex> {
    if position.empties() <= SHORT_ENDING {
        let best = searcher.best_move(position, &[PROVED])?;
        return if best.depth == PROVED { Some(best.bit) } else { None };
    }
    let stored = searcher.table.get(position)?;
    let bound = stored.cutoff(PROVED, score - 1, score)?;
    if bound >= score { Some(stored.best_move) } else { None }
}

/// The position of `game`, on bitboards.
pub(super) fn to_bitboards(game: &Reversi) -> BitPosition {
    let mut position = BitPosition { own: 0, other: 0, empty: 0 };
    for square in game.board().squares() {
        let disc = 1 << bit_of(square);
        match game.board().at(square) {
            Some(side) if side == game.turn() => position.own |= disc,
            Some(_) => position.other |= disc,
            None => position.empty |= disc,
        }
    }
    position
}
