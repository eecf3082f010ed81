//! The pieces: their twelve ranks, who wins when two meet, and sets of ranks for a hidden piece.

use crate::basics::{Language, Locale, Say, Side, normalise, tr};

/// A side starts with this many pieces.
pub(super) const ARMY_SIZE: usize = 25;

/// The index that stands for no piece, in the original program's files and datagrams.
pub(super) const NO_PIECE: u8 = 101;

/// A piece as the referee knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub side: Side,
    pub rank: Rank,
}

/// A kind of piece. From the engineer on, each beats those before it.
/// The original program numbers its pieces in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

/// What a rank is called.
struct RankNames {
    symbol: char,
    short_chinese: char,
    chinese: &'static str,
    english: &'static str,
}

impl Rank {
    pub const ALL: [Rank; 12] = [
        Rank::Flag,
        Rank::Mine,
        Rank::Bomb,
        Rank::Engineer,
        Rank::Lieutenant,
        Rank::Captain,
        Rank::Major,
        Rank::Colonel,
        Rank::Brigadier,
        Rank::MajorGeneral,
        Rank::General,
        Rank::Marshal,
    ];

    /// The higher rank stays and equal ranks both go. A bomb takes anything with it.
    /// An engineer clears a mine; any other attacker dies on it.
    pub fn attack(self, defender: Rank) -> FightResult {
        if self == Rank::Bomb || defender == Rank::Bomb {
            FightResult::BothGo
        } else if self == Rank::Engineer && defender == Rank::Mine {
            FightResult::AttackerStays
        } else if defender == Rank::Mine || defender > self {
            FightResult::DefenderStays
        } else if self > defender {
            FightResult::AttackerStays
        } else {
            FightResult::BothGo
        }
    }

    /// Mines and the flag never move.
    pub fn can_move(self) -> bool {
        self != Rank::Mine && self != Rank::Flag
    }

    /// How many pieces of this rank a side starts with.
    pub fn count(self) -> usize {
        match self {
            Rank::Marshal | Rank::General | Rank::Flag => 1,
            Rank::MajorGeneral | Rank::Brigadier | Rank::Colonel | Rank::Major | Rank::Bomb => 2,
            Rank::Captain | Rank::Lieutenant | Rank::Engineer | Rank::Mine => 3,
        }
    }

    /// A side's 25 pieces in the original program's order: from index 0, the flag, to 24, the
    /// marshal.
    pub(super) fn army() -> Vec<Rank> {
        let mut army = Vec::new();
        for rank in Rank::ALL {
            for _ in 0..rank.count() {
                army.push(rank);
            }
        }
        army
    }

    /// The rank of the piece that the original program numbers `index`, from 0 to 24.
    pub fn from_index(index: u8) -> Option<Rank> {
        Rank::army().get(usize::from(index)).copied()
    }

    fn names(self) -> RankNames {
        let (symbol, short_chinese, chinese, english) = match self {
            Rank::Marshal => ('9', '司', "司令", "marshal"),
            Rank::General => ('8', '军', "军长", "general"),
            Rank::MajorGeneral => ('7', '师', "师长", "major general"),
            Rank::Brigadier => ('6', '旅', "旅长", "brigadier"),
            Rank::Colonel => ('5', '团', "团长", "colonel"),
            Rank::Major => ('4', '营', "营长", "major"),
            Rank::Captain => ('3', '连', "连长", "captain"),
            Rank::Lieutenant => ('2', '排', "排长", "lieutenant"),
            Rank::Engineer => ('1', '兵', "工兵", "engineer"),
            Rank::Bomb => ('B', '炸', "炸弹", "bomb"),
            Rank::Mine => ('M', '雷', "地雷", "mine"),
            Rank::Flag => ('F', '旗', "军旗", "flag"),
        };
        RankNames { symbol, short_chinese, chinese, english }
    }

    /// The ASCII character that stands for the rank in files: `9` to `1`, `B`, `M` or `F`.
    pub fn symbol(self) -> char {
        self.names().symbol
    }

    /// The character that shows the rank on a board: its symbol, or its short Chinese name.
    pub fn sign(self, locale: Locale) -> char {
        match locale.language {
            Language::English => self.symbol(),
            Language::Chinese => self.names().short_chinese,
        }
    }

