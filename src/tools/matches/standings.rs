//! Who plays whom in a tournament, and the table of its results.

use super::rating::ratings;
use super::referee::{Played, Seat};
use super::tally::Pace;
use crate::basics::{Forfeit, Game};

/// Every pair of so many players once. Each player turns up at an even rate, so that the table
/// is fair at any moment, and is the first of a pair about as often as the second.
pub(crate) fn pairs(players: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
    // The players stand in a ring, and meet those who are one place on, then two, and so on.
    (1..=players / 2).flat_map(move |step| {
        let firsts = if 2 * step == players { step } else { players };
        (0..firsts).map(move |first| [first, (first + step) % players])
    })
}

/// One player's games.
#[derive(Clone, Debug, Default)]
pub(crate) struct Results {
    pub name: String,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The losses in which it broke down or moved illegally.
    pub forfeits: usize,
    pub pace: Pace,
}

impl Results {
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    pub fn games(&self) -> usize {
        self.wins + self.draws + self.losses
    }
}

/// One line of the table.
pub(crate) struct Standing<'a> {
    /// Players with the same points share a rank.
    pub rank: usize,
    pub record: &'a Results,
    pub rating: f64,
    pub error: f64,
}

/// The results so far. The order in which games are counted makes no difference.
#[derive(Debug, Default)]
pub(crate) struct Standings {
    pub records: Vec<Results>,
    /// What each player has taken from each other.
    points: Vec<Vec<f64>>,
}

impl Standings {
    pub fn new(names: Vec<String>) -> Standings {
        let points = vec![vec![0.0; names.len()]; names.len()];
        let records = names.into_iter().map(|name| Results { name, ..Results::default() });
        Standings { records: records.collect(), points }
    }

    /// Adds a game in which these players were A and B.
    pub fn count<G: Game>(&mut self, [a, b]: [usize; 2], played: &Played<G>) {
        for (seat, player, other) in [(Seat::A, a, b), (Seat::B, b, a)] {
            let record = &mut self.records[player];
            let (count, points) = match played.winner {
                Some(winner) if winner == seat => (&mut record.wins, 1.0),
                Some(_) => (&mut record.losses, 0.0),
                None => (&mut record.draws, 0.5),
            };
            *count += 1;
            self.points[player][other] += points;
            let forfeited = played.forfeited.as_ref();
            record.forfeits += usize::from(
                forfeited.is_some_and(|lost| lost.seat == seat && lost.why != Forfeit::Resigned),
            );
            record.pace.count(played, seat);
        }
    }

    pub fn games(&self) -> usize {
        self.records.iter().map(Results::games).sum::<usize>() / 2
    }

    /// The players by their points, and then by name.
    pub fn table(&self) -> Vec<Standing<'_>> {
        let place = |(record, (rating, error))| {
            let is_ahead = |other: &&Results| other.points() > Results::points(record);
            Standing {
                rank: 1 + self.records.iter().filter(is_ahead).count(),
                record,
                rating,
                error,
            }
        };
        let mut table: Vec<Standing> =
            self.records.iter().zip(ratings(&self.points)).map(place).collect();
        table.sort_by_key(|place| (place.rank, &place.record.name));
        table
    }
}
