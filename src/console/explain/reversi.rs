//! Explaining Reversi moves.

use super::columns;
use crate::console::games::Scene;
use crate::console::words::{Say, tr};
use crate::reversi::{Reversi, classic};
use crate::{Game, Square};

/// Each candidate, the best reply to it and its score.
pub(in crate::console) fn classic(scene: &Scene<Reversi>, chosen: Square) -> String {
    let voice = scene.voice;
    let candidates = classic::candidates(scene.game());
    let lowest = candidates.iter().map(classic::Candidate::value).min();
    let mut rows = vec![[
        tr!(voice, "Move", "着法"),
        tr!(voice, "Best reply", "最佳应着"),
        tr!(voice, "Lead", "领先"),
        tr!(voice, "Score", "得分"),
        String::new(),
    ]];
    for candidate in &candidates {
        let (reply, lead) = match candidate.reply {
            Some((reply, lead)) => (reply.say(voice), format!("{lead:+}")),
            None => (tr!(voice, "none", "无"), String::new()),
        };
        let mark = if candidate.square == chosen {
            tr!(voice, "<- chosen", "<- 选中")
        } else if Some(candidate.value()) == lowest {
            tr!(voice, "(tie)", "（并列）")
        } else {
            String::new()
        };
        rows.push([candidate.square.say(voice), reply, lead, candidate.value().to_string(), mark]);
    }
    tr!(
        voice,
        "{}\nLead is {}'s discs less the computer's after that reply. The score is the\nlead, but never below 0. The first move with the lowest score is played.",
        "{}\n“领先”是应着之后{}比电脑多出的子数；“得分”等于领先，但最低记为 0。\n电脑选择得分最低的着法，并列时取最靠前的。",
        columns(&rows),
        (!scene.game().turn()).say(voice)
    )
}

/// What a move flips, and how the discs stand after it.
pub(in crate::console) fn yours(scene: &Scene<Reversi>, square: Square) -> String {
    let (voice, game) = (scene.voice, scene.game());
    let mut flips = game.flips(square);
    flips.sort();
    let (side, count) = (game.turn(), flips.len());
    let (mine, theirs) = (game.board().count(side) + count + 1, game.board().count(!side) - count);
    tr!(
        voice,
        "{} flips {count}: {}\nThen {} has {mine} and {} has {theirs}.",
        "下在 {} 翻转 {count} 子：{}\n之后{}有 {mine} 子，{}有 {theirs} 子。",
        square.say(voice),
        flips.say(voice),
        side.say(voice),
        (!side).say(voice)
    )
}
