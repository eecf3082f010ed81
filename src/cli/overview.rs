//! `qipan --help`: one window of 80×24 for someone who only wants to play.

use clap::{Arg, Command};

use crate::basics::{Locale, tr};
use crate::console::{Catalogue, ProgramName};
use crate::system::text::pad;

/// The games, the names of their flags, and the names of the `command`'s tools.
pub(super) fn overview(command: &Command, catalogue: &Catalogue, locale: Locale) -> String {
    let mut tools: Vec<&Command> = command.get_subcommands().collect();
    tools.sort_by_key(|tool| tool.get_display_order());
    let tools: Vec<&str> = tools.into_iter().map(Command::get_name).collect();
    tr!(
        locale,
        "{}\nUsage: qipan [GAME] [OPTIONS], as in qipan gomoku --level 5 --play white{}\n\n\
         Options:{}\n\nCommands: {}\n\
         More: qipan help GAME, qipan help COMMAND, or qipan help all",
        "{}\n用法: qipan [游戏] [选项]，例如 qipan gomoku --level 5 --play white{}\n\n\
         选项:{}\n\n命令: {}\n\
         详细说明: qipan help 游戏、qipan help 命令，或 qipan help all",
        about(locale),
        games(catalogue, locale),
        flags_by_game(command, locale),
        tools.join(", ")
    )
}

/// The top of `qipan help all`.
pub(super) fn games_page(catalogue: &Catalogue, locale: Locale) -> String {
    tr!(locale, "{}\n\nGames:{}", "{}\n\n游戏:{}", about(locale), games(catalogue, locale))
}

fn about(locale: Locale) -> String {
    tr!(
        locale,
        "Board games, line by line. With no game named, it opens a menu.",
        "在命令行里下棋。不指定游戏时打开菜单。"
    )
}

fn games(catalogue: &Catalogue, locale: Locale) -> String {
    let games = catalogue.programs.iter().map(|program| program.name());
    let games = games.map(|ProgramName { english: name, about, .. }| (name, about(locale)));
    let resume = (
        "resume",
        tr!(
            locale,
            "Your last unfinished game, or number N of resume --list",
            "继续上次没下完的棋；resume --list 列出全部，resume N 选择一局"
        ),
    );
    let line = |(name, about)| format!("\n  {}  {about}", pad(name, 10));
    games.chain(catalogue.keeps_games.then_some(resume)).map(line).collect()
}

/// A line for each heading that the flags have, in the order in which the headings first come.
fn flags_by_game(command: &Command, locale: Locale) -> String {
    let mut flags: Vec<&Arg> = command.get_arguments().collect();
    flags.sort_by_key(|flag| flag.get_display_order());
    let mut headings: Vec<Option<&str>> = Vec::new();
    for heading in flags.iter().map(|flag| flag.get_help_heading()) {
        if !headings.contains(&heading) {
            headings.push(heading);
        }
    }
    let line = |heading: Option<&str>| {
        let under_it = flags.iter().filter(|flag| flag.get_help_heading() == heading);
        let names = under_it.filter_map(|flag| Some(format!(" --{}", flag.get_long()?)));
        let games = heading.map_or_else(|| tr!(locale, "All games", "所有游戏"), String::from);
        format!("\n  {} {}", pad(&games, 18), names.collect::<String>())
    };
    headings.into_iter().map(line).collect()
}
