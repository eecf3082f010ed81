//! The options that make a game of Junqi a network game.

use super::meeting::open_socket;
use super::role::{GUEST_PORT, Role, read_port};
use crate::basics::{Locale, Say, phrase, tr};
use crate::console::{BadFlag, Flag, FlagInfo, FlagValue, Options, Scope, Source, cannot_go_with};
use crate::junqi::rules::Junqi;

/// They must follow the game's other flags.
pub(crate) fn network_flags() -> Vec<Flag<Junqi>> {
    vec![
        Flag {
            info: FlagInfo {
                name: "port",
                value: "PORT",
                help: phrase!("The guest's own port (4444)", "加入方自己的端口（默认 4444）"),
                scope: Scope::Machine,
            },
            set: |_, value| only_beside(value, "join"),
            get: |_| None,
        },
        Flag {
            info: FlagInfo {
                name: "peer-port",
                value: "PORT",
                help: phrase!(
                    "Where the original program listens (4444)",
                    "原版程序监听的端口（默认 4444）"
                ),
                scope: Scope::Machine,
            },
            set: |_, value| only_beside(value, "host"),
            get: |_| None,
        },
        // These two open the socket, on the terms that the flags before them have set.
        Flag {
            info: FlagInfo {
                name: "host",
                value: "[ADDRESS:]PORT",
                help: phrase!("Wait for a guest, and play red", "等待对方加入，执红"),
                scope: Scope::Network,
            },
            set: |options, value| go_online(options, value, Role::host, "peer-port"),
            get: |_| None,
        },
        Flag {
            info: FlagInfo {
                name: "join",
                value: "ADDRESS:PORT",
                help: phrase!("Join a host, and play green", "加入主机，执绿"),
                scope: Scope::Network,
            },
            set: |options, value| go_online(options, value, Role::guest, "port"),
            get: |_| None,
        },
    ]
}

fn only_beside(value: &FlagValue, needed: &str) -> Result<(), BadFlag> {
    let missing =
        || tr!(value.locale, "{} needs --{needed}", "{} 需要和 --{needed} 一起使用", value.flag);
    value.other_flag(needed).map(drop).ok_or_else(|| BadFlag::Unreadable(missing()))
}

/// Takes one end of a network game. The flag called `port` has its second port.
fn go_online(
    options: &mut Options<Junqi>,
    value: &FlagValue,
    role: fn(&str, u16, Locale) -> Result<Role, String>,
    port: &str,
) -> Result<(), BadFlag> {
    let (flag, locale) = (&value.flag, value.locale);
    let clash = match value.source {
        _ if options.own.seat.is_some() => None,
        Source::NewGame => value.other_flag("host").and(value.other_flag("join")).map(|_| "--join"),
        Source::LoadedGame | Source::Save => Some("--load"),
    };
    if let Some(other) = clash {
        return Err(cannot_go_with(flag, other, locale).into());
    }
    let port = value
        .other_flag(port)
        .map_or(Ok(GUEST_PORT), |port| read_port(&port.to_string_lossy(), locale))?;
    let role = role(&value.text.to_string_lossy(), port, locale)?;
    let own = role.side();
    if value.other_flag("play").is_some() && options.humans.includes(!own) {
        let cause = tr!(
            locale,
            "at this end, --play can only be {own} or none",
            "联机时只能下自己这一方，--play 只能是 {own} 或 none"
        );
        return Err(cause.into());
    }
    match &mut options.own.seat {
        // A kept game goes on at another address, but from the same end.
        Some(seat) if seat.role.side() == own => seat.role = role,
        Some(seat) => {
            let side = seat.role.side().say(locale);
            let cause = tr!(
                locale,
                "you are {side} in this game, so {flag} cannot be used",
                "这局棋你是{side}，不能使用 {flag}"
            );
            return Err(cause.into());
        }
        None => drop(open_socket(options, role, None, locale)?),
    }
    Ok(())
}
