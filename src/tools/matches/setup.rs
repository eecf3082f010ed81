//! What a match and a tournament both do: check the flags, play one game, save it and explain it.

use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;

use super::book::{Book, BookStyle};
use super::flags::MatchFlags;
use super::players::{Entrant, PlayerChoices};
use super::referee::{PlayedGame, Schedule, ScheduledGame};
use super::saved_games::SavedGames;
use crate::basics::openings::{Openings, Starts, varied};
use crate::basics::{
    Computer, EngineFault, Forfeit, Game, GameRecord, History, Locale, Player, Say, Seed,
};
use crate::console::{AnyGame, FlagValues, Playable, Session, no_use_for};
use crate::system::file::{self, Inputs, cannot_read};
use crate::tools::engines::engine::{Protocol, TimeLimits};
use crate::tools::engines::exchange::{ExchangeLog, LastExchange};
use crate::tools::failure::Failure;
use crate::tools::status_line::StatusLine;

/// In a tournament each pair plays one opening with both colours, unless `--games` says otherwise.
const USUAL_GAMES_PER_PAIR: usize = 2;
/// The bytes that a file of openings may have.
const LONGEST_BOOK: u64 = 1 << 20;

/// What a match needs from a game, besides its program. Each row of the table of programs has one.
pub(crate) struct MatchSupport<G: Game + 'static> {
    /// Makes up the openings, from the start position and a seed.
    pub openings: fn(G, Seed) -> Starts<G>,
    /// How the file of `--openings` is read, if the game takes that flag.
    pub book: Option<BookStyle<G>>,
    /// The protocols by which other programs can play the game.
    pub protocols: &'static [Protocol<G>],
}

/// The usual [`MatchSupport::openings`]: each game starts with a few moves made at random.
pub(crate) fn random_openings<G: Openings + 'static>(start: G, seed: Seed) -> Starts<G> {
    Box::new(varied(start, seed))
}

/// A game and the flags of its match or tournament, all checked.
pub(crate) struct MatchSetup<'a, G: Playable> {
    pub(super) flags: &'a MatchFlags,
    pub(super) locale: Locale,
    pub(super) players: PlayerChoices<G>,
    pub(crate) runner: GameRunner<G>,
    /// The number of games for each pair of players, if `--games` is given.
    pub(super) games: Option<usize>,
    /// The session holds the game's options, and draws the boards.
    pub(super) session: Session<G>,
    make_openings: fn(G, Seed) -> Starts<G>,
    book: Option<Rc<Book<G>>>,
    seed: Seed,
    saved_games: Option<SavedGames>,
}

impl<'a, G: Playable> MatchSetup<'a, G> {
    /// `session` is a new game, which has been given the flags for its board and rules.
    pub fn new(
        mut session: Session<G>,
        support: &MatchSupport<G>,
        flags: &'a MatchFlags,
        locale: Locale,
    ) -> Result<Self, Failure> {
        // With no person to favour, the game starts as it does at a club.
        session.set(&FlagValues::one("play", "both"), locale)?;
        session.set(&FlagValues::one("style", "compact"), locale)?;
        session.console.locale = locale;
        session.replace(History::new(session.options.start.clone()));
        // The session's locale also has the game's names for squares: `f5` in `othello`.
        let locale = session.locale();

        let seed = flags.seed_and_time.seed(locale)?;
        let book = match &flags.openings {
            Some(path) => Some(Rc::new(read_book(path, &session, support)?)),
            None => None,
        };
        let limits = flags.time_limits(locale)?;
        let levels = session.program.levels;
        let usual_level = session.program.options.computer.level;
        let own_opponent = if levels.contains(&usual_level) { None } else { Some(usual_level) };
        Ok(MatchSetup {
            flags,
            locale,
            players: PlayerChoices { levels, own_opponent, protocols: support.protocols },
            runner: GameRunner { limits, explain_illegal: session.program.illegal, locale },
            games: flags.games(locale)?,
            session,
            make_openings: support.openings,
            book,
            seed,
            saved_games: None,
        })
    }

    /// How many games each pair plays in a tournament.
    pub(crate) fn games_per_pair(&self) -> usize {
        self.games.unwrap_or(USUAL_GAMES_PER_PAIR)
    }

    /// Games without end, from the openings in `--openings` over and over, or else made-up ones.
    pub(crate) fn schedule(&self) -> Schedule<Starts<G>, G> {
        let openings: Starts<G> = match self.book.clone() {
            Some(book) => Box::new((0..book.count()).cycle().map(move |index| book.opening(index))),
            None => (self.make_openings)(self.session.options.start.clone(), self.seed),
        };
        Schedule::new(openings, self.seed)
    }

    /// The files that the run reads, so that no output replaces one: those of the players, which
    /// are given, and the openings.
    pub(super) fn inputs(&self, player_files: &[impl AsRef<Path>]) -> Inputs {
        let mut inputs = Inputs::default();
        for path in player_files {
            inputs.add(path.as_ref());
        }
        if let Some(openings) = &self.flags.openings {
            inputs.add(openings);
        }
        inputs
    }

