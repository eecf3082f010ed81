//! `fights` and `note`: keeping track of the other side's pieces. Both work from the view alone.

use super::clues::Clues;
use super::fights::fights_page;
use super::notes::list_notes;
use super::rules::Junqi;
use super::screen::{read_square, view};
use crate::basics::{Locale, Say, Square, phrase, tr};
use crate::console::save::lines::{BadSave, SaveFault, SaveLines};
use crate::console::{CommandResult, CommandSpec, Commands, RECORD, Session, Takes};
use crate::system::text::escape;

/// The most characters that a note may have.
const LONGEST_NOTE: usize = 30;

pub(super) fn add_study_commands(commands: &mut Commands<Session<Junqi>>) {
    let fights = CommandSpec::new(&["fights"], &["战况", "交战", "记牌"])
        .help(phrase!(
            "list the fights, the losses, and what enemies can be",
            "列出历次交战、双方损失和对方棋子可能是什么"
        ))
        .does(fights);
    let note = CommandSpec::new(&["note", "notes"], &["标记", "备注"])
        .takes(Takes::Optional, phrase!("SQUARE TEXT", "坐标 文字"))
        .help(phrase!(
            "mark an enemy piece with your guess; no TEXT clears it",
            "给对方的棋子标上你的猜测；不写文字则清除"
        ))
        .does(note);
    let after_record = fights.spec;
    commands.add_after(RECORD, fights);
    commands.add_after(after_record, note);
}

fn fights(session: &mut Session<Junqi>, _: &str) -> CommandResult {
    let scene = session.scene();
    session.say(fights_page(&view(&scene), &scene.own.notes, scene.locale));
    Ok(())
}

/// `note SQUARE TEXT` makes a note, `note SQUARE` clears it, and `note` lists them all.
fn note(session: &mut Session<Junqi>, argument: &str) -> CommandResult {
    let (locale, view) = (session.locale(), view(&session.scene()));
    if argument.is_empty() {
        session.say(match &session.options.own.notes.seen_in(&view)[..] {
            [] => tr!(locale, "Notes: none", "标记：无"),
            notes => list_notes(notes, locale),
        });
        return Ok(());
    }
    let (square, text) = square_and_text(session, argument)?;
    let name = square.say(locale);
    let suspect = Clues::of(&view).suspects.into_iter().find(|it| it.now == Some(square));
    let start = suspect.map(|it| it.start).ok_or_else(|| {
        let enemy = (!view.side()).say(locale);
        tr!(locale, "there is no {enemy} piece on {name}", "{name} 没有{enemy}的棋子")
    })?;
    let notes = &mut session.options.own.notes.0;
    let done = if !text.is_empty() {
        let text = checked(text, locale)?;
        let done = tr!(locale, "Note: {name} {text}", "已标记：{name} {text}");
        notes.insert(start, text);
        done
    } else if notes.remove(&start).is_some() {
        tr!(locale, "Cleared the note on {name}", "已清除 {name} 的标记")
    } else {
        return Err(tr!(
            locale,
            "{name} has no note to clear; to make one, type it after the square: note {name} 8",
            "{name} 还没有标记；要添加，请在坐标后面写上文字，例如“标记 {name} 军长”"
        ));
    };
    session.say(done);
    session.needs_redraw |= session.to_move().is_some();
    Ok(())
}

/// The square is the first word, or else the first two, as in `6 g`.
fn square_and_text<'a>(
    session: &Session<Junqi>,
    argument: &'a str,
) -> Result<(Square, &'a str), String> {
    let blanks = argument.match_indices(char::is_whitespace).map(|(at, _)| at);
    let mut splits = blanks.chain([argument.len()]).map(|at| argument.split_at(at));
    let read = |(square, text): (&str, &'a str)| Ok((read_square(session, square)?, text.trim()));
    let first = read(splits.next().unwrap_or_default());
    first.or_else(|cause| splits.next().and_then(|split| read(split).ok()).ok_or(cause))
}

/// A note as it is kept: safe to print, and with single spaces.
fn checked(text: &str, locale: Locale) -> Result<String, String> {
    let text = escape(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    match text.chars().count() {
        1..=LONGEST_NOTE => Ok(text),
        _ => Err(tr!(
            locale,
            "a note has 1 to {LONGEST_NOTE} characters",
            "标记应为 1 到 {LONGEST_NOTE} 个字"
        )),
    }
}

/// A save's line for each note: the square on which the piece started, and the text.
pub(super) fn write_notes(session: &Session<Junqi>) -> Vec<String> {
    session.options.own.notes.0.iter().map(|(start, text)| format!("note {start} {text}")).collect()
}

pub(super) fn read_notes(
    session: &mut Session<Junqi>,
    lines: &mut SaveLines,
    locale: Locale,
) -> Result<(), BadSave> {
    for (line, value) in lines.all_as_written("note") {
        let bad = |fault| BadSave { line, fault };
        let (square, text) = value.split_once(char::is_whitespace).unwrap_or((value, ""));
        let start =
            square.parse().ok().filter(|&start| session.history.start().at(start).is_some());
        let start = start.ok_or_else(|| bad(SaveFault::Value("note", value.to_owned())))?;
        let text = checked(text, locale).map_err(|cause| bad(SaveFault::Refused(cause)))?;
        if session.options.own.notes.0.insert(start, text).is_some() {
            return Err(bad(SaveFault::Repeated(format!("note {start}"))));
        }
    }
    Ok(())
}
