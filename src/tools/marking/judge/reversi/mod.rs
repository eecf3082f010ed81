//! `Rules:` for Reversi: flips, passes and the end of the game.
//!
//! This file chooses the test games and sums them up. The [`referee`] plays each one.

mod causes;
mod endings;
mod passes;
mod plans;
mod referee;

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

pub(crate) use causes::flips_cause;
use endings::TestGameEnd;
use passes::Passer;
pub(crate) use plans::GamePlan;
use referee::{ReversiNotes, ReversiReferee};

use super::exam::Exam;
use super::opponent::OpponentLog;
use super::play_again::{needs_finished_game, test_play_again};
use super::proof::ProvenFault;
use super::verdict::{CheckResult, CheckVerdict};
use crate::basics::{Square, tr};
use crate::tools::marking::drive::{State, TestGame};
use crate::tools::marking::rules::{is_deadlock, outcome_by_discs};

const GAMES_AGAINST_COMPUTER: usize = 28;
/// A computer that plays by chance may take many games to come to another pass.
const MOST_GAMES: usize = 400;
/// The games begun in search of a shorter proof.
const GAMES_FOR_SHORTER_PROOF: usize = 10;
/// The verdict is known by then, so no such game is begun after this time.
const TIME_FOR_SHORTER_PROOF: Duration = Duration::from_secs(10);
/// A game that cannot be followed is replaced by another, but only this often.
const MOST_ABANDONED_GAMES: usize = 10;
/// The most games added in order to see a deadlock.
const GAMES_FOR_DEADLOCK: usize = 12;
/// The most games added in order to see the question after a game.
const GAMES_FOR_PLAY_AGAIN: u64 = 6;
/// Lets a game be played to its end.
const NO_LINE_LIMIT: usize = usize::MAX;

/// Gives the result of `Rules:`, and what the games showed of the program's computer. If
/// `Bad input:` has failed already, no game is added for its sake.
pub(crate) fn check_reversi_rules(
    exam: &Exam,
    bad_input: &CheckResult,
) -> io::Result<(CheckResult, OpponentLog)> {
    let mut notes = ReversiNotes::new(exam);
    learn_refusal_words(exam, &mut notes)?;
    let verdict = play_test_games(exam, &mut notes)?;
    if matches!(verdict, CheckVerdict::Fail(_)) && bad_input.fault().is_none() {
        finish_a_game(exam, &mut notes)?;
    }
    Ok((exam.conclude(verdict), notes.opponent))
}

/// Notes the words with which the program refuses a square, so that they are not taken for the
/// announcement of a result.
fn learn_refusal_words(exam: &Exam, notes: &mut ReversiNotes) -> io::Result<()> {
    let middle = exam.conventions.size() / 2;
    let flipless = exam.conventions.write(Square::new(0, 0));
    let occupied = exam.conventions.write(Square::new(middle, middle));
    for line in [flipless, occupied, String::new()] {
        let mut game = exam.new_game()?;
        game.start_new_answer();
        game.type_line(&line);
        if game.state().is_listening() {
            notes.usual_words.extend(game.answer_words());
        }
    }
    Ok(())
}

