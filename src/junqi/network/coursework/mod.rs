//! The coursework's protocol, for the original program and for students' own. It sends every rank
//! before the first move, and each datagram only once.

mod indices;
pub(super) mod peer;
pub(super) mod wire;
