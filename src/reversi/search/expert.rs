//! The `expert` level: it puts a game into the engine's terms, and the answer back into ours.

use std::sync::OnceLock;

use super::engine::bitboard::{Bits, Cell, Position, cell_of, square};
use super::engine::network::{BYTES, Network};
use super::engine::score::{DISC, PROVED, TO_THE_END};
use super::engine::table::Transpositions;
use super::engine::team::Team;
use super::engine::{Finding, Searcher, all_moves};
use crate::basics::{Budget, Effort, Game, Score, SearchReport, SearchTask, Square, with_table};
use crate::reversi::Reversi;
use crate::system::threads::in_order;
use crate::system::vectors::Aligned;

/// What `expert` spends on a move when no clock is set: about a second.
pub(crate) const EXPERT_EFFORT: Effort = Effort::Positions(20_000_000);

/// Made by `examples/train_reversi`, and read where they lie: other levels never load them.
static WEIGHTS: Aligned<BYTES> = Aligned(*include_bytes!("weights.bin"));

/// A search that ends this near the end of the game costs almost as much as going all the way.
const LAST_STRETCH: u32 = 8;
/// With this many empty squares or fewer, a proof takes no time.
const SHORT_ENDING: u32 = 13;

/// The `expert` level's move, or `None` if the game is over.
pub(crate) fn expert(game: &Reversi, effort: Effort) -> Option<SearchReport> {
    best_moves(game, effort.into()).into_iter().next()
}

/// As many of the best moves as the task asks for, best first.
pub(crate) fn best_moves(game: &Reversi, task: SearchTask) -> Vec<SearchReport> {
    let (size, budget) = (game.board().size(), Budget::new(task.effort));
    let new_table = || Transpositions::new(table_entries(task));
    with_table(size, task.effort, new_table, |table| {
        table.grow_older();
        search(Searcher::new(network(size), table, budget), position(game), task)
    })
}

fn search(mut searcher: Searcher, position: Position, task: SearchTask) -> Vec<SearchReport> {
    let depths = depths(position.empties(), task.depth);
    let findings = searcher.sort(position, all_moves(position), &depths, task.moves);
    let report = |finding: Finding| SearchReport {
        best: square(finding.best),
        then: expected_line(&mut searcher, position, finding),
        score: match finding.depth {
            PROVED => Score::Exact(finding.score / DISC),
            _ => Score::Discs(finding.score as f32 / DISC as f32),
        },
        depth: finding.depth.min(position.empties()),
        positions: searcher.budget.positions(),
    };
    findings.into_iter().take(task.moves).map(report).collect()
}

/// The best move and the final lead it gives with perfect play, however long that takes. Neither
/// depends on the number of `threads`. Gives `None` if the game is over, or after Ctrl-C.
pub(crate) fn solve(game: &Reversi, threads: usize) -> Option<(Square, i32)> {
    /// With fewer empty squares, starting a thread takes longer than it saves.
    const WORTH_THREADS: u32 = 14;
    let (position, effort) = (position(game), Effort::Positions(u64::MAX));
    // Clearing the largest table takes far longer than solving a short ending.
    let table =
        Transpositions::new(table_entries(effort.into()).min(1 << position.empties().min(30)));
    let (network, team) = (network(game.board().size()), Team::new());
    let searcher = || Searcher::new(network, &table, Budget::new(effort));

    // One thread makes the quick searches. Their order of moves repeats, and it settles ties.
    let depths = depths(position.empties(), u32::MAX);
    let (quick, slow) = depths.split_at(depths.partition_point(|&depth| depth <= TO_THE_END));
    let order = searcher().sort(position, all_moves(position), quick, 1);
    let search = |_| {
        let mut searcher = searcher();
        searcher.team = Some(&team);
        let to_depth = |&depth| searcher.sort(position, order.clone(), &[depth], 1);
        let last = slow.iter().map(to_depth).reduce(|_, later| later);
        team.finish();
        last?.first().copied().filter(|finding| finding.depth == PROVED)
    };
    let threads = if position.empties() < WORTH_THREADS { 1 } else { threads };
    let mut proved = None;
    in_order(threads, 0..threads, search, |finding| proved = proved.or(finding));
    proved.map(|finding| (square(finding.best), finding.score / DISC))
}

/// The evaluation for a board of `size` rows. Its tables are built when it is first needed.
pub(super) fn network(size: u8) -> &'static Network<'static> {
    static BY_SIZE: [OnceLock<Network>; 9] = [const { OnceLock::new() }; 9];
    BY_SIZE[usize::from(size)].get_or_init(|| Network::new(size, &WEIGHTS))
}

/// The searches to make: one move deeper each time, then ever more careful ones to the end of the
/// game, and last the proof. None looks further than `limit`.
fn depths(empties: u32, limit: u32) -> Vec<u32> {
    if limit < empties {
        return (1..=limit).collect();
    }
    let deepest = empties.saturating_sub(LAST_STRETCH).max(1);
    let first_to_the_end = if empties <= SHORT_ENDING { PROVED } else { TO_THE_END };
    (1..=deepest).chain(first_to_the_end..=PROVED).collect()
}

/// How many entries the table of a task needs.
fn table_entries(task: SearchTask) -> usize {
    const POSITIONS_A_SECOND: f64 = 32e6;
    const POSITIONS_AN_ENTRY: u64 = 16;
    /// 64 MiB.
    const MOST_ENTRIES: u64 = 1 << 22;
    let positions = task.expected_positions(POSITIONS_A_SECOND, MOST_ENTRIES * POSITIONS_AN_ENTRY);
    (positions / POSITIONS_AN_ENTRY) as usize
}

/// The moves expected after the finding's, as far as they are known.
fn expected_line(searcher: &mut Searcher, start: Position, finding: Finding) -> Vec<Square> {
    let mut line = Vec::new();
    let (mut position, mut score) = (start.play(finding.best), -finding.score);
    for _ in 1..finding.depth {
        if position.moves() == 0 {
            (position, score) = (position.pass(), -score);
        }
        let next = match finding.depth {
            PROVED => perfect_move(searcher, position, score),
            _ => searcher.table.get(position).map(|entry| entry.best),
        };
        let Some(cell) = next else { break };
        line.push(square(cell));
        (position, score) = (position.play(cell), -score);
    }
    line
}

/// A move that is proved to reach `score`. The last moves are not in the table, but are with_avx2
/// solved again.
fn perfect_move(searcher: &mut Searcher, position: Position, score: i32) -> Option<Cell> {
    if position.empties() <= SHORT_ENDING {
        let finding = searcher.think(position, &[PROVED])?;
        return (finding.depth == PROVED).then_some(finding.best);
    }
    let entry = searcher.table.get(position)?;
    (entry.settles(PROVED, score - 1, score)? >= score).then_some(entry.best)
}

/// `game` on bitboards.
pub(super) fn position(game: &Reversi) -> Position {
    let board = game.board();
    let holding = |content| -> Bits {
        let squares = board.squares().filter(|&square| board.at(square) == content);
        squares.map(|square| 1 << cell_of(square)).sum()
    };
    let side = game.turn();
    Position { own: holding(Some(side)), other: holding(Some(!side)), empty: holding(None) }
}
