//! The evaluation: a small neural network with learnt weights.
//!
//! Each line through an empty cell gives it a few numbers for each side, its *traits*. The four
//! lines are added up, and what is negative is dropped; so a trait can come to mean "two good
//! lines cross here". A cell's traits tell how promising a move there is. Their sums over the
//! board go through one more layer, which tells who stands better.

use super::score::MAX_ESTIMATE;
use super::shape::{THREATS, Threats};
use super::sight::Sight;
use crate::basics::{BySide, Side};
use crate::system::vectors::{Aligned, dot};

/// How many traits a cell has for each side.
pub const TRAITS: usize = 16;
/// How many numbers the last layer has.
pub const HIDDEN: usize = 32;
/// A trait of 1 is stored as this.
pub const ONE: f32 = 128.0;
/// No trait is higher, so that those of one stone's neighbours can be added up in 16 bits.
pub const HIGHEST: i16 = 511;
/// What the sums over the board are multiplied by on their way to the last layer.
pub const SUM_SCALE: f32 = 0.1;
/// A lead of this many points makes a win `e` times as likely as a loss.
pub const POINTS: f32 = 200.0;
/// A move with this much more promise than another is `e` times as likely to be the best.
const PROMISE: f32 = 100.0;
/// The weights of promise are whole numbers, this many times finer than promise itself.
const FINENESS: i32 = 1024;

/// Black's traits, and then white's.
pub type Traits = [i16; 2 * TRAITS];
type Hidden = [f32; HIDDEN];

/// The weights begin with the [`Traits`] of each [near](Sight::near) sight, two bytes a number.
pub const SIGHT_BYTES: usize = Sight::NEAR_LIMIT * size_of::<Traits>();
// Then come these lists, four bytes a number. In each, the side to move comes before the other.
/// From each sum of traits to the last layer.
pub const FROM_SUMS: usize = 0;
/// From each threat that a side can make somewhere. [`Threat::None`](super::shape::Threat) always counts.
pub const FROM_THREATS: usize = FROM_SUMS + 2 * TRAITS * HIDDEN;
/// From the last layer to the score.
pub const TO_SCORE: usize = FROM_THREATS + 2 * THREATS * HIDDEN;
/// From a cell's traits to its promise.
pub const TO_PROMISE: usize = TO_SCORE + HIDDEN;
/// From a cell's threat to its promise.
pub const THREAT_TO_PROMISE: usize = TO_PROMISE + 2 * TRAITS;
/// How many numbers those lists have together.
pub const NUMBERS: usize = THREAT_TO_PROMISE + 2 * THREATS;
/// The size of the weights. The low byte of each number comes first.
pub const BYTES: usize = SIGHT_BYTES + 4 * NUMBERS;

/// The weights, arranged for speed. In each pair, the first is for the side to move.
pub struct Network<'a> {
    by_sight: &'a [Traits],
    from_sums: [[Hidden; TRAITS]; 2],
    /// For each set of [`Threats`].
    from_threats: [Vec<Hidden>; 2],
    to_score: Hidden,
    /// By the side to move.
    to_promise: BySide<Traits>,
    threat_to_promise: [[i32; THREATS]; 2],
}

impl Network<'_> {
    pub fn new(weights: &Aligned<BYTES>) -> Network<'_> {
        use std::array::from_fn;
        let (by_sight, lists) = weights.0.split_at(SIGHT_BYTES);
        let number = |place: usize| f32::from_le_bytes(from_fn(|nth| lists[4 * place + nth]));
        let from_sum = |sum, nth| number(FROM_SUMS + sum * HIDDEN + nth) * SUM_SCALE / ONE;
        let from_threats = |role: usize, threats: Threats| {
            let row = |threat| FROM_THREATS + (role * THREATS + threat) * HIDDEN;
            from_fn(|nth| threats.numbers().map(|threat| number(row(threat) + nth)).sum())
        };
        let to_promise = |place| {
            (number(TO_PROMISE + place % (2 * TRAITS)) * PROMISE * FINENESS as f32 / ONE) as i16
        };
        let of_threat = |place| (number(THREAT_TO_PROMISE + place) * PROMISE) as i32;
        Network {
            by_sight: pulp::bytemuck::cast_slice(by_sight),
            from_sums: from_fn(|role| {
                from_fn(|sum| from_fn(|nth| from_sum(role * TRAITS + sum, nth)))
            }),
            from_threats: from_fn(|role| {
                (0..=u8::MAX).map(|set| from_threats(role, Threats(set))).collect()
            }),
            to_score: from_fn(|nth| number(TO_SCORE + nth) * POINTS),
            to_promise: BySide(from_fn(|side| from_fn(|nth| to_promise(side * TRAITS + nth)))),
            threat_to_promise: from_fn(|role| from_fn(|threat| of_threat(role * THREATS + threat))),
        }
    }

    /// The traits of a cell with these `sights`. None is above its `limit`.
    #[inline(always)]
    pub fn traits(&self, sights: &[Sight; 4], limit: &Traits) -> Traits {
        let by_sight = &self.by_sight[..Sight::NEAR_LIMIT];
        let line = |line: usize| &by_sight[sights[line].near()];
        let (a, b, c, d) = (line(0), line(1), line(2), line(3));
        let mut traits = [0; 2 * TRAITS];
        for (nth, sum) in traits.iter_mut().enumerate() {
            let [a, b, c, d] = [a[nth], b[nth], c[nth], d[nth]];
            *sum = i16::from_le(a) + i16::from_le(b) + i16::from_le(c) + i16::from_le(d);
            *sum = (*sum).max(0).min(limit[nth]);
        }
        traits
    }

    /// How much speaks for a move by `turn` on a cell with these traits and threats.
    #[inline(always)]
    pub fn promise(&self, turn: Side, traits: &Traits, threats: BySide<Threats>) -> i32 {
        dot(traits, &self.to_promise[turn]) / FINENESS
            + self.threat_to_promise[0][threats[turn].strongest()]
            + self.threat_to_promise[1][threats[!turn].strongest()]
    }

    /// How well `turn` stands, given the `sums` of all cells' traits and each side's `threats`.
    /// The order of the additions is fixed, so every processor rounds alike.
    #[inline(always)]
    pub fn score(&self, turn: Side, sums: &[i32; 2 * TRAITS], threats: BySide<Threats>) -> i32 {
        let mut mine = self.from_threats[0][usize::from(threats[turn].0)];
        let mut yours = self.from_threats[1][usize::from(threats[!turn].0)];
        for nth in 0..TRAITS {
            add(&mut mine, sums[turn.index() * TRAITS + nth], &self.from_sums[0][nth]);
            add(&mut yours, sums[(!turn).index() * TRAITS + nth], &self.from_sums[1][nth]);
        }
        // Eight running totals can be added to at once.
        let mut totals = [0.0; 8];
        for nth in 0..HIDDEN {
            let hidden = mine[nth] + yours[nth];
            totals[nth % 8] += if hidden > 0.0 { hidden } else { 0.0 } * self.to_score[nth];
        }
        (totals.iter().sum::<f32>() as i32).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }
}

#[inline(always)]
fn add(hidden: &mut Hidden, times: i32, more: &Hidden) {
    for nth in 0..HIDDEN {
        hidden[nth] += times as f32 * more[nth];
    }
}
