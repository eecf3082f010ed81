//! `goto`, `go` and `back`: looking at any position of a game, and trying other moves there.

use super::command::Obeyed;
use super::playable::Playable;
use super::session::Session;
use super::undo::{arrive, is_on_the_way, remember_played};
use crate::basics::{GameRecord, History, plain, tr};

/// It follows the present moves and those that can be redone, and beyond them the game as played.
pub(crate) fn goto<G: Playable>(session: &mut Session<G>, number: &str) -> Obeyed {
    let locale = session.locale();
    let count = plain(number).parse::<usize>().ok();
    let mut line = whole_line(session);
    let mut last = line.moves().len();
    if let Some(played) = session.kept() {
        last = last.max(played.moves().len());
        if count.is_some_and(|count| count > line.moves().len()) {
            line = played.clone();
        }
    }
    let count = count.filter(|&count| count <= last).ok_or_else(|| {
        tr!(
            locale,
            "goto takes a number of moves from 0 to {last}, not {}",
            "“跳到”后面应是 0 到 {last} 之间的手数，不能是{}",
            locale.quote(number)
        )
    })?;
    remember_played(session);
    session.played.iter_mut().for_each(|played| played.is_kept = true);
    stand_at(session, &line, count);
    session.waiting = true;
    session.say(where_we_are(session, line.moves().len()));
    Ok(())
}

/// The moves so far and those that can be redone, with their ending if they are the game as played.
fn whole_line<G: Playable>(session: &Session<G>) -> History<G> {
    let mut line = session.history.clone();
    line.play_all(&session.undone);
    let played = session.played.as_ref().filter(|played| played.history.moves() == line.moves());
    line.ended = line.ended.or(played.and_then(|played| played.history.ended));
    line
}

/// Puts the game after the first `count` moves of `line`. The others can be redone.
fn stand_at<G: Playable>(session: &mut Session<G>, line: &History<G>, count: usize) {
    // What the computer chose on another line explains nothing on this one.
    let present = [session.history.moves(), &session.undone].concat();
    if !line.moves().starts_with(&present) {
        session.choices.clear();
    }
    session.undone = line.moves()[count..].to_vec();
    session.history = if session.undone.is_empty() { line.clone() } else { line.up_to(count) };
    arrive(session);
}

fn where_we_are<G: Playable>(session: &Session<G>, total: usize) -> String {
    let (locale, count) = (session.locale(), session.history.moves().len());
    let mut words = tr!(
        locale,
        "After {count} of {total} moves.",
        "已跳到第 {count} 手之后（共 {total} 手）。"
    );
    if let Some(&next) = session.undone.first() {
        let next = G::write_move(next, &session.scene());
        words += &tr!(locale, " Next came {next}.", "下一手走的是 {next}。");
    }
    words += &match session.to_move() {
        Some(side) if !session.options.humans.includes(side) => tr!(
            locale,
            "\nThe computer waits: go lets it move, and back returns to the game as played.",
            "\n电脑暂不走棋：输入“电脑走”让它走，输入“返回”回到实战。"
        ),
        _ => tr!(
            locale,
            "\nTry any moves: back returns to the game as played.",
            "\n可以随意试下，输入“返回”回到实战。"
        ),
    };
    words
}

pub(super) fn go<G: Playable>(session: &mut Session<G>, _: &str) -> Obeyed {
    if !computer_waits(session) {
        return Err(tr!(session.locale(), "the computer is not waiting to move", "现在不该电脑走"));
    }
    session.waiting = false;
    Ok(())
}

pub(crate) fn back<G: Playable>(session: &mut Session<G>, _: &str) -> Obeyed {
    let locale = session.locale();
    let played = session.played.take().ok_or_else(|| {
        tr!(
            locale,
            "this is the game as it was played; goto N and undo leave it",
            "现在就是实战的局面；要回看前面的局面，请用“跳到 手数”或“悔棋”"
        )
    })?;
    let count = played.history.moves().len();
    stand_at(session, &played.history, count);
    session.waiting = false;
    session.say(tr!(locale, "Back at the game as played.", "已回到实战。"));
    Ok(())
}

/// The game that `review` goes over: all of the one that `goto` is looking at, or the present one.
pub(super) fn under_study<G: Playable>(session: &Session<G>) -> &History<G> {
    session.kept().filter(|played| is_on_the_way(session, played)).unwrap_or(&session.history)
}

/// The game as it was played, wherever `goto` has led, with any line that is being tried.
pub(super) fn whole_record<G: Playable>(session: &Session<G>) -> GameRecord<G> {
    let info = session.info.clone();
    let Some(played) = session.kept() else {
        return GameRecord { history: session.history.clone(), variation: None, info };
    };
    let tried = whole_line(session);
    if played.ended.is_none() && tried.moves().starts_with(played.moves()) {
        // Moves that only go on from the last one continue the game.
        GameRecord { history: tried, variation: None, info }
    } else if played.moves().starts_with(tried.moves()) {
        GameRecord { history: played.clone(), variation: None, info }
    } else {
        GameRecord { history: played.clone(), variation: Some(tried), info }
    }
}

/// Tells a person why nothing happens, if a paused game has the computer to move.
pub(super) fn say_if_computer_waits<G: Playable>(session: &mut Session<G>) {
    if session.console.at_terminal() && computer_waits(session) {
        session.say(tr!(
            session.locale(),
            "The computer waits: go lets it move.",
            "电脑暂不走棋：输入“电脑走”让它走。"
        ));
    }
}

fn computer_waits<G: Playable>(session: &Session<G>) -> bool {
    session.waiting && session.to_move().is_some_and(|side| !session.options.humans.includes(side))
}
