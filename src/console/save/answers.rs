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
        let mut answers = BTreeMap::new();
        if let Some(path) = &path {
            for line in fs::read_to_string(path).unwrap_or_default().lines() {
                if let Some((flag, answer)) = line.split_once(' ') {
                    answers.insert(flag.to_owned(), answer.to_owned());
                }
            }
        }
        LastAnswers { path, answers }
    }

    pub fn last(&self, flag: &str) -> Option<&str> {
        self.answers.get(flag).map(String::as_str)
    }

    /// A folder that cannot be written costs only the convenience, and the game will say so.
    pub fn remember(&mut self, flag: &str, answer: &str) {
        self.answers.insert(flag.to_owned(), answer.to_owned());
        let mut text = String::new();
        for (flag, answer) in &self.answers {
            text += &format!("{flag} {answer}\n");
        }
        if let (Some(folder), Some(path)) = (folder(), &self.path) {
            let _ = fs::create_dir_all(folder);
            let _ = file::write(path, text.as_bytes());
        }
    }
}
