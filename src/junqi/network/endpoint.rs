//! One end of a connection, as a state machine: the handshake, reliable delivery, and heartbeats.
//!
//! There is no socket and no clock here. Datagrams and the time come in through
//! [`Endpoint::receive`] and [`Endpoint::tick`], and datagrams to send pile up in
//! [`Endpoint::outgoing`]. So a test can lose datagrams and let hours pass.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::wire::{Datagram, Dialect, GameTerms, Message, Stamp, Ticket};

/// How often a message is sent again until it is acknowledged.
const RESEND_INTERVAL: Duration = Duration::from_millis(40);
/// How often a guest repeats its `join`, and how often qipan shows that it is still there.
const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(250);
/// A copy of qipan that sends nothing for this long may have been stopped, or have moved.
const QUIET_AFTER: Duration = Duration::from_secs(2);
/// The user is told of a peer that has sent nothing for this long.
pub(super) const SILENT_AFTER: Duration = Duration::from_secs(10);
/// No honest peer gets this far ahead, so more than this many unread messages are dropped.
const MOST_UNREAD: usize = 256;
/// At most this many messages are resent at a time, so that a long game does not flood the line.
const SEND_WINDOW: usize = 32;
/// A host remembers at most this many senders that are not its peer.
const MOST_STRANGERS: usize = 16;
/// A restarted host needs a moment to find its game, so a guest overlooks this many refusals.
const EARLY_REFUSALS: u64 = 8;

/// What has come from the peer, or become of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum PeerEvent {
    Message(Message),
    Status(PeerStatus),
    /// Another peer has taken this one's place between games, and has been told nothing yet.
    Replaced,
    /// The other end will not start a game. With a fingerprint, it waits to go on with that one.
    Busy(Option<u64>),
}

/// Whether the peer of a game can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PeerStatus {
    Connected,
    Silent,
    /// The host answers, but not for this game.
    InAnotherGame,
}

/// This end's part in the handshake.
#[derive(Clone, Copy, Debug)]
pub(super) enum EndpointKind {
    /// The original program listens on `peer_port`, whichever port it sends from.
    Host { terms: GameTerms, peer_port: u16 },
    /// The guest draws the number of the `session` at random.
    Guest { host: SocketAddr, session: u64 },
}

/// Who is at the other end: where it is, and how it speaks.
#[derive(Clone, Copy, Debug)]
pub(super) struct PeerId {
    address: SocketAddr,
    dialect: Dialect,
    /// Only a copy of qipan has a session, and with it sequence numbers and acknowledgements.
    pub session: Option<u64>,
}

impl PeerId {
    pub fn is_qipan(self) -> bool {
        self.session.is_some()
    }

    /// Whether a datagram from `sender` is this peer's. A copy of qipan joins in both dialects.
    /// The original program sends each datagram from a new port, so only its machine is known.
    fn matches(self, sender: PeerId) -> bool {
        let dialect_fits = self.dialect == sender.dialect || self.is_qipan();
        let address_fits = match self.dialect {
            Dialect::Report => sender.address == self.address,
            Dialect::Original => sender.address.ip() == self.address.ip(),
        };
        dialect_fits && address_fits && self.session == sender.session
    }
}

/// Sequence numbers and acknowledgements between two copies of qipan, so that each message
/// arrives once and in order. The method is Go-Back-N.
#[derive(Debug, Default)]
struct ReliableChannel {
    /// The sequence number of the next message to send, and of the next one to accept.
    next_to_send: u64,
    next_to_receive: u64,
    unacknowledged: VecDeque<(u64, Message)>,
    /// How many messages the peer says that it has, once it has said.
    acknowledged: Option<u64>,
    /// The present game's messages, from the layout on: those sent, and the count of those received.
    sent_this_game: Vec<Message>,
    received_this_game: u64,
}

impl ReliableChannel {
    /// Keeps a message until it is acknowledged, and gives its sequence number.
    fn enqueue(&mut self, message: Message) -> u64 {
        if matches!(message, Message::Layout(_)) {
            self.sent_this_game.clear();
        }
        self.sent_this_game.push(message.clone());
        let number = self.next_to_send;
        self.unacknowledged.push_back((number, message));
        self.next_to_send += 1;
        number
    }

    /// Accepts only the next message. An early one will be sent again, and a late one is a repeat.
    fn accept(&mut self, number: u64, message: &Message) -> bool {
        if number != self.next_to_receive {
            return false;
        }
        if matches!(message, Message::Layout(_)) {
            self.received_this_game = 0;
        }
        self.received_this_game += 1;
        self.next_to_receive += 1;
        true
    }

