//! The copy that lets a game survive its window.

use super::playable::Playable;
use super::position::unusual_start;
use super::saving::write_save;
use super::session::Session;
use crate::basics::Level;

/// Brings the copy for `qipan resume` up to date before anything that takes time.
pub(crate) fn keep_for_resume<G: Playable>(session: &mut Session<G>) {
    let is_quick = matches!(session.options.computer.level, Level::Easy | Level::Classic);
    let at_once = is_quick && session.options.guest.is_none();
    let Some(mut slot) = session.slot.take() else { return };
    let back_to_unfinished = session.kept().is_some_and(|played| played.outcome().is_none());
    if (session.to_move().is_none() || is_untouched(session)) && !back_to_unfinished {
        slot.clear();
    } else if !(at_once && session.is_computers_turn()) {
        if let Err(words) = slot.keep(write_save(session), session.locale()) {
            return session.say(words);
        }
    }
    session.slot = Some(slot);
}

/// Whether nobody has moved, set up or arranged anything, so that nothing is lost with the game.
fn is_untouched<G: Playable>(session: &Session<G>) -> bool {
    let Session { history, options, .. } = session;
    let by_the_computer = usize::from(!options.humans.includes(history.start().turn()));
    history.moves().len() <= by_the_computer
        && session.undone.is_empty()
        && session.program.set_up.is_none()
        && unusual_start(session, options).is_none()
}
