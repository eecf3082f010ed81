//! A mistake in a Gomoku that prints its board only after both people have moved.
//!
//! Such a program may refuse a wrong line at once, or only when it has read both moves. It may then
//! ask again for that move, or for the whole round. Each of these is right, so each is tried.

use super::exam::safe_move;
use super::mistakes::TypedMistake;
use crate::basics::{Board, Side, Square};
use crate::tools::marking::drive::TestGame;

/// A legal move for each side.
pub(super) struct PlannedRound {
    pub black: Square,
    pub white: Square,
    /// The board once both have been played.
    pub board_after: Board,
    /// Black's move in the round after this one.
    pub next: Square,
}

/// Lines that may play a round.
pub(super) struct RoundInput {
    pub lines: Vec<String>,
    /// The other side's move is typed twice, for a program that refuses the whole round.
    starts_again: bool,
}

impl PlannedRound {
    /// Chooses the moves for a game in which Black is to move, and leaves the game as it was.
    pub fn choose(game: &mut TestGame) -> Option<PlannedRound> {
        let board_before = game.board.clone();
        let black = safe_move(game)?;
        game.advance(game.board_after(black));
        let white = safe_move(game)?;
        game.advance(game.board_after(white));
        let next = safe_move(game)?;
        let board_after = std::mem::replace(&mut game.board, board_before);
        Some(PlannedRound { black, white, board_after, next })
    }

    pub fn square_of(&self, side: Side) -> Square {
        if side == Side::Black { self.black } else { self.white }
    }

    /// The two moves, with no mistake.
    pub fn legal_input(&self, game: &TestGame) -> RoundInput {
        let black = game.conventions.write(self.black);
        let white = game.conventions.write(self.white);
        RoundInput { lines: vec![black, white], starts_again: false }
    }

    /// Every way to play the round although `side` makes the `mistake`. The plainest comes first.
    pub fn inputs_with(
        &self,
        game: &TestGame,
        side: Side,
        mistake: &TypedMistake,
    ) -> Vec<RoundInput> {
        let legal = game.conventions.write(self.square_of(side));
        let other = [game.conventions.write(self.square_of(!side))];
        let both = self.legal_input(game).lines;
        let enter = [String::new()];

        let mut recoveries = vec![vec![mistake.line.clone(), legal.clone()]];
        recoveries.extend(mistake.recoveries.clone());
        // What is left of a wrong line may spoil the next.
        recoveries.push(vec![mistake.line.clone(), legal.clone(), legal]);

        let mut inputs = Vec::new();
        let mut add = |parts: &[&[String]], starts_again: bool| {
            inputs.push(RoundInput { lines: parts.concat(), starts_again });
        };
        for recovery in &recoveries {
            let (wrong, right) = recovery.split_at(recovery.len() - 1);
            if side == Side::White {
                add(&[&other, wrong, right], false);
                add(&[&other, wrong, &both], true);
            } else {
                add(&[wrong, right, &other], false);
                add(&[wrong, &other, right], false);
                add(&[wrong, &other, &both], true);
                add(&[wrong, &other, &enter, right], false);
                add(&[wrong, &other, &enter, &both], true);
            }
        }
        inputs
    }

    /// Types the `input`, and says whether it has played this round and nothing else.
    pub fn is_played_by(&self, game: &mut TestGame, input: &RoundInput) -> bool {
        let Some((last_line, earlier_lines)) = input.lines.split_last() else { return false };
        game.start_new_answer();
        for line in earlier_lines {
            game.type_line(line);
        }
        // A round is not refused if half of it is played, or if a legal move is dropped in silence.
        if input.starts_again {
            let has_new_stone =
                game.last_board().is_some_and(|printed| !printed.additions(&game.board).is_empty());
            let is_silent = game.answer_text().iter().all(|line| line.trim().is_empty());
            if has_new_stone || is_silent {
                return false;
            }
        }
        game.type_line(last_line);
        game.last_board().is_some_and(|printed| {
            printed.agrees_with(&self.board_after)
                && printed.additions(&self.board_after).is_empty()
        })
    }
}
