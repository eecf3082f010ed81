//! Junqi's turns: the prompt loop, with a board too tall to repeat, a keyboard to hand over,
//! and perhaps a peer.

use super::network::turns::turn_with_peer;
use super::rules::Junqi;
use super::screen::hides_from_both;
use crate::basics::{Humans, Say, Side, tr};
use crate::console::{Playable, Session, Stop, drop_stray_keys, keep_for_resume, take_turn};

pub(super) fn take_turns(session: &mut Session<Junqi>) -> Result<(), Stop> {
    while session.next.is_none() {
        keep_for_resume(session);
        if session.changed {
            show(session)?;
        }
        match session.options.own.peer.clone() {
            Some(peer) => turn_with_peer(session, &peer)?,
            None => take_turn(session)?,
        }
    }
    // A game that `undo` has opened does not open the next.
    session.options.own.open = session.began_with.own.open;
    Ok(())
}

/// The board is not printed between your move and the computer's reply. It pushes the last
/// moves off a screen, so they are repeated under it.
fn show(session: &mut Session<Junqi>) -> Result<(), Stop> {
    session.changed = false;
    let scene = session.scene();
    if hides_from_both(&scene) {
        hand_over(session, scene.viewer)?;
    }
    let replies_at_once =
        session.options.humans != Humans::Neither && session.options.own.peer.is_none();
    if session.is_computers_turn() && replies_at_once {
        return Ok(());
    }
    let news = std::mem::take(&mut session.news);
    if !session.console.quiet {
        session.say(Junqi::display(&session.scene()));
        if session.console.at_terminal() {
            news.iter().for_each(|line| session.say(line));
        }
    }
    session.scene().result().into_iter().for_each(|result| session.say(result));
    Ok(())
}

/// At a terminal, clears the screen and waits until `side` has the keyboard.
pub(super) fn hand_over(session: &mut Session<Junqi>, side: Side) -> Result<(), Stop> {
    if !session.console.at_terminal() || session.options.own.keyboard.replace(side) == Some(side) {
        return Ok(());
    }
    session.console.clear_screen();
    // The news holds only what both players may know.
    session.news.iter().for_each(|line| session.console.say(line));
    session.console.flush()?;
    drop_stray_keys();
    let side = side.say(session.locale());
    let question = tr!(
        session.locale(),
        "Give the keyboard to {side}, then press Enter. ",
        "请把键盘交给{side}，然后按回车。"
    );
    while !session.console.ask_freely(question.clone())?.is_empty() {}
    Ok(())
}
