//! The unfinished games that are kept for `resume`: writing one, finding one, and listing them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::autosave::{Autosave, folder, last_played, newest_first};
use super::format::write_kept_save;
use crate::basics::{Level, Locale, Say, normalise, tr};
use crate::console::catalogue::{AnyGame, Catalogue};
use crate::console::commands::position::unusual_start;
use crate::console::dialogue::{Console, warning};
use crate::console::game_end::keep_if_finished;
use crate::console::playable::Playable;
use crate::console::session::Session;
use crate::system::file::{LARGEST_RECORD, cannot_read, read_text};
use crate::system::text::{columns, file_name};

/// Brings the kept copy of the game up to date, before anything that takes time. A game that has
/// ended moves from the unfinished games to the finished ones.
pub(crate) fn keep_for_resume<G: Playable>(session: &mut Session<G>) {
    if !session.is_playing_online {
        keep_if_finished(session);
    }
    // An unfinished network game is kept by its peer, with all that has been said in it.
    if session.peer.is_some() {
        return;
    }
    let Some(mut autosave) = session.autosave.take() else { return };
    let is_quick_level = matches!(session.options.computer.level, Level::Easy | Level::Classic);
    let replies_at_once =
        session.is_computers_turn() && is_quick_level && session.options.external.is_none();
    if !is_worth_keeping(session) {
        autosave.clear();
    } else if !replies_at_once {
        if let Err(words) = autosave.keep(write_kept_save(session), session.locale()) {
            // The file is given up, so that this is said only once.
            session.say(words);
            return;
        }
    }
    session.autosave = Some(autosave);
}

/// Whether the game is unfinished, and someone has moved or set something up in it.
fn is_worth_keeping<G: Playable>(session: &Session<G>) -> bool {
    if session.left_by_goto().is_some_and(|played| played.outcome().is_none()) {
        return true;
    }
    if session.to_move().is_none() {
        return false;
    }
    let person_starts = session.options.humans.includes(session.history.start().turn());
    let computers_opening_moves = if person_starts { 0 } else { 1 };
    session.history.moves().len() > computers_opening_moves
        || !session.undone.is_empty()
        || unusual_start(session, &session.options).is_some()
}

/// A kept game, and the place where it goes on being kept.
pub(crate) type Kept = (Box<dyn AnyGame>, Autosave);

impl Catalogue {
    /// The files of the kept games, newest first.
    pub fn kept_files(&self) -> Vec<PathBuf> {
        if self.keeps_games { newest_first() } else { Vec::new() }
    }

    /// The unfinished game that was played last. A newer one that cannot be read is reported.
    pub fn unfinished(&self, console: &mut Console) -> Option<Kept> {
        let locale = console.locale;
        for path in self.kept_files() {
            match self.open_kept(&path, locale) {
                Ok(kept) => return Some(kept),
                Err(cause) => {
                    let words = tr!(
                        locale,
                        "an unfinished game is passed over; {cause}",
                        "跳过了一局没下完的棋；{cause}"
                    );
                    console.say(warning(&words, locale));
                }
            }
        }
        None
    }

    /// The newest unfinished game whose save is `wanted`.
    pub fn unfinished_where(&self, locale: Locale, wanted: impl Fn(&str) -> bool) -> Option<Kept> {
        for path in self.kept_files() {
            if read_text(&path, LARGEST_RECORD).is_ok_and(|text| wanted(&text)) {
                if let Ok(kept) = self.open_kept(&path, locale) {
                    return Some(kept);
                }
            }
        }
        None
    }

    /// The unfinished game that has this `number` in the list.
    pub fn unfinished_by_number(&self, number: &str, locale: Locale) -> Result<Kept, String> {
        let files = self.kept_files();
        if files.is_empty() {
            return Err(nothing_to_resume(locale));
        }
        match normalise(number).parse::<usize>() {
            Ok(number) if (1..=files.len()).contains(&number) => {
                self.open_kept(&files[number - 1], locale)
            }
            _ => Err(tr!(
                locale,
                "the unfinished games are numbered 1 to {}, not {}",
                "没下完的棋编号是 1 到 {}，没有{}",
                files.len(),
                locale.quote(number)
            )),
        }
    }

    /// The numbered list of the unfinished games, from the one that was played last.
    pub fn list_unfinished(&self, locale: Locale) -> String {
        let files = self.kept_files();
        if files.is_empty() {
            return tr!(locale, "You have no unfinished game.", "所有对局都已下完。");
        }
        let mut rows = Vec::new();
        for (number, path) in (1..).zip(&files) {
            let age = last_played(path).and_then(|time| time.elapsed().ok()).unwrap_or_default();
            let what = match self.open_kept(path, locale) {
                Ok((game, _)) => game.summary(locale),
                Err(cause) => cause,
            };
            rows.push([format!("{number}"), how_long_ago(age, locale), what]);
        }
        tr!(
            locale,
            "Unfinished games, kept in {}\n{}",
            "没下完的棋，保存在 {}\n{}",
            file_name(&folder().unwrap_or_default()),
            columns(&rows)
        )
    }

    fn open_kept(&self, path: &Path, locale: Locale) -> Result<Kept, String> {
        let fail = |cause: String| cannot_read(path, &cause, locale);
        let text = read_text(path, LARGEST_RECORD).map_err(|error| fail(error.say(locale)))?;
        let game = self.read_save(&text, locale).map_err(|bad| fail(bad.say(locale)))?;
        Ok((game, Autosave::resuming(path, text)))
    }
}

pub(crate) fn nothing_to_resume(locale: Locale) -> String {
    tr!(locale, "there is no unfinished game to resume", "没有可以继续的对局")
}

pub(crate) fn how_long_ago(age: Duration, locale: Locale) -> String {
    let minutes = age.as_secs() / 60;
    let hours = minutes / 60;
    let days = hours / 24;
    if days >= 2 {
        tr!(locale, "{days} days ago", "{days} 天前")
    } else if hours >= 2 {
        tr!(locale, "{hours} hours ago", "{hours} 小时前")
    } else if minutes >= 2 {
        tr!(locale, "{minutes} minutes ago", "{minutes} 分钟前")
    } else {
        tr!(locale, "just now", "刚才")
    }
}
