//! Marking one program: detect how to play it, and put it through the checks.

use std::io;
use std::time::Duration;

use super::brief;
use super::build::Runnable;
use super::detect::{Breakdown, CannotDrive, detect_conventions};
use super::drive::{Hints, Notation, State, TestedProgram, Transport};
use super::judge::{self, CheckResult, CheckVerdict, Exam, MistakeKind, ProvenFault, what_it_did};
use super::report::{Check, MarkReport};
use super::rules::MarkedGame;
use super::slow_computer::{check_optimised_first, optimised_build};
use crate::basics::{Locale, Say, Square, tr};

/// The time for each check, unless `--time` is given. A check is a fixed number of games, and this
/// is enough for them at four seconds a move.
const CHECK_TIME: Duration = Duration::from_secs(3600);
/// The least time for finding out how a program is played. Counts end that search, so this is a
/// last resort, which a busy machine must not reach.
const SEARCH_TIME: Duration = Duration::from_secs(600);

/// What a missing `return` is tried with: false, and a value that is true but has no other meaning.
const MISSING_RETURN_VALUES: [i32; 2] = [0, 99];

/// What a teacher asks for.
#[derive(Clone, Debug)]
pub(crate) struct MarkSettings {
    pub kind: MarkedGame,
    /// Whether the program is held to the course's brief.
    pub brief: bool,
    pub hints: Hints,
    /// The value of `--time`, if it was given.
    pub time: Option<Duration>,
    pub locale: Locale,
}

/// Marks a program, or says why it cannot be started.
pub(crate) fn mark(runnable: &Runnable, settings: &MarkSettings) -> Result<MarkReport, String> {
    let mut report = mark_one_build(runnable, settings)?;
    // For another build, the menus and the notation need not be searched for again.
    let mut settings = settings.clone();
    if let Some(conventions) = &report.conventions {
        settings.hints.start = conventions.start_lines.clone();
        let example = conventions.write(Square::new(2, 4));
        if !Notation::from_example(&example, conventions.size()).is_empty() {
            settings.hints.square = Some(example);
        }
    }
    // The control experiment for undefined behaviour. What a function gives when it ends with no
    // `return` depends on the compiler, and the student's own may have given the value that works.
    for value in MISSING_RETURN_VALUES {
        if report.result(Check::Rules).and_then(CheckResult::fault).is_none() {
            break;
        }
        let Some(other_build) = runnable.with_missing_return(value) else { break };
        if let Ok(other_report) = mark_one_build(&other_build, &settings) {
            let reason = tr!(
                settings.locale,
                "a function ends with no return, so the result depends on the compiler: the check fails here, but passes if that function gives {value}",
                "有函数结束时没有 return，结果取决于编译器：在这里不通过，但如果该函数返回 {value} 就能通过"
            );
            report.doubt_faults_not_in(&other_report, &reason);
        }
    }
    Ok(report)
}

fn mark_one_build(runnable: &Runnable, settings: &MarkSettings) -> Result<MarkReport, String> {
    let MarkSettings { kind, time, locale, .. } = *settings;
    let hints = &settings.hints;
    let failed = |error: io::Error| cannot_start(&error.say(locale), locale);

    let transport = if hints.pipes { Transport::Pipes } else { Transport::usual() };
    let program = TestedProgram::new(runnable, transport).map_err(failed)?;
    let search_time = SEARCH_TIME.max(2 * time.unwrap_or_default());
    let detected = if settings.brief {
        brief::detect_for_brief(&program, kind, hints, search_time)
    } else {
        detect_conventions(&program, kind, hints, search_time)
    };
    match detected {
        Ok(conventions) => {
            let time = time.unwrap_or(CHECK_TIME);
            let exam = Exam::new(&program, conventions, hints, time, locale);
            report_playable(&exam, settings.brief, time).map_err(failed)
        }
        Err(problem) => {
            let reason = why_unplayable(&problem, locale)?;
            report_unplayable(&program, &problem, reason, settings).map_err(failed)
        }
    }
}

