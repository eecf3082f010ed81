//! The Gomoku programs: their options, and the parts that they add to the prompt.

use super::easy::play_with_start_menu;
use super::picture::forbidden_points;
use super::rules::{Gomoku, Rule};
use super::screen::texts;
use crate::basics::{Game, Humans, Level, Numbering, Say, Side, list_of, normalise, phrase, tr};
use crate::console::{
    CommandResult, Flag, FlagInfo, FlagValues, MOVES, Options, PASS, Program, Question, SAVE,
    Scope, Session, Stop, Style, Wording, ask_questions, board_program, colour_question,
    level_question, list_moves, offer_middle_level, size_wording,
};
use crate::system::text::columns;

/// The 20×20 coursework: you are black and start, against the classic opponent.
pub(crate) fn gomoku_program() -> Program<Gomoku> {
    against_computer(20, Level::Classic)
}

/// The coursework for two people, called player 1 and player 2, with the arrow keys.
pub(crate) fn duel_program() -> Program<Gomoku> {
    let mut program = against_computer(19, Level::Classic);
    program.options.humans = Humans::Both;
    program.options.look.cursor = true;
    program.options.own.numbers_players = true;
    program
}

/// The 5×5 coursework, which has a random mover and a menu of its own.
pub(crate) fn easy_program() -> Program<Gomoku> {
    let mut program = against_computer(5, Level::Easy);
    program.own_loop = Some(play_with_start_menu);
    program
}

/// Renju as clubs play it: on 15×15 and in their notation.
pub(crate) fn renju_program() -> Program<Gomoku> {
    let mut program = against_computer(15, Level::Classic);
    program.options.start = program.options.start.under(Rule::Renju);
    program.options.look.numbering = Numbering::Club;
    program.menu_questions = club_menu_questions;
    program.commands.set_help(
        PASS,
        phrase!("place no stone; two passes in a row draw", "停一着；双方连续停着为和棋"),
    );
    program
}

/// What the four programs share.
fn against_computer(size: u8, level: Level) -> Program<Gomoku> {
    let options = Options::new(Gomoku::start(size), Side::Black, level);
    let mut program = board_program(options, flags());
    program.game_name = phrase!("Gomoku", "五子棋");
    program.texts = texts;
    program.menu_questions = menu_questions;
    program.commands.set_action(MOVES, list_moves_in_short);
    program.commands.set_help(
        SAVE,
        phrase!(
            "save the game (for other programs: .sgf .psq)",
            "保存对局（给其他程序用：.sgf .psq）"
        ),
    );
    program
}

/// Hundreds of squares would push the board off a screen, so a person gets them with `moves all`.
fn list_moves_in_short(session: &mut Session<Gomoku>, argument: &str) -> CommandResult {
    const MOST_LISTED: usize = 60;
    if ["all", "全部"].contains(&normalise(argument).as_str()) {
        return list_moves(session, "");
    }
    let scene = session.scene();
    let count = scene.game().moves().len();
    let is_too_long = scene.at_terminal && count > MOST_LISTED;
    if !is_too_long || !session.is_persons_turn() || !argument.is_empty() {
        return list_moves(session, argument);
    }

    let locale = scene.locale;
    let forbidden = forbidden_points(&scene);
    let which = if forbidden.is_empty() || scene.game().turn() != Side::Black {
        tr!(locale, "any empty square", "任意空位")
    } else {
        tr!(locale, "any empty square but {}", "除 {} 以外的任意空位", scene.list(&forbidden))
    };
    session.say(tr!(
        locale,
        "Moves: {which} (moves all lists the {count})",
        "走法：{which}（“走法 全部”列出这 {count} 处）"
    ));
    Ok(())
}

fn menu_questions(session: &mut Session<Gomoku>, given: &FlagValues) -> Result<bool, Stop> {
    let questions = [
        level_question(),
        colour_question(),
        Question { flag: "size", wording: ask_size },
        Question { flag: "rule", wording: ask_rule },
        Question { flag: "style", wording: ask_style },
    ];
    ask_questions(session, &questions, given)
}

fn club_menu_questions(session: &mut Session<Gomoku>, given: &FlagValues) -> Result<bool, Stop> {
    offer_middle_level(session, given);
    menu_questions(session, given)
}

fn ask_size(session: &Session<Gomoku>) -> Option<Wording> {
    let locale = session.locale();
    let present = session.options.start.board().size();
    Some(size_wording(&tr!(locale, "5 to 26", "5 到 26"), present, locale))
}

fn ask_rule(session: &Session<Gomoku>) -> Option<Wording> {
    let locale = session.locale();
    Some(Wording {
        notes: String::new(),
        question: tr!(locale, "Rule ({})", "规则（{}）", list_of(&Rule::ALL, locale)),
        usual: session.options.start.rule().say(locale),
    })
}

fn ask_style(session: &Session<Gomoku>) -> Option<Wording> {
    let locale = session.locale();
    let size = session.options.start.board().size();
    let notes = [
        [Style::Grid.say(locale), tr!(locale, "x and o in boxes", "x 和 o 画在方格里")],
        [
            Style::Compact.say(locale),
            tr!(locale, "x and o, a line for each row", "x 和 o，每行棋盘只占一行"),
        ],
        [
            Style::Lines.say(locale),
            tr!(
                locale,
                "the original's ● ○ and ┼ on a blue ground",
                "原版的蓝底棋盘，用 ● ○ ┼ 画出"
            ),
        ],
    ];
    Some(Wording {
        notes: columns(&notes),
        question: tr!(locale, "Board ({})", "棋盘样式（{}）", list_of(&Style::ALL, locale)),
        usual: session.options.look.style_for(size).say(locale),
    })
}

fn flags() -> Vec<Flag<Gomoku>> {
    vec![
        Flag {
            info: FlagInfo {
                name: "size",
                value: "N",
                help: phrase!("The board's rows: 5 to 26", "棋盘的行数：5 到 26"),
                scope: Scope::Rules,
            },
            set: |options, value| {
                let start = Gomoku::new(value.size()?).map_err(|bad| bad.say(value.locale))?;
                options.start = start.under(options.start.rule());
                Ok(())
            },
            get: |options| Some(options.start.board().size().to_string()),
        },
        Flag {
            info: FlagInfo {
                name: "rule",
                value: "RULE",
                help: phrase!(
                    "What wins: freestyle, standard (exactly 5) or renju",
                    "freestyle（无禁手）、standard（恰好五子）或 renju"
                ),
                scope: Scope::Rules,
            },
            set: |options, value| {
                let rule = value.one_of("freestyle, standard, renju", Rule::read)?;
                options.start = options.start.clone().under(rule);
                Ok(())
            },
            get: |options| Some(options.start.rule().to_string()),
        },
    ]
}
