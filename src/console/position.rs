//! `position`: the board as one line, to be printed or set up.

use super::command::{Command, Obeyed};
use super::goto::say_if_computer_waits;
use super::moves::{copy_with, make_turns, read_turns, without_label};
use super::options::Options;
use super::playable::{Playable, Scene};
use super::session::{Positions, Session};
use super::verb::{Takes, Verb};
use crate::basics::reading::Position;
use crate::basics::{History, Say, Side, phrase, plain, tr};

/// `position`, for a game whose program has [`Positions`].
pub(crate) fn position_command<G: Playable>() -> Command<Session<G>> {
    Verb::new(&["position"], &["局面"])
        .takes(Takes::Optional, phrase!("[ROWS SIDE]", "[各行 行棋方]"))
        .help(phrase!(
            "print the position as one line, or set one up",
            "用一行文字显示局面，或摆出局面"
        ))
        .does(position)
}

pub(crate) fn position<G: Playable>(session: &mut Session<G>, argument: &str) -> Obeyed {
    let (locale, program) = (session.locale(), session.program.clone());
    let positions = program.positions.as_ref().ok_or_else(|| session.lacks("position"))?;
    if argument.is_empty() {
        session.say(position_line(positions, &session.scene()));
        return Ok(());
    }
    let [first, second] = G::SIDES.map(|side| side.say(locale));
    let form = tr!(
        locale,
        "a position is its rows joined by /, then the side to move: {first} or {second}",
        "局面的写法是用 / 连接各行，再写轮到哪一方：{first}或{second}"
    );
    let argument = without_label(argument).trim();
    let Position { rows, turn, rest } = match (as_printed(argument), Position::find(argument)) {
        (Some(position), _) => position,
        (None, Some(Ok(position))) if starts_with_cells(argument) => position,
        (None, Some(Err(bad))) if !argument.contains('/') => return Err(bad.say(locale)),
        _ => return Err(form),
    };
    let side = Some(turn.unwrap_or(G::SIDES[0])).filter(|side| G::SIDES.contains(side));
    let start = (positions.read)(&rows, side.ok_or(&form)?, &session.options, locale)?;
    if turn.is_none() && start.outcome().is_none() {
        return Err(tr!(locale, "that game is not over; {form}", "这个局面还没有结束；{form}"));
    }
    let mut copy = copy_with(session, History::new(start));
    copy.news = copy.scene().consequences();
    if rest.contains(char::is_alphanumeric) {
        let turns = read_turns(&copy, rest)?;
        make_turns(&mut copy, &turns)?;
    }
    session.put_away();
    session.replace(copy.history);
    session.passes = copy.passes;
    session.report(copy.news);
    // A person sets a position up to study it, so the computer must not play on by itself.
    session.waiting = session.console.at_terminal() && session.to_move().is_some();
    say_if_computer_waits(session);
    Ok(())
}

/// Whether the first word is part of the board. A file may have other words before it.
fn starts_with_cells(text: &str) -> bool {
    let first_word = plain(text.split_whitespace().next().unwrap_or_default());
    first_word.chars().all(|c| !c.is_alphanumeric() || "xobw".contains(c))
        || first_word.contains('/')
        || first_word.matches(['-', '.']).count() > 3
}

/// Reads what [`position_line`] prints after its label, whatever the game's pieces are.
fn as_printed(text: &str) -> Option<Position<'static>> {
    let [rows, turn] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let turn = if plain(turn) == "over" { None } else { Some(Side::read(turn)?) };
    plain(rows).contains('/').then(|| Position { rows: rows.to_owned(), turn, rest: "" })
}

/// The `Position:` line. In either language it can be given back to `position`.
pub(super) fn position_line<G: Playable>(positions: &Positions<G>, scene: &Scene<G>) -> String {
    let turn = if scene.is_over { "over".into() } else { scene.game().turn().to_string() };
    tr!(scene.locale, "Position: {} {turn}", "局面：{} {turn}", (positions.write)(scene))
}

/// The game's start, as `position` takes it, unless a new game with these options starts there.
pub(super) fn unusual_start<G: Playable>(
    session: &Session<G>,
    options: &Options<G>,
) -> Option<String> {
    let write = session.program.positions.as_ref()?.write_start;
    Some(write(session.history.start())).filter(|start| *start != write(&options.start))
}
