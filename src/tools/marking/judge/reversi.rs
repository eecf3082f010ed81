//! `Rules:` for Reversi: flips, passes and the end of the game.

use std::collections::VecDeque;
use std::io;

use super::endings::{End, words};
use super::exam::{Exam, Findings, Verdict};
use super::leftover::look_for_leftover;
use super::opponent::Opponent;
use super::passes::{Passer, Passing};
use super::plans::Plan;
use super::proof::Fault;
use super::reversi_game::{Notes, Referee};
use super::winner::Closings;
use crate::basics::{Side, Square, tr};
use crate::tools::marking::drive::Table;

const GAMES_AGAINST_COMPUTER: usize = 28;
/// A computer that plays by chance may take many games to come to another pass.
const MOST_GAMES: usize = 400;
/// The games begun in search of a shorter proof.
const SHORTER_TRIES: usize = 10;
/// The most games added to see how it closes when each side wins.
const MORE_ENDINGS: usize = 18;
/// They are given up after so many, if the program cannot finish a game at all.
const FRUITLESS_GAMES: usize = 3;

pub(crate) fn reversi_rules(exam: &Exam) -> io::Result<(Findings, Opponent)> {
    let mut notes = Notes {
        passing: [Passer::Person, Passer::Computer].map(|passer| Passing::new(exam, passer)),
        words: Default::default(),
        opponent: Opponent::default(),
        passes: 0,
        closings: Closings::default(),
    };
    learn_refusals(exam, &mut notes)?;
    let mut findings = Findings::from(play_games(exam, &mut notes)?);
    // A fault may have cut the games short, or one side may have won nearly all.
    for nth in (0..MORE_ENDINGS).take_while(|_| exam.has_time()) {
        let is_fruitless = nth >= FRUITLESS_GAMES && notes.closings.is_empty();
        let Some(side) = notes.closings.wanted().filter(|_| !is_fruitless) else { break };
        play(exam, &mut notes, Plan::won_by(side, nth), usize::MAX)?;
    }
    findings.remarks.extend(notes.closings.remark(exam));
    Ok((findings, notes.opponent))
}

fn play_games(exam: &Exam, notes: &mut Notes) -> io::Result<Verdict> {
    let mut plans: VecDeque<Plan> = match exam.habits.has_computer {
        true => (0..GAMES_AGAINST_COMPUTER).map(Plan::nth).collect(),
        false => Plan::for_two(exam.habits.size()).into(),
    };
    let (mut put_off, mut finished, mut dropped) = (Vec::new(), 0, 0);
    let is_open = |passing: &Passing| passing.first_fault.is_some() && !passing.is_settled;
    for nth in (0..MOST_GAMES).take_while(|_| exam.has_time()) {
        let spare =
            notes.passing.iter().any(is_open).then(|| Plan::nth(GAMES_AGAINST_COMPUTER + nth));
        let Some(plan) = plans.pop_front().or(spare) else { break };
        let (end, table) = play(exam, notes, plan, usize::MAX)?;
        let fault = match end {
            End::Right(_) => {
                finished += 1;
                None
            }
            End::Undecided if !put_off.contains(&plan) => {
                put_off.push(plan);
                plans.push_back(plan);
                None
            }
            End::Undecided | End::Dropped => {
                dropped += 1;
                None
            }
            End::Wrong(fault, None) => Some(fault),
            End::Wrong(fault, Some(passer)) => {
                plans.push_front(plan);
                notes.passing[passer as usize].failed(fault, &table.run, passer)
            }
        };
        if let Some(fault) = fault {
            return Ok(Verdict::Fail(shorten(exam, notes, fault)?));
        }
    }
    let (locale, passes) = (exam.locale, notes.passes);
    Ok(if notes.passing.iter().any(is_open) {
        Verdict::Unknown(tr!(
            locale,
            "no way was found to go on when a side has no move; give --pass LINE, or raise --time",
            "一方无子可下时，没能找到继续对局的办法；请用 --pass 指定，或调大 --time"
        ))
    } else if finished <= dropped {
        exam.unfinished()
    } else {
        Verdict::Pass(tr!(
            locale,
            "every flip, pass and ending was right (games: {finished}, passes: {passes})",
            "翻转、停着和终局都正确（共 {finished} 局，停着 {passes} 次）"
        ))
    })
}

/// Plays one game on a fresh run, and notes how it came out.
fn play<'a>(
    exam: &Exam<'a>,
    notes: &mut Notes,
    plan: Plan,
    most_lines: usize,
) -> io::Result<(End, Table<'a>)> {
    let mut table = exam.open()?;
    let end = Referee { exam, notes, table: &mut table, passer: None }.play(plan, most_lines);
    if let End::Right(Some(board)) = &end {
        notes.opponent.results.push(board.count(Side::White).cmp(&board.count(Side::Black)));
        look_for_leftover(exam, &table);
        notes.closings.add(&mut table, board);
    }
    Ok((end, table))
}

/// Notes the words with which the program refuses a square, so that they are not taken for news.
fn learn_refusals(exam: &Exam, notes: &mut Notes) -> io::Result<()> {
    let middle = exam.habits.size() / 2;
    let squares = [Square::new(0, 0), Square::new(middle, middle)].map(|it| exam.habits.write(it));
    for line in squares.iter().map(String::as_str).chain([""]) {
        let mut table = exam.open()?;
        table.turn_page();
        table.enter(line);
        if table.state().is_listening() {
            notes.words.extend(words(&table));
        }
    }
    Ok(())
}

/// The fault that the fewest lines show, of this one and any that other games come to sooner.
fn shorten(exam: &Exam, notes: &mut Notes, mut fault: Fault) -> io::Result<Fault> {
    for plan in (0..SHORTER_TRIES).map(Plan::nth).take_while(|_| exam.has_time()) {
        match play(exam, notes, plan, fault.typed.len() - 1)?.0 {
            End::Wrong(shorter, None) if shorter.typed.len() < fault.typed.len() => fault = shorter,
            _ => {}
        }
    }
    Ok(fault)
}
