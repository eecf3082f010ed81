//! Seeded openings, without which two players that never vary would play one game over and over.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::dice::Seed;
use crate::gomoku::Gomoku;
use crate::history::History;
use crate::junqi::{Junqi, Options};
use crate::reversi::Reversi;
use crate::{Board, Dice, Direction, Game, Side, Square};

/// A small board runs out of openings, so after this many tries an old one will do.
const TRIES: usize = 30;

/// A game whose first moves a [`Match`](super::Match) can make up. For a game of your own,
/// `impl Openings for MyGame {}` is enough.
pub trait Openings: Game {
    /// A few moves that lead on from this position: by default, two at random.
    fn opening(&self, dice: &mut Dice) -> Vec<Self::Move> {
        random_moves(self, 2, dice, |_| true)
    }
}

/// Openings without end. None has finished the game, and none comes twice while new ones turn up.
pub(crate) fn varied<G: Openings>(start: G, seed: Seed) -> impl Iterator<Item = History<G>> {
    let mut dice = seed.dice_for_setup(0);
    let mut seen = HashSet::new();
    std::iter::repeat_with(move || {
        let mut usable = History::new(start.clone());
        for _ in 0..TRIES {
            let mut history = History::new(start.clone());
            let legal = start.opening(&mut dice).into_iter().all(|made| history.play(made).is_ok());
            if legal && history.outcome().is_none() {
                usable = history;
                if seen.insert(fingerprint(usable.now())) {
                    break;
                }
            }
        }
        usable
    })
}

/// Junqi needs no opening moves: each start has new layouts.
pub(crate) fn deals(options: Options, seed: Seed) -> impl Iterator<Item = History<Junqi>> {
    (0..).map(move |nth| History::new(Junqi::dealt(options, &mut seed.dice_for_setup(nth))))
}

/// A number made from the legal moves. Positions whose numbers differ are different positions.
fn fingerprint(game: &impl Game) -> u64 {
    let mut hasher = DefaultHasher::new();
    game.moves().iter().for_each(|legal| legal.to_string().hash(&mut hasher));
    hasher.finish()
}

/// Up to `count` moves in a row, each drawn from the legal moves that are `wanted`.
fn random_moves<G: Game>(
    start: &G,
    count: usize,
    dice: &mut Dice,
    wanted: impl Fn(&G::Move) -> bool,
) -> Vec<G::Move> {
    let mut game = start.clone();
    let next = || {
        let mut moves = game.moves();
        moves.retain(&wanted);
        dice.pick(&moves).filter(|&chosen| game.play(chosen).is_ok())
    };
    std::iter::from_fn(next).take(count).collect()
}

impl Openings for Reversi {
    /// Six random moves, or fewer on a small board.
    fn opening(&self, dice: &mut Dice) -> Vec<Square> {
        random_moves(self, usize::from(self.board().size()) / 2 + 2, dice, |_| true)
    }
}

/// The stones in a Gomoku opening. An odd number leaves white to move, one stone behind.
const STONES: usize = 5;
/// They lie at most this many rows and columns from the centre.
const REACH: u8 = 3;
/// The fairest of this many random openings is taken.
const CANDIDATES: usize = 16;
/// What five cells in a row promise a side that has so many stones there, and the other side none.
/// Three stones would start the game with a threat, so they outweigh all else.
const PROMISE: [i32; 6] = [0, 1, 4, 1000, 1000, 1000];
/// The promise that makes up for not having the move. At this value, `expert` playing itself
/// wins about as often with either colour.
const WORTH_OF_THE_MOVE: i32 = 23;

impl Openings for Gomoku {
    /// Five stones near the centre, placed so that neither side starts far ahead.
    fn opening(&self, dice: &mut Dice) -> Vec<Square> {
        let centre = self.board().size() / 2;
        let central = |square: &Square| {
            square.row.abs_diff(centre) <= REACH && square.column.abs_diff(centre) <= REACH
        };
        let candidates = (0..CANDIDATES).map(|_| random_moves(self, STONES, dice, central));
        candidates.min_by_key(|stones| unfairness(self, stones)).unwrap_or_default()
    }
}

/// How far ahead one side is after `stones`, whichever side it is.
fn unfairness(start: &Gomoku, stones: &[Square]) -> i32 {
    let mut game = start.clone();
    if stones.iter().any(|&stone| game.play(stone).is_err()) {
        return i32::MAX;
    }
    let (board, mover) = (game.board(), game.turn());
    (promise(board, mover) + WORTH_OF_THE_MOVE - promise(board, !mover)).abs()
}

/// The sum over every five cells in a row where `side` could still win.
fn promise(board: &Board, side: Side) -> i32 {
    let five_from = |first: Square, line: Direction| {
        let (mut cells, mut stones) = (0, 0);
        for cell in std::iter::once(first).chain(board.ray(first, line)).take(5) {
            match board.at(cell) {
                Some(owner) if owner != side => return 0,
                Some(_) => stones += 1,
                None => {}
            }
            cells += 1;
        }
        if cells == 5 { PROMISE[stones] } else { 0 }
    };
    board.squares().flat_map(|first| Direction::LINES.map(|line| five_from(first, line))).sum()
}
