//! `review`: `expert` goes over a game, charts who stood better, and finds the costliest moves.

use crate::basics::{
    History, Locale, Say, Score, SearchReport, SearchTask, Side, Square, phrase, tr,
};
use crate::console::board_game::BoardGame;
use crate::console::commands::command::{CommandResult, CommandSpec};
use crate::console::commands::undo::game_under_study;
use crate::console::screen::paint::{Ink, Paint};
use crate::console::session::Session;
use crate::system::signals;
use crate::system::text::{capital, pad};
use crate::system::threads::{cores, in_order};

/// A whole review spends about as much as `expert` does on this many moves.
const MOVES_OF_EFFORT: usize = 4;
/// A short game is not searched more deeply than one of this many positions.
const FEWEST_POSITIONS: usize = 20;
/// How many costly moves are listed for each side.
const MOVES_LISTED: usize = 3;

/// Rows of the chart on each side of its axis.
const CHART_HEIGHT: u8 = 4;
/// Moves on one line of the chart.
const CHART_WIDTH: usize = 70;
/// Columns for the labels left of the chart.
const CHART_MARGIN: usize = 7;

pub(crate) const REVIEW: CommandSpec = CommandSpec::new(&["review"], &["复盘"])
    .help(phrase!("chart the game and find its costliest moves", "画出形势图，找出损失最大的着法"));

pub(crate) fn review<G: BoardGame>(session: &mut Session<G>, _: &str) -> CommandResult {
    let locale = session.locale();
    let game = game_under_study(session).clone();
    let total = game.moves().len();
    if total == 0 {
        return Err(tr!(locale, "there is no move to review", "还没有可以复盘的着法"));
    }
    let judgements = session.console.interruptible(|console| {
        judge_moves(&game, cores(), |number| {
            console.progress(&tr!(
                locale,
                "Reviewing move {number} of {total}...",
                "正在复盘第 {number} 手，共 {total} 手……"
            ));
        })
    });
    let count = judgements.len();
    if count == 0 {
        return Err(tr!(
            locale,
            "the review was stopped before its first move",
            "复盘还没有开始就被中断了"
        ));
    }

    session.console.page(tr!(
        locale,
        "Review of {count} of {total} moves: who stood better after each.",
        "复盘（{count}/{total} 手）：双方形势的变化如下。"
    ));
    for part in judgements.chunks(CHART_WIDTH) {
        session.say(chart::<G>(part, locale, session.console.paint));
    }
    for side in G::SIDES {
        let who = capital(&side.say(locale));
        let mistakes = costliest_moves::<G>(&judgements, side);
        if mistakes.is_empty() {
            session.say(tr!(
                locale,
                "{who} made no costly move among them.",
                "{who}没有明显的失误。"
            ));
        } else {
            session.say(tr!(locale, "{who}'s costliest moves:", "{who}损失最大的着法："));
        }
        for mistake in mistakes {
            session.say(describe_mistake::<G>(&mistake, locale));
        }
    }
    Ok(())
}

/// One move, judged. Both scores are for the side that made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Judgement {
    /// Counted from 1.
    pub number: usize,
    pub side: Side,
    pub played: Square,
    pub best: Square,
    pub before: Score,
    pub after: Score,
}

impl Judgement {
    /// The lead of `side` after the move.
    fn lead_of<G: BoardGame>(&self, side: Side) -> f32 {
        if side == self.side { lead::<G>(self.after) } else { -lead::<G>(self.after) }
    }

    /// How much worse the move is than the best one.
    pub fn cost<G: BoardGame>(&self) -> f32 {
        if self.played == self.best { 0.0 } else { lead::<G>(self.before) - lead::<G>(self.after) }
    }
}

/// A score as one number. A forced win counts for more than any estimate.
fn lead<G: BoardGame>(score: Score) -> f32 {
    let largest_estimate = 0.75 * G::DECISIVE_LEAD;
    match score {
        Score::Points(points) => (points as f32).clamp(-largest_estimate, largest_estimate),
        Score::Discs(discs) => discs,
        Score::Exact(discs) => discs as f32,
        Score::WinIn(_) => 2.0 * G::DECISIVE_LEAD,
        Score::LossIn(_) => -2.0 * G::DECISIVE_LEAD,
    }
}

/// How `side` stands in a position, given what a search `found` there.
/// A search finds nothing if the game is over.
pub(super) fn score_for<G: BoardGame>(
    side: Side,
    position: &G,
    found: Option<&SearchReport>,
) -> Score {
    match found {
        Some(report) if position.turn() == side => report.score,
        Some(report) => report.score.opposite(),
        None => position.final_score(side),
    }
}

