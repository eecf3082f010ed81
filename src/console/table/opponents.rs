//! The turns that nobody here types: the computer's, and a network peer's.

use super::{Seat, Table};
use crate::console::command::{Command, Verb};
use crate::console::dialogue::Stop;
use crate::console::games::{Playable, plays};
use crate::console::network::{self, Waited};
use crate::console::session::Next;
use crate::console::words::{Say, capital, tr};
use crate::protocol::Said;
use crate::settings::Typed;
use crate::{Level, signals};

impl<G: Playable> Table<'_, '_, G> {
    pub(super) fn computer_move(&mut self) -> Result<(), Stop> {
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
                self.moved(side, choice.chosen);
                self.choices.insert(played, (level, choice));
            }
            None => self.give_up(side),
        }
        Ok(())
    }

    pub(super) fn peer_move(&mut self) -> Result<(), Stop> {
        let (history, Some(peer)) = (&self.game.history, &mut self.peer) else { return Ok(()) };
        let voice = self.console.voice;
        self.console.say(tr!(voice, "Waiting for {}...", "等待{}走棋……", peer.side().say(voice)));
        match network::wait(self.console, &mut **peer, |peer| peer.hear(history.now()))? {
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

    /// What a peer said while a person was typing comes before that line. Says whether
    /// there was anything. A script hears its peer only on the peer's turn, and so repeats.
    pub(super) fn heed_peer_first(&mut self, typed: Verb) -> Result<bool, Stop> {
        let (seat, game) = (self.seat_to_move(), self.game.history.now());
        let said = match self.peer.as_mut().filter(|_| self.console.at_terminal()) {
            Some(peer) if seat.is_some() => peer.hear(game),
            // A finished game can still be saved or read out after the peer has gone.
            Some(peer) if matches!(typed, Verb::Yes | Verb::New | Verb::Board) => {
                peer.departure().map(|gone| gone.map(|()| Said::Leave))
            }
            _ => None,
        };
        let Some(said) = said else { return Ok(false) };
        let said = network::trust(said, self.console)?;
        self.heed(said).map(|()| true)
    }

    /// Acts on what the peer said.
    fn heed(&mut self, said: Said<G::Move>) -> Result<(), Stop> {
        let Some(side) = self.peer.as_ref().map(|peer| peer.side()) else { return Ok(()) };
        let voice = self.console.voice;
        match said {
            Said::Move(chosen) => {
                self.game.play(chosen).map_err(|illegal| Stop::Failed(illegal.say(voice)))?;
                self.console.say(plays(side, &chosen, voice));
                self.moved(side, chosen);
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
}
