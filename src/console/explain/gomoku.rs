//! Explaining Gomoku moves.

use std::cmp::Reverse;

use super::columns;
use crate::console::games::{Scene, stones};
use crate::console::paint::Ink;
use crate::console::words::{Say, tr};
use crate::gomoku::Gomoku;
use crate::gomoku::classic::{self, Run, TIMES_COUNTED};
use crate::{Direction, Game, Square};

/// The lowest score that each digit of the heat map, 1 to 9, stands for.
const HEAT: [u32; 9] = [2, 6, 10, 20, 40, 100, 200, 400, 1000];
/// How many of the best cells are listed with their exact scores.
const LISTED: usize = 5;

/// All scores as a heat map, and the chosen cell's sum.
pub(in crate::console) fn classic(scene: &Scene<Gomoku>, chosen: Square) -> String {
    let voice = scene.voice;
    if scene.game().board().is_empty() {
        return tr!(
            voice,
            "On an empty board it plays the centre.",
            "棋盘是空的，它直接下在中心。"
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
        .map(|(cell, score)| format!("{} ({score})", cell.say(voice)))
        .collect();
    tr!(
        voice,
        "{}\nScores: {}\nHighest: {}. The first of equals is played.\n{}",
        "{}\n分值：{}\n最高的几处：{}。并列时取最靠前的。\n{}",
        map.draw(Some(chosen)),
        key.join(" "),
        best.join(" "),
        yours(scene, chosen)
    )
}

/// One cell's score for the side to move, line by line.
pub(in crate::console) fn yours(scene: &Scene<Gomoku>, cell: Square) -> String {
    let (voice, board, side) = (scene.voice, scene.game().board(), scene.game().turn());
    let names = [
        tr!(voice, "row", "横向"),
        tr!(voice, "column", "纵向"),
        tr!(voice, "diagonal \\", "斜向 \\"),
        tr!(voice, "diagonal /", "斜向 /"),
    ];
    let describe = |Run { stones, open_ends }| match stones {
        0 => "-".to_owned(),
        _ => tr!(voice, "{stones} in a row, {open_ends} open", "{stones} 连，{open_ends} 端空"),
    };
    let mut rows = vec![[
        tr!(voice, "Line", "方向"),
        tr!(voice, "Own ({})", "己方（{}）", side.say(voice)),
        tr!(voice, "Attack", "进攻"),
        tr!(voice, "Other side", "对方"),
        tr!(voice, "Defence", "防守"),
    ]];
    for (name, line) in names.into_iter().zip(Direction::LINES) {
        let [own, other] = [side, !side].map(|side| Run::through(board, cell, line, side));
        rows.push([
            name,
            describe(own),
            own.attack().to_string(),
            describe(other),
            other.defence().to_string(),
        ]);
    }
    let score = classic::score(board, cell, side);
    tr!(
        voice,
        "{}\n{} scores {score}: the sum, {}, counted once from each end of a line.",
        "{}\n{} 得 {score} 分：合计 {}，每条线从两端各算一次。",
        columns(&rows),
        cell.say(voice),
        score / TIMES_COUNTED
    )
}
