//! Junqi's prompt loop. It differs from the usual one in having a tall board, and a keyboard to
//! hand over.

use super::commands::forget_typed_lines;
use super::menu::connect;
use super::rules::Junqi;
use super::screen::{hides_from_both, spacing};
use crate::basics::{Humans, Say, Side, tr};
use crate::console::{
    Next, Playable, Session, Stop, Window, drop_stray_keys, keep_for_resume, say_result, take_turn,
};

/// Plays until the user wants something other than this game.
pub(super) fn take_turns(session: &mut Session<Junqi>) -> Result<(), Stop> {
    while session.next.is_none() {
        keep_for_resume(session);
        show_position_if_changed(session)?;
        take_turn(session)?;
        if session.options.own.state.wants_to_connect {
            leave_for_network_game(session)?;
        }
    }
    tidy_state_after_game(session);
    Ok(())
}

/// `connect` during a game. If the user goes back from its questions, the game goes on.
fn leave_for_network_game(session: &mut Session<Junqi>) -> Result<(), Stop> {
    session.options.own.state.wants_to_connect = false;
    if connect(session)? {
        session.put_away();
        session.next = Some(Next::NewGame);
    }
    forget_typed_lines(session);
    Ok(())
}

fn tidy_state_after_game(session: &mut Session<Junqi>) {
    let state = &mut session.options.own.state;
    state.keyboard_holder = None;
    if matches!(session.next, Some(Next::NewGame)) {
        state.ranks_were_shown = false;
        state.notes.by_start.clear();
    }
    // Only a person is offered the last layout: a script's `start` means the same in every game.
    if session.console.at_terminal() {
        state.last_layouts = session.history.start().layouts();
    }
}

/// Prints the board and any result. The board is too tall to print between a person's move and
/// the computer's reply, so it waits for both.
fn show_position_if_changed(session: &mut Session<Junqi>) -> Result<(), Stop> {
    if !session.needs_redraw {
        return Ok(());
    }
    session.needs_redraw = false;
    let scene = session.scene();
    if hides_from_both(&scene) {
        hand_over_keyboard(session, scene.viewer)?;
    }
    let is_against_computer = session.options.humans != Humans::Neither && session.peer.is_none();
    if is_against_computer && session.is_computers_turn() {
        return Ok(());
    }

    // The news has been printed as it happened, and normally stays in sight above the board.
    let news = std::mem::take(&mut session.news);
    if !session.console.quiet {
        session.say(Junqi::display(&session.scene()));
        if board_pushes_news_off_screen(session) {
            for line in news {
                session.say(line);
            }
        }
    }
    say_result(session);
    Ok(())
}

/// Whether the window is too small even for the compact board, or the terminal is so simple that
/// it gets the tall board whatever its size.
fn board_pushes_news_off_screen(session: &Session<Junqi>) -> bool {
    let scene = session.scene();
    let window = scene.window.unwrap_or(Window::USUAL);
    scene.at_terminal && !spacing(&scene).fits(scene.game().variant().board, window)
}

/// At a terminal, clears the screen and waits until `side` has the keyboard.
pub(super) fn hand_over_keyboard(session: &mut Session<Junqi>, side: Side) -> Result<(), Stop> {
    let state = &mut session.options.own.state;
    if !session.console.at_terminal() || state.keyboard_holder == Some(side) {
        return Ok(());
    }
    state.keyboard_holder = Some(side);
    session.console.clear_screen();
    // The news holds only what both players may know.
    for line in &session.news {
        session.console.say(line);
    }
    session.console.flush()?;
    drop_stray_keys();

    let side = side.say(session.locale());
    let question = tr!(
        session.locale(),
        "Give the keyboard to {side}, then press Enter. ",
        "请把键盘交给{side}，然后按回车。"
    );
    // A typed line may be the last player's, and running it would show that player the next one's ranks.
    while !session.console.ask_freely(question.clone())?.is_empty() {
        session.console.error(&tr!(
            session.locale(),
            "press Enter alone first, and then type that line again",
            "请先单独按一次回车，再输入这一行"
        ));
    }
    Ok(())
}
