//! One turn of a network game at the prompt: sending what was done at this end, taking in what the
//! peer has done, and at last the result.

use std::time::{Duration, Instant};

use super::clock::NetworkClock;
use super::endpoint::PeerStatus;
use super::game::{GameEvent, NetworkGame, Verification};
use super::meeting::check_welcome;
use super::message::{EndReason, Message, Offer};
use super::peer::Peer;
use super::referee::PeerFoul;
use super::waiting::{
    MOMENT, break_off, broke_the_rules, say_peer_has_left, say_remark, wait_in_game,
};
use crate::basics::{Ending, Humans, Say, Side, tr};
use crate::console::{
    Next, NextInput, Playable, Session, Stop, YES, ask_for_move_until, not_your_turn,
    prompt_for_move, say_result,
};
use crate::system::text::capital;

/// How long the result waits for the peer to confirm it, and how long for it to open its secrets.
const CONFIRMATION_TIMEOUT: Duration = Duration::from_secs(2);
const OPENING_TIMEOUT: Duration = Duration::from_secs(10);
/// The messages of one move follow each other at once, so no prompt is shown for this long.
const REPLY_TIMEOUT: Duration = Duration::from_secs(1);

/// A network game as it is played at this end's prompt.
pub(super) struct LiveGame<G: Playable> {
    pub game: NetworkGame<G>,
    clock: Option<NetworkClock>,
    /// How far the result could be checked, once it has been shown.
    pub result_shown: Option<Verification>,
    /// Lines that follow the `Result:` line, until the prompt loop has printed that.
    after_result: Vec<String>,
    /// The last move is reported with the result, when what it met is known.
    last_move: Option<(Side, G::Move)>,
    /// The step at which a script was last told that it waits.
    waiting_said_at: Option<usize>,
    /// Whether the player has been told that, after the game, the peer has left or gone on.
    peers_choice_is_told: bool,
}

// Sending and receiving.
impl<G: Playable> LiveGame<G> {
    pub fn new(game: NetworkGame<G>, peer: &Peer<G>, session: &mut Session<G>) -> LiveGame<G> {
        let mut clock = None;
        if let (Some(control), Some(shown)) = (session.options.clock, &session.clock) {
            let mut new = NetworkClock::new(control, shown, peer.own_side, last_reading(peer));
            new.start(game.awaited(), peer.link.uptime());
            clock = Some(new);
        }
        session.history = game.history.clone();
        session.is_playing_online = true;
        peer.support.note_knowledge(&mut session.options, false);
        // A resumed game that is over is shown with its result.
        session.needs_redraw = !game.is_over() && game.history.outcome().is_none();
        LiveGame {
            game,
            clock,
            result_shown: None,
            after_result: Vec::new(),
            last_move: None,
            waiting_said_at: None,
            peers_choice_is_told: false,
        }
    }

    /// Applies a message of this end's, keeps the game, and sends the message.
    pub fn send(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
        message: &Message,
    ) -> Result<(), PeerFoul> {
        self.apply(peer, session, peer.own_side, message, peer.link.uptime())?;
        peer.queue(message);
        self.keep(peer, session);
        Ok(())
    }

    /// Applies the peer's next message, and says whether there was one.
    fn receive(&mut self, peer: &mut Peer<G>, session: &mut Session<G>) -> Result<bool, PeerFoul> {
        let Some((message, uptime)) = peer.receive()? else { return Ok(false) };
        self.apply(peer, session, !peer.own_side, &message, uptime)?;
        Ok(true)
    }

