//! Where two transcripts differ.

use std::time::Duration;

use similar::TextDiff;

use crate::basics::{Locale, escape, tr};

/// The lines shown on each side of a difference.
const CONTEXT: usize = 2;
/// After this long, a diff that is not the shortest will do.
const PATIENCE: Duration = Duration::from_secs(2);

/// Each place where `actual` is not what the file `name` expects, with the lines round it.
/// Blanks at the end of a line or of the file do not count, since editors change them.
pub(super) fn differences(
    expected: &str,
    actual: &str,
    name: &str,
    locale: Locale,
) -> Option<String> {
    let [expected, actual] = [expected, actual]
        .map(|text| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
    let first =
        (0..expected.len().max(actual.len())).find(|&at| expected.get(at) != actual.get(at))?;
    let mut report = tr!(
        locale,
        "the transcript differs from {name} at line {} (- expected, + printed):",
        "输出从第 {} 行起与 {name} 不同（- 应当输出，+ 实际输出）：",
        first + 1
    );
    let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&expected, &actual);
    for hunk in diff.unified_diff().context_radius(CONTEXT).iter_hunks() {
        report += &format!("\n{}", hunk.header());
        for change in hunk.iter_changes() {
            report += &format!("\n{} {}", change.tag(), escape(change.value()));
        }
    }
    Some(report)
}
