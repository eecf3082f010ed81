//! The programs that a run can play, each seen without knowing which game it is.

use std::any::Any;
use std::path::Path;
use std::rc::Rc;

use super::dialogue::{Console, Stop};
use super::flag::{BadFlag, FlagWords, Given};
use super::records::{BadGame, Export, Games, Opened, Records, Setting};
use super::verb::Verb;
use crate::basics::file::Contents;
use crate::basics::{Locale, Phrase, Say, plain, tr};
use crate::save::autosave::Slot;
use crate::save::lines::{BadSave, SaveFault, SaveLines, is_save};

/// What a program is called.
#[derive(Clone, Copy)]
pub(crate) struct Label {
    /// Its name on the command line and in saves.
    pub name: &'static str,
    pub chinese: &'static str,
    /// Its line in the menu.
    pub about: Phrase,
    /// Whether it goes beyond the coursework, so that a piped menu does not list it.
    pub is_extra: bool,
}

impl Say for Label {
    fn say(&self, locale: Locale) -> String {
        let Label { name, chinese, .. } = self;
        tr!(locale, "{name}", "{chinese}")
    }
}

/// What to do after a game.
pub(crate) enum Next {
    /// The same program again.
    NewGame,
    /// Back to the menu if the run began there; otherwise leave.
    Back,
    /// To the menu, which keeps this game once it has been handed over.
    Menu(Option<Unfinished>),
    /// Another game, and the place where it is already kept for `resume`, if it is.
    Play(Box<dyn AnyGame>, Option<Slot>),
}

/// A game that can be resumed, and the place where it is kept, if it is.
pub(crate) type Unfinished = (Box<dyn AnyGame>, Option<Slot>);

/// A session of any game, new or under way.
pub(crate) trait AnyGame {
    fn label(&self) -> Label;
    /// The name of the game itself, which its presets share.
    fn game_name(&self, locale: Locale) -> String;
    fn verbs(&self) -> Vec<Verb>;
    fn flags(&self) -> Vec<FlagWords>;
    fn moves_played(&self) -> usize;
    /// One line by which to know it among the kept games.
    fn summary(&self, locale: Locale) -> String;
    /// The lines that give its players, event and date.
    fn info_lines(&self, locale: Locale) -> Vec<String>;
    fn save_text(&self) -> String;
    /// The game in the format that the file's name asks for.
    fn export(&self, path: &Path, records: &Records, locale: Locale) -> Result<Export, String>;
    /// What the game is and all that has happened in it, in order. The list of a game that has
    /// gone on starts with its earlier list.
    fn events(&self) -> Vec<String>;
    /// Makes the computer wait for `go`.
    fn pause(&mut self);
    fn setting(&self) -> Setting<'_>;

    /// Changes the options that are `given`.
    fn set(&mut self, given: &Given, locale: Locale) -> Result<(), BadFlag>;
    /// A new game with these options.
    fn fresh(&self) -> Box<dyn AnyGame>;
    /// A recorded game with these options, if `history` is a `History` of the same game.
    fn adopt(&self, history: &dyn Any) -> Option<Box<dyn AnyGame>>;
    /// The game in a save of this program.
    fn restore(&self, lines: SaveLines, locale: Locale) -> Result<Box<dyn AnyGame>, BadSave>;

    /// Asks a person who chose it from the menu for what was not `given`. `false` goes back.
    fn ask_at_menu(&mut self, console: &mut Console, given: &Given) -> Result<bool, Stop>;
    /// Plays this game and those that follow it, until something else is wanted.
    fn play(
        &mut self,
        console: &mut Console,
        catalogue: &Catalogue,
        slot: Option<Slot>,
    ) -> Result<Next, Stop>;
    /// Shows the game move by move, under `name`.
    fn replay(
        &mut self,
        console: &mut Console,
        catalogue: &Catalogue,
        name: &str,
        review: bool,
    ) -> Result<(), Stop>;
}

/// The table of programs, and the little else that only its maker can know.
#[derive(Clone)]
pub(crate) struct Catalogue {
    /// In the order of the menu. Each is a new game with its usual options.
    pub programs: Rc<[Box<dyn AnyGame>]>,
    pub records: Records,
    /// Says where a command, or a flag such as `--host`, does work, for a game that lacks it.
    pub elsewhere: fn(id: &str, name: &str, Locale) -> Option<String>,
    /// Whether unfinished games are kept for `resume`.
    pub resumes: bool,
}

