//! Records as the console sees them, which does not know what game a history is of.

use std::any::Any;
use std::path::Path;

use super::games::read;
use super::record::{Assumed, CannotHold, Format, Record};
use super::{ggf, pgn, psq, sgf};
use crate::basics::file::{self, Contents};
use crate::basics::{GameRecord, Locale, Say, Side, tr};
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
            Record::Reversi(history) => Box::new(GameRecord::from(history)),
            Record::Gomoku(history) => Box::new(GameRecord::from(history)),
        };
        Ok(Opened { game, warning: found.warning.map(|warning| warning.say(locale)) })
    }))
}

/// Writes a `History` in the format that a file's name asks for, if it asks for one.
fn write_record(history: &dyn Any, path: &Path, locale: Locale) -> Result<Export, String> {
    let reversi = history
        .downcast_ref::<GameRecord<Reversi>>()
        .map(|game| Record::Reversi(game.history.clone()));
    let gomoku = || {
        history
            .downcast_ref::<GameRecord<Gomoku>>()
            .map(|game| Record::Gomoku(game.history.clone()))
    };
    match (reversi.or_else(gomoku), Format::of(path)) {
        (Some(game), Some(format)) => {
            let text = write(&game, format).map_err(|cannot| cannot.say(locale))?;
            Ok(Export { text: Some(text), note: edax_note(&game, format, locale) })
        }
        (None, Some(_)) => Err(tr!(
            locale,
            "this format cannot hold Junqi; use .qipan",
            "这种格式不能保存军棋；请使用 .qipan"
        )),
        (game, None) => Ok(Export { text: None, note: own_format_note(game, path, locale) }),
    }
}

/// One game as the text of a file, which [`read`] turns back into the same game.
pub(super) fn write(game: &Record, format: Format) -> Result<String, CannotHold> {
    match (game, format) {
        (Record::Reversi(game), Format::Pgn) => pgn::write(game),
        (Record::Reversi(game), Format::Ggf) => Ok(ggf::write(game)),
        (Record::Reversi(game), Format::Sgf) => sgf::write_reversi(game),
        (Record::Reversi(_), Format::Psq) => Err(CannotHold::Reversi(format)),
        (Record::Gomoku(game), Format::Sgf) => Ok(sgf::write_gomoku(game)),
        (Record::Gomoku(game), Format::Psq) => psq::write(game),
        (Record::Gomoku(_), Format::Pgn | Format::Ggf) => Err(CannotHold::Gomoku(format)),
    }
}

/// Edax ignores the tag that gives an unusual start.
fn edax_note(game: &Record, format: Format, locale: Locale) -> Option<String> {
    let (Record::Reversi(game), Format::Pgn) = (game, format) else { return None };
    (*game.start() != Reversi::new(Side::Black)).then(|| {
        tr!(
            locale,
            "Edax reads PGN only if black starts from the usual position; for Edax, save as .ggf",
            "Edax 只能读取从标准开局起、黑方先行的 PGN；要给 Edax 使用，请另存为 .ggf"
        )
    })
}

fn own_format_note(game: Option<Record>, path: &Path, locale: Locale) -> Option<String> {
    let extension =
        Some(file::extension(path)).filter(|name| NOT_WRITTEN.contains(&name.as_str()))?;
    let advice = match game {
        Some(Record::Reversi(_)) => {
            tr!(
                locale,
                "other programs read .pgn, .ggf or .sgf",
                "给其他程序用，请存为 .pgn、.ggf 或 .sgf"
            )
        }
        Some(Record::Gomoku(_)) => {
            tr!(locale, "other programs read .sgf or .psq", "给其他程序用，请存为 .sgf 或 .psq")
        }
        None => tr!(
            locale,
            "a layout is saved with layout save",
            "要保存布局，请在布阵时使用 layout save"
        ),
    };
    Some(tr!(
        locale,
        "the file is in qipan's own format, since games are not written as .{extension}; {advice}",
        "对局不能写成 .{extension}，这个文件用的是 qipan 自己的存档格式；{advice}"
    ))
}
