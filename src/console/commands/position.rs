//! `position`: the board as one line, to be printed or set up.

use super::command::{CommandResult, CommandSpec, Takes};
use super::moves::{play_list, read_list, trial_copy, without_label};
use super::undo::say_if_computer_waits;
use crate::basics::reading::WrittenPosition;
use crate::basics::{History, Locale, Say, Side, normalise, phrase, tr};
use crate::console::options::Options;
use crate::console::playable::{Playable, Scene};
use crate::console::session::{SaveFormat, Session};

pub(crate) const POSITION: CommandSpec = CommandSpec::new(&["position"], &["局面"])
    .takes(Takes::Optional, phrase!("[ROWS SIDE]", "[各行 行棋方]"))
    .help(phrase!(
        "print the position as one line, or set one up",
        "用一行文字显示局面，或摆出局面"
    ));

pub(crate) fn position<G: Playable>(session: &mut Session<G>, argument: &str) -> CommandResult {
    let locale = session.locale();
    let Some(format) = session.program.save_format.as_deref() else {
        return Err(session.catalogue.only_in_other_games(POSITION, locale));
    };
    if argument.is_empty() {
        let line = position_line(format, &session.scene());
        session.console.say_unbroken(&line);
        return Ok(());
    }

    let WrittenPosition { rows, turn, rest } = read_position::<G>(argument, locale)?;
    let side = turn.unwrap_or(G::SIDES[0]);
    if !G::SIDES.contains(&side) {
        return Err(form_of_a_position::<G>(locale));
    }
    let start = format.read_rows(&rows, side, &session.options, locale)?;
    if turn.is_none() && start.outcome().is_none() {
        let form = form_of_a_position::<G>(locale);
        return Err(tr!(locale, "that game is not over; {form}", "这个局面还没有结束；{form}"));
    }

    // Moves may follow the position. They are made on a copy, in case one is bad.
    let mut copy = trial_copy(session, History::new(start));
    copy.news = copy.scene().consequences();
    if rest.contains(char::is_alphanumeric) {
        let entries = read_list(&copy, rest)?;
        play_list(&mut copy, &entries)?;
    }

    session.put_away();
    session.replace(copy.history);
    session.forced_passes = copy.forced_passes;
    session.report(copy.news);
    // A person sets a position up to study it, so the computer must not play on by itself.
    session.is_paused = session.console.at_terminal() && session.to_move().is_some();
    say_if_computer_waits(session);
    Ok(())
}

/// Reads a position as qipan prints it, or as other programs do.
fn read_position<G: Playable>(
    argument: &str,
    locale: Locale,
) -> Result<WrittenPosition<'_>, String> {
    let text = without_label(argument).trim();
    if let Some(position) = read_as_printed(text) {
        return Ok(position);
    }
    match WrittenPosition::find(text) {
        Some(Ok(position)) if starts_with_cells(text) => Ok(position),
        Some(Err(bad)) if !text.contains('/') => Err(bad.say(locale)),
        _ => Err(form_of_a_position::<G>(locale)),
    }
}

/// Reads what [`position_line`] prints after its label, whatever the game's pieces are.
fn read_as_printed(text: &str) -> Option<WrittenPosition<'static>> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let [rows, turn] = words[..] else { return None };
    if !normalise(rows).contains('/') {
        return None;
    }
    let turn = if normalise(turn) == "over" { None } else { Some(Side::read(turn)?) };
    Some(WrittenPosition { rows: rows.to_owned(), turn, rest: "" })
}

/// Whether the first word is part of the board. Only a file may have other words before it.
fn starts_with_cells(text: &str) -> bool {
    let first_word = normalise(text.split_whitespace().next().unwrap_or_default());
    let has_only_marks = first_word.chars().all(|c| !c.is_alphanumeric() || "xobw".contains(c));
    let empty_cells = first_word.matches(['-', '.']).count();
    has_only_marks || first_word.contains('/') || empty_cells > 3
}

fn form_of_a_position<G: Playable>(locale: Locale) -> String {
    let [first, second] = G::SIDES.map(|side| side.say(locale));
    tr!(
        locale,
        "a position is its rows joined by /, then the side to move: {first} or {second}",
        "局面的写法是用 / 连接各行，再写轮到哪一方：{first}或{second}"
    )
}

/// The `Position:` line. In either language the line can be given back to `position`.
pub(super) fn position_line<G: Playable>(format: &dyn SaveFormat<G>, scene: &Scene<G>) -> String {
    let turn = if scene.is_over { "over".to_owned() } else { scene.game().turn().to_string() };
    tr!(scene.locale, "Position: {} {turn}", "局面：{} {turn}", format.write_rows(scene))
}

/// The game's start, as `position` takes it, unless a new game with these options starts there.
pub(crate) fn unusual_start<G: Playable>(
    session: &Session<G>,
    options: &Options<G>,
) -> Option<String> {
    let format = session.program.save_format.as_ref()?;
    let start = format.write_start(session.history.start());
    if start == format.write_start(&options.start) { None } else { Some(start) }
}
