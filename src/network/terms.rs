//! The terms of a game, which the host sets for both players: who plays which side, the rules,
//! the clock and the start position. They travel as `name=value`, joined by `|`.

use sha2::{Digest, Sha256};

use super::support::NetworkSupport;
use crate::basics::{History, Humans, Side, TimeControl, tr};
use crate::console::{FlagValues, Playable, Scope, Session, Source};

/// The terms of the game in `session`.
pub(super) fn write_terms<G: Playable>(
    session: &Session<G>,
    support: &dyn NetworkSupport<G>,
    host_side: Side,
) -> String {
    let mut terms = vec![format!("host={host_side}")];
    for (name, text) in session.flags_of(&session.options, |scope| scope == Scope::Rules).0 {
        terms.push(format!("{name}={}", text.to_string_lossy()));
    }
    if let Some(clock) = session.options.clock {
        terms.push(format!("clock={clock}"));
    }
    terms.push(format!("own={}", support.write_own_terms(&session.options)));
    terms.push(format!("start={}", write_start(session)));
    terms.join("|")
}

/// The start position. A game that cannot write one gives a hash of its board, so that two
/// programs that start differently at least find that out.
fn write_start<G: Playable>(session: &Session<G>) -> String {
    match &session.program.save_format {
        Some(_) if G::HAS_SECRETS => String::new(),
        Some(format) => format.write_start(session.history.start()),
        None => {
            // A new session has no colours and speaks English, so both ends draw the same text.
            let mut plain = Session::of(&session.program);
            plain.options.humans = Humans::Both;
            base16ct::lower::encode_string(&Sha256::digest(G::display(&plain.scene())))
        }
    }
}

/// Starts a guest's game on the host's terms, and gives the host's side. It gives `None` if this
/// program cannot play on them.
pub(super) fn take_terms<G: Playable>(
    session: &mut Session<G>,
    support: &dyn NetworkSupport<G>,
    terms: &str,
) -> Option<Side> {
    let locale = session.locale();
    let program = session.program.clone();
    let value_of =
        |name: &str| terms.split('|').find_map(|term| term.strip_prefix(name)?.strip_prefix('='));
    let host_side = Side::read(value_of("host")?).filter(|side| G::SIDES.contains(side))?;

    // The host sets the rules and nothing else: no flag that names a file or a program.
    let mut rules = FlagValues::default();
    for flag in &program.flags {
        if let (Scope::Rules, Some(text)) = (flag.info.scope, value_of(flag.info.name)) {
            rules.0.push((flag.info.name, text.into()));
        }
    }
    session.options.start = program.options.start.clone();
    session.set_flags(&rules, Source::Save, locale).ok()?;
    session.options.clock = value_of("clock").and_then(TimeControl::read);
    support.read_own_terms(&mut session.options, value_of("own")?);
    if let (Some(format), Some((rows, turn))) =
        (&program.save_format, value_of("start")?.split_once(' '))
    {
        session.options.start = format.read_start([rows, turn], &session.options, locale)?.ok()?;
    }
    session.replace(History::new(session.options.start.clone()));

    let is_same_game = write_terms(session, support, host_side) == terms;
    let is_possible = support.host_side().is_none_or(|side| side == host_side);
    if is_same_game && is_possible { Some(host_side) } else { None }
}

/// The board, the rules and the clock, in words.
pub(super) fn describe_terms<G: Playable>(
    session: &Session<G>,
    support: &dyn NetworkSupport<G>,
) -> String {
    let rules = support.describe_terms(session);
    match session.options.clock {
        Some(clock) => tr!(session.locale(), "{rules}, clock {clock}", "{rules}，用时 {clock}"),
        None => rules,
    }
}
