//! The parts of a dialogue that only a person at a terminal gets.

use std::path::Path;

use super::{Console, Stop};
use crate::basics::{file_name, plain, signals, tr};
use crate::console::input::editor::Editor;
use crate::console::input::line::{Line, NoLine, Prompt};
use crate::console::input::notices::Notices;
use crate::console::input::{Input, terminal};
use crate::console::picture::Picture;
use crate::console::verb::{NO, QUIT, Verb, YES};

impl Console {
    /// Asks a person a yes-or-no question. A script means what it says, and is not asked.
    fn confirm(&mut self, question: String) -> bool {
        if !self.at_terminal() {
            return true;
        }
        let prompt = Prompt::new(question);
        loop {
            match self.read(&prompt).map(|line| self.understand(&line)) {
                Ok(Ok(request)) if request.is(YES) => return true,
                Ok(Ok(request)) if request.is(NO) => return false,
                Ok(Ok(request)) if request.is(QUIT) => self.stop = Some(Stop::Quit),
                Ok(_) => self.error(&tr!(self.locale, "answer y or n", "请回答“是”或“否”")),
                Err(stop) => self.stop = Some(stop),
            }
            if self.stop.is_some() {
                return false;
            }
        }
    }

    /// Asks for a line that may be blank, and never takes one left from a paste.
    pub fn ask_freely(&mut self, question: String) -> Result<String, Stop> {
        self.finish_line(&Prompt::new(question), "")
    }

    /// Asks a question that Enter alone answers with `usual`. Any other answer is given in its
    /// plain form.
    pub fn ask_or(&mut self, question: &str, usual: &str) -> Result<Option<String>, Stop> {
        let answer = self.ask_freely(format!("{question} [{usual}]> "))?;
        Ok((!answer.is_empty()).then(|| plain(&answer)))
    }

    /// The line that a person has typed, or begun to type, while nothing was asked.
    pub fn line_typed_meanwhile(&mut self) -> Result<Option<String>, Stop> {
        let Some(begun) = self.at_terminal().then(terminal::typed_meanwhile).flatten() else {
            return Ok(None);
        };
        let line = self.finish_line(&Prompt::new("> ".to_owned()), &begun)?;
        Ok(Some(line).filter(|line| !line.is_empty()))
    }

    /// Lets Enter alone stand for a command at the next prompt.
    pub fn let_enter_mean(&mut self, verb: Verb) {
        self.with_editor(|editor| editor.let_enter_mean(Some(verb.id())));
    }

    /// Has `line` answer the next prompt, which it was meant for.
    pub fn type_again(&mut self, line: String) {
        self.input.put_back(line);
    }

    /// Reads the rest of a line that has `begun` with this.
    fn finish_line(&mut self, prompt: &Prompt, begun: &str) -> Result<String, Stop> {
        let line = if matches!(self.input, Input::Editor(_)) {
            self.flush()?;
            let line = self.with_editor(|editor| editor.read_fresh(prompt, begun));
            self.with_editor(|editor| editor.let_enter_mean(None));
            line.unwrap_or(Err(NoLine::EndOfInput))
        } else {
            self.write(&format!("{}{begun}", prompt.text));
            self.flush()?;
            self.next_line(prompt).map(|line| match line {
                Line::Text(rest) => Line::Text(format!("{begun}{rest}")),
                other => other,
            })
        };
        match line.map_err(|no_line| self.stop_for(no_line))? {
            Line::Text(text) if self.request(&text).is_ok_and(|request| request.is(QUIT)) => {
                Err(Stop::Quit)
            }
            Line::Text(text) | Line::Undecodable(text) => Ok(text.trim().to_owned()),
            Line::TooLong => Ok("...".to_owned()),
        }
    }

    /// Asks a person before any of these files is replaced.
    pub fn may_replace(&mut self, paths: &[&Path]) -> bool {
        let locale = self.locale;
        let agreed = paths.iter().filter(|path| path.is_file()).all(|path| {
            let name = file_name(path);
            self.confirm(tr!(
                locale,
                "{name} exists. Replace it? (y/n) ",
                "{name} 已经存在，要覆盖吗？（是/否）"
            ))
        });
        if !agreed {
            self.say(tr!(locale, "Nothing was saved.", "已取消保存。"));
        }
        agreed
    }

    /// Leaves no trace of what was shown or typed: not on the screen, above it or in the editor.
    pub fn clear_screen(&mut self) {
        // A simple terminal can only scroll.
        let cleared = self.with_editor(|editor| editor.forget());
        self.write(&cleared.map_or("\n".repeat(100), |()| "\x1b[H\x1b[2J\x1b[3J".to_owned()));
    }

    /// Prints something that takes a while to read, and keeps the board out of its way.
    pub fn page(&mut self, text: impl AsRef<str>) {
        self.say(text);
        self.showing_page = true;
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
    pub fn steer(&mut self, board: Picture, prompt: &mut Prompt) {
        let (locale, steering) = (self.locale, self.can_steer(&board));
        let already_told = std::mem::replace(&mut self.warned_of_keys, !steering);
        let (columns, lines) = board.extent();
        if steering {
            let folded =
                tr!(locale, "(An arrow key brings the board back.)", "（按方向键重新显示棋盘。）");
            (prompt.board, prompt.folded) = (Some(board), self.showing_page.then_some(folded));
        } else if !already_told && self.has_keys() {
            self.say(tr!(
                locale,
                "The window is too small for the arrow keys ({columns}x{} needed): type squares.",
                "窗口太小，无法使用方向键（需要 {columns}x{}），请输入坐标。",
                lines + 1
            ));
        } else if !already_told {
            self.say(tr!(
                locale,
                "This terminal has no arrow keys: type squares.",
                "这个终端不支持方向键，请输入坐标。"
            ));
        }
    }

    /// Whether arrow keys can be read at all.
    pub fn has_keys(&self) -> bool {
        matches!(self.input, Input::Editor(_))
    }

    /// Whether `board` can stand under the prompt, to be steered over.
    pub fn can_steer(&mut self, board: &Picture) -> bool {
        self.with_editor(|editor| editor.fits(board)).unwrap_or(false)
    }

    /// A way for another thread to speak while a person is typing.
    pub fn notices(&mut self) -> Option<Notices> {
        self.with_editor(|editor| editor.notices())
    }

    /// Shows a line of progress to a person, over the one before. An empty one clears it.
    pub fn progress(&mut self, text: &str) {
        if self.has_keys() {
            self.write(&format!("\r\x1b[K{text}"));
            self.stop = self.flush().err();
        }
    }

    fn with_editor<T>(&mut self, work: impl FnOnce(&mut Editor) -> T) -> Option<T> {
        match &mut self.input {
            Input::Editor(editor) => Some(work(editor)),
            _ => None,
        }
    }
}
