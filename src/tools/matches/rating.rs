//! From a tally to an Elo difference, and how far to trust it.

use std::f64::consts::LN_10;

use crate::basics::{Locale, Say, tr};

/// A lead of this many Elo points makes the odds ten to one.
const TENFOLD: f64 = 400.0;
/// A normal variable stays within this many standard errors of its mean 95% of the time.
const STANDARD_ERRORS: f64 = 1.96;
/// What 95% confidence leaves to chance.
const DOUBT: f64 = 0.05;
/// How often each rating of a tournament is worked out again from the others.
const REFINEMENTS: usize = 200;

/// How much stronger A is than B, with 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Elo {
    /// A difference, and its error either way.
    About(f64, f64),
    /// A won every game, which sets no upper limit.
    AtLeast(f64),
    /// A lost every game.
    AtMost(f64),
}

/// What a match says about its players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    /// A's part of the points, from 0 to 1. A win is one point and a draw half.
    pub share: f64,
    pub elo: Elo,
}

impl Rating {
    /// The rating for so many wins, draws and losses, or `None` if no game was played.
    pub fn of(results: [usize; 3]) -> Option<Rating> {
        let [wins, draws, losses] = results.map(|n| n as f64);
        let games = wins + draws + losses;
        let share = (wins + draws / 2.0) / games;
        // The weakest player who would win all these games one time in twenty.
        let clean_sweep = || elo(DOUBT.powf(1.0 / games));
        let elo = match results.into() {
            (0, 0, 0) => return None,
            (_, 0, 0) => Elo::AtLeast(clean_sweep()),
            (0, 0, _) => Elo::AtMost(-clean_sweep()),
            _ => {
                // Half a win and half a loss are added, so that a few draws do not pass for proof.
                let squares = (wins + 0.5) * (1.0 - share).powi(2)
                    + draws * (0.5 - share).powi(2)
                    + (losses + 0.5) * share.powi(2);
                let standard_error = (squares / (games + 1.0) / games).sqrt();
                Elo::About(elo(share), STANDARD_ERRORS * standard_error * elo_slope(share))
            }
        };
        Some(Rating { share, elo })
    }
}

/// The Elo ratings that best explain a tournament, with 0 for the average, and their errors.
/// `points[a][b]` is what player `a` took from player `b`.
pub(crate) fn ratings(points: &[Vec<f64>]) -> Vec<(f64, f64)> {
    // One more player, who draws once with everyone, keeps the rating of a clean sweep finite.
    let players = points.len();
    let took = |a: usize, b: usize| match a.max(b) {
        _ if a == b => 0.0,
        last if last == players => 0.5,
        _ => points[a][b],
    };
    // A player of strength `own` expects the share `own / (own + other)` against `other`.
    // Each strength in turn is moved to where its wins and its losses pull equally.
    let mut strengths = vec![1.0_f64; players + 1];
    for a in (0..=players).cycle().take(REFINEMENTS * (players + 1)) {
        let (own, mut up, mut down) = (strengths[a], 0.0, 0.0);
        for (b, other) in strengths.iter().enumerate() {
            up += took(a, b) * other / (own + other);
            down += took(b, a) / (own + other);
        }
        strengths[a] = up / down;
    }
    let elos: Vec<f64> = strengths[..players].iter().map(|own| TENFOLD * own.log10()).collect();
    let average = elos.iter().sum::<f64>() / players as f64;
    let error = |a: usize| {
        // A game tells the most when it could go either way.
        let tells = |b: usize| {
            let share = strengths[a] / (strengths[a] + strengths[b]);
            (took(a, b) + took(b, a)) * share * (1.0 - share)
        };
        // The player is a part of the average from which it is measured.
        let others_part = 1.0 - 1.0 / players as f64;
        STANDARD_ERRORS * TENFOLD / LN_10 * others_part
            / (0..=players).map(tells).sum::<f64>().sqrt()
    };
    (0..players).map(|a| (elos[a] - average, error(a))).collect()
}

/// The Elo difference at which a player expects this share of the points.
fn elo(share: f64) -> f64 {
    TENFOLD * (share / (1.0 - share)).log10()
}

/// How fast [`elo`] grows with the share, which turns an error in one into an error in the other.
fn elo_slope(share: f64) -> f64 {
    TENFOLD / LN_10 / (share * (1.0 - share))
}

impl Say for Rating {
    fn say(&self, locale: Locale) -> String {
        // Whole numbers have no negative zero.
        let whole = |points: f64| format!("{:+}", points.round() as i64);
        let elo = match self.elo {
            Elo::About(elo, error) => format!("{} +/- {error:.0}", whole(elo)),
            // After a sweep of a few games, the bound is still on the other side of 0.
            Elo::AtLeast(..0.0) | Elo::AtMost(0.0..) => {
                tr!(locale, "too few games to tell", "局数太少，无法判断")
            }
            Elo::AtLeast(elo) => tr!(locale, "at least {}", "至少 {}", whole(elo)),
            Elo::AtMost(elo) => tr!(locale, "at most {}", "至多 {}", whole(elo)),
        };
        let percent = self.share * 100.0;
        tr!(
            locale,
            "A took {percent:.1}% of the points. Elo difference: {elo} (95% confidence)",
            "A 的得分率为 {percent:.1}%。Elo 分差：{elo}（置信度 95%）"
        )
    }
}
