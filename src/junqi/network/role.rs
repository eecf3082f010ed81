//! Host or guest, and the addresses and ports that people type for them.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

use crate::basics::{Locale, Side, tr};
use crate::system::file;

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
        if matches!(self, Role::Host { .. }) { Side::Red } else { Side::Green }
    }
}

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

/// A port, an address or both. The address may be a machine's name.
fn read_address(text: &str, locale: Locale) -> Result<SocketAddr, String> {
    // To look a name up takes a socket too.
    require_network(locale)?;
    if let Ok(address) =
        text.parse().or_else(|_| text.parse().map(|ip: IpAddr| (ip, HOST_PORT).into()))
    {
        return Ok(address);
    }
    let (name, port) = match text.rsplit_once(':') {
        None if text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') => {
            ("", read_port(text, locale)?)
        }
        None => (text, HOST_PORT),
        Some((name, port)) => (name, read_port(port, locale)?),
    };
    if name.is_empty() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    // Only what could be a machine's name is looked up.
    let is_name = name.contains(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c));
    let found =
        is_name.then(|| (name, port).to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6));
    found.flatten().ok_or_else(|| {
        tr!(
            locale,
            "{} is not an address or a known machine; write it like 127.0.0.1:{HOST_PORT}",
            "{}不是有效的地址，也找不到这个主机名；请写成 127.0.0.1:{HOST_PORT} 的形式",
            locale.quote(text)
        )
    })
}
