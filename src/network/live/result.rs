//! The end of a game: the result, whether it was verified, and the time until the next game.

use std::time::{Duration, Instant};

use super::LiveGame;
use crate::basics::{Ending, Locale, tr};
use crate::console::{Next, NextInput, Playable, Session, Stop, keep_for_resume, say_result};
use crate::network::game::Verification;
use crate::network::game::referee::PeerFoul;
use crate::network::link::endpoint::PeerStatus;
use crate::network::peer::Peer;
use crate::network::waiting::{
    MOMENT, own_input, peer_has_left, say_peer_has_gone_on, say_remark, stop_for_foul,
};

/// How long the result waits for the peer to confirm it, and how long for it to open its secrets.
const CONFIRMATION_TIMEOUT: Duration = Duration::from_secs(2);
const OPENING_TIMEOUT: Duration = Duration::from_secs(10);

impl<G: Playable> LiveGame<G> {
    /// Waits a while for the peer's conclusion, and then shows the result.
    pub(super) fn await_result(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<(), PeerFoul> {
        let timeout = if self.game.has_secrets() { OPENING_TIMEOUT } else { CONFIRMATION_TIMEOUT };
        let began = Instant::now();
        while !self.game.is_settled() {
            let seen = peer.link.changes();
            if self.receive(peer, session)? {
                continue;
            }
            let may_answer =
                matches!(peer.link.status(), PeerStatus::Connected | PeerStatus::Quiet);
            if !may_answer || began.elapsed() > timeout {
                break;
            }
            peer.link.wait_for_change(seen, MOMENT);
        }
        self.show_result(peer, session)
    }

    fn show_result(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<(), PeerFoul> {
        let locale = session.locale();
        let (history, verification) = self.game.result()?;
        let is_abandoned = history.outcome().is_none();
        session.history = history;
        session.is_playing_online = false;
        peer.support.note_knowledge(&mut session.options, verification != Verification::NotOpened);
        if let Some((side, made)) = self.last_move.take() {
            if session.history.moves().len() == self.game.history.moves().len() {
                session.announce_move(side, made);
            }
        }
        self.result_shown = Some(verification);
        // The game goes into the history before its kept copy is changed, so that no kill loses it.
        keep_for_resume(session);
        self.keep(peer, session);

        self.delayed_lines.extend(verification_words(verification, locale));
        if peer.has_left {
            self.delayed_lines.push(peer_has_left(locale));
        } else if !self.game.is_settled() && !peer.link.is_up() {
            let is_kept = session.autosave.as_ref().is_some_and(|file| file.holds_a_game());
            self.delayed_lines.push(result_is_unheard(is_kept, locale));
        }
        if is_abandoned {
            session.say(tr!(locale, "Both agree to start a new game.", "双方同意重新开局。"));
            self.say_delayed_lines(session);
            session.next = Some(Next::NewGame);
        } else {
            session.needs_redraw = true;
        }
        Ok(())
    }

    /// The finished game can be studied, while the peer may still talk, leave or want another.
    pub(super) fn turn_after_result(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<NextInput, Stop> {
        let seen = peer.link.changes();
        if session.console.at_terminal() {
            match self.listen_after_result(peer, session) {
                Ok(false) => {}
                Ok(true) => return Ok(NextInput::Nothing),
                Err(foul) => return Err(self.forfeit(peer, session, &foul)),
            }
        } else if peer.has_left && session.history.ended == Some(Ending::Resigned(!peer.own_side)) {
            // The rest of a script is moves for the game that the peer has just left.
            session.next = Some(Next::Back);
            return Ok(NextInput::Nothing);
        }
        own_input(session, &peer.link, seen)
    }

    /// Takes the peer's next message, and says whether there was one.
    fn listen_after_result(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<bool, PeerFoul> {
        // The messages of the next game wait until this end has gone on too.
        if peer.wants_another_game() {
            if !self.rematch_is_told {
                self.rematch_is_told = true;
                say_peer_has_gone_on(session);
            }
            while let Some(message) = peer.receive_saying()? {
                say_remark(session, !peer.own_side, &message);
            }
            return Ok(false);
        }

        let was_settled = self.game.is_settled();
        if !self.receive(peer, session)? {
            return Ok(false);
        }
        if self.game.is_settled() && !was_settled {
            // The peer's conclusion has come late. It is shown if it tells the player anything new.
            let shown = session.history.outcome();
            self.show_result(peer, session)?;
            session.needs_redraw = self.game.has_secrets() || session.history.outcome() != shown;
        } else if peer.has_left {
            session.say(peer_has_left(session.locale()));
        }
        Ok(true)
    }

    /// A peer that breaks the rules loses the game, and ends the run.
    pub(super) fn forfeit(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
        foul: &PeerFoul,
    ) -> Stop {
        peer.stop_keeping(session, self.game.opening());
        let stop = stop_for_foul(session, foul);
        // A last move that the peer has lied about must not decide the result.
        let mut history = self.game.history.clone();
        if history.outcome().is_some() {
            history = history.up_to(history.moves().len().saturating_sub(1));
        }
        session.history = history;
        session.end(Ending::Forfeited(!peer.own_side));
        session.is_playing_online = false;
        keep_for_resume(session);
        say_result(session);
        stop
    }
}

fn verification_words(verification: Verification, locale: Locale) -> Option<String> {
    match verification {
        Verification::NotNeeded => None,
        Verification::Passed => Some(tr!(
            locale,
            "Verified: the other player has shown their pieces, and they fit every move.",
            "已核验：对方公开了暗子，与每一步棋都相符。"
        )),
        Verification::NotOpened => Some(tr!(
            locale,
            "Not verified: the other player has not shown their pieces.",
            "未经核验：对方没有公开暗子。"
        )),
    }
}

/// Says that the peer is away and lacks the result, and how it can still get it.
fn result_is_unheard(is_kept: bool, locale: Locale) -> String {
    if is_kept {
        tr!(
            locale,
            "The other player is away. They get the result once both of you are back; after quit, that takes qipan resume.",
            "对方不在线，重新连上后才能收到结果。如果现在退出，之后要运行 qipan resume。"
        )
    } else {
        tr!(
            locale,
            "The other player is away. They get the result if they are back before you quit.",
            "对方不在线。在你退出之前重新连上，对方才能收到结果。"
        )
    }
}
