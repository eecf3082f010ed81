//! `review`: a chart of who stood better, and each side's costliest moves.

use super::dialogue::Console;
use super::paint::{Ink, Paint};
use super::words::{Say, Voice, capital, pad, tr};
use crate::review::{self, Judged, Verdict};
use crate::sitting::Sitting;
use crate::thinking::Score;
use crate::{Side, signals};

/// Rows of the chart on each side of its axis.
const HEIGHT: u8 = 4;
/// Moves on one line of the chart.
const WIDTH: usize = 70;
/// Columns for the labels left of the chart.
const MARGIN: usize = 7;
/// Moves listed for each side.
const LISTED: usize = 3;

pub(super) fn run<G: Judged>(game: &Sitting<G>, console: &mut Console) -> Result<(), String> {
    let (voice, total) = (console.voice, game.history.moves().len());
    if total == 0 {
        return Err(tr!(voice, "there is no move to review", "还没有可以复盘的着法"));
    }
    let at_terminal = console.at_terminal();
    let mut judge = || -> Vec<Verdict> {
        let verdicts = review::verdicts(&game.history).take_while(|_| !signals::interrupted());
        verdicts
            .inspect(|verdict| {
                console.progress(&tr!(
                    voice,
                    "Reviewing move {} of {total}...",
                    "正在复盘第 {} 手，共 {total} 手……",
                    verdict.number
                ))
            })
            .collect()
    };
    let verdicts = if at_terminal { signals::interruptible(judge) } else { judge() };
    console.progress("");

    let count = verdicts.len();
    if count == 0 {
        return Err(tr!(
            voice,
            "the review was stopped before its first move",
            "复盘还没有开始就被中断了"
        ));
    }
    console.say(tr!(
        voice,
        "Review of {count} of {total} moves: who stood better after each.",
        "复盘（{count}/{total} 手）：每一手之后哪一方占优。"
    ));
    for part in verdicts.chunks(WIDTH) {
        console.say(chart::<G>(part, voice, console.manner.paint));
    }
    for side in G::SIDES {
        let (who, slips) =
            (capital(&side.say(voice)), review::costliest::<G>(&verdicts, side, LISTED));
        console.say(if slips.is_empty() {
            tr!(voice, "{who} made no costly move among them.", "这些着法里，{who}没有明显的失误。")
        } else {
            tr!(voice, "{who}'s costliest moves:", "{who}损失最大的着法：")
        });
        slips.iter().for_each(|slip| console.say(describe(slip, voice)));
    }
    Ok(())
}

/// One column for each move: black's lead above the axis and white's below.
fn chart<G: Judged>(verdicts: &[Verdict], voice: Voice, paint: Paint) -> String {
    let row = |side: Side, height: u8| {
        let sign = if side == Side::Black { 1.0 } else { -1.0 };
        // Each row stands for twice the lead of the one before, so that small leads show.
        let least = G::DECISIVE / f32::from(1u8 << (HEIGHT - height));
        let least = if height == 1 { G::SLIGHT } else { least };
        let bar = |verdict: &Verdict| {
            if sign * verdict.black_leads_by::<G>() >= least { '#' } else { ' ' }
        };
        let bars: String = verdicts.iter().map(bar).collect();
        let label = if height == HEIGHT { side.say(voice) } else { format!("{least:>5}") };
        format!("{}|{}", pad(&label, MARGIN - 1), paint.text(bars.trim_end(), Ink::Piece(side)))
    };
    let ticks: String =
        verdicts.iter().map(|verdict| if verdict.number % 10 == 0 { '+' } else { '-' }).collect();
    let tens = verdicts.iter().filter(|verdict| verdict.number % 10 == 0);
    let numbers: String = tens.map(|verdict| format!("{:>10}", verdict.number)).collect();

    let mut lines: Vec<String> =
        (1..=HEIGHT).rev().map(|height| row(Side::Black, height)).collect();
    lines.push(format!("{}+{ticks}", pad(&tr!(voice, "level", "均势"), MARGIN - 1)));
    lines.extend((1..=HEIGHT).map(|height| row(Side::White, height)));
    lines.push(
        format!("{}{numbers}", pad(&tr!(voice, "move", "手数"), MARGIN)).trim_end().to_owned(),
    );
    lines.join("\n")
}

fn describe(slip: &Verdict, voice: Voice) -> String {
    let worth = |score| match score {
        Score::Points(points) => tr!(voice, "{points:+} points", "{points:+} 分"),
        Score::Discs(discs) => tr!(voice, "about {discs:+.0} discs", "约 {discs:+.0} 子"),
        Score::Exact(discs) => tr!(voice, "{discs:+} discs", "{discs:+} 子"),
        Score::WinIn(_) => tr!(voice, "a forced win", "必胜"),
        Score::LossIn(_) => tr!(voice, "a forced loss", "必败"),
    };
    tr!(
        voice,
        "  move {}: {} ({}); better was {} ({})",
        "  第 {} 手：{}（{}）；更好的是 {}（{}）",
        slip.number,
        slip.played.say(voice),
        worth(slip.after),
        slip.best.say(voice),
        worth(slip.before)
    )
}
