//! One network game, as a state machine that the messages of both players drive.
//!
//! Two ends that act at the same moment must still end up with the same game. Three rules see to
//! that:
//!
//! 1. Only the side to move changes the position, by a move or by an `undo` that both asked for.
//! 2. An offer is a vote. Once both have cast the same vote, the side to move acts on it. So two
//!    offers that cross are an agreement, and an offer that crosses a move has lapsed.
//! 3. Each end says once how the game ended. If they differ, both choose between them in the same
//!    way: see [`NetworkGame::conclusion`].
//!
//! There is no input or output here, so a kept game is restored by applying its messages again.

pub(super) mod clock;
pub(super) mod message;
pub(super) mod referee;

use crate::basics::{BySide, Ending, Game, History, Side};
use message::{Conclusion, EndReason, Message, Offer};
use referee::{PeerFoul, Referee};

pub(crate) struct NetworkGame<G: Game> {
    pub own_side: Side,
    host_side: Side,
    referee: Box<dyn Referee<G>>,
    /// The game as this end knows it.
    pub history: History<G>,
    /// All that has changed the position. The game's step is their number.
    changes: Vec<PositionChange<G::Move>>,
    /// The step that the peer's latest move or `undo` led to.
    peers_latest_step: usize,
    /// What each side has offered at this step, and the other has not declined.
    offers: BySide<Vec<Offer>>,
    /// This end's offers that were declined at this step.
    declined: Vec<Offer>,
    /// How each side has said that the game ended.
    conclusions: BySide<Option<Conclusion>>,
}

enum PositionChange<Move> {
    Played(Move),
    /// The game went back to this many moves.
    Undone(usize),
}

/// What a message has done that the player should be told of.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum GameEvent<Move> {
    Nothing,
    /// This side's move is complete.
    Moved(Side, Move),
    /// These moves were taken back.
    Undone(Vec<Move>),
    /// The sender has made an offer that the receiver has not.
    Offered(Offer),
    Declined,
}

/// Whether the peer's word could be checked when the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verification {
    /// Nothing was hidden, so each move was checked as it came.
    NotNeeded,
    Passed,
    /// The peer has not opened what it hid.
    NotOpened,
}

// Taking messages.
impl<G: Game> NetworkGame<G> {
    pub fn new(
        own_side: Side,
        host_side: Side,
        mut referee: Box<dyn Referee<G>>,
        peers_commitment: &str,
    ) -> Result<NetworkGame<G>, PeerFoul> {
        Ok(NetworkGame {
            own_side,
            host_side,
            history: History::new(referee.start(peers_commitment)?),
            referee,
            changes: Vec::new(),
            peers_latest_step: 0,
            offers: BySide::default(),
            declined: Vec::new(),
            conclusions: BySide::default(),
        })
    }

    /// Takes a message that either side has sent.
    pub fn apply(
        &mut self,
        sender: Side,
        message: &Message,
    ) -> Result<GameEvent<G::Move>, PeerFoul> {
        match message {
            Message::Say(_) | Message::Hint => {}
            Message::Over(conclusion) => self.take_conclusion(sender, conclusion)?,
            Message::Leave(opening) => self.take_departure(sender, opening),
            // Whatever crosses the end of the game comes too late.
            _ if self.is_over() => {}
            Message::Move { step, text, .. } => return self.take_move(sender, *step, text),
            Message::Reply(text) => return self.take_reply(sender, text),
            Message::Offer { step, offer } => return self.take_offer(sender, *step, *offer),
            Message::Decline { step, offer } => return Ok(self.take_decline(sender, *step, *offer)),
            Message::Undo { step, moves_left } => {
                return self.take_undo(sender, *step, *moves_left);
            }
            Message::Again | Message::Terms(_) | Message::Ready(_) => {
                return Err(PeerFoul::Nonsense(message.to_string()));
            }
        }
        Ok(GameEvent::Nothing)
    }

