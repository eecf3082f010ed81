//! The Junqi program: the parts that it adds to the prompt.

use super::arranging::layout_verbs;
use super::commands::add_commands;
use super::layout::Layout;
use super::layout_step::{layout_script, set_up};
use super::network::flags::network_flags;
use super::network::menu::{ask_for_players, questions};
use super::network::seat::{NETWORK, Seat};
use super::options::flags;
use super::rules::Junqi;
use super::screen::{manual, view};
use super::study::{add_study_commands, read_notes, write_notes};
use super::turns::take_turns;
use super::variant::Variant;
use crate::arena::openings::Starts;
use crate::basics::{BySide, Game, History, Level, Locale, Say, Seed, Side, phrase};
use crate::console::{Options, OwnLines, Positions, Program, Session, SetUp};
use crate::save::lines::{BadSave, SaveLines};

/// You are red, on the coursework's board, against `hard`.
pub(crate) fn junqi_program() -> Program<Junqi> {
    let start = Junqi::new(Variant::default(), BySide([Layout::standard(); 2]));
    let positions = Positions {
        write: |scene| view(scene).rows(),
        read: |rows, turn, options, locale| {
            Junqi::from_rows(options.start.variant(), rows, turn).map_err(|bad| bad.say(locale))
        },
        write_start,
        read_other_start: read_layouts,
    };
    let mut program = Program::with_levels(Options::new(start, Side::Red, Level::Hard), positions);
    program.flags.extend(flags().into_iter().chain(network_flags()));
    add_commands(&mut program.commands);
    add_study_commands(&mut program.commands);
    Program {
        game_name: phrase!("Junqi", "军棋"),
        manual,
        own_lines: Some(OwnLines { write: write_own_lines, read: read_own_lines }),
        has_secrets: true,
        at_menu: ask_for_players,
        questions: questions(),
        set_up: Some(SetUp { run: set_up, verbs: layout_verbs, script: layout_script }),
        play: take_turns,
        ..program
    }
}

/// Red's layout and green's, unless the game began from a position.
fn write_start(start: &Junqi) -> String {
    match start.layouts() {
        Some(BySide([red, green])) => format!("{} {}", red.one_line(), green.one_line()),
        None => format!("{} {}", start.open_view(Side::Red).rows(), start.turn()),
    }
}

fn read_layouts(
    words: [&str; 2],
    options: &Options<Junqi>,
    locale: Locale,
) -> Option<Result<Junqi, String>> {
    let [red, green] = words.map(|word| Layout::from_text(word).map_err(|bad| bad.say(locale)));
    Some(red.and_then(|red| Ok(Junqi::new(options.start.variant(), BySide([red, green?])))))
}

/// The notes, and in the kept copy of a network game, the way back to the peer.
fn write_own_lines(session: &Session<Junqi>) -> Vec<String> {
    let seat = session.options.own.seat.map(|seat| format!("{NETWORK} {seat}"));
    write_notes(session).into_iter().chain(seat).collect()
}

fn read_own_lines(
    session: &mut Session<Junqi>,
    lines: &mut SaveLines,
    locale: Locale,
) -> Result<(), BadSave> {
    if let Some(seat) = lines.optional(NETWORK, Seat::read)? {
        (session.options.own.seat, session.options.watched) = (Some(seat), seat.role.side());
    }
    read_notes(session, lines, locale)
}

/// A match needs no opening moves: each start has new layouts.
pub(crate) fn deals(start: Junqi, seed: Seed) -> Starts<Junqi> {
    Box::new(
        (0..).map(move |nth| {
            History::new(Junqi::dealt(start.variant(), &mut seed.dice_for_setup(nth)))
        }),
    )
}
