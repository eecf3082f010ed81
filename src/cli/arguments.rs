//! Reading the command line. The games' own flags come from their programs, and each tool's from
//! its folder. The rest are declared here.

use std::env;
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use clap::{Command, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::game_flags::{GameFlags, network_help};
use super::help::{
    HelpPage, games_page, help_as_flag, localise, overview, print_page, resume_page, version_flag,
};
use crate::basics::{Language, Locale, tr};
use crate::console::{
    AnyGame, BadFlag, Catalogue, Console, FlagValue, FlagValues, Paint, Scope, is_capable,
};
use crate::tools::course::CourseArgs;
use crate::tools::engines::subcommand::EngineArgs;
use crate::tools::failure::Failure;
use crate::tools::flags::{GameNumberFlag, Jobs, both, refusal, study_jobs_help};
use crate::tools::grading::GradeArgs;
use crate::tools::history::HistoryArgs;
use crate::tools::marking::subcommand::MarkArgs;
use crate::tools::matches::subcommand::MatchArgs;
use crate::tools::matches::tournament::TournamentArgs;
use crate::tools::practice::subcommand::{LearnArgs, PuzzleArgs};
use crate::tools::records::replay::ReplayArgs;
use crate::tools::records::solve::SolveArgs;
use crate::tools::scripts::flags::SuiteArgs;

/// The word that takes the place of a game's name, to go on with an unfinished game.
pub(super) const RESUME: &str = "resume";

/// The games' flags that say how a record is to be shown and judged.
const REPLAY_FLAGS: [&str; 5] = ["style", "numbers", "notation", "marks", "rule"];

#[derive(Parser)]
#[command(
    name = "qipan",
    bin_name = "qipan",
    version,
    disable_version_flag = true,
    args_override_self = true
)]
pub(super) struct Arguments {
    #[command(flatten)]
    pub play: PlayArgs,

    #[arg(long, global = true, value_name = "en|zh", display_order = 90)]
    #[arg(help = both("Language (default: the system's; en if piped)", "语言（默认：终端里跟随系统，否则为 en）"))]
    pub lang: Option<String>,

    #[arg(long, global = true, value_name = "WHEN", display_order = 91)]
    #[arg(help = both("Colour: auto, always or never", "颜色：auto、always 或 never"))]
    color: Option<String>,

    /// `--color`, once it has been checked. `None` stands for `auto`.
    #[arg(skip)]
    paint: Option<Paint>,

    #[arg(skip)]
    pub tool: Option<Tool>,

    /// The games' own flags: those after the tool's name, if there is one.
    #[arg(skip)]
    pub game_flags: FlagValues,
}

// The arguments for playing, apart from the games' own flags.
#[derive(clap::Args, Default, PartialEq)]
#[command(mut_arg("game_number", |flag| flag.requires("load").display_order(81)))]
#[command(mut_arg("jobs", |flag| flag.help(study_jobs_help()).display_order(84)))]
pub(super) struct PlayArgs {
    /// The name of a game, or `resume`.
    #[arg(hide = true)]
    pub game: Option<String>,

    /// The N of `qipan resume N`.
    #[arg(hide = true)]
    pub resume_number: Option<String>,

    /// `qipan resume --list`.
    #[arg(long, hide = true)]
    pub list: bool,

    #[arg(long, value_name = "FILE", display_order = 80)]
    #[arg(help = both("Go on with a saved game or a record", "读取存档或棋谱，接着下"))]
    pub load: Option<PathBuf>,

    #[command(flatten)]
    pub game_number: GameNumberFlag,

    #[arg(long, display_order = 82)]
    #[arg(help = both("No welcome and no boards", "不显示欢迎语和棋盘"))]
    pub quiet: bool,

    #[arg(long, display_order = 83)]
    #[arg(help = both("The first rejected line ends the run", "遇到第一行被拒绝的输入就结束"))]
    pub strict: bool,

