//! The player at the other end: its layout, moves and claims, each checked against the rules.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::exchange::{News, SILENCE};
use super::link::Link;
use super::trouble::Trouble;
use super::wire::{Message, PIECES, Spot, Terms};
use crate::basics::{Game, Outcome, Side, Square};
use crate::junqi::layout::Layout;
use crate::junqi::map::Map;
use crate::junqi::moves::Move;
use crate::junqi::rank::Rank;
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
    side: Side,
    terms: Terms,
    /// The index by which the protocol knows each piece on the board.
    indices: BTreeMap<Square, u8>,
    /// The peer's layout and last move. Without acknowledgements, either may come twice.
    layout: Option<Message>,
    last_move: Option<Message>,
    /// The peer sent a move before it could have seen ours.
    moved_early: bool,
    /// Whether the terms are settled.
    met: bool,
    /// When the peer said that the game was over, and for whom, if no move has shown it yet.
    claim: Option<(Instant, Option<Side>)>,
}

impl Remote {
    /// The peer that will play `side`. `terms` are this end's wishes.
    pub fn new(link: Link, side: Side, terms: Terms) -> Remote {
        Remote {
            link,
            side,
            terms,
            indices: BTreeMap::new(),
            layout: None,
            last_move: None,
            moved_early: false,
            met: false,
            claim: None,
        }
    }

    /// The terms that hold, once the peer has been met. Between two copies
    /// of qipan they are the host's. Any other program has one board and no draw rule.
    pub fn meet(&mut self) -> Option<Result<Terms, Trouble>> {
        let partner = self.link.partner()?;
        if partner.session.is_none() {
            self.terms.variant =
                Variant { board: BoardKind::Large, draw_after: 0, ..self.terms.variant };
        } else if self.side == Side::Red {
            match self.link.take()? {
                News::Message(Message::Welcome(terms)) => self.terms = terms,
                News::Message(_) => return None,
                News::Silence => return Some(Err(Trouble::Silent)),
            }
        }
        self.met = true;
        Some(Ok(self.terms))
    }

    pub fn has_met(&self) -> bool {
        self.met
    }

    /// Whether anybody has answered yet.
    pub fn is_answered(&self) -> bool {
        self.link.partner().is_some()
    }

    /// Begins a game by sending this end's layout.
    pub fn send_layout(&mut self, layout: &Layout) {
        let (own, map) = (!self.side, self.map());
        (self.layout, self.last_move, self.claim) = (None, None, None);
        self.indices.clear();
        let mut spots = Vec::new();
        for (cell, index) in layout.indices().into_iter().enumerate() {
            let (square, index) =
                (map.home(own, cell), index.map(|index| index + first_index(own)));
            self.indices.extend(index.map(|index| (square, index)));
            spots.push(self.outgoing(square, index));
        }
        // Column by column as the sender sees them, which is backwards for the receiver.
        spots.sort_by_key(|spot| std::cmp::Reverse((spot.square.column, spot.square.row)));
        if own == Side::Red {
            self.link.send(Message::BeginLayout);
        }
        self.link.send(Message::Layout(spots));
    }

    /// The peer's layout, or `None` inside if it left. What remains of an earlier game is skipped.
    pub fn hear_layout(&mut self) -> Option<Result<Option<Layout>, Trouble>> {
        loop {
            match self.link.take()? {
                News::Silence => return Some(Err(Trouble::Silent)),
                News::Message(Message::Leave) => return Some(Ok(None)),
                News::Message(Message::Layout(spots)) => {
                    let layout = self.check_layout(&spots);
                    self.layout = Some(Message::Layout(spots));
                    return Some(layout.map(Some));
                }
                News::Message(_) => {}
            }
        }
    }

    fn check_layout(&mut self, spots: &[Spot]) -> Result<Layout, Trouble> {
        let mut cells = [None; 30];
        let mut filled = [false; 30];
        for spot in spots {
            let square = self.incoming(spot);
            let cell = square.and_then(|square| self.map().cell(self.side, square));
            let (cell, square) =
                cell.filter(|&cell| !filled[cell]).zip(square).ok_or(Trouble::NotItsPieces)?;
            filled[cell] = true;
            if let Some(index) = spot.index {
                let unused = !self.indices.values().any(|&used| used == index);
                let rank = index.checked_sub(first_index(self.side)).and_then(Rank::from_index);
                cells[cell] = Some(rank.filter(|_| unused).ok_or(Trouble::NotItsPieces)?);
                self.indices.insert(square, index);
            }
        }
        Layout::from_cells(cells).map_err(Trouble::Layout)
    }

