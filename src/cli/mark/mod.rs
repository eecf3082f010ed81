//! `qipan mark`: marks one student's program, or a whole class.

use std::io::Write;

use super::failure::Failure;
use crate::basics::{Locale, tr};

#[derive(clap::Args)]
pub(super) struct MarkArgs {}

pub(super) fn run_mark(_: &MarkArgs, locale: Locale, _: &mut dyn Write) -> Result<(), Failure> {
    Err(Failure::Usage(tr!(locale, "marking is not built yet", "评分功能尚未完成")))
}
