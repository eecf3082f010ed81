//! The games on offer, each seen without knowing which game it is.

use std::any::Any;
use std::path::Path;
use std::rc::Rc;

use super::commands::command::{CommandSpec, find_command, first_word};
use super::dialogue::{Console, Stop};
use super::flags::{BadFlag, FlagInfo, FlagValues, Scope};
use super::game_result::GameResult;
use super::save::autosave::Autosave;
use super::save::lines::{BadSave, SaveFault, SaveLines, is_save};
use crate::basics::{Locale, Phrase, Say, normalise, tr};
use crate::system::file::Contents;

/// What a program is called.
#[derive(Clone, Copy)]
pub(crate) struct ProgramName {
    /// The name on the command line and in saves.
    pub english: &'static str,
    pub chinese: &'static str,
    /// The program's line in the menu.
    pub about: Phrase,
    /// Whether the program goes beyond the coursework, so that a piped menu does not list it.
    pub is_extra: bool,
}

impl Say for ProgramName {
    fn say(&self, locale: Locale) -> String {
        let ProgramName { english, chinese, .. } = self;
        tr!(locale, "{english}", "{chinese}")
    }
}

/// What to do after a game.
pub(crate) enum Next {
    /// The same program again.
    NewGame,
    /// Back to the menu if the run began there; otherwise leave.
    Back,
    /// To the menu, which holds on to this game once it has been handed over.
    Menu(Option<Unfinished>),
    /// Another game, and the file in which it is already kept for `resume`, if it is.
    Play(Box<dyn AnyGame>, Option<Autosave>),
}

/// A game that can be resumed, and the file in which it is kept, if it is.
pub(crate) type Unfinished = (Box<dyn AnyGame>, Option<Autosave>);

/// A game from a file.
pub(crate) struct Opened {
    pub game: Box<dyn AnyGame>,
    /// Something in the file that was not followed.
    pub warning: Option<String>,
}

/// Why a game in a file cannot be read.
pub(crate) struct BadGame {
    pub cause: String,
    /// Whether the file holds no game at all, rather than a game with a fault.
    pub is_no_record: bool,
}

/// The games in a file, good or bad.
pub(crate) type Games<'a> = Box<dyn Iterator<Item = Result<Opened, BadGame>> + 'a>;

/// What to write to a file.
#[derive(Default)]
pub(crate) struct Export {
    /// `None` asks for a save in qipan's own format.
    pub text: Option<String>,
    /// What might surprise whoever uses the file.
    pub note: Option<String>,
}

/// A session of any game, new or under way. The menu and `load` work with this, because they
/// cannot know which game comes next. Its one implementation is in `any_game.rs`.
pub(crate) trait AnyGame {
    /// Plays this game and those that follow it, until something else is wanted.
    fn play(
        &mut self,
        console: &mut Console,
        catalogue: &Catalogue,
        autosave: Option<Autosave>,
    ) -> Result<Next, Stop>;

    /// Shows the game move by move, under `title`.
    fn replay(
        &mut self,
        console: &mut Console,
        catalogue: &Catalogue,
        title: &str,
        with_review: bool,
    ) -> Result<(), Stop>;

    /// Asks a person who chose the game from the menu for what was not `given`, and introduces
    /// the game. `false` goes back to the menu.
    fn ask_at_menu(&mut self, console: &mut Console, given: &FlagValues) -> Result<bool, Stop>;

    fn name(&self) -> ProgramName;
    /// The name of the game itself, which its presets share.
    fn game_name(&self, locale: Locale) -> String;
    fn commands(&self) -> Vec<CommandSpec>;
    fn flags(&self) -> Vec<FlagInfo>;
    fn moves_played(&self) -> usize;
    /// One line by which to know the game among the kept ones.
    fn summary(&self, locale: Locale) -> String;
    /// How the game went, if it is over.
    fn result(&self) -> Option<GameResult>;
    /// The lines that give the game's players, event and date.
    fn info_lines(&self, locale: Locale) -> Vec<String>;
    /// What the game is and all that has happened in it, in order. The list of a game that has
    /// gone on starts with its earlier list.
    fn events(&self) -> Vec<String>;

    /// Changes the options that are `given`.
    fn set(&mut self, given: &FlagValues, locale: Locale) -> Result<(), BadFlag>;
    /// Makes the computer wait for `go`.
    fn pause(&mut self);
    /// A new game with these options.
    fn fresh(&self) -> Box<dyn AnyGame>;
    /// The session itself, for a caller that knows which game it wants.
    fn into_any(self: Box<Self>) -> Box<dyn Any>;

    fn save_text(&self) -> String;
    /// The game in a save of this program.
    fn restore(&self, lines: SaveLines, locale: Locale) -> Result<Box<dyn AnyGame>, BadSave>;
    /// The game in the format that the file's name asks for.
    fn export(&self, path: &Path, locale: Locale) -> Result<Export, String>;
    /// The games in another program's file. Those of this game take these options.
    fn read_records<'a>(&self, file: &'a Contents, locale: Locale) -> Games<'a>;
}

