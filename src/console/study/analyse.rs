//! `analyse`: the best moves of the present position, each with its score and expected line.
//!
//! A short search picks the likely moves. Each of those then gets a search of its own, so that the
//! number of threads changes nothing.

use super::judge::report_from_reply;
use crate::basics::{
    Effort, Locale, Say, Score, SearchReport, SearchTask, game_over, normalise, phrase, tr,
};
use crate::console::board_game::BoardGame;
use crate::console::commands::command::{CommandResult, CommandSpec, Takes, typed_count};
use crate::console::playable::Scene;
use crate::console::screen::paint::Ink;
use crate::console::session::Session;
use crate::system::text::width;
use crate::system::threads::in_order;

/// The short search takes one part of the effort in this many.
const PARTS: usize = 4;
/// The short search picks this many moves more than are wanted, since it may misjudge some.
const SPARE_MOVES: usize = 2;

pub(crate) const ANALYSE: CommandSpec = CommandSpec::new(&["analyse", "analyze"], &["分析"])
    .takes(Takes::Optional, phrase!("[N] [board]", "[个数] [棋盘]"))
    .help(phrase!(
        "score the best moves, in a list or on the board",
        "给最好的几种着法打分，可以标在棋盘上"
    ));

pub(crate) fn analyse<G: BoardGame>(session: &mut Session<G>, argument: &str) -> CommandResult {
    let locale = session.locale();
    let argument = normalise(argument);
    let (board_words, other_words): (Vec<&str>, Vec<&str>) =
        argument.split_whitespace().partition(|word| ["board", "棋盘"].contains(word));
    let wanted = typed_count(&other_words.join(" "), G::MOVES_ANALYSED, locale)?;
    if session.to_move().is_none() {
        return Err(game_over(locale));
    }
    let effort = session.options.computer.effort(G::EXPERT_EFFORT);
    let game = session.history.now();
    let reports = session.console.interruptible(|console| {
        console.progress(&tr!(locale, "Analysing...", "正在分析……"));
        rank_moves(game, wanted, effort, console.threads())
    });

    if !board_words.is_empty() {
        session.console.page(scores_on_board(&session.scene(), &reports));
        return Ok(());
    }
    let columns = session.console.window().map_or(usize::MAX, |window| window.columns);
    let mut lines = Vec::new();
    for report in &reports {
        lines.push(analysis_line(report, columns, locale));
    }
    session.console.page(lines.join("\n"));
    Ok(())
}

/// The board with each move's score on its square, and a line that says how to read them.
fn scores_on_board<G: BoardGame>(scene: &Scene<G>, reports: &[SearchReport]) -> String {
    let locale = scene.locale;
    let mut picture = G::picture(scene);
    let Some(first) = reports.first() else { return picture.draw(None) };
    for report in reports {
        let ink = if report.score == first.score { Ink::Winning } else { Ink::Notice };
        picture.label(report.best, short_score(report.score), ink);
    }

    let side = scene.game().turn().say(locale);
    let unit = if reports.iter().all(|report| matches!(report.score, Score::Exact(_))) {
        tr!(locale, "discs, exact", "子数，精确值")
    } else if matches!(first.score, Score::Exact(_) | Score::Discs(_)) {
        tr!(locale, "discs, estimated", "子数，估计值")
    } else {
        tr!(
            locale,
            "tens of points; W5 wins in 5, L4 loses in 4",
            "单位 10 分；W5 是 5 手胜，L4 是 4 手负"
        )
    };
    let best = first.best.say(locale);
    // This takes the place of the usual captions, so that the picture grows no taller.
    picture.captions = vec![tr!(
        locale,
        "Scores for {side} ({unit}). Best: {best}",
        "{side}的评分（{unit}）。最佳：{best}"
    )];
    picture.draw(None)
}

/// A score in three characters at most.
fn short_score(score: Score) -> String {
    const LARGEST: i32 = 99;
    let number = match score {
        Score::WinIn(moves) => return format!("W{}", moves.min(LARGEST as u32)),
        Score::LossIn(moves) => return format!("L{}", moves.min(LARGEST as u32)),
        Score::Exact(discs) => discs,
        Score::Discs(discs) => discs.round() as i32,
        Score::Points(points) => (points as f32 / 10.0).round() as i32,
    };
    format!("{:+}", number.clamp(-LARGEST, LARGEST))
}

