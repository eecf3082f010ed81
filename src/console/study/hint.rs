//! `hint`: a good move for the side whose turn it is.

use crate::basics::{Computer, Level, Say, phrase, tr};
use crate::console::commands::command::{CommandResult, CommandSpec};
use crate::console::playable::Playable;
use crate::console::session::Session;

pub(crate) const HINT: CommandSpec =
    CommandSpec::new(&["hint"], &["提示"]).help(phrase!("suggest a move", "推荐一步棋"));

/// The advice comes from `hard`, or from `expert` where the opponent may be stronger than `hard`.
pub(crate) fn hint<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    let locale = session.locale();
    session.require_my_turn()?;
    let opponent = session.options.computer;
    let may_be_stronger = opponent.level == Level::Expert || opponent.level.number().is_some();
    let asks_expert = may_be_stronger && session.program.levels.contains(&Level::Expert);
    let level = if asks_expert { Level::Expert } else { Level::Hard };

    let mut adviser = (session.program.make_player)(Computer { level, time: opponent.time });
    let seed = session.options.seed;
    let advice = if asks_expert {
        session.console.thinking(|| session.history.ask(adviser.as_mut(), seed))
    } else {
        session.history.ask(adviser.as_mut(), seed)
    };
    let chosen = advice.map_err(|why| why.say(locale))?.chosen;
    session.say(tr!(locale, "Hint: {}", "提示：{}", G::write_move(chosen, &session.scene())));
    Ok(())
}
