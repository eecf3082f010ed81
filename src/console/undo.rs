//! `undo` and `redo`. Both stop at a person's turn, so the computer's reply goes with the move.

use super::command::Obeyed;
use super::playable::Playable;
use super::session::Session;
use crate::basics::tr;

pub(crate) fn undo<G: Playable>(session: &mut Session<G>, _: &str) -> Obeyed {
    let locale = session.locale();
    if session.history.ended.is_some() {
        session.history.ended = None;
        session.say(tr!(locale, "Undone: the resignation", "已悔棋：收回认输"));
        session.changed = true;
        return Ok(());
    }
    let history = &session.history;
    let turns = history.positions().take(history.moves().len()).map(|position| position.turn());
    let typed = turns.enumerate().filter(|&(_, side)| session.options.humans.includes(side));
    let nothing = || tr!(locale, "there is no move of yours to undo", "没有可以悔的棋");
    let (count, _) = typed.last().ok_or_else(nothing)?;

    let taken_back = history.moves()[count..].to_vec();
    session.history = history.up_to(count);
    session.say(tr!(locale, "Undone: {}", "已悔棋：{}", session.scene().list(&taken_back)));
    session.undone.splice(0..0, taken_back);
    arrive(session);
    Ok(())
}

pub(crate) fn redo<G: Playable>(session: &mut Session<G>, _: &str) -> Obeyed {
    let locale = session.locale();
    let mut count = 0;
    while session.to_move().is_some() && (count == 0 || !session.is_persons_turn()) {
        match session.undone.get(count) {
            Some(&next) if session.history.play(next).is_ok() => count += 1,
            _ => break,
        }
    }
    if count == 0 {
        return Err(tr!(locale, "there is nothing to redo", "没有可以重做的棋"));
    }
    let made: Vec<G::Move> = session.undone.drain(..count).collect();
    session.say(tr!(locale, "Redone: {}", "已重做：{}", session.scene().list(&made)));
    arrive(session);
    Ok(())
}

/// Counts the forced passes since the last typed move, as if the game had been played to here.
fn arrive<G: Playable>(session: &mut Session<G>) {
    let humans = session.options.humans;
    let turns = session.history.turns().into_iter().rev();
    let since = turns.take_while(|&(side, made)| made.is_none() || !humans.includes(side));
    session.passes = since.filter(|(_, made)| made.is_none()).count();
    session.changed = true;
}
