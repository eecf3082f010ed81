//! The Junqi program: the parts that it adds to the prompt.

use super::arranging::layout_commands;
use super::commands::add_commands;
use super::layout::Layout;
use super::layout_step::set_up;
use super::network::flags::network_flags;
use super::network::menu::menu_questions;
use super::network::seat::{NETWORK, Seat};
use super::options::flags;
use super::rules::Junqi;
use super::screen::{texts, view};
use super::study::{add_study_commands, read_notes, write_notes};
use super::turns::take_turns;
use super::variant::Variant;
use crate::basics::openings::Starts;
use crate::basics::{BySide, Game, History, Level, Locale, Say, Seed, Side, phrase, tr};
use crate::console::save::lines::{BadSave, SaveLines};
use crate::console::{
    CommandResult, Options, Program, SaveFormat, Scene, Session, Stop, announce_seed, begin_game,
};

/// You are red, on the coursework's board, against `hard`.
pub(crate) fn junqi_program() -> Program<Junqi> {
    let start = Junqi::new(Variant::default(), BySide([Layout::standard(); 2]));
    let options = Options::new(start, Side::Red, Level::Hard);
    let mut program = Program::with_levels(options, JunqiSaveFormat);
    program.game_name = phrase!("Junqi", "军棋");
    program.texts = texts;
    program.menu_questions = menu_questions;
    program.own_loop = Some(play_junqi);
    program.flags.extend(flags());
    program.flags.extend(network_flags());
    add_commands(&mut program.commands);
    add_study_commands(&mut program.commands);
    for spec in layout_commands() {
        if program.commands.find(spec).is_none() {
            program.commands.0.push(spec.unlisted().does(only_before_the_game));
        }
    }
    program
}

/// One game: the layout step, and then the turns.
fn play_junqi(session: &mut Session<Junqi>) -> Result<(), Stop> {
    if session.is_new {
        // Even two people may ask for a random layout.
        announce_seed(session);
        set_up(session)?;
    }
    if session.next.is_some() {
        return Ok(());
    }
    begin_game(session);
    take_turns(session)
}

fn only_before_the_game(session: &mut Session<Junqi>, _: &str) -> CommandResult {
    Err(tr!(
        session.locale(),
        "this command belongs to Junqi's layout step, before the first move",
        "这个命令只能在军棋开局前的布阵阶段使用"
    ))
}

/// A start is red's layout and green's, unless the game began from a position.
struct JunqiSaveFormat;

impl SaveFormat<Junqi> for JunqiSaveFormat {
    fn write_rows(&self, scene: &Scene<Junqi>) -> String {
        view(scene).rows()
    }

    fn read_rows(
        &self,
        rows: &str,
        turn: Side,
        options: &Options<Junqi>,
        locale: Locale,
    ) -> Result<Junqi, String> {
        Junqi::from_rows(options.start.variant(), rows, turn).map_err(|bad| bad.say(locale))
    }

    fn write_start(&self, start: &Junqi) -> String {
        match start.layouts() {
            Some(BySide([red, green])) => format!("{} {}", red.one_line(), green.one_line()),
            None => format!("{} {}", start.open_view(Side::Red).rows(), start.turn()),
        }
    }

    fn read_start(
        &self,
        [first, second]: [&str; 2],
        options: &Options<Junqi>,
        locale: Locale,
    ) -> Option<Result<Junqi, String>> {
        if let Some(turn) = Side::read(second).filter(|side| Junqi::SIDES.contains(side)) {
            return Some(self.read_rows(first, turn, options, locale));
        }
        Some(match (Layout::from_text(first), Layout::from_text(second)) {
            (Ok(red), Ok(green)) => Ok(Junqi::new(options.start.variant(), BySide([red, green]))),
            (Err(bad), _) | (_, Err(bad)) => Err(bad.say(locale)),
        })
    }

    /// The notes, and in the kept copy of a network game, the way back to the peer.
    fn write_own_lines(&self, session: &Session<Junqi>) -> Vec<String> {
        let mut lines = write_notes(session);
        if let Some(seat) = session.options.own.seat {
            lines.push(format!("{NETWORK} {seat}"));
        }
        lines
    }

    fn read_own_lines(
        &self,
        session: &mut Session<Junqi>,
        lines: &mut SaveLines,
        locale: Locale,
    ) -> Result<(), BadSave> {
        if let Some(seat) = lines.optional(NETWORK, Seat::read)? {
            session.options.own.seat = Some(seat);
            session.options.watched = seat.role.side();
        }
        read_notes(session, lines, locale)
    }
}

/// A match needs no opening moves: each start has new layouts.
pub(crate) fn deals(start: Junqi, seed: Seed) -> Starts<Junqi> {
    Box::new(
        (0..).map(move |nth| {
            History::new(Junqi::dealt(start.variant(), &mut seed.dice_for_setup(nth)))
        }),
    )
}