fn report_playable(exam: &Exam, is_for_brief: bool, time: Duration) -> io::Result<MarkReport> {
    let locale = exam.locale;
    let not_run =
        tr!(locale, "its moves are not typed as the brief says", "着法的输入方式不符合任务书");
    let mut report = MarkReport::new(exam.conventions.kind, is_for_brief, &not_run);
    report.conventions = Some(exam.conventions.clone());
    if !is_for_brief {
        let opponent = run_general_checks(exam, &mut report)?;
        report.set(Check::Opponent, CheckResult::new(opponent));
    } else if brief::is_played_by_lines(&exam.conventions) {
        brief::run_checks(exam, time, &mut report)?;
    } else {
        // A program with a cursor, say, breaks the brief, but can still earn the general checks.
        run_general_checks(exam, &mut report)?;
        if let Some(fault) = brief::board_fault(exam)? {
            report.set(Check::Board, CheckResult::new(CheckVerdict::Fail(fault)));
        }
    }
    Ok(report)
}

/// Fills in the four checks that suit any program. Gives what their games showed of its computer.
fn run_general_checks(exam: &Exam, report: &mut MarkReport) -> io::Result<CheckVerdict> {
    let kind = exam.conventions.kind;
    let locale = exam.locale;
    let optimised = optimised_build(exam)?;
    let check = || judge::check_illegal_moves(exam);
    let illegal_moves =
        check_optimised_first(exam, optimised.as_ref(), check, CheckResult::is_pass)?;
    report.set(Check::IllegalMoves, illegal_moves);
    let mut bad_input = judge::check_bad_input(exam)?;
    report.set(Check::EndOfInput, judge::check_end_of_input(exam)?);
    let check = || match kind {
        MarkedGame::Reversi => judge::check_reversi_rules(exam, &bad_input),
        MarkedGame::Gomoku => judge::check_gomoku_rules(exam),
    };
    let (rules, opponent_log) =
        check_optimised_first(exam, optimised.as_ref(), check, |(rules, _)| rules.is_pass())?;
    report.set(Check::Rules, rules);
    judge::add_play_again_result(exam, &mut bad_input);
    report.set(Check::BadInput, bad_input);

    if exam.conventions.has_computer {
        Ok(opponent_log.verdict(kind, locale))
    } else {
        Ok(CheckVerdict::Unknown(tr!(
            locale,
            "two people play, so there is no computer",
            "这是双人对局，没有电脑对手"
        )))
    }
}

/// The report on a program that runs, but cannot be played. It passes no check.
fn report_unplayable(
    program: &TestedProgram,
    problem: &CannotDrive,
    reason: String,
    settings: &MarkSettings,
) -> io::Result<MarkReport> {
    let locale = settings.locale;
    let not_played = tr!(locale, "the game could not be played", "无法进行对局");
    let mut report = MarkReport::new(settings.kind, settings.brief, &not_played);
    if let CannotDrive::NoMove { at_junk: Some(breakdown), .. } = problem {
        let fault = junk_fault(breakdown, locale);
        report.set(Check::BadInput, CheckResult::new(CheckVerdict::Fail(fault)));
    }
    let end_of_input = judge::check_end_of_input_at_start(program, &settings.hints.start, locale)?;
    let rules = match problem {
        CannotDrive::BreaksDown(Breakdown { typed, last_line, .. }) => {
            CheckVerdict::Fail(ProvenFault {
                cause: reason,
                typed: typed.clone(),
                boards: Vec::new(),
                last_line: last_line.clone(),
            })
        }
        _ => CheckVerdict::Unknown(reason),
    };
    report.set(Check::Rules, CheckResult::new(rules));
    report.set(Check::EndOfInput, CheckResult::new(end_of_input));
    if settings.brief {
        let fault = brief::no_board_fault(program, settings.kind, locale)?;
        report.set(Check::Board, CheckResult::new(CheckVerdict::Fail(fault)));
    }
    Ok(report)
}

