//! The player at the other end: its layout, moves and claims, each checked against the rules.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::endpoint::{PeerEvent, PeerStatus, SILENT_AFTER};
use super::link::{Link, ResumeInfo, Role};
use super::wire::{GameTerms, Message, Ticket, WireSquare};
use crate::basics::{BySide, Game, Outcome, Side, Square, words};
use crate::junqi::layout::{BadLayout, CELLS, Layout};
use crate::junqi::map::Map;
use crate::junqi::moves::{BrokenRule, Move};
use crate::junqi::piece::{ARMY_SIZE, Rank};
use crate::junqi::rules::Junqi;
use crate::junqi::variant::{BoardKind, Variant};

/// The original says that it has won and then sends the move. The move may take this long.
const CLAIM_TIMEOUT: Duration = Duration::from_secs(3);

/// The answer of a `poll_` method, which never waits. `Ok(None)` means that nothing has come yet.
pub(super) type Polled<T> = Result<Option<T>, PeerError>;

/// What a player does during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlayerAction {
    Move(Move),
    Resign,
    Restart,
    Leave,
}

/// How a wait for the peer's layout ends.
pub(super) enum LayoutReply {
    Received(Layout),
    PeerLeft,
    /// Another peer has taken this one's place, and the terms must be agreed again.
    PeerReplaced,
}

/// The peer has said that the game is over, and no move has shown that yet.
struct WinClaim {
    since: Instant,
    winner: Option<Side>,
}

/// The other player of a network game.
pub(crate) struct Peer {
    pub(super) link: Link,
    /// This end's role, with the port that it really has.
    pub(super) own_role: Role,
    pub(super) own_terms: GameTerms,
    /// The terms that hold with the present peer, once there is one.
    pub(super) agreed_terms: Option<GameTerms>,
    /// The way back into the game in progress, if the peer is a copy of qipan.
    pub(super) resume_info: Option<ResumeInfo>,
    pub(super) status: PeerStatus,
    indices: PieceIndices,
    /// The peer's layout and last move. Without acknowledgements, either may come twice.
    layout_message: Option<Message>,
    last_move_message: Option<Message>,
    /// Whether the peer sent a move before it could have seen ours.
    moved_early: bool,
    claim: Option<WinClaim>,
}

// Before a game.
impl Peer {
    pub(super) fn new(link: Link, own_role: Role, own_terms: GameTerms) -> Peer {
        Peer {
            link,
            own_role,
            own_terms,
            agreed_terms: None,
            resume_info: None,
            status: PeerStatus::Connected,
            indices: PieceIndices::new(own_terms.variant.board, !own_role.side()),
            layout_message: None,
            last_move_message: None,
            moved_early: false,
            claim: None,
        }
    }

    /// The side that the peer plays.
    pub fn side(&self) -> Side {
        !self.own_role.side()
    }

    /// Whether anybody has answered yet.
    pub(super) fn has_answered(&self) -> bool {
        self.link.peer_id().is_some() || !self.link.unread_events().is_empty()
    }

    /// Whether the peer is known to be another program, which sends nothing while it thinks.
    pub(super) fn is_other_program(&self) -> bool {
        self.link.peer_id().is_some_and(|id| !id.is_qipan())
    }

    /// The terms that hold, once the handshake is done. Between two copies of qipan they are the
    /// host's. Any other program has one board and no draw rule.
    pub(super) fn poll_terms(&mut self) -> Polled<GameTerms> {
        let mut hosts_terms = None;
        while let Some(event) = self.link.next_event_if(belongs_to_handshake) {
            if let Some(Message::Welcome(terms)) = self.take_in(event)? {
                hosts_terms = Some(terms);
            }
        }
        let Some(id) = self.link.peer_id() else { return Ok(None) };
        self.agreed_terms = if !id.is_qipan() {
            let variant =
                Variant { board: BoardKind::Large, draw_after: 0, ..self.own_terms.variant };
            Some(GameTerms { variant, open: self.own_terms.open })
        } else if let Role::Host { .. } = self.own_role {
            Some(self.own_terms)
        } else {
            hosts_terms
        };
        Ok(self.agreed_terms)
    }

    /// Begins a game by sending this end's layout.
    pub(super) fn send_layout(&mut self, layout: &Layout) {
        let board = self.agreed_terms.unwrap_or(self.own_terms).variant.board;
        self.indices = PieceIndices::new(board, self.side());
        self.layout_message = None;
        self.last_move_message = None;
        self.moved_early = false;
        self.claim = None;
        self.link.send(self.indices.write_layout(layout));
    }

