//! A session as the lines of a save, and back. The manual's page on saves defines the format.

use std::time::Duration;

use super::autosave::LANGUAGE_KEY;
use super::lines::{BadSave, SaveFault, SaveLines, join_lines};
use crate::basics::{BySide, Clock, Ending, GameInfo, History, Language, Locale, Numbering, Side};
use crate::console::commands::moves::split_at_passes;
use crate::console::flags::{BadFlag, FlagValues, Source};
use crate::console::playable::{Playable, Scene};
use crate::console::session::{AsPlayed, Session};

/// Long games are wrapped, to stay readable.
const MOVES_ON_A_LINE: usize = 10;
/// The keys of a record's two players, its event and its date.
const INFO_KEYS: [&str; 4] = ["black-player", "white-player", "event", "date"];
pub(super) const TIME_LEFT_KEY: &str = "time-left";

pub(crate) fn write_save<G: Playable>(session: &Session<G>) -> String {
    join_lines(&save_lines(session, &session.info))
}

/// The kept save of a network game, which ends with the lines of its `connection`.
pub(crate) fn write_network_save<G: Playable>(
    session: &Session<G>,
    connection: Vec<String>,
) -> String {
    let mut lines = save_lines(session, &session.info);
    if session.is_unscored {
        lines.push("unscored".to_owned());
    }
    lines.extend(connection);
    join_lines(&lines)
}

/// The save that qipan keeps by itself, which also has what `qipan history` must know.
pub(crate) fn write_kept_save<G: Playable>(session: &Session<G>) -> String {
    let mut info = session.info.clone();
    if session.to_move().is_none() {
        info.players = session.player_names();
    }
    let mut lines = save_lines(session, &info);
    if session.is_unscored {
        lines.push("unscored".to_owned());
    }
    if session.peer.is_some() {
        lines.push("played-online".to_owned());
    }
    join_lines(&lines)
}

fn save_lines<G: Playable>(session: &Session<G>, info: &GameInfo) -> Vec<String> {
    let program = &session.program;
    let mut lines = vec![format!("game {}", program.name.english)];

    let GameInfo { players: BySide([first, second]), event, date } = info;
    for (key, text) in INFO_KEYS.into_iter().zip([first, second, event, date]) {
        if !text.is_empty() {
            lines.push(format!("{key} {text}"));
        }
    }
    for (name, text) in session.flags_of(&session.options, |_| true).0 {
        lines.push(format!("{name} {}", text.to_string_lossy()).trim_end().to_owned());
    }
    if let Some(format) = &program.save_format {
        lines.push(format!("start {}", format.write_start(session.history.start())));
    }

    write_moves::<G>(&mut lines, "moves", session.history.moves());
    write_moves::<G>(&mut lines, "undone", &session.undone);
    if let Some(played) = session.left_by_goto() {
        write_moves::<G>(&mut lines, "played", played.moves());
    }
    if session.forced_passes > 0 {
        lines.push(format!("passes {}", session.forced_passes));
    }
    match session.history.ended {
        Some(Ending::Resigned(side)) => lines.push(format!("resigned {side}")),
        Some(ending) => lines.push(format!("ended {}", ending.write())),
        None => {}
    }
    if let Some(ending) = session.left_by_goto().and_then(|played| played.ended) {
        lines.push(format!("played-ended {}", ending.write()));
    }
    if session.options.clock.is_some() {
        lines.push(time_left_line(session.clock, G::SIDES));
    }
    if session.is_paused {
        lines.push("waiting".to_owned());
    }
    if let Some(format) = &program.save_format {
        lines.extend(format.write_own_lines(session));
    }
    lines
}

/// The line with each side's seconds, or with `off` in a game that goes on without its clock.
pub(super) fn time_left_line(clock: Option<Clock>, sides: [Side; 2]) -> String {
    let Some(clock) = clock else { return format!("{TIME_LEFT_KEY} off") };
    let [first, second] = sides.map(|side| clock.left(side).as_secs_f64());
    format!("{TIME_LEFT_KEY} {first:.3} {second:.3}")
}

fn write_moves<G: Playable>(lines: &mut Vec<String>, key: &str, moves: &[G::Move]) {
    for some_moves in moves.chunks(MOVES_ON_A_LINE) {
        let mut line = key.to_owned();
        for made in some_moves {
            line += &format!(" {made}");
        }
        lines.push(line);
    }
}

