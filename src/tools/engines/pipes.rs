//! A thread for each of a program's pipes, any of which could block for ever.

use std::io::{self, Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;

/// Output is read in pieces of this many bytes.
const PIECE: usize = 4096;
/// When this many pieces wait unread, the program has to wait too.
const WAITING_PIECES: usize = 64;

/// One of a program's two outputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outlet {
    Answers,
    Errors,
}

pub(super) type Piece = (Outlet, Vec<u8>);

/// Turns a child's pipes into channels, which can be waited on with a deadline.
pub(super) fn connect(child: &mut Child) -> io::Result<(Sender<String>, Receiver<Piece>)> {
    let (input, to_write) = mpsc::channel();
    let (heard, output) = mpsc::sync_channel(WAITING_PIECES);
    if let (Some(stdin), Some(stdout), Some(stderr)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    {
        feed(stdin, to_write)?;
        listen(stdout, Outlet::Answers, heard.clone())?;
        listen(stderr, Outlet::Errors, heard)?;
    }
    Ok((input, output))
}

/// Starts a thread that writes each command to a pipe, until either end closes.
fn feed(mut pipe: impl Write + Send + 'static, commands: Receiver<String>) -> io::Result<()> {
    let work = move || commands.iter().try_for_each(|command| pipe.write_all(command.as_bytes()));
    thread::Builder::new().spawn(work).map(drop)
}

/// Starts a thread that passes on what comes out of a pipe, until either end closes.
fn listen(
    mut pipe: impl Read + Send + 'static,
    stream: Outlet,
    heard: SyncSender<Piece>,
) -> io::Result<()> {
    let work = move || {
        let mut piece = [0; PIECE];
        while let Ok(length @ 1..) = pipe.read(&mut piece) {
            if heard.send((stream, piece[..length].to_vec())).is_err() {
                break;
            }
        }
    };
    thread::Builder::new().spawn(work).map(drop)
}
