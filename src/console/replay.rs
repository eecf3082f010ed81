//! Showing a recorded game move by move.

use std::io::{self, IsTerminal};

use super::dialogue::Stop;
use super::playable::{Playable, Scene};
use super::session::Session;
use crate::basics::{History, Humans, Say, capital, tr};

pub(super) fn replay_game<G: Playable>(
    session: &mut Session<G>,
    name: &str,
    review: bool,
) -> Result<(), Stop> {
    let locale = session.locale();
    session.options.look.numbering = locale.numbering;
    if !session.console.quiet || review {
        session.say(tr!(locale, "{name}: {}", "{name}：{}", session.manual().title));
    }
    if !session.console.quiet {
        step_through(session, review)?;
    }
    let scene = session.scene();
    session.say(scene.result().unwrap_or_else(|| {
        let (played, side) = (session.history.moves().len(), scene.game().turn().say(locale));
        let moves = if played == 1 { "move" } else { "moves" };
        let stands = G::detail(&scene).map(|detail| tr!(locale, "; {detail}", "；{detail}"));
        let stands = stands.unwrap_or_default();
        tr!(
            locale,
            "{name}: unfinished after {played} {moves}, {side} to move{stands}",
            "{name}：走了 {played} 手，尚未结束，轮到{side}{stands}"
        )
    }));
    if review {
        session.command("review", "").unwrap_or_else(|cause| session.say(capital(&cause)));
    }
    session.console.flush()
}

/// Shows each position. At a terminal it waits for Enter, unless the review is what is wanted.
fn step_through<G: Playable>(session: &mut Session<G>, for_review: bool) -> Result<(), Stop> {
    let locale = session.locale();
    let mut stepping = session.console.at_terminal() && io::stdout().is_terminal() && !for_review;
    let mut so_far = History::new(session.history.start().clone());
    let mut moves = session.history.moves().to_vec().into_iter();
    loop {
        // A finished game has no secrets. An unfinished one keeps those of the side not to move.
        let end = session.scene();
        let scene = Scene { history: &so_far, humans: Humans::One(end.viewer), ..end };
        let page = [scene.consequences(), vec![G::display(&scene)]].concat().join("\n");
        session.say(page);
        let Some(next) = moves.next() else { return Ok(()) };
        if stepping {
            let question = tr!(
                locale,
                "Enter steps, end runs to the end, quit leaves> ",
                "回车走下一步，“结束”跳到终局，“退出”离开> "
            );
            let answer = session.console.ask_freely(question)?.to_lowercase();
            stepping = !matches!(answer.as_str(), "end" | "结束");
        }
        let (number, side) = (so_far.moves().len() + 1, so_far.now().turn());
        so_far
            .play(next)
            .map_err(|illegal| Stop::Failed(G::refusal(&illegal, &session.scene())))?;
        session.say(format!("{number}. {}", session.scene().plays(side, next)));
    }
}
