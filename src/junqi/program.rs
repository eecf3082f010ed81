//! Junqi's row in the table of programs: its flags, commands and loop, and its part of a save.

use super::commands::add_commands;
use super::layout::Layout;
use super::layout_step::get_layouts;
use super::menu::menu_questions;
use super::network::{JunqiSupport, protocol_flags};
use super::notes::tidy_note;
use super::options::flags;
use super::rules::Junqi;
use super::screen::{texts, view};
use super::turns::take_turns;
use super::variant::Variant;
use crate::basics::openings::Starts;
use crate::basics::{
    BySide, Game, History, Humans, Level, Locale, Say, Seed, Side, Square, phrase,
};
use crate::console::save::lines::{BadSave, SaveFault, SaveLines};
use crate::console::{
    Options, Program, SaveFormat, Scene, Session, Stop, announce_seed, begin_game, meet_peer,
    time_flag,
};
use crate::network::add_network;

/// You are red, on the coursework's board, against `hard`.
pub(crate) fn junqi_program() -> Program<Junqi> {
    let start = Junqi::new(Variant::default(), BySide([Layout::standard(); 2]));
    let options = Options::new(start, Side::Red, Level::Hard);
    let mut program = Program::with_levels(options, JunqiSaveFormat);
    program.game_name = phrase!("Junqi", "军棋");
    program.texts = texts;
    program.menu_questions = menu_questions;
    program.own_loop = Some(play_junqi);
    program.flags.push(time_flag());
    program.flags.extend(flags());
    program.flags.extend(protocol_flags());
    add_commands(&mut program.commands);
    add_network::<Junqi, JunqiSupport>(&mut program);
    program
}

/// One game: the layout step, the welcome, and then the turns.
fn play_junqi(session: &mut Session<Junqi>) -> Result<(), Stop> {
    if session.is_new {
        // Even two people may ask for a random layout, so the seed always matters.
        announce_seed(session);
        get_layouts(session)?;
    }
    meet_peer(session)?;
    if session.next.is_some() {
        return Ok(());
    }

    // A person who has just set up has seen the legend. Without it, the welcome fits above the
    // board in a small window.
    let has_set_up = session.is_new && session.options.humans != Humans::Neither;
    session.options.own.state.welcome_is_short = has_set_up && session.console.at_terminal();
    begin_game(session);
    session.options.own.state.welcome_is_short = false;
    take_turns(session)
}

/// In a save, the start is red's layout and green's, unless the game began from a position.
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
        match Side::read(second) {
            Some(turn) if Junqi::SIDES.contains(&turn) => {
                Some(self.read_rows(first, turn, options, locale))
            }
            _ => Some(read_layouts(first, second, options.start.variant(), locale)),
        }
    }

    /// A line for each note, with the square on which its piece started.
    fn write_own_lines(&self, session: &Session<Junqi>) -> Vec<String> {
        let state = &session.options.own.state;
        let mut lines = Vec::new();
        for (start, text) in &state.notes.by_start {
            lines.push(format!("{NOTE_KEY} {start} {text}"));
        }
        lines
    }

    fn read_own_lines(
        &self,
        session: &mut Session<Junqi>,
        lines: &mut SaveLines,
        locale: Locale,
    ) -> Result<(), BadSave> {
        for (line, value) in lines.all_as_written(NOTE_KEY) {
            read_note(session, value, locale).map_err(|fault| BadSave { line, fault })?;
        }
        Ok(())
    }
}

/// The first word of a note's line in a save.
const NOTE_KEY: &str = "note";

fn read_layouts(red: &str, green: &str, variant: Variant, locale: Locale) -> Result<Junqi, String> {
    let red = Layout::from_text(red).map_err(|bad| bad.say(locale))?;
    let green = Layout::from_text(green).map_err(|bad| bad.say(locale))?;
    Ok(Junqi::new(variant, BySide([red, green])))
}

fn read_note(session: &mut Session<Junqi>, value: &str, locale: Locale) -> Result<(), SaveFault> {
    let (square, text) = value.split_once(char::is_whitespace).unwrap_or((value, ""));
    let start = match square.parse::<Square>() {
        Ok(start) if session.history.start().at(start).is_some() => start,
        _ => return Err(SaveFault::Value(NOTE_KEY, value.to_owned())),
    };
    let text = tidy_note(text, locale).map_err(SaveFault::Refused)?;
    let notes = &mut session.options.own.state.notes.by_start;
    if notes.contains_key(&start) {
        return Err(SaveFault::Repeated(format!("{NOTE_KEY} {start}")));
    }
    notes.insert(start, text);
    Ok(())
}

/// The starts of a match's games. It needs no opening moves, since each start has new layouts.
pub(crate) fn deals(start: Junqi, seed: Seed) -> Starts<Junqi> {
    let variant = start.variant();
    let deal = move |number| History::new(Junqi::dealt(variant, &mut seed.dice_for_setup(number)));
    Box::new((0..).map(deal))
}
