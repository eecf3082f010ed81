//! Who plays which colour in each game, and the playing of one game.

use std::time::{Duration, Instant};

use crate::basics::{Ending, Forfeit, Game, History, Locale, Outcome, Player, Say, Seed, Side, tr};

/// A game this long is a draw. Only rules that let a game stall can get so far.
const MOST_MOVES: usize = 10_000;

/// One of the two players of a match. Results are counted for A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum Seat {
    A,
    B,
}

/// A game that is ready to be played.
#[derive(Clone)]
pub(crate) struct Round<G: Game> {
    /// Counted from 1.
    pub number: usize,
    pub opening: History<G>,
    side_of_a: Side,
    seed: Seed,
}

/// A game that is over.
pub(crate) struct Played<G: Game> {
    pub history: History<G>,
    /// `None` for a draw.
    pub winner: Option<Seat>,
    pub forfeited: Option<Forfeited>,
    /// How long each move took, and whose it was.
    pub times: Vec<(Seat, Duration)>,
}

/// A game that a player lost before the rules ended it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Forfeited {
    pub game: usize,
    pub seat: Seat,
    pub side: Side,
    /// The number of the move that it failed to make, counted from 1.
    pub at_move: usize,
    pub why: Forfeit,
}

/// Two games from each opening: A takes the side that starts, and then the other.
pub(crate) fn rounds<G: Game>(
    openings: impl Iterator<Item = History<G>>,
    seed: Seed,
) -> impl Iterator<Item = Round<G>> {
    let both_ways = |opening: History<G>| G::SIDES.map(|side| (opening.clone(), side));
    let seeds = std::iter::successors(Some(seed), |seed| Some(seed.next_game()));
    (1..)
        .zip(seeds)
        .zip(openings.flat_map(both_ways))
        .map(|((number, seed), (opening, side_of_a))| Round { number, opening, side_of_a, seed })
}

impl<G: Game> Round<G> {
    /// Plays the game out between A and B. `explain` puts a refused move into words.
    pub fn play(
        &self,
        players: [&mut dyn Player<G>; 2],
        explain: impl Fn(&G::Illegal) -> String,
    ) -> Played<G> {
        let mut history = self.opening.clone();
        let mut times = Vec::new();
        let mut forfeited = None;
        while history.outcome().is_none() && history.moves().len() < MOST_MOVES {
            let side = history.now().turn();
            let seat = self.seat_of(side);
            let asked = Instant::now();
            let answer = history.ask(players[seat as usize], self.seed);
            times.push((seat, asked.elapsed()));

            let (ending, why) = match answer.map(|choice| history.play(choice.chosen)) {
                Ok(Ok(())) => continue,
                Ok(Err(refusal)) => {
                    let forbidden = G::forbidden_point(&refusal);
                    let ending = forbidden.map(|point| Ending::Forbidden(side, point));
                    (ending.unwrap_or(Ending::Forfeited(side)), Forfeit::Illegal(explain(&refusal)))
                }
                Err(Forfeit::Resigned) => (Ending::Resigned(side), Forfeit::Resigned),
                Err(why) => (Ending::Forfeited(side), why),
            };
            let at_move = history.moves().len() + 1;
            forfeited = Some(Forfeited { game: self.number, seat, side, at_move, why });
            history.ended = Some(ending);
        }
        let winner = match history.outcome() {
            Some(Outcome::Win(side)) => Some(self.seat_of(side)),
            Some(Outcome::Draw) | None => None,
        };
        Played { history, winner, forfeited, times }
    }

    fn seat_of(&self, side: Side) -> Seat {
        if side == self.side_of_a { Seat::A } else { Seat::B }
    }
}

impl Forfeited {
    /// What happened, to a player that is called `name`.
    pub fn befell(&self, name: &str, locale: Locale) -> String {
        let (at_move, side, why) = (self.at_move, self.side.say(locale), self.why.say(locale));
        tr!(
            locale,
            "{name} ({side}) forfeits at move {at_move}: {why}",
            "{name}（{side}）在第 {at_move} 步被判负：{why}"
        )
    }
}

impl Say for Forfeited {
    fn say(&self, locale: Locale) -> String {
        let (game, what) = (self.game, self.befell(&self.seat.to_string(), locale));
        tr!(locale, "Game {game}: {what}", "第 {game} 局：{what}")
    }
}
