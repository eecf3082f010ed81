//! One program's marks, as a page for its author and as a row of the teacher's sheet.

use super::judge::{CheckResult, CheckVerdict, ProvenFault};
use crate::basics::{Locale, Phrase, phrase, tr};
use crate::system::text::escape;

/// What a check is called.
struct CheckName {
    for_files: &'static str,
    for_people: Phrase,
}

/// The checks, in the order in which they are reported.
const CHECK_NAMES: [CheckName; 5] = [
    CheckName { for_files: "rules", for_people: phrase!("Rules", "规则") },
    CheckName { for_files: "illegal-moves", for_people: phrase!("Illegal moves", "非法着法") },
    CheckName { for_files: "bad-input", for_people: phrase!("Bad input", "无效输入") },
    CheckName { for_files: "end-of-input", for_people: phrase!("End of input", "输入结束") },
    CheckName { for_files: "opponent", for_people: phrase!("Opponent", "电脑对手") },
];

/// How many of the checks count towards a mark. `Opponent:` does not.
const MARKED_CHECKS: usize = 4;

/// What each check has found.
#[derive(Clone, Debug)]
pub(super) struct MarkReport {
    pub rules: CheckResult,
    pub illegal_moves: CheckResult,
    pub bad_input: CheckResult,
    pub end_of_input: CheckResult,
    pub opponent: CheckResult,
    /// A sentence on how the program was played, if it could be.
    pub how_played: Option<String>,
}

impl MarkReport {
    /// The report when no program was run, because it is not known which one is meant.
    pub fn all_unknown(why: String, locale: Locale) -> MarkReport {
        let not_run = tr!(locale, "no program was run", "没有运行任何程序");
        let unknown = CheckResult::new(CheckVerdict::Unknown(not_run));
        MarkReport {
            rules: CheckResult::new(CheckVerdict::Unknown(why)),
            illegal_moves: unknown.clone(),
            bad_input: unknown.clone(),
            end_of_input: unknown.clone(),
            opponent: unknown,
            how_played: None,
        }
    }

    /// The results, in the order of [`CHECK_NAMES`].
    fn all_checks(&self) -> [&CheckResult; 5] {
        [&self.rules, &self.illegal_moves, &self.bad_input, &self.end_of_input, &self.opponent]
    }

    fn marked_checks(&self) -> [&CheckResult; MARKED_CHECKS] {
        [&self.rules, &self.illegal_moves, &self.bad_input, &self.end_of_input]
    }

    pub fn has_failed(&self) -> bool {
        self.marked_checks().iter().any(|check| check.fault().is_some())
    }

    /// Whether all the marked checks passed.
    pub fn has_passed(&self) -> bool {
        self.marked_checks().iter().all(|check| check.is_pass())
    }

    /// For each check that failed, its name for files and the input that shows the fault.
    pub fn failing_inputs(&self) -> Vec<(&'static str, String)> {
        let mut inputs = Vec::new();
        for (check, name) in self.marked_checks().into_iter().zip(CHECK_NAMES) {
            if let Some(fault) = check.fault() {
                let input = as_input(&fault.typed);
                inputs.push((name.for_files, input));
            }
        }
        inputs
    }

    /// A line for each check, the lines on the `choice` of files, and then the proof of each fault.
    pub fn page(&self, choice: &str, locale: Locale) -> String {
        let mut lines = Vec::new();
        let mut proofs = Vec::new();
        for (check, name) in self.all_checks().into_iter().zip(CHECK_NAMES) {
            let name = (name.for_people)(locale);
            let word = verdict_word(check, locale);
            let detail = detail(check, locale);
            lines.push(tr!(locale, "{name}: {word}, {detail}", "{name}：{word}，{detail}"));
            proofs.extend(all_proofs(check, &name, locale));
        }
        lines.push(String::new());
        lines.extend(choice.lines().map(String::from));
        if let Some(how_played) = &self.how_played {
            lines.push(how_played.clone());
        }
        lines.push(self.not_checked(locale));
        lines.extend(proofs);
        lines.join("\n") + "\n"
    }

    /// A sentence on what the marks do not cover: first for this program, and then for any.
    fn not_checked(&self, locale: Locale) -> String {
        let mut items = Vec::new();
        for (check, name) in self.marked_checks().into_iter().zip(CHECK_NAMES) {
            if let CheckVerdict::Unknown(_) = check.verdict {
                items.push((name.for_people)(locale).to_lowercase());
            }
            items.extend(check.not_checked.clone());
        }
        items.push(tr!(
            locale,
            "whether the right score and winner are shown; other modes and commands, such as undo and save; the source's style",
            "显示的比分和胜方是否正确；悔棋、存盘等其他模式和命令；代码风格"
        ));
        let list = items.join(&tr!(locale, "; ", "；"));
        tr!(locale, "Not checked: {list}.", "未检查：{list}。")
    }

    /// The marked checks in a few words, for the list of a class.
    pub fn summary(&self, locale: Locale) -> String {
        let mut parts = Vec::new();
        for (check, name) in self.marked_checks().into_iter().zip(CHECK_NAMES) {
            let name = (name.for_people)(locale).to_lowercase();
            parts.push(format!("{name} {}", verdict_word(check, locale)));
        }
        parts.join(&tr!(locale, ", ", "，"))
    }

