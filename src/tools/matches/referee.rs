//! Who plays which colour in each game, and the playing of one game.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::basics::{Ending, Forfeit, Game, History, Locale, Outcome, Player, Say, Seed, Side, tr};

/// How many games a match has unless it is told otherwise.
pub(super) const USUAL_GAMES: usize = 20;
/// A game this long is a draw. Only rules that let a game stall can get so far.
const MOST_MOVES: usize = 10_000;

/// One of the two players of a match. Results are counted for A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, Serialize, Deserialize)]
pub(crate) enum MatchPlayer {
    A,
    B,
}

impl MatchPlayer {
    /// The player's place in a pair: 0 for A, and 1 for B.
    pub fn index(self) -> usize {
        self as usize
    }
}

/// A game that is ready to be played.
#[derive(Clone)]
pub(crate) struct ScheduledGame<G: Game> {
    /// Counted from 1.
    pub number: usize,
    pub opening: History<G>,
    side_of_a: Side,
    seed: Seed,
}

/// A game that is over.
pub(crate) struct PlayedGame<G: Game> {
    pub history: History<G>,
    /// `None` for a draw.
    pub winner: Option<MatchPlayer>,
    pub forfeited: Option<ForfeitedGame>,
    /// Whose each move was, and how long it took.
    pub times: Vec<(MatchPlayer, Duration)>,
}

/// A game that a player lost before the rules ended it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ForfeitedGame {
    pub game: usize,
    pub player: MatchPlayer,
    pub side: Side,
    /// The number of the move that the player failed to make, counted from 1.
    pub at_move: usize,
    pub why: Forfeit,
}

/// The games of a match, two from each opening: A takes the side that starts, and then the other.
pub(crate) struct Schedule<I, G: Game> {
    openings: I,
    /// An opening that has yet to be played with the colours exchanged.
    played_once: Option<History<G>>,
    games_so_far: usize,
    next_seed: Seed,
}

impl<I, G: Game> Schedule<I, G> {
    pub fn new(openings: I, seed: Seed) -> Self {
        Schedule { openings, played_once: None, games_so_far: 0, next_seed: seed }
    }
}

impl<I: Iterator<Item = History<G>>, G: Game> Iterator for Schedule<I, G> {
    type Item = ScheduledGame<G>;

    fn next(&mut self) -> Option<ScheduledGame<G>> {
        let [first_side, second_side] = G::SIDES;
        let (opening, side_of_a) = match self.played_once.take() {
            Some(opening) => (opening, second_side),
            None => {
                let opening = self.openings.next()?;
                self.played_once = Some(opening.clone());
                (opening, first_side)
            }
        };
        let seed = self.next_seed;
        self.next_seed = seed.next_game();
        self.games_so_far += 1;
        Some(ScheduledGame { number: self.games_so_far, opening, side_of_a, seed })
    }
}

impl<G: Game> ScheduledGame<G> {
    /// Plays the game out between A and B. `explain` puts a refused move into words.
    pub fn play(
        &self,
        players: [&mut dyn Player<G>; 2],
        explain: impl Fn(&G::Illegal) -> String,
    ) -> PlayedGame<G> {
        let mut history = self.opening.clone();
        let mut times = Vec::new();
        let mut forfeited = None;
        while history.outcome().is_none() && history.moves().len() < MOST_MOVES {
            let side = history.now().turn();
            let player = self.player_of(side);
            let asked_at = Instant::now();
            let answer = history.ask(players[player.index()], self.seed);
            times.push((player, asked_at.elapsed()));

            let mut ending = Ending::Forfeited(side);
            let why = match answer {
                Ok(choice) => {
                    let Err(illegal) = history.play(choice.chosen) else { continue };
                    if let Some(point) = G::forbidden_point(&illegal) {
                        ending = Ending::Forbidden(side, point);
                    }
                    Forfeit::Illegal(explain(&illegal))
                }
                Err(why) => why,
            };
            if why == Forfeit::Resigned {
                ending = Ending::Resigned(side);
            }
            let at_move = history.moves().len() + 1;
            forfeited = Some(ForfeitedGame { game: self.number, player, side, at_move, why });
            history.ended = Some(ending);
        }
        let winner = match history.outcome() {
            Some(Outcome::Win(side)) => Some(self.player_of(side)),
            Some(Outcome::Draw) | None => None,
        };
        PlayedGame { history, winner, forfeited, times }
    }

    fn player_of(&self, side: Side) -> MatchPlayer {
        if side == self.side_of_a { MatchPlayer::A } else { MatchPlayer::B }
    }
}

impl ForfeitedGame {
    /// What happened, with the loser called `name`.
    pub fn describe(&self, name: &str, locale: Locale) -> String {
        let at_move = self.at_move;
        let side = self.side.say(locale);
        let why = self.why.say(locale);
        tr!(
            locale,
            "{name} ({side}) forfeits at move {at_move}: {why}",
            "{name}（{side}）在第 {at_move} 步被判负：{why}"
        )
    }
}

impl Say for ForfeitedGame {
    fn say(&self, locale: Locale) -> String {
        let what = self.describe(&self.player.to_string(), locale);
        tr!(locale, "Game {}: {what}", "第 {} 局：{what}", self.game)
    }
}
