//! Meeting a peer, and delivering each message once and in order.
//!
//! There is no socket and no clock here: datagrams and the time come in, and datagrams go out.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::wire;
use super::wire::{Dialect, Message, Stamp, Terms};

/// How often a message is sent again until it is acknowledged.
const RESEND: Duration = Duration::from_millis(40);
/// How often a guest knocks, and how often qipan shows that it is still there.
const HEARTBEAT: Duration = Duration::from_millis(250);
/// A copy of qipan that sends nothing for this long is gone.
pub(crate) const SILENCE: Duration = Duration::from_secs(10);
/// No honest peer gets this far ahead, so more than this many unread messages are dropped.
const MOST_UNREAD: usize = 256;

/// What has come from the peer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum News {
    Message(Message),
    Silence,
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
}

#[derive(Debug)]
pub(super) struct Exchange {
    end: End,
    pub partner: Option<Partner>,
    /// What the peer has said, in order, for the game to take.
    pub inbox: VecDeque<News>,
    /// Datagrams for the socket to send.
    pub outgoing: Vec<(SocketAddr, Vec<u8>)>,
    unacknowledged: VecDeque<(u64, Message)>,
    sent: u64,
    received: u64,
    knocks: u64,
    last_sent: Option<Instant>,
    last_heard: Instant,
    /// The peer has left or fallen silent.
    gone: bool,
}

impl Exchange {
    pub fn new(end: End, now: Instant) -> Exchange {
        let (inbox, outgoing, unacknowledged) = Default::default();
        Exchange {
            end,
            partner: None,
            inbox,
            outgoing,
            unacknowledged,
            sent: 0,
            received: 0,
            knocks: 0,
            last_sent: None,
            last_heard: now,
            gone: false,
        }
    }

    /// Sends a message: until it is acknowledged to qipan, and once to any other program.
    pub fn send(&mut self, message: Message) {
        let Some(partner) = self.partner else { return };
        if partner.session.is_some() {
            self.emit(&message, self.sent);
            self.unacknowledged.push_back((self.sent, message));
            self.sent += 1;
        } else if message != Message::Leave {
            self.emit(&message, 0);
        }
    }

    /// Takes one datagram. One that is malformed, or from a stranger, changes nothing.
    pub fn receive(&mut self, from: SocketAddr, bytes: &[u8], now: Instant) {
        let Some((message, stamp, dialect)) = wire::read(bytes) else { return };
        if self.partner.is_none() {
            self.meet(from, &message, stamp, dialect);
        }
        if !self.is_from_partner(from, stamp, dialect) {
            return;
        }
        self.last_heard = now;
        let has_room = self.inbox.len() < MOST_UNREAD && !self.gone;
        match (message, stamp) {
            (Message::Join | Message::BeginLayout, None) | (Message::Join, _) => {}
            (Message::Ack, Some(stamp)) => {
                self.unacknowledged.retain(|(number, _)| *number >= stamp.number)
            }
            (message, Some(stamp)) => {
                // Anything early will come again, and anything late has come before.
                if stamp.number == self.received && has_room {
                    self.received += 1;
                    self.gone = message == Message::Leave;
                    self.inbox.push_back(News::Message(message));
                }
                self.emit(&Message::Ack, self.received);
            }
            (message, None) if has_room => self.inbox.push_back(News::Message(message)),
            (_, None) => {}
        }
    }

    /// Does whatever is due: a knock, a repeat, a heartbeat, or giving the peer up.
    pub fn tick(&mut self, now: Instant) {
        let pause = if self.unacknowledged.is_empty() { HEARTBEAT } else { RESEND };
        if self.gone || self.last_sent.is_some_and(|last| now - last < pause) {
            return;
        }
        self.last_sent = Some(now);
        match (self.partner, self.end) {
            (None, End::Guest { host, session }) => {
                let dialect =
                    if self.knocks % 2 == 0 { Dialect::Report } else { Dialect::Original };
                self.knocks += 1;
                self.outgoing.push((
                    host,
                    wire::write(&Message::Join, Some(Stamp { session, number: 0 }), dialect),
                ));
            }
            (Some(Partner { session: Some(_), .. }), _) if now - self.last_heard >= SILENCE => {
                self.gone = true;
                self.inbox.push_back(News::Silence);
            }
            _ => self.repeat(),
        }
    }

    /// Sends again all that a copy of qipan may have missed.
    pub fn repeat(&mut self) {
        if self.partner.is_some_and(|partner| partner.session.is_some()) {
            for (number, message) in self.unacknowledged.clone() {
                self.emit(&message, number);
            }
            self.emit(&Message::Ack, self.received);
        }
    }

    /// Whether there is nothing left that the peer needs.
    pub fn is_settled(&self) -> bool {
        self.gone || self.unacknowledged.is_empty()
    }

    /// A host meets whoever joins first; a guest meets the host when it first answers.
    fn meet(
        &mut self,
        from: SocketAddr,
        message: &Message,
        stamp: Option<Stamp>,
        dialect: Dialect,
    ) {
        let qipan =
            |session| Partner { address: from, dialect: Dialect::Report, session: Some(session) };
        let other = |address| Partner { address, dialect, session: None };
        let joining = *message == Message::Join;
        match (self.end, stamp, dialect) {
            (End::Host { terms, .. }, Some(stamp), _) if joining => {
                self.partner = Some(qipan(stamp.session));
                self.send(Message::Welcome(terms));
            }
            (End::Host { .. }, None, Dialect::Report) if joining => {
                self.partner = Some(other(from))
            }
            (End::Host { peer_port, .. }, None, Dialect::Original) if joining => {
                self.partner = Some(other(SocketAddr::new(from.ip(), peer_port)));
            }
            (End::Guest { session, .. }, Some(stamp), _)
                if !joining && stamp.session == session =>
            {
                self.partner = Some(qipan(session));
            }
            (End::Guest { host, .. }, None, _) if !joining && sends_from(&other(host), from) => {
                self.partner = Some(other(host));
            }
            _ => {}
        }
    }

    fn is_from_partner(&self, from: SocketAddr, stamp: Option<Stamp>, dialect: Dialect) -> bool {
        self.partner.is_some_and(|partner| {
            // A guest that is qipan knocks in both dialects, and is known by its session.
            let spelled_so = partner.dialect == dialect || partner.session.is_some();
            spelled_so
                && sends_from(&partner, from)
                && partner.session == stamp.map(|stamp| stamp.session)
        })
    }

    fn emit(&mut self, message: &Message, number: u64) {
        if let Some(Partner { address, dialect, session }) = self.partner {
            let stamp = session.map(|session| Stamp { session, number });
            self.outgoing.push((address, wire::write(message, stamp, dialect)));
        }
    }
}

/// The original program sends each datagram from a new port, so only its machine is known.
fn sends_from(partner: &Partner, from: SocketAddr) -> bool {
    match partner.dialect {
        Dialect::Report => from == partner.address,
        Dialect::Original => from.ip() == partner.address.ip(),
    }
}
