//! What a match and a tournament both do: check the flags, play one game, save it and explain it.

use std::io::{self, Write};
use std::rc::Rc;

use super::entrant::{Choices, Entrant, Entry};
use super::saved_games::SavedGames;
use super::terms::{Conditions, Contest};
use crate::basics::openings::Starts;
use crate::basics::{
    Computer, EngineFault, Forfeit, Game, GameRecord, History, Locale, Player, Say, Seed,
};
use crate::console::{AnyGame, FlagValue, FlagValues, Playable, Session, no_use_for, optional};
use crate::system::file::{self, Inputs, cannot_read};
use crate::tools::engines::engine::{Protocol, TimeLimits};
use crate::tools::engines::exchange::{ExchangeLog, LastExchange};
use crate::tools::failure::Failure;
use crate::tools::matches::book::Book;
use crate::tools::matches::referee::{Played, Round, rounds};
use crate::tools::status_line::StatusLine;

const MOST_GAMES: usize = 1_000_000;
/// The bytes that a file of openings may have.
const LONGEST_BOOK: u64 = 1 << 20;

/// A game and its settings, all checked.
pub(crate) struct Venue<'a, G: Playable> {
    pub conditions: Conditions<'a>,
    pub choices: Choices<G>,
    pub table: Table<G>,
    /// The games for each pair, if `--games` says.
    pub games: Option<usize>,
    /// It holds the options, and draws the boards.
    pub session: Session<G>,
    contest: &'a Contest<G>,
    book: Option<Rc<Book<G>>>,
    seed: Seed,
    saved_games: Option<SavedGames>,
}

/// All that it takes to play one game, on any thread.
pub(crate) struct Table<G: Game> {
    limits: TimeLimits,
    /// Puts a refused move into words.
    illegal: fn(&G::Illegal, Locale) -> String,
    locale: Locale,
}

/// A game that is over, and the last exchange with a program that forfeited it.
pub(crate) struct Finished<G: Game> {
    pub played: Played<G>,
    exchange: Option<LastExchange>,
}

impl<'a, G: Playable> Venue<'a, G> {
    /// Applies the flags to `session`, which is new.
    pub fn new(
        mut session: Session<G>,
        contest: &'a Contest<G>,
        protocols: &'static [Protocol<G>],
        conditions: Conditions<'a>,
    ) -> Result<Self, Failure> {
        let Conditions { terms, given, catalogue, locale } = conditions;
        let seed = optional("--seed", &terms.seed, locale, FlagValue::seed)?.unwrap_or_default();
        catalogue.set(&mut session, given, locale).map_err(Failure::Usage)?;
        // With no person to favour, the game starts as it does at a club.
        session.set(&FlagValues::one("play", "both"), locale)?;
        session.set(&FlagValues::one("style", "compact"), locale)?;
        session.console.locale = locale;
        // A club's preset has the club's names for squares.
        session.replace(History::new(session.options.start.clone()));
        let locale = session.locale();
        let conditions = Conditions { locale, ..conditions };
        let (levels, illegal) = (session.program.levels, session.program.illegal);
        let own = Some(session.program.options.computer.level).filter(|own| !levels.contains(own));
        Ok(Venue {
            book: read_openings(&session, contest, conditions)?,
            table: Table { limits: terms.limits(locale)?, illegal, locale },
            games: optional("--games", &terms.games, locale, |games| games.number(1..=MOST_GAMES))?,
            choices: Choices { levels, own, protocols },
            conditions,
            session,
            contest,
            seed,
            saved_games: None,
        })
    }

    /// Games without end, from the openings in `--openings` over and over, or else made-up ones.
    pub fn rounds(&self) -> impl Iterator<Item = Round<G>> + use<G> {
        let openings: Starts<G> = match self.book.clone() {
            Some(book) => Box::new((0..book.count()).cycle().map(move |index| book.opening(index))),
            None => (self.contest.starts)(self.session.options.start.clone(), self.seed),
        };
        rounds(openings, self.seed)
    }

