//! The socket: its addresses, and a thread that keeps an [`Endpoint`] going while the user thinks.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{fmt, io};

use super::endpoint::{Endpoint, EndpointKind, PeerEvent, PeerId};
use super::wire::{GameTerms, Message, Ticket};
use crate::basics::{Locale, Side, tr};
use crate::system::file;
use crate::system::signals::ExitHook;

/// The original's port for the host.
pub(crate) const HOST_PORT: u16 = 3333;
/// The original's port for the guest.
pub(crate) const GUEST_PORT: u16 = 4444;

/// Which end of a network game this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Host { address: SocketAddr, peer_port: u16 },
    Guest { host: SocketAddr, port: u16 },
}

impl Role {
    /// A host at `[ADDRESS:]PORT`. A bare port listens on this machine only.
    pub fn host(text: &str, peer_port: u16, locale: Locale) -> Result<Role, String> {
        Ok(Role::Host { address: read_address(text, locale)?, peer_port })
    }

    /// A guest of the host at `ADDRESS[:PORT]`.
    pub fn guest(text: &str, port: u16, locale: Locale) -> Result<Role, String> {
        let host = read_address(text, locale)?;
        if host.port() == 0 || host.ip().is_unspecified() {
            return Err(tr!(
                locale,
                "{host} cannot be joined: give the host's own address and port",
                "无法加入 {host}：请填写主机实际的地址和端口"
            ));
        }
        Ok(Role::Guest { host, port })
    }

    /// The host plays red.
    pub fn side(self) -> Side {
        match self {
            Role::Host { .. } => Side::Red,
            Role::Guest { .. } => Side::Green,
        }
    }

    pub fn host_address(self) -> SocketAddr {
        match self {
            Role::Host { address, .. } => address,
            Role::Guest { host, .. } => host,
        }
    }

    /// Whether no other program has this end's port.
    pub fn is_port_free(self) -> bool {
        bind(self.own_address()).is_ok()
    }

    fn own_address(self) -> SocketAddr {
        let Role::Guest { host, mut port } = self else { return self.host_address() };
        // A game on this machine is not opened to others.
        let is_local = host.ip().is_loopback();
        let ip = match host.ip() {
            IpAddr::V4(_) if is_local => IpAddr::from(Ipv4Addr::LOCALHOST),
            IpAddr::V4(_) => IpAddr::from(Ipv4Addr::UNSPECIFIED),
            IpAddr::V6(_) if is_local => IpAddr::from(Ipv6Addr::LOCALHOST),
            IpAddr::V6(_) => IpAddr::from(Ipv6Addr::UNSPECIFIED),
        };
        // The guest must not take the port of a host on this machine that has yet to start.
        if is_local && port == host.port() {
            port = ANY_PORT;
        }
        SocketAddr::new(ip, port)
    }
}

/// Asks the system for a free port.
const ANY_PORT: u16 = 0;

/// Refuses a script under `qipan test --strict`, which must send nothing anywhere.
pub(super) fn require_network(locale: Locale) -> Result<(), String> {
    if file::is_confined() {
        return Err(tr!(
            locale,
            "under --strict a script plays no network game",
            "使用 --strict 时脚本不能联机对局"
        ));
    }
    Ok(())
}

pub(crate) fn read_port(text: &str, locale: Locale) -> Result<u16, String> {
    text.parse().map_err(|_| {
        tr!(
            locale,
            "{} is not a port: use 1 to 65535",
            "{}不是有效的端口号：应在 1 到 65535 之间",
            locale.quote(text)
        )
    })
}

/// Reads a port, an address or both. The address may be a machine's name.
fn read_address(text: &str, locale: Locale) -> Result<SocketAddr, String> {
    // Looking up a name takes a socket too.
    require_network(locale)?;
    if let Ok(address) = text.parse::<SocketAddr>() {
        return Ok(address);
    }
    if let Ok(ip) = text.parse::<IpAddr>() {
        return Ok(SocketAddr::new(ip, HOST_PORT));
    }

    let is_number = text.chars().all(|c| c.is_ascii_digit() || c == '-');
    let (name, port) = match text.rsplit_once(':') {
        Some((name, port)) => (name, read_port(port, locale)?),
        None if is_number => ("", read_port(text, locale)?),
        None => (text, HOST_PORT),
    };
    if name.is_empty() {
        return Ok(SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
    }
    look_up(name, port).ok_or_else(|| {
        tr!(
            locale,
            "{} is not an address or a known machine; write it like 127.0.0.1:{HOST_PORT}",
            "{}不是有效的地址，也找不到这个主机名；请写成 127.0.0.1:{HOST_PORT} 的形式",
            locale.quote(text)
        )
    })
}

/// The address of the machine with this name, in IPv4 if it has one. Text that cannot be a name,
/// such as a mistyped address, is not looked up.
fn look_up(name: &str, port: u16) -> Option<SocketAddr> {
    let has_letter = name.contains(|c: char| c.is_ascii_alphabetic());
    let is_well_formed = name.chars().all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c));
    if !has_letter || !is_well_formed {
        return None;
    }
    let addresses: Vec<SocketAddr> = (name, port).to_socket_addrs().ok()?.collect();
    let ipv4 = addresses.iter().find(|address| address.is_ipv4());
    ipv4.or(addresses.first()).copied()
}

