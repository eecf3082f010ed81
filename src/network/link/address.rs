//! Which end of a network game this is, and the addresses that the user gives for it.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use crate::basics::{Locale, Say, tr};
use crate::system::file;

/// The coursework's port for the host.
pub(crate) const HOST_PORT: u16 = 3333;
/// The coursework's port for the guest.
pub(crate) const GUEST_PORT: u16 = 4444;

/// Which end of a network game this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Host { address: SocketAddr },
    Guest { host: SocketAddr, port: u16 },
}

impl Role {
    /// A host at `[ADDRESS:]PORT`. A bare port listens on this machine only.
    pub fn host(text: &str, locale: Locale) -> Result<Role, String> {
        Ok(Role::Host { address: read_address(text, locale)? })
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

    pub fn is_host(self) -> bool {
        matches!(self, Role::Host { .. })
    }

    pub fn host_address(self) -> SocketAddr {
        match self {
            Role::Host { address } => address,
            Role::Guest { host, .. } => host,
        }
    }

    /// Whether no other program has this end's port.
    pub fn is_port_free(self) -> bool {
        bind(self.own_address()).is_ok()
    }

    /// Opens this end's socket, and gives the role with the port that it really has.
    /// A guest whose port is taken uses a free one.
    pub fn open_socket(self) -> io::Result<(UdpSocket, Role)> {
        let address = self.own_address();
        let socket = match bind(address) {
            Err(_) if !self.is_host() => bind(SocketAddr::new(address.ip(), ANY_PORT))?,
            result => result?,
        };
        let bound = socket.local_addr()?;
        let role = match self {
            Role::Host { .. } => Role::Host { address: bound },
            Role::Guest { host, .. } => Role::Guest { host, port: bound.port() },
        };
        Ok((socket, role))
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
pub(crate) fn require_network(locale: Locale) -> Result<(), String> {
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
        return Err(ErrorKind::PermissionDenied.into());
    }
    UdpSocket::bind(address)
}

/// Why the socket could not be opened.
pub(crate) fn cannot_use(role: Role, error: io::Error, locale: Locale) -> String {
    let address = role.host_address();
    let cause = match error.kind() {
        ErrorKind::AddrInUse => {
            tr!(locale, "the port is already in use; choose another", "端口已被占用，请换一个")
        }
        ErrorKind::AddrNotAvailable => {
            tr!(locale, "it is not an address of this machine", "这不是本机的地址")
        }
        _ => error.say(locale),
    };
    tr!(locale, "cannot use {address}: {cause}", "无法使用 {address}：{cause}")
}
