//! `qipan learn` and `qipan puzzle`.
