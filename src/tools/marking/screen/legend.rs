//! What the symbols on a program's board mean.

use super::cut::Look;
use super::layout::{Layout, Picture};
use super::page::Page;
use crate::basics::{Board, Side, Square};

/// What a printed square holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Empty,
    Stone(Side),
    /// A symbol that was not learnt, such as a mark on the last move. It never counts as wrong.
    Unclear,
}

/// One printed board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Seen {
    cells: Vec<Vec<Cell>>,
    pub picture: Picture,
}

impl Seen {
    pub fn at(&self, square: Square) -> Cell {
        let row = self.cells.get(usize::from(square.row));
        row.and_then(|row| row.get(usize::from(square.column))).copied().unwrap_or(Cell::Empty)
    }

    pub fn cells(&self) -> &[Vec<Cell>] {
        &self.cells
    }

    /// The squares that are plainly not as they are on `board`.
    pub fn differences(&self, board: &Board) -> impl Iterator<Item = Square> {
        board.squares().filter(|&square| match self.at(square) {
            Cell::Empty => board.at(square).is_some(),
            Cell::Stone(side) => board.at(square) != Some(side),
            Cell::Unclear => false,
        })
    }

    pub fn agrees_with(&self, board: &Board) -> bool {
        self.differences(board).next().is_none()
    }

    /// The squares that are empty on `board`, but not here.
    pub fn additions(&self, board: &Board) -> impl Iterator<Item = Square> {
        board.empty_squares().filter(|&square| self.at(square) != Cell::Empty)
    }

    /// The board as printed, with `guess` supplying the squares that are unclear.
    pub fn board(&self, guess: impl Fn(Square) -> Option<Side>) -> Board {
        let mut board = Board::empty(self.picture.size());
        for square in board.squares() {
            match (self.at(square), guess(square)) {
                (Cell::Stone(side), _) | (Cell::Unclear, Some(side)) => board.put(square, side),
                _ => {}
            }
        }
        board
    }
}

/// The looks whose meaning is known.
#[derive(Clone, Debug)]
pub(crate) struct Legend {
    meanings: Vec<(Look, Cell)>,
    /// Unless this is set, colour counts only where one text has two meanings, since programs
    /// also use it to highlight.
    by_colour: bool,
}

impl Legend {
    /// From Reversi's start. Which kind of disc is black is a guess; see [`Legend::swapped`].
    pub fn of_discs(start: &Picture) -> Legend {
        let centre = start.centre();
        let side = |look| if look == centre[0] { Side::White } else { Side::Black };
        let mut meanings = centre.map(|look| (*look, Cell::Stone(side(look)))).to_vec();
        // Before any move, all else is an empty square or a hint on one.
        let is_unplayed = centre.iter().filter(|&&look| look == centre[0]).count() == 2;
        let is_empty = |look: &&Look| is_unplayed || look.kin() == start.rows[0][0].kin();
        let empty = start.looks().filter(|look| !centre.contains(look)).filter(is_empty);
        meanings.extend(empty.map(|look| (*look, Cell::Empty)));
        Legend::new(meanings, false)
    }

    /// From Gomoku's start, which shows no stones as yet: they may differ from an empty square
    /// in their text, or else only in their colour.
    pub fn of_empty_board(start: &Picture) -> [Legend; 2] {
        let empty = start.looks().filter(|look| look.kin() == start.rows[0][0].kin());
        let meanings: Vec<_> = empty.map(|look| (*look, Cell::Empty)).collect();
        [false, true].map(|by_colour| Legend::new(meanings.clone(), by_colour))
    }

    /// Adds Gomoku's stones, from a later board on which each side's oldest stone stands at a
    /// known square. What has stood unchanged since the start, and is no stone, is a star point.
    pub fn with_stones(
        &self,
        start: Option<&Picture>,
        later: &Picture,
        oldest: [Square; 2],
    ) -> Legend {
        let [black, white] = oldest.map(|square| later.at(square));
        let mut meanings = self.meanings.clone();
        if black != white {
            meanings.push((*black, Cell::Stone(Side::Black)));
            meanings.push((*white, Cell::Stone(Side::White)));
        }
        let at_start = start.into_iter().flat_map(Picture::looks);
        let unchanged = at_start.zip(later.looks()).filter(|(then, now)| then == now);
        let empty = unchanged.filter(|(look, _)| ![black, white].contains(look));
        meanings.extend(empty.map(|(look, _)| (*look, Cell::Empty)));
        Legend::new(meanings, self.by_colour && black == white)
    }

    fn new(all: Vec<(Look, Cell)>, by_colour: bool) -> Legend {
        let mut meanings: Vec<(Look, Cell)> = Vec::new();
        for (look, cell) in all {
            if meanings.iter().all(|known| known.0 != look) {
                meanings.push((look, cell));
            }
        }
        Legend { meanings, by_colour }
    }

    /// The same with black and white exchanged.
    pub fn swapped(&self) -> Legend {
        let mut legend = self.clone();
        for (_, cell) in &mut legend.meanings {
            if let Cell::Stone(side) = cell {
                *side = !*side;
            }
        }
        legend
    }

    /// The program's own symbol for a side, unless it takes colour to tell.
    pub fn symbol(&self, side: Side) -> Option<String> {
        let (look, _) = self.meanings.iter().find(|(_, cell)| *cell == Cell::Stone(side))?;
        (!self.is_shared(look)).then(|| look.text.iter().filter(|&&it| it != ' ').collect())
    }

    fn is_shared(&self, look: &Look) -> bool {
        let mut cells =
            self.meanings.iter().filter(|known| known.0.text == look.text).map(|it| it.1);
        self.by_colour || cells.next().is_some_and(|first| cells.any(|other| other != first))
    }

    fn meaning(&self, look: &Look) -> Cell {
        let is_same =
            |known: &Look| known == look || (known.text == look.text && !self.is_shared(look));
        self.meanings.iter().find(|(known, _)| is_same(known)).map_or(Cell::Unclear, |it| it.1)
    }

    /// The boards on a page, and whether something like a board follows that could not be read.
    pub fn read(&self, page: &Page, layout: &Layout) -> (Vec<Seen>, bool) {
        let (pictures, is_garbled) = layout.read(page, &|look| self.knows(look));
        (pictures.into_iter().map(|picture| self.see(picture)).collect(), is_garbled)
    }

    /// The lines of a page that are not blank, a board's rows or the echo of what was typed.
    pub fn beside_boards(&self, page: &Page, layout: &Layout) -> Vec<String> {
        let is_row = |line| {
            layout.cut.row(line, layout.is_labelled()).is_some_and(|row| {
                layout.squares(&row).all(|look| look.is_some_and(|look| self.knows(look)))
            })
        };
        let others = page.lines.iter().zip(page.text()).skip(1).filter(|(line, _)| !is_row(line));
        others.map(|(_, text)| text).filter(|text| !text.trim().is_empty()).collect()
    }

    fn knows(&self, look: &Look) -> bool {
        self.meanings.iter().any(|known| known.0.text == look.text)
    }

    fn see(&self, picture: Picture) -> Seen {
        let cells = |row: &Vec<Look>| row.iter().map(|look| self.meaning(look)).collect();
        Seen { cells: picture.rows.iter().map(cells).collect(), picture }
    }
}
