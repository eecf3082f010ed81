//! The likely cause of a fault in Gomoku. For a five that does not win, it is told from which
//! other fives do.

use super::shapes::{TestShape, TestShapeKind};
use crate::basics::{Board, Locale, Say, Side, Square, tr};
use crate::tools::marking::drive::State;
use crate::tools::marking::judge::exam::Exam;
use crate::tools::marking::judge::proof::{ProvenFault, what_it_did};
use crate::tools::marking::screen::{PrintedBoard, PrintedCell};

/// This many fives are enough to say that none ever wins, or that only one side's do.
const FIVES_FOR_A_PATTERN: usize = 9;
/// The most fives played, from the first that is missed, to find the cause.
const FIVES_FOR_A_CAUSE: usize = 12;

/// One five that was played.
struct PlayedFive {
    shape: TestShape,
    side: Side,
    has_won: bool,
}

/// The fives that have been played, and whether each won.
#[derive(Default)]
pub(super) struct FiveLog {
    fives: Vec<PlayedFive>,
    /// The index of the first five that did not win, and its proof.
    first_miss: Option<(usize, ProvenFault)>,
}

impl FiveLog {
    pub fn add_win(&mut self, shape: TestShape, side: Side) {
        self.fives.push(PlayedFive { shape, side, has_won: true });
    }

    pub fn add_miss(&mut self, shape: TestShape, side: Side, fault: ProvenFault) {
        if self.first_miss.is_none() {
            self.first_miss = Some((self.fives.len(), fault));
        }
        self.fives.push(PlayedFive { shape, side, has_won: false });
    }

    pub fn count(&self) -> usize {
        self.fives.len()
    }

    pub fn has_miss(&self) -> bool {
        self.first_miss.is_some()
    }

    /// Every shape is worth playing until a five is missed. After that, only those are that help
    /// to tell the cause.
    pub fn is_worth_playing(&self, shape: &TestShape) -> bool {
        let Some((index, fault)) = &self.first_miss else { return true };
        if !fault.cause.is_empty() {
            return false;
        }
        let index = *index;
        let has_same_direction = shape.direction() == self.fives[index].shape.direction();
        self.count() < FIVES_FOR_A_PATTERN
            || (has_same_direction && self.count() < index + FIVES_FOR_A_CAUSE)
    }

    /// The first five that did not win, with its likely cause.
    pub fn missed_five(&self, exam: &Exam) -> Option<ProvenFault> {
        let (index, fault) = self.first_miss.clone()?;
        if !fault.cause.is_empty() {
            return Some(fault);
        }
        let missed = &self.fives[index];
        let stones = exam.names(&missed.shape.stones);
        let why = self.why_missed(missed, exam.conventions.size(), exam.locale);
        let cause =
            tr!(exam.locale, "{stones} do not win: {why}", "{stones}连成五子却没有判胜：{why}");
        Some(ProvenFault { cause, ..fault })
    }

    fn why_missed(&self, missed: &PlayedFive, size: u8, locale: Locale) -> String {
        if self.count() >= FIVES_FOR_A_PATTERN {
            if self.fives.iter().all(|five| !five.has_won) {
                return tr!(locale, "no five ever ends the game", "任何五连都不会结束对局");
            }
            if self.fives.iter().all(|five| five.has_won == (five.side != missed.side)) {
                return tr!(locale, "only one side's fives are looked for", "只检查了一方的五连");
            }
        }

        // The fives in the same direction as the missed one.
        let direction = missed.shape.direction();
        let mut wins = 0;
        let mut misses = Vec::new();
        for five in &self.fives {
            if five.shape.direction() != direction {
                continue;
            }
            if five.has_won {
                wins += 1;
            } else {
                misses.push(&five.shape);
            }
        }

        let name = direction.map(|direction| direction.say(locale)).unwrap_or_default();
        let ends_inside =
            |shape: &TestShape| matches!(shape.kind, TestShapeKind::Five { last: 1..=3, .. });
        if wins == 0 && misses.len() > 2 {
            tr!(locale, "no five along a {name} ever wins", "{name} 的五连从不判胜")
        } else if misses.len() > 1 && misses.iter().all(|shape| ends_inside(shape)) {
            tr!(
                locale,
                "the last stone is inside the line, and the stones on its two sides are not added together",
                "最后一子落在中间，而它两侧的棋子没有加在一起计数"
            )
        } else if misses.iter().all(|shape| shape.touches_edge(size)) {
            tr!(
                locale,
                "the test of a {name} stops short of the edge",
                "{name} 的检查没有覆盖到棋盘边缘"
            )
        } else {
            tr!(
                locale,
                "the test of a {name} has a wrong index or bound",
                "{name} 的检查里有下标或范围写错了"
            )
        }
    }
}

