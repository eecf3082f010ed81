//! From the flags to the first thing that a run does: the menu, a game, a file or a socket.

use super::flags::Flags;
use super::values::Values;
use super::{Failure, ending};
use crate::console::dialogue::Console;
use crate::console::session::{self, Next};
use crate::console::words::{Say, Voice, did_you_mean, file_name, quote, tr};
use crate::console::{load, network, nothing_to_resume, read_program};
use crate::protocol::udp::GUEST_PORT;
use crate::record::autosave;
use crate::settings::{Program, Settings, Typed, Wishes};
use crate::sitting::AnySitting;

pub(super) fn run(flags: &Flags, console: &mut Console) -> Result<(), Failure> {
    let wishes = flags.wishes(console.voice)?;
    let number = Values(console.voice).game_number(&flags.number)?;
    let first = first_step(flags, number, &wishes, console).map_err(Failure::Usage)?;
    ending(session::run(console, first, &wishes))
}

fn first_step(
    flags: &Flags,
    number: Option<usize>,
    wishes: &Wishes,
    console: &mut Console,
) -> Result<Next, String> {
    let voice = console.voice;
    let resuming = flags.game.as_deref().is_some_and(|name| name.eq_ignore_ascii_case("resume"));
    let program = flags
        .game
        .as_deref()
        .filter(|_| !resuming)
        .map(|name| program_named(name, voice))
        .transpose()?;
    let settings = program
        .map(|program| Settings::of(program).with(wishes))
        .transpose()
        .map_err(|bad| bad.say(voice))?;

    if let Some(role) = role(flags, voice)? {
        let settings = settings.filter(|settings| settings.program == Program::Junqi);
        let settings = settings.ok_or_else(|| {
            tr!(voice, "only junqi is played over the network", "只有 junqi（军棋）可以联机")
        })?;
        let own = role.side();
        if wishes.typed.is_some_and(|typed| typed != Typed::Neither && typed != Typed::One(own)) {
            return Err(tr!(
                voice,
                "at this end, --play can only be {own} or none",
                "联机的这一端，--play 只能是 {own} 或 none"
            ));
        }
        return network::open(role, settings, voice).map(Next::Meet);
    }
    if let Some(path) = &flags.load {
        let game = load(path, number, settings.as_ref(), console)?;
        let saved = game.settings().program;
        if let Some(asked) = program.filter(|asked| asked.rules() != saved.rules()) {
            let (name, saved, asked) = (file_name(path), saved.say(voice), asked.say(voice));
            return Err(tr!(
                voice,
                "{name} holds a game of {saved}, not {asked}",
                "{name} 里是{saved}的对局，不是{asked}"
            ));
        }
        return Ok(Next::Continue(adjusted(game, wishes, voice)?, None));
    }
    if resuming {
        let (game, slot) = autosave::newest().ok_or_else(|| nothing_to_resume(voice))?;
        return Ok(Next::Continue(adjusted(game, wishes, voice)?, Some(slot)));
    }
    Ok(settings.map_or(Next::Menu, Next::New))
}

/// Flags win over a loaded game's settings, but for the rules that its moves were made under.
fn adjusted(mut game: AnySitting, wishes: &Wishes, voice: Voice) -> Result<AnySitting, String> {
    let saved = game.settings().clone();
    let settings = saved.clone().with(wishes).map_err(|bad| bad.say(voice))?;
    if settings.junqi != saved.junqi {
        return Err(tr!(
            voice,
            "a saved Junqi game keeps its board and rules",
            "军棋存档的棋盘和规则不能更改"
        ));
    }
    let same_players = wishes.first.is_none() && settings.typed == saved.typed;
    *game.settings_mut() =
        Settings { first: if same_players { saved.first } else { settings.first }, ..settings };
    Ok(game)
}

fn role(flags: &Flags, voice: Voice) -> Result<Option<network::Role>, String> {
    let port = |text: &Option<String>| {
        text.as_deref().map_or(Ok(GUEST_PORT), |text| network::read_port(text, voice))
    };
    match (&flags.host, &flags.join) {
        (Some(address), _) => {
            network::Role::host(address, port(&flags.peer_port)?, voice).map(Some)
        }
        (_, Some(host)) => network::Role::guest(host, port(&flags.port)?, voice).map(Some),
        _ => Ok(None),
    }
}

fn program_named(name: &str, voice: Voice) -> Result<Program, String> {
    read_program(name).ok_or_else(|| {
        let tools = ["resume", "replay", "test", "match", "engine", "solve", "--help"];
        let known = Program::ALL.map(Program::name).into_iter().chain(tools);
        let near = known
            .filter(|known| strsim::damerau_levenshtein(known, name) <= 2)
            .min_by_key(|known| strsim::damerau_levenshtein(known, name));
        let advice = near.map_or("reversi, gomoku, duel, easy, junqi".to_owned(), |near| {
            did_you_mean(near, voice)
        });
        tr!(
            voice,
            "{} is not a game or a command: {advice}",
            "{} 不是游戏或命令：{advice}",
            quote(name)
        )
    })
}
