//! The Reversi program: its options, and the parts that it adds to the prompt.

use super::rules::Reversi;
use super::screen::{score_line, texts};
use crate::basics::{Game, Humans, Level, Numbering, Phrase, Say, Side, phrase, tr};
use crate::console::{
    BOARD, BadFlag, CommandResult, CommandSpec, Flag, FlagInfo, FlagValue, FlagValues, Options,
    Program, Question, SAVE, Scope, Session, Stop, Takes, Wording, YES, ask_questions,
    board_program, colour_question, level_question, offer_middle_level, play_again, play_flag,
    read_on_or_off, set_humans, size_wording, switch,
};
use crate::system::text::capital;

/// The coursework's program: you are white and start, on 8×8, against the classic opponent.
pub(crate) fn reversi_program() -> Program<Reversi> {
    let options = Options::new(Reversi::new(Side::White), Side::White, Level::Classic);
    let mut program = board_program(options, flags());
    program.game_name = phrase!("Reversi", "黑白棋");
    program.texts = texts;
    program.menu_questions = menu_questions;
    program.commands.add_after(BOARD, SCORE.does(score));
    program.commands.add_after(SCORE, MARKS.does(marks));
    program.commands.set_action(YES, again_with_other_starter);
    program.commands.set_help(
        SAVE,
        phrase!(
            "save the game (for other programs: .pgn .ggf)",
            "保存对局（给其他程序用：.pgn .ggf）"
        ),
    );
    program
}

/// Reversi as clubs play it: black always starts, and you change colour each game.
pub(crate) fn othello_program() -> Program<Reversi> {
    let mut program = reversi_program();
    program.options = Options::new(Reversi::new(Side::Black), Side::Black, Level::Classic);
    program.options.look.numbering = Numbering::Club;
    // Neither `--play` nor `--first` changes who starts.
    program.add_flag(play_flag());
    program.flags.retain(|flag| flag.info.name != "first");
    program.commands.set_action(YES, again_with_other_colour);
    program.menu_questions = club_menu_questions;
    program
}

/// After "Play again?", you and the computer take turns to start.
fn again_with_other_starter(session: &mut Session<Reversi>, _: &str) -> CommandResult {
    play_again(session, "")?;
    if let Humans::One(_) = session.options.humans {
        let other = !session.options.start.turn();
        let_start(&mut session.options, other);
    }
    Ok(())
}

fn again_with_other_colour(session: &mut Session<Reversi>, _: &str) -> CommandResult {
    play_again(session, "")?;
    if let Humans::One(you) = session.options.humans {
        session.options.humans = Humans::One(!you);
    }
    Ok(())
}

fn let_start(options: &mut Options<Reversi>, first: Side) {
    options.start = Reversi::start(options.start.board().size(), first);
}

const SCORE: CommandSpec = CommandSpec::new(&["score"], &["比分", "子数"])
    .help(phrase!("count the discs", "显示双方的子数"));

fn score(session: &mut Session<Reversi>, _rest_of_line: &str) -> CommandResult {
    session.say(score_line(&session.scene()));
    Ok(())
}

/// What the command `marks` and the flag `--marks` both do.
const MARKS_HELP: Phrase =
    phrase!("mark legal squares and the discs just flipped", "标出可以落子的位置和刚翻转的棋子");

const MARKS: CommandSpec = CommandSpec::new(&["marks"], &["标示"])
    .takes(Takes::Optional, phrase!("on|off", "开|关"))
    .help(MARKS_HELP);

fn marks(session: &mut Session<Reversi>, word: &str) -> CommandResult {
    let Some(is_on) = read_on_or_off(word, session.options.own.marks) else {
        return Err(tr!(session.locale(), "marks takes on or off", "“标示”后面应是“开”或“关”"));
    };
    session.options.own.marks = is_on;
    session.needs_redraw = true;
    Ok(())
}

fn menu_questions(session: &mut Session<Reversi>, given: &FlagValues) -> Result<bool, Stop> {
    let size_question = Question { flag: "size", wording: ask_size };
    ask_questions(session, &[level_question(), colour_question(), size_question], given)
}

fn club_menu_questions(session: &mut Session<Reversi>, given: &FlagValues) -> Result<bool, Stop> {
    offer_middle_level(session, given);
    menu_questions(session, given)
}

fn ask_size(session: &Session<Reversi>) -> Option<Wording> {
    let locale = session.locale();
    let present = session.options.start.board().size();
    Some(size_wording(&tr!(locale, "4, 6, 8", "4、6、8"), present, locale))
}

fn flags() -> Vec<Flag<Reversi>> {
    vec![
        Flag { set: set_humans_and_starter, ..play_flag() },
        Flag {
            info: FlagInfo {
                name: "size",
                value: "N",
                help: phrase!("The board's rows: 4, 6 or 8", "棋盘的行数：4、6 或 8"),
                scope: Scope::Rules,
            },
            set: |options, value| {
                let start = Reversi::with_size(value.size()?, options.start.turn());
                options.start = start.map_err(|bad| bad.say(value.locale))?;
                Ok(())
            },
            get: |options| Some(options.start.board().size().to_string()),
        },
        Flag {
            info: FlagInfo {
                name: "first",
                value: "COLOUR",
                help: phrase!("Who starts: white or black", "谁先走：white 或 black"),
                scope: Scope::Game,
            },
            set: |options, value| {
                let first = value.one_of("white, black", Side::read)?;
                value.check_side::<Reversi>(first)?;
                let_start(options, first);
                Ok(())
            },
            get: |options| Some(options.start.turn().to_string()),
        },
        Flag {
            info: FlagInfo {
                name: "marks",
                value: "",
                help: |locale| capital(&MARKS_HELP(locale)),
                scope: Scope::Display,
            },
            set: |options, value| {
                value.check_switch()?;
                options.own.marks = true;
                Ok(())
            },
            get: |options| switch(options.own.marks),
        },
    ]
}

/// `--play` also decides who starts: you against the computer, and otherwise black.
fn set_humans_and_starter(
    options: &mut Options<Reversi>,
    value: &FlagValue,
) -> Result<(), BadFlag> {
    let before = options.humans;
    set_humans(options, value)?;
    if options.humans != before {
        match options.humans {
            Humans::One(you) => let_start(options, you),
            Humans::Both | Humans::Neither => let_start(options, Side::Black),
        }
    }
    Ok(())
}
