//! A session as an [`AnyGame`], which the menu, files and flags can handle without knowing its game.

use std::any::Any;
use std::path::Path;
use std::rc::Rc;

use super::catalogue::{AnyGame, Catalogue, Label, Next};
use super::dialogue::{Console, Stop};
use super::flag::{BadFlag, FlagWords, Given, Scope, Source};
use super::goto::whole_record;
use super::menu::run_games;
use super::options::{Flag, Options};
use super::playable::Playable;
use super::program::play_on;
use super::questions::ask_questions;
use super::records::{Export, Records, Setting};
use super::replay::{Replayed, replay_game};
use super::saving::{read_save, write_save};
use super::session::{Program, Session};
use super::verb::Verb;
use crate::basics::{Ending, GameRecord, History, Humans, Locale, Say, escape, tr};
use crate::save::autosave::Slot;
use crate::save::lines::{BadSave, SaveLines};

impl<G: Playable> Session<G> {
    /// A game that is yet to start, with a program's usual options.
    pub fn of(program: &Rc<Program<G>>) -> Session<G> {
        Session::new(Rc::clone(program), program.options.clone())
    }

    /// Lends the run's console to this game for some `work`.
    fn with<T>(&mut self, console: &mut Console, work: impl FnOnce(&mut Self) -> T) -> T {
        std::mem::swap(&mut self.console, console);
        let result = work(self);
        std::mem::swap(&mut self.console, console);
        result
    }

    /// Gives this game to the menu, if that is where the user is going.
    fn hand_over(&mut self, next: Next) -> Next {
        let Next::Menu(_) = next else { return next };
        let mut game = std::mem::replace(self, self.with_same_options());
        (game.is_new, game.changed) = (false, true);
        let slot = game.slot.take();
        Next::Menu(Some((Box::new(game), slot)))
    }

    /// Plays a loaded game again from its start, under the rules that the options now have.
    fn follow_new_rules(&mut self, locale: Locale) -> Result<(), String> {
        let Some(under_new_rules) = self.program.under_new_rules else { return Ok(()) };
        let again = |old: &History<G>| {
            let mut new = History::new(under_new_rules(old.start(), &self.options));
            for (number, &made) in (1..).zip(old.moves()) {
                new.play(made).map_err(|illegal| {
                    let cause = (self.program.illegal)(&illegal, locale);
                    tr!(
                        locale,
                        "this game breaks those rules at move {number}: {cause}",
                        "按这种规则，这局棋的第 {number} 手不合法：{cause}"
                    )
                })?;
            }
            new.ended = old.ended;
            Ok::<_, String>(new)
        };
        if let Some(played) = &mut self.played {
            played.history = again(&played.history)?;
        }
        self.history = again(&self.history)?;
        Ok(())
    }
}

impl<G: Playable> AnyGame for Session<G> {
    fn label(&self) -> Label {
        self.program.label
    }

    fn game_name(&self, locale: Locale) -> String {
        (self.program.game_name)(locale)
    }

    fn verbs(&self) -> Vec<Verb> {
        let before_the_game = self.program.set_up.iter().flat_map(|set_up| (set_up.verbs)());
        self.program.commands.verbs().into_iter().chain(before_the_game).collect()
    }

    fn flags(&self) -> Vec<FlagWords> {
        self.program.flags.iter().map(Flag::words).collect()
    }

    fn moves_played(&self) -> usize {
        self.history.moves().len()
    }

