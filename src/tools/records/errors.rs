//! Why a record cannot be read, or not be believed.

use crate::basics::reading::{BadPosition, NotAMove};
use crate::basics::{BadRows, BadSize, Locale, Outcome, Say, Side, Square, on_line, tr, words};
use crate::system::text::escape;
use crate::{gomoku, reversi};

/// The line of a fault in a file that is not text.
pub(super) const NO_LINE: usize = 0;

/// A fault in a game. The caller adds the file's name and the game's number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BadRecord {
    /// The line of the fault, counted from 1, or [`NO_LINE`].
    pub line: usize,
    /// The move at fault, if one is. Counted from 1, and passes do not count.
    pub move_number: Option<usize>,
    pub cause: Cause,
}

/// What is wrong with a record. A `String` is the text at fault, as the file has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Empty,
    UnknownFormat,
    // Files that are known, and are something else.
    Save,
    Layout,
    Script,
    Offsets,
    Archive,
    NoGamesInWthor,
    /// Past [`LARGEST_JSON`].
    JsonTooBig,

    SaveAmongRecords,
    /// WTHOR's header gives a number of games that the file does not have.
    Count {
        stated: usize,
        found: usize,
    },
    /// Yixin's header gives a number of moves that the file does not have.
    MoveCount {
        stated: usize,
        found: usize,
    },
    /// A Renlib file stops within its main line.
    CutShort,
    /// The JSON parser's words.
    Json(String),
    /// The XML parser's words.
    Xml(String),
    UnclosedElement(String),
    NoMoveElement,
    /// Text that has no place where it stands.
    Unexpected(String),
    /// This opening bracket has no partner.
    Unclosed(char),
    /// A bracket has become part of a character, since the encoding was not the one guessed.
    LostBracket,
    /// Past [`DEEPEST_VARIATION`].
    TooDeep,
    /// Past [`LONGEST_MAIN_LINE`].
    TooLong,

    Chess,
    Go,
    /// A tag names a game, or a variant, that is not played here.
    OtherGame(String),
    NotASize(String),
    NotSquare(usize, usize),
    Size(BadSize),
    NotAPosition(String),
    Position(BadPosition),
    Rows(BadRows),
    /// A square that the board does not have.
    NotOnBoard(String),
    /// Pieces are added or removed after the first move.
    LateSetUp,

    NotAMove(String),
    /// A line of a list has squares in a sentence, so they may not be a game.
    AmongWords,
    /// The record gives a move to this side, and it is the other's turn.
    OutOfTurn(Side),
    /// This side passes, and has a move.
    NeedlessPass(Side),
    Reversi(reversi::Illegal),
    Gomoku(gomoku::Illegal),

    // Warnings: the game is read all the same.
    /// The stated result, and the real one.
    OtherWinner(String, Outcome),
    /// The stated result, and black's and white's discs.
    OtherScore(String, usize, usize),
    NotAResult(String),
    /// The stated rule, and the one that is used instead.
    OtherRule(String, gomoku::Rule),
    /// Moves follow the one on this forbidden point.
    PlayedOn(Square),

    // Games that are no use where they are wanted.
    NotReversi,
    NotGomoku,
    /// The size of an opening's board, and of the match's.
    OtherBoard(u8, u8),
    NoOpening,
    OpeningEnds,
    PassInOpening,
    NotOffsets,
    OffsetOffBoard,
}

impl Cause {
    /// Whether the file holds no game at all, rather than a game with a fault.
    pub fn is_of_whole_file(&self) -> bool {
        matches!(
            self,
            Cause::Empty
                | Cause::UnknownFormat
                | Cause::Save
                | Cause::Layout
                | Cause::Script
                | Cause::Offsets
                | Cause::Archive
                | Cause::NoGamesInWthor
                | Cause::JsonTooBig
                | Cause::NoOpening
        )
    }

    /// This fault, found on `line` and not in a move.
    pub fn at(self, line: usize) -> BadRecord {
        BadRecord { line, move_number: None, cause: self }
    }
}

impl From<NotAMove> for Cause {
    fn from(NotAMove(text): NotAMove) -> Cause {
        Cause::NotAMove(text)
    }
}

impl From<reversi::Illegal> for Cause {
    fn from(illegal: reversi::Illegal) -> Cause {
        Cause::Reversi(illegal)
    }
}

impl From<gomoku::Illegal> for Cause {
    fn from(illegal: gomoku::Illegal) -> Cause {
        Cause::Gomoku(illegal)
    }
}

