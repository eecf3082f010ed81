//! The count of a match: its results, and the time that its players take.

use std::fmt;
use std::time::Duration;

use super::rating::MatchRating;
use super::referee::{ForfeitedGame, MatchPlayer, PlayedGame};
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
    pub(super) forfeits: Vec<ForfeitedGame>,
}

impl Tally {
    /// Adds one game.
    pub(super) fn count<G: Game>(&mut self, played: &PlayedGame<G>) {
        match played.winner {
            Some(MatchPlayer::A) => self.wins += 1,
            None => self.draws += 1,
            Some(MatchPlayer::B) => self.losses += 1,
        }
        if let Some(lost) = &played.forfeited {
            self.forfeits.push(lost.clone());
        }
    }

    /// The status line for a match that has come to game number `game`.
    pub(super) fn progress(&self, game: usize, games: usize, locale: Locale) -> String {
        let so_far = self.results(locale);
        tr!(locale, "Game {game} of {games}: {so_far}", "第 {game} 局，共 {games} 局：{so_far}")
    }

    fn results(&self, locale: Locale) -> String {
        say_results(self.wins, self.draws, self.losses, locale)
    }
}

/// A player's wins, draws and losses, in words.
pub(crate) fn say_results(wins: usize, draws: usize, losses: usize, locale: Locale) -> String {
    tr!(locale, "{wins} wins, {draws} draws, {losses} losses", "{wins} 胜 {draws} 和 {losses} 负")
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let locale = Locale::default();
        for lost in &self.forfeits {
            writeln!(f, "{}", lost.say(locale))?;
        }
        f.write_str(&self.say(locale))
    }
}

/// The ending of a match. Scripts read its last line, which is the same in every language.
impl Say for Tally {
    fn say(&self, locale: Locale) -> String {
        let mut lines = Vec::new();
        if let Some(rating) = MatchRating::of(self.wins, self.draws, self.losses) {
            lines.push(rating.say(locale));
        }
        if locale.language == Language::Chinese {
            lines.push(format!("A 的战绩：{}", self.results(locale)));
        }
        lines.push(format!("Match: {}", self.results(Locale::default())));
        lines.join("\n")
    }
}

/// How long one player takes over its moves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MoveTimes {
    longest: Duration,
    total: Duration,
    moves: usize,
}

impl MoveTimes {
    /// Adds the moves that `player` made in one game.
    pub fn count<G: Game>(&mut self, played: &PlayedGame<G>, player: MatchPlayer) {
        for &(mover, time) in &played.times {
            if mover == player {
                self.longest = self.longest.max(time);
                self.total += time;
                self.moves += 1;
            }
        }
    }

    /// The line that `--times` prints for a player that is called `name`.
    pub fn line(&self, name: &str, locale: Locale) -> String {
        let mean = 1000.0 * self.total.as_secs_f64() / self.moves.max(1) as f64;
        let longest = 1000.0 * self.longest.as_secs_f64();
        tr!(
            locale,
            "Time a move for {name}: mean {mean:.1} ms, longest {longest:.1} ms",
            "{name} 每步用时：平均 {mean:.1} 毫秒，最长 {longest:.1} 毫秒"
        )
    }
}