    fn take_move(
        &mut self,
        sender: Side,
        step: usize,
        text: &str,
    ) -> Result<GameEvent<G::Move>, PeerFoul> {
        self.require_turn(sender, step)?;
        self.forget_offers();
        self.referee.read_move(&mut self.history, text)?;
        Ok(self.count_move_if_complete(sender))
    }

    fn take_reply(&mut self, sender: Side, text: &str) -> Result<GameEvent<G::Move>, PeerFoul> {
        if self.referee.awaited() != Some(sender) {
            return Err(PeerFoul::OutOfTurn);
        }
        let mover = self.history.now().turn();
        self.referee.read_reply(&mut self.history, text)?;
        Ok(self.count_move_if_complete(mover))
    }

    fn count_move_if_complete(&mut self, mover: Side) -> GameEvent<G::Move> {
        match self.history.moves().last() {
            Some(&made) if !self.is_in_mid_move() => {
                self.count_change(mover, PositionChange::Played(made));
                GameEvent::Moved(mover, made)
            }
            _ => GameEvent::Nothing,
        }
    }

    fn take_offer(
        &mut self,
        sender: Side,
        step: usize,
        offer: Offer,
    ) -> Result<GameEvent<G::Move>, PeerFoul> {
        let has_lapsed = step != self.step() || self.is_in_mid_move();
        if has_lapsed || self.offers[sender].contains(&offer) {
            return Ok(GameEvent::Nothing);
        }
        if let Offer::Undo(moves_left) = offer {
            if !(self.final_moves()..self.history.moves().len()).contains(&moves_left) {
                return Err(PeerFoul::Nonsense(Message::Offer { step, offer }.to_string()));
            }
        }
        self.offers[sender].push(offer);
        if self.offers[!sender].contains(&offer) {
            return Ok(GameEvent::Nothing);
        }
        Ok(GameEvent::Offered(offer))
    }

    fn take_decline(&mut self, sender: Side, step: usize, offer: Offer) -> GameEvent<G::Move> {
        if step != self.step() || !self.offers[!sender].contains(&offer) {
            return GameEvent::Nothing;
        }
        self.offers[!sender].retain(|&standing| standing != offer);
        if sender != self.own_side {
            self.declined.push(offer);
        }
        GameEvent::Declined
    }

    fn take_undo(
        &mut self,
        sender: Side,
        step: usize,
        moves_left: usize,
    ) -> Result<GameEvent<G::Move>, PeerFoul> {
        self.require_turn(sender, step)?;
        if !self.offers[!sender].contains(&Offer::Undo(moves_left)) {
            return Err(PeerFoul::NotAgreed);
        }
        let taken_back = self.history.moves()[moves_left..].to_vec();
        self.history = self.history.up_to(moves_left);
        self.forget_offers();
        self.count_change(sender, PositionChange::Undone(moves_left));
        Ok(GameEvent::Undone(taken_back))
    }

    fn take_conclusion(&mut self, sender: Side, conclusion: &Conclusion) -> Result<(), PeerFoul> {
        if self.conclusions[sender].is_some() {
            return Ok(());
        }
        if sender != self.own_side {
            self.check_peers_conclusion(conclusion)?;
        }
        self.conclusions[sender] = Some(conclusion.clone());
        Ok(())
    }

