//! The wrong things that a person may type in place of a move.

use super::edge_join::EdgeJoin;
use crate::basics::{Board, Direction, Locale, Side, Square, tr};
use crate::tools::marking::drive::{IoConventions, TestGame};
use crate::tools::marking::rules::MarkedGame;

/// How far past the nearest off-board square a far one lies.
const FURTHER_STEPS: i32 = 4;

/// A kind of wrong input. In the pictures, `X` is to move and `*` is the square that is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MistakeKind {
    /// A square that holds the mover's stone.
    OnOwnStone,
    /// A square that holds the other side's stone.
    OnOtherStone,
    /// A square that is taken, but from which a disc would flip a line.
    TakenButFlips,
    /// An empty square with nothing to flip beside it: `* . .`
    NothingToFlip,
    /// An empty square with nothing to flip, beside the mover's own disc: `* X .`
    BesideOwnDisc,
    /// An empty square beside a line that no disc closes: `* O .`
    UnclosedLine,
    /// An empty square beside a line that is closed only beyond a gap: `* O . X`
    ClosedBeyondGap,
    /// An empty square beside a line that is closed only if it runs on over an edge.
    ClosedRoundEdge(EdgeJoin),
    /// One step off the board in this direction.
    OffBoard(Direction),
    /// The row or column -1 of a board that counts from 1, whose program may test only for 0.
    Negative(Direction),
    /// Several steps off the board. A program with no test of the bounds refuses the nearer squares
    /// all the same, if its board has a margin that is not empty.
    FarOffBoard(Direction),
    /// One step off the board, where an index that is not tested wraps round to a legal move of Reversi.
    OffBoardButWraps(Direction, EdgeJoin),
    /// The same, where a disc would flip a line if the board had a margin.
    OffBoardButFlips(Direction),
    /// The key that would come after the last in a list of moves.
    PastList,
    /// An illegal square that a list of moves offers.
    OfferedButIllegal,
    /// A line that is no square at all.
    Junk(&'static str),
    /// A square with a space for its comma, or with a comma where it should have none.
    OtherSeparator,
}

/// A mistake as it is typed in one position.
pub(crate) struct TypedMistake {
    pub line: String,
    /// Other ways to go from the mistake to the legal move, for programs that want Enter after a
    /// refusal, or that ask again for only one number. The last line of each completes the move.
    pub recoveries: Vec<Vec<String>>,
    /// A program may use this line as a command: 0 to leave, or `p` to pass.
    pub may_be_command: bool,
}

impl MistakeKind {
    /// The mistakes that `Illegal moves:` tries.
    pub fn illegal_moves(game: MarkedGame) -> Vec<MistakeKind> {
        let mut kinds = vec![MistakeKind::OnOtherStone, MistakeKind::OnOwnStone];
        if game == MarkedGame::Reversi {
            kinds.push(MistakeKind::NothingToFlip);
            kinds.push(MistakeKind::BesideOwnDisc);
            kinds.push(MistakeKind::UnclosedLine);
            kinds.push(MistakeKind::ClosedBeyondGap);
            kinds.push(MistakeKind::TakenButFlips);
        }
        for direction in Direction::ALL.into_iter().rev() {
            if direction.down == 0 || direction.right == 0 {
                kinds.push(MistakeKind::OffBoard(direction));
            }
        }
        kinds
    }

    /// The further mistakes of Reversi, which need a game that has spread to the edges.
    pub fn at_edges() -> Vec<MistakeKind> {
        let mut kinds = Vec::new();
        for direction in Direction::ALL.into_iter().rev() {
            if direction.down == 0 || direction.right == 0 {
                for join in EdgeJoin::ALL.into_iter().filter(|join| join.joins(direction)) {
                    kinds.push(MistakeKind::OffBoardButWraps(direction, join));
                }
                kinds.push(MistakeKind::OffBoardButFlips(direction));
            }
        }
        kinds.extend(EdgeJoin::ALL.map(MistakeKind::ClosedRoundEdge));
        kinds
    }

    /// The squares that are more than one step off the board.
    pub fn further_off_board() -> Vec<MistakeKind> {
        let mut kinds = Vec::new();
        for direction in Direction::ALL {
            if direction.down == 0 || direction.right == 0 {
                kinds.push(MistakeKind::Negative(direction));
                kinds.push(MistakeKind::FarOffBoard(direction));
            }
        }
        kinds
    }

