//! Waiting for the peer, and what is done when something other than a move comes of it.

use std::time::{Duration, Instant};

use super::exchange::Presence;
use super::keeping::kept_game;
use super::notices::{has_left, presence_words};
use super::remote::Remote;
use super::role::Role;
use super::seat::Seat;
use super::trouble::Trouble;
use crate::basics::{Say, tr};
use crate::console::{FlagValues, Next, RESIGN, Session, Stop};
use crate::junqi::rules::Junqi;

/// After this long without a word from a peer that has no heartbeat, the user is told.
const LONG_WAIT: Duration = Duration::from_secs(30);
/// A script cannot decide to leave, so it waits only this long for a peer that has fallen silent.
const SCRIPTS_PATIENCE: Duration = Duration::from_secs(300);

/// What ended a wait.
pub(super) enum Waited<T> {
    Heard(T),
    /// At a terminal, the user typed this.
    Line(String),
    /// The session has something else to play next.
    Over,
}

/// Waits until `listen` hears something from the peer, or a person types a line.
pub(super) fn wait<T>(
    session: &mut Session<Junqi>,
    peer: &mut Remote,
    listen: impl Fn(&mut Remote, &Junqi) -> Option<Result<T, Trouble>>,
) -> Result<Waited<T>, Stop> {
    let locale = session.locale();
    let mut reminder = Some(Instant::now() + LONG_WAIT);
    let (mut presence, mut since) = (Presence::Here, Instant::now());
    while session.next.is_none() {
        session.console.flush()?;
        let heard = listen(peer, session.history.now());
        if presence != peer.presence {
            (presence, since) = (peer.presence, Instant::now());
            session.say(presence_words(presence, locale));
        }
        let is_lost = presence != Presence::Here
            && !session.console.at_terminal()
            && since.elapsed() > SCRIPTS_PATIENCE;
        match heard.or(is_lost.then_some(Err(Trouble::Silent(SCRIPTS_PATIENCE)))) {
            Some(Ok(heard)) => return Ok(Waited::Heard(heard)),
            Some(Err(trouble)) => deal_with(trouble, session, peer)?,
            None => peer.link.idle(),
        }
        if let Some(line) = session.console.line_typed_meanwhile()? {
            return Ok(Waited::Line(line));
        }
        if reminder.take_if(|due| !peer.has_heartbeat() && Instant::now() > *due).is_some() {
            session.say(tr!(
                locale,
                "The other program has been silent for a while: it may be thinking, or gone.\nStill waiting; Ctrl-C leaves.",
                "对方程序很久没有动静：可能还在思考，也可能已经离开。\n继续等待中，按 Ctrl-C 可以退出。"
            ));
        }
    }
    Ok(Waited::Over)
}

/// Waits before a game is under way, when there is nothing to do but leave or give it up.
/// Gives `None` if the session has something else to play next.
pub(super) fn wait_for<T>(
    session: &mut Session<Junqi>,
    peer: &mut Remote,
    listen: impl Fn(&mut Remote, &Junqi) -> Option<Result<T, Trouble>>,
) -> Result<Option<T>, Stop> {
    let locale = session.locale();
    loop {
        let line = match wait(session, peer, &listen)? {
            Waited::Heard(heard) => return Ok(Some(heard)),
            Waited::Over => return Ok(None),
            Waited::Line(line) => line,
        };
        let resigns = session.parse_line(&line).is_ok_and(|it| it.is(RESIGN));
        match (session.is_new, resigns) {
            (true, _) => session.console.error(&tr!(
                locale,
                "only quit works while waiting",
                "等待时只能输入“退出”"
            )),
            (false, false) => session.console.error(&tr!(
                locale,
                "while waiting, quit keeps this game and resign gives it up",
                "等待时只能输入“退出”（保留这局棋）或“认输”（放弃这局棋）"
            )),
            (false, true) => {
                session.autosave.iter_mut().for_each(|slot| slot.clear());
                session.say(tr!(locale, "The game is given up.", "已放弃这局棋。"));
                session.next = Some(Next::Back);
            }
        }
    }
}

/// A peer that waits to go on with a game that is kept here gets it. Most else ends the run.
pub(super) fn deal_with(
    trouble: Trouble,
    session: &mut Session<Junqi>,
    peer: &Remote,
) -> Result<(), Stop> {
    let locale = session.locale();
    if let Trouble::Busy(Some(fingerprint)) = trouble {
        let is_it = |seat: Seat| {
            seat.ticket.fingerprint == fingerprint && seat.role.side() == peer.role.side()
        };
        session.next = kept_game(session, is_it);
        // The address that was given just now is the one that works.
        let address = match peer.role {
            Role::Host { address, .. } => FlagValues::one("host", address.to_string()),
            Role::Guest { host, .. } => FlagValues::one("join", host.to_string()),
        };
        match (&mut session.next, peer.role) {
            (Some(Next::Play(game, _)), _) => {
                return game.set(&address, locale).map_err(|bad| Stop::Failed(bad.into()));
            }
            (_, Role::Host { .. }) => {
                session.say(tr!(
                    locale,
                    "A guest asked to go on with a game that is not kept here. Still waiting.",
                    "有人想接着下一局棋，但本机没有那局棋的存档。继续等待中。"
                ));
                return Ok(());
            }
            (_, Role::Guest { .. }) => {}
        }
    }
    let blame = tr!(locale, "the other player broke the rules: ", "对方犯规：");
    let blame = if trouble.is_a_foul() { &blame } else { "" };
    session.console.error(&format!("{blame}{}", trouble.say(locale)));
    Err(Stop::Failed(match trouble {
        Trouble::Busy(_) => tr!(locale, "the game could not be joined", "未能加入对局"),
        _ => tr!(locale, "the network game was broken off", "联机对局已中断"),
    }))
}

/// Says that the peer has left, and so ends the network game.
pub(super) fn peer_left(session: &mut Session<Junqi>, peer: &Remote) {
    let locale = session.locale();
    session.say(has_left(locale));
    if peer.link.is_kept() && !session.history.moves().is_empty() {
        session.say(tr!(
            locale,
            "The game is kept: to go on with it, both of you run qipan resume.",
            "这局棋已保留：双方都运行 qipan resume 就能接着下。"
        ));
    }
    session.next =
        session.next.take().filter(|it| !matches!(it, Next::NewGame)).or(Some(Next::Back));
}
