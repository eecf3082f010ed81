//! A save's lines, to be taken by key.

use std::collections::BTreeMap;
use std::str;

use crate::basics::{Locale, Say, normalise, on_line, words};

/// Every version that has been written. Each adds keys to the one before.
const VERSIONS: [&str; 4] = ["1", "2", "3", "4"];
/// The first words of the lines that version 4 has added.
const NEW_IN_VERSION_4: &[&str] = &[
    "clock",
    "time-left",
    "unscored",
    "played-online",
    "ended draw agreed",
    "played-ended draw agreed",
    "numbers",
    "secret",
    "message",
];

/// More keys than any save has. Of a file with more, an earlier one is refused anyway.
const MOST_KEYS: usize = 200;

/// The most bytes in a line: room for a hundred thousand moves.
const LONGEST_LINE: usize = 1 << 20;

/// Why a save cannot be read, and on which line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BadSave {
    pub line: usize,
    pub fault: SaveFault,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SaveFault {
    NotASave,
    Version(String),
    UnknownKey(String),
    Repeated(String),
    TooLong,
    Missing(&'static str),
    Value(&'static str, String),
    /// The game refuses an option or a start position, in these words.
    Refused(String),
    /// It refuses the move with this number, counted from 1.
    Move(usize, String),
}

words! { SaveFault, locale,
    SaveFault::NotASave =>
        ("a save starts with \"qipan save\"", "存档应该以“qipan save”开头"),
    SaveFault::Version(version) =>
        ("it is a save of version {}, and this qipan reads versions 1 to 4",
         "存档的版本是{}，而这个 qipan 只能读取版本 1 到 4", locale.quote(&version)),
    SaveFault::UnknownKey(key) => ("{} does not belong in a save", "存档里不应该有{}", locale.quote(&key)),
    SaveFault::Repeated(key) => ("{} is given twice", "{}出现了两次", locale.quote(&key)),
    SaveFault::TooLong =>
        ("it is longer than the limit of {} MiB", "这一行超过了 {} MiB 的上限", LONGEST_LINE >> 20),
    SaveFault::Missing(key) =>
        ("the line \"{key}\" is missing; the file may be cut short",
         "缺少“{key}”这一行，文件可能不完整"),
    SaveFault::Value(key, value) =>
        ("{} is not a value for {key}", "{}不是 {key} 的有效值", locale.quote(&value)),
    SaveFault::Refused(cause) => { cause },
    SaveFault::Move(number, cause) => ("move {number}: {cause}", "第 {number} 手：{cause}"),
}

impl Say for BadSave {
    fn say(&self, locale: Locale) -> String {
        on_line(self.line, &self.fault.say(locale), locale)
    }
}

/// The text of a save with these lines. It states version 3, unless a line needs version 4.
pub(super) fn join_lines(lines: &[String]) -> String {
    let mut version = 3;
    for line in lines {
        if NEW_IN_VERSION_4.iter().any(|new| line.starts_with(new)) {
            version = 4;
        }
    }
    format!("qipan save {version}\n{}\nend\n", lines.join("\n"))
}

/// Whether `text` says that it is a save.
pub(crate) fn is_save(text: &str) -> bool {
    version(text).is_some()
}

/// The lines of a save that have not been taken yet. They stay in the text, and are read as they
/// are taken, so that a large file costs no more memory than its text.
pub(crate) struct SaveLines<'a> {
    keys: BTreeMap<String, KeyPlace<'a>>,
    /// The number of the `end` line.
    end: usize,
}

/// Where the lines with one key are.
struct KeyPlace<'a> {
    /// The text from the key's first line on.
    from_first: NumberedLines<'a>,
    last_line: usize,
}

/// The lines of a text with their numbers, less blank lines and comments.
#[derive(Clone)]
struct NumberedLines<'a> {
    lines: str::Lines<'a>,
    /// The number of the line that was read last.
    number: usize,
}

impl<'a> NumberedLines<'a> {
    fn of(text: &'a str) -> NumberedLines<'a> {
        NumberedLines { lines: text.lines(), number: 0 }
    }
}

impl<'a> Iterator for NumberedLines<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<(usize, &'a str)> {
        loop {
            let line = self.lines.next()?.trim();
            self.number += 1;
            if !line.is_empty() && !line.starts_with('#') {
                return Some((self.number, line));
            }
        }
    }
}

/// A line's key in lower case, and the rest of it.
fn split_key(line: &str) -> (String, &str) {
    let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (normalise(key), value)
}

