//! The twelve kinds of piece, and who wins when two meet.

use std::cmp::Ordering;

use crate::basics::{Language, Locale, Say, normalise, tr};

/// A kind of piece. From the engineer on, each beats those before it.
/// The original program numbers its pieces in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
pub(crate) enum Rank {
    Flag,
    Mine,
    Bomb,
    Engineer,
    Lieutenant,
    Captain,
    Major,
    Colonel,
    Brigadier,
    MajorGeneral,
    General,
    Marshal,
}

/// Who stayed after a fight, which is all that the players learn of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fight {
    AttackerStays,
    DefenderStays,
    BothGo,
}

impl Rank {
    pub const ALL: [Rank; 12] = *<Rank as strum::VariantArray>::VARIANTS.first_chunk().unwrap();

    /// The rank's text, short name, full name, count and English name.
    fn facts(self) -> (char, char, &'static str, u8, &'static str) {
        match self {
            Rank::Marshal => ('9', '司', "司令", 1, "marshal (9)"),
            Rank::General => ('8', '军', "军长", 1, "general (8)"),
            Rank::MajorGeneral => ('7', '师', "师长", 2, "major general (7)"),
            Rank::Brigadier => ('6', '旅', "旅长", 2, "brigadier (6)"),
            Rank::Colonel => ('5', '团', "团长", 2, "colonel (5)"),
            Rank::Major => ('4', '营', "营长", 2, "major (4)"),
            Rank::Captain => ('3', '连', "连长", 3, "captain (3)"),
            Rank::Lieutenant => ('2', '排', "排长", 3, "lieutenant (2)"),
            Rank::Engineer => ('1', '兵', "工兵", 3, "engineer (1)"),
            Rank::Bomb => ('B', '炸', "炸弹", 2, "bomb"),
            Rank::Mine => ('M', '雷', "地雷", 3, "mine"),
            Rank::Flag => ('F', '旗', "军旗", 1, "flag"),
        }
    }

    /// The ASCII character that stands for the rank: `9` to `1`, `B`, `M` or `F`.
    pub fn text(self) -> char {
        self.facts().0
    }

    /// The Chinese name in one character.
    fn short_name(self) -> char {
        self.facts().1
    }

    /// The character that shows the rank on a board.
    pub fn sign(self, locale: Locale) -> char {
        if locale.language == Language::Chinese { self.short_name() } else { self.text() }
    }

    /// The Chinese name as it stands on a piece.
    pub fn full_name(self) -> &'static str {
        self.facts().2
    }

    /// How many pieces of this rank a side starts with.
    pub fn count(self) -> usize {
        self.facts().3.into()
    }

    /// The rank whose text, in either case, or whose short name is `c`.
    pub fn from_char(c: char) -> Option<Rank> {
        let c = c.to_ascii_uppercase();
        Rank::ALL.into_iter().find(|rank| rank.text() == c || rank.short_name() == c)
    }

    /// The rank that `word` names in any way: `8`, `军`, `军长` or `general`.
    pub fn named(word: &str) -> Option<Rank> {
        let word = normalise(word);
        let is_named = |rank: &Rank| {
            let (.., chinese, _, english) = rank.facts();
            word == chinese || english.split(" (").next() == Some(&word)
        };
        let by_sign = word.parse().ok().and_then(Rank::from_char);
        by_sign.or_else(|| Rank::ALL.into_iter().find(is_named))
    }

    /// The rank of the piece that the original program numbers `index`, from 0 to 24.
    pub fn from_index(index: u8) -> Option<Rank> {
        Rank::army().nth(index.into())
    }

    /// A side's 25 pieces, from index 0, the flag, to 24, the marshal.
    pub(super) fn army() -> impl Iterator<Item = Rank> {
        Rank::ALL.into_iter().flat_map(|rank| std::iter::repeat_n(rank, rank.count()))
    }

    /// Mines and the flag never move.
    pub fn can_move(self) -> bool {
        !matches!(self, Rank::Mine | Rank::Flag)
    }

    /// The higher rank stays and equal ranks both go. A bomb takes anything with it.
    /// An engineer clears a mine; any other attacker dies on it.
    pub fn attack(self, defender: Rank) -> Fight {
        match (self, defender) {
            (Rank::Bomb, _) | (_, Rank::Bomb) => Fight::BothGo,
            (Rank::Engineer, Rank::Mine) => Fight::AttackerStays,
            (_, Rank::Mine) => Fight::DefenderStays,
            _ => match self.cmp(&defender) {
                Ordering::Greater => Fight::AttackerStays,
                Ordering::Less => Fight::DefenderStays,
                Ordering::Equal => Fight::BothGo,
            },
        }
    }
}

impl Fight {
    /// Which of the two stands on the attacked station afterwards.
    pub fn survivor<T>(self, attacker: T, defender: T) -> Option<T> {
        match self {
            Fight::AttackerStays => Some(attacker),
            Fight::DefenderStays => Some(defender),
            Fight::BothGo => None,
        }
    }
}

impl Say for Rank {
    fn say(&self, locale: Locale) -> String {
        let (.., chinese, _, english) = self.facts();
        tr!(locale, "{english}", "{chinese}")
    }
}