    /// Plays the peer's move on a copy of the game, and compares all that it says with that.
    fn check_move(&mut self, to: Spot, from: Spot, game: &Junqi) -> Result<Move, Trouble> {
        if game.turn() != self.side || self.moved_early {
            return Err(Trouble::OutOfTurn);
        }
        // A point off the board stays where it is, for the rules to refuse.
        let square = |spot: &Spot| self.incoming(spot).unwrap_or(spot.square);
        let chosen = Move { from: square(&from), to: square(&to) };
        let mut after = game.clone();
        after.play(chosen).map_err(|illegal| Trouble::Move(chosen, illegal))?;
        if self.follow(chosen, &after) != [to.index, from.index] {
            return Err(Trouble::FalseReport(chosen));
        }
        match (self.claim.take(), after.outcome()) {
            (None, _) | (Some((_, None)), Some(_)) => Ok(chosen),
            (Some((_, Some(claimed))), Some(Outcome::Win(winner))) if claimed == winner => {
                Ok(chosen)
            }
            (Some(_), _) => Err(Trouble::FalseClaim),
        }
    }

    /// Moves a piece's index as the piece moved. Gives the index left on the target, and the mover's.
    fn follow(&mut self, chosen: Move, after: &Junqi) -> [Option<u8>; 2] {
        let (mover, defender) =
            (self.indices.remove(&chosen.from), self.indices.remove(&chosen.to));
        let left = match after.last().and_then(|event| event.fight) {
            Some(fight) => fight.survivor(mover, defender).flatten(),
            None => mover,
        };
        self.indices.extend(left.map(|index| (chosen.to, index)));
        [left, mover]
    }

    fn is_repeat(&self, news: &News) -> bool {
        let mut earlier = [&self.layout, &self.last_move].into_iter().flatten();
        matches!(news, News::Message(message) if earlier.any(|earlier| earlier == message))
    }

    /// A datagram's points are as its receiver sees them from the bottom.
    fn outgoing(&self, square: Square, index: Option<u8>) -> Spot {
        Spot { square: self.map().seen_by(self.side, square), index }
    }

    fn incoming(&self, spot: &Spot) -> Option<Square> {
        self.map().contains(spot.square).then(|| self.map().seen_by(!self.side, spot.square))
    }

    fn map(&self) -> &'static Map {
        Map::of(self.terms.variant.board)
    }
}

impl Remote {
    /// The side that the peer plays.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The next thing that the peer has said, checked against `game`. It does not wait.
    pub fn hear(&mut self, game: &Junqi) -> Option<Result<Said, Trouble>> {
        while let Some(news) = self.link.take() {
            if self.is_repeat(&news) {
                continue;
            }
            let News::Message(message) = news else { return Some(Err(Trouble::Silent)) };
            return Some(match message {
                Message::Move { to, from } => {
                    self.last_move = Some(message);
                    self.check_move(to, from, game).map(Said::Move)
                }
                Message::Over(Some(winner)) if winner != self.side => Ok(Said::Resign),
                Message::Over(winner) => {
                    self.claim = Some((Instant::now(), winner));
                    continue;
                }
                Message::Layout(_) => Err(Trouble::SecondLayout),
                Message::Reset => Ok(Said::Restart),
                Message::Leave => Ok(Said::Leave),
                Message::Join | Message::BeginLayout | Message::Welcome(_) | Message::Ack => {
                    continue;
                }
            });
        }
        // A copy of qipan repeats a lost move until it is given up as silent.
        let patience = if self.has_heartbeat() { SILENCE + CLAIM_WAIT } else { CLAIM_WAIT };
        self.claim.filter(|(since, _)| since.elapsed() > patience).map(|_| Err(Trouble::FalseClaim))
    }

    /// Passes on what happened on this side. `game` is the position after it.
    pub fn tell(&mut self, said: Said, game: &Junqi) {
        match said {
            Said::Move(chosen) => {
                let next = self.link.unread().into_iter().find(|news| !self.is_repeat(news));
                self.moved_early = matches!(next, Some(News::Message(Message::Move { .. })));
                let [left, mover] = self.follow(chosen, game);
                // As in the original, the result goes before the move that brings it.
                if let Some(Outcome::Win(winner)) = game.outcome() {
                    self.link.send(Message::Over(Some(winner)));
                }
                self.link.send(Message::Move {
                    to: self.outgoing(chosen.to, left),
                    from: self.outgoing(chosen.from, mover),
                });
            }
            Said::Resign => self.link.send(Message::Over(Some(self.side))),
            Said::Restart => self.link.send(Message::Reset),
            Said::Leave => self.link.send(Message::Leave),
        }
    }

    /// Whether the peer has left or been lost, whatever it said before that.
    pub fn departure(&self) -> Option<Result<(), Trouble>> {
        match self.link.unread().pop_back()? {
            News::Silence => Some(Err(Trouble::Silent)),
            News::Message(message) => (message == Message::Leave).then_some(Ok(())),
        }
    }

    /// Waits a moment, or less if something arrives.
    pub fn idle(&self) {
        self.link.idle();
    }

    /// Whether the peer shows that it is still there while it thinks.
    pub fn has_heartbeat(&self) -> bool {
        self.link.partner().is_none_or(|partner| partner.session.is_some())
    }
}

fn first_index(side: Side) -> u8 {
    if side == Side::Red { 0 } else { PIECES }
}
