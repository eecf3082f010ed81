//! The prompt loop that all five programs share: show the game, get a move, repeat.

mod commands;
mod files;
mod moves;
mod opponents;
mod prompt;
mod script;

use std::collections::BTreeMap;

use super::dialogue::{Console, Stop};
use super::games::{Playable, Scene};
use super::network;
use super::session::Next;
use crate::level::Choice;
use crate::protocol::{Peer, Said};
use crate::record::autosave::Slot;
use crate::settings::Typed;
use crate::sitting::Sitting;
use crate::{Game, Level, Side};

pub(super) use commands::set_level;
pub(crate) use files::load;
pub(super) use files::{may_replace, no_such_game};
use script::Journal;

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
    journal: Journal,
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
            slot: slot.filter(|_| peer.is_none() && console.at_terminal()),
            journal: Journal::new(&game.settings),
            choices: BTreeMap::new(),
            changed: true,
            warned_of_window: false,
            next: None,
            console,
            game,
            peer,
        }
    }

    /// Plays until the user wants something other than this game.
    pub fn run(mut self) -> Result<Next, Stop> {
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
        if scene.hides_from_both() && self.console.at_terminal() {
            let (side, news) = (scene.viewer, scene.last_move());
            self.console.hand_over(side, news)?;
        }
        let wanted = match self.seat_to_move() {
            None => true,
            Some(Seat::Person) => self.board_to_steer().is_none(),
            Some(Seat::Computer) if self.game.settings.typed != Typed::Neither => {
                G::SHOWN_BEFORE_A_REPLY && self.board_to_steer().is_none()
            }
            Some(_) => true,
        };
        if wanted && !self.console.manner.quiet {
            self.print_board();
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
        // What a peer said while a person was typing comes first.
        if self.console.at_terminal() && self.seat_to_move() == Some(Seat::Person) {
            let history = &self.game.history;
            if let Some(said) = self.peer.as_mut().and_then(|peer| peer.hear(history.now())) {
                let said = network::trust(said, self.console)?;
                return self.heed(said);
            }
        }
        self.journal.note(&command);
        if let Err(cause) = self.obey(&command) {
            self.console.reject(&cause);
        }
        Ok(())
    }

    /// Everything that follows a move, whoever made it.
    fn moved(&mut self, chosen: G::Move) {
        self.changed = true;
        self.choices.split_off(&(self.game.history.moves().len() - 1));
        for line in self.scene().consequences() {
            self.console.say(line);
        }
        self.tell_peer(Said::Move(chosen));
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
