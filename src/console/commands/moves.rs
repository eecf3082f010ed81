//! The commands that list and enter moves: `moves`, `pass` and `play`.

use super::command::{CommandResult, CommandSpec, Takes};
use crate::basics::reading::{MoveList, MoveOrPass, NotAMove, read_moves};
use crate::basics::{Game, History, Say, game_over, normalise, phrase, tr};
use crate::console::playable::{BadMove, Playable, Scene};
use crate::console::session::Session;

/// An entry in a list of moves. `None` is a pass.
type ListEntry<G> = Option<<G as Game>::Move>;

pub(crate) const MOVES: CommandSpec = CommandSpec::new(&["moves"], &["走法", "着法"])
    .takes(Takes::Optional, phrase!("", ""))
    .help(phrase!("list the legal moves", "列出所有合法着法"));

pub(crate) fn list_moves<G: Playable>(session: &mut Session<G>, argument: &str) -> CommandResult {
    if !argument.is_empty() {
        return Err(MOVES.takes_nothing(argument, session.locale()));
    }
    let mut moves = Vec::new();
    if session.to_move().is_some() {
        session.require_my_turn()?;
        moves = session.history.now().moves();
    }
    print_moves(session, &moves);
    Ok(())
}

/// Prints the `Moves:` line.
pub(crate) fn print_moves<G: Playable>(session: &mut Session<G>, moves: &[G::Move]) {
    let moves = session.scene().list(moves);
    session.say(tr!(session.locale(), "Moves: {moves}", "走法：{moves}").trim_end());
}

pub(crate) const PASS: CommandSpec = CommandSpec::new(&["pass"], &["停着", "跳过", "弃权"]);

pub(super) fn pass<G: Playable>(session: &mut Session<G>, _: &str) -> CommandResult {
    let Some(chosen) = session.history.now().pass_move() else {
        return confirm_forced_pass(session);
    };
    session.require_my_turn()?;
    let side = session.history.now().turn();
    session.make_move(chosen)?;
    session.report_move(side, chosen);
    Ok(())
}

/// Forced passes are made without waiting, so a typed one only confirms that there was one.
fn confirm_forced_pass<G: Playable>(session: &mut Session<G>) -> CommandResult {
    if session.forced_passes > 0 {
        session.forced_passes -= 1;
        Ok(())
    } else if session.to_move().is_some() {
        Err(session.texts().no_pass)
    } else {
        Err(game_over(session.locale()))
    }
}

pub(crate) const PLAY: CommandSpec = CommandSpec::new(&["play"], &["连走", "摆棋"])
    .takes(Takes::Words, phrase!("MOVES", "着法…"))
    .help(phrase!(
        "enter moves for both sides, all or none",
        "替双方连走几步；有一步不合法就都不走"
    ));

/// Makes all the moves on a copy of the game, so that a bad one leaves the game as it was.
pub(super) fn play_moves<G: Playable>(session: &mut Session<G>, text: &str) -> CommandResult {
    let mut copy = trial_copy(session, session.history.clone());
    copy.forced_passes = session.forced_passes;
    let entries = read_list(&copy, text)?;
    if let Err(cause) = play_list(&mut copy, &entries) {
        return Err(other_side_starts(session, &entries).unwrap_or(cause));
    }

    session.forced_passes = copy.forced_passes;
    let moves_before = session.history.moves().len();
    if copy.history.moves().len() > moves_before {
        session.forget_choices_from(moves_before);
        session.undone.clear();
        session.history = copy.history;
        session.report(copy.news);
    }
    Ok(())
}

/// A game to try moves on, with the options and the language of `session`.
pub(super) fn trial_copy<G: Playable>(session: &Session<G>, history: History<G>) -> Session<G> {
    let mut copy = session.with_same_options();
    copy.console.locale = session.locale();
    copy.replace(history);
    copy
}

/// Makes moves and passes, and gathers what comes of them among the news.
pub(super) fn play_list<G: Playable>(
    copy: &mut Session<G>,
    entries: &[ListEntry<G>],
) -> CommandResult {
    for (index, &entry) in entries.iter().enumerate() {
        if let Err(cause) = play_entry(copy, entry) {
            let number = index + 1;
            return Err(tr!(
                copy.locale(),
                "nothing was played; move {number} of the list: {cause}",
                "一步也没有走；所列第 {number} 步：{cause}"
            ));
        }
    }
    Ok(())
}

fn play_entry<G: Playable>(copy: &mut Session<G>, entry: ListEntry<G>) -> CommandResult {
    if copy.history.ended.is_some() {
        return Err(game_over(copy.locale()));
    }
    // Where a side may choose to pass, the pass is a move like any other.
    let Some(chosen) = entry.or(copy.history.now().pass_move()) else {
        return confirm_forced_pass(copy);
    };
    copy.make_move(chosen)?;
    let consequences = copy.scene().consequences();
    copy.news.extend(consequences);
    Ok(())
}