    #[command(flatten)]
    pub jobs: Jobs,
}

#[derive(Subcommand)]
pub(super) enum Tool {
    #[command(about = both("Learn Reversi or Gomoku in short lessons", "通过简短的课程学习黑白棋或五子棋"))]
    Learn(LearnArgs),
    #[command(about = both("Solve puzzles that are made on the spot", "做当场生成的练习题"))]
    Puzzle(PuzzleArgs),
    #[command(about = both("Show recorded games move by move", "逐步回放棋谱"))]
    Replay(ReplayArgs),
    #[command(about = both("List your finished games and your score", "列出下完的棋和你的战绩"))]
    History(HistoryArgs),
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
    #[command(about = both("Write a C course's kit: brief, starter and tests", "生成 C 语言课程设计的材料：任务书、起始代码和测试"))]
    Course(CourseArgs),
    #[command(about = both("Grade a class's hand-ins into a workbook", "给全班的作业评分，生成成绩册"))]
    Grade(GradeArgs),
}

impl Arguments {
    /// Parses the command line. `None` means that it asked for help or the version, which has been
    /// printed to `out`.
    pub fn parse(
        words: &[OsString],
        catalogue: &Catalogue,
        locale: Locale,
        out: &mut dyn Write,
    ) -> Result<Option<Arguments>, Failure> {
        let (words, help_page) = help_as_flag(words);
        let game_flags = GameFlags::of(catalogue, locale);
        let first_word = words.get(1).and_then(|word| word.to_str());
        let mut parser = match first_word.and_then(|name| catalogue.find(name)) {
            Some(program) => parser_for_game(program, &game_flags, locale),
            None => parser_with_tools(catalogue, &game_flags, help_page, locale),
        };
        if first_word == Some(RESUME) && catalogue.keeps_games {
            parser = parser.override_help(resume_page(locale));
        }
        let matches = match parser.try_get_matches_from(words) {
            Ok(matches) => matches,
            Err(error) if error.use_stderr() => return Err(refusal(&error, locale)),
            // The parser hands over a page of help as if it were an error.
            Err(page) => {
                print_page(&page.to_string(), out)?;
                return Ok(None);
            }
        };

        let refuse = |error| refusal(&error, locale);
        let mut arguments = Arguments::from_arg_matches(&matches).map_err(refuse)?;
        arguments.game_flags = game_flags.values_in(&matches);
        if let Some((_, after_tool)) = matches.subcommand() {
            if arguments.has_play_flags() {
                let cause = tr!(
                    locale,
                    "a command's flags go after its name",
                    "命令的选项要写在命令名之后"
                );
                return Err(Failure::Usage(cause));
            }
            arguments.tool = Some(Tool::from_arg_matches(&matches).map_err(refuse)?);
            arguments.game_flags = game_flags.values_in(after_tool);
        }
        if let Some(name) = &arguments.lang {
            FlagValue::new("--lang", name, locale).one_of("en, zh", Language::named)?;
        }
        if let Some(when) = &arguments.color {
            arguments.paint = read_color(when, locale)?;
        }
        Ok(Some(arguments))
    }

    /// Whether any argument for playing is given. `--quiet` does not count, since `replay` has it.
    fn has_play_flags(&self) -> bool {
        let only_quiet = PlayArgs { quiet: self.play.quiet, ..PlayArgs::default() };
        self.play != only_quiet || self.game_flags != FlagValues::default()
    }

    /// Gives a new console its `--color`, `--quiet` and `--strict`.
    pub fn set_up(&self, mut console: Console) -> Console {
        // A script's output never depends on the terminal, so `auto` colours only for a person.
        let no_color = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        console.paint = match self.paint {
            Some(paint) => paint,
            None if console.at_terminal() && !no_color && is_capable() => Paint::Coloured,
            None => Paint::Plain,
        };
        console.quiet = self.play.quiet;
        console.strict = self.play.strict;
        console
    }
}

