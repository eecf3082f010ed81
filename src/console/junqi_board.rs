//! Drawing a Junqi board.
