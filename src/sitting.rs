//! One game as it stands at the prompt: all that a save must hold to go on exactly.

use crate::Game;
use crate::gomoku::Gomoku;
use crate::history::History;
use crate::junqi::Junqi;
use crate::level::{Choice, Computer, Levels};
use crate::reversi::Reversi;
use crate::settings::Settings;

/// A game, its settings, and what `redo` and `pass` would do next.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sitting<G: Game> {
    pub settings: Settings,
    pub history: History<G>,
    /// The moves that `undo` took back, in the order that they were played.
    pub undone: Vec<G::Move>,
    /// Forced passes since the last typed move. One `pass` is accepted for each.
    pub passes: usize,
}

/// A sitting of any game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AnySitting {
    Reversi(Box<Sitting<Reversi>>),
    Gomoku(Box<Sitting<Gomoku>>),
    Junqi(Box<Sitting<Junqi>>),
}

/// Runs the same generic code on whichever game an [`AnySitting`] holds.
macro_rules! whichever {
    ($any:expr, $sitting:ident => $code:expr) => {
        match $any {
            $crate::sitting::AnySitting::Reversi($sitting) => $code,
            $crate::sitting::AnySitting::Gomoku($sitting) => $code,
            $crate::sitting::AnySitting::Junqi($sitting) => $code,
        }
    };
}
pub(crate) use whichever;

impl AnySitting {
    pub fn settings(&self) -> &Settings {
        whichever!(self, sitting => &sitting.settings)
    }

    pub fn settings_mut(&mut self) -> &mut Settings {
        whichever!(self, sitting => &mut sitting.settings)
    }
}

impl<G: Game> Sitting<G> {
    pub fn new(settings: Settings, history: History<G>) -> Sitting<G> {
        let passes = usize::from(history.now().passed().is_some());
        Sitting { settings, history, undone: Vec::new(), passes }
    }

    /// Makes a move that was typed.
    pub fn enter(&mut self, chosen: G::Move) -> Result<(), G::Illegal> {
        let earlier = self.passes;
        self.play(chosen)?;
        self.passes -= earlier;
        Ok(())
    }

    /// Makes the move of the computer or a peer.
    pub fn play(&mut self, chosen: G::Move) -> Result<(), G::Illegal> {
        self.history.play(chosen)?;
        self.undone.clear();
        self.passes += usize::from(self.history.now().passed().is_some());
        Ok(())
    }

    /// Accepts a typed `pass`, if a forced pass stands behind it.
    pub fn accept_pass(&mut self) -> bool {
        let forced = self.passes > 0;
        self.passes -= usize::from(forced);
        forced
    }

    /// Goes back to the last turn that is typed for, and gives the moves taken back.
    pub fn undo(&mut self) -> Option<Vec<G::Move>> {
        let played = self.history.moves().len();
        let turns = self.history.positions().take(played).map(|position| position.turn());
        let (count, _) =
            turns.enumerate().filter(|&(_, side)| self.settings.typed.includes(side)).last()?;
        let taken_back = self.history.moves()[count..].to_vec();
        self.undone.splice(0..0, taken_back.iter().copied());
        self.history = self.history.up_to(count);
        self.passes = self.passes_since_typed_move();
        Some(taken_back)
    }

    /// Goes on to the next turn that is typed for, and gives the moves made again.
    pub fn redo(&mut self) -> Option<Vec<G::Move>> {
        let mut count = 0;
        while self.undone.get(count).is_some_and(|&next| self.history.play(next).is_ok()) {
            count += 1;
            if self.settings.typed.includes(self.history.now().turn()) {
                break;
            }
        }
        (count > 0).then(|| {
            self.passes = self.passes_since_typed_move();
            self.undone.drain(..count).collect()
        })
    }

    fn passes_since_typed_move(&self) -> usize {
        let turns = self.history.turns().into_iter().rev();
        let since =
            turns.take_while(|&(side, made)| made.is_none() || !self.settings.typed.includes(side));
        since.filter(|(_, made)| made.is_none()).count()
    }
}

impl<G: Levels> Sitting<G> {
    /// What `computer` would play now.
    pub fn choose(&self, computer: Computer) -> Option<Choice<G::Move>> {
        computer.choose(self.history.now(), self.history.moves().len(), self.settings.seed)
    }
}
