//! Ratings, openings and the order of a match's games.

use super::rating::{Elo, MatchRating, tournament_ratings};
use super::referee::{MatchPlayer, Schedule};
use super::tally::Tally;
use crate::basics::openings::{Openings, varied};
use crate::basics::{Direction, Game, Language, Level, Locale, Say, Seed, Side};
use crate::gomoku::Gomoku;
use crate::reversi::Reversi;

fn tally(wins: usize, draws: usize, losses: usize) -> Tally {
    Tally { wins, draws, losses, ..Tally::default() }
}

fn elo(wins: usize, draws: usize, losses: usize) -> Elo {
    MatchRating::of(wins, draws, losses).unwrap().elo
}

fn openings<G: Openings>(start: G, count: usize) -> Vec<G> {
    varied(start, Seed(3)).take(count).map(|opening| opening.now().clone()).collect()
}

fn all_differ<G: PartialEq>(games: &[G]) -> bool {
    games.iter().enumerate().all(|(n, game)| !games[..n].contains(game))
}

#[test]
fn three_points_in_four_are_191_elo() {
    // The standard error is sqrt(0.75 * 0.25 / 400), and the curve rises 927 Elo a point there.
    let Elo::About(difference, error) = elo(300, 0, 100) else { panic!("no estimate") };
    assert_eq!((difference.round(), error.round()), (191.0, 39.0));
    let Elo::About(mirrored, _) = elo(100, 0, 300) else { panic!("no estimate") };
    assert_eq!(mirrored.round(), -191.0);
}

#[test]
fn draws_narrow_the_error_but_never_to_nothing() {
    let (Elo::About(0.0, drawn), Elo::About(0.0, fought)) = (elo(0, 10, 0), elo(5, 0, 5)) else {
        panic!("the players are not level")
    };
    assert!(50.0 < drawn && drawn < fought);
}

#[test]
fn a_clean_sweep_gives_a_bound_and_no_games_give_nothing() {
    assert!(
        tally(20, 0, 0).to_string().contains("100.0% of the points. Elo difference: at least +317")
    );
    assert!(
        tally(0, 0, 20).to_string().contains(" 0.0% of the points. Elo difference: at most -317")
    );
    assert_eq!(tally(0, 0, 0).to_string(), "Match: 0 wins, 0 draws, 0 losses");
}

#[test]
fn a_tournament_of_two_is_rated_as_their_match() {
    let [(first, error), (second, _)] =
        tournament_ratings(&[vec![0.0, 3000.0], vec![1000.0, 0.0]])[..]
    else {
        panic!("not two ratings")
    };
    let Elo::About(difference, match_error) = elo(3000, 0, 1000) else { panic!("no estimate") };
    assert!((first + second).abs() < 1e-6 && (first - second - difference).abs() < 0.5);
    assert!((2.0 * error - match_error).abs() < 0.5);
}

#[test]
fn equal_points_are_equal_ratings_and_a_clean_sweep_is_finite() {
    // Each of 40 players beats all after it, but for three who beat each other in a ring.
    let mut points: Vec<Vec<f64>> =
        (0..40).map(|a| (0..40).map(|b| if a < b { 2.0 } else { 0.0 }).collect()).collect();
    points[5][7] = 0.0;
    points[7][5] = 2.0;
    let elos: Vec<f64> = tournament_ratings(&points).iter().map(|rating| rating.0).collect();
    assert!((elos[5] - elos[6]).abs() < 0.01 && (elos[6] - elos[7]).abs() < 0.01, "{elos:?}");
    assert!(elos[0].is_finite() && elos[0] > elos[1] && elos[38] > elos[39]);
}

#[test]
fn the_last_line_is_the_same_in_chinese() {
    let words = tally(1, 2, 3).say(Locale { language: Language::Chinese, ..Locale::default() });
    assert!(words.ends_with("1 胜 2 和 3 负\nMatch: 1 wins, 2 draws, 3 losses"), "{words}");
}

#[test]
fn openings_differ_where_the_board_allows() {
    assert!(all_differ(&openings(Reversi::new(Side::Black), 300)));
    assert!(all_differ(&openings(Gomoku::new(5).unwrap(), 100)));
}

#[test]
fn a_tiny_board_repeats_openings_but_never_gives_a_finished_game() {
    let games = openings(Reversi::with_size(4, Side::Black).unwrap(), 300);
    assert!(!all_differ(&games));
    assert!(games.iter().all(|game| game.outcome().is_none()));
    assert!(games.iter().all(|game| game.board().empty_squares().count() == 8));
}

#[test]
fn no_gomoku_opening_holds_three_stones_of_a_five() {
    for game in openings(Gomoku::new(15).unwrap(), 30) {
        let board = game.board();
        assert_eq!((board.count(Side::Black), board.count(Side::White)), (3, 2));
        for first in board.squares().filter(|&first| board.at(first) == Some(Side::Black)) {
            for line in Direction::LINES {
                let stones = board.ray(first, line).take(4).filter_map(|cell| board.at(cell));
                assert_ne!(stones.collect::<Vec<_>>(), [Side::Black; 2]);
            }
        }
    }
}

#[test]
fn each_opening_is_played_with_both_colours() {
    let start = Reversi::new(Side::Black);
    let games: Vec<_> = Schedule::new(varied(start, Seed(0)), Seed(0))
        .take(4)
        .map(|game| game.play([&mut Level::Classic, &mut Level::Classic], ToString::to_string))
        .collect();
    assert_eq!(games[0].history, games[1].history);
    assert_ne!(games[1].history, games[2].history);
    let first_to_move: Vec<MatchPlayer> = games.iter().map(|game| game.times[0].0).collect();
    assert_eq!(first_to_move, [MatchPlayer::A, MatchPlayer::B, MatchPlayer::A, MatchPlayer::B]);
}
