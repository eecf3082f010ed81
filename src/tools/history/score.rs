//! The user's score against each level, and that between people.

use std::collections::BTreeMap;

use crate::basics::{Level, Locale, Say, Side, tr};
use crate::console::{Contest, GameResult, WinsAndLosses};
use crate::system::text::columns;

#[derive(Default)]
pub(super) struct ScoreTable {
    /// The user's results, by the game's title and the level's place in [`Level::ALL`].
    against_levels: BTreeMap<(String, usize), WinsAndLosses>,
    /// The user's results over the network, by the game's title.
    over_network: BTreeMap<String, WinsAndLosses>,
    /// By the game's title: its two sides, and the results of the first.
    between_friends: BTreeMap<String, ([Side; 2], WinsAndLosses)>,
}

impl ScoreTable {
    /// Counts a game, if it is one that counts.
    pub fn add(&mut self, result: &GameResult) {
        if !result.is_scored {
            return;
        }
        let title = result.title.clone();
        match result.contest {
            Contest::Level { you, level } => {
                let Some(place) = Level::ALL.iter().position(|&it| it == level) else { return };
                self.against_levels.entry((title, place)).or_default().add(result.outcome, you);
            }
            Contest::Network { you } => {
                self.over_network.entry(title).or_default().add(result.outcome, you);
            }
            Contest::Friends => {
                let no_games = (result.sides, WinsAndLosses::default());
                let ([first, _], score) = self.between_friends.entry(title).or_insert(no_games);
                score.add(result.outcome, *first);
            }
            Contest::Others(_) => {}
        }
    }

    /// The table under its heading, if any game has counted.
    pub fn page(&self, locale: Locale) -> Option<String> {
        let mut rows = Vec::new();
        for ((title, place), score) in &self.against_levels {
            let level = tr!(locale, "level {}", "难度 {}", Level::ALL[*place].say(locale));
            rows.push([title.clone(), level, score.say(locale)]);
        }
        for (title, score) in &self.over_network {
            rows.push([title.clone(), tr!(locale, "network", "联机"), score.say(locale)]);
        }
        for (title, (sides, WinsAndLosses { won, lost, drawn })) in &self.between_friends {
            let [first, second] = sides.map(|side| side.say(locale));
            rows.push([
                title.clone(),
                tr!(locale, "two players", "双人"),
                tr!(
                    locale,
                    "{first} {won}, {second} {lost}, drawn {drawn}",
                    "{first} {won} 胜，{second} {lost} 胜，{drawn} 和"
                ),
            ]);
        }
        if rows.is_empty() {
            return None;
        }
        Some(tr!(locale, "Your score:\n{}", "战绩：\n{}", columns(&rows)))
    }
}
