//! What the menu asks a person who has chosen Junqi.

use super::meeting::open_socket;
use super::role::{GUEST_PORT, HOST_PORT, Role, read_port};
use crate::basics::{Humans, normalise, tr};
use crate::console::{
    Console, FlagValues, Next, Prompt, Session, Stop, ask_questions, colour_question,
    level_question,
};
use crate::junqi::rules::Junqi;

/// Asks for the role, address and ports, as the Junqi coursework does.
fn ask_for_players(session: &mut Session<Junqi>) -> Result<(), Stop> {
    let locale = session.locale();
    let page = tr!(
        locale,
        "  1  Host a network game (you play red)\n  2  Join a network game (you play green)\n  3  Play the computer\n  4  Two players at one keyboard\n  0  Back",
        "  1  创建联机对局（你执红）\n  2  加入联机对局（你执绿）\n  3  和电脑对战\n  4  两人共用一个键盘\n  0  返回"
    );
    session.say(page);
    loop {
        let request = session.console.ask(&Prompt::new(tr!(locale, "Junqi> ", "军棋> ")))?;
        let role = match normalise(&request.argument).as_str() {
            "1" | "host" | "创建" => ask_to_host(&mut session.console)?,
            "2" | "join" | "加入" => ask_to_join(&mut session.console)?,
            "3" | "computer" | "电脑" => return Ok(()),
            "4" | "both" | "双人" => {
                session.options.humans = Humans::Both;
                return Ok(());
            }
            "0" | "back" | "返回" => {
                session.next = Some(Next::Back);
                return Ok(());
            }
            _ => Err(tr!(locale, "type a number from 0 to 4", "请输入 0 到 4 之间的数字")),
        };
        match role.and_then(|role| open_socket(&mut session.options, role, None, locale)) {
            Ok(_) => return Ok(()),
            Err(cause) => session.console.reject(&cause),
        }
    }
}

/// Asks who plays, and then for the options of a game on this machine.
pub(crate) fn menu_questions(
    session: &mut Session<Junqi>,
    given: &FlagValues,
) -> Result<bool, Stop> {
    ask_for_players(session)?;
    if session.next.is_some() {
        return Ok(false);
    } else if session.options.own.is_online() {
        return Ok(true);
    }
    ask_questions(session, &[level_question(), colour_question()], given)
}

fn ask_to_host(console: &mut Console) -> Result<Result<Role, String>, Stop> {
    let locale = console.locale;
    let question = tr!(
        locale,
        "Listen on (0.0.0.0:{HOST_PORT} admits other machines)",
        "监听地址（0.0.0.0:{HOST_PORT} 允许其他电脑加入）"
    );
    let address = ask_address(console, question, &HOST_PORT.to_string())?;
    let question = tr!(
        locale,
        "The guest's port, if it runs the original program",
        "对方端口（对方用原版程序时才需要）"
    );
    let port = ask_address(console, question, &GUEST_PORT.to_string())?;
    Ok(read_port(&port, locale).and_then(|port| Role::host(&address, port, locale)))
}

fn ask_to_join(console: &mut Console) -> Result<Result<Role, String>, Stop> {
    let locale = console.locale;
    let address = ask_address(
        console,
        tr!(locale, "The host's address and port", "主机地址和端口"),
        &format!("127.0.0.1:{HOST_PORT}"),
    )?;
    let port =
        ask_address(console, tr!(locale, "Your own port", "本机端口"), &GUEST_PORT.to_string())?;
    Ok(read_port(&port, locale).and_then(|port| Role::guest(&address, port, locale)))
}

/// Asks for an address or a port. A Chinese input method types `。` for its dots.
fn ask_address(console: &mut Console, question: String, usual: &str) -> Result<String, Stop> {
    Ok(console.ask_or(&question, usual)?.map_or(usual.into(), |answer| answer.replace('。', ".")))
}
