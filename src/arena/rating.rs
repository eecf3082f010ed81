//! From a tally to an Elo difference, and how far to trust it.

use std::f64::consts::LN_10;

use crate::basics::{Locale, Say, tr};

/// A lead of this many Elo points makes the odds ten to one.
const TENFOLD: f64 = 400.0;
/// A normal variable stays within this many standard errors of its mean 95% of the time.
const STANDARD_ERRORS: f64 = 1.96;
/// What 95% confidence leaves to chance.
const DOUBT: f64 = 0.05;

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
