//! Waiting for the peer, and what the user is told meanwhile.
//!
//! A person waits at a prompt, which the link wakes. A script is read only when it has something
//! to decide, so that every run of it prints the same.

use std::time::{Duration, Instant};

use super::game::message::Message;
use super::link::Link;
use super::link::endpoint::PeerStatus;
use crate::basics::{Locale, Say, Side, phrase, tr};
use crate::console::{
    CommandSpec, Next, NextInput, ParsedLine, Playable, Prompt, RESIGN, Session, Stop, Takes, Wake,
    YES, ask_and_keep_time, ask_for_move_until, prompt_for_move,
};
use crate::system::text::{capital, escape};

/// A script cannot decide to leave, so it waits only this long for a peer that has fallen silent.
const SCRIPT_TIMEOUT: Duration = Duration::from_secs(300);
/// How long a script sleeps before it looks at the time again.
pub(super) const MOMENT: Duration = Duration::from_millis(50);

/// The one command that works before, during and after a game.
pub(super) const SAY: CommandSpec = CommandSpec::new(&["say"], &["说", "聊天"])
    .takes(Takes::Text, phrase!("TEXT", "文字"))
    .help(phrase!("send a line to the other player", "给对方发一句话"));

/// Waits until the link has more changes than were `seen`, or only a moment. A person can quit
/// meanwhile, or give up a kept game.
pub(crate) fn wait_before_game<G: Playable>(
    session: &mut Session<G>,
    link: &Link,
    seen: u64,
) -> Result<(), Stop> {
    if let Some(line) = ask_while_waiting(session, link, seen)? {
        answer_while_waiting(session, &line);
    }
    Ok(())
}

/// Waits as [`wait_before_game`] does, and gives any line that a person types.
pub(super) fn ask_while_waiting<G: Playable>(
    session: &mut Session<G>,
    link: &Link,
    seen: u64,
) -> Result<Option<ParsedLine>, Stop> {
    let mut prompt = Prompt::new("> ".to_owned());
    prompt.commands.extend([RESIGN.unlisted(), SAY.unlisted()]);
    wait_at(session, &prompt, link, seen, &|| false)
}

