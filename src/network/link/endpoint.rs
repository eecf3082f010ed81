//! One end of a connection, as a state machine: the handshake, reliable delivery, and heartbeats.
//!
//! Each end keeps every message that it has sent, and repeats those that the other end says it
//! lacks (the method is Go-Back-N). A restarted end only has to say how many it still has, so lost
//! datagrams and a killed program are mended in the same way.
//!
//! There is no socket and no clock here. Datagrams and the time come in through
//! [`Endpoint::receive`] and [`Endpoint::tick`], and datagrams to send pile up in
//! [`Endpoint::outgoing`]. So a test can lose datagrams and let hours pass.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::wire::{Datagram, Packet, fingerprint};

/// How often a message is sent again until it is acknowledged.
const RESEND_INTERVAL: Duration = Duration::from_millis(40);
/// How often a guest repeats its `join`, and how often an end shows that it is still there.
const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(250);
/// The connection is down once the peer has sent nothing for this long.
const QUIET_AFTER: Duration = Duration::from_secs(2);
/// The user is told of a peer that has sent nothing for this long.
pub(crate) const SILENT_AFTER: Duration = Duration::from_secs(10);
/// More than this many unread messages are not accepted, so a peer cannot fill the memory.
const MOST_UNREAD: usize = 256;
/// At most this many messages are resent at a time, so that a long game does not flood the line.
const SEND_WINDOW: usize = 32;
/// A datagram that will never be resent, such as the very last one, is sent this many times.
const COPIES: usize = 8;
/// A host remembers at most this many would-be guests.
const MOST_STRANGERS: usize = 16;
/// A restarted host needs a moment to find its game, so a guest overlooks this many `lost`s.
const EARLY_REFUSALS: u32 = 16;

/// Whether the peer can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PeerStatus {
    /// Nothing has come from a peer since this end was started.
    Unheard,
    Connected,
    /// The peer has sent nothing for [`QUIET_AFTER`].
    Quiet,
    /// The peer has sent nothing for [`SILENT_AFTER`], or a signal has ended it.
    Silent,
    /// The other player has quit, and has kept the game.
    PutAway,
    /// The host answers, but not for this game.
    InAnotherGame,
}

/// Why there will be no game with the other end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TurnedAway {
    /// The host has a guest. With a fingerprint, it waits to go on with that game.
    Busy(Option<u64>),
    /// The host plays the game of this name.
    OtherGame(String),
    /// The peer has more of this end's messages than were sent, so the kept game is an old copy.
    OldCopy,
}

/// A message from the peer, and the [`Endpoint::uptime`] at which it came.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Arrival {
    pub text: String,
    pub uptime: Duration,
}

#[derive(Debug)]
pub(crate) struct Endpoint {
    is_host: bool,
    /// The name of the game, on which the two ends must agree.
    game_name: String,
    /// The connection's id. A host has none until it has a guest.
    pub id: Option<u64>,
    pub peer_address: Option<SocketAddr>,
    pub status: PeerStatus,
    /// While a game is in progress, the peer's place is kept for it however long it is away.
    pub is_in_game: bool,

    /// Every message of this connection that has been sent, in order.
    sent: Vec<String>,
    /// How many of them the peer last said that it has.
    acknowledged: usize,
    /// How many of the peer's messages have been accepted.
    received: usize,
    /// The accepted messages that the game has not taken yet.
    pub inbox: VecDeque<Arrival>,
    /// Datagrams for the socket to send.
    pub outgoing: Vec<(SocketAddr, Vec<u8>)>,

    /// Counts all that the game may have to act on, so that it can wait for the next.
    pub changes: u64,
    pub turned_away: Option<TurnedAway>,
    /// Another peer has taken the place of the last. Nothing is sent until the game clears this.
    pub is_replaced: bool,
    /// At a host: the id of a game that a guest wants to go on with, and that is not known here.
    pub asked_for: Option<u64>,

