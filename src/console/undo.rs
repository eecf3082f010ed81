//! `undo` and `redo`. Both stop at a person's turn, so the computer's reply goes with the move.

use super::command::Obeyed;
use super::playable::Playable;
use super::session::{AsPlayed, Session};
use super::verb::typed_count;
use crate::basics::{Ending, History, Side, tr};

/// `undo N` is `undo` so many times.
pub(crate) fn undo<G: Playable>(session: &mut Session<G>, times: &str) -> Obeyed {
    let (locale, history) = (session.locale(), &session.history);
    let times = typed_count(times, 1, locale)?;
    // Each place to go back to, as its number of moves. An ending is taken back by itself.
    let sides = history.turns().into_iter().filter_map(|(side, made)| made.map(|_| side));
    let stops = sides.enumerate().filter(|&(_, side)| stops_for(session, side));
    let mut stops: Vec<usize> = stops.map(|(count, _)| count).collect();
    stops.extend(history.ended.map(|_| history.moves().len()));
    let &count = stops.iter().nth_back(times - 1).ok_or_else(|| match stops.len() {
        0 => tr!(locale, "there is no move of yours to undo", "没有可以悔的棋"),
        most => tr!(locale, "undo can go back only {most}", "最多只能悔 {most} 步"),
    })?;

    let taken_back = history.moves()[count..].to_vec();
    let undone = match history.ended {
        _ if !taken_back.is_empty() => session.scene().list(&taken_back),
        Some(Ending::Resigned(_)) => tr!(locale, "the resignation", "收回认输"),
        _ => tr!(locale, "the end of the game", "撤销对局结果"),
    };
    session.say(tr!(locale, "Undone: {undone}", "已悔棋：{undone}"));
    remember_played(session);
    session.history = session.history.up_to(count);
    session.undone.splice(0..0, taken_back);
    arrive(session);
    Ok(())
}

pub(crate) fn redo<G: Playable>(session: &mut Session<G>, times: &str) -> Obeyed {
    let locale = session.locale();
    let times = typed_count(times, 1, locale)?;
    let (mut history, mut count, mut done) = (session.history.clone(), 0, 0);
    while done < times && history.outcome().is_none() {
        match session.undone.get(count) {
            Some(&next) if history.play(next).is_ok() => count += 1,
            _ => break,
        }
        let is_last = count == session.undone.len() || history.outcome().is_some();
        done += usize::from(is_last || stops_for(session, history.now().turn()));
    }
    if count == 0 {
        return Err(tr!(locale, "there is nothing to redo", "没有可以重做的棋"));
    } else if done < times && times > 1 {
        return Err(tr!(locale, "redo can go forward only {done}", "最多只能重做 {done} 步"));
    }
    let made: Vec<G::Move> = session.undone.drain(..count).collect();
    session.history = history;
    session.say(tr!(locale, "Redone: {}", "已重做：{}", session.scene().list(&made)));
    arrive(session);
    Ok(())
}

/// While the computer waits, every move is a step of its own.
fn stops_for<G: Playable>(session: &Session<G>, side: Side) -> bool {
    session.waiting || session.options.humans.includes(side)
}

/// Notes the present game as the one that was played, unless it is a look at that one.
pub(super) fn remember_played<G: Playable>(session: &mut Session<G>) {
    let still_holds =
        |played: &AsPlayed<G>| played.is_kept || is_on_the_way(session, &played.history);
    if !session.played.as_ref().is_some_and(still_holds) {
        session.played = Some(AsPlayed { history: session.history.clone(), is_kept: false });
    }
}

/// Whether the present position is one of those in the game that was `played`.
pub(super) fn is_on_the_way<G: Playable>(session: &Session<G>, played: &History<G>) -> bool {
    let now = &session.history;
    played.moves().starts_with(now.moves()) && (now.ended.is_none() || now.ended == played.ended)
}

/// Counts the forced passes since the last typed move, as if the game had been played to here.
pub(super) fn arrive<G: Playable>(session: &mut Session<G>) {
    let humans = session.options.humans;
    let turns = session.history.turns().into_iter().rev();
    let since = turns.take_while(|&(side, made)| made.is_none() || !humans.includes(side));
    session.passes = since.filter(|(_, made)| made.is_none()).count();
    session.changed = true;
}
