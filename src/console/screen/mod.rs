//! What the user sees: colour, square boards, and the size of the window.

pub(super) mod paint;
pub(super) mod picture;
pub(super) mod window;
