//! Delivering messages to a peer, and noticing whether it is there. [`door`](super::door) meets it.
//!
//! There is no socket and no clock here: datagrams and the time come in, and datagrams go out.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::channel::Channel;
use super::wire;
use super::wire::{Dialect, Message, Stamp, Terms, Ticket};

/// How often a message is sent again until it is acknowledged.
const RESEND: Duration = Duration::from_millis(40);
/// How often a guest knocks, and how often qipan shows that it is still there.
const HEARTBEAT: Duration = Duration::from_millis(250);
/// A copy of qipan that sends nothing for this long may have been stopped, or have moved.
const QUIET: Duration = Duration::from_secs(2);
/// After this long, its user is told.
pub(crate) const SILENCE: Duration = Duration::from_secs(10);
/// No honest peer gets this far ahead, so more than this many unread messages are dropped.
const MOST_UNREAD: usize = 256;

/// What has come from the peer, or become of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum News {
    Message(Message),
    Presence(Presence),
    /// A copy of release 1 has fallen silent, and it never comes back.
    Gone,
    /// Another peer has taken its place between games, and has heard nothing yet.
    Replaced,
    /// The other end will not start a game. If it waits to go on with one, this is its fingerprint.
    Busy(Option<u64>),
}

/// Whether the peer of a game can be reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Presence {
    #[default]
    Here,
    Silent,
    /// The host answers, but not for this game.
    Elsewhere,
}

/// This end's part in the meeting.
#[derive(Clone, Copy, Debug)]
pub(super) enum End {
    /// The original program listens on `peer_port`, whichever port it sends from.
    Host {
        terms: Terms,
        peer_port: u16,
    },
    Guest {
        host: SocketAddr,
        session: u64,
    },
}

/// The other end, once it has been met.
#[derive(Clone, Copy, Debug)]
pub(super) struct Partner {
    pub address: SocketAddr,
    pub dialect: Dialect,
    /// Only a copy of qipan has one, and with it numbers and acknowledgements.
    pub session: Option<u64>,
    /// Whether it keeps a game through a break, which release 1 does not.
    pub keeps: bool,
}

#[derive(Debug)]
pub(super) struct Exchange {
    pub end: End,
    pub partner: Option<Partner>,
    /// The game in progress, which holds the partner's seat.
    pub ticket: Option<Ticket>,
    /// What has happened, in order, for the game to take.
    pub inbox: VecDeque<News>,
    /// The same, for telling the user at once.
    pub latest: Vec<News>,
    /// Datagrams for the socket to send.
    pub outgoing: Vec<(SocketAddr, Vec<u8>)>,
    pub channel: Channel,
    /// Other programs that have said `join` and no more. Any of them may be the real guest.
    pub callers: Vec<Partner>,
    /// What they have all been told.
    pub told_callers: Vec<Message>,
    /// When each copy of qipan that is not the partner first knocked, by its session.
    pub knockers: BTreeMap<u64, Instant>,
    /// How often this end has knocked as a guest, and how often the host has said no.
    pub knocks: u64,
    pub refusals: u64,
    pub last_heard: Instant,
    last_tick: Option<Instant>,
    presence: Presence,
    /// One of the two has left for good.
    pub gone: bool,
}

impl Exchange {
    /// With a `ticket`, it waits for the other end of that game and no one else.
    pub fn new(end: End, ticket: Option<Ticket>, now: Instant) -> Exchange {
        Exchange {
            end,
            partner: None,
            ticket,
            inbox: VecDeque::new(),
            latest: Vec::new(),
            outgoing: Vec::new(),
            channel: Channel::default(),
            callers: Vec::new(),
            told_callers: Vec::new(),
            knockers: BTreeMap::new(),
            knocks: 0,
            refusals: 0,
            last_heard: now,
            last_tick: None,
            presence: Presence::Here,
            gone: false,
        }
    }

    /// Sends a message of the game: until it is acknowledged to qipan, and once to any other program.
    pub fn send(&mut self, message: Message) {
        if message == Message::Reset {
            self.free_the_seat();
        }
        // Until the game knows of a new partner, it is speaking to the old one.
        if self.inbox.front() == Some(&News::Replaced) && message != Message::Leave {
            return;
        }
        if !self.callers.is_empty() && message != Message::Leave {
            self.callers.clone().into_iter().for_each(|caller| self.emit_to(caller, &message, 0));
            self.told_callers.push(message);
        } else if self.partner.map_or(self.ticket.is_some(), |it| it.session.is_some()) {
            let number = self.channel.send(message.clone());
            self.emit(&message, number);
        } else if message != Message::Leave {
            self.emit(&message, 0);
        }
    }