/// Why `Rules:` fails, or is unknown and which flag would help. It is an `Err` if the program does not
/// even start, and so gets no report.
fn why_unplayable(problem: &CannotDrive, locale: Locale) -> Result<String, String> {
    match problem {
        CannotDrive::CannotStart(error) => Err(cannot_start(&error.say(locale), locale)),
        // These are the shell's statuses for a command that is no program, or is missing.
        CannotDrive::Stopped { state: State::Ended(126 | 127), last_line } => {
            let complaint = last_line.rsplit("exec: ").next().unwrap_or_default();
            Err(cannot_start(&locale.quote(complaint), locale))
        }
        CannotDrive::Stopped { state: State::Ended(_), last_line } => Ok(tr!(
            locale,
            "it ends before the first move, with {}; check --start",
            "程序还没开始下棋就退出了，最后输出{}；请检查 --start",
            locale.quote(last_line)
        )),
        CannotDrive::Stopped { state, .. } => {
            let did = what_it_did(state, locale);
            Err(tr!(locale, "before the first move it {did}", "还没开始下棋，程序就{did}"))
        }
        CannotDrive::BreaksDown(breakdown) => Ok(breakdown_cause(breakdown, locale)),
        CannotDrive::Unflushed => Ok(tr!(
            locale,
            "it prints nothing into a pipe; give its source, or have it call fflush(stdout) before it reads",
            "程序没有向管道输出任何内容；请给出源文件，或者让它在读入之前调用 fflush(stdout)"
        )),
        CannotDrive::NoBoard { last_line } => Ok(tr!(
            locale,
            "no board was found, and it waits at {}; give --start LINE for each answer before the game, or --size N",
            "没有找到棋盘，程序停在{}；请用 --start 逐行给出开局前的输入，或用 --size 给出棋盘大小",
            locale.quote(last_line)
        )),
        CannotDrive::NoMove { crash: Some(crash), .. } => {
            let line = last_typed(crash, locale);
            let did = what_it_did(&crash.state, locale);
            Ok(tr!(
                locale,
                "no move could be played, and after {line} it {did}; if squares are typed otherwise, give --square TEXT",
                "一步棋也没能下成，输入{line}之后程序{did}；如果着法不是这种格式，请用 --square 给出"
            ))
        }
        CannotDrive::NoMove { crash: None, last_line, .. } => Ok(tr!(
            locale,
            "no way of typing a move worked at {}; give --square TEXT, --start LINE if that is a menu, or more --time if it is slow",
            "在{}处试过的着法格式都不行；请用 --square 给出格式，如果这是菜单请用 --start，如果程序很慢请调大 --time",
            locale.quote(last_line)
        )),
    }
}

fn breakdown_cause(breakdown: &Breakdown, locale: Locale) -> String {
    let line = last_typed(breakdown, locale);
    if breakdown.state.is_listening() {
        let answer = locale.quote(&breakdown.last_line);
        return tr!(
            locale,
            "no move can be played: {line} and every move like it get {answer}: look for a missing & in scanf",
            "一步棋也下不成：输入{line}和同样格式的着法都得到{answer}：请检查 scanf 是否漏了 &"
        );
    }
    let did = what_it_did(&breakdown.state, locale);
    let advice = if breakdown.state.is_runaway() {
        tr!(
            locale,
            "look for a loop whose condition never changes",
            "请检查有没有条件始终不变的循环"
        )
    } else {
        tr!(
            locale,
            "look for a missing & in scanf, or an index past the edge of the board",
            "请检查 scanf 是否漏了 &，下标是否越过了棋盘边界"
        )
    };
    if breakdown.typed.is_empty() {
        return tr!(
            locale,
            "it shows the board, and then {did}: {advice}",
            "程序显示棋盘之后就{did}：{advice}"
        );
    }
    tr!(
        locale,
        "no move can be played: after {line} it {did}: {advice}",
        "一步棋也下不成：输入{line}之后程序{did}：{advice}"
    )
}

/// The line at which a program broke down, in quotation marks.
fn last_typed(breakdown: &Breakdown, locale: Locale) -> String {
    locale.quote(breakdown.typed.last().map_or("", String::as_str))
}

fn junk_fault(breakdown: &Breakdown, locale: Locale) -> ProvenFault {
    let line = last_typed(breakdown, locale);
    let did = what_it_did(&breakdown.state, locale);
    let advice = MistakeKind::Junk("").advice(locale);
    let cause = tr!(
        locale,
        "after the line {line} it {did}: {advice}",
        "输入无效内容{line}之后程序{did}：{advice}"
    );
    let Breakdown { typed, last_line, .. } = breakdown.clone();
    ProvenFault { cause, typed, boards: Vec::new(), last_line }
}

fn cannot_start(why: &str, locale: Locale) -> String {
    tr!(locale, "it cannot be started: {why}", "程序无法启动：{why}")
}
