//! Words for Junqi.
