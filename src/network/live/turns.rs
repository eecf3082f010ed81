//! The two halves of a turn, on either side of the typed line or the computer's move.

use std::time::Duration;

use super::LiveGame;
use crate::basics::{Ending, Humans, tr};
use crate::console::{
    NextInput, Playable, Session, Stop, answer_y_or_n, not_your_turn, prompt_for_move,
};
use crate::network::game::message::{EndReason, Message};
use crate::network::game::referee::PeerFoul;
use crate::network::meeting::stop_if_turned_away;
use crate::network::peer::Peer;
use crate::network::waiting::{own_input, say_waiting, wait_in_game};

/// The messages of one move follow each other at once, so no prompt is shown for this long.
const REPLY_TIMEOUT: Duration = Duration::from_secs(1);

// Before the line: what the peer has done.
impl<G: Playable> LiveGame<G> {
    /// Takes in what the peer has done, and gives what this end has to do.
    pub fn start_turn(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<NextInput, Stop> {
        stop_if_turned_away(peer, session)?;
        self.say_delayed_lines(session);
        if self.result_shown.is_some() {
            return self.turn_after_result(peer, session);
        }
        let input = self.turn_in_play(peer, session);
        if let Err(Stop::Quit | Stop::Interrupted) = input {
            self.put_away(peer, session);
        }
        input
    }

    /// A turn of a game that has no result yet.
    fn turn_in_play(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<NextInput, Stop> {
        let seen = peer.link.changes();
        let own_side = peer.own_side;
        let is_script = !session.console.at_terminal();
        // A script waits for the answer to its offer. A person may move instead.
        let awaits_answer = is_script && self.game.open_offer(own_side).is_some();
        let must_wait = self.game.awaited() != own_side || awaits_answer;
        // A script hears from its peer only while it waits, so that every run prints the same.
        let listens = must_wait || !is_script;

        let step = Some(self.game.step());
        if session.to_move() == Some(!own_side) && self.waiting_said_at != step {
            self.waiting_said_at = step;
            say_waiting(session);
        }
        match self.catch_up(peer, session, listens) {
            Ok(false) => {}
            Ok(true) => return Ok(NextInput::Nothing),
            Err(foul) => return Err(self.forfeit(peer, session, &foul)),
        }
        if listens {
            peer.status.report(session, peer.link.status())?;
        }

        if session.next.is_some() {
            Ok(NextInput::Nothing)
        } else if is_script && self.game.open_offer(!own_side).is_some() {
            ask_script_to_answer(session)
        } else if must_wait {
            self.wait_for_peer(peer, session, seen)
        } else {
            own_input(session, &peer.link, seen)
        }
    }

    /// Does all that needs no player: it takes one message if this end `listens`, looks at the
    /// clock, and sends any replies. It says whether there is anything new to show.
    fn catch_up(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
        listens: bool,
    ) -> Result<bool, PeerFoul> {
        // A game that has just been resumed may owe the peer a message.
        if self.game.message_due()?.is_some() {
            self.send_what_is_due(peer, session)?;
            return Ok(true);
        }
        let has_news = listens && !self.game.is_over() && self.receive(peer, session)?;
        if !has_news && !self.game.is_over() {
            self.check_time(peer, session)?;
        }
        if session.options.humans == Humans::Neither {
            if let Some(offer) = self.game.open_offer(!peer.own_side) {
                self.send(peer, session, &Message::Decline { step: self.game.step(), offer })?;
                session.say(tr!(session.locale(), "The computer declines.", "电脑不同意。"));
            }
        }
        self.send_what_is_due(peer, session)?;
        if self.game.is_over() {
            self.await_result(peer, session)?;
            return Ok(true);
        }
        self.keep(peer, session);
        Ok(has_news)
    }

    /// Ends the game if either side's time is out.
    fn check_time(&mut self, peer: &mut Peer<G>, session: &mut Session<G>) -> Result<(), PeerFoul> {
        let loser = if self.own_time_left(peer) == Some(Duration::ZERO) {
            session.console.forget_half_typed_line();
            peer.own_side
        } else if self.peers_deadline(peer).is_some_and(|late| peer.link.uptime() >= late) {
            !peer.own_side
        } else {
            return Ok(());
        };
        self.send(peer, session, &self.game.over_message(EndReason::TimedOut(loser)))
    }

    /// Brings the clock up to the present, and gives this end's time.
    fn own_time_left(&mut self, peer: &Peer<G>) -> Option<Duration> {
        let clock = self.clock.as_mut()?;
        clock.charge(peer.link.uptime());
        Some(clock.own_time())
    }

    fn peers_deadline(&self, peer: &Peer<G>) -> Option<Duration> {
        self.clock.as_ref()?.peers_deadline(peer.link.last_break())
    }

    fn wait_for_peer(
        &mut self,
        peer: &Peer<G>,
        session: &mut Session<G>,
        seen: u64,
    ) -> Result<NextInput, Stop> {
        let link = &*peer.link;
        if self.game.is_in_mid_move() && link.is_up() {
            link.wait_for_change(seen, REPLY_TIMEOUT);
            if link.changes() != seen {
                return Ok(NextInput::Nothing);
            }
        }
        let deadline = self.peers_deadline(peer);
        let is_late = || deadline.is_some_and(|deadline| link.uptime() >= deadline);
        wait_in_game(session, link, seen, &is_late)
    }

    /// The user is quitting. A game that has begun is kept, if it can be.
    fn put_away(&mut self, peer: &mut Peer<G>, session: &mut Session<G>) {
        if self.game.step() == 0 && !self.game.is_in_mid_move() {
            peer.stop_keeping(session, self.game.opening());
            return;
        }
        if let Some(clock) = &mut self.clock {
            clock.charge(peer.link.uptime());
        }
        self.keep(peer, session);
        if session.autosave.is_some() {
            session.say(tr!(
                session.locale(),
                "The game is kept: qipan resume goes on with it.",
                "这局棋已保留：运行 qipan resume 可以接着下。"
            ));
        }
    }
}

/// A script's next line is the answer to the peer's offer, or else a command.
fn ask_script_to_answer<G: Playable>(session: &mut Session<G>) -> Result<NextInput, Stop> {
    let locale = session.locale();
    let mut prompt = prompt_for_move(session);
    prompt.text = tr!(locale, "Accept? (y/n) ", "同意吗？（是/否）");
    let line = session.console.ask(&prompt)?;
    if line.command.is_none() {
        session.console.reject(&answer_y_or_n(locale));
        return Ok(NextInput::Nothing);
    }
    Ok(NextInput::Typed(line))
}

// After the line: what this end has done.
impl<G: Playable> LiveGame<G> {
    /// Sends any move, resignation or loss on time that the prompt loop has just made.
    pub fn end_turn(&mut self, peer: &mut Peer<G>, session: &mut Session<G>) -> Result<(), Stop> {
        if self.result_shown.is_some() {
            return Ok(());
        }
        match self.send_own_action(peer, session) {
            Ok(()) => Ok(()),
            Err(foul) => Err(self.forfeit(peer, session, &foul)),
        }
    }

    fn send_own_action(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<(), PeerFoul> {
        if let Some(message) = self.own_action(peer, session) {
            self.send(peer, session, &message)?;
        }
        self.send_what_is_due(peer, session)
    }

    /// The message for what the prompt loop has done to the session's game. That is taken back
    /// here: it counts only once it has been through the network game, as the peer's moves do.
    fn own_action(&mut self, peer: &Peer<G>, session: &mut Session<G>) -> Option<Message> {
        let own_side = peer.own_side;
        let ending = session.history.ended;
        let chosen = session.history.moves().get(self.game.history.moves().len()).copied();
        if ending.is_none() && chosen.is_none() {
            return None;
        }
        session.history = self.game.history.clone();
        session.needs_redraw = false;

        let time_left = self.own_time_left(peer);
        if time_left == Some(Duration::ZERO) || ending == Some(Ending::TimedOut(own_side)) {
            return Some(self.game.over_message(EndReason::TimedOut(own_side)));
        }
        let Some(chosen) = chosen else {
            return Some(self.game.over_message(EndReason::Resigned(own_side)));
        };
        if self.game.is_in_mid_move() {
            session.console.error(&not_your_turn(session.locale()));
            return None;
        }
        let text = self.game.write_move(chosen);
        Some(Message::Move {
            step: self.game.step(),
            time_left: time_left.unwrap_or_default(),
            text,
        })
    }
}
