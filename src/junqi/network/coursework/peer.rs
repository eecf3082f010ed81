//! A program that speaks the coursework's protocol, as the prompt loop's [`RemotePlayer`].
//!
//! The protocol has no offers, no clock and no way to go on after a break. Its peer sends nothing
//! while it thinks, or when it leaves.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::indices::{CourseworkFoul, PieceIndices};
use super::wire::{CourseworkMessage, Dialect, WireSquare};
use crate::basics::{BySide, Ending, Game, History, Outcome, Say, Side, TimeControl, tr};
use crate::console::{
    BACK, CommandResult, CommandSpec, DRAW, EXPLAIN, GO, GOTO, LOAD, MENU, Next, NextInput,
    Options, PLAY, POSITION, REDO, REVIEW, RemotePlayer, SAVE, SCRIPT, Session, SharedPeer, Stop,
    TIMEOUT, UNDO,
};
use crate::junqi::layout::Layout;
use crate::junqi::options::describe_rules;
use crate::junqi::rules::Junqi;
use crate::junqi::screen::keeps_secrets;
use crate::junqi::variant::{BoardKind, Variant};
use crate::network::{
    BETWEEN_COPIES_OF_QIPAN, GUEST_PORT, Link, PeerStatus, Role, cannot_join, host_is_taken,
    needs_a_peer, not_in_a_network_game, own_input, say_peer_has_gone_on, say_waiting,
    stop_for_foul, wait_before_game, wait_in_game,
};
use crate::system::file;
use crate::system::text::capital;

/// The original says that it has won and then sends the move. The move may take this long.
const CLAIM_TIMEOUT: Duration = Duration::from_secs(3);
/// After this long without a word from the peer, the user is told.
const REMINDER_AFTER: Duration = Duration::from_secs(30);
/// A host sends its layout to at most this many programs that ask to join.
const MOST_CANDIDATES: usize = 16;
/// No honest peer gets this far ahead, so further messages are dropped.
const MOST_UNREAD: usize = 256;

/// Where another program listens, and how it speaks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct OtherProgram {
    pub address: SocketAddr,
    pub dialect: Dialect,
}

impl OtherProgram {
    /// The program that this end would play, if a datagram has come `from` there.
    pub fn at_other_end(
        role: Role,
        from: SocketAddr,
        dialect: Dialect,
        options: &Options<Junqi>,
    ) -> OtherProgram {
        let address = match (role, dialect) {
            (Role::Guest { host, .. }, _) => host,
            (Role::Host { .. }, Dialect::Report) => from,
            (Role::Host { .. }, Dialect::Original) => {
                SocketAddr::new(from.ip(), options.own.peer_port.unwrap_or(GUEST_PORT))
            }
        };
        OtherProgram { address, dialect }
    }

    /// The original program sends each datagram from a new port, so only its machine is known.
    pub fn has_sent(self, from: SocketAddr, dialect: Dialect) -> bool {
        let address_fits = match self.dialect {
            Dialect::Report => from == self.address,
            Dialect::Original => from.ip() == self.address.ip(),
        };
        dialect == self.dialect && address_fits
    }
}

/// What a host goes back to, if a copy of qipan joins before any other program has sent a layout.
struct QipanFallback {
    peer: Option<SharedPeer<Junqi>>,
    start: Junqi,
    clock: Option<TimeControl>,
}

/// The peer has said that the game is over, and no move has shown that yet.
struct WinClaim {
    since: Instant,
    winner: Option<Side>,
}

struct CourseworkPeer {
    link: Rc<Link>,
    peer_side: Side,
    /// A `join|` comes only once, and may be a stray one. So until a game begins, a host tells all
    /// who ask the same, and the first to send a layout is the guest. After that this is the peer.
    candidates: Vec<OtherProgram>,
    /// Until that choice is made: what has been sent, and what to go back to.
    sent_to_candidates: Vec<CourseworkMessage>,
    fallback: Option<QipanFallback>,
    inbox: VecDeque<CourseworkMessage>,
    game: CourseworkGame,
}

/// What is known of the present game.
struct CourseworkGame {
    indices: PieceIndices,
    /// The number of moves that both ends have, and whether both know of a resignation.
    moves_shared: usize,
    ending_is_shared: bool,
    /// The peer's layout and last move. Without acknowledgements, either may come twice.
    layout_message: Option<CourseworkMessage>,
    last_move_message: Option<CourseworkMessage>,
    /// Whether the peer sent a move before it could have seen ours.
    moved_early: bool,
    claim: Option<WinClaim>,
    /// When the peer's turn began, and whether the user has been told that it takes long.
    waiting_since: Option<Instant>,
    has_reminded: bool,
    /// Whether the user has been told, after the game, that the peer wants another.
    rematch_is_told: bool,
}

