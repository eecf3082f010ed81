//! A fight that shows neither rank: three messages, by an oblivious pseudorandom function (OPRF,
//! RFC 9497). The manual's page on secret ranks explains the method.
//!
//! Each message follows from its sender's secret and true pieces. So once a player has opened
//! those, the other can work out every message that should have come, and compare.

use base16ct::lower::{decode_vec, encode_string};
use voprf::{
    BlindedElement, EvaluationElement, Mode, OprfClient, OprfClientBlindResult, OprfServer,
    Ristretto255, derive_key,
};

use crate::basics::{BySide, Game, Side, Square};
use crate::junqi::moves::Move;
use crate::junqi::piece::{FightResult, Piece, Rank};
use crate::junqi::rules::Junqi;
use crate::network::Secret;

/// The attacker's blinded rank, the defender's table, and the attacker's announcement.
pub(super) const FIGHT_MESSAGES: usize = 3;
/// The bytes of a point of the group, and of one entry of the table.
const POINT_BYTES: usize = 32;
const ENTRY_BYTES: usize = 3;

/// The ways in which a fight can end: a word, who stays, and whether the defender was the flag.
/// In the table, an end is its place in this list.
const FIGHT_ENDS: [(&str, FightResult, bool); 5] = [
    ("stays", FightResult::AttackerStays, false),
    ("falls", FightResult::DefenderStays, false),
    ("both-go", FightResult::BothGo, false),
    ("flag-taken", FightResult::AttackerStays, true),
    ("flag-bombed", FightResult::BothGo, true),
];

/// All that the rules make public about a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Announcement {
    pub result: FightResult,
    pub is_flag_gone: bool,
    /// The square of a side's flag, if its marshal has fallen in this fight.
    pub flags_shown: BySide<Option<Square>>,
}

/// One player's part in a fight.
pub(super) struct SecretFight<'a> {
    pub secret: &'a Secret,
    /// The position before the attack. Only this player's own ranks need be true in it.
    pub game: &'a Junqi,
    pub attack: Move,
    /// The number of the move, from 1. A fight is never taken back, so no two have the same.
    pub number: usize,
}