/// The value of `--color`, with `None` for `auto`.
fn read_color(when: &str, locale: Locale) -> Result<Option<Paint>, BadFlag> {
    FlagValue::new("--color", when, locale).one_of("auto, always, never", |when| match when {
        "auto" => Some(None),
        "always" => Some(Some(Paint::Coloured)),
        "never" => Some(Some(Paint::Plain)),
        _ => None,
    })
}

/// The parser for a command line that starts with a game's name. Its help lists only that game's
/// flags.
fn parser_for_game(program: &dyn AnyGame, flags: &GameFlags, locale: Locale) -> Command {
    let name = program.name();
    let parser = Arguments::command()
        .about(format!("qipan {}  {}", name.english, (name.about)(locale)))
        .arg(version_flag().hide(true))
        .args(flags.for_program(program));
    let network = network_help(locale);
    localise(parser, locale).help_template(format!("{{about}}\n{network}\n{{options}}"))
}

/// The parser for any other command line.
fn parser_with_tools(
    catalogue: &Catalogue,
    flags: &GameFlags,
    help_page: HelpPage,
    locale: Locale,
) -> Command {
    let rule_flags = flags.under_their_games(|flag| flag.scope == Scope::Rules);
    let replay_flags = flags.under_their_games(|flag| REPLAY_FLAGS.contains(&flag.name));
    let display_flags = flags.under_their_games(|flag| flag.scope == Scope::Display);
    let parser = Tool::augment_subcommands(Arguments::command())
        .about(games_page(catalogue, locale))
        .override_usage("qipan [GAME] [OPTIONS]\n       qipan COMMAND ...")
        .args(flags.under_their_games(|_| true))
        .arg(version_flag())
        .mut_subcommand("learn", |tool| tool.args(&display_flags))
        .mut_subcommand("puzzle", |tool| tool.args(&display_flags))
        .mut_subcommand("match", |tool| tool.args(&rule_flags))
        .mut_subcommand("tournament", |tool| tool.args(&rule_flags))
        .mut_subcommand("history", |tool| tool.args(&replay_flags))
        .mut_subcommand("replay", |tool| tool.args(replay_flags));
    if help_page == HelpPage::Full || catalogue.programs.len() == 1 {
        return localise(parser, locale);
    }
    let page = overview(&parser, catalogue, locale);
    localise(parser, locale).override_help(page)
}

pub(super) fn tool_names() -> Vec<String> {
    let tools = Tool::augment_subcommands(Command::new("qipan"));
    tools.get_subcommands().map(|tool| tool.get_name().to_owned()).collect()
}

/// The language of the run. It is read before the other flags, so that they can be refused in it.
/// The system's language counts only for a person, so that a script prints the same everywhere.
pub(super) fn chosen_locale(words: &[OsString], at_terminal: bool) -> Locale {
    let mut language = language_flag(words);
    if language.is_none() && at_terminal {
        language = system_language().and_then(|name| Language::named(&name));
    }
    Locale { language: language.unwrap_or_default(), ..Locale::default() }
}

/// The language of the last `--lang NAME` or `--lang=NAME` that names one.
fn language_flag(words: &[OsString]) -> Option<Language> {
    let mut language = None;
    let mut follows_flag = false;
    for word in words {
        let word = word.to_string_lossy();
        let name = if follows_flag { Some(&*word) } else { word.strip_prefix("--lang=") };
        if let Some(named) = name.and_then(Language::named) {
            language = Some(named);
        }
        follows_flag = word == "--lang";
    }
    language
}

/// The system's name for its language, such as `zh_CN.UTF-8`.
fn system_language() -> Option<String> {
    for variable in ["LC_ALL", "LC_MESSAGES", "LANG"] {
        let value = env::var(variable).unwrap_or_default();
        if !value.is_empty() {
            return Some(value);
        }
    }
    #[cfg(windows)]
    return sys_locale::get_locale();
    #[cfg(not(windows))]
    return None;
}
