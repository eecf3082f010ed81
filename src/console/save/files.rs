//! `save` and `load`.

use std::path::{Path, PathBuf};

use super::format::TIME_LEFT_KEY;
use super::lines::is_save;
use crate::basics::{Locale, Say, normalise, phrase, tr};
use crate::console::catalogue::{AnyGame, Catalogue, Export, Next, Opened};
use crate::console::commands::command::{CommandResult, CommandSpec, Takes, typed_path};
use crate::console::dialogue::{Console, warning};
use crate::console::flags::Scope;
use crate::console::playable::Playable;
use crate::console::session::Session;
use crate::system::file::{Contents, cannot_read, cannot_write, write_file};
use crate::system::text::file_name;

pub(crate) const SAVE: CommandSpec = CommandSpec::new(&["save"], &["保存", "存档", "存盘"])
    .takes(Takes::File, phrase!("FILE", "文件"))
    .help(phrase!("save the game", "保存对局"));

pub(crate) const LOAD: CommandSpec = CommandSpec::new(&["load"], &["读取", "载入", "读档", "加载"])
    .takes(Takes::File, phrase!("FILE [N]", "文件 [第几局]"))
    .help(phrase!(
        "go on with a saved game or another program's record",
        "读取存档或其他程序的棋谱，接着下"
    ));

/// Writes the game in the format that the file's extension asks for.
pub(crate) fn save<G: Playable>(session: &mut Session<G>, name: &str) -> CommandResult {
    let locale = session.locale();
    let path = typed_path(name);
    let export = session.export(&path, locale);
    let Export { text, note } = export.map_err(|cause| cannot_write(&path, &cause, locale))?;
    let omits_undone =
        text.is_some() && !session.undone.is_empty() && session.left_by_goto().is_none();
    let text = text.unwrap_or_else(|| session.save_text());
    if !session.console.may_replace(&[&path]) {
        return Ok(());
    }
    if path.is_file() && !is_earlier_copy(&path, session, &session.catalogue) {
        session.console.keep_old_file(&path, text.as_bytes())?;
    }
    write_file(&path, text.as_bytes(), locale)?;
    session.say(tr!(locale, "Saved {}", "已保存到 {}", file_name(&path)));
    if let Some(note) = note {
        session.say(warning(&note, locale));
    }
    if omits_undone {
        let note = tr!(
            locale,
            "the moves that undo took back are not in the file; redo makes them again",
            "悔掉的着法没有写入文件；输入“重做”可以恢复它们"
        );
        session.say(warning(&note, locale));
    }
    Ok(())
}

/// Whether the file at `path` holds an earlier stage of `game` and nothing else, so that saving
/// over it loses nothing.
fn is_earlier_copy(path: &Path, game: &dyn AnyGame, catalogue: &Catalogue) -> bool {
    let locale = Locale::default();
    let Ok(file) = Contents::read(path) else { return false };
    let Some(Ok(Opened { game: old, .. })) = catalogue.read(&file, Some(game), locale).next()
    else {
        return false;
    };
    // Comments, unknown tags and further games would be missing from the text written again.
    let Ok(export) = old.export(path, locale) else { return false };
    let written_again = export.text.unwrap_or_else(|| old.save_text());
    written_again.lines().eq(file.text.lines()) && game.events().starts_with(&old.events())
}

pub(crate) fn load<G: Playable>(session: &mut Session<G>, argument: &str) -> CommandResult {
    let (path, number) = file_and_number(argument);
    let (mut loaded, words) =
        open_game(&path, number, Some(session), &session.catalogue, &session.console)?;
    // This game stays kept for `resume`, unless it is the very one that was loaded.
    let same = without_times(&loaded.save_text()) == without_times(&session.save_text());
    // The user's way of typing and seeing squares goes on, where the game has a use for it.
    let display = session.flags_since(&session.program.options, |scope| scope == Scope::Display);
    loaded.set(&display, session.locale())?;
    session.say(words);
    let autosave = if same { session.autosave.take() } else { None };
    session.next = Some(Next::Play(loaded, autosave));
    Ok(())
}

/// The lines of a save, less the one that changes by itself as the clock runs.
fn without_times(save: &str) -> Vec<&str> {
    save.lines().filter(|line| !line.starts_with(TIME_LEFT_KEY)).collect()
}

/// Splits the argument of `load FILE N`. A file whose own name ends in a number is taken whole.
pub(crate) fn file_and_number(argument: &str) -> (PathBuf, Option<usize>) {
    let whole = typed_path(argument);
    if let Some((name, last_word)) = argument.rsplit_once(char::is_whitespace) {
        let path = typed_path(name.trim_end());
        if let Ok(number) = normalise(last_word).parse() {
            if !whole.exists() && path.exists() {
                return (path, Some(number));
            }
        }
    }
    (whole, None)
}

/// Opens game `number` of a file, or its first, and gives the words that say so. Another
/// program's record has no options of its own, and takes the `present` ones if they are for the
/// same game.
pub(crate) fn open_game(
    path: &Path,
    number: Option<usize>,
    present: Option<&dyn AnyGame>,
    catalogue: &Catalogue,
    console: &Console,
) -> Result<(Box<dyn AnyGame>, String), String> {
    let locale = console.locale;
    let fail = |cause: String| cannot_read(path, &cause, locale);
    let file = Contents::read(path).map_err(|error| fail(error.say(locale)))?;
    let mut games = catalogue.read(&file, present, locale);
    let wanted = number.unwrap_or(1);
    let found = wanted.checked_sub(1).and_then(|skipped| games.nth(skipped));
    let found = found.ok_or_else(|| fail(no_such_game(wanted, locale)))?;
    let Opened { mut game, warning: doubt } = found.map_err(|bad| fail(bad.cause))?;
    // A person opens a record to study it, so the computer must not play on by itself.
    if console.at_terminal() && !is_save(&file.text) {
        game.pause();
    }

    let name = file_name(path);
    let mut lines = vec![if number.is_some() {
        tr!(locale, "Loaded {name}, game {wanted}", "已读取 {name} 第 {wanted} 局")
    } else if games.next().is_some() {
        tr!(
            locale,
            "Loaded the first game of {name}; load FILE N picks another",
            "已读取 {name} 中的第一局；输入“读取 文件 N”可以选择别的对局"
        )
    } else {
        tr!(locale, "Loaded {name}", "已读取 {name}")
    }];
    lines.extend(game.info_lines(locale));
    if let Some(doubt) = doubt {
        lines.push(warning(&doubt, locale));
    }
    Ok((game, lines.join("\n")))
}

pub(crate) fn no_such_game(number: usize, locale: Locale) -> String {
    tr!(locale, "it has no game {number}", "文件里没有第 {number} 局")
}
