//! The result that a record states: `0-1`, `34-30`, `W+R`, `-64.000:t`, `黑胜`.

use crate::basics::reading::without_blanks;
use crate::basics::{Ending, Outcome, Side};

/// No Reversi board has more squares. Edax writes a larger lead for a game that has no result.
const LARGEST_LEAD: f64 = 64.0;

/// The ways to say that a game has no result.
const NO_RESULT: [&str; 12] =
    ["", "?", "*", "-", "0-0", "?-?", "void", "unknown", "未知", "未知结果", "未结束", "未完成"];

/// The ways to say that a game is drawn.
const DRAW: [&str; 10] =
    ["0", "draw", "jigo", "1/2-1/2", "½-½", "0.5-0.5", "和", "和棋", "和局", "平局"];

/// How results name the sides. A name stands before any shorter one that it starts with.
const SIDE_NAMES: [(&str, Side); 8] = [
    ("black", Side::Black),
    ("white", Side::White),
    ("b", Side::Black),
    ("w", Side::White),
    ("黑", Side::Black),
    ("白", Side::White),
    ("先手", Side::Black),
    ("后手", Side::White),
];

/// What a record says of how its game ended. The moves may say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StatedResult {
    /// The record says that the game has no result.
    Open,
    /// How the game ended, and black's lead in discs if that is given.
    Ended(Ending, Option<i32>),
    Unreadable,
}

impl StatedResult {
    /// Reads a result. `reason` is what the record says elsewhere of how the game ended.
    pub fn read(result: &str, reason: &str) -> StatedResult {
        let result = without_blanks(result);
        let result = result.as_str();
        if NO_RESULT.contains(&result) {
            StatedResult::Open
        } else if DRAW.contains(&result) {
            ended(Outcome::Draw, "", reason, None)
        } else if result == "1-0" || result == "1:0" {
            StatedResult::of_win(Side::Black, reason)
        } else if result == "0-1" || result == "0:1" {
            StatedResult::of_win(Side::White, reason)
        } else if let Some(lead) = lead_in_score(result) {
            ended(outcome_of(lead.into()), "", reason, Some(lead))
        } else if let Some(stated) = read_signed_lead(result, reason) {
            stated
        } else if let Some((winner, how)) = read_winner(result) {
            ended(Outcome::Win(winner), how, reason, None)
        } else {
            StatedResult::Unreadable
        }
    }

    /// A result with no reason and no score.
    pub fn of(outcome: Outcome) -> StatedResult {
        StatedResult::Ended(Ending::Stated(outcome), None)
    }

    /// A win, with the words that say how it came about.
    pub fn of_win(winner: Side, reason: &str) -> StatedResult {
        ended(Outcome::Win(winner), "", reason, None)
    }

    /// The result in which black has `lead` more discs than white.
    pub fn of_lead(lead: i32) -> StatedResult {
        ended(outcome_of(lead.into()), "", "", Some(lead))
    }

    /// This result with black and white exchanged.
    pub fn with_sides_exchanged(self) -> StatedResult {
        let StatedResult::Ended(ending, lead) = self else { return self };
        let exchanged = match ending {
            Ending::Resigned(side) => Ending::Resigned(!side),
            Ending::Forfeited(side) => Ending::Forfeited(!side),
            Ending::TimedOut(side) => Ending::TimedOut(!side),
            Ending::Forbidden(side, square) => Ending::Forbidden(!side, square),
            Ending::Stated(Outcome::Win(side)) => Ending::Stated(Outcome::Win(!side)),
            Ending::Agreed | Ending::Stated(Outcome::Draw) => ending,
        };
        StatedResult::Ended(exchanged, lead.map(|lead| -lead))
    }
}

/// Black's lead in a score such as `34-30`.
fn lead_in_score(result: &str) -> Option<i32> {
    let (black, white) = result.split_once(['-', ':'])?;
    let black: u8 = black.parse().ok()?;
    let white: u8 = white.parse().ok()?;
    Some(i32::from(black) - i32::from(white))
}

/// Reads black's lead as GGF writes it: `+16.000`, or `-64.000:t` with a letter for an early end.
fn read_signed_lead(result: &str, reason: &str) -> Option<StatedResult> {
    let (number, letter) = result.split_once(':').unwrap_or((result, ""));
    if !number.starts_with(['+', '-']) && !number.contains('.') {
        return None;
    }
    let lead: f64 = number.parse().ok()?;
    if lead.abs() > LARGEST_LEAD {
        return Some(StatedResult::Open);
    }
    let discs = if letter.is_empty() { Some(lead as i32) } else { None };
    Some(ended(outcome_of(lead), letter, reason, discs))
}

fn outcome_of(blacks_lead: f64) -> Outcome {
    if blacks_lead > 0.0 {
        Outcome::Win(Side::Black)
    } else if blacks_lead < 0.0 {
        Outcome::Win(Side::White)
    } else {
        Outcome::Draw
    }
}

/// The winner in `B+R`, `White wins`, `黑中盘胜` or `白超时负`, and the words that say how.
fn read_winner(result: &str) -> Option<(Side, &str)> {
    let (name, side) = SIDE_NAMES.into_iter().find(|(name, _)| result.starts_with(name))?;
    let rest = &result[name.len()..];
    let says_won = ["+", "win", "won"].iter().any(|word| rest.starts_with(word));
    if rest.is_empty() || says_won || rest.contains('胜') {
        Some((side, rest.trim_start_matches('+')))
    } else if contains_any(rest, &["resign", "los", "负", "认输"]) {
        Some((!side, rest))
    } else {
        None
    }
}

/// A result with its cause, if `how` or `reason` gives one. `how` is a letter or some words from
/// the result itself, such as the `r` of `b+r`. A game that ended early keeps no `lead`.
fn ended(outcome: Outcome, how: &str, reason: &str, lead: Option<i32>) -> StatedResult {
    const FORFEITS: [&str; 6] =
        ["forfeit", "illegal", "crash", "infraction", "abandon", "disconnect"];
    let words = format!("{how} {}", reason.to_lowercase());
    let Outcome::Win(winner) = outcome else {
        if words.contains("agree") {
            return StatedResult::Ended(Ending::Agreed, None);
        }
        return StatedResult::Ended(Ending::Stated(outcome), lead);
    };
    if how == "r" || contains_any(&words, &["resign", "认输", "中盘"]) {
        StatedResult::Ended(Ending::Resigned(!winner), None)
    } else if how == "t" || contains_any(&words, &["time", "超时"]) {
        StatedResult::Ended(Ending::TimedOut(!winner), None)
    } else if how == "f" || contains_any(&words, &FORFEITS) {
        StatedResult::Ended(Ending::Forfeited(!winner), None)
    } else {
        StatedResult::Ended(Ending::Stated(outcome), lead)
    }
}

fn contains_any(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}
