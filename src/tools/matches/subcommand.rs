//! `qipan match`: playing its games, and reporting on them.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::mem::discriminant;

use super::flags::MatchFlags;
use super::referee::{MatchPlayer, USUAL_GAMES};
use super::setup::MatchSetup;
use super::tally::{MoveTimes, Tally};
use crate::basics::Say;
use crate::console::Playable;
use crate::tools::failure::Failure;
use crate::tools::flags::both;
use crate::tools::status_line::StatusLine;

#[derive(clap::Args)]
pub(crate) struct MatchArgs {
    #[command(flatten)]
    pub flags: MatchFlags,

    #[arg(help = both(
        "The player whose results are counted: a level, a source, simple:COMMAND, gtp:COMMAND or gomocup:COMMAND",
        "统计战绩的一方：难度名称、源文件、simple:命令、gtp:命令 或 gomocup:命令",
    ))]
    a: String,

    #[arg(help = both("Its opponent, named in the same way", "对手，写法同上"))]
    b: String,
}

/// Plays the match. Only what repeats from run to run goes to `out`.
pub(crate) fn play_match<G: Playable>(
    mut setup: MatchSetup<G>,
    args: &MatchArgs,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let locale = setup.locale;
    let mut player_files = Vec::new();
    for name in [&args.a, &args.b] {
        player_files
            .extend(setup.players.read_or_source(name, locale).map_err(Failure::Usage)?.paths());
    }
    let a = setup.players.entrant(&args.a, locale).map_err(Failure::Usage)?;
    let b = setup.players.entrant(&args.b, locale).map_err(Failure::Usage)?;
    setup.make_save_folder(&setup.inputs(&player_files))?;

    let games = setup.games.unwrap_or(USUAL_GAMES);
    let mut tally = Tally::default();
    let mut times_of_a = MoveTimes::default();
    let mut times_of_b = MoveTimes::default();
    let mut explained_faults = HashSet::new();
    let mut status = StatusLine::default();
    for game in setup.schedule().take(games) {
        status.show(&tally.progress(game.number, games, locale));
        let make_player = &setup.session.program.make_player;
        let result = setup.runner.play(&game, [&a, &b], make_player).map_err(Failure::Usage)?;
        status.wipe();

        let played = &result.played;
        // Leading zeros make the names sort in the order of play.
        let digits = games.to_string().len();
        setup.save(&format!("{:0digits$}", game.number), &played.history, &mut status)?;
        tally.count(played);
        times_of_a.count(played, MatchPlayer::A);
        times_of_b.count(played, MatchPlayer::B);

        if let Some(lost) = &played.forfeited {
            writeln!(out, "{}", lost.say(locale))?;
            if let Some(evidence) = setup.evidence(&result) {
                // The evidence is long, so each player has it once for each kind of fault.
                // `discriminant` tells which variant of an enum a value is.
                let kind = (discriminant(&lost.why), lost.why.fault().map(discriminant));
                if explained_faults.insert((lost.player, kind)) {
                    writeln!(out, "{evidence}")?;
                }
            }
            out.flush()?;
        }
    }

    if args.flags.times || io::stderr().is_terminal() {
        let _ = writeln!(io::stderr(), "{}", times_of_a.line("A", locale));
        let _ = writeln!(io::stderr(), "{}", times_of_b.line("B", locale));
    }
    writeln!(out, "{}", tally.say(locale))?;
    Ok(())
}
