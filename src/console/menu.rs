//! The menu that `qipan` opens with.

use super::command::{Command, Verb, read_program};
use super::dialogue::{Console, Stop};
use super::input::Prompt;
use super::network::{self, Role};
use super::session::Next;
use super::table::load;
use super::words::{Say, Voice, pad, quote, tr};
use crate::notation::plain;
use crate::protocol::udp::{GUEST_PORT, HOST_PORT};
use crate::record::autosave;
use crate::settings::{Program, Settings, Typed, Wishes};
use crate::sitting::{AnySitting, whichever};

/// Shows the menu, and asks until something can be started.
pub(super) fn choose(console: &mut Console, wishes: &Wishes) -> Result<Next, Stop> {
    let voice = console.voice;
    let mut unfinished = console.at_terminal().then(autosave::newest).flatten();
    let page = page(unfinished.as_ref().map(|(sitting, _)| sitting), voice);
    if !console.manner.quiet {
        console.say(&page);
    }
    let mut prompt = Prompt::new(tr!(voice, "Choose> ", "请选择> "));
    prompt.commands = Verb::completions(&[Verb::Load, Verb::Help, Verb::Quit], voice);
    prompt.commands.extend(Program::ALL.map(|program| program.name().to_owned()));
    prompt.commands.extend(unfinished.iter().map(|_| "resume".to_owned()));
    loop {
        let command = console.ask(&prompt)?;
        let chosen = match (command.verb, plain(&command.argument).as_str()) {
            (Verb::Help, _) => {
                console.say(&page);
                continue;
            }
            (Verb::Load, _) => {
                load(&command.path(), None, None, console).map(|game| Next::Continue(game, None))
            }
            (Verb::Other, "0") => return Err(Stop::Quit),
            (Verb::Other, "r" | "resume" | "继续") => match unfinished.take() {
                Some((game, slot)) => Ok(Next::Continue(game, Some(slot))),
                None => Err(nothing_to_resume(voice)),
            },
            _ => settings_for(&command, wishes, voice).map(Next::New),
        };
        match chosen {
            Ok(Next::New(settings))
                if settings.program == Program::Junqi && console.at_terminal() =>
            {
                return ask_about_junqi(console, settings);
            }
            Ok(next) => return Ok(next),
            Err(cause) => console.reject(&cause),
        }
    }
}

pub(crate) fn nothing_to_resume(voice: Voice) -> String {
    tr!(voice, "there is no unfinished game to resume", "没有可以继续的对局")
}

fn about(program: Program, voice: Voice) -> String {
    match program {
        Program::Reversi => tr!(voice, "Reversi against the computer", "黑白棋，和电脑对战"),
        Program::Gomoku => {
            tr!(voice, "Gomoku on 20x20 against the computer", "五子棋，20x20，和电脑对战")
        }
        Program::Duel => {
            tr!(voice, "Gomoku for two players, with the arrow keys", "双人五子棋，用方向键落子")
        }
        Program::Easy => {
            tr!(voice, "Gomoku on 5x5 against a random mover", "简易五子棋，5x5，电脑随机落子")
        }
        Program::Junqi => tr!(
            voice,
            "Junqi: over the network, against the computer or at one keyboard",
            "军棋：联机、和电脑对战或两人共用键盘"
        ),
    }
}

fn page(unfinished: Option<&AnySitting>, voice: Voice) -> String {
    let mut page = tr!(
        voice,
        "qipan: choose a game by its number or name.",
        "棋盘：请输入编号或名称选择游戏。"
    );
    let mut item = |key: String, name: &str, about: String| {
        page += &format!("\n  {key}  {}{about}", pad(name, 9))
    };
    for (index, program) in Program::ALL.into_iter().enumerate() {
        item((index + 1).to_string(), program.name(), about(program, voice));
    }
    if let Some(sitting) = unfinished {
        let name = sitting.settings().program.say(voice);
        let played = whichever!(sitting, sitting => sitting.history.moves().len());
        let which = tr!(
            voice,
            "Go on with your unfinished game: {name}, move {}",
            "继续上次没下完的棋：{name}，第 {} 手",
            played + 1
        );
        item("r".to_owned(), "resume", which);
    }
    item("0".to_owned(), "quit", tr!(voice, "Leave", "退出"));
    page
}

