//! Going on with a kept game: its messages are applied again, and the link takes up the connection
//! where it stopped.

use std::time::Duration;

use super::game::NetworkGame;
use super::game::message::Message;
use super::game::referee::{PeerFoul, Referee};
use super::kept::find_kept_game;
use super::link::address::Role;
use super::link::endpoint::PeerStatus;
use super::log::Way;
use super::meeting::{not_the_same_game, stop_if_turned_away};
use super::peer::Peer;
use super::terms::write_terms;
use super::waiting::{leave_with_peer, wait_before_game};
use crate::basics::{Locale, tr};
use crate::console::{Playable, Session, Stop};

/// Finds the other end of the kept game in `session`. `None` means that the game does not go on.
pub(super) fn reconnect<G: Playable>(
    peer: &mut Peer<G>,
    session: &mut Session<G>,
    kept_terms: &str,
) -> Result<Option<NetworkGame<G>>, Stop> {
    let locale = session.locale();
    // When both players use one computer, the newest kept game may be the end that still runs.
    if !peer.link.role().is_port_free() {
        let id = peer.link.id();
        session.next =
            find_kept_game(session, |seat| Some(seat.id) == id && seat.role.is_port_free());
        if session.next.is_some() {
            return Ok(None);
        }
    }
    peer.take_side(&mut session.options);
    // A flag would change the game at this end alone.
    if write_terms(session, &*peer.support, peer.host_side()) != kept_terms {
        return Err(Stop::Failed(tr!(
            locale,
            "a network game keeps its board, rules and clock",
            "联机对局的棋盘、规则和用时不能更改"
        )));
    }
    peer.support.greet_other_programs(&session.options, &peer.link);
    peer.link.open(locale).map_err(Stop::Failed)?;
    session.say(reconnecting_words(peer.link.role(), session.history.moves().len() + 1, locale));

    let game = restore(peer, session)?;
    if game.is_some() {
        session.say(tr!(locale, "Connected again.", "已重新连上。"));
    }
    Ok(game)
}

fn reconnecting_words(role: Role, number: usize, locale: Locale) -> String {
    match role {
        Role::Host { address } => tr!(
            locale,
            "Waiting on {address} for your guest, to go on from move {number}.",
            "正在 {address} 等待对方回来，从第 {number} 手接着下。"
        ),
        Role::Guest { host, .. } => tr!(
            locale,
            "Joining {host} again, to go on from move {number}.",
            "正在重新连接 {host}，从第 {number} 手接着下。"
        ),
    }
}

/// Waits for the peer, and makes the game again from the log.
fn restore<G: Playable>(
    peer: &mut Peer<G>,
    session: &mut Session<G>,
) -> Result<Option<NetworkGame<G>>, Stop> {
    let referee = peer.support.referee(session, peer.own_side, peer.secret);
    if !wait_until(peer, session, |peer| peer.link.status() == PeerStatus::Connected)? {
        return Ok(None);
    }
    let Some(commitment) = peers_commitment(peer, session, &*referee)? else { return Ok(None) };
    let Ok(mut game) = game_from_log(peer, referee, &commitment) else {
        return Err(not_the_same_game(session));
    };

    let kept_board = G::display(&session.scene());
    if !resend_unlogged_moves(&mut game, peer, session)? {
        return Ok(None);
    }
    session.history = game.history.clone();
    if !game.is_over() && G::display(&session.scene()) != kept_board {
        return Err(not_the_same_game(session));
    }
    Ok(Some(game))
}

fn game_from_log<G: Playable>(
    peer: &Peer<G>,
    referee: Box<dyn Referee<G>>,
    peers_commitment: &str,
) -> Result<NetworkGame<G>, PeerFoul> {
    let mut game = NetworkGame::new(peer.own_side, peer.host_side(), referee, peers_commitment)?;
    for (way, message) in peer.log.present_game() {
        let sender = if *way == Way::Sent { peer.own_side } else { !peer.own_side };
        game.apply(sender, message)?;
    }
    Ok(game)
}

/// The peer's commitment, which is usually in the log. A game that release 0.2 kept has no log,
/// so there both ends say `ready` now. `None` means that one of the players has left first.
fn peers_commitment<G: Playable>(
    peer: &mut Peer<G>,
    session: &mut Session<G>,
    referee: &dyn Referee<G>,
) -> Result<Option<String>, Stop> {
    if peer.log.commitment(Way::Sent).is_none() {
        peer.queue(&Message::Ready(referee.commitment()));
    }
    peer.keep_and_flush(session, referee.opening());
    while peer.log.commitment(Way::Received).is_none() {
        if next_message(peer, session)?.is_none() {
            return Ok(None);
        }
    }
    Ok(peer.log.commitment(Way::Received))
}

/// Brings `game` up to the moves in `session`, where the log lacks some. That is so only in a game
/// that release 0.2 kept: each end then sends its own moves again, and checks the other's.
/// `false` means that one of the players has left first.
fn resend_unlogged_moves<G: Playable>(
    game: &mut NetworkGame<G>,
    peer: &mut Peer<G>,
    session: &mut Session<G>,
) -> Result<bool, Stop> {
    let kept_moves = session.history.moves().to_vec();
    while game.history.moves().len() < kept_moves.len() && !game.is_over() {
        let mut own_message = game.message_due().map_err(|_| not_the_same_game(session))?;
        if own_message.is_none() && game.awaited() == peer.own_side {
            let text = game.write_move(kept_moves[game.history.moves().len()]);
            own_message =
                Some(Message::Move { step: game.step(), time_left: Duration::ZERO, text });
        }
        let applied = if let Some(message) = own_message {
            peer.queue(&message);
            game.apply(peer.own_side, &message)
        } else {
            let Some(message) = next_message(peer, session)? else { return Ok(false) };
            game.apply(!peer.own_side, &message)
        };
        if applied.is_err() || !kept_moves.starts_with(game.history.moves()) {
            return Err(not_the_same_game(session));
        }
        peer.keep_and_flush(session, game.opening());
    }
    Ok(true)
}

/// Waits for a message. `None` means that one of the players has left first.
fn next_message<G: Playable>(
    peer: &mut Peer<G>,
    session: &mut Session<G>,
) -> Result<Option<Message>, Stop> {
    if !wait_until(peer, session, |peer| peer.link.with(|endpoint| !endpoint.inbox.is_empty()))? {
        return Ok(None);
    }
    let received = peer.receive().map_err(|_| not_the_same_game(session))?;
    if peer.has_left {
        leave_with_peer(session);
        return Ok(None);
    }
    Ok(received.map(|(message, _)| message))
}

/// Waits until `is_done`. `false` means that the user has given the game up, or that a script's
/// peer has left.
fn wait_until<G: Playable>(
    peer: &mut Peer<G>,
    session: &mut Session<G>,
    is_done: impl Fn(&Peer<G>) -> bool,
) -> Result<bool, Stop> {
    while session.next.is_none() {
        let seen = peer.link.changes();
        stop_if_turned_away(peer, session)?;
        if is_done(peer) {
            return Ok(true);
        }
        peer.support.meet_other_programs(session, &peer.link)?;
        peer.status.report(session, peer.link.status())?;
        wait_before_game(session, &peer.link, seen)?;
    }
    peer.stop_keeping(session, String::new());
    Ok(false)
}
