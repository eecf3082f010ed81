//! Several pieces of work at once.

use std::sync::{Mutex, mpsc};
use std::thread;

use super::help::both;
use crate::basics::Locale;
use crate::console::{BadFlag, optional};

/// Each job holds a few open files, of which a process may have only so many.
const MOST_JOBS: usize = 64;

#[derive(clap::Args)]
pub(crate) struct Jobs {
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(help = both("How many run at once (default: one for each core)", "同时进行的个数（默认等于处理器核数）"))]
    jobs: Option<String>,
}

impl Jobs {
    pub fn count(&self, locale: Locale) -> Result<usize, BadFlag> {
        let cores = || thread::available_parallelism().map_or(1, usize::from).min(MOST_JOBS);
        let given = optional("--jobs", &self.jobs, locale, |jobs| jobs.number(1..=MOST_JOBS))?;
        Ok(given.unwrap_or_else(cores))
    }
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