/// The programs that a run can play.
#[derive(Clone, Default)]
pub(crate) struct Catalogue {
    /// In the order of the menu. Each is a new game with its usual options.
    pub programs: Rc<[Box<dyn AnyGame>]>,
    /// Whether games are kept for `resume` and `history`.
    pub keeps_games: bool,
    /// Asks for a game to host, or else to join, if the menu offers that.
    pub network_menu: Option<NetworkMenu>,
}

/// Is given the menu's flags, and whether this end is the host.
type NetworkMenu = fn(&mut Console, &Catalogue, &FlagValues, bool) -> Result<Next, Stop>;

impl Catalogue {
    /// The program with this English or Chinese name.
    pub fn find(&self, name: &str) -> Option<&dyn AnyGame> {
        let wanted = normalise(name);
        for program in self.programs.iter() {
            let ProgramName { english, chinese, .. } = program.name();
            if normalise(english) == wanted || chinese == wanted {
                return Some(program.as_ref());
            }
        }
        None
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.programs.iter().map(|program| program.name().english).collect()
    }

    /// The command that a line starts with, if any program lists it in its help.
    pub fn listed_command(&self, line: &str) -> Option<CommandSpec> {
        for program in self.programs.iter() {
            match find_command(first_word(line), &program.commands()) {
                Some(spec) if spec.is_listed() => return Some(spec),
                _ => {}
            }
        }
        None
    }

    /// Names the games that have a command, for a game that lacks it.
    pub fn only_in_other_games(&self, spec: CommandSpec, locale: Locale) -> String {
        let mut games = Vec::new();
        for program in self.programs.iter() {
            let game = program.game_name(locale);
            let has_it = program.commands().iter().any(|own| *own == spec && own.is_listed());
            if has_it && !games.contains(&game) {
                games.push(game);
            }
        }
        let name = spec.name(locale);
        if games.is_empty() {
            return tr!(locale, "this game has no {name}", "这种棋不能使用“{name}”");
        }
        let games = games.join(&tr!(locale, " and ", "和"));
        tr!(locale, "{name} is for {games}", "“{name}”只用于{games}")
    }

    /// A new game of `program` with the flags that are `given`.
    pub fn start(
        &self,
        program: &dyn AnyGame,
        given: &FlagValues,
        locale: Locale,
    ) -> Result<Box<dyn AnyGame>, String> {
        let mut game = program.fresh();
        self.set(game.as_mut(), given, locale)?;
        Ok(game)
    }

    /// Gives a game its flags, and refuses any that it has no use for.
    pub fn set(
        &self,
        game: &mut dyn AnyGame,
        given: &FlagValues,
        locale: Locale,
    ) -> Result<(), String> {
        let flags = game.flags();
        for (name, _) in &given.0 {
            if flags.iter().all(|flag| flag.name != *name) {
                return Err(no_use_for(&game.name().say(locale), name, locale));
            }
        }
        Ok(game.set(given, locale)?)
    }

    /// Refuses values that no program could take, before it is known which will be played.
    pub fn check(&self, given: &FlagValues, locale: Locale) -> Result<(), String> {
        for (name, text) in &given.0 {
            self.refuse_network_flag(name, locale)?;
            for program in self.programs.iter() {
                let tried = program.fresh().set(&FlagValues::one(name, text), locale);
                if let Err(BadFlag::Unreadable(cause)) = tried {
                    return Err(cause);
                }
            }
        }
        Ok(())
    }

    /// A flag that opens a socket must come with the name of its program.
    fn refuse_network_flag(&self, name: &str, locale: Locale) -> Result<(), String> {
        for program in self.programs.iter() {
            let flags = program.flags();
            if flags.iter().any(|flag| flag.name == name && flag.scope == Scope::Network) {
                let english = program.name().english;
                return Err(tr!(
                    locale,
                    "--{name} needs the game's name before it, as in qipan {english} --{name}",
                    "--{name} 前面要写上游戏名称，例如 qipan {english} --{name}"
                ));
            }
        }
        Ok(())
    }

    /// Each game in a file, whose format is told by its content. A record of the game that is
    /// being played takes the `present` options.
    pub fn read<'a>(
        &self,
        file: &'a Contents,
        present: Option<&dyn AnyGame>,
        locale: Locale,
    ) -> Games<'a> {
        if is_save(&file.text) {
            let game = match self.read_save(&file.text, locale) {
                Ok(game) => Ok(Opened { game, warning: None }),
                Err(bad) => Err(BadGame {
                    is_no_record: matches!(bad.fault, SaveFault::Version(_)),
                    cause: bad.say(locale),
                }),
            };
            return Box::new(std::iter::once(game));
        }
        // With no game being played, the first program reads the file with the usual options.
        match present.or(self.programs.first().map(Box::as_ref)) {
            Some(program) => program.read_records(file, locale),
            None => Box::new(std::iter::empty()),
        }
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
