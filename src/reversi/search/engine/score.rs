//! The units of scores and of depths.

/// Scores are final leads, counted in sixteenths of a disc.
pub const DISC: i32 = 16;

/// More than any score.
pub const INFINITY: i32 = 100 * DISC;

/// Depths below this count moves. From here on a search goes to the end of the game, and each
/// further depth skips fewer unlikely lines.
pub const TO_THE_END: u32 = 64;

/// The depth of a search that goes to the end and skips nothing, so that its score is exact.
pub const PROVED: u32 = TO_THE_END + 2;
