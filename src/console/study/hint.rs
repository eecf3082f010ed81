//! `hint`: a good move for the side whose turn it is, and in a board game the reason for it.

use super::advice::{advice_effort, hint_line, with_reason};
use super::judge::{best_move, why_good};
use crate::basics::{Computer, Level, Say, Square, game_over, phrase};
use crate::console::board_game::BoardGame;
use crate::console::commands::command::{CommandResult, CommandSpec};
use crate::console::playable::Playable;
use crate::console::prompt::has_board_under_prompt;
use crate::console::screen::paint::Ink;
use crate::console::session::Session;

pub(crate) const HINT: CommandSpec =
    CommandSpec::new(&["hint"], &["提示"]).help(phrase!("suggest a move", "推荐一步棋"));

/// The hint of any game: what `hard` would play.
pub(crate) fn hint<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    session.require_my_turn()?;
    let computer = Computer { level: Level::Hard, time: session.options.computer.time };
    let mut adviser = (session.program.make_player)(computer);
    let advice = session.history.ask(adviser.as_mut(), session.options.seed);
    let chosen = advice.map_err(|why| why.say(session.locale()))?.chosen;
    session.say(hint_line(&G::write_move(chosen, &session.scene()), session.locale()));
    Ok(())
}

/// The hint of a board game: what `expert`'s search finds, and why.
pub(crate) fn hint_with_reason<G: BoardGame>(session: &mut Session<G>, _: &str) -> CommandResult {
    let locale = session.locale();
    session.require_my_turn()?;
    let effort = advice_effort(session.options.computer, G::EXPERT_EFFORT, G::QUICK_EFFORT);
    let game = session.history.now();
    let Some(best) = session.console.thinking(|| best_move(game, effort)) else {
        return Err(game_over(locale));
    };
    let line = hint_line(&G::write_move(best.best, &session.scene()), locale);
    let text = with_reason(&line, &why_good(game, &best, locale), locale);
    say_under_board(session, &text, best.best);
    Ok(())
}

/// Prints a hint. If that would scroll the top of the board away, the board is drawn again in the
/// room that is left, with the `hinted` square marked.
fn say_under_board<G: BoardGame>(session: &mut Session<G>, hint: &str, hinted: Square) {
    let Some(window) = session.console.window() else { return session.say(hint) };
    let mut picture = G::picture(&session.scene());
    let (_, board_lines) = picture.extent();
    // The next prompt takes a line too.
    let room = window.rows.saturating_sub(window.lines_for(hint) + 1);

    if has_board_under_prompt(session) {
        return if board_lines <= room { session.say(hint) } else { session.console.page(hint) };
    }
    // The line on which `hint` was typed stands between the old board and the hint.
    if board_lines + 1 > room && !session.console.quiet {
        picture.captions.clear();
        picture.put(hinted, '?', Ink::Notice);
        picture.crop_to(room);
        session.say(picture.draw(None));
    }
    session.say(hint);
}
