//! A program's pipes as channels. A read or a write on a pipe can block for ever, so each pipe
//! gets a thread, and we wait on its channel with a time limit.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;

/// The most bytes that are read at once.
const CHUNK_SIZE: usize = 4096;
/// When this many chunks wait unread, the program has to wait too. So a flood cannot fill memory.
const MOST_WAITING_CHUNKS: usize = 64;

/// One of a program's two outputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OutputName {
    Stdout,
    Stderr,
}

/// Some bytes that a program wrote. They may end in the middle of a line, or of a character.
pub(crate) struct Chunk {
    pub from: OutputName,
    pub bytes: Vec<u8>,
}

/// Reads each of the `outputs` into one channel, which closes when they have all ended.
pub(crate) fn read_in_background(
    outputs: Vec<(OutputName, Box<dyn Read + Send>)>,
) -> io::Result<Receiver<Chunk>> {
    let (sender, receiver) = mpsc::sync_channel(MOST_WAITING_CHUNKS);
    for (name, pipe) in outputs {
        let sender = sender.clone();
        thread::Builder::new().spawn(move || pass_on(name, pipe, &sender))?;
    }
    Ok(receiver)
}

fn pass_on(name: OutputName, mut pipe: Box<dyn Read + Send>, sender: &SyncSender<Chunk>) {
    let mut buffer = [0; CHUNK_SIZE];
    while let Ok(length) = pipe.read(&mut buffer) {
        if length == 0 {
            return;
        }
        let is_wanted = sender.send(Chunk { from: name, bytes: buffer[..length].to_vec() }).is_ok();
        // Windows will not close a pseudo-terminal with unread output, so there we read to the end.
        if !is_wanted && !cfg!(windows) {
            return;
        }
    }
}

/// Writes each text that is sent to `pipe`. Dropping the sender closes the pipe.
pub(crate) fn write_in_background(
    mut pipe: impl Write + Send + 'static,
) -> io::Result<Sender<String>> {
    let (sender, receiver) = mpsc::channel::<String>();
    thread::Builder::new().spawn(move || {
        for text in receiver {
            if pipe.write_all(text.as_bytes()).is_err() {
                return;
            }
        }
    })?;
    Ok(sender)
}
