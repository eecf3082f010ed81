//! Marking one program: learn how to play it, and put it through the five checks.

use std::io;
use std::time::{Duration, Instant};

use super::build::Runnable;
use super::drive::{Hints, Run, State, Subject, Transport, Unlearnt, learn};
use super::follow::Kind;
use super::judge::{self, Exam, Fault, Findings, Opponent, Verdict, stopped};
use super::report::Report;
use crate::basics::{Locale, Say, tr};

/// What a teacher asks for.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub kind: Kind,
    pub hints: Hints,
    /// The time for the test games. Learning, and the other checks together, may each take as long.
    pub time: Duration,
    pub locale: Locale,
}

/// Marks a program, or says why it cannot be started.
pub(crate) fn mark(runnable: &Runnable, request: &Request) -> Result<Report, String> {
    let locale = request.locale;
    let cannot_start =
        |why: String| tr!(locale, "it cannot be started: {why}", "程序无法启动：{why}");
    let failed = |error: io::Error| cannot_start(error.say(locale));
    let mut subject = Subject::new(runnable).map_err(failed)?;
    if request.hints.pipes {
        subject.transport = Transport::Pipes;
    }
    let mut crashed = None;
    let why = match learn(&subject, request.kind, &request.hints, request.time) {
        Ok(habits) => {
            let deadline = Instant::now() + request.time;
            let exam = Exam {
                subject: &subject,
                habits,
                hints: &request.hints,
                locale,
                deadline,
                time: request.time,
                leftover: Default::default(),
            };
            return examine(exam).map_err(failed);
        }
        Err(Unlearnt::CannotStart(error)) => return Err(failed(error)),
        // The shell's statuses for a command that is missing, or is no program.
        Err(Unlearnt::Stopped(State::Ended(126 | 127), line)) => {
            return Err(cannot_start(
                line.rsplit("exec: ").next().map(|text| locale.quote(text)).unwrap_or_default(),
            ));
        }
        Err(Unlearnt::Stopped(State::Ended(_), line)) => tr!(
            locale,
            "it ends before the first move, with {}; check --start",
            "程序还没开始下棋就退出了，最后输出{}；请检查 --start",
            locale.quote(&line)
        ),
        Err(Unlearnt::Stopped(state, _)) => {
            let did = stopped(&state, locale);
            return Err(tr!(locale, "before the first move it {did}", "还没开始下棋，程序就{did}"));
        }
        Err(Unlearnt::Unflushed) => tr!(
            locale,
            "it prints nothing into a pipe; give its source, or have it call fflush(stdout) before it reads",
            "程序没有向管道输出任何内容；请给出源文件，或者让它在读入之前调用 fflush(stdout)"
        ),
        Err(Unlearnt::NoBoard(line)) => tr!(
            locale,
            "no board was found, and it waits at {}; give --start LINE for each answer before the game, or --size N",
            "没有找到棋盘，程序停在{}；请用 --start 逐行给出开局前的输入，或用 --size 给出棋盘大小",
            locale.quote(&line)
        ),
        Err(Unlearnt::NoMove(_, Some((typed, state)))) => {
            let (line, did) =
                (locale.quote(typed.last().map_or("", String::as_str)), stopped(&state, locale));
            let cause = tr!(
                locale,
                "after {line} it {did}: if that is a move, a line may run on past the edge of the board; if not, it must be refused",
                "输入{line}之后程序{did}：如果这是一步棋，查找时可能越过了棋盘边界；如果不是，应当拒绝它"
            );
            crashed = Some(Fault { cause, typed, boards: Vec::new(), last_line: String::new() });
            tr!(
                locale,
                "no move could be played, and after {line} it {did}; if squares are typed otherwise, give --square TEXT",
                "一步棋也没能下成，输入{line}之后程序{did}；如果着法不是这种格式，请用 --square 给出"
            )
        }
        Err(Unlearnt::NoMove(line, None)) => tr!(
            locale,
            "no way of typing a move worked at {}; give --square TEXT, --start LINE if that is a menu, or more --time if it is slow",
            "在{}处试过的着法格式都不行；请用 --square 给出格式，如果这是菜单请用 --start，如果程序很慢请调大 --time",
            locale.quote(&line)
        ),
    };
    let unknown = || Verdict::Unknown(tr!(locale, "the game could not be played", "无法进行对局"));
    let run = Run::start(&subject, &request.hints.start, subject.patience()).map_err(failed)?;
    let ending = judge::end_of_input([run].into_iter(), locale);
    Ok(Report {
        checks: [
            Verdict::Unknown(why),
            unknown(),
            crashed.map_or_else(unknown, Verdict::Fail),
            ending,
            unknown(),
        ]
        .map(Findings::from),
        how: None,
    })
}

fn examine(mut exam: Exam) -> io::Result<Report> {
    let (kind, locale) = (exam.habits.kind, exam.locale);
    let (illegal, mut bad_input) = (judge::illegal_moves(&exam)?, judge::bad_input(&exam)?);
    bad_input.remarks.extend(judge::stray_choice(&exam)?);
    let (at_start, mut later) = (exam.open()?, exam.open()?);
    later.play_chosen(judge::inner_move);
    let ending = judge::end_of_input([at_start.run, later.run].into_iter(), locale);

    exam.deadline = Instant::now() + exam.time;
    let (mut rules, opponent) = match (kind, exam.habits.has_computer) {
        (Kind::Reversi, _) => judge::reversi_rules(&exam)?,
        (Kind::Gomoku, true) => judge::gomoku_against_computer(&exam)
            .map(|(rules, opponent)| (rules.into(), opponent))?,
        (Kind::Gomoku, false) => (judge::gomoku_rules(&exam)?.into(), Opponent::default()),
    };
    rules.was_cut_short = matches!(rules.verdict, Verdict::Pass(_)) && !exam.has_time();
    exam.leftover.fault.take().into_iter().for_each(|fault| bad_input.add(fault));
    let opponent = match exam.habits.has_computer {
        true => opponent.verdict(kind, locale),
        false => Verdict::Unknown(tr!(
            locale,
            "two people play, so there is no computer",
            "这是双人对局，没有电脑对手"
        )),
    };
    Ok(Report {
        checks: [rules, illegal, bad_input, ending.into(), opponent.into()],
        how: Some(exam.habits.say(locale)),
    })
}
