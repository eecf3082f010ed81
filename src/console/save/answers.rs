//! The answers that the menu last got for a program, kept beside the unfinished games.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use super::autosave::folder;
use crate::system::file;

/// One line for each answer: a flag's name, a space and its value.
pub(crate) struct LastAnswers {
    path: Option<PathBuf>,
    answers: BTreeMap<String, String>,
}

impl LastAnswers {
    /// With no file there are no answers yet.
    pub fn of(program: &str) -> LastAnswers {
        let path = folder().map(|folder| folder.join(format!("choices-{program}.txt")));
        let text = path.as_ref().and_then(|path| fs::read_to_string(path).ok()).unwrap_or_default();
        let lines = text.lines().filter_map(|line| line.split_once(' '));
        let answers = lines.map(|(flag, answer)| (flag.to_owned(), answer.to_owned())).collect();
        LastAnswers { path, answers }
    }

    pub fn last(&self, flag: &str) -> Option<&str> {
        self.answers.get(flag).map(String::as_str)
    }

    /// A folder that cannot be written costs only the convenience, and the game will say so.
    pub fn remember(&mut self, flag: &str, answer: &str) {
        self.answers.insert(flag.to_owned(), answer.to_owned());
        let line = |(flag, answer)| format!("{flag} {answer}\n");
        let text: String = self.answers.iter().map(line).collect();
        if let Some(path) = &self.path {
            path.parent().map(fs::create_dir_all);
            let _ = file::write(path, text.as_bytes());
        }
    }
}
