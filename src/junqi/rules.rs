//! The referee: the true state of a game, with every rank, and how a move changes it.

use std::sync::Arc;

use super::grid::Grid;
use super::layout::Layout;
use super::map::{Map, Station};
use super::moves::{BrokenRule, Move, Routes, can_fly};
use super::piece::{Piece, Rank, SeenPiece};
use super::variant::Variant;
use super::view::{PlayedMove, View};
use crate::basics::{BySide, Dice, Game, Outcome, Side, Square, words};

/// A game of Junqi, with every rank known. Players are given a [`View`] of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Junqi {
    variant: Variant,
    layouts: Option<BySide<Layout>>,
    /// Where the pieces stood before the first move.
    pub(super) start: Grid<Piece>,
    pub(super) pieces: Grid<Piece>,
    /// The moves so far. Views share this list, so making a view costs no more as the game grows.
    pub(super) history: Arc<Vec<PlayedMove>>,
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

words! { EndCause, locale,
    EndCause::FlagTaken(side) => ("{}'s flag is taken", "{}军旗被扛", side.say(locale)),
    EndCause::FlagBombed(side) => ("{}'s flag is bombed", "{}军旗被炸", side.say(locale)),
    EndCause::NoMove(side) => ("{} has no move", "{}无棋可走", side.say(locale)),
    EndCause::QuietMoves(1) => ("1 move without a fight", "1 步没有交战"),
    EndCause::QuietMoves(moves) => ("{moves} moves without a fight", "连续 {moves} 步没有交战"),
}

impl Game for Junqi {
    type Move = Move;
    type View = View;
    type Illegal = BrokenRule;

    const SIDES: [Side; 2] = [Side::Red, Side::Green];

    fn turn(&self) -> Side {
        self.turn
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.ending? {
            EndCause::FlagTaken(loser) | EndCause::FlagBombed(loser) | EndCause::NoMove(loser) => {
                Some(Outcome::Win(!loser))
            }
            EndCause::QuietMoves(_) => Some(Outcome::Draw),
        }
    }

    fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.ending.is_none() {
            for (from, &piece) in self.pieces.iter() {
                for to in self.targets_this_turn(from, piece) {
                    moves.push(Move { from, to });
                }
            }
        }
        moves
    }

    fn play(&mut self, chosen: Move) -> Result<(), BrokenRule> {
        let mover = self.check(chosen)?;
        let mut played =
            PlayedMove { side: self.turn, chosen, fight: None, flags_shown: BySide::default() };
        self.pieces.set(chosen.from, None);

        if let Some(defender) = self.at(chosen.to) {
            let fight = mover.rank.attack(defender.rank);
            self.pieces.set(chosen.to, fight.survivor(mover, defender));
            played.fight = Some(fight);
            for fighter in [mover, defender] {
                if fighter.rank == Rank::Marshal {
                    played.flags_shown[fighter.side] = self.shown_flag(fighter.side);
                }
            }
            self.fighters = Some([mover, defender]);
            self.quiet_moves = 0;
        } else {
            self.pieces.set(chosen.to, Some(mover));
            self.fighters = None;
            self.quiet_moves = self.quiet_moves.saturating_add(1);
        }

        Arc::make_mut(&mut self.history).push(played);
        self.turn = !self.turn;
        self.ending = self.find_ending();
        Ok(())
    }

    fn view(&self, side: Side) -> View {
        self.view_knowing(side, &[side])
    }
}

// Checking a move, and finding the end of the game.
impl Junqi {
    /// The piece that a legal move picks up, or the first rule that the move breaks.
    fn check(&self, chosen: Move) -> Result<Piece, BrokenRule> {
        let Move { from, to } = chosen;
        if self.ending.is_some() {
            return Err(BrokenRule::GameOver);
        }
        let station = self.check_station(from)?;
        self.check_station(to)?;
        let piece = self.at(from).ok_or(BrokenRule::Empty(from))?;
        // The piece's owner is checked before its rank, which may be a secret.
        if piece.side != self.turn {
            return Err(BrokenRule::NotYours(from));
        }
        if !piece.rank.can_move() {
            return Err(BrokenRule::NeverMoves(from, piece.rank));
        }
        if station == Station::Headquarters {
            return Err(BrokenRule::InHeadquarters(from));
        }
        if from == to {
            return Err(BrokenRule::GoesNowhere(from));
        }
        self.check_target(piece.side, to)?;
        self.check_route(chosen, piece.rank, self.variant)?;
        Ok(piece)
    }

    fn check_station(&self, square: Square) -> Result<Station, BrokenRule> {
        if !self.map().contains(square) {
            return Err(BrokenRule::OffBoard(square, self.variant.board));
        }
        self.map().station(square).ok_or(BrokenRule::NoStation(square))
    }

    /// Where the `piece` on `from` may go. A piece of the side that is not to move goes nowhere.
    fn targets_this_turn(&self, from: Square, piece: Piece) -> Vec<Square> {
        if piece.side != self.turn || !piece.rank.can_move() {
            return Vec::new();
        }
        self.targets(piece.side, from, can_fly(piece.rank, self.variant))
    }

