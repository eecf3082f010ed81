//! Junqi's turns: the prompt loop, with a board too tall to repeat, a keyboard to hand over,
//! and perhaps a peer.

use super::board::NEWS_LINES;
use super::lines::rows_taken;
use super::network::reunion::go_on;
use super::network::turns::turn_with_peer;
use super::rules::Junqi;
use super::screen::{hides_from_both, spacing};
use crate::basics::{Humans, Say, Side, tr};
use crate::console::{
    Next, Playable, Scene, Session, Stop, drop_stray_keys, keep_for_resume, say_result, take_turn,
};

pub(super) fn take_turns(session: &mut Session<Junqi>) -> Result<(), Stop> {
    if let Some(seat) = session.options.own.seat.take() {
        go_on(session, seat)?;
    }
    while session.next.is_none() {
        let peer = session.options.own.peer.clone();
        if peer.is_none() {
            keep_for_resume(session);
        }
        if session.needs_redraw {
            show(session)?;
        }
        match peer {
            Some(peer) => turn_with_peer(session, &peer)?,
            None => take_turn(session)?,
        }
    }
    let own = &mut session.options.own;
    own.keyboard = None;
    if matches!(session.next, Some(Next::NewGame)) {
        own.revealed = false;
        own.notes.0.clear();
    }
    // A script's `start` means the same layout in every game.
    own.last_layouts = session.history.start().layouts().filter(|_| session.console.at_terminal());
    Ok(())
}

/// The board is not printed between your move and the computer's reply. It pushes the last
/// moves off a screen, so they are repeated under it.
fn show(session: &mut Session<Junqi>) -> Result<(), Stop> {
    session.needs_redraw = false;
    let scene = session.scene();
    if hides_from_both(&scene) {
        hand_over(session, scene.viewer)?;
    }
    let replies_at_once =
        session.options.humans != Humans::Neither && session.options.own.peer.is_none();
    if session.is_computers_turn() && replies_at_once {
        return Ok(());
    }
    let news = std::mem::take(&mut session.news);
    let (scene, mut page) = (session.scene(), Vec::new());
    if !session.console.quiet {
        page.push(Junqi::display(&scene));
        if session.console.at_terminal() {
            page.extend_from_slice(latest_that_fit(&news, &scene));
        }
    }
    for line in page {
        session.say(line);
    }
    say_result(session);
    Ok(())
}

/// As much of the latest `news` as leaves a compact board in the window, with any result and the
/// prompt. In a window too small even for that board, the news matters more.
fn latest_that_fit<'a>(news: &'a [String], scene: &Scene<Junqi>) -> &'a [String] {
    let Some(window) = scene.window else { return news };
    let others =
        spacing(scene).height(scene.game().variant().board) + 1 + usize::from(scene.is_over);
    let room = window.rows.saturating_sub(others).max(NEWS_LINES);
    let fits = |latest: &&[String]| rows_taken(&latest.join("\n"), window.columns) <= room;
    (0..news.len()).map(|skipped| &news[skipped..]).find(fits).unwrap_or(news)
}

/// At a terminal, clears the screen and waits until `side` has the keyboard.
pub(super) fn hand_over(session: &mut Session<Junqi>, side: Side) -> Result<(), Stop> {
    if !session.console.at_terminal() || session.options.own.keyboard.replace(side) == Some(side) {
        return Ok(());
    }
    session.console.clear_screen();
    // The news holds only what both players may know.
    session.news.iter().for_each(|line| session.console.say(line));
    session.console.flush()?;
    drop_stray_keys();
    let side = side.say(session.locale());
    let question = tr!(
        session.locale(),
        "Give the keyboard to {side}, then press Enter. ",
        "请把键盘交给{side}，然后按回车。"
    );
    // A line may be the last player's, and obeying it would show that player the next one's ranks.
    while !session.console.ask_freely(question.clone())?.is_empty() {
        session.console.error(&tr!(
            session.locale(),
            "press Enter alone first, and then type that line again",
            "请先单独按一次回车，再输入这一行"
        ));
    }
    Ok(())
}
