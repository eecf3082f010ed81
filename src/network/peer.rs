//! The other copy of qipan, as this end knows it: the connection, and all that has been said on it.
//!
//! `meeting.rs` takes a [`Peer`] up to the first move, and `live/` through the game.

use std::rc::Rc;
use std::time::Duration;

use super::game::message::{LONGEST_SAYING, Message};
use super::game::referee::{PeerFoul, Secret};
use super::kept::{NetworkSeat, write_kept_lines};
use super::link::address::Role;
use super::link::endpoint::PeerStatus;
use super::link::{Farewell, Link};
use super::log::{MessageLog, Way};
use super::support::NetworkSupport;
use super::waiting::StatusReporter;
use crate::basics::{Humans, Locale, Side, tr};
use crate::console::{Options, Playable, Session, write_network_save};
use crate::system::text::escape;

/// A peer that sends more messages than this with no move among them is flooding the log.
const MOST_MESSAGES_BETWEEN_MOVES: usize = 1000;

pub(super) struct Peer<G: Playable> {
    pub link: Rc<Link>,
    pub support: Box<dyn NetworkSupport<G>>,
    /// The side that this end plays.
    pub own_side: Side,
    /// This end's secret for the present game.
    pub secret: Secret,
    pub log: MessageLog,
    /// Own messages that are in the log, and wait for [`Peer::flush`].
    unsent: Vec<String>,
    pub status: StatusReporter,
    /// Whether the other player has left for good.
    pub has_left: bool,
}

impl<G: Playable> Peer<G> {
    /// A peer whose link is not open yet.
    pub fn new(
        role: Role,
        game_name: &str,
        support: Box<dyn NetworkSupport<G>>,
        own_side: Side,
    ) -> Peer<G> {
        Peer {
            link: Rc::new(Link::new(role, game_name, leaving_with(String::new()))),
            support,
            own_side,
            secret: Secret::fresh(),
            log: MessageLog::default(),
            unsent: Vec::new(),
            status: StatusReporter::new(),
            has_left: false,
        }
    }

    pub fn is_host(&self) -> bool {
        self.link.role().is_host()
    }

    pub fn host_side(&self) -> Side {
        if self.is_host() { self.own_side } else { !self.own_side }
    }

    /// Lets the person at this end, or else the computer, play this end's side.
    pub fn take_side(&self, options: &mut Options<G>) {
        if options.humans != Humans::Neither {
            options.humans = Humans::One(self.own_side);
        }
        options.watched = self.own_side;
    }

    /// Adds a message to the log. It leaves at the next [`Peer::flush`].
    pub fn queue(&mut self, message: &Message) {
        self.log.add(Way::Sent, message);
        self.unsent.push(message.to_string());
    }

    pub fn flush(&mut self) {
        for text in self.unsent.drain(..) {
            self.link.with(|endpoint| endpoint.send(text));
        }
    }

    pub fn send(&mut self, message: &Message) {
        self.queue(message);
        self.flush();
    }

    /// The peer's next message, if it has come, and the link's uptime when it came.
    pub fn receive(&mut self) -> Result<Option<(Message, Duration)>, PeerFoul> {
        self.receive_at(0)
    }

    /// The first unread `say`, taken ahead of any messages that must wait.
    pub fn receive_saying(&mut self) -> Result<Option<Message>, PeerFoul> {
        for (place, message) in self.unread().into_iter().enumerate() {
            if let Some(Message::Say(_)) = message {
                self.receive_at(place)?;
                return Ok(message);
            }
        }
        Ok(None)
    }

    /// The messages that have come and have not been taken. One that cannot be read is `None`.
    fn unread(&self) -> Vec<Option<Message>> {
        let mut messages = Vec::new();
        for arrival in self.link.with(|endpoint| endpoint.inbox.clone()) {
            messages.push(Message::read(&arrival.text));
        }
        messages
    }

    fn receive_at(&mut self, place: usize) -> Result<Option<(Message, Duration)>, PeerFoul> {
        let Some(arrival) = self.link.with(|endpoint| endpoint.inbox.remove(place)) else {
            return Ok(None);
        };
        if self.log.count_since_last_move(Way::Received) > MOST_MESSAGES_BETWEEN_MOVES {
            return Err(PeerFoul::Flood);
        }
        let message = Message::read(&arrival.text).ok_or(PeerFoul::Nonsense(arrival.text))?;
        self.log.add(Way::Received, &message);
        if let Message::Leave(_) = message {
            self.has_left = true;
            self.link.with(|endpoint| endpoint.close(None));
        }
        Ok(Some((message, arrival.uptime)))
    }

    /// The message that says `text` to the other player, or why that cannot be sent.
    pub fn saying(&self, text: &str, locale: Locale) -> Result<Message, String> {
        let text = escape(text);
        if self.has_left {
            Err(tr!(locale, "the other player has left", "对方已经离开"))
        } else if self.link.status() == PeerStatus::Unheard {
            Err(tr!(locale, "nobody is connected yet", "还没有连上对方"))
        } else if text.chars().count() > LONGEST_SAYING {
            Err(tr!(
                locale,
                "say sends at most {LONGEST_SAYING} characters",
                "一句话最多 {LONGEST_SAYING} 个字"
            ))
        } else if self.log.count_since_last_move(Way::Sent) >= MOST_MESSAGES_BETWEEN_MOVES / 2 {
            Err(tr!(locale, "you can say more after the next move", "走一步棋之后才能接着说"))
        } else {
            Ok(Message::Say(text))
        }
    }

    /// Obeys `say` at a time when there is no game to keep.
    pub fn say_before_game(&mut self, session: &mut Session<G>, text: &str) {
        match self.saying(text, session.locale()) {
            Ok(message) => self.send(&message),
            Err(cause) => session.console.reject(&cause),
        }
    }

    /// Whether the unread messages ask for another game, and the peer has not left since.
    pub fn wants_another_game(&self) -> bool {
        let unread = self.unread();
        let has_left = matches!(unread.last(), Some(Some(Message::Leave(_))));
        unread.first() == Some(&Some(Message::Again)) && !has_left
    }

    /// Writes the game for `qipan resume`, and then sends what is queued. In that order, the file
    /// never lacks a message that the peer has. If no file can be kept, to stop is to leave for
    /// good, with this `opening`.
    pub fn keep_and_flush(&mut self, session: &mut Session<G>, opening: String) {
        if self.write_kept_copy(session) {
            self.link.set_farewell(Farewell::GameIsKept);
        } else {
            self.link.set_farewell(leaving_with(opening));
        }
        self.flush();
    }

    fn write_kept_copy(&self, session: &mut Session<G>) -> bool {
        let Some(id) = self.link.id() else { return false };
        let Some(mut autosave) = session.autosave.take() else { return false };
        let seat = NetworkSeat { role: self.link.role(), id, side: self.own_side };
        let save = write_network_save(session, write_kept_lines(seat, self.secret, &self.log));
        if let Err(words) = autosave.keep(save, session.locale()) {
            // A copy that lacks a message is of no use, so the file is given up.
            autosave.clear();
            session.say(words);
            return false;
        }
        session.autosave = Some(autosave);
        true
    }

    /// Deletes the kept game. From now on, to stop is to leave for good, with this `opening`.
    pub fn stop_keeping(&self, session: &mut Session<G>, opening: String) {
        if let Some(autosave) = &mut session.autosave {
            autosave.clear();
        }
        self.link.set_farewell(leaving_with(opening));
    }
}

fn leaving_with(opening: String) -> Farewell {
    Farewell::Leave(Message::Leave(opening).to_string())
}
