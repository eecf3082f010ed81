//! Meeting the peer of a network game, and waiting for it.

use std::cell::RefCell;
use std::io::ErrorKind;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::exchange::News;
use super::link::Link;
use super::remote::Remote;
use super::role::Role;
use super::trouble::Trouble;
use super::wire::{Message, Terms};
use crate::basics::{BySide, Humans, Locale, Say, Side, capital, tr};
use crate::console::{Console, Next, Options, Session, Stop};
use crate::junqi::layout::Layout;
use crate::junqi::rules::Junqi;

/// How long a guest at a terminal waits for an answer before it lets the user set up.
const FIRST_ANSWER: Duration = Duration::from_secs(1);
/// After this long without a word from a peer that has no heartbeat, the user is told.
const LONG_WAIT: Duration = Duration::from_secs(30);

/// Opens the socket, or says why it cannot be opened.
pub(crate) fn open_socket(
    options: &mut Options<Junqi>,
    role: Role,
    locale: Locale,
) -> Result<(), String> {
    let (link, address) = match role {
        Role::Host { address, peer_port } => {
            (Link::host(address, peer_port, terms(options)), address)
        }
        Role::Guest { host, port } => (Link::guest(host, port), host),
    };
    let link = link.map_err(|error| {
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
    })?;
    let own = role.side();
    if options.humans != Humans::Neither {
        options.humans = Humans::One(own);
    }
    options.own.peer = Some(Rc::new(RefCell::new(Remote::new(link, !own, terms(options)))));
    (options.watched, options.own.role) = (own, Some(role));
    Ok(())
}