/// The error for a list whose only fault is that the other side starts its game.
fn other_side_starts<G: Playable>(
    session: &Session<G>,
    entries: &[ListEntry<G>],
) -> Option<String> {
    let locale = session.locale();
    let start = session.history.start();
    let Some(&Some(first)) = entries.first() else { return None };
    let is_about_to_start = session.history.moves().is_empty() && session.to_move().is_some();
    if !is_about_to_start || start.moves().contains(&first) {
        return None;
    }

    let other = !start.turn();
    let format = session.program.save_format.as_ref()?;
    let written = format.write_start(start);
    let (rows, _) = written.split_once(' ')?;
    let other_start = format.read_rows(rows, other, &session.options, locale).ok()?;
    let mut copy = trial_copy(session, History::new(other_start));
    if play_list(&mut copy, entries).is_err() {
        return None;
    }

    let here = start.turn().say(locale);
    let there = other.say(locale);
    Some(tr!(
        locale,
        "nothing was played; {there} starts this list, but here {here} starts: use --play {other}",
        "一步也没有走；这串着法是{there}先走，而这局棋是{here}先走：请用 --play {other} 开局"
    ))
}

/// Why a line is not a list of moves.
enum BadList {
    /// This word is neither a move, a move number nor punctuation.
    Word(String),
    /// The game does not take the moves.
    Moves(BadMove),
}

/// Reads a whole line as a list of moves. The game is asked first, since its moves may be
/// anything. A line that it cannot read may be squares among move numbers and punctuation.
pub(crate) fn read_list<G: Playable>(
    session: &Session<G>,
    text: &str,
) -> Result<Vec<ListEntry<G>>, String> {
    let scene = session.scene();
    let mut line = normalise(text.trim());
    for name in PASS.names() {
        line = line.replace(name, "pass");
    }
    let list = without_label(&line);
    let entries = match split_at_passes(list, &scene) {
        Err(BadMove::Unreadable) => read_numbered_list(list, &scene),
        own_reading => own_reading.map_err(BadList::Moves),
    };

    let locale = scene.locale;
    let quoted = locale.quote(&line);
    match entries {
        Ok(entries) if !entries.is_empty() => Ok(entries),
        Err(BadList::Moves(BadMove::Impossible(why))) => {
            Err(tr!(locale, "{quoted} {why}", "{quoted}{why}"))
        }
        Err(BadList::Word(word)) if !word.is_empty() && word != line => Err(tr!(
            locale,
            "this is not a list of moves, since {} is no move; nothing was played",
            "这不是一串着法，因为{}不是着法；一步也没有走",
            locale.quote(&word)
        )),
        _ => Err(tr!(
            locale,
            "{quoted} is not a list of moves written like {}",
            "{quoted}不是一串 {} 这样的着法",
            session.texts().example
        )),
    }
}

/// Lets the game read its own moves, between the words `pass`.
pub(crate) fn split_at_passes<G: Playable>(
    list: &str,
    scene: &Scene<G>,
) -> Result<Vec<ListEntry<G>>, BadMove> {
    let mut entries = Vec::new();
    for (index, between_passes) in list.split("pass").enumerate() {
        if index > 0 {
            entries.push(None);
        }
        for made in G::read_moves(between_passes, scene)? {
            entries.push(Some(made));
        }
    }
    Ok(entries)
}

/// Reads a list such as `1. f5-d6 2. c3` with the reader that files use. Only the game knows how
/// its rows are numbered and how many squares make a move, so it is handed the squares as typed.
fn read_numbered_list<G: Playable>(
    text: &str,
    scene: &Scene<G>,
) -> Result<Vec<ListEntry<G>>, BadList> {
    let list = whole_line_as_list(text).map_err(|NotAMove(word)| BadList::Word(word))?;
    let mut words = Vec::new();
    let mut reader = list.read_moves();
    while let Some(Ok(entry)) = reader.next() {
        words.push(if entry == MoveOrPass::Pass { "pass" } else { reader.last_text });
    }
    split_at_passes(&words.join(" "), scene).map_err(BadList::Moves)
}

/// The list on a line, if nothing would be passed over that may have been meant as a move: a word,
/// a number that does not count the moves, or a last number that may be half of a square.
fn whole_line_as_list(text: &str) -> Result<MoveList<'_>, NotAMove> {
    for entry in read_moves(text) {
        entry?;
    }
    let last_word = text.split_whitespace().next_back().unwrap_or_default();
    let ends_in_number = last_word.parse::<u64>().is_ok();
    let list = match MoveList::find(text) {
        Some(list) if !ends_in_number => list,
        _ => return Err(NotAMove(last_word.to_owned())),
    };
    match list.stray_number() {
        Some(stray) => Err(stray),
        None => Ok(list),
    }
}

/// A line without a label such as `Record:`. A label has no digit, so it cannot hold a move.
pub(super) fn without_label(line: &str) -> &str {
    match line.split_once([':', '：']) {
        Some((label, rest)) if !label.contains(|c: char| c.is_numeric() || c == '/') => rest,
        _ => line,
    }
}
