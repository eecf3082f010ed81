//! Playing the games of `qipan match`, and reporting on them.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use unicode_width::UnicodeWidthStr;

use super::entrant::Entrant;
use crate::arena::referee;
use crate::arena::referee::{Played, Round, Seat};
use crate::arena::tally::{Pace, Tally};
use crate::basics::{History, Locale, Say, Seed, cannot_write, write_file};
use crate::cli::failure::Failure;
use crate::console::{Catalogue, Given, Playable};

/// A match whose settings have all been checked.
pub(super) struct Series<'a, G: Playable> {
    pub a: Entrant<'a, G>,
    pub b: Entrant<'a, G>,
    pub games: usize,
    pub seed: Seed,
    /// Where each game is saved, if anywhere.
    pub folder: Option<PathBuf>,
    /// Whether times are wanted even where no person watches.
    pub times: bool,
    pub catalogue: &'a Catalogue,
    /// Puts a refused move into words.
    pub illegal: fn(&G::Illegal, Locale) -> String,
}

impl<G: Playable> Series<'_, G> {
    /// Plays the match. Only what repeats from run to run goes to `out`.
    pub fn play(
        &self,
        openings: impl Iterator<Item = History<G>>,
        locale: Locale,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        if let Some(folder) = &self.folder {
            std::fs::create_dir_all(folder)
                .map_err(|why| Failure::Usage(cannot_write(folder, &why.say(locale), locale)))?;
        }
        let watched = io::stderr().is_terminal();
        let mut tally = Tally::default();
        let mut paces = [Seat::A, Seat::B].map(Pace::new);
        for round in referee::rounds(openings, self.seed).take(self.games) {
            let status = watched
                .then(|| StatusLine::show(&tally.progress(round.number, self.games, locale)));
            let played = self.play_game(&round, locale).map_err(Failure::Usage)?;
            drop(status);

            self.save(round.number, &played.history, locale)?;
            tally.count(&played);
            paces.iter_mut().for_each(|pace| pace.count(&played));
            if let Some(forfeited) = &played.forfeited {
                writeln!(out, "{}", forfeited.say(locale))?;
                out.flush()?;
            }
        }
        if watched || self.times {
            for pace in paces {
                let _ = writeln!(io::stderr(), "{}", pace.say(locale));
            }
        }
        Ok(writeln!(out, "{}", tally.say(locale))?)
    }

    fn play_game(&self, round: &Round<G>, locale: Locale) -> Result<Played<G>, String> {
        let start = round.opening.start();
        let (mut a, mut b) = (self.a.player(start, locale)?, self.b.player(start, locale)?);
        Ok(round.play([a.as_mut(), b.as_mut()], |refusal| (self.illegal)(refusal, locale)))
    }

    /// Saves one game. Numbers get leading zeros, so that the names sort in the order of play.
    fn save(&self, number: usize, history: &History<G>, locale: Locale) -> Result<(), Failure> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let digits = self.games.to_string().len();
        let path = folder.join(format!("game-{number:0digits$}.qipan"));
        let Some(mut game) = self.catalogue.adopt(history, None) else { return Ok(()) };
        // Whoever loads it types for both sides.
        game.set(&Given::one("play", "both"), locale)?;
        write_file(&path, game.save_text().as_bytes(), locale).map_err(Failure::Usage)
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