    /// The three ways to end, in the order in which they count.
    fn find_ending(&self) -> Option<EndCause> {
        if let Some([attacker, defender]) = self.fighters {
            if defender.rank == Rank::Flag && attacker.rank == Rank::Bomb {
                return Some(EndCause::FlagBombed(defender.side));
            } else if defender.rank == Rank::Flag {
                return Some(EndCause::FlagTaken(defender.side));
            }
        }
        if !self.has_a_move() {
            return Some(EndCause::NoMove(self.turn));
        }
        let draw_after = self.variant.draw_after;
        if draw_after > 0 && self.quiet_moves >= draw_after {
            return Some(EndCause::QuietMoves(draw_after));
        }
        None
    }

    fn has_a_move(&self) -> bool {
        self.pieces.iter().any(|(from, &piece)| !self.targets_this_turn(from, piece).is_empty())
    }
}

impl Routes for Junqi {
    fn map(&self) -> &Map {
        Map::of(self.variant.board)
    }

    fn owner(&self, square: Square) -> Option<Side> {
        self.at(square).map(|piece| piece.side)
    }
}

// Starting a game.
impl Junqi {
    /// A game that starts from two layouts, with red to move.
    pub fn new(variant: Variant, layouts: BySide<Layout>) -> Junqi {
        let mut pieces = Grid::empty();
        for side in Junqi::SIDES {
            for (square, rank) in layouts[side].pieces(Map::of(variant.board), side) {
                pieces.set(square, Some(Piece { side, rank }));
            }
        }
        // Red's front row can always move, so there is no need to look for an ending.
        let mut game = Junqi::unfinished(variant, pieces, Side::Red);
        game.layouts = Some(layouts);
        game
    }

    /// A game that starts from two random layouts.
    pub fn dealt(variant: Variant, dice: &mut Dice) -> Junqi {
        Junqi::new(variant, BySide([Layout::random(dice), Layout::random(dice)]))
    }

    /// A new game from the same layouts, on another board or under other rules.
    pub fn restarted(&self, variant: Variant) -> Junqi {
        Junqi::new(variant, self.layouts.unwrap_or(BySide([Layout::standard(); 2])))
    }

    /// A game that starts from any position, which may already be lost.
    pub(super) fn from_pieces(variant: Variant, pieces: Grid<Piece>, turn: Side) -> Junqi {
        let mut game = Junqi::unfinished(variant, pieces, turn);
        game.ending = game.find_ending();
        game
    }

    fn unfinished(variant: Variant, pieces: Grid<Piece>, turn: Side) -> Junqi {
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
}

// Asking about the game.
impl Junqi {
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
    pub fn last(&self) -> Option<PlayedMove> {
        self.history.last().copied()
    }

    /// The piece on `square`.
    pub fn at(&self, square: Square) -> Option<Piece> {
        self.pieces.get(square).copied()
    }

    /// Where `side`'s flag stands, if it is shown. It is shown once the side's marshal has gone.
    pub(super) fn shown_flag(&self, side: Side) -> Option<Square> {
        if self.find(Piece { side, rank: Rank::Marshal }).is_some() {
            return None;
        }
        self.find(Piece { side, rank: Rank::Flag })
    }

    /// Where a piece of this side and rank stands.
    pub(super) fn find(&self, wanted: Piece) -> Option<Square> {
        for (square, &piece) in self.pieces.iter() {
            if piece == wanted {
                return Some(square);
            }
        }
        None
    }
}

// Hiding the ranks.
impl Junqi {
    /// The game from `side`'s seat with every rank shown.
    pub fn open_view(&self, side: Side) -> View {
        self.view_knowing(side, &Junqi::SIDES)
    }

    /// The game from red's seat with only what both players know.
    pub fn spectator_view(&self) -> View {
        self.view_knowing(Side::Red, &[])
    }

    /// The game from `viewer`'s seat, with the ranks of the sides in `known` and any shown flag.
    fn view_knowing(&self, viewer: Side, known: &[Side]) -> View {
        let mut pieces = all_as_seen(&self.pieces, known);
        for side in Junqi::SIDES {
            if let Some(square) = self.shown_flag(side) {
                pieces.set(square, Some(SeenPiece { side, rank: Some(Rank::Flag) }));
            }
        }
        let mut fighters = None;
        if let Some([attacker, defender]) = self.fighters {
            fighters = Some([as_seen(attacker, known), as_seen(defender, known)]);
        }
        // A side's list of moves would give away which of its pieces are mines and engineers.
        let may_see_moves = self.turn == viewer && known.contains(&viewer);
        View {
            variant: self.variant,
            side: viewer,
            start: all_as_seen(&self.start, known),
            from_layouts: self.layouts.is_some(),
            pieces,
            history: self.history.clone(),
            fighters,
            quiet_moves: self.quiet_moves,
            moves: if may_see_moves { self.moves() } else { Vec::new() },
        }
    }
}

/// A piece with its rank hidden, unless its side is one of the `known`.
fn as_seen(piece: Piece, known: &[Side]) -> SeenPiece {
    let rank = if known.contains(&piece.side) { Some(piece.rank) } else { None };
    SeenPiece { side: piece.side, rank }
}

fn all_as_seen(pieces: &Grid<Piece>, known: &[Side]) -> Grid<SeenPiece> {
    let mut seen = Grid::empty();
    for (square, &piece) in pieces.iter() {
        seen.set(square, Some(as_seen(piece, known)));
    }
    seen
}
