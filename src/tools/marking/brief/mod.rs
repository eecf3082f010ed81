//! `--brief`: holding a program to every sentence of the course's brief.
//!
//! This file plays the test games, and sums up what they have shown under each check. `README.md`
//! in this folder is a map of the rest.

mod board;
mod end_of_input;
mod ending;
mod findings;
mod games;
mod modes;
mod moves;
mod opponent;
mod referee;
mod second_game;
mod setup;
mod words;
mod wrong_lines;

use std::io;
use std::time::Duration;

pub(super) use board::{board_fault, no_board_fault};
use findings::Findings;
use referee::BriefReferee;
pub(super) use setup::{detect_for_brief, is_played_by_lines};

use super::judge::{self, CheckResult, CheckVerdict, Exam, GamePlan, ProvenFault};
use super::report::{Check, MarkReport};
use super::rules::MarkedGame;
use crate::basics::{Locale, Outcome, Side, tr};

/// Against a computer that is not the classic one, this many games may be added to see the passes.
const MOST_EXTRA_GAMES: usize = 28;
/// `Rules:` of Reversi needs this many games that were followed to their end.
const FEWEST_GAMES: usize = 6;
/// `Opponent:` needs this many positions. Faults of other checks may cut its games short.
const FEWEST_POSITIONS: usize = 100;

/// Fills in every check of the brief. `time` is the limit for each.
pub(super) fn run_checks(exam: &Exam, time: Duration, report: &mut MarkReport) -> io::Result<()> {
    let locale = exam.locale;
    let mut findings = Findings::default();
    if let Some(fault) = board_fault(exam)? {
        findings.add_fault(Check::Board, fault);
    }

    // One set of games serves several checks, so a limit that cuts it short touches them all.
    let mut verdicts = Vec::new();
    let mut one_person = None;
    let mut limit = None;
    match exam.conventions.kind {
        MarkedGame::Reversi => {
            verdicts.push((Check::Rules, play_reversi(exam, &mut findings)?));
            verdicts
                .push((Check::SecondGame, second_game::check_second_game(exam, &mut findings)?));
        }
        MarkedGame::Gomoku => {
            verdicts.push((Check::Rules, play_gomoku_for_two(exam, &mut findings)?));
            let other_exam = modes::exam_for_one_person(exam, time);
            verdicts.push((Check::Modes, modes::check_modes(exam, &other_exam, &mut findings)?));
            limit = limit_met(&other_exam);
            one_person = Some(other_exam);
        }
    }
    limit = limit_met(exam).or(limit);
    fail_if_no_game_is_won(&mut findings, locale);
    verdicts.push((Check::Board, board_verdict(&findings, locale)));
    verdicts.push((Check::Opponent, opponent_verdict(&findings, locale)));
    verdicts.push((Check::Announcements, announcements_verdict(&findings, locale)));
    verdicts.push((Check::Result, result_verdict(&findings, locale)));
    for (check, mut verdict) in verdicts {
        if let (CheckVerdict::Pass(_), Some(reason)) = (&verdict, &limit) {
            verdict = CheckVerdict::Unknown(reason.clone());
        }
        let mut result = CheckResult::new(findings.verdict_or(check, verdict));
        if result.is_pass() {
            result.not_checked = not_reached(exam, check, &findings);
        }
        report.set(check, result);
    }

    let has_hung = findings.has_hung;
    let mut refusals = Vec::new();
    let mut illegal_moves =
        exam.conclude(wrong_lines::check_illegal_moves(exam, has_hung, &mut refusals)?);
    if !illegal_moves.is_pass() {
        // These messages are at fault, so junk is not held against them.
        refusals.clear();
    }
    if let Some(refusal) = findings.fault(Check::IllegalMoves) {
        illegal_moves.add_fault(refusal.clone());
    }
    report.set(Check::IllegalMoves, illegal_moves);
    report.set(
        Check::BadInput,
        exam.conclude(wrong_lines::check_bad_input(exam, has_hung, &refusals)?),
    );
    let end_of_input = end_of_input::check_end_of_input(exam, one_person.as_ref(), has_hung)?;
    report.set(Check::EndOfInput, exam.conclude(end_of_input));
    Ok(())
}

