//! Marking each student's tournament player: a trial game, a match against `classic`, and a round
//! robin.

use std::io::Write;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::games::{GameMarks, Mark};
use super::matching::GradeRow;
use super::progress::ProgressFile;
use super::sprt::is_stronger;
use crate::basics::{Computer, Game, Level, Locale, Openings, Player, Say, tr};
use crate::console::{BoardGame, Program, Session};
use crate::gomoku::program::gomoku_program;
use crate::reversi::program::reversi_program;
use crate::system::threads::in_parallel;
use crate::tools::engines::simple;
use crate::tools::failure::Failure;
use crate::tools::marking::{
    HandIn, HandInContents, HandInError, MarkSettings, MarkedGame, ProgramRole, Student,
    WantedProgram, wanted_game,
};
use crate::tools::matches::flags::MatchFlags;
use crate::tools::matches::players::{Entrant, PlayerSpec};
use crate::tools::matches::referee::{MatchPlayer, ScheduledGame};
use crate::tools::matches::setup::{MatchSetup, MatchSupport, random_openings};
use crate::tools::matches::tournament::USUAL_GAMES_PER_PAIR;
use crate::tools::matches::tournament::entries::{TrialOutcome, play_trial};
use crate::tools::matches::tournament::standings::{PlayerResults, Standings, pairs};
use crate::tools::status_line::StatusLine;

/// What is known of the class before its players are looked for. Each list has one item for a row.
pub(super) struct PlayerEntries<'a> {
    pub rows: &'a [GradeRow],
    pub contents: &'a [HandInContents],
    pub games: &'a [GameMarks],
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
struct Competitor<G: Game> {
    row: usize,
    entrant: Entrant<G>,
    /// It stands for the player in the keys of its games.
    fingerprint: u64,
    chosen: String,
    is_only_program: bool,
    first_forfeit: Option<PlayerFault>,
}

/// A game, and the numbers of the competitors who play it as A and B.
type Fixture<G> = ([usize; 2], ScheduledGame<G>);

pub(super) fn mark_players(
    entries: &PlayerEntries,
    settings: &MarkSettings,
    flags: &MatchFlags,
    jobs: usize,
    progress: &mut ProgressFile,
    out: &mut dyn Write,
) -> Result<Vec<PlayerOutcome>, Failure> {
    match settings.kind {
        MarkedGame::Reversi => {
            ClassTournament::new(reversi_program(), settings, flags, jobs, progress)?
                .run(entries, out)
        }
        MarkedGame::Gomoku => {
            ClassTournament::new(gomoku_program(), settings, flags, jobs, progress)?
                .run(entries, out)
        }
    }
}

struct ClassTournament<'a, G: BoardGame> {
    setup: MatchSetup<'a, G>,
    /// The students' players. `classic` has the number after the last of them.
    competitors: Vec<Competitor<G>>,
    game: WantedProgram<'static>,
    jobs: usize,
    progress: &'a mut ProgressFile,
    status: StatusLine,
    locale: Locale,
}

