//! What the games share in which a move puts a piece on a square of a [`Board`].

use super::analysis::analyse_command;
use super::chart::review_command;
use super::explain::{Explained, explain_command};
use super::flag::{BadFlag, Scope, Value, cannot_go_with, switch};
use super::options::{Flag, Options};
use super::picture::Picture;
use super::playable::{BadMove, Playable, Scene};
use super::program::plain_manual;
use super::questions::{colour_question, level_question};
use super::review::Judged;
use super::session::{Manual, Positions, Program, Session};
use crate::basics::{
    BadSquare, Board, BySide, Levels, Locale, Numbering, Say, Side, Square, first_side,
    is_off_board, phrase, tr, write_rows,
};

/// Such a game, with all that the console can do for it.
pub(crate) trait OnSquares:
    Playable<Move = Square> + Levels<Illegal: Say> + Explained + Judged
{
    /// The characters of black's and white's pieces.
    const PIECES: BySide<char>;

    fn board(&self) -> &Board;
    fn picture(scene: &Scene<Self>) -> Picture;
    /// The position with these rows, as `position` takes them, under the rules of this one.
    fn with_rows(&self, rows: &str, turn: Side, locale: Locale) -> Result<Self, String>;
}

/// The program of such a game. It has its `own` flags, and those for the look of the board.
pub(crate) fn program_on_squares<G: OnSquares>(
    options: Options<G>,
    own: Vec<Flag<G>>,
) -> Program<G> {
    let positions = Positions {
        write: |scene: &Scene<G>| write_rows(scene.game().board(), G::PIECES),
        read: |rows, turn, options, locale| options.start.with_rows(rows, turn, locale),
        write_start: |start| {
            format!("{} {}", write_rows(start.board(), G::PIECES), first_side(start))
        },
        read_other_start: |_, _, _| None,
    };
    let mut program = Program::with_levels(options, positions);
    own.into_iter().chain(flags()).for_each(|flag| program.add_flag(flag));
    program.commands.add_after("record", explain_command());
    program.commands.add_after("explain", analyse_command());
    program.commands.add_after("analyse", review_command());
    let questions = vec![level_question(), colour_question()];
    Program { picture: Some(G::picture), questions, ..program }
}

fn flags<G: Playable>() -> [Flag<G>; 5] {
    [
        Flag {
            name: "time",
            value: "SECONDS",
            help: phrase!("Let expert think by the clock", "“专家”难度每步思考的秒数"),
            scope: Scope::Machine,
            set: |options, value| value.seconds().map(|time| options.computer.time = Some(time)),
            get: |options| options.computer.time.map(|time| time.as_secs_f64().to_string()),
        },
        Flag {
            name: "style",
            value: "STYLE",
            help: phrase!("The board: grid, compact or lines", "棋盘样式：grid、compact 或 lines"),
            scope: Scope::Habit,
            set: |options, value| {
                options.look.style =
                    Some(value.one_of("grid, compact, lines", |name| name.parse().ok())?);
                Ok(())
            },
            get: |options| options.look.style.map(|style| style.to_string()),
        },
        Flag {
            name: "notation",
            value: "NAME",
            help: phrase!(
                "How squares are written: classic (3e) or club (e3)",
                "坐标写法：classic（3e），或比赛通用的 club（e3）"
            ),
            scope: Scope::Habit,
            set: set_notation,
            get: |options| match options.look.numbering {
                Numbering::FromOne => Some("classic".to_owned()),
                Numbering::FromZero => None,
                _ => Some("club".to_owned()),
            },
        },
        Flag {
            name: "zero-based",
            value: "",
            help: phrase!("Number rows and columns from 0", "行号和列号都从 0 开始"),
            scope: Scope::Habit,
            set: |options, value| value.on().map(|_| options.look.numbering = Numbering::FromZero),
            get: |options| switch(options.look.numbering == Numbering::FromZero),
        },
        Flag {
            name: "cursor",
            value: "",
            help: phrase!("Choose squares with the arrow keys", "用方向键选择落子位置"),
            scope: Scope::Habit,
            set: |options, value| value.on().map(|on| options.look.cursor = on),
            get: |options| switch(options.look.cursor),
        },
    ]
}

fn set_notation<G: Playable>(options: &mut Options<G>, value: &Value) -> Result<(), BadFlag> {
    options.look.numbering = value.one_of("classic, club", |name| match name {
        "classic" => Some(Numbering::FromOne),
        "club" => Some(Numbering::Club),
        _ => None,
    })?;
    if options.look.numbering == Numbering::Club && value.beside("zero-based").is_some() {
        return Err(cannot_go_with("--notation club", "--zero-based", value.locale).into());
    }
    Ok(())
}

/// The menu's question for the size of the board, which has these `sizes`.
pub(crate) fn size_words<G: OnSquares>(session: &Session<G>, sizes: &str) -> Option<[String; 2]> {
    let question = tr!(session.locale(), "Size ({sizes})", "棋盘大小（{sizes}）");
    Some([question, session.options.start.board().size().to_string()])
}

/// The manual of such a game, whose moves are typed like `example`.
pub(crate) fn manual_on_squares<G: OnSquares>(session: &Session<G>, example: Square) -> Manual {
    let (locale, Square { row, column }) = (session.locale(), example);
    let (letter, down, across) = (Square::letter(column), row + 1, column + 1);
    let how_to_move = match locale.numbering {
        Numbering::FromOne => tr!(
            locale,
            "Type a square as {example}, {letter}{down} or {down} {across} (row, column).",
            "输入坐标落子，例如 {example}、{letter}{down} 或 {down} {across}（先行后列）。"
        ),
        Numbering::FromZero => tr!(
            locale,
            "Type row and column, both from 0, as {row} {column} or {row},{column}.",
            "输入行号和列号落子（都从 0 开始），例如 {row} {column} 或 {row},{column}。"
        ),
        Numbering::Club | Numbering::ClubFromBottom(_) => tr!(
            locale,
            "Type a square as {}: the column's letter, then the row.",
            "输入坐标落子，例如 {}（先列后行）。",
            example.say(locale)
        ),
    };
    let size = session.history.now().board().size();
    Manual {
        title: format!("{} {size}x{size}", (session.program.game_name)(locale)),
        how_to_move,
        example: example.say(locale),
        move_noun: tr!(locale, "square", "坐标"),
        ..plain_manual(session)
    }
}

/// Why a square cannot be a move on this board.
pub(crate) fn bad_square<G: OnSquares>(bad: BadSquare, scene: &Scene<G>) -> BadMove {
    let (size, locale) = (scene.game().board().size(), scene.locale);
    let off = is_off_board(size, size, locale);
    match bad {
        BadSquare::Unreadable => BadMove::Unreadable,
        BadSquare::OutOfRange => BadMove::Impossible(off),
        BadSquare::Zero => BadMove::Impossible(tr!(
            locale,
            "{off}; to count from 0, use --zero-based",
            "{off}；要从 0 开始编号，请使用 --zero-based"
        )),
    }
}
