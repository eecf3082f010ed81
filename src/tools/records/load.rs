//! Records for the console's `load` and `save`.

use std::path::Path;

use super::games::read;
use super::record::{AnyHistory, Assumed, CannotHold, Format};
use super::referee::{ParseResult, ParsedGame};
use super::writing::{RecordPart, WrittenRecord};
use super::{ggf, pgn, psq, sgf};
use crate::basics::{Game, GameInfo, GameRecord, History, Locale, Say, Side, Square, tr};
use crate::console::{AnyGame, BadGame, Export, Games, Opened, Playable, Session};
use crate::gomoku::Gomoku;
use crate::junqi::rules::Junqi;
use crate::reversi::Reversi;
use crate::system::file::{self, Contents};

/// The extensions of other programs' files that are not written here.
const NOT_WRITTEN: [&str; 11] =
    ["wtb", "rif", "xml", "obf", "csv", "tsv", "json", "jql", "lib", "pos", "rec"];

/// The games in a file, ready for the prompt. Each takes the options of the session for its game.
pub(crate) fn open_records(
    file: &Contents,
    reversi: Session<Reversi>,
    gomoku: Session<Gomoku>,
    assumed: Assumed,
    locale: Locale,
) -> Games<'_> {
    // The board may be another than the present one, so squares are named as they are by default.
    let locale = Locale { language: locale.language, ..Locale::default() };
    Box::new(read(file, assumed).map(move |game| open_game(game, &reversi, &gomoku, locale)))
}

fn open_game(
    game: ParseResult,
    reversi: &Session<Reversi>,
    gomoku: &Session<Gomoku>,
    locale: Locale,
) -> Result<Opened, BadGame> {
    let ParsedGame { record, variation, info, warning, .. } = match game {
        Ok(game) => game,
        Err(bad) => {
            let is_no_record = bad.cause.is_of_whole_file();
            return Err(BadGame { cause: bad.say(locale), is_no_record });
        }
    };
    let game = match record {
        AnyHistory::Reversi(history) => open(reversi, game_record(history, variation, info))?,
        AnyHistory::Gomoku(history) => open(gomoku, game_record(history, variation, info))?,
    };
    Ok(Opened { game, warning: warning.map(|warning| warning.say(locale)) })
}

fn open<G: Playable>(
    like: &Session<G>,
    record: GameRecord<G>,
) -> Result<Box<dyn AnyGame>, BadGame> {
    match like.with_record(record) {
        Ok(session) => Ok(Box::new(session)),
        Err(bad) => Err(BadGame { cause: bad.into(), is_no_record: false }),
    }
}

/// Puts together the parts of a game that has been read.
pub(super) fn game_record<G: Game<Move = Square>>(
    history: History<G>,
    variation: Option<Vec<Square>>,
    info: GameInfo,
) -> GameRecord<G> {
    let Some(moves) = variation else { return GameRecord { history, variation: None, info } };
    let mut line = History::new(history.start().clone());
    line.play_all(&moves);
    GameRecord { history, variation: Some(line), info }
}

/// Writes a game of Reversi in the format that a file's name asks for, if it asks for one.
pub(crate) fn export_reversi(
    record: &GameRecord<Reversi>,
    path: &Path,
    locale: Locale,
) -> Result<Export, String> {
    let Some(format) = Format::of(path) else {
        let advice = tr!(
            locale,
            "other programs read .pgn, .ggf or .sgf",
            "给其他程序用，请存为 .pgn、.ggf 或 .sgf"
        );
        return Ok(in_own_format(path, &advice, locale));
    };
    let written = write_reversi(record, format).map_err(|cannot| cannot.say(locale))?;
    let mut notes = Vec::new();
    notes.extend(edax_note(record, format, locale));
    notes.extend(left_out_note(&written.left_out, format, locale));
    let note = if notes.is_empty() { None } else { Some(notes.join(&tr!(locale, "; ", "；"))) };
    Ok(Export { text: Some(written.text), note })
}