/// Why a game goes on although `last_stone` has made five, and has brought a new `message`.
pub(super) fn plays_on_cause(exam: &Exam, last_stone: Square, message: &str) -> String {
    let name = exam.name(last_stone);
    let message = exam.locale.quote(message.trim());
    tr!(
        exam.locale,
        "when {name} makes five it prints {message}, but the game goes on: leave the loop of moves once a side has won",
        "下{name}连成五子时程序输出了{message}，对局却仍在继续：一方获胜后应当退出落子的循环"
    )
}

/// Why a game ended while a five was still being built.
pub(super) fn too_few_cause(locale: Locale) -> String {
    tr!(
        locale,
        "the game ends before there are five in a line: a stone is counted twice, or the count is not reset",
        "还没有五子连珠，对局就结束了：有棋子被重复计数，或者计数没有清零"
    )
}

/// Why a game ended with no five, when it is not known which stones ended it.
pub(super) fn no_five_cause(locale: Locale) -> String {
    tr!(
        locale,
        "the game ends with no five in a line: stones that are not in one unbroken line are counted together",
        "没有五子连珠，对局却结束了：不在同一条连续直线上的棋子被算在了一起"
    )
}

/// Why `shape`, which is no five, wins.
pub(super) fn false_five_cause(exam: &Exam, shape: &TestShape) -> String {
    let locale = exam.locale;
    let stones = exam.names(&shape.stones);
    let size = exam.conventions.size();
    // On a smaller board, a line with a gap spans it too.
    if size > 6 && shape.spans_board(size) {
        tr!(
            locale,
            "{stones} win, a line that wraps round the edge: test the bounds before reading a square",
            "{stones}被判胜，但这条线绕过了棋盘边缘：读取格子之前要先判断是否越界"
        )
    } else if shape.kind == TestShapeKind::Bent {
        tr!(
            locale,
            "{stones} win, a bent line: directions that are not opposite are counted together",
            "{stones}被判胜，但这是一条折线：不相对的两个方向被算在了一起"
        )
    } else {
        tr!(
            locale,
            "{stones} win, though they are not five in an unbroken line: a count goes on past a gap, or an index is wrong",
            "{stones}被判胜，但它们不是连续的五子：计数时跳过了空位，或者下标写错了"
        )
    }
}

/// Why the board `printed` after a move on `square` is not the `expected` one.
pub(super) fn misplaced_stone_cause(
    exam: &Exam,
    square: Square,
    expected: &Board,
    printed: &PrintedBoard,
) -> String {
    let locale = exam.locale;
    let name = exam.name(square);
    let wrong = printed.differences(expected);
    let vanished = wrong.iter().filter(|&&at| printed.at(at) == PrintedCell::Empty).count();
    match wrong.into_iter().find(|&at| expected.at(at).is_some()) {
        Some(_) if vanished > 1 => tr!(
            locale,
            "after {name} earlier stones are gone: the board may be made afresh inside the loop",
            "下{name}之后，先前的棋子不见了：棋盘可能在循环里被重新初始化了"
        ),
        Some(lost) if lost == square => tr!(
            locale,
            "{name} does not put the mover's stone on that square",
            "下{name}之后，该位置上不是行棋方的棋子"
        ),
        Some(lost) => tr!(
            locale,
            "after {name} the stone on {} is lost: something is written to a square that is taken",
            "下{name}之后，{}上原有的棋子不见了：有棋子的位置被覆盖了",
            exam.name(lost)
        ),
        None => tr!(
            locale,
            "after {name} there are too many new stones",
            "下{name}之后多出了不该有的棋子"
        ),
    }
}

/// Why a program crashed, hung or printed without end after a move on `square`.
pub(super) fn breakdown_cause(exam: &Exam, square: Square, state: &State) -> String {
    let name = exam.name(square);
    let did = what_it_did(state, exam.locale);
    tr!(
        exam.locale,
        "after the legal move {name} it {did}: a count may run on past the edge of the board",
        "下了合法的着法{name}之后程序{did}：数连子时可能越过了棋盘边界"
    )
}

pub(super) fn missing_reply_cause(exam: &Exam, square: Square) -> String {
    let name = exam.name(square);
    tr!(
        exam.locale,
        "after {name} the computer puts down no stone: it may have chosen a square that is taken",
        "下{name}之后电脑没有落子：它可能选中了已有棋子的位置"
    )
}

pub(super) fn refused_square_cause(exam: &Exam, square: Square) -> String {
    tr!(
        exam.locale,
        "the empty square {} is refused: the test of the board's bounds may be out by one",
        "空位{}被拒绝了：判断是否越界的条件可能差了 1",
        exam.name(square)
    )
}
