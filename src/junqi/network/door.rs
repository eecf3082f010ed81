//! Who becomes the partner of an [`Exchange`]: knocking, letting in, turning away and coming back.

use std::net::SocketAddr;
use std::time::Instant;

use super::channel::Channel;
use super::exchange::{End, Exchange, News, Partner, Presence};
use super::wire::{Dialect, Message};

/// So many strangers are remembered at a time.
const MOST_STRANGERS: usize = 16;
/// A host that was started afresh needs a moment to find its game. It may refuse this often first.
const EARLY_REFUSALS: u64 = 8;

impl Exchange {
    /// A guest asks for a new game in each dialect by turns, or for the game on its ticket.
    pub fn knock(&mut self) {
        let End::Guest { host, session } = self.end else { return };
        self.knocks += 1;
        let (message, dialect) = match self.ticket {
            Some(ticket) => (Message::Rejoin(ticket), Dialect::Report),
            None if self.knocks % 2 == 1 => (Message::Join, Dialect::Report),
            None => (Message::Join, Dialect::Original),
        };
        let host = Partner { address: host, dialect, session: Some(session), keeps: false };
        self.emit_to(host, &message, 0);
    }

    /// The game is over or given up, so its ticket no longer holds the seat.
    pub fn free_the_seat(&mut self) {
        if self.ticket.take().is_some() && self.partner.is_none() {
            self.lose_the_host();
        }
    }

    /// Looks at a datagram for what it means to the meeting. Its sender may be the partner after this.
    pub fn answer_the_door(&mut self, sender: Partner, message: &Message, now: Instant) {
        let is_quiet = self.is_quiet(now);
        // A computer that wakes up may have another address.
        let has_moved = |it: &&mut Partner| is_quiet && it.keeps && it.session == sender.session;
        if let Some(partner) = self.partner.as_mut().filter(has_moved) {
            partner.address = sender.address;
        }
        match (self.end, sender.session) {
            (End::Guest { host, session }, _) => self.hear_host(sender, message, host, session),
            (End::Host { peer_port, .. }, None) => {
                self.hear_caller(sender, message, peer_port, now)
            }
            (End::Host { .. }, Some(session)) => self.hear_guest(sender, message, session, now),
        }
    }

    /// At a guest: the host lets it in, turns it away, or has been started again.
    fn hear_host(&mut self, sender: Partner, message: &Message, host: SocketAddr, session: u64) {
        let other_program = Partner { address: host, session: None, ..sender };
        let is_for_us = sender.session == Some(session);
        match (message, self.partner, self.ticket) {
            (Message::Join, ..) => {}
            (_, None, None) if other_program.is(sender) => self.partner = Some(other_program),
            _ if !is_for_us => {}
            (Message::Welcome(_), None, None) => self.partner = Some(sender),
            (Message::Resume, None, Some(_)) => self.take_back(sender),
            (&Message::Busy(game), None, None) => {
                self.gone = true;
                self.report(News::Busy(game));
            }
            (Message::Busy(_), None, Some(_)) => {
                self.refusals += 1;
                if self.refusals > EARLY_REFUSALS {
                    self.set_presence(Presence::Elsewhere);
                }
            }
            (Message::Lost, Some(partner), _) if partner.is(sender) => self.lose_the_host(),
            _ => {}
        }
    }

    /// A guest goes back to knocking, under a session that no old datagram has.
    fn lose_the_host(&mut self) {
        if let End::Guest { session, .. } = &mut self.end {
            *session = rand::random();
        }
        self.refusals = 0;
        match self.ticket {
            Some(_) => self.partner = None,
            None => self.start_afresh(),
        }
    }