    /// Sends all that follows from the game as it stands, without asking the player.
    fn send_what_is_due(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<(), PeerFoul> {
        while let Some(message) = self.game.message_due()? {
            self.send(peer, session, &message)?;
        }
        Ok(())
    }

    /// Applies either side's message to the clock and the game, and tells the player of it.
    fn apply(
        &mut self,
        peer: &Peer<G>,
        session: &mut Session<G>,
        sender: Side,
        message: &Message,
        uptime: Duration,
    ) -> Result<(), PeerFoul> {
        let was_over = self.game.is_over();
        if !was_over {
            self.time_message(peer, sender, message, uptime)?;
        }
        let event = self.game.apply(sender, message)?;
        let changes_turn =
            matches!(message, Message::Move { .. } | Message::Reply(_) | Message::Undo { .. });
        if let (Some(clock), true) = (&mut self.clock, changes_turn && !was_over) {
            clock.start(self.game.awaited(), uptime);
        }
        if sender != peer.own_side {
            say_remark(session, sender, message);
        }
        self.report(session, sender, event);
        Ok(())
    }

    /// Keeps the game for as long as the peer may still need something from this end.
    fn keep(&mut self, peer: &mut Peer<G>, session: &mut Session<G>) {
        self.show_clock(peer, session);
        let own_side = peer.own_side;
        let has_given_up =
            self.game.conclusion().is_some_and(|end| end.reason.is_given_up_by(own_side));
        if self.game.is_settled() || has_given_up {
            peer.stop_keeping(session, self.game.opening());
            peer.flush();
        } else {
            peer.keep_and_flush(session, self.game.opening());
        }
    }
}

/// The time that came with the peer's last move of the present game.
fn last_reading<G: Playable>(peer: &Peer<G>) -> Option<Duration> {
    for logged in peer.log.iter().rev().filter(|logged| !logged.is_own) {
        match Message::read(&logged.text) {
            Some(Message::Move { time_left, .. }) => return Some(time_left),
            Some(Message::Ready(_)) => break,
            _ => {}
        }
    }
    None
}

// The two halves of a turn, around the line that is typed or the computer's move.
impl<G: Playable> LiveGame<G> {
    /// Takes in what the peer has done, and gives what this end has to do.
    pub fn start_turn(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<NextInput, Stop> {
        let seen = peer.link.changes();
        check_welcome(peer, session)?;
        let input = if self.result_shown.is_some() {
            self.turn_after_result(peer, session, seen)
        } else {
            self.turn_in_play(peer, session, seen)
        };
        if let (Err(Stop::Quit | Stop::Interrupted), None) = (&input, self.result_shown) {
            self.put_away(peer, session);
        }
        input
    }

    fn turn_in_play(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
        seen: u64,
    ) -> Result<NextInput, Stop> {
        let own_side = peer.own_side;
        let is_person = session.console.at_terminal();
        // A script or the computer waits for the answer to its offer. A person may move instead.
        let awaits_answer = !is_person && self.game.open_offer(own_side).is_some();
        let must_wait = self.game.awaited() != own_side || awaits_answer;
        if !is_person {
            self.say_waiting_once(session);
        }

        let has_news = self.catch_up(peer, session, is_person || must_wait);
        if has_news.map_err(|foul| self.forfeit(peer, session, &foul))? {
            return Ok(NextInput::Nothing);
        }
        if is_person || must_wait {
            peer.status.report(session, peer.link.status())?;
        }
        if session.next.is_some() {
            return Ok(NextInput::Nothing);
        }

        if !is_person && self.game.open_offer(!own_side).is_some() {
            let mut prompt = prompt_for_move(session);
            prompt.text = tr!(session.locale(), "Accept? (y/n) ", "同意吗？（是/否）");
            return Ok(NextInput::Typed(session.console.ask(&prompt)?));
        }
        if must_wait {
            return self.wait_for_peer(peer, session, seen);
        }
        if session.is_computers_turn() {
            return Ok(NextInput::ComputersMove);
        }
        let link = &*peer.link;
        Ok(ask_for_move_until(session, &|| is_person && link.changes() != seen)?.into())
    }

    /// Does all that needs no player, and says whether the game has changed.
    fn catch_up(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
        may_listen: bool,
    ) -> Result<bool, PeerFoul> {
        let step = self.game.step();
        self.send_what_is_due(peer, session)?;
        let has_changed = self.game.step() != step || self.game.is_over();
        let has_news = has_changed || (may_listen && self.receive(peer, session)?);
        if !has_news {
            self.check_time(peer, session)?;
        }
        if let (Humans::Neither, Some(offer)) =
            (session.options.humans, self.game.open_offer(!peer.own_side))
        {
            self.send(peer, session, &Message::Decline { step: self.game.step(), offer })?;
            session.say(tr!(session.locale(), "The computer declines.", "电脑不同意。"));
        }
        self.send_what_is_due(peer, session)?;
        if self.game.is_over() {
            self.await_result(peer, session)?;
            return Ok(true);
        }
        self.keep(peer, session);
        Ok(has_news)
    }

    fn wait_for_peer(
        &mut self,
        peer: &Peer<G>,
        session: &mut Session<G>,
        seen: u64,
    ) -> Result<NextInput, Stop> {
        let link = &*peer.link;
        if self.game.is_in_mid_move() {
            link.wait_for_change(seen, REPLY_TIMEOUT);
            if link.changes() != seen {
                return Ok(NextInput::Nothing);
            }
        }
        let deadline = self.peers_deadline(peer);
        let is_late = || deadline.is_some_and(|deadline| link.uptime() >= deadline);
        Ok(wait_in_game(session, link, seen, &is_late)?.into())
    }

    /// Sends the move, the resignation or the loss on time that the prompt loop has just made.
    pub fn end_turn(&mut self, peer: &mut Peer<G>, session: &mut Session<G>) -> Result<(), Stop> {
        if self.result_shown.is_some() {
            return Ok(());
        }
        let ending = session.history.ended;
        let chosen = session.history.moves().get(self.game.history.moves().len()).copied();
        if ending.is_none() && chosen.is_none() {
            return Ok(());
        }
        // Neither counts until it has been through the network game, as the peer's do.
        session.history = self.game.history.clone();
        session.needs_redraw = false;
        let sent = self.send_own_action(peer, session, ending, chosen);
        sent.map_err(|foul| self.forfeit(peer, session, &foul))
    }

    fn send_own_action(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
        ending: Option<Ending>,
        chosen: Option<G::Move>,
    ) -> Result<(), PeerFoul> {
        let own_side = peer.own_side;
        let time_left = self.own_time_left(peer);
        let message = match (ending, chosen) {
            _ if time_left == Some(Duration::ZERO) => {
                self.game.over_message(EndReason::TimedOut(own_side))
            }
            (Some(Ending::TimedOut(_)), _) => self.game.over_message(EndReason::TimedOut(own_side)),
            (Some(_), _) | (None, None) => self.game.over_message(EndReason::Resigned(own_side)),
            (None, Some(_)) if self.game.is_in_mid_move() => {
                session.console.error(&not_your_turn(session.locale()));
                return Ok(());
            }
            (None, Some(chosen)) => Message::Move {
                step: self.game.step(),
                time_left: time_left.unwrap_or_default(),
                text: self.game.write_move(chosen),
            },
        };
        self.send(peer, session, &message)?;
        self.send_what_is_due(peer, session)
    }

    /// The user is quitting. A game that has begun is kept, if it can be.
    fn put_away(&mut self, peer: &mut Peer<G>, session: &mut Session<G>) {
        if self.game.step() == 0 && !self.game.is_in_mid_move() {
            peer.stop_keeping(session, self.game.opening());
            return;
        }
        self.own_time_left(peer);
        self.keep(peer, session);
        if session.autosave.is_some() {
            session.say(tr!(
                session.locale(),
                "The game is kept: qipan resume goes on with it.",
                "这局棋已保留：运行 qipan resume 可以接着下。"
            ));
        }
    }
}

// The clock.
impl<G: Playable> LiveGame<G> {
    /// Charges the time up to a message, and checks what the message says about time.
    fn time_message(
        &mut self,
        peer: &Peer<G>,
        sender: Side,
        message: &Message,
        uptime: Duration,
    ) -> Result<(), PeerFoul> {
        if let Some(clock) = &mut self.clock {
            clock.charge(uptime);
        }
        let is_own = sender == peer.own_side;
        match (message, &mut self.clock) {
            (Message::Move { .. }, Some(clock)) if is_own => clock.count_own_move(),
            (Message::Move { time_left, .. }, Some(clock)) => {
                clock.count_peers_move(*time_left, peer.link.with(|endpoint| endpoint.last_break));
            }
            (Message::Over(end), clock) if end.reason == EndReason::TimedOut(peer.own_side) => {
                if !is_own && !clock.as_ref().is_some_and(NetworkClock::may_be_out) {
                    return Err(PeerFoul::FalseClaim);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Brings the clock up to the present, and gives this end's time.
    fn own_time_left(&mut self, peer: &Peer<G>) -> Option<Duration> {
        let clock = self.clock.as_mut()?;
        clock.charge(peer.link.uptime());
        Some(clock.own_time())
    }

    fn peers_deadline(&self, peer: &Peer<G>) -> Option<Duration> {
        self.clock.as_ref()?.peers_deadline(peer.link.with(|endpoint| endpoint.last_break))
    }

    /// Ends the game if either side's time is out.
    fn check_time(&mut self, peer: &mut Peer<G>, session: &mut Session<G>) -> Result<(), PeerFoul> {
        let loser = if self.own_time_left(peer) == Some(Duration::ZERO) {
            session.console.forget_half_typed_line();
            peer.own_side
        } else if self.peers_deadline(peer).is_some_and(|late| peer.link.uptime() >= late) {
            !peer.own_side
        } else {
            return Ok(());
        };
        self.send(peer, session, &self.game.over_message(EndReason::TimedOut(loser)))
    }

    fn show_clock(&self, peer: &Peer<G>, session: &mut Session<G>) {
        if let (Some(clock), Some(shown)) = (&self.clock, &mut session.clock) {
            let is_up = peer.link.with(|endpoint| endpoint.is_up());
            clock.show_on(shown, is_up && !self.game.is_over());
        }
    }
}

// What the player is told.
impl<G: Playable> LiveGame<G> {
    fn report(&mut self, session: &mut Session<G>, sender: Side, event: GameEvent<G::Move>) {
        let locale = session.locale();
        let own_side = self.game.own_side;
        match event {
            GameEvent::Nothing => {}
            GameEvent::Moved(side, made) => {
                session.history = self.game.history.clone();
                if side != own_side {
                    session.count_move();
                    session.say(session.scene().plays(side, made));
                }
                if self.game.history.outcome().is_some() {
                    self.last_move = Some((side, made));
                } else {
                    session.announce_move(side, made);
                }
            }
            GameEvent::Undone(moves) => {
                session.history = self.game.history.clone();
                session.forced_passes = 0;
                session.needs_redraw = true;
                session.say(tr!(locale, "Undone: {}", "已悔棋：{}", session.scene().list(&moves)));
            }
            GameEvent::Offered(_) if sender == own_side => {
                let other = (!own_side).say(locale);
                session.say(tr!(locale, "You have asked {other}.", "已询问{other}。"));
            }
            GameEvent::Offered(offer) => say_offer(session, sender, offer),
            GameEvent::Declined if sender == own_side => {}
            GameEvent::Declined => {
                let who = capital(&sender.say(locale));
                session.say(tr!(locale, "{who} declines.", "{who}不同意。"));
            }
        }
    }

    /// A script has no prompt to show that it waits.
    fn say_waiting_once(&mut self, session: &mut Session<G>) {
        let peer_side = !self.game.own_side;
        let step = Some(self.game.step());
        if session.to_move() == Some(peer_side) && self.waiting_said_at != step {
            self.waiting_said_at = step;
            let locale = session.locale();
            session.say(tr!(locale, "Waiting for {}...", "等待{}走棋……", peer_side.say(locale)));
        }
    }
}

fn say_offer<G: Playable>(session: &mut Session<G>, sender: Side, offer: Offer) {
    let locale = session.locale();
    let who = capital(&sender.say(locale));
    let mut words = match offer {
        Offer::Draw => tr!(locale, "{who} offers a draw.", "{who}提议和棋。"),
        Offer::NewGame => tr!(
            locale,
            "{who} asks for a new game, with no result for this one.",
            "{who}提议重新开局，这一局不计胜负。"
        ),
        Offer::Undo(moves_left) => {
            let moves = session.scene().list(&session.history.moves()[moves_left..]);
            tr!(locale, "{who} asks to undo {moves}.", "{who}请求悔棋：{moves}。")
        }
    };
    if session.console.at_terminal() {
        words += &tr!(locale, " Accept? (y/n)", "同意吗？（是/否）");
    }
    session.say(words);
}

// The end of the game.
impl<G: Playable> LiveGame<G> {
    /// Waits a while for the peer's account of the end, and then shows the result.
    fn await_result(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<(), PeerFoul> {
        let timeout = if self.game.has_secrets() { OPENING_TIMEOUT } else { CONFIRMATION_TIMEOUT };
        let began = Instant::now();
        while !self.game.is_settled() {
            let seen = peer.link.changes();
            if self.receive(peer, session)? {
                continue;
            }
            let may_answer =
                matches!(peer.link.status(), PeerStatus::Connected | PeerStatus::Quiet);
            if !may_answer || began.elapsed() > timeout {
                break;
            }
            peer.link.wait_for_change(seen, MOMENT);
        }
        self.show_result(peer, session)
    }

    fn show_result(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<(), PeerFoul> {
        let locale = session.locale();
        let (history, verification) = self.game.result()?;
        let is_abandoned = history.outcome().is_none();
        session.history = history;
        session.is_playing_online = false;
        peer.support.note_knowledge(&mut session.options, verification != Verification::NotOpened);
        if let Some((side, made)) = self.last_move.take() {
            if session.history.moves().len() == self.game.history.moves().len() {
                session.announce_move(side, made);
            }
        }
        self.result_shown = Some(verification);
        self.keep(peer, session);

        match verification {
            Verification::NotNeeded => {}
            Verification::Passed => self.after_result.push(tr!(
                locale,
                "Verified: the other player has opened what they hid, and it fits every move.",
                "已核验：对方公开了暗藏的内容，与每一步棋都相符。"
            )),
            Verification::NotOpened => self.after_result.push(tr!(
                locale,
                "Not verified: the other player has not opened what they hid.",
                "未经核验：对方没有公开暗藏的内容。"
            )),
        }
        if is_abandoned {
            session.say(tr!(locale, "Both agree to start a new game.", "双方同意重新开局。"));
            self.say_lines_after_result(session);
            session.next = Some(Next::NewGame);
        } else {
            session.needs_redraw = true;
        }
        Ok(())
    }

    fn say_lines_after_result(&mut self, session: &mut Session<G>) {
        for line in self.after_result.drain(..) {
            session.say(line);
        }
    }

    /// The finished game can be studied, while the peer may still talk, leave or want another.
    fn turn_after_result(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
        seen: u64,
    ) -> Result<NextInput, Stop> {
        self.say_lines_after_result(session);
        let is_person = session.console.at_terminal();
        if peer.has_left && !self.peers_choice_is_told {
            self.peers_choice_is_told = true;
            say_peer_has_left(session);
            // The rest of a script is moves for the game that the peer has just resigned.
            if !is_person && session.history.ended == Some(Ending::Resigned(!peer.own_side)) {
                session.next = Some(Next::Back);
                return Ok(NextInput::Nothing);
            }
        }
        if is_person {
            let has_news = self.listen_after_result(peer, session);
            if has_news.map_err(|foul| self.forfeit(peer, session, &foul))? {
                return Ok(NextInput::Nothing);
            }
        }
        if session.is_computers_turn() {
            return Ok(NextInput::ComputersMove);
        }
        let link = &*peer.link;
        Ok(ask_for_move_until(session, &|| is_person && link.changes() != seen)?.into())
    }

    fn listen_after_result(
        &mut self,
        peer: &mut Peer<G>,
        session: &mut Session<G>,
    ) -> Result<bool, PeerFoul> {
        let locale = session.locale();
        // The messages of the next game wait until this end has gone on too.
        if peer.peek() == Some(Message::Again) {
            if !self.peers_choice_is_told {
                self.peers_choice_is_told = true;
                let who = capital(&(!peer.own_side).say(locale));
                session.say(tr!(
                    locale,
                    "{who} has gone on to a new game; Enter or y follows.",
                    "{who}已开始新的一局，按回车或输入“是”加入。"
                ));
                session.console.let_enter_mean(YES);
            }
            return Ok(false);
        }
        let was_settled = self.game.is_settled();
        let has_news = self.receive(peer, session)?;
        if self.game.is_settled() && !was_settled {
            let shown = session.history.outcome();
            self.show_result(peer, session)?;
            session.needs_redraw = self.game.has_secrets() || session.history.outcome() != shown;
        }
        Ok(has_news)
    }

    /// A peer that breaks the rules loses the game, and ends the run.
    fn forfeit(&mut self, peer: &mut Peer<G>, session: &mut Session<G>, foul: &PeerFoul) -> Stop {
        peer.stop_keeping(session, self.game.opening());
        let cause = broke_the_rules(foul, session.locale());
        let stop = break_off(session, &cause);
        // A last move that the peer has lied about must not decide the result.
        let mut history = self.game.history.clone();
        if history.outcome().is_some() {
            history = history.up_to(history.moves().len().saturating_sub(1));
        }
        session.history = history;
        session.end(Ending::Forfeited(!peer.own_side));
        say_result(session);
        stop
    }
}
