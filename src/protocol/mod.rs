//! Talking to other programs.

pub(crate) mod engines;
pub(crate) mod udp;

use crate::{Game, Side};

/// A player at another keyboard, as the prompt loop meets it.
pub(crate) trait Peer<G: Game> {
    /// The side that the peer plays.
    fn side(&self) -> Side;

    /// The next thing that the peer has said, checked against `game`. It does not wait.
    fn hear(&mut self, game: &G) -> Option<Result<Said<G::Move>, udp::Trouble>>;

    /// Passes on what happened on this side. `game` is the position after it.
    fn tell(&mut self, said: Said<G::Move>, game: &G);

    /// Whether the peer has left or been lost, whatever it said before that.
    fn departure(&self) -> Option<Result<(), udp::Trouble>>;

    /// Waits a moment, or less if something arrives.
    fn idle(&self);

    /// Whether the peer shows that it is still there while it thinks.
    fn has_heartbeat(&self) -> bool;
}

/// What a player can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Said<M> {
    Move(M),
    Resign,
    Restart,
    Leave,
}
