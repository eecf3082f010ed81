//! A save's lines, to be taken by key.

use crate::basics::{Locale, Say, on_line, plain, quote, words};

/// Every version that has been written. Each adds keys to the one before.
const VERSIONS: [&str; 2] = ["1", "2"];

/// Why a save cannot be read, and on which line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BadSave {
    pub line: usize,
    pub fault: SaveFault,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SaveFault {
    Version(String),
    UnknownKey(String),
    Repeated(String),
    Missing(&'static str),
    Value(&'static str, String),
    /// The game refuses an option or a start position, in these words.
    Refused(String),
    /// It refuses the move with this number, counted from 1.
    Move(usize, String),
}

words! { SaveFault, locale,
    SaveFault::Version(version) =>
        ("it is a save of version {}, and this qipan reads versions 1 and 2",
         "存档的版本是 {}，而这个 qipan 只能读取版本 1 和 2", quote(&version)),
    SaveFault::UnknownKey(key) => ("{} does not belong in a save", "存档里不应该有 {}", quote(&key)),
    SaveFault::Repeated(key) => ("{} is given twice", "{} 出现了两次", quote(&key)),
    SaveFault::Missing(key) =>
        ("the line \"{key}\" is missing; the file may be cut short",
         "缺少“{key}”这一行，文件可能不完整"),
    SaveFault::Value(key, value) =>
        ("{} is not a value for {key}", "{} 不是 {key} 的有效值", quote(&value)),
    SaveFault::Refused(cause) => { cause },
    SaveFault::Move(number, cause) => ("move {number}: {cause}", "第 {number} 手：{cause}"),
}

impl Say for BadSave {
    fn say(&self, locale: Locale) -> String {
        on_line(self.line, &self.fault.say(locale), locale)
    }
}

/// Whether `text` says that it is a save.
pub(crate) fn is_save(text: &str) -> bool {
    version(text).is_some()
}

/// The lines that have not been taken yet: the number, key and value of each.
pub(crate) struct SaveLines {
    lines: Vec<(usize, String, String)>,
    /// The number of the `end` line.
    end: usize,
}

/// The lines that say something, with their numbers, in lower case and with single spaces.
fn meaningful(text: &str) -> impl Iterator<Item = (usize, String)> {
    let lines = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    lines.map(|(number, line)| {
        (number, plain(line).split_whitespace().collect::<Vec<_>>().join(" "))
    })
}

/// The version that the first line states, with that line's number, if it is a save's.
fn version(text: &str) -> Option<(usize, String)> {
    let (number, line) = meaningful(text).next()?;
    Some((number, line.strip_prefix("qipan save")?.trim().to_owned()))
}

impl SaveLines {
    /// Reads up to `end`, without which the file was cut short.
    pub fn read(text: &str) -> Result<SaveLines, BadSave> {
        let (mut last, version) = version(text).unwrap_or_default();
        if !VERSIONS.contains(&version.as_str()) {
            return Err(BadSave { line: last, fault: SaveFault::Version(version) });
        }
        let mut lines = Vec::new();
        let mut rest = meaningful(text).skip(1);
        while let Some((number, line)) = rest.next() {
            if line == "end" {
                return match rest.next() {
                    Some((line, extra)) => {
                        Err(BadSave { line, fault: SaveFault::UnknownKey(extra) })
                    }
                    None => Ok(SaveLines { lines, end: number }),
                };
            }
            let (key, value) = line.split_once(' ').unwrap_or((&line, ""));
            lines.push((number, key.to_owned(), value.to_owned()));
            last = number;
        }
        Err(BadSave { line: last, fault: SaveFault::Missing("end") })
    }

    /// Takes every line with this key.
    pub fn all(&mut self, key: &str) -> Vec<(usize, String)> {
        let (taken, left) =
            std::mem::take(&mut self.lines).into_iter().partition(|line| line.1 == key);
        self.lines = left;
        Vec::into_iter(taken).map(|(number, _, value)| (number, value)).collect()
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

    /// Refuses any line that nothing took.
    pub fn finish(self) -> Result<(), BadSave> {
        self.lines.into_iter().next().map_or(Ok(()), |(line, key, _)| {
            Err(BadSave { line, fault: SaveFault::UnknownKey(key) })
        })
    }

    /// The value of a key that may stand once, and its line.
    pub fn once<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<(usize, T)>, BadSave> {
        match &self.all(key)[..] {
            [] => Ok(None),
            [(line, text)] => match read(text) {
                Some(value) => Ok(Some((*line, value))),
                None => Err(BadSave { line: *line, fault: SaveFault::Value(key, text.clone()) }),
            },
            [_, (line, _), ..] => {
                Err(BadSave { line: *line, fault: SaveFault::Repeated(key.to_owned()) })
            }
        }
    }
}
