//! The folder of games that `--save` fills.

use std::fs;
use std::path::{Path, PathBuf};

use crate::basics::{Locale, Say, phrase, tr};
use crate::console::save::lines::is_save;
use crate::system::file::{self, FileKind, Inputs, Output, cannot_write, write_file};

const SAVED_GAME: FileKind =
    FileKind { name: phrase!("a saved game", "存档"), recognises: is_save };

pub(super) struct SavedGames {
    folder: PathBuf,
    /// Whether the user has been told that earlier games are being kept.
    has_told: bool,
    locale: Locale,
}

impl SavedGames {
    /// `--save` as an output, which must not replace any of the `inputs`.
    pub fn output(inputs: &Inputs, locale: Locale) -> Output<'_> {
        Output { flag: "--save", example: Some("games"), inputs, locale }
    }

    /// Checks the folder and makes it, before any time is spent on a game.
    pub fn new(folder: &Path, inputs: &Inputs, locale: Locale) -> Result<SavedGames, String> {
        let output = SavedGames::output(inputs, locale);
        output.check_folder(folder)?;
        let unusable = |error: std::io::Error| cannot_write(folder, &error.say(locale), locale);
        fs::create_dir_all(folder).map_err(unusable)?;
        // The flag itself was right, so a refusal of a file in the folder needs no example of it.
        let output = Output { example: None, ..output };
        for entry in fs::read_dir(folder).map_err(unusable)? {
            let entry = entry.map_err(unusable)?;
            let name = entry.file_name().to_string_lossy().to_lowercase();
            if name.starts_with("game-") && name.ends_with(".qipan") {
                output.check_file(&entry.path(), SAVED_GAME)?;
            }
        }
        Ok(SavedGames { folder: folder.to_owned(), has_told: false, locale })
    }

    /// Writes a save as `game-NAME.qipan`. A different game of that name is kept as a backup,
    /// and the first time that this happens, a notice for the user is returned.
    pub fn save(&mut self, name: &str, text: &str) -> Result<Option<String>, String> {
        let locale = self.locale;
        let path = self.folder.join(format!("game-{name}.qipan"));
        if file::has_contents(&path, text.as_bytes()) {
            return Ok(None);
        }
        let mut notice = None;
        if file::holds_something(&path) {
            file::check_writable(&path, locale)?;
            let kept = file::back_up(&path, locale)?;
            if !self.has_told {
                self.has_told = true;
                notice = Some(tr!(
                    locale,
                    "{kept}, and any other game that this run replaces is kept in the same way",
                    "{kept}，本次运行要替换的其他棋谱也会这样保留"
                ));
            }
        }
        write_file(&path, text.as_bytes(), locale)?;
        Ok(notice)
    }
}
