//! A session as the lines of a save, and back. `../save/README.md` defines the format.

use super::flag::{BadFlag, Given, Source};
use super::moves::split_turns;
use super::playable::{Playable, Scene};
use super::session::{AsPlayed, Session};
use crate::basics::{BySide, Ending, Game, GameInfo, History, Language, Locale, Numbering, Side};
use crate::save::autosave::LANGUAGE_KEY;
use crate::save::lines::{BadSave, FIRST_LINE, SaveFault, SaveLines};

/// Long games are wrapped, to stay readable.
const MOVES_ON_A_LINE: usize = 10;
/// The keys of a record's two players, its event and its date.
const INFO_KEYS: [&str; 4] = ["black-player", "white-player", "event", "date"];

pub(super) fn write_save<G: Playable>(session: &Session<G>) -> String {
    let Session { program, options, history, undone, passes, .. } = session;
    let mut lines = vec![format!("game {}", program.label.name)];
    let GameInfo { players: BySide([first, second]), event, date } = &session.info;
    for (key, text) in INFO_KEYS.into_iter().zip([first, second, event, date]) {
        if !text.is_empty() {
            lines.push(format!("{key} {text}"));
        }
    }
    for (name, text) in session.flags_of(options, |_| true).0 {
        lines.push(format!("{name} {}", text.to_string_lossy()).trim_end().to_owned());
    }
    if let Some(positions) = &program.positions {
        lines.push(format!("start {}", (positions.write_start)(history.start())));
    }
    let played = session.kept().map_or(&[][..], History::moves);
    for (key, moves) in [("moves", history.moves()), ("undone", undone), ("played", played)] {
        for some in moves.chunks(MOVES_ON_A_LINE) {
            lines.push(some.iter().fold(key.to_owned(), |line, made| format!("{line} {made}")));
        }
    }
    lines.extend((*passes > 0).then(|| format!("passes {passes}")));
    lines.extend(history.ended.map(|ending| match ending {
        Ending::Resigned(side) => format!("resigned {side}"),
        other => format!("ended {}", other.write()),
    }));
    let played_ended = session.kept().and_then(|played| played.ended);
    lines.extend(played_ended.map(|ending| format!("played-ended {}", ending.write())));
    lines.extend(session.waiting.then(|| "waiting".to_owned()));
    lines.extend(program.own_lines.iter().flat_map(|own| (own.write)(session)));
    format!("{FIRST_LINE}\n{}\nend\n", lines.join("\n"))
}

/// Turns a new session into the one that was saved.
pub(super) fn read_save<G: Playable>(
    session: &mut Session<G>,
    mut lines: SaveLines,
    locale: Locale,
) -> Result<(), BadSave> {
    for flag in &session.program.clone().flags {
        let Some((line, text)) = lines.once(flag.name, |text| Some(text.to_owned()))? else {
            continue;
        };
        let fault = match session.set_flags(&Given::one(flag.name, &text), Source::Save, locale) {
            Ok(()) => continue,
            Err(BadFlag::Unreadable(_)) => SaveFault::Value(flag.name, text),
            Err(BadFlag::Refused(cause)) => SaveFault::Refused(cause),
        };
        return Err(BadSave { line, fault });
    }
    session.replace(History::new(read_start(session, &mut lines, locale)?));
    let [first, second, event, date] = INFO_KEYS.map(|key| lines.text(key));
    session.info = GameInfo { players: BySide([first?, second?]), event: event?, date: date? };
    // Only `qipan resume` has a use for the language.
    lines.optional(LANGUAGE_KEY, Language::named)?;
    let start = session.history.clone();
    session.history = play_out(session, start.clone(), &mut lines, "moves", locale)?;
    let with_undone = play_out(session, session.history.clone(), &mut lines, "undone", locale)?;
    session.undone = with_undone.moves()[session.history.moves().len()..].to_vec();
    let mut history = play_out(session, start, &mut lines, "played", locale)?;
    history.ended = lines.optional("played-ended", |text| Ending::read(text, G::SIDES))?;
    let was_played = !history.moves().is_empty() || history.ended.is_some();
    session.played = was_played.then_some(AsPlayed { history, is_kept: true });
    session.waiting = lines.optional("waiting", |text| text.is_empty().then_some(()))?.is_some();
    session.passes = lines.optional("passes", |text| text.parse::<u8>().ok())?.unwrap_or(0).into();
    let resigned = lines.optional("resigned", own_side::<G>)?;
    resigned.into_iter().for_each(|side| session.give_up(side));
    if resigned.is_none() {
        let ended = lines.optional("ended", |text| Ending::read(text, G::SIDES))?;
        ended.into_iter().for_each(|ending| session.end(ending));
    }
    if let Some(own) = &session.program.clone().own_lines {
        (own.read)(session, &mut lines, locale)?;
    }
    lines.finish()
}

fn read_start<G: Playable>(
    session: &Session<G>,
    lines: &mut SaveLines,
    locale: Locale,
) -> Result<G, BadSave> {
    let options = &session.options;
    let Some(positions) = &session.program.positions else { return Ok(options.start.clone()) };
    let (line, start) = lines.required("start", |text| {
        let words: [&str; 2] = text.split_whitespace().collect::<Vec<_>>().try_into().ok()?;
        match own_side::<G>(words[1]) {
            Some(side) => Some((positions.read)(words[0], side, options, locale)),
            None => (positions.read_other_start)(words, options, locale),
        }
    })?;
    start.map_err(|cause| BadSave { line, fault: SaveFault::Refused(cause) })
}

/// Makes the moves on every line that has this key. A save writes squares in one way only.
fn play_out<G: Playable>(
    session: &Session<G>,
    mut history: History<G>,
    lines: &mut SaveLines,
    key: &'static str,
    locale: Locale,
) -> Result<History<G>, BadSave> {
    for (line, text) in lines.all(key) {
        let scene = Scene { history: &history, locale: Locale::default(), ..session.scene() };
        let turns = split_turns(&text, &scene);
        let unreadable = || BadSave { line, fault: SaveFault::Value(key, text.clone()) };
        for turn in turns.map_err(|_| unreadable())? {
            // A forced pass is never written, so this one was chosen.
            let made = turn.or(history.now().pass_move()).ok_or_else(unreadable)?;
            if let Err(illegal) = history.play(made) {
                let cause = (session.program.illegal)(
                    &illegal,
                    Locale { numbering: Numbering::FromOne, ..locale },
                );
                let number = history.moves().len() + 1;
                return Err(BadSave { line, fault: SaveFault::Move(number, cause) });
            }
        }
    }
    Ok(history)
}

fn own_side<G: Game>(name: &str) -> Option<Side> {
    Side::read(name).filter(|side| G::SIDES.contains(side))
}
