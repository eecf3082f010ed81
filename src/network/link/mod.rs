//! The socket, and a thread that keeps an [`Endpoint`] going while the user thinks.

pub(super) mod address;
pub(super) mod endpoint;
pub(super) mod wire;

use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::basics::Locale;
use crate::system::signals::ExitHook;
use address::{Role, cannot_use, require_network};
use endpoint::{Endpoint, PeerStatus};
use wire::Packet;

/// The longest that the thread waits for a datagram before it looks at the clock.
const TICK: Duration = Duration::from_millis(10);
/// How long an end that leaves waits for its last messages to be acknowledged.
const LINGER: Duration = Duration::from_secs(3);
/// Well above the longest datagram of any protocol that is spoken here.
const LONGEST_DATAGRAM: usize = 4096;

/// What the peer is told when this end stops.
#[derive(Clone, Debug)]
pub(super) enum Farewell {
    /// This message, which says that the player has left for good.
    Leave(String),
    /// The game is on disk, so the peer may wait for this end to come back.
    GameIsKept,
}

/// A socket for one peer, and its listening thread. Dropping the link says its [`Farewell`].
pub(crate) struct Link {
    shared: Arc<SharedSocket>,
    listener: Mutex<Option<JoinHandle<()>>>,
    _exit_hook: ExitHook,
}

/// What the game's thread and the listening thread both use.
struct SharedSocket {
    /// A kept game is read long before it is played, so the socket is opened later.
    socket: OnceLock<UdpSocket>,
    state: Mutex<LinkState>,
    /// Wakes a thread that waits for the state to change.
    changed: Condvar,
}

struct LinkState {
    role: Role,
    endpoint: Endpoint,
    farewell: Farewell,
    /// Tells the listening thread to end.
    is_closing: bool,
}

impl Link {
    /// A link that is not open yet.
    pub(super) fn new(role: Role, game_name: &str, farewell: Farewell) -> Link {
        let host = if role.is_host() { None } else { Some(role.host_address()) };
        let endpoint = Endpoint::new(game_name, host, Instant::now());
        let shared = Arc::new(SharedSocket {
            socket: OnceLock::new(),
            state: Mutex::new(LinkState { role, endpoint, farewell, is_closing: false }),
            changed: Condvar::new(),
        });
        let for_hook = Arc::clone(&shared);
        let exit_hook = ExitHook::new(move || for_hook.say_farewell(Packet::Away, Duration::ZERO));
        Link { shared, listener: Mutex::new(None), _exit_hook: exit_hook }
    }

    /// Listens for a guest, or starts to join a host.
    pub(super) fn open(&self, locale: Locale) -> Result<(), String> {
        require_network(locale)?;
        self.start_listener().map_err(|error| cannot_use(self.role(), error, locale))
    }

    fn start_listener(&self) -> io::Result<()> {
        let (socket, role) = self.role().open_socket()?;
        socket.set_read_timeout(Some(TICK))?;
        self.set_role(role);
        let shared = Arc::clone(&self.shared);
        self.shared.socket.get_or_init(|| socket);
        let listener = thread::Builder::new().spawn(move || shared.listen())?;
        *self.listener.lock().unwrap_or_else(PoisonError::into_inner) = Some(listener);
        Ok(())
    }

    /// This end's role. Once the link is open, that has the port which the system gave.
    pub fn role(&self) -> Role {
        self.shared.lock().role
    }

    pub(super) fn set_role(&self, role: Role) {
        let state = &mut *self.shared.lock();
        state.role = role;
        if let Role::Guest { host, .. } = role {
            state.endpoint.peer_address = Some(host);
        }
    }

    /// Reads or changes the endpoint, while the listening thread is kept out.
    pub fn with<T>(&self, action: impl FnOnce(&mut Endpoint) -> T) -> T {
        self.shared.update(action)
    }