    /// The peer has every message below `number`.
    fn acknowledge(&mut self, number: u64) {
        self.acknowledged = Some(number.max(self.acknowledged.unwrap_or(0)));
        self.unacknowledged.retain(|(waiting, _)| *waiting >= number);
    }

    /// After either end has restarted, both resend this game's messages from sequence number 0.
    /// An end that still has them drops them as repeats.
    fn resend_whole_game(&mut self) {
        self.unacknowledged.clear();
        self.next_to_send = 0;
        for message in std::mem::take(&mut self.sent_this_game) {
            self.enqueue(message);
        }
        self.next_to_receive = self.received_this_game;
        self.acknowledged = None;
    }
}

#[derive(Debug)]
pub(super) struct Endpoint {
    kind: EndpointKind,
    /// The other end, once the handshake has chosen it.
    pub peer: Option<PeerId>,
    /// The game in progress. While there is one, only a guest with its ticket is let in.
    pub ticket: Option<Ticket>,
    /// What has happened, in order, for the game to take.
    pub inbox: VecDeque<PeerEvent>,
    /// A second copy of new events, for telling the user at once.
    pub to_announce: Vec<PeerEvent>,
    /// Datagrams for the socket to send.
    pub outgoing: Vec<(SocketAddr, Vec<u8>)>,

    channel: ReliableChannel,
    status: PeerStatus,
    last_heard: Instant,
    last_tick: Option<Instant>,
    /// Whether one of the two ends has left for good.
    is_closed: bool,

    /// At a host: other programs that have sent `join` and no more. Any may be the real guest.
    candidates: Vec<PeerId>,
    sent_to_candidates: Vec<Message>,
    /// At a host: for each session but the peer's, when its first `join` came.
    first_joins: BTreeMap<u64, Instant>,
    /// At a guest: how often it has asked to join, and how often the host has refused its ticket.
    joins_sent: u64,
    refusals: u64,
}

// Sending, receiving and keeping time.
impl Endpoint {
    /// With a `ticket`, the endpoint waits for the other end of that game and no one else.
    pub fn new(kind: EndpointKind, ticket: Option<Ticket>, now: Instant) -> Endpoint {
        Endpoint {
            kind,
            peer: None,
            ticket,
            inbox: VecDeque::new(),
            to_announce: Vec::new(),
            outgoing: Vec::new(),
            channel: ReliableChannel::default(),
            status: PeerStatus::Connected,
            last_heard: now,
            last_tick: None,
            is_closed: false,
            candidates: Vec::new(),
            sent_to_candidates: Vec::new(),
            first_joins: BTreeMap::new(),
            joins_sent: 0,
            refusals: 0,
        }
    }

    /// Sends a message of the game: to qipan until it is acknowledged, and to other programs once.
    pub fn send(&mut self, message: Message) {
        if message == Message::Reset {
            self.drop_ticket();
        }
        // Only a copy of qipan has a ticket to come back with.
        let is_for_qipan = self.peer_is_qipan() || (self.peer.is_none() && self.ticket.is_some());
        if message == Message::Leave {
            // The coursework has no such message.
            if is_for_qipan {
                self.send_reliably(message);
            }
        } else if self.inbox.front() == Some(&PeerEvent::Replaced) {
            // The game does not know of the new peer yet, so the message was meant for the old one.
        } else if !self.candidates.is_empty() {
            for candidate in self.candidates.clone() {
                self.transmit_to(candidate, &message, 0);
            }
            self.sent_to_candidates.push(message);
        } else if is_for_qipan {
            self.send_reliably(message);
        } else {
            self.transmit(&message, 0);
        }
    }

    /// Takes one datagram. A malformed one changes nothing, and a stranger's can only be a handshake.
    pub fn receive(&mut self, from: SocketAddr, bytes: &[u8], now: Instant) {
        let Some(Datagram { message, stamp, dialect }) = Datagram::from_bytes(bytes) else {
            return;
        };
        let sender = PeerId { address: from, dialect, session: stamp.map(|stamp| stamp.session) };
        if !self.is_closed {
            self.handshake(sender, &message, now);
        }
        if !self.is_from_peer(sender) {
            return;
        }
        self.last_heard = now;
        let is_leaving = message == Message::Away;
        self.set_status(if is_leaving { PeerStatus::Silent } else { PeerStatus::Connected });

        let has_room = self.inbox.len() < MOST_UNREAD && !self.is_closed;
        let Some(Stamp { number, .. }) = stamp else {
            // Another program's messages are taken as they come. qipan has no use for `begin_layout`.
            if has_room && message.is_numbered() && message != Message::BeginLayout {
                self.deliver(message);
            }
            return;
        };
        if message == Message::Ack {
            self.channel.acknowledge(number);
        } else if matches!(message, Message::Rejoin(_)) {
            self.transmit(&Message::Resume, 0);
        } else if message.is_numbered() {
            if has_room && self.channel.accept(number, &message) {
                self.deliver(message);
            }
            self.send_ack();
        }
    }

