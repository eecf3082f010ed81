//! The results as JUnit XML, which CI services show test by test.

use std::path::PathBuf;
use std::time::Duration;

use super::verdict::{Mark, Verdict};
use crate::basics::phrase;
use crate::system::file::FileKind;
use crate::system::text::escape;

/// An earlier report holds nothing that a run cannot make again, so no copy of it is kept.
pub(super) const JUNIT_REPORT: FileKind = FileKind {
    name: phrase!("a report of qipan test", " qipan test 的报告"),
    recognises: |text| text.starts_with("<?xml") && text.contains("<testsuite name=\"qipan\""),
};

/// One script, and how it did.
pub(super) struct Case {
    pub script: PathBuf,
    pub verdict: Verdict,
    pub time: Duration,
}

pub(super) fn report(cases: &[Case]) -> String {
    let failures = cases.iter().filter(|case| case.verdict.mark == Mark::Failed).count();
    let (tests, time) =
        (cases.len(), cases.iter().map(|case| case.time).sum::<Duration>().as_secs_f64());
    let counts = format!(r#"tests="{tests}" failures="{failures}" errors="0" time="{time:.3}""#);
    let cases: String = cases.iter().map(test_case).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  \
         <testsuite name=\"qipan\" {counts}>\n{cases}  </testsuite>\n</testsuites>\n"
    )
}

fn test_case(Case { script, verdict, time }: &Case) -> String {
    let (name, notes) = (in_xml(&script.to_string_lossy()), in_xml(&verdict.notes));
    let inside = match (verdict.mark, notes.lines().next()) {
        (Mark::Failed, first) => {
            format!(r#"<failure message="{}">{notes}</failure>"#, first.unwrap_or_default())
        }
        (_, Some(_)) => format!("<system-out>{notes}</system-out>"),
        (_, None) => String::new(),
    };
    let time = time.as_secs_f64();
    format!(
        "    <testcase classname=\"qipan\" name=\"{name}\" time=\"{time:.3}\">{inside}</testcase>\n"
    )
}

/// Text without the characters that XML reserves or forbids.
fn in_xml(text: &str) -> String {
    let text = text.lines().map(escape).collect::<Vec<_>>().join("\n");
    let text = text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
