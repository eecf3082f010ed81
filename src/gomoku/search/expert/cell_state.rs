//! What a position keeps for each cell. From the codes of its four lines follow its shapes, and
//! from those its threats.

use super::cell::{CELLS, CellIndex, CellSet, LINES};
use super::line_code::LineCode;
use super::rule_tables::RuleTables;
use super::shape::{Cross, ThreatSet};
use crate::basics::{BySide, Side, Square};
use crate::system::vectors::{bytes_with_any, with_avx2};

/// One cell. It takes 32 bytes, so that the processor can copy it in one step.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct CellState {
    pub lines: [LineCode; LINES],
    /// What each side's stone would make here, if the cell were empty.
    pub crosses: BySide<Cross>,
    /// What each side's stone would threaten. A cell that is not empty has no threats.
    pub threats: BySide<ThreatSet>,
    /// A cell of the margin is not empty either.
    pub is_empty: bool,
}

impl CellState {
    /// A square of an empty board with `size` rows.
    pub fn on_empty_board(square: Square, size: u8, tables: &RuleTables) -> CellState {
        let up = square.row;
        let left = square.column;
        let down = size - 1 - up;
        let right = size - 1 - left;
        let mut state = CellState { is_empty: true, ..CellState::default() };
        state.set_line(0, LineCode::empty(left, right), tables);
        state.set_line(1, LineCode::empty(up, down), tables);
        state.set_line(2, LineCode::empty(up.min(left), down.min(right)), tables);
        state.set_line(3, LineCode::empty(up.min(right), down.min(left)), tables);
        state
    }

    /// Changes the code of one line, and the shapes and threats that follow from it.
    #[inline(always)]
    pub fn set_line(&mut self, line: usize, code: LineCode, tables: &RuleTables) {
        let shapes = tables.shapes(code);
        self.lines[line] = code;
        for side in [Side::Black, Side::White] {
            self.crosses[side] = self.crosses[side].with(line, shapes[side]);
            let threat = tables.threat(side, self.crosses[side]);
            // Multiplying by 0 or 1 is quicker than an `if` that the processor cannot predict.
            self.threats[side] = ThreatSet(threat.0 * u8::from(self.is_empty));
        }
    }
}

/// Each side's threat on each cell again, packed in one byte for each.
///
/// Nothing is counted or listed while moves are made. A question is answered by reading all the
/// bytes, which a processor does 32 at a time.
#[repr(C, align(64))]
pub struct ThreatMap {
    blocks: BySide<[[u8; 64]; CELLS / 64]>,
    /// How many of the blocks the board reaches into.
    used_blocks: usize,
}

impl ThreatMap {
    /// No threats, on a board that ends at `last_cell`.
    pub fn new(last_cell: CellIndex) -> ThreatMap {
        let used_blocks = last_cell.number() / 64 + 1;
        ThreatMap { blocks: BySide([[[0; 64]; CELLS / 64]; 2]), used_blocks }
    }

    #[inline(always)]
    pub fn set(&mut self, cell: CellIndex, threats: BySide<ThreatSet>) {
        for side in [Side::Black, Side::White] {
            self.blocks[side][cell.number() / 64][cell.number() % 64] = threats[side].0;
        }
    }

    /// The threats that each side can make somewhere: the OR of all its bytes.
    #[inline(always)]
    pub fn anywhere(&self) -> BySide<ThreatSet> {
        let mut threats = BySide::default();
        for side in [Side::Black, Side::White] {
            let mut merged_block = [0; 64];
            for block in &self.blocks[side][..self.used_blocks] {
                for index in 0..64 {
                    merged_block[index] |= block[index];
                }
            }
            let mut merged_byte = 0;
            for byte in &merged_block {
                merged_byte |= byte;
            }
            threats[side] = ThreatSet(merged_byte);
        }
        threats
    }

    /// The cells where `side` can make one of the `wanted` threats.
    pub fn cells(&self, side: Side, wanted: ThreatSet) -> CellSet {
        with_avx2(
            #[inline(always)]
            || {
                let blocks = &self.blocks[side][..self.used_blocks];
                let mut cells = CellSet::default();
                for (word, block) in blocks.iter().enumerate() {
                    cells.0[word] = bytes_with_any(block, wanted.0);
                }
                cells
            },
        )
    }
}
