//! The whole program for a game from outside this crate.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;
use std::rc::Rc;

use super::run::{run_program, run_script_on};
use super::table::{AnyRow, ProgramRow, ProgramTable};
use crate::basics::openings::Openings;
use crate::basics::{Forfeit, Game, Level, Locale, Player, Turn, phrase, tr};
use crate::console::{
    AnyGame, Catalogue, FlagValues, MakePlayer, Options, Playable, Program, Session,
};
use crate::network::{NothingHidden, add_network};
use crate::tools::failure::Failure;
use crate::tools::matches::setup::{MatchSupport, random_openings};
use crate::tools::matches::subcommand::{MatchArgs, play_match};
use crate::tools::matches::tournament::TournamentArgs;
use crate::tools::scripts::script::ScriptFailed;

/// Runs qipan for one game: you play the side that starts, and `opponent` plays the other.
///
/// It reads the program's own command line. So it has the flags and commands that all games
/// share, `--host` and `--join` among them, and `replay`, `test` and `match NAME computer easy`.
/// `name` is one word, and stands in saves and scripts.
///
/// ```no_run
/// use qipan::reversi::Reversi;
/// use qipan::{Dice, Game, Side};
///
/// let at_random = |game: &Reversi, dice: &mut Dice| dice.pick(&game.moves());
/// qipan::play("mine", Reversi::new(Side::Black), at_random);
/// ```
pub fn play<G: Playable + Openings>(
    name: &'static str,
    start: G,
    opponent: impl Player<G> + 'static,
) -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    run_program(&table_of_one(name, start, opponent), &words)
}

/// Runs a move script on the program that [`play`] would be, as [`run_script`](crate::run_script)
/// does on qipan.
pub fn play_script<G: Playable + Openings>(
    name: &'static str,
    start: G,
    opponent: impl Player<G> + 'static,
    script: &str,
) -> Result<String, ScriptFailed> {
    run_script_on(&table_of_one(name, start, opponent).catalogue, script)
}

/// A table of programs with one row. The level `easy` moves at random, and any other level is
/// the caller's `opponent`.
fn table_of_one<G: Playable + Openings>(
    name: &'static str,
    start: G,
    opponent: impl Player<G> + 'static,
) -> ProgramTable {
    let options = Options::new(start.clone(), start.turn(), Level::Classic);
    let opponent: Rc<RefCell<dyn Player<G>>> = Rc::new(RefCell::new(opponent));
    let make_player: MakePlayer<G> = Box::new(move |computer| match computer.level {
        Level::Easy => Box::new(RandomMover { start: start.clone() }),
        _ => Box::new(SharedPlayer { player: Rc::clone(&opponent) }),
    });
    let mut program = Program::new(options, make_player);
    program.levels = &[Level::Easy];
    program.set_name(name, name, phrase!("Play against the computer", "和电脑对战"));
    add_network::<G, NothingHidden>(&mut program);

    let matches = MatchSupport { openings: random_openings, book: None, protocols: &[] };
    let row = ProgramRow { program: Rc::new(program), matches };
    ProgramTable::new(vec![Box::new(OwnGameRow { row })])
}

/// A row that has no tournaments, because its one opponent cannot play two games at once.
struct OwnGameRow<G: Playable> {
    row: ProgramRow<G>,
}

impl<G: Playable> AnyRow for OwnGameRow<G> {
    fn new_game(&self) -> Box<dyn AnyGame> {
        Box::new(Session::of(&self.row.program))
    }

    fn play_match(
        &self,
        args: &MatchArgs,
        game_flags: &FlagValues,
        catalogue: &Catalogue,
        locale: Locale,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let setup = self.row.set_up_match(&args.flags, game_flags, catalogue, locale)?;
        play_match(setup, args, out)
    }

    fn play_tournament(
        &self,
        _args: &TournamentArgs,
        _game_flags: &FlagValues,
        _catalogue: &Catalogue,
        locale: Locale,
        _out: &mut dyn Write,
    ) -> Result<(), Failure> {
        Err(Failure::Usage(tr!(
            locale,
            "this game has only two players: use match",
            "这种棋只有两个选手，请使用 match"
        )))
    }
}

/// The caller's one player, shared by every game of the run.
struct SharedPlayer<G> {
    player: Rc<RefCell<dyn Player<G>>>,
}

impl<G: Game> Player<G> for SharedPlayer<G> {
    fn your_move(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        self.player.borrow_mut().your_move(turn)
    }
}

/// A player's view need not list the legal moves, so this player replays the game from its start.
struct RandomMover<G> {
    start: G,
}

impl<G: Game> Player<G> for RandomMover<G> {
    fn your_move(&mut self, mut turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        let mut game = self.start.clone();
        for &made in turn.played {
            if game.play(made).is_err() {
                return Err(Forfeit::Resigned);
            }
        }
        turn.dice.pick(&game.moves()).ok_or(Forfeit::Resigned)
    }
}
