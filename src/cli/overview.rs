//! `qipan --help`: one window of 80×24 for someone who only wants to play.

use clap::{Arg, Command};

use crate::basics::{Locale, pad, tr};
use crate::console::{Catalogue, Label};

/// The games, the names of their flags, and the names of the `command`'s tools.
pub(super) fn overview(command: &Command, catalogue: &Catalogue, locale: Locale) -> String {
    let tools: Vec<&str> = command.get_subcommands().map(Command::get_name).collect();
    tr!(
        locale,
        "{}\nUsage: qipan [GAME] [OPTIONS], as in qipan gomoku --level 5 --play white{}\n\n\
         Options:{}\n\nCommands: {}\n\
         qipan help NAME explains one game's options, or a command; qipan help all, all.",
        "{}\n用法: qipan [游戏] [选项]，例如 qipan gomoku --level 5 --play white{}\n\n\
         选项:{}\n\n命令: {}\n\
         用“qipan help 名称”查看某个游戏的选项或某个命令，用“qipan help all”查看全部。",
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
    let games = catalogue.programs.iter().map(|program| program.label());
    let games = games.map(|Label { name, about, .. }| (name, about(locale)));
    let resume = ("resume", tr!(locale, "Your unfinished game", "继续没下完的棋"));
    let line = |(name, about)| format!("\n  {}  {about}", pad(name, 10));
    games.chain(catalogue.resumes.then_some(resume)).map(line).collect()
}

/// A line for each heading that the flags have, in the order in which the headings first come.
fn flags_by_game(command: &Command, locale: Locale) -> String {
    let flags: Vec<&Arg> = command.get_arguments().filter(|flag| !flag.is_positional()).collect();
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
