//! What the prompt asks of a game beyond its rules: how to draw it, and how to read a move.

use super::screen::paint::Paint;
use super::screen::picture::Look;
use super::screen::window::Window;
use crate::basics::{Game, History, Humans, Language, Locale, Say, Side, tr};
use crate::system::text::capital;

/// A game that can be played at the prompt; see [`play`](crate::play).
///
/// Only `display` and `read_move` must be written. The rest make the words better.
pub trait Playable: Game + 'static {
    /// The game's own options, or `()` if it has none.
    type Options: Clone + Default;

    /// Whether a side has something to hide. Then nobody may try moves for the computer's side.
    const HAS_SECRETS: bool = false;

    /// The board as lines of text, with no newline after the last.
    fn display(scene: &Scene<Self>) -> String;

    /// Reads one move, legal or not. It must read what the move displays as.
    /// The text is in lower case, with full-width characters changed to ASCII.
    fn read_move(text: &str, scene: &Scene<Self>) -> Result<Self::Move, BadMove>;

    /// Reads a list of moves: by default, one in each word.
    fn read_moves(text: &str, scene: &Scene<Self>) -> Result<Vec<Self::Move>, BadMove> {
        text.split_whitespace().map(|word| Self::read_move(word, scene)).collect()
    }

    /// A move as the user would type it.
    fn write_move(made: Self::Move, _scene: &Scene<Self>) -> String {
        made.to_string()
    }

    /// Why the rules refused a move.
    fn refusal(illegal: &Self::Illegal, _scene: &Scene<Self>) -> String {
        illegal.to_string()
    }

    /// What the prompt calls a side, such as `white (o)`.
    fn side_name(side: Side, scene: &Scene<Self>) -> String {
        side.say(scene.locale)
    }

    /// What the last move did that the move itself does not say.
    fn news(_scene: &Scene<Self>) -> Option<String> {
        None
    }

    /// What follows the winner on the `Result:` line.
    fn detail(_scene: &Scene<Self>) -> Option<String> {
        None
    }

    /// The number of rows, in a game whose club notation counts them from the bottom.
    #[doc(hidden)]
    fn club_rows_from_bottom(&self) -> Option<u8> {
        None
    }
}

/// Why some text is not a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadMove {
    /// It does not look like one, so it may be a mistyped command.
    Unreadable,
    /// It looks like one. These words follow it in the error, as in "is off the board".
    Impossible(String),
}

/// A game in progress, and how it is to be shown.
pub struct Scene<'a, G: Playable> {
    pub(crate) history: &'a History<G>,
    pub(crate) own: &'a G::Options,
    pub(crate) humans: Humans,
    /// Whose secrets may be shown.
    pub(crate) viewer: Side,
    /// Whether the game has ended. In a replay that can be later than `history` goes.
    pub(crate) is_over: bool,
    pub(crate) look: Look,
    pub(crate) locale: Locale,
    pub(crate) paint: Paint,
    pub(crate) at_terminal: bool,
    pub(crate) window: Option<Window>,
}

impl<'a, G: Playable> Scene<'a, G> {
    /// The present position.
    pub fn game(&self) -> &'a G {
        self.history.now()
    }

    /// Whichever of two texts is in the user's language.
    pub fn translate(&self, english: &str, chinese: &str) -> String {
        tr!(self.locale, "{english}", "{chinese}")
    }

    /// Moves with spaces between them.
    pub(crate) fn list(&self, moves: &[G::Move]) -> String {
        moves.iter().map(|&made| G::write_move(made, self)).collect::<Vec<_>>().join(" ")
    }

    /// Says that a side made a move.
    pub(crate) fn plays(&self, side: Side, made: G::Move) -> String {
        let who = capital(&side.say(self.locale));
        if self.game().pass_move() == Some(made) {
            return tr!(self.locale, "{who} passes", "{who}停一着");
        }
        let made = G::write_move(made, self);
        tr!(self.locale, "{who} plays {made}", "{who}走 {made}")
    }

    /// What the last move led to: the game's news, and a pass, forced or chosen.
    pub(crate) fn consequences(&self) -> Vec<String> {
        let pass = |side: Side| tr!(self.locale, "Pass: {}", "停着：{}", side.say(self.locale));
        let mut lines = Vec::from_iter(G::news(self));
        if let Some(side) = self.game().passed() {
            lines.push(pass(side));
        }
        let last_move = self.history.moves().last().copied();
        if last_move.is_some() && last_move == self.game().pass_move() {
            lines.push(pass(!self.game().turn()));
        }
        lines
    }

    /// The `Result:` line, once the game is over.
    pub(crate) fn result(&self) -> Option<String> {
        let locale = self.locale;
        let outcome = Some(self.history.outcome()?.say(locale));
        let detail = G::detail(self);
        // A resignation or the like counts only in a game that the rules have not ended.
        let ending = match (self.history.ended, self.game().outcome()) {
            (Some(ending), None) => Some(ending.say(locale)),
            _ => None,
        };
        // Chinese gives a cause before its effect.
        let parts = match locale.language {
            Language::English => [outcome, detail, ending],
            Language::Chinese => [ending, outcome, detail],
        };
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        Some(tr!(locale, "Result: {}", "结果：{}", parts.join(&tr!(locale, ", ", "，"))))
    }

    /// The `Record:` line.
    pub(crate) fn record(&self) -> String {
        let mut turns = Vec::new();
        for (_, made) in self.history.turns() {
            turns.push(match made {
                Some(made) => G::write_move(made, self),
                None => tr!(self.locale, "pass", "停着"),
            });
        }
        tr!(self.locale, "Record: {}", "棋谱：{}", turns.join(" ")).trim_end().to_owned()
    }
}
