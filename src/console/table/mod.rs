//! The prompt loop that all five programs share: show the game, get a move, repeat.

mod commands;
mod files;
mod moves;
mod opponents;
mod prompt;
mod script;

use std::collections::BTreeMap;

use super::command::Verb;
use super::dialogue::{Console, Stop};
use super::games::{Playable, Scene, plays};
use super::session::Next;
use crate::level::Choice;
use crate::protocol::{Peer, Said};
use crate::record::autosave::Slot;
use crate::settings::{Settings, Typed};
use crate::sitting::Sitting;
use crate::{Game, Level, Side};

pub(super) use commands::set_level;
pub(crate) use files::{load, write_file};
pub(super) use files::{may_replace, no_such_game};

/// Who makes a side's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Seat {
    Person,
    Computer,
    Peer,
}

/// A command's result: done, or rejected for this cause with nothing changed.
type Obeyed = Result<(), String>;

/// A move of the computer's, and the level that chose it.
type Chosen<G> = (Level, Choice<<G as Game>::Move>);

/// One game in progress.
pub(super) struct Table<'a, 'io, G: Playable> {
    console: &'a mut Console<'io>,
    game: Sitting<G>,
    peer: Option<&'a mut dyn Peer<G>>,
    /// Where an unfinished game is kept, at a terminal.
    slot: Option<Slot>,
    /// What the computer chose, by the number of moves before it.
    choices: BTreeMap<usize, Chosen<G>>,
    /// The settings that this game began with.
    began_with: Settings,
    /// What was said since the last board. A tall one pushes it off the screen.
    recap: Vec<String>,
    /// A page has just been printed, which a board under the prompt would push away.
    reading: bool,
    /// The position has changed since it was last shown.
    changed: bool,
    /// The user knows that the window is too small for the arrow keys.
    warned_of_window: bool,
    /// Set by a command that leaves this table.
    next: Option<Next>,
}

impl<'a, 'io, G: Playable> Table<'a, 'io, G> {
    pub fn new(
        console: &'a mut Console<'io>,
        game: Sitting<G>,
        peer: Option<&'a mut dyn Peer<G>>,
        slot: Option<Slot>,
    ) -> Self {
        Table {
            began_with: game.settings.clone(),
            recap: Vec::new(),
            reading: false,
            choices: BTreeMap::new(),
            changed: true,
            warned_of_window: false,
            next: None,
            console,
            game,
            peer,
            slot,
        }
    }

    /// Plays until the user wants something other than this game.
    pub fn run(mut self, greeting: Vec<String>) -> Result<Next, Stop> {
        self.console.journal = Default::default();
        greeting.iter().for_each(|line| self.console.say(line));
        self.recap = greeting;
        loop {
            self.keep();
            if std::mem::take(&mut self.changed) {
                self.show()?;
            }
            match self.seat_to_move() {
                Some(Seat::Computer) => self.computer_move()?,
                Some(Seat::Peer) => self.peer_move()?,
                Some(Seat::Person) | None => self.ask()?,
            }
            if let Some(next) = self.next.take() {
                return Ok(next);
            }
        }
    }

    fn seat(&self, side: Side) -> Seat {
        match &self.peer {
            Some(peer) if peer.side() == side => Seat::Peer,
            _ if self.game.settings.typed.includes(side) => Seat::Person,
            _ => Seat::Computer,
        }
    }

    /// Nobody is to move once the game is over.
    fn seat_to_move(&self) -> Option<Seat> {
        let history = &self.game.history;
        history.outcome().is_none().then(|| self.seat(history.now().turn()))
    }

    fn scene(&self) -> Scene<'_, G> {
        let scene = Scene::new(&self.game.history, &self.game.settings, self.console);
        Scene { viewer: self.peer.as_ref().map_or(scene.viewer, |peer| !peer.side()), ..scene }
    }

    /// Prints the board before each turn and at the end, and then any result.
    fn show(&mut self) -> Result<(), Stop> {
        let scene = self.scene();
        if scene.hides_from_both() {
            self.console.hand_over(scene.viewer, &self.recap)?;
        }
        let wanted = match self.seat_to_move() {
            Some(Seat::Person) => self.board_to_steer().is_none(),
            Some(Seat::Computer) if self.game.settings.typed != Typed::Neither => {
                !G::IS_TALL && self.board_to_steer().is_none()
            }
            _ => true,
        };
        if wanted && !self.console.manner.quiet {
            self.print_board();
            if G::IS_TALL && self.console.at_terminal() {
                self.recap.iter().for_each(|line| self.console.say(line));
            }
        }
        if wanted || !G::IS_TALL {
            self.recap.clear();
        }
        if let Some(result) = self.scene().result() {
            self.console.say(result);
        }
        Ok(())
    }

    fn print_board(&mut self) {
        self.console.say(G::draw(&self.scene()).text());
    }

    /// Reads one line and obeys it.
    fn ask(&mut self) -> Result<(), Stop> {
        let prompt = self.prompt();
        let command = self.console.ask(&prompt)?;
        if self.heed_peer_first(command.verb)? {
            return Ok(());
        }
        self.reading =
            matches!(command.verb, Verb::Help | Verb::Rules | Verb::Explain | Verb::Review);
        if let Err(cause) = self.obey(&command) {
            self.console.reject(&cause);
        }
        Ok(())
    }

    /// Everything that follows a move, whoever made it.
    fn moved(&mut self, side: Side, chosen: G::Move) {
        self.changed = true;
        self.choices.split_off(&(self.game.history.moves().len() - 1));
        self.recap.push(plays(side, &chosen, self.console.voice));
        self.report(self.scene().consequences());
        self.tell_peer(Said::Move(chosen));
    }

    /// Prints what moves have led to.
    fn report(&mut self, lines: Vec<String>) {
        lines.iter().for_each(|line| self.console.say(line));
        self.recap.extend(lines);
    }

    fn give_up(&mut self, side: Side) {
        self.game.history.resigned = Some(side);
        self.game.undone.clear();
        self.changed = true;
        if self.seat(side) != Seat::Peer {
            self.tell_peer(Said::Resign);
        }
    }

    fn tell_peer(&mut self, said: Said<G::Move>) {
        if let Some(peer) = &mut self.peer {
            peer.tell(said, self.game.history.now());
        }
    }
}