    /// The connection's id. A host has none until it has a guest.
    pub(super) fn id(&self) -> Option<u64> {
        self.with(|endpoint| endpoint.id)
    }

    pub fn status(&self) -> PeerStatus {
        self.with(|endpoint| endpoint.status)
    }

    /// A number that grows whenever something happens that the game may have to act on.
    pub fn changes(&self) -> u64 {
        self.with(|endpoint| endpoint.changes)
    }

    /// For how long, in all, the connection has been up.
    pub(super) fn uptime(&self) -> Duration {
        self.with(|endpoint| endpoint.uptime)
    }

    /// The uptime at which the connection was last down.
    pub(super) fn last_break(&self) -> Duration {
        self.with(|endpoint| endpoint.last_break)
    }

    pub(super) fn is_up(&self) -> bool {
        self.with(|endpoint| endpoint.is_up())
    }

    /// Waits until there have been more [`changes`](Link::changes) than `seen`, or for `longest`.
    pub fn wait_for_change(&self, seen: u64, longest: Duration) {
        self.shared.wait_until(longest, |state| state.endpoint.changes != seen);
    }

    /// The next datagram of another protocol that has come, with its sender's address.
    pub fn receive_foreign(&self) -> Option<(SocketAddr, Vec<u8>)> {
        self.with(|endpoint| endpoint.foreign.pop_front())
    }

    /// Sends a datagram of another protocol, once.
    pub fn send_foreign(&self, to: SocketAddr, bytes: Vec<u8>) {
        self.with(|endpoint| endpoint.outgoing.push((to, bytes)));
    }

    pub(super) fn set_farewell(&self, farewell: Farewell) {
        self.shared.lock().farewell = farewell;
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.shared.say_farewell(Packet::PutAway, LINGER);
        self.shared.lock().is_closing = true;
        // The port is free for another game only once the thread has let go of it.
        let listener = self.listener.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(listener) = listener.take() {
            let _ = listener.join();
        }
    }
}

impl SharedSocket {
    /// The listening thread.
    fn listen(&self) {
        let Some(socket) = self.socket.get() else { return };
        let mut buffer = [0; LONGEST_DATAGRAM];
        while !self.lock().is_closing {
            self.update(|endpoint| endpoint.tick(Instant::now()));
            // An error is a time-out, or a report that nobody is listening yet.
            if let Ok((length, from)) = socket.recv_from(&mut buffer) {
                self.update(|endpoint| endpoint.receive(from, &buffer[..length], Instant::now()));
            }
        }
    }

    /// Lets the endpoint act, and then sends its datagrams.
    fn update<T>(&self, action: impl FnOnce(&mut Endpoint) -> T) -> T {
        let endpoint = &mut self.lock().endpoint;
        let result = action(endpoint);
        if let Some(socket) = self.socket.get() {
            for (address, bytes) in endpoint.outgoing.drain(..) {
                // A datagram that cannot be sent is one more that was lost.
                let _ = socket.send_to(&bytes, address);
            }
        }
        self.changed.notify_all();
        result
    }

    /// Delivers what is left to send, for up to `linger`, and closes the connection.
    /// `if_kept` tells the peer of a kept game why this end is stopping.
    fn say_farewell(&self, if_kept: Packet, linger: Duration) {
        let farewell = self.lock().farewell.clone();
        let mut last_packet = None;
        match farewell {
            Farewell::Leave(message) => self.update(|endpoint| endpoint.send(message)),
            Farewell::GameIsKept => last_packet = Some(if_kept),
        }
        self.wait_until(linger, |state| state.endpoint.is_all_sent());
        self.update(|endpoint| endpoint.close(last_packet));
    }

    fn wait_until(&self, longest: Duration, is_done: impl Fn(&LinkState) -> bool) {
        drop(self.changed.wait_timeout_while(self.lock(), longest, |state| !is_done(state)));
    }

    /// The state is still usable if the other thread has panicked.
    fn lock(&self) -> MutexGuard<'_, LinkState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
