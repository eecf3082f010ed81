//! What pieces and fights are worth, in points.

use crate::junqi::rank::{Fight, Rank};

/// The worth of the flag, and so of the game.
pub(super) const GAME: f32 = 1000.0;

/// Each rank is worth about half as much again as the one below.
/// Engineers are worth more than their rank, since only they clear mines and live.
pub(super) fn worth(rank: Rank) -> f32 {
    match rank {
        Rank::Flag => GAME,
        Rank::Marshal => 100.0,
        Rank::General => 70.0,
        Rank::MajorGeneral => 45.0,
        Rank::Bomb => 40.0,
        Rank::Brigadier => 28.0,
        Rank::Colonel => 17.0,
        Rank::Engineer | Rank::Mine => 14.0,
        Rank::Major => 10.0,
        Rank::Captain => 6.0,
        Rank::Lieutenant => 4.0,
    }
}

/// What an attack gains, less what it costs. `prize` is gained too if the defender goes.
pub(super) fn exchange(attacker: Rank, defender: Rank, prize: f32) -> f32 {
    match attacker.attack(defender) {
        Fight::AttackerStays => worth(defender) + prize,
        Fight::DefenderStays => -worth(attacker),
        Fight::BothGo => worth(defender) + prize - worth(attacker),
    }
}
