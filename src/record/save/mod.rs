//! qipan's own save format: one `key value` on each line. `../README.md` defines it.

mod games;
mod lines;
#[cfg(test)]
mod tests;

pub(crate) use games::{AnyIllegal, Saveable};
use lines::Lines;

use super::rows::BadRows;
use crate::Side;
use crate::dice::Seed;
use crate::game::BySide;
use crate::history::History;
use crate::junqi::{BoardKind, Junqi, Layout};
use crate::notation::Numbering;
use crate::settings::{BadSetting, Program, Settings, Style, Typed, Wishes, read_seconds};
use crate::sitting::{AnySitting, Sitting};
use crate::{Game, Level};

/// The version that is written. Every earlier one must still be read.
pub(crate) const VERSION: &str = "1";
/// Long games are wrapped, to stay readable.
const MOVES_ON_A_LINE: usize = 10;

/// Why a save cannot be read, and on which line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BadSave {
    pub line: usize,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    Version(String),
    UnknownKey(String),
    Repeated(String),
    Missing(&'static str),
    Value(&'static str, String),
    Setting(BadSetting),
    Start(BadRows),
    /// The move with this number, counted from 1, is illegal.
    Move(usize, AnyIllegal),
}

pub(crate) fn write<G: Saveable>(game: &Sitting<G>) -> String {
    let Sitting { settings, history, undone, passes } = game;
    let mut lines =
        vec![format!("qipan save {VERSION}"), format!("game {}", settings.program.name())];
    for (name, value) in settings.flags() {
        lines.push(value.map_or(name.to_owned(), |value| format!("{name} {value}")));
    }
    for side in Junqi::SIDES {
        lines.extend(settings.layouts[side].map(|layout| format!("{side} {}", layout.one_line())));
    }
    lines.push(format!("start {}", history.start().write_start()));
    for (key, moves) in [("moves", history.moves()), ("undone", undone)] {
        for some in moves.chunks(MOVES_ON_A_LINE) {
            lines.push(some.iter().fold(key.to_owned(), |line, made| format!("{line} {made}")));
        }
    }
    lines.extend((*passes > 0).then(|| format!("passes {passes}")));
    lines.extend(history.resigned.map(|side| format!("resigned {side}")));
    lines.join("\n") + "\nend\n"
}

/// A game from a match, saved so that both sides are typed for when it is loaded.
pub(crate) fn of_match<G: Saveable>(history: &History<G>) -> String {
    let settings = Settings { typed: Typed::Both, ..history.start().settings() };
    write(&Sitting::new(settings, history.clone()))
}

/// Whether `text` says that it is a save.
pub(super) fn is_save(text: &str) -> bool {
    lines::version(text).is_some()
}

pub(super) fn read(text: &str) -> Result<AnySitting, BadSave> {
    let mut lines = Lines::read(text)?;
    let settings = read_settings(&mut lines)?;
    Ok(match settings.program.rules() {
        Program::Reversi => AnySitting::Reversi(read_game(lines, settings)?),
        Program::Junqi => AnySitting::Junqi(read_game(lines, settings)?),
        _ => AnySitting::Gomoku(read_game(lines, settings)?),
    })
}

fn read_settings(lines: &mut Lines) -> Result<Settings, BadSave> {
    let layout = |text: &str| Layout::from_text(text).ok();
    let (line, program) = lines.required("game", Program::named)?;
    let wishes = Wishes {
        level: lines.optional("level", Level::named)?,
        time: lines.optional("time", read_seconds)?,
        typed: lines.optional("play", Typed::named)?,
        first: lines.optional("first", Side::named)?,
        seed: lines.optional("seed", number)?.map(Seed),
        size: lines.optional("size", number)?,
        zero_based: lines.switch("zero-based")?,
        style: lines.optional("style", Style::named)?,
        cursor: lines.switch("cursor")?,
        board: lines.optional("board", BoardKind::named)?,
        flying_bombs: lines.switch("flying-bombs")?,
        draw_after: lines.optional("draw-after", number)?,
        open: lines.switch("open")?,
        layouts: BySide([lines.optional("red", layout)?, lines.optional("green", layout)?]),
    };
    Settings::of(program).with(&wishes).map_err(|bad| BadSave { line, fault: Fault::Setting(bad) })
}

fn read_game<G: Saveable>(
    mut lines: Lines,
    settings: Settings,
) -> Result<Box<Sitting<G>>, BadSave> {
    let (line, start) = lines.required("start", |text| {
        let words: Vec<&str> = text.split_whitespace().collect();
        G::read_start(words.try_into().ok()?, &settings)
    })?;
    let mut history =
        History::new(start.map_err(|bad| BadSave { line, fault: Fault::Start(bad) })?);
    play_out(&mut history, &mut lines, "moves")?;
    let mut future = history.clone();
    play_out(&mut future, &mut lines, "undone")?;
    let undone = future.moves()[history.moves().len()..].to_vec();
    let passes = lines.optional("passes", number::<u8>)?.unwrap_or(0).into();
    history.resigned = lines
        .optional("resigned", |name| Side::named(name).filter(|side| G::SIDES.contains(side)))?;
    lines.finish()?;
    Ok(Box::new(Sitting { settings, history, undone, passes }))
}

/// Makes the moves on every line that has this key.
fn play_out<G: Saveable>(
    history: &mut History<G>,
    lines: &mut Lines,
    key: &'static str,
) -> Result<(), BadSave> {
    for (line, text) in lines.all(key) {
        let bad = |fault| BadSave { line, fault };
        let moves =
            G::read_moves(&text, Numbering::FromOne).map_err(|_| bad(Fault::Value(key, text)))?;
        for made in moves {
            let number = history.moves().len() + 1;
            history
                .play(made)
                .map_err(|illegal| bad(Fault::Move(number, G::any_illegal(illegal))))?;
        }
    }
    Ok(())
}

fn number<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}
