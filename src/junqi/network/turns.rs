//! One turn of a network game: getting a move from either end, and telling the other end of it.

use super::peer::{Peer, PlayerAction, Polled};
use super::resume::update_kept_copy;
use super::waiting::{
    WaitResult, handle_departure, handle_error, rematch_words, wait_for_peer_or_user,
};
use crate::basics::{Ending, Say, tr};
use crate::console::{
    BOARD, NEW, NO, Next, ParsedLine, Session, Stop, YES, ask_for_move, computer_turn, run_line,
};
use crate::junqi::commands::LAYOUT_STEP_ONLY;
use crate::junqi::rules::Junqi;
use crate::system::text::capital;

pub(crate) fn take_network_turn(session: &mut Session<Junqi>, peer: &mut Peer) -> Result<(), Stop> {
    let moves_before = session.history.moves().len();
    let ending_before = session.history.ended;
    update_kept_copy(session, peer);

    let from_peer = if session.to_move() == Some(peer.side()) {
        Ok(peers_turn(session, peer)?)
    } else if session.is_computers_turn() {
        computer_turn(session)?;
        Ok(None)
    } else {
        persons_turn(session, peer)?
    };

    if let Some(action) = own_action(session, moves_before, ending_before) {
        // The copy is written first, so that it never lacks a move that the peer has.
        update_kept_copy(session, peer);
        peer.send_action(action, session.history.now());
    }
    match from_peer {
        Ok(Some(action)) => apply_peers_action(session, peer, action),
        Ok(None) => Ok(()),
        Err(error) => handle_error(session, peer, error),
    }
}

/// What this end has done during the turn, judged by how the session has changed.
fn own_action(
    session: &Session<Junqi>,
    moves_before: usize,
    ending_before: Option<Ending>,
) -> Option<PlayerAction> {
    if let Some(&made) = session.history.moves().get(moves_before) {
        Some(PlayerAction::Move(made))
    } else if session.history.ended != ending_before {
        Some(PlayerAction::Resign)
    } else if matches!(session.next, Some(Next::NewGame)) {
        Some(PlayerAction::Restart)
    } else {
        None
    }
}

/// Waits for the peer to act. A command that a person types meanwhile is run, and ends the wait.
fn peers_turn(session: &mut Session<Junqi>, peer: &mut Peer) -> Result<Option<PlayerAction>, Stop> {
    let locale = session.locale();
    session.say(tr!(locale, "Waiting for {}...", "等待{}走棋……", peer.side().say(locale)));
    match wait_for_peer_or_user(session, peer, Peer::poll_action)? {
        WaitResult::Received(action) => return Ok(Some(action)),
        WaitResult::Typed(text) => {
            let result = session.parse_line(&text).and_then(|line| run_line(session, &line));
            if let Err(cause) = result {
                session.console.error(&cause);
            }
        }
        WaitResult::Cancelled => {}
    }
    Ok(None)
}

/// Asks for a line and runs it, now or at the prompt that it was meant for.
/// Gives what the peer did while the line was being typed.
fn persons_turn(
    session: &mut Session<Junqi>,
    peer: &mut Peer,
) -> Result<Polled<PlayerAction>, Stop> {
    if session.console.has_keys() && session.to_move().is_none() && peer.has_restarted() {
        session.say(rematch_words(peer.side(), session.locale()));
        session.console.let_enter_mean(YES);
    }
    let line = ask_for_move(session)?;
    let from_peer = poll_after_typing(session, peer, &line);

    let wants_new_game = line.is(YES) || line.is(NEW);
    let is_for_layout_step = LAYOUT_STEP_ONLY.iter().any(|&spec| line.is(spec));
    match from_peer {
        // These lines only ask for what comes next anyway, as Enter does after a notice.
        Ok(Some(PlayerAction::Resign)) if line.is(BOARD) => {}
        Ok(Some(PlayerAction::Restart)) if wants_new_game => {}
        Ok(Some(PlayerAction::Leave)) | Err(_) if wants_new_game || line.is(NO) => {}
        // These lines are run once the peer's action has taken effect.
        Ok(Some(PlayerAction::Resign)) => session.console.type_again(line.text),
        Ok(Some(PlayerAction::Restart)) if is_for_layout_step => {
            session.console.type_again(line.text)
        }
        _ => {
            if let Err(cause) = run_line(session, &line) {
                session.console.reject(&cause);
            }
        }
    }
    Ok(from_peer)
}

fn poll_after_typing(
    session: &Session<Junqi>,
    peer: &mut Peer,
    line: &ParsedLine,
) -> Polled<PlayerAction> {
    // A script hears from its peer only on the peer's turn, so that every run prints the same.
    if !session.console.at_terminal() {
        return Ok(None);
    }
    if session.to_move().is_some() {
        return peer.poll_action(session.history.now());
    }
    // A finished game can still be saved or read out after the peer has gone.
    let leaves_this_game = line.is(YES) || line.is(NEW) || line.is(NO);
    if leaves_this_game && peer.has_left()? {
        return Ok(Some(PlayerAction::Leave));
    }
    Ok(None)
}

fn apply_peers_action(
    session: &mut Session<Junqi>,
    peer: &Peer,
    action: PlayerAction,
) -> Result<(), Stop> {
    let locale = session.locale();
    let side = peer.side();
    match action {
        PlayerAction::Move(chosen) => {
            session.make_move(chosen).map_err(Stop::Failed)?;
            session.say(session.scene().plays(side, chosen));
            session.report_move(side, chosen);
        }
        PlayerAction::Resign => session.end(Ending::Resigned(side)),
        PlayerAction::Restart => {
            let who = capital(&side.say(locale));
            session.say(tr!(locale, "{who} has restarted the game.", "{who}重新开局了。"));
            session.next = Some(Next::NewGame);
            update_kept_copy(session, peer);
        }
        PlayerAction::Leave => handle_departure(session, peer),
    }
    Ok(())
}
