//! Where the user stopped in a game's lessons. It is one line in the folder of the kept games.

use std::fs;
use std::path::{Path, PathBuf};

use crate::basics::{Locale, Say, tr};
use crate::console::state_folder;
use crate::system::file::{FileError, cannot_read, cannot_write, read_text, write_file};

/// A bookmark is a few bytes, so a larger file is something else.
const LARGEST_BOOKMARK: u64 = 1024;

/// A page of the course. Both numbers count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bookmark {
    pub lesson: usize,
    pub page: usize,
}

/// The file of a game's bookmark, if the platform has a place for it.
pub(super) fn bookmark_file(game: &str) -> Option<PathBuf> {
    Some(state_folder()?.join(format!("lessons-{game}.txt")))
}

impl Bookmark {
    /// The bookmark in a file, or the first page if there is no file yet.
    /// `page_counts` has the number of pages of each lesson.
    pub fn read(path: &Path, page_counts: &[usize], locale: Locale) -> Result<Bookmark, String> {
        if !path.exists() {
            return Ok(Bookmark::default());
        }
        let text = read_text(path, LARGEST_BOOKMARK)
            .map_err(|error| cannot_read(path, &error.say(locale), locale))?;
        if let Some(bookmark) = Bookmark::parse(&text) {
            if page_counts.get(bookmark.lesson).is_some_and(|&pages| bookmark.page < pages) {
                return Ok(bookmark);
            }
        }
        let cause = tr!(locale, "it names no page of a lesson", "里面记的不是课程中的某一页");
        Err(cannot_read(path, &cause, locale))
    }

    /// Reads `lesson 3 page 2`. The file counts from 1, as the screen does.
    fn parse(text: &str) -> Option<Bookmark> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let ["lesson", lesson, "page", page] = words[..] else { return None };
        let lesson = lesson.parse::<usize>().ok()?.checked_sub(1)?;
        let page = page.parse::<usize>().ok()?.checked_sub(1)?;
        Some(Bookmark { lesson, page })
    }

    pub fn write(self, path: &Path, locale: Locale) -> Result<(), String> {
        if let Err(error) = fs::create_dir_all(path.parent().unwrap_or(Path::new("."))) {
            return Err(cannot_write(path, &FileError::from(error).say(locale), locale));
        }
        let text = format!("lesson {} page {}\n", self.lesson + 1, self.page + 1);
        write_file(path, text.as_bytes(), locale)
    }

    /// The following page, or `None` after the last page of the last lesson.
    pub fn next(self, page_counts: &[usize]) -> Option<Bookmark> {
        if self.page + 1 < page_counts[self.lesson] {
            Some(Bookmark { page: self.page + 1, ..self })
        } else if self.lesson + 1 < page_counts.len() {
            Some(Bookmark { lesson: self.lesson + 1, page: 0 })
        } else {
            None
        }
    }
}
