//! What `hint`, `explain` and `review` do and say in every game. Each game judges the moves in its
//! own way: Reversi and Gomoku in `judge.rs`, and Junqi in its own folder.

use crate::basics::{Computer, Effort, History, Level, Locale, Say, Side, tr, words};
use crate::console::commands::undo::game_under_study;
use crate::console::dialogue::Console;
use crate::console::playable::Playable;
use crate::console::session::Session;
use crate::system::signals;
use crate::system::text::capital;

/// How many costly moves a review lists for each side.
const MOVES_LISTED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Best,
    Good,
    Mistake,
    Blunder,
}

words! { Grade, locale,
    Grade::Best => ("the best move", "最佳着法"),
    Grade::Good => ("a good move", "不错的着法"),
    Grade::Mistake => ("a mistake", "失误"),
    Grade::Blunder => ("a blunder", "败着"),
}

/// What `hint` and `explain` spend on a search: the `expert` effort against a level that plays
/// seriously, and else the `quick` one. It is always a number of positions. A search against the
/// clock does not repeat, so the two commands could disagree.
pub(crate) fn advice_effort(opponent: Computer, expert: Effort, quick: Effort) -> Effort {
    if let Some(time) = opponent.time {
        // `expert`'s usual effort takes a second at most.
        expert.share(time.as_millis() as usize, 1000)
    } else if opponent.level == Level::Expert || opponent.level.number().is_some() {
        expert
    } else {
        quick
    }
}

/// The line that `hint` begins with.
pub(crate) fn hint_line(hinted: &str, locale: Locale) -> String {
    tr!(locale, "Hint: {hinted}", "提示：{hinted}")
}

/// The line that `explain` begins with, when it tells of the computer's move of this `number`.
pub(crate) fn choice_line(number: usize, level: Level, chosen: &str, locale: Locale) -> String {
    let level = level.say(locale);
    tr!(
        locale,
        "Move {number}: level {level} chose {chosen}.",
        "第 {number} 手：电脑（难度：{level}）走了 {chosen}。"
    )
}

/// A `line`, and under it the reason.
pub(crate) fn with_reason(line: &str, why: &str, locale: Locale) -> String {
    tr!(locale, "{line}\nWhy: {why}", "{line}\n理由：{why}")
}

/// A move beside the best one of its position, in words.
pub(crate) struct MoveComment {
    pub played: String,
    pub best: String,
    pub grade: Grade,
    /// What the move cost, if it is a mistake.
    pub loss: String,
    pub why: String,
    /// Why the best move is good.
    pub why_best: String,
}

impl MoveComment {
    /// For `explain`: the grade and the reason. Unless this is the best move, the best follows.
    pub fn verdict(&self, locale: Locale) -> String {
        let played = &self.played;
        let mut heading = tr!(locale, "{played} is {}", "{played} 是{}", self.grade.say(locale));
        if self.grade >= Grade::Mistake {
            heading += &tr!(locale, " ({})", "（{}）", self.loss);
        }
        let heading = tr!(locale, "Verdict: {heading}.", "点评：{heading}。");
        let mut text = with_reason(&heading, &self.why, locale);
        if self.grade != Grade::Best {
            text += &format!("\n{}", self.best_line(locale));
        }
        text
    }

    pub fn best_line(&self, locale: Locale) -> String {
        tr!(locale, "Best: {}. {}", "最佳：{}。{}", self.best, self.why_best)
    }

    /// For `review`: what the move of this `number` cost, the better one, and the command that
    /// shows the position before it. Under that come the `grade` in words and the reason.
    pub fn as_mistake(&self, number: usize, grade: &str, locale: Locale) -> String {
        let MoveComment { played, best, loss, why, .. } = self;
        let before = number - 1;
        let heading = tr!(
            locale,
            "  move {number}: {played} {loss}; better was {best} (goto {before})",
            "  第 {number} 手：{played} {loss}；应走 {best}（跳到 {before}）"
        );
        tr!(locale, "{heading}\n    {grade}. Why: {why}", "{heading}\n    {grade}。理由：{why}")
    }
}

/// Runs the searches that `judge` one move. If Ctrl-C cuts them short they would misjudge it,
/// so that is an error.
pub(crate) fn judge_for_explain<T>(
    console: &mut Console,
    judge: impl FnOnce() -> Option<T>,
) -> Result<T, String> {
    let locale = console.locale;
    let judged = console.interruptible(|console| {
        console.progress(&tr!(locale, "Analysing...", "正在分析……"));
        let judged = judge();
        if signals::interrupted() { None } else { judged }
    });
    judged.ok_or_else(|| tr!(locale, "the search was stopped", "搜索被中断了"))
}

/// One judged move, as a review needs it.
pub(crate) trait ReviewEntry {
    /// The side that made the move.
    fn side(&self) -> Side;

    /// How much worse than the best the move is, or `None` if it is not worth a mention.
    fn notable_cost(&self) -> Option<f32>;

    /// The lines that list it as a mistake.
    fn describe(&self, locale: Locale) -> String;
}

/// Has `judge_moves` go over the game, while a line shows how far it has come. It is given the
/// game, the number of threads, and a function to call with the number of each move judged.
///
/// Gives the judged moves, and the start of a heading that says how many of the game's they are.
pub(crate) fn judge_for_review<G: Playable, T>(
    session: &mut Session<G>,
    judge_moves: impl FnOnce(&History<G>, usize, &mut dyn FnMut(usize)) -> Vec<T>,
) -> Result<(Vec<T>, String), String> {
    let locale = session.locale();
    let game = game_under_study(session).clone();
    let total = game.moves().len();
    if total == 0 {
        return Err(tr!(locale, "there is no move to review", "还没有可以复盘的着法"));
    }
    let judged = session.console.interruptible(|console| {
        judge_moves(&game, console.threads(), &mut |number| {
            console.progress(&tr!(
                locale,
                "Reviewing move {number} of {total}...",
                "正在复盘第 {number} 手，共 {total} 手……"
            ));
        })
    });
    let count = judged.len();
    if count == 0 {
        return Err(tr!(
            locale,
            "the review was stopped before its first move",
            "复盘还没有开始就被中断了"
        ));
    }
    Ok((judged, tr!(locale, "Review of {count} of {total} moves", "复盘（{count}/{total} 手）")))
}

/// The costliest of a side's `moves`, the worst first.
pub(crate) fn list_of_mistakes(moves: &[impl ReviewEntry], side: Side, locale: Locale) -> String {
    let mut mistakes = Vec::new();
    for entry in moves {
        match entry.notable_cost() {
            Some(cost) if entry.side() == side => mistakes.push((cost, entry)),
            _ => {}
        }
    }
    mistakes.sort_by(|a, b| b.0.total_cmp(&a.0));
    mistakes.truncate(MOVES_LISTED);

    let who = capital(&side.say(locale));
    if mistakes.is_empty() {
        return tr!(locale, "{who} made no costly move among them.", "{who}没有明显的失误。");
    }
    let mut list = tr!(locale, "{who}'s costliest moves:", "{who}损失最大的着法：");
    for (_, mistake) in mistakes {
        list += &format!("\n{}", mistake.describe(locale));
    }
    list
}
