//! A row of the table of programs, which hides what game it is.

use std::io::Write;
use std::rc::Rc;

use crate::basics::{Locale, Openings, tr};
use crate::console::{AnyGame, Catalogue, FlagValue, FlagValues, Playable, Program, Session};
use crate::tools::failure::Failure;
use crate::tools::matches::contest::series::{MatchArgs, play_match};
use crate::tools::matches::contest::venue::Venue;
use crate::tools::matches::contest::{Conditions, Contest};
use crate::tools::matches::tournament::{Contested, TournamentArgs, play_tournament};

/// Games that the command line asks for, with no person in them.
#[derive(Clone, Copy)]
pub(super) enum Competition<'a> {
    Match(&'a MatchArgs),
    Tournament(&'a TournamentArgs),
}

type Hold = Box<dyn Fn(Competition, Conditions, &mut dyn Write) -> Result<(), Failure>>;

/// One program: at the prompt, and in a match or a tournament.
pub(super) struct Row(Box<dyn AnyGame>, Hold);

impl Row {
    /// One of qipan's own games.
    pub fn new<G: Contested + PartialEq>(program: Program<G>, contest: Contest<G>) -> Row {
        let program = Rc::new(program);
        let game = Box::new(Session::of(&program));
        let hold: Hold = Box::new(move |competition, conditions, out| {
            let venue = Venue::new(Session::of(&program), &contest, G::PROTOCOLS, conditions)?;
            match competition {
                Competition::Match(args) => play_match(venue, args, out),
                Competition::Tournament(args) => play_tournament(venue, args, out),
            }
        });
        Row(game, hold)
    }

    /// A game from outside the crate, whose one opponent cannot play two games at once.
    pub fn own<G: Playable + Openings>(program: Program<G>) -> Row {
        let program = Rc::new(program);
        let game = Box::new(Session::of(&program));
        let hold: Hold = Box::new(move |competition, conditions, out| match competition {
            Competition::Match(args) => {
                let contest = Contest::varied(None);
                play_match(Venue::new(Session::of(&program), &contest, &[], conditions)?, args, out)
            }
            Competition::Tournament(_) => Err(Failure::Usage(tr!(
                conditions.locale,
                "this game has only two players: use match",
                "这种棋只有两个选手，请使用 match"
            ))),
        });
        Row(game, hold)
    }
}

/// All the programs of a run.
pub(super) struct Programs {
    pub catalogue: Catalogue,
    /// In the catalogue's order.
    holds: Vec<Hold>,
}

impl Programs {
    pub fn new(rows: Vec<Row>) -> Programs {
        let (games, holds): (Vec<_>, _) = rows.into_iter().map(|row| (row.0, row.1)).unzip();
        Programs { catalogue: Catalogue { programs: games.into(), keeps_games: false }, holds }
    }

    /// Holds a match or a tournament, with the flags for the board that are `given`.
    pub fn hold(
        &self,
        competition: Competition,
        given: &FlagValues,
        locale: Locale,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let (tool, terms) = match competition {
            Competition::Match(args) => ("match", &args.terms),
            Competition::Tournament(args) => ("tournament", &args.terms),
        };
        let (catalogue, names) = (&self.catalogue, self.catalogue.names());
        let hold = FlagValue::new(tool, &terms.game, locale).one_of(&names.join(", "), |name| {
            let name = catalogue.find(name)?.name().english;
            self.holds.get(names.iter().position(|&known| known == name)?)
        })?;
        hold(competition, Conditions { terms, given, catalogue, locale }, out)
    }
}
