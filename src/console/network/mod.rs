//! The console's side of a network game: meeting the peer, and waiting for it.

mod role;

use std::io::ErrorKind;
use std::time::{Duration, Instant};

pub(crate) use role::{Role, read_port};

use super::dialogue::{Console, Stop};
use super::session::Next;
use super::words::{Say, Voice, capital, tr};
use crate::protocol::Peer;
use crate::protocol::udp::{Link, Message, News, Remote, Terms, Trouble};
use crate::settings::{Settings, Typed};
use crate::{Game, Side};

/// How long a guest at a terminal waits for an answer before it lets the user set up.
const FIRST_ANSWER: Duration = Duration::from_secs(1);
/// After this long without a word from a peer that has no heartbeat, the user is told.
const LONG_WAIT: Duration = Duration::from_secs(30);

/// A socket that is open, and waits to meet its peer.
pub(crate) struct Opened {
    link: Link,
    role: Role,
    settings: Settings,
}

/// Opens the socket, or says why it cannot be opened.
pub(crate) fn open(role: Role, settings: Settings, voice: Voice) -> Result<Box<Opened>, String> {
    let (link, address) = match role {
        Role::Host { address, peer_port } => {
            (Link::host(address, peer_port, terms(&settings)), address)
        }
        Role::Guest { host, port } => (Link::guest(host, port), host),
    };
    let link = link.map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::AddrInUse => {
                tr!(voice, "the port is already in use; choose another", "端口已被占用，请换一个")
            }
            ErrorKind::AddrNotAvailable => {
                tr!(voice, "it is not an address of this machine", "这不是本机的地址")
            }
            _ => error.say(voice),
        };
        tr!(voice, "cannot use {address}: {cause}", "无法使用 {address}：{cause}")
    })?;
    Ok(Box::new(Opened { link, role, settings }))
}

/// Waits for the peer, and gives it with the settings of a game against it.
pub(super) fn meet(console: &mut Console, opened: Opened) -> Result<(Remote, Settings), Stop> {
    let Opened { link, role, mut settings } = opened;
    let (voice, own) = (console.voice, role.side());
    let address = link.address().map_err(|error| Stop::Failed(error.say(voice)))?;
    let waiting = match role {
        Role::Host { .. } if address.ip().is_loopback() => tr!(
            voice,
            "Waiting for a guest on {address}, from this machine only.\nTo open the game to other machines, use --host 0.0.0.0:{}",
            "正在 {address} 等待对方加入（仅限本机）。\n要让其他电脑加入，请使用 --host 0.0.0.0:{}",
            address.port()
        ),
        Role::Host { .. } => {
            tr!(voice, "Waiting for a guest on {address}.", "正在 {address} 等待对方加入。")
        }
        Role::Guest { host, .. } => {
            tr!(voice, "Joining {host}; waiting for its answer.", "正在加入 {host}，等待对方回应。")
        }
    };
    if let Some(notices) = console.notices() {
        link.watch(move |news| {
            notice(news, !own, voice).into_iter().for_each(|notice| notices.show(&notice))
        });
    }
    console.say(waiting);
    if settings.typed != Typed::Neither {
        settings.typed = Typed::One(own);
    }
    if settings.layouts[!own].take().is_some() {
        console.say(tr!(
            voice,
            "--{} is not used: that side sets up its own pieces.",
            "--{} 不起作用：那一方由对方自己布阵。",
            !own
        ));
    }
    let mut remote = Remote::new(link, !own, terms(&settings));
    // The original program answers only once it has set up. A person need not wait for that.
    if own == Side::Green && console.at_terminal() {
        console.flush()?;
        let due = Instant::now() + FIRST_ANSWER;
        while !remote.is_answered() && Instant::now() < due {
            remote.idle();
        }
        if !remote.is_answered() {
            console.say(tr!(
                voice,
                "No answer yet. You can set up meanwhile.",
                "对方还没有回应，可以先布阵。"
            ));
            return Ok((remote, settings));
        }
    }
    agree(console, &mut remote, &mut settings)?;
    Ok((remote, settings))
}

