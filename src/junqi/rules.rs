//! The true state of a game, which only the referee sees, and how a move changes it.

use std::sync::Arc;

use super::grid::Grid;
use super::layout::Layout;
use super::map::{Map, Place};
use super::moves::{Illegal, Move, Traffic, flies};
use super::piece::{Piece, Seen};
use super::rank::{Fight, Rank};
use super::variant::Variant;
use super::view::{Event, View};
use crate::basics::{BySide, Dice, Game, Outcome, Side, Square, words};

/// A game of Junqi, with every rank known. Players are given a [`View`] of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Junqi {
    variant: Variant,
    layouts: Option<BySide<Layout>>,
    /// Where the pieces stood before the first move.
    pub(super) start: Grid<Piece>,
    pub(super) pieces: Grid<Piece>,
    /// Shared with the views, so that taking one costs no more as the game grows.
    pub(super) history: Arc<Vec<Event>>,
    /// The attacker and the defender, if the last move was a fight.
    pub(super) fighters: Option<[Piece; 2]>,
    /// The moves since the last fight, both sides counted.
    pub(super) quiet_moves: u32,
    turn: Side,
    ending: Option<EndCause>,
}

/// Why a game ended. The side named is the one that lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EndCause {
    FlagTaken(Side),
    FlagBombed(Side),
    NoMove(Side),
    /// This many moves in a row had no fight.
    QuietMoves(u32),
}

impl Junqi {
    /// A game that starts from two layouts, with red to move. Its front row always can.
    pub fn new(variant: Variant, layouts: BySide<Layout>) -> Junqi {
        let map = Map::of(variant.board);
        let pieces = Junqi::SIDES.into_iter().flat_map(|side| layouts[side].pieces(map, side));
        Junqi { layouts: Some(layouts), ..Junqi::going_on(variant, pieces.collect(), Side::Red) }
    }

    /// A game that starts from two random layouts.
    pub fn dealt(variant: Variant, dice: &mut Dice) -> Junqi {
        Junqi::new(variant, BySide([Layout::random(dice), Layout::random(dice)]))
    }

    /// A new game from the same layouts, on another board or under other rules.
    pub fn restarted(&self, variant: Variant) -> Junqi {
        Junqi::new(variant, self.layouts.unwrap_or(BySide([Layout::standard(); 2])))
    }

    /// A game that starts from any position.
    pub(super) fn set_up(variant: Variant, pieces: Grid<Piece>, turn: Side) -> Junqi {
        let game = Junqi::going_on(variant, pieces, turn);
        Junqi { ending: game.find_ending(), ..game }
    }

    /// The same for a position that is known not to have ended.
    fn going_on(variant: Variant, pieces: Grid<Piece>, turn: Side) -> Junqi {
        Junqi {
            variant,
            layouts: None,
            start: pieces.clone(),
            pieces,
            history: Arc::default(),
            fighters: None,
            quiet_moves: 0,
            turn,
            ending: None,
        }
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The layouts that the game started from, unless it started from a position.
    pub fn layouts(&self) -> Option<BySide<Layout>> {
        self.layouts
    }

    /// Why the game ended, or `None` while it goes on.
    pub fn ending(&self) -> Option<EndCause> {
        self.ending
    }

    /// The last move, and what came of it.
    pub fn last(&self) -> Option<Event> {
        self.history.last().copied()
    }

    /// The piece on `square`.
    pub fn at(&self, square: Square) -> Option<Piece> {
        self.pieces.get(square).copied()
    }

    /// Where `side`'s flag stands, if it is shown. It is shown once the side's marshal has gone.
    pub(super) fn shown_flag(&self, side: Side) -> Option<Square> {
        let find = |rank| self.pieces.iter().find(|(_, piece)| **piece == Piece { side, rank });
        match find(Rank::Marshal) {
            Some(_) => None,
            None => find(Rank::Flag).map(|(square, _)| square),
        }
    }

    /// The moves of the side to move, whether or not the game has ended.
    fn possible_moves(&self) -> impl Iterator<Item = Move> {
        let own = self.pieces.iter().filter(|(_, piece)| piece.side == self.turn);
        own.filter(|(_, piece)| piece.rank.can_move()).flat_map(|(from, piece)| {
            let targets = self.targets(piece.side, from, flies(piece.rank, self.variant));
            targets.into_iter().map(move |to| Move { from, to })
        })
    }

    /// The piece that a legal move takes up, or the first rule that the move breaks.
    fn check(&self, chosen: Move) -> Result<Piece, Illegal> {
        let Move { from, to } = chosen;
        if self.ending.is_some() {
            return Err(Illegal::GameOver);
        }
        let place = self.station(from)?;
        self.station(to)?;
        let piece = self.at(from).ok_or(Illegal::Empty(from))?;
        // Whose piece it is comes before its rank, which may be a secret.
        if piece.side != self.turn {
            return Err(Illegal::NotYours(from));
        }
        if !piece.rank.can_move() {
            return Err(Illegal::NeverMoves(from, piece.rank));
        }
        if place == Place::Headquarters {
            return Err(Illegal::InHeadquarters(from));
        }
        if from == to {
            return Err(Illegal::GoesNowhere(from));
        }
        self.may_enter(piece.side, to)?;
        self.check_route(chosen, piece.rank, self.variant)?;
        Ok(piece)
    }

    fn station(&self, square: Square) -> Result<Place, Illegal> {
        if !self.map().contains(square) {
            return Err(Illegal::OffBoard(square, self.variant.board));
        }
        self.map().place(square).ok_or(Illegal::NoStation(square))
    }

    /// Settles a fight on `station`, and gives its result and any flags that it shows.
    fn fight(&mut self, station: Square, fighters: [Piece; 2]) -> (Fight, BySide<Option<Square>>) {
        let [attacker, defender] = fighters;
        let fight = attacker.rank.attack(defender.rank);
        self.pieces.set(station, fight.survivor(attacker, defender));
        let mut flags_shown = BySide::default();
        for piece in fighters.into_iter().filter(|piece| piece.rank == Rank::Marshal) {
            flags_shown[piece.side] = self.shown_flag(piece.side);
        }
        (fight, flags_shown)
    }

    /// The three ways to end, in the order in which they count.
    fn find_ending(&self) -> Option<EndCause> {
        let Variant { draw_after, .. } = self.variant;
        match self.fighters {
            Some([Piece { rank: Rank::Bomb, .. }, Piece { side, rank: Rank::Flag }]) => {
                Some(EndCause::FlagBombed(side))
            }
            Some([_, Piece { side, rank: Rank::Flag }]) => Some(EndCause::FlagTaken(side)),
            _ if self.possible_moves().next().is_none() => Some(EndCause::NoMove(self.turn)),
            _ if draw_after > 0 && self.quiet_moves >= draw_after => {
                Some(EndCause::QuietMoves(draw_after))
            }
            _ => None,
        }
    }
}

impl Traffic for Junqi {
    fn map(&self) -> &Map {
        Map::of(self.variant.board)
    }

