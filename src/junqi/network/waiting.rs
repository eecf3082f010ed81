//! Waiting for the peer at the prompt: what the user is told meanwhile, and how a wait ends badly.

use std::time::{Duration, Instant};

use super::endpoint::{PeerEvent, PeerStatus};
use super::link::{ResumeInfo, Role};
use super::peer::{Peer, PeerError, Polled};
use super::wire::Message;
use crate::basics::{Locale, Say, Side, tr};
use crate::console::{
    BOARD, CommandSpec, Console, FlagValues, NO, Next, RESIGN, Session, Stop, YES,
};
use crate::junqi::rules::Junqi;
use crate::system::text::capital;

/// After this long without a word from a peer that has no heartbeat, the user is told.
const REMINDER_AFTER: Duration = Duration::from_secs(30);
/// A script cannot decide to leave, so it waits only this long for a peer that has fallen silent.
const SCRIPT_TIMEOUT: Duration = Duration::from_secs(300);

/// What ended a wait.
pub(super) enum WaitResult<T> {
    Received(T),
    /// At a terminal, the user typed this line.
    Typed(String),
    /// The session has something else to play next.
    Cancelled,
}

/// Calls `poll` until it gets something from the peer, or until a person types a line.
pub(super) fn wait_for_peer_or_user<T>(
    session: &mut Session<Junqi>,
    peer: &mut Peer,
    poll: impl Fn(&mut Peer, &Junqi) -> Polled<T>,
) -> Result<WaitResult<T>, Stop> {
    let locale = session.locale();
    let started = Instant::now();
    let mut has_reminded = false;
    let mut status = PeerStatus::Connected;
    let mut status_since = started;
    while session.next.is_none() {
        session.console.flush()?;
        let polled = poll(peer, session.history.now());
        if peer.status != status {
            status = peer.status;
            status_since = Instant::now();
            session.say(status_words(status, locale));
        }
        let script_gives_up = !session.console.at_terminal()
            && status != PeerStatus::Connected
            && status_since.elapsed() > SCRIPT_TIMEOUT;
        match polled {
            Ok(Some(received)) => return Ok(WaitResult::Received(received)),
            Ok(None) if script_gives_up => {
                handle_error(session, peer, PeerError::Silent(SCRIPT_TIMEOUT))?;
            }
            Ok(None) => peer.link.wait_briefly(),
            Err(error) => handle_error(session, peer, error)?,
        }

        if let Some(line) = session.console.line_typed_meanwhile()? {
            return Ok(WaitResult::Typed(line));
        }
        if !has_reminded && peer.is_other_program() && started.elapsed() > REMINDER_AFTER {
            has_reminded = true;
            session.say(tr!(
                locale,
                "The other program has been silent for a while: it may be thinking, or gone.\nStill waiting; Ctrl-C leaves.",
                "对方程序很久没有动静：可能还在思考，也可能已经离开。\n继续等待中，按 Ctrl-C 可以退出。"
            ));
        }
    }
    Ok(WaitResult::Cancelled)
}

/// Waits before a game is under way, when the user can only leave or give the game up.
/// Gives `None` if the session has something else to play next.
pub(super) fn wait_for_peer<T>(
    session: &mut Session<Junqi>,
    peer: &mut Peer,
    poll: impl Fn(&mut Peer, &Junqi) -> Polled<T>,
) -> Result<Option<T>, Stop> {
    loop {
        match wait_for_peer_or_user(session, peer, &poll)? {
            WaitResult::Received(received) => return Ok(Some(received)),
            WaitResult::Cancelled => return Ok(None),
            WaitResult::Typed(line) => answer_line_while_waiting(session, &line),
        }
    }
}

/// The console has dealt with `quit` already. A kept game also takes `resign`.
fn answer_line_while_waiting(session: &mut Session<Junqi>, line: &str) {
    let locale = session.locale();
    if session.is_new {
        session.console.error(&tr!(
            locale,
            "only quit works while waiting",
            "等待时只能输入“退出”"
        ));
    } else if session.parse_line(line).is_ok_and(|parsed| parsed.is(RESIGN)) {
        if let Some(autosave) = &mut session.autosave {
            autosave.clear();
        }
        session.say(tr!(locale, "The game is given up.", "已放弃这局棋。"));
        session.next = Some(Next::Back);
    } else {
        session.console.error(&tr!(
            locale,
            "while waiting, quit keeps this game and resign gives it up",
            "等待时只能输入“退出”（保留这局棋）或“认输”（放弃这局棋）"
        ));
    }
}

/// An error ends the run, unless the peer only wants to go on with an earlier game.
pub(super) fn handle_error(
    session: &mut Session<Junqi>,
    peer: &Peer,
    error: PeerError,
) -> Result<(), Stop> {
    let locale = session.locale();
    if let PeerError::Busy(Some(fingerprint)) = error {
        if switch_to_kept_game(session, peer.own_role, fingerprint)? {
            return Ok(());
        }
        if let Role::Host { .. } = peer.own_role {
            session.say(tr!(
                locale,
                "A guest asked to go on with a game that is not kept here. Still waiting.",
                "有人想接着下一局棋，但本机没有那局棋的存档。继续等待中。"
            ));
            return Ok(());
        }
    }

    let mut cause = error.say(locale);
    if error.is_a_foul() {
        cause = tr!(locale, "the other player broke the rules: {cause}", "对方犯规：{cause}");
    }
    session.console.error(&cause);
    Err(Stop::Failed(match error {
        PeerError::Busy(_) => tr!(locale, "the game could not be joined", "未能加入对局"),
        _ => tr!(locale, "the network game was broken off", "联机对局已中断"),
    }))
}