    /// For how long, in all, each end has heard the other. A game's clock runs on this time.
    pub uptime: Duration,
    /// The `uptime` at which the connection was last down.
    pub last_break: Duration,
    peer_hears_us: bool,
    last_heard: Instant,
    last_tick: Instant,
    last_sent: Option<Instant>,
    /// Whether one of the two ends has left.
    is_closed: bool,

    /// At a host: for each would-be guest, when its first `join` came.
    first_joins: BTreeMap<u64, Instant>,
    /// At a guest: whether it is still asking for a place.
    pub is_joining: bool,
    refusals: u32,

    /// Datagrams of other protocols that came while no peer was connected, for the game to judge.
    pub foreign: VecDeque<(SocketAddr, Vec<u8>)>,
    /// Datagrams of other protocols that a guest sends by turns, while no host answers.
    pub greetings: VecDeque<Vec<u8>>,
}

// Starting and ending.
impl Endpoint {
    /// A host if there is no `host` to join, and otherwise a guest.
    pub fn new(game_name: &str, host: Option<SocketAddr>, now: Instant) -> Endpoint {
        Endpoint {
            is_host: host.is_none(),
            game_name: game_name.to_owned(),
            id: host.map(|_| rand::random()),
            peer_address: host,
            status: PeerStatus::Unheard,
            is_in_game: false,
            sent: Vec::new(),
            acknowledged: 0,
            received: 0,
            inbox: VecDeque::new(),
            outgoing: Vec::new(),
            changes: 0,
            turned_away: None,
            is_replaced: false,
            asked_for: None,
            uptime: Duration::ZERO,
            last_break: Duration::ZERO,
            peer_hears_us: false,
            last_heard: now,
            last_tick: now,
            last_sent: None,
            is_closed: false,
            first_joins: BTreeMap::new(),
            is_joining: host.is_some(),
            refusals: 0,
            foreign: VecDeque::new(),
            greetings: VecDeque::new(),
        }
    }

    /// Goes on with the connection of a kept game, and waits for its other end and no one else.
    pub fn resume(&mut self, id: u64, sent: Vec<String>, received: usize) {
        self.id = Some(id);
        self.sent = sent;
        self.received = received;
        self.is_in_game = true;
        self.is_joining = false;
    }

    /// A program of another protocol has become the peer, so no copy of qipan is looked for.
    pub fn stop_looking(&mut self) {
        self.id = None;
        self.is_joining = false;
        self.is_in_game = true;
        self.greetings.clear();
    }

    /// Sends what is still due and any last packet. After that nothing is sent or received.
    pub fn close(&mut self, last_packet: Option<Packet>) {
        if !self.is_closed && self.status != PeerStatus::Unheard {
            for _ in 0..COPIES {
                self.resend();
            }
            if let Some(packet) = last_packet {
                for _ in 0..COPIES {
                    self.transmit(packet.clone());
                }
            }
        }
        self.is_closed = true;
    }
}

// Sending, receiving and keeping time.
impl Endpoint {
    /// Sends a message until it is acknowledged.
    pub fn send(&mut self, text: String) {
        if self.is_closed || self.is_replaced {
            return;
        }
        if self.status == PeerStatus::Connected {
            self.transmit(Packet::Data(self.sent.len(), text.clone()));
        }
        self.sent.push(text);
    }

    /// Takes one datagram. A malformed one changes nothing, and a stranger's can only ask to join.
    pub fn receive(&mut self, from: SocketAddr, bytes: &[u8], now: Instant) {
        if self.is_closed {
            return;
        }
        let Some(Datagram { id, packet }) = Datagram::from_bytes(bytes) else {
            if self.status != PeerStatus::Connected && self.foreign.len() < MOST_UNREAD {
                self.foreign.push_back((from, bytes.to_vec()));
                self.changes += 1;
            }
            return;
        };
        // Only a peer that has fallen quiet, as a sleeping computer does, may change its address.
        let address_fits = self.peer_address == Some(from) || self.status != PeerStatus::Connected;
        if self.id == Some(id) && address_fits {
            self.peer_address = Some(from);
            self.hear_peer(packet, now);
        } else if self.is_host {
            self.hear_stranger(from, id, packet, now);
        }
    }

