//! The names that records give to Gomoku's rules.

use crate::basics::reading::squeezed;
use crate::gomoku::Rule;

/// What a record's name for its rule tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Named {
    Rule(Rule),
    /// Nothing: the name is of the game, or is an editor's default for Go.
    Nothing,
    Unknown,
}

/// Parts of names, in the order in which they are looked for. Renju's openings stand for Renju.
const NAMES: [(&str, Named); 5] = [
    ("caro", Named::Unknown),
    ("free fastgame 无禁", Named::Rule(Rule::Freestyle)),
    (
        "renju rif yamaguchi soosyrv taraguchi sakata tarannikov 有禁 连珠 連珠 山口 索索夫",
        Named::Rule(Rule::Renju),
    ),
    ("standard exact swap2 标准", Named::Rule(Rule::Standard)),
    ("gomoku 五子棋 japanese chinese korean aga goe ing nz", Named::Nothing),
];

/// Reads Gomocup's number for a rule, or words such as `Renju`, `Standard1` and `无禁手`.
pub(super) fn named_rule(name: &str) -> Named {
    let name = squeezed(name);
    let by_words = NAMES.iter().find(|(parts, _)| parts.split(' ').any(|part| name.contains(part)));
    match (name.parse().ok().and_then(Rule::from_code), by_words) {
        (Some(rule), _) => Named::Rule(rule),
        (None, Some(&(_, named))) => named,
        _ if name.is_empty() => Named::Nothing,
        _ => Named::Unknown,
    }
}
