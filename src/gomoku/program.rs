//! The Gomoku program: its options, and what its presets change.

use super::rule::Rule;
use super::rules::Gomoku;
use super::screen::manual;
use crate::basics::{Humans, Level, Say, Side, phrase, plain};
use crate::console::{
    Flag, NO, Next, Obeyed, Options, Program, Scope, Session, YES, program_on_squares, type_move,
};

/// You are black and start, on a board of this size, against a level.
pub(crate) fn gomoku_program(size: u8, level: Level) -> Program<Gomoku> {
    let options = Options::new(Gomoku::start(size), Side::Black, level);
    let mut program = program_on_squares(options, flags());
    program.commands.describe(
        "save",
        phrase!(
            "save the game (for other programs: .sgf .psq)",
            "保存对局（给其他程序用：.sgf .psq）"
        ),
    );
    Program { game_name: phrase!("Gomoku", "五子棋"), manual, ..program }
}

/// Two people, called player 1 and player 2, with the arrow keys.
pub(crate) fn for_two(size: u8) -> Program<Gomoku> {
    let mut program = gomoku_program(size, Level::Classic);
    (program.options.humans, program.options.look.cursor) = (Humans::Both, true);
    Program { numbers_players: true, ..program }
}

fn flags() -> Vec<Flag<Gomoku>> {
    vec![
        Flag {
            name: "size",
            value: "N",
            help: phrase!("Gomoku has 5 to 26 rows", "五子棋的行数为 5 到 26"),
            scope: Scope::Rules,
            set: |options, value| {
                let start = Gomoku::new(value.size()?).map_err(|bad| bad.say(value.locale))?;
                options.start = start.under(options.start.rule());
                Ok(())
            },
            get: |options| Some(options.start.board().size().to_string()),
        },
        Flag {
            name: "rule",
            value: "RULE",
            help: phrase!(
                "freestyle (five or more), standard (exactly five) or renju",
                "freestyle（无禁手）、standard（恰好五子才算胜）或 renju（有禁手）"
            ),
            scope: Scope::Rules,
            set: |options, value| {
                let rule = value.one_of("freestyle, standard, renju", Rule::read)?;
                options.start = options.start.clone().under(rule);
                Ok(())
            },
            get: |options| Some(options.start.rule().to_string()),
        },
    ]
}

/// The 5×5 coursework has a menu before and after a game: 1 starts and 0 leaves.
/// Any other line is a move.
pub(crate) fn menu_or_move(session: &mut Session<Gomoku>, line: &str) -> Obeyed {
    let has_moved =
        || session.history.turns().iter().any(|&(side, _)| session.options.humans.includes(side));
    match (plain(line).as_str(), session.to_move()) {
        ("1", None) => return session.command(YES.id(), ""),
        ("0", None) => return session.command(NO.id(), ""),
        ("1", _) if !has_moved() => {}
        ("0", _) if !has_moved() => session.next = Some(Next::Back),
        _ => return type_move(session, line),
    }
    Ok(())
}
