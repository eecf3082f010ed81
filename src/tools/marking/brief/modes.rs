//! `Modes:` Gomoku asks how many people play. `2` is a game for two, and `1` one against the computer.

use std::io;
use std::time::Duration;

use super::findings::{Findings, fault_quoting, fault_with_output};
use super::games::gomoku_games_against_computer;
use super::referee::BriefReferee;
use super::setup::{ONE_PERSON, TWO_PEOPLE};
use crate::basics::tr;
use crate::tools::marking::drive::{IoConventions, ProgramRun, THINKING_TIME};
use crate::tools::marking::judge::{CheckVerdict, Exam, ProvenFault, safe_move};
use crate::tools::marking::report::Check;

/// The same program, played against its computer.
pub(super) fn exam_for_one_person<'a>(exam: &Exam<'a>, time: Duration) -> Exam<'a> {
    let mut conventions = IoConventions { has_computer: true, ..exam.conventions.clone() };
    let is_two_people = conventions.start_lines.first().is_some_and(|line| line == TWO_PEOPLE);
    if is_two_people {
        conventions.start_lines[0] = ONE_PERSON.to_owned();
    } else if !exam.conventions.has_computer {
        conventions.start_lines = vec![ONE_PERSON.to_owned()];
    }
    Exam::new(exam.program, conventions, exam.hints, time, exam.locale)
}

/// Plays the games against the computer, which serve `Opponent:` and other checks too.
pub(super) fn check_modes(
    exam: &Exam,
    one_person: &Exam,
    findings: &mut Findings,
) -> io::Result<CheckVerdict> {
    let locale = exam.locale;
    let mut found = Findings::default();
    for script in gomoku_games_against_computer() {
        let game = one_person.new_game()?;
        if game.first_grid.is_none() || !game.board.is_empty() || !game.state().is_listening() {
            let cause = tr!(
                locale,
                "the answer 1 must bring an empty board, and wait for the person's move",
                "回答 1 之后应当显示空棋盘，并等待玩家落子"
            );
            // If no mode has a first board, that is the fault of `Board:`.
            found.add_fault(Check::Board, fault_with_output(&game, cause, locale));
        }
        if !game.state().is_listening() || found.has_hung {
            break;
        }
        BriefReferee::new(one_person, &mut found, game).play(&script, None);
    }
    // If the fault of this mode keeps the computer from ever moving, there is no opponent.
    if let (0, Some(fault)) = (found.computer_moves, found.fault(Check::Rules).cloned()) {
        let cause = tr!(locale, "after the answer 1 no computer plays", "回答 1 之后电脑没有落子");
        found.add_fault(Check::Opponent, ProvenFault { cause, ..fault });
    }
    findings.add_part(found, Check::Modes, &[Check::Rules, Check::Board, Check::Result]);

    if let Some(fault) = wrong_menu(exam)? {
        findings.add_fault(Check::Modes, fault);
    }
    // Even a computer that breaks down shows that it was given its turn.
    let otherwise = if findings.computer_moves > 0 || findings.fault(Check::Opponent).is_some() {
        CheckVerdict::Pass(tr!(
            locale,
            "1 plays against the computer, and 2 lets two people play",
            "1 是人机对弈，2 是双人对弈"
        ))
    } else {
        CheckVerdict::Unknown(tr!(
            locale,
            "after the answer 1, the computer was not seen to move",
            "回答 1 之后没有看到电脑落子"
        ))
    };
    Ok(findings.verdict_or(Check::Modes, otherwise))
}

/// What is wrong with the first question, or with the game that the answer 2 starts.
fn wrong_menu(exam: &Exam) -> io::Result<Option<ProvenFault>> {
    let locale = exam.locale;
    let run = ProgramRun::start(exam.program, &[], THINKING_TIME)?;
    if !run.has_printed() {
        let cause = tr!(locale, "it does not ask how many people play", "程序没有询问有几个人下棋");
        return Ok(Some(fault_quoting(&[], &[], cause, locale)));
    }
    if exam.conventions.start_lines != [TWO_PEOPLE] {
        let run = ProgramRun::start(exam.program, &[TWO_PEOPLE.to_owned()], THINKING_TIME)?;
        let lines: Vec<String> = run.pages.iter().flat_map(|page| page.text()).collect();
        let cause = tr!(
            locale,
            "the answer 2 must start a game for two people, with no further question",
            "回答 2 之后应当直接开始双人对局，不再有别的提问"
        );
        return Ok(Some(fault_quoting(&run.typed, &lines, cause, locale)));
    }
    if exam.conventions.has_computer {
        let mut game = exam.new_game()?;
        game.play_unchecked(safe_move);
        let cause = tr!(
            locale,
            "after the answer 2 the computer plays, though two people should",
            "回答 2 应当是双人对弈，电脑却落子了"
        );
        return Ok(Some(fault_with_output(&game, cause, locale)));
    }
    Ok(None)
}