    /// Whether the program's notation has a way to make this mistake. It has no column before `a`.
    pub fn can_be_typed(self, conventions: &IoConventions) -> bool {
        match self {
            // The only stone on which such a cursor rests is the one just played.
            MistakeKind::OnOwnStone | MistakeKind::TakenButFlips => {
                !conventions.steering.is_some_and(|steering| steering.skips_stones)
            }
            MistakeKind::OffBoard(direction)
            | MistakeKind::OffBoardButWraps(direction, _)
            | MistakeKind::OffBoardButFlips(direction) => {
                let half = off_board_half(direction, conventions);
                !conventions.has_cursor() && is_coordinate(&half, conventions)
            }
            MistakeKind::Negative(direction) => {
                let is_apart = !conventions.notation.separator().is_empty();
                conventions.types_squares()
                    && is_apart
                    && off_board_half(direction, conventions) == "0"
            }
            MistakeKind::FarOffBoard(direction) => {
                let is_apart = !conventions.notation.separator().is_empty();
                conventions.types_squares()
                    && is_apart
                    && !conventions.layout.may_be_larger
                    && off_board_half(direction, conventions).parse::<i32>().is_ok()
            }
            MistakeKind::OtherSeparator => {
                conventions.types_squares()
                    && matches!(conventions.notation.separator(), " " | "," | "")
            }
            _ => true,
        }
    }

    /// Whether the mistake needs a position that the first moves of a game may not bring.
    pub fn is_rare(self) -> bool {
        use MistakeKind::*;
        matches!(self, BesideOwnDisc | UnclosedLine | ClosedBeyondGap | TakenButFlips)
            || self.needs_edges()
    }

    pub fn needs_edges(self) -> bool {
        use MistakeKind::*;
        matches!(self, OffBoardButWraps(..) | OffBoardButFlips(_) | ClosedRoundEdge(_))
    }

    /// Whether the line is a mistake in every position.
    pub fn is_always_wrong(self) -> bool {
        matches!(self, MistakeKind::OffBoard(_) | MistakeKind::Junk(_))
    }

    /// This mistake in a game where `legal` could be played instead, if the position allows it.
    pub fn in_game(self, game: &TestGame, legal: Square) -> Option<TypedMistake> {
        let notation = &game.conventions.notation;
        let size = game.board.size();
        let row = i32::from(legal.row);
        let column = i32::from(legal.column);
        let right = notation.halves(row, column, size);
        let legal_line = game.conventions.write(legal);
        let mut separator = notation.separator();
        let mut may_be_command = false;

        let wrong = match self {
            MistakeKind::Junk(junk) => {
                return Some(typed_junk(junk, separator, &right[1], &legal_line));
            }
            MistakeKind::PastList | MistakeKind::OfferedButIllegal => {
                let line = self.wrong_key(game)?;
                let recoveries = vec![lines(&[&line, "", &legal_line])];
                return Some(TypedMistake { line, recoveries, may_be_command });
            }
            MistakeKind::OtherSeparator => {
                separator = if separator == "," { " " } else { "," };
                right.clone()
            }
            MistakeKind::OffBoard(direction) => {
                let wrong_row = past_edge(row, direction.down, size);
                let wrong_column = past_edge(column, direction.right, size);
                let half = off_board_half(direction, &game.conventions);
                may_be_command = !matches!(half.parse::<u8>(), Ok(1..));
                notation.halves(wrong_row, wrong_column, size)
            }
            MistakeKind::Negative(direction) | MistakeKind::FarOffBoard(direction) => {
                let steps =
                    if self == MistakeKind::Negative(direction) { 1 } else { FURTHER_STEPS };
                let wrong_row =
                    past_edge(row, direction.down, size) + steps * i32::from(direction.down);
                let wrong_column =
                    past_edge(column, direction.right, size) + steps * i32::from(direction.right);
                may_be_command = true;
                notation.halves(wrong_row, wrong_column, size)
            }
            MistakeKind::OffBoardButWraps(direction, _)
            | MistakeKind::OffBoardButFlips(direction) => {
                let mut edge =
                    game.board.squares().filter(|&at| game.board.step(at, direction).is_none());
                let square = edge.find(|&at| self.is_made_on(&game.board, at, game.turn))?;
                let wrong_row = past_edge(square.row.into(), direction.down, size);
                let wrong_column = past_edge(square.column.into(), direction.right, size);
                may_be_command =
                    off_board_half(direction, &game.conventions).starts_with(['0', '-']);
                notation.halves(wrong_row, wrong_column, size)
            }
            _ => {
                let board = &game.board;
                let square = board.squares().find(|&at| self.is_made_on(board, at, game.turn))?;
                notation.halves(square.row.into(), square.column.into(), size)
            }
        };

        let line = wrong.join(separator);
        let mut recoveries = vec![lines(&[&line, "", &legal_line])];
        if wrong[0] == right[0] {
            // The program may keep the first number, and ask again for the second.
            recoveries.push(lines(&[&line, &right[1]]));
            recoveries.push(lines(&[&line, "", &right[1]]));
        } else if is_off_board_first(&wrong[0], game) && [" ", "\n"].contains(&separator) {
            // The program may refuse the first number before it reads the second. Otherwise half a
            // line would only dodge the mistake.
            recoveries.push(lines(&[&wrong[0], &legal_line]));
            recoveries.push(lines(&[&wrong[0], "", &legal_line]));
        }
        Some(TypedMistake { line, recoveries, may_be_command })
    }

