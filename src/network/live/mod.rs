//! A network game as it is played at this end's prompt.
//!
//! Every message, sent or received, passes through [`LiveGame::apply`], which hands it to the clock
//! and to the game, and then tells the player what came of it.

pub(super) mod commands;
mod result;
mod turns;

use std::time::Duration;

use super::game::clock::NetworkClock;
use super::game::message::{EndReason, Message, Offer};
use super::game::referee::PeerFoul;
use super::game::{GameEvent, NetworkGame, Verification};
use super::peer::Peer;
use super::waiting::say_remark;
use crate::basics::{Say, Side, tr};
use crate::console::{Playable, Session};
use crate::system::text::capital;

pub(super) struct LiveGame<G: Playable> {
    game: NetworkGame<G>,
    clock: Option<NetworkClock>,
    /// The step at which a script was last told that it waits.
    waiting_said_at: Option<usize>,
    /// The game's last move. It is announced with the result, when what it met is known.
    last_move: Option<(Side, G::Move)>,
    /// How far the result could be checked, once it has been shown.
    result_shown: Option<Verification>,
    /// Lines that wait for the prompt loop to print the board and any `Result:` line first.
    delayed_lines: Vec<String>,
    /// Whether the player has been told that the peer wants another game.
    rematch_is_told: bool,
}

// Sending and receiving.
impl<G: Playable> LiveGame<G> {
    pub fn new(game: NetworkGame<G>, peer: &Peer<G>, session: &mut Session<G>) -> LiveGame<G> {
        let mut clock = None;
        if let (Some(control), Some(shown)) = (session.options.clock, &session.clock) {
            let peers_reading = peer.log.peers_last_reading();
            let mut new = NetworkClock::new(control, shown, peer.own_side, peers_reading);
            new.start(game.awaited(), peer.link.uptime());
            clock = Some(new);
        }
        session.history = game.history.clone();
        session.is_playing_online = true;
        peer.support.note_knowledge(&mut session.options, false);
        // A resumed game that is over is shown with its result.
        session.needs_redraw = !game.is_over() && game.history.outcome().is_none();
        // A resumed game may have an offer that is still to be answered.
        let mut delayed_lines = Vec::new();
        if let Some(offer) = game.open_offer(!peer.own_side) {
            delayed_lines.push(offer_words(session, !peer.own_side, offer));
        }
        LiveGame {
            game,
            clock,
            waiting_said_at: None,
            last_move: None,
            result_shown: None,
            delayed_lines,
            rematch_is_told: false,
        }
    }

    /// Applies a message of this end's, keeps the game, and sends the message.
    fn send(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
        message: &Message,
    ) -> Result<(), PeerFoul> {
        self.apply(peer, session, peer.own_side, message, peer.link.uptime())?;
        peer.queue(message);
        self.keep(peer, session);
        Ok(())
    }

