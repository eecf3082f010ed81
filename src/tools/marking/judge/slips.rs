//! The wrong things that a person may type in place of a move.

use crate::basics::{Board, Direction, Locale, Side, Square, tr};
use crate::tools::marking::drive::Table;
use crate::tools::marking::follow::Kind;

/// A kind of wrong input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slip {
    /// A square that holds the mover's stone, or the other side's.
    Own,
    Others,
    /// A square that is taken, but from which a disc would flip a line.
    TakenButFlips,
    /// One step off the board in this direction.
    Off(Direction),
    /// An empty square that flips nothing: far from all discs, beside the other side's, or with
    /// the mover's own disc beyond a gap.
    Lonely,
    Unclosed,
    BeyondGap,
    Junk(&'static str),
    /// A legal move with 2³² added to a number, which wraps round in a C `int`.
    Huge,
    /// A legal move with a comma for its space, or a space for its comma.
    OtherSeparator,
}

/// A slip as it is typed in one position.
pub(super) struct Mistake {
    pub line: String,
    /// Other ways to go from the slip to the legal move, for programs that want Enter after a
    /// refusal, or that ask again for only one number. The last line of each completes the move.
    pub detours: Vec<Vec<String>>,
    /// A program may use this line as a command: 0 to leave, or `p` to pass.
    pub may_be_command: bool,
}

impl Slip {
    pub fn illegal(kind: Kind) -> Vec<Slip> {
        let sides = Direction::ALL.into_iter().rev().filter(|way| way.down == 0 || way.right == 0);
        let mut all = vec![Slip::Others, Slip::Own];
        if kind == Kind::Reversi {
            all.extend([Slip::Lonely, Slip::Unclosed, Slip::BeyondGap, Slip::TakenButFlips]);
        }
        all.into_iter().chain(sides.map(Slip::Off)).collect()
    }

    /// The slip at a table where `legal` could be played instead, if the position allows it.
    pub fn at(self, table: &Table, legal: Square) -> Option<Mistake> {
        let (notation, size) = (&table.habits.notation, table.habits.size());
        let (row, column) = (i32::from(legal.row), i32::from(legal.column));
        let (right, between) = (notation.halves(row, column, size), notation.separator());
        let beyond = |step: i8, at: i32| [-1, at, size.into()][(step + 1) as usize];
        let wrong = match self {
            Slip::Junk(junk) => [junk.into(), String::new()],
            Slip::Huge => {
                let (mut huge, wrap) = (right.clone(), |it: u64| it + (1 << 32));
                let number = huge.iter_mut().find(|half| half.parse::<u64>().is_ok())?;
                *number = number.parse().map(wrap).ok()?.to_string();
                huge
            }
            Slip::OtherSeparator => right.clone(),
            Slip::Off(way) => {
                notation.halves(beyond(way.down, row), beyond(way.right, column), size)
            }
            _ => {
                let square =
                    table.board.squares().find(|&at| self.fits(&table.board, at, table.turn))?;
                notation.halves(square.row.into(), square.column.into(), size)
            }
        };
        let line = match (self, between) {
            (Slip::Junk(junk), _) => junk.into(),
            (Slip::OtherSeparator, " ") => wrong.join(","),
            (Slip::OtherSeparator, _) => wrong.join(" "),
            _ => wrong.join(between),
        };
        let move_line = right.join(between);
        let mut detours = vec![vec![line.clone(), String::new(), move_line.clone()]];
        detours.extend(match self {
            Slip::Junk(_) => vec![
                vec![line.clone(), line.clone(), move_line.clone()],
                vec![line.clone(), right[1].clone(), move_line],
                vec![line.clone(), String::new(), line.clone(), String::new(), right.join(between)],
            ],
            _ if wrong[0] == right[0] => vec![
                vec![line.clone(), right[1].clone()],
                vec![line.clone(), String::new(), right[1].clone()],
            ],
            _ => vec![
                vec![wrong[0].clone(), move_line.clone()],
                vec![wrong[0].clone(), String::new(), move_line],
            ],
        });
        let odd = &wrong[usize::from(wrong[0] == right[0])];
        let is_off = matches!(self, Slip::Off(_));
        // Before `a` there is no letter, and a sign between two digits is junk and not a square.
        // Nor does a letter come after the last of 1 to 9 and a to f.
        let is_past_hex = odd.contains(char::is_alphabetic)
            && !notation.halves(0, 0, size).concat().contains(char::is_alphabetic);
        let is_untypable =
            is_past_hex || odd.contains(['`', '@']) || (between.is_empty() && odd.contains('-'));
        let may_be_command = is_off && !odd.parse::<u8>().is_ok_and(|number| number > 0);
        (!(is_off && is_untypable)).then_some(Mistake { line, detours, may_be_command })
    }

