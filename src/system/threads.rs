//! Several pieces of work at once.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::{Mutex, mpsc};
use std::thread;

/// How many threads can really run at once.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Does the `work` for each task, on `jobs` threads. The tasks are made, and the results go to
/// `done`, on this one. A result comes when it is ready, with the number of its task from 0.
pub(crate) fn in_parallel<T: Send, R: Send, E>(
    jobs: usize,
    tasks: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
    mut done: impl FnMut(usize, R) -> Result<(), E>,
) -> Result<(), E> {
    let (give, given) = mpsc::channel();
    let (given, work) = (&Mutex::new(given), &work);
    thread::scope(move |scope| {
        let (finish, finished) = mpsc::channel();
        for finish in vec![finish; jobs] {
            scope.spawn(move || {
                while let Some((number, task)) =
                    given.lock().ok().and_then(|given| given.recv().ok())
                {
                    let _ = finish.send((number, work(task)));
                }
            });
        }
        // Each thread has one task in hand. When none is left to give, the threads end.
        let (mut tasks, mut give) = (tasks.enumerate(), Some(give));
        let mut give_one =
            || give.take_if(|give| tasks.next().is_none_or(|task| give.send(task).is_err()));
        (0..jobs).for_each(|_| drop(give_one()));
        finished.iter().try_for_each(|(number, result)| {
            drop(give_one());
            done(number, result)
        })
    })
}

/// The same, but the results come in the order of their tasks.
pub(crate) fn in_order<T: Send, R: Send>(
    jobs: usize,
    tasks: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
    mut done: impl FnMut(R),
) {
    let (mut early, mut next) = (BTreeMap::new(), 0);
    let Ok(()) = in_parallel::<_, _, Infallible>(jobs, tasks, work, |number, result| {
        early.insert(number, result);
        while let Some(result) = early.remove(&next) {
            done(result);
            next += 1;
        }
        Ok(())
    });
}
