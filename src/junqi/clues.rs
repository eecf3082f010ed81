//! Playing a game again from one seat, to collect what each enemy piece gave away.

use super::grid::Grid;
use super::map::Map;
use super::moves::{Move, Traffic, flies};
use super::piece::Seen;
use super::rank::{Fight, Rank};
use super::ranks::Ranks;
use super::view::{Event, View};
use crate::basics::{Side, Square};

/// All that a view tells of the other side's pieces.
pub(super) struct Clues {
    /// Each of them, fallen ones included.
    pub suspects: Vec<Suspect>,
    pub battles: Vec<Battle>,
}

/// A piece of the other side.
pub(super) struct Suspect {
    /// Where it stood before the first move, which names it for the whole game.
    pub start: Square,
    /// Where it stands, unless it has fallen.
    pub now: Option<Square>,
    /// Its rank, if that is in plain view.
    pub shown: Option<Rank>,
    /// For each thing that it did, the ranks that could have done it.
    pub clues: Vec<Ranks>,
}

/// A fight between one of the viewer's pieces and a suspect.
#[derive(Clone, Copy)]
pub(super) struct Battle {
    /// The move's number, from 1.
    pub number: usize,
    pub event: Event,
    pub fight: Fight,
    pub own: Rank,
    /// The suspect's place in [`Clues::suspects`].
    pub suspect: usize,
}

impl Clues {
    pub fn of(view: &View) -> Clues {
        let mut replay = Replay::new(view);
        (1..).zip(view.history.iter()).for_each(|(number, event)| replay.follow(number, event));
        let Replay { tokens, mut found, .. } = replay;
        for (square, &token) in tokens.iter() {
            if let Token::Suspect(nth) = token {
                let suspect = &mut found.suspects[nth];
                (suspect.now, suspect.shown) =
                    (Some(square), view.at(square).and_then(|it| it.rank));
            }
        }
        found
    }
}

/// A piece in the replay.
#[derive(Clone, Copy)]
enum Token {
    Own(Rank),
    /// A piece of the other side, by its place among the suspects.
    Suspect(usize),
}

struct Replay<'a> {
    view: &'a View,
    tokens: Grid<Token>,
    found: Clues,
}

impl<'a> Replay<'a> {
    fn new(view: &'a View) -> Replay<'a> {
        let (mut tokens, mut suspects) = (Grid::empty(), Vec::new());
        for (start, &Seen { side, rank }) in view.start.iter() {
            let token = match rank {
                Some(rank) if side == view.side() => Token::Own(rank),
                shown => {
                    suspects.push(Suspect { start, now: None, shown, clues: Vec::new() });
                    Token::Suspect(suspects.len() - 1)
                }
            };
            tokens.set(start, Some(token));
        }
        Replay { view, tokens, found: Clues { suspects, battles: Vec::new() } }
    }

    /// Notes that a suspect has one of the ranks that pass `test`.
    fn learn(&mut self, suspect: usize, test: impl Fn(Rank) -> bool) {
        self.found.suspects[suspect].clues.push(Ranks::such_that(test));
    }

    fn follow(&mut self, number: usize, event: &Event) {
        let Move { from, to } = event.chosen;
        let Some(&mover) = self.tokens.get(from) else { return };
        if let Token::Suspect(suspect) = mover {
            let (straight, variant) = (self.reach(from, false).contains(&to), self.view.variant());
            self.learn(suspect, |rank| rank.can_move() && (straight || flies(rank, variant)));
        }
        self.tokens.set(from, None);
        let (Some(defender), Some(fight)) = (self.tokens.set(to, Some(mover)), event.fight) else {
            return;
        };
        self.tokens.set(to, fight.survivor(mover, defender));
        let (own, suspect) = match (mover, defender) {
            (Token::Own(own), Token::Suspect(suspect)) => {
                self.learn(suspect, |rank| own.attack(rank) == fight);
                (own, suspect)
            }
            (Token::Suspect(suspect), Token::Own(own)) => {
                self.learn(suspect, |rank| rank.attack(own) == fight);
                (own, suspect)
            }
            _ => return,
        };
        self.learn_from_the_flag(suspect, event);
        self.found.battles.push(Battle { number, event: *event, fight, own, suspect });
    }

    /// A fight that shows the flag has cost the marshal. A piece that falls otherwise is
    /// neither the marshal nor, as the game goes on, the flag.
    fn learn_from_the_flag(&mut self, suspect: usize, event: &Event) {
        if event.flags_shown[!self.view.side()].is_some() {
            self.learn(suspect, |rank| rank == Rank::Marshal);
        } else if self.owner(event.chosen.to) != Some(!self.view.side()) {
            self.learn(suspect, |rank| !matches!(rank, Rank::Marshal | Rank::Flag));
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
