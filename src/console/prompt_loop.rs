//! The prompt loop, which is the coursework's `main`: show the board, get a move, play it.

use super::command::Obeyed;
use super::dialogue::Stop;
use super::options::Options;
use super::playable::{BadMove, Playable};
use super::prompt::{ask, bad_move, board_to_steer, not_understood};
use super::resume::keep_for_resume;
use super::session::Session;
use super::verb::Request;
use crate::basics::{Ending, Forfeit, Humans, Say, plain, tr};

/// Plays until the user wants something other than this game.
pub(crate) fn prompt_loop<G: Playable>(session: &mut Session<G>) -> Result<(), Stop> {
    while session.next.is_none() {
        keep_for_resume(session);
        if session.changed {
            show(session);
        }
        take_turn(session)?;
    }
    Ok(())
}

/// The computer moves, or else a person types a line. A bad line is only asked again.
pub(crate) fn take_turn<G: Playable>(session: &mut Session<G>) -> Result<(), Stop> {
    if session.is_computers_turn() {
        return computer_move(session);
    }
    let request = ask(session)?;
    if let Err(cause) = obey(session, &request) {
        session.console.reject(&cause);
    }
    Ok(())
}

/// Prints the board, unless the arrow keys have it under the prompt, and then any result.
fn show<G: Playable>(session: &mut Session<G>) {
    let someone_plays = session.to_move().is_some() && session.options.humans != Humans::Neither;
    let under_prompt = someone_plays && board_to_steer(session).is_some();
    if !session.console.quiet && !under_prompt {
        session.say(G::display(&session.scene()));
    }
    if let Some(result) = session.scene().result() {
        session.say(result);
    }
    session.news.clear();
    session.changed = false;
}

/// A line is a command, or else it should be a move.
pub(crate) fn obey<G: Playable>(session: &mut Session<G>, request: &Request) -> Obeyed {
    match request.verb {
        Some(command) => session.command(command, &request.argument),
        None => (session.program.type_move)(session, &request.argument),
    }
}

/// Reads a typed move, and lets the rules make it or say why not.
pub(crate) fn type_move<G: Playable>(session: &mut Session<G>, text: &str) -> Obeyed {
    let read = G::read_move(&plain(text), &session.scene());
    if read == Err(BadMove::Unreadable) {
        return Err(not_understood(session, text));
    }
    session.require_my_turn()?;
    let chosen = read.map_err(|bad| bad_move(session, text, bad))?;
    let side = session.history.now().turn();
    session.enter(chosen)?;
    session.moved(side, chosen);
    Ok(())
}

/// Asks the computer's [`Player`](crate::Player) for a move, and makes it.
pub(crate) fn computer_move<G: Playable>(session: &mut Session<G>) -> Result<(), Stop> {
    let Options { computer, humans, seed, .. } = session.options;
    let (side, played) = (session.history.now().turn(), session.history.moves().len());
    let guest = session.options.guest.clone();
    if computer.is_slow() || session.console.at_terminal() || humans == Humans::Neither {
        session.console.flush()?;
    }
    let mut player = match &guest {
        Some(guest) => guest.player(&session.history, computer.time),
        None => (session.program.opponent)(computer),
    };
    let mut think = || session.history.ask(player.as_mut(), seed);
    let waited_for = computer.is_slow() && guest.is_none() && humans.includes(!side);
    let answer = if waited_for { session.console.thinking(think) } else { think() };

    let made = answer.and_then(|choice| {
        let legal = session.history.play(choice.chosen).map(|()| choice);
        legal.map_err(|illegal| Forfeit::Illegal(G::refusal(&illegal, &session.scene())))
    });
    let locale = session.locale();
    match made {
        Ok(choice) => {
            let chosen = G::write_move(choice.chosen, &session.scene());
            session.say(tr!(locale, "Computer plays {chosen}", "电脑走 {chosen}"));
            session.count_move();
            session.moved(side, choice.chosen);
            if guest.is_none() {
                session.choices.insert(played, (computer.level, choice));
            }
        }
        Err(why) => {
            let why = why.say(locale);
            session.say(tr!(locale, "The computer forfeits: {why}", "电脑被判负：{why}"));
            guest.inspect(|guest| session.say(guest.last_exchange(locale)));
            session.end(Ending::Forfeited(side));
        }
    }
    Ok(())
}