/// Every socket is opened here, so that a script under `--strict` has no way to open one.
fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    if file::is_confined() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    UdpSocket::bind(address)
}

/// How to reach the other end again, and which game to ask it for. The copy of a game that is
/// kept for `qipan resume` has this as one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ResumeInfo {
    pub role: Role,
    pub ticket: Ticket,
}

impl fmt::Display for ResumeInfo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.role {
            Role::Host { address, peer_port } => write!(f, "host {address} {peer_port}")?,
            Role::Guest { host, port } => write!(f, "guest {host} {port}")?,
        }
        write!(f, " {} {}", self.ticket.secret, self.ticket.fingerprint)
    }
}

impl ResumeInfo {
    /// The first word of the line in a save.
    pub const KEY: &str = "network";

    /// Reads the rest of that line.
    pub fn read(text: &str) -> Option<ResumeInfo> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let [end, address, port, secret, fingerprint] = words[..] else { return None };
        let address = address.parse().ok()?;
        let port = port.parse().ok()?;
        let role = match end {
            "host" => Role::Host { address, peer_port: port },
            "guest" => Role::Guest { host: address, port },
            _ => return None,
        };
        let ticket =
            Ticket { secret: secret.parse().ok()?, fingerprint: fingerprint.parse().ok()? };
        Some(ResumeInfo { role, ticket })
    }

    /// Finds the line in a whole save, if that is of a network game.
    pub(super) fn in_save(text: &str) -> Option<ResumeInfo> {
        text.lines().find_map(|line| ResumeInfo::read(line.strip_prefix(ResumeInfo::KEY)?))
    }
}

/// The longest that the thread waits for a datagram before it looks at the clock.
const TICK: Duration = Duration::from_millis(10);
/// How long an end that leaves waits for its last messages to be acknowledged.
const LINGER: Duration = Duration::from_secs(3);
/// Nobody stays to resend the very last datagrams, so they are sent this many times.
const LAST_COPIES: usize = 5;
/// Well above the longest message, a layout in UTF-16.
const LONGEST_DATAGRAM: usize = 4096;

/// A socket for one peer, and its listening thread. Dropping the link tells the peer goodbye.
pub(super) struct Link {
    shared: Arc<SharedSocket>,
    listener: Option<JoinHandle<()>>,
    _exit_hook: ExitHook,
}

/// What the game's thread and the listening thread both use.
struct SharedSocket {
    socket: UdpSocket,
    state: Mutex<LinkState>,
    /// Wakes a thread that waits for the state to change.
    changed: Condvar,
}

struct LinkState {
    endpoint: Endpoint,
    /// Whether the game is on disk, so that it can go on after this program has been stopped.
    is_kept: bool,
    /// Tells the listening thread to end.
    is_closing: bool,
    on_event: Option<EventCallback>,
}

/// A function that is given each event, and whether a game was in progress when it came.
type EventCallback = Box<dyn Fn(&PeerEvent, bool) + Send>;

impl Link {
    /// Listens for a guest, or starts to join a host. A guest whose port is taken uses a free one.
    pub fn open(role: Role, terms: GameTerms, ticket: Option<Ticket>) -> io::Result<Link> {
        let address = role.own_address();
        let socket = match (bind(address), role) {
            (Err(_), Role::Guest { .. }) => bind(SocketAddr::new(address.ip(), ANY_PORT))?,
            (result, _) => result?,
        };
        socket.set_read_timeout(Some(TICK))?;

        let kind = match role {
            Role::Host { peer_port, .. } => EndpointKind::Host { terms, peer_port },
            Role::Guest { host, .. } => EndpointKind::Guest { host, session: rand::random() },
        };
        let endpoint = Endpoint::new(kind, ticket, Instant::now());
        let state = LinkState { endpoint, is_kept: false, is_closing: false, on_event: None };
        let shared =
            Arc::new(SharedSocket { socket, state: Mutex::new(state), changed: Condvar::new() });

        let for_listener = Arc::clone(&shared);
        let listener = thread::Builder::new().spawn(move || for_listener.listen())?;
        let for_hook = Arc::clone(&shared);
        let exit_hook = ExitHook::new(move || for_hook.stop_on_signal());
        Ok(Link { shared, listener: Some(listener), _exit_hook: exit_hook })
    }

