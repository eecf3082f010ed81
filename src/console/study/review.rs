//! `review`: `expert` goes over a game, charts who stood better, and finds the costliest moves.

use super::judge::{Grade, Judgement, best_move, lead, report_from_reply};
use crate::basics::{History, Humans, Locale, Say, Score, SearchReport, Side, phrase, tr};
use crate::console::board_game::BoardGame;
use crate::console::commands::command::{CommandResult, CommandSpec};
use crate::console::commands::undo::game_under_study;
use crate::console::screen::paint::{Ink, Paint};
use crate::console::session::Session;
use crate::system::signals;
use crate::system::text::{capital, pad};
use crate::system::threads::in_order;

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
    let reviewed = session.console.interruptible(|console| {
        judge_moves(&game, console.threads(), |number| {
            console.progress(&tr!(
                locale,
                "Reviewing move {number} of {total}...",
                "正在复盘第 {number} 手，共 {total} 手……"
            ));
        })
    });
    let count = reviewed.len();
    if count == 0 {
        return Err(tr!(
            locale,
            "the review was stopped before its first move",
            "复盘还没有开始就被中断了"
        ));
    }

    let mut charts = tr!(
        locale,
        "Review of {count} of {total} moves: who stood better after each.",
        "复盘（{count}/{total} 手）：双方形势的变化如下。"
    );
    for part in reviewed.chunks(CHART_WIDTH) {
        charts += &format!("\n{}", chart(part, locale, session.console.paint));
    }
    let list = |side| list_of_mistakes(&reviewed, side, locale);
    let mut parts = [charts.clone(), list(Side::Black), list(Side::White)];
    // In a window too short for it all, the opponent's mistakes are the part to scroll away.
    if let (Some(window), Humans::One(you)) = (session.console.window(), session.options.humans) {
        if window.lines_for(&parts.join("\n")) >= window.rows {
            parts = [list(!you), charts, list(you)];
        }
    }
    session.console.page(parts.join("\n"));
    Ok(())
}

fn list_of_mistakes<G: BoardGame>(moves: &[ReviewedMove<G>], side: Side, locale: Locale) -> String {
    let who = capital(&side.say(locale));
    let mistakes = costliest_moves(moves, side);
    if mistakes.is_empty() {
        return tr!(locale, "{who} made no costly move among them.", "{who}没有明显的失误。");
    }
    let mut list = tr!(locale, "{who}'s costliest moves:", "{who}损失最大的着法：");
    for mistake in mistakes {
        list += &format!("\n{}", describe_mistake(mistake, locale));
    }
    list
}

/// One move of a game, judged.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ReviewedMove<G> {
    /// Counted from 1.
    pub number: usize,
    pub judgement: Judgement<G>,
}

impl<G: BoardGame> ReviewedMove<G> {
    /// The side that made the move.
    fn side(&self) -> Side {
        self.judgement.position.turn()
    }

    /// The lead of `side` after the move.
    fn lead_of(&self, side: Side) -> f32 {
        let movers_lead = lead::<G>(self.judgement.played.score);
        if side == self.side() { movers_lead } else { -movers_lead }
    }
}

/// Judges each move, until Ctrl-C, and tells `progress` the number of each. Every position is
/// searched once and by itself, so the number of `threads` changes nothing.
pub(crate) fn judge_moves<G: BoardGame>(
    history: &History<G>,
    threads: usize,
    mut progress: impl FnMut(usize),
) -> Vec<ReviewedMove<G>> {
    let moves = history.moves();
    let effort = G::EXPERT_EFFORT.share(MOVES_OF_EFFORT, moves.len().max(FEWEST_POSITIONS));
    let positions = history.positions().take_while(|_| !signals::interrupted());
    let search = |position: G| (best_move(&position, effort), position);

    // A move is judged by the searches of the positions before and after it.
    let mut reviewed = Vec::new();
    let mut previous: Option<(SearchReport, G)> = None;
    in_order(threads, positions, search, |(found, after)| {
        if let Some((best, position)) = previous.take() {
            // A search that Ctrl-C has cut short would misjudge its move.
            if !signals::interrupted() {
                let number = reviewed.len() + 1;
                let chosen = moves[number - 1];
                let played = report_from_reply(position.turn(), chosen, &after, found.clone());
                let judgement = Judgement { position, played, best };
                reviewed.push(ReviewedMove { number, judgement });
                progress(number);
            }
        }
        previous = found.map(|report| (report, after));
    });
    reviewed
}

