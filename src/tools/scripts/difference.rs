//! Where two transcripts differ.

use std::time::{Duration, Instant};

use similar::algorithms::{Capture, Replace, myers};
use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, group_diff_ops};

use crate::basics::{Locale, tr};
use crate::system::text::escape;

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
    let expected = trimmed_lines(expected);
    let actual = trimmed_lines(actual);
    if expected == actual {
        return None;
    }
    let mut same_lines = 0;
    while expected.get(same_lines) == actual.get(same_lines) {
        same_lines += 1;
    }
    let mut report = tr!(
        locale,
        "the transcript differs from {name} at line {} (- expected, + printed):",
        "输出从第 {} 行起与 {name} 不同（- 应当输出，+ 实际输出）：",
        same_lines + 1
    );
    for hunk in group_diff_ops(edits(&expected, &actual), CONTEXT) {
        report += &format!("\n{}", UnifiedHunkHeader::new(&hunk));
        for edit in hunk {
            for change in edit.iter_changes(&expected[..], &actual[..]) {
                report += &format!("\n{} {}", change.tag(), escape(change.value()));
            }
        }
    }
    Some(report)
}

fn trimmed_lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// The edits that turn `old` into `new`, by Myers' method. The crate's `TextDiff` would add all
/// its other methods to the program, which is half a megabyte.
fn edits(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut edits = Replace::new(Capture::new());
    let deadline = Some(Instant::now() + PATIENCE);
    let Ok(()) =
        myers::diff_deadline_raw(&mut edits, old, 0..old.len(), new, 0..new.len(), deadline);
    edits.into_inner().into_ops()
}
