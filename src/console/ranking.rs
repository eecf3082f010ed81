//! The best moves of a position, found on several threads. A short search picks the likely ones,
//! and then each of those gets a search of its own, so the number of threads changes nothing.

use super::review::{Judged, score_for};
use crate::basics::{Effort, Report, Score, Task, in_order};

/// The short search takes one part of the effort in this many.
const PARTS: usize = 4;
/// It picks this many moves more than are wanted, since it may have misjudged some.
const SPARE_MOVES: usize = 2;

/// The `wanted` best moves, best first.
pub(crate) fn rank_moves<G: Judged>(
    game: &G,
    wanted: usize,
    effort: Effort,
    threads: usize,
) -> Vec<Report> {
    let moves = wanted.saturating_add(SPARE_MOVES);
    let likely = game.best_moves(Task { moves, ..effort.share(1, PARTS).into() });
    let (mut ranked, mut open) = (wins_at_once(game), Vec::new());
    for report in likely {
        if ranked.iter().any(|win| win.best == report.best) {
            continue;
        }
        // At depth 0 the effort ran out before the move was tried.
        if report.score.is_certain() && report.depth > 0 {
            ranked.push(report);
        } else {
            open.push(report);
        }
    }
    // Positions are shared among all the moves, and time among those that wait for one thread.
    let sharers = match effort {
        Effort::Positions(_) => open.len(),
        Effort::Time(_) => open.len().div_ceil(threads),
    };
    let task = Task { at_once: threads as u64, ..effort.share(PARTS - 1, PARTS * sharers).into() };
    let search = |report| search_again(game, report, task);
    in_order(threads, open.into_iter(), search, |report| ranked.push(report));
    ranked.sort_by(|a, b| b.score.worth().total_cmp(&a.score.worth()));
    ranked.truncate(wanted);
    ranked
}

/// The moves that end the game in a win. A search stops at the first, and misjudges any others.
fn wins_at_once<G: Judged>(game: &G) -> Vec<Report> {
    let mut wins = Vec::new();
    for best in game.moves() {
        let mut after = game.clone();
        let ends_game = after.play(best).is_ok() && after.outcome().is_some();
        if ends_game && after.final_score(game.turn()) == Score::WinIn(0) {
            let score = Score::WinIn(1);
            wins.push(Report { best, then: Vec::new(), score, depth: 1, positions: 1 });
        }
    }
    wins
}

/// What a search of the position after a move says of that move, unless the `earlier` report on
/// it looked further.
fn search_again<G: Judged>(game: &G, earlier: Report, task: Task) -> Report {
    let mut after = game.clone();
    let reply = after.play(earlier.best).ok().and_then(|()| after.best_moves(task).pop());
    let says_more = |reply: &Report| reply.score.is_certain() || reply.depth >= earlier.depth;
    let Some(reply) = reply.filter(says_more) else { return earlier };
    let score = match score_for(game.turn(), &after, Some(&reply)) {
        Score::WinIn(moves) => Score::WinIn(moves + 1),
        Score::LossIn(moves) => Score::LossIn(moves + 1),
        score => score,
    };
    let then = std::iter::once(reply.best).chain(reply.then).collect();
    Report { best: earlier.best, then, score, depth: reply.depth + 1, positions: reply.positions }
}
