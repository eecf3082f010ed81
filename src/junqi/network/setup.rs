//! Starting a network game: the flags or questions that give the addresses, opening the socket,
//! agreeing on the terms, and exchanging layouts.

use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::link::{GUEST_PORT, HOST_PORT, Link, Role, read_port, require_network};
use super::peer::{LayoutReply, Peer};
use super::waiting::{find_kept_game, handle_departure, handle_error, show_notices, wait_for_peer};
use super::wire::{GameTerms, Message, Ticket};
use crate::basics::{BySide, Humans, Locale, Say, phrase, tr};
use crate::console::{
    BadFlag, Console, Flag, FlagInfo, FlagValue, Options, Scope, Session, Source, Stop,
    cannot_go_with,
};
use crate::junqi::layout::Layout;
use crate::junqi::rules::Junqi;
use crate::system::text::escape;

/// How long a guest at a terminal waits for the host's answer before it lets the user set up.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(1);
/// The timeout for a guest that has a kept game. A host takes a moment to miss a killed guest.
const ANSWER_TIMEOUT_WITH_KEPT_GAME: Duration = Duration::from_secs(4);

/// These flags must come after the game's others, which set the terms.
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

/// A port's flag sets nothing by itself: the flag that it `needs` reads it.
fn only_beside(value: &FlagValue, needs: &str) -> Result<(), BadFlag> {
    if value.other_flag(needs).is_some() {
        return Ok(());
    }
    let flag = &value.flag;
    let cause = tr!(value.locale, "{flag} needs --{needs}", "{flag} 需要和 --{needs} 一起使用");
    Err(BadFlag::Unreadable(cause))
}

/// Takes one end of a network game, for `--host` or `--join`. `read_role` reads that flag's
/// address, and the flag called `port_flag` has the second port.
fn go_online(
    options: &mut Options<Junqi>,
    value: &FlagValue,
    read_role: fn(&str, u16, Locale) -> Result<Role, String>,
    port_flag: &str,
) -> Result<(), BadFlag> {
    let flag = &value.flag;
    let locale = value.locale;
    let is_kept_game = options.own.state.resume_info.is_some();
    if !is_kept_game {
        if value.source != Source::NewGame {
            return Err(cannot_go_with(flag, "--load", locale).into());
        }
        if value.other_flag("host").is_some() && value.other_flag("join").is_some() {
            return Err(cannot_go_with(flag, "--join", locale).into());
        }
    }

    let port = match value.other_flag(port_flag) {
        Some(text) => read_port(&text.to_string_lossy(), locale)?,
        None => GUEST_PORT,
    };
    let role = read_role(&value.text.to_string_lossy(), port, locale)?;
    let own = role.side();
    if value.other_flag("play").is_some() && options.humans.includes(!own) {
        let cause = tr!(
            locale,
            "at this end, --play can only be {own} or none",
            "联机时只能下自己这一方，--play 只能是 {own} 或 none"
        );
        return Err(cause.into());
    }

    let Some(kept) = &mut options.own.state.resume_info else {
        open_socket(options, role, None, locale)?;
        return Ok(());
    };
    // A kept game may go on at another address, but only from the same end.
    if kept.role.side() != own {
        let side = kept.role.side().say(locale);
        let cause = tr!(
            locale,
            "you are {side} in this game, so {flag} cannot be used",
            "这局棋你是{side}，不能使用 {flag}"
        );
        return Err(cause.into());
    }
    kept.role = role;
    Ok(())
}

/// Asks for a host's address and ports, as the coursework does. A bad answer is rejected, and
/// gives `None`.
pub(crate) fn ask_to_host(console: &mut Console) -> Result<Option<Role>, Stop> {
    let locale = console.locale;
    let question = tr!(
        locale,
        "Listen on (0.0.0.0:{HOST_PORT} admits other machines)",
        "监听地址（0.0.0.0:{HOST_PORT} 允许其他电脑加入）"
    );
    let address = ask_address(console, &question, &HOST_PORT.to_string())?;
    let question = tr!(
        locale,
        "The guest's port, if it runs the original program",
        "对方端口（对方用原版程序时才需要）"
    );
    let port = ask_address(console, &question, &GUEST_PORT.to_string())?;
    let role = read_port(&port, locale).and_then(|port| Role::host(&address, port, locale));
    Ok(accept_or_reject(console, role))
}