/// A program whose rules let no game be won names no winner, and offers no second game.
fn fail_if_no_game_is_won(findings: &mut Findings, locale: Locale) {
    let Some(fault) = findings.fault(Check::Rules).cloned() else { return };
    if findings.outcomes.iter().all(|&outcome| outcome == Outcome::Draw) {
        let cause = tr!(
            locale,
            "no game comes to a win, since the rules go wrong before that",
            "规则有错，没有一局能分出胜负"
        );
        for check in [Check::Result, Check::SecondGame] {
            findings.add_fault(check, ProvenFault { cause: cause.clone(), ..fault.clone() });
        }
    }
}

/// Why the games so far were cut short, if they were.
fn limit_met(exam: &Exam) -> Option<String> {
    match exam.conclude(CheckVerdict::Pass(String::new())).verdict {
        CheckVerdict::Unknown(reason) => Some(reason),
        _ => None,
    }
}

/// Plays Reversi's test games, and gives the verdict of `Rules:`.
fn play_reversi(exam: &Exam, findings: &mut Findings) -> io::Result<CheckVerdict> {
    let locale = exam.locale;
    let scripts = games::reversi_games();
    for number in 0..scripts.len() + MOST_EXTRA_GAMES {
        let script = scripts.get(number).map_or(&[][..], Vec::as_slice);
        let have_both_passed =
            findings.passers.contains(&Side::Black) && findings.passers.contains(&Side::White);
        let needs_more = !have_both_passed && findings.fault(Check::Rules).is_none();
        if findings.has_hung || (script.is_empty() && !needs_more) {
            break;
        }
        let plan = GamePlan::numbered(number);
        BriefReferee::new(exam, findings, exam.new_game()?).play(script, Some(plan));
    }
    if !exam.conventions.has_computer {
        findings.add_fault(Check::Opponent, opponent::no_computer_fault(exam)?);
    }

    let games = findings.outcomes.len();
    let passes = findings.passers.len();
    // A broken computer may keep every game from a pass. That is not held against the rules.
    let lacks_passes = passes == 0 && findings.fault(Check::Opponent).is_none();
    if games < FEWEST_GAMES || lacks_passes {
        return Ok(CheckVerdict::Unknown(tr!(
            locale,
            "no flip was wrong, but too few games came to a pass and an ending (games: {games}, passes: {passes})",
            "没有发现翻转错误，但下到停着和终局的对局太少（共 {games} 局，停着 {passes} 次）"
        )));
    }
    Ok(CheckVerdict::Pass(tr!(
        locale,
        "every flip, pass and ending was right (games: {games}, passes: {passes})",
        "翻转、停着和终局都正确（共 {games} 局，停着 {passes} 次）"
    )))
}

/// Gives the verdict of Gomoku's `Rules:`. The marker's own check tries every kind of five. The
/// brief adds the cases on which other rules differ: six in a line, fouls and a full board.
fn play_gomoku_for_two(exam: &Exam, findings: &mut Findings) -> io::Result<CheckVerdict> {
    let locale = exam.locale;
    let (fives, _) = judge::check_gomoku_rules(exam)?;
    let scripts = games::gomoku_games_for_two(exam.conventions.size());
    if !exam.conventions.has_computer {
        for script in &scripts {
            BriefReferee::new(exam, findings, exam.new_game()?).play(script, None);
        }
    }
    match fives.verdict {
        CheckVerdict::Fail(fault) => {
            // This fault names its likely cause, so it stands before any that the scripts have found.
            findings.replace_fault(Check::Rules, fault.clone());
            Ok(CheckVerdict::Fail(fault))
        }
        CheckVerdict::Pass(tried) if findings.outcomes.len() == scripts.len() => {
            Ok(CheckVerdict::Pass(tr!(
                locale,
                "{tried}; longer lines win too, and no move is forbidden",
                "{tried}；长连也判胜，没有禁手"
            )))
        }
        // The scripts need two people and the brief's size. Without those, another check fails.
        CheckVerdict::Pass(_)
            if findings.fault(Check::Board).is_none() && !exam.conventions.has_computer =>
        {
            Ok(CheckVerdict::Unknown(tr!(
                locale,
                "every five won, but some boards of the longer games could not be read",
                "五子连珠都判胜，但较长的对局里有些棋盘读不出来"
            )))
        }
        verdict => Ok(verdict),
    }
}