    /// All that the run reads: the players' files, and the openings.
    pub fn inputs<'e>(&self, entries: impl IntoIterator<Item = &'e Entry<G>>) -> Inputs {
        let mut inputs = Inputs::default();
        for entry in entries {
            for path in entry.paths() {
                inputs.add(&path);
            }
        }
        if let Some(openings) = &self.conditions.terms.openings {
            inputs.add(openings);
        }
        inputs
    }

    /// Checks the folder for `--save` and makes it, before any time is spent on a game.
    pub fn make_folder(&mut self, inputs: &Inputs) -> Result<(), Failure> {
        let Conditions { terms, locale, .. } = self.conditions;
        if let Some(folder) = &terms.save {
            let saved_games = SavedGames::new(folder, inputs, locale).map_err(Failure::Usage)?;
            self.saved_games = Some(saved_games);
        }
        Ok(())
    }

    /// Saves a game as `game-NAME.qipan`, if `--save` is given.
    pub fn save(
        &mut self,
        name: &str,
        history: &History<G>,
        status: &mut StatusLine,
    ) -> Result<(), Failure> {
        let locale = self.conditions.locale;
        let Some(saved_games) = &mut self.saved_games else { return Ok(()) };
        let record = GameRecord::from(history.clone());
        let mut game = Session::of(&self.session.program).with_record(record)?;
        // Whoever loads it types for both sides.
        game.set(&FlagValues::one("play", "both"), locale)?;
        if let Some(notice) = saved_games.save(name, &game.save_text()).map_err(Failure::Usage)? {
            status.wipe();
            let _ = writeln!(io::stderr(), "{notice}");
        }
        Ok(())
    }

    /// The board and the last exchange of a program that forfeited, as indented lines.
    pub fn evidence(&mut self, finished: &Finished<G>) -> Option<String> {
        let exchange = finished.exchange.as_ref()?.say(self.conditions.locale);
        self.session.replace(finished.played.history.clone());
        let board = G::display(&self.session.scene());
        let lines = board.lines().chain(exchange.lines());
        Some(lines.map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n"))
    }
}

fn read_openings<G: Playable>(
    session: &Session<G>,
    contest: &Contest<G>,
    Conditions { terms, locale, .. }: Conditions,
) -> Result<Option<Rc<Book<G>>>, Failure> {
    let Some(path) = &terms.openings else { return Ok(None) };
    let no_use = || Failure::Usage(no_use_for(&session.name().say(locale), "openings", locale));
    let style = contest.book.as_ref().ok_or_else(no_use)?;
    let refuse = |cause: String| Failure::Usage(cannot_read(path, &cause, locale));
    let bytes = file::read(path, LONGEST_BOOK).map_err(|why| refuse(why.say(locale)))?;
    let book = (style.read)(&file::Contents::of(bytes), &session.options.start, locale);
    Ok(Some(Rc::new(book.map_err(refuse)?)))
}

// Deriving this would ask that a refusal can be cloned too.
impl<G: Game> Clone for Table<G> {
    fn clone(&self) -> Self {
        Table { ..*self }
    }
}

impl<G: Game> Table<G> {
    /// Plays a game between A and B, in which `computer` makes the player for a level.
    /// A program is started afresh, so no game can spoil the next. One that cannot be started
    /// or told the position has not lost: that is an error, and these are its words.
    pub fn play(
        &self,
        round: &Round<G>,
        entrants: [&Entrant<G>; 2],
        computer: &dyn Fn(Computer) -> Box<dyn Player<G>>,
    ) -> Result<Finished<G>, String> {
        let Table { limits, illegal, locale } = *self;
        let logs = [ExchangeLog::default(), ExchangeLog::default()];
        let [mut a, mut b] = [0, 1].map(|seat| match entrants[seat] {
            &Entrant::Level(level) => computer(Computer { level, time: limits.time }),
            Entrant::Engine { engine, .. } => {
                engine.start(round.opening.start(), limits, &logs[seat])
            }
        });
        let played = round.play([a.as_mut(), b.as_mut()], |refusal| illegal(refusal, locale));
        let exchange = match &played.forfeited {
            Some(lost)
                if matches!(
                    lost.why.fault(),
                    Some(EngineFault::CannotStart(..) | EngineFault::CannotBeSetUp)
                ) =>
            {
                return Err(lost.why.say(locale));
            }
            Some(lost) if lost.why != Forfeit::Resigned => {
                let is_program = matches!(entrants[lost.seat as usize], Entrant::Engine { .. });
                is_program.then(|| logs[lost.seat as usize].take())
            }
            _ => None,
        };
        Ok(Finished { played, exchange })
    }
}
