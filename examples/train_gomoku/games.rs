//! Games of the engine against itself, turned into positions to learn from.

use qipan::internals::gomoku_engine::cell::CellIndex;
use qipan::internals::gomoku_engine::network::{LineNetwork, VALUE_SCALE, WEIGHT_BYTES};
use qipan::internals::gomoku_engine::position::SearchPosition;
use qipan::internals::gomoku_engine::rule_tables::{RuleTables, WinCondition};
use qipan::internals::gomoku_engine::{best_moves, new_table};
use qipan::internals::{BySide, CacheAligned, Effort, Score, SearchTask};
use qipan::{Board, Dice, Side, Square};

use crate::training::{PlayedMove, SearchResult, SelfPlayGame};

const SIZES: [u8; 2] = [15, 20];
/// A game starts with from 2 to this many random stones.
const MAX_OPENING_STONES: usize = 7;
/// Those stones lie in a square with this many rows.
const OPENING_ROWS: u8 = 7;
/// An opening that gives either side more points than this teaches little.
const LOPSIDED: i16 = 300;
/// What a move's search may do.
const EFFORT: Effort = Effort::Positions(1500);
/// One transposition table serves a whole game, and is sized for this effort.
const EFFORT_OF_GAME: Effort = Effort::Positions(50_000);
/// A game that lasts this many moves is given up.
const LONGEST_GAME: usize = 120;
/// Exploration: one move in this many is picked at random, so that mistakes are seen too.
const EXPLORE_EVERY: usize = 12;
/// The side that leads explores more often, which keeps the game alive.
const LEADER_EXPLORE_EVERY: usize = 5;
/// A random move is one of this many, which the policy likes best.
const EXPLORE_AMONG: usize = 10;
/// The λ of TD(λ): how much of a position's chance comes from the rest of the game, and not from
/// its own search.
const LAMBDA: f32 = 0.6;
/// The score that is stored for a forced win.
const WON: i16 = 10_000;

/// The tables of the coursework's rule, with these weights.
pub fn freestyle_tables(weights: &CacheAligned<WEIGHT_BYTES>) -> RuleTables<'_> {
    RuleTables::new(BySide([WinCondition::FiveOrMore; 2]), LineNetwork::new(weights))
}

/// Plays one game with each of the dice.
pub fn play(weights: &CacheAligned<WEIGHT_BYTES>, all_dice: Vec<Dice>) -> Vec<SelfPlayGame> {
    let tables = freestyle_tables(weights);
    let mut games = Vec::new();
    for mut dice in all_dice {
        // A lopsided opening is drawn again.
        loop {
            if let Some(game) = play_one(&tables, &mut dice) {
                games.push(game);
                break;
            }
        }
    }
    games
}

/// A game up to its first forced win, or `None` if its opening is lopsided.
fn play_one(tables: &RuleTables, dice: &mut Dice) -> Option<SelfPlayGame> {
    let size = dice.pick(&SIZES)?;
    let mut moves = opening(size, dice);
    let opening_length = moves.len();
    let mut table = new_table(SearchTask::from(EFFORT_OF_GAME));
    while moves.len() < LONGEST_GAME {
        let (board, turn) = board_after(size, &moves);
        let report =
            best_moves(&board, turn, tables, SearchTask::from(EFFORT), &mut table).pop()?;
        let score = match report.score {
            Score::Points(points) => points as i16,
            Score::WinIn(_) => WON,
            _ => -WON,
        };
        if moves.len() == opening_length && score.abs() > LOPSIDED {
            return None;
        }
        let mut square = report.best;
        let explore_every = if score > LOPSIDED { LEADER_EXPLORE_EVERY } else { EXPLORE_EVERY };
        if dice.below(explore_every) == 0 {
            let mut position = SearchPosition::new(&board, turn, tables);
            let likely: Vec<CellIndex> = position.candidate_moves().take(EXPLORE_AMONG).collect();
            square = dice.pick(&likely)?.square();
        }
        moves.push(PlayedMove { square, search: Some(SearchResult { best: report.best, score }) });
        if score.abs() == WON {
            break;
        }
    }
    Some(SelfPlayGame { size, moves })
}

/// Random stones that lie close together, anywhere on the board.
fn opening(size: u8, dice: &mut Dice) -> Vec<PlayedMove> {
    let places = usize::from(size - OPENING_ROWS) + 1;
    let top = dice.below(places) as u8;
    let left = dice.below(places) as u8;
    let mut squares: Vec<Square> = Board::empty(OPENING_ROWS).squares().collect();
    dice.shuffle(&mut squares);
    squares.truncate(2 + dice.below(MAX_OPENING_STONES - 1));

    let mut moves = Vec::new();
    for square in squares {
        let square = Square::new(top + square.row, left + square.column);
        moves.push(PlayedMove { square, search: None });
    }
    moves
}

/// The board after some moves, and the side to move.
fn board_after(size: u8, moves: &[PlayedMove]) -> (Board, Side) {
    let mut board = Board::empty(size);
    let mut side = Side::Black;
    for played in moves {
        board.put(played.square, side);
        side = !side;
    }
    (board, side)
}

/// A position, the best move in it, and the chance that the side to move wins.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    size: u8,
    moves: &'a [PlayedMove],
    pub best: CellIndex,
    pub chance: f32,
}

impl Sample<'_> {
    pub fn position<'t>(&self, tables: &'t RuleTables) -> SearchPosition<'t> {
        let (board, turn) = board_after(self.size, self.moves);
        SearchPosition::new(&board, turn, tables)
    }
}

/// The searched positions of a game, scored by temporal difference learning. Working back from
/// the end, each chance moves towards that of the next position, unless a random move followed.
pub fn samples(game: &SelfPlayGame) -> Vec<Sample<'_>> {
    let mut samples: Vec<Sample> = Vec::new();
    for (index, played) in game.moves.iter().enumerate().rev() {
        let Some(search) = played.search else { break };
        let mut chance = sigmoid(f32::from(search.score) / VALUE_SCALE);
        if search.best == played.square {
            if let Some(next) = samples.last() {
                chance += LAMBDA * (1.0 - next.chance - chance);
            }
        }
        let best = CellIndex::of(search.best);
        samples.push(Sample { size: game.size, moves: &game.moves[..index], best, chance });
    }
    samples
}

/// The chance of a win that is `e` to the power of `lead` times as likely as a loss.
pub fn sigmoid(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead).exp())
}