impl<'a, G> ClassTournament<'a, G>
where
    G: BoardGame + Game<View = G> + Openings,
    Computer: Player<G>,
{
    fn new(
        program: Program<G>,
        settings: &MarkSettings,
        flags: &'a MatchFlags,
        jobs: usize,
        progress: &'a mut ProgressFile,
    ) -> Result<Self, Failure> {
        let locale = settings.locale;
        let support = MatchSupport { openings: random_openings, book: None, protocols: &[] };
        Ok(ClassTournament {
            setup: MatchSetup::new(Session::of(&Rc::new(program)), &support, flags, locale)?,
            competitors: Vec::new(),
            game: wanted_game(settings),
            jobs,
            progress,
            status: StatusLine::default(),
            locale,
        })
    }

    fn run(
        &mut self,
        entries: &PlayerEntries,
        out: &mut dyn Write,
    ) -> Result<Vec<PlayerOutcome>, Failure> {
        let locale = self.locale;
        let mut outcomes = self.hold_trials(entries)?;
        let players = self.competitors.len();
        self.announce(
            tr!(locale, "Players that can play: {players}", "能参赛的程序：{players} 个"),
            out,
        )?;
        if players == 0 {
            return Ok(outcomes);
        }

        let against_classic = self.play_classic()?;
        let games = against_classic.games();
        self.announce(
            tr!(locale, "Against classic: {games} games", "与经典对手共赛 {games} 局"),
            out,
        )?;
        let tournament = self.play_round_robin()?;
        let games = tournament.games();
        self.announce(tr!(locale, "Tournament: {games} games", "循环赛共赛 {games} 局"), out)?;

        for ranked in tournament.ranking() {
            let competitor = &self.competitors[ranked.number];
            let results = &against_classic.players[ranked.number];
            outcomes[competitor.row] = PlayerOutcome::Played(Box::new(PlayerRecord {
                chosen: competitor.chosen.clone(),
                is_only_program: competitor.is_only_program,
                against_classic: results.clone(),
                beats_classic: is_stronger(results.wins, results.draws, results.losses)
                    == Some(true),
                in_tournament: ranked.results.clone(),
                rank: ranked.rank,
                first_forfeit: competitor.first_forfeit.clone(),
            }));
        }
        Ok(outcomes)
    }

    fn announce(&mut self, line: String, out: &mut dyn Write) -> Result<(), Failure> {
        self.status.wipe();
        writeln!(out, "{line}")?;
        Ok(out.flush()?)
    }

    /// Finds, builds and tries each player. Those that pass become the competitors. The others
    /// have their outcome in the list that is returned.
    fn hold_trials(&mut self, entries: &PlayerEntries) -> Result<Vec<PlayerOutcome>, Failure> {
        let locale = self.locale;
        let wanted = self.game;
        let mut outcomes = vec![PlayerOutcome::Missing; entries.rows.len()];
        let Some(game) = self.setup.schedule().next() else { return Ok(outcomes) };
        let runner = self.setup.runner.clone();
        let try_row = |row: usize| {
            let Some(work) = &entries.rows[row].work else { return Err(PlayerOutcome::Missing) };
            let found = find_player(work, &entries.games[row], wanted, locale)?;
            let player = PlayerSpec::HandIn(simple::protocol(), work.clone(), wanted.game.into());
            let trial = play_trial(&found.chosen, player, &game, &runner, locale);
            Ok((found, trial))
        };

        let rows = entries.rows.len();
        let mut done = 0;
        in_parallel(self.jobs, 0..rows, try_row, |row, tried| {
            match tried {
                Err(outcome) => outcomes[row] = outcome,
                Ok((found, TrialOutcome::Passed(entrant))) => self.competitors.push(Competitor {
                    row,
                    entrant,
                    fingerprint: entries.contents[row].fingerprint,
                    chosen: found.chosen,
                    is_only_program: found.is_only_program,
                    first_forfeit: None,
                }),
                Ok((found, _)) if found.is_only_program => {}
                Ok((_, TrialOutcome::NotPlayed(why))) => {
                    outcomes[row] = PlayerOutcome::NotTried(Mark::Error, why);
                }
                Ok((found, TrialOutcome::Forfeited(_, result))) => {
                    let evidence = self.setup.evidence(&result).unwrap_or_default();
                    if let Some(lost) = &result.played.forfeited {
                        let reason = lost.describe(&found.chosen, locale);
                        outcomes[row] = PlayerOutcome::SetAside(PlayerFault { reason, evidence });
                    }
                }
            }
            done += 1;
            self.status.show(&tr!(
                locale,
                "Trial games: {done} of {rows}",
                "试赛：已完成 {done}/{rows}"
            ));
            Ok::<(), Failure>(())
        })?;
        self.competitors.sort_by_key(|competitor| competitor.row);
        Ok(outcomes)
    }

    /// Each player meets `classic` from one opening after another, with both colours, until it is
    /// clear whether it is the stronger.
    fn play_classic(&mut self) -> Result<Standings, Failure> {
        let classic = self.competitors.len();
        let mut standings = Standings::new(vec![String::new(); classic + 1]);
        let mut schedule = self.setup.schedule();
        loop {
            let both_colours: Vec<ScheduledGame<G>> = schedule.by_ref().take(2).collect();
            let mut fixtures = Vec::new();
            for (player, results) in standings.players[..classic].iter().enumerate() {
                if is_stronger(results.wins, results.draws, results.losses).is_none() {
                    for game in &both_colours {
                        fixtures.push(([player, classic], game.clone()));
                    }
                }
            }
            if fixtures.is_empty() {
                return Ok(standings);
            }
            let decided = classic - fixtures.len() / 2;
            let stage = tr!(
                self.locale,
                "Against classic: {decided} of {classic} decided",
                "对阵经典对手：已有结论 {decided}/{classic}"
            );
            self.play(fixtures, &mut standings, &stage)?;
        }
    }

    fn play_round_robin(&mut self) -> Result<Standings, Failure> {
        let mut standings = Standings::new(vec![String::new(); self.competitors.len()]);
        let pairs = pairs(self.competitors.len());
        let games_per_pair = self.setup.games.unwrap_or(USUAL_GAMES_PER_PAIR);
        let all = games_per_pair * pairs.len();
        let stage = tr!(self.locale, "Tournament of {all} games", "循环赛共 {all} 局");
        for game in self.setup.schedule().take(games_per_pair) {
            let fixtures = pairs.iter().map(|&pair| (pair, game.clone())).collect();
            self.play(fixtures, &mut standings, &stage)?;
        }
        Ok(standings)
    }

    /// Plays the games that no earlier run has, and counts them all.
    fn play(
        &mut self,
        fixtures: Vec<Fixture<G>>,
        standings: &mut Standings,
        stage: &str,
    ) -> Result<(), Failure> {
        let locale = self.locale;
        let mut summaries: Vec<Option<GameSummary>> = Vec::new();
        let mut keys = Vec::new();
        for (pair, game) in &fixtures {
            let players = pair.map(|player| self.competitors.get(player).map(|it| it.fingerprint));
            let timeout = self.setup.runner.limits.timeout;
            let key = self.progress.key((self.game.game, players, game.number, timeout));
            summaries.push(self.progress.find(key));
            keys.push(key);
        }
        let unplayed: Vec<usize> =
            (0..fixtures.len()).filter(|&index| summaries[index].is_none()).collect();
        let mut played = standings.games() + fixtures.len() - unplayed.len();

        let classic = Entrant::Level(Level::Classic);
        let competitors = &self.competitors;
        let runner = self.setup.runner.clone();
        let play_game = |index: usize| {
            let (pair, game) = &fixtures[index];
            let entrants = pair.map(|player| match competitors.get(player) {
                Some(competitor) => &competitor.entrant,
                None => &classic,
            });
            (index, runner.play(game, entrants, &|computer| Box::new(computer)))
        };
        in_parallel(self.jobs, unplayed.into_iter(), play_game, |_, (index, result)| {
            let result = result.map_err(Failure::Usage)?;
            let mut summary = GameSummary { winner: result.played.winner, forfeit: None };
            if let (Some(lost), Some(evidence)) =
                (&result.played.forfeited, self.setup.evidence(&result))
            {
                let loser = &competitors[fixtures[index].0[lost.player.index()]];
                let reason = lost.describe(&loser.chosen, locale);
                summary.forfeit = Some((lost.player, PlayerFault { reason, evidence }));
            }
            self.progress.add(keys[index], &summary).map_err(Failure::Usage)?;
            summaries[index] = Some(summary);
            played += 1;
            self.status.show(&tr!(locale, "{stage}, {played} played", "{stage}，已赛 {played} 局"));
            Ok::<(), Failure>(())
        })?;

        // They are counted in order, so that a player's first forfeit is the same in every run.
        for ((pair, _), summary) in fixtures.iter().zip(summaries.into_iter().flatten()) {
            let forfeiter = summary.forfeit.as_ref().map(|(player, _)| *player);
            standings.count_result(*pair, summary.winner, forfeiter);
            if let Some((player, fault)) = summary.forfeit {
                self.competitors[pair[player.index()]].first_forfeit.get_or_insert(fault);
            }
        }
        Ok(())
    }
}

/// The program in a hand-in that may be the player.
struct FoundPlayer {
    chosen: String,
    is_only_program: bool,
}

/// Chooses the player as a tournament does. A student's only program is the game, unless it has
/// passed no check as one; then its trial decides.
fn find_player(
    work: &Student,
    marks: &GameMarks,
    game: WantedProgram,
    locale: Locale,
) -> Result<FoundPlayer, PlayerOutcome> {
    let chosen = match HandIn::open(work, WantedProgram { role: ProgramRole::Player, ..game }) {
        Ok(player) => player.chosen(locale),
        Err(toss_up @ HandInError::TossUp(..)) => {
            return Err(PlayerOutcome::NotTried(Mark::Unknown, toss_up.say(locale)));
        }
        Err(error) => return Err(PlayerOutcome::NotTried(Mark::Error, error.say(locale))),
    };
    let is_only_program = HandIn::open(work, game).is_ok_and(|game| game.chosen(locale) == chosen);
    if is_only_program && marks.marks.contains(&Mark::PASS) {
        return Err(PlayerOutcome::Missing);
    }
    Ok(FoundPlayer { chosen, is_only_program })
}
