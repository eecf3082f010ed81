//! The arguments of `qipan learn` and `qipan puzzle`, and the session that each runs in.

use std::rc::Rc;

use super::attempt::set_practice_commands;
use super::exercise::{PUZZLE_LEVELS, Teachable};
use super::learn::{add_lesson_command, learn};
use super::puzzles::{set_new_puzzles, set_own_mistakes};
use crate::basics::{Locale, Seed};
use crate::console::{
    BadFlag, Catalogue, Console, FlagValue, FlagValues, Program, ProgramName, Session, optional,
};
use crate::gomoku::program::gomoku_program;
use crate::reversi::program::{othello_program, reversi_program};
use crate::tools::failure::{Failure, ending};
use crate::tools::flags::{Jobs, both, study_jobs_help};

#[derive(clap::Args)]
pub(crate) struct LearnArgs {
    #[command(flatten)]
    common: PracticeArgs,

    #[arg(value_name = "LESSON")]
    #[arg(help = both("The lesson's number (default: where you stopped)", "第几课（默认从上次停下的地方继续）"))]
    lesson: Option<String>,

    #[arg(long, conflicts_with = "lesson", help = both("List the lessons", "列出全部课程"))]
    list: bool,
}

#[derive(clap::Args)]
pub(crate) struct PuzzleArgs {
    #[command(flatten)]
    common: PracticeArgs,

    // These two have ids of their own, so that they are not taken for the games' flags.
    #[arg(long = "level", value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both("From 1 (the default) to 5; with --mine, the highest", "难度 1（默认）到 5；和 --mine 同用时是难度的上限"))]
    puzzle_level: Option<String>,

    #[arg(long = "seed", value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both("Fixes the puzzles (default: 0 if piped, else fresh)", "随机种子（默认 0；在终端里每次不同）"))]
    puzzle_seed: Option<String>,

    #[arg(long)]
    #[arg(help = both("Take them from the mistakes in your finished games", "用你下完的对局里的失误出题"))]
    mine: bool,
}

/// The arguments of both subcommands.
#[derive(clap::Args)]
#[command(mut_arg("jobs", |flag| flag.help(study_jobs_help())))]
struct PracticeArgs {
    #[arg(value_name = "reversi|othello|gomoku", help = both("The game", "游戏名称"))]
    game: String,

    #[arg(long, help = both("No boards", "不显示棋盘"))]
    quiet: bool,

    #[command(flatten)]
    jobs: Jobs,
}

/// Which of the two subcommands is run.
#[derive(Clone, Copy)]
pub(crate) enum Practice<'a> {
    Lessons(&'a LearnArgs),
    Puzzles(&'a PuzzleArgs),
}

/// Runs lessons or puzzles. `display` holds the games' flags for the look of the board.
pub(crate) fn run_practice(
    practice: Practice,
    display: &FlagValues,
    catalogue: &Catalogue,
    console: &mut Console,
) -> Result<(), Failure> {
    let (tool, common) = match practice {
        Practice::Lessons(args) => ("learn", &args.common),
        Practice::Puzzles(args) => ("puzzle", &args.common),
    };
    console.quiet |= common.quiet;
    console.jobs = common.jobs.given(console.locale)?;
    let name = game_name(tool, &common.game, catalogue, console.locale)?;
    match name.english {
        "reversi" => {
            run(Program { name, ..reversi_program() }, practice, display, catalogue, console)
        }
        "othello" => {
            run(Program { name, ..othello_program() }, practice, display, catalogue, console)
        }
        _ => run(Program { name, ..gomoku_program() }, practice, display, catalogue, console),
    }
}

/// The name of the program that the user has `typed`, if it has lessons and puzzles.
fn game_name(
    tool: &str,
    typed: &str,
    catalogue: &Catalogue,
    locale: Locale,
) -> Result<ProgramName, BadFlag> {
    const GAMES: [&str; 3] = ["reversi", "othello", "gomoku"];
    FlagValue::new(tool, typed, locale).one_of(&GAMES.join(", "), |word| {
        let name = catalogue.find(word)?.name();
        if GAMES.contains(&name.english) { Some(name) } else { None }
    })
}

fn run<G: Teachable>(
    mut program: Program<G>,
    practice: Practice,
    display: &FlagValues,
    catalogue: &Catalogue,
    console: &mut Console,
) -> Result<(), Failure> {
    set_practice_commands(&mut program);
    if let Practice::Lessons(_) = practice {
        add_lesson_command(&mut program);
    }
    // The session gets no catalogue, so nothing that is played in it is kept as a game.
    let mut session = Session::of(&Rc::new(program));
    catalogue.set(&mut session, display, console.locale).map_err(Failure::Usage)?;

    session.with_console(console, |session| match practice {
        Practice::Lessons(args) => learn(session, args.lesson.as_deref(), args.list),
        Practice::Puzzles(args) => puzzle(session, args, catalogue),
    })
}

fn puzzle<G: Teachable>(
    session: &mut Session<G>,
    args: &PuzzleArgs,
    catalogue: &Catalogue,
) -> Result<(), Failure> {
    let locale = session.locale();
    let level = optional("--level", &args.puzzle_level, locale, |it| it.number(PUZZLE_LEVELS))?;
    let seed = optional("--seed", &args.puzzle_seed, locale, FlagValue::seed)?;
    if args.mine {
        return set_own_mistakes(session, catalogue, level.unwrap_or(*PUZZLE_LEVELS.end()), seed);
    }
    let usual_seed = if session.console.at_terminal() { Seed::fresh() } else { Seed::default() };
    let level = level.unwrap_or(*PUZZLE_LEVELS.start());
    set_new_puzzles(session, level, seed.unwrap_or(usual_seed)).or_else(ending)
}
