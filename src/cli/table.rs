//! The type of the table of programs. Each row has a game of a different type, so the table holds
//! its rows as trait objects.

use std::io::Write;
use std::rc::Rc;

use crate::basics::{Computer, Locale, Player};
use crate::console::{AnyGame, Catalogue, FlagValue, FlagValues, Playable, Program, Session};
use crate::tools::failure::Failure;
use crate::tools::matches::flags::MatchFlags;
use crate::tools::matches::setup::{MatchSetup, MatchSupport};
use crate::tools::matches::subcommand::{MatchArgs, play_match};
use crate::tools::matches::tournament::{TournamentArgs, play_tournament};

/// All the programs of a run.
pub(super) struct ProgramTable {
    /// The rows as the console sees them.
    pub catalogue: Catalogue,
    rows: Vec<Box<dyn AnyRow>>,
}

impl ProgramTable {
    pub fn new(rows: Vec<Box<dyn AnyRow>>) -> ProgramTable {
        let programs = rows.iter().map(|row| row.new_game()).collect();
        ProgramTable { catalogue: Catalogue { programs, ..Catalogue::default() }, rows }
    }

    /// The row of the game that is called `name`. An error says what the `tool` takes.
    pub fn find(&self, tool: &str, name: &str, locale: Locale) -> Result<&dyn AnyRow, Failure> {
        let names = self.catalogue.names();
        let index = FlagValue::new(tool, name, locale).one_of(&names.join(", "), |name| {
            let english = self.catalogue.find(name)?.name().english;
            names.iter().position(|&known| known == english)
        })?;
        Ok(self.rows[index].as_ref())
    }
}

/// A row of any game. `game_flags` are the flags for the board and its rules, such as `--size`.
pub(super) trait AnyRow {
    /// A new game at the prompt, with its usual options.
    fn new_game(&self) -> Box<dyn AnyGame>;

    fn play_match(
        &self,
        args: &MatchArgs,
        game_flags: &FlagValues,
        catalogue: &Catalogue,
        locale: Locale,
        out: &mut dyn Write,
    ) -> Result<(), Failure>;

    fn play_tournament(
        &self,
        args: &TournamentArgs,
        game_flags: &FlagValues,
        catalogue: &Catalogue,
        locale: Locale,
        out: &mut dyn Write,
    ) -> Result<(), Failure>;
}

/// One program: at the prompt, and in a match or a tournament.
pub(super) struct ProgramRow<G: Playable> {
    pub program: Rc<Program<G>>,
    pub matches: MatchSupport<G>,
}

pub(super) fn row<G: Playable>(
    program: Program<G>,
    matches: MatchSupport<G>,
) -> Box<ProgramRow<G>> {
    Box::new(ProgramRow { program: Rc::new(program), matches })
}

impl<G: Playable> ProgramRow<G> {
    /// Checks the flags of a match or a tournament of this game.
    pub fn set_up_match<'a>(
        &self,
        flags: &'a MatchFlags,
        game_flags: &FlagValues,
        catalogue: &Catalogue,
        locale: Locale,
    ) -> Result<MatchSetup<'a, G>, Failure> {
        let mut session = Session::of(&self.program);
        catalogue.set(&mut session, game_flags, locale).map_err(Failure::Usage)?;
        MatchSetup::new(session, &self.matches, flags, locale)
    }
}

/// A tournament needs a game that has levels, and that threads can share.
impl<G> AnyRow for ProgramRow<G>
where
    G: Playable + Send + Sync,
    G::Move: Send + Sync,
    Computer: Player<G>,
{
    fn new_game(&self) -> Box<dyn AnyGame> {
        Box::new(Session::of(&self.program))
    }

    fn play_match(
        &self,
        args: &MatchArgs,
        game_flags: &FlagValues,
        catalogue: &Catalogue,
        locale: Locale,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let setup = self.set_up_match(&args.flags, game_flags, catalogue, locale)?;
        play_match(setup, args, out)
    }

    fn play_tournament(
        &self,
        args: &TournamentArgs,
        game_flags: &FlagValues,
        catalogue: &Catalogue,
        locale: Locale,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let setup = self.set_up_match(&args.flags, game_flags, catalogue, locale)?;
        play_tournament(setup, args, out)
    }
}
