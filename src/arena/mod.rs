//! Matches between two players.