impl CourseworkGame {
    fn new(peer_side: Side) -> CourseworkGame {
        CourseworkGame {
            indices: PieceIndices::new(peer_side),
            moves_shared: 0,
            ending_is_shared: false,
            layout_message: None,
            last_move_message: None,
            moved_early: false,
            claim: None,
            waiting_since: None,
            has_reminded: false,
            rematch_is_told: false,
        }
    }

    fn is_repeat(&self, message: &CourseworkMessage) -> bool {
        self.layout_message.as_ref() == Some(message)
            || self.last_move_message.as_ref() == Some(message)
    }
}

/// Makes another program the session's peer, on the coursework's terms, and says so.
pub(crate) fn play_other_program(
    session: &mut Session<Junqi>,
    link: &Rc<Link>,
    other: OtherProgram,
) {
    let locale = session.locale();
    let options = &mut session.options;
    let fallback = QipanFallback {
        peer: session.peer.take(),
        start: options.start.clone(),
        clock: options.clock.take(),
    };
    let variant = Variant { board: BoardKind::Large, draw_after: 0, ..options.start.variant() };
    options.start = options.start.restarted(variant);
    options.own.state.enemy_is_made_up = false;

    let mut terms = describe_rules(options, locale);
    if fallback.clock.is_some() {
        terms += &tr!(locale, ", no clock", "，不计时");
    }
    let peer_side = !options.watched;
    let mut peer = CourseworkPeer {
        link: Rc::clone(link),
        peer_side,
        candidates: vec![other],
        sent_to_candidates: Vec::new(),
        fallback: Some(fallback),
        inbox: VecDeque::new(),
        game: CourseworkGame::new(peer_side),
    };
    if !link.role().is_host() {
        peer.choose(other);
    }
    session.peer = Some(Rc::new(RefCell::new(peer)));
    session.say(tr!(
        locale,
        "Connected to another program: {terms}.\nIt is sent your ranks, and does not repeat lost datagrams or say when it leaves.",
        "已连接，对方用的是别的程序：{terms}。\n你的布局会发给它；它丢包后不会重发，退出时也不会通知这边。"
    ));
}

// Datagrams.
impl CourseworkPeer {
    /// Whether the guest has yet to be chosen from among the candidates.
    fn is_choosing(&self) -> bool {
        self.fallback.is_some()
    }

    fn send(&mut self, message: CourseworkMessage) {
        for &candidate in &self.candidates {
            self.send_to(candidate, &message);
        }
        if self.is_choosing() {
            self.sent_to_candidates.push(message);
        }
    }

    fn send_to(&self, receiver: OtherProgram, message: &CourseworkMessage) {
        self.link.send_foreign(receiver.address, message.to_bytes(receiver.dialect));
    }

    /// Moves the peer's datagrams into the inbox. A malformed one changes nothing, and a
    /// stranger's can only ask to join.
    fn read_datagrams(&mut self, options: &Options<Junqi>) {
        let role = self.link.role();
        while let Some((from, bytes)) = self.link.receive_foreign() {
            let Some((message, dialect)) = CourseworkMessage::from_bytes(&bytes) else { continue };
            match self.candidates.iter().copied().find(|known| known.has_sent(from, dialect)) {
                Some(sender) => {
                    if self.is_choosing() && matches!(message, CourseworkMessage::Layout(_)) {
                        self.choose(sender);
                    }
                    if !self.is_choosing() && self.inbox.len() < MOST_UNREAD {
                        self.inbox.push_back(message);
                    }
                }
                // A copy of qipan adds fields to its `join|`, and has asked in its own protocol too.
                None if role.is_host() && is_plain_join(&message, &bytes) => {
                    let newcomer = OtherProgram::at_other_end(role, from, dialect, options);
                    self.hear_join(newcomer, options.own.asks_for_coursework());
                }
                None => {}
            }
        }
    }

    /// A user who agreed at the prompt did so for one program, and not for `anyone`.
    fn hear_join(&mut self, newcomer: OtherProgram, admits_anyone: bool) {
        let has_room = self.is_choosing() && self.candidates.len() < MOST_CANDIDATES;
        if admits_anyone && has_room {
            self.candidates.push(newcomer);
            for earlier in &self.sent_to_candidates {
                self.send_to(newcomer, earlier);
            }
        } else {
            self.send_to(newcomer, &CourseworkMessage::Busy);
        }
    }

    fn choose(&mut self, chosen: OtherProgram) {
        for candidate in std::mem::replace(&mut self.candidates, vec![chosen]) {
            if candidate != chosen {
                self.send_to(candidate, &CourseworkMessage::Busy);
            }
        }
        self.fallback = None;
        self.link.with(|endpoint| endpoint.stop_looking());
    }
}

