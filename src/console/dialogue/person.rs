//! The parts of a dialogue that only a person at a terminal gets.

use super::{Console, Stop};
use crate::Side;
use crate::console::command::{Command, Verb};
use crate::console::input::{self, Input, Line, NoLine, Notices, Prompt};
use crate::console::picture::Picture;
use crate::console::words::{Say, tr};

impl Console<'_> {
    /// Asks a person a yes-or-no question. A script means what it says, and is not asked.
    pub fn confirm(&mut self, question: String) -> bool {
        if !self.at_terminal() {
            return true;
        }
        let prompt = Prompt::new(question);
        loop {
            match self.read(&prompt).map(|line| self.understand(line).map(|command| command.verb)) {
                Ok(Ok(Verb::Yes)) => return true,
                Ok(Ok(Verb::No)) => return false,
                Ok(Ok(Verb::Quit)) => self.stop = Some(Stop::Quit),
                Ok(_) => self.error(&tr!(self.voice, "answer y or n", "请回答“是”或“否”")),
                Err(stop) => self.stop = Some(stop),
            }
            if self.stop.is_some() {
                return false;
            }
        }
    }

    /// Asks for a line that may be blank, and never takes one left from a paste.
    pub fn ask_freely(&mut self, question: String) -> Result<String, Stop> {
        let prompt = Prompt::new(question);
        let line = if matches!(self.input, Input::Editor(_)) {
            self.flush()?;
            self.with_editor(|editor| editor.read_fresh(&prompt)).unwrap_or(Err(NoLine::EndOfInput))
        } else {
            self.write(&prompt.text);
            self.flush()?;
            self.next_line(&prompt)
        };
        match line.map_err(|no_line| self.stop_for(no_line))? {
            Line::Text(text)
                if Command::read(&text).is_ok_and(|command| command.verb == Verb::Quit) =>
            {
                Err(Stop::Quit)
            }
            Line::Text(text) | Line::Undecodable(text) => Ok(text.trim().to_owned()),
            Line::TooLong => Ok("...".to_owned()),
        }
    }

    /// At a terminal, clears the screen and waits until `side` has the keyboard.
    /// `news` is what both players may know.
    pub fn hand_over(&mut self, side: Side, news: &[String]) -> Result<(), Stop> {
        if !self.at_terminal() || self.holder.replace(side) == Some(side) {
            return Ok(());
        }
        // Clear the lines that have scrolled off too. A simple terminal can only scroll.
        let cleared = self.with_editor(|editor| editor.forget());
        self.write(&cleared.map_or("\n".repeat(100), |()| "\x1b[H\x1b[2J\x1b[3J".to_owned()));
        news.iter().for_each(|news| self.say(news));
        self.flush()?;
        input::drop_stray_keys();
        let side = side.say(self.voice);
        let question = tr!(
            self.voice,
            "Give the keyboard to {side}, then press Enter. ",
            "请把键盘交给{side}，然后按回车。"
        );
        while !self.ask_freely(question.clone())?.is_empty() {}
        Ok(())
    }

    /// Makes the next [`Console::hand_over`] wait, whoever it is for.
    pub fn release_keyboard(&mut self) {
        self.holder = None;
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

    /// Whether a person has typed a line while nothing was asked.
    pub fn line_is_waiting(&self) -> bool {
        self.at_terminal() && input::line_is_waiting()
    }

    /// Shows a line of progress to a person, over the one before. An empty one clears it.
    pub fn progress(&mut self, text: &str) {
        if self.has_keys() {
            self.write(&format!("\r\x1b[K{text}"));
            self.stop = self.flush().err();
        }
    }

    fn with_editor<T>(&mut self, work: impl FnOnce(&mut input::Editor) -> T) -> Option<T> {
        match &mut self.input {
            Input::Editor(editor) => Some(work(editor)),
            _ => None,
        }
    }
}
