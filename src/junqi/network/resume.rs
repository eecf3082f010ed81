//! Keeping a network game for `qipan resume`, and going on with it.
//!
//! The kept copy must not give the peer's ranks away, so it holds a made-up layout for that side:
//! one under which every move and fight so far comes out the same. To go on, both ends send their
//! true layout and all their moves again, and each checks the other's against its copy.

use super::link::{ResumeInfo, Role};
use super::peer::{LayoutReply, Peer, PeerError, PlayerAction};
use super::setup::open_socket;
use super::waiting::{find_kept_game, handle_departure, handle_error, show_notices, wait_for_peer};
use super::wire::Ticket;
use crate::basics::{Game, History, Locale, Side, tr};
use crate::console::{AnyGame, Next, Session, Stop};
use crate::junqi::deduction::{Clues, allowed_ranks, find_army};
use crate::junqi::layout::{CELLS, Layout};
use crate::junqi::piece::{Rank, RankSet};
use crate::junqi::rules::Junqi;

/// Brings the kept copy up to date, or deletes it once the game has ended.
pub(super) fn update_kept_copy(session: &mut Session<Junqi>, peer: &Peer) {
    let Some(mut autosave) = session.autosave.take() else { return };
    let save = kept_copy_text(session, peer);
    peer.link.set_kept(save.is_some());
    if let Some(save) = save {
        if let Err(words) = autosave.keep(save, session.locale()) {
            // A copy that lacks a move is of no use, so the file is given up.
            autosave.clear();
            peer.link.set_kept(false);
            session.say(words);
            return;
        }
    } else {
        autosave.clear();
    }
    session.autosave = Some(autosave);
}

/// The text of the save, or `None` if this game cannot go on later.
fn kept_copy_text(session: &Session<Junqi>, peer: &Peer) -> Option<String> {
    if session.to_move().is_none() || matches!(session.next, Some(Next::NewGame)) {
        return None;
    }
    let mut copy = session.with_same_options();
    copy.options.own.state.resume_info = Some(peer.resume_info?);
    copy.history = with_made_up_enemy(&session.history, !peer.side())?;
    Some(copy.save_text())
}

/// An unfinished game that looks just like this one to `own_side`, and is made from its view alone.
pub(super) fn with_made_up_enemy(
    history: &History<Junqi>,
    own_side: Side,
) -> Option<History<Junqi>> {
    let view = history.now().view(own_side);
    let clues = Clues::of(&view);
    let allowed = allowed_ranks(&view, &clues);
    // The made-up army must have a move left, so each piece in turn is tried as one that can move.
    for mover in 0..allowed.len() {
        let mut supposed = allowed.clone();
        supposed[mover] = allowed[mover].intersection(RankSet::such_that(Rank::can_move));
        let Some(ranks) = find_army(&supposed) else { continue };

        let mut cells = [None; CELLS];
        for (enemy, rank) in clues.enemies.iter().zip(ranks) {
            cells[view.map().cell(!own_side, enemy.start)?] = Some(rank);
        }
        let Ok(made_up) = Layout::from_cells(cells) else { continue };
        let mut layouts = history.start().layouts()?;
        layouts[!own_side] = made_up;

        let mut game = History::new(Junqi::new(view.variant(), layouts));
        let is_all_legal = history.moves().iter().all(|&made| game.play(made).is_ok());
        if is_all_legal && game.outcome().is_none() {
            return Some(game);
        }
    }
    None
}

/// Finds the other end of the kept copy in `session`, and puts the true game in the copy's place.
pub(crate) fn reconnect(session: &mut Session<Junqi>, info: ResumeInfo) -> Result<(), Stop> {
    let locale = session.locale();
    // When both players use one computer, the newest kept game may be the end that still runs.
    if !info.role.is_port_free() {
        session.next = find_kept_game(session, |other| {
            other.ticket == info.ticket && other.role.is_port_free()
        });
        if session.next.is_some() {
            return Ok(());
        }
    }

    let peer = open_socket(&mut session.options, info.role, Some(info.ticket), locale)
        .map_err(Stop::Failed)?;
    let peer = &mut *peer.borrow_mut();
    peer.agreed_terms = Some(peer.own_terms);
    peer.resume_info = Some(ResumeInfo { role: peer.own_role, ticket: info.ticket });
    peer.link.set_kept(session.autosave.is_some());
    show_notices(&mut session.console, peer);
    session.say(reconnecting_words(peer.own_role, session.history.moves().len() + 1, locale));
    // The welcome has been read by now, and need not be shown with the board.
    session.news.clear();

    match replay_with_peer(session, peer, info.ticket)? {
        ResumeResult::TrueGame(history) => {
            session.replace(*history);
            session.say(tr!(locale, "Connected again.", "已重新连上。"));
        }
        ResumeResult::Mismatch => handle_error(session, peer, PeerError::AnotherGame)?,
        ResumeResult::Abandoned if session.next.is_none() => handle_departure(session, peer),
        ResumeResult::Abandoned => {}
    }
    Ok(())
}

fn reconnecting_words(role: Role, number: usize, locale: Locale) -> String {
    match role {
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
    }
}

/// What comes of going through a kept game with the peer.
enum ResumeResult {
    TrueGame(Box<History<Junqi>>),
    /// The two ends do not have the same game.
    Mismatch,
    /// One of the players left first.
    Abandoned,
}

/// Sends this end's layout and moves again, and checks the peer's against the copy in `session`.
fn replay_with_peer(
    session: &mut Session<Junqi>,
    peer: &mut Peer,
    ticket: Ticket,
) -> Result<ResumeResult, Stop> {
    let copy = session.history.clone();
    let Some(mut layouts) = copy.start().layouts() else { return Ok(ResumeResult::Mismatch) };
    peer.send_layout(&layouts[!peer.side()]);
    match wait_for_peer(session, peer, |peer, _| peer.poll_layout())? {
        Some(LayoutReply::Received(true_layout)) => layouts[peer.side()] = true_layout,
        _ => return Ok(ResumeResult::Abandoned),
    }
    if Ticket::new(ticket.secret, peer.own_terms, layouts) != ticket {
        return Ok(ResumeResult::Mismatch);
    }

    let mut game = History::new(Junqi::new(copy.start().variant(), layouts));
    for &made in copy.moves() {
        let is_peers_move = game.now().turn() == peer.side();
        if is_peers_move {
            match wait_for_peer(session, peer, |peer, _| peer.poll_action(game.now()))? {
                Some(PlayerAction::Move(received)) if received == made => {}
                Some(PlayerAction::Leave) | None => return Ok(ResumeResult::Abandoned),
                Some(_) => return Ok(ResumeResult::Mismatch),
            }
        }
        if game.play(made).is_err() {
            return Ok(ResumeResult::Mismatch);
        }
        if !is_peers_move {
            peer.send_move(made, game.now());
        }
    }

    // If the peer has more of our moves than the copy has, the copy is an old one.
    match wait_for_peer(session, peer, |peer, _| Ok(peer.link.peer_is_ahead()))? {
        Some(false) => Ok(ResumeResult::TrueGame(Box::new(game))),
        Some(true) => Ok(ResumeResult::Mismatch),
        None => Ok(ResumeResult::Abandoned),
    }
}