    /// Looks for the peer's layout. What remains of an earlier game is skipped.
    pub(super) fn poll_layout(&mut self) -> Polled<LayoutReply> {
        while self.agreed_terms.is_some() {
            match self.poll_message()? {
                None => return Ok(None),
                Some(Message::Leave) => return Ok(Some(LayoutReply::PeerLeft)),
                Some(Message::Layout(squares)) => {
                    let layout = self.indices.read_layout(&squares)?;
                    self.layout_message = Some(Message::Layout(squares));
                    return Ok(Some(LayoutReply::Received(layout)));
                }
                Some(_) => {}
            }
        }
        Ok(Some(LayoutReply::PeerReplaced))
    }

    /// Makes the ticket of the game that begins with these layouts, which keeps other guests out.
    pub(super) fn issue_ticket(&mut self, layouts: BySide<Layout>) {
        let session = self.link.peer_id().and_then(|id| id.session);
        let terms = self.agreed_terms.unwrap_or(self.own_terms);
        let ticket = Ticket::new(session.unwrap_or(0), terms, layouts);
        self.link.set_ticket(ticket);
        self.resume_info =
            if session.is_some() { Some(ResumeInfo { role: self.own_role, ticket }) } else { None };
    }
}

/// Messages other than the welcome belong to the game, and are left unread by the handshake.
fn belongs_to_handshake(event: &PeerEvent) -> bool {
    match event {
        PeerEvent::Message(message) => matches!(message, Message::Welcome(_)),
        _ => true,
    }
}

// During a game.
impl Peer {
    /// The next thing that the peer has done, checked against `game`.
    pub(super) fn poll_action(&mut self, game: &Junqi) -> Polled<PlayerAction> {
        while let Some(message) = self.poll_message()? {
            if self.is_repeat(&message) {
                continue;
            }
            match message {
                Message::Move { to, from } => {
                    self.last_move_message = Some(message);
                    let chosen = self.check_move(from, to, game)?;
                    return Ok(Some(PlayerAction::Move(chosen)));
                }
                Message::Over(Some(winner)) if winner != self.side() => {
                    return Ok(Some(PlayerAction::Resign));
                }
                Message::Over(winner) => {
                    self.claim = Some(WinClaim { since: Instant::now(), winner })
                }
                Message::Layout(_) => return Err(PeerError::SecondLayout),
                Message::Reset => return Ok(Some(PlayerAction::Restart)),
                Message::Leave => return Ok(Some(PlayerAction::Leave)),
                _ => {}
            }
        }
        self.check_claim_timeout()?;
        Ok(None)
    }

    fn check_move(
        &mut self,
        from: WireSquare,
        to: WireSquare,
        game: &Junqi,
    ) -> Result<Move, PeerError> {
        if game.turn() != self.side() || self.moved_early {
            return Err(PeerError::OutOfTurn);
        }
        let (chosen, after) = self.indices.read_move(from, to, game)?;
        if let Some(claim) = self.claim.take() {
            let is_true = match claim.winner {
                Some(winner) => after.outcome() == Some(Outcome::Win(winner)),
                None => after.outcome().is_some(),
            };
            if !is_true {
                return Err(PeerError::FalseClaim);
            }
        }
        Ok(chosen)
    }

    /// A claim is false if no move follows it in time. The clock stops while the peer is away.
    fn check_claim_timeout(&mut self) -> Result<(), PeerError> {
        // A copy of qipan resends a lost move for as long as it is there.
        let timeout =
            if self.is_other_program() { CLAIM_TIMEOUT } else { SILENT_AFTER + CLAIM_TIMEOUT };
        if let Some(claim) = &mut self.claim {
            if self.status != PeerStatus::Connected {
                claim.since = Instant::now();
            } else if claim.since.elapsed() > timeout {
                return Err(PeerError::FalseClaim);
            }
        }
        Ok(())
    }

    /// Tells the peer what was done at this end. `game` is the position after it.
    pub(super) fn send_action(&mut self, action: PlayerAction, game: &Junqi) {
        match action {
            PlayerAction::Move(chosen) => {
                self.moved_early = matches!(self.peek_new_message(), Some(Message::Move { .. }));
                // As in the original, the result goes before the move that brings it.
                if let Some(Outcome::Win(winner)) = game.outcome() {
                    self.link.send(Message::Over(Some(winner)));
                }
                self.send_move(chosen, game);
            }
            PlayerAction::Resign => self.link.send(Message::Over(Some(self.side()))),
            PlayerAction::Restart => self.link.send(Message::Reset),
            PlayerAction::Leave => self.link.send(Message::Leave),
        }
    }

