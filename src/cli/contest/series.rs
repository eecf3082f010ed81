//! Playing the games of `qipan match`, and reporting on them.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use unicode_width::UnicodeWidthStr;

use crate::arena::Tally;
use crate::arena::entrant::{BadEntrant, Entrant};
use crate::arena::referee::{self, Played, Round, Seat};
use crate::arena::tally::{Pace, Progress};
use crate::cli::{Failure, usage};
use crate::console::words::{Say, Voice, cannot_write};
use crate::console::write_file;
use crate::dice::Seed;
use crate::history::History;
use crate::level::Levels;
use crate::record::save::{self, Saveable};

/// A match whose settings have all been checked.
pub(super) struct Series<G: Levels> {
    pub a: Entrant<G>,
    pub b: Entrant<G>,
    pub games: usize,
    pub seed: Seed,
    /// Where each game is saved, if anywhere.
    pub folder: Option<PathBuf>,
    /// Whether times are wanted even where no person watches.
    pub times: bool,
}

impl<G: Levels<Illegal: Say> + Saveable> Series<G> {
    /// Plays the match. Only what repeats from run to run goes to `out`.
    pub fn play(
        &self,
        openings: impl Iterator<Item = History<G>>,
        voice: Voice,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        if let Some(folder) = &self.folder {
            std::fs::create_dir_all(folder)
                .map_err(|why| Failure::Usage(cannot_write(folder, &why.say(voice), voice)))?;
        }
        let watched = io::stderr().is_terminal();
        let mut tally = Tally::default();
        let mut paces = [Seat::A, Seat::B].map(Pace::new);
        for round in referee::rounds(openings, self.seed).take(self.games) {
            let progress = Progress { game: round.number, games: self.games, tally: &tally };
            let status = watched.then(|| StatusLine::show(&progress.say(voice)));
            let played = self.play_game(&round, voice).map_err(|why| usage(&why, voice))?;
            drop(status);

            self.save(round.number, &played.history, voice)?;
            tally.count(&played);
            paces.iter_mut().for_each(|pace| pace.count(&played));
            if let Some(forfeited) = &played.forfeited {
                writeln!(out, "{}", forfeited.say(voice))?;
                out.flush()?;
            }
        }
        if watched || self.times {
            for pace in paces {
                let _ = writeln!(io::stderr(), "{}", pace.say(voice));
            }
        }
        Ok(writeln!(out, "{}", tally.say(voice))?)
    }

    fn play_game(&self, round: &Round<G>, voice: Voice) -> Result<Played<G>, BadEntrant> {
        let start = round.opening.start();
        let (mut a, mut b) = (self.a.sit_down(start)?, self.b.sit_down(start)?);
        Ok(round.play([a.as_mut(), b.as_mut()], |refusal| refusal.say(voice)))
    }

    /// Saves one game. Numbers get leading zeros, so that the names sort in the order of play.
    fn save(&self, number: usize, history: &History<G>, voice: Voice) -> Result<(), Failure> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let digits = self.games.to_string().len();
        let path = folder.join(format!("game-{number:0digits$}.qipan"));
        write_file(&path, save::of_match(history).as_bytes(), voice).map_err(Failure::Usage)
    }
}

/// A line on the terminal that is wiped when it is dropped.
struct StatusLine {
    width: usize,
}

impl StatusLine {
    fn show(text: &str) -> StatusLine {
        let _ = write!(io::stderr(), "{text}");
        StatusLine { width: text.width() }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        let _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.width));
    }
}
