//! Each kind of reason is checked on random games, by making moves under the plain rules.

use super::flaws::{FLAW_FINDERS, ReversiFlaw};
use super::merits::{MERIT_FINDERS, ReversiMerit, corner_can_wait, offers_corner, safe_x_square};
use super::trial::Trial;
use crate::basics::openings::random_moves;
use crate::basics::{Board, Dice, Game, Side, Square};
use crate::reversi::features::{region, stable_discs};
use crate::reversi::rules::Reversi;

/// So many cases of each kind of reason are checked.
const CASES: usize = 12;

fn after(game: &Reversi, square: Square) -> Reversi {
    let mut next = game.clone();
    next.play(square).unwrap();
    next
}

/// The positions of random games, on every size of board.
fn positions() -> Vec<Reversi> {
    let mut dice = Dice::new(25);
    let mut positions = Vec::new();
    for size in [8, 6, 4, 6].repeat(12) {
        let mut game = Reversi::start(size, Side::Black);
        while let Some(square) = dice.pick(&game.moves()) {
            positions.push(game.clone());
            game = after(&game, square);
        }
    }
    dice.shuffle(&mut positions);
    positions
}

/// A random move and those that follow it. A reason must be true whatever the search expects.
fn random_line(game: &Reversi, length: usize, dice: &mut Dice) -> Vec<Square> {
    random_moves(game, length, dice, |_| true)
}

/// The moves that `side` would have if it were to move.
fn moves_of(game: &Reversi, side: Side) -> Vec<Square> {
    let turned = Reversi::from_board(game.board().clone(), side).unwrap();
    if turned.turn() == side { turned.moves() } else { Vec::new() }
}

fn distance(a: Square, b: Square) -> u8 {
    a.row.abs_diff(b.row).max(a.column.abs_diff(b.column))
}

fn is_corner(game: &Reversi, square: Square) -> bool {
    let ends = [0, game.board().size() - 1];
    ends.contains(&square.row) && ends.contains(&square.column)
}

/// The empty squares next to any of these `discs`.
fn touched(board: &Board, discs: &[Square]) -> Vec<Square> {
    let touches = |empty: &Square| discs.iter().any(|&disc| distance(disc, *empty) == 1);
    board.empty_squares().filter(touches).collect()
}

fn is_beside_empty_corner(game: &Reversi, square: Square) -> bool {
    touched(game.board(), &[square]).iter().any(|&empty| is_corner(game, empty))
}

/// Asserts that `side` can play on the `corner` after each of the other side's moves.
fn assert_assured(game: &Reversi, side: Side, corner: Square) {
    assert!(is_corner(game, corner) && moves_of(game, side).contains(&corner));
    for reply in moves_of(game, !side) {
        assert!(moves_of(&after(game, reply), side).contains(&corner));
    }
}

/// Asserts that the last move of a `line` is a corner, and that `side` makes it.
fn assert_ends_in_corner(game: &Reversi, line: &[Square], side: Side) {
    let (&last, earlier) = line.split_last().unwrap();
    let before = earlier.iter().fold(game.clone(), |game, &square| after(&game, square));
    assert!(is_corner(game, last) && before.turn() == side && before.moves().contains(&last));
}

/// Asserts that so many of the discs that a move wins are never flipped in a few random games.
fn assert_keeps(game: &Reversi, square: Square, count: usize) {
    let mut kept = game.flips(square);
    kept.push(square);
    let mut dice = Dice::new(1);
    for _ in 0..3 {
        let mut later = after(game, square);
        while let Some(next) = dice.pick(&later.moves()) {
            later = after(&later, next);
            kept.retain(|&disc| later.board().at(disc) == Some(game.turn()));
        }
    }
    assert!(kept.len() >= count);
}

