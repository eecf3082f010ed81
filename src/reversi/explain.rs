//! Explaining Reversi moves.

use super::classic;
use super::rules::Reversi;
use crate::basics::{Game, Say, Square, tr};
use crate::console::Scene;
use crate::system::text::columns;

/// Each candidate, the best reply to it and its score.
pub(super) fn explain_classic(scene: &Scene<Reversi>, chosen: Square) -> String {
    let locale = scene.locale;
    let candidates = classic::candidates(scene.game());
    let lowest = candidates.iter().map(classic::Candidate::value).min();
    let mut rows = vec![[
        tr!(locale, "Move", "着法"),
        tr!(locale, "Best reply", "最佳应着"),
        tr!(locale, "Lead", "领先"),
        tr!(locale, "Score", "得分"),
        String::new(),
    ]];
    for candidate in &candidates {
        let (reply, lead) = match candidate.reply {
            Some((reply, lead)) => (reply.say(locale), format!("{lead:+}")),
            None => (tr!(locale, "none", "无"), String::new()),
        };
        let mark = if candidate.square == chosen {
            tr!(locale, "<- chosen", "<- 选中")
        } else if Some(candidate.value()) == lowest {
            tr!(locale, "(tie)", "（并列）")
        } else {
            String::new()
        };
        rows.push([candidate.square.say(locale), reply, lead, candidate.value().to_string(), mark]);
    }
    tr!(
        locale,
        "{}\nLead is {}'s discs less the computer's after that reply. The score is the\nlead, but never below 0. The first move with the lowest score is played.",
        "{}\n“领先”是应着之后{}比电脑多出的子数；“得分”等于领先，但最低记为 0。\n电脑选择得分最低的着法，并列时取最靠前的。",
        columns(&rows),
        (!scene.game().turn()).say(locale)
    )
}

/// What a move flips, and how the discs stand after it.
pub(super) fn explain_move(scene: &Scene<Reversi>, square: Square) -> String {
    let locale = scene.locale;
    let game = scene.game();
    let mut flips = game.flips(square);
    flips.sort();
    let side = game.turn();
    let count = flips.len();
    let mine = game.board().count(side) + count + 1;
    let theirs = game.board().count(!side) - count;
    tr!(
        locale,
        "{} flips {count}: {}\nThen {} has {mine} and {} has {theirs}.",
        "下在 {} 翻转 {count} 子：{}\n之后{}有 {mine} 子，{}有 {theirs} 子。",
        square.say(locale),
        flips.say(locale),
        side.say(locale),
        (!side).say(locale)
    )
}
