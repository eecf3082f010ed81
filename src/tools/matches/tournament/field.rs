//! Who takes part: everyone who is named, less the programs that fail a trial game.

use std::path::Path;

use super::contested::Contested;
use crate::basics::{Ending, Level, Locale, Say, tr};
use crate::system::file::cannot_read;
use crate::system::text::{escape, file_name};
use crate::system::threads::in_parallel;
use crate::tools::engines::protocols::for_students;
use crate::tools::failure::Failure;
use crate::tools::marking::{Student, students};
use crate::tools::matches::contest::entrant::{Choices, Entrant, Entry};
use crate::tools::matches::contest::venue::{Finished, Table, Venue};
use crate::tools::matches::referee::Round;
use crate::tools::status_line::StatusLine;

/// A program that plays no games.
pub(super) struct SetAside {
    pub name: String,
    pub reason: String,
    pub evidence: Option<String>,
}

pub(super) struct Field<G: Contested> {
    pub names: Vec<String>,
    pub entrants: Vec<Entrant<G>>,
    pub set_aside: Vec<SetAside>,
}

/// The entries that the words stand for, each under a name of its own.
pub(super) fn read_entries<G: Contested>(
    words: &[String],
    choices: &Choices<G>,
    locale: Locale,
) -> Result<Vec<(String, Entry<G>)>, String> {
    let mut entries: Vec<(String, Entry<G>)> = Vec::new();
    for word in words {
        for (name, entry) in entries_in(word, choices, locale)? {
            let name = escape(&name);
            let numbered = (2..).map(|number| format!("{name} ({number})"));
            let is_free = |free: &String| entries.iter().all(|(taken, _)| taken != free);
            let free = std::iter::once(name.clone()).chain(numbered).find(is_free);
            entries.push((free.unwrap_or(name), entry));
        }
    }
    Ok(entries)
}

/// A word is a player as in a match, or else one student's file or a folder of students.
fn entries_in<G: Contested>(
    word: &str,
    choices: &Choices<G>,
    locale: Locale,
) -> Result<Vec<(String, Entry<G>)>, String> {
    let path = Path::new(word);
    let protocol = match (choices.read(word, locale), for_students::<G>()) {
        (Ok(entry), _) => return Ok(vec![(word.into(), entry)]),
        (Err(_), Some(protocol)) if path.exists() => protocol,
        (Err(cause), Some(_)) => {
            return Err(tr!(locale, "{cause}, or a file or folder", "{cause}，或者文件、文件夹"));
        }
        (Err(cause), None) => return Err(cause),
    };
    let class = if path.is_dir() {
        students(path).map_err(|why| cannot_read(path, &why.say(locale), locale))?
    } else {
        vec![Student {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            path: path.into(),
        }]
    };
    if class.is_empty() {
        return Err(tr!(locale, "{} holds no program", "{} 里没有程序", file_name(path)));
    }
    let entry = |Student { name, path }| (name, Entry::Work(protocol.clone(), path));
    Ok(class.into_iter().map(entry).collect())
}

/// How a program came out of its trial.
enum Trial<G: Contested> {
    Passed(Entrant<G>),
    Unplayed(String),
    Forfeited(Box<Finished<G>>),
}

/// Builds a program, and has it play one game against `easy`.
fn try_out<G: Contested>(
    entry: Entry<G>,
    round: &Round<G>,
    table: &Table<G>,
    locale: Locale,
) -> Trial<G> {
    let entrant = match entry.build() {
        Ok(level @ Entrant::Level(_)) => return Trial::Passed(level),
        Ok(program) => program,
        Err(error) => return Trial::Unplayed(error.say(locale)),
    };
    match table.play(round, [&entrant, &Entrant::Level(Level::Easy)], &G::computer) {
        Ok(finished) if matches!(finished.played.history.ended, Some(Ending::Forfeited(_))) => {
            Trial::Forfeited(Box::new(finished))
        }
        Ok(_) => Trial::Passed(entrant),
        Err(cause) => Trial::Unplayed(cause),
    }
}

impl<G: Contested> Field<G> {
    pub fn gather(
        entries: Vec<(String, Entry<G>)>,
        venue: &mut Venue<G>,
        jobs: usize,
    ) -> Result<Self, Failure> {
        let (locale, table, mut status) =
            (venue.conditions.locale, &venue.table, StatusLine::default());
        let (names, entries): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        let mut trials = Vec::new();
        let mut show = |done: usize| {
            let all = names.len();
            status.show(&tr!(
                locale,
                "Trial games: {done} of {all}",
                "试赛：已完成 {done} 个，共 {all} 个"
            ));
        };
        show(0);
        let tasks = entries.into_iter().zip(venue.rounds().next().into_iter().cycle());
        let work = |(entry, round)| try_out(entry, &round, table, locale);
        in_parallel(jobs, tasks, work, |number, trial| {
            trials.push((number, trial));
            show(trials.len());
            Ok::<(), Failure>(())
        })?;
        trials.sort_by_key(|&(number, _)| number);

        let mut field = Field { names: Vec::new(), entrants: Vec::new(), set_aside: Vec::new() };
        for (name, (_, trial)) in names.into_iter().zip(trials) {
            let (reason, evidence) = match trial {
                Trial::Passed(entrant) => {
                    field.names.push(name);
                    field.entrants.push(entrant);
                    continue;
                }
                Trial::Unplayed(reason) => (Some(reason), None),
                Trial::Forfeited(finished) => {
                    let lost = finished.played.forfeited.as_ref();
                    (lost.map(|lost| lost.why.say(locale)), venue.evidence(&finished))
                }
            };
            field.set_aside.push(SetAside { name, reason: reason.unwrap_or_default(), evidence });
        }
        Ok(field)
    }
}
