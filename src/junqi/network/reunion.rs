//! Going on with a network game that was kept: both ends tell it again, move by move.

use super::keeping::kept_game;
use super::link::is_free;
use super::meeting::open_socket;
use super::notices::watch;
use super::remote::{Remote, Said};
use super::role::Role;
use super::seat::{Seat, fingerprint};
use super::trouble::Trouble;
use super::waiting::{deal_with, peer_left, wait_for};
use crate::basics::{Game, History, tr};
use crate::console::{Session, Stop};
use crate::junqi::rules::Junqi;

/// Finds the other end of the game in `session`, and puts the true game in the place of that copy.
pub(crate) fn go_on(session: &mut Session<Junqi>, seat: Seat) -> Result<(), Stop> {
    let locale = session.locale();
    // When both players use one computer, the newest kept game may be the one that still runs.
    if !is_free(seat.role) {
        session.next =
            kept_game(session, |other| other.ticket == seat.ticket && is_free(other.role));
        if session.next.is_some() {
            return Ok(());
        }
    }
    let peer = open_socket(&mut session.options, seat.role, Some(seat.ticket), locale);
    let peer = peer.map_err(Stop::Failed)?;
    let peer = &mut *peer.borrow_mut();
    (peer.agreed, peer.seat) = (Some(peer.wishes), Some(Seat { role: peer.role, ..seat }));
    peer.link.set_kept(session.autosave.is_some());
    watch(&mut session.console, peer);
    let number = session.history.moves().len() + 1;
    session.say(match peer.role {
        Role::Host { address, .. } => tr!(
            locale,
            "Waiting on {address} for your guest, to go on from move {number}.",
            "正在 {address} 等待对方回来，从第 {number} 手接着下。"
        ),
        Role::Guest { host, .. } => tr!(
            locale,
            "Joining {host} again, to go on from move {number}.",
            "正在重新连接 {host}，从第 {number} 手接着下。"
        ),
    });
    // The welcome has been read by now, and need not come again under the board.
    session.news.clear();
    let copy = session.history.clone();
    match retell(session, peer, &copy, seat)? {
        Some(Ok(history)) => {
            session.replace(history);
            session.say(tr!(locale, "Connected again.", "已重新连上。"));
        }
        Some(Err(trouble)) => deal_with(trouble, session, peer)?,
        None if session.next.is_none() => peer_left(session, peer),
        None => {}
    }
    Ok(())
}

/// Sends this end's layout and moves, and checks the peer's against the `copy`.
/// Gives `None` if either player leaves first.
fn retell(
    session: &mut Session<Junqi>,
    peer: &mut Remote,
    copy: &History<Junqi>,
    seat: Seat,
) -> Result<Option<Result<History<Junqi>, Trouble>>, Stop> {
    let differs = Ok(Some(Err(Trouble::AnotherGame)));
    let Some(mut layouts) = copy.start().layouts() else { return differs };
    peer.send_layout(&layouts[!peer.side()]);
    let Some(Some(theirs)) = wait_for(session, peer, |peer, _| peer.hear_layout())? else {
        return Ok(None);
    };
    layouts[peer.side()] = theirs;
    if fingerprint(seat.ticket.secret, peer.wishes, layouts) != seat.ticket.fingerprint {
        return differs;
    }
    let mut game = History::new(Junqi::new(copy.start().variant(), layouts));
    for &made in copy.moves() {
        let is_ours = game.now().turn() != peer.side();
        if !is_ours {
            match wait_for(session, peer, |peer, _| peer.hear(game.now()))? {
                Some(Said::Move(heard)) if heard == made => {}
                Some(Said::Leave) | None => return Ok(None),
                Some(_) => return differs,
            }
        }
        if game.play(made).is_err() {
            return differs;
        }
        if is_ours {
            peer.send_move(made, game.now());
        }
    }
    // An old copy lacks moves that this end went on to make.
    let is_old = wait_for(session, peer, |peer, _| peer.link.peer_is_ahead().map(Ok))?;
    Ok(is_old.map(|is_old| if is_old { Err(Trouble::AnotherGame) } else { Ok(game) }))
}
