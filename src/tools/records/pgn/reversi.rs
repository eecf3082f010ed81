//! Playing the Reversi in a game of PGN.

use super::fen::read_fen;
use super::game::{PgnGame, PgnWord};
use crate::basics::reading::{read_moves, without_blanks};
use crate::reversi::Reversi;
use crate::tools::records::errors::{BadRecord, Cause};
use crate::tools::records::referee::RecordReferee;
use crate::tools::records::result::StatedResult;

/// The values of a `Variant` or `GameType` tag that mean the usual rules.
const USUAL_VARIANTS: [&str; 6] = ["", "othello", "reversi", "standard", "normal", "fromposition"];

/// Usual Reversi from an opening that is drawn by lot.
const XOT: &str = "xot";

pub(super) fn play(game: &PgnGame) -> Result<RecordReferee<Reversi>, BadRecord> {
    let mut referee = start(game)?;
    let (before, after) = game.words.split_at(game.words_before_variation);
    play_words(before, &mut referee)?;
    // A variation replaces the move before it.
    let moves_before_variation = referee.history.moves().len().saturating_sub(1);
    play_words(after, &mut referee)?;
    refuse_numbers_for_moves(game, &referee)?;
    for result in game.results() {
        referee.take_result(
            result.line,
            result.text,
            StatedResult::read(result.text, game.reason()),
        );
    }
    referee.info = game.info();
    // A variation with a fault does not spoil the game.
    let mut branch = referee.branch(moves_before_variation);
    if play_words(&game.variation, &mut branch).is_ok() {
        referee.keep_variation(&branch);
    }
    Ok(referee)
}

/// The start position, unless the tags show that this is another game.
fn start(game: &PgnGame) -> Result<RecordReferee<Reversi>, BadRecord> {
    for name in ["variant", "gametype"] {
        let Some(variant) = game.tag(name) else { continue };
        if !is_usual(variant.text) {
            return Err(Cause::OtherGame(variant.text.to_owned()).at(variant.line));
        }
    }
    // ECO is the code of a chess opening, such as `A30`.
    if let Some(code) = game.tag("eco") {
        if code.text.contains(char::is_numeric) {
            return Err(Cause::Chess.at(code.line));
        }
    }
    let Some(fen) = game.tag("fen") else { return Ok(RecordReferee::for_usual_reversi()) };
    let start = read_fen(fen.text).map_err(|cause| cause.at(fen.line))?;
    Ok(RecordReferee::new(start))
}

fn is_usual(variant: &str) -> bool {
    let name = without_blanks(variant).replace(XOT, "");
    USUAL_VARIANTS.contains(&name.trim_matches(|c: char| c.is_ascii_punctuation()))
}

fn play_words(words: &[PgnWord], referee: &mut RecordReferee<Reversi>) -> Result<(), BadRecord> {
    for word in words {
        for entry in read_moves(word.text) {
            referee.take_move(word.line, None, entry)?;
        }
    }
    Ok(())
}

/// Draughts and mill write their moves as numbers, which would pass for move numbers and a score.
fn refuse_numbers_for_moves(
    game: &PgnGame,
    referee: &RecordReferee<Reversi>,
) -> Result<(), BadRecord> {
    let has_numbers = game.words.iter().any(|word| word.text.contains(char::is_numeric));
    if !referee.history.moves().is_empty() || !has_numbers {
        return Ok(());
    }
    for word in game.words.iter().chain(&game.result) {
        if word.text.ends_with(char::is_numeric) {
            return Err(Cause::NotAMove(word.text.to_owned()).at(word.line));
        }
    }
    Ok(())
}
