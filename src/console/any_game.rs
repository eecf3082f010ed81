//! A [`Session`] as an [`AnyGame`], which the menu, files and flags can handle without knowing
//! its game.

use std::any::Any;
use std::path::Path;

use super::catalogue::{AnyGame, Catalogue, Export, Games, Next, ProgramName};
use super::commands::command::CommandSpec;
use super::commands::undo::whole_record;
use super::dialogue::{Console, Stop};
use super::flags::{BadFlag, FlagInfo, FlagValues, Scope, Source};
use super::game_end::game_result;
use super::game_result::GameResult;
use super::menu::run_games;
use super::playable::Playable;
use super::prompt_loop::play_game_after_game;
use super::questions::introduce;
use super::save::autosave::Autosave;
use super::save::format::{read_save, write_save};
use super::save::lines::{BadSave, SaveLines};
use super::session::Session;
use super::study::replay::{Replayed, replay_game};
use crate::basics::{GameRecord, History, Humans, Locale, Say, tr};
use crate::system::file::Contents;
use crate::system::text::escape;

impl<G: Playable> AnyGame for Session<G> {
    fn play(
        &mut self,
        console: &mut Console,
        catalogue: &Catalogue,
        autosave: Option<Autosave>,
    ) -> Result<Next, Stop> {
        self.catalogue = catalogue.clone();
        let next = self.with_console(console, |session| play_game_after_game(session, autosave))?;
        match next {
            Next::Menu(_) => Ok(hand_to_menu(self)),
            other => Ok(other),
        }
    }

    fn replay(
        &mut self,
        console: &mut Console,
        catalogue: &Catalogue,
        title: &str,
        with_review: bool,
    ) -> Result<(), Stop> {
        self.catalogue = catalogue.clone();
        match self.with_console(console, |session| replay_game(session, title, with_review))? {
            Replayed::Shown => Ok(()),
            Replayed::ToBePlayed => {
                let next = self.play(console, catalogue, None)?;
                Err(run_games(console, catalogue, Some(next), &FlagValues::default()))
            }
        }
    }

    fn ask_at_menu(&mut self, console: &mut Console, given: &FlagValues) -> Result<bool, Stop> {
        self.command_line_options = Some(self.options.clone());
        self.with_console(console, |session| {
            let is_wanted = (session.program.menu_questions)(session, given)?;
            Ok(is_wanted && introduce(session)?)
        })
    }

    fn name(&self) -> ProgramName {
        self.program.name
    }

    fn game_name(&self, locale: Locale) -> String {
        (self.program.game_name)(locale)
    }

    fn commands(&self) -> Vec<CommandSpec> {
        self.program.commands.specs()
    }

    fn flags(&self) -> Vec<FlagInfo> {
        self.program.flags.iter().map(|flag| flag.info).collect()
    }

    fn moves_played(&self) -> usize {
        self.history.moves().len()
    }

    fn summary(&self, locale: Locale) -> String {
        const MOVES_SHOWN: usize = 4;
        let moves = self.history.moves();
        let name = self.program.name.say(locale);
        let mut summary = tr!(locale, "{name}, move {}", "{name}，第 {} 手", moves.len() + 1);
        let [first, second] = &self.info.players.0;
        if !first.is_empty() || !second.is_empty() {
            summary += &tr!(locale, ", {} - {}", "，{} - {}", escape(first), escape(second));
        } else if self.peer.is_some() {
            summary += &tr!(locale, ", over the network", "，联机");
        } else if let Humans::One(_) = self.options.humans {
            let level = self.options.computer.level.say(locale);
            summary += &tr!(locale, ", level {level}", "，难度：{level}");
        }
        if !moves.is_empty() {
            let opening = self.scene().list(&moves[..moves.len().min(MOVES_SHOWN)]);
            let more = if moves.len() > MOVES_SHOWN { " ..." } else { "" };
            summary += &format!("  {opening}{more}");
        }
        summary
    }

    fn result(&self) -> Option<GameResult> {
        game_result(self)
    }