    fn owner(&self, square: Square) -> Option<Side> {
        self.at(square).map(|piece| piece.side)
    }
}

impl Game for Junqi {
    type Move = Move;
    type View = View;
    type Illegal = Illegal;

    const SIDES: [Side; 2] = [Side::Red, Side::Green];

    fn turn(&self) -> Side {
        self.turn
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending.map(|ending| match ending {
            EndCause::FlagTaken(loser) | EndCause::FlagBombed(loser) | EndCause::NoMove(loser) => {
                Outcome::Win(!loser)
            }
            EndCause::QuietMoves(_) => Outcome::Draw,
        })
    }

    fn moves(&self) -> Vec<Move> {
        if self.ending.is_some() { Vec::new() } else { self.possible_moves().collect() }
    }

    fn play(&mut self, chosen: Move) -> Result<(), Illegal> {
        let mover = self.check(chosen)?;
        let mut event =
            Event { side: self.turn, chosen, fight: None, flags_shown: BySide::default() };
        self.pieces.set(chosen.from, None);
        self.fighters = self.pieces.set(chosen.to, Some(mover)).map(|defender| [mover, defender]);
        self.quiet_moves = self.quiet_moves.saturating_add(1);
        if let Some(fighters) = self.fighters {
            let (fight, flags_shown) = self.fight(chosen.to, fighters);
            event = Event { fight: Some(fight), flags_shown, ..event };
            self.quiet_moves = 0;
        }
        Arc::make_mut(&mut self.history).push(event);
        self.turn = !self.turn;
        self.ending = self.find_ending();
        Ok(())
    }

    fn view(&self, side: Side) -> View {
        self.seen_by(side, &[side])
    }
}

words! { EndCause, locale,
    EndCause::FlagTaken(side) => ("{}'s flag is taken", "{}军旗被夺", side.say(locale)),
    EndCause::FlagBombed(side) => ("{}'s flag is bombed", "{}军旗被炸", side.say(locale)),
    EndCause::NoMove(side) => ("{} has no move", "{}无棋可走", side.say(locale)),
    EndCause::QuietMoves(1) => ("1 move without a fight", "1 步没有交战"),
    EndCause::QuietMoves(moves) => ("{moves} moves without a fight", "连续 {moves} 步没有交战"),
}

impl Junqi {
    /// The game from `side`'s seat with every rank shown.
    pub fn open_view(&self, side: Side) -> View {
        self.seen_by(side, &Junqi::SIDES)
    }

    /// The game from red's seat with only what both players know.
    pub fn spectator_view(&self) -> View {
        self.seen_by(Side::Red, &[])
    }

    /// The game from `side`'s seat, knowing the ranks of the sides in `known` and any shown flag.
    fn seen_by(&self, side: Side, known: &[Side]) -> View {
        let see = |Piece { side, rank }| Seen { side, rank: known.contains(&side).then_some(rank) };
        let see_all = |pieces: &Grid<Piece>| -> Grid<Seen> {
            pieces.iter().map(|(square, &piece)| (square, see(piece))).collect()
        };
        let mut pieces = see_all(&self.pieces);
        for side in Junqi::SIDES {
            if let Some(square) = self.shown_flag(side) {
                pieces.set(square, Some(Seen { side, rank: Some(Rank::Flag) }));
            }
        }
        // The list of moves would give away which pieces are mines and engineers.
        let to_move = self.turn() == side && known.contains(&side);
        View {
            variant: self.variant(),
            side,
            start: see_all(&self.start),
            from_layouts: self.layouts.is_some(),
            pieces,
            history: self.history.clone(),
            fighters: self.fighters.map(|fighters| fighters.map(see)),
            quiet_moves: self.quiet_moves,
            moves: if to_move { self.moves() } else { Vec::new() },
        }
    }
}
