//! Playing the games of `qipan match`, and reporting on them.

use std::io::{self, IsTerminal, Write};

use unicode_width::UnicodeWidthStr;

use super::usage;
use crate::arena::Tally;
use crate::arena::referee::{self, Played, Round, Seat};
use crate::arena::settings::{BadSetting, Entrant};
use crate::arena::tally::{Pace, Progress};
use crate::cli::Failure;
use crate::console::words::{Say, Voice};
use crate::dice::Seed;
use crate::history::History;
use crate::level::Levels;

/// A match whose settings have all been checked.
pub(super) struct Series<G: Levels> {
    pub a: Entrant<G>,
    pub b: Entrant<G>,
    pub games: usize,
    pub seed: Seed,
    /// Whether times are wanted even where no person watches.
    pub times: bool,
}

impl<G: Levels<Illegal: Say>> Series<G> {
    /// Plays the match. Only what repeats from run to run goes to `out`.
    pub fn play(
        &self,
        openings: impl Iterator<Item = History<G>>,
        voice: Voice,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let watched = io::stderr().is_terminal();
        let mut tally = Tally::default();
        let mut paces = [Seat::A, Seat::B].map(Pace::new);
        for round in referee::rounds(openings, self.seed).take(self.games) {
            let progress = Progress { game: round.number, games: self.games, tally: &tally };
            let status = watched.then(|| StatusLine::show(&progress.say(voice)));
            let played = self.play_game(&round, voice).map_err(|why| usage(&why, voice))?;
            drop(status);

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

    fn play_game(&self, round: &Round<G>, voice: Voice) -> Result<Played<G>, BadSetting> {
        let start = round.opening.start();
        let (mut a, mut b) = (self.a.sit_down(start)?, self.b.sit_down(start)?);
        Ok(round.play([a.as_mut(), b.as_mut()], |refusal| refusal.say(voice)))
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
