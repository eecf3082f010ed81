//! The turns of a network game: waiting for the peer, and telling it what happened here.

use std::cell::RefCell;

use super::meeting::{Waited, peer_left, trust, wait};
use super::remote::{Remote, Said};
use super::trouble::Trouble;
use crate::basics::{Say, Side, capital, tr};
use crate::console::{Next, Request, Session, Stop, ask, computer_move, obey};
use crate::junqi::rules::Junqi;

pub(crate) fn turn_with_peer(
    session: &mut Session<Junqi>,
    peer: &RefCell<Remote>,
) -> Result<(), Stop> {
    let (locale, peer) = (session.locale(), &mut *peer.borrow_mut());
    let (played, resigned) = (session.history.moves().len(), session.history.ended);
    if session.to_move() == Some(peer.side()) {
        session.say(tr!(locale, "Waiting for {}...", "等待{}走棋……", peer.side().say(locale)));
        match wait(&mut session.console, peer, |peer| peer.hear(session.history.now()))? {
            Waited::Heard(said) => return heed(session, peer.side(), said),
            Waited::Line(line) => {
                let obeyed =
                    session.console.request(&line).and_then(|request| obey(session, &request));
                obeyed.unwrap_or_else(|cause| session.console.error(&cause));
            }
        }
    } else if session.is_computers_turn() {
        computer_move(session)?;
    } else {
        let request = ask(session)?;
        if let Some(said) = said_meanwhile(session, peer, &request) {
            let said = trust(said, &mut session.console)?;
            return heed(session, peer.side(), said);
        }
        obey(session, &request).unwrap_or_else(|cause| session.console.reject(&cause));
    }

    let history = &session.history;
    let moved = history.moves().get(played).map(|&made| Said::Move(made));
    let gave_up = (history.ended != resigned).then_some(Said::Resign);
    let restarted = matches!(session.next, Some(Next::NewGame)).then_some(Said::Restart);
    moved.or(gave_up).or(restarted).into_iter().for_each(|said| peer.tell(said, history.now()));
    Ok(())
}

/// What the peer said while a person was typing comes before that line.
/// A script hears its peer only on the peer's turn, and so repeats.
fn said_meanwhile(
    session: &Session<Junqi>,
    peer: &mut Remote,
    typed: &Request,
) -> Option<Result<Said, Trouble>> {
    match typed.verb {
        _ if !session.console.at_terminal() => None,
        _ if session.to_move().is_some() => peer.hear(session.history.now()),
        // A finished game can still be saved or read out after the peer has gone.
        Some("y" | "new" | "board") => peer.departure().map(|gone| gone.map(|()| Said::Leave)),
        _ => None,
    }
}

/// Acts on what the peer, who plays `side`, has said.
fn heed(session: &mut Session<Junqi>, side: Side, said: Said) -> Result<(), Stop> {
    let locale = session.locale();
    match said {
        Said::Move(chosen) => {
            session.enter(chosen).map_err(Stop::Failed)?;
            session.say(session.scene().plays(side, chosen));
            session.moved(side, chosen);
        }
        Said::Resign => session.give_up(side),
        Said::Restart => {
            let who = capital(&side.say(locale));
            session.say(tr!(locale, "{who} has restarted the game.", "{who}重新开始了对局。"));
            session.next = Some(Next::NewGame);
        }
        Said::Leave => peer_left(session),
    }
    Ok(())
}
