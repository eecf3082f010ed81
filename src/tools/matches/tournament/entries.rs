//! Who takes part: everyone who is named, less the programs that fail a trial game.

use std::path::Path;

use crate::basics::{Computer, Ending, Game, Level, Locale, Player, Say, cannot_start, tr};
use crate::console::Playable;
use crate::system::file::cannot_read;
use crate::system::text::escape;
use crate::system::threads::in_order;
use crate::tools::marking::{BuildError, ClassList, HandedEntry, Student};
use crate::tools::matches::players::{Entrant, PlayerChoices, PlayerSpec};
use crate::tools::matches::referee::{ForfeitedGame, ScheduledGame};
use crate::tools::matches::setup::{GameRunner, MatchGame, MatchSetup};
use crate::tools::status_line::StatusLine;

/// A player that is entered, under its name in the standings.
pub(crate) struct TournamentEntry<G: Game> {
    pub name: String,
    pub player: PlayerSpec<G>,
}

/// All that the command line enters.
pub(super) struct EntryList<G: Game> {
    pub entries: Vec<TournamentEntry<G>>,
    /// The folders and zips that some of the entries come from.
    pub classes: Vec<ClassList>,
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
    /// A line for each student of whose files some were passed over.
    pub choices: Vec<String>,
}

/// The entries that the words of the command line stand for, each under a name of its own.
pub(super) fn read_entries<G: Game>(
    words: &[String],
    game: &str,
    choices: &PlayerChoices<G>,
    locale: Locale,
) -> Result<EntryList<G>, String> {
    let mut entries: Vec<TournamentEntry<G>> = Vec::new();
    let mut classes = Vec::new();
    for word in words {
        for entry in entries_for_word(word, game, choices, &mut classes, locale)? {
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
    Ok(EntryList { entries, classes })
}

/// A word is a player as in a match, or else one student's file, or a folder or zip of students.
/// Those are added to `classes`.
fn entries_for_word<G: Game>(
    word: &str,
    game: &str,
    choices: &PlayerChoices<G>,
    classes: &mut Vec<ClassList>,
    locale: Locale,
) -> Result<Vec<TournamentEntry<G>>, String> {
    let protocol = match choices.read_or_source(word, locale)? {
        PlayerSpec::Source(protocol, _) => protocol,
        player => return Ok(vec![TournamentEntry { name: word.to_owned(), player }]),
    };
    let path = Path::new(word);
    let named = HandedEntry::at(path).map_err(|why| cannot_read(path, &why.say(locale), locale))?;
    let mut class = None;
    if named.is_folder() {
        class = Some(ClassList::read(path, locale)?);
    } else if named.is_zip() {
        // A zip that holds no class is one student's. If it is damaged, that student is set aside.
        class = ClassList::read(path, locale).ok().filter(ClassList::is_whole_class);
    }
    let students = match &class {
        Some(class) => class.students.clone(),
        None => vec![Student::of(named)],
    };
    classes.extend(class);

    let mut entries = Vec::new();
    for student in students {
        let name = student.name.clone();
        let player = PlayerSpec::HandIn(protocol.clone(), student, game.to_owned());
        entries.push(TournamentEntry { name, player });
    }
    Ok(entries)
}

/// How a player came out of its trial game.
pub(crate) enum TrialOutcome<G: Game> {
    Passed(Entrant<G>),
    /// The program could not be built or started, for this reason.
    NotPlayed(String),
    Forfeited(Entrant<G>, ForfeitedGame, Box<MatchGame<G>>),
}

/// Gives each entry its trial, and sets aside those that fail.
pub(super) fn run_trials<G>(
    entries: Vec<TournamentEntry<G>>,
    setup: &mut MatchSetup<G>,
    jobs: usize,
) -> Participants<G>
where
    G: Playable + Send + Sync,
    G::Move: Send + Sync,
    Computer: Player<G>,
{
    let locale = setup.locale;
    let mut names = Vec::new();
    let mut entrants = Vec::new();
    let mut set_aside = Vec::new();
    let mut choices = Vec::new();
    for (name, outcome) in play_trials(entries, setup, jobs) {
        match outcome {
            TrialOutcome::Passed(entrant) => {
                choices.extend(choice_line(&name, &entrant, locale));
                names.push(name);
                entrants.push(entrant);
            }
            TrialOutcome::NotPlayed(reason) => {
                set_aside.push(SetAside { name, reason, evidence: None });
            }
            TrialOutcome::Forfeited(entrant, lost, game) => {
                choices.extend(choice_line(&name, &entrant, locale));
                let reason = lost.why.say(locale);
                set_aside.push(SetAside { name, reason, evidence: setup.evidence(&game) });
            }
        }
    }
    Participants { names, entrants, set_aside, choices }
}

/// Builds each program and has it play a trial game, `jobs` of them at once. Gives each entry's
/// name and outcome, in the order of the `entries`.
pub(crate) fn play_trials<G>(
    entries: Vec<TournamentEntry<G>>,
    setup: &MatchSetup<G>,
    jobs: usize,
) -> Vec<(String, TrialOutcome<G>)>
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
    let Some(game) = setup.schedule().next() else { return trials };
    let runner = &setup.runner;
    let try_entry = |entry: TournamentEntry<G>| {
        let outcome = play_trial(&entry.name, entry.player, &game, runner, locale);
        (entry.name, outcome)
    };
    in_order(jobs, entries.into_iter(), try_entry, |trial| {
        trials.push(trial);
        status.show(&progress(trials.len()));
    });
    trials
}

/// Names the file that plays for a student, if others were passed over.
fn choice_line<G: Game>(name: &str, entrant: &Entrant<G>, locale: Locale) -> Option<String> {
    let Entrant::Engine(engine) = entrant else { return None };
    let hand_in = engine.runnable.hand_in.as_ref()?;
    let chosen = hand_in.chosen(locale);
    let others = hand_in.passed_over(locale).join(&tr!(locale, "; ", "；"));
    if others.is_empty() {
        return None;
    }
    Some(tr!(
        locale,
        "{name} plays with {chosen}. Passed over: {others}",
        "{name} 的参赛程序是 {chosen}。未采用：{others}"
    ))
}

/// Builds a program, and has it play one game against `easy`. A level needs no trial.
fn play_trial<G: Game>(
    name: &str,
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
        Err(BuildError::HandIn(error)) => {
            return TrialOutcome::NotPlayed(cannot_start(name, &error.say(locale), locale));
        }
        Err(error) => return TrialOutcome::NotPlayed(error.say(locale)),
    };
    if let Entrant::Level(_) = entrant {
        return TrialOutcome::Passed(entrant);
    }
    let easy = Entrant::Level(Level::Easy);
    let result = match runner.play(game, [&entrant, &easy], &|computer| Box::new(computer)) {
        Ok(result) => result,
        Err(cause) => return TrialOutcome::NotPlayed(cause),
    };
    // To resign, or to play on a forbidden point, loses the game but shows that the program works.
    let broke_down = matches!(result.played.history.ended, Some(Ending::Forfeited(_)));
    match result.played.forfeited.clone() {
        Some(lost) if broke_down => TrialOutcome::Forfeited(entrant, lost, Box::new(result)),
        _ => TrialOutcome::Passed(entrant),
    }
}
