//! Working out the other side's ranks from where its pieces started and what they have done.

use super::field::{Field, Unit};
use super::odds::Odds;
use crate::basics::{Side, Square};
use crate::junqi::grid::Grid;
use crate::junqi::layout::may_stand;
use crate::junqi::layout::random::liking;
use crate::junqi::map::Map;
use crate::junqi::moves::{Move, Traffic, flies};
use crate::junqi::piece::Seen;
use crate::junqi::rank::Rank;
use crate::junqi::view::{Event, View};

/// Added to the liking for each cell, since other players have other tastes.
const OPEN_MIND: f32 = 0.5;
/// The weight of a bomb in the front row, which only a position that was set up can have.
const FAR_FETCHED: f32 = 0.001;
/// Stands in for a smaller expected count, so that scaling never divides by zero.
const LEAST_EXPECTED: f32 = 0.001;
/// How often the odds are scaled to fit the counts. They change little after this many rounds.
const FITTING_ROUNDS: usize = 30;

/// The board with the odds of every rank that `view` hides.
pub(super) fn guess(view: &View) -> Field<'_> {
    let mut replay = Replay::new(view);
    view.history.iter().for_each(|event| replay.follow(event));
    replay.look_at_the_board();
    fit_counts(&mut replay.suspects);
    let unit = |token: Token| match token {
        Token::Own(rank) => Unit::Own(rank),
        Token::Suspect(number) => Unit::Enemy(replay.suspects[number]),
    };
    let units = replay.tokens.iter().map(|(square, &token)| (square, unit(token))).collect();
    Field { view, units }
}

/// A piece in the replay.
#[derive(Clone, Copy)]
enum Token {
    Own(Rank),
    /// A piece of the other side, by its place among the suspects.
    Suspect(usize),
}

/// The game played again from the start, to see what each move gave away.
struct Replay<'a> {
    view: &'a View,
    tokens: Grid<Token>,
    /// The odds of all 25 pieces of the other side, fallen ones included.
    suspects: Vec<Odds>,
}

impl<'a> Replay<'a> {
    fn new(view: &'a View) -> Replay<'a> {
        let mut replay = Replay { view, tokens: Grid::empty(), suspects: Vec::new() };
        for (square, &Seen { side, rank }) in view.start.iter() {
            let token = match rank {
                Some(rank) if side == view.side() => Token::Own(rank),
                _ => {
                    replay.suspects.push(first_odds(view.map().cell(side, square)));
                    Token::Suspect(replay.suspects.len() - 1)
                }
            };
            replay.tokens.set(square, Some(token));
        }
        // A position that was set up may lack some pieces, and they could be any.
        replay.suspects.resize(Rank::army().count(), Odds::weighted(|rank| rank.count() as f32));
        replay
    }

    /// Rules out every rank of a suspect that fails `test`.
    fn learn(&mut self, number: usize, test: impl Fn(Rank) -> bool) {
        self.suspects[number] = self.suspects[number].given(test);
    }

    fn follow(&mut self, event: &Event) {
        let Move { from, to } = event.chosen;
        let Some(&mover) = self.tokens.get(from) else { return };
        if let Token::Suspect(number) = mover {
            let (straight, variant) = (self.reach(from, false).contains(&to), self.view.variant());
            self.learn(number, |rank| rank.can_move() && (straight || flies(rank, variant)));
        }
        self.tokens.set(from, None);
        if let (Some(defender), Some(fight)) = (self.tokens.set(to, Some(mover)), event.fight) {
            self.tokens.set(to, fight.survivor(mover, defender));
            match (mover, defender) {
                (Token::Own(own), Token::Suspect(number)) => {
                    self.learn(number, |rank| own.attack(rank) == fight);
                    self.learn_from_the_flag(number, event);
                }
                (Token::Suspect(number), Token::Own(own)) => {
                    self.learn(number, |rank| rank.attack(own) == fight);
                    self.learn_from_the_flag(number, event);
                }
                _ => {}
            }
        }
    }

    /// A fight that shows the flag has cost the marshal. A piece that falls otherwise is
    /// neither the marshal nor, as the game goes on, the flag.
    fn learn_from_the_flag(&mut self, number: usize, event: &Event) {
        if event.flags_shown[!self.view.side()].is_some() {
            self.learn(number, |rank| rank == Rank::Marshal);
        } else if self.owner(event.chosen.to) != Some(!self.view.side()) {
            self.learn(number, |rank| !matches!(rank, Rank::Marshal | Rank::Flag));
        }
    }

    /// Takes in the ranks that are in plain view, such as a shown flag.
    fn look_at_the_board(&mut self) {
        for (square, &token) in self.tokens.iter() {
            let shown = self.view.at(square).and_then(|piece| piece.rank);
            if let (Token::Suspect(number), Some(rank)) = (token, shown) {
                self.suspects[number] = Odds::certain(rank);
            }
        }
    }
}

impl Traffic for Replay<'_> {
    fn map(&self) -> &Map {
        self.view.map()
    }

    fn owner(&self, square: Square) -> Option<Side> {
        self.tokens.get(square).map(|token| match token {
            Token::Own(_) => self.view.side(),
            Token::Suspect(_) => !self.view.side(),
        })
    }
}

/// The odds of a piece that has done nothing yet, by its cell in the layout if it has one.
fn first_odds(cell: Option<usize>) -> Odds {
    let weight = |rank: Rank| match cell {
        Some(cell) if may_stand(rank, cell) => liking(rank, cell) as f32 + OPEN_MIND,
        _ if rank.can_move() => FAR_FETCHED,
        _ => 0.0,
    };
    Odds::weighted(|rank| weight(rank) * rank.count() as f32)
}

/// Scales the odds until each rank is expected as often as a side has it. So when both bombs
/// are accounted for, no other piece is taken for a bomb.
fn fit_counts(suspects: &mut [Odds]) {
    // What is certain is set aside first, which scaling alone would only approach.
    let known = Rank::ALL.map(|rank| suspects.iter().filter(|odds| odds.of(rank) == 1.0).count());
    let mut unsure: Vec<&mut Odds> = suspects
        .iter_mut()
        .filter(|odds| Rank::ALL.iter().all(|&rank| odds.of(rank) < 1.0))
        .collect();
    for _ in 0..FITTING_ROUNDS {
        let scales = Rank::ALL.map(|rank| {
            let expected: f32 = unsure.iter().map(|odds| odds.of(rank)).sum();
            rank.count().saturating_sub(known[rank as usize]) as f32 / expected.max(LEAST_EXPECTED)
        });
        for odds in &mut unsure {
            **odds = Odds::weighted(|rank| odds.of(rank) * scales[rank as usize]);
        }
    }
}
