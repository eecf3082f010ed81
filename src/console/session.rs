//! A whole run: from the menu to a game, on to the next, and back.

use std::ops::ControlFlow;

use super::dialogue::{Console, Stop};
use super::games::{Playable, Scene};
use super::network::{self, Opened};
use super::table::Table;
use super::words::{Say, Voice, tr};
use super::{layout_step, menu};
use crate::BadSize;
use crate::dice::Seed;
use crate::gomoku::Gomoku;
use crate::history::History;
use crate::junqi::Junqi;
use crate::protocol::Peer;
use crate::protocol::udp::Remote;
use crate::record::autosave::Slot;
use crate::reversi::Reversi;
use crate::settings::{Program, Settings, Typed, Wishes};
use crate::sitting::{AnySitting, Sitting, whichever};

/// What to do next.
pub(crate) enum Next {
    Menu,
    /// Back to the menu if the run began there; otherwise leave.
    Back,
    New(Settings),
    /// A loaded game, and the place where it is already kept, if it is.
    Continue(AnySitting, Option<Slot>),
    /// Junqi over the network, once there is a peer.
    Meet(Box<Opened>),
}

/// Plays one game after another until something stops the run.
pub(crate) fn run(console: &mut Console, mut next: Next, wishes: &Wishes) -> Stop {
    let from_menu = matches!(next, Next::Menu);
    let fresh = wishes.seed.is_none() && console.at_terminal();
    let mut seed =
        wishes.seed.unwrap_or_else(|| if fresh { Seed::fresh() } else { Seed::default() });
    let mut remote = None;
    loop {
        console.voice = Voice { lang: console.manner.lang, ..Voice::default() };
        console.release_keyboard();
        let step = match next {
            Next::Back if !from_menu => Err(Stop::Quit),
            Next::Back | Next::Menu => {
                remote = None;
                menu::choose(console, wishes)
            }
            Next::Meet(opened) => network::meet(console, *opened).map(|(peer, agreed)| {
                remote = Some(peer);
                Next::New(agreed)
            }),
            Next::New(settings) => {
                let settings = Settings { seed, ..settings };
                seed = seed.next_game();
                let note =
                    (fresh && remote.is_none()).then(|| how_to_repeat(&settings, console.voice));
                start(console, settings, remote.as_mut(), note.flatten())
            }
            Next::Continue(sitting, slot) => {
                seed = sitting.settings().seed.next_game();
                whichever!(sitting, sitting => sit_down(console, *sitting, None, slot, None))
            }
        };
        match step {
            Ok(following) => next = following,
            Err(stop) => return stop,
        }
    }
}

/// The flags that repeat a game, unless nothing in it is left to chance.
fn how_to_repeat(settings: &Settings, voice: Voice) -> Option<String> {
    let (seed, mut flags) = (settings.seed.0, format!("--seed {}", settings.seed.0));
    match (settings.program, settings.typed) {
        (Program::Reversi, Typed::One(you)) if settings.first != you => {
            flags += &format!(" --first {}", settings.first)
        }
        (program, Typed::Both) if program != Program::Junqi => return None,
        _ => {}
    }
    Some(tr!(
        voice,
        "Seed {seed}: {flags} repeats this game.",
        "随机种子 {seed}：用 {flags} 可以重现这局棋。"
    ))
}

/// Starts a game from its first position.
fn start(
    console: &mut Console,
    mut settings: Settings,
    mut remote: Option<&mut Remote>,
    note: Option<String>,
) -> Result<Next, Stop> {
    let voice = console.voice;
    let refuse = |bad: BadSize| Stop::Failed(bad.say(voice));
    match settings.program {
        Program::Reversi => {
            let game = Reversi::with_size(settings.size, settings.first).map_err(refuse)?;
            sit_down(console, Sitting::new(settings, History::new(game)), None, None, note)
        }
        Program::Gomoku | Program::Duel | Program::Easy => {
            let game = Gomoku::new(settings.size).map_err(refuse)?;
            sit_down(console, Sitting::new(settings, History::new(game)), None, None, note)
        }
        Program::Junqi => match layout_step::run(console, &mut settings, remote.as_deref_mut())? {
            ControlFlow::Break(next) => Ok(next),
            ControlFlow::Continue(game) => {
                let peer = remote.map(|remote| remote as &mut dyn Peer<Junqi>);
                sit_down(console, Sitting::new(settings, History::new(game)), peer, None, note)
            }
        },
    }
}

/// Hands a game to the prompt loop, with its welcome and any `note` before that.
fn sit_down<'a, G: Playable>(
    console: &'a mut Console,
    game: Sitting<G>,
    peer: Option<&'a mut dyn Peer<G>>,
    slot: Option<Slot>,
    note: Option<String>,
) -> Result<Next, Stop> {
    console.voice.numbering = game.settings.numbering;
    let scene = Scene::new(&game.history, &game.settings, console);
    let welcome =
        (!console.manner.quiet).then(|| scene.welcome(peer.as_ref().map(|peer| peer.side())));
    // A piped run writes no file that it was not told to, and a network game cannot be resumed.
    let kept = console.at_terminal() && peer.is_none();
    let slot = kept.then(|| slot.or_else(Slot::new)).flatten();
    Table::new(console, game, peer, slot).run(note.into_iter().chain(welcome).collect())
}
