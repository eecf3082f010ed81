//! `qipan replay`: showing recorded games move by move.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::dialogue::{Console, Stop};
use super::games::{Playable, Scene, plays};
use super::table::no_such_game;
use super::words::{Say, cannot_read, capital, file_name, tr};
use crate::history::History;
use crate::record;
use crate::settings::{Style, Typed};
use crate::sitting::{Sitting, whichever};

/// What to show of each file.
pub(crate) struct Request {
    /// Only the game with this number, counted from 1.
    pub game: Option<usize>,
    pub review: bool,
    pub style: Option<Style>,
}

/// What could not be replayed. Each has had its `Error:` line.
#[derive(Debug, Default)]
pub(crate) struct Faults {
    pub files: Vec<String>,
    pub games: usize,
}

/// Replays every game in the files, going on past those that cannot be read.
pub(crate) fn run(
    console: &mut Console,
    paths: &[PathBuf],
    request: &Request,
    faults: &mut Faults,
) -> Result<(), Stop> {
    for path in paths {
        if let Some(cause) = replay_file(console, path, request, &mut faults.games)? {
            let cause = cannot_read(path, &cause, console.voice);
            console.error(&cause);
            faults.files.push(cause);
        }
    }
    console.flush()
}

/// Gives the cause if the file cannot be used at all.
fn replay_file(
    console: &mut Console,
    path: &Path,
    request: &Request,
    bad_games: &mut usize,
) -> Result<Option<String>, Stop> {
    let voice = console.voice;
    let text = match record::read_text(path) {
        Ok(text) => text,
        Err(error) => return Ok(Some(error.say(voice))),
    };
    for (number, game) in (1..).zip(record::read(&text, None)) {
        let name = tr!(voice, "{}, game {number}", "{} 第 {number} 局", file_name(path));
        match game {
            Err(bad) if bad.is_no_record() => return Ok(Some(bad.say(voice))),
            _ if request.game.is_some_and(|wanted| wanted != number) => continue,
            Ok(game) => whichever!(game, game => replay_game(console, *game, &name, request))?,
            Err(bad) => {
                console.error(&tr!(voice, "{name}: {}", "{name}：{}", bad.say(voice)));
                *bad_games += 1;
            }
        }
        if request.game.is_some() {
            return Ok(None);
        }
    }
    Ok(request.game.map(|number| no_such_game(number, voice)))
}

fn replay_game<G: Playable>(
    console: &mut Console,
    mut game: Sitting<G>,
    name: &str,
    request: &Request,
) -> Result<(), Stop> {
    let voice = console.voice;
    // A finished game has no secrets. An unfinished one keeps those of the side not to move.
    game.settings.open |= game.history.outcome().is_some();
    game.settings.typed = Typed::One(Scene::new(&game.history, &game.settings, console).viewer);
    game.settings.style = request.style.or(game.settings.style);
    game.settings.numbering = voice.numbering;
    if !console.manner.quiet || request.review {
        console.say(tr!(voice, "{name}: {}", "{name}：{}", game.history.now().title(voice)));
    }
    if !console.manner.quiet {
        step_through(console, &game, request.review)?;
    }
    let scene = Scene::new(&game.history, &game.settings, console);
    console.say(scene.result().unwrap_or_else(|| {
        let (played, side) = (game.history.moves().len(), game.history.now().turn().say(voice));
        let moves = if played == 1 { "move" } else { "moves" };
        let stands = G::detail(&scene)
            .map(|detail| tr!(voice, "; {detail}", "；{detail}"))
            .unwrap_or_default();
        tr!(
            voice,
            "{name}: unfinished after {played} {moves}, {side} to move{stands}",
            "{name}：走了 {played} 手，尚未结束，轮到{side}{stands}"
        )
    }));
    if request.review {
        if let Err(cause) = G::review(&game, console) {
            console.say(capital(&cause));
        }
    }
    console.flush()
}

/// Shows each position. At a terminal it waits for Enter, unless the review is what is wanted.
fn step_through<G: Playable>(
    console: &mut Console,
    game: &Sitting<G>,
    for_review: bool,
) -> Result<(), Stop> {
    let voice = console.voice;
    let mut stepping = console.at_terminal() && io::stdout().is_terminal() && !for_review;
    let mut so_far = History::new(game.history.start().clone());
    let mut moves = game.history.moves().iter();
    loop {
        let scene = Scene::new(&so_far, &game.settings, console);
        scene.consequences().into_iter().for_each(|line| console.say(line));
        console.say(G::draw(&scene).text());
        let Some(&next) = moves.next() else { return Ok(()) };
        if stepping {
            let question = tr!(
                voice,
                "Enter steps, end runs to the end, quit leaves> ",
                "回车走下一步，“结束”跳到终局，“退出”离开> "
            );
            stepping =
                !matches!(console.ask_freely(question)?.to_lowercase().as_str(), "end" | "结束");
        }
        let (number, side) = (so_far.moves().len() + 1, so_far.now().turn());
        so_far.play(next).map_err(|illegal| Stop::Failed(illegal.say(voice)))?;
        console.say(format!("{number}. {}", plays(side, &next, voice)));
    }
}
