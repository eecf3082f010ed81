//! The commands that list and enter moves.

use super::command::Obeyed;
use super::playable::{BadMove, Playable};
use super::prompt::{bad_move, typed_move};
use super::session::Session;
use super::verb::Verb;
use crate::basics::reading::List;
use crate::basics::{History, Say, game_over, plain, tr};

pub(super) const PASS: Verb = Verb::new(&["pass"], &["停着", "跳过", "弃权"]);

pub(crate) fn list_moves<G: Playable>(session: &mut Session<G>, argument: &str) -> Obeyed {
    let mut moves = Vec::new();
    if session.to_move().is_some() {
        session.require_my_turn()?;
        if !argument.is_empty() {
            typed_move(session, argument)?;
            return Err(session.lacks("moves"));
        }
        moves = session.history.now().moves();
    }
    print_moves(session, &moves);
    Ok(())
}

pub(crate) fn print_moves<G: Playable>(session: &mut Session<G>, moves: &[G::Move]) {
    let moves = session.scene().list(moves);
    session.say(tr!(session.locale(), "Moves: {moves}", "走法：{moves}").trim_end());
}

/// Forced passes are made without waiting, so a typed one only confirms that there was one.
pub(super) fn pass<G: Playable>(session: &mut Session<G>, _: &str) -> Obeyed {
    session.passes = session.passes.checked_sub(1).ok_or_else(|| match session.to_move() {
        Some(_) => session.manual().no_pass,
        None => game_over(session.locale()),
    })?;
    Ok(())
}

/// `play MOVES` makes them all on a copy, so that a bad one leaves the game as it was.
pub(super) fn play_moves<G: Playable>(session: &mut Session<G>, text: &str) -> Obeyed {
    let mut copy = copy_with(session, session.history.clone());
    copy.passes = session.passes;
    let turns = read_turns(&copy, text)?;
    make_turns(&mut copy, &turns).map_err(|cause| wrong_start(session, &turns).unwrap_or(cause))?;
    session.passes = copy.passes;
    let played = session.history.moves().len();
    if copy.history.moves().len() > played {
        session.choices.split_off(&played);
        session.undone.clear();
        session.history = copy.history;
        session.report(copy.news);
    }
    Ok(())
}

/// A game to try moves on, with the options and the language of `session`.
pub(super) fn copy_with<G: Playable>(session: &Session<G>, history: History<G>) -> Session<G> {
    let mut copy = session.with_same_options();
    copy.console.locale = session.locale();
    copy.replace(history);
    copy
}

/// Makes moves and passes, and gathers what comes of them as news.
pub(super) fn make_turns<G: Playable>(copy: &mut Session<G>, turns: &[Option<G::Move>]) -> Obeyed {
    let locale = copy.locale();
    for (number, &turn) in (1..).zip(turns) {
        let made = match turn {
            _ if copy.history.ended.is_some() => Err(game_over(locale)),
            Some(chosen) => {
                copy.enter(chosen).map(|()| copy.news.extend(copy.scene().consequences()))
            }
            None => pass(copy, ""),
        };
        made.map_err(|cause| {
            tr!(
                locale,
                "nothing was played; move {number} of the list: {cause}",
                "一步也没有走；所列第 {number} 步：{cause}"
            )
        })?;
    }
    Ok(())
}

/// Says so if the only fault of a list is that the other side starts its game.
fn wrong_start<G: Playable>(session: &Session<G>, turns: &[Option<G::Move>]) -> Option<String> {
    let (locale, positions) = (session.locale(), session.program.positions.as_ref()?);
    let is_about_to_start = session.history.moves().is_empty() && session.to_move().is_some();
    let start = is_about_to_start.then(|| session.history.start())?;
    let written = (positions.write_start)(start);
    let (here, there) = (start.turn(), !start.turn());
    let other =
        (positions.read)(written.split(' ').next()?, there, &session.options, locale).ok()?;
    make_turns(&mut copy_with(session, History::new(other)), turns).ok()?;
    let (here, flag, there) = (here.say(locale), there.to_string(), there.say(locale));
    Some(tr!(
        locale,
        "nothing was played; {there} starts this list, but here {here} starts: use --play {flag}",
        "一步也没有走；这串着法是{there}先走，而这局棋是{here}先走：请用 --play {flag} 开局"
    ))
}

/// Reads a list of moves, with `None` for each `pass` among them. The game reads its own moves;
/// if there is more than moves on the line, such as their numbers, a [`List`] picks them out.
pub(super) fn read_turns<G: Playable>(
    session: &Session<G>,
    text: &str,
) -> Result<Vec<Option<G::Move>>, String> {
    let read = |list: &str| {
        let mut turns = Vec::new();
        for between_passes in list.split(PASS.id()) {
            turns.extend(G::read_moves(between_passes, &session.scene())?.into_iter().map(Some));
            turns.push(None);
        }
        turns.pop();
        if turns.is_empty() { Err(BadMove::Unreadable) } else { Ok(turns) }
    };
    let list = PASS.names().fold(plain(text), |list, name| list.replace(name, PASS.id()));
    let turns = match (read(&list), List::find(&list).map(|found| found.tidy())) {
        (Err(BadMove::Unreadable), Some(Ok(tidy))) => read(&tidy),
        (turns, _) => turns,
    };
    turns.map_err(|bad| match bad {
        BadMove::Unreadable => tr!(
            session.locale(),
            "{} is not a list of moves written like {}",
            "{}不是一串 {} 这样的着法",
            session.locale().quote(list.trim()),
            session.manual().example
        ),
        _ => bad_move(session, list.trim(), bad),
    })
}
