//! Talking to other programs.

pub(crate) mod engines;
pub(crate) mod udp;
