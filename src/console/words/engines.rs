//! Words for matches and for other engines.

mod entrants;

use std::fmt;

use super::{Lang, Say, Voice, quote, tr};
use crate::Forfeit;
use crate::arena::Tally;
use crate::arena::rating::{Elo, Rating};
use crate::arena::referee::{Forfeited, Seat};
use crate::arena::tally::{Pace, Progress};
use crate::player::{Breakdown, Fault};

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let voice = Voice::default();
        self.forfeits.iter().try_for_each(|lost| writeln!(f, "{}", lost.say(voice)))?;
        f.write_str(&self.say(voice))
    }
}

/// The ending of a match. Scripts read its last line, which is the same in every language.
impl Say for Tally {
    fn say(&self, voice: Voice) -> String {
        let mut lines = Vec::from_iter(Rating::of(self).map(|rating| rating.say(voice)));
        if voice.lang == Lang::Chinese {
            lines.push(format!("A 的战绩：{}", results(self, voice)));
        }
        lines.push(format!("Match: {}", results(self, Voice::default())));
        lines.join("\n")
    }
}

fn results(tally: &Tally, voice: Voice) -> String {
    let Tally { wins, draws, losses, .. } = tally;
    tr!(voice, "{wins} wins, {draws} draws, {losses} losses", "{wins} 胜 {draws} 和 {losses} 负")
}

impl Say for Rating {
    fn say(&self, voice: Voice) -> String {
        // Whole numbers have no negative zero.
        let whole = |points: f64| format!("{:+}", points.round() as i64);
        let elo = match self.elo {
            Elo::About(elo, error) => format!("{} +/- {error:.0}", whole(elo)),
            // After a sweep of a few games, the bound is still on the other side of 0.
            Elo::AtLeast(..0.0) | Elo::AtMost(0.0..) => {
                tr!(voice, "too few games to tell", "局数太少，无法判断")
            }
            Elo::AtLeast(elo) => tr!(voice, "at least {}", "至少 {}", whole(elo)),
            Elo::AtMost(elo) => tr!(voice, "at most {}", "至多 {}", whole(elo)),
        };
        let percent = self.share * 100.0;
        tr!(
            voice,
            "A took {percent:.1}% of the points. Elo difference: {elo} (95% confidence)",
            "A 的得分率为 {percent:.1}%。Elo 分差：{elo}（置信度 95%）"
        )
    }
}

impl Say for Progress<'_> {
    fn say(&self, voice: Voice) -> String {
        let (game, games, so_far) = (self.game, self.games, results(self.tally, voice));
        tr!(voice, "Game {game} of {games}: {so_far}", "第 {game} 局，共 {games} 局：{so_far}")
    }
}

impl Say for Pace {
    fn say(&self, voice: Voice) -> String {
        let seat = self.seat.say(voice);
        let [mean, longest] = [self.mean(), self.longest].map(|time| time.as_secs_f64() * 1000.0);
        tr!(
            voice,
            "Time a move for {seat}: mean {mean:.1} ms, longest {longest:.1} ms",
            "{seat} 每步用时：平均 {mean:.1} 毫秒，最长 {longest:.1} 毫秒"
        )
    }
}

impl Say for Seat {
    fn say(&self, _voice: Voice) -> String {
        format!("{self:?}")
    }
}

impl Say for Forfeited {
    fn say(&self, voice: Voice) -> String {
        let Forfeited { game, at_move, .. } = self;
        let (seat, side, why) = (self.seat.say(voice), self.side.say(voice), self.why.say(voice));
        tr!(
            voice,
            "Game {game}: {seat} ({side}) forfeits at move {at_move}: {why}",
            "第 {game} 局：{seat}（{side}）在第 {at_move} 步被判负：{why}"
        )
    }
}

impl Say for Forfeit {
    fn say(&self, voice: Voice) -> String {
        match self {
            Forfeit::Resigned => tr!(voice, "it resigned or gave no move", "认输或没有给出着法"),
            Forfeit::Illegal(why) => tr!(voice, "illegal move: {why}", "着法不合规则：{why}"),
            Forfeit::Engine(breakdown) => breakdown.say(voice),
        }
    }
}

impl Say for Breakdown {
    fn say(&self, voice: Voice) -> String {
        let fault = fault(self.fault, &quote(&self.asked), voice);
        match self.last_words.as_deref().map(quote) {
            Some(words) => {
                tr!(voice, "{fault}; it last wrote {words}", "{fault}；最后的输出是 {words}")
            }
            None => fault,
        }
    }
}

fn fault(fault: Fault, asked: &str, voice: Voice) -> String {
    match fault {
        Fault::Crashed(Some(status)) => tr!(
            voice,
            "it crashed or exited (status {status}) before answering {asked}",
            "程序在回答 {asked} 之前崩溃或退出（退出码 {status}）"
        ),
        Fault::Crashed(None) => tr!(
            voice,
            "it crashed (killed by a signal) before answering {asked}",
            "程序在回答 {asked} 之前崩溃（被信号终止）"
        ),
        Fault::Hung(timeout) => tr!(
            voice,
            "it timed out, with no answer to {asked} in {} s",
            "程序超时，{} 秒内没有回答 {asked}",
            timeout.as_secs_f32()
        ),
        Fault::Flooded(bytes) => tr!(
            voice,
            "it flooded its output, with over {} MiB and no answer to {asked}",
            "程序输出过多，超过 {} MiB 仍没有回答 {asked}",
            bytes >> 20
        ),
        Fault::Refused => tr!(voice, "it refused {asked}", "程序拒绝执行 {asked}"),
        Fault::NoSquare => tr!(
            voice,
            "illegal move: its answer to {asked} is not a square of the board",
            "着法不合规则：对 {asked} 的回答不是棋盘上的坐标"
        ),
        Fault::Passed => tr!(
            voice,
            "illegal move: it passed, though it could move",
            "着法不合规则：有棋可下却停了一手"
        ),
    }
}
