//! What must still be done when a signal ends the run.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};

type Chores = BTreeMap<u64, Box<dyn Fn() + Send>>;

pub(super) fn chores() -> MutexGuard<'static, Chores> {
    static CHORES: Mutex<Chores> = Mutex::new(BTreeMap::new());
    CHORES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Work to do if a signal ends the program, which runs no destructors. Dropping it cancels it.
#[derive(Debug)]
pub(crate) struct ExitHook(u64);

impl ExitHook {
    pub fn new(chore: impl Fn() + Send + 'static) -> ExitHook {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let number = NEXT.fetch_add(1, SeqCst);
        chores().insert(number, Box::new(chore));
        ExitHook(number)
    }
}

impl Drop for ExitHook {
    fn drop(&mut self) {
        chores().remove(&self.0);
    }
}
