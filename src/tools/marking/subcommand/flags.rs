//! The flags that describe one program, from the command line or from its `.flags` file.

use std::path::{Path, PathBuf};

use clap::{Args, Command, FromArgMatches};

use crate::basics::{Locale, Say, on_line, tr};
use crate::console::{BadFlag, FlagValue};
use crate::system::file::{self, cannot_read};
use crate::system::process::split_command;
use crate::system::text::file_name;
use crate::tools::failure::Failure;
use crate::tools::flags::{both, refusal};
use crate::tools::marking::{Notation, Request};

const LARGEST_FILE: u64 = 64 << 10;

#[derive(Args)]
pub(super) struct ProgramFlags {
    #[arg(long, value_name = "LINE", allow_hyphen_values = true)]
    #[arg(help = both(
        "A line to type before the first move; it may be repeated, or empty",
        "开局前要输入的一行；可以重复，也可以为空",
    ))]
    start: Vec<String>,

    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both("The board's size (default: read from the screen)", "棋盘大小（默认：从屏幕上读出）"))]
    size: Option<String>,

    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(help = both(
        "How row 3, column 5 is typed, with \\n for Enter (default: found by trying)",
        "第 3 行第 5 列怎样输入，回车写作 \\n（默认：自动尝试）",
    ))]
    square: Option<String>,

    #[arg(long, value_name = "LINE", allow_hyphen_values = true)]
    #[arg(help = both("How a pass is typed (default: found by trying)", "停着怎样输入（默认：自动尝试）"))]
    pass: Option<String>,

    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(help = both("Time for the test games (default: 20 on Linux, otherwise 120)", "用于测试对局的时间（默认：Linux 上 20，其他系统 120）"))]
    time: Option<String>,

    #[arg(long)]
    #[arg(help = both("Run it on pipes, if it cannot be read on a terminal", "通过管道运行程序，用于在终端上读不出棋盘的情况"))]
    pipes: bool,
}

impl ProgramFlags {
    /// Puts the flags that were given in place of what `request` holds.
    pub fn apply(&self, request: &mut Request) -> Result<(), BadFlag> {
        let (locale, sizes, hints) = (request.locale, request.kind.sizes(), &mut request.hints);
        if !self.start.is_empty() {
            hints.start = self.start.clone();
        }
        if let Some(size) = &self.size {
            hints.size = Some(FlagValue::new("--size", size, locale).number(sizes.clone())? as u8);
        }
        if let Some(text) = &self.square {
            let example = text.replace("\\n", "\n");
            let is_square =
                sizes.into_iter().any(|size| !Notation::like(&example, size as u8).is_empty());
            let takes = tr!(
                locale,
                "row 3, column 5 as it is typed, such as 3e, E3 or \"2 4\"",
                "第 3 行第 5 列的输入方式，例如 3e、E3 或 \"2 4\""
            );
            FlagValue::new("--square", text, locale).read(&takes, |_| is_square.then_some(()))?;
            hints.square = Some(example);
        }
        if let Some(line) = &self.pass {
            hints.pass = Some(line.replace("\\n", "\n"));
        }
        hints.pipes |= self.pipes;
        if let Some(time) = &self.time {
            request.time = FlagValue::new("--time", time, locale).seconds()?;
        }
        Ok(())
    }
}

/// `request`, changed by the settings file of the program at `path` if it has one:
/// `alice.flags` beside `alice.c` or `alice/`.
pub(super) fn with_settings(path: &Path, request: &Request) -> Result<Request, String> {
    let (mut request, locale) = (request.clone(), request.locale);
    let mut whole = path.components().as_path().as_os_str().to_owned();
    whole.push(".flags");
    let short = (!path.is_dir()).then(|| path.with_extension("flags"));
    if let Some(file) = [PathBuf::from(whole)].into_iter().chain(short).find(|file| file.exists()) {
        let text = file::read_text(&file, LARGEST_FILE)
            .map_err(|bad| cannot_read(&file, &bad.say(locale), locale))?;
        let flags = read_flags(&text, locale).and_then(|flags| Ok(flags.apply(&mut request)?));
        if let Err(Failure::Usage(cause)) = flags {
            return Err(tr!(locale, "{}: {cause}", "{}：{cause}", file_name(&file)));
        }
    }
    Ok(request)
}

fn read_flags(text: &str, locale: Locale) -> Result<ProgramFlags, Failure> {
    let mut words = Vec::new();
    for (nth, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().starts_with('#')) {
        let open = || {
            on_line(nth + 1, &tr!(locale, "a quotation mark is left open", "引号没有配对"), locale)
        };
        words.extend(split_command(line).ok_or_else(|| Failure::Usage(open()))?);
    }
    let command = Command::new("mark").no_binary_name(true).disable_help_flag(true);
    let found = ProgramFlags::augment_args(command).try_get_matches_from(words);
    found
        .and_then(|found| ProgramFlags::from_arg_matches(&found))
        .map_err(|bad| refusal(&bad, locale))
}
