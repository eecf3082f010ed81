//! From an open socket to the first move: finding the peer, the terms, and both ends' `ready`.

use std::time::{Duration, Instant};

use super::game::NetworkGame;
use super::game::message::Message;
use super::game::referee::Secret;
use super::kept::{NetworkSeat, find_kept_game};
use super::link::address::Role;
use super::link::endpoint::{PeerStatus, TurnedAway};
use super::link::wire::fingerprint;
use super::peer::Peer;
use super::terms::{describe_terms, take_terms, write_terms};
use super::waiting::{
    MOMENT, SAY, answer_while_waiting, ask_while_waiting, break_off, leave_with_peer, say_remark,
    stop_for_foul,
};
use crate::basics::{Locale, Seed, tr};
use crate::console::{
    FlagValues, Next, ParsedLine, Playable, Prompt, Session, Stop, WinsAndLosses,
};

/// How long a guest at a terminal waits for the host's answer before it lets the user set up.
const ANSWER_TIMEOUT: Duration = Duration::from_millis(1500);
/// The timeout for a guest that has a kept game. A host takes a moment to miss a killed guest.
const ANSWER_TIMEOUT_WITH_KEPT_GAME: Duration = Duration::from_secs(4);

/// How far the two ends have come towards a new game.
#[derive(Default)]
pub(super) struct Meeting {
    /// Whether [`Meeting::begin`] has done its work for this game.
    has_begun: bool,
    /// Whether the same two ends have played a game already.
    is_rematch: bool,
    /// Whether the host has sent its terms, or the guest has taken them.
    has_terms: bool,
    /// Whether this end has said `ready`, and what came with the peer's `ready`.
    is_ready: bool,
    peers_commitment: Option<String>,
    /// The line that says who has connected, until it has been shown.
    pub connection_words: Option<String>,
    /// Whether a program that speaks another protocol has become the session's peer.
    has_other_peer: bool,
    /// The unknown game that a guest last asked for.
    asked_for: Option<u64>,
}

impl Meeting {
    /// The meeting after a game.
    pub fn for_rematch<G: Playable>(peer: &mut Peer<G>, session: &mut Session<G>) -> Meeting {
        peer.link.with(|endpoint| endpoint.is_in_game = false);
        peer.stop_keeping(session, String::new());
        peer.send(&Message::Again);
        Meeting { is_rematch: true, ..Meeting::default() }
    }