    pub(super) fn send_move(&mut self, chosen: Move, after: &Junqi) {
        self.link.send(self.indices.write_move(chosen, after));
    }

    /// Whether the peer has left, whatever it said before that. A host's refusal is an error.
    pub(super) fn has_left(&self) -> Result<bool, PeerError> {
        match self.link.unread_events().pop_back() {
            Some(PeerEvent::Message(Message::Leave)) => Ok(true),
            Some(PeerEvent::Busy(game)) if self.side() == Side::Red => Err(PeerError::Busy(game)),
            _ => Ok(false),
        }
    }

    /// Whether the peer has gone on to a new game.
    pub(super) fn has_restarted(&self) -> bool {
        self.link.unread_events().contains(&PeerEvent::Message(Message::Reset))
    }

    fn poll_message(&mut self) -> Polled<Message> {
        while let Some(event) = self.link.next_event() {
            if let Some(message) = self.take_in(event)? {
                return Ok(Some(message));
            }
        }
        Ok(None)
    }

    /// Notes what an event says about the peer, and gives the message that it holds or stands for.
    fn take_in(&mut self, event: PeerEvent) -> Polled<Message> {
        match event {
            PeerEvent::Message(message) => Ok(Some(message)),
            PeerEvent::Busy(game) => Err(PeerError::Busy(game)),
            PeerEvent::Status(status) => {
                self.status = status;
                Ok(None)
            }
            // A new peer is as good as a restart, on terms that are yet to be agreed.
            PeerEvent::Replaced => {
                self.agreed_terms = None;
                self.status = PeerStatus::Connected;
                Ok(Some(Message::Reset))
            }
        }
    }

    /// The first unread message that is no repeat. It stays unread.
    fn peek_new_message(&self) -> Option<Message> {
        for event in self.link.unread_events() {
            match event {
                PeerEvent::Message(message) if !self.is_repeat(&message) => return Some(message),
                _ => {}
            }
        }
        None
    }

    fn is_repeat(&self, message: &Message) -> bool {
        self.layout_message.as_ref() == Some(message)
            || self.last_move_message.as_ref() == Some(message)
    }
}

/// The index by which the protocol knows each piece on the board, through one game.
/// With these, layouts and moves are turned into messages and back.
struct PieceIndices {
    map: &'static Map,
    peer_side: Side,
    by_square: BTreeMap<Square, u8>,
}

/// Red's pieces have the indices 0 to 24, and green's 25 to 49.
fn first_index(side: Side) -> u8 {
    if side == Side::Red { 0 } else { ARMY_SIZE as u8 }
}

impl PieceIndices {
    fn new(board: BoardKind, peer_side: Side) -> PieceIndices {
        PieceIndices { map: Map::of(board), peer_side, by_square: BTreeMap::new() }
    }

    /// Numbers this end's pieces, and gives the message that says where they stand.
    fn write_layout(&mut self, layout: &Layout) -> Message {
        let own_side = !self.peer_side;
        let mut squares = Vec::new();
        for (cell, index_in_army) in layout.indices().into_iter().enumerate() {
            let square = self.map.home(own_side, cell);
            let index = index_in_army.map(|index| first_index(own_side) + index);
            if let Some(index) = index {
                self.by_square.insert(square, index);
            }
            squares.push(self.wire_square(square, index));
        }
        // Column by column as the sender sees them, which is backwards for the receiver.
        squares.sort_by_key(|sent| Reverse((sent.square.column, sent.square.row)));
        Message::Layout(squares)
    }

    /// Takes in the peer's pieces, if they are a legal layout of its own 25.
    fn read_layout(&mut self, squares: &[WireSquare]) -> Result<Layout, PeerError> {
        let mut cells = [None; CELLS];
        let mut is_listed = [false; CELLS];
        for &received in squares {
            let square = self.board_square(received);
            let cell = self.map.cell(self.peer_side, square).ok_or(PeerError::NotItsPieces)?;
            if is_listed[cell] {
                return Err(PeerError::NotItsPieces);
            }
            is_listed[cell] = true;

            let Some(index) = received.index else { continue };
            let rank = index.checked_sub(first_index(self.peer_side)).and_then(Rank::from_index);
            let is_used = self.by_square.values().any(|&used| used == index);
            if rank.is_none() || is_used {
                return Err(PeerError::NotItsPieces);
            }
            cells[cell] = rank;
            self.by_square.insert(square, index);
        }
        Layout::from_cells(cells).map_err(PeerError::Layout)
    }

