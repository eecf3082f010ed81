//! The parts of a dialogue that only a person at a terminal gets.

use std::path::Path;

use super::{Console, Stop, answer_y_or_n};
use crate::basics::{normalise, tr};
use crate::console::commands::command::{CommandSpec, NO, QUIT, YES};
use crate::console::input::editor::Editor;
use crate::console::input::line::{Line, Prompt};
use crate::console::input::{Input, terminal};
use crate::console::screen::picture::Picture;
use crate::system::signals;
use crate::system::text::file_name;

// Questions besides the game's prompt.
impl Console {
    /// Asks for a line that may be blank, and never takes one that is left from a paste.
    /// `quit` ends the dialogue.
    pub fn ask_freely(&mut self, question: String) -> Result<String, Stop> {
        let prompt = Prompt::new(question);
        if !self.has_keys() {
            self.write(&prompt.text);
        }
        self.flush()?;
        let read = if let Some(editor) = self.editor() {
            editor.let_enter_mean(None);
            editor.read_fresh(&prompt)
        } else {
            self.next_line(&prompt, None)
        };

        let line = read.map_err(|no_line| self.stop_for(no_line))?;
        if self.parse(&line, &[QUIT]).is_ok_and(|parsed| parsed.is(QUIT)) {
            return Err(Stop::Quit);
        }
        match line {
            Line::Text(text) | Line::Undecodable(text) => Ok(text.trim().to_owned()),
            Line::TooLong => Ok("...".to_owned()),
        }
    }

    /// Asks a question that Enter alone answers with `usual`, for which this gives `None`.
    pub fn ask_or(&mut self, question: &str, usual: &str) -> Result<Option<String>, Stop> {
        let answer = self.ask_freely(format!("{question} [{usual}]> "))?;
        Ok(if answer.is_empty() { None } else { Some(normalise(&answer)) })
    }

    /// Asks a person before any of these files is replaced.
    pub fn may_replace(&mut self, paths: &[&Path]) -> bool {
        for path in paths {
            let name = file_name(path);
            let question = tr!(
                self.locale,
                "{name} exists. Replace it? (y/n) ",
                "{name} 已经存在，要覆盖吗？（是/否）"
            );
            if path.is_file() && !self.confirm(question) {
                self.say(tr!(self.locale, "Nothing was saved.", "已取消保存。"));
                return false;
            }
        }
        true
    }

    /// Asks a person a yes-or-no question. A script means what it says, and is not asked.
    fn confirm(&mut self, question: String) -> bool {
        if !self.at_terminal() {
            return true;
        }
        let prompt = Prompt::new(question);
        while self.stop.is_none() {
            match self.read_line(&prompt, None) {
                Ok(None) => {}
                Ok(Some(line)) => match self.parse(&line, &[YES, NO, QUIT]) {
                    Ok(answer) if answer.is(YES) => return true,
                    Ok(answer) if answer.is(NO) => return false,
                    Ok(answer) if answer.is(QUIT) => self.stop = Some(Stop::Quit),
                    _ => self.error(&answer_y_or_n(self.locale)),
                },
                Err(stop) => self.stop = Some(stop),
            }
        }
        false
    }

    /// Lets Enter alone stand for a command at the next prompt.
    pub fn let_enter_mean(&mut self, command: CommandSpec) {
        if let Some(editor) = self.editor() {
            editor.let_enter_mean(Some(command.english_name()));
        }
    }

    /// Drops what a person had begun to type at a prompt that was woken.
    pub fn forget_half_typed_line(&mut self) {
        match &mut self.input {
            Input::Editor(editor) => editor.forget_half_typed(),
            Input::Plain(_) => terminal::drop_stray_keys(),
            Input::Script(_) => {}
        }
    }

    /// Lets `line` answer the next prompt, which it was meant for.
    pub fn type_again(&mut self, line: String) {
        self.input.put_back(line);
    }
}

// The screen.
impl Console {
    /// Prints something that takes a while to read, and keeps the board out of its way.
    pub fn page(&mut self, text: impl AsRef<str>) {
        self.say(text);
        self.showing_page = true;
    }

    /// Leaves no trace of what was shown or typed: not on the screen, above it or in the editor.
    pub fn clear_screen(&mut self) {
        /// Goes to the top left corner, and erases the screen and the lines scrolled off it.
        const CLEAR: &str = "\x1b[H\x1b[2J\x1b[3J";
        if let Some(editor) = self.editor() {
            editor.forget();
            self.write(CLEAR);
        } else {
            // A simple terminal can only scroll.
            self.write(&"\n".repeat(100));
        }
    }

    /// Shows a line of progress to a person, over the one before. An empty one clears it.
    pub fn progress(&mut self, text: &str) {
        /// Goes to the start of the line, and erases it.
        const CLEAR_LINE: &str = "\r\x1b[K";
        if self.has_keys() {
            self.write(&format!("{CLEAR_LINE}{text}"));
            self.stop = self.flush().err();
        }
    }

    /// Does some long `work`, and then clears its line of progress. At a terminal, Ctrl-C
    /// meanwhile stops the searches and not the program.
    pub fn interruptible<T>(&mut self, work: impl FnOnce(&mut Console) -> T) -> T {
        let result =
            if self.at_terminal() { signals::interruptible(|| work(self)) } else { work(self) };
        self.progress("");
        result
    }

    /// Runs a search for a move that a person waits for.
    pub fn thinking<T>(&mut self, search: impl FnOnce() -> T) -> T {
        let words =
            tr!(self.locale, "Thinking... (Ctrl-C: move now)", "思考中……（按 Ctrl-C 立即落子）");
        self.interruptible(|console| {
            console.progress(&words);
            search()
        })
    }

    /// Puts a board under a prompt, for the arrow keys. If they cannot be used it says why,
    /// once each time that they stop working.
    pub fn put_board_under(&mut self, board: Picture, prompt: &mut Prompt) {
        let locale = self.locale;
        if self.has_room_for(&board) {
            self.warned_of_keys = false;
            prompt.board = Some(board);
            if self.showing_page {
                prompt.folded = Some(tr!(
                    locale,
                    "(An arrow key brings the board back.)",
                    "（按方向键重新显示棋盘。）"
                ));
            }
            return;
        }

        if self.warned_of_keys {
            return;
        }
        self.warned_of_keys = true;
        if self.has_keys() {
            let (columns, lines) = board.extent();
            self.say(tr!(
                locale,
                "The window is too small for the arrow keys ({columns}x{} needed): type squares.",
                "窗口太小，无法使用方向键（需要 {columns}x{}），请输入坐标。",
                lines + 1
            ));
        } else {
            self.say(tr!(
                locale,
                "This terminal has no arrow keys: type squares.",
                "这个终端不支持方向键，请输入坐标。"
            ));
        }
    }

    /// Whether `board` can stand under the prompt, for the arrow keys.
    pub fn has_room_for(&mut self, board: &Picture) -> bool {
        self.editor().is_some_and(|editor| editor.fits(board))
    }

    fn editor(&mut self) -> Option<&mut Editor> {
        match &mut self.input {
            Input::Editor(editor) => Some(editor),
            _ => None,
        }
    }
}
