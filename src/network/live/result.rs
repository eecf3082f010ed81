//! The end of a game: the result, whether it was verified, and the time until the next game.

use std::time::{Duration, Instant};

use super::LiveGame;
use crate::basics::{Ending, tr};
use crate::console::{Next, NextInput, Playable, Session, Stop, say_result};
use crate::network::game::Verification;
use crate::network::game::referee::PeerFoul;
use crate::network::link::endpoint::PeerStatus;
use crate::network::peer::Peer;
use crate::network::waiting::{
    MOMENT, own_input, peer_has_left, say_peer_has_gone_on, stop_for_foul,
};

/// How long the result waits for the peer to confirm it, and how long for it to open its secrets.
const CONFIRMATION_TIMEOUT: Duration = Duration::from_secs(2);
const OPENING_TIMEOUT: Duration = Duration::from_secs(10);

impl<G: Playable> LiveGame<G> {
    /// Waits a while for the peer's account of the end, and then shows the result.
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
        self.keep(peer, session);

        match verification {
            Verification::NotNeeded => {}
            Verification::Passed => self.after_result.push(tr!(
                locale,
                "Verified: the other player has opened what they hid, and it fits every move.",
                "已核验：对方公开了暗藏的内容，与每一步棋都相符。"
            )),
            Verification::NotOpened => self.after_result.push(tr!(
                locale,
                "Not verified: the other player has not opened what they hid.",
                "未经核验：对方没有公开暗藏的内容。"
            )),
        }
        if peer.has_left {
            self.after_result.push(peer_has_left(locale));
        }
        if is_abandoned {
            session.say(tr!(locale, "Both agree to start a new game.", "双方同意重新开局。"));
            self.say_lines_after_result(session);
            session.next = Some(Next::NewGame);
        } else {
            session.needs_redraw = true;
        }
        Ok(())
    }

    fn say_lines_after_result(&mut self, session: &mut Session<G>) {
        for line in self.after_result.drain(..) {
            session.say(line);
        }
    }

    /// The finished game can be studied, while the peer may still talk, leave or want another.
    pub(super) fn turn_after_result(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<NextInput, Stop> {
        let seen = peer.link.changes();
        self.say_lines_after_result(session);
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
            return Ok(false);
        }

        let was_settled = self.game.is_settled();
        if !self.receive(peer, session)? {
            return Ok(false);
        }
        if self.game.is_settled() && !was_settled {
            // The peer's account has come late. It is shown if it tells the player anything new.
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
        say_result(session);
        stop
    }
}
