//! `--opponent`: another program at the prompt.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::entrant::{Choices, Entrant};
use crate::basics::{Forfeit, Game, History, Levels, Locale, Player, Say, Turn, tr};
use crate::console::{
    BadFlag, ExternalOpponent, Flag, FlagInfo, FlagValue, Options, Playable, Scope, Source,
};
use crate::tools::engines::engine::{Engine, Protocol, TimeLimits};
use crate::tools::engines::exchange::ExchangeLog;
use crate::tools::engines::protocols::Protocols;

pub(crate) const OPPONENT: &str = "opponent";

pub(crate) fn opponent_flag<G: Playable + Levels + Protocols + PartialEq>() -> Flag<G> {
    Flag {
        info: FlagInfo {
            name: OPPONENT,
            value: "PLAYER",
            help: |locale| {
                let name =
                    |protocol: &Protocol<G>| tr!(locale, "{}:COMMAND", "{}:命令", protocol.name);
                let names: Vec<String> = G::PROTOCOLS.iter().map(name).collect();
                tr!(
                    locale,
                    "Play a program: {}",
                    "和外部程序对战：{}",
                    names.join(&tr!(locale, " or ", " 或 "))
                )
            },
            scope: Scope::Machine,
        },
        set: invite,
        // To open a save must never start a program, so none holds this flag or is let to.
        get: |_| None,
    }
}

fn invite<G: Playable + Levels + Protocols + PartialEq>(
    options: &mut Options<G>,
    value: &FlagValue,
) -> Result<(), BadFlag> {
    let (name, locale) = (value.text.to_string_lossy().into_owned(), value.locale);
    if value.source == Source::Save {
        return Err(tr!(locale, "a save cannot name a program", "存档里不能指定外部程序").into());
    }
    let choices = Choices { levels: G::LEVELS, own: None, protocols: G::PROTOCOLS };
    match choices.entrant(&name, locale)? {
        Entrant::Level(level) => options.computer.level = level,
        Entrant::Engine { engine, .. } => {
            engine.check_starts().map_err(|why| why.say(locale))?;
            options.external = Some(Rc::new(Invited {
                name,
                engine,
                log: ExchangeLog::default(),
                chair: Chair(Rc::default()),
            }));
        }
    }
    Ok(())
}

struct Invited<G: Game> {
    name: String,
    engine: Engine<G>,
    log: ExchangeLog,
    chair: Chair<G>,
}

/// The program's place, which is empty before its first move and after a forfeit.
#[derive(Clone)]
struct Chair<G: Game>(Rc<RefCell<Option<Running<G>>>>);

/// The program in one game, and that game as far as it knows it.
struct Running<G: Game> {
    player: Box<dyn Player<G>>,
    start: G,
    moves: Vec<G::Move>,
}

impl<G: Game + PartialEq + 'static> ExternalOpponent<G> for Invited<G> {
    fn name(&self) -> &str {
        &self.name
    }

    /// After `undo`, or in another game, the program is started again and told the moves.
    fn player(&self, history: &History<G>, time: Option<Duration>) -> Box<dyn Player<G>> {
        let start = history.start();
        let goes_on = |running: &Running<G>| {
            running.start == *start && history.moves().starts_with(&running.moves)
        };
        let running = self.chair.0.take().filter(goes_on).unwrap_or_else(|| {
            self.log.take();
            let player = self.engine.start(start, TimeLimits::new(time), &self.log);
            Running { player, start: start.clone(), moves: Vec::new() }
        });
        self.chair.0.replace(Some(running));
        Box::new(self.chair.clone())
    }

    fn last_exchange(&self, locale: Locale) -> String {
        Some(self.log.borrow().say(locale)).filter(|words| !words.is_empty()).unwrap_or_else(|| {
            tr!(locale, "The program has been sent nothing.", "还没有向程序发送任何内容。")
        })
    }
}

impl<G: Game> Player<G> for Chair<G> {
    fn your_move(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        let mut running = self.0.take().ok_or(Forfeit::Resigned)?;
        running.moves = turn.played.to_vec();
        let chosen = running.player.your_move(turn)?;
        running.moves.push(chosen);
        self.0.replace(Some(running));
        Ok(chosen)
    }
}