/// Waits until the terms are known, and takes them into `settings`.
pub(super) fn agree(
    console: &mut Console,
    remote: &mut Remote,
    settings: &mut Settings,
) -> Result<(), Stop> {
    let (voice, asked) = (console.voice, terms(settings));
    let agreed = wait_for(console, remote, Remote::meet)?;
    (settings.junqi, settings.open) = (agreed.options, agreed.open);
    console.say(match (remote.has_heartbeat(), agreed == asked) {
        (true, true) => tr!(voice, "Connected: {}.", "已连接：{}。", agreed.say(voice)),
        (true, false) => tr!(voice, "Connected, on the host's terms: {}.", "已连接，按主机的设置：{}。", agreed.say(voice)),
        (false, _) => tr!(
            voice,
            "Connected to another program: {}.\nIt does not repeat lost datagrams, or say when it leaves.",
            "已连接到其他程序：{}。\n它不会重发丢失的数据，离开时也不会通知。",
            agreed.say(voice)
        ),
    });
    Ok(())
}

/// What ended a wait.
pub(super) enum Waited<T> {
    Heard(T),
    /// At a terminal, the user typed this.
    Typed(String),
}

/// Waits until `listen` hears something from the peer, or a person types a line.
pub(super) fn wait<G: Game, P: Peer<G> + ?Sized, T>(
    console: &mut Console,
    peer: &mut P,
    listen: impl Fn(&mut P) -> Option<Result<T, Trouble>>,
) -> Result<Waited<T>, Stop> {
    let voice = console.voice;
    let mut reminder = Some(Instant::now() + LONG_WAIT);
    loop {
        console.flush()?;
        if let Some(heard) = listen(peer) {
            return trust(heard, console).map(Waited::Heard);
        }
        if console.line_is_waiting() {
            let line = console.ask_freely("> ".to_owned())?;
            if !line.is_empty() {
                return Ok(Waited::Typed(line));
            }
        }
        if reminder.take_if(|due| !peer.has_heartbeat() && Instant::now() > *due).is_some() {
            console.say(tr!(
                voice,
                "The other program has been silent for a while: it may be thinking, or gone.\nStill waiting; Ctrl-C leaves.",
                "对方程序很久没有消息：可能在思考，也可能已经离开。\n继续等待；按 Ctrl-C 退出。"
            ));
        }
        peer.idle();
    }
}

/// Waits before a game has begun, when `quit` is the only thing to type.
pub(super) fn wait_for<T>(
    console: &mut Console,
    remote: &mut Remote,
    listen: impl Fn(&mut Remote) -> Option<Result<T, Trouble>>,
) -> Result<T, Stop> {
    loop {
        match wait(console, remote, &listen)? {
            Waited::Heard(heard) => return Ok(heard),
            Waited::Typed(_) => console.error(&tr!(
                console.voice,
                "only quit works while waiting",
                "等待时只能输入“退出”"
            )),
        }
    }
}

/// A peer that breaks the rules or falls silent ends the run.
pub(super) fn trust<T>(heard: Result<T, Trouble>, console: &mut Console) -> Result<T, Stop> {
    heard.map_err(|trouble| {
        console.error(&trouble.say(console.voice));
        Stop::Failed(tr!(console.voice, "the network game was broken off", "联机对局已中断"))
    })
}

/// Says that the peer has left, and so ends the network game.
pub(super) fn left(console: &mut Console) -> Next {
    console.say(has_left(console.voice));
    Next::Back
}

pub(super) fn not_over_the_network(voice: Voice) -> String {
    tr!(voice, "this is not allowed in a network game", "联机对局中不能这样做")
}

fn has_left(voice: Voice) -> String {
    tr!(voice, "The other player has left.", "对方已经离开。")
}

fn terms(settings: &Settings) -> Terms {
    Terms { options: settings.junqi, open: settings.open }
}

/// What a person who is at the prompt should hear of at once.
fn notice(news: &News, peer: Side, voice: Voice) -> Option<String> {
    let who = capital(&peer.say(voice));
    let what = match news {
        News::Silence => capital(&Trouble::Silent.say(voice)) + &tr!(voice, ".", "。"),
        News::Message(Message::Leave) => has_left(voice),
        News::Message(Message::Reset) => {
            return Some(tr!(
                voice,
                "{who} has gone on to a new game; Enter or y follows.",
                "{who}已开始新的一局；按回车或回答“是”加入。"
            ));
        }
        News::Message(Message::Over(Some(winner))) if *winner != peer => {
            tr!(voice, "{who} concedes.", "{who}认输了。")
        }
        News::Message(_) => return None,
    };
    Some(tr!(voice, "{what} Press Enter.", "{what}请按回车。"))
}