/// Judges each move, until Ctrl-C, and tells `progress` the number of each. Every position is
/// searched once and by itself, so the number of `threads` changes nothing.
pub(crate) fn judge_moves<G: BoardGame>(
    history: &History<G>,
    threads: usize,
    mut progress: impl FnMut(usize),
) -> Vec<Judgement> {
    let moves = history.moves();
    let effort = G::EXPERT_EFFORT.share(MOVES_OF_EFFORT, moves.len().max(FEWEST_POSITIONS));
    let positions = history.positions().take_while(|_| !signals::interrupted());
    let search = |position: G| (position.best_moves(SearchTask::from(effort)).pop(), position);

    // A move is judged by the searches of the positions before and after it.
    let mut judgements = Vec::new();
    let mut previous: Option<(SearchReport, Side)> = None;
    in_order(threads, positions, search, |(found, position)| {
        if let Some((before, side)) = previous.take() {
            // A search that Ctrl-C has cut short would misjudge its move.
            if !signals::interrupted() {
                let number = judgements.len() + 1;
                judgements.push(Judgement {
                    number,
                    side,
                    played: moves[number - 1],
                    best: before.best,
                    before: before.score,
                    after: score_for(side, &position, found.as_ref()),
                });
                progress(number);
            }
        }
        previous = found.map(|report| (report, position.turn()));
    });
    judgements
}

/// A side's costliest moves, the worst first.
fn costliest_moves<G: BoardGame>(judgements: &[Judgement], side: Side) -> Vec<Judgement> {
    let mut mistakes = Vec::new();
    for judgement in judgements {
        if judgement.side == side && judgement.cost::<G>() >= G::SLIGHT_LEAD {
            mistakes.push(*judgement);
        }
    }
    mistakes.sort_by(|a, b| b.cost::<G>().total_cmp(&a.cost::<G>()));
    mistakes.truncate(MOVES_LISTED);
    mistakes
}

/// What a move cost, the better one, and the command that shows the position before it.
fn describe_mistake<G: BoardGame>(mistake: &Judgement, locale: Locale) -> String {
    let cost = match (mistake.before, mistake.after) {
        (Score::WinIn(_), Score::LossIn(_)) => tr!(locale, "turned a win into a loss", "由胜转败"),
        (Score::WinIn(_), _) => tr!(locale, "let a forced win go", "错过了必胜的机会"),
        (_, Score::LossIn(_)) => {
            tr!(locale, "let the other side force a win", "让对方有了必胜的走法")
        }
        (Score::Exact(before), Score::Exact(after)) => {
            tr!(locale, "cost {} discs", "损失 {} 子", before - after)
        }
        (Score::Points(before), Score::Points(after)) => {
            tr!(locale, "cost about {} points", "损失约 {} 分", before - after)
        }
        _ => tr!(locale, "cost about {:.0} discs", "损失约 {:.0} 子", mistake.cost::<G>()),
    };
    tr!(
        locale,
        "  move {}: {} {cost}; better was {} (goto {})",
        "  第 {} 手：{} {cost}；应走 {}（跳到 {}）",
        mistake.number,
        mistake.played.say(locale),
        mistake.best.say(locale),
        mistake.number - 1
    )
}

/// A bar chart with one column for each move: black's lead above the axis and white's below.
fn chart<G: BoardGame>(judgements: &[Judgement], locale: Locale, paint: Paint) -> String {
    let mut axis = pad(&tr!(locale, "level", "均势"), CHART_MARGIN - 1) + "+";
    let mut numbers = pad(&tr!(locale, "move", "手数"), CHART_MARGIN);
    for judgement in judgements {
        if judgement.number % 10 == 0 {
            axis.push('+');
            numbers += &format!("{:>10}", judgement.number);
        } else {
            axis.push('-');
        }
    }

    let mut lines = Vec::new();
    for height in (1..=CHART_HEIGHT).rev() {
        lines.push(chart_row::<G>(judgements, Side::Black, height, locale, paint));
    }
    lines.push(axis);
    for height in 1..=CHART_HEIGHT {
        lines.push(chart_row::<G>(judgements, Side::White, height, locale, paint));
    }
    lines.push(numbers.trim_end().to_owned());
    lines.join("\n")
}

/// The row of the chart that stands `height` rows from the axis, on the half of `side`.
fn chart_row<G: BoardGame>(
    judgements: &[Judgement],
    side: Side,
    height: u8,
    locale: Locale,
    paint: Paint,
) -> String {
    // Each row stands for twice the lead of the one before, so that small leads show.
    let least_lead = match height {
        1 => G::SLIGHT_LEAD,
        _ => G::DECISIVE_LEAD / 2f32.powi(i32::from(CHART_HEIGHT - height)),
    };
    let mut bars = String::new();
    for judgement in judgements {
        bars.push(if judgement.lead_of::<G>(side) >= least_lead { '#' } else { ' ' });
    }
    let label = if height == CHART_HEIGHT { side.say(locale) } else { format!("{least_lead:>5}") };
    format!("{}|{}", pad(&label, CHART_MARGIN - 1), paint.text(bars.trim_end(), Ink::Piece(side)))
}
