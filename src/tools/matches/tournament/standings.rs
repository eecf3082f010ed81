//! Who plays whom in a tournament, and the table of its results.

use crate::basics::{Forfeit, Game};
use crate::tools::matches::rating::tournament_ratings;
use crate::tools::matches::referee::{MatchPlayer, PlayedGame};
use crate::tools::matches::tally::MoveTimes;

/// Every pair of players once, by their numbers. Each player turns up at an even rate, so that the
/// table is fair at any moment, and is the first of a pair about as often as the second.
pub(crate) fn pairs(players: usize) -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    // The players stand in a ring, and meet those who are one place on, then two, and so on.
    for step in 1..=players / 2 {
        // Halfway round the ring, the second half of the pairs would repeat the first.
        let count = if 2 * step == players { step } else { players };
        for first in 0..count {
            pairs.push([first, (first + step) % players]);
        }
    }
    pairs
}

/// One player's games.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlayerResults {
    pub name: String,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The losses in which the player broke down or moved illegally.
    pub forfeits: usize,
    pub times: MoveTimes,
}

impl PlayerResults {
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    pub fn games(&self) -> usize {
        self.wins + self.draws + self.losses
    }
}

/// One line of the table.
pub(crate) struct RankedPlayer<'a> {
    /// Players with the same points share a rank.
    pub rank: usize,
    /// The player's place in [`Standings::players`].
    pub number: usize,
    pub results: &'a PlayerResults,
    pub rating: f64,
    pub error: f64,
}

/// The results so far. The order in which games are counted makes no difference.
#[derive(Debug)]
pub(crate) struct Standings {
    pub players: Vec<PlayerResults>,
    /// `points[a][b]` is what player `a` has taken from player `b`.
    points: Vec<Vec<f64>>,
}

impl Standings {
    pub fn new(names: Vec<String>) -> Standings {
        let points = vec![vec![0.0; names.len()]; names.len()];
        let mut players = Vec::new();
        for name in names {
            players.push(PlayerResults { name, ..PlayerResults::default() });
        }
        Standings { players, points }
    }

    /// Adds a game in which the players with these numbers were A and B.
    pub fn count<G: Game>(&mut self, [a, b]: [usize; 2], played: &PlayedGame<G>) {
        let forfeited = played.forfeited.as_ref().filter(|lost| lost.why != Forfeit::Resigned);
        self.count_result([a, b], played.winner, forfeited.map(|lost| lost.player));
        self.players[a].times.count(played, MatchPlayer::A);
        self.players[b].times.count(played, MatchPlayer::B);
    }

    /// Adds a game of which only the result is known. With no `winner` it is a draw.
    pub fn count_result(
        &mut self,
        [a, b]: [usize; 2],
        winner: Option<MatchPlayer>,
        forfeiter: Option<MatchPlayer>,
    ) {
        for (role, own, other) in [(MatchPlayer::A, a, b), (MatchPlayer::B, b, a)] {
            let results = &mut self.players[own];
            if winner == Some(role) {
                results.wins += 1;
                self.points[own][other] += 1.0;
            } else if winner.is_none() {
                results.draws += 1;
                self.points[own][other] += 0.5;
            } else {
                results.losses += 1;
            }
            if forfeiter == Some(role) {
                results.forfeits += 1;
            }
        }
    }

    pub fn games(&self) -> usize {
        self.players.iter().map(PlayerResults::games).sum::<usize>() / 2
    }

    /// The players by their points, and then by name.
    pub fn ranking(&self) -> Vec<RankedPlayer<'_>> {
        let ratings = tournament_ratings(&self.points);
        let mut ranking = Vec::new();
        for (number, results) in self.players.iter().enumerate() {
            let ahead = self.players.iter().filter(|other| other.points() > results.points());
            let (rating, error) = ratings[number];
            ranking.push(RankedPlayer { rank: 1 + ahead.count(), number, results, rating, error });
        }
        ranking.sort_by_key(|player| (player.rank, &player.results.name));
        ranking
    }
}

#[cfg(test)]
mod tests {
    use super::pairs;

    #[test]
    fn every_pair_meets_once() {
        for players in 0..12 {
            let mut met: Vec<_> =
                pairs(players).iter().map(|&[a, b]| (a.max(b), a.min(b))).collect();
            met.sort();
            assert_eq!(met, Vec::from_iter((0..players).flat_map(|a| (0..a).map(move |b| (a, b)))));
        }
    }
}
