//! The games' own flags on the command line. Each comes from its entry in its game.

use std::ffi::OsString;

use clap::{Arg, ArgAction, ArgMatches};

use crate::basics::{Locale, Phrase, tr};
use crate::console::{AnyGame, Catalogue, FlagInfo, FlagValues};

/// Each flag once, however many games have it.
pub(super) struct GameFlags {
    flags: Vec<GameFlag>,
    games: Vec<String>,
    locale: Locale,
}

struct GameFlag {
    words: FlagInfo,
    /// Each game that has it, by its place among the games, and what that game says of it.
    helps: Vec<(usize, Phrase)>,
}

impl GameFlags {
    pub fn of(catalogue: &Catalogue, locale: Locale) -> GameFlags {
        let (mut flags, mut games) = (Vec::<GameFlag>::new(), Vec::new());
        for program in catalogue.programs.iter() {
            let name = program.game_name(locale);
            let game = place_in(&mut games, |known| *known == name, || name.clone());
            for words in program.flags() {
                let is_it = |known: &GameFlag| known.words.name == words.name;
                let flag = place_in(&mut flags, is_it, || GameFlag { words, helps: Vec::new() });
                place_in(&mut flags[flag].helps, |known| known.0 == game, || (game, words.help));
            }
        }
        GameFlags { flags, games, locale }
    }

    /// The flags that are `wanted`. One that only some games have is listed under their names.
    pub fn under_their_games(&self, wanted: impl Fn(&FlagInfo) -> bool) -> Vec<Arg> {
        let describe = |flag: &GameFlag| {
            let arg = argument(&flag.words).help(self.help(flag));
            match flag.helps.len() < self.games.len() {
                true => arg.help_heading(self.names(flag.helps.iter().map(|&(game, _)| game))),
                false => arg,
            }
        };
        self.flags.iter().filter(|flag| wanted(&flag.words)).map(describe).collect()
    }

    /// The flags of one program. Those of the others are hidden, so that each is refused by name.
    pub fn for_program(&self, program: &dyn AnyGame) -> Vec<Arg> {
        let own = program.flags();
        let describe =
            |GameFlag { words, .. }: &GameFlag| match own.iter().find(|own| own.name == words.name)
            {
                Some(own) => argument(own).help((own.help)(self.locale)),
                None => argument(words).hide(true),
            };
        self.flags.iter().map(describe).collect()
    }

    /// Those of the flags that were `found` on the command line.
    pub fn given(&self, found: &ArgMatches) -> FlagValues {
        let given = |name| Some((name, found.try_get_one::<OsString>(name).ok()??.clone()));
        FlagValues(self.flags.iter().filter_map(|flag| given(flag.words.name)).collect())
    }

    /// A flag that the games describe differently has a line for each description.
    fn help(&self, flag: &GameFlag) -> String {
        let mut lines: Vec<(String, Vec<usize>)> = Vec::new();
        for &(game, help) in &flag.helps {
            let help = help(self.locale);
            let line = place_in(&mut lines, |line| line.0 == help, || (help.clone(), Vec::new()));
            lines[line].1.push(game);
        }
        let differ = lines.len() > 1;
        let line = |(help, games): (String, Vec<usize>)| match differ {
            true => tr!(self.locale, "{help} ({})", "{help}（{}）", self.names(games)),
            false => help,
        };
        lines.into_iter().map(line).collect::<Vec<_>>().join("\n")
    }

    fn names(&self, games: impl IntoIterator<Item = usize>) -> String {
        let names: Vec<&str> = games.into_iter().map(|game| self.games[game].as_str()).collect();
        names.join(&tr!(self.locale, " and ", "和"))
    }
}

fn argument(flag: &FlagInfo) -> Arg {
    let arg = Arg::new(flag.name).long(flag.name).action(ArgAction::Set);
    let arg = arg.value_parser(clap::value_parser!(OsString));
    match flag.value {
        "" => arg.num_args(0).default_missing_value(""),
        name => arg.value_name(name).allow_negative_numbers(true),
    }
}

/// Where the `wanted` item stands in a list. A `new` one is added at the end if none does.
fn place_in<T>(list: &mut Vec<T>, wanted: impl Fn(&T) -> bool, new: impl FnOnce() -> T) -> usize {
    list.iter().position(wanted).unwrap_or_else(|| {
        list.push(new());
        list.len() - 1
    })
}
