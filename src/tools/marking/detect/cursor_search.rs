//! The search for how a program's cursor is steered: by which keys, and from which square.

use std::io;

use super::trial::{TrialScreen, gets_stone, read_boards};
use super::try_moves::{ScoredGuess, keep_better, try_moves};
use crate::basics::{Board, Square};
use crate::tools::marking::drive::{
    CursorKeys, CursorRest, DirectionKeys, IDLE_KEY, IoConventions, Notation, PlaceKey, ProgramRun,
    Steering, TRIAL_TIME, TestGame,
};
use crate::tools::marking::rules::MarkedGame;
use crate::tools::marking::screen::{BoardCandidate, Page, PrintedCell};

/// The most blocks of the screen that are tried as the board. Each needs runs of its own.
const MOST_CANDIDATES: usize = 8;
/// Where a cursor may rest after a move, and whether it skips stones. The likeliest come first.
const CURSOR_HABITS: [(CursorRest, bool); 4] = [
    (CursorRest::OnMove, false),
    (CursorRest::OnReply, false),
    (CursorRest::AtStart, false),
    (CursorRest::OnMove, true),
];

const CONFIRMING_KEYS: [PlaceKey; 3] = [PlaceKey::Other('y'), PlaceKey::Enter, PlaceKey::Space];

/// A block of the screen that may be the board, and a square of it on which the cursor may start.
type CursorStart<'a> = (&'a BoardCandidate, Square);

/// The conventions of a program that is played with a cursor, if this one is.
pub(super) fn find_steering(screen: &TrialScreen) -> io::Result<Option<IoConventions>> {
    for directions in DirectionKeys::ALL {
        if !reacts_to(screen, directions)? {
            continue;
        }
        // In Gomoku a stone that is put down at once shows both its key and where the cursor is.
        if screen.kind == MarkedGame::Gomoku {
            for place in PlaceKey::all() {
                let mut run = screen.new_run()?;
                run.steer(&[], place, TRIAL_TIME);
                let keys = CursorKeys::new(directions, place);
                if let Some(found) = try_starts(screen, keys, &changed_squares(screen, &run))? {
                    return Ok(Some(found));
                }
            }
        }
        // A step shows where the cursor is, if that is drawn on its square.
        let mut run = screen.new_run()?;
        let [_, down, ..] = directions.codes();
        run.move_cursor(down, TRIAL_TIME);
        let starts = [changed_squares(screen, &run), usual_starts(screen)].concat();
        for place in PlaceKey::USUAL {
            if let Some(found) = try_starts(screen, CursorKeys::new(directions, place), &starts)? {
                return Ok(Some(found));
            }
        }
        if let Some(found) = try_confirmed_keys(screen, directions, &starts)? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// Tries the pairs of keys with which a stone may be put down and then confirmed.
fn try_confirmed_keys(
    screen: &TrialScreen,
    directions: DirectionKeys,
    usual_starts: &[CursorStart],
) -> io::Result<Option<IoConventions>> {
    for place in PlaceKey::USUAL {
        for confirm in CONFIRMING_KEYS {
            let mut starts = usual_starts.to_vec();
            if screen.kind == MarkedGame::Gomoku {
                let mut run = screen.new_run()?;
                run.steer(&[], place, TRIAL_TIME);
                run.steer(&[], confirm, TRIAL_TIME);
                starts = changed_squares(screen, &run);
            }
            starts.truncate(MOST_CANDIDATES);
            let keys = CursorKeys { directions, place, confirm: Some(confirm) };
            if let Some(found) = try_starts(screen, keys, &starts)? {
                return Ok(Some(found));
            }
        }
    }
    Ok(None)
}

/// Whether the program answers one of these keys at once, and not just as it does any key.
fn reacts_to(screen: &TrialScreen, directions: DirectionKeys) -> io::Result<bool> {
    // The cursor may start at an edge, and then one key of the two does nothing.
    let [up, down, ..] = directions.codes();
    for key in [down, up] {
        let after_key = screen.new_run()?.screen_after(key);
        if after_key.is_some() && after_key != screen.new_run()?.screen_after(IDLE_KEY) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The squares that the last key of a `run` has changed, on each board where they are few.
fn changed_squares<'a>(screen: &'a TrialScreen, run: &ProgramRun) -> Vec<CursorStart<'a>> {
    let last_page = &run.pages[run.pages.len() - 1..];
    let mut starts = Vec::new();
    for candidate in &screen.candidates {
        let legend = &screen.first_legends(candidate)[0];
        let boards = read_boards(last_page, legend, &candidate.layout);
        let Some(printed) = boards.last() else { continue };
        let changes = printed.grid.changes_from(&candidate.grid);
        // A computer's reply may have come too, but no more.
        if changes.len() <= 2 {
            starts.extend(changes.into_iter().map(|square| (candidate, square)));
        }
    }
    starts.truncate(MOST_CANDIDATES);
    starts
}

/// The two left corners and the four middle squares of each board.
fn usual_starts<'a>(screen: &'a TrialScreen) -> Vec<CursorStart<'a>> {
    let mut starts = Vec::new();
    for candidate in screen.candidates.iter().take(MOST_CANDIDATES) {
        let last = candidate.layout.size() - 1;
        let far = candidate.layout.size() / 2;
        let near = far - 1;
        for (row, column) in [(0, 0), (near, near), (far, far), (near, far), (far, near), (last, 0)]
        {
            starts.push((candidate, Square::new(row, column)));
        }
    }
    starts
}

