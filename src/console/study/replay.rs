//! Showing a recorded game move by move.

use std::io::{self, IsTerminal};

use super::review::REVIEW;
use crate::basics::{History, Humans, Numbering, Say, Side, normalise, tr};
use crate::console::commands::command::CommandResult;
use crate::console::commands::undo::GOTO;
use crate::console::dialogue::Stop;
use crate::console::playable::{Playable, Scene};
use crate::console::session::Session;
use crate::system::text::capital;

/// How the replay of a game ended.
#[derive(PartialEq)]
pub(crate) enum Replayed {
    Shown,
    /// The user wants to play on from the position that the session now stands at.
    ToBePlayed,
}

pub(crate) fn replay_game<G: Playable>(
    session: &mut Session<G>,
    title: &str,
    with_review: bool,
) -> Result<Replayed, Stop> {
    if session.options.look.numbering == Numbering::FromZero {
        session.options.look.numbering = Numbering::FromOne;
    }
    let locale = session.locale();
    if !session.console.quiet || with_review {
        session.say(tr!(locale, "{title}: {}", "{title}：{}", session.texts().title));
        for line in session.info.lines::<G>(locale) {
            session.say(line);
        }
    }

    if !session.console.quiet {
        // A person sees one position at a time, unless the review is what is wanted.
        let person_watches = session.console.at_terminal() && io::stdout().is_terminal();
        if !person_watches || with_review {
            show_every_position(session);
        } else if step_through(session)? == Replayed::ToBePlayed {
            return Ok(Replayed::ToBePlayed);
        }
    }

    match session.scene().result() {
        Some(result) => session.say(result),
        None => session.say(where_it_stands(session, title)),
    }
    if with_review {
        if let Err(cause) = session.run_command(REVIEW, "") {
            session.say(capital(&cause));
        }
    }
    session.console.flush()?;
    Ok(Replayed::Shown)
}

/// The last line for a game that is not over.
fn where_it_stands<G: Playable>(session: &Session<G>, title: &str) -> String {
    let locale = session.locale();
    let played = session.history.moves().len();
    let moves = if played == 1 { "move" } else { "moves" };
    let side = session.history.now().turn().say(locale);
    let mut line = tr!(
        locale,
        "{title}: unfinished after {played} {moves}, {side} to move",
        "{title}：走了 {played} 手，尚未结束，轮到{side}"
    );
    if let Some(detail) = G::detail(&session.scene()) {
        line += &tr!(locale, "; {detail}", "；{detail}");
    }
    line
}

fn show_every_position<G: Playable>(session: &mut Session<G>) {
    let mut so_far = session.history.up_to(0);
    session.say(page(session, &so_far, None));
    for next in session.history.moves().to_vec() {
        let mover = so_far.now().turn();
        so_far.play_all(&[next]);
        session.say(page(session, &so_far, Some(mover)));
    }
}

/// Prints the position after the first `count` moves.
fn show_position_after<G: Playable>(session: &mut Session<G>, count: usize) {
    let mover = match count {
        0 => None,
        _ => Some(session.history.up_to(count - 1).now().turn()),
    };
    session.say(page(session, &session.history.up_to(count), mover));
}

/// The last of the moves `so_far`, which `mover` made, and the board after it.
fn page<G: Playable>(session: &Session<G>, so_far: &History<G>, mover: Option<Side>) -> String {
    // The scene of the game's end decides what is shown: a finished game has no secrets, and an
    // unfinished one keeps those of the side that is not to move.
    let end = session.scene();
    let mut lines = Vec::new();
    if let (Some(side), Some(&made)) = (mover, so_far.moves().last()) {
        lines.push(format!("{}. {}", so_far.moves().len(), end.plays(side, made)));
    }
    let scene = Scene { history: so_far, humans: Humans::One(end.viewer), ..end };
    lines.extend(scene.consequences());
    lines.push(G::display(&scene));
    lines.join("\n")
}

/// Shows one position at a time, until `end`, or until Enter steps past the last.
fn step_through<G: Playable>(session: &mut Session<G>) -> Result<Replayed, Stop> {
    let locale = session.locale();
    let last = session.history.moves().len();
    let mut at = 0;
    show_position_after(session, at);
    loop {
        let question = tr!(
            locale,
            "{at}/{last}: Enter steps, b back, N jumps, end, play from here, quit> ",
            "{at}/{last}：回车前进，b 后退，输入手数跳转，“结束”“试下”“退出”> "
        );
        let answer = normalise(&session.console.ask_freely(question)?);
        let number = answer.trim_start_matches("goto").trim_start_matches("跳到").trim().parse();
        let wanted = match (answer.as_str(), number) {
            ("", _) if at == last => return Ok(Replayed::Shown),
            ("", _) => at + 1,
            ("b" | "back" | "undo" | "后退", _) => at.saturating_sub(1),
            (_, Ok(number)) if number <= last => number,
            ("end" | "结束", _) => {
                if at != last {
                    show_position_after(session, last);
                }
                return Ok(Replayed::Shown);
            }
            ("p" | "play" | "试下", _) => match play_from(session, at) {
                Ok(()) => return Ok(Replayed::ToBePlayed),
                Err(cause) => {
                    session.console.error(&cause);
                    continue;
                }
            },
            _ => {
                session.console.error(&tr!(
                    locale,
                    "press Enter, or type b, a move's number up to {last}, end, play or quit",
                    "请按回车，或输入 b、不超过 {last} 的手数、“结束”、“试下”或“退出”"
                ));
                continue;
            }
        };
        if wanted != at {
            at = wanted;
            show_position_after(session, at);
        }
    }
}

/// Goes to the position after `count` moves, and gives the user the side that is to move there.
fn play_from<G: Playable>(session: &mut Session<G>, count: usize) -> CommandResult {
    if session.options.humans != Humans::Both && !G::HAS_SECRETS {
        session.options.humans = Humans::One(session.history.up_to(count).now().turn());
    }
    session.run_command(GOTO, &count.to_string())
}
