//! `save`, `load`, and the copy that lets a game survive its window.

use std::path::Path;

use super::{Obeyed, Seat, Table};
use crate::console::dialogue::Console;
use crate::console::games::Playable;
use crate::console::session::Next;
use crate::console::words::{Say, Voice, cannot_read, cannot_write, file_name, tr};
use crate::notation::Numbering;
use crate::record::{self, foreign::Format, save};
use crate::settings::{Program, Settings, Wishes};
use crate::sitting::{AnySitting, whichever};
use crate::{Level, file};

impl<G: Playable> Table<'_, '_, G> {
    /// Writes the game in the format that the file's extension asks for.
    pub(super) fn save(&mut self, path: &Path) -> Obeyed {
        let voice = self.console.voice;
        self.require_no_peers_secrets()?;
        let text = match (Format::of(path), G::foreign(&self.game.history)) {
            (None, _) => Ok(save::write(&self.game)),
            (Some(format), Some(game)) => {
                record::foreign::write(&game, format).map_err(|cannot| cannot.say(voice))
            }
            (Some(_), None) => Err(tr!(
                voice,
                "this format cannot hold Junqi; use .qipan",
                "这种格式不能保存军棋；请使用 .qipan"
            )),
        };
        let text = text.map_err(|cause| cannot_write(path, &cause, voice))?;
        if may_replace(&[path], self.console) {
            write_file(path, text.as_bytes(), voice)?;
            self.console.say(tr!(voice, "Saved {}", "已保存到 {}", file_name(path)));
        }
        Ok(())
    }

    pub(super) fn load(&mut self, path: &Path) -> Obeyed {
        self.require_no_peer()?;
        let mut loaded = load(path, None, Some(&self.game.settings), self.console)?;
        // This game stays kept for `resume`, unless it is the very one that was loaded.
        let same = whichever!(&loaded, loaded => save::write(loaded)) == save::write(&self.game);
        // The user's way of typing and seeing squares goes on, where the game has a use for it.
        let Settings { numbering, style, cursor, program, .. } = self.game.settings;
        let cursor = cursor && program != Program::Duel;
        let habits = Wishes {
            zero_based: numbering == Numbering::FromZero,
            style,
            cursor,
            ..Wishes::default()
        };
        if let Ok(settings) = loaded.settings().clone().with(&habits) {
            *loaded.settings_mut() = settings;
        }
        self.next = Some(Next::Continue(loaded, self.slot.take_if(|_| same)));
        Ok(())
    }

    /// A file would hold the peer's ranks.
    pub(super) fn require_no_peers_secrets(&self) -> Obeyed {
        if G::keeps_secrets(&self.scene()) { self.require_no_peer() } else { Ok(()) }
    }

    /// Brings the copy for `qipan resume` up to date before anything that takes time.
    pub(super) fn keep(&mut self) {
        let level = self.game.settings.computer.level;
        let at_once = self.seat_to_move() == Some(Seat::Computer)
            && matches!(level, Level::Easy | Level::Classic);
        let Some(slot) = self.slot.as_mut().filter(|_| !at_once) else { return };
        let history = &self.game.history;
        let typed = self.game.settings.typed;
        let only_the_computer_moved =
            history.moves().len() == usize::from(!typed.includes(history.start().turn()));
        let untouched = (history.moves().is_empty() || only_the_computer_moved)
            && self.game.undone.is_empty()
            && history.start().is_usual_start();
        if history.outcome().is_some() || untouched {
            slot.clear();
        } else if let Err(error) = slot.write(save::write(&self.game)) {
            let voice = self.console.voice;
            let cause = cannot_write(slot.path(), &error.say(voice), voice);
            self.console.say(tr!(
                voice,
                "This game cannot be kept for resume: {cause}",
                "这局棋无法自动保存：{cause}"
            ));
            self.slot = None;
        }
    }
}

/// Writes a whole file, or says why it cannot be written.
pub(crate) fn write_file(path: &Path, bytes: &[u8], voice: Voice) -> Result<(), String> {
    file::write(path, bytes).map_err(|error| cannot_write(path, &error.say(voice), voice))
}

/// Asks a person before any of these files is replaced.
pub(crate) fn may_replace(paths: &[&Path], console: &mut Console) -> bool {
    let voice = console.voice;
    let agreed = paths.iter().filter(|path| path.is_file()).all(|path| {
        console.confirm(tr!(
            voice,
            "{} exists. Replace it? (y/n) ",
            "{} 已经存在，要覆盖吗？（是/否）",
            file_name(path)
        ))
    });
    if !agreed {
        console.say(tr!(voice, "Nothing was saved.", "没有保存。"));
    }
    agreed
}

/// Opens game `number` of a file, or its first. Another program's record has no
/// settings of its own, and takes the `present` ones if they are for the same game.
pub(crate) fn load(
    path: &Path,
    number: Option<usize>,
    present: Option<&Settings>,
    console: &mut Console,
) -> Result<AnySitting, String> {
    let voice = console.voice;
    let fail = |cause: String| cannot_read(path, &cause, voice);
    let text = record::read_text(path).map_err(|error| fail(error.say(voice)))?;
    let mut games = record::read(&text, present);
    let game = games.nth(number.map_or(0, |number| number - 1));
    let game = game
        .ok_or_else(|| fail(no_such_game(number.unwrap_or(1), voice)))?
        .map_err(|bad| fail(bad.say(voice)))?;
    let name = file_name(path);
    console.say(if number.is_none() && games.next().is_some() {
        tr!(
            voice,
            "Loaded the first game of {name}; --load FILE --game N picks another",
            "已读取 {name} 中的第一局；用 --load 文件 --game N 可以选择别的对局"
        )
    } else {
        tr!(voice, "Loaded {name}", "已读取 {name}")
    });
    Ok(game)
}

pub(in crate::console) fn no_such_game(number: usize, voice: Voice) -> String {
    tr!(voice, "it has no game {number}", "文件里没有第 {number} 局")
}
