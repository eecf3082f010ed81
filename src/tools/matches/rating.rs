//! Elo ratings from results, and how far to trust them.

use std::f64::consts::LN_10;

use crate::basics::{Locale, Say, tr};

/// A lead of this many Elo points makes the odds ten to one.
const ELO_SCALE: f64 = 400.0;
/// A normal variable stays within this many standard errors of its mean 95% of the time.
const Z_95: f64 = 1.96;
/// What 95% confidence leaves to chance.
const SIGNIFICANCE: f64 = 0.05;
/// How often each rating of a tournament is worked out again from the others.
const ITERATIONS: usize = 200;

/// How much stronger A is than B, with 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Elo {
    /// A difference, and its error either way.
    About(f64, f64),
    /// A won every game, which sets no upper limit.
    AtLeast(f64),
    /// A lost every game.
    AtMost(f64),
}

/// What a match says about its players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct MatchRating {
    /// A's part of the points, from 0 to 1. A win is one point and a draw half.
    pub share: f64,
    pub elo: Elo,
}

impl MatchRating {
    /// The rating for A's results, or `None` if no game was played.
    pub fn of(wins: usize, draws: usize, losses: usize) -> Option<MatchRating> {
        let games = wins + draws + losses;
        if games == 0 {
            return None;
        }
        let share = (wins as f64 + draws as f64 / 2.0) / games as f64;
        let elo = if wins == games {
            Elo::AtLeast(least_elo_for_sweep(games))
        } else if losses == games {
            Elo::AtMost(-least_elo_for_sweep(games))
        } else {
            // Half a win and half a loss are added, so that a few draws do not pass for proof.
            let sum_of_squares = (wins as f64 + 0.5) * (1.0 - share).powi(2)
                + draws as f64 * (0.5 - share).powi(2)
                + (losses as f64 + 0.5) * share.powi(2);
            let variance = sum_of_squares / (games + 1) as f64;
            let standard_error = (variance / games as f64).sqrt();
            Elo::About(elo_for_share(share), Z_95 * standard_error * elo_slope(share))
        };
        Some(MatchRating { share, elo })
    }
}

impl Say for MatchRating {
    fn say(&self, locale: Locale) -> String {
        let too_few = tr!(locale, "too few games to tell", "局数太少，无法判断");
        let elo = match self.elo {
            Elo::About(elo, error) => format!("{:+} +/- {error:.0}", rounded(elo)),
            // After a sweep of a few games, the bound is still on the other side of 0.
            Elo::AtLeast(elo) if elo < 0.0 => too_few,
            Elo::AtMost(elo) if elo >= 0.0 => too_few,
            Elo::AtLeast(elo) => tr!(locale, "at least {:+}", "至少 {:+}", rounded(elo)),
            Elo::AtMost(elo) => tr!(locale, "at most {:+}", "至多 {:+}", rounded(elo)),
        };
        let percent = self.share * 100.0;
        tr!(
            locale,
            "A took {percent:.1}% of the points. Elo difference: {elo} (95% confidence)",
            "A 的得分率为 {percent:.1}%。Elo 分差：{elo}（置信度 95%）"
        )
    }
}

/// Elo points as a whole number. Printing the `f64` itself could give `-0`.
pub(super) fn rounded(points: f64) -> i64 {
    points.round() as i64
}

/// The Elo difference at which a player expects this share of the points.
fn elo_for_share(share: f64) -> f64 {
    ELO_SCALE * (share / (1.0 - share)).log10()
}

/// The derivative of [`elo_for_share`], which turns an error in the share into one in Elo points.
fn elo_slope(share: f64) -> f64 {
    ELO_SCALE / LN_10 / (share * (1.0 - share))
}

/// The lead of the weakest player who would win all these games one time in twenty.
fn least_elo_for_sweep(games: usize) -> f64 {
    elo_for_share(SIGNIFICANCE.powf(1.0 / games as f64))
}

/// The Elo ratings that best explain a tournament, with 0 for the average, each with its error.
/// `points[a][b]` is what player `a` took from player `b`.
///
/// This is the Bradley-Terry model: a player of strength `own` expects the share
/// `own / (own + other)` against a player of strength `other`.
pub(super) fn tournament_ratings(points: &[Vec<f64>]) -> Vec<(f64, f64)> {
    let players = points.len();
    let points = with_virtual_player(points);
    let strengths = fit_strengths(&points);

    let mut elos = Vec::new();
    for strength in &strengths[..players] {
        elos.push(ELO_SCALE * strength.log10());
    }
    let average = elos.iter().sum::<f64>() / players as f64;

    let mut ratings = Vec::new();
    for a in 0..players {
        // The Fisher information: a game tells the most when it could go either way.
        let mut information = 0.0;
        for b in 0..strengths.len() {
            let games = points[a][b] + points[b][a];
            let share = strengths[a] / (strengths[a] + strengths[b]);
            information += games * share * (1.0 - share);
        }
        // The player is a part of the average from which it is measured.
        let others_part = 1.0 - 1.0 / players as f64;
        let error = Z_95 * ELO_SCALE / LN_10 * others_part / information.sqrt();
        ratings.push((elos[a] - average, error));
    }
    ratings
}

/// Adds a player who has drawn once with everyone. That keeps the rating of a clean sweep finite.
fn with_virtual_player(points: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let mut table = points.to_vec();
    for row in &mut table {
        row.push(0.5);
    }
    let mut last_row = vec![0.5; points.len()];
    last_row.push(0.0);
    table.push(last_row);
    table
}

/// The maximum-likelihood strengths, by fixed-point iteration: each strength in turn is moved to
/// where the player's wins and losses pull equally.
fn fit_strengths(points: &[Vec<f64>]) -> Vec<f64> {
    let mut strengths = vec![1.0; points.len()];
    for _ in 0..ITERATIONS {
        for a in 0..strengths.len() {
            let own = strengths[a];
            let mut pull_up = 0.0;
            let mut pull_down = 0.0;
            for (b, &other) in strengths.iter().enumerate() {
                pull_up += points[a][b] * other / (own + other);
                pull_down += points[b][a] / (own + other);
            }
            strengths[a] = pull_up / pull_down;
        }
    }
    strengths
}
