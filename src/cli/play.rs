//! From the flags to the first thing that a run does: the menu, a game or a file.

use std::path::{Path, PathBuf};

use crate::basics::{Locale, Say, Seed, did_you_mean, tr};
use crate::console::{
    BadFlag, Catalogue, Console, FlagValue, FlagValues, Next, nothing_to_resume, open_game,
    optional, run_games,
};
use crate::system::text::file_name;
use crate::tools::failure::{Failure, ending};
use crate::tools::flags::both;

#[derive(clap::Args, Default, PartialEq)]
pub(crate) struct PlayArgs {
    #[arg(hide = true)]
    game: Option<String>,
    /// The N of `qipan resume N`.
    #[arg(hide = true)]
    kept: Option<String>,
    #[arg(long, hide = true)]
    list: bool,
    #[arg(long, value_name = "FILE", display_order = 80)]
    #[arg(help = both("Go on with a saved game or a record", "读取存档或棋谱，接着下"))]
    load: Option<PathBuf>,

    #[arg(long = "game", value_name = "N", requires = "load", allow_negative_numbers = true)]
    #[arg(display_order = 81, help = both("Which game of that file", "读取该文件里的第几局"))]
    number: Option<String>,

    #[arg(long, display_order = 83)]
    #[arg(help = both("The first rejected line ends the run", "遇到第一行被拒绝的输入就结束"))]
    pub strict: bool,

    #[arg(long, display_order = 82)]
    #[arg(help = both("No welcome and no boards", "不显示欢迎语和棋盘"))]
    pub quiet: bool,
}

impl PlayArgs {
    pub fn is_only_quiet(&self) -> bool {
        *self == PlayArgs { quiet: self.quiet, ..PlayArgs::default() }
    }
}

/// `tools` gives the other first words that a mistyped game may have been meant for.
pub(crate) fn play_games(
    args: &PlayArgs,
    given: &FlagValues,
    catalogue: &Catalogue,
    tools: fn() -> Vec<String>,
    language_is_given: bool,
    console: &mut Console,
) -> Result<(), Failure> {
    let is_known = |name: &&str| is_resume(name) || catalogue.find(name).is_some();
    if let Some(name) = args.game.as_deref().filter(|name| !is_known(name)) {
        return Err(Failure::Usage(not_a_game(name, catalogue, &tools(), console.locale)));
    }
    check_resume_words(args, console.locale).map_err(Failure::Usage)?;
    if args.list || args.kept.as_deref() == Some("list") {
        console.say(catalogue.list_unfinished(console.locale));
        if !catalogue.kept_files().is_empty() {
            console.say(tr!(
                console.locale,
                "qipan resume N goes on with game N.",
                "用 qipan resume 编号 继续那一局。"
            ));
        }
        return Ok(());
    }
    let seed = given
        .text("seed")
        .map(|text| FlagValue::new("--seed", text, console.locale).seed())
        .transpose()?;
    console.seed_is_fresh = seed.is_none() && console.at_terminal();
    console.next_seed =
        if console.seed_is_fresh { Seed::fresh() } else { seed.unwrap_or_default() };
    let number = game_number(&args.number, console.locale)?;
    let first = first_game(args, number, given, catalogue, console).map_err(Failure::Usage)?;
    if let (Some(Next::Play(_, Some(slot))), false) = (&first, language_is_given) {
        console.locale.language = slot.language().unwrap_or(console.locale.language);
    }
    ending(run_games(console, catalogue, first, given))?;
    // Nothing that `--strict` is asked to check may pass unchecked.
    let unreached = (args.strict && !console.at_terminal()).then(|| console.unreached_expect());
    unreached.flatten().map_or(Ok(()), |cause| Err(Failure::Check(cause)))
}

/// Refuses a number or `--list` after anything but `resume`.
fn check_resume_words(args: &PlayArgs, locale: Locale) -> Result<(), String> {
    if args.game.as_deref().is_some_and(is_resume) && args.load.is_none() {
        Ok(())
    } else if let Some(word) = &args.kept {
        Err(tr!(locale, "unexpected argument {}", "多了一个参数{}", locale.quote(word)))
    } else if args.list {
        Err(tr!(locale, "--list is for qipan resume", "--list 只用于 qipan resume"))
    } else {
        Ok(())
    }
}

/// The value of `--game`.
pub(crate) fn game_number(text: &Option<String>, locale: Locale) -> Result<Option<usize>, BadFlag> {
    let takes = tr!(locale, "a game's number, from 1", "对局的序号（从 1 开始）");
    let read = |text: &str| text.parse().ok().filter(|&number| number > 0);
    optional("--game", text, locale, |value| value.read(&takes, read))
}

/// The game that the command line asks for, or `None` for the menu.
fn first_game(
    args: &PlayArgs,
    number: Option<usize>,
    given: &FlagValues,
    catalogue: &Catalogue,
    console: &mut Console,
) -> Result<Option<Next>, String> {
    let locale = console.locale;
    let resuming = args.game.as_deref().is_some_and(is_resume);
    let program = match (&args.game, &catalogue.programs[..]) {
        (Some(name), _) if !resuming => catalogue.find(name),
        (None, [only]) => Some(only.as_ref()),
        _ => catalogue.check(given, locale).map(|()| None)?,
    };
    let asked = program.map(|program| catalogue.start(program, given, locale)).transpose()?;

    let (mut game, slot) = if let Some(path) = &args.load {
        let (game, words) = open_game(path, number, asked.as_deref(), catalogue, console)?;
        console.say(words);
        if let Some(asked) = asked.filter(|asked| asked.game_name(locale) != game.game_name(locale))
        {
            let (name, saved, asked) =
                (file_name(path), game.name().say(locale), asked.name().say(locale));
            return Err(tr!(
                locale,
                "{name} holds a game of {saved}, not {asked}",
                "{name} 里是{saved}的对局，不是{asked}"
            ));
        }
        (game, None)
    } else if resuming {
        let (game, slot) = match &args.kept {
            Some(number) => catalogue.unfinished_by_number(number, locale)?,
            None => catalogue.unfinished(console).ok_or_else(|| nothing_to_resume(locale))?,
        };
        (game, Some(slot))
    } else {
        return Ok(asked.map(|game| Next::Play(game, None)));
    };
    // Flags win over a loaded game's options.
    catalogue.set(game.as_mut(), given, locale)?;
    Ok(Some(Next::Play(game, slot)))
}

fn is_resume(name: &str) -> bool {
    name.eq_ignore_ascii_case("resume")
}

/// The error for a first word that names nothing, with what was probably meant.
fn not_a_game(name: &str, catalogue: &Catalogue, tools: &[String], locale: Locale) -> String {
    let distance = |known: &&str| strsim::damerau_levenshtein(known, name);
    let known = catalogue.names().into_iter().chain(tools.iter().map(String::as_str));
    let known = known.chain(["resume", "--help", "--version"]);
    let advice = match known.filter(|known| distance(known) <= 2).min_by_key(distance) {
        _ if Path::new(name).is_file() => tr!(
            locale,
            "put --load before a saved game, replay before a record, or test before a script",
            "存档前面请加 --load，棋谱前面加 replay，脚本前面加 test"
        ),
        Some(near) => did_you_mean(near, locale),
        None => catalogue.names().join(", "),
    };
    let name = locale.quote(name);
    tr!(locale, "{name} is not a game or a command: {advice}", "{name}不是游戏或命令：{advice}")
}
