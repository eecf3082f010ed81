//! The names that records give to Gomoku's rules.

use crate::basics::reading::without_blanks;
use crate::gomoku::Rule;

/// What a record's name for its rule tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RuleName {
    Rule(Rule),
    /// Nothing: the name is of the game, or is an editor's default for Go.
    Nothing,
    Unknown,
}

/// Parts of names, in the order in which they are looked for. Renju's openings stand for Renju.
const NAMES: [(&str, RuleName); 5] = [
    ("caro", RuleName::Unknown),
    ("free fastgame 无禁", RuleName::Rule(Rule::Freestyle)),
    (
        "renju rif yamaguchi soosyrv taraguchi sakata tarannikov 有禁 连珠 連珠 山口 索索夫",
        RuleName::Rule(Rule::Renju),
    ),
    ("standard exact swap2 标准", RuleName::Rule(Rule::Standard)),
    ("gomoku 五子棋 japanese chinese korean aga goe ing nz", RuleName::Nothing),
];

/// Reads Gomocup's number for a rule, or words such as `Renju`, `Standard1` and `无禁手`.
pub(super) fn named_rule(name: &str) -> RuleName {
    let name = without_blanks(name);
    if name.is_empty() {
        return RuleName::Nothing;
    }
    if let Some(rule) = name.parse().ok().and_then(Rule::from_code) {
        return RuleName::Rule(rule);
    }
    for (parts, meaning) in NAMES {
        if parts.split(' ').any(|part| name.contains(part)) {
            return meaning;
        }
    }
    RuleName::Unknown
}
