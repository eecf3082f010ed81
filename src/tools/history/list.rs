//! The page of `qipan history`: a row for each game, and then the score.

use super::score::ScoreTable;
use crate::basics::{Locale, Outcome, Say, tr};
use crate::console::{
    Catalogue, Contest, FinishedFile, GameResult, finished_folder, how_long_ago, warning,
};
use crate::system::text::{columns, file_name};

/// Lists the last `shown` of the `files`. The score is that of them all.
pub(super) fn list_games(
    files: &[FinishedFile],
    shown: usize,
    catalogue: &Catalogue,
    locale: Locale,
) -> String {
    if files.is_empty() {
        return tr!(
            locale,
            "You have no finished game yet. Reversi and Gomoku are kept when played at a terminal.",
            "还没有下完的对局。在终端里下完的黑白棋和五子棋会自动保存。"
        );
    }

    let hidden = files.len().saturating_sub(shown);
    let mut rows = Vec::new();
    let mut warnings = Vec::new();
    let mut score = ScoreTable::default();
    for (number, file) in (1..).zip(files) {
        match read_result(file, catalogue, locale) {
            Ok(result) => {
                score.add(&result);
                if number > hidden {
                    rows.push(row(number, file, &result, locale));
                }
            }
            Err(cause) => {
                let words = tr!(
                    locale,
                    "game {number} is left out; {cause}",
                    "跳过了第 {number} 局；{cause}"
                );
                warnings.push(warning(&words, locale));
            }
        }
    }

    let folder = file_name(&finished_folder().unwrap_or_default());
    let mut parts =
        vec![tr!(locale, "Finished games, kept in {folder}", "下完的棋，保存在 {folder}")];
    if hidden > 0 {
        parts.push(tr!(
            locale,
            "  ({hidden} earlier: qipan history --all lists them)",
            "  （更早的 {hidden} 局：用 qipan history --all 列出）"
        ));
    }
    if !rows.is_empty() {
        parts.push(columns(&rows));
    }
    parts.extend(score.page(locale));
    parts.extend(warnings);
    parts.push(tr!(
        locale,
        "qipan history N replays game N, and qipan history N --review reviews it.",
        "用 qipan history 编号 回放那一局，加上 --review 可以复盘。"
    ));
    parts.join("\n")
}

fn read_result(
    file: &FinishedFile,
    catalogue: &Catalogue,
    locale: Locale,
) -> Result<GameResult, String> {
    let game = file.open(catalogue, locale)?;
    game.result().ok_or_else(|| tr!(locale, "it is not finished", "这局棋还没有下完"))
}

fn row(number: usize, file: &FinishedFile, result: &GameResult, locale: Locale) -> [String; 5] {
    let age = file.ended.elapsed().unwrap_or_default();
    let players = match &result.contest {
        Contest::Level { level, .. } => tr!(locale, "level {}", "难度 {}", level.say(locale)),
        Contest::Friends => tr!(locale, "two players", "双人"),
        Contest::Network { .. } => tr!(locale, "network", "联机"),
        Contest::Others(words) => words.clone(),
    };
    let you = match result.contest {
        Contest::Level { you, .. } | Contest::Network { you } => Some(you),
        Contest::Friends | Contest::Others(_) => None,
    };
    let mut outcome = match (you, result.outcome) {
        (Some(you), Outcome::Win(winner)) if winner == you => tr!(locale, "you won", "你赢了"),
        (Some(_), Outcome::Win(_)) => tr!(locale, "you lost", "你输了"),
        (_, outcome) => outcome.say(locale),
    };
    outcome += &if result.is_scored {
        tr!(locale, " after move {}", "，共 {} 手", result.moves)
    } else {
        tr!(locale, ", unscored", "，不计入战绩")
    };
    [number.to_string(), how_long_ago(age, locale), result.title.clone(), players, outcome]
}
