//! The shape of every line that a stone can be put in, worked out once.

use super::cell::REACH;
use super::shape::Shape;

/// What a side needs to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    FiveOrMore,
    ExactlyFive,
    /// Exactly five, with no forbidden move on the way: black's need in Renju.
    CleanFive,
}

/// What lies round a cell on one line, as one side sees it.
#[derive(Clone, Copy)]
pub struct Around {
    /// Which of the eight cells within reach hold its stones.
    pub own: u8,
    /// Which of them hold the other side's, or are off the board.
    pub blocked: u8,
    /// Its stones one step out of reach, behind and ahead. They would turn a five into six.
    pub beyond: u8,
}

impl Around {
    /// The same with one more stone, for each neighbour that is empty.
    pub fn each_with_one_more(self) -> impl Iterator<Item = (usize, Around)> + Clone {
        let empty = (0..2 * REACH).filter(move |nth| (self.own | self.blocked) >> nth & 1 == 0);
        empty.map(move |nth| (nth, Around { own: self.own | 1 << nth, ..self }))
    }

    /// How many stones stand in an unbroken row with a new one on the cell.
    fn row(self) -> u32 {
        let behind = self.own << REACH | (self.beyond & 1) << (REACH - 1);
        let ahead = self.own >> REACH | (self.beyond >> 1) << REACH;
        behind.leading_ones() + 1 + ahead.trailing_ones()
    }
}

/// One shape for each [`Around`].
pub struct ShapeTable(Box<[[[Shape; 256]; 256]; 4]>);

impl ShapeTable {
    pub fn new(need: Need) -> ShapeTable {
        let mut table = ShapeTable(Box::new([[[Shape::Dead; 256]; 256]; 4]));
        for beyond in 0..4 {
            // One more stone makes `own` a larger number, so counting down finds it already done.
            for own in (0..=u8::MAX).rev() {
                for blocked in (0..=u8::MAX).filter(|blocked| blocked & own == 0) {
                    table.0[usize::from(beyond)][usize::from(own)][usize::from(blocked)] =
                        table.work_out(Around { own, blocked, beyond }, need);
                }
            }
        }
        table
    }

    /// The shape that a new stone makes.
    pub fn get(&self, Around { own, blocked, beyond }: Around) -> Shape {
        self.0[usize::from(beyond % 4)][usize::from(own)][usize::from(blocked)]
    }

    fn work_out(&self, around: Around, need: Need) -> Shape {
        match (around.row(), need) {
            (5, _) | (6.., Need::FiveOrMore) => return Shape::Five,
            (6.., Need::ExactlyFive) => return Shape::Dead,
            (6.., Need::CleanFive) => return Shape::Foul,
            _ => {}
        }
        let next = around.each_with_one_more().map(|(_, more)| self.get(more));
        let best = next.clone().filter(|&shape| shape != Shape::Foul).max().unwrap_or(Shape::Dead);
        match Shape::before(best, next.filter(|&shape| shape == best).count()) {
            // Two ways to five are one four only if its stones are unbroken.
            Shape::OpenFour if need == Need::CleanFive && around.row() != 4 => Shape::Foul,
            shape => shape,
        }
    }
}
