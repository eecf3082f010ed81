//! Words for other programs' records.