impl Default for Catalogue {
    fn default() -> Catalogue {
        Catalogue {
            programs: Rc::new([]),
            records: Records::default(),
            elsewhere: |_, _, _| None,
            resumes: false,
        }
    }
}

impl Catalogue {
    /// The program with this English or Chinese name.
    pub fn find(&self, name: &str) -> Option<&dyn AnyGame> {
        let name = plain(name);
        let is_called = |label: Label| plain(label.name) == name || label.chinese == name;
        self.programs.iter().map(Box::as_ref).find(|program| is_called(program.label()))
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.programs.iter().map(|program| program.label().name).collect()
    }

    /// The commands of all the programs. A line that names one is never taken for a move.
    pub fn verbs(&self) -> Vec<Verb> {
        let mut verbs: Vec<Verb> = Vec::new();
        for verb in self.programs.iter().flat_map(|program| program.verbs()) {
            if verbs.iter().all(|known| known.id() != verb.id()) {
                verbs.push(verb);
            }
        }
        verbs
    }

    /// A new game of `program` with the flags that are `given`.
    pub fn start(
        &self,
        program: &dyn AnyGame,
        given: &Given,
        locale: Locale,
    ) -> Result<Box<dyn AnyGame>, String> {
        let mut game = program.fresh();
        self.set(game.as_mut(), given, locale).map(|()| game)
    }

    /// Gives a game its flags, and refuses any that it has no use for.
    pub fn set(&self, game: &mut dyn AnyGame, given: &Given, locale: Locale) -> Result<(), String> {
        let (flags, program) = (game.flags(), game.label().say(locale));
        match given.0.iter().find(|(name, _)| flags.iter().all(|flag| flag.name != *name)) {
            Some((name, _)) => Err((self.elsewhere)(&format!("--{name}"), name, locale)
                .unwrap_or_else(|| no_use_for(&program, name, locale))),
            None => Ok(game.set(given, locale)?),
        }
    }

    /// Refuses values that no program could take, before it is known which will be played.
    pub fn check(&self, given: &Given, locale: Locale) -> Result<(), String> {
        for (name, text) in &given.0 {
            (self.elsewhere)(&format!("--{name}"), name, locale).map_or(Ok(()), Err)?;
            for program in self.programs.iter() {
                let tried = program.fresh().set(&Given::one(name, text), locale);
                if let Err(BadFlag::Unreadable(cause)) = tried {
                    return Err(cause);
                }
            }
        }
        Ok(())
    }

    /// A recorded game with the `present` options if they are for the same game,
    /// and otherwise the usual ones.
    pub fn adopt(
        &self,
        history: &dyn Any,
        present: Option<&dyn AnyGame>,
    ) -> Option<Box<dyn AnyGame>> {
        let usual = self.programs.iter().map(Box::as_ref);
        present.into_iter().chain(usual).find_map(|program| program.adopt(history))
    }

    /// Each game in a file, whose format is told by its content.
    pub fn read<'a>(
        &'a self,
        file: &'a Contents,
        present: Option<&'a dyn AnyGame>,
        locale: Locale,
    ) -> Games<'a, dyn AnyGame> {
        if is_save(&file.text) {
            let game = self.read_save(&file.text, locale).map_err(|bad| BadGame {
                is_no_record: matches!(bad.fault, SaveFault::Version(_)),
                cause: bad.say(locale),
            });
            return Box::new(std::iter::once(game.map(|game| Opened { game, warning: None })));
        }
        let adopt = move |Opened { game, warning }: Opened<dyn Any>| {
            let game = self.adopt(game.as_ref(), present).ok_or_else(|| BadGame {
                cause: tr!(locale, "this game is not played here", "这里不能下这种棋"),
                is_no_record: false,
            })?;
            Ok(Opened { game, warning })
        };
        let histories = (self.records.read)(file, present.map(AnyGame::setting), locale);
        Box::new(histories.map(move |history| history.and_then(adopt)))
    }

    pub fn read_save(&self, text: &str, locale: Locale) -> Result<Box<dyn AnyGame>, BadSave> {
        let mut lines = SaveLines::read(text)?;
        let (_, program) = lines.required("game", |name| self.find(name))?;
        program.restore(lines, locale)
    }
}

pub(crate) fn no_use_for(program: &str, flag: &str, locale: Locale) -> String {
    tr!(locale, "{program} has no use for --{flag}", "{program}不能使用 --{flag}")
}
