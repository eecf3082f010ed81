//! `review`: a chart of who stood better, and each side's costliest moves.

use super::command::{Command, Obeyed};
use super::goto::under_study;
use super::paint::{Ink, Paint};
use super::review::{Judged, Judgement, costliest, judge_moves};
use super::session::Session;
use super::verb::Verb;
use crate::basics::{Locale, Say, Score, Side, capital, cores, pad, phrase, tr};

/// Rows of the chart on each side of its axis.
const HEIGHT: u8 = 4;
/// Moves on one line of the chart.
const WIDTH: usize = 70;
/// Columns for the labels left of the chart.
const MARGIN: usize = 7;
/// Moves listed for each side.
const LISTED: usize = 3;

pub(super) fn review_command<G: Judged>() -> Command<Session<G>> {
    Verb::new(&["review"], &["复盘"])
        .help(phrase!(
            "chart the game and find its costliest moves",
            "画出形势图，找出损失最大的着法"
        ))
        .does(review)
}

fn review<G: Judged>(session: &mut Session<G>, _: &str) -> Obeyed {
    let (locale, game) = (session.locale(), under_study(session).clone());
    let total = game.moves().len();
    if total == 0 {
        return Err(tr!(locale, "there is no move to review", "还没有可以复盘的着法"));
    }
    let judgements: Vec<Judgement> = session.console.interruptible(|console| {
        judge_moves(&game, cores(), |number| {
            console.progress(&tr!(
                locale,
                "Reviewing move {number} of {total}...",
                "正在复盘第 {number} 手，共 {total} 手……"
            ))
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
    for part in judgements.chunks(WIDTH) {
        session.say(chart::<G>(part, locale, session.console.paint));
    }
    for side in G::SIDES {
        let (who, slips) = (capital(&side.say(locale)), costliest::<G>(&judgements, side, LISTED));
        session.say(if slips.is_empty() {
            tr!(locale, "{who} made no costly move among them.", "{who}没有明显的失误。")
        } else {
            tr!(locale, "{who}'s costliest moves:", "{who}损失最大的着法：")
        });
        slips.iter().for_each(|slip| session.say(describe::<G>(slip, locale)));
    }
    Ok(())
}

/// One column for each move: black's lead above the axis and white's below.
fn chart<G: Judged>(judgements: &[Judgement], locale: Locale, paint: Paint) -> String {
    let row = |side: Side, height: u8| {
        let sign = if side == Side::Black { 1.0 } else { -1.0 };
        // Each row stands for twice the lead of the one before, so that small leads show.
        let least = G::DECISIVE / f32::from(1u8 << (HEIGHT - height));
        let least = if height == 1 { G::SLIGHT } else { least };
        let bar = |judgement: &Judgement| {
            if sign * judgement.black_leads_by::<G>() >= least { '#' } else { ' ' }
        };
        let bars: String = judgements.iter().map(bar).collect();
        let label = if height == HEIGHT { side.say(locale) } else { format!("{least:>5}") };
        format!("{}|{}", pad(&label, MARGIN - 1), paint.text(bars.trim_end(), Ink::Piece(side)))
    };
    let ticks: String = judgements
        .iter()
        .map(|judgement| if judgement.number % 10 == 0 { '+' } else { '-' })
        .collect();
    let tens = judgements.iter().filter(|judgement| judgement.number % 10 == 0);
    let numbers: String = tens.map(|judgement| format!("{:>10}", judgement.number)).collect();

    let mut lines: Vec<String> =
        (1..=HEIGHT).rev().map(|height| row(Side::Black, height)).collect();
    lines.push(format!("{}+{ticks}", pad(&tr!(locale, "level", "均势"), MARGIN - 1)));
    lines.extend((1..=HEIGHT).map(|height| row(Side::White, height)));
    lines.push(
        format!("{}{numbers}", pad(&tr!(locale, "move", "手数"), MARGIN)).trim_end().to_owned(),
    );
    lines.join("\n")
}

/// What a move cost, the better one, and the command that shows the position before it.
fn describe<G: Judged>(slip: &Judgement, locale: Locale) -> String {
    let cost = match (slip.before, slip.after) {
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
        _ => tr!(locale, "cost about {:.0} discs", "损失约 {:.0} 子", slip.cost::<G>()),
    };
    tr!(
        locale,
        "  move {}: {} {cost}; better was {} (goto {})",
        "  第 {} 手：{} {cost}；应走 {}（跳到 {}）",
        slip.number,
        slip.played.say(locale),
        slip.best.say(locale),
        slip.number - 1
    )
}