    /// Does whatever is due: a `join`, a resend, a heartbeat, or reporting a silence.
    pub fn tick(&mut self, now: Instant) {
        if self.is_closed {
            return;
        }
        if let Some(last_tick) = self.last_tick {
            let interval = if self.is_all_sent() { HEARTBEAT_INTERVAL } else { RESEND_INTERVAL };
            if now - last_tick < interval {
                return;
            }
            // This computer has been asleep, so the silence was not the peer's.
            if now - last_tick >= QUIET_AFTER {
                self.last_heard = now;
            }
        }
        self.last_tick = Some(now);

        if self.peer.is_none() {
            self.send_join();
        } else if now - self.last_heard < SILENT_AFTER {
            self.resend();
        } else if self.peer_is_qipan() && !self.peer_is_stray_join() {
            self.set_status(PeerStatus::Silent);
            self.send_ack();
        }
    }

    /// Sends a copy of qipan what it has not acknowledged, and then an `ack` as the heartbeat.
    pub fn resend(&mut self) {
        if !self.peer_is_qipan() {
            return;
        }
        for index in 0..self.channel.unacknowledged.len().min(SEND_WINDOW) {
            let (number, message) = self.channel.unacknowledged[index].clone();
            self.transmit(&message, number);
        }
        self.send_ack();
    }

    /// Tells the peer that this end is being stopped and will be back, and then says no more.
    pub fn go_away(&mut self, copies: usize) {
        for _ in 0..copies {
            self.transmit(&Message::Away, 0);
        }
        self.peer = None;
        self.is_closed = true;
    }

    /// Whether there is nothing left that the peer needs and could be given.
    pub fn is_all_sent(&self) -> bool {
        let is_reachable = self.peer.is_some() && self.status == PeerStatus::Connected;
        self.is_closed || !is_reachable || self.channel.unacknowledged.is_empty()
    }

    /// Whether the peer has more of this end's messages than were sent, once it has said.
    pub fn peer_is_ahead(&self) -> Option<bool> {
        Some(self.channel.acknowledged? > self.channel.next_to_send)
    }

    fn peer_is_qipan(&self) -> bool {
        self.peer.is_some_and(PeerId::is_qipan)
    }

    fn is_from_peer(&self, sender: PeerId) -> bool {
        self.peer.is_some_and(|peer| peer.matches(sender))
    }

    /// Whether the peer is a copy of qipan that has stopped sending.
    fn peer_is_quiet(&self, now: Instant) -> bool {
        self.peer_is_qipan()
            && (now - self.last_heard >= QUIET_AFTER || self.status == PeerStatus::Silent)
    }

    /// Whether this host has welcomed a copy of qipan that has never acknowledged anything.
    fn peer_is_stray_join(&self) -> bool {
        let is_host = matches!(self.kind, EndpointKind::Host { .. });
        is_host
            && self.peer_is_qipan()
            && self.ticket.is_none()
            && self.channel.acknowledged.is_none()
    }

    fn deliver(&mut self, message: Message) {
        if message == Message::Leave {
            self.is_closed = true;
        } else if message == Message::Reset {
            self.drop_ticket();
        }
        self.report(PeerEvent::Message(message));
    }

    fn set_status(&mut self, status: PeerStatus) {
        if status != self.status {
            self.status = status;
            // Only the latest status counts, however long the user leaves it unread.
            self.inbox.retain(|event| !matches!(event, PeerEvent::Status(_)));
            self.report(PeerEvent::Status(status));
        }
    }

    fn report(&mut self, event: PeerEvent) {
        self.to_announce.push(event.clone());
        self.inbox.push_back(event);
    }

    fn send_reliably(&mut self, message: Message) {
        let number = self.channel.enqueue(message.clone());
        self.transmit(&message, number);
    }

