//! Meeting the peer of a network game, and exchanging layouts with it.

use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::keeping::kept_game;
use super::link::Link;
use super::notices::watch;
use super::remote::Remote;
use super::role::{Role, require_network};
use super::waiting::{deal_with, peer_left, wait_for};
use super::wire::{Message, Terms, Ticket};
use crate::basics::{BySide, Humans, Locale, Say, Side, tr};
use crate::console::{Options, Session, Stop};
use crate::junqi::layout::Layout;
use crate::junqi::rules::Junqi;

/// How long a guest at a terminal waits for an answer before it lets the user set up.
const FIRST_ANSWER: Duration = Duration::from_secs(1);
/// The same, if the host may be waiting for it: it takes a moment to miss a guest that was killed.
const FIRST_ANSWER_AGAIN: Duration = Duration::from_secs(4);

/// Opens the socket for a new game or the one on a `ticket`, or says why it cannot be opened.
pub(crate) fn open_socket(
    options: &mut Options<Junqi>,
    mut role: Role,
    ticket: Option<Ticket>,
    locale: Locale,
) -> Result<Rc<RefCell<Remote>>, String> {
    require_network(locale)?;
    let (Role::Host { address, .. } | Role::Guest { host: address, .. }) = role;
    let refusal = |error: io::Error| {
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
    };
    let wishes = Terms { variant: options.start.variant(), open: options.own.open };
    let link = Link::open(role, wishes, ticket).map_err(refusal)?;
    let bound = link.address().map_err(refusal)?;
    match &mut role {
        Role::Host { address, .. } => *address = bound,
        Role::Guest { port, .. } => *port = bound.port(),
    }
    if options.humans != Humans::Neither {
        options.humans = Humans::One(role.side());
    }
    let peer = Rc::new(RefCell::new(Remote::new(link, role, wishes)));
    (options.watched, options.own.peer) = (role.side(), Some(peer.clone()));
    Ok(peer)
}

/// Before a game over the network, waits for a peer unless there is one already.
pub(crate) fn greet_peer(session: &mut Session<Junqi>) -> Result<(), Stop> {
    let Some(peer) = session.options.own.peer.clone() else { return Ok(()) };
    let remote = &mut *peer.borrow_mut();
    remote.link.free_the_seat();
    if remote.agreed.is_some() {
        return Ok(());
    }
    let (locale, role, own) = (session.locale(), remote.role, remote.role.side());
    let waiting = match role {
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
    };
    watch(&mut session.console, remote);
    session.say(waiting);
    if session.options.own.layouts[!own].take().is_some() {
        session.console.say(tr!(
            locale,
            "--{} is not used: that side sets up its own pieces.",
            "--{} 不起作用：那一方由对方自己布阵。",
            !own
        ));
    }
    // The original program answers only once it has set up. A person need not wait for that.
    if own == Side::Green && session.console.at_terminal() {
        session.console.flush()?;
        let is_awaited = kept_game(session, |seat| seat.role.side() == own).is_some();
        let due = Instant::now() + if is_awaited { FIRST_ANSWER_AGAIN } else { FIRST_ANSWER };
        while !remote.is_answered() && Instant::now() < due {
            remote.link.idle();
        }
        if !remote.is_answered() {
            session.say(tr!(
                locale,
                "No answer yet. You can set up meanwhile.",
                "对方还没有回应，可以先布阵。"
            ));
            return Ok(());
        }
    }
    agree(session, remote)
}

/// Sends this end's layout, and waits for the peer's. A peer that takes another's place gets it too.
pub(crate) fn exchange_layouts(
    session: &mut Session<Junqi>,
    remote: &mut Remote,
    layouts: &mut BySide<Layout>,
) -> Result<(), Stop> {
    let (locale, away) = (session.locale(), remote.side());
    session.say(tr!(locale, "Waiting for {}'s layout...", "等待{}布阵……", away.say(locale)));
    while session.next.is_none() {
        if remote.agreed.is_none() {
            agree(session, remote)?;
            continue;
        }
        if away == Side::Green {
            remote.link.send(Message::BeginLayout);
        }
        remote.send_layout(&layouts[!away]);
        match wait_for(session, remote, |remote, _| remote.hear_layout())? {
            Some(Some(layout)) => {
                layouts[away] = layout;
                remote.begin(*layouts);
                break;
            }
            Some(None) if remote.agreed.is_some() => peer_left(session, remote),
            _ => {}
        }
    }
    Ok(())
}

/// Whether the peer left while a person was typing. A script hears its peer only when it
/// waits for it, and so repeats.
pub(crate) fn peer_has_gone(session: &Session<Junqi>) -> bool {
    let peer = session.options.own.peer.as_ref().filter(|_| session.console.at_terminal());
    peer.is_some_and(|peer| peer.borrow().departure().is_some())
}

/// Ends the session, in the way that the peer's departure calls for.
pub(crate) fn follow_peer_out(session: &mut Session<Junqi>) -> Result<(), Stop> {
    let Some(peer) = session.options.own.peer.clone() else { return Ok(()) };
    let remote = &*peer.borrow();
    match remote.departure() {
        Some(Err(trouble)) => return deal_with(trouble, session, remote),
        Some(Ok(())) => peer_left(session, remote),
        None => {}
    }
    Ok(())
}

/// Waits until the terms are known, and takes them into the options.
fn agree(session: &mut Session<Junqi>, remote: &mut Remote) -> Result<(), Stop> {
    let Some(agreed) = wait_for(session, remote, |remote, _| remote.meet())? else { return Ok(()) };
    let (locale, options) = (session.locale(), &mut session.options);
    (options.start, options.own.open) = (options.start.restarted(agreed.variant), agreed.open);
    session.say(match (remote.has_heartbeat(), agreed == remote.wishes) {
        (true, true) => tr!(locale, "Connected: {}.", "已连接：{}。", agreed.say(locale)),
        (true, false) => tr!(locale, "Connected, on the host's terms: {}.", "已连接，采用主机的设置：{}。", agreed.say(locale)),
        (false, _) => tr!(
            locale,
            "Connected to another program: {}.\nIt does not repeat lost datagrams, or say when it leaves.",
            "已连接，对方用的是别的程序：{}。\n该程序丢包后不会重发，退出时也不会通知这边。",
            agreed.say(locale)
        ),
    });
    Ok(())
}