    /// The key that makes this mistake in a game with a list of moves.
    fn wrong_key(self, game: &TestGame) -> Option<String> {
        let list = game.conventions.move_list?;
        let offered = game.offered_moves();
        let legal = game.legal_moves();
        if self == MistakeKind::OfferedButIllegal {
            let offer = offered.into_iter().find(|offer| !legal.contains(&offer.square))?;
            return Some(offer.key);
        }
        // If fewer moves were read than are legal, the list may go on.
        if offered.len() < legal.len() { None } else { Some(list.key(offered.len())) }
    }

    /// Whether `side` would make this mistake by playing `square`, or for a mistake that is off the
    /// board, by playing next to it.
    pub fn is_made_on(self, board: &Board, square: Square, side: Side) -> bool {
        // What lies at the far end of each line of the other side's discs that starts here.
        let mut has_closed_line = false;
        let mut has_unclosed_line = false;
        let mut has_disc_beyond_gap = false;
        for direction in Direction::ALL {
            let (length, end) = board.run(square, direction, !side);
            let Some(end) = end else { continue };
            if length == 0 {
                continue;
            }
            if board.at(end) == Some(side) {
                has_closed_line = true;
            } else {
                has_unclosed_line = true;
                if board.ray(end, direction).any(|beyond| board.at(beyond) == Some(side)) {
                    has_disc_beyond_gap = true;
                }
            }
        }

        let stone = board.at(square);
        let is_flipless = stone.is_none() && !has_closed_line;
        match self {
            MistakeKind::OnOwnStone => stone == Some(side),
            MistakeKind::OnOtherStone => stone == Some(!side),
            MistakeKind::TakenButFlips => stone.is_some() && has_closed_line,
            // The first row or column may be typed as 0, which may be a command.
            MistakeKind::NothingToFlip => {
                is_flipless && !has_unclosed_line && square.row > 0 && square.column > 0
            }
            MistakeKind::BesideOwnDisc => {
                let has_only_own_discs = |direction| {
                    let (length, end) = board.run(square, direction, side);
                    length > 0 && end.is_none_or(|end| board.at(end).is_none())
                };
                is_flipless && Direction::ALL.into_iter().any(has_only_own_discs)
            }
            MistakeKind::UnclosedLine => is_flipless && has_unclosed_line,
            MistakeKind::ClosedBeyondGap => is_flipless && has_disc_beyond_gap,
            MistakeKind::ClosedRoundEdge(join) => {
                is_flipless && join.closes_line(board, square, side)
            }
            MistakeKind::OffBoardButWraps(direction, join) => {
                let wrapped = join.square_beyond(square, direction, 1, board.size());
                wrapped.is_some_and(|at| MarkedGame::Reversi.legal_moves(board, side).contains(&at))
            }
            MistakeKind::OffBoardButFlips(direction) => {
                let (_, end) = board.run(square, -direction, !side);
                stone == Some(!side) && end.is_some_and(|end| board.at(end) == Some(side))
            }
            _ => false,
        }
    }

    /// What a message calls the wrong line, before it quotes it.
    pub fn name(self, locale: Locale) -> String {
        use MistakeKind::*;
        match self {
            OnOwnStone | OnOtherStone | TakenButFlips => {
                tr!(locale, "the occupied square", "已有棋子的位置")
            }
            NothingToFlip | BesideOwnDisc | UnclosedLine | ClosedBeyondGap | ClosedRoundEdge(_) => {
                tr!(locale, "the flipless square", "不能翻转棋子的位置")
            }
            OffBoard(_) | Negative(_) | FarOffBoard(_) | OffBoardButWraps(..)
            | OffBoardButFlips(_) => {
                tr!(locale, "the off-board square", "棋盘外的位置")
            }
            PastList => tr!(locale, "the unlisted choice", "列表之外的选项"),
            OfferedButIllegal => tr!(locale, "the illegal choice", "不合法的选项"),
            Junk(_) => tr!(locale, "the line", "无效内容"),
            OtherSeparator => tr!(locale, "the line", "输入的"),
        }
    }

