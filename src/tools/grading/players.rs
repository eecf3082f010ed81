//! Marking each student's tournament player: finding it, its trial game, and what its games come to.

use std::io::Write;
use std::rc::Rc;

use super::games::{GameMarks, Mark};
use super::matching::GradeRow;
use super::progress::ProgressFile;
use super::sprt::is_stronger;
use super::tournament::{ClassTournament, Competitor, PlayerFault};
use crate::basics::{Computer, Game, Openings, Player, Say, tr};
use crate::console::{BoardGame, Program, Session};
use crate::gomoku::program::gomoku_program;
use crate::reversi::program::reversi_program;
use crate::system::threads::in_order;
use crate::tools::engines::simple;
use crate::tools::failure::Failure;
use crate::tools::marking::{
    HandIn, HandInContents, HandInError, MarkSettings, MarkedGame, ProgramRole, WantedProgram,
    wanted_game,
};
use crate::tools::matches::flags::MatchFlags;
use crate::tools::matches::players::PlayerSpec;
use crate::tools::matches::setup::{MatchSetup, MatchSupport, random_openings};
use crate::tools::matches::tournament::entries::{TournamentEntry, TrialOutcome, play_trials};
use crate::tools::matches::tournament::standings::PlayerResults;

/// All that marking the players starts from. Each list has one item for a row.
pub(super) struct PlayerMarker<'a> {
    pub rows: &'a [GradeRow],
    pub contents: &'a [HandInContents],
    pub games: &'a [GameMarks],
    pub settings: &'a MarkSettings,
    pub flags: &'a MatchFlags,
    pub jobs: usize,
}

/// What has come of one student's player.
#[derive(Clone)]
pub(super) enum PlayerOutcome {
    Missing,
    /// The teacher must look, since the player was not chosen or not built, for this reason.
    NotTried(Mark, String),
    /// It could not finish its trial game.
    SetAside(PlayerFault),
    Played(Box<PlayerRecord>),
}

#[derive(Clone)]
pub(super) struct PlayerRecord {
    /// The files that played.
    pub chosen: String,
    /// Whether they are the student's only program, so that there is no game.
    pub is_only_program: bool,
    pub against_classic: PlayerResults,
    pub beats_classic: bool,
    pub in_tournament: PlayerResults,
    pub rank: usize,
    pub first_forfeit: Option<PlayerFault>,
}

/// The program in a hand-in that may be the player.
struct FoundPlayer {
    row: usize,
    hand_in: HandIn,
    is_only_program: bool,
}

