//! Moving back and forth in a game: `undo` and `redo`, and `goto`, `go` and `back`.
//!
//! `undo` and `redo` stop at a person's turn, so the computer's reply goes with the move. `goto`
//! stops anywhere and pauses the computer, so that other moves can be tried.

use super::command::{CommandResult, CommandSpec, Takes, typed_count};
use crate::basics::{Ending, GameRecord, History, Side, normalise, phrase, tr};
use crate::console::playable::Playable;
use crate::console::session::{AsPlayed, Session};

pub(crate) const UNDO: CommandSpec = CommandSpec::new(&["undo"], &["悔棋", "撤销"])
    .takes(Takes::Optional, phrase!("[N]", "[次数]"))
    .help(phrase!("go back to your last turn, or N turns", "退回到你的上一手之前，可以连悔几步"));

pub(crate) fn undo<G: Playable>(session: &mut Session<G>, times: &str) -> CommandResult {
    let locale = session.locale();
    let times = typed_count(times, 1, locale)?;
    let stops = undo_stops(session);
    if stops.is_empty() {
        return Err(tr!(locale, "there is no move of yours to undo", "没有可以悔的棋"));
    } else if times > stops.len() {
        return Err(tr!(locale, "undo can go back only {}", "最多只能悔 {} 步", stops.len()));
    }

    let moves_left = stops[stops.len() - times];
    let taken_back = session.history.moves()[moves_left..].to_vec();
    let what = if !taken_back.is_empty() {
        session.scene().list(&taken_back)
    } else if let Some(Ending::Resigned(_)) = session.history.ended {
        tr!(locale, "the resignation", "收回认输")
    } else {
        tr!(locale, "the end of the game", "撤销对局结果")
    };
    session.say(tr!(locale, "Undone: {what}", "已悔棋：{what}"));
    if let (Some(Ending::TimedOut(_)), Some(_)) = (session.history.ended, session.clock) {
        session.clock = None;
        session.say(tr!(locale, "This game goes on without the clock.", "这局棋不再计时。"));
    }

    remember_as_played(session);
    session.history = session.history.up_to(moves_left);
    session.undone = [taken_back.as_slice(), &session.undone].concat();
    after_jump(session);
    Ok(())
}

/// The places that `undo` can go back to, each as the number of moves before it.
fn undo_stops<G: Playable>(session: &Session<G>) -> Vec<usize> {
    let mut stops = Vec::new();
    let mut count = 0;
    for (side, made) in session.history.turns() {
        if made.is_some() {
            if stops_before(session, side) {
                stops.push(count);
            }
            count += 1;
        }
    }
    // An early ending, such as a resignation, is taken back by itself.
    if session.history.ended.is_some() {
        stops.push(count);
    }
    stops
}

/// Whether `undo` and `redo` stop before a move of `side`. In a paused game they stop at each.
fn stops_before<G: Playable>(session: &Session<G>, side: Side) -> bool {
    session.is_paused || session.options.humans.includes(side)
}

pub(crate) const REDO: CommandSpec = CommandSpec::new(&["redo"], &["重做", "恢复"])
    .takes(Takes::Optional, phrase!("[N]", "[次数]"))
    .help(phrase!("make the undone moves again", "重新走出悔掉的棋"));

pub(super) fn redo<G: Playable>(session: &mut Session<G>, times: &str) -> CommandResult {
    let locale = session.locale();
    let times = typed_count(times, 1, locale)?;
    let mut history = session.history.clone();
    let mut moves_made = 0;
    let mut steps = 0;
    for &next in &session.undone {
        if steps == times || history.outcome().is_some() || history.play(next).is_err() {
            break;
        }
        moves_made += 1;
        let is_last = moves_made == session.undone.len() || history.outcome().is_some();
        if is_last || stops_before(session, history.now().turn()) {
            steps += 1;
        }
    }
    if moves_made == 0 {
        return Err(tr!(locale, "there is nothing to redo", "没有可以重做的棋"));
    } else if steps < times && times > 1 {
        return Err(tr!(locale, "redo can go forward only {steps}", "最多只能重做 {steps} 步"));
    }

    let made: Vec<G::Move> = session.undone.drain(..moves_made).collect();
    session.history = history;
    session.say(tr!(locale, "Redone: {}", "已重做：{}", session.scene().list(&made)));
    after_jump(session);
    Ok(())
}

pub(crate) const GOTO: CommandSpec =
    CommandSpec::new(&["goto"], &["跳到", "转到"]).takes(Takes::Words, phrase!("N", "手数")).help(
        phrase!("see the position after N moves, and try others", "回到某一手之后的局面，可以试下"),
    );

/// `goto` counts along the present line of play, and beyond its end along the game as played.
pub(crate) fn goto<G: Playable>(session: &mut Session<G>, number: &str) -> CommandResult {
    let locale = session.locale();
    let present = present_line(session);
    let as_played = session.left_by_goto().unwrap_or(&present);
    let last = present.moves().len().max(as_played.moves().len());
    let count = match normalise(number).parse::<usize>() {
        Ok(count) if count <= last => count,
        _ => {
            return Err(tr!(
                locale,
                "goto takes a number of moves from 0 to {last}, not {}",
                "“跳到”后面应是 0 到 {last} 之间的手数，不能是{}",
                locale.quote(number)
            ));
        }
    };
    let line = if count > present.moves().len() { as_played.clone() } else { present };

    remember_as_played(session);
    if let Some(played) = &mut session.as_played {
        played.left_by_goto = true;
    }
    jump_to(session, &line, count);
    session.is_paused = true;
    session.say(where_we_are(session, line.moves().len()));
    Ok(())
}