    /// Checks the folder for `--save` and makes it, before any time is spent on a game.
    pub(super) fn make_save_folder(&mut self, inputs: &Inputs) -> Result<(), Failure> {
        if let Some(folder) = &self.flags.save {
            let saved_games =
                SavedGames::new(folder, inputs, self.locale).map_err(Failure::Usage)?;
            self.saved_games = Some(saved_games);
        }
        Ok(())
    }

    /// Saves a game as `game-NAME.qipan`, if `--save` is given.
    pub(super) fn save(
        &mut self,
        name: &str,
        history: &History<G>,
        status: &mut StatusLine,
    ) -> Result<(), Failure> {
        let Some(saved_games) = &mut self.saved_games else { return Ok(()) };
        let record = GameRecord::from(history.clone());
        let mut game = Session::of(&self.session.program).with_record(record)?;
        // Whoever loads the game types for both sides.
        game.set(&FlagValues::one("play", "both"), self.locale)?;
        if let Some(notice) = saved_games.save(name, &game.save_text()).map_err(Failure::Usage)? {
            status.wipe();
            let _ = writeln!(io::stderr(), "{notice}");
        }
        Ok(())
    }

    /// The board and the last exchange, as indented lines, if a program forfeited the game.
    pub(crate) fn evidence(&mut self, result: &MatchGame<G>) -> Option<String> {
        let exchange = result.losers_exchange.as_ref()?.say(self.locale);
        self.session.replace(result.played.history.clone());
        let board = G::display(&self.session.scene());
        let mut lines = Vec::new();
        for line in board.lines().chain(exchange.lines()) {
            lines.push(format!("  {line}"));
        }
        Some(lines.join("\n"))
    }
}

/// Reads the file of `--openings`.
fn read_book<G: Playable>(
    path: &Path,
    session: &Session<G>,
    support: &MatchSupport<G>,
) -> Result<Book<G>, Failure> {
    let locale = session.locale();
    let Some(style) = &support.book else {
        return Err(Failure::Usage(no_use_for(&session.name().say(locale), "openings", locale)));
    };
    let refuse = |cause: String| Failure::Usage(cannot_read(path, &cause, locale));
    let bytes = file::read(path, LONGEST_BOOK).map_err(|why| refuse(why.say(locale)))?;
    (style.read)(&file::Contents::of(bytes), &session.options.start, locale).map_err(refuse)
}

/// All that it takes to play one game. Unlike a [`MatchSetup`], it can be shared between threads.
pub(crate) struct GameRunner<G: Game> {
    pub limits: TimeLimits,
    explain_illegal: fn(&G::Illegal, Locale) -> String,
    locale: Locale,
}

// A derived `Clone` would require that `G::Illegal` can be cloned too.
impl<G: Game> Clone for GameRunner<G> {
    fn clone(&self) -> Self {
        GameRunner { ..*self }
    }
}

/// A finished game of a match.
pub(crate) struct MatchGame<G: Game> {
    pub played: PlayedGame<G>,
    /// The last exchange with the loser, if the loser is a program that broke down or broke a rule.
    losers_exchange: Option<LastExchange>,
}

impl<G: Game> GameRunner<G> {
    /// Plays a game between A and B. `make_player` gives the player for a level. A program is
    /// started afresh, so that no game can spoil the next.
    ///
    /// A program that cannot be started or told the position has not lost: that is an error.
    pub fn play(
        &self,
        game: &ScheduledGame<G>,
        entrants: [&Entrant<G>; 2],
        make_player: &dyn Fn(Computer) -> Box<dyn Player<G>>,
    ) -> Result<MatchGame<G>, String> {
        let logs = [ExchangeLog::default(), ExchangeLog::default()];
        let start_player = |index: usize| match entrants[index] {
            Entrant::Level(level) => {
                make_player(Computer { level: *level, time: self.limits.time })
            }
            Entrant::Engine(engine) => {
                engine.start(game.opening.start(), self.limits, &logs[index])
            }
        };
        let mut a = start_player(0);
        let mut b = start_player(1);
        let explain = |illegal: &G::Illegal| (self.explain_illegal)(illegal, self.locale);
        let played = game.play([a.as_mut(), b.as_mut()], explain);

        let mut losers_exchange = None;
        if let Some(lost) = &played.forfeited {
            if let Some(EngineFault::CannotStart(..) | EngineFault::CannotBeSetUp) =
                lost.why.fault()
            {
                return Err(lost.why.say(self.locale));
            }
            let loser = lost.player.index();
            let is_program = matches!(entrants[loser], Entrant::Engine(_));
            if is_program && lost.why != Forfeit::Resigned {
                losers_exchange = Some(logs[loser].take());
            }
        }
        Ok(MatchGame { played, losers_exchange })
    }
}
