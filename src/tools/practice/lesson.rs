//! A lesson, and the format of its file.
//!
//! A file is a list of pages with blank lines between them. Each page is a board, drawn as rows,
//! and lines of the form `key: value`. A line that starts with a space continues the one before.
//!
//! | Key | Value |
//! |---|---|
//! | `title` | The lesson's title, on its first page |
//! | `turn` | The side to move |
//! | `text` | What is said above the board. `{3e}` is a square, shown in the user's notation |
//! | `goal` | The name of a [`Goal`](super::exercise::Goal). Without one, the page is only read |
//! | `answers` | Every first move that reaches the goal. A test checks the list |
//! | `solved` | What is said once the goal is reached |
//!
//! `title`, `text` and `solved` each have a Chinese twin, such as `title-zh`. In a row, a capital
//! letter marks an empty square.

use std::collections::BTreeMap;

use super::exercise::{Exercise, Teachable};
use crate::basics::{Language, Locale, Say, Side, Square};

pub(super) struct Lesson<G: Teachable> {
    pub title: LessonText,
    pub pages: Vec<LessonPage<G>>,
}

pub(super) struct LessonPage<G: Teachable> {
    pub text: LessonText,
    pub position: G,
    /// Letters to draw on empty squares.
    pub marks: Vec<(Square, char)>,
    pub exercise: Option<Exercise<G>>,
    /// What is said once the exercise is solved.
    pub solved: LessonText,
}

/// Some sentences in both languages.
#[derive(Default)]
pub(super) struct LessonText {
    pub english: String,
    pub chinese: String,
}

impl Say for LessonText {
    fn say(&self, locale: Locale) -> String {
        let mut rest = match locale.language {
            Language::English => self.english.as_str(),
            Language::Chinese => self.chinese.as_str(),
        };
        let mut words = String::new();
        while let Some((before, from_brace)) = rest.split_once('{') {
            let Some((name, following)) = from_brace.split_once('}') else { break };
            let Ok(square) = name.parse::<Square>() else { break };
            words += before;
            words += &square.say(locale);
            rest = following;
        }
        words + rest
    }
}

/// A game's lessons, on boards with the rules of `like`. The files are part of the program, so
/// an error is for whoever has edited one.
pub(super) fn read_lessons<G: Teachable>(like: &G) -> Result<Vec<Lesson<G>>, String> {
    let mut lessons = Vec::new();
    for (number, file) in (1..).zip(G::LESSONS) {
        let lesson = read_lesson(file, like);
        lessons.push(lesson.map_err(|cause| format!("the file of lesson {number}: {cause}"))?);
    }
    Ok(lessons)
}

fn read_lesson<G: Teachable>(file: &str, like: &G) -> Result<Lesson<G>, String> {
    let written_pages = WrittenPage::all_in(file);
    let title = written_pages.first().ok_or("it has no page")?.text("title")?;
    let mut pages = Vec::new();
    for written in &written_pages {
        pages.push(read_page(written, like)?);
    }
    Ok(Lesson { title, pages })
}

fn read_page<G: Teachable>(written: &WrittenPage, like: &G) -> Result<LessonPage<G>, String> {
    let mut marks = Vec::new();
    for (row, cells) in (0..).zip(&written.rows) {
        for (column, cell) in (0..).zip(cells.chars()) {
            if cell.is_ascii_uppercase() {
                marks.push((Square::new(row, column), cell));
            }
        }
    }
    let rows = written.rows.join("/").replace(|cell: char| cell.is_ascii_uppercase(), ".");
    let turn = Side::read(written.value("turn")?).ok_or("turn names no side")?;
    let position = like.with_rows(&rows, turn, Locale::default())?;

    let mut exercise = None;
    let mut solved = LessonText::default();
    if let Ok(name) = written.value("goal") {
        let goal = G::GOALS.iter().find(|goal| goal.name == name);
        let goal = *goal.ok_or(format!("there is no goal called {name}"))?;
        let answer = *written.answers()?.first().ok_or("answers names no square")?;
        exercise = Some(Exercise { start: position.clone(), goal, answer });
        solved = written.text("solved")?;
    }
    Ok(LessonPage { text: written.text("text")?, position, marks, exercise, solved })
}

/// One page as its file has it.
#[derive(Default)]
pub(super) struct WrittenPage {
    /// The board's rows, without the spaces between their cells.
    rows: Vec<String>,
    values: BTreeMap<String, String>,
}

impl WrittenPage {
    pub fn all_in(file: &str) -> Vec<WrittenPage> {
        let lines: Vec<&str> = file.lines().collect();
        let mut pages = Vec::new();
        for paragraph in lines.split(|line| line.trim().is_empty()) {
            if !paragraph.is_empty() {
                pages.push(WrittenPage::of(paragraph));
            }
        }
        pages
    }

    fn of(lines: &[&str]) -> WrittenPage {
        let mut page = WrittenPage::default();
        let mut last_key = "";
        for line in lines {
            if line.starts_with(' ') {
                // Chinese has no spaces between its words.
                let joint = if last_key.ends_with("-zh") { "" } else { " " };
                let value = page.values.entry(last_key.to_owned()).or_default();
                *value += joint;
                *value += line.trim();
            } else if let Some((key, value)) = line.split_once(':') {
                page.values.insert(key.to_owned(), value.trim().to_owned());
                last_key = key;
            } else {
                page.rows.push(line.replace(' ', ""));
            }
        }
        page
    }

    fn value(&self, key: &str) -> Result<&str, String> {
        match self.values.get(key) {
            Some(value) => Ok(value),
            None => Err(format!("a page lacks {key}")),
        }
    }

    fn text(&self, key: &str) -> Result<LessonText, String> {
        let english = self.value(key)?.to_owned();
        let chinese = self.value(&format!("{key}-zh"))?.to_owned();
        Ok(LessonText { english, chinese })
    }

    pub fn answers(&self) -> Result<Vec<Square>, String> {
        let mut squares = Vec::new();
        for name in self.value("answers")?.split_whitespace() {
            squares.push(name.parse().map_err(|_| format!("{name} is no square"))?);
        }
        Ok(squares)
    }
}
