//! Where two transcripts part.

use crate::basics::{Locale, escape, tr};

/// Lines shown before the first difference, and from it on.
const CONTEXT: usize = 3;

/// The first line where `actual` is not what the file `name` expects, with the lines round it.
/// Blanks at the end of a line or of the file do not count, since editors change them.
pub(super) fn first(expected: &str, actual: &str, name: &str, locale: Locale) -> Option<String> {
    let [expected, actual] = [expected, actual]
        .map(|text| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
    let at =
        (0..expected.len().max(actual.len())).find(|&at| expected.get(at) != actual.get(at))?;
    let mut report = tr!(
        locale,
        "the transcript differs from {name} at line {} (- expected, + printed):",
        "输出与 {name} 的第 {} 行不同（- 应当输出，+ 实际输出）：",
        at + 1
    );
    for line in &expected[at.saturating_sub(CONTEXT)..at] {
        report += &format!("\n  {}", escape(line));
    }
    for (sign, lines) in [('-', &expected), ('+', &actual)] {
        if lines.len() == at {
            report += &tr!(locale, "\n{sign} (nothing more)", "\n{sign} （没有更多内容）");
        }
        for line in lines[at..].iter().take(CONTEXT) {
            report += &format!("\n{sign} {}", escape(line));
        }
    }
    Some(report)
}
