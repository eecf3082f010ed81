//! The embedding that a line gives to one side, while it is learnt.
//!
//! A *view* is a line as one side sees it, whichever its colour and whichever way it looks. A
//! view's embedding is the sum of a part of its own and a part that all views with the same two
//! shapes share (factorisation). So a rare view starts from what is known of its kind.

use std::collections::HashMap;

use qipan::internals::BySide;
use qipan::internals::gomoku_engine::line_code::LineCode;
use qipan::internals::gomoku_engine::network::{EMBEDDING_SCALE, EMBEDDING_SIZE};
use qipan::internals::gomoku_engine::rule_tables::RuleTables;
use qipan::internals::gomoku_engine::shape::LineShape;
use qipan::{Dice, Side};

use crate::adam::Parameters;
use crate::training::{add_scaled, random_weight};

/// A view's own part moves more slowly than the other weights, and fades unless it is of use.
const OWN_PACE: f32 = 0.6;
const OWN_DECAY: f32 = 0.02;
/// The engine adds up four embeddings in 16 bits, so no stored number is larger than this.
const MAX_STORED: i16 = 8000;

/// One side's embedding, or its activations.
pub type Vector = [f32; EMBEDDING_SIZE];

/// The embeddings of all views. View 0 is that of a line without stones, and stays all 0.
pub struct Embeddings {
    /// Each side's view, by the near number of a line's code.
    views: Vec<BySide<u16>>,
    /// For each view, a number for its two shapes.
    kinds: Vec<usize>,
    own_parts: Parameters,
    shared_parts: Parameters,
    /// For each view, the sum of its two parts.
    pub vectors: Vec<Vector>,
    pub gradients: Vec<Vector>,
}

impl Embeddings {
    pub fn new(tables: &RuleTables, dice: &mut Dice) -> Embeddings {
        let shape_count = LineShape::ALL.len();
        let mut views = vec![BySide::default(); LineCode::NEAR_LIMIT];
        let mut kinds = vec![0];
        let mut view_numbers = HashMap::new();
        for code in LineCode::all(false) {
            for side in [Side::Black, Side::White] {
                let Some(key) = view_key(code, side) else { continue };
                let new_number = kinds.len() as u16;
                let number = *view_numbers.entry(key).or_insert(new_number);
                if number == new_number {
                    let shapes = tables.shapes(code);
                    kinds.push(shapes[side] as usize * shape_count + shapes[!side] as usize);
                }
                views[code.near_number()][side] = number;
            }
        }

        let mut shared_parts = Vec::new();
        for _ in 0..shape_count * shape_count * EMBEDDING_SIZE {
            shared_parts.push(random_weight(dice, 0.2));
        }
        let view_count = kinds.len();
        let mut embeddings = Embeddings {
            views,
            kinds,
            own_parts: Parameters::new(vec![0.0; view_count * EMBEDDING_SIZE]),
            shared_parts: Parameters::new(shared_parts),
            vectors: vec![[0.0; EMBEDDING_SIZE]; view_count],
            gradients: vec![[0.0; EMBEDDING_SIZE]; view_count],
        };
        // A step at the rate 0 only adds up the parts.
        embeddings.step(0.0);
        embeddings
    }

    /// One side's views of a cell's four lines.
    pub fn views(&self, lines: &[LineCode; 4], side: Side) -> [usize; 4] {
        lines.map(|code| usize::from(self.views[code.near_number()][side]))
    }

    /// Hands each view's gradient to its two parts, moves those, and adds them up again.
    pub fn step(&mut self, rate: f32) {
        for view in 1..self.kinds.len() {
            let gradient = std::mem::take(&mut self.gradients[view]);
            let shared_start = self.kinds[view] * EMBEDDING_SIZE;
            add_scaled(&mut self.own_parts.gradients[view * EMBEDDING_SIZE..], 1.0, &gradient);
            add_scaled(&mut self.shared_parts.gradients[shared_start..], 1.0, &gradient);
        }
        self.own_parts.step(rate * OWN_PACE, OWN_DECAY);
        self.shared_parts.step(rate, 0.0);
        for view in 1..self.kinds.len() {
            let own = &self.own_parts.values[view * EMBEDDING_SIZE..];
            let shared = &self.shared_parts.values[self.kinds[view] * EMBEDDING_SIZE..];
            for index in 0..EMBEDDING_SIZE {
                self.vectors[view][index] = own[index] + shared[index];
            }
        }
    }

    /// The embedding of each line, quantised to whole numbers as the engine reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for both_views in &self.views {
            for view in both_views.0 {
                for number in self.vectors[usize::from(view)] {
                    let stored = (number * EMBEDDING_SCALE).round() as i16;
                    bytes.extend(stored.clamp(-MAX_STORED, MAX_STORED).to_le_bytes());
                }
            }
        }
        bytes
    }
}

/// What tells a view from all others, read in either direction. A line without stones has none.
fn view_key(code: LineCode, side: Side) -> Option<[u8; 3]> {
    let own = code.bits_for(side);
    let other = code.bits_for(!side);
    if own.own == 0 && other.own == 0 {
        return None;
    }
    let forwards = [own.own, other.own, own.blocked];
    let backwards = forwards.map(u8::reverse_bits);
    Some(forwards.min(backwards))
}
