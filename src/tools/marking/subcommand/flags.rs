//! The flags that describe one program, from the command line or from its `.flags` file.

use std::path::{Path, PathBuf};

use clap::{Args, Command, FromArgMatches};

use crate::basics::{Say, on_line, tr};
use crate::console::{BadFlag, FlagValue};
use crate::system::file::cannot_read;
use crate::system::process::split_command;
use crate::system::text::file_name;
use crate::tools::failure::Failure;
use crate::tools::flags::{both, refusal};
use crate::tools::marking::drive::Notation;
use crate::tools::marking::hand_in::HandedEntry;
use crate::tools::marking::mark::MarkSettings;
use crate::tools::marking::rules::MarkedGame;

/// The most bytes in a `.flags` file.
const LARGEST_FILE: u64 = 64 << 10;

#[derive(Args)]
pub(crate) struct ProgramFlags {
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
    #[arg(help = both("Time for each check; one that is cut short is unknown (default: 3600)", "每项检查的时限，没做完的检查记为无法判断（默认：3600）"))]
    time: Option<String>,

    #[arg(long)]
    #[arg(help = both("Run it on pipes, if it cannot be read on a terminal", "通过管道运行程序，用于在终端上读不出棋盘的情况"))]
    pipes: bool,
}

impl ProgramFlags {
    /// Puts the flags that were given in place of what `settings` holds.
    pub fn apply(&self, settings: &mut MarkSettings) -> Result<(), BadFlag> {
        let locale = settings.locale;
        let hints = &mut settings.hints;
        if !self.start.is_empty() {
            hints.start = self.start.clone();
        }
        if let Some(text) = &self.size {
            let size = FlagValue::new("--size", text, locale).number(settings.kind.sizes())?;
            hints.size = Some(size as u8);
        }
        if let Some(text) = &self.square {
            let takes = tr!(
                locale,
                "row 3, column 5 as it is typed, such as 3e, E3 or \"2 4\"",
                "第 3 行第 5 列的输入方式，例如 3e、E3 或 \"2 4\""
            );
            let value = FlagValue::new("--square", text, locale);
            hints.square = Some(value.read(&takes, |_| example_square(text, settings.kind))?);
        }
        if let Some(line) = &self.pass {
            hints.pass = Some(line.replace("\\n", "\n"));
        }
        if self.pipes {
            hints.pipes = true;
        }
        if let Some(text) = &self.time {
            settings.time = Some(FlagValue::new("--time", text, locale).seconds()?);
        }
        Ok(())
    }
}

/// The value of `--square` as it is to be typed, if it can mean row 3, column 5 on some board.
fn example_square(text: &str, kind: MarkedGame) -> Option<String> {
    let example = text.replace("\\n", "\n");
    for size in kind.sizes() {
        if !Notation::from_example(&example, size as u8).is_empty() {
            return Some(example);
        }
    }
    None
}

/// `settings`, changed by the `.flags` file of the program at `path` if it has one.
pub(super) fn with_flags_file(
    path: &Path,
    settings: &MarkSettings,
) -> Result<MarkSettings, String> {
    let locale = settings.locale;
    let Some(flags_file) = find_flags_file(path) else { return Ok(settings.clone()) };
    let entry = HandedEntry::at(&flags_file)
        .map_err(|error| cannot_read(&flags_file, &error.say(locale), locale))?;
    with_flags_entry(Some(&entry), settings)
}

/// `settings`, changed by a `.flags` file if there is one. It may lie in a zip.
pub(crate) fn with_flags_entry(
    entry: Option<&HandedEntry>,
    settings: &MarkSettings,
) -> Result<MarkSettings, String> {
    let mut settings = settings.clone();
    let locale = settings.locale;
    let Some(entry) = entry else { return Ok(settings) };
    let name = Path::new(&entry.name);
    let text =
        entry.read_text(LARGEST_FILE).map_err(|why| cannot_read(name, &why.say(locale), locale))?;
    if let Err(Failure::Usage(cause)) = apply_flags_text(&text, &mut settings) {
        return Err(tr!(locale, "{}: {cause}", "{}：{cause}", file_name(name)));
    }
    Ok(settings)
}

/// `alice.flags` beside `alice/`. Beside `alice.c`, it is `alice.c.flags` or else `alice.flags`.
fn find_flags_file(program: &Path) -> Option<PathBuf> {
    // Going through the components drops a folder's last `/`.
    let mut whole_name = program.components().as_path().as_os_str().to_owned();
    whole_name.push(".flags");
    let mut candidates = vec![PathBuf::from(whole_name)];
    if !program.is_dir() {
        candidates.push(program.with_extension("flags"));
    }
    candidates.into_iter().find(|candidate| candidate.exists())
}

/// Reads the text of a `.flags` file as a command line, and applies its flags.
fn apply_flags_text(text: &str, settings: &mut MarkSettings) -> Result<(), Failure> {
    let locale = settings.locale;
    let mut words = Vec::new();
    for (index, line) in text.lines().enumerate() {
        if line.trim().starts_with('#') {
            continue;
        }
        let Some(line_words) = split_command(line) else {
            let cause = tr!(locale, "a quotation mark is left open", "引号没有配对");
            return Err(Failure::Usage(on_line(index + 1, &cause, locale)));
        };
        words.extend(line_words);
    }

    let refused = |error: clap::Error| refusal(&error, locale);
    let command = Command::new("mark").no_binary_name(true).disable_help_flag(true);
    let matches =
        ProgramFlags::augment_args(command).try_get_matches_from(words).map_err(refused)?;
    let flags = ProgramFlags::from_arg_matches(&matches).map_err(refused)?;
    flags.apply(settings)?;
    Ok(())
}
