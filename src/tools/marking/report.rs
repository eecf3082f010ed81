//! One program's marks, as a page for its author and as a row of the teacher's sheet.

use super::drive::IoConventions;
use super::judge::{CheckResult, CheckVerdict, ProvenFault};
use super::rules::MarkedGame;
use crate::basics::{Locale, Phrase, Say, phrase, tr};
use crate::system::text::escape;

pub(crate) const PASS_WORD: Phrase = phrase!("pass", "通过");
pub(crate) const FAIL_WORD: Phrase = phrase!("fail", "不通过");
pub(crate) const UNKNOWN_WORD: Phrase = phrase!("unknown", "无法判断");

/// One line of a report, and one column of a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Check {
    Rules,
    IllegalMoves,
    BadInput,
    EndOfInput,
    Opponent,
    // Only `--brief` has these.
    Board,
    Announcements,
    Result,
    SecondGame,
    Modes,
}

impl Check {
    /// The checks that count towards a mark, with or without `--brief`, in the order of the report.
    pub fn marked(kind: MarkedGame, brief: bool) -> &'static [Check] {
        use Check::*;
        match (kind, brief) {
            (_, false) => &[Rules, IllegalMoves, BadInput, EndOfInput],
            (MarkedGame::Reversi, true) => &[
                Rules,
                IllegalMoves,
                BadInput,
                EndOfInput,
                Opponent,
                Board,
                Announcements,
                Result,
                SecondGame,
            ],
            (MarkedGame::Gomoku, true) => &[
                Rules,
                IllegalMoves,
                BadInput,
                EndOfInput,
                Opponent,
                Board,
                Announcements,
                Result,
                Modes,
            ],
        }
    }

    /// The checks that are reported: those that count, and `Opponent:` even where it does not.
    pub(super) fn reported(kind: MarkedGame, brief: bool) -> Vec<Check> {
        let mut checks = Check::marked(kind, brief).to_vec();
        if !checks.contains(&Check::Opponent) {
            checks.push(Check::Opponent);
        }
        checks
    }

    /// The check's name in a file's name. It is the same in both languages.
    pub fn file_name(self) -> &'static str {
        match self {
            Check::Rules => "rules",
            Check::IllegalMoves => "illegal-moves",
            Check::BadInput => "bad-input",
            Check::EndOfInput => "end-of-input",
            Check::Opponent => "opponent",
            Check::Board => "board",
            Check::Announcements => "announcements",
            Check::Result => "result",
            Check::SecondGame => "second-game",
            Check::Modes => "modes",
        }
    }
}

impl Say for Check {
    fn say(&self, locale: Locale) -> String {
        match self {
            Check::Rules => tr!(locale, "Rules", "规则"),
            Check::IllegalMoves => tr!(locale, "Illegal moves", "非法着法"),
            Check::BadInput => tr!(locale, "Bad input", "无效输入"),
            Check::EndOfInput => tr!(locale, "End of input", "输入结束"),
            Check::Opponent => tr!(locale, "Opponent", "电脑对手"),
            Check::Board => tr!(locale, "Board", "棋盘"),
            Check::Announcements => tr!(locale, "Announcements", "电脑报棋"),
            Check::Result => tr!(locale, "Result", "胜负"),
            Check::SecondGame => tr!(locale, "Second game", "再来一局"),
            Check::Modes => tr!(locale, "Modes", "对弈模式"),
        }
    }
}

/// What each check has found.
#[derive(Clone, Debug)]
pub(crate) struct MarkReport {
    kind: MarkedGame,
    brief: bool,
    /// A result for each of [`Check::reported`], in that order.
    results: Vec<(Check, CheckResult)>,
    /// How the program was played, if it could be.
    pub(super) conventions: Option<IoConventions>,
}

impl MarkReport {
    /// A report in which every check is unknown for this `reason`, until it is [`set`](Self::set).
    pub(super) fn new(kind: MarkedGame, brief: bool, reason: &str) -> MarkReport {
        let mut results = Vec::new();
        for check in Check::reported(kind, brief) {
            results.push((check, CheckResult::new(CheckVerdict::Unknown(reason.to_owned()))));
        }
        MarkReport { kind, brief, results, conventions: None }
    }

