//! The search for how a program's cursor is steered: by which keys, and from which square.

use std::io;

use super::trial::{TrialScreen, gets_stone, read_boards};
use super::try_moves::{ScoredGuess, keep_better, try_moves};
use crate::basics::Square;
use crate::tools::marking::drive::{
    CursorRest, DirectionKeys, IoConventions, Notation, PlaceKey, Steering, TRIAL_TIME,
};
use crate::tools::marking::rules::MarkedGame;
use crate::tools::marking::screen::{BoardCandidate, Page};

/// The most blocks of the screen that are tried as the board. Each needs runs of its own.
const MOST_CANDIDATES: usize = 8;

/// The conventions of a program that is played with a cursor, if this one is.
pub(super) fn find_steering(screen: &TrialScreen) -> io::Result<Option<IoConventions>> {
    let mut best: Option<ScoredGuess> = None;
    for directions in DirectionKeys::ALL {
        if !reacts_to(screen, directions)? {
            continue;
        }
        for place in [PlaceKey::Space, PlaceKey::Enter] {
            for (candidate, start) in likely_starts(screen, place)? {
                let steering = Steering { directions, place, start, rest: CursorRest::OnMove };
                try_steering(screen, candidate, steering, &mut best)?;
                if best.as_ref().is_some_and(|best| best.score.is_perfect()) {
                    return Ok(best.map(|best| best.conventions));
                }
            }
        }
        if best.as_ref().is_some_and(is_believable) {
            break;
        }
    }
    Ok(best.filter(is_believable).map(|best| best.conventions))
}

/// A cursor that is drawn on its square looks like a stone wherever it goes, so moves that only
/// seem to land are not enough.
fn is_believable(guess: &ScoredGuess) -> bool {
    guess.score.is_convincing() && guess.score.right > 1
}

/// Whether the program answers one of these keys at once, with no Enter.
fn reacts_to(screen: &TrialScreen, directions: DirectionKeys) -> io::Result<bool> {
    let mut run = screen.new_run()?;
    // The cursor may start at an edge, and then one key of the two does nothing.
    let [up, down, ..] = directions.codes();
    Ok(run.reacts_to(down) || run.reacts_to(up))
}

/// What may be the board, each with a square on which the cursor may start.
fn likely_starts<'a>(
    screen: &'a TrialScreen,
    place: PlaceKey,
) -> io::Result<Vec<(&'a BoardCandidate, Square)>> {
    let mut starts = Vec::new();
    // In Gomoku a stone that is put down at once shows where the cursor is.
    if screen.kind == MarkedGame::Gomoku {
        let mut run = screen.new_run()?;
        run.pages.clear();
        run.steer(&[], place, TRIAL_TIME);
        for candidate in &screen.candidates {
            let legend = &screen.first_legends(candidate)[0];
            let boards = read_boards(&run.pages, legend, &candidate.layout);
            let Some(printed) = boards.last() else { continue };
            let changes = printed.grid.changes_from(&candidate.grid);
            // A computer's reply may have come too, but no more.
            if changes.len() <= 2 {
                starts.extend(changes.into_iter().map(|square| (candidate, square)));
            }
        }
        if !starts.is_empty() {
            starts.truncate(MOST_CANDIDATES);
            return Ok(starts);
        }
    }
    for candidate in screen.candidates.iter().take(MOST_CANDIDATES) {
        let last = candidate.layout.size() - 1;
        let far = candidate.layout.size() / 2;
        let near = far - 1;
        for (row, column) in [(0, 0), (near, near), (far, far), (near, far), (far, near), (last, 0)]
        {
            starts.push((candidate, Square::new(row, column)));
        }
    }
    Ok(starts)
}

/// Steers to a first move. If its stone comes, plays a few more, and keeps the `best` guess.
fn try_steering(
    screen: &TrialScreen,
    candidate: &BoardCandidate,
    steering: Steering,
    best: &mut Option<ScoredGuess>,
) -> io::Result<()> {
    if !screen.may_go_on() {
        return Ok(());
    }
    let layout = &candidate.layout;
    let squares = screen.first_squares(layout.size());
    let pages = play_squares(screen, steering, &squares)?;
    for legend in screen.first_legends(candidate) {
        let before = read_boards(&screen.pages, &legend, layout);
        let after = read_boards(&pages, &legend, layout);
        if !squares.iter().any(|&square| gets_stone(square, before.last(), &after)) {
            continue;
        }
        for rest in [CursorRest::OnMove, CursorRest::OnReply, CursorRest::AtStart] {
            for mut guess in screen.guesses(&Notation::row_and_column(), layout, &legend) {
                guess.steering = Some(Steering { rest, ..steering });
                let tried = try_moves(screen.program, &guess)?;
                let is_perfect = tried.score.is_perfect();
                keep_better(best, tried);
                if is_perfect {
                    return Ok(());
                }
            }
            // Where the cursor rests makes no difference to a first move.
            if best.as_ref().is_none_or(|best| best.score.landed == 0) {
                break;
            }
        }
    }
    Ok(())
}

/// What a fresh run prints when each of the squares is played in turn.
fn play_squares(
    screen: &TrialScreen,
    steering: Steering,
    squares: &[Square],
) -> io::Result<Vec<Page>> {
    let mut run = screen.new_run()?;
    run.pages.clear();
    let mut cursor = steering.start;
    for &square in squares {
        run.steer(&steering.route(cursor, square), steering.place, TRIAL_TIME);
        cursor = square;
    }
    Ok(run.pages)
}