    fn info_lines(&self, locale: Locale) -> Vec<String> {
        self.info.lines::<G>(locale)
    }

    fn events(&self) -> Vec<String> {
        let GameRecord { history, variation, info } = whole_record(self);
        let locale = Locale::default();
        let mut events = vec![self.game_name(locale), rule_flags(self).command_line()];
        events.extend(info.lines::<G>(locale));
        let mut lines_of_play = vec![history];
        lines_of_play.extend(variation);
        for line in lines_of_play {
            if let Some(format) = &self.program.save_format {
                events.push(format.write_start(line.start()));
            }
            for made in line.moves() {
                events.push(made.to_string());
            }
            if let Some(ending) = line.ended {
                events.push(ending.write());
            }
        }
        events
    }

    fn set(&mut self, given: &FlagValues, locale: Locale) -> Result<(), BadFlag> {
        if self.is_new {
            return self.set_flags(given, Source::NewGame, locale);
        }
        let rules_before = rule_flags(self);
        let clock_before = self.options.clock;
        let level_before = self.options.computer.level;
        self.set_flags(given, Source::LoadedGame, locale)?;
        if self.options.computer.level != level_before {
            self.note_new_opponent();
        }
        if self.options.clock != clock_before {
            self.reset_clock();
        }
        if rule_flags(self) != rules_before {
            if let Some(mut played) = self.as_played.clone() {
                played.history = under_present_rules(self, &played.history, locale)?;
                self.as_played = Some(played);
            }
            self.history = under_present_rules(self, &self.history, locale)?;
        }
        Ok(())
    }

    fn pause(&mut self) {
        self.is_paused = self.to_move().is_some();
    }

    fn fresh(&self) -> Box<dyn AnyGame> {
        Box::new(self.with_same_options())
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }

    fn save_text(&self) -> String {
        write_save(self)
    }

    fn restore(&self, lines: SaveLines, locale: Locale) -> Result<Box<dyn AnyGame>, BadSave> {
        let mut session = self.with_same_options();
        session.is_new = false;
        session.console.locale.language = locale.language;
        read_save(&mut session, lines, locale)?;
        Ok(Box::new(session))
    }

    fn export(&self, path: &Path, locale: Locale) -> Result<Export, String> {
        (self.program.records.write)(&whole_record(self), path, locale)
    }

    fn read_records<'a>(&self, file: &'a Contents, locale: Locale) -> Games<'a> {
        (self.program.records.read)(file, self, locale)
    }
}

/// Moves the game out of `session`, so that the menu can offer to resume it.
fn hand_to_menu<G: Playable>(session: &mut Session<G>) -> Next {
    let empty = session.with_same_options();
    let mut game = std::mem::replace(session, empty);
    game.is_new = false;
    game.needs_redraw = true;
    let autosave = game.autosave.take();
    Next::Menu(Some((Box::new(game), autosave)))
}

/// The flags for the session's board and rules.
fn rule_flags<G: Playable>(session: &Session<G>) -> FlagValues {
    session.flags_of(&session.options, |scope| scope == Scope::Rules)
}

/// Plays a loaded game again from its start, under the rules that the options now have.
fn under_present_rules<G: Playable>(
    session: &Session<G>,
    old: &History<G>,
    locale: Locale,
) -> Result<History<G>, String> {
    // Reading a start position gives it the rules of the options, and keeps its own board.
    let Some(format) = &session.program.save_format else { return Ok(old.clone()) };
    let written = format.write_start(old.start());
    let (first, second) = written.split_once(' ').unwrap_or_default();
    let Some(start) = format.read_start([first, second], &session.options, locale) else {
        return Ok(old.clone());
    };

    let mut new = History::new(start?);
    for (number, &made) in (1..).zip(old.moves()) {
        if let Err(illegal) = new.play(made) {
            let cause = (session.program.illegal)(&illegal, locale);
            return Err(tr!(
                locale,
                "this game breaks those rules at move {number}: {cause}",
                "按这种规则，这局棋的第 {number} 手不合法：{cause}"
            ));
        }
    }
    new.ended = old.ended;
    Ok(new)
}
