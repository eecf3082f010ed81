//! The result that a record states: `0-1`, `34-30`, `W+R`, `-64.000:t`, `黑胜`.

use std::cmp::Ordering;

use crate::basics::reading::squeezed;
use crate::basics::{Ending, Outcome, Side};

/// No Reversi board has more squares. Edax writes a larger lead for a game that has no result.
const LARGEST_LEAD: f64 = 64.0;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// The record says that the game has no result.
    Open,
    /// With black's lead in discs, if that is given.
    Ended(Ending, Option<i32>),
    Unreadable,
}

impl Claim {
    /// Reads a result. `reason` is what the record says elsewhere of how the game ended.
    pub fn read(result: &str, reason: &str) -> Claim {
        let result = squeezed(result);
        let claim = |outcome, how: &str, lead: Option<i32>| {
            let ending = ending(outcome, how, &reason.to_lowercase());
            Claim::Ended(ending, lead.filter(|_| matches!(ending, Ending::Stated(_))))
        };
        let (number, mark) = result.split_once(':').unwrap_or((&result, ""));
        let is_signed = number.starts_with(['+', '-']) || number.contains('.');
        match result.as_str() {
            "" | "?" | "*" | "-" | "0-0" | "?-?" | "void" | "unknown" => Claim::Open,
            "未知" | "未知结果" | "未结束" | "未完成" => Claim::Open,
            "0" | "draw" | "jigo" | "1/2-1/2" | "½-½" | "0.5-0.5" | "和" | "和棋" | "和局"
            | "平局" => claim(Outcome::Draw, "", None),
            "1-0" | "1:0" => claim(Outcome::Win(Side::Black), "", None),
            "0-1" | "0:1" => claim(Outcome::Win(Side::White), "", None),
            _ => match (score_lead(&result), number.parse::<f64>(), winner(&result)) {
                (Some(lead), ..) => claim(outcome_of(lead.into()), "", Some(lead)),
                (_, Ok(lead), _) if is_signed && lead.abs() > LARGEST_LEAD => Claim::Open,
                (_, Ok(lead), _) if is_signed => {
                    claim(outcome_of(lead), mark, mark.is_empty().then_some(lead as i32))
                }
                (.., Some((side, how))) => claim(Outcome::Win(side), how, None),
                _ => Claim::Unreadable,
            },
        }
    }

    /// A result with no reason and no score.
    pub fn of(outcome: Outcome) -> Claim {
        Claim::Ended(Ending::Stated(outcome), None)
    }

    /// A win, with the words that say how it came about.
    pub fn of_win(winner: Side, reason: &str) -> Claim {
        Claim::Ended(ending(Outcome::Win(winner), "", &reason.to_lowercase()), None)
    }

    /// The same result with black and white exchanged.
    pub fn with_sides_exchanged(self) -> Claim {
        let Claim::Ended(ending, lead) = self else { return self };
        let exchanged = match ending {
            Ending::Resigned(side) => Ending::Resigned(!side),
            Ending::Forfeited(side) => Ending::Forfeited(!side),
            Ending::TimedOut(side) => Ending::TimedOut(!side),
            Ending::Forbidden(side, square) => Ending::Forbidden(!side, square),
            Ending::Stated(Outcome::Win(side)) => Ending::Stated(Outcome::Win(!side)),
            Ending::Stated(Outcome::Draw) => ending,
        };
        Claim::Ended(exchanged, lead.map(|lead| -lead))
    }

    /// The result in which black leads by so many discs.
    pub fn of_lead(lead: i32) -> Claim {
        Claim::Ended(Ending::Stated(outcome_of(lead.into())), Some(lead))
    }
}

/// Black's lead in a score such as `34-30`.
fn score_lead(result: &str) -> Option<i32> {
    let (black, white) = result.split_once(['-', ':'])?;
    Some(i32::from(black.parse::<u8>().ok()?) - i32::from(white.parse::<u8>().ok()?))
}

fn outcome_of(lead: f64) -> Outcome {
    match lead.partial_cmp(&0.0) {
        Some(Ordering::Greater) => Outcome::Win(Side::Black),
        Some(Ordering::Less) => Outcome::Win(Side::White),
        _ => Outcome::Draw,
    }
}

/// The winner in `B+R`, `White wins`, `黑中盘胜` or `白超时负`, and the words that say how.
fn winner(result: &str) -> Option<(Side, &str)> {
    let (side, rest) =
        SIDE_NAMES.into_iter().find_map(|(name, side)| Some((side, result.strip_prefix(name)?)))?;
    if rest.is_empty()
        || ["+", "win", "won"].iter().any(|word| rest.starts_with(word))
        || rest.contains('胜')
    {
        Some((side, rest.trim_start_matches('+')))
    } else {
        ["resign", "los", "负", "认输"]
            .iter()
            .any(|word| rest.contains(word))
            .then_some((!side, rest))
    }
}

/// `how` is a letter, or words, from the result itself.
fn ending(outcome: Outcome, how: &str, reason: &str) -> Ending {
    let Outcome::Win(winner) = outcome else { return Ending::Stated(outcome) };
    let says = |letter, words: &[&str]| {
        how == letter || words.iter().any(|word| how.contains(word) || reason.contains(word))
    };
    if says("r", &["resign", "认输", "中盘"]) {
        Ending::Resigned(!winner)
    } else if says("t", &["time", "超时"]) {
        Ending::TimedOut(!winner)
    } else if says("f", &["forfeit", "illegal", "crash", "infraction", "abandon", "disconnect"]) {
        Ending::Forfeited(!winner)
    } else {
        Ending::Stated(outcome)
    }
}
