//! `Illegal moves:` and `Bad input:` a wrong line is refused, and the game goes on.
//!
//! Each mistake gets a fresh game. The wrong line is typed, and must change nothing. Then a legal
//! move is typed, and must be played for the same side.

use std::io;

use super::cursor_edge::{find_fault_past_edge, plain_cursor_keys};
use super::exam::{Exam, safe_move};
use super::mistakes::MistakeKind;
use super::proof::ProvenFault;
use super::reaction::{
    MistakeResult, Reaction, cause, doubt, may_have_been_command, new_stones, note_possible_command,
};
use super::round::test_in_round;
use super::separator::find_separator_fault;
use super::set_up::{MistakeMoment, note_bad_square, set_up};
use super::sweep::find_accepted_square;
use super::verdict::{CheckResult, CheckVerdict};
use crate::basics::{Direction, Side, Square, tr};
use crate::tools::marking::drive::{State, TestGame};
use crate::tools::marking::rules::MarkedGame;
use crate::tools::marking::screen::{Page, PrintedCell};

/// What is left of a wrong line may spoil the next, so the legal move is typed again this often.
const MOST_RETYPES: usize = 2;
/// Junk that a program may have as a command, each with a like line. It fails only if it
/// mishandles both.
const POSSIBLE_COMMANDS: [(&str, &str); 3] = [("x", "v"), ("?? ??", "&& &&"), ("???", "&&&")];

pub(crate) fn check_illegal_moves(exam: &Exam) -> io::Result<CheckResult> {
    let locale = exam.locale;
    let has_cursor = exam.conventions.has_cursor();
    let plain_keys = plain_cursor_keys(&exam.conventions);
    if has_cursor && plain_keys.is_none() {
        exam.note_not_checked(tr!(
            locale,
            "steering the cursor past an edge",
            "把光标移出棋盘边界"
        ));
    }
    let passed = match exam.conventions.kind {
        _ if exam.conventions.move_list.is_some() => tr!(
            locale,
            "it offers only legal moves, and refuses any other choice",
            "程序只列出合法的着法，其他选项都被拒绝"
        ),
        MarkedGame::Reversi if has_cursor => tr!(
            locale,
            "occupied and flipless squares are refused",
            "已有棋子和不能翻转的位置都被拒绝"
        ),
        MarkedGame::Gomoku if has_cursor => {
            tr!(locale, "occupied squares are refused", "已有棋子的位置都被拒绝")
        }
        MarkedGame::Reversi => tr!(
            locale,
            "occupied, off-board and flipless squares are refused",
            "已有棋子、棋盘外和不能翻转的位置都被拒绝"
        ),
        MarkedGame::Gomoku => tr!(
            locale,
            "occupied and off-board squares are refused",
            "已有棋子和棋盘外的位置都被拒绝"
        ),
    };
    let mut kinds = MistakeKind::illegal_moves(exam.conventions.kind);
    if exam.conventions.move_list.is_some() {
        kinds = vec![MistakeKind::PastList, MistakeKind::OfferedButIllegal];
    } else if exam.conventions.kind == MarkedGame::Reversi {
        kinds.extend(MistakeKind::at_edges());
    }
    kinds.extend(MistakeKind::further_off_board());
    let mut verdict = test_all(exam, &kinds, passed)?;
    if matches!(verdict, CheckVerdict::Pass(_)) {
        let mut fault = None;
        if let Some(keys) = plain_keys {
            fault = find_fault_past_edge(exam, keys)?;
        } else if exam.conventions.types_squares() {
            fault = find_fault_at_second_mistake(exam)?;
            if fault.is_none() && exam.conventions.kind == MarkedGame::Reversi {
                fault = find_accepted_square(exam)?;
            }
        }
        if let Some(fault) = fault {
            verdict = CheckVerdict::Fail(fault);
        }
    }
    Ok(exam.conclude(verdict))
}

