//! What the console asks of a game in which a move puts a piece on a square of a [`Board`].

use super::playable::{Playable, Scene};
use super::screen::picture::Picture;
use crate::basics::{
    Board, BySide, Effort, Levels, Locale, Say, Score, SearchReport, SearchTask, Side, Square,
};

/// A game on a square board, with all that the console can do for one: arrow keys, `position`,
/// reasons for a hint, `explain`, `analyse` and `review`.
pub(crate) trait BoardGame:
    Playable<Move = Square> + Levels<Illegal: Say> + Send + Sync
{
    /// The characters of black's and white's pieces.
    const PIECES: BySide<char>;
    /// The lead that fills the chart of `review`.
    const DECISIVE_LEAD: f32;
    /// A loss below this is within the search's own error.
    const SLIGHT_LEAD: f32;
    /// What `expert` spends on a move when no clock is set.
    const EXPERT_EFFORT: Effort;
    /// What `hint` spends against a weaker level: little enough to answer at once.
    const QUICK_EFFORT: Effort;
    /// How many moves `analyse` lists unless it is told.
    const MOVES_ANALYSED: usize;

    fn board(&self) -> &Board;

    fn picture(scene: &Scene<Self>) -> Picture;

    /// The position with these rows, as `position` takes them, under the rules of this one.
    fn with_rows(&self, rows: &str, turn: Side, locale: Locale) -> Result<Self, String>;

    /// Why the classic opponent chose a move. The scene shows the position before that move.
    fn explain_classic(scene: &Scene<Self>, chosen: Square) -> String;

    /// What a legal move would do.
    fn explain_move(scene: &Scene<Self>, chosen: Square) -> String;

    /// What a player would say for the move of a `report`, a sentence for each reason.
    /// There is none if only the search knows.
    fn merits(&self, report: &SearchReport, locale: Locale) -> Vec<String>;

    /// What a player would say against a move that was `played` instead of the `best`, likewise.
    fn flaws(&self, played: &SearchReport, best: &SearchReport, locale: Locale) -> Vec<String>;

    /// The best moves that `expert`'s search finds, best first. A finished game has none.
    fn best_moves(&self, task: SearchTask) -> Vec<SearchReport>;

    /// The score of a finished game for `side`.
    fn final_score(&self, side: Side) -> Score;
}