    /// The report when no program was run, because it is not known which one is meant.
    pub fn all_unknown(kind: MarkedGame, brief: bool, why: String, locale: Locale) -> MarkReport {
        let not_run = tr!(locale, "no program was run", "没有运行任何程序");
        let mut report = MarkReport::new(kind, brief, &not_run);
        report.set(Check::Rules, CheckResult::new(CheckVerdict::Unknown(why)));
        report
    }

    pub(super) fn set(&mut self, check: Check, result: CheckResult) {
        if let Some(entry) = self.results.iter_mut().find(|entry| entry.0 == check) {
            entry.1 = result;
        }
    }

    /// Makes each check that has failed here, but has passed in the `other` report, unknown.
    pub(super) fn doubt_faults_not_in(&mut self, other: &MarkReport, reason: &str) {
        for (check, result) in &mut self.results {
            if result.fault().is_some() && other.result(*check).is_some_and(CheckResult::is_pass) {
                *result = CheckResult::new(CheckVerdict::Unknown(reason.to_owned()));
            }
        }
    }

    /// What a check has found, if it is one of this report's.
    pub fn result(&self, check: Check) -> Option<&CheckResult> {
        let (_, result) = self.results.iter().find(|entry| entry.0 == check)?;
        Some(result)
    }

    fn is_marked(&self, check: Check) -> bool {
        Check::marked(self.kind, self.brief).contains(&check)
    }

    fn marked_results(&self) -> impl Iterator<Item = &(Check, CheckResult)> {
        self.results.iter().filter(|(check, _)| self.is_marked(*check))
    }

    pub fn has_failed(&self) -> bool {
        self.marked_results().any(|(_, result)| result.fault().is_some())
    }

    /// Whether all the marked checks passed.
    pub fn has_passed(&self) -> bool {
        self.marked_results().all(|(_, result)| result.is_pass())
    }

    /// For each check that failed, its name for files and the input that shows the fault.
    pub fn failing_inputs(&self) -> Vec<(&'static str, String)> {
        let mut inputs = Vec::new();
        for (check, result) in self.marked_results() {
            if let Some(fault) = result.fault() {
                let input = as_input(&fault.typed);
                inputs.push((check.file_name(), input));
            }
        }
        inputs
    }

    /// A line for each check, the lines on the `choice` of files, and then the proof of each fault.
    pub fn page(&self, choice: &str, locale: Locale) -> String {
        let mut lines = Vec::new();
        let mut proofs = Vec::new();
        let mut shown = Vec::new();
        for (check, result) in &self.results {
            let name = check.say(locale);
            let word = verdict_word(result, locale);
            let detail = detail(result, locale);
            lines.push(tr!(locale, "{name}: {word}, {detail}", "{name}：{word}，{detail}"));
            proofs.extend(all_proofs(result, &name, &mut shown, locale));
        }
        lines.push(String::new());
        lines.extend(choice.lines().map(String::from));
        if let Some(conventions) = &self.conventions {
            lines.push(conventions.say(locale));
        }
        lines.push(self.not_checked(locale));
        lines.extend(proofs);
        lines.join("\n") + "\n"
    }

    /// A sentence on what the marks do not cover: first for this program, and then for any.
    fn not_checked(&self, locale: Locale) -> String {
        let mut items = Vec::new();
        for (check, result) in self.marked_results() {
            if let CheckVerdict::Unknown(_) = result.verdict {
                items.push(check.say(locale).to_lowercase());
            }
            items.extend(result.not_checked.clone());
        }
        if self.brief {
            items.push(tr!(
                locale,
                "whatever the brief does not ask for; the source's style",
                "任务书以外的功能；代码风格"
            ));
        } else {
            items.push(tr!(
            locale,
            "whether the right score and winner are shown; other modes and commands, such as undo and save; the source's style",
            "显示的比分和胜方是否正确；悔棋、存盘等其他模式和命令；代码风格"
        ));
        }
        let list = items.join(&tr!(locale, "; ", "；"));
        tr!(locale, "Not checked: {list}.", "未检查：{list}。")
    }

    /// The marked checks in a few words, for the list of a class.
    pub fn summary(&self, locale: Locale) -> String {
        let mut parts = Vec::new();
        for (check, result) in self.marked_results() {
            let name = check.say(locale).to_lowercase();
            parts.push(format!("{name} {}", verdict_word(result, locale)));
        }
        parts.join(&tr!(locale, ", ", "，"))
    }

