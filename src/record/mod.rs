//! Games in files.

pub(crate) mod foreign;