fn is_plain_join(message: &CourseworkMessage, bytes: &[u8]) -> bool {
    *message == CourseworkMessage::Join && !file::decode(bytes).contains("|qipan")
}

// The peer's side of the game.
impl CourseworkPeer {
    /// Looks for the peer's layout. What remains of an earlier game is skipped.
    fn take_layout(&mut self, session: &mut Session<Junqi>) -> Result<Option<Layout>, Stop> {
        self.read_datagrams(&session.options);
        while let Some(message) = self.inbox.pop_front() {
            if message == CourseworkMessage::Busy && !self.link.role().is_host() {
                return Err(cannot_join(session, &host_is_taken(session.locale())));
            }
            if let CourseworkMessage::Layout(squares) = &message {
                let layout = self.game.indices.read_layout(squares);
                self.game.layout_message = Some(message);
                return layout.map(Some).map_err(|foul| stop_for_foul(session, &foul));
            }
        }
        Ok(None)
    }

    /// Makes the next thing that the peer has done, and says whether there was any.
    fn take_action(&mut self, session: &mut Session<Junqi>) -> Result<bool, CourseworkFoul> {
        let locale = session.locale();
        self.read_datagrams(&session.options);
        while let Some(message) = self.inbox.pop_front() {
            match message {
                _ if self.game.is_repeat(&message) => continue,
                CourseworkMessage::Move { to, from } => {
                    self.game.last_move_message = Some(message);
                    self.take_move(session, from, to)?;
                }
                CourseworkMessage::Over(Some(winner)) if winner != self.peer_side => {
                    session.end(Ending::Resigned(self.peer_side));
                    self.game.ending_is_shared = true;
                }
                CourseworkMessage::Over(winner) => {
                    self.game.claim = Some(WinClaim { since: Instant::now(), winner });
                    continue;
                }
                CourseworkMessage::Layout(_) => return Err(CourseworkFoul::SecondLayout),
                CourseworkMessage::Reset => {
                    let who = capital(&self.peer_side.say(locale));
                    session.say(tr!(locale, "{who} has restarted the game.", "{who}重新开局了。"));
                    session.next = Some(Next::NewGame);
                }
                _ => continue,
            }
            return Ok(true);
        }
        if self.claim_has_lapsed() { Err(CourseworkFoul::FalseClaim) } else { Ok(false) }
    }

    fn take_move(
        &mut self,
        session: &mut Session<Junqi>,
        from: WireSquare,
        to: WireSquare,
    ) -> Result<(), CourseworkFoul> {
        let side = self.peer_side;
        if session.to_move() != Some(side) || self.game.moved_early {
            return Err(CourseworkFoul::OutOfTurn);
        }
        let (chosen, after) = self.game.indices.read_move(from, to, session.history.now())?;
        if let Some(claim) = self.game.claim.take() {
            let is_true = match claim.winner {
                Some(winner) => after.outcome() == Some(Outcome::Win(winner)),
                None => after.outcome().is_some(),
            };
            if !is_true {
                return Err(CourseworkFoul::FalseClaim);
            }
        }
        session.history.play(chosen).map_err(|rule| CourseworkFoul::Move(chosen, rule))?;
        self.game.moves_shared += 1;
        self.game.waiting_since = None;
        session.say(session.scene().plays(side, chosen));
        session.report_move(side, chosen);
        Ok(())
    }

    /// A finished game stays until the user has done with it, even if the peer has gone on.
    fn listen_after_game(&mut self, session: &mut Session<Junqi>) {
        self.read_datagrams(&session.options);
        if self.inbox.contains(&CourseworkMessage::Reset) && !self.game.rematch_is_told {
            self.game.rematch_is_told = true;
            say_peer_has_gone_on(session);
        }
    }

    /// A claim is false if no move follows it in time.
    fn claim_has_lapsed(&self) -> bool {
        self.game.claim.as_ref().is_some_and(|claim| claim.since.elapsed() > CLAIM_TIMEOUT)
    }

    fn wait_for_move(
        &mut self,
        session: &mut Session<Junqi>,
        seen: u64,
    ) -> Result<NextInput, Stop> {
        let since = *self.game.waiting_since.get_or_insert_with(Instant::now);
        if !self.game.has_reminded && since.elapsed() > REMINDER_AFTER {
            self.game.has_reminded = true;
            session.say(tr!(
                session.locale(),
                "The other program has been silent for a while: it may be thinking, or gone.\nStill waiting; Ctrl-C leaves.",
                "对方程序很久没有动静：可能还在思考，也可能已经离开。\n继续等待中，按 Ctrl-C 可以退出。"
            ));
        }
        let deadline = match &self.game.claim {
            Some(claim) => Some(claim.since + CLAIM_TIMEOUT),
            None if self.game.has_reminded => None,
            None => Some(since + REMINDER_AFTER),
        };
        let is_late = || deadline.is_some_and(|deadline| Instant::now() > deadline);
        wait_in_game(session, &self.link, seen, &is_late)
    }
}

