//! `review`: `expert` goes over a game, charts who stood better, and finds the costliest moves.

use super::advice::{Grade, ReviewEntry, judge_for_review, list_of_mistakes};
use super::judge::{Judgement, best_move, lead, report_from_reply};
use crate::basics::{History, Humans, Locale, Say, Score, SearchReport, Side, phrase, tr};
use crate::console::board_game::BoardGame;
use crate::console::commands::command::{CommandResult, CommandSpec};
use crate::console::screen::paint::{Ink, Paint};
use crate::console::session::Session;
use crate::system::signals;
use crate::system::text::{capital, pad};
use crate::system::threads::in_order;

/// A whole review spends about as much as `expert` does on this many moves.
const MOVES_OF_EFFORT: usize = 4;
/// A short game is not searched more deeply than one of this many positions.
const FEWEST_POSITIONS: usize = 20;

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
    let (reviewed, heading) =
        judge_for_review(session, |game, threads, progress| judge_moves(game, threads, progress))?;

    let mut charts =
        tr!(locale, "{heading}: who stood better after each.", "{heading}：双方形势的变化如下。");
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

/// One move of a game, judged.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ReviewedMove<G> {
    /// Counted from 1.
    pub number: usize,
    pub judgement: Judgement<G>,
}

impl<G: BoardGame> ReviewEntry for ReviewedMove<G> {
    fn side(&self) -> Side {
        self.judgement.position.turn()
    }

    fn notable_cost(&self) -> Option<f32> {
        let cost = self.judgement.cost();
        // A move costs nothing in a lost game, but one that loses at once is worth a look.
        if cost >= G::SLIGHT_LEAD || self.judgement.hastens_the_loss() { Some(cost) } else { None }
    }

    fn describe(&self, locale: Locale) -> String {
        let judgement = &self.judgement;
        let is_estimate = matches!(judgement.played.score, Score::Points(_) | Score::Discs(_));
        let grade = match judgement.grade() {
            Grade::Best | Grade::Good => tr!(locale, "A small loss", "稍有损失"),
            // `explain` searches to another depth, and may find that such a move is good enough.
            Grade::Mistake if is_estimate => tr!(locale, "Probably a mistake", "可能是失误"),
            grade => capital(&grade.say(locale)),
        };
        let comment = judgement.comment(judgement.why_worse(locale), locale);
        comment.as_mistake(self.number, &grade, locale)
    }
}

impl<G: BoardGame> ReviewedMove<G> {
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
    if moves.iter().any(|reviewed| reviewed.number % 10 == 0) {
        lines.push(numbers.trim_end().to_owned());
    }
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
