//! The ways in which a game ends before its rules end it.

use super::game::{Outcome, Side};
use super::language::words;
use super::square::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Resigned(Side),
    /// This side's player broke down, or made an illegal move.
    Forfeited(Side),
    TimedOut(Side),
    /// This side played on a square where that loses.
    Forbidden(Side, Square),
    /// The players agreed to a draw.
    Agreed,
    /// A record gives this result, and no reason.
    Stated(Outcome),
}

impl Ending {
    pub fn outcome(self) -> Outcome {
        match self {
            Ending::Resigned(loser)
            | Ending::Forfeited(loser)
            | Ending::TimedOut(loser)
            | Ending::Forbidden(loser, _) => Outcome::Win(!loser),
            Ending::Agreed => Outcome::Draw,
            Ending::Stated(outcome) => outcome,
        }
    }

    /// The ending as a save writes it.
    pub fn write(self) -> String {
        match self {
            Ending::Resigned(side) => format!("{side} resigned"),
            Ending::Forfeited(side) => format!("{side} forfeited"),
            Ending::TimedOut(side) => format!("{side} timed-out"),
            Ending::Forbidden(side, square) => format!("{side} forbidden {square}"),
            Ending::Agreed => "draw agreed".to_owned(),
            Ending::Stated(Outcome::Win(side)) => format!("{side} won"),
            Ending::Stated(Outcome::Draw) => "draw".to_owned(),
        }
    }

    /// Reads what [`Ending::write`] gives, in a game between these `sides`.
    pub fn read(text: &str, sides: [Side; 2]) -> Option<Ending> {
        let side = |name| Side::read(name).filter(|side| sides.contains(side));
        let words: Vec<&str> = text.split_whitespace().collect();
        Some(match words[..] {
            [name, "resigned"] => Ending::Resigned(side(name)?),
            [name, "forfeited"] => Ending::Forfeited(side(name)?),
            [name, "timed-out"] => Ending::TimedOut(side(name)?),
            [name, "forbidden", square] => Ending::Forbidden(side(name)?, square.parse().ok()?),
            ["draw", "agreed"] => Ending::Agreed,
            [name, "won"] => Ending::Stated(Outcome::Win(side(name)?)),
            ["draw"] => Ending::Stated(Outcome::Draw),
            _ => return None,
        })
    }
}

words! { Ending, locale,
    Ending::Resigned(side) => ("{} resigned", "{}认输", side.say(locale)),
    Ending::Forfeited(side) => ("{} forfeited", "{}被判负", side.say(locale)),
    Ending::TimedOut(side) => ("{} ran out of time", "{}超时", side.say(locale)),
    Ending::Forbidden(side, square) =>
        ("{} played the forbidden point {}", "{}走了禁手 {}", side.say(locale), square.say(locale)),
    Ending::Agreed => ("by agreement", "双方同意"),
    Ending::Stated(_) => ("as the record states", "据棋谱记载"),
}