    fn send_ack(&mut self) {
        self.transmit(&Message::Ack, self.channel.next_to_receive);
    }

    /// Sends one datagram to the peer, if there is one.
    fn transmit(&mut self, message: &Message, number: u64) {
        if let Some(peer) = self.peer {
            self.transmit_to(peer, message, number);
        }
    }

    fn transmit_to(&mut self, receiver: PeerId, message: &Message, number: u64) {
        let stamp = receiver.session.map(|session| Stamp { session, number });
        let datagram = Datagram { message: message.clone(), stamp, dialect: receiver.dialect };
        self.outgoing.push((receiver.address, datagram.to_bytes()));
    }
}

// The handshake, which decides who the peer is.
impl Endpoint {
    /// Looks at any datagram for what it means to the handshake. Its sender may become the peer.
    fn handshake(&mut self, sender: PeerId, message: &Message, now: Instant) {
        // A computer that wakes from sleep may go on with its session from another address.
        if self.peer_is_quiet(now) {
            if let Some(peer) = &mut self.peer {
                if peer.session == sender.session {
                    peer.address = sender.address;
                }
            }
        }
        match (self.kind, sender.session) {
            (EndpointKind::Guest { host, session }, _) => {
                self.handshake_with_host(sender, message, host, session);
            }
            (EndpointKind::Host { terms, .. }, Some(session)) => {
                self.handshake_with_qipan_guest(sender, message, session, terms, now);
            }
            (EndpointKind::Host { peer_port, .. }, None) => {
                self.handshake_with_other_guest(sender, message, peer_port, now);
            }
        }
    }

    /// A guest asks for the game on its ticket, or else for a new game in each dialect by turns.
    fn send_join(&mut self) {
        let EndpointKind::Guest { host, session } = self.kind else { return };
        self.joins_sent += 1;
        let mut host = PeerId { address: host, dialect: Dialect::Report, session: Some(session) };
        if let Some(ticket) = self.ticket {
            self.transmit_to(host, &Message::Rejoin(ticket), 0);
            return;
        }
        if self.joins_sent % 2 == 0 {
            host.dialect = Dialect::Original;
        }
        self.transmit_to(host, &Message::Join, 0);
    }

    /// At a guest: the host accepts it, turns it away, or has been restarted.
    fn handshake_with_host(
        &mut self,
        sender: PeerId,
        message: &Message,
        host: SocketAddr,
        session: u64,
    ) {
        if *message == Message::Join {
            return;
        }
        let wants_new_game = self.peer.is_none() && self.ticket.is_none();
        let wants_old_game = self.peer.is_none() && self.ticket.is_some();

        // The coursework has no welcome: any answer from the host's address will do.
        let coursework_host = PeerId { address: host, dialect: sender.dialect, session: None };
        if wants_new_game && coursework_host.matches(sender) {
            self.peer = Some(coursework_host);
            return;
        }
        if sender.session != Some(session) {
            return;
        }
        match *message {
            Message::Welcome(_) if wants_new_game => self.peer = Some(sender),
            Message::Resume if wants_old_game => self.resume_with(sender),
            Message::Busy(fingerprint) if wants_new_game => {
                self.is_closed = true;
                self.report(PeerEvent::Busy(fingerprint));
            }
            Message::Busy(_) if wants_old_game => {
                self.refusals += 1;
                if self.refusals > EARLY_REFUSALS {
                    self.set_status(PeerStatus::InAnotherGame);
                }
            }
            Message::Lost if self.is_from_peer(sender) => self.restart_handshake(),
            _ => {}
        }
    }

