//! Games of the engine against itself, turned into positions to learn from.

use crate::basics::{Board, BySide, Dice, Effort, Score, Side, Square};
use crate::expert::cell::Cell;
use crate::expert::knowledge::Knowledge;
use crate::expert::network::{BYTES, Network, POINTS};
use crate::expert::position::Position;
use crate::expert::shape_table::Need;
use crate::expert::{best_moves, new_table};
use crate::system::vectors::Aligned;
use crate::training::{Found, Record, Turn};

const SIZES: [u8; 2] = [15, 20];
/// A game starts with from 2 to this many random stones, in a square of this side.
const MOST_STONES: usize = 7;
const OPENING_SIDE: u8 = 7;
/// An opening that gives either side more points than this teaches little.
const LOPSIDED: i16 = 300;
/// What a move's search may do.
const EFFORT: Effort = Effort::Positions(1500);
/// A game that lasts this many moves is given up.
const LONGEST_GAME: usize = 120;
/// One move in this many is picked at random from the first few, so that mistakes are seen too.
/// The side that leads slips more often, which keeps the game alive.
const SLIP_EVERY: usize = 12;
const LEADER_SLIP_EVERY: usize = 5;
const SLIP_AMONG: usize = 10;
/// How much of a position's chance comes from the rest of the game, and not from its own search.
const HINDSIGHT: f32 = 0.6;
/// The score that is stored for a forced win.
const WON: i16 = 10_000;

/// The shapes of the coursework's rule, with these weights.
pub fn knowledge(weights: &Aligned<BYTES>) -> Knowledge<'_> {
    Knowledge::new(BySide([Need::FiveOrMore; 2]), Network::new(weights))
}

/// Plays one game with each of the `dice`.
pub fn play(weights: &Aligned<BYTES>, dice: Vec<Dice>) -> Vec<Record> {
    let knowledge = knowledge(weights);
    let game =
        |mut dice| std::iter::repeat_with(|| play_one(&knowledge, &mut dice)).flatten().next();
    dice.into_iter().filter_map(game).collect()
}

/// A game up to its first forced win, or `None` if its opening is lopsided.
fn play_one(knowledge: &Knowledge, dice: &mut Dice) -> Option<Record> {
    let size = dice.pick(&SIZES)?;
    let mut record = Record { size, turns: opening(size, dice) };
    let (stones, mut table) = (record.turns.len(), new_table(Effort::Positions(50_000).into()));
    while record.turns.len() < LONGEST_GAME {
        let (board, turn) = board_after(size, &record.turns);
        let report = best_moves(&board, turn, knowledge, EFFORT.into(), &mut table).pop()?;
        let score = match report.score {
            Score::Points(points) => points as i16,
            Score::WinIn(_) => WON,
            _ => -WON,
        };
        if record.turns.len() == stones && score.abs() > LOPSIDED {
            return None;
        }
        let mut played = report.best;
        if dice.below(if score > LOPSIDED { LEADER_SLIP_EVERY } else { SLIP_EVERY }) == 0 {
            let likely = Position::new(&board, turn, knowledge).sensible_moves().take(SLIP_AMONG);
            played = dice.pick(&Vec::from_iter(likely))?.square();
        }
        record.turns.push(Turn { played, found: Some(Found { best: report.best, score }) });
        if score.abs() == WON {
            break;
        }
    }
    Some(record)
}

/// Random stones that lie close together, anywhere on the board.
fn opening(size: u8, dice: &mut Dice) -> Vec<Turn> {
    let [top, left] = [0; 2].map(|_| dice.below(usize::from(size - OPENING_SIDE) + 1) as u8);
    let mut squares: Vec<Square> = Board::empty(OPENING_SIDE).squares().collect();
    dice.shuffle(&mut squares);
    squares.truncate(2 + dice.below(MOST_STONES - 1));
    let placed = |square: Square| Square::new(top + square.row, left + square.column);
    squares.into_iter().map(|square| Turn { played: placed(square), found: None }).collect()
}

/// The board after some turns, and the side to move.
fn board_after(size: u8, turns: &[Turn]) -> (Board, Side) {
    let (mut board, mut side) = (Board::empty(size), Side::Black);
    for turn in turns {
        board.put(turn.played, side);
        side = !side;
    }
    (board, side)
}

/// A position, the best move in it, and the chance that the side to move wins.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    size: u8,
    turns: &'a [Turn],
    pub best: Cell,
    pub chance: f32,
}

impl Sample<'_> {
    pub fn position<'k>(&self, knowledge: &'k Knowledge) -> Position<'k> {
        let (board, turn) = board_after(self.size, self.turns);
        Position::new(&board, turn, knowledge)
    }
}

/// The searched positions of a game. Working back from the end, each chance moves towards that of
/// the next position, unless a random move followed.
pub fn samples(record: &Record) -> Vec<Sample<'_>> {
    let mut samples: Vec<Sample> = Vec::new();
    for (nth, turn) in record.turns.iter().enumerate().rev() {
        let Some(Found { best, score }) = turn.found else { break };
        let mut chance = chance(f32::from(score) / POINTS);
        if let Some(next) = samples.last().filter(|_| best == turn.played) {
            chance += HINDSIGHT * (1.0 - next.chance - chance);
        }
        let (size, turns) = (record.size, &record.turns[..nth]);
        samples.push(Sample { size, turns, best: Cell::of(best), chance });
    }
    samples
}

/// The chance of a win that is `e` to the power of `lead` times as likely as a loss.
pub fn chance(lead: f32) -> f32 {
    1.0 / (1.0 + (-lead).exp())
}