    /// The Chinese name as it stands on a piece.
    pub fn chinese_name(self) -> &'static str {
        self.names().chinese
    }

    /// The rank whose symbol, in either case, or whose short Chinese name is `c`.
    pub fn from_char(c: char) -> Option<Rank> {
        let c = c.to_ascii_uppercase();
        Rank::ALL.into_iter().find(|rank| rank.symbol() == c || rank.names().short_chinese == c)
    }

    /// The rank that `word` names in any way: `8`, `军`, `军长` or `general`.
    pub fn named(word: &str) -> Option<Rank> {
        let word = normalise(word);
        if let Ok(single) = word.parse::<char>() {
            return Rank::from_char(single);
        }
        Rank::ALL
            .into_iter()
            .find(|rank| word == rank.chinese_name() || word == rank.names().english)
    }
}

/// In English a numbered rank is followed by its number: `general (8)`.
impl Say for Rank {
    fn say(&self, locale: Locale) -> String {
        let RankNames { symbol, chinese, english, .. } = self.names();
        if symbol.is_ascii_digit() {
            tr!(locale, "{english} ({symbol})", "{chinese}")
        } else {
            tr!(locale, "{english}", "{chinese}")
        }
    }
}

/// Who stayed after a fight, which is all that the players learn of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FightResult {
    AttackerStays,
    DefenderStays,
    BothGo,
}

impl FightResult {
    /// Which of the two stands on the attacked station afterwards.
    pub fn survivor<T>(self, attacker: T, defender: T) -> Option<T> {
        match self {
            FightResult::AttackerStays => Some(attacker),
            FightResult::DefenderStays => Some(defender),
            FightResult::BothGo => None,
        }
    }
}

/// A piece as a player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SeenPiece {
    pub side: Side,
    /// `None` if the rank is hidden.
    pub rank: Option<Rank>,
}

impl SeenPiece {
    /// The piece on a board: `r` or `g` for its side, and then its rank or a question mark.
    pub fn label(self, locale: Locale) -> String {
        let letter = if self.side == Side::Green { 'g' } else { 'r' };
        match self.rank {
            Some(rank) => format!("{letter}{}", rank.sign(locale)),
            None => tr!(locale, "{letter}?", "{letter}？"),
        }
    }
}

impl Say for SeenPiece {
    fn say(&self, locale: Locale) -> String {
        let rank = match self.rank {
            Some(rank) => rank.say(locale),
            None => tr!(locale, "piece", "棋子"),
        };
        tr!(locale, "{}'s {rank}", "{}{rank}", self.side.say(locale))
    }
}

/// The ranks that a hidden piece may have, as a bit set with one bit for each rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RankSet(u16);

impl RankSet {
    pub fn only(rank: Rank) -> RankSet {
        RankSet(1 << rank as u16)
    }

    /// The ranks that pass `test`.
    pub fn such_that(test: impl Fn(Rank) -> bool) -> RankSet {
        let mut bits = 0;
        for rank in Rank::ALL {
            if test(rank) {
                bits |= RankSet::only(rank).0;
            }
        }
        RankSet(bits)
    }

    pub fn contains(self, rank: Rank) -> bool {
        self.0 & RankSet::only(rank).0 != 0
    }

    /// The ranks that are in both sets.
    pub fn intersection(self, other: RankSet) -> RankSet {
        RankSet(self.0 & other.0)
    }

    /// The rank, if just one is left.
    pub fn certain(self) -> Option<Rank> {
        Rank::ALL.into_iter().find(|&rank| self == RankSet::only(rank))
    }
}

/// The ranks by their signs on the board, with three or more in a row as a range: `1-6/B`.
impl Say for RankSet {
    fn say(&self, locale: Locale) -> String {
        let mut parts = Vec::new();
        // The numbered ranks, cut into runs wherever one is missing from the set.
        let numbered = &Rank::ALL[Rank::Engineer as usize..];
        for run in numbered.split(|&rank| !self.contains(rank)) {
            if run.len() >= 3 {
                let lowest = run[0].sign(locale);
                let highest = run[run.len() - 1].sign(locale);
                parts.push(tr!(locale, "{lowest}-{highest}", "{lowest}至{highest}"));
            } else {
                for rank in run {
                    parts.push(rank.sign(locale).to_string());
                }
            }
        }
        for rank in [Rank::Bomb, Rank::Mine, Rank::Flag] {
            if self.contains(rank) {
                parts.push(rank.sign(locale).to_string());
            }
        }
        parts.join("/")
    }
}