impl SecretFight<'_> {
    /// The message that follows the `earlier` ones, or `None` if the last of them is malformed.
    pub fn next_message(&self, earlier: &[String]) -> Option<String> {
        match earlier {
            [] => Some(encode_string(&self.blind_own_rank()?.message.serialize())),
            [blinded] => Some(encode_string(&self.write_table(&decode_vec(blinded).ok()?)?)),
            [_, table] => Some(self.read_table(&decode_vec(table).ok()?)?.write()),
            _ => None,
        }
    }

    /// Step 1, the attacker: hides its rank under a blinding factor that only it knows.
    fn blind_own_rank(&self) -> Option<OprfClientBlindResult<Ristretto255>> {
        let rank = self.game.at(self.attack.from)?.rank;
        let purpose = format!("blind {}", self.number);
        let factor = derive_key::<Ristretto255>(&self.secret.0, purpose.as_bytes(), Mode::Oprf);
        // A derived key is never zero, which is all that "unchecked" leaves to the caller.
        OprfClient::deterministic_blind_unchecked(&[rank as u8], factor.ok()?).ok()
    }

    /// Step 2, the defender: applies a key to the blinded rank. It adds what would happen to an
    /// attacker of each rank, masked by the function's value for that rank.
    fn write_table(&self, blinded: &[u8]) -> Option<Vec<u8>> {
        let defender = self.game.at(self.attack.to)?;
        let purpose = format!("key {}", self.number);
        let function =
            OprfServer::<Ristretto255>::new_from_seed(&self.secret.0, purpose.as_bytes()).ok()?;
        let blinded = BlindedElement::deserialize(blinded).ok()?;

        let mut table = function.blind_evaluate(&blinded).serialize().to_vec();
        for attacker in Rank::ALL {
            let mask = function.evaluate(&[attacker as u8]).ok()?;
            table.extend(masked(&self.table_entry(attacker, defender)?, &mask));
        }
        Some(table)
    }

    /// How the fight would end, and the row and column, from 1, of a flag that would be shown.
    fn table_entry(&self, attacker: Rank, defender: Piece) -> Option<[u8; ENTRY_BYTES]> {
        let result = attacker.attack(defender.rank);
        let end = place_of_end(result, defender.rank == Rank::Flag);
        let has_fallen = result != FightResult::DefenderStays;
        match self.flag_shown_by(defender, has_fallen) {
            Some(flag) => Some([end? as u8, flag.row + 1, flag.column + 1]),
            None => Some([end? as u8, 0, 0]),
        }
    }

    /// Step 3, the attacker: takes the blinding off, which gives the mask of its own rank's entry
    /// and of no other.
    fn read_table(&self, table: &[u8]) -> Option<Announcement> {
        let attacker = self.game.at(self.attack.from)?;
        if table.len() != POINT_BYTES + Rank::ALL.len() * ENTRY_BYTES {
            return None;
        }
        let (point, entries) = table.split_at(POINT_BYTES);
        let point = EvaluationElement::deserialize(point).ok()?;
        let mask = self.blind_own_rank()?.state.finalize(&[attacker.rank as u8], &point).ok()?;
        let [end, row, column] = masked(&entries[attacker.rank as usize * ENTRY_BYTES..], &mask);

        let &(_, result, is_flag_gone) = FIGHT_ENDS.get(usize::from(end))?;
        let mut flags_shown = BySide::default();
        if row > 0 && column > 0 {
            let flag = Square::new(row - 1, column - 1);
            self.game.at(flag)?;
            flags_shown[!attacker.side] = Some(flag);
        }
        let has_fallen = result != FightResult::AttackerStays;
        flags_shown[attacker.side] = self.flag_shown_by(attacker, has_fallen);
        Some(Announcement { result, is_flag_gone, flags_shown })
    }

    /// A marshal that falls shows its side's flag.
    fn flag_shown_by(&self, fighter: Piece, has_fallen: bool) -> Option<Square> {
        if fighter.rank == Rank::Marshal && has_fallen {
            self.game.find(Piece { side: fighter.side, rank: Rank::Flag })
        } else {
            None
        }
    }
}

/// Exclusive or, which both puts a mask on and takes it off.
fn masked(entry: &[u8], mask: &[u8]) -> [u8; ENTRY_BYTES] {
    [entry[0] ^ mask[0], entry[1] ^ mask[1], entry[2] ^ mask[2]]
}

fn place_of_end(result: FightResult, is_flag_gone: bool) -> Option<usize> {
    FIGHT_ENDS.iter().position(|&(_, stays, is_flag)| stays == result && is_flag == is_flag_gone)
}

/// Stands in an announcement for a flag that is not shown.
const NOT_SHOWN: &str = "-";

impl Announcement {
    /// How the fight ended, and then red's and green's shown flag: `both-go - 1b`.
    fn write(self) -> String {
        let place = place_of_end(self.result, self.is_flag_gone).unwrap_or_default();
        let mut text = FIGHT_ENDS[place].0.to_owned();
        for side in Junqi::SIDES {
            match self.flags_shown[side] {
                Some(flag) => text += &format!(" {flag}"),
                None => text += &format!(" {NOT_SHOWN}"),
            }
        }
        text
    }

    pub fn read(text: &str) -> Option<Announcement> {
        let words: Vec<&str> = text.split(' ').collect();
        let [end, red_flag, green_flag] = words[..] else { return None };
        let &(_, result, is_flag_gone) = FIGHT_ENDS.iter().find(|(word, ..)| *word == end)?;
        let mut flags_shown = BySide::default();
        for (side, word) in [(Side::Red, red_flag), (Side::Green, green_flag)] {
            if word != NOT_SHOWN {
                flags_shown[side] = Some(word.parse().ok()?);
            }
        }
        Some(Announcement { result, is_flag_gone, flags_shown })
    }

    /// What the last move of `game` makes public, if that move was a fight.
    pub fn of_last_move(game: &Junqi) -> Option<Announcement> {
        let played = game.last()?;
        let [_, defender] = game.fighters?;
        Some(Announcement {
            result: played.fight?,
            is_flag_gone: defender.rank == Rank::Flag,
            flags_shown: played.flags_shown,
        })
    }
}
