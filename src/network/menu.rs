//! The menu's way to a network game: which game, its options, and the address.

use super::link::address::HOST_PORT;
use crate::basics::tr;
use crate::console::{AnyGame, Catalogue, Console, FlagValues, Next, Stop};
use crate::system::text::escape;

/// Asks for a game to host or to join, and opens its socket. The answer 0 goes back to the menu.
pub(crate) fn network_game_from_menu(
    console: &mut Console,
    catalogue: &Catalogue,
    given: &FlagValues,
    is_host: bool,
) -> Result<Next, Stop> {
    let locale = console.locale;
    let Some(mut game) = ask_for_game(console, catalogue, given)? else { return Ok(Next::Back) };
    // The host's options hold for both players, so a guest is not asked.
    if is_host {
        // The questions skip what a flag has answered, and there is no level to choose.
        let mut answered = given.clone();
        answered.0.extend([("level", "".into()), ("host", "".into())]);
        if !game.ask_at_menu(console, &answered)? {
            return Ok(Next::Back);
        }
    }
    loop {
        let flag = if is_host {
            FlagValues::one("host", ask_where_to_host(console)?)
        } else {
            FlagValues::one("join", ask_where_to_join(console)?)
        };
        match game.set(&flag, locale) {
            Ok(()) => return Ok(Next::Play(game, None)),
            Err(bad) => console.error(&String::from(bad)),
        }
    }
}

fn ask_for_game(
    console: &mut Console,
    catalogue: &Catalogue,
    given: &FlagValues,
) -> Result<Option<Box<dyn AnyGame>>, Stop> {
    let locale = console.locale;
    let count = catalogue.programs.len();
    let question = tr!(locale, "Which game (1 to {count})", "下哪种棋（1 到 {count}）");
    loop {
        let answer = console.ask_or(&question, "1")?.unwrap_or("1".to_owned());
        let program = match answer.parse::<usize>() {
            Ok(0) => return Ok(None),
            Ok(number) => catalogue.programs.get(number - 1).map(Box::as_ref),
            Err(_) => catalogue.find(&answer),
        };
        let started = match program {
            Some(program) => catalogue.start(program, given, locale),
            None => Err(tr!(
                locale,
                "type a game's number or name, or 0 to go back",
                "请输入游戏的编号或名称，输入 0 返回"
            )),
        };
        match started {
            Ok(game) => return Ok(Some(game)),
            Err(cause) => console.error(&cause),
        }
    }
}

pub(crate) fn ask_where_to_host(console: &mut Console) -> Result<String, Stop> {
    let question = tr!(
        console.locale,
        "Listen on (0.0.0.0:{HOST_PORT} admits other machines)",
        "监听地址（0.0.0.0:{HOST_PORT} 允许其他电脑加入）"
    );
    let usual = HOST_PORT.to_string();
    Ok(ask_address(console, &question, &usual)?.unwrap_or(usual))
}

pub(crate) fn ask_where_to_join(console: &mut Console) -> Result<String, Stop> {
    let question = tr!(console.locale, "The host's address and port", "主机地址和端口");
    let usual = format!("127.0.0.1:{HOST_PORT}");
    Ok(ask_address(console, &question, &usual)?.unwrap_or(usual))
}

/// Asks for an address or a port. An empty line takes the `usual` one, and gives `None`.
pub(crate) fn ask_address(
    console: &mut Console,
    question: &str,
    usual: &str,
) -> Result<Option<String>, Stop> {
    let answer = console.ask_or(question, usual)?;
    if !console.at_terminal() {
        // No terminal has shown the answer, so it is echoed as a script's other lines are.
        console.say(escape(answer.as_deref().unwrap_or(usual)));
    }
    // A Chinese input method types `。` for a dot.
    Ok(answer.map(|answer| answer.replace('。', ".")))
}