/// Writes a game of Gomoku in the format that a file's name asks for, if it asks for one.
pub(crate) fn export_gomoku(
    record: &GameRecord<Gomoku>,
    path: &Path,
    locale: Locale,
) -> Result<Export, String> {
    let Some(format) = Format::of(path) else {
        let advice =
            tr!(locale, "other programs read .sgf or .psq", "给其他程序用，请存为 .sgf 或 .psq");
        return Ok(in_own_format(path, &advice, locale));
    };
    let written = write_gomoku(record, format).map_err(|cannot| cannot.say(locale))?;
    let note = left_out_note(&written.left_out, format, locale);
    Ok(Export { text: Some(written.text), note })
}

/// No other program's format holds a game of Junqi.
pub(crate) fn export_junqi(
    _: &GameRecord<Junqi>,
    path: &Path,
    locale: Locale,
) -> Result<Export, String> {
    if Format::of(path).is_some() {
        return Err(tr!(
            locale,
            "this format cannot hold Junqi; use .qipan",
            "这种格式不能保存军棋；请使用 .qipan"
        ));
    }
    let advice =
        tr!(locale, "a layout is saved with layout save", "要保存布局，请在布阵时使用 layout save");
    Ok(in_own_format(path, &advice, locale))
}

/// A game of Reversi as the text of a file, which [`read`] turns back into the same game.
pub(super) fn write_reversi(
    record: &GameRecord<Reversi>,
    format: Format,
) -> Result<WrittenRecord, CannotHold> {
    match format {
        Format::Pgn => pgn::write(record),
        Format::Ggf => Ok(ggf::write(record)),
        Format::Sgf => sgf::write_reversi(record),
        Format::Psq => Err(CannotHold::Reversi(format)),
    }
}

/// A game of Gomoku as the text of a file.
pub(super) fn write_gomoku(
    record: &GameRecord<Gomoku>,
    format: Format,
) -> Result<WrittenRecord, CannotHold> {
    match format {
        Format::Sgf => Ok(sgf::write_gomoku(record)),
        Format::Psq => psq::write(record),
        Format::Pgn | Format::Ggf => Err(CannotHold::Gomoku(format)),
    }
}

fn left_out_note(left_out: &[RecordPart], format: Format, locale: Locale) -> Option<String> {
    if left_out.is_empty() {
        return None;
    }
    let parts: Vec<String> = left_out.iter().map(|part| part.say(locale)).collect();
    let parts = parts.join(&tr!(locale, ", ", "、"));
    Some(tr!(
        locale,
        "the game is written as played, but {format} cannot hold these, which are left out: {parts}",
        "对局已按实战保存，但 {format} 无法保存以下内容，已经略去：{parts}"
    ))
}

/// Edax ignores the tag that gives an unusual start, and takes a variation for more moves.
fn edax_note(record: &GameRecord<Reversi>, format: Format, locale: Locale) -> Option<String> {
    if format != Format::Pgn {
        None
    } else if *record.history.start() != Reversi::new(Side::Black) {
        Some(tr!(
            locale,
            "Edax reads PGN only if black starts from the usual position; for Edax, save as .ggf",
            "Edax 只能读取从标准开局起、黑方先行的 PGN；要给 Edax 使用，请另存为 .ggf"
        ))
    } else if record.variation.is_some() {
        Some(tr!(
            locale,
            "Edax cannot read a variation in PGN; for Edax, save as .ggf",
            "Edax 不能读取 PGN 里的变化；要给 Edax 使用，请另存为 .ggf"
        ))
    } else {
        None
    }
}

/// Asks for qipan's own format, with `advice` if the file's name suggests another.
fn in_own_format(path: &Path, advice: &str, locale: Locale) -> Export {
    let extension = file::extension(path);
    if !NOT_WRITTEN.contains(&extension.as_str()) {
        return Export::default();
    }
    let note = tr!(
        locale,
        "the file is in qipan's own format, since games are not written as .{extension}; {advice}",
        "对局不能写成 .{extension}，这个文件用的是 qipan 自己的存档格式；{advice}"
    );
    Export { text: None, note: Some(note) }
}