impl PlayerMarker<'_> {
    /// The outcome for each row.
    pub fn mark(
        &self,
        progress: &mut ProgressFile,
        out: &mut dyn Write,
    ) -> Result<Vec<PlayerOutcome>, Failure> {
        match self.settings.kind {
            MarkedGame::Reversi => self.mark_in(reversi_program(), progress, out),
            MarkedGame::Gomoku => self.mark_in(gomoku_program(), progress, out),
        }
    }

    fn mark_in<G>(
        &self,
        program: Program<G>,
        progress: &mut ProgressFile,
        out: &mut dyn Write,
    ) -> Result<Vec<PlayerOutcome>, Failure>
    where
        G: BoardGame + Game<View = G> + Openings,
        Computer: Player<G>,
    {
        let locale = self.settings.locale;
        let support = MatchSupport { openings: random_openings, book: None, protocols: &[] };
        let session = Session::of(&Rc::new(program));
        let mut setup = MatchSetup::new(session, &support, self.flags, locale)?;

        let mut outcomes = vec![PlayerOutcome::Missing; self.rows.len()];
        let found = self.find_players(&mut outcomes);
        let competitors = self.hold_trials(found, &mut setup, &mut outcomes);
        let count = competitors.len();
        announce(tr!(locale, "Players that can play: {count}", "能参赛的程序：{count} 个"), out)?;
        if count == 0 {
            return Ok(outcomes);
        }

        let game_name = wanted_game(self.settings).game;
        let mut tournament =
            ClassTournament { setup, competitors, game_name, jobs: self.jobs, progress, locale };
        let against_classic = tournament.play_classic()?;
        let games = against_classic.games();
        announce(tr!(locale, "Against classic: {games} games", "与经典对手共赛 {games} 局"), out)?;
        let round_robin = tournament.play_round_robin()?;
        let games = round_robin.games();
        announce(tr!(locale, "Tournament: {games} games", "循环赛共赛 {games} 局"), out)?;

        for ranked in round_robin.ranking() {
            let competitor = &tournament.competitors[ranked.number];
            let results = &against_classic.players[ranked.number];
            let verdict = is_stronger(results.wins, results.draws, results.losses);
            outcomes[competitor.row] = PlayerOutcome::Played(Box::new(PlayerRecord {
                chosen: competitor.chosen.clone(),
                is_only_program: competitor.is_only_program,
                against_classic: results.clone(),
                beats_classic: verdict == Some(true),
                in_tournament: ranked.results.clone(),
                rank: ranked.rank,
                first_forfeit: competitor.first_forfeit.clone(),
            }));
        }
        Ok(outcomes)
    }

    /// The programs that may be players. A row that has none gets its outcome.
    fn find_players(&self, outcomes: &mut [PlayerOutcome]) -> Vec<FoundPlayer> {
        let mut found = Vec::new();
        let find = |row| (row, self.find_player(row));
        in_order(self.jobs, 0..self.rows.len(), find, |(row, result)| match result {
            Ok(player) => found.push(player),
            Err(outcome) => outcomes[row] = outcome,
        });
        found
    }

    /// Chooses the player as a tournament does. A student's only program is the game, unless it
    /// has passed no check as one; then its trial decides.
    fn find_player(&self, row: usize) -> Result<FoundPlayer, PlayerOutcome> {
        let locale = self.settings.locale;
        let Some(work) = &self.rows[row].work else { return Err(PlayerOutcome::Missing) };
        let game = wanted_game(self.settings);
        let hand_in = match HandIn::open(work, WantedProgram { role: ProgramRole::Player, ..game })
        {
            Ok(hand_in) => hand_in,
            Err(toss_up @ HandInError::TossUp(..)) => {
                return Err(PlayerOutcome::NotTried(Mark::Unknown, toss_up.say(locale)));
            }
            Err(error) => return Err(PlayerOutcome::NotTried(Mark::Error, error.say(locale))),
        };
        let is_only_program = match HandIn::open(work, game) {
            Ok(as_game) => as_game.chosen(locale) == hand_in.chosen(locale),
            Err(_) => false,
        };
        if is_only_program && self.games[row].marks.contains(&Mark::PASS) {
            return Err(PlayerOutcome::Missing);
        }
        Ok(FoundPlayer { row, hand_in, is_only_program })
    }

    /// The players that pass their trial game. The row of any other gets its outcome.
    fn hold_trials<G: BoardGame + Game<View = G>>(
        &self,
        found: Vec<FoundPlayer>,
        setup: &mut MatchSetup<G>,
        outcomes: &mut [PlayerOutcome],
    ) -> Vec<Competitor<G>>
    where
        Computer: Player<G>,
    {
        let locale = self.settings.locale;
        let mut entries = Vec::new();
        for FoundPlayer { hand_in, .. } in &found {
            let player = PlayerSpec::Chosen(simple::protocol(), hand_in.clone());
            entries.push(TournamentEntry { name: hand_in.chosen(locale), player });
        }
        let trials = play_trials(entries, setup, self.jobs);

        let mut competitors = Vec::new();
        for (player, (chosen, trial)) in found.into_iter().zip(trials) {
            let FoundPlayer { row, is_only_program, .. } = player;
            match trial {
                TrialOutcome::Passed(entrant) => competitors.push(Competitor {
                    row,
                    entrant,
                    fingerprint: self.contents[row].fingerprint,
                    chosen,
                    is_only_program,
                    first_forfeit: None,
                }),
                // The program is a game that does not work, so the player stays missing.
                _ if is_only_program => {}
                TrialOutcome::NotPlayed(why) => {
                    outcomes[row] = PlayerOutcome::NotTried(Mark::Error, why);
                }
                TrialOutcome::Forfeited(_, lost, game) => {
                    let reason = lost.describe(&chosen, locale);
                    let evidence = setup.evidence(&game).unwrap_or_default();
                    outcomes[row] = PlayerOutcome::SetAside(PlayerFault { reason, evidence });
                }
            }
        }
        competitors
    }
}

fn announce(line: String, out: &mut dyn Write) -> Result<(), Failure> {
    writeln!(out, "{line}")?;
    Ok(out.flush()?)
}
