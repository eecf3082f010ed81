//! A row of the table of programs, which hides what game it is.

use std::io::Write;
use std::rc::Rc;

use super::contest::{Contest, MatchArgs, MatchRequest};
use super::failure::Failure;
use crate::basics::Locale;
use crate::console::{AnyGame, Catalogue, Given, Playable, Program, Session, Value};

/// Plays a match that the command line asks for.
type PlayMatch = Box<dyn Fn(&MatchRequest, &mut dyn Write) -> Result<(), Failure>>;

/// One program: at the prompt, and in a match.
pub(super) struct Row(Box<dyn AnyGame>, PlayMatch);

impl Row {
    pub fn new<G: Playable>(program: Program<G>, contest: Contest<G>) -> Row {
        let program = Rc::new(program);
        let game = Box::new(Session::of(&program));
        Row(game, Box::new(move |request, out| contest.play(Session::of(&program), request, out)))
    }
}

/// All the programs of a run.
pub(super) struct Programs {
    pub catalogue: Catalogue,
    /// In the catalogue's order.
    matches: Vec<PlayMatch>,
}

impl Programs {
    pub fn new(rows: Vec<Row>, catalogue: Catalogue) -> Programs {
        let (games, matches): (Vec<_>, _) = rows.into_iter().map(|row| (row.0, row.1)).unzip();
        Programs { catalogue: Catalogue { programs: games.into(), ..catalogue }, matches }
    }

    pub fn play_match(
        &self,
        args: &MatchArgs,
        given: &Given,
        locale: Locale,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let (catalogue, names) = (&self.catalogue, self.catalogue.names());
        let play = Value::new("match", &args.game, locale).one_of(&names.join(", "), |name| {
            let name = catalogue.find(name)?.label().name;
            self.matches.get(names.iter().position(|&known| known == name)?)
        })?;
        play(&MatchRequest { args, given, catalogue, locale }, out)
    }
}
