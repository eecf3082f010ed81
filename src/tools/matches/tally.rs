//! The count of a match: its results, and the time that its players take.

use std::fmt;
use std::time::Duration;

use super::rating::Rating;
use super::referee::{Forfeited, Played, Seat};
use crate::basics::{Game, Language, Locale, Say, tr};

/// The results of a match, counted for the first player.
///
/// It prints as `qipan match` does: a line for each forfeit with its reason, the share of the
/// points with the Elo difference, and last `Match: W wins, D draws, L losses`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games that the first player won.
    pub wins: usize,
    /// Games that neither won.
    pub draws: usize,
    /// Games that the first player lost.
    pub losses: usize,
    pub(crate) forfeits: Vec<Forfeited>,
}

impl Tally {
    /// The line for a match that has come to game number `game`.
    pub(crate) fn progress(&self, game: usize, games: usize, locale: Locale) -> String {
        let so_far = results(self, locale);
        tr!(locale, "Game {game} of {games}: {so_far}", "第 {game} 局，共 {games} 局：{so_far}")
    }

    /// Adds one game.
    pub(crate) fn count<G: Game>(&mut self, played: &Played<G>) {
        match played.winner {
            Some(Seat::A) => self.wins += 1,
            None => self.draws += 1,
            Some(Seat::B) => self.losses += 1,
        }
        self.forfeits.extend(played.forfeited.clone());
    }
}

/// How long one player takes over its moves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    longest: Duration,
    total: Duration,
    moves: usize,
}

impl Pace {
    /// Adds the moves that were made from one `seat` of a game.
    pub fn count<G: Game>(&mut self, played: &Played<G>, seat: Seat) {
        for &(_, time) in played.times.iter().filter(|(mover, _)| *mover == seat) {
            self.longest = self.longest.max(time);
            self.total += time;
            self.moves += 1;
        }
    }

    /// Its line, for a player that is called `name`.
    pub fn line(&self, name: &str, locale: Locale) -> String {
        let mean = self.total.div_f64(self.moves.max(1) as f64);
        let [mean, longest] = [mean, self.longest].map(|time| time.as_secs_f64() * 1000.0);
        tr!(
            locale,
            "Time a move for {name}: mean {mean:.1} ms, longest {longest:.1} ms",
            "{name} 每步用时：平均 {mean:.1} 毫秒，最长 {longest:.1} 毫秒"
        )
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let locale = Locale::default();
        self.forfeits.iter().try_for_each(|lost| writeln!(f, "{}", lost.say(locale)))?;
        f.write_str(&self.say(locale))
    }
}

/// The ending of a match. Scripts read its last line, which is the same in every language.
impl Say for Tally {
    fn say(&self, locale: Locale) -> String {
        let mut lines = Vec::from_iter(
            Rating::of([self.wins, self.draws, self.losses]).map(|rating| rating.say(locale)),
        );
        if locale.language == Language::Chinese {
            lines.push(format!("A 的战绩：{}", results(self, locale)));
        }
        lines.push(format!("Match: {}", results(self, Locale::default())));
        lines.join("\n")
    }
}

fn results(tally: &Tally, locale: Locale) -> String {
    let Tally { wins, draws, losses, .. } = tally;
    tr!(locale, "{wins} wins, {draws} draws, {losses} losses", "{wins} 胜 {draws} 和 {losses} 负")
}
