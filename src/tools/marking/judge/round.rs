//! A mistake in a Gomoku that prints its board only after both people have moved.
//!
//! Such a program may refuse a wrong line at once, or only when it has read both moves. It may then
//! ask again for that move, or for the whole round. Each of these is right, so each is tried.

use std::io;

use super::exam::{Exam, safe_move};
use super::mistakes::{MistakeKind, TypedMistake};
use super::proof::ProvenFault;
use super::reaction::{
    MistakeResult, MistakeTest, Reaction, cause, doubt, may_have_been_command,
    note_possible_command,
};
use crate::basics::{Board, Side, Square};
use crate::tools::marking::drive::TestGame;
use crate::tools::marking::screen::PrintedCell;

/// Tests a mistake by `side`, in a program that prints its board only after both sides have moved.
pub(super) fn test_in_round(
    exam: &Exam,
    kind: MistakeKind,
    side: Side,
) -> io::Result<MistakeResult> {
    // The control experiment comes first: the round must be played rightly with no mistake.
    let Some((mut control, round)) = set_up_round(exam, kind, side)? else {
        return Ok(MistakeResult::NotTested);
    };
    let legal_input = round.legal_input(&control.game);
    if !round.is_played_by(&mut control.game, &legal_input) {
        return Ok(MistakeResult::NotTested);
    }

    let mut first_failure = None;
    for input in round.inputs_with(&control.game, side, &control.mistake) {
        let Some((mut test, _)) = set_up_round(exam, kind, side)? else {
            return Ok(MistakeResult::NotTested);
        };
        if round.is_played_by(&mut test.game, &input) {
            return Ok(MistakeResult::Refused);
        }
        let has_broken_down = test.game.state().has_broken_down();
        if first_failure.is_none() {
            first_failure = Some(test);
            if has_broken_down {
                break;
            }
        }
    }
    let Some(mut test) = first_failure else { return Ok(MistakeResult::NotTested) };

    // If a turn was lost, it takes one more move to bring the board that shows it.
    test.game.type_line(&exam.conventions.write(round.next));
    let mut expected = round.board_after;
    expected.put(round.next, Side::Black);
    let reaction = match test.game.last_board() {
        Some(printed) if !printed.additions(&expected).is_empty() => Reaction::Accepts,
        Some(printed) if printed.at(test.legal) == PrintedCell::Stone(!side) => Reaction::LosesTurn,
        _ if test.game.state().is_listening() => Reaction::LosesTrack,
        _ => Reaction::Stops,
    };
    let may_have_undone = test.mistake.may_be_command
        && test
            .game
            .last_board()
            .is_some_and(|printed| printed.at(round.black) == PrintedCell::Empty);
    if may_have_undone || may_have_been_command(&test, kind, reaction) {
        note_possible_command(exam);
        return Ok(MistakeResult::Refused);
    }
    if let Some(reason) = doubt(exam, &test, kind) {
        return Ok(MistakeResult::Doubtful(reason));
    }
    let cause = cause(exam, &test, kind, reaction);
    Ok(MistakeResult::Mishandled(match reaction {
        Reaction::Stops => ProvenFault::from_run(&test.game.run, cause),
        _ => ProvenFault::with_last_board(&test.game, cause, &expected, exam.locale),
    }))
}

/// Plays a fresh game up to the start of a round in which `side` can make the mistake.
fn set_up_round<'a>(
    exam: &Exam<'a>,
    kind: MistakeKind,
    side: Side,
) -> io::Result<Option<(MistakeTest<'a>, PlannedRound)>> {
    let mut game = exam.new_game()?;
    // After one round, each side has a stone to play on.
    for _ in 0..2 {
        let Some(round) = PlannedRound::choose(&mut game) else { break };
        let legal = round.square_of(side);
        let board_before = game.board.clone();
        if side == Side::White {
            game.advance(game.board_after(round.black));
        }
        let mistake = kind.in_game(&game, legal);
        game.board = board_before;
        game.turn = Side::Black;
        if let Some(mistake) = mistake {
            return Ok(Some((MistakeTest { game, mistake, legal }, round)));
        }

        let legal_input = round.legal_input(&game);
        if !round.is_played_by(&mut game, &legal_input) {
            break;
        }
        game.board = round.board_after;
    }
    Ok(None)
}

/// A legal move for each side.
struct PlannedRound {
    black: Square,
    white: Square,
    /// The board once both have been played.
    board_after: Board,
    /// Black's move in the round after this one.
    next: Square,
}

/// Lines that may play a round.
struct RoundInput {
    lines: Vec<String>,
    /// The other side's move is typed twice, for a program that refuses the whole round.
    starts_again: bool,
}

impl PlannedRound {
    /// Chooses the moves for a game in which Black is to move, and leaves the game as it was.
    fn choose(game: &mut TestGame) -> Option<PlannedRound> {
        let board_before = game.board.clone();
        let black = safe_move(game)?;
        game.advance(game.board_after(black));
        let white = safe_move(game)?;
        game.advance(game.board_after(white));
        let next = safe_move(game)?;
        let board_after = std::mem::replace(&mut game.board, board_before);
        Some(PlannedRound { black, white, board_after, next })
    }

    fn square_of(&self, side: Side) -> Square {
        if side == Side::Black { self.black } else { self.white }
    }

    /// The two moves, with no mistake.
    fn legal_input(&self, game: &TestGame) -> RoundInput {
        let black = game.conventions.write(self.black);
        let white = game.conventions.write(self.white);
        RoundInput { lines: vec![black, white], starts_again: false }
    }

    /// Every way to play the round although `side` makes the `mistake`. The plainest comes first.
    fn inputs_with(&self, game: &TestGame, side: Side, mistake: &TypedMistake) -> Vec<RoundInput> {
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
    fn is_played_by(&self, game: &mut TestGame, input: &RoundInput) -> bool {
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