fn settings_for(command: &Command, wishes: &Wishes, voice: Voice) -> Result<Settings, String> {
    let choice = plain(&command.argument);
    let by_number =
        Program::ALL.into_iter().zip(1..).find(|(_, number)| choice == number.to_string());
    let program = by_number.map(|(program, _)| program).or(read_program(&choice));
    let program = program.filter(|_| command.verb == Verb::Other).ok_or_else(|| {
        tr!(
            voice,
            "{} is not on the menu: type 1 to 5 or a game's name, or 0 to leave",
            "菜单里没有 {}：请输入 1 到 5 或游戏名称，输入 0 退出",
            quote(&command.line)
        )
    })?;
    Settings::of(program).with(wishes).map_err(|bad| bad.say(voice))
}

/// Asks for the role, address and ports, as the Junqi coursework does.
fn ask_about_junqi(console: &mut Console, settings: Settings) -> Result<Next, Stop> {
    let voice = console.voice;
    let page = tr!(
        voice,
        "  1  Host a network game (you play red)\n  2  Join a network game (you play green)\n  3  Play the computer\n  4  Two players at one keyboard\n  0  Back",
        "  1  创建联机对局（你执红）\n  2  加入联机对局（你执绿）\n  3  和电脑对战\n  4  两人共用一个键盘\n  0  返回"
    );
    console.say(page);
    loop {
        let command = console.ask(&Prompt::new(tr!(voice, "Junqi> ", "军棋> ")))?;
        let role = match plain(&command.argument).as_str() {
            "1" | "host" | "创建" => ask_to_host(console)?,
            "2" | "join" | "加入" => ask_to_join(console)?,
            "3" | "computer" | "电脑" => return Ok(Next::New(settings)),
            "4" | "both" | "双人" => {
                return Ok(Next::New(Settings { typed: Typed::Both, ..settings }));
            }
            "0" | "back" | "返回" => return Ok(Next::Back),
            _ => Err(tr!(voice, "type a number from 0 to 4", "请输入 0 到 4 之间的数字")),
        };
        match role.and_then(|role| network::open(role, settings.clone(), voice)) {
            Ok(opened) => return Ok(Next::Meet(opened)),
            Err(cause) => console.reject(&cause),
        }
    }
}

fn ask_to_host(console: &mut Console) -> Result<Result<Role, String>, Stop> {
    let voice = console.voice;
    let question = tr!(
        voice,
        "Listen on (0.0.0.0:{HOST_PORT} admits other machines)",
        "监听地址（0.0.0.0:{HOST_PORT} 允许其他电脑加入）"
    );
    let address = ask_or(console, question, &HOST_PORT.to_string())?;
    let question = tr!(
        voice,
        "The guest's port, if it runs the original program",
        "对方端口（仅当对方使用原版程序时需要）"
    );
    let port = ask_or(console, question, &GUEST_PORT.to_string())?;
    Ok(network::read_port(&port, voice).and_then(|port| Role::host(&address, port, voice)))
}

fn ask_to_join(console: &mut Console) -> Result<Result<Role, String>, Stop> {
    let voice = console.voice;
    let address = ask_or(
        console,
        tr!(voice, "The host's address and port", "主机地址和端口"),
        &format!("127.0.0.1:{HOST_PORT}"),
    )?;
    let port = ask_or(console, tr!(voice, "Your own port", "本机端口"), &GUEST_PORT.to_string())?;
    Ok(network::read_port(&port, voice).and_then(|port| Role::guest(&address, port, voice)))
}

/// Asks a question that Enter alone answers with `usual`.
fn ask_or(console: &mut Console, question: String, usual: &str) -> Result<String, Stop> {
    let answer = console.ask_freely(format!("{question} [{usual}]: "))?;
    Ok(if answer.is_empty() { usual.to_owned() } else { plain(&answer).replace('。', ".") })
}
