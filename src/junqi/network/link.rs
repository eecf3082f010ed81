//! An [`Exchange`] on a real socket, with a thread that keeps it going while the user thinks.

use std::collections::VecDeque;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::exchange::{End, Exchange, News, Partner};
use super::wire::{Message, Terms};
use crate::basics::LastChore;

/// The longest that the thread waits for a datagram before it looks at the clock.
const TICK: Duration = Duration::from_millis(10);
/// How long a leaver waits for its last messages to be acknowledged.
const FAREWELL: Duration = Duration::from_secs(3);
/// Nobody stays to repeat the very last datagrams, so they are sent this many times.
const LAST_COPIES: usize = 5;
/// Well above the longest message, a layout in UTF-16.
const LONGEST_DATAGRAM: usize = 4096;

/// A connection to one peer. Dropping it says goodbye.
pub(crate) struct Link {
    shared: Arc<Shared>,
    listener: Option<JoinHandle<()>>,
    _goodbye: LastChore,
}

struct Shared {
    socket: UdpSocket,
    state: Mutex<State>,
    changed: Condvar,
}

type Watcher = Box<dyn Fn(&News) + Send>;

struct State {
    exchange: Exchange,
    closing: bool,
    watcher: Option<Watcher>,
}

impl Link {
    /// Listens for a guest.
    pub fn host(address: SocketAddr, peer_port: u16, terms: Terms) -> io::Result<Link> {
        Link::open(UdpSocket::bind(address)?, End::Host { terms, peer_port })
    }

    /// Knocks at a host from `port`, or from a free one if that is taken.
    pub fn guest(host: SocketAddr, port: u16) -> io::Result<Link> {
        // A game on this machine is not opened to others.
        let own: IpAddr = match (host.is_ipv4(), host.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        // The host may not have taken its own port yet.
        let port = if host.ip().is_loopback() && port == host.port() { 0 } else { port };
        let socket = UdpSocket::bind((own, port)).or_else(|_| UdpSocket::bind((own, 0)))?;
        Link::open(socket, End::Guest { host, session: rand::random() })
    }

    fn open(socket: UdpSocket, end: End) -> io::Result<Link> {
        socket.set_read_timeout(Some(TICK))?;
        let state =
            State { exchange: Exchange::new(end, Instant::now()), closing: false, watcher: None };
        let shared = Arc::new(Shared { socket, state: Mutex::new(state), changed: Condvar::new() });
        let (listening, dying) = (shared.clone(), shared.clone());
        Ok(Link {
            shared,
            listener: Some(thread::Builder::new().spawn(move || listening.listen())?),
            _goodbye: LastChore::new(move || {
                dying.step(|exchange| exchange.send(Message::Leave));
                dying.last_words();
            }),
        })
    }

    /// The address that this end really has.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.shared.socket.local_addr()
    }

    /// Has `watcher` told of all news as it arrives, from the link's own thread.
    pub fn watch(&self, watcher: impl Fn(&News) + Send + 'static) {
        self.shared.lock().watcher = Some(Box::new(watcher));
    }

    pub(super) fn partner(&self) -> Option<Partner> {
        self.shared.lock().exchange.partner
    }

    pub(super) fn send(&self, message: Message) {
        self.shared.step(|exchange| exchange.send(message));
    }

    pub(super) fn take(&self) -> Option<News> {
        self.shared.lock().exchange.inbox.pop_front()
    }

    /// The news that has not been taken yet.
    pub(super) fn unread(&self) -> VecDeque<News> {
        self.shared.lock().exchange.inbox.clone()
    }

    /// Waits until there is news, but only for a moment.
    pub(super) fn idle(&self) {
        self.shared.wait(5 * TICK, |state| !state.exchange.inbox.is_empty());
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.send(Message::Leave);
        self.shared.wait(FAREWELL, |state| state.exchange.is_settled());
        self.shared.last_words();
        self.shared.lock().closing = true;
        // The port is free for another game only once the thread has let go of it.
        self.listener.take().map(JoinHandle::join);
    }
}

impl Shared {
    fn listen(&self) {
        let mut buffer = [0; LONGEST_DATAGRAM];
        while !self.lock().closing {
            self.step(|exchange| exchange.tick(Instant::now()));
            // An error is a time-out, or a report that nobody is listening yet.
            if let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
                self.step(|exchange| exchange.receive(from, &buffer[..length], Instant::now()));
            }
        }
    }

    /// Lets the exchange act, and then sends what it wants sent.
    fn step(&self, action: impl FnOnce(&mut Exchange)) {
        let state = &mut *self.lock();
        let known = state.exchange.inbox.len();
        action(&mut state.exchange);
        for (address, bytes) in state.exchange.outgoing.drain(..) {
            // A datagram that cannot be sent is one more that was lost.
            let _ = self.socket.send_to(&bytes, address);
        }
        if let Some(watcher) = &state.watcher {
            state.exchange.inbox.iter().skip(known).for_each(watcher);
        }
        self.changed.notify_all();
    }

    fn last_words(&self) {
        (0..LAST_COPIES).for_each(|_| self.step(Exchange::repeat));
    }

    fn wait(&self, longest: Duration, done: impl Fn(&State) -> bool) {
        drop(self.changed.wait_timeout_while(self.lock(), longest, |state| !done(state)));
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
