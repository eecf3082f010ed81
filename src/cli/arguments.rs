//! The command line. The games' own flags come from their entries, and the rest stand here.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use clap::builder::{Resettable, Str};
use clap::{Arg, ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::contest::series::MatchArgs;
use super::engine::EngineArgs;
use super::failure::{Failure, ending};
use super::help::{both, parse_in, refusal};
use super::mark::MarkArgs;
use super::play::{PlayArgs, play_games};
use super::replay::{ReplayArgs, replay_files};
use super::solve::SolveArgs;
use super::tournament::TournamentArgs;
use crate::basics::{Language, Locale, pad, tr};
use crate::console::{
    Catalogue, Console, FlagWords, Given, Label, Paint, Scope, Value, is_capable,
};

/// The games' flags that say how a record is to be shown and judged.
const FOR_REPLAY: [&str; 4] = ["style", "notation", "marks", "rule"];

#[derive(Parser)]
#[command(name = "qipan", bin_name = "qipan", version, args_override_self = true)]
pub(super) struct Arguments {
    #[command(flatten)]
    pub play: PlayArgs,

    #[arg(long, global = true, value_name = "en|zh", display_order = 90)]
    #[arg(help = both("Language (default: the locale at a terminal, else en)", "语言（默认：终端里跟随系统，否则为 en）"))]
    lang: Option<String>,

    #[arg(long, global = true, value_name = "WHEN", display_order = 91)]
    #[arg(help = both("Colour: auto, always or never", "颜色：auto、always 或 never"))]
    color: Option<String>,

    #[command(subcommand)]
    pub tool: Option<Tool>,

    /// The games' own flags: those after the tool's name, if there is one.
    #[arg(skip)]
    pub given: Given,
}

#[derive(Subcommand)]
pub(super) enum Tool {
    #[command(about = both("Show recorded games move by move", "逐步回放棋谱"))]
    Replay(ReplayArgs),
    #[command(about = both("Run move scripts as regression tests", "把走棋脚本作为回归测试运行"))]
    Test(SuiteArgs),
    #[command(about = both("Play a match between levels or other programs", "让两个难度或外部程序进行比赛"))]
    Match(MatchArgs),
    #[command(about = both("Play everyone against everyone, and give the standings", "举行循环赛并给出排名"))]
    Tournament(TournamentArgs),
    #[command(about = both("Serve a level to a GUI or a tournament manager", "作为引擎供图形界面或比赛管理程序调用"))]
    Engine(EngineArgs),
    #[command(about = both("Solve Reversi endgames exactly", "精确求解黑白棋残局"))]
    Solve(SolveArgs),
    #[command(about = both("Mark a student's own Reversi or Gomoku program", "给学生自己写的黑白棋或五子棋程序评分"))]
    Mark(MarkArgs),
}

#[derive(clap::Args)]
pub(super) struct SuiteArgs {
    #[arg(required = true, value_name = "PATH")]
    #[arg(help = both("Scripts, or folders to search for .moves files", "脚本，或者要从中查找 .moves 文件的文件夹"))]
    pub paths: Vec<PathBuf>,

    #[arg(long, help = both("Write each script's transcript to its .out file", "把每个脚本的输出写入对应的 .out 文件"))]
    pub bless: bool,

    #[arg(long)]
    #[arg(help = both(
        "Fail a rejected line that nothing expects, and keep each script's writing in its folder",
        "有意料之外被拒绝的行就判为失败，并且只允许脚本写入自己所在的文件夹",
    ))]
    pub strict: bool,

    #[arg(long, value_name = "COMMAND")]
    #[arg(help = both("Type the scripts at your own game, or at its source", "把脚本输入给你自己的程序（也可以是源文件）"))]
    pub program: Option<String>,

    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(help = both("The time limit for each script (default 120)", "每个脚本的时间上限（秒，默认 120）"))]
    pub timeout: Option<String>,

    #[arg(long, value_name = "FILE")]
    #[arg(help = both("Write the results as JUnit XML", "把结果写成 JUnit XML 文件"))]
    pub junit: Option<PathBuf>,

    /// How `qipan test` starts itself, to run one script in a process of its own.
    #[arg(long, hide = true)]
    pub alone: bool,
}

impl Arguments {
    /// Parses the command line, or prints the help or version that it asks for.
    pub fn parse(
        words: &[OsString],
        catalogue: &Catalogue,
        locale: Locale,
        out: &mut dyn Write,
    ) -> Result<Option<Arguments>, Failure> {
        let flags = game_flags(catalogue, locale);
        let those = |wanted: fn(&FlagWords) -> bool| {
            flags.iter().filter(move |flag| wanted(&flag.0)).map(|flag| &flag.1)
        };
        let command = Arguments::command()
            .about(games_help(catalogue, locale))
            .override_usage("qipan [GAME] [OPTIONS]\n       qipan COMMAND ...")
            .mut_arg("game", |game| game.hide(true))
            .args(those(|_| true))
            .mut_subcommand("match", |tool| tool.args(those(|flag| flag.scope == Scope::Rules)))
            .mut_subcommand("tournament", |tool| {
                tool.args(those(|flag| flag.scope == Scope::Rules))
            })
            .mut_subcommand("replay", |tool| {
                tool.args(those(|flag| FOR_REPLAY.contains(&flag.name)))
            });
        let Some(found) = parse_in(command, words, locale, out)? else { return Ok(None) };
        let arguments =
            Arguments::from_arg_matches(&found).map_err(|error| refusal(&error, locale))?;

        let given = |found: &ArgMatches| {
            let text = |name| found.try_get_one::<OsString>(name).ok()?.cloned();
            Given(flags.iter().filter_map(|flag| Some((flag.0.name, text(flag.0.name)?))).collect())
        };
        let misplaced = !arguments.play.is_only_quiet() || given(&found) != Given::default();
        if found.subcommand().is_some() && misplaced {
            let cause =
                tr!(locale, "a command's flags go after its name", "命令的选项要写在命令名之后");
            return Err(Failure::Usage(cause));
        }
        let given = given(found.subcommand().map_or(&found, |(_, after)| after));
        Ok(Some(Arguments { given, ..arguments }))
    }