    /// What a program that mishandles the mistake has likely left out.
    pub fn advice(self, locale: Locale) -> String {
        use MistakeKind::*;
        match self {
            OnOwnStone | OnOtherStone | TakenButFlips => tr!(
                locale,
                "test that the square is empty, and ask again if not",
                "应当先判断该位置是否为空，不为空就重新输入"
            ),
            ClosedRoundEdge(_) => tr!(
                locale,
                "a line is followed over the edge of the board, so test the bounds at each step",
                "查找时越过了棋盘边界，每走一步都应当检查边界"
            ),
            PastList => tr!(
                locale,
                "test that the choice is in the list, and ask again if not",
                "应当先判断该选项是否在列表中，不在就重新输入"
            ),
            NothingToFlip | BesideOwnDisc | UnclosedLine | ClosedBeyondGap | OfferedButIllegal => {
                tr!(
                    locale,
                    "a move must flip at least one disc, or be asked for again",
                    "每步棋至少要翻转一枚棋子，否则应当重新输入"
                )
            }
            OffBoard(_) | Negative(_) | FarOffBoard(_) | OffBoardButWraps(..)
            | OffBoardButFlips(_) => tr!(
                locale,
                "test both bounds of the row and of the column before using them, and ask again",
                "使用行号和列号之前应当分别检查上下界，越界就重新输入"
            ),
            Junk(_) => tr!(
                locale,
                "test whether the read succeeded (scanf's result; ValueError in Python), throw the line away and ask again",
                "应当检查读取是否成功（scanf 的返回值；Python 的 ValueError），丢弃这一行再重新输入"
            ),
            OtherSeparator => tr!(
                locale,
                "only the first number was read, so test that both were (scanf gives 2)",
                "只读到了第一个数，应当检查两个数是否都读到了（scanf 返回 2）"
            ),
        }
    }
}

/// A program that reads the row and the column apart may take junk for the row, and go on to ask
/// for the column. So some recoveries give it a second line, of junk or the legal `second_half`.
fn typed_junk(junk: &str, separator: &str, second_half: &str, legal_line: &str) -> TypedMistake {
    let mut recoveries = vec![lines(&[junk, "", legal_line])];
    // Where a square is one word, only a lone letter can be taken for half of it.
    let may_be_half_a_square = !separator.is_empty() || junk.len() == 1;
    if may_be_half_a_square {
        recoveries.push(lines(&[junk, junk, legal_line]));
        recoveries.push(lines(&[junk, second_half, legal_line]));
        recoveries.push(lines(&[junk, "", junk, "", legal_line]));
    }
    TypedMistake { line: junk.to_owned(), recoveries, may_be_command: false }
}

/// Whether no square of the board is typed with this `first_half`.
fn is_off_board_first(first_half: &str, game: &TestGame) -> bool {
    let size = game.board.size();
    let mut indices = 0..i32::from(size);
    indices.all(|index| game.conventions.notation.halves(index, index, size)[0] != first_half)
}

fn lines(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

/// The row or column just past the edge that `step` points to. A step of 0 leaves `index` as it is.
fn past_edge(index: i32, step: i8, size: u8) -> i32 {
    match step {
        -1 => -1,
        0 => index,
        _ => i32::from(size),
    }
}

/// How the row or column is typed that lies one step off the board in this direction.
fn off_board_half(direction: Direction, conventions: &IoConventions) -> String {
    let size = conventions.size();
    if direction.down == 0 {
        conventions.notation.write_column(past_edge(0, direction.right, size))
    } else {
        conventions.notation.write_row(past_edge(0, direction.down, size), size)
    }
}

/// Whether `half`, which lies off the board, still looks like a row or a column, and not like junk.
fn is_coordinate(half: &str, conventions: &IoConventions) -> bool {
    let notation = &conventions.notation;
    // These characters come before `a` and `A`.
    let is_before_a = half.contains(['`', '@']);
    // A board numbered 1 to 9 and a to f has no `g`.
    let first_square = notation.halves(0, 0, conventions.size()).concat();
    let is_past_hex =
        half.contains(char::is_alphabetic) && !first_square.contains(char::is_alphabetic);
    // With no separator, `3-1` is not a 3 and a -1.
    let has_sign_inside = notation.separator().is_empty() && half.contains('-');
    // Where a square is two digits, `103` is no row 10.
    let is_two_digits =
        notation.separator().is_empty() && ["00", "11"].contains(&first_square.as_str());
    let has_digit_too_many = is_two_digits && half.len() > 1;
    !is_before_a && !is_past_hex && !has_sign_inside && !has_digit_too_many
}
