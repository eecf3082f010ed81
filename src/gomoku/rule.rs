//! The three answers to "what wins?": the coursework's, and the two that clubs use.

use crate::basics::{Side, read_name, words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Rule {
    /// The coursework's: five or more win.
    #[default]
    Freestyle,
    /// Exactly five win.
    Standard,
    /// Black needs exactly five, and has [forbidden moves](super::renju). White needs five or more.
    Renju,
}

impl Rule {
    pub const ALL: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

    /// Whether so many of `side`'s stones in a row win.
    pub fn wins(self, side: Side, stones: usize) -> bool {
        match (self, side) {
            (Rule::Standard, _) | (Rule::Renju, Side::Black) => stones == 5,
            _ => stones >= 5,
        }
    }

    /// Whether `side` has forbidden moves.
    pub fn restricts(self, side: Side) -> bool {
        self == Rule::Renju && side == Side::Black
    }

    /// Whether a side may pass instead of placing a stone.
    pub fn allows_a_pass(self) -> bool {
        self == Rule::Renju
    }

    /// The rule called `word` in either language.
    pub fn read(word: &str) -> Option<Rule> {
        read_name(word, Rule::ALL)
    }

    /// Its number in the Gomocup protocol, which records use too.
    pub fn code(self) -> u32 {
        match self {
            Rule::Freestyle => 0,
            Rule::Standard => 1,
            Rule::Renju => 4,
        }
    }

    pub fn from_code(code: u32) -> Option<Rule> {
        Rule::ALL.into_iter().find(|rule| rule.code() == code)
    }
}

words! { Rule, locale,
    Rule::Freestyle => ("freestyle", "无禁手"),
    Rule::Standard => ("standard", "标准"),
    Rule::Renju => ("renju", "有禁手"),
}