    /// At a host: a copy of qipan asks to join, or goes on with a session that is not known here.
    fn handshake_with_qipan_guest(
        &mut self,
        sender: PeerId,
        message: &Message,
        session: u64,
        terms: GameTerms,
        now: Instant,
    ) {
        if self.peer.is_some_and(|peer| peer.session == Some(session)) {
            return;
        }
        let guest = PeerId { dialect: Dialect::Report, ..sender };
        let guests_ticket = match *message {
            Message::Join => None,
            Message::Rejoin(ticket) => Some(ticket),
            Message::Ack => return self.transmit_to(guest, &Message::Lost, 0),
            _ => return,
        };

        // A real guest repeats its `join`, so a single stray one displaces nobody.
        let first_join = self.note_join(session, now);
        let peer_is_doubtful = self.peer_is_quiet(now) || !self.candidates.is_empty();
        let has_vacancy = self.peer.is_none() || (first_join.is_some() && peer_is_doubtful);
        if !has_vacancy {
            // The guest is turned away only once the peer has shown that it is still there.
            // Another program has no heartbeat to show that with, and is taken to be there.
            if first_join.is_some_and(|first| self.last_heard > first || !self.peer_is_qipan()) {
                self.transmit_to(guest, &Message::Busy(None), 0);
            }
        } else if self.ticket.is_none() && guests_ticket.is_none() {
            self.start_with(guest);
            self.send_reliably(Message::Welcome(terms));
        } else if self.ticket == guests_ticket {
            self.resume_with(guest);
        } else {
            let our_game = self.ticket.map(|ticket| ticket.fingerprint);
            self.transmit_to(guest, &Message::Busy(our_game), 0);
            // The guest's game may be kept on this machine, so its fingerprint is reported once.
            if our_game.is_none() && first_join.is_none() && self.inbox.is_empty() {
                self.report(PeerEvent::Busy(guests_ticket.map(|ticket| ticket.fingerprint)));
            }
        }
    }

    /// Notes a `join` of this session. If it is not the first, gives the time of the first.
    fn note_join(&mut self, session: u64, now: Instant) -> Option<Instant> {
        if self.first_joins.len() > MOST_STRANGERS {
            self.first_joins.clear();
        }
        let first = self.first_joins.get(&session).copied();
        if first.is_none() {
            self.first_joins.insert(session, now);
        }
        first
    }

    /// At a host: another program, whose `join` comes only once and so may be a stray one. All who
    /// send it become candidates and are told the same. The first to send a layout is the guest.
    fn handshake_with_other_guest(
        &mut self,
        sender: PeerId,
        message: &Message,
        peer_port: u16,
        now: Instant,
    ) {
        let mut guest = sender;
        if sender.dialect == Dialect::Original {
            guest.address.set_port(peer_port);
        }
        let is_candidate = self.candidates.iter().any(|known| known.address == guest.address);
        if is_candidate && matches!(message, Message::Layout(_)) {
            self.peer = Some(guest);
            self.refuse_other_candidates();
            return;
        }
        if *message != Message::Join || is_candidate || self.is_from_peer(sender) {
            return;
        }

        let has_vacancy =
            self.peer.is_none() || self.peer_is_stray_join() || self.peer_is_quiet(now);
        if (1..MOST_STRANGERS).contains(&self.candidates.len()) {
            self.candidates.push(guest);
            for earlier in self.sent_to_candidates.clone() {
                self.transmit_to(guest, &earlier, 0);
            }
        } else if has_vacancy && self.ticket.is_none() {
            self.start_with(guest);
            self.candidates.push(guest);
        } else {
            self.transmit_to(guest, &Message::Busy(None), 0);
        }
    }

    /// The game is over or given up, so its ticket no longer keeps other guests out.
    pub fn drop_ticket(&mut self) {
        let was_waiting_to_resume = self.ticket.is_some() && self.peer.is_none();
        self.ticket = None;
        if was_waiting_to_resume {
            self.restart_handshake();
        }
    }

    /// Goes back to having no peer. A guest takes a new session, which no old datagram has.
    fn restart_handshake(&mut self) {
        if let EndpointKind::Guest { session, .. } = &mut self.kind {
            *session = rand::random();
        }
        self.refusals = 0;
        if self.ticket.is_some() {
            self.peer = None;
        } else {
            self.forget_peer();
        }
    }

    /// Makes `guest` the peer for a new game.
    fn start_with(&mut self, guest: PeerId) {
        if self.peer.is_some() {
            self.forget_peer();
        }
        self.peer = Some(guest);
        self.refuse_other_candidates();
    }

    /// Makes `sender` the peer for the game in progress.
    fn resume_with(&mut self, sender: PeerId) {
        self.peer = Some(sender);
        self.channel.resend_whole_game();
    }

    /// Forgets the peer, with all that was said to it and by it.
    fn forget_peer(&mut self) {
        self.peer = None;
        self.channel = ReliableChannel::default();
        self.inbox.clear();
        self.report(PeerEvent::Replaced);
    }

    fn refuse_other_candidates(&mut self) {
        let chosen = self.peer.map(|peer| peer.address);
        self.sent_to_candidates.clear();
        for candidate in std::mem::take(&mut self.candidates) {
            if Some(candidate.address) != chosen {
                self.transmit_to(candidate, &Message::Busy(None), 0);
            }
        }
    }
}