/// A program that has a loop for each of its tests may not repeat the first test on a square that
/// the second loop reads. So an occupied and an off-board square are typed in a row, in both orders.
fn find_fault_at_second_mistake(exam: &Exam) -> io::Result<Option<ProvenFault>> {
    let occupied = MistakeKind::OnOtherStone;
    let off_board = MistakeKind::OffBoard(Direction { down: 1, right: 0 });
    let conventions = &exam.conventions;
    let is_edge_known = !conventions.layout.may_be_larger && off_board.can_be_typed(conventions);
    if conventions.plays_in_rounds || !is_edge_known {
        return Ok(None);
    }
    if !refuses_plainly(exam, occupied)? || !refuses_plainly(exam, off_board)? {
        return Ok(None);
    }
    for (first, second) in [(occupied, off_board), (off_board, occupied)] {
        let Some(mut test) = set_up(exam, first, MistakeMoment::AfterMoves(1))? else { break };
        let Some(second_mistake) = second.in_game(&test.game, test.legal) else { break };
        let legal_line = conventions.write(test.legal);
        let lines = [test.mistake.line, second_mistake.line.clone(), legal_line];
        test.mistake = second_mistake;
        let reaction = type_lines(&mut test.game, &lines, test.legal);
        // A crash at a later line may be the legal move's doing.
        let has_crashed_at_line = matches!(test.game.state(), State::Crashed(_))
            && test.game.run.typed.last() == Some(&test.mistake.line);
        if matches!(reaction, Reaction::Accepts | Reaction::LosesTurn) || has_crashed_at_line {
            let first_line = exam.quote_typed(&lines[0]);
            let cause = cause(exam, &test, second, reaction);
            let cause = tr!(
                exam.locale,
                "once {first_line} has been refused, {cause}",
                "拒绝{first_line}之后，{cause}"
            );
            return Ok(Some(ProvenFault::from_run(&test.game.run, cause)));
        }
    }
    Ok(None)
}

/// Whether the program refuses a mistake and takes the very next line for the move.
fn refuses_plainly(exam: &Exam, kind: MistakeKind) -> io::Result<bool> {
    let Some(mut test) = set_up(exam, kind, MistakeMoment::AfterMoves(1))? else {
        return Ok(false);
    };
    test.game.start_new_answer();
    test.game.type_line(&test.mistake.line);
    test.game.type_as_move(&exam.conventions.write(test.legal), test.game.has_computer());
    Ok(judge_legal_move(&mut test.game, test.legal) == Reaction::GoesOn)
}

pub(crate) fn check_bad_input(exam: &Exam) -> io::Result<CheckResult> {
    if exam.conventions.has_cursor() {
        return Ok(exam.conclude(CheckVerdict::Unknown(tr!(
            exam.locale,
            "it is played with a cursor, so there is no line to get wrong",
            "程序用光标下棋，没有可能输错的输入行"
        ))));
    }
    // Where a square is two letters, or a move is one, `abc` would start with a move.
    let has_digits = exam.conventions.write(Square::new(1, 1)).contains(char::is_numeric);
    let has_lettered_list =
        exam.conventions.move_list.is_some_and(|list| list.first_key.is_alphabetic());
    let word = if has_digits && !has_lettered_list { "abc" } else { "???" };
    let kinds = [word, "?? ??", "x"].map(MistakeKind::Junk);
    let passed =
        tr!(exam.locale, "it asks again, and the game goes on", "程序要求重新输入，对局继续");
    let verdict = test_all(exam, &kinds, passed)?;

    let mut separator_fault = None;
    let has_separator = MistakeKind::OtherSeparator.can_be_typed(&exam.conventions);
    if has_separator && exam.conventions.plays_in_rounds {
        exam.note_not_checked(tr!(exam.locale, "a wrong separator", "用错分隔符的输入"));
    } else if has_separator {
        let has_failed = matches!(verdict, CheckVerdict::Fail(_));
        separator_fault = find_separator_fault(exam, has_failed)?;
    }
    let mut result = exam.conclude(verdict);
    if let Some(fault) = separator_fault {
        result.add_fault(fault);
    }
    Ok(result)
}

/// Tests each kind of mistake until one is mishandled. `passed` is the text of a pass.
fn test_all(exam: &Exam, kinds: &[MistakeKind], passed: String) -> io::Result<CheckVerdict> {
    let locale = exam.locale;
    let mut verdict = CheckVerdict::Pass(passed);
    for &kind in kinds {
        if !kind.can_be_typed(&exam.conventions) || !exam.may_go_on() {
            continue;
        }
        let mut result = test_mistake(exam, kind)?;
        for (command, like_line) in POSSIBLE_COMMANDS {
            if kind == MistakeKind::Junk(command) && matches!(result, MistakeResult::Mishandled(_))
            {
                result = test_mistake(exam, MistakeKind::Junk(like_line))?;
            }
        }
        match result {
            MistakeResult::Refused => {}
            MistakeResult::Mishandled(fault) => return Ok(CheckVerdict::Fail(fault)),
            MistakeResult::Doubtful(reason) => verdict = CheckVerdict::Unknown(reason),
            // A right list never allows this mistake.
            MistakeResult::NotTested if kind == MistakeKind::OfferedButIllegal => {}
            MistakeResult::NotTested if kind.is_rare() => exam.note_not_checked(tr!(
                locale,
                "the kinds of illegal square that its games did not come to",
                "对局中没有出现的几类非法位置"
            )),
            MistakeResult::NotTested => {
                verdict = CheckVerdict::Unknown(tr!(
                    locale,
                    "legal moves alone go wrong, so not every mistake could be tried; see Rules, or check --square",
                    "只下合法的着法也会出错，所以没能试完各种错误输入；请看“规则”一项，或检查 --square"
                ));
            }
        }
    }
    Ok(verdict)
}

