//! Timing a program so that a busy machine is not held against it.

use std::time::{Duration, Instant};

use super::child::ChildProcess;

/// The system is asked no more often than this, so a quick answer costs nothing to time.
const READING_INTERVAL: Duration = Duration::from_millis(20);
/// A longer gap between two readings means that we were suspended, as by a laptop's closed lid.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// What a program has done with its time. Time spent in the queue for a processor is left out.
pub(crate) struct Stopwatch {
    /// The processor time of all the program's threads.
    pub worked: Duration,
    /// The time in which the program slept or waited for something.
    pub idled: Duration,
    /// The time by the clock.
    pub elapsed: Duration,
    read_at: Instant,
    processor_time_then: Option<Duration>,
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch {
            worked: Duration::ZERO,
            idled: Duration::ZERO,
            elapsed: Duration::ZERO,
            read_at: Instant::now(),
            processor_time_then: None,
        }
    }

    /// Brings the times up to date. It must be called at least every [`LONGEST_GAP`].
    pub fn update(&mut self, program: &ChildProcess) {
        let gap = self.read_at.elapsed().min(LONGEST_GAP);
        if gap < READING_INTERVAL {
            return;
        }
        self.read_at = Instant::now();
        self.elapsed += gap;
        let Some(usage) = program.usage() else {
            // Where the system does not tell, the clock has to do.
            self.worked += gap;
            return;
        };

        let before = self.processor_time_then.unwrap_or(usage.processor_time);
        let work = usage.processor_time.saturating_sub(before);
        self.processor_time_then = Some(usage.processor_time);
        self.worked += work;
        if !usage.is_runnable {
            self.idled += gap.saturating_sub(work);
        }
    }
}
