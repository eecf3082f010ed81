//! From a tally to an Elo difference, and how far to trust it.

use std::f64::consts::LN_10;

use super::Tally;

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
    /// `None` if no game was played.
    pub fn of(tally: &Tally) -> Option<Rating> {
        let [wins, draws, losses] = [tally.wins, tally.draws, tally.losses].map(|n| n as f64);
        let games = wins + draws + losses;
        let share = (wins + draws / 2.0) / games;
        // The weakest player who would win all these games one time in twenty.
        let clean_sweep = || elo(DOUBT.powf(1.0 / games));
        let elo = match (tally.wins, tally.draws, tally.losses) {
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
