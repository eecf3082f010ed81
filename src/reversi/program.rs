//! The Reversi program: its options, and the parts that it adds to the prompt.

use super::rules::Reversi;
use super::screen::manual;
use crate::basics::{Game, Humans, Level, Say, Side, phrase};
use crate::console::{Flag, Options, Program, Scope, play_flag, program_on_squares, set_humans};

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
    Program { game_name: phrase!("Reversi", "黑白棋"), manual, again, ..program }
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
            help: phrase!("Reversi has 4, 6 or 8 rows", "黑白棋的行数为 4、6 或 8"),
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
