//! The end of a game at a terminal: the game is kept, and one line says what the user might do next.

use super::commands::position::unusual_start;
use super::commands::undo::whole_record;
use super::game_result::{Contest, GameResult, WinsAndLosses};
use super::playable::Playable;
use super::save::finished::{FinishedFile, add_finished, finished_files};
use super::save::format::write_kept_save;
use super::session::Session;
use super::study::review::REVIEW;
use crate::basics::{GameInfo, History, Humans, Level, Locale, Outcome, Say, Side, tr};
use crate::system::text::escape;

/// After this many wins or losses in a row, another level is suggested.
const LONG_RUN: usize = 3;
/// A run is looked for among this many of the latest games, however many there are.
const GAMES_LOOKED_AT: usize = 100;

/// Keeps a game that has just ended, and prepares the line that follows its result.
pub(super) fn keep_if_finished<G: Playable>(session: &mut Session<G>) {
    let keeps_games = session.console.at_terminal() && session.catalogue.keeps_games;
    let can_be_reviewed = session.program.commands.find(REVIEW).is_some();
    // A game with secrets is not kept: over the network, it can end before it is known in full.
    if !keeps_games || !can_be_reviewed || G::HAS_SECRETS || !is_new_ending(session) {
        return;
    }
    let locale = session.locale();
    let Some(result) = game_result(session) else { return };
    let kept = add_finished(session.program.name.english, &write_kept_save(session), locale);
    note_ending(session);

    if result.is_scored {
        match result.contest {
            Contest::Friends => session.running_score.add(result.outcome, G::SIDES[0]),
            Contest::Network { you } => session.running_score.add(result.outcome, you),
            Contest::Level { .. } | Contest::Others(_) => {}
        }
    }
    session.closing_line = Some(match kept {
        Ok(path) => {
            // Another window may have finished a game meanwhile. That one is left out.
            let mut files = finished_files(locale).unwrap_or_default();
            if let Some(index) = files.iter().position(|file| file.path == path) {
                files.truncate(index + 1);
            }
            closing_line(session, &result, &files)
        }
        Err(cause) => tr!(
            locale,
            "This game cannot be kept for qipan history: {cause}",
            "这局棋无法存入对局记录：{cause}"
        ),
    });
}

/// Notes that the game has had a result, if it has. Neither `redo` nor `back` then ends it anew,
/// and an end that is reached after `undo` does not count in the score.
pub(super) fn note_ending<G: Playable>(session: &mut Session<G>) {
    for history in [session.history.clone(), whole_record(session).history] {
        if history.outcome().is_some() {
            session.endings_seen.push(history);
            session.is_unscored = true;
        }
    }
}

fn is_new_ending<G: Playable>(session: &Session<G>) -> bool {
    let now = &session.history;
    // A finished position that was only set up is no game.
    let was_played = !now.moves().is_empty() || now.ended.is_some();
    let is_same = |seen: &History<G>| seen.moves() == now.moves() && seen.ended == now.ended;
    now.outcome().is_some() && was_played && !session.endings_seen.iter().any(is_same)
}

/// How the game went, once it is over.
pub(super) fn game_result<G: Playable>(session: &Session<G>) -> Option<GameResult> {
    let outcome = session.history.outcome()?;
    let contest = contest(session);
    let is_scored = !session.is_unscored
        && !matches!(contest, Contest::Others(_))
        && session.info == GameInfo::default()
        && unusual_start(session, &session.options).is_none()
        && whole_record(session).variation.is_none();
    Some(GameResult {
        title: session.texts().title,
        contest,
        sides: G::SIDES,
        outcome,
        moves: session.history.moves().len(),
        is_scored,
    })
}

fn contest<G: Playable>(session: &Session<G>) -> Contest {
    let locale = session.locale();
    let level = session.options.computer.level;
    let names = session.player_names();
    if names.0.iter().any(|name| !name.is_empty()) {
        let [first, second] = G::SIDES.map(|side| match names[side].as_str() {
            "" => side.say(locale),
            name => escape(name),
        });
        return Contest::Others(format!("{first} - {second}"));
    }
    let is_network_game = session.peer.is_some() || session.was_played_online;
    match session.options.humans {
        Humans::One(you) if is_network_game => Contest::Network { you },
        Humans::One(you) => Contest::Level { you, level },
        Humans::Both => Contest::Friends,
        Humans::Neither => {
            Contest::Others(tr!(locale, "watched {}", "观战：{}", level.say(locale)))
        }
    }
}