    /// Sends all that follows from the game as it stands, without asking the player.
    fn send_what_is_due(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<(), PeerFoul> {
        while let Some(message) = self.game.message_due()? {
            self.send(peer, session, &message)?;
        }
        Ok(())
    }

    /// Applies the peer's next message, and says whether there was one.
    fn receive(&mut self, peer: &mut Peer<G>, session: &mut Session<G>) -> Result<bool, PeerFoul> {
        let Some((message, uptime)) = peer.receive()? else { return Ok(false) };
        self.apply(peer, session, !peer.own_side, &message, uptime)?;
        say_remark(session, !peer.own_side, &message);
        Ok(true)
    }

    /// Takes either side's message, which was sent or came at this `uptime` of the link.
    fn apply(
        &mut self,
        peer: &Peer<G>,
        session: &mut Session<G>,
        sender: Side,
        message: &Message,
        uptime: Duration,
    ) -> Result<(), PeerFoul> {
        if self.game.is_over() {
            // The clock has stopped, and no message changes the position any more.
            self.game.apply(sender, message)?;
            return Ok(());
        }
        if let Some(clock) = &mut self.clock {
            clock.charge(uptime);
        }
        if sender != peer.own_side {
            self.check_claim_on_time(message)?;
        }
        let event = self.game.apply(sender, message)?;

        if let Some(clock) = &mut self.clock {
            if let Message::Move { time_left, .. } = *message {
                clock.count_move(sender, time_left, peer.link.last_break());
            }
            if matches!(message, Message::Move { .. } | Message::Reply(_) | Message::Undo { .. }) {
                clock.start(self.game.awaited(), uptime);
            }
        }
        self.report(session, sender, event);
        Ok(())
    }

    /// The peer may say that this end's time is out only if this end's clock nearly agrees.
    fn check_claim_on_time(&self, message: &Message) -> Result<(), PeerFoul> {
        let Message::Over(conclusion) = message else { return Ok(()) };
        let may_have_crossed = conclusion.step < self.game.step() || self.game.is_in_mid_move();
        let may_be_out = match &self.clock {
            Some(clock) => clock.may_be_out(may_have_crossed),
            None => false,
        };
        if conclusion.reason == EndReason::TimedOut(self.game.own_side) && !may_be_out {
            return Err(PeerFoul::FalseClaim);
        }
        Ok(())
    }

    /// Keeps the game for as long as either end may still need something from the other.
    fn keep(&mut self, peer: &mut Peer<G>, session: &mut Session<G>) {
        if let (Some(clock), Some(shown)) = (&self.clock, &mut session.clock) {
            clock.show_on(shown, peer.link.is_up() && !self.game.is_over());
        }
        // A player who gives up is rid of the game, even if the peer never comes back to hear it.
        let conclusion = self.game.conclusion();
        let has_given_up = conclusion.is_some_and(|end| end.reason.is_given_up_by(peer.own_side));
        if self.game.is_settled() || (has_given_up && self.result_shown.is_some()) {
            peer.stop_keeping(session, self.game.opening());
            peer.flush();
        } else {
            peer.keep_and_flush(session, self.game.opening());
        }
    }
}

// What the player is told.
impl<G: Playable> LiveGame<G> {
    fn say_delayed_lines(&mut self, session: &mut Session<G>) {
        for line in self.delayed_lines.drain(..) {
            session.say(line);
        }
    }

    fn report(&mut self, session: &mut Session<G>, sender: Side, event: GameEvent<G::Move>) {
        let locale = session.locale();
        let own_side = self.game.own_side;
        let peers_name = (!own_side).say(locale);
        match event {
            GameEvent::Moved(side, made) => {
                session.history = self.game.history.clone();
                if side != own_side {
                    session.count_move();
                    session.say(session.scene().plays(side, made));
                }
                if self.game.history.outcome().is_some() {
                    self.last_move = Some((side, made));
                } else {
                    session.announce_move(side, made);
                }
            }
            GameEvent::Undone(moves) => {
                session.history = self.game.history.clone();
                session.forced_passes = 0;
                session.needs_redraw = true;
                session.say(tr!(locale, "Undone: {}", "已悔棋：{}", session.scene().list(&moves)));
            }
            GameEvent::Offered(_) if sender == own_side => {
                session.say(tr!(locale, "You have asked {peers_name}.", "已询问{peers_name}。"));
            }
            GameEvent::Offered(offer) => session.say(offer_words(session, sender, offer)),
            GameEvent::Declined if sender != own_side => {
                session.say(tr!(locale, "{} declines.", "{}不同意。", capital(&peers_name)));
            }
            GameEvent::Declined | GameEvent::Nothing => {}
        }
    }
}

fn offer_words<G: Playable>(session: &Session<G>, sender: Side, offer: Offer) -> String {
    let locale = session.locale();
    let who = capital(&sender.say(locale));
    let mut words = match offer {
        Offer::Draw => tr!(locale, "{who} offers a draw.", "{who}提议和棋。"),
        Offer::NewGame => tr!(
            locale,
            "{who} asks for a new game, with no result for this one.",
            "{who}提议重新开局，这一局不计胜负。"
        ),
        Offer::Undo(moves_left) => {
            let moves = session.scene().list(&session.history.moves()[moves_left..]);
            tr!(locale, "{who} asks to undo {moves}.", "{who}请求悔棋：{moves}。")
        }
    };
    if session.console.at_terminal() {
        words += &tr!(locale, " Accept? (y/n)", "同意吗？（是/否）");
    }
    words
}
