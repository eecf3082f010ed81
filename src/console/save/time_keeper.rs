//! Keeping the times of a running clock on disk, so that a killed program gains no time.

use std::sync::{Mutex, PoisonError};

use super::autosave::Autosave;
use super::format::time_left_line;
use crate::console::input::line::ClockFace;

/// Brings a kept game's times up to date while a prompt waits, once for each second that it shows.
pub(crate) struct TimeKeeper<'a> {
    autosave: &'a Autosave,
    face: ClockFace,
    /// What the clock showed when the file was last written. The prompt's watcher thread sets it.
    last_shown: Mutex<String>,
}

impl<'a> TimeKeeper<'a> {
    pub fn new(autosave: &'a Autosave, face: ClockFace) -> TimeKeeper<'a> {
        TimeKeeper { autosave, face, last_shown: Mutex::new(face.text()) }
    }

    pub fn tick(&self) {
        let shown = self.face.text();
        let mut last_shown = self.last_shown.lock().unwrap_or_else(PoisonError::into_inner);
        if shown != *last_shown {
            *last_shown = shown;
            self.autosave.replace_line(&time_left_line(Some(self.face.clock), self.face.sides));
        }
    }
}