    /// At a host: another copy of qipan knocks, or goes on with a session that is not known here.
    fn hear_guest(&mut self, sender: Partner, message: &Message, session: u64, now: Instant) {
        let guest = Partner { dialect: Dialect::Report, ..sender };
        let wanted = match *message {
            _ if self.partner.is_some_and(|partner| partner.session == Some(session)) => return,
            Message::Join => None,
            Message::Rejoin(ticket) => Some(ticket),
            Message::Ack if sender.keeps => return self.emit_to(guest, &Message::Lost, 0),
            _ => return,
        };
        if self.knockers.len() > MOST_STRANGERS {
            self.knockers.clear();
        }
        let earlier = self.knockers.get(&session).copied();
        self.knockers.entry(session).or_insert(now);
        // A real guest knocks again and again. By then a live partner has been heard from too.
        let is_vacant = self.partner.is_none()
            || (earlier.is_some() && (self.is_quiet(now) || !self.callers.is_empty()));
        let is_taken = earlier.is_some_and(|first| {
            self.last_heard > first || self.partner.is_some_and(|it| it.session.is_none())
        });
        match (is_vacant, self.ticket, wanted) {
            (false, ..) if is_taken => self.emit_to(guest, &Message::Busy(None), 0),
            (false, ..) => {}
            (true, None, None) => self.welcome(guest),
            (true, Some(ours), Some(theirs)) if ours == theirs => self.take_back(guest),
            (true, ours, theirs) => {
                self.emit_to(guest, &Message::Busy(ours.map(|it| it.fingerprint)), 0);
                if ours.is_none() && earlier.is_none() && self.inbox.is_empty() {
                    self.report(News::Busy(theirs.map(|it| it.fingerprint)));
                }
            }
        }
    }

    /// At a host: another program, whose `join` comes only once and proves nothing.
    /// All who have said it are told the same, and the first to send a layout is the guest.
    fn hear_caller(&mut self, sender: Partner, message: &Message, peer_port: u16, now: Instant) {
        let port =
            if sender.dialect == Dialect::Original { peer_port } else { sender.address.port() };
        let caller = Partner { address: SocketAddr::new(sender.address.ip(), port), ..sender };
        let is_known = self.callers.iter().any(|known| known.address == caller.address);
        let never_answered =
            self.partner.is_some_and(|it| it.session.is_some()) && self.channel.delivered.is_none();
        let is_vacant = self.partner.is_none() || never_answered || self.is_quiet(now);
        match message {
            Message::Layout(_) if is_known => {
                self.partner = Some(caller);
                self.turn_callers_away();
            }
            Message::Join if is_known || self.partner.is_some_and(|it| it.is(sender)) => {}
            Message::Join if (1..MOST_STRANGERS).contains(&self.callers.len()) => {
                self.callers.push(caller);
                self.told_callers.clone().iter().for_each(|it| self.emit_to(caller, it, 0));
            }
            Message::Join if is_vacant && self.ticket.is_none() => {
                self.seat(caller);
                self.callers.push(caller);
            }
            Message::Join => self.emit_to(caller, &Message::Busy(None), 0),
            _ => {}
        }
    }

    fn welcome(&mut self, guest: Partner) {
        let End::Host { terms, .. } = self.end else { return };
        self.seat(guest);
        let number = self.channel.send(Message::Welcome(terms));
        self.emit(&Message::Welcome(terms), number);
    }

    /// Makes `newcomer` the partner for a new game.
    fn seat(&mut self, newcomer: Partner) {
        if self.partner.is_some() {
            self.start_afresh();
        }
        self.partner = Some(newcomer);
        self.turn_callers_away();
    }

    /// Makes `returner` the partner for the game in progress.
    fn take_back(&mut self, returner: Partner) {
        self.partner = Some(Partner { keeps: true, ..returner });
        self.channel.retell();
    }

    /// Forgets the partner, with all that was said to it and by it.
    fn start_afresh(&mut self) {
        (self.partner, self.channel) = (None, Channel::default());
        self.inbox.clear();
        self.report(News::Replaced);
    }

    fn turn_callers_away(&mut self) {
        let seated = self.partner.map(|partner| partner.address);
        self.told_callers.clear();
        for caller in std::mem::take(&mut self.callers) {
            if Some(caller.address) != seated {
                self.emit_to(caller, &Message::Busy(None), 0);
            }
        }
    }
}
