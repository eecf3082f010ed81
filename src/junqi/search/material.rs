//! What pieces are worth to `expert`. That depends on what is left to fight them: once the
//! enemy's marshal is gone, a general is as good as a marshal.

use super::battlefield::{Battlefield, members};
use super::odds::ByRank;
use crate::basics::{BySide, Side};
use crate::junqi::map::Station;
use crate::junqi::piece::Rank;

/// What any piece that can move is worth.
const LEAST_VALUE: f32 = 4.0;
/// What a piece is worth besides, if no enemy outranks it.
const TOP_VALUE: f32 = 100.0;
/// How quickly that falls. With 1, 2, 4 and 8 stronger enemies, 59, 37, 17 and 5 are left of it.
const FALL_PER_STRONGER_ENEMY: f32 = 0.14;
/// What an engineer is worth besides, for the mines that it can clear.
const ENGINEER_BONUS: f32 = 10.0;
/// A bomb is worth this share of the enemy's best pieces, one for each bomb.
const BOMB_SHARE: f32 = 0.5;
const VALUE_OF_MINE: f32 = 20.0;
/// The flag, as a prize in one fight among others.
const VALUE_OF_FLAG: f32 = 250.0;

/// How many pieces of each rank the two sides have, and what one of them is worth.
pub(super) struct Material {
    counts: BySide<ByRank>,
    pub values: BySide<ByRank>,
}

impl Material {
    /// The material by the true ranks. A piece in a headquarters is as good as lost.
    pub fn counted(field: &Battlefield) -> Material {
        let mut counts = BySide::<ByRank>::default();
        for index in members(field.all_alive()) {
            let soldier = &field.soldiers[index];
            if field.kind_under(index) != Station::Headquarters {
                counts[soldier.side][soldier.rank as usize] += 1.0;
            }
        }
        Material::of(counts)
    }

    /// The material by the odds, which is all that a player may use in choosing a move.
    pub fn guessed(field: &Battlefield) -> Material {
        let mut counts = BySide::<ByRank>::default();
        for index in members(field.all_alive()) {
            let soldier = &field.soldiers[index];
            if field.kind_under(index) != Station::Headquarters {
                for rank in Rank::ALL {
                    counts[soldier.side][rank as usize] += soldier.odds.of(rank);
                }
            }
        }
        Material::of(counts)
    }

    fn of(counts: BySide<ByRank>) -> Material {
        let mut values = BySide::<ByRank>::default();
        for side in [Side::Red, Side::Green] {
            let mut stronger_enemies = 0.0;
            for rank in numbered_from_the_top() {
                let fall = 1.0 + FALL_PER_STRONGER_ENEMY * stronger_enemies;
                values[side][rank] = LEAST_VALUE + TOP_VALUE / (fall * fall * fall * fall);
                stronger_enemies += counts[!side][rank];
            }
            values[side][Rank::Engineer as usize] += ENGINEER_BONUS;
            values[side][Rank::Mine as usize] = VALUE_OF_MINE;
            values[side][Rank::Flag as usize] = VALUE_OF_FLAG;
        }

        let mut material = Material { counts, values };
        for side in [Side::Red, Side::Green] {
            let bombs = counts[side][Rank::Bomb as usize].max(1.0);
            let prize = material.total_of_best(!side, bombs) / bombs;
            material.values[side][Rank::Bomb as usize] = LEAST_VALUE + BOMB_SHARE * prize;
        }
        material
    }

    /// What so many of a side's strongest pieces are worth together.
    fn total_of_best(&self, side: Side, mut wanted: f32) -> f32 {
        let mut total = 0.0;
        for rank in numbered_from_the_top() {
            let taken = self.counts[side][rank].min(wanted);
            total += taken * self.values[side][rank];
            wanted -= taken;
        }
        total
    }

    /// What all of a side's pieces are worth.
    pub fn total(&self, side: Side) -> f32 {
        let mut total = 0.0;
        for (count, value) in self.counts[side].iter().zip(self.values[side]) {
            total += count * value;
        }
        total
    }
}

/// The places in a [`ByRank`] from the marshal down to the engineer.
fn numbered_from_the_top() -> impl Iterator<Item = usize> {
    (Rank::Engineer as usize..Rank::ALL.len()).rev()
}