/// Turns a new session into the one that was saved.
pub(crate) fn read_save<G: Playable>(
    session: &mut Session<G>,
    mut lines: SaveLines,
    locale: Locale,
) -> Result<(), BadSave> {
    read_options(session, &mut lines, locale)?;
    let start = History::new(read_start(session, &mut lines, locale)?);
    session.replace(start.clone());

    let [first, second, event, date] = INFO_KEYS.map(|key| lines.text(key));
    session.info = GameInfo { players: BySide([first?, second?]), event: event?, date: date? };
    // Only `qipan resume` has a use for the language.
    lines.optional(LANGUAGE_KEY, Language::named)?;

    session.history = play_moves(session, start.clone(), &mut lines, "moves", locale)?;
    let with_undone = play_moves(session, session.history.clone(), &mut lines, "undone", locale)?;
    session.undone = with_undone.moves()[session.history.moves().len()..].to_vec();

    let read_ending = |text: &str| Ending::read(text, G::SIDES);
    let mut played = play_moves(session, start, &mut lines, "played", locale)?;
    played.ended = lines.optional("played-ended", read_ending)?;
    if !played.moves().is_empty() || played.ended.is_some() {
        session.as_played = Some(AsPlayed { history: played, left_by_goto: true });
    }

    session.is_paused = lines.switch("waiting")?;
    session.is_unscored = lines.switch("unscored")?;
    session.was_played_online = lines.switch("played-online")?;
    let passes = lines.optional("passes", |text| text.parse::<u8>().ok())?;
    session.forced_passes = usize::from(passes.unwrap_or(0));

    let read_side = |name: &str| Side::read(name).filter(|side| G::SIDES.contains(side));
    if let Some(side) = lines.optional("resigned", read_side)? {
        session.end(Ending::Resigned(side));
    } else if let Some(ending) = lines.optional("ended", read_ending)? {
        session.end(ending);
    }

    if let Some(full) = session.clock {
        let read = |text: &str| read_time_left(text, full, G::SIDES);
        session.clock = lines.optional(TIME_LEFT_KEY, read)?.unwrap_or(Some(full));
    }

    let program = session.program.clone();
    if let Some(format) = &program.save_format {
        format.read_own_lines(session, &mut lines, locale)?;
    }
    if let Some(network) = &program.network {
        (network.read_kept_lines)(session, &mut lines)?;
    }
    lines.finish()
}

/// Reads the value of a [`time_left_line`], as the game's clock or as its having none.
fn read_time_left(text: &str, mut clock: Clock, sides: [Side; 2]) -> Option<Option<Clock>> {
    /// More seconds than any game gathers.
    const MOST_SECONDS: f64 = 1e9;
    if text == "off" {
        return Some(None);
    }
    let (first, second) = text.split_once(' ')?;
    for (side, seconds) in sides.into_iter().zip([first, second]) {
        let seconds = seconds.parse().ok().filter(|&seconds| seconds <= MOST_SECONDS)?;
        clock.set(side, Duration::try_from_secs_f64(seconds).ok()?);
    }
    Some(Some(clock))
}

/// Sets the option of each line whose key is the name of a flag.
fn read_options<G: Playable>(
    session: &mut Session<G>,
    lines: &mut SaveLines,
    locale: Locale,
) -> Result<(), BadSave> {
    let program = session.program.clone();
    for flag in &program.flags {
        let name = flag.info.name;
        let Some((line, text)) = lines.once(name, |text| Some(text.to_owned()))? else { continue };
        let fault = match session.set_flags(&FlagValues::one(name, &text), Source::Save, locale) {
            Ok(()) => continue,
            Err(BadFlag::Unreadable(_)) => SaveFault::Value(name, text),
            Err(BadFlag::Refused(cause)) => SaveFault::Refused(cause),
        };
        return Err(BadSave { line, fault });
    }
    Ok(())
}

fn read_start<G: Playable>(
    session: &Session<G>,
    lines: &mut SaveLines,
    locale: Locale,
) -> Result<G, BadSave> {
    let options = &session.options;
    let Some(format) = &session.program.save_format else { return Ok(options.start.clone()) };
    let (line, start) = lines.required("start", |text| {
        let words: Vec<&str> = text.split_whitespace().collect();
        let [first, second] = words[..] else { return None };
        format.read_start([first, second], options, locale)
    })?;
    start.map_err(|cause| BadSave { line, fault: SaveFault::Refused(cause) })
}

/// Adds to `history` the moves on every line that has this key.
fn play_moves<G: Playable>(
    session: &Session<G>,
    mut history: History<G>,
    lines: &mut SaveLines,
    key: &'static str,
    locale: Locale,
) -> Result<History<G>, BadSave> {
    for (line, text) in lines.all(key) {
        let unreadable = || BadSave { line, fault: SaveFault::Value(key, text.clone()) };
        // A save writes squares in one way only, whatever the user's notation is.
        let scene = Scene { history: &history, locale: Locale::default(), ..session.scene() };
        let entries = split_at_passes(&text, &scene).map_err(|_| unreadable())?;
        for entry in entries {
            // A forced pass is never written, so a pass here was chosen.
            let made = entry.or(history.now().pass_move()).ok_or_else(unreadable)?;
            if let Err(illegal) = history.play(made) {
                let locale = Locale { numbering: Numbering::FromOne, ..locale };
                let cause = (session.program.illegal)(&illegal, locale);
                let number = history.moves().len() + 1;
                return Err(BadSave { line, fault: SaveFault::Move(number, cause) });
            }
        }
    }
    Ok(history)
}
