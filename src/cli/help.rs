//! `--help`, in both languages.

use std::ffi::OsString;
use std::io::{self, Write};

use clap::builder::StyledStr;
use clap::{Arg, ArgAction, Command};

use crate::basics::{Locale, tr};
use crate::console::{Catalogue, Window};
use crate::system::text::{pad, width, wrap};
use crate::tools::flags::{both, in_one_language};

/// Which page `--help` gives when no game or tool is named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HelpPage {
    Overview,
    /// The page of `qipan help all`.
    Full,
}

/// Rewrites `qipan help` and `qipan help NAME` as `qipan --help` and `qipan NAME --help`.
pub(super) fn help_as_flag(words: &[OsString]) -> (Vec<OsString>, HelpPage) {
    let mut words = words.to_vec();
    let mut page = HelpPage::Overview;
    let first_word = words.get(1).and_then(|word| word.to_str());
    if matches!(first_word, Some("help" | "帮助" | "/?")) {
        words.remove(1);
        if words.get(1).is_some_and(|name| name == "all") {
            words.remove(1);
            page = HelpPage::Full;
        }
        words.push("--help".into());
    }
    (words, page)
}

/// Prints a page of help, with the last column of each line wrapped to fit the usual window.
pub(super) fn print_page(page: &str, out: &mut dyn Write) -> io::Result<()> {
    for line in page.lines() {
        // The description starts after the last gap of two spaces.
        let start = match line.rfind("  ") {
            Some(gap) => gap + 2,
            None => 0,
        };
        let (names, description) = line.split_at(start);
        let wrapped = wrap(description, Window::USUAL.columns.saturating_sub(width(names)));
        let new_line = format!("\n{}", " ".repeat(width(names)));
        writeln!(out, "{names}{}", wrapped.replace('\n', &new_line))?;
    }
    Ok(())
}

pub(super) fn version_flag() -> Arg {
    Arg::new("version")
        .long("version")
        .short('V')
        .action(ArgAction::Version)
        .help(both("Show the version", "显示版本"))
        .display_order(99)
}

/// Puts the help of a command, of its flags and of its subcommands into one language.
pub(super) fn localise(command: Command, locale: Locale) -> Command {
    let about = translate(command.get_about(), locale);
    let template = tr!(
        locale,
        "{{about}}\n\nUsage: {{usage}}\n\n{{all-args}}",
        "{{about}}\n\n用法: {{usage}}\n\n{{all-args}}"
    );
    // The parser's own `--help` would list itself, in English.
    let help_flag = Arg::new("help").long("help").short('h').action(ArgAction::Help).hide(true);
    let mut command = command
        .about(about)
        .help_template(template)
        .subcommand_help_heading(tr!(locale, "Commands", "命令"))
        .disable_help_subcommand(true)
        .disable_help_flag(true)
        .arg(help_flag)
        .mut_args(|flag| localise_flag(flag, locale));

    let names: Vec<String> =
        command.get_subcommands().map(|tool| tool.get_name().to_owned()).collect();
    for name in names {
        command = command.mut_subcommand(name, |tool| localise(tool, locale));
    }
    command
}

fn localise_flag(flag: Arg, locale: Locale) -> Arg {
    let heading = match flag.get_help_heading() {
        Some(games) => games.to_owned(),
        None if flag.is_positional() => tr!(locale, "Arguments", "参数"),
        None => tr!(locale, "Options", "选项"),
    };
    let help = translate(flag.get_help(), locale);
    flag.help(help).help_heading(heading)
}

fn translate(text: Option<&StyledStr>, locale: Locale) -> String {
    match text {
        Some(text) => in_one_language(&text.to_string(), locale),
        None => String::new(),
    }
}

/// `qipan --help`: one window of 80×24 for someone who only wants to play. It has the games, the
/// names of their flags, and the names of the tools.
pub(super) fn overview(command: &Command, catalogue: &Catalogue, locale: Locale) -> String {
    let mut tools: Vec<&Command> = command.get_subcommands().collect();
    tools.sort_by_key(|tool| tool.get_display_order());
    let tool_names: Vec<&str> = tools.into_iter().map(Command::get_name).collect();
    tr!(
        locale,
        "{}\nUsage: qipan [GAME] [OPTIONS], as in qipan gomoku --level 5 --play white{}\n\
         Options:{}\nCommands:  {}\n\
         More: qipan help GAME, COMMAND or all. For a C course: qipan course GAME FOLDER",
        "{}\n用法: qipan [游戏] [选项]，例如 qipan gomoku --level 5 --play white{}\n\
         选项:{}\n命令:  {}\n\
         详细说明: qipan help 游戏、命令或 all；课程设计: qipan course 游戏 文件夹",
        about(locale),
        list_games(catalogue, locale),
        flags_by_game(command, locale),
        tool_names.join(", ")
    )
}

/// The top of `qipan help all`.
pub(super) fn games_page(catalogue: &Catalogue, locale: Locale) -> String {
    tr!(locale, "{}\n\nGames:{}", "{}\n\n游戏:{}", about(locale), list_games(catalogue, locale))
}

/// `qipan help resume`.
pub(super) fn resume_page(locale: Locale) -> String {
    tr!(
        locale,
        "qipan resume         Go on with your last unfinished game\n\
         qipan resume --list  List your unfinished games\n\
         qipan resume N       Go on with game N of that list\n\
         A game's own options, such as --level, replace those that it was played with.",
        "qipan resume         继续上次没下完的棋\n\
         qipan resume --list  列出所有没下完的棋\n\
         qipan resume N       继续列表中的第 N 局\n\
         可以再加上 --level 等游戏选项，改变这局棋原来的设置。"
    )
}

fn about(locale: Locale) -> String {
    tr!(
        locale,
        "Board games, line by line. With no game named, it opens a menu.",
        "在命令行里下棋。不指定游戏时打开菜单。"
    )
}

/// A line for each game, and one for `resume`. Each starts with a line break.
fn list_games(catalogue: &Catalogue, locale: Locale) -> String {
    const NAME_WIDTH: usize = 10;
    let mut list = String::new();
    for program in catalogue.programs.iter() {
        let name = program.name();
        list += &format!("\n  {}  {}", pad(name.english, NAME_WIDTH), (name.about)(locale));
    }
    if catalogue.keeps_games {
        let about = tr!(
            locale,
            "Your last unfinished game, or number N of resume --list",
            "继续上次没下完的棋；resume --list 列出全部，resume N 选择一局"
        );
        list += &format!("\n  {}  {about}", pad("resume", NAME_WIDTH));
    }
    list
}

/// A line for each heading that the flags have, in the order in which the headings first come.
/// A heading names the games that have the flag, and a flag of all games has none.
fn flags_by_game(command: &Command, locale: Locale) -> String {
    const HEADING_WIDTH: usize = 18;
    let mut flags: Vec<&Arg> = command.get_arguments().collect();
    flags.retain(|flag| !flag.is_hide_set());
    flags.sort_by_key(|flag| flag.get_display_order());
    let mut headings = Vec::new();
    for flag in &flags {
        if !headings.contains(&flag.get_help_heading()) {
            headings.push(flag.get_help_heading());
        }
    }

    let all_games = tr!(locale, "All games", "所有游戏");
    let mut lines = String::new();
    for heading in headings {
        lines += &format!("\n  {} ", pad(heading.unwrap_or(&all_games), HEADING_WIDTH));
        for flag in &flags {
            if flag.get_help_heading() == heading {
                if let Some(name) = flag.get_long() {
                    lines += &format!(" --{name}");
                }
            }
        }
    }
    lines
}
