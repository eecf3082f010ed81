//! `Illegal moves:` and `Bad input:` as the brief has them: the program says what is wrong and asks
//! again, and the board and the turn stay as they were.
//!
//! Only the board that shows the next legal move is looked at, so whatever the computer does after
//! it cannot spoil these checks.

use std::io;
use std::time::Duration;

use super::findings::fault_with_output;
use super::words::wording;
use crate::basics::{Square, tr};
use crate::tools::marking::drive::TestGame;
use crate::tools::marking::judge::{
    CheckVerdict, Exam, MistakeKind, ProvenFault, safe_move, what_it_did,
};
use crate::tools::marking::rules::MarkedGame;
use crate::tools::marking::screen::{PrintedBoard, PrintedCell};

/// The most moves played in search of a position that allows a mistake.
const MOST_MOVES: usize = 16;
/// The processor time in which a program that is known to hang must show a move.
const TIME_BEFORE_HANG: Duration = Duration::from_millis(250);
/// Longer than the buffer that most programs read a line into.
const LONG_LINE: usize = 300;

/// A line to type in place of a legal move.
#[derive(Clone, Copy)]
enum WrongLine {
    Illegal(MistakeKind),
    /// This text, with the legal move for each `{}`.
    Junk(&'static str),
    LongJunk,
}

/// A game in which a wrong line is about to be typed.
struct WrongLineTest<'a> {
    game: TestGame<'a>,
    line: String,
    /// The move that is typed after the wrong line.
    legal: Square,
}

enum WrongLineResult {
    /// The line was refused with this message. The fault holds the proof, in case that is wrong.
    Refused {
        message: Vec<String>,
        proof: ProvenFault,
    },
    Mishandled(ProvenFault),
    /// No position allowed the mistake.
    NotReached,
    /// The legal move is not played even without the wrong line.
    Unplayable,
}

/// Each kind of illegal move that was refused, with the wording of its message.
pub(super) type RefusalMessages = Vec<(MistakeKind, Vec<String>)>;

/// Fills in the `refusals`. `has_hung` says that the program hangs at a move, so that mistakes are
/// only tried at the first.
pub(super) fn check_illegal_moves(
    exam: &Exam,
    has_hung: bool,
    refusals: &mut RefusalMessages,
) -> io::Result<CheckVerdict> {
    let locale = exam.locale;
    for kind in MistakeKind::illegal_moves(exam.conventions.kind) {
        if !kind.can_be_typed(&exam.conventions) || !exam.may_go_on() {
            continue;
        }
        let (message, proof) = match test(exam, WrongLine::Illegal(kind), has_hung)? {
            WrongLineResult::Refused { message, proof } => (message, proof),
            WrongLineResult::Mishandled(fault) => return Ok(CheckVerdict::Fail(fault)),
            WrongLineResult::NotReached if kind.is_rare() => continue,
            _ => return Ok(unplayable(exam)),
        };
        // A mistake's name is the same for all of one sort, such as all squares off the board.
        let name = kind.name(locale);
        let same =
            refusals.iter().find(|(other, said)| other.name(locale) != name && *said == message);
        if let Some((other, _)) = same {
            let line = exam.quote_typed(proof.typed.last().map_or("", String::as_str));
            let cause = tr!(
                locale,
                "{name} {line} gets the same message as {}, so it does not say what is wrong",
                "{name}{line}得到的提示和{}一样，没有说明原因",
                other.name(locale)
            );
            return Ok(CheckVerdict::Fail(ProvenFault { cause, ..proof }));
        }
        refusals.push((kind, message));
    }
    Ok(CheckVerdict::Pass(tr!(
        locale,
        "each sort is refused with a message of its own",
        "各类非法着法都被拒绝，并且分别说明了原因"
    )))
}