    /// Checks `--lang` and `--color`. A script's output never depends on the terminal,
    /// so `auto` colours only for a person.
    pub fn paint(&self, locale: Locale, typed: bool) -> Result<Paint, Failure> {
        if let Some(name) = &self.lang {
            Value::new("--lang", name, locale).one_of("en, zh", Language::named)?;
        }
        let wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let when = Value::new("--color", self.color.as_deref().unwrap_or("auto"), locale);
        Ok(when.one_of("auto, always, never", |when| match when {
            "auto" if typed && wanted && is_capable() => Some(Paint::Coloured),
            "always" => Some(Paint::Coloured),
            "auto" | "never" => Some(Paint::Plain),
            _ => None,
        })?)
    }

    /// Runs a game, the menu or `replay`.
    pub fn converse(&self, console: &mut Console, catalogue: &Catalogue) -> Result<(), Failure> {
        console.paint = self.paint(console.locale, console.at_terminal())?;
        (console.quiet, console.strict) = (self.play.quiet, self.play.strict);
        let result = match &self.tool {
            Some(Tool::Replay(args)) => replay_files(args, &self.given, catalogue, console),
            _ => play_games(&self.play, &self.given, catalogue, console),
        };
        result.and(console.flush().or_else(ending))
    }
}

/// Each of the games' flags once. One that only some games have is listed under their names,
/// and one that they describe differently has all its descriptions.
fn game_flags(catalogue: &Catalogue, locale: Locale) -> Vec<(FlagWords, Arg)> {
    let mut flags: Vec<(FlagWords, Vec<String>, Vec<String>)> = Vec::new();
    let mut all_games = Vec::new();
    let note = |list: &mut Vec<String>, item: String| {
        list.extend(Some(item).filter(|item| !list.contains(item)))
    };
    for program in catalogue.programs.iter() {
        note(&mut all_games, program.game_name(locale));
        for flag in program.flags() {
            let place =
                flags.iter().position(|known| known.0.name == flag.name).unwrap_or_else(|| {
                    flags.push((flag, Vec::new(), Vec::new()));
                    flags.len() - 1
                });
            note(&mut flags[place].1, (flag.help)(locale));
            note(&mut flags[place].2, program.game_name(locale));
        }
    }
    let argument = |(flag, helps, games): (FlagWords, Vec<String>, Vec<String>)| {
        let heading = (games != all_games).then(|| games.join(&tr!(locale, " and ", "和")));
        let arg = Arg::new(flag.name).long(flag.name).help(helps.join(&tr!(locale, "; ", "；")));
        let arg = arg
            .help_heading(heading.map(Str::from).map_or(Resettable::Reset, Resettable::Value))
            .action(ArgAction::Set)
            .value_parser(clap::value_parser!(OsString));
        match flag.value {
            "" => (flag, arg.num_args(0).default_missing_value("")),
            name => (flag, arg.value_name(name).allow_negative_numbers(true)),
        }
    };
    flags.into_iter().map(argument).collect()
}

/// The top of `--help`, which is all that someone needs who only wants to play.
fn games_help(catalogue: &Catalogue, locale: Locale) -> String {
    let mut page = tr!(
        locale,
        "Board games, line by line. With no game named, it opens a menu.\n\nGames:",
        "在命令行里下棋。不指定游戏时打开菜单。\n\n游戏:"
    );
    let games = catalogue.programs.iter().map(|program| program.label());
    let games = games.map(|Label { name, about, .. }| (name, about(locale)));
    let resume = ("resume", tr!(locale, "Your unfinished game", "继续没下完的棋"));
    for (name, about) in games.chain(catalogue.resumes.then_some(resume)) {
        page += &format!("\n  {} {about}", pad(name, 11));
    }
    page
}

/// The language, which must be known before the other flags can be refused in it.
/// The system's counts only for a person, so that a script prints the same everywhere.
pub(super) fn chosen_locale(arguments: &[OsString], typed: bool) -> Locale {
    let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let asked = words.iter().enumerate().rev().find_map(|(at, word)| {
        match word.strip_prefix("--lang")? {
            "" => Language::named(words.get(at + 1)?),
            joined => Language::named(joined.strip_prefix('=')?),
        }
    });
    let language = asked.or_else(|| Language::named(&system_language().filter(|_| typed)?));
    Locale { language: language.unwrap_or_default(), ..Locale::default() }
}

fn system_language() -> Option<String> {
    let set = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    #[cfg(windows)]
    let set = set.or_else(sys_locale::get_locale);
    set
}
