//! `hint`: a good move for the side whose turn it is, and in a board game the reason for it.

use super::judge::{best_move, why_good};
use crate::basics::{Computer, Effort, Level, Say, game_over, phrase, tr};
use crate::console::board_game::BoardGame;
use crate::console::commands::command::{CommandResult, CommandSpec};
use crate::console::playable::Playable;
use crate::console::session::Session;
use crate::system::text::wrap;

pub(crate) const HINT: CommandSpec =
    CommandSpec::new(&["hint"], &["提示"]).help(phrase!("suggest a move", "推荐一步棋"));

/// The hint of any game: what `hard` would play.
pub(crate) fn hint<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    session.require_my_turn()?;
    let computer = Computer { level: Level::Hard, time: session.options.computer.time };
    let mut adviser = (session.program.make_player)(computer);
    let advice = session.history.ask(adviser.as_mut(), session.options.seed);
    let chosen = advice.map_err(|why| why.say(session.locale()))?.chosen;
    session.say(hint_line(session, chosen));
    Ok(())
}

/// The hint of a board game: what `expert`'s search finds, and why.
pub(crate) fn hint_with_reason<G: BoardGame>(session: &mut Session<G>, _: &str) -> CommandResult {
    let locale = session.locale();
    session.require_my_turn()?;
    let effort = advice_effort::<G>(session.options.computer);
    let game = session.history.now();
    let Some(best) = session.console.thinking(|| best_move(game, effort)) else {
        return Err(game_over(locale));
    };
    let why = why_good(game, &best, locale);
    let text = tr!(locale, "{}\nWhy: {why}", "{}\n理由：{why}", hint_line(session, best.best));
    if fits_with_board(session, &text) {
        session.say(text);
    } else {
        session.console.page(text);
    }
    Ok(())
}

fn hint_line<G: Playable>(session: &Session<G>, chosen: G::Move) -> String {
    tr!(session.locale(), "Hint: {}", "提示：{}", G::write_move(chosen, &session.scene()))
}

/// Whether the window has room for `text`, the prompt and the board of the arrow keys.
fn fits_with_board<G: BoardGame>(session: &Session<G>, text: &str) -> bool {
    let Some(window) = session.console.window() else { return true };
    let (_, board_lines) = G::picture(&session.scene()).extent();
    wrap(text, window.columns).lines().count() + 1 + board_lines <= window.rows
}

/// What `hint` and `explain` spend on a search. It is always a number of positions: a search
/// against the clock does not repeat, so the two commands could disagree.
pub(super) fn advice_effort<G: BoardGame>(opponent: Computer) -> Effort {
    if let Some(time) = opponent.time {
        // `expert`'s usual effort takes about a second.
        G::EXPERT_EFFORT.share(time.as_millis() as usize, 1000)
    } else if opponent.level == Level::Expert || opponent.level.number().is_some() {
        G::EXPERT_EFFORT
    } else {
        G::QUICK_EFFORT
    }
}
