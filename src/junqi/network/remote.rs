//! The player at the other end: its layout, moves and claims, each checked against the rules.

use std::time::{Duration, Instant};

use super::exchange::{News, Presence, SILENCE};
use super::indices::Indices;
use super::link::Link;
use super::role::Role;
use super::seat::{Seat, fingerprint};
use super::trouble::Trouble;
use super::wire::{Message, Spot, Terms, Ticket};
use crate::basics::{BySide, Game, Outcome, Side};
use crate::junqi::layout::Layout;
use crate::junqi::moves::Move;
use crate::junqi::rules::Junqi;
use crate::junqi::variant::{BoardKind, Variant};

/// The original says that it has won and then sends the move. This is how long that may take.
const CLAIM_WAIT: Duration = Duration::from_secs(3);

/// What a player can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Said {
    Move(Move),
    Resign,
    Restart,
    Leave,
}

/// The other player of a network game.
pub(crate) struct Remote {
    pub(super) link: Link,
    /// This end's part, with the port that it really has.
    pub(super) role: Role,
    /// What this end would like, and what has been agreed with the present peer.
    pub(super) wishes: Terms,
    pub(super) agreed: Option<Terms>,
    /// The game in progress, if the peer keeps it too.
    pub(super) seat: Option<Seat>,
    pub(super) presence: Presence,
    indices: Indices,
    /// The peer's layout and last move. Without acknowledgements, either may come twice.
    layout: Option<Message>,
    last_move: Option<Message>,
    /// The peer sent a move before it could have seen ours.
    moved_early: bool,
    /// When the peer said that the game was over, and for whom, if no move has shown it yet.
    claim: Option<(Instant, Option<Side>)>,
}

impl Remote {
    /// The peer of an end that has this `role`.
    pub(super) fn new(link: Link, role: Role, wishes: Terms) -> Remote {
        Remote {
            link,
            role,
            wishes,
            agreed: None,
            seat: None,
            presence: Presence::Here,
            indices: Indices::new(wishes.variant.board, !role.side()),
            layout: None,
            last_move: None,
            moved_early: false,
            claim: None,
        }
    }

    /// The side that the peer plays.
    pub fn side(&self) -> Side {
        !self.role.side()
    }

    /// The terms that hold, once the peer has been met. Between two copies
    /// of qipan they are the host's. Any other program has one board and no draw rule.
    pub(super) fn meet(&mut self) -> Option<Result<Terms, Trouble>> {
        let mut welcome = None;
        // What follows the meeting is left unread.
        while let Some(news) = self.link.take_if(|news| !follows_the_meeting(news)) {
            match self.understand(news) {
                Some(Ok(Message::Welcome(terms))) => welcome = Some(terms),
                Some(Err(trouble)) => return Some(Err(trouble)),
                _ => {}
            }
        }
        let variant = Variant { board: BoardKind::Large, draw_after: 0, ..self.wishes.variant };
        self.agreed = match (self.link.partner()?.session, self.role) {
            (None, _) => Some(Terms { variant, ..self.wishes }),
            (Some(_), Role::Host { .. }) => Some(self.wishes),
            (Some(_), Role::Guest { .. }) => welcome,
        };
        self.agreed.map(Ok)
    }

    /// Whether anybody has answered yet.
    pub(super) fn is_answered(&self) -> bool {
        self.link.partner().is_some() || !self.link.unread().is_empty()
    }

    /// Begins a game by sending this end's layout.
    pub(super) fn send_layout(&mut self, layout: &Layout) {
        let board = self.agreed.unwrap_or(self.wishes).variant.board;
        (self.layout, self.last_move, self.claim) = (None, None, None);
        (self.indices, self.moved_early) = (Indices::new(board, self.side()), false);
        self.link.send(self.indices.write_layout(layout));
    }

    /// The peer's layout, or `None` inside if the peer left or another took its place.
    /// What remains of an earlier game is skipped.
    pub(super) fn hear_layout(&mut self) -> Option<Result<Option<Layout>, Trouble>> {
        while self.agreed.is_some() {
            match self.next()? {
                Err(trouble) => return Some(Err(trouble)),
                Ok(Message::Leave) => break,
                Ok(Message::Layout(spots)) => {
                    let layout = self.indices.read_layout(&spots);
                    self.layout = Some(Message::Layout(spots));
                    return Some(layout.map(Some));
                }
                Ok(_) => {}
            }
        }
        Some(Ok(None))
    }

    /// Holds the peer's seat for the game that begins with these layouts.
    pub(super) fn begin(&mut self, layouts: BySide<Layout>) {
        let partner = self.link.partner();
        let secret = partner.and_then(|partner| partner.session).unwrap_or_default();
        let fingerprint = fingerprint(secret, self.agreed.unwrap_or(self.wishes), layouts);
        let ticket = Ticket { secret, fingerprint };
        self.link.hold_the_seat(ticket);
        self.seat = partner.filter(|it| it.keeps).map(|_| Seat { role: self.role, ticket });
    }

