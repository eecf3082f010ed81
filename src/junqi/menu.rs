//! The questions before a game: the menu's, and those of the `connect` command.

use super::network::JunqiSupport;
use super::rules::Junqi;
use crate::basics::{Humans, normalise, tr};
use crate::console::{
    FlagValues, Prompt, Question, Session, Stop, Wording, ask_questions, colour_question,
    level_question,
};
use crate::network::{
    GUEST_PORT, Role, ask_address, ask_where_to_host, ask_where_to_join, go_online, read_port,
};
use crate::system::text::columns;

/// Asks who plays, and then for the options of that kind of game. `false` goes back to the menu.
pub(super) fn menu_questions(
    session: &mut Session<Junqi>,
    given: &FlagValues,
) -> Result<bool, Stop> {
    let locale = session.locale();
    if given.text("host").is_some() {
        return ask_questions(session, &[BOARD_QUESTION], given);
    }
    session.say(network_choices(session));
    session.say(tr!(
        locale,
        "  3  Play the computer\n  4  Two players at one keyboard\n  0  Back",
        "  3  和电脑对战\n  4  两人共用一个键盘\n  0  返回"
    ));
    loop {
        let line = session.console.ask(&Prompt::new(tr!(locale, "Junqi> ", "军棋> ")))?;
        let role = match normalise(&line.argument).as_str() {
            "1" | "host" | "创建" => ask_to_host(session)?,
            "2" | "join" | "加入" => ask_to_join(session)?,
            "connect" | "联机" => ask_for_role(session)?,
            "3" | "computer" | "电脑" => break,
            "4" | "both" | "双人" => {
                session.options.humans = Humans::Both;
                break;
            }
            "0" | "back" | "返回" => return Ok(false),
            _ => {
                let cause = tr!(locale, "type a number from 0 to 4", "请输入 0 到 4 之间的数字");
                session.console.reject(&cause);
                None
            }
        };
        let Some(role) = role else { continue };
        // The host's board holds for both players, so a guest is not asked.
        if role.is_host() && !ask_questions(session, &[BOARD_QUESTION], given)? {
            return Ok(false);
        }
        if try_to_open_socket(session, role) {
            return Ok(true);
        }
    }
    ask_questions(session, &[level_question(), colour_question(), BOARD_QUESTION], given)
}

const BOARD_QUESTION: Question<Junqi> = Question { flag: "board", wording: board_wording };

fn board_wording(session: &Session<Junqi>) -> Option<Wording> {
    let locale = session.locale();
    let large = tr!(locale, "the coursework's four-player board", "课程设计原版的四国军棋棋盘");
    let small = tr!(locale, "the usual board for two", "常见的两人军棋棋盘");
    Some(Wording {
        notes: columns(&[["17x17".to_owned(), large], ["12x5".to_owned(), small]]),
        question: tr!(locale, "Board (17x17, 12x5)", "棋盘（17x17、12x5）"),
        usual: session.options.start.variant().board.to_string(),
    })
}

/// The work of `connect`: asks for a role and its addresses, and opens the socket.
/// `false` means that the user has gone back instead.
pub(super) fn connect(session: &mut Session<Junqi>) -> Result<bool, Stop> {
    while let Some(role) = ask_for_role(session)? {
        if try_to_open_socket(session, role) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Asks whether to host or to join, and then for the addresses. `None` goes back.
fn ask_for_role(session: &mut Session<Junqi>) -> Result<Option<Role>, Stop> {
    let locale = session.locale();
    session.say(network_choices(session));
    session.say(tr!(locale, "  0  Back", "  0  返回"));
    loop {
        let line = session.console.ask(&Prompt::new(tr!(locale, "Connect> ", "联机> ")))?;
        let role = match normalise(&line.argument).as_str() {
            "1" | "host" | "创建" => ask_to_host(session)?,
            "2" | "join" | "加入" => ask_to_join(session)?,
            "0" | "back" | "返回" => return Ok(None),
            _ => {
                let cause = tr!(locale, "type a number from 0 to 2", "请输入 0 到 2 之间的数字");
                session.console.reject(&cause);
                None
            }
        };
        if role.is_some() {
            return Ok(role);
        }
    }
}

/// Asks for a host's address and the guest's port, as the coursework does. To give that port is to
/// ask for the coursework's protocol. A bad answer is rejected, and gives `None`.
fn ask_to_host(session: &mut Session<Junqi>) -> Result<Option<Role>, Stop> {
    let locale = session.locale();
    let address = ask_where_to_host(&mut session.console)?;
    let question = tr!(
        locale,
        "The guest's port, only if it runs the original program",
        "对方端口（对方用原版程序时才填写）"
    );
    let port = ask_address(&mut session.console, &question, &GUEST_PORT.to_string())?;
    if let Some(text) = port {
        let Some(port) = accept_or_reject(session, read_port(&text, locale)) else {
            return Ok(None);
        };
        session.options.own.peer_port = Some(port);
    } else {
        session.options.own.peer_port = None;
    }
    Ok(accept_or_reject(session, Role::host(&address, locale)))
}

/// Asks a guest for the host's address and its own port, as [`ask_to_host`] asks a host.
fn ask_to_join(session: &mut Session<Junqi>) -> Result<Option<Role>, Stop> {
    let locale = session.locale();
    let address = ask_where_to_join(&mut session.console)?;
    let question = tr!(locale, "Your own port", "本机端口");
    let usual = GUEST_PORT.to_string();
    let port = ask_address(&mut session.console, &question, &usual)?.unwrap_or(usual);
    let Some(port) = accept_or_reject(session, read_port(&port, locale)) else { return Ok(None) };
    Ok(accept_or_reject(session, Role::guest(&address, port, locale)))
}

/// The value of an `answer`. If it has none, the user is told why.
fn accept_or_reject<T>(session: &mut Session<Junqi>, answer: Result<T, String>) -> Option<T> {
    if let Err(cause) = &answer {
        session.console.reject(cause);
    }
    answer.ok()
}

fn network_choices(session: &Session<Junqi>) -> String {
    tr!(
        session.locale(),
        "  1  Host a network game (you play red)\n  2  Join a network game (you play green)",
        "  1  创建联机对局（你执红）\n  2  加入联机对局（你执绿）"
    )
}

/// Opens the socket, or else says why it cannot be opened.
fn try_to_open_socket(session: &mut Session<Junqi>, role: Role) -> bool {
    let locale = session.locale();
    let opened = go_online(session, role, Box::new(JunqiSupport::default()), locale);
    accept_or_reject(session, opened).is_some()
}
