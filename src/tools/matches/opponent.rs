//! `--opponent`: playing against another program at the prompt.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::players::{Entrant, PlayerChoices};
use crate::basics::{Forfeit, Game, History, Levels, Locale, Phrase, Player, Say, Turn, tr};
use crate::console::{
    BadFlag, ExternalOpponent, Flag, FlagInfo, FlagValue, Options, Playable, Scope, Source,
};
use crate::tools::engines::engine::{Engine, Protocol, TimeLimits};
use crate::tools::engines::exchange::ExchangeLog;

/// The flag's name.
pub(crate) const OPPONENT: &str = "opponent";

/// The flag for one game. A flag holds only plain functions, so the caller passes two that call
/// [`opponent_help`] and [`set_opponent`] with that game's protocols.
pub(crate) fn opponent_flag<G: Playable>(
    help: Phrase,
    set: fn(&mut Options<G>, &FlagValue) -> Result<(), BadFlag>,
) -> Flag<G> {
    let info = FlagInfo { name: OPPONENT, value: "PLAYER", help, scope: Scope::Machine };
    // Opening a save must never start a program, so this flag is not written to saves.
    Flag { info, set, get: |_| None }
}

pub(crate) fn opponent_help<G: Game>(protocols: &[Protocol<G>], locale: Locale) -> String {
    let mut forms = vec![tr!(locale, "FILE", "源文件")];
    for protocol in protocols {
        forms.push(tr!(locale, "{}:COMMAND", "{}:命令", protocol.name));
    }
    let forms = forms.join(&tr!(locale, " or ", " 或 "));
    tr!(locale, "Play a program: {forms}", "和外部程序对战：{forms}")
}

/// Makes the level or the program that `value` names the opponent.
pub(crate) fn set_opponent<G: Playable + Levels + PartialEq>(
    protocols: &'static [Protocol<G>],
    options: &mut Options<G>,
    value: &FlagValue,
) -> Result<(), BadFlag> {
    let locale = value.locale;
    if value.source == Source::Save {
        return Err(tr!(locale, "a save cannot name a program", "存档里不能指定外部程序").into());
    }
    let name = value.text.to_string_lossy().into_owned();
    let choices = PlayerChoices { levels: G::LEVELS, own_opponent: None, protocols };
    match choices.entrant(&name, locale)? {
        Entrant::Level(level) => options.computer.level = level,
        Entrant::Engine(engine) => {
            engine.check_starts().map_err(|why| why.say(locale))?;
            let log = ExchangeLog::default();
            let running = Rc::new(RefCell::new(None));
            options.external =
                Some(Rc::new(EngineOpponent { name, engine: *engine, log, running }));
        }
    }
    Ok(())
}

/// The program that `--opponent` names.
struct EngineOpponent<G: Game> {
    name: String,
    engine: Engine<G>,
    log: ExchangeLog,
    /// `None` before the program's first move, and after it has forfeited.
    running: Rc<RefCell<Option<RunningEngine<G>>>>,
}

/// The program in one game, and that game as far as the program knows it.
struct RunningEngine<G: Game> {
    player: Box<dyn Player<G>>,
    start: G,
    moves: Vec<G::Move>,
}

impl<G: Game + PartialEq + 'static> ExternalOpponent<G> for EngineOpponent<G> {
    fn name(&self) -> &str {
        &self.name
    }

    /// After `undo`, or in another game, the program is started again and told the moves.
    fn player(&self, history: &History<G>, time: Option<Duration>) -> Box<dyn Player<G>> {
        let start = history.start();
        let mut running = self.running.borrow_mut();
        let is_same_game = match running.as_ref() {
            Some(known) => known.start == *start && history.moves().starts_with(&known.moves),
            None => false,
        };
        if !is_same_game {
            // The old process ends before the new one starts.
            *running = None;
            self.log.take();
            let player = self.engine.start(start, TimeLimits::new(time), &self.log);
            *running = Some(RunningEngine { player, start: start.clone(), moves: Vec::new() });
        }
        Box::new(EngineHandle { running: Rc::clone(&self.running) })
    }

    fn last_exchange(&self, locale: Locale) -> String {
        let exchange = self.log.borrow().say(locale);
        if exchange.is_empty() {
            tr!(locale, "The program has been sent nothing.", "还没有向程序发送任何内容。")
        } else {
            exchange
        }
    }
}

/// The [`Player`] for one move. The program itself goes on running from one move to the next.
struct EngineHandle<G: Game> {
    running: Rc<RefCell<Option<RunningEngine<G>>>>,
}

impl<G: Game> Player<G> for EngineHandle<G> {
    fn your_move(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        // The program is put back only if it moves, so one that forfeits is stopped.
        let Some(mut running) = self.running.take() else { return Err(Forfeit::Resigned) };
        running.moves = turn.played.to_vec();
        let chosen = running.player.your_move(turn)?;
        running.moves.push(chosen);
        self.running.replace(Some(running));
        Ok(chosen)
    }
}
