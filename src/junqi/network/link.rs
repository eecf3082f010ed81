//! An [`Exchange`] on a real socket, with a thread that keeps it going while the user thinks.

use std::collections::VecDeque;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::exchange::{End, Exchange, News, Partner};
use super::role::Role;
use super::wire::{Message, Terms, Ticket};
use crate::system::file;
use crate::system::signals::ExitHook;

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
    _goodbye: ExitHook,
}

struct Shared {
    socket: UdpSocket,
    state: Mutex<State>,
    changed: Condvar,
}

/// Is told some news, and whether a game was in progress when it came.
type Watcher = Box<dyn Fn(&News, bool) + Send>;

struct State {
    exchange: Exchange,
    /// Whether the game is on disk, so that it can go on after this program has been stopped.
    kept: bool,
    closing: bool,
    watcher: Option<Watcher>,
}

impl Link {
    /// Listens for a guest, or knocks at a host. A guest whose port is taken uses a free one.
    pub(super) fn open(role: Role, terms: Terms, ticket: Option<Ticket>) -> io::Result<Link> {
        let (address, bound) = (own_address(role), bind(own_address(role)));
        let (socket, end) = match role {
            Role::Host { peer_port, .. } => (bound?, End::Host { terms, peer_port }),
            Role::Guest { host, .. } => (
                bound.or_else(|_| bind((address.ip(), 0).into()))?,
                End::Guest { host, session: rand::random() },
            ),
        };
        socket.set_read_timeout(Some(TICK))?;
        let exchange = Exchange::new(end, ticket, Instant::now());
        let state = State { exchange, kept: false, closing: false, watcher: None };
        let shared = Arc::new(Shared { socket, state: Mutex::new(state), changed: Condvar::new() });
        let (listening, dying) = (shared.clone(), shared.clone());
        Ok(Link {
            shared,
            listener: Some(thread::Builder::new().spawn(move || listening.listen())?),
            _goodbye: ExitHook::new(move || dying.stop()),
        })
    }

    /// The address that this end really has.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.shared.socket.local_addr()
    }

    /// Has `watcher` told of all news as it arrives, from the link's own thread.
    pub(super) fn watch(&self, watcher: impl Fn(&News, bool) + Send + 'static) {
        self.shared.lock().watcher = Some(Box::new(watcher));
    }

    pub(super) fn partner(&self) -> Option<Partner> {
        self.shared.lock().exchange.partner
    }

    pub(super) fn send(&self, message: Message) {
        self.shared.step(|exchange| exchange.send(message));
    }

    /// The oldest news, if it is `wanted`.
    pub(super) fn take_if(&self, wanted: impl Fn(&News) -> bool) -> Option<News> {
        let inbox = &mut self.shared.lock().exchange.inbox;
        if wanted(inbox.front()?) { inbox.pop_front() } else { None }
    }

    /// From now on, only the holder of this ticket can take the partner's place.
    pub(super) fn hold_the_seat(&self, ticket: Ticket) {
        self.shared.lock().exchange.ticket = Some(ticket);
    }

    pub(super) fn free_the_seat(&self) {
        self.shared.step(Exchange::free_the_seat);
    }

    pub(super) fn set_kept(&self, kept: bool) {
        self.shared.lock().kept = kept;
    }

    pub(super) fn is_kept(&self) -> bool {
        self.shared.lock().kept
    }

    /// Whether the peer has more of this end's messages than were sent, once it has said.
    pub(super) fn peer_is_ahead(&self) -> Option<bool> {
        let channel = &self.shared.lock().exchange.channel;
        Some(channel.delivered? > channel.sent)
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

/// Whether no other program has the port of an end with this role.
pub(super) fn is_free(role: Role) -> bool {
    bind(own_address(role)).is_ok()
}

/// Every socket is opened here, so that no road leads round the ban on a confined run.
fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    if file::is_confined() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    UdpSocket::bind(address)
}

fn own_address(role: Role) -> SocketAddr {
    let (host, port) = match role {
        Role::Host { address, .. } => return address,
        Role::Guest { host, port } => (host, port),
    };
    // A game on this machine is not opened to others.
    let own: IpAddr = match (host.is_ipv4(), host.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    // The host may not have taken its own port yet.
    (own, if host.ip().is_loopback() && port == host.port() { 0 } else { port }).into()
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
        let in_game = state.exchange.ticket.is_some();
        action(&mut state.exchange);
        for (address, bytes) in state.exchange.outgoing.drain(..) {
            // A datagram that cannot be sent is one more that was lost.
            let _ = self.socket.send_to(&bytes, address);
        }
        for news in state.exchange.latest.drain(..) {
            state.watcher.iter().for_each(|watcher| watcher(&news, in_game));
        }
        self.changed.notify_all();
    }

    /// A signal is ending the program. The peer is told to wait if the game is kept, or else to leave.
    fn stop(&self) {
        if self.lock().kept {
            self.step(|exchange| {
                (0..LAST_COPIES).for_each(|_| exchange.emit(&Message::Away, 0));
                (exchange.partner, exchange.gone) = (None, true);
            });
        } else {
            self.step(|exchange| exchange.send(Message::Leave));
            self.last_words();
        }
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
