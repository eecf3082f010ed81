//! `explain`: why the computer made a move, told from the code that chose it.

use super::command::Command;
use super::options::Options;
use super::playable::{Playable, Scene};
use super::prompt::typed_move;
use super::session::Session;
use super::verb::{Takes, Verb};
use crate::basics::{Choice, Level, Locale, Report, Say, pad, phrase, tr};

/// A game whose moves can be explained. Each scene shows the position before the move.
pub(crate) trait Explained: Playable {
    /// Why the classic opponent chose a move.
    fn explain_classic(scene: &Scene<Self>, chosen: Self::Move) -> String;
    /// What a legal move of the user's would do.
    fn explain_yours(scene: &Scene<Self>, chosen: Self::Move) -> String;
}

pub(super) fn explain_command<G: Explained>() -> Command<Session<G>> {
    Verb::new(&["explain"], &["解释", "讲解"])
        .takes(Takes::Optional, phrase!("[SQUARE]", "[坐标]"))
        .help(phrase!(
            "show why the computer moved, or what your move does",
            "说明电脑为何这样走，或你这步棋的效果"
        ))
        .does(|session, square| {
            let page = if square.is_empty() { computers(session) } else { yours(session, square) };
            page.map(|page| session.console.page(page))
        })
}

fn yours<G: Explained>(session: &Session<G>, square: &str) -> Result<String, String> {
    session.require_my_turn()?;
    let (chosen, scene) = (typed_move(session, square)?, session.scene());
    scene.game().clone().play(chosen).map_err(|illegal| G::refusal(&illegal, &scene))?;
    Ok(G::explain_yours(&scene, chosen))
}

fn computers<G: Explained>(session: &Session<G>) -> Result<String, String> {
    let locale = session.locale();
    if let Some(guest) = &session.options.guest {
        return Ok(guest.last_exchange(locale));
    }
    let (played, level, choice) = last_choice(session).ok_or_else(|| {
        tr!(
            locale,
            "the computer has chosen no move in this game; explain SQUARE explains one of yours",
            "这局棋电脑还没有走过；想看自己某步棋的效果，请输入“解释 坐标”"
        )
    })?;
    let before = session.history.up_to(played);
    let scene = Scene { history: &before, ..session.scene() };
    let why = match (&choice.report, level) {
        (Some(report), _) => search(report, locale),
        (None, _) if level.number().is_some() => G::explain_yours(&scene, choice.chosen),
        (None, Level::Classic) => G::explain_classic(&scene, choice.chosen),
        (None, _) => tr!(
            locale,
            "It picked at random among {} legal moves, each equally likely.",
            "电脑在 {} 个可以落子的位置里随机选了一个。",
            scene.game().moves().len()
        ),
    };
    let errs = tr!(
        locale,
        "\nThis level misjudges each move a little, by chance, so its games differ.",
        "\n这个难度对每步棋的判断都带一点随机误差，所以每局的走法都不一样。"
    );
    let why = if level.number().is_some() { why + &errs } else { why };
    let (number, level, chosen) =
        (played + 1, level.say(locale), G::write_move(choice.chosen, &scene));
    Ok(tr!(
        locale,
        "Move {number}: level {level} chose {chosen}.\n{why}",
        "第 {number} 手：电脑（难度：{level}）走了 {chosen}。\n{why}"
    ))
}

/// The computer's last choice: the number of moves before it, and its level. A loaded game
/// has only the move, so the computer is asked again whether it would choose that.
fn last_choice<G: Playable>(session: &Session<G>) -> Option<(usize, Level, Choice<G::Move>)> {
    let (history, Options { computer, humans, seed, .. }) = (&session.history, &session.options);
    if let Some((&played, (level, choice))) =
        session.choices.range(..history.moves().len()).next_back()
    {
        return Some((played, *level, choice.clone()));
    }
    let turns = history.positions().zip(history.moves()).enumerate();
    let (played, (_, &made)) =
        turns.filter(|(_, (before, _))| !humans.includes(before.turn())).last()?;
    let choice =
        history.up_to(played).ask((session.program.opponent)(*computer).as_mut(), *seed).ok()?;
    (choice.chosen == made).then_some((played, computer.level, choice))
}

fn search(report: &Report, locale: Locale) -> String {
    let Report { depth, positions, .. } = report;
    let score = report.score.say(locale);
    let line = [&[report.best][..], &report.then].concat().say(locale);
    tr!(
        locale,
        "Depth: {depth} ({positions} positions)\nScore: {score}\nExpected line: {line}",
        "深度：{depth}（{positions} 个局面）\n评分：{score}\n预计变化：{line}"
    )
}

/// Lines up rows of cells in columns, indented.
pub(crate) fn columns<const N: usize>(rows: &[[String; N]]) -> String {
    use unicode_width::UnicodeWidthStr;
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0) + 2;
    let line = |row: &[String; N]| {
        let cells: String =
            row.iter().enumerate().map(|(column, cell)| pad(cell, width(column))).collect();
        format!("  {}", cells.trim_end())
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