/// Asks a guest for the host's address and its own port, as [`ask_to_host`] asks a host.
pub(crate) fn ask_to_join(console: &mut Console) -> Result<Option<Role>, Stop> {
    let locale = console.locale;
    let question = tr!(locale, "The host's address and port", "主机地址和端口");
    let address = ask_address(console, &question, &format!("127.0.0.1:{HOST_PORT}"))?;
    let question = tr!(locale, "Your own port", "本机端口");
    let port = ask_address(console, &question, &GUEST_PORT.to_string())?;
    let role = read_port(&port, locale).and_then(|port| Role::guest(&address, port, locale));
    Ok(accept_or_reject(console, role))
}

/// Asks for an address or a port. An empty line takes the `usual` one.
fn ask_address(console: &mut Console, question: &str, usual: &str) -> Result<String, Stop> {
    let answer = console.ask_or(question, usual)?.unwrap_or(usual.to_owned());
    if !console.at_terminal() {
        // No terminal has shown the answer, so it is echoed as a script's other lines are.
        console.say(escape(&answer));
    }
    // A Chinese input method types `。` for a dot.
    Ok(answer.replace('。', "."))
}

fn accept_or_reject(console: &mut Console, role: Result<Role, String>) -> Option<Role> {
    if let Err(cause) = &role {
        console.reject(cause);
    }
    role.ok()
}

/// Opens the socket for a new game or the one on a `ticket`, and gives this end its side.
pub(crate) fn open_socket(
    options: &mut Options<Junqi>,
    mut role: Role,
    ticket: Option<Ticket>,
    locale: Locale,
) -> Result<Rc<RefCell<Peer>>, String> {
    require_network(locale)?;
    let terms = GameTerms { variant: options.start.variant(), open: options.own.open };
    let link = Link::open(role, terms, ticket).map_err(|error| cannot_use(role, error, locale))?;
    // The system may have chosen the port.
    let bound = link.address().map_err(|error| cannot_use(role, error, locale))?;
    match &mut role {
        Role::Host { address, .. } => *address = bound,
        Role::Guest { port, .. } => *port = bound.port(),
    }
    if options.humans != Humans::Neither {
        options.humans = Humans::One(role.side());
    }
    options.watched = role.side();
    let peer = Rc::new(RefCell::new(Peer::new(link, role, terms)));
    options.own.state.peer = Some(Rc::clone(&peer));
    Ok(peer)
}

