//! The commands that list and enter moves.

use super::command::Obeyed;
use super::playable::{BadMove, Playable, Scene};
use super::prompt::{bad_move, typed_move};
use super::session::Session;
use super::verb::Verb;
use crate::basics::reading::{List, NotAMove, deeds};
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

pub(super) fn pass<G: Playable>(session: &mut Session<G>, _: &str) -> Obeyed {
    let Some(chosen) = session.history.now().pass_move() else {
        return confirm_forced_pass(session);
    };
    session.require_my_turn()?;
    let side = session.history.now().turn();
    session.enter(chosen)?;
    session.moved(side, chosen);
    Ok(())
}

/// Forced passes are made without waiting, so a typed one only confirms that there was one.
fn confirm_forced_pass<G: Playable>(session: &mut Session<G>) -> Obeyed {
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
        let made = match turn.or(copy.history.now().pass_move()) {
            _ if copy.history.ended.is_some() => Err(game_over(locale)),
            Some(chosen) => {
                copy.enter(chosen).map(|()| copy.news.extend(copy.scene().consequences()))
            }
            None => confirm_forced_pass(copy),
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
    // A list whose first move is legal here has some other fault.
    let first = turns.first().copied().flatten()?;
    if start.moves().contains(&first) {
        return None;
    }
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

/// Reads moves as the game itself writes them, with `None` for each `pass` among them.
pub(super) fn split_turns<G: Playable>(
    list: &str,
    scene: &Scene<G>,
) -> Result<Vec<Option<G::Move>>, BadMove> {
    let mut turns = Vec::new();
    for between_passes in list.split(PASS.id()) {
        turns.extend(G::read_moves(between_passes, scene)?.into_iter().map(Some));
        turns.push(None);
    }
    turns.pop();
    Ok(turns)
}

/// A line without a label such as `Record:`. A label has no digit, so it cannot hold a move.
pub(super) fn without_label(line: &str) -> &str {
    match line.split_once([':', '：']) {
        Some((label, rest)) if !label.contains(|c: char| c.is_numeric() || c == '/') => rest,
        _ => line,
    }
}

/// The moves alone of a list that has numbers and punctuation too, such as `1. f5-d6 2. c3`.
/// Any other word, and a last number that may be half of a square, is an error.
fn only_the_moves(list: &str) -> Result<String, NotAMove> {
    for deed in deeds(list) {
        deed?;
    }
    let last_word = list.split_whitespace().next_back().unwrap_or_default();
    match List::find(list) {
        Some(found) if last_word.parse::<u64>().is_err() => found.tidy(),
        _ => Err(NotAMove(last_word.to_owned())),
    }
}

/// Reads a whole line as a list of moves, with `None` for each `pass` among them.
pub(super) fn read_turns<G: Playable>(
    session: &Session<G>,
    text: &str,
) -> Result<Vec<Option<G::Move>>, String> {
    let scene = session.scene();
    let list = PASS.names().fold(plain(text), |list, name| list.replace(name, PASS.id()));
    let mut turns = split_turns(without_label(&list), &scene);
    if turns == Err(BadMove::Unreadable) {
        match only_the_moves(without_label(&list)) {
            Ok(moves) => turns = split_turns(&moves, &scene),
            Err(NotAMove(word)) if !word.is_empty() && word != list.trim() => {
                return Err(tr!(
                    scene.locale,
                    "this is not a list of moves, since {} is no move; nothing was played",
                    "这不是一串着法，因为{}不是着法；一步也没有走",
                    scene.locale.quote(&word)
                ));
            }
            Err(_) => {}
        }
    }
    if turns.as_ref().is_ok_and(Vec::is_empty) {
        turns = Err(BadMove::Unreadable);
    }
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
