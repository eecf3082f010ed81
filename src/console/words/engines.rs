//! Words for matches and for other engines.