/// Plays the planned games until one shows a fault.
fn play_test_games(exam: &Exam, notes: &mut ReversiNotes) -> io::Result<CheckVerdict> {
    let mut plans: VecDeque<GamePlan> = if exam.conventions.has_computer {
        (0..GAMES_AGAINST_COMPUTER).map(GamePlan::numbered).collect()
    } else {
        GamePlan::for_two_players(exam.conventions.size()).into()
    };
    let games_due = plans.len();
    let mut postponed = Vec::new();
    let mut finished = 0;
    let mut abandoned = 0;

    for number in 0..MOST_GAMES {
        let lacks_a_pass = !notes.passers.contains(&Passer::Person) && number < 3 * games_due;
        // Many programs end the game only when the board is full or a side has no disc.
        let lacks_a_deadlock =
            !notes.has_seen_deadlock && finished < games_due + GAMES_FOR_DEADLOCK;
        let is_done = plans.is_empty()
            && finished >= games_due
            && !notes.is_searching_for_pass()
            && !lacks_a_pass
            && !lacks_a_deadlock;
        let is_hopeless = abandoned > MOST_ABANDONED_GAMES || exam.has_missed_square();
        if is_done || is_hopeless || !exam.may_go_on() {
            break;
        }
        let plan = match plans.pop_front() {
            Some(plan) => plan,
            None if lacks_a_pass => GamePlan::for_persons_pass(number as u64),
            None if lacks_a_deadlock => GamePlan::for_deadlock(GAMES_AGAINST_COMPUTER + number),
            None => GamePlan::numbered(GAMES_AGAINST_COMPUTER + number),
        };
        let (end, game) = play_game(exam, notes, plan, NO_LINE_LIMIT)?;
        match end {
            TestGameEnd::Right(_) => finished += 1,
            TestGameEnd::Undecided if !postponed.contains(&plan) => {
                postponed.push(plan);
                plans.push_back(plan);
            }
            // Every planned game has been played by now, and none has wanted a pass to be typed.
            TestGameEnd::Undecided
                if !notes.passers.is_empty() && !notes.is_searching_for_pass() =>
            {
                notes.pass_search(Passer::Person).is_settled = true;
                plans.push_front(plan);
            }
            TestGameEnd::Undecided | TestGameEnd::Abandoned => abandoned += 1,
            TestGameEnd::Wrong(fault) => return fail_with_shortest_proof(exam, notes, fault),
            TestGameEnd::WrongAtPass(fault, passer) => {
                if let Some(fault) = notes.pass_search(passer).try_next(fault, &game) {
                    return fail_with_shortest_proof(exam, notes, fault);
                }
                // The same game is played again, with another way to pass.
                plans.push_front(plan);
            }
        }
    }

    let locale = exam.locale;
    let passes = notes.passers.len();
    if notes.is_searching_for_pass() {
        Ok(CheckVerdict::Unknown(tr!(
            locale,
            "no way was found to go on when a side has no move; give --pass LINE",
            "一方无子可下时，没能找到继续对局的办法；请用 --pass 指定"
        )))
    } else if finished < games_due {
        Ok(CheckVerdict::Unknown(tr!(
            locale,
            "only {finished} of {games_due} games could be followed to the end, since some boards could not be read",
            "有些棋盘读不出来，{games_due} 局中只有 {finished} 局能跟踪到终局"
        )))
    } else if !notes.passers.contains(&Passer::Person) {
        Ok(CheckVerdict::Unknown(tr!(
            locale,
            "none of {finished} games came to a pass by a person, though all were right",
            "{finished} 局都正确，但没有一局出现玩家的停着"
        )))
    } else {
        note_gaps(exam, notes, abandoned);
        Ok(CheckVerdict::Pass(tr!(
            locale,
            "every flip, pass and ending was right (games: {finished}, passes: {passes})",
            "翻转、停着和终局都正确（共 {finished} 局，停着 {passes} 次）"
        )))
    }
}

/// Notes what the games of a `pass` did not come to.
fn note_gaps(exam: &Exam, notes: &ReversiNotes, abandoned: usize) {
    let locale = exam.locale;
    if exam.conventions.has_computer && !notes.passers.contains(&Passer::Computer) {
        exam.note_not_checked(tr!(
            locale,
            "a pass by the computer, which always had a move",
            "电脑的停着（它始终有棋可下）"
        ));
    }
    if !notes.has_seen_deadlock {
        exam.note_not_checked(tr!(
            locale,
            "an ending with empty squares where both sides have discs",
            "双方都有棋子、棋盘还没下满的终局"
        ));
    }
    if abandoned > 0 {
        exam.note_not_checked(tr!(
            locale,
            "the ends of further games that could not be followed ({abandoned})",
            "另外 {abandoned} 局没能跟踪到的终局"
        ));
    }
}

/// Plays one game on a fresh run, for at most `most_lines`, and notes how it came out.
fn play_game<'a>(
    exam: &Exam<'a>,
    notes: &mut ReversiNotes,
    plan: GamePlan,
    most_lines: usize,
) -> io::Result<(TestGameEnd, TestGame<'a>)> {
    let mut game = exam.new_game()?;
    let end = ReversiReferee::new(exam, notes, &mut game).play(plan, most_lines);
    if let TestGameEnd::Right(Some(board)) = &end {
        notes.opponent.add_result(outcome_by_discs(board));
        test_play_again(exam, &game);
        if is_deadlock(board) {
            notes.has_seen_deadlock = true;
        }
    }
    Ok((end, game))
}

/// Fails the check for `fault`, or for any that another game comes to in fewer lines.
fn fail_with_shortest_proof(
    exam: &Exam,
    notes: &mut ReversiNotes,
    fault: ProvenFault,
) -> io::Result<CheckVerdict> {
    let mut shortest = fault;
    let began = Instant::now();
    for number in 0..GAMES_FOR_SHORTER_PROOF {
        if began.elapsed() > TIME_FOR_SHORTER_PROOF || !exam.may_go_on() {
            break;
        }
        let most_lines = shortest.typed.len() - 1;
        let (end, _) = play_game(exam, notes, GamePlan::numbered(number), most_lines)?;
        if let TestGameEnd::Wrong(fault) = end {
            if fault.typed.len() < shortest.typed.len() {
                shortest = fault;
            }
        }
    }
    Ok(CheckVerdict::Fail(shortest))
}

/// Adds games for the test of "play again?", if a fault has kept the test games from ending.
fn finish_a_game(exam: &Exam, notes: &mut ReversiNotes) -> io::Result<()> {
    for seed in 0..GAMES_FOR_PLAY_AGAIN {
        if !needs_finished_game(exam) || !exam.may_go_on() {
            break;
        }
        let (_, game) = play_game(exam, notes, GamePlan::at_random(seed), NO_LINE_LIMIT)?;
        // Each hang takes seconds to see.
        if game.state() == &State::Stuck {
            break;
        }
    }
    Ok(())
}
