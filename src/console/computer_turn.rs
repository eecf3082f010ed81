//! The computer's turn: asking its player for a move in time, and playing that move.

use super::dialogue::Stop;
use super::options::Options;
use super::playable::Playable;
use super::session::Session;
use crate::basics::{Choice, Ending, Forfeit, Humans, MoveTime, Say, tr};

/// Lets the computer move. If it gives no legal move in time, it loses the game.
pub(super) fn computer_turn<G: Playable>(session: &mut Session<G>) -> Result<(), Stop> {
    let locale = session.locale();
    let side = session.history.now().turn();
    let moves_before = session.history.moves().len();
    let computer = session.options.computer;
    // Someone who may have to wait should see the board meanwhile.
    let is_watched = session.console.at_terminal() || session.options.humans == Humans::Neither;
    if is_watched || computer.is_slow() {
        session.console.flush()?;
    }

    let answer = ask_computer(session);
    if session.lose_if_out_of_time() {
        return Ok(());
    }
    match answer.and_then(|choice| play_computers_move(session, choice)) {
        Ok(choice) => {
            let square = G::write_move(choice.chosen, &session.scene());
            session.say(tr!(locale, "Computer plays {square}", "电脑走 {square}"));
            session.count_move();
            session.report_move(side, choice.chosen);
            if session.options.external.is_none() {
                session.choices.insert(moves_before, (computer.level, choice));
            }
        }
        Err(why) => {
            let why = why.say(locale);
            session.say(tr!(locale, "The computer forfeits: {why}", "电脑被判负：{why}"));
            if let Some(external) = session.options.external.clone() {
                session.say(external.last_exchange(locale));
            }
            session.end(Ending::Forfeited(side));
        }
    }
    Ok(())
}

/// Asks the computer's [`Player`](crate::Player) for a move, while its time runs.
fn ask_computer<G: Playable>(session: &mut Session<G>) -> Result<Choice<G::Move>, Forfeit> {
    let side = session.history.now().turn();
    let Options { computer, humans, seed, .. } = session.options;
    let mut player = match session.options.external.clone() {
        Some(external) => {
            let allowance = plan_move(session).map(|time| time.allowance);
            external.player(&session.history, computer.time.or(allowance))
        }
        None => (session.program.make_player)(computer),
    };

    session.start_clock();
    let time = plan_move(session);
    let mut ask = || session.history.ask_in_time(player.as_mut(), seed, time);
    let person_waits = humans.includes(!side);
    let answer = if person_waits && computer.is_slow() && session.options.external.is_none() {
        session.console.thinking(ask)
    } else {
        ask()
    };
    session.stop_clock();
    answer
}

/// The time that the side to move has for its move, if the clock counts.
fn plan_move<G: Playable>(session: &mut Session<G>) -> Option<MoveTime> {
    let side = session.history.now().turn();
    Some(session.clock_in_use()?.plan_move(side))
}

/// Offers the computer's choice to the rules.
fn play_computers_move<G: Playable>(
    session: &mut Session<G>,
    choice: Choice<G::Move>,
) -> Result<Choice<G::Move>, Forfeit> {
    match session.history.play(choice.chosen) {
        Ok(()) => Ok(choice),
        Err(illegal) => Err(Forfeit::Illegal(G::refusal(&illegal, &session.scene()))),
    }
}