/// Junk may get the message for a square off the board, but none of the other `refusals`.
pub(super) fn check_bad_input(
    exam: &Exam,
    has_hung: bool,
    refusals: &RefusalMessages,
) -> io::Result<CheckVerdict> {
    // `v` is a letter that is seldom a command.
    let junk = ["abc", "?? ??", "v", "3", "33", "3?", "", "{}3f", "{} v", "{}v"];
    for wrong in junk.map(WrongLine::Junk).into_iter().chain([WrongLine::LongJunk]) {
        if !exam.may_go_on() {
            break;
        }
        match test(exam, wrong, has_hung)? {
            WrongLineResult::Refused { message, proof } => {
                let same = refusals.iter().find(|(kind, said)| {
                    *said == message && !matches!(kind, MistakeKind::OffBoard(_))
                });
                if let Some((kind, _)) = same {
                    let cause = tr!(
                        exam.locale,
                        "a line that is no square gets the same message as {}, so it is taken for one",
                        "不是坐标的一行得到的提示和{}一样，说明它被当成了坐标",
                        kind.name(exam.locale)
                    );
                    return Ok(CheckVerdict::Fail(ProvenFault { cause, ..proof }));
                }
            }
            WrongLineResult::Mishandled(fault) => return Ok(CheckVerdict::Fail(fault)),
            _ => return Ok(unplayable(exam)),
        }
    }
    Ok(CheckVerdict::Pass(tr!(
        exam.locale,
        "it says what is wrong and asks again, and the game goes on",
        "程序说明原因并要求重新输入，对局继续"
    )))
}

fn unplayable(exam: &Exam) -> CheckVerdict {
    CheckVerdict::Unknown(tr!(
        exam.locale,
        "legal moves alone go wrong, so not every mistake could be tried",
        "只下合法的着法也会出错，所以没能试完各种错误输入"
    ))
}

/// Types the wrong line in a fresh game, and then a legal move.
fn test(exam: &Exam, wrong: WrongLine, has_hung: bool) -> io::Result<WrongLineResult> {
    let locale = exam.locale;
    let Some(WrongLineTest { mut game, line, legal }) = set_up(exam, wrong, has_hung)? else {
        return Ok(WrongLineResult::NotReached);
    };
    let (what, advice) = describe(exam, wrong, &line);
    // What the program prints at every turn is no message. At the start it may print instructions.
    let mut usual: Vec<String> = game.answer_text().iter().map(|line| wording(line)).collect();
    if game.run.typed.len() == game.conventions.start_lines.len() {
        usual = Vec::from_iter(game.run.pages.last().map(|page| wording(&page.last_line())));
    }

    game.start_new_answer();
    game.type_line(&line);
    if let Some(printed) = first_changed_board(&game) {
        let cause =
            tr!(locale, "{what} is taken as a move: {advice}", "{what}被当成了一步棋：{advice}");
        let fault = ProvenFault::with_boards(&game, cause, &game.board, Some(&printed), locale);
        return Ok(WrongLineResult::Mishandled(fault));
    }
    if !game.state().is_listening() {
        let did = what_it_did(game.state(), locale);
        let cause =
            tr!(locale, "after {what} it {did}: {advice}", "输入{what}之后程序{did}：{advice}");
        return Ok(WrongLineResult::Mishandled(ProvenFault::from_run(&game.run, cause)));
    }
    let mut message: Vec<String> = game.answer_text().iter().map(|line| wording(line)).collect();
    message.retain(|line| !line.is_empty() && !usual.contains(line));
    let cause =
        tr!(locale, "after {what} it does not say what is wrong", "输入{what}之后程序没有说明原因");
    let proof = fault_with_output(&game, cause, locale);

    if !plays(&mut game, legal, has_hung) {
        // The control experiment: if even the legal move alone fails, the line is not to blame.
        let Some(mut control) = set_up(exam, wrong, has_hung)? else {
            return Ok(WrongLineResult::NotReached);
        };
        if !plays(&mut control.game, control.legal, has_hung) {
            return Ok(WrongLineResult::Unplayable);
        }
        let cause = tr!(
            locale,
            "after {what} the same side cannot play {}: {advice}",
            "输入{what}之后，同一方无法再下{}：{advice}",
            exam.name(legal)
        );
        let expected = game.board_after(legal);
        return Ok(WrongLineResult::Mishandled(ProvenFault::with_last_board(
            &game, cause, &expected, locale,
        )));
    }
    // An empty line may be passed over in silence.
    if message.is_empty() && !line.is_empty() {
        return Ok(WrongLineResult::Mishandled(proof));
    }
    Ok(WrongLineResult::Refused { message, proof })
}