    /// The cells under [`sheet_header`].
    pub fn sheet_row(&self, student: &str, locale: Locale) -> Vec<String> {
        let mut row = vec![student.to_owned()];
        let mut passed = 0;
        let mut notes = Vec::new();
        for (check, result) in &self.results {
            if !self.is_marked(*check) {
                row.push(detail(result, locale));
                continue;
            }
            row.push(verdict_word(result, locale));
            if result.is_pass() {
                passed += 1;
            } else {
                notes.push(detail(result, locale));
            }
        }
        row.push(passed.to_string());
        notes.dedup();
        row.push(notes.join(" | "));
        row
    }
}

pub(super) fn sheet_header(kind: MarkedGame, brief: bool, locale: Locale) -> Vec<String> {
    let mut header = vec![tr!(locale, "student", "学生")];
    for check in Check::reported(kind, brief) {
        header.push(check.say(locale).to_lowercase());
    }
    header.push(tr!(locale, "passed", "通过项数"));
    header.push(tr!(locale, "notes", "说明"));
    header
}

/// The sheet's row for a program that could not be built or started.
pub(super) fn error_row(
    kind: MarkedGame,
    brief: bool,
    student: &str,
    why: &str,
    locale: Locale,
) -> Vec<String> {
    let mut row = vec![student.to_owned()];
    for check in Check::reported(kind, brief) {
        if Check::marked(kind, brief).contains(&check) {
            row.push(tr!(locale, "error", "出错"));
        } else {
            row.push(String::new());
        }
    }
    let passed = "0".to_owned();
    row.extend([passed, why.to_owned()]);
    row
}

/// `pass`, `fail` or `unknown`.
pub(crate) fn verdict_word(check: &CheckResult, locale: Locale) -> String {
    match check.verdict {
        CheckVerdict::Pass(_) => PASS_WORD(locale),
        CheckVerdict::Fail(_) => FAIL_WORD(locale),
        CheckVerdict::Unknown(_) => UNKNOWN_WORD(locale),
    }
}

/// What follows the verdict on a check's line.
pub(crate) fn detail(check: &CheckResult, locale: Locale) -> String {
    let mut detail = match &check.verdict {
        CheckVerdict::Pass(text) | CheckVerdict::Unknown(text) => text.clone(),
        CheckVerdict::Fail(fault) => fault.cause.clone(),
    };
    for fault in &check.further_faults {
        detail += &tr!(locale, "; also {}", "；另外，{}", fault.cause);
    }
    detail
}

/// The lines of each proof for the check of this `name`, in the order of its detail. `shown` holds
/// the earlier proofs with their checks' names, and none of those is given again.
fn all_proofs<'a>(
    check: &'a CheckResult,
    name: &str,
    shown: &mut Vec<(String, &'a ProvenFault)>,
    locale: Locale,
) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, fault) in check.fault().into_iter().chain(&check.further_faults).enumerate() {
        lines.push(String::new());
        if index == 0 {
            lines.push(tr!(locale, "Proof for \"{name}\"", "“{name}”的证据"));
        } else {
            lines.push(tr!(locale, "Further proof for \"{name}\"", "“{name}”的另一个证据"));
        }
        let same_proof = shown
            .iter()
            .find(|(_, other)| other.typed == fault.typed && other.boards == fault.boards);
        if let Some((other_name, _)) = same_proof {
            lines.push(tr!(
                locale,
                "  The same as for \"{other_name}\".",
                "  与“{other_name}”的证据相同。"
            ));
            continue;
        }
        shown.push((name.to_owned(), fault));

        let input =
            if cfg!(windows) { for_powershell(&fault.typed) } else { for_unix_shell(&fault.typed) };
        lines.push(tr!(locale, "  Input: {input}", "  输入：{input}"));
        lines.extend(fault.boards.iter().map(|line| format!("  {line}")));
        if !fault.last_line.is_empty() {
            let last = locale.quote(&fault.last_line);
            lines.push(tr!(locale, "  Its last line: {last}", "  程序的最后一行输出：{last}"));
        }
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
