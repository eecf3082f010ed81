//! `--help`, and the parser's own errors, in both languages.

use std::ffi::OsString;
use std::io::Write;

use clap::builder::StyledStr;
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command, CommandFactory, FromArgMatches};

use super::{Cli, Failure};
use crate::console::words::{Lang, Voice, did_you_mean, escape, tr};

/// A line of `--help` in both languages. [`localise`] keeps one of them.
pub(super) fn both(english: &str, chinese: &str) -> String {
    format!("{english}\0{chinese}")
}

/// Parses the command line, or prints the help or version that it asks for.
pub(super) fn parse(
    arguments: &[OsString],
    voice: Voice,
    out: &mut dyn Write,
) -> Result<Option<Cli>, Failure> {
    let version = switch("version", 'V', ArgAction::Version, both("Show the version", "显示版本"));
    let command = localise(Cli::command().disable_version_flag(true).arg(version), voice);
    // `qipan help` means what a newcomer hopes.
    let as_flag = |(at, word): (usize, &OsString)| {
        if at == 1 && word == "help" { "--help".into() } else { word.clone() }
    };
    match command
        .try_get_matches_from(arguments.iter().enumerate().map(as_flag))
        .and_then(|found| Cli::from_arg_matches(&found))
    {
        Ok(cli) => Ok(Some(cli)),
        Err(error) if error.use_stderr() => Err(Failure::Usage(refusal(&error, voice))),
        Err(page) => Ok(write!(out, "{page}").map(|()| None)?),
    }
}

fn switch(name: &'static str, letter: char, action: ArgAction, help: String) -> Arg {
    Arg::new(name).long(name).short(letter).action(action).help(help)
}

fn localise(command: Command, voice: Voice) -> Command {
    let pick = |text: Option<&StyledStr>| {
        let text = text.map(StyledStr::to_string).unwrap_or_default();
        let (english, chinese) = text.split_once('\0').unwrap_or((&text, &text));
        (if voice.lang == Lang::Chinese { chinese } else { english }).to_owned()
    };
    let about = pick(command.get_about());
    let names: Vec<String> =
        command.get_subcommands().map(|tool| tool.get_name().to_owned()).collect();
    let command = command
        .about(about)
        .help_template(tr!(
            voice,
            "{{about}}\n\nUsage: {{usage}}\n\n{{all-args}}",
            "{{about}}\n\n用法: {{usage}}\n\n{{all-args}}"
        ))
        .subcommand_help_heading(tr!(voice, "Commands", "命令"))
        .disable_help_subcommand(true)
        .disable_help_flag(true)
        .arg(switch("help", 'h', ArgAction::Help, both("Show this help", "显示帮助")))
        .mut_args(|arg| {
            let heading = if arg.is_positional() {
                tr!(voice, "Arguments", "参数")
            } else {
                tr!(voice, "Options", "选项")
            };
            let help = pick(arg.get_help());
            arg.help(help).help_heading(heading)
        });
    names
        .iter()
        .fold(command, |command, name| command.mut_subcommand(name, |tool| localise(tool, voice)))
}

fn refusal(error: &clap::Error, voice: Voice) -> String {
    let part = |kind| error.get(kind).map(|value| escape(&value.to_string())).unwrap_or_default();
    let (flag, other) = (part(ContextKind::InvalidArg), part(ContextKind::PriorArg));
    let cause = match error.kind() {
        ErrorKind::UnknownArgument => {
            tr!(voice, "unexpected argument {flag}", "无法识别的参数 {flag}")
        }
        ErrorKind::InvalidValue => tr!(voice, "{flag} needs a value", "{flag} 缺少取值"),
        ErrorKind::TooManyValues => tr!(voice, "{flag} takes no value", "{flag} 不需要取值"),
        ErrorKind::MissingRequiredArgument => tr!(voice, "{flag} is needed", "缺少 {flag}"),
        ErrorKind::ArgumentConflict if flag == other => {
            tr!(voice, "{flag} is given twice", "{flag} 出现了两次")
        }
        ErrorKind::ArgumentConflict => {
            tr!(voice, "{flag} cannot go with {other}", "{flag} 不能和 {other} 一起使用")
        }
        ErrorKind::InvalidUtf8 => {
            tr!(voice, "an argument is not valid text", "有一个参数不是有效的文字")
        }
        kind => tr!(voice, "{kind}", "参数有误：{kind}"),
    };
    let advice = match part(ContextKind::SuggestedArg) {
        nearest if nearest.is_empty() => tr!(voice, "see --help", "请查看 --help"),
        nearest => did_you_mean(&nearest, voice),
    };
    tr!(voice, "{cause}; {advice}", "{cause}；{advice}")
}