/// Deals with a line that was typed while there is no game to play yet.
pub(super) fn answer_while_waiting<G: Playable>(session: &mut Session<G>, line: &ParsedLine) {
    let locale = session.locale();
    if session.is_new {
        session.console.error(&tr!(
            locale,
            "the game has not begun: wait for the other player, or type quit",
            "对局还没有开始：请等待对方，或输入“退出”"
        ));
    } else if line.is(RESIGN) {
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

/// Waits for the peer in a game, until the link has more changes than were `seen` or `wake` says
/// so. A person may type a command meanwhile.
pub(crate) fn wait_in_game<G: Playable>(
    session: &mut Session<G>,
    link: &Link,
    seen: u64,
    wake: Wake,
) -> Result<NextInput, Stop> {
    let mut prompt = prompt_for_move(session);
    prompt.text = format!("{} ", waiting_words(session));
    Ok(wait_at(session, &prompt, link, seen, wake)?.into())
}

/// Says that the peer is to move. At a terminal, the prompt says that.
pub(crate) fn say_waiting<G: Playable>(session: &mut Session<G>) {
    if !session.console.at_terminal() {
        session.say(waiting_words(session));
    }
}

fn waiting_words<G: Playable>(session: &Session<G>) -> String {
    let locale = session.locale();
    let peer = (!session.options.watched).say(locale);
    tr!(locale, "Waiting for {peer}...", "等待{peer}走棋……")
}

/// Gets this end's move or command. The link wakes a person's prompt, but not a script's.
pub(crate) fn own_input<G: Playable>(
    session: &mut Session<G>,
    link: &Link,
    seen: u64,
) -> Result<NextInput, Stop> {
    if session.is_computers_turn() {
        return Ok(NextInput::ComputersMove);
    }
    let is_person = session.console.at_terminal();
    Ok(ask_for_move_until(session, &|| is_person && link.changes() != seen)?.into())
}

/// Waits as [`wait_in_game`] does, at any prompt. A script is not read, and only sleeps a moment.
fn wait_at<G: Playable>(
    session: &mut Session<G>,
    prompt: &Prompt,
    link: &Link,
    seen: u64,
    wake: Wake,
) -> Result<Option<ParsedLine>, Stop> {
    if session.console.at_terminal() {
        return ask_and_keep_time(session, prompt, &|| link.changes() != seen || wake());
    }
    session.console.flush()?;
    link.wait_for_change(seen, MOMENT);
    Ok(None)
}

/// Tells the user each time that the peer goes or comes back.
pub(super) struct StatusReporter {
    told: PeerStatus,
    since: Instant,
}

impl StatusReporter {
    pub fn new() -> StatusReporter {
        StatusReporter { told: PeerStatus::Connected, since: Instant::now() }
    }

    /// Says what has changed. A script gives up on a peer that stays away.
    pub fn report<G: Playable>(
        &mut self,
        session: &mut Session<G>,
        status: PeerStatus,
    ) -> Result<(), Stop> {
        let locale = session.locale();
        let is_script = !session.console.at_terminal();
        if is_script && status == PeerStatus::PutAway {
            leave_with_peer(session);
            return Ok(());
        }
        if status != self.told {
            if let Some(words) = status_words(status, locale) {
                session.say(words);
                self.told = status;
                self.since = Instant::now();
            }
        }
        let is_away = self.told != PeerStatus::Connected;
        if is_script && is_away && self.since.elapsed() > SCRIPT_TIMEOUT {
            let cause = tr!(
                locale,
                "the other player has been silent for {} seconds: the connection is lost",
                "对方已有 {} 秒没有回应，连接中断",
                SCRIPT_TIMEOUT.as_secs()
            );
            return Err(break_off(session, &cause));
        }
        Ok(())
    }
}

/// The words for a status, unless it is one that soon passes.
fn status_words(status: PeerStatus, locale: Locale) -> Option<String> {
    let words = match status {
        PeerStatus::Unheard | PeerStatus::Quiet => return None,
        PeerStatus::Connected => tr!(locale, "The other player is back.", "对方已重新连上。"),
        PeerStatus::Silent => tr!(
            locale,
            "The other player is not answering. The game waits for them; quit leaves.",
            "对方掉线了。重新连上后可以接着下；不想等就输入“退出”。"
        ),
        PeerStatus::PutAway => tr!(
            locale,
            "The other player has left, and has kept the game. It waits for their qipan resume; quit keeps it here too.",
            "对方已经离开，并保留了这局棋。等对方运行 qipan resume 就能接着下；输入“退出”，这边也会保留。"
        ),
        PeerStatus::InAnotherGame => tr!(
            locale,
            "The host answers, but not for this game. It must run qipan resume.",
            "主机有回应，但开着的不是这局棋。请对方运行 qipan resume。"
        ),
    };
    Some(words)
}

pub(super) fn peer_has_left(locale: Locale) -> String {
    tr!(locale, "The other player has left.", "对方已经离开。")
}

/// Says that the peer wants another game. Enter alone then agrees.
pub(crate) fn say_peer_has_gone_on<G: Playable>(session: &mut Session<G>) {
    let locale = session.locale();
    let who = capital(&(!session.options.watched).say(locale));
    session.say(tr!(
        locale,
        "{who} wants another game: press Enter or type y to play.",
        "{who}想再来一局：按回车或输入“是”加入。"
    ));
    session.console.let_enter_mean(YES);
}

/// Says that the peer has left, and so ends the network game.
pub(super) fn leave_with_peer<G: Playable>(session: &mut Session<G>) {
    session.say(peer_has_left(session.locale()));
    session.next = Some(Next::Back);
}

/// Prints why the game cannot go on, and gives what ends the run.
pub(super) fn break_off<G: Playable>(session: &mut Session<G>, cause: &str) -> Stop {
    session.console.error(cause);
    Stop::Failed(tr!(session.locale(), "the network game was broken off", "联机对局已中断"))
}

/// Breaks the game off because the peer has done what the rules forbid.
pub(crate) fn stop_for_foul<G: Playable>(session: &mut Session<G>, foul: &dyn Say) -> Stop {
    let locale = session.locale();
    let cause =
        tr!(locale, "the other player broke the rules: {}", "对方犯规：{}", foul.say(locale));
    break_off(session, &cause)
}

/// Prints a message of the peer's that changes nothing in the game.
pub(super) fn say_remark<G: Playable>(session: &mut Session<G>, sender: Side, message: &Message) {
    let locale = session.locale();
    let who = capital(&sender.say(locale));
    match message {
        Message::Say(text) => {
            // Only the terminal may break this line, so that no part of it passes for qipan's own.
            let line = tr!(locale, "{who} says: {}", "{who}说：{}", escape(text));
            session.console.say_unbroken(&line);
        }
        Message::Hint => {
            session.say(tr!(locale, "{who} has taken a hint.", "{who}看了电脑的提示。"));
        }
        _ => {}
    }
}