/// One move's line. Its expected moves are cut where the window ends, unless they are forced.
fn analysis_line(report: &SearchReport, columns: usize, locale: Locale) -> String {
    let depth = report.depth;
    let estimated = tr!(locale, "estimated at depth {depth}", "估计值，深度 {depth}");
    let score = match report.score {
        Score::Exact(discs) => tr!(locale, "{discs:+} (exact)", "{discs:+}（精确值）"),
        Score::Discs(discs) => {
            tr!(locale, "{discs:+.1} ({estimated})", "{discs:+.1}（{estimated}）")
        }
        Score::Points(points) => {
            tr!(locale, "{points:+} ({estimated})", "{points:+}（{estimated}）")
        }
        Score::WinIn(moves) => tr!(locale, "wins in {moves} (forced)", "必胜（{moves} 手）"),
        Score::LossIn(moves) => tr!(locale, "loses in {moves} (forced)", "必败（{moves} 手）"),
    };
    let mut line = tr!(locale, "Analysis: {} {score}", "分析：{} {score}", report.best.say(locale));
    let is_forced = matches!(report.score, Score::WinIn(_) | Score::LossIn(_));
    for (index, next) in report.then.iter().enumerate() {
        let before = if index == 0 { tr!(locale, " then", "，接着") } else { String::new() };
        let more = format!("{before} {}", next.say(locale));
        if !is_forced && width(&line) + width(&more) >= columns {
            break;
        }
        line += &more;
    }
    line
}

/// The `wanted` best moves, best first.
pub(crate) fn rank_moves<G: BoardGame>(
    game: &G,
    wanted: usize,
    effort: Effort,
    threads: usize,
) -> Vec<SearchReport> {
    let mut short_search = SearchTask::from(effort.share(1, PARTS));
    short_search.moves = wanted.saturating_add(SPARE_MOVES);
    let mut ranked = wins_at_once(game);
    let mut uncertain = Vec::new();
    for report in game.best_moves(short_search) {
        if ranked.iter().any(|win| win.best == report.best) {
            continue;
        }
        // A move that the short search had no effort left for is searched again, whatever its score.
        if report.score.is_certain() && report.depth > 0 {
            ranked.push(report);
        } else {
            uncertain.push(report);
        }
    }

    // Positions are shared among all the moves, and time among those that wait for one thread.
    let shares = match effort {
        Effort::Positions(_) => uncertain.len(),
        Effort::Time(_) => uncertain.len().div_ceil(threads),
    };
    let mut task = SearchTask::from(effort.share(PARTS - 1, PARTS * shares));
    task.at_once = threads as u64;
    let search = |report| search_again(game, report, task);
    in_order(threads, uncertain.into_iter(), search, |report| ranked.push(report));

    ranked.sort_by(|a, b| b.score.worth().total_cmp(&a.score.worth()));
    ranked.truncate(wanted);
    ranked
}

/// The moves that end the game in a win. A search stops at the first, and misjudges any others.
fn wins_at_once<G: BoardGame>(game: &G) -> Vec<SearchReport> {
    let mut wins = Vec::new();
    for best in game.moves() {
        let mut after = game.clone();
        let ends_game = after.play(best).is_ok() && after.outcome().is_some();
        if ends_game && after.final_score(game.turn()) == Score::WinIn(0) {
            let score = Score::WinIn(1);
            wins.push(SearchReport { best, then: Vec::new(), score, depth: 1, positions: 1 });
        }
    }
    wins
}

/// What a search of the position after a move says of that move, unless the `earlier` report on
/// the move looked further.
fn search_again<G: BoardGame>(game: &G, earlier: SearchReport, task: SearchTask) -> SearchReport {
    let mut after = game.clone();
    if after.play(earlier.best).is_err() {
        return earlier;
    }
    let Some(reply) = after.best_moves(task).pop() else { return earlier };
    if !reply.score.is_certain() && reply.depth < earlier.depth {
        return earlier;
    }
    report_from_reply(game.turn(), earlier.best, &after, Some(reply))
}