fn check_merit(game: &Reversi, square: Square, merit: &ReversiMerit) {
    let side = game.turn();
    let next = after(game, square);
    let mut others = game.moves();
    others.retain(|&other| other != square);
    let replies_to = |square| moves_of(&after(game, square), !side);
    let own_after = |square| moves_of(&after(game, square), side).len();
    let openness = |square| touched(after(game, square).board(), &game.flips(square)).len();
    let opens = |square| replies_to(square).iter().any(|new| !moves_of(game, !side).contains(new));
    let offers_corner = |square| replies_to(square).iter().any(|&reply| is_corner(game, reply));
    let is_risky = |square| offers_corner(square) || is_beside_empty_corner(game, square);
    match *merit {
        ReversiMerit::OnlyMove => assert_eq!(game.moves(), [square]),
        ReversiMerit::FirstMove => assert_eq!((game.board().count(side), others.len()), (2, 3)),
        ReversiMerit::TakesCorner { stable } => {
            assert!(is_corner(game, square));
            assert_keeps(game, square, stable);
        }
        ReversiMerit::ForcesPass => assert_eq!(next.passed(), Some(!side)),
        ReversiMerit::DeniesCorner(corner) => {
            assert!(is_corner(game, corner) && moves_of(game, !side).contains(&corner));
            assert!(!offers_corner(square));
        }
        ReversiMerit::WinsCorner(corner) => {
            assert!(!game.moves().contains(&corner));
            assert_assured(&next, side, corner);
        }
        ReversiMerit::LeadsToCorner(ref line) => assert_ends_in_corner(game, line, side),
        ReversiMerit::OnlySafeMove => {
            assert!(!is_risky(square) && others.into_iter().all(is_risky));
        }
        ReversiMerit::LeavesOnlyRiskyReplies => {
            assert_eq!(next.turn(), !side);
            assert!(next.moves().iter().all(|&reply| is_beside_empty_corner(&next, reply)));
        }
        ReversiMerit::WinsStableDiscs(count) => assert_keeps(game, square, count),
        ReversiMerit::OddRegion(size) => {
            assert!(size % 2 == 1 && region(game.board(), square).len() == size);
        }
        ReversiMerit::FewestReplies { replies, most } => {
            let counts: Vec<usize> = others.iter().map(|&other| replies_to(other).len()).collect();
            assert_eq!((replies_to(square).len(), counts.iter().max()), (replies, Some(&most)));
            assert!(counts.iter().all(|&count| count >= replies));
        }
        ReversiMerit::OpensNothing => {
            let opening = others.iter().filter(|&&other| opens(other)).count();
            assert!(!opens(square) && 2 * opening > others.len());
        }
        ReversiMerit::FlipsInside => assert_eq!(openness(square), 0),
        ReversiMerit::BestMobility { own, replies } => {
            assert_eq!((own_after(square), replies_to(square).len()), (own, replies));
            for other in others {
                assert!(own_after(other) + replies <= own + replies_to(other).len());
            }
        }
        ReversiMerit::Quietest { touched } => {
            assert_eq!(openness(square), touched);
            assert!(others.into_iter().all(|other| openness(other) >= touched));
        }
        ReversiMerit::CornerCanWait(corner) => {
            assert!(game.moves().contains(&corner));
            assert_assured(&next, side, corner);
        }
        ReversiMerit::SafeXSquare(corner) => {
            assert!(is_corner(game, corner) && touched(next.board(), &[square]).contains(&corner));
            assert!(!replies_to(square).contains(&corner));
        }
        ReversiMerit::OffersCorner(corner) => {
            assert!(is_corner(game, corner) && replies_to(square).contains(&corner));
        }
    }
}