/// Makes the game with this fingerprint the next to be played, if it is kept here.
fn switch_to_kept_game(
    session: &mut Session<Junqi>,
    role: Role,
    fingerprint: u64,
) -> Result<bool, Stop> {
    let locale = session.locale();
    session.next = find_kept_game(session, |kept| {
        kept.ticket.fingerprint == fingerprint && kept.role.side() == role.side()
    });
    let Some(Next::Play(game, _)) = &mut session.next else { return Ok(false) };
    // The address that was given just now is the one that works.
    let flag = if let Role::Host { .. } = role { "host" } else { "join" };
    let address = FlagValues::one(flag, role.host_address().to_string());
    game.set(&address, locale).map_err(|bad| Stop::Failed(bad.into()))?;
    Ok(true)
}

/// The newest kept network game that is `wanted`, ready to be played next. A script finds none.
pub(super) fn find_kept_game(
    session: &Session<Junqi>,
    wanted: impl Fn(ResumeInfo) -> bool,
) -> Option<Next> {
    if !session.console.at_terminal() {
        return None;
    }
    let is_wanted = |save: &str| ResumeInfo::in_save(save).is_some_and(&wanted);
    let (game, autosave) = session.catalogue.unfinished_where(session.locale(), is_wanted)?;
    Some(Next::Play(game, Some(autosave)))
}

/// Says that the peer has left, and so ends the network game.
pub(super) fn handle_departure(session: &mut Session<Junqi>, peer: &Peer) {
    let locale = session.locale();
    session.say(departure_words(locale));
    if peer.link.is_kept() && !session.history.moves().is_empty() {
        session.say(tr!(
            locale,
            "The game is kept: to go on with it, both of you run qipan resume.",
            "这局棋已保留：双方都运行 qipan resume 就能接着下。"
        ));
    }
    // There is nobody to play a new game with.
    if matches!(session.next, None | Some(Next::NewGame)) {
        session.next = Some(Next::Back);
    }
}

/// From now on, the peer's events are printed at once, above any prompt that is showing.
pub(super) fn show_notices(console: &mut Console, peer: &Peer) {
    let peer_side = peer.side();
    let locale = console.locale;
    let Some(notices) = console.notices() else { return };
    peer.link.on_event(move |event, is_in_game| {
        if let Some(notice) = notice_for(event, is_in_game, peer_side, locale) {
            notices.show(&notice.words, notice.enter_means.map(|spec| spec.english_name()));
        }
    });
}

/// What a person at the prompt is told of an event.
struct PeerNotice {
    words: String,
    /// The command that Enter alone stands for after those words.
    enter_means: Option<CommandSpec>,
}

fn notice_for(
    event: &PeerEvent,
    is_in_game: bool,
    peer_side: Side,
    locale: Locale,
) -> Option<PeerNotice> {
    let who = capital(&peer_side.say(locale));
    let press_enter = |what: String, command| PeerNotice {
        words: tr!(locale, "{what} Press Enter.", "{what}请按回车。"),
        enter_means: Some(command),
    };
    let notice = match *event {
        PeerEvent::Status(status) => {
            PeerNotice { words: status_words(status, locale), enter_means: None }
        }
        PeerEvent::Message(Message::Reset) if is_in_game => {
            PeerNotice { words: rematch_words(peer_side, locale), enter_means: Some(YES) }
        }
        PeerEvent::Message(Message::Over(Some(winner))) if is_in_game && winner != peer_side => {
            press_enter(tr!(locale, "{who} concedes.", "{who}认输了。"), BOARD)
        }
        PeerEvent::Message(Message::Move { .. }) if is_in_game => {
            press_enter(tr!(locale, "{who} has moved.", "{who}走棋了。"), BOARD)
        }
        PeerEvent::Message(Message::Leave) => press_enter(departure_words(locale), NO),
        PeerEvent::Busy(game) if peer_side == Side::Red => {
            let cause = capital(&PeerError::Busy(game).say(locale));
            press_enter(tr!(locale, "{cause}.", "{cause}。"), NO)
        }
        _ => return None,
    };
    Some(notice)
}

pub(super) fn rematch_words(peer_side: Side, locale: Locale) -> String {
    let who = capital(&peer_side.say(locale));
    tr!(
        locale,
        "{who} has gone on to a new game; Enter or y follows.",
        "{who}已开始新的一局，按回车或输入“是”加入。"
    )
}

fn status_words(status: PeerStatus, locale: Locale) -> String {
    match status {
        PeerStatus::Connected => tr!(locale, "The other player is back.", "对方已重新连上。"),
        PeerStatus::Silent => tr!(
            locale,
            "The other player is not answering. The game waits for them; quit leaves.",
            "对方掉线了。重新连上后可以接着下；不想等就输入“退出”。"
        ),
        PeerStatus::InAnotherGame => tr!(
            locale,
            "The host answers, but not for this game. It must run qipan resume.",
            "主机有回应，但开着的不是这局棋。请对方运行 qipan resume。"
        ),
    }
}

fn departure_words(locale: Locale) -> String {
    tr!(locale, "The other player has left.", "对方已经离开。")
}
