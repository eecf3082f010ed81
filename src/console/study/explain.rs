//! `explain`: why the computer made a move, told from the code that chose it, and how good a
//! move of yours would be.

use super::advice::{advice_effort, choice_line, judge_for_explain};
use super::judge::{expected_line, judge_move};
use crate::basics::{Choice, Level, Locale, Say, SearchReport, Square, phrase, tr};
use crate::console::board_game::BoardGame;
use crate::console::commands::command::{CommandResult, CommandSpec, Takes};
use crate::console::playable::Scene;
use crate::console::prompt::typed_move;
use crate::console::session::Session;

pub(crate) const EXPLAIN: CommandSpec = CommandSpec::new(&["explain"], &["解释", "讲解"])
    .takes(Takes::Optional, phrase!("[SQUARE]", "[坐标]"))
    .help(phrase!(
        "show why the computer moved, or judge a move of yours",
        "说明电脑为何这样走，或点评你的一步棋"
    ));

pub(crate) fn explain<G: BoardGame>(session: &mut Session<G>, square: &str) -> CommandResult {
    let page = if square.is_empty() {
        explain_computers_move(session)?
    } else {
        explain_your_move(session, square)?
    };
    session.console.page(page);
    Ok(())
}

/// What a move does, and then how good it is.
fn explain_your_move<G: BoardGame>(
    session: &mut Session<G>,
    square: &str,
) -> Result<String, String> {
    let locale = session.locale();
    session.require_my_turn()?;
    let chosen = typed_move(session, square)?;
    let game = session.history.now();
    if let Err(illegal) = game.clone().play(chosen) {
        return Err(G::refusal(&illegal, &session.scene()));
    }

    let effort = advice_effort(session.options.computer, G::EXPERT_EFFORT, G::QUICK_EFFORT);
    let judgement = judge_for_explain(&mut session.console, || judge_move(game, chosen, effort))?;
    let effect = G::explain_move(&session.scene(), chosen);
    let comment = judgement.comment(judgement.why(locale), locale);
    Ok(format!("{effect}\n{}", comment.verdict(locale)))
}

fn explain_computers_move<G: BoardGame>(session: &Session<G>) -> Result<String, String> {
    let locale = session.locale();
    if let Some(external) = &session.options.external {
        return Ok(external.last_exchange(locale));
    }
    let Some((moves_before, level, choice)) = last_choice(session) else {
        return Err(tr!(
            locale,
            "the computer has chosen no move in this game; explain SQUARE explains one of yours",
            "这局棋电脑还没有走过；想看自己某步棋的效果，请输入“解释 坐标”"
        ));
    };

    let before = session.history.up_to(moves_before);
    let scene = Scene { history: &before, ..session.scene() };
    let mut why = if let Some(report) = &choice.report {
        describe_search(report, locale)
    } else if level.number().is_some() {
        G::explain_move(&scene, choice.chosen)
    } else if level == Level::Classic {
        G::explain_classic(&scene, choice.chosen)
    } else {
        tr!(
            locale,
            "It picked at random among {} legal moves, each equally likely.",
            "电脑在 {} 个可以落子的位置里随机选了一个。",
            scene.game().moves().len()
        )
    };
    if level.number().is_some() {
        why += &tr!(
            locale,
            "\nThis level misjudges each move a little, by chance, so its games differ.",
            "\n这个难度对每步棋的判断都带一点随机误差，所以每局的走法都不一样。"
        );
    }

    let chosen = G::write_move(choice.chosen, &scene);
    Ok(format!("{}\n{why}", choice_line(moves_before + 1, level, &chosen, locale)))
}

/// The computer's last choice: the number of moves before it, its level, and the choice itself.
fn last_choice<G: BoardGame>(session: &Session<G>) -> Option<(usize, Level, Choice<Square>)> {
    let history = &session.history;
    let mut earlier_choices = session.choices.range(..history.moves().len());
    if let Some((&moves_before, (level, choice))) = earlier_choices.next_back() {
        return Some((moves_before, *level, choice.clone()));
    }

    // A loaded game has only the move, so the computer is asked again whether it would choose that.
    let mut computers_last = None;
    for (moves_before, position) in history.positions().take(history.moves().len()).enumerate() {
        if !session.options.humans.includes(position.turn()) {
            computers_last = Some(moves_before);
        }
    }
    let moves_before = computers_last?;
    let computer = session.options.computer;
    let mut player = (session.program.make_player)(computer);
    let choice = history.up_to(moves_before).ask(player.as_mut(), session.options.seed).ok()?;
    if choice.chosen == history.moves()[moves_before] {
        Some((moves_before, computer.level, choice))
    } else {
        None
    }
}

fn describe_search(report: &SearchReport, locale: Locale) -> String {
    let SearchReport { depth, positions, .. } = report;
    let score = report.score.say(locale);
    let line = expected_line(report).say(locale);
    tr!(
        locale,
        "Depth: {depth} ({positions} positions)\nScore: {score}\nExpected line: {line}",
        "深度：{depth}（{positions} 个局面）\n评分：{score}\n预计变化：{line}"
    )
}
