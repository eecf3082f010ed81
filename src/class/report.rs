//! One program's marks, as a page for its author and as a row of the teacher's sheet.

use super::judge::{Fault, Verdict};
use crate::basics::{Locale, Phrase, escape, phrase, tr};

/// The checks: a name for files, and a name for people. The last is not marked.
const CHECKS: [(&str, Phrase); 5] = [
    ("rules", phrase!("Rules", "规则")),
    ("illegal-moves", phrase!("Illegal moves", "非法着法")),
    ("bad-input", phrase!("Bad input", "无效输入")),
    ("end-of-input", phrase!("End of input", "输入结束")),
    ("opponent", phrase!("Opponent", "电脑对手")),
];
const MARKED: usize = 4;

/// The verdict of each check.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    pub(super) verdicts: [Verdict; 5],
    /// How the program was played, if it could be.
    pub(super) how: Option<String>,
}

impl Verdict {
    fn word(&self, locale: Locale) -> String {
        match self {
            Verdict::Pass(_) => tr!(locale, "pass", "通过"),
            Verdict::Fail(_) => tr!(locale, "fail", "不通过"),
            Verdict::Unknown(_) => tr!(locale, "unknown", "无法判断"),
        }
    }

    fn detail(&self) -> &str {
        match self {
            Verdict::Pass(detail) | Verdict::Unknown(detail) => detail,
            Verdict::Fail(fault) => &fault.cause,
        }
    }
}

impl Report {
    fn faults(&self) -> impl Iterator<Item = (&'static str, Phrase, &Fault)> {
        self.verdicts.iter().zip(CHECKS).filter_map(|(verdict, (file, name))| match verdict {
            Verdict::Fail(fault) => Some((file, name, fault)),
            _ => None,
        })
    }

    pub fn has_failed(&self) -> bool {
        self.faults().next().is_some()
    }

    /// Whether all the marked checks passed.
    pub fn has_passed(&self) -> bool {
        self.verdicts[..MARKED].iter().all(|verdict| matches!(verdict, Verdict::Pass(_)))
    }

    /// For each failure, the check's name for files and the input that shows it.
    pub fn inputs(&self) -> Vec<(&'static str, String)> {
        let text = |fault: &Fault| fault.typed.iter().map(|line| format!("{line}\n")).collect();
        self.faults().map(|(file, _, fault)| (file, text(fault))).collect()
    }

    /// The names for files of all the checks that can fail.
    pub fn file_names() -> impl Iterator<Item = &'static str> {
        CHECKS.into_iter().take(MARKED).map(|(file, _)| file)
    }

    /// A line for each check, and then the proof of each failure.
    pub fn page(&self, locale: Locale) -> String {
        let mut lines = Vec::new();
        for (verdict, (_, name)) in self.verdicts.iter().zip(CHECKS) {
            let (name, word, detail) = (name(locale), verdict.word(locale), verdict.detail());
            lines.push(tr!(locale, "{name}: {word}, {detail}", "{name}：{word}，{detail}"));
        }
        lines.extend(self.how.iter().flat_map(|how| [String::new(), how.clone()]));
        for (_, name, fault) in self.faults() {
            let (name, input) = (name(locale), as_command(&fault.typed));
            lines.extend([String::new(), tr!(locale, "Proof for \"{name}\"", "“{name}”的证据")]);
            lines.push(tr!(locale, "  Input: {input}", "  输入：{input}"));
            lines.extend(fault.boards.iter().map(|line| format!("  {line}")));
            let last = locale.quote(&fault.last_line);
            if !fault.last_line.is_empty() {
                lines.push(tr!(locale, "  Its last line: {last}", "  程序的最后一行输出：{last}"));
            }
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }

    /// The marked checks in a few words, for the list of a class.
    pub fn summary(&self, locale: Locale) -> String {
        let checks = self.verdicts.iter().zip(CHECKS).take(MARKED);
        let part = |(verdict, (_, name)): (&Verdict, (&str, Phrase))| {
            format!("{} {}", name(locale).to_lowercase(), verdict.word(locale))
        };
        checks.map(part).collect::<Vec<_>>().join(&tr!(locale, ", ", "，"))
    }
}

/// What to put before `| PROGRAM` to type these lines: in PowerShell, or in a Unix shell.
fn as_command(lines: &[String]) -> String {
    if cfg!(windows) {
        let quoted = lines.iter().map(|line| format!("'{}'", escape(line).replace('\'', "''")));
        return format!("@({})", quoted.collect::<Vec<_>>().join(","));
    }
    let literal = |line: &String| {
        escape(&line.replace('\\', "\\\\")).replace('%', "%%").replace('\'', "\\047")
    };
    let text: String = lines.iter().map(|line| literal(line) + "\\n").collect();
    format!("printf {}'{text}'", if text.starts_with('-') { "-- " } else { "" })
}

pub(crate) fn sheet_header(locale: Locale) -> Vec<String> {
    let checks = CHECKS.iter().map(|(_, name)| name(locale).to_lowercase());
    let rest = [tr!(locale, "passed", "通过项数"), tr!(locale, "notes", "说明")];
    [tr!(locale, "student", "学生")].into_iter().chain(checks).chain(rest).collect()
}

/// A student's row: the report, or else why there is none.
pub(crate) fn sheet_row(name: &str, result: Result<&Report, &str>, locale: Locale) -> Vec<String> {
    let mut row = vec![name.to_owned()];
    match result {
        Ok(Report { verdicts, .. }) => {
            let (marked, unmarked) = verdicts.split_at(MARKED);
            let is_pass = |verdict: &&Verdict| matches!(verdict, Verdict::Pass(_));
            row.extend(marked.iter().map(|verdict| verdict.word(locale)));
            row.extend(unmarked.iter().map(|verdict| verdict.detail().into()));
            row.push(marked.iter().filter(is_pass).count().to_string());
            let notes = marked.iter().filter(|verdict| !is_pass(verdict)).map(Verdict::detail);
            row.push(notes.collect::<Vec<_>>().join(" | "));
        }
        Err(why) => {
            row.extend(vec![tr!(locale, "error", "出错"); MARKED]);
            row.extend([String::new(), "0".into(), why.into()]);
        }
    }
    row
}
