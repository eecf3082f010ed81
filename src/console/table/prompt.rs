//! The prompt: whose turn it is, what Tab completes, and the board for the arrow keys.

use super::{Seat, Table};
use crate::console::command::Verb;
use crate::console::games::{Drawing, Playable};
use crate::console::input::Prompt;
use crate::console::picture::Picture;
use crate::console::words::{Say, tr};
use crate::settings::Program;

impl<G: Playable> Table<'_, '_, G> {
    pub(super) fn prompt(&mut self) -> Prompt {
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
            prompt.commands = Verb::completions(&Self::verbs(), voice);
            prompt.arguments = self
                .game
                .settings
                .program
                .levels()
                .iter()
                .map(|level| level.name().to_owned())
                .collect();
            if my_turn {
                let moves =
                    self.game.history.now().moves().into_iter().map(|legal| legal.say(voice));
                prompt.commands.extend(moves.clone());
                prompt.arguments.extend(moves);
            }
        }
        prompt.folded = self.reading.then(|| {
            tr!(voice, "(An arrow key brings the board back.)", "（按方向键重新显示棋盘。）")
        });
        prompt.escape_leaves = self.game.settings.cursor;
        if my_turn {
            prompt.board = self.board_to_steer();
            self.explain_missing_keys(prompt.board.is_some());
        }
        prompt
    }

    /// The board for the arrow keys, if they are wanted and the window has room for it.
    pub(super) fn board_to_steer(&mut self) -> Option<Picture> {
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
}
