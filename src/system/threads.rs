//! Doing several pieces of work at once, with a pool of threads.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::thread;

/// How many threads can really run at once.
pub fn cores() -> usize {
    match thread::available_parallelism() {
        Ok(count) => count.get(),
        Err(_) => 1,
    }
}

/// Does the `work` for each task, on `jobs` worker threads.
///
/// The calling thread makes the tasks, and calls `done` with each result as soon as it is ready,
/// together with the number of its task from 0. After an error from `done`, no more tasks start.
pub(crate) fn in_parallel<T: Send, R: Send, E>(
    jobs: usize,
    tasks: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
    mut done: impl FnMut(usize, R) -> Result<(), E>,
) -> Result<(), E> {
    let (task_sender, task_receiver) = mpsc::channel();
    let (result_sender, results) = mpsc::channel();
    let queue = &Mutex::new(task_receiver);
    let work = &work;

    thread::scope(move |scope| {
        for _ in 0..jobs {
            let result_sender = result_sender.clone();
            scope.spawn(move || {
                while let Some((number, task)) = next_task(queue) {
                    let _ = result_sender.send((number, work(task)));
                }
            });
        }
        // Now only the workers hold senders, so `results` closes when they have all ended.
        drop(result_sender);

        // Each worker gets one task to begin with, and each result makes room for one more.
        let mut tasks = tasks.enumerate();
        for task in tasks.by_ref().take(jobs) {
            let _ = task_sender.send(task);
        }
        for task in tasks {
            let Ok((number, result)) = results.recv() else { break };
            let _ = task_sender.send(task);
            done(number, result)?;
        }

        // Closing the queue ends each worker when it has finished its last task.
        drop(task_sender);
        for (number, result) in results {
            done(number, result)?;
        }
        Ok(())
    })
}

/// Waits for a task. `None` means that the queue has been closed, and is empty.
fn next_task<T>(queue: &Mutex<Receiver<T>>) -> Option<T> {
    let receiver = queue.lock().ok()?;
    receiver.recv().ok()
}

/// Like `in_parallel`, but `done` gets the results in the order of their tasks.
pub fn in_order<T: Send, R: Send>(
    jobs: usize,
    tasks: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
    mut done: impl FnMut(R),
) {
    // Results that are ready before their turn, by the numbers of their tasks.
    let mut waiting = BTreeMap::new();
    let mut next_number = 0;
    let _: Result<(), Infallible> = in_parallel(jobs, tasks, work, |number, result| {
        waiting.insert(number, result);
        while let Some(result) = waiting.remove(&next_number) {
            done(result);
            next_number += 1;
        }
        Ok(())
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_comes_once_and_in_order() {
        for (jobs, count) in [(1, 5), (3, 0), (3, 2), (3, 100)] {
            let mut squares = Vec::new();
            in_order(jobs, 0..count, |n| n * n, |square| squares.push(square));
            assert_eq!(squares, Vec::from_iter((0..count).map(|n| n * n)));
        }
    }

    #[test]
    fn an_error_stops_tasks_that_have_no_end() {
        let stop_at_ten = |number, ()| if number == 10 { Err("stop") } else { Ok(()) };
        assert_eq!(in_parallel(3, std::iter::repeat(()), |()| (), stop_at_ten), Err("stop"));
    }
}
