//! What any program needs from its machine: files, text, threads, signals and other programs.

pub(crate) mod file;
pub(crate) mod process;
pub(crate) mod signals;
pub(crate) mod text;
pub(crate) mod threads;
pub(crate) mod vectors;