    /// A claim that the rules have ended the game is checked later, once nothing is hidden.
    /// A claim that this end's time is out is checked by whoever has the clock.
    fn check_peers_conclusion(&self, conclusion: &Conclusion) -> Result<(), PeerFoul> {
        // The peer may not have seen this end's latest moves, but it knows its own.
        if conclusion.step < self.peers_latest_step {
            return Err(PeerFoul::FalseClaim);
        }
        if self.is_over() {
            return Ok(());
        }
        let is_now = conclusion.step == self.step();
        let is_past_or_now = conclusion.step <= self.step();
        let own_offers = &self.offers[self.own_side];
        match conclusion.reason {
            EndReason::Rules if is_now => Ok(()),
            EndReason::Resigned(side) if side == !self.own_side && is_past_or_now => Ok(()),
            EndReason::TimedOut(side) if G::SIDES.contains(&side) && is_past_or_now => Ok(()),
            EndReason::Draw if is_now && own_offers.contains(&Offer::Draw) => Ok(()),
            EndReason::NewGame if is_now && own_offers.contains(&Offer::NewGame) => Ok(()),
            EndReason::Draw | EndReason::NewGame => Err(PeerFoul::NotAgreed),
            _ => Err(PeerFoul::FalseClaim),
        }
    }

    /// To leave a game in progress is to resign it.
    fn take_departure(&mut self, sender: Side, opening: &str) {
        if self.conclusions[sender].is_some() {
            return;
        }
        let (step, reason) = match &self.conclusions[!sender] {
            Some(other) => (other.step, other.reason),
            None => (self.step(), EndReason::Resigned(sender)),
        };
        self.conclusions[sender] = Some(Conclusion { step, reason, opening: opening.to_owned() });
    }

    fn require_turn(&self, sender: Side, step: usize) -> Result<(), PeerFoul> {
        let is_senders_turn = self.history.now().turn() == sender && !self.is_in_mid_move();
        if !is_senders_turn || step != self.step() {
            return Err(PeerFoul::OutOfTurn);
        }
        Ok(())
    }

    fn count_change(&mut self, side: Side, change: PositionChange<G::Move>) {
        self.changes.push(change);
        if side != self.own_side {
            self.peers_latest_step = self.step();
        }
    }

    fn forget_offers(&mut self) {
        self.offers = BySide::default();
        self.declined.clear();
    }
}

// What this end has to say.
impl<G: Game> NetworkGame<G> {
    /// The message that this end must send now, without asking its player.
    pub fn message_due(&self) -> Result<Option<Message>, PeerFoul> {
        if self.conclusions[self.own_side].is_some() {
            return Ok(None);
        }
        if let Some(peers) = &self.conclusions[!self.own_side] {
            let same = Conclusion { opening: self.opening(), ..peers.clone() };
            return Ok(Some(Message::Over(same)));
        }
        if self.history.outcome().is_some() {
            return Ok(Some(self.over_message(EndReason::Rules)));
        }
        if self.awaited() != self.own_side {
            return Ok(None);
        }
        if self.is_in_mid_move() {
            return Ok(Some(Message::Reply(self.referee.write_reply(&self.history)?)));
        }
        for &offer in &self.offers[self.own_side] {
            if self.offers[!self.own_side].contains(&offer) {
                return Ok(Some(match offer {
                    Offer::Draw => self.over_message(EndReason::Draw),
                    Offer::NewGame => self.over_message(EndReason::NewGame),
                    Offer::Undo(moves_left) => Message::Undo { step: self.step(), moves_left },
                }));
            }
        }
        Ok(None)
    }

    /// The text of a legal move of this end's.
    pub fn write_move(&self, chosen: G::Move) -> String {
        self.referee.write_move(&self.history, chosen).trim().to_owned()
    }

    /// The message that ends the game here and now.
    pub fn over_message(&self, reason: EndReason) -> Message {
        Message::Over(Conclusion { step: self.step(), reason, opening: self.opening() })
    }

    pub fn opening(&self) -> String {
        self.referee.opening()
    }
}

// Asking about the game.
impl<G: Game> NetworkGame<G> {
    pub fn step(&self) -> usize {
        self.changes.len()
    }

    /// The side whose message the game waits for: a move, or the next part of one.
    pub fn awaited(&self) -> Side {
        self.referee.awaited().unwrap_or(self.history.now().turn())
    }

    pub fn is_in_mid_move(&self) -> bool {
        self.referee.awaited().is_some()
    }