/// Text in lower case and with single spaces.
fn tidy(text: &str) -> String {
    normalise(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The version that the first line states, with that line's number, if it is a save's.
fn version(text: &str) -> Option<(usize, String)> {
    let (number, line) = NumberedLines::of(text).next()?;
    if line.len() > LONGEST_LINE {
        return None;
    }
    Some((number, tidy(line).strip_prefix("qipan save")?.trim().to_owned()))
}

impl<'a> SaveLines<'a> {
    /// Reads up to `end`, without which the file was cut short.
    pub fn read(text: &'a str) -> Result<SaveLines<'a>, BadSave> {
        let (mut last, version) =
            version(text).ok_or(BadSave { line: 1, fault: SaveFault::NotASave })?;
        if !VERSIONS.contains(&version.as_str()) {
            return Err(BadSave { line: last, fault: SaveFault::Version(version) });
        }
        let mut keys = BTreeMap::new();
        let mut rest = NumberedLines::of(text);
        rest.next();
        loop {
            let from_first = rest.clone();
            let Some((line, text)) = rest.next() else { break };
            if text.len() > LONGEST_LINE {
                return Err(BadSave { line, fault: SaveFault::TooLong });
            }
            let (key, value) = split_key(text);
            if key == "end" && value.is_empty() {
                return match rest.next() {
                    Some((line, extra)) => {
                        Err(BadSave { line, fault: SaveFault::UnknownKey(normalise(extra)) })
                    }
                    None => Ok(SaveLines { keys, end: line }),
                };
            }
            if keys.len() < MOST_KEYS || keys.contains_key(&key) {
                keys.entry(key).or_insert(KeyPlace { from_first, last_line: line }).last_line =
                    line;
            }
            last = line;
        }
        Err(BadSave { line: last, fault: SaveFault::Missing("end") })
    }

    /// Takes every line with this key: its number, and its value as [`tidy`] makes it.
    pub fn all(&mut self, key: &str) -> impl Iterator<Item = (usize, String)> + use<'a> {
        self.all_as_written(key).map(|(number, value)| (number, tidy(value)))
    }

    /// Takes every line with this key: its number, and its value as the file has it.
    pub fn all_as_written(
        &mut self,
        key: &str,
    ) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let nowhere = KeyPlace { from_first: NumberedLines::of(""), last_line: 0 };
        let KeyPlace { from_first, last_line } = self.keys.remove(key).unwrap_or(nowhere);
        let wanted = key.to_owned();
        let lines = from_first.take_while(move |&(number, _)| number <= last_line);
        lines.filter_map(move |(number, line)| {
            let (key, value) = split_key(line);
            if key == wanted { Some((number, value.trim_start())) } else { None }
        })
    }

    /// The value of a key that must stand once, and its line.
    pub fn required<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<(usize, T), BadSave> {
        self.once(key, read)?.ok_or(BadSave { line: self.end, fault: SaveFault::Missing(key) })
    }

    /// The value of a key that may stand once.
    pub fn optional<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, BadSave> {
        Ok(self.once(key, read)?.map(|(_, value)| value))
    }

    /// Whether a key that has no value is there.
    pub fn switch(&mut self, key: &'static str) -> Result<bool, BadSave> {
        let found = self.optional(key, |text| if text.is_empty() { Some(()) } else { None })?;
        Ok(found.is_some())
    }

    /// The text of a key that may stand once, in the case and spacing that the file has.
    /// It is empty if the key is missing.
    pub fn text(&mut self, key: &'static str) -> Result<String, BadSave> {
        let mut lines = self.all_as_written(key);
        let first = lines.next();
        if let Some((line, _)) = lines.next() {
            return Err(BadSave { line, fault: SaveFault::Repeated(key.to_owned()) });
        }
        Ok(first.map(|(_, text)| text.to_owned()).unwrap_or_default())
    }

    /// Refuses any line that nothing took.
    pub fn finish(self) -> Result<(), BadSave> {
        let mut left = Vec::new();
        for (key, mut place) in self.keys {
            if let Some((line, _)) = place.from_first.next() {
                left.push((line, key));
            }
        }
        match left.into_iter().min() {
            Some((line, key)) => Err(BadSave { line, fault: SaveFault::UnknownKey(key) }),
            None => Ok(()),
        }
    }

    /// The value of a key that may stand once, and its line.
    pub fn once<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<(usize, T)>, BadSave> {
        let mut lines = self.all(key);
        let Some((line, text)) = lines.next() else { return Ok(None) };
        if let Some((line, _)) = lines.next() {
            return Err(BadSave { line, fault: SaveFault::Repeated(key.to_owned()) });
        }
        match read(&text) {
            Some(value) => Ok(Some((line, value))),
            None => Err(BadSave { line, fault: SaveFault::Value(key, text) }),
        }
    }
}
