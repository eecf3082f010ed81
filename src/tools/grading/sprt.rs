//! Whether a player beats another, by Wald's sequential probability ratio test (SPRT).
//!
//! Each win is evidence that the player is the stronger, and each loss that it is only level. The
//! match goes on until the evidence is enough, so a clear case takes few games.

/// The share of the points that a level player takes, and that a stronger one does.
const LEVEL_SHARE: f64 = 0.5;
const STRONGER_SHARE: f64 = 0.6;
/// How often a player with exactly one of those shares may be taken for the other kind.
const ERROR_RATE: f64 = 0.02;
/// After this many games the evidence so far decides.
const MOST_GAMES: usize = 400;

/// Whether these results show the player to be stronger. `None` means that it must play on.
pub(super) fn is_stronger(wins: usize, draws: usize, losses: usize) -> Option<bool> {
    let for_a_win = (STRONGER_SHARE / LEVEL_SHARE).ln();
    let for_a_loss = ((1.0 - STRONGER_SHARE) / (1.0 - LEVEL_SHARE)).ln();
    // A draw is half a win and half a loss.
    let half_draws = draws as f64 / 2.0;
    let log_likelihood_ratio =
        (wins as f64 + half_draws) * for_a_win + (losses as f64 + half_draws) * for_a_loss;
    let enough = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
    if log_likelihood_ratio.abs() >= enough || wins + draws + losses >= MOST_GAMES {
        Some(log_likelihood_ratio > 0.0)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::is_stronger;
    use crate::Dice;

    /// Of 1,000 players who win this percentage of their games, how many are found to be stronger.
    fn found_stronger(percentage: usize) -> usize {
        let mut dice = Dice::new(1);
        let mut found = 0;
        for _ in 0..1000 {
            let (mut wins, mut losses) = (0, 0);
            while is_stronger(wins, 0, losses).is_none() {
                if dice.below(100) < percentage { wins += 1 } else { losses += 1 }
            }
            found += usize::from(is_stronger(wins, 0, losses) == Some(true));
        }
        found
    }

    #[test]
    fn a_stronger_player_is_found_and_a_level_one_seldom_is() {
        assert_eq!(found_stronger(72), 1000);
        assert!(found_stronger(60) > 950);
        assert!(found_stronger(50) < 50);
        assert_eq!(found_stronger(40), 0);
    }
}