    fn fits(self, board: &Board, square: Square, side: Side) -> bool {
        let runs = || Direction::ALL.into_iter().map(|way| (way, board.run(square, way, !side)));
        let ends =
            || runs().filter(|(_, run)| run.0 > 0).filter_map(|(way, run)| Some((way, run.1?)));
        let flips = || ends().any(|(_, end)| board.at(end) == Some(side));
        let is_flipless = || board.at(square).is_none() && !flips();
        match self {
            Slip::Own => board.at(square) == Some(side),
            Slip::Others => board.at(square) == Some(!side),
            Slip::TakenButFlips => board.at(square).is_some() && flips(),
            Slip::Lonely => {
                is_flipless() && ends().next().is_none() && square.row * square.column > 0
            }
            Slip::Unclosed => is_flipless() && ends().next().is_some(),
            Slip::BeyondGap => {
                is_flipless()
                    && ends()
                        .any(|(way, end)| board.ray(end, way).any(|at| board.at(at) == Some(side)))
            }
            Slip::Off(_) | Slip::Junk(_) | Slip::Huge | Slip::OtherSeparator => false,
        }
    }

    /// What the slip is, and what a program that mishandles it has likely left out.
    pub fn words(self, locale: Locale) -> (String, String) {
        match self {
            Slip::Own | Slip::Others | Slip::TakenButFlips => (
                tr!(locale, "the occupied square", "已有棋子的位置"),
                tr!(
                    locale,
                    "test that the square is empty, and ask again if not",
                    "应当先判断该位置是否为空，不为空就重新输入"
                ),
            ),
            Slip::Huge => (
                tr!(locale, "the huge number in", "数字过大的"),
                tr!(
                    locale,
                    "it overflows before its range is tested, so limit its digits (%2d) or convert it with strtol",
                    "检查范围之前数值已经溢出，应当限制位数（%2d）或者用 strtol 转换"
                ),
            ),
            Slip::OtherSeparator => (
                tr!(locale, "the line", "输入的"),
                tr!(
                    locale,
                    "only the first number was read, so test that both were (scanf gives 2)",
                    "只读到了第一个数，应当检查两个数是否都读到了（scanf 返回 2）"
                ),
            ),
            Slip::Off(_) => (
                tr!(locale, "the off-board square", "棋盘外的位置"),
                tr!(
                    locale,
                    "test both bounds of the row and of the column before using them, and ask again",
                    "使用行号和列号之前应当分别检查上下界，越界就重新输入"
                ),
            ),
            Slip::Lonely | Slip::Unclosed | Slip::BeyondGap => (
                tr!(locale, "the flipless square", "不能翻转棋子的位置"),
                tr!(
                    locale,
                    "a move must flip at least one disc, or be asked for again",
                    "每步棋至少要翻转一枚棋子，否则应当重新输入"
                ),
            ),
            Slip::Junk(_) => (
                tr!(locale, "the line", "无效内容"),
                tr!(
                    locale,
                    "test whether the read succeeded (scanf's result; ValueError in Python), throw the line away and ask again",
                    "应当检查读取是否成功（scanf 的返回值；Python 的 ValueError），丢弃这一行再重新输入"
                ),
            ),
        }
    }
}
