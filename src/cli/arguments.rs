//! The command line. The games' own flags come from their entries, and the rest stand here.

use std::ffi::OsString;
use std::io::Write;

use clap::{Command, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::game_flags::GameFlags;
use super::help::{help_as_flag, localise, parse_in, version_flag};
use super::overview::{games_page, overview};
use super::play::{PlayArgs, play_games};
use crate::basics::{Language, Locale, tr};
use crate::console::{
    AnyGame, Catalogue, Console, FlagValue, FlagValues, Paint, Scope, is_capable,
};
use crate::tools::engines::subcommand::EngineArgs;
use crate::tools::failure::{Failure, ending};
use crate::tools::flags::{both, refusal};
use crate::tools::marking::subcommand::MarkArgs;
use crate::tools::matches::contest::series::MatchArgs;
use crate::tools::matches::tournament::TournamentArgs;
use crate::tools::records::replay::{ReplayArgs, replay_files};
use crate::tools::records::solve::SolveArgs;
use crate::tools::scripts::flags::SuiteArgs;

/// The games' flags that say how a record is to be shown and judged.
const FOR_REPLAY: [&str; 4] = ["style", "notation", "marks", "rule"];

#[derive(Parser)]
#[command(
    name = "qipan",
    bin_name = "qipan",
    version,
    disable_version_flag = true,
    args_override_self = true
)]
pub(crate) struct Arguments {
    #[command(flatten)]
    pub play: PlayArgs,

    #[arg(long, global = true, value_name = "en|zh", display_order = 90)]
    #[arg(help = both("Language (default: the system's; en if piped)", "语言（默认：终端里跟随系统，否则为 en）"))]
    lang: Option<String>,

    #[arg(long, global = true, value_name = "WHEN", display_order = 91)]
    #[arg(help = both("Colour: auto, always or never", "颜色：auto、always 或 never"))]
    color: Option<String>,

    #[arg(skip)]
    pub tool: Option<Tool>,

    /// The games' own flags: those after the tool's name, if there is one.
    #[arg(skip)]
    pub given: FlagValues,
}

#[derive(Subcommand)]
pub(crate) enum Tool {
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

impl Arguments {
    /// Parses the command line, or prints the help or version that it asks for.
    pub fn parse(
        words: &[OsString],
        catalogue: &Catalogue,
        locale: Locale,
        out: &mut dyn Write,
    ) -> Result<Option<Arguments>, Failure> {
        let (words, in_full) = help_as_flag(words);
        let flags = GameFlags::of(catalogue, locale);
        let command = match words.get(1).and_then(|first| catalogue.find(first.to_str()?)) {
            Some(program) => for_one_game(program, &flags, locale),
            None => with_tools(catalogue, &flags, in_full, locale),
        };
        let Some(found) = parse_in(command, &words, locale, out)? else { return Ok(None) };
        let refuse = |error| refusal(&error, locale);
        let arguments = Arguments::from_arg_matches(&found).map_err(refuse)?;
        let tool = found.subcommand().map(|_| Tool::from_arg_matches(&found));
        let tool = tool.transpose().map_err(refuse)?;
        let misplaced =
            !arguments.play.is_only_quiet() || flags.given(&found) != FlagValues::default();
        if tool.is_some() && misplaced {
            let cause =
                tr!(locale, "a command's flags go after its name", "命令的选项要写在命令名之后");
            return Err(Failure::Usage(cause));
        }
        let given = flags.given(found.subcommand().map_or(&found, |(_, after)| after));
        Ok(Some(Arguments { tool, given, ..arguments }))
    }

    /// Checks `--lang` and `--color`. A script's output never depends on the terminal,
    /// so `auto` colours only for a person.
    pub fn paint(&self, locale: Locale, typed: bool) -> Result<Paint, Failure> {
        if let Some(name) = &self.lang {
            FlagValue::new("--lang", name, locale).one_of("en, zh", Language::named)?;
        }
        let wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let when = FlagValue::new("--color", self.color.as_deref().unwrap_or("auto"), locale);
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
            _ => play_games(
                &self.play,
                &self.given,
                catalogue,
                tool_names,
                self.lang.is_some(),
                console,
            ),
        };
        result.and(console.flush().or_else(ending))
    }
}

/// The command line that starts with a program's name. Its help lists only that program's flags.
fn for_one_game(program: &dyn AnyGame, flags: &GameFlags, locale: Locale) -> Command {
    let label = program.name();
    let command =
        Arguments::command().arg(version_flag().hide(true)).args(flags.for_program(program));
    let title = format!("qipan {}  {}", label.english, (label.about)(locale));
    localise(command.about(title), locale).help_template("{about}\n\n{all-args}")
}

/// Any other command line. Its help is an overview, unless it is wanted `in_full`.
fn with_tools(catalogue: &Catalogue, flags: &GameFlags, in_full: bool, locale: Locale) -> Command {
    let of_rules = || flags.under_their_games(|flag| flag.scope == Scope::Rules);
    let command = Tool::augment_subcommands(Arguments::command())
        .about(games_page(catalogue, locale))
        .override_usage("qipan [GAME] [OPTIONS]\n       qipan COMMAND ...")
        .args(flags.under_their_games(|_| true))
        .arg(version_flag())
        .mut_subcommand("match", |tool| tool.args(of_rules()))
        .mut_subcommand("tournament", |tool| tool.args(of_rules()))
        .mut_subcommand("replay", |tool| {
            tool.args(flags.under_their_games(|flag| FOR_REPLAY.contains(&flag.name)))
        });
    let brief = !in_full && catalogue.programs.len() > 1;
    let page = brief.then(|| overview(&command, catalogue, locale));
    page.into_iter().fold(localise(command, locale), Command::override_help)
}

fn tool_names() -> Vec<String> {
    let tools = Tool::augment_subcommands(Command::new("qipan"));
    tools.get_subcommands().map(|tool| tool.get_name().to_owned()).collect()
}
