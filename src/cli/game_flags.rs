//! The games' own flags on the command line. Each game's program declares its flags, and here they
//! are gathered for the parser.

use std::ffi::OsString;

use clap::{Arg, ArgAction, ArgMatches};

use crate::basics::{Locale, tr};
use crate::console::{AnyGame, Catalogue, FlagInfo, FlagValues};

/// A game's page of help has no room for a line for each of these, so they share one.
const NETWORK_FLAGS: [&str; 3] = ["host", "join", "port"];

pub(super) fn network_help(locale: Locale) -> String {
    tr!(
        locale,
        "Over the network: --host [ADDRESS:]PORT, or --join ADDRESS:PORT and any --port",
        "联机: 主机用 --host [地址:]端口，加入方用 --join 地址:端口，可再加 --port"
    )
}

/// Each flag once, however many games have it.
pub(super) struct GameFlags {
    flags: Vec<GatheredFlag>,
    /// The number of games. The presets of one game, such as `gomoku` and `duel`, count once.
    game_count: usize,
    locale: Locale,
}

/// A flag, and the games that have it.
struct GatheredFlag {
    info: FlagInfo,
    games: Vec<String>,
    /// Each line of help that a game gives for the flag, with the games that give it.
    helps: Vec<(String, Vec<String>)>,
}

impl GatheredFlag {
    /// Notes that `game` has the flag. Of a game's presets, the first gives the help.
    fn add_game(&mut self, game: &String, help: String) {
        if self.games.contains(game) {
            return;
        }
        self.games.push(game.clone());
        match self.helps.iter_mut().find(|(known, _)| *known == help) {
            Some((_, games)) => games.push(game.clone()),
            None => self.helps.push((help, vec![game.clone()])),
        }
    }
}

impl GameFlags {
    pub fn of(catalogue: &Catalogue, locale: Locale) -> GameFlags {
        let mut flags: Vec<GatheredFlag> = Vec::new();
        let mut games = Vec::new();
        for program in catalogue.programs.iter() {
            let game = program.game_name(locale);
            for info in program.flags() {
                let index = match flags.iter().position(|known| known.info.name == info.name) {
                    Some(index) => index,
                    None => {
                        flags.push(GatheredFlag { info, games: Vec::new(), helps: Vec::new() });
                        flags.len() - 1
                    }
                };
                flags[index].add_game(&game, (info.help)(locale));
            }
            if !games.contains(&game) {
                games.push(game);
            }
        }
        GameFlags { flags, game_count: games.len(), locale }
    }

    /// The flags that are `wanted`. One that only some games have is listed under their names.
    pub fn under_their_games(&self, wanted: impl Fn(&FlagInfo) -> bool) -> Vec<Arg> {
        let mut args = Vec::new();
        for flag in &self.flags {
            if !wanted(&flag.info) {
                continue;
            }
            let mut arg = parser_argument(&flag.info).help(self.help(flag));
            if flag.games.len() < self.game_count {
                arg = arg.help_heading(self.join(&flag.games));
            }
            args.push(arg);
        }
        args
    }

    /// The flags of one program. Those of the others are hidden, so that each is refused by name.
    pub fn for_program(&self, program: &dyn AnyGame) -> Vec<Arg> {
        let own_flags = program.flags();
        let mut args = Vec::new();
        for flag in &self.flags {
            match own_flags.iter().find(|own| own.name == flag.info.name) {
                Some(own) if NETWORK_FLAGS.contains(&own.name) => {
                    args.push(parser_argument(own).hide(true));
                }
                Some(own) => args.push(parser_argument(own).help((own.help)(self.locale))),
                None => args.push(parser_argument(&flag.info).hide(true)),
            }
        }
        args
    }

    /// The values that the parser found for these flags.
    pub fn values_in(&self, matches: &ArgMatches) -> FlagValues {
        let mut values = Vec::new();
        for flag in &self.flags {
            // A tool's own flag, such as the `--seed` of `match`, holds a `String` and is left out.
            if let Ok(Some(text)) = matches.try_get_one::<OsString>(flag.info.name) {
                values.push((flag.info.name, text.clone()));
            }
        }
        FlagValues(values)
    }

    /// A flag that the games describe differently has a line for each description.
    fn help(&self, flag: &GatheredFlag) -> String {
        if let [(only, _)] = flag.helps.as_slice() {
            return only.clone();
        }
        let mut lines = Vec::new();
        for (help, games) in &flag.helps {
            lines.push(tr!(self.locale, "{help} ({})", "{help}（{}）", self.join(games)));
        }
        lines.join("\n")
    }

    fn join(&self, games: &[String]) -> String {
        games.join(&tr!(self.locale, " and ", "和"))
    }
}

/// A flag as the parser takes it. Its value stays text, which the game reads later.
fn parser_argument(flag: &FlagInfo) -> Arg {
    let arg = Arg::new(flag.name)
        .long(flag.name)
        .action(ArgAction::Set)
        .value_parser(clap::value_parser!(OsString));
    let is_switch = flag.value.is_empty();
    if is_switch {
        arg.num_args(0).default_missing_value("")
    } else {
        arg.value_name(flag.value).allow_negative_numbers(true)
    }
}
