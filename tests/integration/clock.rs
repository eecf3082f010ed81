//! The clock and `draw`, at one keyboard and against the computer.
