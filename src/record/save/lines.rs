//! A save's lines, to be taken by key.

use super::{BadSave, Fault, VERSION};
use crate::notation::plain;

/// The lines that have not been taken yet: the number, key and value of each.
pub(super) struct Lines {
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
pub(super) fn version(text: &str) -> Option<(usize, String)> {
    let (number, line) = meaningful(text).next()?;
    Some((number, line.strip_prefix("qipan save")?.trim().to_owned()))
}

impl Lines {
    /// Reads up to `end`, without which the file was cut short.
    pub fn read(text: &str) -> Result<Lines, BadSave> {
        let (mut last, version) = version(text).unwrap_or_default();
        if version != VERSION {
            return Err(BadSave { line: last, fault: Fault::Version(version) });
        }
        let mut lines = Vec::new();
        let mut rest = meaningful(text).skip(1);
        while let Some((number, line)) = rest.next() {
            if line == "end" {
                return match rest.next() {
                    Some((line, extra)) => Err(BadSave { line, fault: Fault::UnknownKey(extra) }),
                    None => Ok(Lines { lines, end: number }),
                };
            }
            let (key, value) = line.split_once(' ').unwrap_or((&line, ""));
            lines.push((number, key.to_owned(), value.to_owned()));
            last = number;
        }
        Err(BadSave { line: last, fault: Fault::Missing("end") })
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
        self.once(key, read)?.ok_or(BadSave { line: self.end, fault: Fault::Missing(key) })
    }

    /// The value of a key that may stand once.
    pub fn optional<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, BadSave> {
        Ok(self.once(key, read)?.map(|(_, value)| value))
    }

    /// Whether a key that takes no value stands.
    pub fn switch(&mut self, key: &'static str) -> Result<bool, BadSave> {
        Ok(self.once(key, |value| value.is_empty().then_some(()))?.is_some())
    }

    /// Refuses any line that nothing took.
    pub fn finish(self) -> Result<(), BadSave> {
        self.lines
            .into_iter()
            .next()
            .map_or(Ok(()), |(line, key, _)| Err(BadSave { line, fault: Fault::UnknownKey(key) }))
    }

    fn once<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<(usize, T)>, BadSave> {
        match &self.all(key)[..] {
            [] => Ok(None),
            [(line, text)] => match read(text) {
                Some(value) => Ok(Some((*line, value))),
                None => Err(BadSave { line: *line, fault: Fault::Value(key, text.clone()) }),
            },
            [_, (line, _), ..] => {
                Err(BadSave { line: *line, fault: Fault::Repeated(key.to_owned()) })
            }
        }
    }
}