    /// Takes one datagram. One that is malformed changes nothing, and a stranger's goes to the door.
    pub fn receive(&mut self, from: SocketAddr, bytes: &[u8], now: Instant) {
        let Some((message, stamp, dialect)) = wire::read(bytes) else { return };
        let sender = Partner {
            address: from,
            dialect,
            session: stamp.map(|stamp| stamp.session),
            keeps: stamp.is_some_and(|stamp| stamp.keeps),
        };
        if !self.gone {
            self.answer_the_door(sender, &message, now);
        }
        let Some(partner) = self.partner.as_mut().filter(|partner| partner.is(sender)) else {
            return;
        };
        partner.keeps |= sender.keeps;
        self.last_heard = now;
        self.set_presence(if message == Message::Away { Presence::Silent } else { Presence::Here });
        let has_room = self.inbox.len() < MOST_UNREAD && !self.gone;
        match (message, stamp) {
            (Message::Ack, Some(stamp)) => self.channel.acknowledge(stamp.number),
            (Message::Rejoin(_), _) => self.emit(&Message::Resume, 0),
            (message, _) if !message.is_numbered() => {}
            (Message::BeginLayout, None) => {}
            (message, Some(stamp)) => {
                if has_room && self.channel.accept(stamp.number, &message) {
                    self.deliver(message);
                }
                self.emit(&Message::Ack, self.channel.received);
            }
            (message, None) if has_room => self.deliver(message),
            (_, None) => {}
        }
    }

    fn deliver(&mut self, message: Message) {
        self.gone = message == Message::Leave;
        if message == Message::Reset {
            self.free_the_seat();
        }
        self.report(News::Message(message));
    }

    /// Does whatever is due: a knock, a repeat, a heartbeat, or reporting a silence.
    pub fn tick(&mut self, now: Instant) {
        let pause = if self.is_settled() { HEARTBEAT } else { RESEND };
        if self.gone || self.last_tick.is_some_and(|last| now - last < pause) {
            return;
        }
        // If this end was asleep, the silence was its own.
        if self.last_tick.replace(now).is_some_and(|last| now - last >= QUIET) {
            self.last_heard = now;
        }
        let is_silent = now - self.last_heard >= SILENCE;
        match self.partner {
            None => self.knock(),
            Some(Partner { session: None, .. }) => {}
            Some(Partner { keeps: true, .. }) if is_silent => {
                self.set_presence(Presence::Silent);
                self.emit(&Message::Ack, self.channel.received);
            }
            // One that has never answered was only a stray knock.
            Some(_) if is_silent && self.channel.delivered.is_none() => {}
            Some(_) if is_silent => {
                self.gone = true;
                self.report(News::Gone);
            }
            Some(_) => self.repeat(),
        }
    }

    /// Sends again what a copy of qipan may have missed.
    pub fn repeat(&mut self) {
        if self.partner.is_some_and(|partner| partner.session.is_some()) {
            for (number, message) in self.channel.repeats() {
                self.emit(&message, number);
            }
            self.emit(&Message::Ack, self.channel.received);
        }
    }

    /// Whether there is nothing left that the peer needs and could be given.
    pub fn is_settled(&self) -> bool {
        let is_reachable = self.partner.is_some() && self.presence == Presence::Here;
        self.gone || !is_reachable || self.channel.is_settled()
    }

    /// Whether the partner is a copy of qipan that has stopped sending.
    pub fn is_quiet(&self, now: Instant) -> bool {
        self.partner.is_some_and(|partner| partner.session.is_some())
            && (now - self.last_heard >= QUIET || self.presence == Presence::Silent)
    }

    pub fn set_presence(&mut self, presence: Presence) {
        if std::mem::replace(&mut self.presence, presence) != presence {
            // Only the latest counts, however long the user leaves it unread.
            self.inbox.retain(|news| !matches!(news, News::Presence(_)));
            self.report(News::Presence(presence));
        }
    }

    pub fn report(&mut self, news: News) {
        self.latest.push(news.clone());
        self.inbox.push_back(news);
    }

    pub fn emit(&mut self, message: &Message, number: u64) {
        self.partner.into_iter().for_each(|partner| self.emit_to(partner, message, number));
    }

    pub fn emit_to(&mut self, peer: Partner, message: &Message, number: u64) {
        // The host offers to keep games, and a guest says so only in answer.
        let keeps = peer.keeps || matches!(self.end, End::Host { .. });
        let stamp = peer.session.map(|session| Stamp { session, number, keeps });
        self.outgoing.push((peer.address, wire::write(message, stamp, peer.dialect)));
    }
}

impl Partner {
    /// Whether a datagram from `sender` is this partner's. A copy of qipan knocks in both dialects.
    /// The original program sends each datagram from a new port, so only its machine is known.
    pub fn is(&self, sender: Partner) -> bool {
        let spelled_so = self.dialect == sender.dialect || self.session.is_some();
        let sent_so = match self.dialect {
            Dialect::Report => sender.address == self.address,
            Dialect::Original => sender.address.ip() == self.address.ip(),
        };
        spelled_so && sent_so && self.session == sender.session
    }
}