/// Tests a mistake at the most telling moment that the program's game comes to.
fn test_mistake(exam: &Exam, kind: MistakeKind) -> io::Result<MistakeResult> {
    if exam.conventions.plays_in_rounds {
        return match test_in_round(exam, kind, Side::White)? {
            MistakeResult::Refused => test_in_round(exam, kind, Side::Black),
            result => Ok(result),
        };
    }
    if kind.needs_edges() || matches!(kind, MistakeKind::Negative(_) | MistakeKind::FarOffBoard(_))
    {
        return test_at(exam, kind, MistakeMoment::AfterMoves(1));
    }
    let mut result = MistakeResult::NotTested;
    // If an illegal move costs the turn, the next move is illegal too, and hands the turn back.
    // Only a square that is legal for both sides shows that.
    if exam.conventions.kind == MarkedGame::Reversi && !exam.conventions.has_computer {
        result = test_at(exam, kind, MistakeMoment::AtSharedSquare)?;
    }
    if matches!(result, MistakeResult::NotTested) {
        result = test_at(exam, kind, MistakeMoment::AfterMoves(1))?;
    }
    // The first move, or the first side's, is often read by code of its own.
    if !matches!(result, MistakeResult::Mishandled(_)) && kind.is_always_wrong() {
        let at_start = test_at(exam, kind, MistakeMoment::AfterMoves(0))?;
        if matches!(at_start, MistakeResult::Mishandled(_)) {
            result = at_start;
        }
    }
    Ok(result)
}

/// Tests a mistake at one moment. If a legal move goes wrong on the way, tries other squares.
fn test_at(exam: &Exam, kind: MistakeKind, moment: MistakeMoment) -> io::Result<MistakeResult> {
    loop {
        let known = exam.bad_squares.borrow().len();
        let result = test_once(exam, kind, moment)?;
        if !matches!(result, MistakeResult::NotTested) || exam.bad_squares.borrow().len() == known {
            return Ok(result);
        }
    }
}

fn test_once(exam: &Exam, kind: MistakeKind, moment: MistakeMoment) -> io::Result<MistakeResult> {
    let Some(mut test) = set_up(exam, kind, moment)? else { return Ok(MistakeResult::NotTested) };
    let lines = [test.mistake.line.clone(), exam.conventions.write(test.legal)];
    let board_before = test.game.board.clone();
    let expected = test.game.board_after(test.legal);
    let reaction = type_lines(&mut test.game, &lines, test.legal);
    if reaction == Reaction::GoesOn {
        return Ok(MistakeResult::Refused);
    }
    if may_have_been_command(&test, kind, reaction) {
        note_possible_command(exam);
        return Ok(MistakeResult::Refused);
    }
    if let Some(reason) = doubt(exam, &test, kind) {
        return Ok(MistakeResult::Doubtful(reason));
    }

    let game = &test.game;
    let cause = cause(exam, &test, kind, reaction);
    let fault = match reaction {
        Reaction::Accepts => ProvenFault::with_last_board(game, cause, &board_before, exam.locale),
        Reaction::Stops => ProvenFault::from_run(&game.run, cause),
        _ => ProvenFault::with_last_board(game, cause, &expected, exam.locale),
    };
    // Where the wrong line itself has stopped the program, a recovery could only avoid typing it.
    let is_fatal =
        matches!(kind, MistakeKind::Junk(_)) || matches!(game.state(), State::Crashed(_));
    let stopped_at_line = reaction == Reaction::Stops
        && is_fatal
        && game.run.typed.last() == Some(&test.mistake.line);
    if reaction == Reaction::Accepts || stopped_at_line {
        return Ok(MistakeResult::Mishandled(fault));
    }

    // A program that shows no board may have kept the half of the square that is on the board, and
    // no recovery here completes that. One that exits has taken the line for a command.
    if kind.needs_edges() && reaction != Reaction::LosesTurn {
        let first_page = game.answer_pages().first();
        let shows_board =
            first_page.is_some_and(|page| !exam.conventions.boards_on(page).is_empty());
        if !shows_board || game.has_exited() {
            return Ok(MistakeResult::Refused);
        }
    }
    // Until a move has been played, it may be the other colour that starts.
    let either_may_start = game.kind() == MarkedGame::Reversi || exam.program.draws_lots.get();
    if either_may_start && matches!(moment, MistakeMoment::AfterMoves(0)) {
        return Ok(MistakeResult::NotTested);
    }

    // No recovery is tried for a lost turn, since a second wrong line would win it back.
    if reaction != Reaction::LosesTurn && !is_out_of_step(game, kind) {
        for index in 0..test.mistake.recoveries.len() {
            let Some(mut again) = set_up(exam, kind, moment)? else {
                return Ok(MistakeResult::NotTested);
            };
            let Some(lines) = again.mistake.recoveries.get(index) else { break };
            if type_lines(&mut again.game, lines, again.legal) == Reaction::GoesOn {
                return Ok(MistakeResult::Refused);
            }
        }
    }
    if plays_legal_move_alone(exam, kind, moment)? {
        Ok(MistakeResult::Mishandled(fault))
    } else {
        Ok(MistakeResult::NotTested)
    }
}

