//! Showing a recorded game move by move.

use std::io::{self, IsTerminal};

use super::command::Obeyed;
use super::dialogue::Stop;
use super::playable::{Playable, Scene};
use super::session::Session;
use crate::basics::{History, Humans, Numbering, Say, Side, capital, plain, tr};

/// How the replay of a game ended.
pub(super) enum Replayed {
    Shown,
    /// The user wants to play on from the position that the session now stands at.
    ToBePlayed,
}

pub(super) fn replay_game<G: Playable>(
    session: &mut Session<G>,
    name: &str,
    review: bool,
) -> Result<Replayed, Stop> {
    if session.options.look.numbering == Numbering::FromZero {
        session.options.look.numbering = Numbering::FromOne;
    }
    let locale = session.locale();
    if !session.console.quiet || review {
        session.say(tr!(locale, "{name}: {}", "{name}：{}", session.manual().title));
        for line in session.info.lines::<G>(locale) {
            session.say(line);
        }
    }
    // At a terminal it waits at each position, unless the review is what is wanted.
    let steps = session.console.at_terminal() && io::stdout().is_terminal() && !review;
    if !session.console.quiet {
        if !steps {
            show_all(session);
        } else if let Replayed::ToBePlayed = step_through(session)? {
            return Ok(Replayed::ToBePlayed);
        }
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
    session.console.flush().map(|()| Replayed::Shown)
}

fn show_all<G: Playable>(session: &mut Session<G>) {
    let mut so_far = session.history.up_to(0);
    session.say(page(session, &so_far, None));
    for next in session.history.moves().to_vec() {
        let side = so_far.now().turn();
        so_far.play_all(&[next]);
        session.say(page(session, &so_far, Some(side)));
    }
}

/// The position after the moves `so_far`, under the last of them, which `mover` made.
fn page<G: Playable>(session: &Session<G>, so_far: &History<G>, mover: Option<Side>) -> String {
    // A finished game has no secrets. An unfinished one keeps those of the side not to move.
    let end = session.scene();
    let last = mover.zip(so_far.moves().last());
    let last =
        last.map(|(side, &made)| format!("{}. {}", so_far.moves().len(), end.plays(side, made)));
    let scene = Scene { history: so_far, humans: Humans::One(end.viewer), ..end };
    [Vec::from_iter(last), scene.consequences(), vec![G::display(&scene)]].concat().join("\n")
}

/// Shows one position at a time, until `end`, or until Enter steps past the last.
fn step_through<G: Playable>(session: &mut Session<G>) -> Result<Replayed, Stop> {
    let (locale, last) = (session.locale(), session.history.moves().len());
    let (mut at, mut shown, mut stays) = (0, None, true);
    while at <= last {
        if shown.replace(at) != Some(at) {
            let mover = at.checked_sub(1).map(|before| session.history.up_to(before).now().turn());
            session.say(page(session, &session.history.up_to(at), mover));
        }
        if !stays {
            break;
        }
        let question = tr!(
            locale,
            "{at}/{last}: Enter steps, b back, N jumps, end, play from here, quit> ",
            "{at}/{last}：回车前进，b 后退，输入手数跳转，“结束”“试下”“退出”> "
        );
        let answer = plain(&session.console.ask_freely(question)?);
        let number = answer.trim_start_matches("goto").trim_start_matches("跳到").trim().parse();
        match (answer.as_str(), number) {
            ("", _) => at += 1,
            ("b" | "back" | "undo" | "后退", _) => at = at.saturating_sub(1),
            ("end" | "结束", _) => (at, stays) = (last, false),
            (_, Ok(number)) if number <= last => at = number,
            ("p" | "play" | "试下", _) => match play_from(session, at) {
                Ok(()) => return Ok(Replayed::ToBePlayed),
                Err(cause) => session.console.error(&cause),
            },
            _ => session.console.error(&tr!(
                locale,
                "press Enter, or type b, a move's number up to {last}, end, play or quit",
                "请按回车，或输入 b、不超过 {last} 的手数、“结束”、“试下”或“退出”"
            )),
        }
    }
    Ok(Replayed::Shown)
}

/// Goes to the position after so many moves, and gives the user the side that is to move there.
fn play_from<G: Playable>(session: &mut Session<G>, count: usize) -> Obeyed {
    if session.options.humans != Humans::Both && !session.program.has_secrets {
        session.options.humans = Humans::One(session.history.up_to(count).now().turn());
    }
    session.command("goto", &count.to_string())
}
