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
        for candidate in screen.candidates.iter().take(MOST_CANDIDATES) {
            for place in [PlaceKey::Space, PlaceKey::Enter] {
                for start in likely_starts(screen, candidate, place)? {
                    let steering = Steering { directions, place, start, rest: CursorRest::OnMove };
                    try_steering(screen, candidate, steering, &mut best)?;
                    if best.as_ref().is_some_and(|best| best.score.is_perfect()) {
                        return Ok(best.map(|best| best.conventions));
                    }
                }
            }
        }
    }
    // A cursor that is drawn on its square looks like a stone wherever it goes, so moves that
    // only seem to land are not enough.
    match best {
        Some(best) if best.score.is_convincing() && best.score.right > 1 => {
            Ok(Some(best.conventions))
        }
        _ => Ok(None),
    }
}

/// Whether the program answers one of these keys at once, with no Enter.
fn reacts_to(screen: &TrialScreen, directions: DirectionKeys) -> io::Result<bool> {
    let mut run = screen.new_run()?;
    // The cursor may start at an edge, and then one key of the two does nothing.
    let [up, down, ..] = directions.codes();
    Ok(run.reacts_to(down) || run.reacts_to(up))
}

/// The squares on which the cursor may start. In Gomoku a stone that is put down at once shows it.
fn likely_starts(
    screen: &TrialScreen,
    candidate: &BoardCandidate,
    place: PlaceKey,
) -> io::Result<Vec<Square>> {
    let size = candidate.layout.size();
    let mut starts = Vec::new();
    if screen.kind == MarkedGame::Gomoku {
        let mut run = screen.new_run()?;
        run.pages.clear();
        run.steer(&[], place, TRIAL_TIME);
        let legend = &screen.first_legends(candidate)[0];
        if let Some(printed) = read_boards(&run.pages, legend, &candidate.layout).first() {
            starts = printed.grid.changes_from(&candidate.grid);
        }
        // A computer's reply may have come too, but no more.
        if (1..=2).contains(&starts.len()) {
            return Ok(starts);
        }
    }
    let far = size / 2;
    let near = far - 1;
    starts.clear();
    for (row, column) in [(0, 0), (near, near), (far, far), (near, far), (far, near), (size - 1, 0)]
    {
        starts.push(Square::new(row, column));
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
    if !screen.has_time() {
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
