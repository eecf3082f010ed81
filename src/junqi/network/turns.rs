//! The turns of a network game: waiting for the peer, and telling it what happened here.

use std::cell::RefCell;

use super::keeping::keep;
use super::notices::rematch;
use super::remote::{Remote, Said};
use super::trouble::Trouble;
use super::waiting::{Waited, deal_with, peer_left, wait};
use crate::basics::{Ending, Say, tr};
use crate::console::{
    BOARD, NEW, NO, Next, ParsedLine, Session, Stop, YES, ask_for_move, computer_turn, run_line,
};
use crate::junqi::rules::Junqi;
use crate::system::text::capital;

/// What the peer said while a person was typing, if anything.
type Meanwhile = Option<Result<Said, Trouble>>;

pub(crate) fn turn_with_peer(
    session: &mut Session<Junqi>,
    peer: &RefCell<Remote>,
) -> Result<(), Stop> {
    let (locale, peer) = (session.locale(), &mut *peer.borrow_mut());
    let (played, resigned) = (session.history.moves().len(), session.history.ended);
    let mut heard = None;
    keep(session, peer);
    if session.to_move() == Some(peer.side()) {
        session.say(tr!(locale, "Waiting for {}...", "等待{}走棋……", peer.side().say(locale)));
        match wait(session, peer, Remote::hear)? {
            Waited::Heard(said) => heard = Some(Ok(said)),
            Waited::Line(line) => {
                let obeyed =
                    session.parse_line(&line).and_then(|request| run_line(session, &request));
                obeyed.unwrap_or_else(|cause| session.console.error(&cause));
            }
            Waited::Over => {}
        }
    } else if session.is_computers_turn() {
        computer_turn(session)?;
    } else {
        heard = persons_turn(session, peer)?;
    }

    // The copy is written first, so that it never lacks a move that the peer has.
    let history = &session.history;
    let moved = history.moves().get(played).map(|&made| Said::Move(made));
    let gave_up = (history.ended != resigned).then_some(Said::Resign);
    let restarted = matches!(session.next, Some(Next::NewGame)).then_some(Said::Restart);
    if let Some(said) = moved.or(gave_up).or(restarted) {
        keep(session, peer);
        peer.tell(said, session.history.now());
    }
    match heard {
        Some(Ok(said)) => heed(session, peer, said),
        Some(Err(trouble)) => deal_with(trouble, session, peer),
        None => Ok(()),
    }
}

/// Asks for a line and obeys it, now or at the prompt that it was meant for.
/// Gives what the peer said while it was being typed.
fn persons_turn(session: &mut Session<Junqi>, peer: &mut Remote) -> Result<Meanwhile, Stop> {
    if session.console.has_keys() && session.to_move().is_none() && peer.has_restarted() {
        session.say(rematch(peer.side(), session.locale()));
        session.console.let_enter_mean(YES);
    }
    let typed = ask_for_move(session)?;
    let heard = said_meanwhile(session, peer, &typed);
    let is_for_a_layout = typed
        .command
        .is_some_and(|spec| ["swap", "shuffle", "layout", "start"].contains(&spec.english_name()));
    let goes_on = typed.is(YES) || typed.is(NEW);
    match heard {
        // These only ask for what comes next anyway, as Enter does after a notice.
        Some(Ok(Said::Resign)) if typed.is(BOARD) => {}
        Some(Ok(Said::Restart)) if goes_on => {}
        Some(Ok(Said::Leave) | Err(_)) if goes_on || typed.is(NO) => {}
        Some(Ok(Said::Resign)) => session.console.type_again(typed.text),
        Some(Ok(Said::Restart)) if is_for_a_layout => session.console.type_again(typed.text),
        _ => run_line(session, &typed).unwrap_or_else(|cause| session.console.reject(&cause)),
    }
    Ok(heard)
}

/// A script hears its peer only on the peer's turn, and so repeats.
fn said_meanwhile(session: &Session<Junqi>, peer: &mut Remote, typed: &ParsedLine) -> Meanwhile {
    match typed.command.map(|command| command.english_name()) {
        _ if !session.console.at_terminal() => None,
        _ if session.to_move().is_some() => peer.hear(session.history.now()),
        // A finished game can still be saved or read out after the peer has gone.
        Some("y" | "new" | "n") => peer.departure().map(|gone| gone.map(|()| Said::Leave)),
        _ => None,
    }
}

/// Acts on what the peer has said.
fn heed(session: &mut Session<Junqi>, peer: &Remote, said: Said) -> Result<(), Stop> {
    let (locale, side) = (session.locale(), peer.side());
    match said {
        Said::Move(chosen) => {
            session.make_move(chosen).map_err(Stop::Failed)?;
            session.say(session.scene().plays(side, chosen));
            session.report_move(side, chosen);
        }
        Said::Resign => session.end(Ending::Resigned(side)),
        Said::Restart => {
            let who = capital(&side.say(locale));
            session.say(tr!(locale, "{who} has restarted the game.", "{who}重新开局了。"));
            session.next = Some(Next::NewGame);
            keep(session, peer);
        }
        Said::Leave => peer_left(session, peer),
    }
    Ok(())
}
