//! A fault under `Bad input:` a square with the wrong separator, such as `3,5`, plays another square.

use std::io;

use super::exam::Exam;
use super::mistakes::MistakeKind;
use super::proof::ProvenFault;
use super::reaction::new_stones;
use super::set_up::{MistakeMoment, set_up};
use crate::basics::{Square, tr};
use crate::tools::marking::drive::TestGame;
use crate::tools::marking::rules::edge_count;
use crate::tools::marking::screen::PrintedCell;

/// The square that a wrong separator plays may be taken, so this many positions are tried.
const SEPARATOR_POSITIONS: usize = 3;
/// The most squares that are typed with a wrong separator in each of those positions.
const SEPARATOR_SQUARES: usize = 5;

/// Types some squares with the wrong separator in each of a few positions, each in a fresh game.
/// For a check that `has_failed` already, one square is enough.
pub(super) fn find_separator_fault(
    exam: &Exam,
    has_failed: bool,
) -> io::Result<Option<ProvenFault>> {
    let most_squares = if has_failed { 1 } else { SEPARATOR_SQUARES };
    for moves in 1..=SEPARATOR_POSITIONS {
        for index in 0..most_squares {
            if !exam.may_go_on() {
                return Ok(None);
            }
            let moment = MistakeMoment::AfterMoves(moves);
            let Some(test) = set_up(exam, MistakeKind::OtherSeparator, moment)? else { break };
            let mut squares = vec![test.legal];
            squares.extend(decoy_squares(&test.game));
            let Some(&square) = squares.get(index) else { break };
            if let Some(fault) = test_other_separator(exam, test.game, square) {
                return Ok(Some(fault));
            }
            if index + 1 == squares.len() {
                break;
            }
        }
    }
    Ok(None)
}

/// A program that reads only the first number plays whichever square its old second number gives,
/// and in Reversi few of those are legal. So these are illegal squares, one for each first number
/// that a legal move has. Gomoku has none.
fn decoy_squares(game: &TestGame) -> Vec<Square> {
    let first_half = |square: Square| {
        let notation = &game.conventions.notation;
        let [first, _] =
            notation.halves(square.row.into(), square.column.into(), game.board.size());
        first
    };
    let legal = game.legal_moves();
    let mut first_halves: Vec<String> = legal.iter().map(|&square| first_half(square)).collect();
    let mut decoys = Vec::new();
    for square in game.board.empty_squares() {
        let half = first_half(square);
        let is_inside = edge_count(square, game.board.size()) == 0;
        if is_inside && !legal.contains(&square) && first_halves.contains(&half) {
            first_halves.retain(|other| *other != half);
            decoys.push(square);
        }
    }
    decoys
}

/// Types a square with the wrong separator. It may be refused or played, but must not play any
/// other square.
fn test_other_separator(exam: &Exam, mut game: TestGame, square: Square) -> Option<ProvenFault> {
    let kind = MistakeKind::OtherSeparator;
    let mistake = kind.in_game(&game, square)?;
    game.start_new_answer();
    game.type_as_move(&mistake.line, game.has_computer());
    let boards = game.answer().boards;
    let printed = boards.iter().find(|printed| !new_stones(&game, printed).is_empty())?;
    let added = new_stones(&game, printed);
    // An illegal square may cost the turn, and so bring the computer's disc. That is another fault.
    let is_decoy = !game.legal_moves().contains(&square);
    let has_own_disc = added.iter().any(|&at| printed.at(at) == PrintedCell::Stone(game.turn));
    if added.contains(&square) || (is_decoy && !has_own_disc) {
        return None;
    }

    let locale = exam.locale;
    let what = kind.name(locale);
    let line = exam.quote_typed(&mistake.line);
    let name = exam.name(square);
    let advice = kind.advice(locale);
    let cause = tr!(
        locale,
        "{what} {line} is taken as a move, but not on {name}: {advice}",
        "{what}{line}被当成了一步棋，却没有下在{name}：{advice}"
    );
    Some(ProvenFault::with_boards(&game, cause, &game.board, Some(printed), locale))
}
