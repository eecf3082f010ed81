//! Random layouts that a player might have chosen.

use super::{CELLS, Layout, count_of, may_stand};
use crate::basics::Dice;
use crate::junqi::map::{HOME, HOME_DEPTH, HOME_WIDTH, Station};
use crate::junqi::piece::Rank;

/// The cells of the left and the right headquarters.
const HEADQUARTERS: [usize; 2] = [26, 28];

impl Layout {
    /// A legal and sensible layout, with the flag equally likely to be in either headquarters.
    pub fn random(dice: &mut Dice) -> Layout {
        let mut headquarters = HEADQUARTERS;
        dice.shuffle(&mut headquarters);
        let [flag, decoy] = headquarters;

        let mut cells = [None; CELLS];
        cells[flag] = Some(Rank::Flag);
        // The piece in the other headquarters can never move, so it is a cheap one.
        cells[decoy] = dice.pick(&[Rank::Lieutenant, Rank::Lieutenant, Rank::Captain]);
        // One mine guards the flag. The next may guard the decoy, so mines do not betray the flag.
        place(&mut cells, Rank::Mine, &neighbours(flag), dice);
        place(&mut cells, Rank::Mine, &[neighbours(flag), neighbours(decoy)].concat(), dice);

        // The ranks with the fewest possible cells go first. Captains and lieutenants come last,
        // and take any cell, so every piece finds a place.
        let mut order = vec![Rank::Mine, Rank::Marshal, Rank::Bomb, Rank::Engineer];
        order.extend(Rank::ALL.into_iter().rev());
        let anywhere: Vec<usize> = (0..CELLS).collect();
        for rank in order {
            for _ in count_of(rank, &cells)..rank.count() {
                place(&mut cells, rank, &anywhere, dice);
            }
        }
        Layout(cells)
    }

    /// A random layout in which mines shut the flag in. Layouts are drawn until one is guarded,
    /// which is called rejection sampling.
    pub fn guarded(dice: &mut Dice) -> Layout {
        loop {
            let layout = Layout::random(dice);
            if layout.is_guarded() {
                return layout;
            }
        }
    }

    /// Whether a mine closes each of the three ways to the flag, and no piece that the defence
    /// needs is shut in behind the mines.
    fn is_guarded(&self) -> bool {
        let cells = self.0;
        let is_mine = |cell: usize| cells[cell] == Some(Rank::Mine);
        let [left_headquarters, right_headquarters] = HEADQUARTERS;
        let is_flag_left = cells[left_headquarters] == Some(Rank::Flag);
        let flag = if is_flag_left { left_headquarters } else { right_headquarters };
        let [left, right, front] = neighbours(flag);
        // A station beside the flag can be entered only from the one in front of it.
        let is_closed = |side: usize| is_mine(side) || is_mine(side - HOME_WIDTH);
        let back_row = &cells[CELLS - HOME_WIDTH..];
        let is_back_row_cheap = back_row.iter().all(|&rank| rank <= Some(Rank::Captain));
        is_mine(front) && is_closed(left) && is_closed(right) && is_back_row_cheap
    }
}

/// The cells to the left of a headquarters, to its right, and in front of it.
fn neighbours(headquarters: usize) -> [usize; 3] {
    [headquarters - 1, headquarters + 1, headquarters - HOME_WIDTH]
}

/// Puts a piece in a free one of the `candidates`, by a weighted random choice: a cell of
/// weight 3 has three tickets in the draw.
fn place(cells: &mut [Option<Rank>; CELLS], rank: Rank, candidates: &[usize], dice: &mut Dice) {
    let mut tickets = Vec::new();
    for &cell in candidates {
        let is_free = cells[cell].is_none() && HOME[cell] != Station::Camp;
        if is_free && may_stand(rank, cell) {
            for _ in 0..placement_weight(rank, cell) {
                tickets.push(cell);
            }
        }
    }
    if let Some(cell) = dice.pick(&tickets) {
        cells[cell] = Some(rank);
    }
}

/// How likely a rank is to be put in a cell, by rows from the front. Strong pieces and engineers
/// keep out of the back row, where mines could shut them in.
pub(in crate::junqi) fn placement_weight(rank: Rank, cell: usize) -> usize {
    let by_row = match rank {
        Rank::Marshal => [3, 4, 3, 1, 0, 0],
        Rank::General => [3, 4, 3, 2, 1, 0],
        Rank::MajorGeneral | Rank::Brigadier => [4, 3, 2, 2, 2, 0],
        Rank::Bomb => [0, 4, 3, 3, 1, 0],
        Rank::Engineer => [1, 3, 3, 3, 2, 0],
        Rank::Colonel | Rank::Major => [4, 2, 2, 2, 2, 1],
        Rank::Mine => [0, 0, 0, 0, 1, 2],
        Rank::Captain | Rank::Lieutenant | Rank::Flag => [1; HOME_DEPTH],
    };
    by_row[cell / HOME_WIDTH]
}
