//! The Reversi program: its options, and the parts that it adds to the prompt.

use super::rules::Reversi;
use super::screen::{manual, score};
use crate::basics::{
    Game, Humans, Level, Numbering, Phrase, Say, Side, capital, phrase, plain, tr,
};
use crate::console::{
    Command, Flag, Options, Program, Question, Scope, Session, Takes, Verb, play_flag,
    program_on_squares, set_humans, size_words, switch,
};

/// What the flag and the command `marks` both do.
const MARKS: Phrase =
    phrase!("mark legal squares and the discs just flipped", "标出可以落子的位置和刚翻转的棋子");

/// The coursework's: you are white and start, on 8×8, against the classic opponent.
pub(crate) fn reversi_program() -> Program<Reversi> {
    let options = Options::new(Reversi::new(Side::White), Side::White, Level::Classic);
    let mut program = program_on_squares(options, flags());
    program.commands.describe(
        "save",
        phrase!(
            "save the game (for other programs: .pgn .ggf)",
            "保存对局（给其他程序用：.pgn .ggf）"
        ),
    );
    program.commands.add_after("board", score_command());
    program.commands.add_after("score", marks_command());
    program.questions.push(Question {
        flag: "size",
        words: |session| size_words(session, &tr!(session.locale(), "4, 6, 8", "4、6、8")),
    });
    Program { game_name: phrase!("Reversi", "黑白棋"), manual, again, ..program }
}

/// As clubs play: black always starts, and you change colour each game.
pub(crate) fn for_clubs() -> Program<Reversi> {
    let mut program = reversi_program();
    program.options = Options::new(Reversi::new(Side::Black), Side::Black, Level::Classic);
    program.options.look.numbering = Numbering::Club;
    program.add_flag(play_flag());
    program.flags.retain(|flag| flag.name != "first");
    program.again = |options| {
        if let Humans::One(you) = options.humans {
            options.humans = Humans::One(!you);
        }
    };
    program
}

fn score_command() -> Command<Session<Reversi>> {
    Verb::new(&["score"], &["比分", "子数"])
        .help(phrase!("count the discs", "显示双方的子数"))
        .does(|session, _| {
            session.say(score(&session.scene()));
            Ok(())
        })
}

fn marks_command() -> Command<Session<Reversi>> {
    Verb::new(&["marks"], &["标示"])
        .takes(Takes::Optional, phrase!("on|off", "开|关"))
        .help(MARKS)
        .does(|session, word| {
            session.options.own.marks = match plain(word).as_str() {
                "" => !session.options.own.marks,
                "on" | "开" => true,
                "off" | "关" => false,
                _ => {
                    return Err(tr!(
                        session.locale(),
                        "marks takes on or off",
                        "“标示”后面应是“开”或“关”"
                    ));
                }
            };
            session.changed = true;
            Ok(())
        })
}

fn flags() -> Vec<Flag<Reversi>> {
    vec![
        // Against the computer you start; otherwise black does.
        Flag {
            set: |options, value| {
                let before = options.humans;
                set_humans(options, value)?;
                match options.humans {
                    same if same == before => {}
                    Humans::One(you) => let_start(options, you),
                    Humans::Both | Humans::Neither => let_start(options, Side::Black),
                }
                Ok(())
            },
            ..play_flag()
        },
        Flag {
            name: "size",
            value: "N",
            help: phrase!("The board's rows: 4, 6 or 8", "棋盘的行数：4、6 或 8"),
            scope: Scope::Rules,
            set: |options, value| {
                let start = Reversi::with_size(value.size()?, options.start.turn());
                options.start = start.map_err(|bad| bad.say(value.locale))?;
                Ok(())
            },
            get: |options| Some(options.start.board().size().to_string()),
        },
        Flag {
            name: "first",
            value: "COLOUR",
            help: phrase!("Who starts: white or black", "谁先走：white 或 black"),
            scope: Scope::Game,
            set: |options, value| {
                let first = value.one_of("white, black", Side::read)?;
                value.check_side::<Reversi>(first).map(|first| let_start(options, first))
            },
            get: |options| Some(options.start.turn().to_string()),
        },
        Flag {
            name: "marks",
            value: "",
            help: |locale| capital(&MARKS(locale)),
            scope: Scope::Habit,
            set: |options, value| value.on().map(|on| options.own.marks = on),
            get: |options| switch(options.own.marks),
        },
    ]
}

fn let_start(options: &mut Options<Reversi>, first: Side) {
    options.start = Reversi::start(options.start.board().size(), first);
}

/// Against the computer, the two of you take turns to start.
fn again(options: &mut Options<Reversi>) {
    if let Humans::One(_) = options.humans {
        let_start(options, !options.start.turn());
    }
}
