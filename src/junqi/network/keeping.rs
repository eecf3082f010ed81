//! The copy of a network game that is kept for `qipan resume`.
//!
//! It must not give the peer's ranks away, so it holds a made-up layout for that side: one under
//! which every move and fight so far comes out the same. The peer sends the true one again.

use super::remote::Remote;
use super::seat::Seat;
use crate::basics::{Game, History, Side};
use crate::console::{AnyGame, Next, Session};
use crate::junqi::clues::Clues;
use crate::junqi::deduce::{allowed, an_army};
use crate::junqi::layout::Layout;
use crate::junqi::rank::Rank;
use crate::junqi::ranks::Ranks;
use crate::junqi::rules::Junqi;

/// Brings the copy up to date, or drops it once the game has ended.
pub(super) fn keep(session: &mut Session<Junqi>, peer: &Remote) {
    let Some(mut slot) = session.autosave.take() else { return };
    let goes_on = session.to_move().is_some() && !matches!(session.next, Some(Next::NewGame));
    let seat = peer.seat.filter(|_| goes_on);
    let kept = seat.and_then(|seat| Some((seat, disguised(&session.history, !peer.side())?)));
    peer.link.set_kept(kept.is_some());
    if let Some((seat, history)) = kept {
        let mut copy = Session { history, ..session.with_same_options() };
        copy.options.own.seat = Some(seat);
        if let Err(words) = slot.keep(copy.save_text(), session.locale()) {
            // A copy that lacks a move is of no use.
            slot.clear();
            peer.link.set_kept(false);
            return session.say(words);
        }
    } else {
        slot.clear();
    }
    session.autosave = Some(slot);
}

/// An unfinished game that looks just like this one to `own`, and is made from its view alone.
pub(super) fn disguised(history: &History<Junqi>, own: Side) -> Option<History<Junqi>> {
    let view = history.now().view(own);
    let clues = Clues::of(&view);
    let allowed = allowed(&view, &clues);
    // The made-up army must have a move left, so each piece in turn is tried as one that moves.
    (0..allowed.len()).find_map(|mover| {
        let mut allowed = allowed.clone();
        allowed[mover] = allowed[mover].and(Ranks::such_that(Rank::can_move));
        let mut cells = [None; 30];
        for (suspect, rank) in clues.suspects.iter().zip(an_army(&allowed)?) {
            cells[view.map().cell(!own, suspect.start)?] = Some(rank);
        }
        let mut layouts = history.start().layouts()?;
        layouts[!own] = Layout::from_cells(cells).ok()?;
        let mut game = History::new(Junqi::new(view.variant(), layouts));
        history.moves().iter().try_for_each(|&made| game.play(made)).ok()?;
        game.outcome().is_none().then_some(game)
    })
}

/// The newest kept game whose seat is `wanted`, ready to be played next.
pub(super) fn kept_game(session: &Session<Junqi>, wanted: impl Fn(Seat) -> bool) -> Option<Next> {
    let is_wanted =
        |text: &str| session.console.at_terminal() && Seat::in_save(text).is_some_and(&wanted);
    let (game, slot) = session.catalogue.unfinished_where(session.locale(), is_wanted)?;
    Some(Next::Play(game, Some(slot)))
}
