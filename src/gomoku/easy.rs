//! The 5×5 coursework's own menu, before and after a game: 1 starts and 0 leaves.

use super::rules::Gomoku;
use crate::basics::{Humans, normalise, tr};
use crate::console::{
    BadMove, CommandResult, NO, Next, ParsedLine, Playable, Session, Stop, YES, announce_seed,
    begin_game, keep_for_resume, play_one_game, run_line, show_position, take_turn_with,
};

/// The usual prompt loop, in which 1 and 0 are the menu's answers.
pub(super) fn play_with_start_menu(session: &mut Session<Gomoku>) -> Result<(), Stop> {
    if session.peer.is_some() {
        return play_one_game(session);
    }
    let is_first_sight = session.is_new && !session.is_introduced;
    let shows_menu = is_first_sight && session.console.at_terminal() && !session.console.quiet;
    if shows_menu && !start_menu(session)? {
        session.next = Some(Next::Back);
        return Ok(());
    }
    if session.options.humans != Humans::Both {
        announce_seed(session);
    }
    begin_game(session);

    while session.next.is_none() {
        keep_for_resume(session);
        if session.needs_redraw {
            show_position(session);
        }
        take_turn_with(session, run_answer_or_line)?;
    }
    Ok(())
}

/// Shows the menu, and gives whether to start. A move or a command starts the game too.
fn start_menu(session: &mut Session<Gomoku>) -> Result<bool, Stop> {
    let locale = session.locale();
    session.say(session.texts().introduction);
    session.say(tr!(locale, "  1  Start\n  0  Leave", "  1  开始游戏\n  0  退出游戏"));
    loop {
        let line = session.console.ask_freely(tr!(locale, "Choose> ", "请选择> "))?;
        match normalise(&line).as_str() {
            "" | "1" | "start" | "开始" | "开始游戏" => return Ok(true),
            "0" | "leave" => return Ok(false),
            _ => {}
        }
        let is_move =
            Gomoku::read_move(&normalise(&line), &session.scene()) != Err(BadMove::Unreadable);
        let is_command = session.parse_line(&line).is_ok_and(|parsed| parsed.command.is_some());
        if is_move || is_command {
            session.console.type_again(line);
            return Ok(true);
        }
        session.console.error(&tr!(
            locale,
            "type 1 to start or 0 to leave, or your first move",
            "请输入 1 开始、0 退出，或者直接走第一步棋"
        ));
    }
}

/// The original's scripts have 1 or 0 before their first move, and again after the result.
fn run_answer_or_line(session: &mut Session<Gomoku>, line: &ParsedLine) -> CommandResult {
    let answer = normalise(&line.argument);
    if line.command.is_some() || (answer != "1" && answer != "0") {
        return run_line(session, line);
    }
    if session.to_move().is_none() {
        return session.run_command(if answer == "1" { YES } else { NO }, "");
    }
    let turns = session.history.turns();
    if turns.iter().any(|&(side, _)| session.options.humans.includes(side)) {
        // The game is under way, so the menu is not being asked.
        return run_line(session, line);
    }
    if answer == "0" {
        session.next = Some(Next::Back);
    }
    Ok(())
}