/// What a message calls the wrong `line`, and what a program that mishandles it has likely left out.
fn describe(exam: &Exam, wrong: WrongLine, line: &str) -> (String, String) {
    let locale = exam.locale;
    let quoted = exam.quote_typed(line);
    let advice = tr!(
        locale,
        "read the whole line, and ask again unless it is one square and nothing more",
        "应当整行读入；这一行不恰好是一个坐标，就重新询问"
    );
    match wrong {
        WrongLine::Illegal(kind) => {
            (tr!(locale, "{} {quoted}", "{}{quoted}", kind.name(locale)), kind.advice(locale))
        }
        WrongLine::Junk("") => (tr!(locale, "an empty line", "空行"), advice),
        WrongLine::Junk(_) => (tr!(locale, "the line {quoted}", "无效内容{quoted}"), advice),
        WrongLine::LongJunk => {
            (tr!(locale, "a line of {LONG_LINE} letters", "长达 {LONG_LINE} 个字母的一行"), advice)
        }
    }
}

/// Plays a fresh game until its position allows the wrong line. That is after a move if possible,
/// since the prompt is then known, and otherwise at the start.
fn set_up<'a>(
    exam: &Exam<'a>,
    wrong: WrongLine,
    has_hung: bool,
) -> io::Result<Option<WrongLineTest<'a>>> {
    if !has_hung {
        let mut game = exam.new_game()?;
        for _ in 0..MOST_MOVES {
            if game.play_unchecked(safe_move).is_none() || !game.state().is_listening() {
                break;
            }
            if let Some((line, legal)) = choose_lines(&game, wrong) {
                return Ok(Some(WrongLineTest { game, line, legal }));
            }
        }
    }
    let game = exam.new_game()?;
    Ok(choose_lines(&game, wrong).map(|(line, legal)| WrongLineTest { game, line, legal }))
}

/// The wrong line in this position, if it allows one, and the legal move to follow it.
fn choose_lines(game: &TestGame, wrong: WrongLine) -> Option<(String, Square)> {
    let legal = safe_move(game)?;
    let line = match wrong {
        WrongLine::Illegal(kind) => kind.in_game(game, legal)?.line,
        WrongLine::Junk(text) => text.replace("{}", &game.conventions.write(legal)),
        WrongLine::LongJunk => "v".repeat(LONG_LINE),
    };
    Some((line, legal))
}

/// The first board of the present answer that is not the position as it was.
fn first_changed_board(game: &TestGame) -> Option<PrintedBoard> {
    game.answer().boards.into_iter().find(|printed| {
        // In Gomoku an unknown symbol is a new stone with a mark on it.
        let has_marked_stone =
            game.kind() == MarkedGame::Gomoku && !printed.additions(&game.board).is_empty();
        has_marked_stone || !printed.agrees_with(&game.board)
    })
}

/// Types a legal move, and says whether it is played for the side whose turn it is.
fn plays(game: &mut TestGame, legal: Square, has_hung: bool) -> bool {
    game.start_new_answer();
    let time_limit = if has_hung { TIME_BEFORE_HANG } else { game.run.program.time_limit() };
    game.run.enter(&game.conventions.write(legal), time_limit);
    let Some(printed) = first_changed_board(game) else { return false };
    match printed.at(legal) {
        PrintedCell::Empty => false,
        // The computer may have flipped the disc, if both moves come on one board.
        PrintedCell::Stone(side) => side == game.turn || game.has_computer(),
        PrintedCell::Unknown => true,
    }
}
