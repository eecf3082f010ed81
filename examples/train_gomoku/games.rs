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
/// Of a hundred games, this many branch off from the game before.
const BRANCH_PERCENT: usize = 60;
/// A game branches off at a position where neither side has more points than this.
const LEVEL: i16 = 150;
/// What a move's search may do. Many quick games teach more than a few careful ones.
const EFFORT: Effort = Effort::Positions(3000);
const DEPTH: u32 = 5;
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
const LAMBDA: f32 = 0.8;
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
            let opening = match games.last() {
                Some(last) if dice.below(100) < BRANCH_PERCENT => branch(last, &tables, &mut dice),
                _ => random_opening(&mut dice),
            };
            let Some(opening) = opening else { continue };
            if let Some(game) = play_on(opening, &tables, &mut dice) {
                games.push(game);
                break;
            }
        }
    }
    games
}

/// The game from an `opening` up to its first forced win, or `None` if the opening is lopsided.
fn play_on(opening: SelfPlayGame, tables: &RuleTables, dice: &mut Dice) -> Option<SelfPlayGame> {
    let SelfPlayGame { size, mut moves } = opening;
    let opening_length = moves.len();
    let task = SearchTask { depth: DEPTH, ..SearchTask::from(EFFORT) };
    let mut table = new_table(SearchTask::from(EFFORT_OF_GAME));
    while moves.len() < LONGEST_GAME {
        let (board, turn) = board_after(size, &moves);
        let report = best_moves(&board, turn, tables, task, &mut table).pop()?;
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
            square = random_move(&board, turn, tables, dice)?;
        }
        moves.push(PlayedMove { square, search: Some(SearchResult { best: report.best, score }) });
        if score.abs() == WON {
            break;
        }
    }
    Some(SelfPlayGame { size, moves })
}

/// One of the moves that the policy likes best.
fn random_move(board: &Board, turn: Side, tables: &RuleTables, dice: &mut Dice) -> Option<Square> {
    let mut position = SearchPosition::new(board, turn, tables);
    let likely: Vec<CellIndex> = position.candidate_moves().take(EXPLORE_AMONG).collect();
    Some(dice.pick(&likely)?.square())
}

/// Random stones that lie close together, anywhere on the board.
fn random_opening(dice: &mut Dice) -> Option<SelfPlayGame> {
    let size = dice.pick(&SIZES)?;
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
    Some(SelfPlayGame { size, moves })
}

/// An opening that follows `game` to its last level position, and then makes a random move. Quick
/// games end early, and this lets the network see the crowded boards of long ones.
fn branch(game: &SelfPlayGame, tables: &RuleTables, dice: &mut Dice) -> Option<SelfPlayGame> {
    let is_level =
        |played: &PlayedMove| played.search.is_some_and(|found| found.score.abs() < LEVEL);
    let last_level = game.moves.iter().rposition(is_level)?;
    let mut moves = Vec::new();
    for played in &game.moves[..last_level] {
        moves.push(PlayedMove { square: played.square, search: None });
    }
    let (board, turn) = board_after(game.size, &moves);
    moves.push(PlayedMove { square: random_move(&board, turn, tables, dice)?, search: None });
    Some(SelfPlayGame { size: game.size, moves })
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

/// What the network should learn of a position: its best move, and the chance that the side to
/// move wins.
#[derive(Clone, Copy)]
pub struct Target {
    pub best: CellIndex,
    pub chance: f32,
}

/// For each move of a game, the target of the position before it. The opening's moves have none.
///
/// This is temporal difference learning. Working back from the end, each chance moves towards
/// that of the next position, unless a random move followed.
pub fn targets(game: &SelfPlayGame) -> Vec<Option<Target>> {
    let mut targets = vec![None; game.moves.len()];
    let mut next_chance = None;
    for (index, played) in game.moves.iter().enumerate().rev() {
        let Some(search) = played.search else { break };
        let mut chance = sigmoid(f32::from(search.score) / VALUE_SCALE);
        if let Some(next) = next_chance {
            if search.best == played.square {
                chance += LAMBDA * (1.0 - next - chance);
            }
        }
        targets[index] = Some(Target { best: CellIndex::of(search.best), chance });
        next_chance = Some(chance);
    }
    targets
}

/// The chance of a win that is `e` to the power of `lead` times as likely as a loss.
pub fn sigmoid(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead).exp())
}
