//! Records as the console sees them, which does not know what game a history is of.

use std::any::Any;
use std::path::Path;

use super::games::read;
use super::record::{Assumed, CannotHold, Format, Record};
use super::writing::{Part, Written};
use super::{ggf, pgn, psq, sgf};
use crate::basics::file::{self, Contents};
use crate::basics::{Game, GameInfo, GameRecord, History, Locale, Say, Side, Square, tr};
use crate::console::{BadGame, Export, Games, Opened, Records, Setting};
use crate::gomoku::Gomoku;
use crate::reversi::Reversi;

pub(crate) const RECORDS: Records = Records { read: read_records, write: write_record };

/// The extensions of other programs' files that are not written here.
const NOT_WRITTEN: [&str; 11] =
    ["wtb", "rif", "xml", "obf", "csv", "tsv", "json", "jql", "lib", "pos", "rec"];

fn read_records<'a>(
    file: &'a Contents,
    present: Option<Setting>,
    locale: Locale,
) -> Games<'a, dyn Any> {
    let assumed = present.map(|present| Assumed::playing(present.start, present.numbering));
    // The board may be another than the present one, so squares are named as they are by default.
    let locale = Locale { language: locale.language, ..Locale::default() };
    Box::new(read(file, assumed.unwrap_or_default()).map(move |game| {
        let found = game.map_err(|bad| BadGame {
            cause: bad.say(locale),
            is_no_record: bad.cause.is_of_whole_file(),
        })?;
        let game: Box<dyn Any> = match found.record {
            Record::Reversi(history) => Box::new(game_record(history, found.variation, found.info)),
            Record::Gomoku(history) => Box::new(game_record(history, found.variation, found.info)),
        };
        Ok(Opened { game, warning: found.warning.map(|warning| warning.say(locale)) })
    }))
}

/// Puts together the parts of a game that has been read.
pub(super) fn game_record<G: Game<Move = Square>>(
    history: History<G>,
    variation: Option<Vec<Square>>,
    info: GameInfo,
) -> GameRecord<G> {
    let variation = variation.map(|moves| {
        let mut line = History::new(history.start().clone());
        line.play_all(&moves);
        line
    });
    GameRecord { history, variation, info }
}

/// Writes a `GameRecord` in the format that a file's name asks for, if it asks for one.
fn write_record(record: &dyn Any, path: &Path, locale: Locale) -> Result<Export, String> {
    let Some(format) = Format::of(path) else {
        return Ok(Export { text: None, note: own_format_note(record, path, locale) });
    };
    let mut notes = Vec::new();
    let written = if let Some(reversi) = record.downcast_ref::<GameRecord<Reversi>>() {
        notes.extend(edax_note(reversi, format, locale));
        write_reversi(reversi, format)
    } else if let Some(gomoku) = record.downcast_ref::<GameRecord<Gomoku>>() {
        write_gomoku(gomoku, format)
    } else {
        return Err(tr!(
            locale,
            "this format cannot hold Junqi; use .qipan",
            "这种格式不能保存军棋；请使用 .qipan"
        ));
    };
    let written = written.map_err(|cannot| cannot.say(locale))?;
    notes.extend(left_out_note(&written.left_out, format, locale));
    let note = (!notes.is_empty()).then(|| notes.join(&tr!(locale, "; ", "；")));
    Ok(Export { text: Some(written.text), note })
}

/// One game as the text of a file, which [`read`] turns back into the same game.
pub(super) fn write_reversi(
    record: &GameRecord<Reversi>,
    format: Format,
) -> Result<Written, CannotHold> {
    match format {
        Format::Pgn => pgn::write(record),
        Format::Ggf => Ok(ggf::write(record)),
        Format::Sgf => sgf::write_reversi(record),
        Format::Psq => Err(CannotHold::Reversi(format)),
    }
}

/// The same for Gomoku.
pub(super) fn write_gomoku(
    record: &GameRecord<Gomoku>,
    format: Format,
) -> Result<Written, CannotHold> {
    match format {
        Format::Sgf => Ok(sgf::write_gomoku(record)),
        Format::Psq => psq::write(record),
        Format::Pgn | Format::Ggf => Err(CannotHold::Gomoku(format)),
    }
}

fn left_out_note(left_out: &[Part], format: Format, locale: Locale) -> Option<String> {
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

fn own_format_note(record: &dyn Any, path: &Path, locale: Locale) -> Option<String> {
    let extension = file::extension(path);
    if !NOT_WRITTEN.contains(&extension.as_str()) {
        return None;
    }
    let advice = if record.is::<GameRecord<Reversi>>() {
        tr!(
            locale,
            "other programs read .pgn, .ggf or .sgf",
            "给其他程序用，请存为 .pgn、.ggf 或 .sgf"
        )
    } else if record.is::<GameRecord<Gomoku>>() {
        tr!(locale, "other programs read .sgf or .psq", "给其他程序用，请存为 .sgf 或 .psq")
    } else {
        tr!(locale, "a layout is saved with layout save", "要保存布局，请在布阵时使用 layout save")
    };
    Some(tr!(
        locale,
        "the file is in qipan's own format, since games are not written as .{extension}; {advice}",
        "对局不能写成 .{extension}，这个文件用的是 qipan 自己的存档格式；{advice}"
    ))
}
