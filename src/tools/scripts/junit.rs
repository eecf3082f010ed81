//! The results as JUnit XML, which CI services show test by test.

use std::path::PathBuf;
use std::time::Duration;

use super::verdict::{ScriptStatus, ScriptVerdict};
use crate::basics::phrase;
use crate::system::file::FileKind;
use crate::system::text::escape;

/// An earlier report holds nothing that a run cannot make again, so no copy of it is kept.
pub(super) const JUNIT_REPORT: FileKind = FileKind {
    name: phrase!("a report of qipan test", " qipan test 的报告"),
    recognises: |text| text.starts_with("<?xml") && text.contains("<testsuite name=\"qipan\""),
};

/// One script, and how it did.
pub(super) struct TestCase {
    pub script: PathBuf,
    pub verdict: ScriptVerdict,
    pub time: Duration,
}

pub(super) fn count_failures(cases: &[TestCase]) -> usize {
    cases.iter().filter(|case| case.verdict.status == ScriptStatus::Failed).count()
}

pub(super) fn report(cases: &[TestCase]) -> String {
    let tests = cases.len();
    let failures = count_failures(cases);
    let time: f64 = cases.iter().map(|case| case.time.as_secs_f64()).sum();
    let counts = format!(r#"tests="{tests}" failures="{failures}" errors="0" time="{time:.3}""#);

    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += &format!("<testsuites {counts}>\n");
    xml += &format!("  <testsuite name=\"qipan\" {counts}>\n");
    for case in cases {
        xml += &format!("    {}\n", test_case(case));
    }
    xml + "  </testsuite>\n</testsuites>\n"
}

fn test_case(case: &TestCase) -> String {
    let name = escape_xml(&case.script.to_string_lossy());
    let notes = escape_xml(&case.verdict.notes);
    let inside = if case.verdict.status == ScriptStatus::Failed {
        let first_line = notes.lines().next().unwrap_or_default();
        format!(r#"<failure message="{first_line}">{notes}</failure>"#)
    } else if notes.is_empty() {
        String::new()
    } else {
        format!("<system-out>{notes}</system-out>")
    };
    let time = case.time.as_secs_f64();
    format!(r#"<testcase classname="qipan" name="{name}" time="{time:.3}">{inside}</testcase>"#)
}

/// Text without the characters that XML reserves or forbids.
fn escape_xml(text: &str) -> String {
    let lines: Vec<String> = text.lines().map(escape).collect();
    lines
        .join("\n")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
