//! A whole run: from the menu to a game, and back.

use super::catalogue::{AnyGame, Catalogue, Next, Unfinished};
use super::dialogue::{Console, Stop};
use super::files::{LOAD, file_and_number, open_game};
use super::flag::Given;
use super::input::line::Prompt;
use super::kept::nothing_to_resume;
use super::verb::{HELP, QUIT, Request};
use crate::basics::{Locale, Say, pad, plain, tr};

/// Plays from `first` on, or from the menu, until something stops the run.
/// The flags that are `given` hold for each game that the menu starts.
pub(crate) fn run_games(
    console: &mut Console,
    catalogue: &Catalogue,
    first: Option<Next>,
    given: &Given,
) -> Stop {
    let mut has_menu = first.is_none();
    // Flags that came with one game are for that game alone.
    let given = if has_menu { given } else { &Given::default() };
    let (mut next, mut set_aside) = (first.unwrap_or(Next::Back), None);
    loop {
        let step = match next {
            Next::Play(mut game, slot) => game.play(console, catalogue, slot),
            Next::Menu(game) => {
                (has_menu, set_aside) = (true, game);
                Ok(Next::Back)
            }
            _ if has_menu => choose(console, catalogue, given, &mut set_aside),
            _ => Err(Stop::Quit),
        };
        match step {
            Ok(following) => next = following,
            Err(stop) => return stop,
        }
    }
}

/// Shows the menu, and asks until something can be started. `resume` goes on with the game that
/// `menu` has `set_aside`, or else with the last one that was left unfinished.
fn choose(
    console: &mut Console,
    catalogue: &Catalogue,
    given: &Given,
    set_aside: &mut Option<Unfinished>,
) -> Result<Next, Stop> {
    let (locale, at_terminal) = (console.locale, console.at_terminal());
    let on_disk = (at_terminal && set_aside.is_none()).then(|| catalogue.unfinished(console));
    let mut on_disk = on_disk.flatten().map(|(game, slot)| (game, Some(slot)));
    let unfinished = if set_aside.is_some() { set_aside } else { &mut on_disk };
    let listed = catalogue.programs.iter().map(Box::as_ref);
    let listed: Vec<_> = listed.filter(|game| at_terminal || !game.label().is_extra).collect();
    let kept = if at_terminal { catalogue.kept_files().len() } else { 0 };
    let page = page(&listed, unfinished.as_ref().map(|(game, _)| game.as_ref()), kept, locale);
    if !console.quiet {
        console.say(&page);
    }
    let mut prompt = Prompt::new(tr!(locale, "Choose> ", "请选择> "));
    prompt.offer(vec![LOAD, HELP, QUIT], locale);
    prompt.first_words.extend(catalogue.names().into_iter().map(str::to_owned));
    prompt.first_words.extend(unfinished.iter().map(|_| "resume".to_owned()));
    loop {
        let request = console.ask(&prompt)?;
        let cause = match (request.verb, plain(&request.argument).as_str()) {
            _ if request.is(HELP) => {
                console.say(&page);
                continue;
            }
            (_, _) if request.is(LOAD) => {
                let (path, number) = file_and_number(&request.argument);
                match open_game(&path, number, None, catalogue, console) {
                    Ok((game, words)) => {
                        console.say(words);
                        return Ok(Next::Play(game, None));
                    }
                    Err(cause) => cause,
                }
            }
            (None, "0") => return Err(Stop::Quit),
            (None, "r" | "resume" | "继续") => match unfinished.take() {
                Some((game, slot)) => return Ok(Next::Play(game, slot)),
                None => nothing_to_resume(locale),
            },
            (None, "l" | "list" | "列表") if at_terminal => {
                console.say(catalogue.list_unfinished(locale));
                console.say(tr!(
                    locale,
                    "Type r and a number to go on with that game.",
                    "输入 r 和编号，继续那一局。"
                ));
                continue;
            }
            (None, line) if at_terminal && resume_number(line).is_some() => {
                let number = resume_number(line).unwrap_or_default();
                match catalogue.unfinished_by_number(number, locale) {
                    Ok((game, slot)) => {
                        // The game that was set aside lets go of its file, which may be this one.
                        *unfinished = None;
                        return Ok(Next::Play(game, Some(slot)));
                    }
                    Err(cause) => cause,
                }
            }
            _ => match chosen(&request, &listed, catalogue, given, locale) {
                Ok(mut game) => {
                    let wanted = !at_terminal || game.ask_at_menu(console, given)?;
                    return Ok(if wanted { Next::Play(game, None) } else { Next::Back });
                }
                Err(cause) => cause,
            },
        };
        console.reject(&cause);
    }
}

/// The number in a line such as `r 2` or `resume 2`.
fn resume_number(line: &str) -> Option<&str> {
    let rest = ["resume", "r", "继续"].into_iter().find_map(|word| line.strip_prefix(word))?.trim();
    rest.starts_with(|c: char| c.is_ascii_digit()).then_some(rest)
}

/// The menu, with the game that `resume` takes and the number of games that are `kept`.
fn page(
    listed: &[&dyn AnyGame],
    unfinished: Option<&dyn AnyGame>,
    kept: usize,
    locale: Locale,
) -> String {
    let mut page = tr!(
        locale,
        "qipan: choose a game by its number or name.",
        "棋盘：请输入编号或名称选择游戏。"
    );
    let mut item = |key: &str, name: &str, about: String| {
        page += &format!("\n  {key}  {}{about}", pad(name, 9))
    };
    for (number, label) in (1..).zip(listed.iter().map(|program| program.label())) {
        item(&format!("{number}"), label.name, (label.about)(locale));
    }
    if let Some(game) = unfinished {
        let (name, number) = (game.label().say(locale), game.moves_played() + 1);
        let which = tr!(
            locale,
            "Go on with your unfinished game: {name}, move {number}",
            "继续上次没下完的棋：{name}，第 {number} 手"
        );
        item("r", "resume", which);
    }
    if kept > 1 {
        item(
            "l",
            "list",
            tr!(locale, "List all {kept} unfinished games", "列出全部 {kept} 局没下完的棋"),
        );
    }
    item("0", "quit", tr!(locale, "Leave", "退出"));
    page
}

/// A new game of the program that a line names, by its number or its name.
fn chosen(
    request: &Request,
    listed: &[&dyn AnyGame],
    catalogue: &Catalogue,
    given: &Given,
    locale: Locale,
) -> Result<Box<dyn AnyGame>, String> {
    let (choice, count) = (plain(&request.argument), listed.len());
    let by_number = listed.iter().zip(1..).find(|(_, number)| choice == format!("{number}"));
    let program = by_number.map(|(&program, _)| program).or(catalogue.find(&choice));
    let program = program.filter(|_| request.verb.is_none()).ok_or_else(|| {
        tr!(
            locale,
            "{} is not on the menu: type 1 to {count} or a game's name, or 0 to leave",
            "菜单里没有{}：请输入 1 到 {count} 或游戏名称，输入 0 退出",
            locale.quote(&request.line)
        )
    })?;
    catalogue.start(program, given, locale)
}