    /// The number of moves at the start that cannot be taken back.
    pub fn final_moves(&self) -> usize {
        self.referee.final_moves()
    }

    /// The latest offer of `side` that still waits for an answer.
    pub fn open_offer(&self, side: Side) -> Option<Offer> {
        if self.is_over() {
            return None;
        }
        let is_unanswered = |offer: &Offer| !self.has_offered(!side, *offer);
        self.offers[side].iter().copied().rfind(is_unanswered)
    }

    pub fn has_offered(&self, side: Side, offer: Offer) -> bool {
        self.offers[side].contains(&offer)
    }

    pub fn was_declined(&self, offer: Offer) -> bool {
        self.declined.contains(&offer)
    }

    pub fn has_secrets(&self) -> bool {
        !self.opening().is_empty()
    }

    /// Whether either end has said that the game is over.
    pub fn is_over(&self) -> bool {
        self.conclusions.0.iter().any(Option::is_some)
    }

    /// Whether both ends have said that the game is over.
    pub fn is_settled(&self) -> bool {
        self.conclusions.0.iter().all(Option::is_some)
    }
}

// The result.
impl<G: Game> NetworkGame<G> {
    /// The conclusion that decides the game. The two differ only if they crossed on the way. Then a
    /// player's own resignation or loss on time counts: the earlier of two, or else the host's.
    pub fn conclusion(&self) -> Option<&Conclusion> {
        let mut given_up: Option<&Conclusion> = None;
        for side in [self.host_side, !self.host_side] {
            let Some(said) = &self.conclusions[side] else { continue };
            let is_earliest = match given_up {
                Some(other) => said.step < other.step,
                None => true,
            };
            if said.reason.is_given_up_by(side) && said.step <= self.step() && is_earliest {
                given_up = Some(said);
            }
        }
        given_up.or(self.conclusions[self.own_side].as_ref())
    }

    /// The finished game, with all that the peer has opened put in its true place.
    pub fn result(&self) -> Result<(History<G>, Verification), PeerFoul> {
        let peer_side = !self.own_side;
        let conclusion = self.conclusion().ok_or(PeerFoul::FalseClaim)?;
        let opening = match &self.conclusions[peer_side] {
            Some(peers) => peers.opening.as_str(),
            None => "",
        };
        let (start, verification) = if !self.has_secrets() {
            (self.history.start().clone(), Verification::NotNeeded)
        } else if opening.is_empty() {
            (self.history.start().clone(), Verification::NotOpened)
        } else {
            (self.referee.verify(&self.history, opening)?, Verification::Passed)
        };

        let mut history = History::new(start);
        history.play_all(&self.moves_at(conclusion.step));
        let rules_have_ended_it = history.outcome().is_some();
        history.ended = match conclusion.reason {
            EndReason::Draw | EndReason::NewGame if rules_have_ended_it => {
                return Err(PeerFoul::HidTheEnd);
            }
            _ if rules_have_ended_it => None,
            // The peer says that it has lost, for a reason that only its opening would show.
            EndReason::Rules if verification == Verification::NotOpened => {
                Some(Ending::Resigned(peer_side))
            }
            EndReason::Rules => return Err(PeerFoul::FalseClaim),
            EndReason::Resigned(side) => Some(Ending::Resigned(side)),
            EndReason::TimedOut(side) => Some(Ending::TimedOut(side)),
            EndReason::Draw => Some(Ending::Agreed),
            EndReason::NewGame => None,
        };
        Ok((history, verification))
    }

    /// The moves that stood at an earlier step.
    fn moves_at(&self, step: usize) -> Vec<G::Move> {
        let mut moves = Vec::new();
        for change in self.changes.iter().take(step) {
            match *change {
                PositionChange::Played(made) => moves.push(made),
                PositionChange::Undone(moves_left) => moves.truncate(moves_left),
            }
        }
        moves
    }
}
