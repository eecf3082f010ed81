//! `qipan solve`. It is not built yet.

use std::io::Write;

use super::Failure;
use crate::console::words::Voice;

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: Args, _voice: Voice, _out: &mut dyn Write) -> Result<(), Failure> {
    Err(Failure::Usage("not built yet".into()))
}
