//! Explaining Gomoku moves.

use std::cmp::Reverse;

use super::classic;
use super::classic::{Run, TIMES_COUNTED};
use super::picture::stones;
use super::rules::Gomoku;
use crate::basics::{Direction, Game, Say, Square, tr};
use crate::console::{Ink, Scene};
use crate::system::text::columns;

/// The lowest score that each digit of the heat map, 1 to 9, stands for.
const HEAT: [u32; 9] = [2, 6, 10, 20, 40, 100, 200, 400, 1000];
/// How many of the best cells are listed with their exact scores.
const LISTED: usize = 5;

/// All scores as a heat map, and the chosen cell's sum.
pub(super) fn explain_classic(scene: &Scene<Gomoku>, chosen: Square) -> String {
    let locale = scene.locale;
    if scene.game().board().is_empty() {
        return tr!(
            locale,
            "On an empty board it plays the centre.",
            "棋盘上还没有棋子，电脑直接下在天元。"
        );
    }
    let mut scores = classic::jushi(scene.game());
    let mut map = stones(scene);
    for &(cell, score) in &scores {
        let heat = HEAT.iter().filter(|&&lowest| score >= lowest).count() as u8;
        if heat > 0 {
            map.put(
                cell,
                char::from(b'0' + heat),
                if heat >= 5 { Ink::Notice } else { Ink::Faint },
            );
        }
    }
    let key: Vec<String> =
        HEAT.iter().zip(1..).map(|(lowest, digit)| format!("{digit}={lowest}+")).collect();
    scores.sort_by_key(|&(_, score)| Reverse(score));
    let best: Vec<String> = scores
        .iter()
        .take(LISTED)
        .map(|(cell, score)| format!("{} ({score})", cell.say(locale)))
        .collect();
    tr!(
        locale,
        "{}\nScores: {}\nHighest: {}. The first of equals is played.\n{}",
        "{}\n分值：{}\n最高的几处：{}。并列时取最靠前的。\n{}",
        map.draw(Some(chosen)),
        key.join(" "),
        best.join(" "),
        score_table(scene, chosen)
    )
}

/// The classic opponent's score of a cell, under a heading that says whose it is.
pub(super) fn explain_move(scene: &Scene<Gomoku>, cell: Square) -> String {
    let table = score_table(scene, cell);
    tr!(scene.locale, "As the classic opponent counts:\n{table}", "按经典对手的算法：\n{table}")
}

/// One cell's score for the side to move, line by line.
fn score_table(scene: &Scene<Gomoku>, cell: Square) -> String {
    let locale = scene.locale;
    let board = scene.game().board();
    let side = scene.game().turn();
    let describe = |Run { stones, open_ends }| match stones {
        0 => "-".to_owned(),
        _ => {
            tr!(locale, "{stones} in a row, {open_ends} open", "{stones} 连，{open_ends} 端空")
        }
    };
    let mut rows = vec![[
        tr!(locale, "Line", "方向"),
        tr!(locale, "Own ({})", "己方（{}）", side.say(locale)),
        tr!(locale, "Attack", "进攻"),
        tr!(locale, "Other side", "对方"),
        tr!(locale, "Defence", "防守"),
    ]];
    for line in Direction::LINES {
        let [own, other] = [side, !side].map(|side| Run::through(board, cell, line, side));
        rows.push([
            line.say(locale),
            describe(own),
            own.attack().to_string(),
            describe(other),
            other.defence().to_string(),
        ]);
    }
    let score = classic::score(board, cell, side);
    tr!(
        locale,
        "{}\n{} scores {score}: the sum, {}, counted once from each end of a line.",
        "{}\n{} 得 {score} 分：合计 {}，每条线从两端各算一次。",
        columns(&rows),
        cell.say(locale),
        score / TIMES_COUNTED
    )
}
