//! Random layouts that a player might have chosen.

use super::{CELLS, Layout, may_stand};
use crate::basics::Dice;
use crate::junqi::map::{HOME, HOME_DEPTH, HOME_WIDTH, Place};
use crate::junqi::rank::Rank;

/// The left and the right headquarters.
const HEADQUARTERS: [usize; 2] = [26, 28];

/// How likely a rank is to be put in a cell, by rows from the front. Strong pieces and engineers
/// keep out of the back row, where mines could shut them in.
pub(in crate::junqi) fn liking(rank: Rank, cell: usize) -> usize {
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

/// A layout that is being filled.
struct Draft {
    cells: [Option<Rank>; CELLS],
}

impl Draft {
    fn has_spare(&self, rank: Rank) -> bool {
        self.cells.iter().filter(|&&cell| cell == Some(rank)).count() < rank.count()
    }

    /// Puts a piece in a free cell that is drawn by lot: each has as many tickets as it is liked.
    fn place(&mut self, rank: Rank, among: impl IntoIterator<Item = usize>, dice: &mut Dice) {
        let is_free = |&cell: &usize| self.cells[cell].is_none() && HOME[cell] != Place::Camp;
        let allowed = among.into_iter().filter(is_free).filter(|&cell| may_stand(rank, cell));
        let tickets = |cell| std::iter::repeat_n(cell, liking(rank, cell));
        if let Some(cell) = dice.pick(&allowed.flat_map(tickets).collect::<Vec<_>>()) {
            self.cells[cell] = Some(rank);
        }
    }
}

impl Layout {
    /// A legal and sensible layout, with the flag equally likely to be in either headquarters.
    pub fn random(dice: &mut Dice) -> Layout {
        let mut headquarters = HEADQUARTERS;
        dice.shuffle(&mut headquarters);
        let [flag, decoy] = headquarters;
        let beside = |cell| [cell - 1, cell + 1, cell - HOME_WIDTH];

        let mut draft = Draft { cells: [None; CELLS] };
        draft.cells[flag] = Some(Rank::Flag);
        // The piece in the other headquarters can never move, so it is a cheap one.
        draft.cells[decoy] = dice.pick(&[Rank::Lieutenant, Rank::Lieutenant, Rank::Captain]);
        // One mine guards the flag. The next may guard the decoy, so mines do not betray the flag.
        draft.place(Rank::Mine, beside(flag), dice);
        draft.place(Rank::Mine, [beside(flag), beside(decoy)].concat(), dice);
        // The choosiest ranks go first, and the last two take any cell, so all find a place.
        let first = [Rank::Mine, Rank::Marshal, Rank::Bomb, Rank::Engineer];
        for rank in first.into_iter().chain(Rank::ALL.into_iter().rev()) {
            for _ in 0..rank.count() {
                if draft.has_spare(rank) {
                    draft.place(rank, 0..CELLS, dice);
                }
            }
        }
        Layout(draft.cells)
    }
}
