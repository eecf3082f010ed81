//! `--jobs`, for each tool that does several pieces of work at once.

use super::help::both;
use crate::basics::{Locale, cores};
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
        let given = optional("--jobs", &self.jobs, locale, |jobs| jobs.number(1..=MOST_JOBS))?;
        Ok(given.unwrap_or_else(|| cores().min(MOST_JOBS)))
    }
}
