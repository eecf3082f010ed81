//! The prompt loop that all five programs share: show the game, get a move, repeat.

mod commands;
mod files;
mod moves;
mod script;

use std::collections::BTreeMap;

use super::command::{Command, Verb};
use super::dialogue::{Console, Stop};
use super::games::{Drawing, Playable, Scene, plays};
use super::input::Prompt;
use super::network::{self, Waited};
use super::picture::Picture;
use super::session::Next;
use super::words::{Say, capital, tr};
use crate::level::Choice;
use crate::protocol::{Peer, Said};
use crate::record::autosave::Slot;
use crate::settings::{Program, Typed};
use crate::sitting::Sitting;
use crate::{Game, Level, Side, signals};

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

    /// The board for the arrow keys, if they are wanted and the window has room for it.
    fn board_to_steer(&mut self) -> Option<Picture> {
        self.board_for_keys().filter(|board| self.console.can_steer(board))
    }

    fn board_for_keys(&self) -> Option<Picture> {
        let wanted = self.game.settings.cursor && self.console.at_terminal();
        match wanted.then(|| G::draw(&self.scene()))? {
            Drawing::Squares(board) => Some(board),
            Drawing::Text(_) => None,
        }
    }

    /// Says why squares must be typed, once each time that the arrow keys stop working.
    fn explain_missing_keys(&mut self, steering: bool) {
        let already_told = std::mem::replace(&mut self.warned_of_window, !steering);
        let Some(board) = self.board_for_keys().filter(|_| !steering && !already_told) else {
            return;
        };
        let (voice, (columns, lines)) = (self.console.voice, board.extent());
        self.console.say(if self.console.has_keys() {
            tr!(
                voice,
                "The window is too small for the arrow keys ({columns}x{} needed): type squares.",
                "窗口太小，无法使用方向键（需要 {columns}x{}），请输入坐标。",
                lines + 1
            )
        } else {
            tr!(
                voice,
                "This terminal has no arrow keys: type squares.",
                "这个终端不支持方向键，请输入坐标。"
            )
        });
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

    fn prompt(&mut self) -> Prompt {
        let voice = self.console.voice;
        let my_turn = self.seat_to_move() == Some(Seat::Person);
        let mut prompt = Prompt::new(match self.seat_to_move() {
            None => tr!(voice, "Play again? (y/n) ", "再来一局？（是/否）"),
            Some(_) => {
                let history = &self.game.history;
                let (number, side) = (history.moves().len() + 1, history.now().turn());
                let mut who = G::name_of(side, &self.scene());
                if self.game.settings.program == Program::Duel {
                    who = tr!(voice, "player {}, {who}", "玩家 {}，{who}", side.index() + 1);
                }
                tr!(voice, "Move {number}, {who}> ", "第 {number} 手，{who}> ")
            }
        });
        if self.console.has_keys() {
            prompt.words = Verb::completions(&Self::verbs(), voice);
            prompt.words.extend(
                self.game.settings.program.levels().iter().map(|level| level.name().to_owned()),
            );
            if my_turn {
                prompt
                    .words
                    .extend(self.game.history.now().moves().iter().map(|legal| legal.say(voice)));
            }
        }
        prompt.escape_leaves = self.game.settings.cursor;
        if my_turn {
            prompt.board = self.board_to_steer();
            self.explain_missing_keys(prompt.board.is_some());
        }
        prompt
    }

    fn computer_move(&mut self) -> Result<(), Stop> {
        let voice = self.console.voice;
        let level = self.game.settings.computer.level;
        let side = self.game.history.now().turn();
        let slow = level == Level::Expert;
        if slow || self.console.at_terminal() || self.game.settings.typed == Typed::Neither {
            self.console.flush()?;
        }
        // For a player at a terminal, Ctrl-C means "move now". Otherwise it ends the program.
        let choice = if slow && self.console.at_terminal() && self.seat(!side) == Seat::Person {
            let thinking =
                tr!(voice, "Thinking... (Ctrl-C: move now)", "思考中……（按 Ctrl-C 立即落子）");
            let choice = signals::interruptible(|| {
                self.console.progress(&thinking);
                self.game.choose(self.game.settings.computer)
            });
            self.console.progress("");
            choice
        } else {
            self.game.choose(self.game.settings.computer)
        };
        let played = self.game.history.moves().len();
        match choice.filter(|choice| self.game.play(choice.chosen).is_ok()) {
            Some(choice) => {
                self.console.say(tr!(
                    voice,
                    "Computer plays {}",
                    "电脑走 {}",
                    choice.chosen.say(voice)
                ));
                self.moved(choice.chosen);
                self.choices.insert(played, (level, choice));
            }
            None => self.give_up(side),
        }
        Ok(())
    }

    fn peer_move(&mut self) -> Result<(), Stop> {
        let (history, Some(peer)) = (&self.game.history, &mut self.peer) else { return Ok(()) };
        let voice = self.console.voice;
        let waiting = tr!(voice, "Waiting for {}...", "等待{}走棋……", peer.side().say(voice));
        match network::wait(self.console, &waiting, &mut **peer, |peer| peer.hear(history.now()))? {
            Waited::Heard(said) => return self.heed(said),
            Waited::Typed(line) => {
                let command = Command::read(&line).map_err(|bad| bad.say(voice));
                command
                    .and_then(|command| self.obey(&command))
                    .unwrap_or_else(|cause| self.console.error(&cause));
            }
        }
        Ok(())
    }

    /// Acts on what the peer said.
    fn heed(&mut self, said: Said<G::Move>) -> Result<(), Stop> {
        let Some(side) = self.peer.as_ref().map(|peer| peer.side()) else { return Ok(()) };
        let voice = self.console.voice;
        match said {
            Said::Move(chosen) => {
                self.game.play(chosen).map_err(|illegal| Stop::Failed(illegal.say(voice)))?;
                self.console.say(plays(side, &chosen, voice));
                self.moved(chosen);
            }
            Said::Resign => self.give_up(side),
            Said::Restart => {
                let who = capital(&side.say(voice));
                self.console.say(tr!(
                    voice,
                    "{who} has restarted the game.",
                    "{who}重新开始了对局。"
                ));
                self.next = Some(Next::New(self.game.settings.clone()));
            }
            Said::Leave => self.next = Some(network::left(self.console)),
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
