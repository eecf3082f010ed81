//! A fault under `Illegal moves:` in Gomoku: a cursor leaves the board, and a stone is put down there.
//!
//! It is right for a cursor to stop at the edge, to come back at the far side, or to leave the board
//! but take no stone there. It is a fault if the program crashes, or if the stone costs the turn.

use std::io;

use super::exam::Exam;
use super::proof::{ProvenFault, what_it_did};
use crate::basics::tr;
use crate::tools::marking::drive::{
    CursorKeys, CursorRest, IoConventions, State, THINKING_TIME, TestGame,
};
use crate::tools::marking::rules::{MarkedGame, centre, edge_count};
use crate::tools::marking::screen::PrintedCell;

/// The keys of a cursor that can be followed past an edge: both sides use them, each moves it one
/// square, and it stays where it is left.
pub(super) fn plain_cursor_keys(conventions: &IoConventions) -> Option<CursorKeys> {
    let steering = conventions.steering?;
    let is_plain = steering.keys == steering.white_keys
        && steering.rest == CursorRest::OnMove
        && !steering.skips_stones;
    if is_plain && conventions.kind == MarkedGame::Gomoku { Some(steering.keys) } else { None }
}

/// Steers one step past each edge, in a fresh game, and puts down a stone.
pub(super) fn find_fault_past_edge(
    exam: &Exam,
    keys: CursorKeys,
) -> io::Result<Option<ProvenFault>> {
    let size = exam.conventions.size();
    let before_centre = usize::from(size / 2);
    let after_centre = usize::from(size - 1) - before_centre;
    let [up, down, left, right] = keys.directions.codes();
    for (outwards, inwards, steps_to_edge) in [
        (down, up, after_centre),
        (up, down, before_centre),
        (right, left, after_centre),
        (left, right, before_centre),
    ] {
        // The control experiment: a stone on the edge itself must do no harm.
        if fault_after(exam, keys, &vec![outwards; steps_to_edge], inwards)?.is_some() {
            continue;
        }
        let fault = fault_after(exam, keys, &vec![outwards; steps_to_edge + 1], inwards)?;
        if fault.is_some() {
            return Ok(fault);
        }
    }
    Ok(None)
}

/// Plays the centre, follows a `route` from there, and puts down a stone. A second stone, two steps
/// back, then shows whose turn it is.
fn fault_after(
    exam: &Exam,
    keys: CursorKeys,
    route: &[&str],
    inwards: &str,
) -> io::Result<Option<ProvenFault>> {
    let locale = exam.locale;
    let mut game = exam.new_game()?;
    let centre = centre(game.board.size());
    if game.board.at(centre).is_some() || game.play_unchecked(|_| Some(centre)).is_none() {
        return Ok(None);
    }
    let advice = tr!(
        locale,
        "keep the cursor on the board, by testing the bounds at each key",
        "每次按键都应当检查边界，不让光标离开棋盘"
    );

    game.run.steer_and_place(route, keys, THINKING_TIME);
    if matches!(game.state(), State::Crashed(_)) {
        let did = what_it_did(game.state(), locale);
        let cause = tr!(
            locale,
            "when a stone is put down past the edge it {did}: {advice}",
            "把光标移出棋盘再落子，程序{did}：{advice}"
        );
        return Ok(Some(ProvenFault::from_run(&game.run, cause)));
    }

    game.run.steer_and_place(&[inwards, inwards], keys, THINKING_TIME);
    // The cursor may hide the stone that it is on.
    game.run.move_cursor(inwards, exam.program.time_limit());
    if !has_lost_turn(&game) {
        return Ok(None);
    }
    let cause = tr!(
        locale,
        "a stone that is put down past the edge is not on the board, but costs the turn: {advice}",
        "把光标移出棋盘再落子，棋子没有落在棋盘上，行棋方却变了：{advice}"
    );
    Ok(Some(ProvenFault::from_run(&game.run, cause)))
}

/// Whether the other side has gained more stones than the side that was to move.
fn has_lost_turn(game: &TestGame) -> bool {
    let Some(printed) = game.last_board() else { return false };
    let mut own = 0;
    let mut other = 0;
    for square in printed.additions(&game.board) {
        // An unknown symbol may be the cursor, or a mark on the mover's own last stone.
        let may_be_own = game.has_computer() || edge_count(square, game.board.size()) > 0;
        match printed.at(square) {
            PrintedCell::Stone(side) if side == game.turn => own += 1,
            PrintedCell::Stone(_) => other += 1,
            _ if may_be_own => own += 1,
            _ => {}
        }
    }
    other > own
}
