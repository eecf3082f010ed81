//! The one question that every computer player answers: your move?

use std::time::Duration;

use crate::{Dice, Game};

/// Anything that chooses moves: a built-in [`Level`](crate::Level), another program, or yours.
///
/// A function or closure is a player too, if it has this shape:
///
/// ```
/// use qipan::reversi::Reversi;
/// use qipan::{Dice, Game, Square};
///
/// fn at_random(game: &Reversi, dice: &mut Dice) -> Option<Square> {
///     dice.pick(&game.moves())
/// }
/// # fn is_player(_: impl qipan::Player<Reversi>) {}
/// # is_player(at_random);
/// ```
pub trait Player<G: Game> {
    /// Chooses a move. The referee checks it, whoever the player is.
    fn your_move(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit>;
}

/// All that a player is told when it is to move.
#[non_exhaustive]
pub struct Turn<'a, G: Game> {
    /// The game as this player sees it.
    pub view: &'a G::View,
    /// Both sides' moves so far.
    pub played: &'a [G::Move],
    /// Dice for this move.
    pub dice: Dice,
}

/// Why a player loses a game that the rules have not ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forfeit {
    /// It gave up, or found no move.
    Resigned,
    /// The referee refused its move, for this reason.
    Illegal(String),
    /// It is another program, and broke down.
    #[doc(hidden)]
    Engine(Breakdown),
}

/// How another program failed to answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakdown {
    pub(crate) fault: Fault,
    /// The command that it should have answered.
    pub(crate) asked: String,
    /// The last line that it wrote after that command, if it wrote any.
    pub(crate) last_words: Option<String>,
}

/// What another program did in place of answering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// It ended with this exit status, or with none if a signal killed it.
    Crashed(Option<i32>),
    /// It gave no answer for this long.
    Hung(Duration),
    /// It wrote more than this many bytes.
    Flooded(usize),
    /// It answered with the protocol's word for an error.
    Refused,
    /// It answered with something that is not a square.
    NoSquare,
    /// It passed, though it had a move.
    Passed,
}

impl<G: Game, F> Player<G> for F
where
    F: FnMut(&G::View, &mut Dice) -> Option<G::Move>,
{
    fn your_move(&mut self, mut turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        self(turn.view, &mut turn.dice).ok_or(Forfeit::Resigned)
    }
}