    fn summary(&self, locale: Locale) -> String {
        const MOVES_SHOWN: usize = 4;
        let moves = self.history.moves();
        let name = self.program.label.say(locale);
        let mut summary = tr!(locale, "{name}, move {}", "{name}，第 {} 手", moves.len() + 1);
        let [first, second] = self.info.players.0.each_ref().map(|player| escape(player));
        if !first.is_empty() || !second.is_empty() {
            summary += &tr!(locale, ", {first} - {second}", "，{first} - {second}");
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

    fn info_lines(&self, locale: Locale) -> Vec<String> {
        self.info.lines::<G>(locale)
    }

    fn save_text(&self) -> String {
        write_save(self)
    }

    fn export(&self, path: &Path, records: &Records, locale: Locale) -> Result<Export, String> {
        (records.write)(&whole_record(self), path, locale)
    }

    fn events(&self) -> Vec<String> {
        let GameRecord { history, variation, info } = whole_record(self);
        let locale = Locale::default();
        let mut events = vec![self.game_name(locale)];
        events.push(self.flags_of(&self.options, |scope| scope == Scope::Rules).command_line());
        events.extend(info.lines::<G>(locale));
        for line in std::iter::once(history).chain(variation) {
            if let Some(positions) = &self.program.positions {
                events.push((positions.write_start)(line.start()));
            }
            events.extend(line.moves().iter().map(G::Move::to_string));
            events.extend(line.ended.map(Ending::write));
        }
        events
    }

    fn pause(&mut self) {
        self.waiting = self.to_move().is_some();
    }

    fn setting(&self) -> Setting<'_> {
        Setting { start: &self.options.start, numbering: self.locale().numbering }
    }

    fn set(&mut self, given: &Given, locale: Locale) -> Result<(), BadFlag> {
        let source = if self.is_new { Source::NewGame } else { Source::LoadedGame };
        let rules = |game: &Self| game.flags_of(&game.options, |scope| scope == Scope::Rules);
        let before = rules(self);
        self.set_flags(given, source, locale)?;
        if !self.is_new && rules(self) != before {
            self.follow_new_rules(locale)?;
        }
        Ok(())
    }

    fn fresh(&self) -> Box<dyn AnyGame> {
        Box::new(self.with_same_options())
    }

    fn adopt(&self, record: &dyn Any) -> Option<Box<dyn AnyGame>> {
        let GameRecord::<G> { history, info, .. } = record.downcast_ref()?;
        let mut session = Session { is_new: false, ..self.with_same_options() };
        // The games that follow are on the record's board, and under its rules.
        let recorded = Options { start: history.start().clone(), ..self.options.clone() };
        let rules = self.flags_of(&recorded, |scope| scope == Scope::Rules);
        session.set_flags(&rules, Source::Save, Locale::default()).ok()?;
        session.replace(history.clone());
        session.info = info.clone();
        Some(Box::new(session))
    }

    fn restore(&self, lines: SaveLines, locale: Locale) -> Result<Box<dyn AnyGame>, BadSave> {
        let mut session = Session { is_new: false, ..self.with_same_options() };
        read_save(&mut session, lines, locale)?;
        Ok(Box::new(session))
    }

    fn ask_at_menu(&mut self, console: &mut Console, given: &Given) -> Result<bool, Stop> {
        self.with(console, |session| {
            session.before_menu = Some(session.options.clone());
            (session.program.at_menu)(session)?;
            Ok(session.next.is_none() && ask_questions(session, given)?)
        })
    }

    fn play(
        &mut self,
        console: &mut Console,
        catalogue: &Catalogue,
        slot: Option<Slot>,
    ) -> Result<Next, Stop> {
        self.catalogue = catalogue.clone();
        let next = self.with(console, |session| play_on(session, slot))?;
        Ok(self.hand_over(next))
    }

    fn replay(
        &mut self,
        console: &mut Console,
        catalogue: &Catalogue,
        name: &str,
        review: bool,
    ) -> Result<(), Stop> {
        self.catalogue = catalogue.clone();
        match self.with(console, |session| replay_game(session, name, review))? {
            Replayed::Shown => Ok(()),
            Replayed::ToBePlayed => {
                let next = self.play(console, catalogue, None)?;
                Err(run_games(console, catalogue, Some(next), &Given::default()))
            }
        }
    }
}
