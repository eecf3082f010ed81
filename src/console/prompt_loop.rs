//! The prompt loop, which is the coursework's `main`: show the board, get a move, play it.

use super::catalogue::Next;
use super::commands::command::{CommandResult, ParsedLine};
use super::commands::undo::say_if_computer_waits;
use super::computer_turn::computer_turn;
use super::dialogue::Stop;
use super::dialogue::journal::Journal;
use super::flags::Scope;
use super::game_end::note_ending;
use super::playable::{BadMove, Playable};
use super::prompt::{
    ask_for_move_in_time, bad_move, has_board_under_prompt, not_understood, welcome,
};
use super::save::autosave::Autosave;
use super::save::kept::keep_for_resume;
use super::session::{NextInput, Session, SharedPeer};
use crate::basics::{History, Humans, Outcome, Seed, normalise, tr};

/// Does what a typed line asks, as [`run_line`] does.
type LineHandler<G> = fn(&mut Session<G>, &ParsedLine) -> CommandResult;

/// Plays one game after another of the same program, until the user wants something else.
/// `autosave` is the file of the first game, if that game is being resumed.
pub(super) fn play_game_after_game<G: Playable>(
    session: &mut Session<G>,
    mut autosave: Option<Autosave>,
) -> Result<Next, Stop> {
    if session.command_line_options.is_none() {
        session.command_line_options = Some(session.options.clone());
    }
    // A game that is loaded with its result has not ended here. But a network game is kept before
    // its last move is sent, and so may never have had its result.
    if session.peer.is_none() || session.is_unscored {
        note_ending(session);
    }
    loop {
        // A piped run writes no file that it was not told to.
        if session.console.at_terminal() && session.catalogue.keeps_games {
            session.autosave = autosave.take().or_else(Autosave::new);
        }
        if session.is_new {
            session.options.seed = session.console.next_seed;
            session.replace(History::new(session.options.start.clone()));
        }
        session.console.next_seed = session.options.seed.next_game();

        match session.program.own_loop {
            Some(own_loop) => own_loop(session)?,
            None => play_one_game(session)?,
        }

        match session.next.take() {
            Some(Next::NewGame) | None => session.clear_for_next_game(),
            Some(something_else) => return Ok(something_else),
        }
    }
}

/// Plays until the user wants something other than this game.
pub(crate) fn play_one_game<G: Playable>(session: &mut Session<G>) -> Result<(), Stop> {
    meet_peer(session)?;
    if session.next.is_some() {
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
        take_turn(session)?;
    }
    Ok(())
}

/// In a network game, waits until both ends are ready, or the user wants something else.
pub(crate) fn meet_peer<G: Playable>(session: &mut Session<G>) -> Result<(), Stop> {
    while let (Some(peer), None) = (session.peer.clone(), &session.next) {
        if peer.borrow_mut().begin(session)? {
            break;
        }
    }
    Ok(())
}

/// The computer moves, or else a person types a line.
pub(crate) fn take_turn<G: Playable>(session: &mut Session<G>) -> Result<(), Stop> {
    take_turn_with(session, run_line)
}

/// Takes a turn in which `handle_line` deals with a typed line.
pub(crate) fn take_turn_with<G: Playable>(
    session: &mut Session<G>,
    handle_line: LineHandler<G>,
) -> Result<(), Stop> {
    if let Some(peer) = session.peer.clone() {
        return turn_with_peer(session, &peer, handle_line);
    }
    if session.lose_if_out_of_time() {
        return Ok(());
    }
    if session.is_computers_turn() {
        return computer_turn(session);
    }
    session.start_clock();
    let result = persons_turn(session, handle_line);
    session.stop_clock();
    if result.is_err() {
        // The user is leaving, and the time that this turn took must be kept too.
        keep_for_resume(session);
    }
    result
}

/// In a network game the peer makes the other side's moves, and keeps the clock.
fn turn_with_peer<G: Playable>(
    session: &mut Session<G>,
    peer: &SharedPeer<G>,
    handle_line: LineHandler<G>,
) -> Result<(), Stop> {
    let input = peer.borrow_mut().start_turn(session)?;
    match input {
        NextInput::Nothing => return Ok(()),
        NextInput::ComputersMove => computer_turn(session)?,
        NextInput::Typed(line) => {
            if let Err(cause) = handle_line(session, &line) {
                session.console.reject(&cause);
            }
        }
    }
    peer.borrow_mut().end_turn(session)
}