impl RemotePlayer<Junqi> for CourseworkPeer {
    fn begin(&mut self, session: &mut Session<Junqi>) -> Result<bool, Stop> {
        let own_layout = session.options.own.state.own_layout.unwrap_or(Layout::standard());
        self.game = CourseworkGame::new(self.peer_side);
        if self.link.role().is_host() {
            self.send(CourseworkMessage::BeginLayout);
        }
        let message = self.game.indices.write_layout(&own_layout);
        self.send(message);

        loop {
            let seen = self.link.changes();
            if self.link.status() == PeerStatus::Connected {
                if let Some(fallback) = self.fallback.take() {
                    session.peer = fallback.peer;
                    session.options.start = fallback.start;
                    session.options.clock = fallback.clock;
                    session.reset_clock();
                    return Ok(false);
                }
            }
            if let Some(peers_layout) = self.take_layout(session)? {
                let mut layouts = BySide([own_layout; 2]);
                layouts[self.peer_side] = peers_layout;
                session.replace(History::new(Junqi::new(session.options.start.variant(), layouts)));
                return Ok(true);
            }
            wait_before_game(session, &self.link, seen)?;
        }
    }

    fn start_turn(&mut self, session: &mut Session<Junqi>) -> Result<NextInput, Stop> {
        let seen = self.link.changes();
        let is_peers_turn = session.to_move() == Some(self.peer_side);
        if is_peers_turn && self.game.waiting_since.is_none() {
            self.game.waiting_since = Some(Instant::now());
            say_waiting(session);
        }

        // A script hears from its peer only on the peer's turn, so that every run prints the same.
        let listens = is_peers_turn || session.console.at_terminal();
        if listens && session.to_move().is_none() {
            self.listen_after_game(session);
            return own_input(session, &self.link, seen);
        }
        if listens && self.take_action(session).map_err(|foul| stop_for_foul(session, &foul))? {
            Ok(NextInput::Nothing)
        } else if is_peers_turn {
            self.wait_for_move(session, seen)
        } else {
            own_input(session, &self.link, seen)
        }
    }

    fn end_turn(&mut self, session: &mut Session<Junqi>) -> Result<(), Stop> {
        let after = session.history.now();
        if let Some(&made) = session.history.moves().get(self.game.moves_shared) {
            self.game.moves_shared += 1;
            self.read_datagrams(&session.options);
            let first_new = self.inbox.iter().find(|message| !self.game.is_repeat(message));
            self.game.moved_early = matches!(first_new, Some(CourseworkMessage::Move { .. }));
            // As in the original, the result goes before the move that brings it.
            if let Some(Outcome::Win(winner)) = after.outcome() {
                self.send(CourseworkMessage::Over(Some(winner)));
            }
            let message = self.game.indices.write_move(made, after);
            self.send(message);
        } else if session.history.ended.is_some() && !self.game.ending_is_shared {
            self.game.ending_is_shared = true;
            self.send(CourseworkMessage::Over(Some(self.peer_side)));
        } else if matches!(session.next, Some(Next::NewGame)) {
            self.send(CourseworkMessage::Reset);
        }
        Ok(())
    }

    fn allows(&self, session: &Session<Junqi>, spec: CommandSpec) -> CommandResult {
        let cannot_be_sent = [UNDO, REDO, GOTO, GO, BACK, PLAY, DRAW, LOAD, MENU, TIMEOUT];
        let needs_all_ranks = [SAVE, SCRIPT, EXPLAIN, REVIEW].contains(&spec);
        let would_show_ranks = needs_all_ranks && keeps_secrets(&session.scene());
        if cannot_be_sent.contains(&spec) || would_show_ranks {
            Err(not_in_a_network_game(session.locale()))
        } else if BETWEEN_COPIES_OF_QIPAN.contains(&spec) {
            Err(needs_a_peer(session.locale()))
        } else {
            Ok(())
        }
    }

    fn run_command(
        &mut self,
        session: &mut Session<Junqi>,
        spec: CommandSpec,
        argument: &str,
    ) -> Option<CommandResult> {
        let sets_a_position = spec == POSITION && !argument.is_empty();
        if sets_a_position { Some(Err(not_in_a_network_game(session.locale()))) } else { None }
    }
}