    /// Waits until the user can set a game up. A guest at a terminal does not wait long.
    pub fn connect<G: Playable>(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<(), Stop> {
        self.begin(peer, session);
        if self.is_rematch || self.has_terms {
            return Ok(());
        }
        if !peer.is_host() && session.console.at_terminal() && !host_answers_soon(peer, session)? {
            session.say(tr!(
                session.locale(),
                "No answer yet. You can set up meanwhile.",
                "对方还没有回应，可以先布阵。"
            ));
            return Ok(());
        }
        self.wait_until(peer, session, |meeting| meeting.has_terms)?;
        Ok(())
    }

    /// Asks for a line while the user sets up. `None` means that the peer did something first.
    pub fn ask<G: Playable>(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
        prompt: &Prompt,
    ) -> Result<Option<ParsedLine>, Stop> {
        if !session.console.at_terminal() {
            return session.console.ask(prompt).map(Some);
        }
        let seen = peer.link.changes();
        if self.listen(peer, session)? {
            self.say_who_has_connected(session);
            return Ok(None);
        }
        let link = &*peer.link;
        session.console.ask_until(prompt, &|| link.changes() != seen)
    }

    fn say_who_has_connected<G: Playable>(&mut self, session: &mut Session<G>) {
        if let Some(words) = self.connection_words.take() {
            session.say(words);
        }
    }

    /// What is done once before each game, however often the layout step is started again.
    fn begin<G: Playable>(&mut self, peer: &mut Peer<G>, session: &mut Session<G>) {
        self.has_other_peer = false;
        if peer.has_left {
            leave_with_peer(session);
        }
        if self.has_begun {
            return;
        }
        self.has_begun = true;
        // A usual seed has six digits, so the peer could try them all to find this end's layout.
        if G::HAS_SECRETS && !session.console.seed_is_given {
            session.options.seed = Seed(rand::random());
        }
        if !self.is_rematch {
            session.say(waiting_words(peer.link.role(), session.locale()));
        } else if peer.is_host() && session.options.humans.includes(!peer.own_side) {
            // "Play again?" has given the host the other colour.
            peer.own_side = !peer.own_side;
        }
    }

    /// Waits until both ends are ready. `None` means that there is no game with this peer.
    pub fn start_game<G: Playable>(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<Option<NetworkGame<G>>, Stop> {
        self.begin(peer, session);
        if self.is_rematch && session.next.is_none() && !G::HAS_SECRETS {
            session.say(tr!(session.locale(), "Waiting for the other player...", "等待对方……"));
        }
        // A guest that takes another's place starts from the terms again.
        while self.wait_until(peer, session, |meeting| meeting.has_terms)? {
            self.say_who_has_connected(session);
            peer.secret = Secret::fresh();
            let referee = peer.support.referee(session, peer.own_side, peer.secret);
            peer.send(&Message::Ready(referee.commitment()));
            self.is_ready = true;
            let is_answered = |now: &Meeting| now.peers_commitment.is_some() || !now.is_ready;
            if !self.wait_until(peer, session, is_answered)? {
                break;
            }
            if let Some(commitment) = &self.peers_commitment {
                peer.link.with(|endpoint| endpoint.is_in_game = true);
                let game = NetworkGame::new(peer.own_side, peer.host_side(), referee, commitment);
                return game.map(Some).map_err(|foul| stop_for_foul(session, &foul));
            }
        }
        Ok(None)
    }

    /// Listens until `is_done`. `false` means that there will be no game with this peer.
    fn wait_until<G: Playable>(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
        is_done: impl Fn(&Meeting) -> bool,
    ) -> Result<bool, Stop> {
        while session.next.is_none() && !self.has_other_peer {
            if is_done(self) {
                return Ok(true);
            }
            let seen = peer.link.changes();
            if self.listen(peer, session)? {
                continue;
            }
            match ask_while_waiting(session, &peer.link, seen)? {
                Some(line) if line.is(SAY) => peer.say_before_game(session, &line.argument),
                Some(line) => answer_while_waiting(session, &line),
                None => {}
            }
        }
        Ok(false)
    }

    /// Deals with one thing that has happened before a game, and says whether there was any.
    fn listen<G: Playable>(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<bool, Stop> {
        if peer.link.with(|endpoint| std::mem::take(&mut endpoint.is_replaced)) {
            // Another program has taken the peer's place, so the meeting starts again.
            peer.log.entries.clear();
            session.running_score = WinsAndLosses::default();
            *self = Meeting { has_begun: true, ..Meeting::default() };
            return Ok(true);
        }
        stop_if_turned_away(peer, session)?;
        self.hear_request_for_kept_game(peer, session)?;
        if session.next.is_some() {
            return Ok(true);
        }
        if peer.support.meet_other_programs(session, &peer.link)? {
            self.has_other_peer = true;
            return Ok(true);
        }
        if peer.is_host() && !self.has_terms && peer.link.status() != PeerStatus::Unheard {
            peer.send(&Message::Terms(write_terms(session, &*peer.support, peer.own_side)));
            self.agree_on_terms(peer, session, None);
            return Ok(true);
        }

        match peer.receive().map_err(|foul| stop_for_foul(session, &foul))? {
            Some((Message::Terms(terms), _)) if !peer.is_host() && !self.has_terms => {
                self.hear_terms(peer, session, &terms)?;
            }
            Some((Message::Ready(commitment), _)) => self.peers_commitment = Some(commitment),
            Some((Message::Leave(_), _)) => leave_with_peer(session),
            // Anything else is left from the last game, and matters only if it is a remark.
            Some((message, _)) => say_remark(session, !peer.own_side, &message),
            None => {
                peer.status.report(session, peer.link.status())?;
                return Ok(session.next.is_some());
            }
        }
        Ok(true)
    }

    fn hear_terms<G: Playable>(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
        terms: &str,
    ) -> Result<(), Stop> {
        let own_terms = describe_terms(session, &*peer.support);
        let Some(host_side) = take_terms(session, &*peer.support, terms) else {
            let cause = tr!(
                session.locale(),
                "the host's game has a board or rules that this program cannot play",
                "主机的棋盘或规则是本程序下不了的"
            );
            return Err(cannot_join(session, &cause));
        };
        peer.own_side = !host_side;
        self.agree_on_terms(peer, session, Some(own_terms));
        Ok(())
    }

    /// A guest has its `own_terms`, in words, and is told if the host's differ.
    fn agree_on_terms<G: Playable>(
        &mut self,
        peer: &Peer<G>,
        session: &mut Session<G>,
        own_terms: Option<String>,
    ) {
        let locale = session.locale();
        self.has_terms = true;
        peer.take_side(&mut session.options);
        if self.is_rematch {
            return;
        }
        let terms = describe_terms(session, &*peer.support);
        let is_as_asked = own_terms.is_none() || own_terms.as_ref() == Some(&terms);
        self.connection_words = Some(if is_as_asked {
            tr!(locale, "Connected: {terms}.", "已连接：{terms}。")
        } else {
            tr!(
                locale,
                "Connected, on the host's terms: {terms}.",
                "已连接，采用主机的设置：{terms}。"
            )
        });
    }

    /// At a host with no game: a guest wants to go on with one, which may be kept here.
    fn hear_request_for_kept_game<G: Playable>(
        &mut self,
        peer: &Peer<G>,
        session: &mut Session<G>,
    ) -> Result<(), Stop> {
        let asked_for = peer.link.with(|endpoint| endpoint.asked_for);
        if asked_for == self.asked_for || peer.link.status() == PeerStatus::Connected {
            return Ok(());
        }
        self.asked_for = asked_for;
        if !switch_to_kept_game(peer, session, |seat| Some(seat.id) == asked_for)? {
            session.say(tr!(
                session.locale(),
                "A guest asked to go on with a game that is not kept here. Still waiting.",
                "有人想接着下一局棋，但本机没有那局棋的存档。继续等待中。"
            ));
        }
        Ok(())
    }
}

fn waiting_words(role: Role, locale: Locale) -> String {
    match role {
        Role::Host { address } if address.ip().is_loopback() => tr!(
            locale,
            "Waiting for a guest on {address}, from this machine only.\nTo open the game to other machines, use --host 0.0.0.0:{}",
            "正在 {address} 等待对方加入（仅限本机）。\n要让其他电脑加入，请使用 --host 0.0.0.0:{}",
            address.port()
        ),
        Role::Host { address } if address.ip().is_unspecified() => tr!(
            locale,
            "Waiting for a guest on {address}.\nThey join port {} at this machine's own address, which ipconfig or ip a shows.",
            "正在 {address} 等待对方加入。\n请把本机的地址（用 ipconfig 或 ip a 查看）和端口 {} 告诉对方。",
            address.port()
        ),
        Role::Host { address } => {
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

fn host_answers_soon<G: Playable>(peer: &Peer<G>, session: &mut Session<G>) -> Result<bool, Stop> {
    session.console.flush()?;
    let has_kept_game = find_kept_game(session, |seat| !seat.role.is_host()).is_some();
    let timeout = if has_kept_game { ANSWER_TIMEOUT_WITH_KEPT_GAME } else { ANSWER_TIMEOUT };
    let started = Instant::now();
    while peer.link.changes() == 0 && started.elapsed() < timeout {
        peer.link.wait_for_change(0, MOMENT);
    }
    Ok(peer.link.changes() > 0)
}

/// Ends the run if the other end has turned this one away, unless it only wants to go on with a
/// game that is kept here.
pub(super) fn stop_if_turned_away<G: Playable>(
    peer: &Peer<G>,
    session: &mut Session<G>,
) -> Result<(), Stop> {
    let locale = session.locale();
    let cause = match peer.link.with(|endpoint| endpoint.turned_away.clone()) {
        None => return Ok(()),
        Some(TurnedAway::Busy(None)) => host_is_taken(locale),
        Some(TurnedAway::Busy(Some(game))) => {
            if switch_to_kept_game(peer, session, |seat| fingerprint(seat.id) == game)? {
                return Ok(());
            }
            tr!(
                locale,
                "the host is taken: it is waiting to go on with an unfinished game",
                "主机已被占用：正在等对手回来下完上一局"
            )
        }
        Some(TurnedAway::OtherGame(name)) => {
            tr!(
                locale,
                "the host plays another game: {}",
                "主机下的是另一种棋：{}",
                locale.quote(&name)
            )
        }
        Some(TurnedAway::OldCopy) => return Err(not_the_same_game(session)),
    };
    Err(cannot_join(session, &cause))
}

/// Makes the `wanted` game the next to be played, if this end of it is kept here.
fn switch_to_kept_game<G: Playable>(
    peer: &Peer<G>,
    session: &mut Session<G>,
    wanted: impl Fn(NetworkSeat) -> bool,
) -> Result<bool, Stop> {
    let locale = session.locale();
    session.next =
        find_kept_game(session, |seat| wanted(seat) && seat.role.is_host() == peer.is_host());
    let Some(Next::Play(game, _)) = &mut session.next else { return Ok(false) };
    // The address that was given just now is the one that works.
    let flag = if peer.is_host() { "host" } else { "join" };
    let address = FlagValues::one(flag, peer.link.role().host_address().to_string());
    game.set(&address, locale).map_err(|bad| Stop::Failed(bad.into()))?;
    Ok(true)
}

pub(crate) fn host_is_taken(locale: Locale) -> String {
    tr!(locale, "the host is taken: it is playing someone else", "主机已被占用：正在和别人下棋")
}

pub(crate) fn cannot_join<G: Playable>(session: &mut Session<G>, cause: &str) -> Stop {
    session.console.error(cause);
    Stop::Failed(tr!(session.locale(), "the game could not be joined", "未能加入对局"))
}

pub(super) fn not_the_same_game<G: Playable>(session: &mut Session<G>) -> Stop {
    let cause = tr!(
        session.locale(),
        "the game that is kept here is not the one that the other player has",
        "本机保留的棋局和对方的对不上"
    );
    break_off(session, &cause)
}
