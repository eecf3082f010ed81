//! The games of the students' players: a match of each against `classic`, and a round robin.

use serde::{Deserialize, Serialize};

use super::progress::ProgressFile;
use super::sprt::is_stronger;
use crate::basics::{Computer, Game, Level, Locale, Player, tr};
use crate::console::BoardGame;
use crate::system::threads::in_parallel;
use crate::tools::failure::Failure;
use crate::tools::matches::players::Entrant;
use crate::tools::matches::referee::{MatchPlayer, ScheduledGame};
use crate::tools::matches::setup::MatchSetup;
use crate::tools::matches::tournament::standings::{Standings, pairs};
use crate::tools::status_line::StatusLine;

/// Why a player lost a game by forfeit.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct PlayerFault {
    pub reason: String,
    /// The board, and what the program was sent and answered.
    pub evidence: String,
}

/// A game, as far as the grades depend on it.
#[derive(Clone, Serialize, Deserialize)]
struct GameSummary {
    winner: Option<MatchPlayer>,
    forfeit: Option<(MatchPlayer, PlayerFault)>,
}

/// A player that has passed its trial.
pub(super) struct Competitor<G: Game> {
    /// Its student's row in the workbook.
    pub row: usize,
    pub entrant: Entrant<G>,
    /// The hash of its hand-in, by which an earlier run's games are found.
    pub fingerprint: u64,
    /// The files that play.
    pub chosen: String,
    pub is_only_program: bool,
    pub first_forfeit: Option<PlayerFault>,
}

/// A game, and the numbers of the competitors who play it as A and B.
struct Pairing<G: Game> {
    players: [usize; 2],
    game: ScheduledGame<G>,
}

pub(super) struct ClassTournament<'a, G: BoardGame> {
    pub setup: MatchSetup<'a, G>,
    /// The students' players. `classic` has the number after the last of them.
    pub competitors: Vec<Competitor<G>>,
    pub game_name: &'static str,
    pub jobs: usize,
    pub progress: &'a mut ProgressFile,
    pub locale: Locale,
}

impl<G: BoardGame> ClassTournament<'_, G>
where
    Computer: Player<G>,
{
    /// Each player meets `classic` from one opening after another, with both colours, until it is
    /// clear whether it is the stronger.
    pub fn play_classic(&mut self) -> Result<Standings, Failure> {
        let classic = self.competitors.len();
        let mut standings = Standings::new(vec![String::new(); classic + 1]);
        let mut status = StatusLine::default();
        let mut schedule = self.setup.schedule();
        loop {
            let both_colours: Vec<ScheduledGame<G>> = schedule.by_ref().take(2).collect();
            let mut pairings = Vec::new();
            let mut decided = 0;
            for (player, results) in standings.players[..classic].iter().enumerate() {
                if is_stronger(results.wins, results.draws, results.losses).is_some() {
                    decided += 1;
                    continue;
                }
                for game in &both_colours {
                    pairings.push(Pairing { players: [player, classic], game: game.clone() });
                }
            }
            if pairings.is_empty() {
                return Ok(standings);
            }
            let stage = tr!(
                self.locale,
                "Against classic: {decided} of {classic} decided",
                "对阵经典对手：已有结论 {decided}/{classic}"
            );
            self.play(&pairings, &mut standings, &stage, &mut status)?;
        }
    }

    pub fn play_round_robin(&mut self) -> Result<Standings, Failure> {
        let mut standings = Standings::new(vec![String::new(); self.competitors.len()]);
        let mut status = StatusLine::default();
        let pairs = pairs(self.competitors.len());
        let games_per_pair = self.setup.games_per_pair();
        let all = games_per_pair * pairs.len();
        let stage = tr!(self.locale, "Tournament of {all} games", "循环赛共 {all} 局");
        for game in self.setup.schedule().take(games_per_pair) {
            let mut pairings = Vec::new();
            for &players in &pairs {
                pairings.push(Pairing { players, game: game.clone() });
            }
            self.play(&pairings, &mut standings, &stage, &mut status)?;
        }
        Ok(standings)
    }

    /// Plays the games that no earlier run has, and counts them all.
    fn play(
        &mut self,
        pairings: &[Pairing<G>],
        standings: &mut Standings,
        stage: &str,
        status: &mut StatusLine,
    ) -> Result<(), Failure> {
        let locale = self.locale;
        let keys: Vec<u64> = pairings.iter().map(|pairing| self.key_of(pairing)).collect();
        let mut summaries: Vec<Option<GameSummary>> = Vec::new();
        let mut unplayed = Vec::new();
        for (index, &key) in keys.iter().enumerate() {
            let earlier = self.progress.find(key);
            if earlier.is_none() {
                unplayed.push(index);
            }
            summaries.push(earlier);
        }
        let mut played = standings.games() + pairings.len() - unplayed.len();

        let classic = Entrant::Level(Level::Classic);
        let competitors = &self.competitors;
        let runner = self.setup.runner.clone();
        let play_game = |index: usize| {
            let Pairing { players, game } = &pairings[index];
            let entrants = players.map(|player| match competitors.get(player) {
                Some(competitor) => &competitor.entrant,
                None => &classic,
            });
            (index, runner.play(game, entrants, &|computer| Box::new(computer)))
        };
        in_parallel(self.jobs, unplayed.into_iter(), play_game, |_, (index, result)| {
            let result = result.map_err(Failure::Usage)?;
            let mut summary = GameSummary { winner: result.played.winner, forfeit: None };
            // There is evidence only if the loser is a student's program.
            if let (Some(lost), Some(evidence)) =
                (&result.played.forfeited, self.setup.evidence(&result))
            {
                let loser = pairings[index].players[lost.player.index()];
                let reason = lost.describe(&competitors[loser].chosen, locale);
                summary.forfeit = Some((lost.player, PlayerFault { reason, evidence }));
            }
            self.progress.add(keys[index], &summary).map_err(Failure::Usage)?;
            summaries[index] = Some(summary);
            played += 1;
            status.show(&tr!(locale, "{stage}, {played} played", "{stage}，已赛 {played} 局"));
            Ok::<(), Failure>(())
        })?;

        // They are counted in order, so that a player's first forfeit is the same in every run.
        for (pairing, summary) in pairings.iter().zip(summaries) {
            if let Some(summary) = summary {
                self.count(pairing.players, summary, standings);
            }
        }
        Ok(())
    }

    /// The key of a game in the file of progress.
    fn key_of(&self, pairing: &Pairing<G>) -> u64 {
        // `classic` has no fingerprint.
        let fingerprints =
            pairing.players.map(|player| Some(self.competitors.get(player)?.fingerprint));
        let timeout = self.setup.runner.limits.timeout;
        self.progress.key((self.game_name, fingerprints, pairing.game.number, timeout))
    }

    fn count(&mut self, players: [usize; 2], summary: GameSummary, standings: &mut Standings) {
        let mut forfeiter = None;
        if let Some((player, fault)) = summary.forfeit {
            forfeiter = Some(player);
            self.competitors[players[player.index()]].first_forfeit.get_or_insert(fault);
        }
        standings.count_result(players, summary.winner, forfeiter);
    }
}