/// Whether a program that reads words in pairs has taken junk for half a square, in silence. More
/// junk would bring it back into step, but nothing has told its user so.
fn is_out_of_step(game: &TestGame, kind: MistakeKind) -> bool {
    let has_line_for_each_half = game.conventions.notation.separator() == "\n";
    let is_silent = |page: &Page| page.text().skip(1).all(|line| line.trim().is_empty());
    matches!(kind, MistakeKind::Junk(_))
        && !has_line_for_each_half
        && game.answer_pages().first().is_some_and(is_silent)
}

/// The control experiment: if even the legal move alone fails, the mistake is not to blame.
fn plays_legal_move_alone(
    exam: &Exam,
    kind: MistakeKind,
    moment: MistakeMoment,
) -> io::Result<bool> {
    let Some(mut test) = set_up(exam, kind, moment)? else { return Ok(false) };
    let alone = [exam.conventions.write(test.legal)];
    let goes_on = type_lines(&mut test.game, &alone, test.legal) == Reaction::GoesOn;
    // Each hang takes seconds to see.
    if !goes_on && test.game.state() != &State::Stuck {
        note_bad_square(exam, test.legal);
    }
    Ok(goes_on)
}

/// Types lines that should change nothing, and then a last one that should play `legal`.
fn type_lines(game: &mut TestGame, lines: &[String], legal: Square) -> Reaction {
    let Some((last_line, wrong_lines)) = lines.split_last() else { return Reaction::GoesOn };
    game.start_new_answer();
    for line in wrong_lines {
        game.type_line(line);
        if game.state().is_runaway() {
            return Reaction::Stops;
        } else if shows_new_stones(game) {
            return Reaction::Accepts;
        }
    }

    let mut line = last_line.clone();
    for _ in 0..=MOST_RETYPES {
        game.type_as_move(&line, game.has_computer());
        if shows_new_stones(game) {
            return judge_legal_move(game, legal);
        }
        line = game.conventions.write(legal);
    }
    if game.state().is_listening() { Reaction::LosesTrack } else { Reaction::Stops }
}

fn shows_new_stones(game: &TestGame) -> bool {
    game.last_board().is_some_and(|printed| !new_stones(game, &printed).is_empty())
}

/// Judges the last board. It should show the mover's stone on `legal`, all the old stones, and no
/// more new ones than are due.
fn judge_legal_move(game: &mut TestGame, legal: Square) -> Reaction {
    let Some(printed) = game.last_board() else { return Reaction::LosesTrack };
    let side = game.turn;
    let expected = game.expected_after(legal, &printed);
    let mut added = new_stones(game, &printed);
    added.retain(|&square| game.board.at(square).is_none());
    let replies_due = if game.has_computer() { expected.replies.len().max(1) } else { 0 };
    let has_lost_stone = game
        .board
        .squares()
        .any(|square| game.board.at(square).is_some() && printed.at(square) == PrintedCell::Empty);
    if printed.at(legal) == PrintedCell::Empty || added.len() > 1 + replies_due || has_lost_stone {
        return Reaction::LosesTrack;
    }

    let mut shown = printed.at(legal);
    let mut may_be_flipped = game.has_computer() && game.kind() == MarkedGame::Reversi;
    if shown == PrintedCell::Unknown && !game.has_computer() {
        // The stone is marked as the last move, and shows its colour only after the next.
        game.advance(expected.board);
        if let Some(next) = game.play_unchecked(safe_move) {
            shown = next.printed.at(legal);
            may_be_flipped = next.expected.board.at(legal) != Some(side);
        }
    }
    if shown == PrintedCell::Stone(!side) && !may_be_flipped {
        Reaction::LosesTurn
    } else {
        Reaction::GoesOn
    }
}
