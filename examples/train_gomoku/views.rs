//! The traits that a line gives to one side, while they are learnt.
//!
//! A *view* is a sight as one side sees it, whichever its colour and whichever way it looks. Its
//! traits are the sum of a part of its own and a part that all views with the same two shapes
//! share, so a rare view starts from what is known of its kind.

use std::array::from_fn;
use std::collections::HashMap;

use crate::basics::{BySide, Dice, Side};
use crate::expert::knowledge::Knowledge;
use crate::expert::network::{ONE, TRAITS};
use crate::expert::shape::Shape;
use crate::expert::sight::Sight;
use crate::numbers::{Numbers, add};
use crate::training::scatter;

/// A view's own part moves more slowly than the other weights, and fades unless it is of use.
const OWN_PACE: f32 = 0.3;
const OWN_DECAY: f32 = 0.02;

/// A number for each trait of one side.
pub type Row = [f32; TRAITS];

/// All the views. The first is that of a line without stones, which has no traits.
pub struct Views {
    /// Each side's view of each near sight.
    by_sight: Vec<BySide<u16>>,
    /// The number of each view's two shapes.
    kinds: Vec<usize>,
    own_parts: Numbers,
    shared_parts: Numbers,
    pub traits: Vec<Row>,
    pub pulls: Vec<Row>,
}

impl Views {
    pub fn new(knowledge: &Knowledge, dice: &mut Dice) -> Views {
        let shapes = Shape::ALL.len();
        let (mut by_sight, mut kinds) = (vec![BySide::default(); Sight::NEAR_LIMIT], vec![0]);
        let mut numbers = HashMap::new();
        for (sight, side) in Sight::all(false).flat_map(|it| [(it, Side::Black), (it, Side::White)])
        {
            let (mine, yours) = (sight.around(side), sight.around(!side));
            let view = [mine.own, yours.own, mine.blocked];
            if mine.own | yours.own != 0 {
                let either_way = view.min(view.map(u8::reverse_bits));
                by_sight[sight.near()][side] = *numbers.entry(either_way).or_insert_with(|| {
                    let made = knowledge.shapes(sight);
                    kinds.push(made[side] as usize * shapes + made[!side] as usize);
                    kinds.len() as u16 - 1
                });
            }
        }
        let shared = (0..shapes * shapes * TRAITS).map(|_| scatter(dice, 0.2)).collect();
        let rows = vec![[0.0; TRAITS]; kinds.len()];
        let (own_parts, shared_parts) = (Numbers::new(rows.concat()), Numbers::new(shared));
        let mut views =
            Views { by_sight, kinds, own_parts, shared_parts, traits: rows.clone(), pulls: rows };
        views.step(0.0);
        views
    }

    /// One side's views of a cell's four lines.
    pub fn of(&self, sights: &[Sight; 4], side: Side) -> [usize; 4] {
        from_fn(|line| self.by_sight[sights[line].near()][side].into())
    }

    /// Moves the traits as they have been pulled.
    pub fn step(&mut self, rate: f32) {
        for (view, &kind) in self.kinds.iter().enumerate().skip(1) {
            let pull = std::mem::take(&mut self.pulls[view]);
            add(&mut self.own_parts.pulls[view * TRAITS..], 1.0, &pull);
            add(&mut self.shared_parts.pulls[kind * TRAITS..], 1.0, &pull);
        }
        self.own_parts.step(rate * OWN_PACE, OWN_DECAY);
        self.shared_parts.step(rate, 0.0);
        for (view, &kind) in self.kinds.iter().enumerate().skip(1) {
            let (own, shared) = (&self.own_parts.values, &self.shared_parts.values);
            self.traits[view] =
                from_fn(|nth| own[view * TRAITS + nth] + shared[kind * TRAITS + nth]);
        }
    }

    /// The traits of each sight, as the engine reads them.
    pub fn to_bytes(&self) -> impl Iterator<Item = u8> {
        let views = self.by_sight.iter().flat_map(|views| views.0);
        let traits = views.flat_map(|view| self.traits[usize::from(view)]);
        // Four of them are added up in 16 bits.
        traits.flat_map(|it| ((it * ONE).round() as i16).clamp(-8000, 8000).to_le_bytes())
    }
}