/// A side's costliest moves, the worst first.
fn costliest_moves<G: BoardGame>(moves: &[ReviewedMove<G>], side: Side) -> Vec<&ReviewedMove<G>> {
    let mut mistakes = Vec::new();
    for reviewed in moves {
        let judgement = &reviewed.judgement;
        // A move costs nothing in a lost game, but one that loses at once is worth a look.
        let is_costly = judgement.cost() >= G::SLIGHT_LEAD || judgement.hastens_the_loss();
        if reviewed.side() == side && is_costly {
            mistakes.push(reviewed);
        }
    }
    mistakes.sort_by(|a, b| b.judgement.cost().total_cmp(&a.judgement.cost()));
    mistakes.truncate(MOVES_LISTED);
    mistakes
}

/// What a move cost, the better one, and the command that shows the position before it.
/// Under that come its grade and the reason.
fn describe_mistake<G: BoardGame>(mistake: &ReviewedMove<G>, locale: Locale) -> String {
    let judgement = &mistake.judgement;
    let heading = tr!(
        locale,
        "  move {}: {} {}; better was {} (goto {})",
        "  第 {} 手：{} {}；应走 {}（跳到 {}）",
        mistake.number,
        judgement.played.best.say(locale),
        judgement.loss(locale),
        judgement.best.best.say(locale),
        mistake.number - 1
    );
    let is_estimate = matches!(judgement.played.score, Score::Points(_) | Score::Discs(_));
    let grade = match judgement.grade() {
        Grade::Best | Grade::Good => tr!(locale, "A small loss", "稍有损失"),
        // `explain` searches to another depth, and may find that such a move is good enough.
        Grade::Mistake if is_estimate => tr!(locale, "Probably a mistake", "可能是失误"),
        grade => capital(&grade.say(locale)),
    };
    let why = judgement.why_worse(locale);
    tr!(locale, "{heading}\n    {grade}. Why: {why}", "{heading}\n    {grade}。理由：{why}")
}

/// A bar chart with one column for each move: black's lead above the axis and white's below.
fn chart<G: BoardGame>(moves: &[ReviewedMove<G>], locale: Locale, paint: Paint) -> String {
    let mut axis = pad(&tr!(locale, "level", "均势"), CHART_MARGIN - 1) + "+";
    let mut numbers = pad(&tr!(locale, "move", "手数"), CHART_MARGIN);
    for reviewed in moves {
        if reviewed.number % 10 == 0 {
            axis.push('+');
            numbers += &format!("{:>10}", reviewed.number);
        } else {
            axis.push('-');
        }
    }

    let mut lines = Vec::new();
    for height in (1..=CHART_HEIGHT).rev() {
        lines.push(chart_row(moves, Side::Black, height, locale, paint));
    }
    lines.push(axis);
    for height in 1..=CHART_HEIGHT {
        lines.push(chart_row(moves, Side::White, height, locale, paint));
    }
    lines.push(numbers.trim_end().to_owned());
    lines.join("\n")
}

/// The row of the chart that stands `height` rows from the axis, on the half of `side`.
fn chart_row<G: BoardGame>(
    moves: &[ReviewedMove<G>],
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
    for reviewed in moves {
        bars.push(if reviewed.lead_of(side) >= least_lead { '#' } else { ' ' });
    }
    let label = if height == CHART_HEIGHT { side.say(locale) } else { format!("{least_lead:>5}") };
    format!("{}|{}", pad(&label, CHART_MARGIN - 1), paint.text(bars.trim_end(), Ink::Piece(side)))
}