    /// Follows a move of this end's, which has led to `after`, and gives its message.
    fn write_move(&mut self, chosen: Move, after: &Junqi) -> Message {
        let (mover, survivor) = self.move_index(chosen, after);
        Message::Move {
            to: self.wire_square(chosen.to, survivor),
            from: self.wire_square(chosen.from, mover),
        }
    }

    /// Plays the peer's move on a copy of `game`, and compares all that the peer says with that
    /// copy. Gives the move and the copy.
    fn read_move(
        &mut self,
        from: WireSquare,
        to: WireSquare,
        game: &Junqi,
    ) -> Result<(Move, Junqi), PeerError> {
        let chosen = Move { from: self.board_square(from), to: self.board_square(to) };
        let mut after = game.clone();
        after.play(chosen).map_err(|rule| PeerError::Move(chosen, rule))?;
        let (mover, survivor) = self.move_index(chosen, &after);
        if mover != from.index || survivor != to.index {
            return Err(PeerError::FalseReport(chosen));
        }
        Ok((chosen, after))
    }

    /// Moves a piece's index as the piece moved. Gives that index, and the one left on the target.
    fn move_index(&mut self, chosen: Move, after: &Junqi) -> (Option<u8>, Option<u8>) {
        let mover = self.by_square.remove(&chosen.from);
        let defender = self.by_square.remove(&chosen.to);
        let survivor = match after.last().and_then(|played| played.fight) {
            Some(fight) => fight.survivor(mover, defender).flatten(),
            None => mover,
        };
        if let Some(index) = survivor {
            self.by_square.insert(chosen.to, index);
        }
        (mover, survivor)
    }

    /// A datagram's points are as its receiver sees them from the bottom.
    fn wire_square(&self, square: Square, index: Option<u8>) -> WireSquare {
        WireSquare { square: self.map.seen_by(self.peer_side, square), index }
    }

    /// A point off the board stays where it is, for the rules to refuse.
    fn board_square(&self, received: WireSquare) -> Square {
        if !self.map.contains(received.square) {
            return received.square;
        }
        self.map.seen_by(!self.peer_side, received.square)
    }
}

/// Why a game with a peer cannot go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum PeerError {
    Silent(Duration),
    /// The peer will not start a game. With a fingerprint, it waits to go on with that one.
    Busy(Option<u64>),
    /// The peer's side of a kept game does not match the copy that is kept here.
    AnotherGame,
    /// The peer's layout does not fill its own home with its own pieces, each once.
    NotItsPieces,
    Layout(BadLayout),
    SecondLayout,
    OutOfTurn,
    Move(Move, BrokenRule),
    /// The peer named the wrong piece for a move, or the wrong survivor of a fight.
    FalseReport(Move),
    /// The peer said that it had won, and it had not.
    FalseClaim,
}

impl PeerError {
    /// Whether the peer broke a rule.
    pub fn is_a_foul(&self) -> bool {
        !matches!(self, PeerError::Silent(_) | PeerError::Busy(_) | PeerError::AnotherGame)
    }
}

words! { PeerError, locale,
    PeerError::Silent(time) =>
        ("the other player has been silent for {} seconds: the connection is lost",
         "对方已有 {} 秒没有回应，连接中断", time.as_secs()),
    PeerError::Busy(None) =>
        ("the host is taken: it is playing someone else", "主机已被占用：正在和别人下棋"),
    PeerError::Busy(Some(_)) =>
        ("the host is taken: it is waiting to go on with an unfinished game",
         "主机已被占用：正在等对手回来下完上一局"),
    PeerError::AnotherGame =>
        ("the game that is kept here is not the one that the other player has",
         "本机保留的棋局和对方的对不上"),
    PeerError::NotItsPieces =>
        ("its layout is not its own 25 pieces in its own home",
         "布局不是把己方的 25 枚棋子摆在己方阵地上"),
    PeerError::Layout(bad) => ("its layout is illegal: {}", "布局不合法，{}", bad.say(locale)),
    PeerError::SecondLayout => ("it changed its layout during the game", "下到一半更换了布局"),
    PeerError::OutOfTurn => ("it moved out of turn", "还没轮到就走了棋"),
    PeerError::Move(chosen, illegal) =>
        ("its move {chosen} is illegal; it should have been told \"{}\"",
         "{chosen} 这步棋不能走（“{}”）", illegal.say(locale)),
    PeerError::FalseReport(chosen) =>
        ("it reported the wrong piece or survivor for {chosen}",
         "{chosen} 这步棋报错了棋子或交战结果"),
    PeerError::FalseClaim =>
        ("it claimed a result that the game does not show", "宣布的胜负与棋局不符"),
}
