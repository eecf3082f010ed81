//! The whole program for a game from outside this crate.

use std::cell::RefCell;
use std::process::ExitCode;
use std::rc::Rc;

use super::row::{Programs, Row};
use super::run::run_program;
use crate::basics::openings::Openings;
use crate::basics::{Forfeit, Game, Level, Player, Turn, phrase};
use crate::console::{MakePlayer, Options, Playable, Program};
use crate::tools::scripts::script::{ScriptFailed, run_script_on};

/// Runs qipan for one game: you play the side that starts, and `opponent` plays the other.
///
/// It reads the program's own command line. So it has the flags and commands that all games
/// share, and `replay`, `test` and `match NAME computer easy`. `name` is one word, and stands in
/// saves and scripts.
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
    run_program(&only(name, start, opponent), &Vec::from_iter(std::env::args_os()))
}

/// Runs a move script on the program that [`play`] would be, as [`run_script`](crate::run_script)
/// does on qipan.
pub fn play_script<G: Playable + Openings>(
    name: &'static str,
    start: G,
    opponent: impl Player<G> + 'static,
    script: &str,
) -> Result<String, ScriptFailed> {
    run_script_on(&only(name, start, opponent).catalogue, script)
}

/// A table with one row.
fn only<G: Playable + Openings>(
    name: &'static str,
    start: G,
    opponent: impl Player<G> + 'static,
) -> Programs {
    let options = Options::new(start.clone(), start.turn(), Level::Classic);
    let given = Lent(Rc::new(RefCell::new(opponent)));
    let make_player: MakePlayer<G> = Box::new(move |computer| match computer.level {
        Level::Easy => Box::new(AtRandom(start.clone())),
        _ => Box::new(Lent(Rc::clone(&given.0))),
    });
    let mut program = Program::new(options, make_player);
    program.levels = &[Level::Easy];
    program.set_name(name, name, phrase!("Play against the computer", "和电脑对战"));
    Programs::new(vec![Row::own(program)])
}

/// The caller's one player, lent to every game of the run.
struct Lent<G>(Rc<RefCell<dyn Player<G>>>);

impl<G: Game> Player<G> for Lent<G> {
    fn your_move(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        self.0.borrow_mut().your_move(turn)
    }
}

/// A random mover. A view need not list the legal moves, so it follows the game from its start.
struct AtRandom<G>(G);

impl<G: Game> Player<G> for AtRandom<G> {
    fn your_move(&mut self, mut turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        let mut game = self.0.clone();
        turn.played.iter().try_for_each(|&made| game.play(made)).or(Err(Forfeit::Resigned))?;
        turn.dice.pick(&game.moves()).ok_or(Forfeit::Resigned)
    }
}