/// Asks for one line and runs it. A bad line is only asked for again.
fn persons_turn<G: Playable>(
    session: &mut Session<G>,
    handle_line: LineHandler<G>,
) -> Result<(), Stop> {
    let line = ask_for_move_in_time(session)?;
    session.lose_if_out_of_time();
    if let Some(line) = line {
        if let Err(cause) = handle_line(session, &line) {
            session.console.reject(&cause);
        }
    }
    Ok(())
}

/// A line is a command, or else it should be a move.
pub(crate) fn run_line<G: Playable>(session: &mut Session<G>, line: &ParsedLine) -> CommandResult {
    match line.command {
        Some(command) => session.run_command(command, &line.argument),
        None => play_typed_move(session, &line.argument),
    }
}

/// Reads a typed move, and lets the rules make it or say why not.
fn play_typed_move<G: Playable>(session: &mut Session<G>, text: &str) -> CommandResult {
    let read = G::read_move(&normalise(text), &session.scene());
    if read == Err(BadMove::Unreadable) {
        return Err(not_understood(session, text));
    }
    session.require_my_turn()?;
    let chosen = read.map_err(|bad| bad_move(session, text, bad))?;
    let side = session.history.now().turn();
    session.make_move(chosen)?;
    session.report_move(side, chosen);
    Ok(())
}

/// Prints the board, unless the arrow keys have it under the prompt, and then any result.
pub(crate) fn show_position<G: Playable>(session: &mut Session<G>) {
    let someone_plays = session.to_move().is_some() && session.options.humans != Humans::Neither;
    let is_under_prompt = someone_plays && has_board_under_prompt(session);
    if !session.console.quiet && !is_under_prompt {
        session.say(G::display(&session.scene()));
    }
    say_result(session);
    session.news.clear();
    session.needs_redraw = false;
}

/// Prints the `Result:` line, if the game is over. A person is also told what it means for them.
pub(crate) fn say_result<G: Playable>(session: &mut Session<G>) {
    let Some(mut line) = session.scene().result() else { return };
    if session.console.at_terminal() {
        let locale = session.locale();
        match (session.options.humans, session.history.outcome()) {
            (Humans::One(you), Some(Outcome::Win(winner))) if winner == you => {
                line += &tr!(locale, ". You win!", "。你赢了！");
            }
            (Humans::One(_), Some(Outcome::Win(_))) => {
                line += &tr!(locale, ". You lose.", "。你输了。");
            }
            _ => {}
        }
    }
    session.say(line);
    if let Some(line) = session.closing_line.take() {
        session.say(line);
    }
}

/// Prints the welcome, and starts to note the typed lines for the `script` command.
pub(crate) fn begin_game<G: Playable>(session: &mut Session<G>) {
    session.opening_options = session.options.clone();
    session.console.journal = Journal::default();
    if !session.console.quiet {
        session.news.push(welcome(session));
    }
    for line in &session.news {
        session.console.say(line);
    }
    say_if_computer_waits(session);
}

/// Adds the `Seed N: ...` line to the news of a new game, if the seed was drawn at random.
pub(crate) fn announce_seed<G: Playable>(session: &mut Session<G>) {
    // No seed repeats a network game.
    if !session.is_new || !session.console.seed_is_fresh || session.peer.is_some() {
        return;
    }
    let Some(mut earlier) = session.command_line_options.clone() else { return };
    earlier.seed = session.options.seed;
    // The menu's answers and "play again" may have changed options since the command line.
    let changed =
        session.flags_since(&earlier, |scope| matches!(scope, Scope::Game | Scope::Rules));
    let other_flags = changed.command_line();
    let Seed(seed) = session.options.seed;
    session.news.push(tr!(
        session.locale(),
        "Seed {seed}: --seed {seed}{other_flags} repeats this game.",
        "随机种子 {seed}：用 --seed {seed}{other_flags} 可以重现这局棋。"
    ));
}