    fn hear_peer(&mut self, packet: Packet, now: Instant) {
        match packet {
            Packet::Data(number, text) => {
                // Only the next message is accepted. An early one will come again.
                if number == self.received && self.inbox.len() < MOST_UNREAD {
                    self.received += 1;
                    self.inbox.push_back(Arrival { text, uptime: self.uptime });
                    self.changes += 1;
                }
                self.transmit(Packet::Ack(self.received));
            }
            Packet::Ack(count) => self.hear_heartbeat(count, true, now),
            Packet::Rejoin(count) => self.hear_heartbeat(count, false, now),
            Packet::Away => self.set_status(PeerStatus::Silent),
            Packet::PutAway => self.set_status(PeerStatus::PutAway),
            Packet::Busy(game) if self.is_joining => self.give_up(TurnedAway::Busy(game)),
            Packet::OtherGame(name) if self.is_joining => self.give_up(TurnedAway::OtherGame(name)),
            Packet::Lost if !self.is_host => self.hear_that_host_has_lost_us(),
            // The host's heartbeat answers a repeated `join`.
            Packet::Join(_) | Packet::Busy(_) | Packet::OtherGame(_) | Packet::Lost => {}
        }
    }

    /// The peer has `count` of our messages. That is fewer than before if it has been restarted.
    fn hear_heartbeat(&mut self, count: usize, peer_hears_us: bool, now: Instant) {
        if count > self.sent.len() {
            self.give_up(TurnedAway::OldCopy);
            return;
        }
        if self.status == PeerStatus::Unheard && self.is_in_game {
            // This end has been restarted, perhaps too quickly for the peer to notice. The peer's
            // clock must know of the break, or it could claim a win on time too early.
            for _ in 0..COPIES {
                self.transmit(Packet::Rejoin(self.received));
            }
        }
        self.acknowledged = count;
        self.last_heard = now;
        self.is_joining = false;
        self.refusals = 0;
        self.foreign.clear();
        self.set_status(PeerStatus::Connected);
        if peer_hears_us != self.peer_hears_us {
            self.peer_hears_us = peer_hears_us;
            self.changes += 1;
        }
        if !peer_hears_us {
            self.last_break = self.uptime;
        }
    }

    /// Does whatever is due: counting time, noticing a silence, a resend or a heartbeat.
    pub fn tick(&mut self, now: Instant) {
        if self.is_closed {
            return;
        }
        self.count_time(now);
        let silence = now - self.last_heard;
        if self.status == PeerStatus::Connected && silence >= QUIET_AFTER {
            self.set_status(PeerStatus::Quiet);
        } else if self.status == PeerStatus::Quiet && silence >= SILENT_AFTER {
            self.set_status(PeerStatus::Silent);
        }

        let interval = if self.is_all_sent() { HEARTBEAT_INTERVAL } else { RESEND_INTERVAL };
        if self.last_sent.is_some_and(|last| now - last < interval) {
            return;
        }
        self.last_sent = Some(now);
        if self.status == PeerStatus::Unheard {
            self.send_next_greeting();
        }
        if self.is_joining {
            self.transmit(Packet::Join(self.game_name.clone()));
        } else if self.status == PeerStatus::Connected {
            self.resend();
        } else if self.is_in_game {
            self.transmit(Packet::Rejoin(self.received));
        } else if self.status != PeerStatus::Unheard {
            self.transmit(Packet::Ack(self.received));
        }
    }

    fn count_time(&mut self, now: Instant) {
        let passed = now - self.last_tick;
        self.last_tick = now;
        let has_slept = passed >= QUIET_AFTER;
        if has_slept {
            // The silence was this computer's, and not the peer's.
            self.last_heard = now;
        }
        if self.is_up() && !has_slept {
            self.uptime += passed;
        } else {
            self.last_break = self.uptime;
        }
    }

    /// Sends what the peer has not acknowledged, and then an `ack` as the heartbeat.
    fn resend(&mut self) {
        let end = self.sent.len().min(self.acknowledged + SEND_WINDOW);
        for number in self.acknowledged..end {
            self.transmit(Packet::Data(number, self.sent[number].clone()));
        }
        self.transmit(Packet::Ack(self.received));
    }

