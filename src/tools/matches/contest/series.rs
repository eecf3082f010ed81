//! `qipan match`: playing its games, and reporting on them.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::mem::discriminant;

use super::terms::ContestArgs;
use super::venue::Venue;
use crate::basics::Say;
use crate::console::Playable;
use crate::tools::failure::Failure;
use crate::tools::flags::both;
use crate::tools::matches::USUAL_GAMES;
use crate::tools::matches::referee::Seat;
use crate::tools::matches::tally::{Pace, Tally};
use crate::tools::status_line::StatusLine;

#[derive(clap::Args)]
pub(crate) struct MatchArgs {
    #[command(flatten)]
    pub terms: ContestArgs,
    #[arg(help = both(
        "The player whose results are counted: a level, simple:COMMAND, gtp:COMMAND or gomocup:COMMAND",
        "统计战绩的一方：难度名称、simple:命令、gtp:命令 或 gomocup:命令",
    ))]
    a: String,

    #[arg(help = both("Its opponent, named in the same way", "对手，写法同上"))]
    b: String,
}

/// Plays the match. Only what repeats from run to run goes to `out`.
pub(crate) fn play_match<G: Playable>(
    mut venue: Venue<G>,
    args: &MatchArgs,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let (locale, games) = (venue.conditions.locale, venue.games.unwrap_or(USUAL_GAMES));
    let entry = |name| venue.choices.read(name, locale).map_err(Failure::Usage);
    let inputs = venue.inputs([&entry(&args.a)?, &entry(&args.b)?]);
    let entrant = |name| venue.choices.entrant(name, locale).map_err(Failure::Usage);
    let (a, b) = (entrant(&args.a)?, entrant(&args.b)?);
    venue.make_folder(&inputs)?;
    let (mut tally, mut status) = (Tally::default(), StatusLine::default());
    let mut paces = [Seat::A, Seat::B].map(|seat| (seat, Pace::default()));
    let mut explained = HashSet::new();
    for round in venue.rounds().take(games) {
        status.show(&tally.progress(round.number, games, locale));
        let finished = venue.table.play(&round, [&a, &b], &venue.session.program.make_player);
        let finished = finished.map_err(Failure::Usage)?;
        status.wipe();

        // Leading zeros make the names sort in the order of play.
        let (played, digits) = (&finished.played, games.to_string().len());
        venue.save(&format!("{:0digits$}", round.number), &played.history, &mut status)?;
        tally.count(played);
        paces.iter_mut().for_each(|(seat, pace)| pace.count(played, *seat));
        if let Some(lost) = &played.forfeited {
            writeln!(out, "{}", lost.say(locale))?;
            // The evidence is long, so each player has it once for each kind of fault.
            let kind =
                (lost.seat as usize, discriminant(&lost.why), lost.why.fault().map(discriminant));
            if let Some(evidence) = venue.evidence(&finished).filter(|_| explained.insert(kind)) {
                writeln!(out, "{evidence}")?;
            }
            out.flush()?;
        }
    }
    if args.terms.times || io::stderr().is_terminal() {
        for (seat, pace) in paces {
            let _ = writeln!(io::stderr(), "{}", pace.line(&seat.to_string(), locale));
        }
    }
    Ok(writeln!(out, "{}", tally.say(locale))?)
}
