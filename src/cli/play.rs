//! From the flags to the first thing that a run plays: the menu, a new game or a saved one.

use std::path::Path;

use super::arguments::{Arguments, PlayArgs, RESUME, tool_names};
use crate::basics::{Locale, Say, Seed, did_you_mean, tr};
use crate::console::{
    AnyGame, BadFlag, Catalogue, Console, FlagValue, FlagValues, Next, SEED_FLAG,
    nothing_to_resume, open_game, run_games,
};
use crate::system::text::{closest_name, file_name};
use crate::tools::failure::{Failure, ending};

/// Works out the first game, and hands over to the console until the user leaves.
pub(super) fn play_games(
    arguments: &Arguments,
    catalogue: &Catalogue,
    console: &mut Console,
) -> Result<(), Failure> {
    let args = &arguments.play;
    let game_flags = &arguments.game_flags;
    check_words(args, catalogue, console.locale).map_err(Failure::Usage)?;
    if args.list || args.resume_number.as_deref() == Some("list") {
        list_unfinished(catalogue, console);
        return Ok(());
    }

    console.jobs = args.jobs.given(console.locale)?;
    set_first_seed(game_flags, console)?;
    let first = first_game(args, game_flags, catalogue, console).map_err(Failure::Usage)?;
    // A person goes on in the language that the game was played in. A script keeps its own.
    if let Some(Next::Play(_, Some(autosave))) = &first {
        if arguments.lang.is_none() && console.at_terminal() {
            console.locale.language = autosave.language().unwrap_or(console.locale.language);
        }
    }

    let stop = run_games(console, catalogue, first, game_flags);
    ending(stop)?;

    // Nothing that `--strict` is asked to check may pass unchecked.
    if args.strict && !console.at_terminal() {
        if let Some(cause) = console.unreached_expect() {
            return Err(Failure::Check(cause));
        }
    }
    Ok(())
}

fn is_resume(args: &PlayArgs) -> bool {
    args.game.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(RESUME))
}

/// Refuses a first word that names nothing, and a number or `--list` after anything but `resume`.
fn check_words(args: &PlayArgs, catalogue: &Catalogue, locale: Locale) -> Result<(), String> {
    if let Some(name) = &args.game {
        if !is_resume(args) && catalogue.find(name).is_none() {
            let advice = advice_on_first_word(name, catalogue, locale);
            return Err(tr!(
                locale,
                "{} is not a game or a command: {advice}",
                "{}不是游戏或命令：{advice}",
                locale.quote(name)
            ));
        }
    }
    if is_resume(args) && args.load.is_none() {
        Ok(())
    } else if let Some(word) = &args.resume_number {
        Err(tr!(locale, "unexpected argument {}", "多了一个参数{}", locale.quote(word)))
    } else if args.list {
        Err(tr!(locale, "--list is for qipan resume", "--list 只用于 qipan resume"))
    } else {
        Ok(())
    }
}

/// What was probably meant by a first word that names no game and no tool.
fn advice_on_first_word(word: &str, catalogue: &Catalogue, locale: Locale) -> String {
    if Path::new(word).is_file() {
        return tr!(
            locale,
            "put --load before a saved game, replay before a record, or test before a script",
            "存档前面请加 --load，棋谱前面加 replay，脚本前面加 test"
        );
    }
    let tools = tool_names();
    let mut names: Vec<&str> = catalogue.names();
    for tool in &tools {
        names.push(tool);
    }
    names.extend([RESUME, "help", "version"]);
    match closest_name(&word.to_lowercase(), &names) {
        Some("version") => did_you_mean("--version", locale),
        Some(name) => did_you_mean(name, locale),
        None => catalogue.names().join(", "),
    }
}

/// `qipan resume --list`.
fn list_unfinished(catalogue: &Catalogue, console: &mut Console) {
    let locale = console.locale;
    console.say(catalogue.list_unfinished(locale));
    if !catalogue.kept_files().is_empty() {
        console.say(tr!(
            locale,
            "qipan resume N goes on with game N.",
            "用 qipan resume 编号 继续那一局。"
        ));
    }
}

/// Without `--seed`, a person gets a fresh seed, and a script gets 0 so that it always repeats.
fn set_first_seed(game_flags: &FlagValues, console: &mut Console) -> Result<(), BadFlag> {
    if let Some(text) = game_flags.text(SEED_FLAG.name) {
        console.next_seed = FlagValue::new("--seed", text, console.locale).seed()?;
        console.seed_is_given = true;
    } else if console.at_terminal() {
        console.next_seed = Seed::fresh();
        console.seed_is_fresh = true;
    } else {
        console.next_seed = Seed::default();
    }
    Ok(())
}

/// The game that the command line asks for, or `None` for the menu.
fn first_game(
    args: &PlayArgs,
    game_flags: &FlagValues,
    catalogue: &Catalogue,
    console: &mut Console,
) -> Result<Option<Next>, String> {
    let locale = console.locale;
    let game_number = args.game_number.number(locale)?;
    let new_game = match named_program(args, catalogue) {
        Some(program) => Some(catalogue.start(program, game_flags, locale)?),
        None => None,
    };

    // The flags win over the options of a game that is loaded or resumed.
    if let Some(path) = &args.load {
        let mut game = load_game(path, game_number, new_game.as_deref(), catalogue, console)?;
        catalogue.set(game.as_mut(), game_flags, locale)?;
        Ok(Some(Next::Play(game, None)))
    } else if is_resume(args) {
        let (mut game, autosave) = match &args.resume_number {
            Some(number) => catalogue.unfinished_by_number(number, locale)?,
            None => catalogue.unfinished(console).ok_or_else(|| nothing_to_resume(locale))?,
        };
        catalogue.set(game.as_mut(), game_flags, locale)?;
        Ok(Some(Next::Play(game, Some(autosave))))
    } else if let Some(game) = new_game {
        Ok(Some(Next::Play(game, None)))
    } else {
        catalogue.check(game_flags, locale)?;
        Ok(None)
    }
}

/// The program that the first word names. If there is only one program, it need not be named.
fn named_program<'a>(args: &PlayArgs, catalogue: &'a Catalogue) -> Option<&'a dyn AnyGame> {
    match &args.game {
        Some(_) if is_resume(args) => None,
        Some(name) => catalogue.find(name),
        None if catalogue.programs.len() == 1 => Some(catalogue.programs[0].as_ref()),
        None => None,
    }
}

/// Opens the file of `--load`. If a game has been `named` as well, the file must hold that game.
fn load_game(
    path: &Path,
    game_number: Option<usize>,
    named: Option<&dyn AnyGame>,
    catalogue: &Catalogue,
    console: &mut Console,
) -> Result<Box<dyn AnyGame>, String> {
    let locale = console.locale;
    let (game, notice) = open_game(path, game_number, named, catalogue, console)?;
    console.say(notice);
    match named {
        Some(named) if named.game_name(locale) != game.game_name(locale) => Err(tr!(
            locale,
            "{} holds a game of {}, not {}",
            "{} 里是{}的对局，不是{}",
            file_name(path),
            game.name().say(locale),
            named.name().say(locale)
        )),
        _ => Ok(game),
    }
}