impl Say for BadRecord {
    fn say(&self, locale: Locale) -> String {
        let cause = self.cause.say(locale);
        if self.cause.is_of_whole_file() {
            return cause;
        }
        match (self.move_number, self.line) {
            (None, NO_LINE) => cause,
            (None, line) => on_line(line, &cause, locale),
            (Some(number), NO_LINE) => {
                tr!(locale, "move {number}: {cause}", "第 {number} 手：{cause}")
            }
            (Some(number), line) => tr!(
                locale,
                "move {number} (line {line}): {cause}",
                "第 {number} 手（第 {line} 行）：{cause}"
            ),
        }
    }
}

words! { Cause, locale,
    Cause::Empty => ("the file is empty", "文件是空的"),
    Cause::UnknownFormat =>
        ("not a game record in a known format (a list of moves, PGN, GGF, SGF, PSQ, WTHOR, RenjuNet's XML, or a record of Renlib, Yixin, Piskvork, Othello Quest or China's contests); in a list of moves, start each line of other text with #",
         "不是可识别的棋谱格式（着法序列、PGN、GGF、SGF、PSQ、WTHOR、RenjuNet 的 XML，或 Renlib、弈心、Piskvork、Othello Quest、计算机博弈大赛的棋谱）；如果是着法序列，请在其他文字的行首加上 #"),
    Cause::Save =>
        ("it is a saved game; open it with --load or replay", "这是存档，请用 --load 或 replay 打开"),
    Cause::Layout =>
        ("it is a Junqi layout, not a game; use qipan junqi --red FILE, or --green",
         "这是军棋布局，不是棋谱；请用 qipan junqi --red 文件（或 --green）"),
    Cause::Script =>
        ("it is a script, not a game; run it with qipan test FILE",
         "这是脚本，不是棋谱；请用 qipan test 文件 来运行"),
    Cause::Offsets =>
        ("it holds Gomocup's openings; use qipan match gomoku A B --openings FILE",
         "这是 Gomocup 的开局库；请用 qipan match gomoku A B --openings 文件"),
    Cause::Archive => ("it is a compressed archive; unpack it first", "这是压缩包，请先解压"),
    Cause::NoGamesInWthor =>
        ("it is WTHOR's list of players, tournaments or puzzles; the games are in the .wtb files",
         "这是 WTHOR 的棋手表、赛事表或残局题；对局在 .wtb 文件里"),
    Cause::SaveAmongRecords =>
        ("a saved game starts here, and must be in a file of its own",
         "从这里开始是一份存档，存档必须单独放在一个文件里"),
    Cause::Count { stated, found } =>
        ("the file is cut short or damaged: its header counts {stated} games, and {found} are whole",
         "文件不完整或已损坏：文件头记有 {stated} 局，完整的有 {found} 局"),
    Cause::MoveCount { stated, found } =>
        ("the file is cut short or damaged: its header counts {stated} moves, and it has {found}",
         "文件不完整或已损坏：文件头记有 {stated} 手，实际有 {found} 手"),
    Cause::CutShort => ("the file is cut short within its main line", "文件不完整，主线没有结束"),
    Cause::JsonTooBig =>
        ("it is JSON, and larger than that format's limit of {} MiB",
         "这是 JSON 文件，超过了这种格式 {} MiB 的上限", LARGEST_JSON >> 20),
    Cause::Json(words) => ("the JSON is damaged: {}", "JSON 有误：{}", escape(&words)),
    Cause::LostBracket =>
        ("a closing bracket is missing, perhaps because the file's encoding was mistaken; save it as UTF-8",
         "缺少右括号，可能是文件的编码识别有误；请把文件另存为 UTF-8"),
    Cause::AmongWords =>
        ("this line has squares among its words, and is not a list of moves; if it is a remark, start it with #",
         "这一行的文字里夹有坐标，但不是着法序列；如果是注释，请在行首加上 #"),
    Cause::PassInOpening => ("an opening may not hold a pass", "开局里不能有停着"),
    Cause::Xml(words) => ("the XML is damaged: {}", "XML 有误：{}", escape(&words)),
    Cause::UnclosedElement(name) =>
        ("<{}> is never closed; the file may be cut short", "<{}> 没有结束标记，文件可能不完整", escape(&name)),
    Cause::NoMoveElement => ("the game has no <move>", "这局棋没有 <move>"),
    Cause::Unexpected(text) => ("{} does not belong here", "这里不应出现{}", locale.quote(&text)),
    Cause::Unclosed(bracket) => ("\"{bracket}\" is never closed", "\"{bracket}\" 缺少配对的右括号"),
    Cause::TooDeep =>
        ("variations are nested deeper than the limit of {DEEPEST_VARIATION}",
         "变化图的嵌套超过了 {DEEPEST_VARIATION} 层的上限"),
    Cause::TooLong =>
        ("the game has more moves and stones than the limit of {LONGEST_MAIN_LINE}",
         "这局棋的着法和摆子超过了 {LONGEST_MAIN_LINE} 项的上限"),
    Cause::Chess => ("this is a game of chess, not Reversi", "这是国际象棋棋谱，不是黑白棋"),
    Cause::Go => ("this is a game of Go, not Gomoku", "这是围棋棋谱，不是五子棋"),
    Cause::OtherGame(name) =>
        ("{} is a game or variant that qipan does not play", "不支持{}这种棋或规则", locale.quote(&name)),
    Cause::NotASize(text) => ("{} is not a board size", "{}不是棋盘大小", locale.quote(&text)),
    Cause::NotSquare(columns, rows) =>
        ("the board is {columns}x{rows}, and only square boards are played on",
         "棋盘是 {columns}x{rows}，但只支持正方形棋盘"),
    Cause::Size(size) => { size.say(locale) },
    Cause::NotAPosition(text) =>
        ("{} is not a start position", "{}不是有效的初始局面", locale.quote(&text)),
    Cause::Position(bad) => { bad.say(locale) },
    Cause::Rows(bad) => { bad.say(locale) },
    Cause::NotOnBoard(text) =>
        ("{} is not a square of the board", "{}不是棋盘上的位置", locale.quote(&text)),
    Cause::LateSetUp => ("pieces are set up after the first move", "第一手之后不能再摆子"),
    Cause::NotAMove(text) => ("{} is not a move", "{}不是着法", locale.quote(&text)),
    Cause::OutOfTurn(side) =>
        ("it is {}'s turn, not {}'s",
         "现在轮到{}，而不是{}", (!side).say(locale), side.say(locale)),
    Cause::NeedlessPass(side) =>
        ("{} has a move and may not pass", "{}有棋可下，不能跳过", side.say(locale)),
    Cause::Reversi(illegal) => { illegal.say(locale) },
    Cause::Gomoku(illegal) => { illegal.say(locale) },
    Cause::OtherWinner(stated, outcome) =>
        ("the result {} contradicts the game, whose outcome is: {}",
         "棋谱所记的结果{}与对局不符，实际为{}", locale.quote(&stated), outcome.say(locale)),
    Cause::OtherScore(stated, black, white) =>
        ("the result {} contradicts the moves, which give black {black}, white {white}",
         "棋谱所记的结果{}与着法不符，实际为黑方 {black} 子，白方 {white} 子", locale.quote(&stated)),
    Cause::NotAResult(text) =>
        ("{} is not a result, so the game is unfinished", "无法识别结果{}，这局棋按未下完处理", locale.quote(&text)),
    Cause::OtherRule(name, rule) =>
        ("the rule {} is not known, so the game is read as {}",
         "不支持规则{}，这局棋按{}规则读取", locale.quote(&name), rule.say(locale)),
    Cause::PlayedOn(square) =>
        ("the game was lost on the forbidden point {}, so the moves from here on are left out",
         "黑方下在禁手点 {} 已经告负，此后的着法不再读取", square.say(locale)),
    Cause::NotReversi => ("this is a game of Gomoku, not Reversi", "这是五子棋棋谱，不是黑白棋"),
    Cause::NotGomoku => ("this is a game of Reversi, not Gomoku", "这是黑白棋棋谱，不是五子棋"),
    Cause::OtherBoard(own, size) =>
        ("the opening is for {own}x{own}, and the match is on {size}x{size}; use --size {own}",
         "这个开局用的是 {own}x{own} 的棋盘，而比赛是 {size}x{size}；请加上 --size {own}"),
    Cause::NoOpening => ("it holds no opening", "文件里没有开局"),
    Cause::OpeningEnds => ("the opening ends the game", "这个开局走完时对局已经结束"),
    Cause::NotOffsets =>
        ("an opening looks like \"0,0, 1,-1, -2,0\" or \"h8i9\"", "开局应写成“0,0, 1,-1, -2,0”或“h8i9”的形式"),
    Cause::OffsetOffBoard => ("a move is off the board", "有一步棋超出棋盘"),
}

/// How deep variations may lie within one another.
pub(crate) const DEEPEST_VARIATION: usize = 10_000;

/// The most moves, set-up stones and settings on the main line of an SGF, GGF or PGN game.
pub(crate) const LONGEST_MAIN_LINE: usize = 10_000;

/// The most bytes of JSON. It is parsed whole, which takes far more memory than its text.
pub(crate) const LARGEST_JSON: usize = 2 << 20;
