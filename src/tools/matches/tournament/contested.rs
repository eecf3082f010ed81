//! What a tournament asks of a game.

use crate::basics::{Computer, Game, Levels, Player};
use crate::console::Playable;
use crate::tools::engines::protocols::Protocols;

/// A game whose levels and positions can be on several threads at once.
pub(crate) trait Contested:
    Playable + Levels + Protocols + Game<Move: Send + Sync> + Send + Sync
{
    fn computer(computer: Computer) -> Box<dyn Player<Self>>;
}

impl<G> Contested for G
where
    G: Playable + Levels + Protocols + Game<Move: Send + Sync> + Send + Sync,
    Computer: Player<G>,
{
    fn computer(computer: Computer) -> Box<dyn Player<G>> {
        Box::new(computer)
    }
}
