//! `save` and `load`.

use std::path::Path;

use super::catalogue::{AnyGame, Catalogue, Next};
use super::command::Obeyed;
use super::flag::Scope;
use super::playable::Playable;
use super::records::{Export, Opened, warning};
use super::saving::write_save;
use super::session::Session;
use super::verb::{Takes, Verb, typed_path};
use crate::basics::file::Contents;
use crate::basics::{
    GameRecord, Locale, Say, cannot_read, cannot_write, file_name, phrase, tr, write_file,
};

pub(crate) const LOAD: Verb = Verb::new(&["load"], &["读取", "载入", "读档", "加载"])
    .takes(Takes::File, phrase!("FILE", "文件"))
    .help(phrase!(
        "go on with a saved game or another program's record",
        "读取存档或其他程序的棋谱，接着下"
    ));

/// Writes the game in the format that the file's extension asks for.
pub(super) fn save<G: Playable>(session: &mut Session<G>, name: &str) -> Obeyed {
    let (locale, path) = (session.locale(), typed_path(name));
    let export = (session.catalogue.records.write)(
        &GameRecord::from(session.history.clone()),
        &path,
        locale,
    );
    let Export { text, note } = export.map_err(|cause| cannot_write(&path, &cause, locale))?;
    let text = text.unwrap_or_else(|| write_save(session));
    if session.console.may_replace(&[&path]) {
        write_file(&path, text.as_bytes(), locale)?;
        session.say(tr!(locale, "Saved {}", "已保存到 {}", file_name(&path)));
        note.into_iter().for_each(|note| session.say(warning(&note, locale)));
    }
    Ok(())
}

pub(super) fn load<G: Playable>(session: &mut Session<G>, name: &str) -> Obeyed {
    let (mut loaded, words) =
        open_game(&typed_path(name), None, Some(session), &session.catalogue, session.locale())?;
    session.say(words);
    // This game stays kept for `resume`, unless it is the very one that was loaded.
    let same = loaded.save_text() == write_save(session);
    // The user's way of typing and seeing squares goes on, where the game has a use for it.
    let habits = session.flags_since(&session.program.options, |scope| scope == Scope::Habit);
    loaded.set(&habits, session.locale())?;
    session.next = Some(Next::Play(loaded, session.slot.take_if(|_| same)));
    Ok(())
}

/// Opens game `number` of a file, or its first, and gives the words that say so. Another
/// program's record has no options of its own, and takes the `present` ones if they are for the
/// same game.
pub(crate) fn open_game(
    path: &Path,
    number: Option<usize>,
    present: Option<&dyn AnyGame>,
    catalogue: &Catalogue,
    locale: Locale,
) -> Result<(Box<dyn AnyGame>, String), String> {
    let fail = |cause: String| cannot_read(path, &cause, locale);
    let file = Contents::read(path).map_err(|error| fail(error.say(locale)))?;
    let mut games = catalogue.read(&file, present, locale);
    let game = games.nth(number.map_or(0, |number| number - 1));
    let game = game.ok_or_else(|| fail(no_such_game(number.unwrap_or(1), locale)))?;
    let Opened { game, warning: doubt } = game.map_err(|bad| fail(bad.cause))?;
    let name = file_name(path);
    let words = if number.is_none() && games.next().is_some() {
        tr!(
            locale,
            "Loaded the first game of {name}; --load FILE --game N picks another",
            "已读取 {name} 中的第一局；用 --load 文件 --game N 可以选择别的对局"
        )
    } else {
        tr!(locale, "Loaded {name}", "已读取 {name}")
    };
    let lines: Vec<String> =
        [words].into_iter().chain(doubt.map(|doubt| warning(&doubt, locale))).collect();
    Ok((game, lines.join("\n")))
}

pub(crate) fn no_such_game(number: usize, locale: Locale) -> String {
    tr!(locale, "it has no game {number}", "文件里没有第 {number} 局")
}
