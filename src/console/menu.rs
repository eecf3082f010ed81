//! A whole run: from the menu to a game, and back.

use super::catalogue::{AnyGame, Catalogue, Next, Unfinished};
use super::commands::command::{HELP, ParsedLine, QUIT};
use super::dialogue::{Console, Stop};
use super::flags::FlagValues;
use super::input::line::Prompt;
use super::save::files::{LOAD, file_and_number, open_game};
use super::save::kept::nothing_to_resume;
use crate::basics::{Locale, Say, normalise, tr};
use crate::system::text::pad;

/// Plays the `first` game, or starts at the menu, and goes on until something stops the run.
/// The flags that are `given` hold for each game that the menu starts.
pub(crate) fn run_games(
    console: &mut Console,
    catalogue: &Catalogue,
    first: Option<Next>,
    given: &FlagValues,
) -> Stop {
    let mut has_menu = first.is_none();
    // Flags that came with one game are for that game alone.
    let given = if has_menu { given } else { &FlagValues::default() };
    let mut next = first.unwrap_or(Next::Back);
    let mut set_aside = None;
    loop {
        let step = match next {
            Next::Play(mut game, autosave) => game.play(console, catalogue, autosave),
            Next::Menu(game) => {
                has_menu = true;
                set_aside = game;
                Ok(Next::Back)
            }
            _ if has_menu => choose_from_menu(console, catalogue, given, &mut set_aside),
            _ => Err(Stop::Quit),
        };
        match step {
            Ok(following) => next = following,
            Err(stop) => return stop,
        }
    }
}

/// Shows the menu, and asks until something can be started. `resume` goes on with the game that
/// the `menu` command has `set_aside`, or else with the last one that was left unfinished.
fn choose_from_menu(
    console: &mut Console,
    catalogue: &Catalogue,
    given: &FlagValues,
    set_aside: &mut Option<Unfinished>,
) -> Result<Next, Stop> {
    let locale = console.locale;
    let at_terminal = console.at_terminal();
    let mut on_disk = None;
    if at_terminal && set_aside.is_none() {
        if let Some((game, autosave)) = catalogue.unfinished(console) {
            on_disk = Some((game, Some(autosave)));
        }
    }
    let unfinished = if set_aside.is_some() { set_aside } else { &mut on_disk };

    let mut listed = Vec::new();
    for program in catalogue.programs.iter() {
        if at_terminal || !program.name().is_extra {
            listed.push(program.as_ref());
        }
    }
    let kept = if at_terminal { catalogue.kept_files().len() } else { 0 };
    let network_menu = catalogue.network_menu.filter(|_| at_terminal);
    let mut page = menu_page(&listed, network_menu.is_some(), unfinished, kept, locale);
    if at_terminal && catalogue.keeps_games {
        page += &tr!(
            locale,
            "\nFrom the command line there are also qipan learn, puzzle and history.",
            "\n命令行里还可以用：qipan learn（教程）、puzzle（练习题）、history（战绩）。"
        );
    }
    if !console.quiet {
        console.say(&page);
    }

    let prompt = menu_prompt(catalogue, unfinished.is_some(), locale);
    loop {
        let line = console.ask(&prompt)?;
        let choice = normalise(&line.argument);
        if let Some(network_menu) = network_menu {
            let wants_to_host = ["h", "host", "创建"].contains(&choice.as_str());
            if wants_to_host || ["j", "join", "加入"].contains(&choice.as_str()) {
                return network_menu(console, catalogue, given, wants_to_host);
            }
        }
        let started = if line.is(HELP) {
            console.say(&page);
            continue;
        } else if line.is(LOAD) {
            load_from_menu(&line.argument, catalogue, console)
        } else if choice == "0" {
            return Err(Stop::Quit);
        } else if at_terminal && ["l", "list", "列表"].contains(&choice.as_str()) {
            console.say(catalogue.list_unfinished(locale));
            console.say(tr!(
                locale,
                "Type r and a number to go on with that game.",
                "输入 r 和编号，继续那一局。"
            ));
            continue;
        } else if let Some(number) = after_resume(&choice) {
            resume_from_menu(number, unfinished, catalogue, console)
        } else {
            match new_game(&line, &listed, catalogue, given, locale) {
                Ok(mut game) => {
                    let is_wanted = !at_terminal || game.ask_at_menu(console, given)?;
                    Ok(if is_wanted { Next::Play(game, None) } else { Next::Back })
                }
                Err(cause) => Err(cause),
            }
        };
        match started {
            Ok(next) => return Ok(next),
            Err(cause) => console.reject(&cause),
        }
    }
}

