//! The console's side of a network game: addresses, meeting, waiting, and saying what went wrong.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::time::{Duration, Instant};

use super::dialogue::{Console, Stop};
use super::session::Next;
use super::words::{Say, Voice, capital, quote, tr};
use crate::protocol::Peer;
use crate::protocol::udp::{HOST_PORT, Link, Message, News, Remote, SILENCE, Terms, Trouble};
use crate::settings::{Settings, Typed};
use crate::{Game, Side};

/// After this long without a word from a peer that has no heartbeat, the user is told.
const LONG_WAIT: Duration = Duration::from_secs(30);

/// Which end of a network game this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Host { address: SocketAddr, peer_port: u16 },
    Guest { host: SocketAddr, port: u16 },
}

impl Role {
    /// A host at `[ADDRESS:]PORT`. A bare port listens on this machine only.
    pub fn host(text: &str, peer_port: u16, voice: Voice) -> Result<Role, String> {
        Ok(Role::Host { address: read_address(text, voice)?, peer_port })
    }

    /// A guest of the host at `ADDRESS[:PORT]`.
    pub fn guest(text: &str, port: u16, voice: Voice) -> Result<Role, String> {
        let host = read_address(text, voice)?;
        if host.port() == 0 || host.ip().is_unspecified() {
            return Err(tr!(
                voice,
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

pub(crate) fn read_port(text: &str, voice: Voice) -> Result<u16, String> {
    text.parse().map_err(|_| {
        tr!(
            voice,
            "{} is not a port: use 1 to 65535",
            "{} 不是端口：请使用 1 到 65535",
            quote(text)
        )
    })
}

/// A port, an address or both. The address may be a machine's name.
fn read_address(text: &str, voice: Voice) -> Result<SocketAddr, String> {
    if let Ok(address) =
        text.parse().or_else(|_| text.parse().map(|ip: IpAddr| (ip, HOST_PORT).into()))
    {
        return Ok(address);
    }
    let (name, port) = match text.rsplit_once(':') {
        None if text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') => {
            ("", read_port(text, voice)?)
        }
        None => (text, HOST_PORT),
        Some((name, port)) => (name, read_port(port, voice)?),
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
            voice,
            "{} is not an address or a known machine; write it like 127.0.0.1:{HOST_PORT}",
            "{} 不是有效的地址或已知的主机名；请写成 127.0.0.1:{HOST_PORT} 的形式",
            quote(text)
        )
    })
}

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

/// Waits for the peer, and gives it with the settings that both ends now share.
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
    let asked = terms(&settings);
    let mut remote = Remote::new(link, !own, asked);
    let agreed = wait_for(console, &waiting, &mut remote, Remote::meet)?;
    (settings.junqi, settings.open) = (agreed.options, agreed.open);
    if settings.typed != Typed::Neither {
        settings.typed = Typed::One(own);
    }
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
    if settings.layouts[!own].take().is_some() {
        console.say(tr!(
            voice,
            "--{} is not used: that side sets up its own pieces.",
            "--{} 不起作用：那一方由对方自己布阵。",
            !own
        ));
    }
    Ok((remote, settings))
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
    waiting: &str,
    peer: &mut P,
    listen: impl Fn(&mut P) -> Option<Result<T, Trouble>>,
) -> Result<Waited<T>, Stop> {
    let voice = console.voice;
    console.say(waiting);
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
    waiting: &str,
    remote: &mut Remote,
    listen: impl Fn(&mut Remote) -> Option<Result<T, Trouble>>,
) -> Result<T, Stop> {
    loop {
        match wait(console, waiting, remote, &listen)? {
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
            return Some(tr!(voice, "{who} wants a new game.", "{who}想开始新的一局。"));
        }
        News::Message(Message::Over(Some(winner))) if *winner != peer => {
            tr!(voice, "{who} concedes.", "{who}认输了。")
        }
        News::Message(_) => return None,
    };
    Some(tr!(voice, "{what} Press Enter.", "{what}请按回车。"))
}

impl Say for Terms {
    fn say(&self, voice: Voice) -> String {
        let mut parts = vec![tr!(voice, "board {}", "{} 棋盘", self.options.board.name())];
        parts.push(match self.options.draw_after {
            0 => tr!(voice, "no draw rule", "不判和"),
            moves => tr!(
                voice,
                "a draw after {moves} moves without a fight",
                "连续 {moves} 步无交战判和"
            ),
        });
        parts.extend(self.options.flying_bombs.then(|| tr!(voice, "flying bombs", "炸弹可以拐弯")));
        parts.extend(self.open.then(|| tr!(voice, "all ranks open", "明棋")));
        parts.join(&tr!(voice, ", ", "，"))
    }
}

impl Say for Trouble {
    fn say(&self, voice: Voice) -> String {
        let how = match self {
            Trouble::Silent => {
                let seconds = SILENCE.as_secs();
                return tr!(
                    voice,
                    "the other player has been silent for {seconds} seconds: the connection is lost",
                    "对方已有 {seconds} 秒没有回应，连接中断"
                );
            }
            Trouble::NotItsPieces => tr!(
                voice,
                "its layout is not its own 25 pieces in its own home",
                "它的布局不是摆在自己阵地上的 25 个棋子"
            ),
            Trouble::Layout(bad) => {
                tr!(voice, "its layout is illegal: {}", "它的布局不合法：{}", bad.say(voice))
            }
            Trouble::SecondLayout => {
                tr!(voice, "it changed its layout during the game", "它在对局中更换了布局")
            }
            Trouble::OutOfTurn => tr!(voice, "it moved out of turn", "没有轮到它，它却走了棋"),
            Trouble::Move(chosen, illegal) => tr!(
                voice,
                "its move {chosen} is illegal: {}",
                "它的着法 {chosen} 不合法：{}",
                illegal.say(voice)
            ),
            Trouble::FalseReport(chosen) => {
                tr!(
                    voice,
                    "it reported the wrong piece or survivor for {chosen}",
                    "它报告的 {chosen} 的棋子或交战结果不对"
                )
            }
            Trouble::FalseClaim => tr!(
                voice,
                "it claimed a result that the game does not show",
                "它宣布的结果与棋局不符"
            ),
        };
        tr!(voice, "the other player broke the rules: {how}", "对方违反了规则：{how}")
    }
}
