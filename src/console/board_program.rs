//! The flags, commands and words that all games on a square board share.

use super::board_game::BoardGame;
use super::commands::common::RECORD;
use super::flags::{BadFlag, FlagInfo, FlagValue, Scope, cannot_go_with, switch};
use super::options::{Flag, Options, time_flag};
use super::playable::{BadMove, Playable, Scene};
use super::program::plain_texts;
use super::screen::picture::Style;
use super::session::{GameTexts, Program, SaveFormat, Session};
use super::study::analyse::{ANALYSE, analyse};
use super::study::explain::{EXPLAIN, explain};
use super::study::hint::{HINT, hint_with_reason};
use super::study::review::{REVIEW, review};
use super::study::settings::{NUMBERS, NUMBERS_HELP, TIME, numbers, time};
use crate::basics::{
    BadSquare, Computer, Locale, Numbering, Player, Say, Side, Square, first_side, is_off_board,
    phrase, tr, write_rows,
};
use crate::system::text::capital;

/// The program of a board game, with the game's `own_flags` and those for the look of the board.
pub(crate) fn board_program<G: BoardGame>(
    options: Options<G>,
    own_flags: Vec<Flag<G>>,
) -> Program<G>
where
    Computer: Player<G>,
{
    let mut program = Program::with_levels(options, RowsAndSide);
    for flag in own_flags {
        program.add_flag(flag);
    }
    for flag in board_flags() {
        program.add_flag(flag);
    }
    program.commands.set_action(HINT, hint_with_reason);
    program.commands.add_after(RECORD, EXPLAIN.does(explain));
    program.commands.add_after(EXPLAIN, ANALYSE.does(analyse));
    program.commands.add_after(ANALYSE, REVIEW.does(review));
    program.commands.add_after(REVIEW, NUMBERS.does(numbers));
    program.commands.add_after(NUMBERS, TIME.does(time));
    program.picture = Some(G::picture);
    program
}

/// A board game's position is written as its rows and then the side to move.
struct RowsAndSide;

impl<G: BoardGame> SaveFormat<G> for RowsAndSide {
    fn write_rows(&self, scene: &Scene<G>) -> String {
        write_rows(scene.game().board(), G::PIECES)
    }

    fn read_rows(
        &self,
        rows: &str,
        turn: Side,
        options: &Options<G>,
        locale: Locale,
    ) -> Result<G, String> {
        options.start.with_rows(rows, turn, locale)
    }

    fn write_start(&self, start: &G) -> String {
        format!("{} {}", write_rows(start.board(), G::PIECES), first_side(start))
    }

    fn read_start(
        &self,
        [rows, side]: [&str; 2],
        options: &Options<G>,
        locale: Locale,
    ) -> Option<Result<G, String>> {
        let turn = Side::read(side).filter(|side| G::SIDES.contains(side))?;
        Some(self.read_rows(rows, turn, options, locale))
    }
}

fn board_flags<G: Playable>() -> Vec<Flag<G>> {
    vec![
        time_flag(),
        Flag {
            info: FlagInfo {
                name: "style",
                value: "STYLE",
                help: phrase!(
                    "The board: grid, compact or lines",
                    "棋盘样式：grid、compact 或 lines"
                ),
                scope: Scope::Display,
            },
            set: |options, value| {
                options.look.style = Some(value.one_of("grid, compact, lines", Style::read)?);
                Ok(())
            },
            get: |options| Some(options.look.style?.to_string()),
        },
        Flag {
            info: FlagInfo {
                name: "notation",
                value: "NAME",
                help: phrase!(
                    "How squares are written: classic (3e) or club (e3)",
                    "坐标写法：classic（3e），或比赛通用的 club（e3）"
                ),
                scope: Scope::Display,
            },
            set: set_notation,
            get: |options| match options.look.numbering {
                Numbering::FromOne => Some("classic".to_owned()),
                Numbering::FromZero => None,
                Numbering::Club | Numbering::ClubFromBottom(_) => Some("club".to_owned()),
            },
        },
        Flag {
            info: FlagInfo {
                name: "zero-based",
                value: "",
                help: phrase!("Number rows and columns from 0", "行号和列号都从 0 开始"),
                scope: Scope::Display,
            },
            set: |options, value| {
                value.check_switch()?;
                options.look.numbering = Numbering::FromZero;
                Ok(())
            },
            get: |options| switch(options.look.numbering == Numbering::FromZero),
        },
        Flag {
            info: FlagInfo {
                name: "cursor",
                value: "",
                help: phrase!("Choose squares with the arrow keys", "用方向键选择落子位置"),
                scope: Scope::Display,
            },
            set: |options, value| {
                value.check_switch()?;
                options.look.cursor = true;
                Ok(())
            },
            get: |options| switch(options.look.cursor),
        },
        Flag {
            info: FlagInfo {
                name: "numbers",
                value: "",
                help: |locale| capital(&NUMBERS_HELP(locale)),
                scope: Scope::Display,
            },
            set: |options, value| {
                value.check_switch()?;
                options.look.numbers = true;
                Ok(())
            },
            get: |options| switch(options.look.numbers),
        },
    ]
}

fn set_notation<G: Playable>(options: &mut Options<G>, value: &FlagValue) -> Result<(), BadFlag> {
    options.look.numbering = value.one_of("classic, club", |name| match name {
        "classic" => Some(Numbering::FromOne),
        "club" => Some(Numbering::Club),
        _ => None,
    })?;
    if options.look.numbering == Numbering::Club && value.other_flag("zero-based").is_some() {
        return Err(cannot_go_with("--notation club", "--zero-based", value.locale).into());
    }
    Ok(())
}

/// The texts of a board game, whose moves are typed like `example`.
pub(crate) fn board_game_texts<G: BoardGame>(session: &Session<G>, example: Square) -> GameTexts {
    let locale = session.locale();
    let Square { row, column } = example;
    let how_to_move = match locale.numbering {
        Numbering::FromOne => {
            let letter = Square::letter(column);
            let down = row + 1;
            let across = column + 1;
            tr!(
                locale,
                "Type a square as {example}, {letter}{down} or {down} {across} (row, column).",
                "输入坐标落子，例如 {example}、{letter}{down} 或 {down} {across}（先行后列）。"
            )
        }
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
    GameTexts {
        title: format!("{} {size}x{size}", (session.program.game_name)(locale)),
        how_to_move,
        example: example.say(locale),
        move_noun: tr!(locale, "square", "坐标"),
        ..plain_texts(session)
    }
}

/// Why some text that is no square of this board cannot be a move.
pub(crate) fn bad_square<G: BoardGame>(bad: BadSquare, scene: &Scene<G>) -> BadMove {
    let size = scene.game().board().size();
    let off_board = is_off_board(size, size, scene.locale);
    match bad {
        BadSquare::Unreadable => BadMove::Unreadable,
        BadSquare::OutOfRange => BadMove::Impossible(off_board),
        BadSquare::Zero => BadMove::Impossible(tr!(
            scene.locale,
            "{off_board}; to count from 0, use --zero-based",
            "{off_board}；要从 0 开始编号，请使用 --zero-based"
        )),
    }
}
