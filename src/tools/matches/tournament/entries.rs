//! Who takes part: everyone who is named, less the programs that fail a trial game.

use std::path::Path;

use crate::basics::{Computer, Ending, Game, Level, Locale, Player, Say, tr};
use crate::console::Playable;
use crate::system::file::cannot_read;
use crate::system::text::{escape, file_name};
use crate::system::threads::in_parallel;
use crate::tools::engines::simple;
use crate::tools::failure::Failure;
use crate::tools::marking::students;
use crate::tools::matches::players::{Entrant, PlayerChoices, PlayerSpec};
use crate::tools::matches::referee::ScheduledGame;
use crate::tools::matches::setup::{GameRunner, MatchGame, MatchSetup};
use crate::tools::status_line::StatusLine;

/// A player that the command line enters, under its name in the standings.
pub(super) struct TournamentEntry<G: Game> {
    pub name: String,
    pub player: PlayerSpec<G>,
}

/// A program that plays no games.
pub(super) struct SetAside {
    pub name: String,
    pub reason: String,
    pub evidence: Option<String>,
}

/// The outcome of the trial games. `names[n]` is the name of `entrants[n]`.
pub(super) struct Participants<G: Game> {
    pub names: Vec<String>,
    pub entrants: Vec<Entrant<G>>,
    pub set_aside: Vec<SetAside>,
}

/// The entries that the words of the command line stand for, each under a name of its own.
pub(super) fn read_entries<G: Game>(
    words: &[String],
    choices: &PlayerChoices<G>,
    locale: Locale,
) -> Result<Vec<TournamentEntry<G>>, String> {
    let mut entries: Vec<TournamentEntry<G>> = Vec::new();
    for word in words {
        for entry in entries_for_word(word, choices, locale)? {
            // A second `hard` becomes `hard (2)`.
            let wanted = escape(&entry.name);
            let mut name = wanted.clone();
            let mut copies = 1;
            while entries.iter().any(|earlier| earlier.name == name) {
                copies += 1;
                name = format!("{wanted} ({copies})");
            }
            entries.push(TournamentEntry { name, player: entry.player });
        }
    }
    Ok(entries)
}

/// A word is a player as in a match, or else one student's file or a folder of students.
fn entries_for_word<G: Game>(
    word: &str,
    choices: &PlayerChoices<G>,
    locale: Locale,
) -> Result<Vec<TournamentEntry<G>>, String> {
    let cause = match choices.read(word, locale) {
        Ok(player) => return Ok(vec![TournamentEntry { name: word.to_owned(), player }]),
        Err(cause) => cause,
    };
    let Some(protocol) = choices.protocol(simple::NAME) else { return Err(cause) };
    let path = Path::new(word);
    if !path.exists() {
        return Err(tr!(locale, "{cause}, or a file or folder", "{cause}，或者文件、文件夹"));
    }
    if !path.is_dir() {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let player = PlayerSpec::HandIn(protocol, path.to_owned());
        return Ok(vec![TournamentEntry { name, player }]);
    }

    let mut entries = Vec::new();
    for student in students(path).map_err(|why| cannot_read(path, &why.say(locale), locale))? {
        let player = PlayerSpec::HandIn(protocol.clone(), student.path);
        entries.push(TournamentEntry { name: student.name, player });
    }
    if entries.is_empty() {
        return Err(tr!(locale, "{} holds no program", "{} 里没有程序", file_name(path)));
    }
    Ok(entries)
}

/// How a player came out of its trial game.
enum TrialOutcome<G: Game> {
    Passed(Entrant<G>),
    /// The program could not be built or started, for this reason.
    NotPlayed(String),
    Forfeited(Box<MatchGame<G>>),
}

/// Builds each program and has it play a trial game, `jobs` of them at once.
pub(super) fn run_trials<G>(
    entries: Vec<TournamentEntry<G>>,
    setup: &mut MatchSetup<G>,
    jobs: usize,
) -> Result<Participants<G>, Failure>
where
    G: Playable + Send + Sync,
    G::Move: Send + Sync,
    Computer: Player<G>,
{
    let locale = setup.locale;
    let total = entries.len();
    let progress = |done: usize| {
        tr!(locale, "Trial games: {done} of {total}", "试赛：已完成 {done} 个，共 {total} 个")
    };
    let mut status = StatusLine::default();
    status.show(&progress(0));

    let mut trials = Vec::new();
    if let Some(game) = setup.schedule().next() {
        let runner = &setup.runner;
        let work = |entry: TournamentEntry<G>| {
            (entry.name, play_trial(entry.player, &game, runner, locale))
        };
        in_parallel(jobs, entries.into_iter(), work, |number, (name, outcome)| {
            trials.push((number, name, outcome));
            status.show(&progress(trials.len()));
            Ok::<(), Failure>(())
        })?;
    }
    trials.sort_by_key(|&(number, ..)| number);

    let mut names = Vec::new();
    let mut entrants = Vec::new();
    let mut set_aside = Vec::new();
    for (_, name, outcome) in trials {
        match outcome {
            TrialOutcome::Passed(entrant) => {
                names.push(name);
                entrants.push(entrant);
            }
            TrialOutcome::NotPlayed(reason) => {
                set_aside.push(SetAside { name, reason, evidence: None });
            }
            TrialOutcome::Forfeited(result) => {
                let reason = match &result.played.forfeited {
                    Some(lost) => lost.why.say(locale),
                    None => String::new(),
                };
                set_aside.push(SetAside { name, reason, evidence: setup.evidence(&result) });
            }
        }
    }
    Ok(Participants { names, entrants, set_aside })
}

/// Builds a program, and has it play one game against `easy`. A level needs no trial.
fn play_trial<G: Game>(
    player: PlayerSpec<G>,
    game: &ScheduledGame<G>,
    runner: &GameRunner<G>,
    locale: Locale,
) -> TrialOutcome<G>
where
    Computer: Player<G>,
{
    let entrant = match player.build() {
        Ok(entrant) => entrant,
        Err(error) => return TrialOutcome::NotPlayed(error.say(locale)),
    };
    if let Entrant::Level(_) = entrant {
        return TrialOutcome::Passed(entrant);
    }
    let easy = Entrant::Level(Level::Easy);
    match runner.play(game, [&entrant, &easy], &|computer| Box::new(computer)) {
        Ok(result) => match result.played.history.ended {
            Some(Ending::Forfeited(_)) => TrialOutcome::Forfeited(Box::new(result)),
            _ => TrialOutcome::Passed(entrant),
        },
        Err(cause) => TrialOutcome::NotPlayed(cause),
    }
}
