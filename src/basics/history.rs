//! A game as its start position and its moves. Undo, saving and replay all follow from that.

use super::clock::MoveTime;
use super::dice::Seed;
use super::ending::Ending;
use super::forfeit::Forfeit;
use super::game::{Game, Outcome, Side};
use super::player::{Player, Turn};
use super::thinking::{Choice, with_time_limit};

/// A start position and the legal moves made from it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct History<G: Game> {
    start: G,
    moves: Vec<G::Move>,
    now: G,
    /// What ended the game before the rules did.
    pub ended: Option<Ending>,
}

impl<G: Game> History<G> {
    pub fn new(start: G) -> History<G> {
        History { now: start.clone(), start, moves: Vec::new(), ended: None }
    }

    pub fn start(&self) -> &G {
        &self.start
    }

    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The position after the last move.
    pub fn now(&self) -> &G {
        &self.now
    }

    /// How the game ended, by the rules or before them.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.ended {
            Some(ending) if self.now.outcome().is_none() => Some(ending.outcome()),
            _ => self.now.outcome(),
        }
    }

    /// The referee: every move passes through here, whoever made it.
    pub fn play(&mut self, chosen: G::Move) -> Result<(), G::Illegal> {
        self.now.play(chosen)?;
        self.moves.push(chosen);
        Ok(())
    }

    /// Asks `player` for the next move, showing it only what the side to move may see.
    pub fn ask(&self, player: &mut dyn Player<G>, seed: Seed) -> Result<Choice<G::Move>, Forfeit> {
        self.ask_in_time(player, seed, None)
    }

    /// Asks for a move that may have only so much `time`. Every search then keeps to that.
    pub fn ask_in_time(
        &self,
        player: &mut dyn Player<G>,
        seed: Seed,
        time: Option<MoveTime>,
    ) -> Result<Choice<G::Move>, Forfeit> {
        let view = self.now.view(self.now.turn());
        let dice = seed.dice_for_move(self.moves.len());
        let mut report = None;
        let turn = Turn { view: &view, played: &self.moves, dice, time, report: &mut report };
        let chosen = match time {
            Some(time) => with_time_limit(time.allowance, || player.your_move(turn))?,
            None => player.your_move(turn)?,
        };
        Ok(Choice { chosen, report })
    }

    /// The game as it stood after its first `count` moves.
    pub fn up_to(&self, count: usize) -> History<G> {
        let mut earlier = History::new(self.start.clone());
        earlier.play_all(&self.moves[..count.min(self.moves.len())]);
        earlier
    }

    /// Makes moves up to the first illegal one.
    pub fn play_all(&mut self, moves: &[G::Move]) {
        for &next in moves {
            if self.play(next).is_err() {
                break;
            }
        }
    }

    /// The start position, and then the position after each move. They are made one at a time,
    /// since a long game's positions would take much memory.
    pub fn positions(&self) -> impl Iterator<Item = G> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |before| {
            let next = *moves.next()?;
            let mut after = before.clone();
            after.play(next).ok()?;
            Some(after)
        })
    }

    /// Each turn as it is written down: the side, and its move or `None` for a forced pass.
    pub fn turns(&self) -> Vec<(Side, Option<G::Move>)> {
        let mut turns = Vec::new();
        let mut position = self.start.clone();
        if let Some(side) = position.passed() {
            turns.push((side, None));
        }
        for &made in &self.moves {
            turns.push((position.turn(), Some(made)));
            if position.play(made).is_err() {
                break;
            }
            if let Some(side) = position.passed() {
                turns.push((side, None));
            }
        }
        turns
    }
}