/// The best conventions with these keys and any of these starts, if they are good enough.
fn try_starts(
    screen: &TrialScreen,
    keys: CursorKeys,
    starts: &[CursorStart],
) -> io::Result<Option<IoConventions>> {
    let mut best: Option<ScoredGuess> = None;
    for &(candidate, start) in starts {
        try_steering(screen, candidate, Steering::new(keys, start), &mut best)?;
        if best.as_ref().is_some_and(leaves_no_doubt) {
            break;
        }
    }
    let Some(best) = best else { return Ok(None) };
    if leaves_no_doubt(&best) && best.score.broke_down {
        return Ok(Some(best.conventions));
    }
    // Moves that only seem to land are not enough.
    if best.score.is_convincing() && best.score.right > 1 {
        return Ok(Some(learn_skipping(screen, best.conventions)?));
    }
    if best.score.right == 0 || best.conventions.has_computer {
        return Ok(None);
    }
    try_white_keys(screen, best.conventions)
}

/// Whether every move was right, or some were before the program broke down. A cursor that is drawn
/// on its square looks like a stone wherever it goes, so one move of Gomoku proves nothing.
fn leaves_no_doubt(guess: &ScoredGuess) -> bool {
    let fewest_right = if guess.conventions.kind == MarkedGame::Gomoku { 2 } else { 1 };
    guess.score.is_perfect() || (guess.score.broke_down && guess.score.right >= fewest_right)
}

/// The trial's moves may never lead over a stone. So this plays two neighbours, and then the square
/// beyond the first, which only a cursor that skips stones reaches with one key.
fn learn_skipping(screen: &TrialScreen, found: IoConventions) -> io::Result<IoConventions> {
    if screen.kind != MarkedGame::Gomoku || found.has_computer {
        return Ok(found);
    }
    let steering = found.steering.map(|steering| Steering { skips_stones: true, ..steering });
    let skipping = IoConventions { steering, ..found.clone() };
    let mut game = TestGame::start(screen.program, &skipping)?;
    // A drawn cursor looks like a stone, so one more move takes it away.
    for (row, column) in [(2, 2), (2, 3), (2, 1), (3, 1)] {
        if game.play_unchecked(|_| Some(Square::new(row, column))).is_none() {
            return Ok(found);
        }
    }
    let has_landed = game
        .last_board()
        .is_some_and(|printed| matches!(printed.at(Square::new(2, 1)), PrintedCell::Stone(_)));
    Ok(if has_landed { skipping } else { found })
}

/// Looks for keys of the second player's own, where only the first move of `guess` has worked.
fn try_white_keys(screen: &TrialScreen, guess: IoConventions) -> io::Result<Option<IoConventions>> {
    let Some(steering) = guess.steering else { return Ok(None) };
    for place in PlaceKey::all() {
        for directions in [DirectionKeys::Arrows, DirectionKeys::Wasd] {
            if !screen.may_go_on() {
                return Ok(None);
            }
            let white_keys = CursorKeys::new(directions, place);
            let steering = Some(Steering { white_keys, ..steering });
            let tried = try_moves(screen.program, &IoConventions { steering, ..guess.clone() })?;
            if tried.score.is_perfect() {
                return Ok(Some(tried.conventions));
            }
        }
    }
    Ok(None)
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
    let pages = play_squares(screen, steering, &squares, layout.size())?;
    let mut legends = screen.first_legends(candidate);
    for legend in &mut legends {
        legend.forget_cursor(&candidate.grid, steering.start);
    }
    // What looks like the cursor may be a mark on the centre, where the console's own cursor starts.
    legends.extend(legends[0].with_star_point(&candidate.grid, steering.start));
    for legend in legends {
        let before = read_boards(&screen.pages, &legend, layout);
        let after = read_boards(&pages, &legend, layout);
        if !squares.iter().any(|&square| gets_stone(square, before.last(), &after)) {
            continue;
        }
        for (rest, skips_stones) in CURSOR_HABITS {
            for mut guess in screen.guesses(&Notation::row_and_column(), layout, &legend) {
                guess.steering = Some(Steering { rest, skips_stones, ..steering });
                let tried = try_moves(screen.program, &guess)?;
                if leaves_no_doubt(&tried) {
                    *best = Some(tried);
                    return Ok(());
                }
                keep_better(best, tried);
            }
            // These habits make no difference to a first move.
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
    size: u8,
) -> io::Result<Vec<Page>> {
    let mut run = screen.new_run()?;
    run.pages.clear();
    let mut cursor = steering.start;
    for &square in squares {
        let route = steering.route(&Board::empty(size), cursor, square).unwrap_or_default();
        run.steer_and_place(&route, steering.keys, TRIAL_TIME);
        cursor = square;
    }
    Ok(run.pages)
}