/// The menu's prompt, at which Tab completes the names of the games.
fn menu_prompt(catalogue: &Catalogue, can_resume: bool, locale: Locale) -> Prompt {
    let mut prompt = Prompt::new(tr!(locale, "Choose> ", "请选择> "));
    prompt.commands = vec![LOAD, HELP, QUIT];
    for name in catalogue.names() {
        prompt.first_words.push(name.to_owned());
    }
    if can_resume {
        prompt.first_words.push("resume".to_owned());
    }
    prompt
}

/// The menu, with the game that `resume` takes and the number of games that are `kept`.
fn menu_page(
    listed: &[&dyn AnyGame],
    offers_network: bool,
    unfinished: &Option<Unfinished>,
    kept: usize,
    locale: Locale,
) -> String {
    let mut page = tr!(
        locale,
        "qipan: choose a game by its number or name.",
        "棋盘：请输入编号或名称选择游戏。"
    );
    let mut add_item = |key: &str, name: &str, about: String| {
        page += &format!("\n  {key}  {}{about}", pad(name, 9));
    };
    for (number, program) in (1..).zip(listed) {
        let name = program.name();
        add_item(&format!("{number}"), name.english, (name.about)(locale));
    }
    if offers_network {
        add_item(
            "h",
            "host",
            tr!(locale, "Host any of these over the network", "创建联机对局，以上各种棋都可以"),
        );
        add_item(
            "j",
            "join",
            tr!(locale, "Join a friend's network game", "加入朋友创建的联机对局"),
        );
    }
    if let Some((game, _)) = unfinished {
        let name = game.name().say(locale);
        let number = game.moves_played() + 1;
        let about = tr!(
            locale,
            "Go on with your unfinished game: {name}, move {number}",
            "继续上次没下完的棋：{name}，第 {number} 手"
        );
        add_item("r", "resume", about);
    }
    if kept > 1 {
        let about = tr!(locale, "List all {kept} unfinished games", "列出全部 {kept} 局没下完的棋");
        add_item("l", "list", about);
    }
    add_item("0", "quit", tr!(locale, "Leave", "退出"));
    page
}

fn load_from_menu(
    argument: &str,
    catalogue: &Catalogue,
    console: &mut Console,
) -> Result<Next, String> {
    let (path, number) = file_and_number(argument);
    let (game, words) = open_game(&path, number, None, catalogue, console)?;
    console.say(words);
    Ok(Next::Play(game, None))
}

/// What follows the word in a line such as `r` or `resume 2`: nothing, or a number.
fn after_resume(line: &str) -> Option<&str> {
    for word in ["resume", "r", "继续"] {
        if let Some(rest) = line.strip_prefix(word) {
            if rest.trim().chars().all(|c| c.is_ascii_digit()) {
                return Some(rest.trim());
            }
        }
    }
    None
}

/// The kept game with this `number`, or the `unfinished` one if no number was typed.
fn resume_from_menu(
    number: &str,
    unfinished: &mut Option<Unfinished>,
    catalogue: &Catalogue,
    console: &Console,
) -> Result<Next, String> {
    if number.is_empty() {
        return match unfinished.take() {
            Some((game, autosave)) => Ok(Next::Play(game, autosave)),
            None => Err(nothing_to_resume(console.locale)),
        };
    }
    // A piped menu never looks at the kept games, so that a script does the same everywhere.
    if !console.at_terminal() {
        return Err(nothing_to_resume(console.locale));
    }
    let (game, autosave) = catalogue.unfinished_by_number(number, console.locale)?;
    // The game that was set aside lets go of its file, which may be this very one.
    *unfinished = None;
    Ok(Next::Play(game, Some(autosave)))
}

/// A new game of the program that a line names, by its number or its name.
fn new_game(
    line: &ParsedLine,
    listed: &[&dyn AnyGame],
    catalogue: &Catalogue,
    given: &FlagValues,
    locale: Locale,
) -> Result<Box<dyn AnyGame>, String> {
    let choice = normalise(&line.argument);
    for (number, &program) in (1..).zip(listed) {
        if choice == format!("{number}") {
            return catalogue.start(program, given, locale);
        }
    }
    if let Some(program) = catalogue.find(&choice) {
        return catalogue.start(program, given, locale);
    }
    let count = listed.len();
    Err(tr!(
        locale,
        "{} is not on the menu: type 1 to {count} or a game's name, or 0 to leave",
        "菜单里没有{}：请输入 1 到 {count} 或游戏名称，输入 0 退出",
        locale.quote(&line.text)
    ))
}
