//! `--help`, and the parser's own errors, in both languages.

use std::ffi::OsString;
use std::io::Write;

use clap::builder::StyledStr;
use clap::{Arg, ArgAction, ArgMatches, Command};
use unicode_width::UnicodeWidthStr;

use crate::basics::{Language, Locale, tr};
use crate::console::Window;
use crate::system::text::{pad, wrap};
use crate::tools::failure::Failure;
use crate::tools::flags::{both, refusal};

/// Lets `qipan help` and `qipan help NAME` mean what a newcomer hopes. Also gives whether that
/// name is `all`.
pub(super) fn help_as_flag(words: &[OsString]) -> (Vec<OsString>, bool) {
    let mut words = words.to_vec();
    if !words.get(1).is_some_and(|first| ["help", "帮助", "/?"].iter().any(|name| first == name))
    {
        return (words, false);
    }
    let all = words.get(2).is_some_and(|name| name == "all");
    words.drain(1..2 + usize::from(all));
    words.push("--help".into());
    (words, all)
}

/// Parses the command line, or prints the help or version that it asks for.
pub(super) fn parse_in(
    command: Command,
    words: &[OsString],
    locale: Locale,
    out: &mut dyn Write,
) -> Result<Option<ArgMatches>, Failure> {
    match command.try_get_matches_from(words) {
        Ok(found) => Ok(Some(found)),
        Err(error) if error.use_stderr() => Err(refusal(&error, locale)),
        Err(page) => {
            page.to_string().lines().try_for_each(|line| writeln!(out, "{}", fitted(line)))?;
            Ok(None)
        }
    }
}

/// A line of help, with its last column broken to fit the usual window.
fn fitted(line: &str) -> String {
    let (names, text) = line.split_at(line.rfind("  ").map_or(0, |gap| gap + 2));
    let room = Window::USUAL.columns.saturating_sub(names.width());
    names.to_owned() + &wrap(text, room).replace('\n', &format!("\n{}", pad("", names.width())))
}

pub(super) fn version_flag() -> Arg {
    switch("version", 'V', ArgAction::Version, both("Show the version", "显示版本"))
        .display_order(99)
}

fn switch(name: &'static str, letter: char, action: ArgAction, help: String) -> Arg {
    Arg::new(name).long(name).short(letter).action(action).help(help)
}

/// The command with its help in one language.
pub(super) fn localise(command: Command, locale: Locale) -> Command {
    let pick = |text: Option<&StyledStr>| {
        let text = text.map(StyledStr::to_string).unwrap_or_default();
        let (english, chinese) = text.split_once('\0').unwrap_or((&text, &text));
        (if locale.language == Language::Chinese { chinese } else { english }).to_owned()
    };
    let about = pick(command.get_about());
    let names: Vec<String> =
        command.get_subcommands().map(|tool| tool.get_name().to_owned()).collect();
    let command = command
        .about(about)
        .help_template(tr!(
            locale,
            "{{about}}\n\nUsage: {{usage}}\n\n{{all-args}}",
            "{{about}}\n\n用法: {{usage}}\n\n{{all-args}}"
        ))
        .subcommand_help_heading(tr!(locale, "Commands", "命令"))
        .disable_help_subcommand(true)
        .disable_help_flag(true)
        .arg(switch("help", 'h', ArgAction::Help, String::new()).hide(true))
        .mut_args(|arg| {
            let heading = match arg.get_help_heading() {
                Some(games) => games.to_owned(),
                None if arg.is_positional() => tr!(locale, "Arguments", "参数"),
                None => tr!(locale, "Options", "选项"),
            };
            let help = pick(arg.get_help());
            arg.help(help).help_heading(heading)
        });
    names
        .iter()
        .fold(command, |command, name| command.mut_subcommand(name, |tool| localise(tool, locale)))
}
