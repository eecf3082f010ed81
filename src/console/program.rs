//! The plain [`Program`] that every game starts from.

use super::catalogue::{BadGame, Export, Games, ProgramName};
use super::commands::common::{
    LEVEL, MENU, NEW, RULES, common_commands, level_command, menu, rules,
};
use super::commands::moves::PLAY;
use super::commands::position::{POSITION, position};
use super::options::{Flag, Options, clock_flag, level_flag, play_flag, seed_flag};
use super::playable::Playable;
use super::prompt::describe_players;
use super::session::{GameTexts, MakePlayer, Program, RecordFormats, SaveFormat, Session};
use crate::basics::{Computer, Levels, Locale, Phrase, Player, Say, phrase, tr};
use crate::system::file::Contents;
use crate::system::text::capital;

impl<G: Playable> Program<G> {
    /// A program with the common flags and commands, and nothing more.
    pub fn new(options: Options<G>, make_player: MakePlayer<G>) -> Program<G> {
        Program {
            name: ProgramName { english: "", chinese: "", about: phrase!("", ""), is_extra: false },
            game_name: phrase!("", ""),
            options,
            flags: vec![play_flag(), clock_flag(), seed_flag()],
            commands: common_commands(),
            levels: &[],
            levels_by_strength: &[],
            make_player,
            illegal: |illegal, _| illegal.to_string(),
            texts: plain_texts,
            picture: None,
            save_format: None,
            records: RecordFormats {
                read: read_no_records,
                write: |_, _, _| Ok(Export::default()),
            },
            menu_questions: |_, _| Ok(true),
            own_loop: None,
            network: None,
        }
    }

    /// A plain program for one of qipan's own games, which has levels, rules and positions.
    pub fn with_levels(options: Options<G>, format: impl SaveFormat<G> + 'static) -> Program<G>
    where
        G: Levels,
        G::Illegal: Say,
        Computer: Player<G>,
    {
        // A `Computer` is itself the player: each game's `levels.rs` says how it moves.
        let mut program = Program::new(options, Box::new(|computer| Box::new(computer)));
        program.levels = G::LEVELS;
        program.levels_by_strength = G::BY_STRENGTH;
        program.illegal = Say::say;
        program.save_format = Some(Box::new(format));
        program.flags.insert(0, level_flag());
        program.commands.add_after(NEW, level_command());
        program.commands.add_after(LEVEL, RULES.does(rules));
        program.commands.add_after(RULES, MENU.does(menu));
        program.commands.add_after(PLAY, POSITION.does(position));
        program
    }

    /// Gives the program its two names, and its line in the menu.
    pub fn set_name(&mut self, english: &'static str, chinese: &'static str, about: Phrase) {
        self.name = ProgramName { english, chinese, about, ..self.name };
    }

    /// Adds an option, or replaces the one of the same name.
    pub fn add_flag(&mut self, flag: Flag<G>) {
        match self.flags.iter_mut().find(|known| known.info.name == flag.info.name) {
            Some(known) => *known = flag,
            None => self.flags.push(flag),
        }
    }
}

/// What can be said of any game from its name and its moves.
pub(crate) fn plain_texts<G: Playable>(session: &Session<G>) -> GameTexts {
    let locale = session.locale();
    let scene = session.scene();
    let example = match session.options.start.moves().first() {
        Some(&first) => G::write_move(first, &scene),
        None => String::new(),
    };
    GameTexts {
        title: capital(&session.program.name.say(locale)),
        introduction: String::new(),
        players: describe_players(session, |side| G::side_name(side, &scene)),
        how_to_move: tr!(locale, "Type a move such as {example}.", "输入着法，例如 {example}。"),
        rules: String::new(),
        example,
        move_noun: tr!(locale, "move", "着法"),
        no_pass: tr!(locale, "this game has no passing", "这种棋每一手都必须走，不能跳过"),
    }
}

/// A plain program opens its own saves, and no other file.
fn read_no_records<'a, G: Playable>(_: &'a Contents, _: &Session<G>, locale: Locale) -> Games<'a> {
    let cause = tr!(locale, "it is not a saved game", "这不是存档");
    Box::new(std::iter::once(Err(BadGame { cause, is_no_record: true })))
}
