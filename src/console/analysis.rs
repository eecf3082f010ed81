//! `analyse`: the best moves of the present position, each with its score and expected line.

use unicode_width::UnicodeWidthStr;

use super::command::{Command, Obeyed};
use super::ranking::rank_moves;
use super::review::Judged;
use super::session::Session;
use super::verb::{Takes, Verb, typed_count};
use crate::basics::{Locale, Report, Say, Score, cores, game_over, phrase, tr};

pub(super) fn analyse_command<G: Judged>() -> Command<Session<G>> {
    Verb::new(&["analyse", "analyze"], &["分析"])
        .takes(Takes::Optional, phrase!("[N]", "[个数]"))
        .help(phrase!("score the best moves, or the best N", "给最好的几种着法打分"))
        .does(analyse)
}

fn analyse<G: Judged>(session: &mut Session<G>, number: &str) -> Obeyed {
    let locale = session.locale();
    let moves = typed_count(number, G::ANALYSED, locale)?;
    session.to_move().ok_or_else(|| game_over(locale))?;
    let effort = session.options.computer.effort(G::EXPERT_EFFORT);

    let game = session.history.now();
    let reports = session.console.interruptible(|console| {
        console.progress(&tr!(locale, "Analysing...", "正在分析……"));
        rank_moves(game, moves, effort, cores())
    });

    let columns = session.console.window().map_or(usize::MAX, |window| window.columns);
    let lines: Vec<String> = reports.iter().map(|report| line(report, columns, locale)).collect();
    session.console.page(lines.join("\n"));
    Ok(())
}

/// The expected line is cut where the window ends, unless it shows a forced win or loss.
fn line(report: &Report, columns: usize, locale: Locale) -> String {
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
    for (nth, next) in report.then.iter().enumerate() {
        let before = if nth == 0 { tr!(locale, " then", "，接着") } else { String::new() };
        let more = format!("{before} {}", next.say(locale));
        if !is_forced && line.width() + more.width() >= columns {
            break;
        }
        line += &more;
    }
    line
}