fn board_verdict(findings: &Findings, locale: Locale) -> CheckVerdict {
    if findings.moves_shown == 0 {
        return CheckVerdict::Unknown(tr!(
            locale,
            "the first board is right, but no move could be played",
            "开局的棋盘正确，但一步棋也没能下成"
        ));
    }
    CheckVerdict::Pass(tr!(
        locale,
        "its size, start, symbols, labels and notation are the brief's",
        "大小、开局、棋子符号、行列号和着法格式都符合任务书"
    ))
}

fn opponent_verdict(findings: &Findings, locale: Locale) -> CheckVerdict {
    let positions = findings.computer_moves;
    if positions < FEWEST_POSITIONS {
        return CheckVerdict::Unknown(tr!(
            locale,
            "too few of its moves were seen ({positions})",
            "看到的电脑着法太少（{positions} 步）"
        ));
    }
    CheckVerdict::Pass(tr!(
        locale,
        "the classic opponent's move in every position (positions: {positions})",
        "每个局面都和经典对手下得一样（共 {positions} 个局面）"
    ))
}

fn announcements_verdict(findings: &Findings, locale: Locale) -> CheckVerdict {
    if findings.computer_moves == 0 {
        if let Some(fault) = findings.fault(Check::Opponent) {
            let cause =
                tr!(locale, "the computer makes no move to announce", "电脑没有下出可以报出的着法");
            return CheckVerdict::Fail(ProvenFault { cause, ..fault.clone() });
        }
        return CheckVerdict::Unknown(tr!(
            locale,
            "no move of the computer was seen",
            "没有看到电脑的着法"
        ));
    }
    CheckVerdict::Pass(tr!(
        locale,
        "the computer names each of its moves",
        "电脑的每一步都报出了坐标"
    ))
}

fn result_verdict(findings: &Findings, locale: Locale) -> CheckVerdict {
    let games = findings.outcomes.len();
    if games == 0 {
        return CheckVerdict::Unknown(tr!(locale, "no game came to its end", "没有一局下到终局"));
    }
    CheckVerdict::Pass(tr!(
        locale,
        "every result was given rightly (games: {games})",
        "每局的结果都宣布得正确（共 {games} 局）"
    ))
}

/// What a check that passed could not try, because a faulty program led its games elsewhere.
fn not_reached(exam: &Exam, check: Check, findings: &Findings) -> Vec<String> {
    let locale = exam.locale;
    let mut cases = Vec::new();
    if check == Check::Rules && exam.conventions.kind == MarkedGame::Reversi {
        if !findings.passers.contains(&Side::Black) {
            cases.push(tr!(locale, "a pass by the person", "玩家的停着"));
        }
        if !findings.passers.contains(&Side::White) {
            cases.push(tr!(locale, "a pass by the computer", "电脑的停着"));
        }
    }
    if check == Check::Result {
        for (outcome, case) in [
            (Outcome::Win(Side::Black), tr!(locale, "a win by the first side", "先手获胜的情形")),
            (Outcome::Win(Side::White), tr!(locale, "a win by the second side", "后手获胜的情形")),
            (Outcome::Draw, tr!(locale, "a draw", "和棋的情形")),
        ] {
            if !findings.outcomes.contains(&outcome) {
                cases.push(case);
            }
        }
    }
    cases
}
