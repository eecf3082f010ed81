//! Giving a program the network: its flags, its commands, and its kept games.

use std::cell::RefCell;
use std::rc::Rc;

use super::kept::{KeptConnection, read_kept_lines};
use super::link::Farewell;
use super::link::address::Role;
use super::live::commands::add_commands;
use super::log::Way;
use super::peer::Peer;
use super::player::{NetworkPlayer, read_role};
use super::support::NetworkSupport;
use super::terms::write_terms;
use crate::basics::{Humans, Locale, phrase, tr};
use crate::console::save::lines::{BadSave, SaveLines};
use crate::console::{
    BadFlag, Flag, FlagInfo, FlagValue, NetworkEntry, Playable, Program, Scope, Session, Source,
    cannot_go_with,
};

/// Lets a program be played between two machines. Call this last: `--host` and `--join` open the
/// socket, on the terms that the flags before them have set.
pub(crate) fn add_network<G: Playable, S>(program: &mut Program<G>)
where
    S: NetworkSupport<G> + Default + 'static,
{
    program.add_flag(Flag {
        info: FlagInfo {
            name: "port",
            value: "PORT",
            help: phrase!("The guest's own port (4444)", "加入方自己的端口（默认 4444）"),
            scope: Scope::Machine,
        },
        set: |_, value| only_beside(value, "join"),
        get: |_| None,
    });
    // These two set no option: the session hands them to `host_or_join`.
    program.add_flag(Flag {
        info: FlagInfo {
            name: "host",
            value: "[ADDRESS:]PORT",
            help: phrase!(
                "Wait for a guest; your board and rules hold",
                "等待对方加入，采用你的棋盘和规则"
            ),
            scope: Scope::Network,
        },
        set: |_, _| Ok(()),
        get: |_| None,
    });
    program.add_flag(Flag {
        info: FlagInfo {
            name: "join",
            value: "ADDRESS:PORT",
            help: phrase!("Join a host", "加入主机"),
            scope: Scope::Network,
        },
        set: |_, _| Ok(()),
        get: |_| None,
    });
    add_commands(&mut program.commands);
    program.network = Some(NetworkEntry {
        go_online: host_or_join::<G, S>,
        read_kept_lines: take_kept_connection::<G, S>,
    });
}

/// Refuses a flag that is given without the one that it `needs`.
pub(crate) fn only_beside(value: &FlagValue, needs: &str) -> Result<(), BadFlag> {
    if value.other_flag(needs).is_some() {
        return Ok(());
    }
    let flag = &value.flag;
    let cause = tr!(value.locale, "{flag} needs --{needs}", "{flag} 需要和 --{needs} 一起使用");
    Err(BadFlag::Unreadable(cause))
}

fn host_or_join<G: Playable, S>(session: &mut Session<G>, value: &FlagValue) -> Result<(), BadFlag>
where
    S: NetworkSupport<G> + Default + 'static,
{
    let flag = &value.flag;
    let locale = value.locale;
    if value.other_flag("host").is_some() && value.other_flag("join").is_some() {
        return Err(cannot_go_with(flag, "--join", locale).into());
    }
    if value.source != Source::NewGame {
        return match &session.peer {
            Some(kept) => kept.borrow_mut().set_address(value),
            None => Err(cannot_go_with(flag, "--load", locale).into()),
        };
    }
    let role = read_role(value)?;
    let support = S::default();
    if value.other_flag("play").is_some() {
        check_play_flag(session.options.humans, role, &support, locale)?;
    }
    Ok(go_online(session, role, Box::new(support), locale)?)
}

/// `--play` must name this end's side, or none.
fn check_play_flag<G: Playable>(
    humans: Humans,
    role: Role,
    support: &dyn NetworkSupport<G>,
    locale: Locale,
) -> Result<(), String> {
    let [first, second] = G::SIDES;
    let (choices, is_allowed) = match support.host_side() {
        Some(host_side) => {
            let own = if role.is_host() { host_side } else { !host_side };
            (own.to_string(), !humans.includes(!own))
        }
        None if role.is_host() => (format!("{first}, {second}"), humans != Humans::Both),
        None if humans == Humans::Neither => return Ok(()),
        None => {
            return Err(tr!(
                locale,
                "the host chooses the colours, so a guest's --play can only be none",
                "执哪一方由主机决定，加入方的 --play 只能是 none"
            ));
        }
    };
    if is_allowed {
        return Ok(());
    }
    Err(tr!(
        locale,
        "at this end, --play can only be {choices} or none",
        "联机时只能下自己这一方，--play 只能是 {choices} 或 none"
    ))
}

/// Opens the socket for a new game, and gives this end its side. A guest's may change with the
/// host's terms.
pub(crate) fn go_online<G: Playable>(
    session: &mut Session<G>,
    role: Role,
    support: Box<dyn NetworkSupport<G>>,
    locale: Locale,
) -> Result<(), String> {
    let options = &mut session.options;
    let host_side = match (support.host_side(), options.humans) {
        (Some(side), _) | (None, Humans::One(side)) => side,
        (None, Humans::Both | Humans::Neither) => options.start.turn(),
    };
    let own_side = if role.is_host() { host_side } else { !host_side };
    let peer = Peer::new(role, &game_name(&session.program), support, own_side);
    peer.support.greet_other_programs(options, &peer.link);
    peer.link.open(locale)?;
    peer.take_side(options);
    session.peer = Some(Rc::new(RefCell::new(NetworkPlayer::new(peer))));
    Ok(())
}

/// Gives a kept network game its peer. The socket is opened only when the game is played.
fn take_kept_connection<G: Playable, S>(
    session: &mut Session<G>,
    lines: &mut SaveLines,
) -> Result<(), BadSave>
where
    S: NetworkSupport<G> + Default + 'static,
{
    let Some(KeptConnection { seat, secret, log }) = read_kept_lines(lines, G::SIDES)? else {
        return Ok(());
    };
    let sent = log.texts(Way::Sent);
    let received = log.texts(Way::Received).len();

    let name = game_name(&session.program);
    let mut peer = Peer::new(seat.role, &name, Box::new(S::default()), seat.side);
    peer.link.with(|endpoint| endpoint.resume(seat.id, sent, received));
    peer.link.set_farewell(Farewell::GameIsKept);
    peer.secret = secret;
    peer.log = log;
    peer.take_side(&mut session.options);
    peer.support.note_knowledge(&mut session.options, false);
    let terms = write_terms(session, &*peer.support, peer.host_side());
    session.peer = Some(Rc::new(RefCell::new(NetworkPlayer::kept(peer, terms))));
    Ok(())
}

/// The name by which two programs know that they play the same game. Presets of a game share it.
fn game_name<G: Playable>(program: &Program<G>) -> String {
    let name = (program.game_name)(Locale::default());
    if name.is_empty() { program.name.english.to_owned() } else { name }
}