/// Before the first game over the network, waits for the peer.
pub(crate) fn greet_peer(session: &mut Session<Junqi>) -> Result<(), Stop> {
    let Some(peer) = session.options.own.peer.clone() else { return Ok(()) };
    // A network game cannot be resumed.
    session.slot = None;
    let (options, remote) = (&mut session.options, &mut *peer.borrow_mut());
    let Some(role) = options.own.role.take() else { return Ok(()) };
    let (locale, own) = (session.console.locale, role.side());
    let address = remote.link.address().map_err(|error| Stop::Failed(error.say(locale)))?;
    let waiting = match role {
        Role::Host { .. } if address.ip().is_loopback() => tr!(
            locale,
            "Waiting for a guest on {address}, from this machine only.\nTo open the game to other machines, use --host 0.0.0.0:{}",
            "正在 {address} 等待对方加入（仅限本机）。\n要让其他电脑加入，请使用 --host 0.0.0.0:{}",
            address.port()
        ),
        Role::Host { .. } => {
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
    if let Some(notices) = session.console.notices() {
        remote.link.watch(move |news| {
            notice(news, !own, locale).into_iter().for_each(|notice| notices.show(&notice))
        });
    }
    session.console.say(waiting);
    if options.own.layouts[!own].take().is_some() {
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
        let due = Instant::now() + FIRST_ANSWER;
        while !remote.is_answered() && Instant::now() < due {
            remote.idle();
        }
        if !remote.is_answered() {
            session.console.say(tr!(
                locale,
                "No answer yet. You can set up meanwhile.",
                "对方还没有回应，可以先布阵。"
            ));
            return Ok(());
        }
    }
    agree(&mut session.console, remote, options)
}

/// Sends this end's layout, and waits for the peer's.
pub(crate) fn exchange_layouts(
    session: &mut Session<Junqi>,
    remote: &mut Remote,
    layouts: &mut BySide<Layout>,
) -> Result<(), Stop> {
    let (locale, away) = (session.locale(), remote.side());
    session.say(tr!(locale, "Waiting for {}'s layout...", "等待{}布阵……", away.say(locale)));
    if !remote.has_met() {
        agree(&mut session.console, remote, &mut session.options)?;
    }
    remote.send_layout(&layouts[!away]);
    match wait_for(&mut session.console, remote, Remote::hear_layout)? {
        Some(layout) => layouts[away] = layout,
        None => peer_left(session),
    }
    Ok(())
}

/// Whether the peer left while a person was typing. A script hears its peer only when it
/// waits for it, and so repeats.
pub(crate) fn peer_has_gone(session: &mut Session<Junqi>) -> Result<bool, Stop> {
    let peer = session.options.own.peer.as_ref().filter(|_| session.console.at_terminal());
    let Some(gone) = peer.and_then(|peer| peer.borrow().departure()) else { return Ok(false) };
    trust(gone, &mut session.console)?;
    peer_left(session);
    Ok(true)
}

/// Waits until the terms are known, and takes them into the options.
fn agree(
    console: &mut Console,
    remote: &mut Remote,
    options: &mut Options<Junqi>,
) -> Result<(), Stop> {
    let (locale, asked) = (console.locale, terms(options));
    let agreed = wait_for(console, remote, Remote::meet)?;
    (options.start, options.own.open) = (options.start.restarted(agreed.variant), agreed.open);
    console.say(match (remote.has_heartbeat(), agreed == asked) {
        (true, true) => tr!(locale, "Connected: {}.", "已连接：{}。", agreed.say(locale)),
        (true, false) => tr!(locale, "Connected, on the host's terms: {}.", "已连接，按主机的设置：{}。", agreed.say(locale)),
        (false, _) => tr!(
            locale,
            "Connected to another program: {}.\nIt does not repeat lost datagrams, or say when it leaves.",
            "已连接到其他程序：{}。\n它不会重发丢失的数据，离开时也不会通知。",
            agreed.say(locale)
        ),
    });
    Ok(())
}

/// What ended a wait.
pub(super) enum Waited<T> {
    Heard(T),
    /// At a terminal, the user typed this.
    Line(String),
}

/// Waits until `listen` hears something from the peer, or a person types a line.
pub(super) fn wait<T>(
    console: &mut Console,
    peer: &mut Remote,
    listen: impl Fn(&mut Remote) -> Option<Result<T, Trouble>>,
) -> Result<Waited<T>, Stop> {
    let locale = console.locale;
    let mut reminder = Some(Instant::now() + LONG_WAIT);
    loop {
        console.flush()?;
        if let Some(heard) = listen(peer) {
            return trust(heard, console).map(Waited::Heard);
        }
        if console.line_is_waiting() {
            let line = console.ask_freely("> ".to_owned())?;
            if !line.is_empty() {
                return Ok(Waited::Line(line));
            }
        }
        if reminder.take_if(|due| !peer.has_heartbeat() && Instant::now() > *due).is_some() {
            console.say(tr!(
                locale,
                "The other program has been silent for a while: it may be thinking, or gone.\nStill waiting; Ctrl-C leaves.",
                "对方程序很久没有消息：可能在思考，也可能已经离开。\n继续等待；按 Ctrl-C 退出。"
            ));
        }
        peer.idle();
    }
}

/// Waits before a game has begun, when `quit` is the only thing to type.
fn wait_for<T>(
    console: &mut Console,
    remote: &mut Remote,
    listen: impl Fn(&mut Remote) -> Option<Result<T, Trouble>>,
) -> Result<T, Stop> {
    loop {
        match wait(console, remote, &listen)? {
            Waited::Heard(heard) => return Ok(heard),
            Waited::Line(_) => console.error(&tr!(
                console.locale,
                "only quit works while waiting",
                "等待时只能输入“退出”"
            )),
        }
    }
}

/// A peer that breaks the rules or falls silent ends the run.
pub(super) fn trust<T>(heard: Result<T, Trouble>, console: &mut Console) -> Result<T, Stop> {
    heard.map_err(|trouble| {
        let blame = tr!(console.locale, "the other player broke the rules: ", "对方违反了规则：");
        let blame = if trouble == Trouble::Silent { "" } else { &blame };
        console.error(&format!("{blame}{}", trouble.say(console.locale)));
        Stop::Failed(tr!(console.locale, "the network game was broken off", "联机对局已中断"))
    })
}

/// Says that the peer has left, and so ends the network game.
pub(super) fn peer_left(session: &mut Session<Junqi>) {
    session.say(has_left(session.locale()));
    session.next = Some(Next::Back);
}

fn has_left(locale: Locale) -> String {
    tr!(locale, "The other player has left.", "对方已经离开。")
}

fn terms(options: &Options<Junqi>) -> Terms {
    Terms { variant: options.start.variant(), open: options.own.open }
}

/// What a person who is at the prompt should hear of at once.
fn notice(news: &News, peer: Side, locale: Locale) -> Option<String> {
    let who = capital(&peer.say(locale));
    let what = match news {
        News::Silence => capital(&Trouble::Silent.say(locale)) + &tr!(locale, ".", "。"),
        News::Message(Message::Leave) => has_left(locale),
        News::Message(Message::Reset) => {
            return Some(tr!(
                locale,
                "{who} has gone on to a new game; Enter or y follows.",
                "{who}已开始新的一局；按回车或回答“是”加入。"
            ));
        }
        News::Message(Message::Over(Some(winner))) if *winner != peer => {
            tr!(locale, "{who} concedes.", "{who}认输了。")
        }
        News::Message(_) => return None,
    };
    Some(tr!(locale, "{what} Press Enter.", "{what}请按回车。"))
}
