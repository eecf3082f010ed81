//! Temporary folders, for private copies and for what a compiler makes.

use std::path::Path;
use std::time::Duration;
use std::{fs, io, thread};

use tempfile::TempDir;

use crate::system::signals::ExitHook;

/// A temporary folder that is removed when it is dropped, or when a signal ends the run.
#[derive(Debug)]
pub(crate) struct Scratch {
    folder: TempDir,
    _on_signal: ExitHook,
}

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        let folder = tempfile::Builder::new().prefix("qipan-").tempdir()?;
        let path = folder.path().to_owned();
        Ok(Scratch { folder, _on_signal: ExitHook::new(move || remove_folder(&path)) })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Windows holds on to the folder of a program that has just been killed, so this tries a while.
fn remove_folder(path: &Path) {
    for _ in 0..20 {
        if fs::remove_dir_all(path).is_ok() || !path.exists() {
            return;
        }
        thread::sleep(Duration::from_millis(25));
    }
}