fn where_we_are<G: Playable>(session: &Session<G>, total: usize) -> String {
    let locale = session.locale();
    let count = session.history.moves().len();
    let mut words = tr!(
        locale,
        "After {count} of {total} moves.",
        "已跳到第 {count} 手之后（共 {total} 手）。"
    );
    if let Some(&next) = session.undone.first() {
        let next = G::write_move(next, &session.scene());
        words += &tr!(locale, " Next came {next}.", "下一手走的是 {next}。");
    }
    if computer_waits(session) {
        words += &tr!(
            locale,
            "\nThe computer waits: go lets it move, and back returns to the game as played.",
            "\n电脑暂不走棋：输入“电脑走”让它走，输入“返回”回到实战。"
        );
    } else {
        words += &tr!(
            locale,
            "\nTry any moves: back returns to the game as played.",
            "\n可以随意试下，输入“返回”回到实战。"
        );
    }
    words
}

pub(crate) const GO: CommandSpec = CommandSpec::new(&["go"], &["电脑走"])
    .help(phrase!("let the computer move where it waits", "让等待中的电脑走棋"));

pub(super) fn go<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    if !computer_waits(session) {
        return Err(tr!(session.locale(), "the computer is not waiting to move", "现在不该电脑走"));
    }
    session.is_paused = false;
    Ok(())
}

fn computer_waits<G: Playable>(session: &Session<G>) -> bool {
    match session.to_move() {
        Some(side) => session.is_paused && !session.options.humans.includes(side),
        None => false,
    }
}

/// Tells a person why nothing happens, if a paused game has the computer to move.
pub(crate) fn say_if_computer_waits<G: Playable>(session: &mut Session<G>) {
    if session.console.at_terminal() && computer_waits(session) {
        session.say(tr!(
            session.locale(),
            "The computer waits: go lets it move.",
            "电脑暂不走棋：输入“电脑走”让它走。"
        ));
    }
}

pub(crate) const BACK: CommandSpec = CommandSpec::new(&["back"], &["返回", "回到实战"])
    .help(phrase!("return to the game as it was played", "结束试下，回到实战"));

pub(super) fn back<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    let locale = session.locale();
    let Some(played) = session.as_played.take() else {
        return Err(tr!(
            locale,
            "this is the game as it was played; goto N and undo leave it",
            "现在就是实战的局面；要回看前面的局面，请用“跳到 手数”或“悔棋”"
        ));
    };
    jump_to(session, &played.history, played.history.moves().len());
    session.is_paused = false;
    session.say(tr!(locale, "Back at the game as played.", "已回到实战。"));
    Ok(())
}

/// The moves so far and those that can be redone. If they are the game as played, they have its
/// ending too.
fn present_line<G: Playable>(session: &Session<G>) -> History<G> {
    let mut line = session.history.clone();
    line.play_all(&session.undone);
    if let Some(played) = &session.as_played {
        if line.ended.is_none() && played.history.moves() == line.moves() {
            line.ended = played.history.ended;
        }
    }
    line
}

/// Puts the game after the first `count` moves of `line`. The other moves can be redone.
fn jump_to<G: Playable>(session: &mut Session<G>, line: &History<G>, count: usize) {
    // What the computer chose on another line explains nothing on this one.
    let present = [session.history.moves(), &session.undone].concat();
    if !line.moves().starts_with(&present) {
        session.choices.clear();
    }
    session.undone = line.moves()[count..].to_vec();
    session.history = if session.undone.is_empty() { line.clone() } else { line.up_to(count) };
    after_jump(session);
}

/// Counts the forced passes since the last typed move, as if the game had been played to here.
fn after_jump<G: Playable>(session: &mut Session<G>) {
    session.forced_passes = 0;
    for (side, made) in session.history.turns() {
        if made.is_none() {
            session.forced_passes += 1;
        } else if session.options.humans.includes(side) {
            session.forced_passes = 0;
        }
    }
    session.needs_redraw = true;
}

/// Notes the present game as the one that was played, unless the user is only looking at that one.
fn remember_as_played<G: Playable>(session: &mut Session<G>) {
    if let Some(played) = &session.as_played {
        if played.left_by_goto || is_position_of(session, &played.history) {
            return;
        }
    }
    session.as_played = Some(AsPlayed { history: session.history.clone(), left_by_goto: false });
}

/// Whether the present position is one of those in the game that was `played`.
fn is_position_of<G: Playable>(session: &Session<G>, played: &History<G>) -> bool {
    let now = &session.history;
    played.moves().starts_with(now.moves()) && (now.ended.is_none() || now.ended == played.ended)
}

/// The game that `review` goes over: all of the one that `goto` is looking at, or the present one.
pub(crate) fn game_under_study<G: Playable>(session: &Session<G>) -> &History<G> {
    match session.left_by_goto() {
        Some(played) if is_position_of(session, played) => played,
        _ => &session.history,
    }
}

/// The game as it was played, wherever `goto` has led, with any line that is being tried.
pub(crate) fn whole_record<G: Playable>(session: &Session<G>) -> GameRecord<G> {
    let info = session.info.clone();
    let Some(played) = session.left_by_goto() else {
        return GameRecord { history: session.history.clone(), variation: None, info };
    };
    let tried = present_line(session);
    if played.ended.is_none() && tried.moves().starts_with(played.moves()) {
        // Moves that only go on from the last one continue the game.
        GameRecord { history: tried, variation: None, info }
    } else if played.moves().starts_with(tried.moves()) {
        GameRecord { history: played.clone(), variation: None, info }
    } else {
        GameRecord { history: played.clone(), variation: Some(tried), info }
    }
}