    /// The address that this end really has.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.shared.socket.local_addr()
    }

    /// Has `callback` called for each event as it arrives, from the listening thread.
    pub fn on_event(&self, callback: impl Fn(&PeerEvent, bool) + Send + 'static) {
        self.shared.lock().on_event = Some(Box::new(callback));
    }

    pub fn peer_id(&self) -> Option<PeerId> {
        self.shared.lock().endpoint.peer
    }

    pub fn send(&self, message: Message) {
        self.shared.update(|endpoint| endpoint.send(message));
    }

    /// Takes the oldest unread event.
    pub fn next_event(&self) -> Option<PeerEvent> {
        self.shared.lock().endpoint.inbox.pop_front()
    }

    /// Takes the oldest unread event, if it is `wanted`.
    pub fn next_event_if(&self, wanted: impl Fn(&PeerEvent) -> bool) -> Option<PeerEvent> {
        let inbox = &mut self.shared.lock().endpoint.inbox;
        if wanted(inbox.front()?) { inbox.pop_front() } else { None }
    }

    /// A copy of the events that have not been taken yet.
    pub fn unread_events(&self) -> VecDeque<PeerEvent> {
        self.shared.lock().endpoint.inbox.clone()
    }

    /// Waits until there is an event, but only for a moment.
    pub fn wait_briefly(&self) {
        self.shared.wait_until(5 * TICK, |state| !state.endpoint.inbox.is_empty());
    }

    /// From now on, only the holder of this ticket can take the peer's place.
    pub fn set_ticket(&self, ticket: Ticket) {
        self.shared.lock().endpoint.ticket = Some(ticket);
    }

    pub fn drop_ticket(&self) {
        self.shared.update(Endpoint::drop_ticket);
    }

    pub fn set_kept(&self, is_kept: bool) {
        self.shared.lock().is_kept = is_kept;
    }

    pub fn is_kept(&self) -> bool {
        self.shared.lock().is_kept
    }

    /// Whether the peer has more of this end's messages than were sent, once it has said.
    pub fn peer_is_ahead(&self) -> Option<bool> {
        self.shared.lock().endpoint.peer_is_ahead()
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.send(Message::Leave);
        self.shared.wait_until(LINGER, |state| state.endpoint.is_all_sent());
        self.shared.send_last_copies();
        self.shared.lock().is_closing = true;
        // The port is free for another game only once the thread has let go of it.
        if let Some(listener) = self.listener.take() {
            let _ = listener.join();
        }
    }
}

impl SharedSocket {
    /// The listening thread.
    fn listen(&self) {
        let mut buffer = [0; LONGEST_DATAGRAM];
        while !self.lock().is_closing {
            self.update(|endpoint| endpoint.tick(Instant::now()));
            // An error is a time-out, or a report that nobody is listening yet.
            if let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
                self.update(|endpoint| endpoint.receive(from, &buffer[..length], Instant::now()));
            }
        }
    }

    /// Lets the endpoint act, and then sends its datagrams and announces its events.
    fn update(&self, action: impl FnOnce(&mut Endpoint)) {
        let state = &mut *self.lock();
        let was_in_game = state.endpoint.ticket.is_some();
        action(&mut state.endpoint);
        for (address, bytes) in state.endpoint.outgoing.drain(..) {
            // A datagram that cannot be sent is one more that was lost.
            let _ = self.socket.send_to(&bytes, address);
        }
        for event in state.endpoint.to_announce.drain(..) {
            if let Some(callback) = &state.on_event {
                callback(&event, was_in_game);
            }
        }
        self.changed.notify_all();
    }

    /// A signal is ending the program. The peer is told to wait if the game is kept, or else to leave.
    fn stop_on_signal(&self) {
        if self.lock().is_kept {
            self.update(|endpoint| endpoint.go_away(LAST_COPIES));
        } else {
            self.update(|endpoint| endpoint.send(Message::Leave));
            self.send_last_copies();
        }
    }

    fn send_last_copies(&self) {
        for _ in 0..LAST_COPIES {
            self.update(Endpoint::resend);
        }
    }

    fn wait_until(&self, longest: Duration, is_done: impl Fn(&LinkState) -> bool) {
        drop(self.changed.wait_timeout_while(self.lock(), longest, |state| !is_done(state)));
    }

    /// The state is still usable if the other thread has panicked.
    fn lock(&self) -> MutexGuard<'_, LinkState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