    /// The next thing that the peer has said, checked against `game`. It does not wait.
    pub(super) fn hear(&mut self, game: &Junqi) -> Option<Result<Said, Trouble>> {
        while let Some(heard) = self.next() {
            return Some(match heard {
                Err(trouble) => Err(trouble),
                Ok(message) if self.is_repeat(&message) => continue,
                Ok(message @ Message::Move { to, from }) => {
                    self.last_move = Some(message);
                    self.check_move([from, to], game).map(Said::Move)
                }
                Ok(Message::Over(Some(winner))) if winner != self.side() => Ok(Said::Resign),
                Ok(Message::Over(winner)) => {
                    self.claim = Some((Instant::now(), winner));
                    continue;
                }
                Ok(Message::Layout(_)) => Err(Trouble::SecondLayout),
                Ok(Message::Reset) => Ok(Said::Restart),
                Ok(Message::Leave) => Ok(Said::Leave),
                Ok(_) => continue,
            });
        }
        // A copy of qipan repeats a lost move for as long as it is there.
        let patience = if self.has_heartbeat() { SILENCE + CLAIM_WAIT } else { CLAIM_WAIT };
        let (since, _) = self.claim.as_mut()?;
        if self.presence != Presence::Here {
            *since = Instant::now();
        }
        (since.elapsed() > patience).then_some(Err(Trouble::FalseClaim))
    }

    fn check_move(&mut self, spots: [Spot; 2], game: &Junqi) -> Result<Move, Trouble> {
        if game.turn() != self.side() || self.moved_early {
            return Err(Trouble::OutOfTurn);
        }
        let (chosen, after) = self.indices.read_move(spots, game)?;
        match (self.claim.take(), after.outcome()) {
            (None, _) | (Some((_, None)), Some(_)) => Ok(chosen),
            (Some((_, Some(claimed))), Some(Outcome::Win(winner))) if claimed == winner => {
                Ok(chosen)
            }
            (Some(_), _) => Err(Trouble::FalseClaim),
        }
    }

    /// Passes on what happened on this side. `game` is the position after it.
    pub(super) fn tell(&mut self, said: Said, game: &Junqi) {
        match said {
            Said::Move(chosen) => {
                let next = self.unread_messages().find(|message| !self.is_repeat(message));
                self.moved_early = matches!(next, Some(Message::Move { .. }));
                // As in the original, the result goes before the move that brings it.
                if let Some(Outcome::Win(winner)) = game.outcome() {
                    self.link.send(Message::Over(Some(winner)));
                }
                self.send_move(chosen, game);
            }
            Said::Resign => self.link.send(Message::Over(Some(self.side()))),
            Said::Restart => self.link.send(Message::Reset),
            Said::Leave => self.link.send(Message::Leave),
        }
    }

    pub(super) fn send_move(&mut self, chosen: Move, after: &Junqi) {
        self.link.send(self.indices.write_move(chosen, after));
    }

    /// Whether the peer has left, been lost or refused to play, whatever it said before that.
    pub(super) fn departure(&self) -> Option<Result<(), Trouble>> {
        match self.link.unread().pop_back()? {
            News::Gone => Some(Err(Trouble::Silent(SILENCE))),
            News::Busy(game) if self.side() == Side::Red => Some(Err(Trouble::Busy(game))),
            news => (news == News::Message(Message::Leave)).then_some(Ok(())),
        }
    }

    /// Whether the peer has gone on to a new game.
    pub(super) fn has_restarted(&self) -> bool {
        self.unread_messages().any(|message| message == Message::Reset)
    }

    /// Whether the peer shows that it is still there while it thinks.
    pub(super) fn has_heartbeat(&self) -> bool {
        self.link.partner().is_none_or(|partner| partner.session.is_some())
    }

    /// The peer's next message, or what stands in its place.
    fn next(&mut self) -> Option<Result<Message, Trouble>> {
        loop {
            let news = self.link.take_if(|_| true)?;
            if let Some(heard) = self.understand(news) {
                return Some(heard);
            }
        }
    }

    /// A new peer is as good as a restart, on terms that are yet to be agreed.
    fn understand(&mut self, news: News) -> Option<Result<Message, Trouble>> {
        match news {
            News::Message(message) => Some(Ok(message)),
            News::Gone => Some(Err(Trouble::Silent(SILENCE))),
            News::Busy(game) => Some(Err(Trouble::Busy(game))),
            News::Presence(presence) => {
                self.presence = presence;
                None
            }
            News::Replaced => {
                (self.agreed, self.presence) = (None, Presence::Here);
                Some(Ok(Message::Reset))
            }
        }
    }

    fn unread_messages(&self) -> impl Iterator<Item = Message> + use<> {
        self.link.unread().into_iter().filter_map(|news| match news {
            News::Message(message) => Some(message),
            _ => None,
        })
    }

    fn is_repeat(&self, message: &Message) -> bool {
        [&self.layout, &self.last_move].into_iter().flatten().any(|earlier| earlier == message)
    }
}

fn follows_the_meeting(news: &News) -> bool {
    matches!(news, News::Message(message) if !matches!(message, Message::Welcome(_)))
}
