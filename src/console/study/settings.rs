//! Two settings that can be changed at the prompt: move numbers on the board, and thinking time.

use crate::basics::{Phrase, normalise, phrase, tr};
use crate::console::board_game::BoardGame;
use crate::console::commands::command::{CommandResult, CommandSpec, Takes};
use crate::console::flags::FlagValue;
use crate::console::playable::Playable;
use crate::console::session::Session;

/// What the command `numbers` and the flag `--numbers` both do.
pub(crate) const NUMBERS_HELP: Phrase =
    phrase!("show each piece with the number of its move", "在每颗棋子上标出手数");

pub(crate) const NUMBERS: CommandSpec = CommandSpec::new(&["numbers"], &["手数"])
    .takes(Takes::Optional, phrase!("on|off", "开|关"))
    .help(NUMBERS_HELP);

pub(crate) fn numbers<G: BoardGame>(session: &mut Session<G>, word: &str) -> CommandResult {
    let Some(is_on) = read_on_or_off(word, session.options.look.numbers) else {
        return Err(tr!(session.locale(), "numbers takes on or off", "“手数”后面应是“开”或“关”"));
    };
    session.options.look.numbers = is_on;
    session.needs_redraw = true;
    Ok(())
}

/// Reads the word after a command that switches something. No word changes the `present` state.
pub(crate) fn read_on_or_off(word: &str, present: bool) -> Option<bool> {
    match normalise(word).as_str() {
        "" => Some(!present),
        "on" | "开" => Some(true),
        "off" | "关" => Some(false),
        _ => None,
    }
}

pub(crate) const TIME: CommandSpec = CommandSpec::new(&["time"], &["思考时间", "时间"])
    .takes(Takes::Optional, phrase!("[SECONDS|off]", "[秒数|关]"))
    .help(phrase!("set how long expert and analyse think", "设置“专家”和“分析”思考多久"));

/// `time` alone shows the setting.
pub(crate) fn time<G: Playable>(session: &mut Session<G>, seconds: &str) -> CommandResult {
    let locale = session.locale();
    match normalise(seconds).as_str() {
        "" => {}
        "off" | "关" => session.options.computer.time = None,
        number => {
            let value = FlagValue::new(TIME.name(locale), number, locale);
            session.options.computer.time = Some(value.seconds()?);
        }
    }
    session.say(match session.options.computer.time {
        Some(time) => tr!(
            locale,
            "Time: {} s a move, for expert, engines and analysis",
            "思考时间：“专家”、外部引擎和分析每步 {} 秒",
            time.as_secs_f64()
        ),
        None => tr!(
            locale,
            "Time: off; expert counts positions, for up to a second a move",
            "思考时间：未设置；“专家”按局面数思考，每步最多约一秒"
        ),
    });
    Ok(())
}