    /// The cells under [`sheet_header`].
    pub fn sheet_row(&self, student: &str, locale: Locale) -> Vec<String> {
        let mut row = vec![student.to_owned()];
        let mut passed = 0;
        let mut notes = Vec::new();
        for check in self.marked_checks() {
            row.push(verdict_word(check, locale));
            if check.is_pass() {
                passed += 1;
            }
            if !check.is_pass() {
                notes.push(detail(check, locale));
            }
        }
        row.push(detail(&self.opponent, locale));
        row.push(passed.to_string());
        notes.dedup();
        row.push(notes.join(" | "));
        row
    }
}

pub(super) fn sheet_header(locale: Locale) -> Vec<String> {
    let mut header = vec![tr!(locale, "student", "学生")];
    for name in CHECK_NAMES {
        header.push((name.for_people)(locale).to_lowercase());
    }
    header.push(tr!(locale, "passed", "通过项数"));
    header.push(tr!(locale, "notes", "说明"));
    header
}

/// The sheet's row for a program that could not be built or started.
pub(super) fn error_row(student: &str, why: &str, locale: Locale) -> Vec<String> {
    let mut row = vec![student.to_owned()];
    row.extend(vec![tr!(locale, "error", "出错"); MARKED_CHECKS]);
    let opponent = String::new();
    let passed = "0".to_owned();
    row.extend([opponent, passed, why.to_owned()]);
    row
}

fn verdict_word(check: &CheckResult, locale: Locale) -> String {
    match check.verdict {
        CheckVerdict::Pass(_) => tr!(locale, "pass", "通过"),
        CheckVerdict::Fail(_) => tr!(locale, "fail", "不通过"),
        CheckVerdict::Unknown(_) => tr!(locale, "unknown", "无法判断"),
    }
}

/// What follows the verdict on a check's line.
fn detail(check: &CheckResult, locale: Locale) -> String {
    let mut detail = match &check.verdict {
        CheckVerdict::Pass(text) | CheckVerdict::Unknown(text) => text.clone(),
        CheckVerdict::Fail(fault) => fault.cause.clone(),
    };
    for fault in &check.further_faults {
        detail += &tr!(locale, "; also {}", "；另外，{}", fault.cause);
    }
    detail
}

/// The lines of each proof for the check of this `name`, in the order of its detail.
fn all_proofs(check: &CheckResult, name: &str, locale: Locale) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(fault) = check.fault() {
        let heading = tr!(locale, "Proof for \"{name}\"", "“{name}”的证据");
        lines.extend(proof(heading, fault, locale));
    }
    for fault in &check.further_faults {
        let heading = tr!(locale, "Further proof for \"{name}\"", "“{name}”的另一个证据");
        lines.extend(proof(heading, fault, locale));
    }
    lines
}

fn proof(heading: String, fault: &ProvenFault, locale: Locale) -> Vec<String> {
    let input =
        if cfg!(windows) { for_powershell(&fault.typed) } else { for_unix_shell(&fault.typed) };
    let mut lines =
        vec![String::new(), heading, tr!(locale, "  Input: {input}", "  输入：{input}")];
    for line in &fault.boards {
        lines.push(format!("  {line}"));
    }
    if !fault.last_line.is_empty() {
        let last = locale.quote(&fault.last_line);
        lines.push(tr!(locale, "  Its last line: {last}", "  程序的最后一行输出：{last}"));
    }
    lines
}

/// What to put before `| PROGRAM` to type these lines: `@('1','3 5')`.
fn for_powershell(lines: &[String]) -> String {
    let mut quoted = Vec::new();
    for line in lines {
        quoted.push(format!("'{}'", escape(line).replace('\'', "''")));
    }
    format!("@({})", quoted.join(","))
}

/// The characters that type these lines. A cursor's route ends with Space, and no Enter follows it.
fn as_input(lines: &[String]) -> String {
    let mut input = String::new();
    for line in lines {
        input += line;
        if !line.ends_with(' ') {
            input.push('\n');
        }
    }
    input
}

/// What to put before `| PROGRAM` to type these lines: `printf '1\n3 5\n'`.
fn for_unix_shell(lines: &[String]) -> String {
    let mut text = String::new();
    for c in as_input(lines).chars() {
        match c {
            // `printf` gives `\` and `%` a meaning, and `'` would end the shell's quotation.
            '\\' => text += "\\\\",
            '%' => text += "%%",
            '\'' => text += "\\047",
            '\n' => text += "\\n",
            // An arrow key starts with Esc, which `printf` takes in octal.
            _ if c.is_ascii_control() => text += &format!("\\{:03o}", u32::from(c)),
            _ => text += &escape(&c.to_string()),
        }
    }
    if text.starts_with('-') { format!("printf -- '{text}'") } else { format!("printf '{text}'") }
}

#[cfg(test)]
mod tests {
    use super::for_unix_shell;

    #[test]
    fn a_proof_types_lines_with_enter_and_a_cursors_keys_without() {
        let typed = ["1", "5% it's", "\x1b[A\x1b[C ", " "].map(String::from);
        assert_eq!(for_unix_shell(&typed), r"printf '1\n5%% it\047s\n\033[A\033[C  '");
    }
}