fn check_flaw(game: &Reversi, played: Square, better: Square, flaw: &ReversiFlaw) {
    let side = game.turn();
    let next = after(game, played);
    let replies_to = |square| moves_of(&after(game, square), !side);
    let own_after = |square| moves_of(&after(game, square), side).len();
    let frontier_flips = |square| {
        let next = after(game, square);
        game.flips(square)
            .iter()
            .filter(|&&disc| !touched(next.board(), &[disc]).is_empty())
            .count()
    };
    match *flaw {
        ReversiFlaw::GivesCorner(corner) => {
            assert!(is_corner(game, corner) && replies_to(played).contains(&corner));
            assert!(!replies_to(better).contains(&corner));
        }
        ReversiFlaw::MissesCorner(corner) => {
            assert!(corner == better && is_corner(game, corner) && !is_corner(game, played));
        }
        ReversiFlaw::XSquare(corner) | ReversiFlaw::CSquare(corner) => {
            assert!(is_corner(game, corner) && touched(next.board(), &[played]).contains(&corner));
            let is_on_edge = played.row == corner.row || played.column == corner.column;
            assert_eq!(is_on_edge, *flaw == ReversiFlaw::CSquare(corner));
            assert!(!is_beside_empty_corner(game, better));
        }
        ReversiFlaw::LosesCorner(ref line) => assert_ends_in_corner(game, line, !side),
        ReversiFlaw::MissesPass => {
            assert_eq!((after(game, better).passed(), next.passed()), (Some(!side), None));
        }
        ReversiFlaw::GivesStableDiscs { reply, count } => {
            assert_eq!(next.turn(), !side);
            assert_keeps(&next, reply, count);
        }
        ReversiFlaw::MissesStableDiscs { best } => assert_keeps(game, better, best),
        ReversiFlaw::EvenRegion(size) => {
            assert!(size % 2 == 0 && region(game.board(), played).len() == size);
            assert_eq!(region(game.board(), better).len() % 2, 1);
        }
        ReversiFlaw::MoreReplies { replies, best } => {
            assert_eq!((replies_to(played).len(), replies_to(better).len()), (replies, best));
            assert!(replies > best);
        }
        ReversiFlaw::OpensReply(reply) => {
            assert!(replies_to(played).contains(&reply) && !replies_to(better).contains(&reply));
            assert!(!moves_of(game, !side).contains(&reply));
        }
        ReversiFlaw::FlipsFrontier { count, best } => {
            assert_eq!((frontier_flips(played), frontier_flips(better)), (count, best));
            assert!(count > best);
        }
        ReversiFlaw::FewerOwnMoves { own, best } => {
            assert!((own_after(played), own_after(better)) == (own, best) && own < best);
        }
    }
}

#[test]
fn every_kind_of_merit_is_true_by_the_plain_rules() {
    let mut finders = MERIT_FINDERS.to_vec();
    finders.push(|trial, _| corner_can_wait(trial));
    finders.push(offers_corner);
    finders.push(|trial, _| safe_x_square(trial));
    let mut found = vec![0; finders.len()];
    let mut dice = Dice::new(1);
    for game in positions() {
        let line = random_line(&game, 5, &mut dice);
        let trial = Trial::new(&game, line[0], &line[1..]);
        let others = trial.alternatives();
        for (kind, find) in finders.iter().enumerate() {
            if found[kind] < CASES {
                if let Some(merit) = find(&trial, &others) {
                    check_merit(&game, line[0], &merit);
                    found[kind] += 1;
                }
            }
        }
    }
    assert!(!found.contains(&0), "{found:?}");
}

#[test]
fn every_kind_of_flaw_is_true_by_the_plain_rules() {
    let mut found = [0; FLAW_FINDERS.len()];
    let mut dice = Dice::new(2);
    for game in positions() {
        let played = random_line(&game, 4, &mut dice);
        let best = random_line(&game, 4, &mut dice);
        let played = Trial::new(&game, played[0], &played[1..]);
        let best = Trial::new(&game, best[0], &best[1..]);
        for (kind, find) in FLAW_FINDERS.iter().enumerate() {
            if found[kind] < CASES && played.square != best.square {
                if let Some(flaw) = find(&played, &best) {
                    check_flaw(&game, played.square, best.square, &flaw);
                    found[kind] += 1;
                }
            }
        }
    }
    assert!(!found.contains(&0), "{found:?}");
}

/// Asserts that no series of moves changes these discs.
fn assert_never_flipped(game: &Reversi, discs: &[Square], side: Side) {
    assert!(discs.iter().all(|&disc| game.board().at(disc) == Some(side)));
    for square in game.moves() {
        assert_never_flipped(&after(game, square), discs, side);
    }
}

#[test]
fn no_ending_flips_a_stable_disc_and_no_region_touches_another() {
    let mut stable_seen = 0;
    for game in positions() {
        let board = game.board();
        if board.empty_squares().count() != 6 {
            continue;
        }
        for side in Reversi::SIDES {
            let stable = stable_discs(board, side);
            assert_never_flipped(&game, &stable, side);
            stable_seen += stable.len();
        }
        for start in board.empty_squares() {
            let region = region(board, start);
            assert!(region.contains(&start));
            // Each square of a region touches another of it, and none outside it.
            assert_eq!(touched(board, &region), if region.len() == 1 { vec![] } else { region });
        }
    }
    assert!(stable_seen > 100);
}
