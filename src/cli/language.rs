//! Which language a run speaks.

use std::ffi::OsString;

use crate::basics::{Language, Locale};

/// The language, which must be known before the other flags can be refused in it.
/// The system's counts only for a person, so that a script prints the same everywhere.
pub(crate) fn chosen_locale(arguments: &[OsString], typed: bool) -> Locale {
    let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let asked = words.iter().enumerate().rev().find_map(|(at, word)| {
        match word.strip_prefix("--lang")? {
            "" => Language::named(words.get(at + 1)?),
            joined => Language::named(joined.strip_prefix('=')?),
        }
    });
    let language = asked.or_else(|| Language::named(&system_language().filter(|_| typed)?));
    Locale { language: language.unwrap_or_default(), ..Locale::default() }
}

fn system_language() -> Option<String> {
    let set = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    #[cfg(windows)]
    let set = set.or_else(sys_locale::get_locale);
    set
}