    /// Whether each end hears the other.
    pub fn is_up(&self) -> bool {
        self.status == PeerStatus::Connected && self.peer_hears_us
    }

    /// Whether there is nothing left that the peer needs and could be given.
    pub fn is_all_sent(&self) -> bool {
        let is_reachable = self.status == PeerStatus::Connected && !self.is_closed;
        !is_reachable || self.acknowledged == self.sent.len()
    }

    fn set_status(&mut self, status: PeerStatus) {
        if status != self.status {
            self.status = status;
            self.changes += 1;
        }
    }

    fn give_up(&mut self, why: TurnedAway) {
        self.turned_away = Some(why);
        self.is_closed = true;
        self.changes += 1;
    }

    /// Sends one datagram to the peer, if there is one.
    fn transmit(&mut self, packet: Packet) {
        if let (Some(address), Some(id)) = (self.peer_address, self.id) {
            self.outgoing.push((address, Datagram { id, packet }.to_bytes()));
        }
    }
}

// The handshake, which decides who the peer is.
impl Endpoint {
    /// At a host: someone other than the guest asks to join, or to go on with a game.
    fn hear_stranger(&mut self, from: SocketAddr, id: u64, packet: Packet, now: Instant) {
        let answer = match packet {
            Packet::Join(game) if game != self.game_name => {
                Some(Packet::OtherGame(self.game_name.clone()))
            }
            Packet::Join(_) => self.hear_join(from, id, now),
            Packet::Ack(_) => Some(Packet::Lost),
            Packet::Rejoin(_) => {
                if !self.is_in_game && self.asked_for != Some(id) {
                    self.asked_for = Some(id);
                    self.changes += 1;
                }
                Some(Packet::Lost)
            }
            _ => None,
        };
        if let Some(packet) = answer {
            self.outgoing.push((from, Datagram { id, packet }.to_bytes()));
        }
    }

    /// Makes the sender of a `join` the guest if the place is free, and gives the answer.
    fn hear_join(&mut self, from: SocketAddr, id: u64, now: Instant) -> Option<Packet> {
        // A real guest repeats its `join`, so a single stray one takes nobody's place.
        let Some(&first_join) = self.first_joins.get(&id) else {
            if self.first_joins.len() >= MOST_STRANGERS {
                self.first_joins.pop_first();
            }
            self.first_joins.insert(id, now);
            return None;
        };
        if self.status == PeerStatus::Connected {
            // The newcomer is turned away only once the guest has shown that it is still there.
            return if self.last_heard > first_join { Some(Packet::Busy(None)) } else { None };
        }
        if self.is_in_game {
            return Some(Packet::Busy(self.id.map(fingerprint)));
        }

        if self.id.is_some() {
            self.forget_peer();
        }
        self.id = Some(id);
        self.peer_address = Some(from);
        self.hear_heartbeat(0, true, now);
        Some(Packet::Ack(0))
    }

    /// At a guest: the host has been restarted, or has given the place to another.
    fn hear_that_host_has_lost_us(&mut self) {
        if self.is_joining {
            return;
        }
        if !self.is_in_game {
            self.forget_peer();
            // No datagram of the old connection has the new id.
            self.id = Some(rand::random());
            self.is_joining = true;
        } else if self.status != PeerStatus::Connected {
            self.refusals = self.refusals.saturating_add(1);
            if self.refusals > EARLY_REFUSALS {
                self.set_status(PeerStatus::InAnotherGame);
            }
        }
    }

    /// Forgets the peer, with all that was said to it and by it.
    fn forget_peer(&mut self) {
        self.sent.clear();
        self.acknowledged = 0;
        self.received = 0;
        self.inbox.clear();
        self.is_replaced = true;
        self.set_status(PeerStatus::Unheard);
    }

    fn send_next_greeting(&mut self) {
        if let (Some(address), Some(greeting)) = (self.peer_address, self.greetings.pop_front()) {
            self.outgoing.push((address, greeting.clone()));
            self.greetings.push_back(greeting);
        }
    }
}
