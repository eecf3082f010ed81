//! One program's marks, as a page for its author and as a row of the teacher's sheet.

use super::judge::{Fault, Findings, Verdict};
use crate::basics::{Locale, Phrase, phrase, tr};
use crate::system::text::escape;

/// The checks: a name for files, and a name for people. The last is not marked.
const CHECKS: [(&str, Phrase); 5] = [
    ("rules", phrase!("Rules", "规则")),
    ("illegal-moves", phrase!("Illegal moves", "非法着法")),
    ("bad-input", phrase!("Bad input", "无效输入")),
    ("end-of-input", phrase!("End of input", "输入结束")),
    ("opponent", phrase!("Opponent", "电脑对手")),
];
const MARKED: usize = 4;

/// What each check has found.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    pub(super) checks: [Findings; 5],
    /// How the program was played, if it could be.
    pub(super) how: Option<String>,
}

impl Findings {
    fn word(&self, locale: Locale) -> String {
        match self.verdict {
            Verdict::Pass(_) => tr!(locale, "pass", "通过"),
            Verdict::Fail(_) => tr!(locale, "fail", "不通过"),
            Verdict::Unknown(_) => tr!(locale, "unknown", "无法判断"),
        }
    }

    fn is_pass(&self) -> bool {
        matches!(self.verdict, Verdict::Pass(_))
    }

    fn fault(&self) -> Option<&Fault> {
        if let Verdict::Fail(fault) = &self.verdict { Some(fault) } else { None }
    }

    fn detail(&self, locale: Locale) -> String {
        let first = match &self.verdict {
            Verdict::Pass(detail) | Verdict::Unknown(detail) => detail,
            Verdict::Fail(fault) => &fault.cause,
        };
        let advice = tr!(
            locale,
            "; time ran out, so raise --time to try more",
            "；时间已用完，调大 --time 可以测试更多对局"
        );
        let first = first.clone() + if self.was_cut_short { &advice } else { "" };
        let more = self.more.iter().map(|it| tr!(locale, "; also {}", "；另外，{}", it.cause));
        let remark = |it: &Fault| tr!(locale, "; not marked: {}", "；不扣分的提示：{}", it.cause);
        [first].into_iter().chain(more).chain(self.remarks.iter().map(remark)).collect()
    }

    /// Each proof with its heading, in the order of the detail.
    fn proofs(&self, name: &str, locale: Locale) -> Vec<(String, &Fault)> {
        let first = tr!(locale, "Proof for \"{name}\"", "“{name}”的证据");
        let more = tr!(locale, "Further proof for \"{name}\"", "“{name}”的另一个证据");
        let remark = tr!(locale, "Proof for the remark on \"{name}\"", "“{name}”中提示的证据");
        let more = self.more.iter().map(|fault| (more.clone(), fault));
        let remarks = self.remarks.iter().map(|fault| (remark.clone(), fault));
        self.fault().map(|fault| (first, fault)).into_iter().chain(more).chain(remarks).collect()
    }
}

impl Report {
    pub fn has_failed(&self) -> bool {
        self.checks.iter().any(|check| check.fault().is_some())
    }

    /// Whether all the marked checks passed.
    pub fn has_passed(&self) -> bool {
        self.checks[..MARKED].iter().all(Findings::is_pass)
    }

    /// For each failure, the check's name for files and the input that shows it.
    pub fn inputs(&self) -> Vec<(&'static str, String)> {
        let text = |fault: &Fault| fault.typed.iter().map(|line| format!("{line}\n")).collect();
        let checks = self.checks.iter().zip(CHECKS);
        checks.filter_map(|(check, (file, _))| Some((file, text(check.fault()?)))).collect()
    }

    /// A line for each check, and then the proof of each fault and remark.
    pub fn page(&self, locale: Locale) -> String {
        let mut lines = Vec::new();
        let mut proofs = Vec::new();
        for (check, (_, name)) in self.checks.iter().zip(CHECKS) {
            let (name, word, detail) = (name(locale), check.word(locale), check.detail(locale));
            proofs.extend(check.proofs(&name, locale));
            lines.push(tr!(locale, "{name}: {word}, {detail}", "{name}：{word}，{detail}"));
        }
        lines.extend(self.how.iter().flat_map(|how| [String::new(), how.clone()]));
        for (heading, fault) in proofs {
            let input = as_command(&fault.typed);
            lines.extend([String::new(), heading]);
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
        let checks = self.checks.iter().zip(CHECKS).take(MARKED);
        let part = |(check, (_, name)): (&Findings, (&str, Phrase))| {
            format!("{} {}", name(locale).to_lowercase(), check.word(locale))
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
        Ok(Report { checks, .. }) => {
            let (marked, unmarked) = checks.split_at(MARKED);
            row.extend(marked.iter().map(|check| check.word(locale)));
            row.extend(unmarked.iter().map(|check| check.detail(locale)));
            row.push(marked.iter().filter(|check| check.is_pass()).count().to_string());
            let is_plain_pass = |check: &Findings| {
                check.is_pass() && check.remarks.is_empty() && !check.was_cut_short
            };
            let noted = marked.iter().filter(|check| !is_plain_pass(check));
            row.push(noted.map(|check| check.detail(locale)).collect::<Vec<_>>().join(" | "));
        }
        Err(why) => {
            row.extend(vec![tr!(locale, "error", "出错"); MARKED]);
            row.extend([String::new(), "0".into(), why.into()]);
        }
    }
    row
}
