//! `draw`: an offer that the other player, or the computer, accepts or declines.

use super::command::{CommandResult, CommandSpec};
use crate::basics::{Computer, Ending, Humans, Level, Say, phrase, tr};
use crate::console::playable::Playable;
use crate::console::session::Session;
use crate::system::text::capital;

/// Before this many moves, the computer takes only a draw that it has proved to be no loss to it.
const OPENING_MOVES: usize = 20;

pub(crate) const DRAW: CommandSpec = CommandSpec::new(&["draw"], &["求和", "提和", "和棋"])
    .help(phrase!("offer a draw", "提议和棋"));

pub(super) fn offer_draw<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    session.require_my_turn()?;
    // Nobody's time runs while the offer is considered.
    session.stop_clock();
    if session.options.humans == Humans::Both {
        ask_other_player(session);
    } else {
        ask_computer(session);
    }
    Ok(())
}

fn ask_other_player<G: Playable>(session: &mut Session<G>) {
    let locale = session.locale();
    let side = session.history.now().turn();
    let offerer = capital(&side.say(locale));
    let other = (!side).say(locale);
    let question = tr!(
        locale,
        "{offerer} offers a draw. Does {other} accept? (y/n) ",
        "{offerer}提议和棋，{other}同意吗？（是/否）"
    );
    match session.console.agrees(question) {
        Some(true) => session.end(Ending::Agreed),
        Some(false) => {
            session.say(tr!(locale, "{} declines the draw.", "{}不同意和棋。", capital(&other)));
        }
        None => {}
    }
}

fn ask_computer<G: Playable>(session: &mut Session<G>) {
    let locale = session.locale();
    // Another program cannot be asked. Only `expert` can judge a position, and only one that it sees.
    let can_judge = session.program.levels.contains(&Level::Expert) && !G::HAS_SECRETS;
    if session.options.external.is_some() || !can_judge {
        session.say(tr!(
            locale,
            "The computer declines the draw: this opponent always plays on.",
            "电脑不同意和棋：这个对手总是下到底。"
        ));
    } else if computer_expects_no_win(session) {
        session.say(tr!(locale, "The computer accepts the draw.", "电脑同意和棋。"));
        session.end(Ending::Agreed);
    } else {
        session.say(tr!(
            locale,
            "The computer declines the draw: it still hopes to win.",
            "电脑不同意和棋：它还想争胜。"
        ));
    }
}

/// Whether the computer, by `expert`'s search, stands no better than the person.
fn computer_expects_no_win<G: Playable>(session: &mut Session<G>) -> bool {
    let mut judge = (session.program.make_player)(Computer::from(Level::Expert));
    let seed = session.options.seed;
    let choice = session.console.thinking(|| session.history.ask(judge.as_mut(), seed));
    let Some(report) = choice.ok().and_then(|choice| choice.report) else { return false };

    // The score is for the side to move, which in a paused game may be the computer's.
    let is_persons_score = session.options.humans.includes(session.history.now().turn());
    let score = if is_persons_score { report.score.opposite() } else { report.score };
    let is_past_opening = session.history.moves().len() >= OPENING_MOVES;
    score.worth() <= 0.0 && (score.is_certain() || is_past_opening)
}