/// The one line that follows the result. This game is the last of the `files`.
fn closing_line<G: Playable>(
    session: &Session<G>,
    result: &GameResult,
    files: &[FinishedFile],
) -> String {
    let locale = session.locale();
    let number = files.len();
    let kept = tr!(locale, "Kept: qipan history {number}", "已保存：qipan history {number}");
    match result.contest {
        Contest::Level { you, level } => {
            let offer = offer_of_review(result, you, locale).unwrap_or_default();
            let advice = advice_on_level(session, result, you, level, files);
            format!("{offer}{}", advice.unwrap_or(kept))
        }
        Contest::Friends => {
            let WinsAndLosses { won, lost, drawn } = session.running_score;
            let [first, second] = G::SIDES.map(|side| side.say(locale));
            tr!(
                locale,
                "Score so far: {first} {won}, {second} {lost}, drawn {drawn}. {kept}",
                "目前比分：{first}胜 {won} 局，{second}胜 {lost} 局，和 {drawn} 局。{kept}"
            )
        }
        Contest::Network { you } => {
            let rest = offer_of_review(result, you, locale).unwrap_or(kept);
            let score = session.running_score.say(locale);
            tr!(locale, "Score so far: {score}. {}", "目前战绩：{score}。{}", rest.trim_end())
        }
        Contest::Others(_) => kept,
    }
}

/// The review is offered to someone who has lost a game with moves in it.
fn offer_of_review(result: &GameResult, you: Side, locale: Locale) -> Option<String> {
    if result.outcome == Outcome::Win(!you) && result.moves > 0 {
        Some(tr!(locale, "Type review to see your mistakes. ", "输入“复盘”可以查看失误。"))
    } else {
        None
    }
}

/// Suggests another level after a run of wins or losses against this one.
fn advice_on_level<G: Playable>(
    session: &Session<G>,
    result: &GameResult,
    you: Side,
    level: Level,
    files: &[FinishedFile],
) -> Option<String> {
    let locale = session.locale();
    let Outcome::Win(winner) = result.outcome else { return None };
    let run = run_length(session, result, files);
    if !result.is_scored || run < LONG_RUN {
        return None;
    }
    let has_won = winner == you;
    let next = next_level(session.program.levels_by_strength, level, has_won)?.say(locale);
    Some(if has_won {
        tr!(
            locale,
            "{run} wins in a row: type level {next} for a stronger opponent.",
            "已连胜 {run} 局：输入“难度 {next}”换个更强的对手。"
        )
    } else {
        tr!(
            locale,
            "After {run} losses in a row, try level {next}.",
            "已连负 {run} 局，不妨输入“难度 {next}”。"
        )
    })
}

/// How many games in a row, up to the `latest`, have ended as that did against the same level.
/// Games on another board or between people do not break a run.
fn run_length<G: Playable>(
    session: &Session<G>,
    latest: &GameResult,
    files: &[FinishedFile],
) -> usize {
    let locale = session.locale();
    let mut length = 0;
    for file in files.iter().rev().take(GAMES_LOOKED_AT) {
        // `qipan history` reports a file that cannot be read.
        let Ok(game) = file.open(&session.catalogue, locale) else { continue };
        let Some(earlier) = game.result() else { continue };
        if !earlier.is_scored || earlier.title != latest.title {
            continue;
        }
        let Some(outcome) = level_and_score(&earlier) else { continue };
        if Some(outcome) != level_and_score(latest) {
            break;
        }
        length += 1;
    }
    length
}

/// The level that a game was played against, and the user's score from that one game.
fn level_and_score(result: &GameResult) -> Option<(Level, WinsAndLosses)> {
    let Contest::Level { you, level } = result.contest else { return None };
    let mut score = WinsAndLosses::default();
    score.add(result.outcome, you);
    Some((level, score))
}

/// The nearest level above or below `level`. `classic` and `hard` are never suggested, since they
/// stand between the even steps of the numbered levels.
fn next_level(by_strength: &[Level], level: Level, is_stronger: bool) -> Option<Level> {
    let place = by_strength.iter().position(|&known| known == level)?;
    let is_a_step = |other: &Level| !matches!(other, Level::Classic | Level::Hard);
    if is_stronger {
        by_strength[place + 1..].iter().copied().find(is_a_step)
    } else {
        by_strength[..place].iter().copied().rfind(is_a_step)
    }
}