fn cannot_use(role: Role, error: io::Error, locale: Locale) -> String {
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

/// Before a network game, waits for a peer unless there is one already. If one connects, gives
/// the words that say so.
pub(crate) fn await_connection(
    session: &mut Session<Junqi>,
    peer: &mut Peer,
) -> Result<Option<String>, Stop> {
    let locale = session.locale();
    peer.link.drop_ticket();
    if peer.agreed_terms.is_some() {
        return Ok(None);
    }
    show_notices(&mut session.console, peer);
    session.say(waiting_words(peer.own_role, locale));
    let peer_side = peer.side();
    if session.options.own.given_layouts[peer_side].take().is_some() {
        session.say(tr!(
            locale,
            "--{peer_side} is not used: that side sets up its own pieces.",
            "--{peer_side} 不起作用：那一方由对方自己布阵。"
        ));
    }

    // The original program answers only once it has set up. A person need not wait for that.
    let is_guest = matches!(peer.own_role, Role::Guest { .. });
    if is_guest && session.console.at_terminal() && !host_answers_soon(session, peer)? {
        session.say(tr!(
            locale,
            "No answer yet. You can set up meanwhile.",
            "对方还没有回应，可以先布阵。"
        ));
        return Ok(None);
    }
    agree_on_terms(session, peer)
}

fn waiting_words(role: Role, locale: Locale) -> String {
    match role {
        Role::Host { address, .. } if address.ip().is_loopback() => tr!(
            locale,
            "Waiting for a guest on {address}, from this machine only.\nTo open the game to other machines, use --host 0.0.0.0:{}",
            "正在 {address} 等待对方加入（仅限本机）。\n要让其他电脑加入，请使用 --host 0.0.0.0:{}",
            address.port()
        ),
        Role::Host { address, .. } => {
            tr!(locale, "Waiting for a guest on {address}.", "正在 {address} 等待对方加入。")
        }
        Role::Guest { host, .. } => {
            tr!(
                locale,
                "Joining {host}; waiting for its answer.",
                "正在加入 {host}，等待对方回应。"
            )
        }
    }
}

fn host_answers_soon(session: &mut Session<Junqi>, peer: &Peer) -> Result<bool, Stop> {
    session.console.flush()?;
    let has_kept_game =
        find_kept_game(session, |kept| matches!(kept.role, Role::Guest { .. })).is_some();
    let timeout = if has_kept_game { ANSWER_TIMEOUT_WITH_KEPT_GAME } else { ANSWER_TIMEOUT };
    let started = Instant::now();
    while !peer.has_answered() && started.elapsed() < timeout {
        peer.link.wait_briefly();
    }
    Ok(peer.has_answered())
}

/// Waits until the terms are known, takes them into the options, and gives them in words.
fn agree_on_terms(session: &mut Session<Junqi>, peer: &mut Peer) -> Result<Option<String>, Stop> {
    let locale = session.locale();
    let Some(agreed) = wait_for_peer(session, peer, |peer, _| peer.poll_terms())? else {
        return Ok(None);
    };
    session.options.start = session.options.start.restarted(agreed.variant);
    session.options.own.open = agreed.open;

    let terms = agreed.say(locale);
    let words = if peer.is_other_program() {
        tr!(
            locale,
            "Connected to another program: {terms}.\nIt does not repeat lost datagrams, or say when it leaves.",
            "已连接，对方用的是别的程序：{terms}。\n该程序丢包后不会重发，退出时也不会通知这边。"
        )
    } else if agreed == peer.own_terms {
        tr!(locale, "Connected: {terms}.", "已连接：{terms}。")
    } else {
        tr!(locale, "Connected, on the host's terms: {terms}.", "已连接，采用主机的设置：{terms}。")
    };
    Ok(Some(words))
}

/// Sends this end's layout, and waits for the peer's. A peer that takes another's place gets it too.
pub(crate) fn exchange_layouts(
    session: &mut Session<Junqi>,
    peer: &mut Peer,
    layouts: &mut BySide<Layout>,
) -> Result<(), Stop> {
    let locale = session.locale();
    let peer_side = peer.side();
    session.say(tr!(locale, "Waiting for {}'s layout...", "等待{}布阵……", peer_side.say(locale)));
    while session.next.is_none() {
        if peer.agreed_terms.is_none() {
            if let Some(connected) = agree_on_terms(session, peer)? {
                session.say(connected);
            }
            continue;
        }
        if let Role::Host { .. } = peer.own_role {
            peer.link.send(Message::BeginLayout);
        }
        peer.send_layout(&layouts[!peer_side]);
        match wait_for_peer(session, peer, |peer, _| peer.poll_layout())? {
            Some(LayoutReply::Received(layout)) => {
                layouts[peer_side] = layout;
                peer.issue_ticket(*layouts);
                break;
            }
            Some(LayoutReply::PeerLeft) => handle_departure(session, peer),
            Some(LayoutReply::PeerReplaced) | None => {}
        }
    }
    Ok(())
}

/// Whether the peer left, or refused to play, while a person was typing. A script hears from its
/// peer only when it waits for it, so that every run prints the same.
pub(crate) fn has_peer_gone(session: &Session<Junqi>) -> bool {
    let Some(peer) = &session.options.own.state.peer else { return false };
    session.console.at_terminal() && peer.borrow().has_left() != Ok(false)
}

/// Ends the session, if the peer has left or refused to play.
pub(crate) fn leave_if_peer_has_gone(session: &mut Session<Junqi>) -> Result<(), Stop> {
    let Some(peer) = session.options.own.state.peer.clone() else { return Ok(()) };
    let peer = peer.borrow();
    match peer.has_left() {
        Ok(false) => {}
        Ok(true) => handle_departure(session, &peer),
        Err(error) => handle_error(session, &peer, error)?,
    }
    Ok(())
}
