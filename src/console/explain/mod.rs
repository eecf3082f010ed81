//! `explain`: why the computer made a move, told from the code that chose it.

pub(super) mod gomoku;
pub(super) mod reversi;

use super::dialogue::Console;
use super::games::{Playable, Scene};
use super::words::{Say, Voice, pad, tr};
use crate::level::Choice;
use crate::sitting::Sitting;
use crate::thinking::{Report, Score};
use crate::{Game, Level};

/// How one game's moves are explained. Each scene shows the position before the move.
pub(super) struct Tutor<G: Game> {
    /// Why the classic opponent chose a move.
    pub classic: fn(&Scene<G>, G::Move) -> String,
    /// What a legal move of the user's would do.
    pub yours: fn(&Scene<G>, G::Move) -> String,
    /// Prints the review of a game.
    pub review: fn(&Sitting<G>, &mut Console) -> Result<(), String>,
}

impl<G: Playable> Tutor<G> {
    pub fn explain_choice(
        &self,
        scene: &Scene<G>,
        level: Level,
        choice: &Choice<G::Move>,
    ) -> String {
        let voice = scene.voice;
        let (number, chosen) = (scene.history.moves().len() + 1, choice.chosen.say(voice));
        let why = match (&choice.report, level) {
            (Some(report), _) => search(report, voice),
            (None, Level::Classic) => (self.classic)(scene, choice.chosen),
            (None, _) => tr!(
                voice,
                "It picked at random among {} legal moves, each equally likely.",
                "它从 {} 种合法着法里随机选了一种，机会均等。",
                scene.game().moves().len()
            ),
        };
        tr!(
            voice,
            "Move {number}: level {} chose {chosen}.\n{why}",
            "第 {number} 手：{}难度选择了 {chosen}。\n{why}",
            level.say(voice)
        )
    }
}

pub(super) fn no_tutor(voice: Voice) -> String {
    tr!(voice, "explain and review are for Reversi and Gomoku", "只有黑白棋和五子棋可以解释和复盘")
}

fn search(report: &Report, voice: Voice) -> String {
    let Report { depth, positions, .. } = report;
    let score = report.score.say(voice);
    let line = [&[report.best][..], &report.then].concat().say(voice);
    tr!(
        voice,
        "Depth: {depth} ({positions} positions)\nScore: {score}\nExpected line: {line}",
        "深度：{depth}（{positions} 个局面）\n评分：{score}\n预计变化：{line}"
    )
}

impl Say for Score {
    fn say(&self, voice: Voice) -> String {
        match self {
            Score::Points(points) => {
                tr!(voice, "{points:+} points for the computer", "电脑 {points:+} 分")
            }
            Score::Discs(discs) => {
                tr!(voice, "about {discs:+.1} discs for the computer", "电脑净胜约 {discs:+.1} 子")
            }
            Score::Exact(discs) => {
                tr!(
                    voice,
                    "exactly {discs:+} discs for the computer with perfect play",
                    "双方都不失误时，电脑净胜 {discs:+} 子"
                )
            }
            Score::WinIn(moves) => tr!(
                voice,
                "a forced win, on move {moves} from there",
                "必胜，从那时起第 {moves} 手获胜"
            ),
            Score::LossIn(moves) => tr!(
                voice,
                "a forced loss, on move {moves} from there",
                "必败，从那时起第 {moves} 手落败"
            ),
        }
    }
}

/// Lines up rows of cells in columns, indented.
fn columns<const N: usize>(rows: &[[String; N]]) -> String {
    use unicode_width::UnicodeWidthStr;
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0) + 2;
    let line = |row: &[String; N]| {
        let cells: String =
            row.iter().enumerate().map(|(column, cell)| pad(cell, width(column))).collect();
        format!("  {}", cells.trim_end())
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
