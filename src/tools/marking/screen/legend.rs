//! What the symbols on a program's board mean, and the board that they make.

use super::layout::{BoardLayout, SymbolGrid};
use super::page::Page;
use super::split::Symbol;
use crate::basics::{Board, Side, Square};

/// What a printed square holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PrintedCell {
    Empty,
    Stone(Side),
    /// A symbol that was not learnt, such as a mark on the last move. It never counts as wrong.
    Unknown,
}

/// One board that a program has printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PrintedBoard {
    /// What each symbol of `grid` means.
    pub cells: Vec<Vec<PrintedCell>>,
    pub grid: SymbolGrid,
}

impl PrintedBoard {
    /// What a square holds. One that is off the board is empty.
    pub fn at(&self, square: Square) -> PrintedCell {
        let size = self.grid.size();
        if square.row >= size || square.column >= size {
            return PrintedCell::Empty;
        }
        self.cells[usize::from(square.row)][usize::from(square.column)]
    }

    /// The squares that are plainly not as they are on `board`.
    pub fn differences(&self, board: &Board) -> Vec<Square> {
        let differs = |square: Square| match self.at(square) {
            PrintedCell::Empty => board.at(square).is_some(),
            PrintedCell::Stone(side) => board.at(square) != Some(side),
            PrintedCell::Unknown => false,
        };
        board.squares().filter(|&square| differs(square)).collect()
    }

    pub fn agrees_with(&self, board: &Board) -> bool {
        self.differences(board).is_empty()
    }

    /// The squares that are empty on `board`, but not here.
    pub fn additions(&self, board: &Board) -> Vec<Square> {
        board.empty_squares().filter(|&square| self.at(square) != PrintedCell::Empty).collect()
    }

    /// The number of squares that plainly hold a stone.
    pub fn stone_count(&self) -> usize {
        self.cells.iter().flatten().filter(|cell| matches!(cell, PrintedCell::Stone(_))).count()
    }

    /// The board as printed. `guess` says what stands on a square whose symbol is unknown.
    pub fn to_board(&self, guess: impl Fn(Square) -> Option<Side>) -> Board {
        let mut board = Board::empty(self.grid.size());
        for square in board.squares() {
            let stone = match self.at(square) {
                PrintedCell::Empty => None,
                PrintedCell::Stone(side) => Some(side),
                PrintedCell::Unknown => guess(square),
            };
            if let Some(side) = stone {
                board.put(square, side);
            }
        }
        board
    }
}

/// What was read on one page.
pub(crate) struct BoardsOnPage {
    pub boards: Vec<PrintedBoard>,
    /// Something like a board follows them, and could not be read.
    pub is_garbled: bool,
}

/// The symbols whose meaning is known, as on the legend of a map.
#[derive(Clone, Debug)]
pub(crate) struct Legend {
    meanings: Vec<(Symbol, PrintedCell)>,
    /// Unless this is set, colour counts only where one text has two meanings, since programs
    /// also use it to highlight.
    colour_always_counts: bool,
}

impl Legend {
    /// The legend of Reversi's first board. Which kind of disc is black is only a guess; see
    /// [`Legend::swapped`].
    pub fn from_reversi_start(start: &SymbolGrid) -> Legend {
        let mut legend = Legend { meanings: Vec::new(), colour_always_counts: false };
        let centre = start.centre();
        let white = centre[0];
        for disc in centre {
            let side = if disc == white { Side::White } else { Side::Black };
            legend.add(disc, PrintedCell::Stone(side));
        }
        // Before any move, all else is an empty square or a hint on one.
        let is_unplayed = centre.iter().filter(|&&disc| disc == white).count() == 2;
        for &symbol in start.symbols() {
            if is_unplayed || symbol.class() == start.corner().class() {
                legend.add(symbol, PrintedCell::Empty);
            }
        }
        legend
    }

    /// The legend of Gomoku's first board, which shows no stones as yet. They may turn out to
    /// differ from an empty square in their text, or only in their colour.
    pub fn from_gomoku_start(start: &SymbolGrid, colour_always_counts: bool) -> Legend {
        let mut legend = Legend { meanings: Vec::new(), colour_always_counts };
        for &symbol in start.symbols() {
            if symbol.class() == start.corner().class() {
                legend.add(symbol, PrintedCell::Empty);
            }
        }
        legend
    }

    /// Adds Gomoku's stones, from a `later` board on which a stone of each side stands at a known
    /// square. What has stood unchanged since the `start`, and is no stone, is a star point.
    pub fn learn_stones(
        &mut self,
        start: Option<&SymbolGrid>,
        later: &SymbolGrid,
        black_square: Square,
        white_square: Square,
    ) {
        let black = *later.at(black_square);
        let white = *later.at(white_square);
        if black != white {
            self.add(black, PrintedCell::Stone(Side::Black));
            self.add(white, PrintedCell::Stone(Side::White));
            self.colour_always_counts = false;
        }
        if let Some(start) = start {
            for (&then, &now) in start.symbols().zip(later.symbols()) {
                if then == now && now != black && now != white {
                    self.add(now, PrintedCell::Empty);
                }
            }
        }
    }

    /// Forgets that the symbol of a cursor, which is drawn on `square` of the `start`, seemed to be
    /// an empty square. It may hide a stone.
    pub fn forget_cursor(&mut self, start: &SymbolGrid, square: Square) {
        const LEFT_CORNERS: [char; 6] = ['┌', '┏', '╔', '└', '┗', '╚'];
        let cursor = start.at(square);
        let is_unique = start.symbols().filter(|&symbol| symbol == cursor).count() == 1;
        if !is_unique || LEFT_CORNERS.contains(&cursor.text[0]) {
            return;
        }
        self.meanings.retain(|(known, meaning)| known != cursor || *meaning != PrintedCell::Empty);
        // The cursor may hide the corner of a grid, which is drawn like no other square.
        if square.column == 0 {
            for corner in LEFT_CORNERS {
                let mut symbol = *start.at(Square::new(square.row, 1));
                symbol.text[0] = corner;
                self.add(symbol, PrintedCell::Empty);
            }
        }
    }

    /// This legend with the symbol on `square` of the `start` as an empty square, if that is news.
    pub fn with_star_point(&self, start: &SymbolGrid, square: Square) -> Option<Legend> {
        if self.meaning(start.at(square)) != PrintedCell::Unknown {
            return None;
        }
        let mut legend = self.clone();
        legend.add(*start.at(square), PrintedCell::Empty);
        Some(legend)
    }

    /// Gives a symbol a meaning, unless it has one already.
    fn add(&mut self, symbol: Symbol, meaning: PrintedCell) {
        if !self.meanings.iter().any(|(known, _)| *known == symbol) {
            self.meanings.push((symbol, meaning));
        }
    }

    /// This legend with black and white exchanged.
    pub fn swapped(&self) -> Legend {
        let mut legend = self.clone();
        for (_, meaning) in &mut legend.meanings {
            if let PrintedCell::Stone(side) = meaning {
                *side = !*side;
            }
        }
        legend
    }

    /// Whether a symbol has been learnt for a stone of `side`.
    pub fn knows_stone(&self, side: Side) -> bool {
        self.meanings.iter().any(|&(_, meaning)| meaning == PrintedCell::Stone(side))
    }

    /// The program's own text for a stone of `side`, unless it takes colour to tell.
    pub fn stone_text(&self, side: Side) -> Option<String> {
        for (symbol, meaning) in &self.meanings {
            if *meaning == PrintedCell::Stone(side) {
                if self.colour_counts_for(symbol) {
                    return None;
                }
                return Some(symbol.text.iter().filter(|&&c| c != ' ').collect());
            }
        }
        None
    }

    /// Whether the text of `symbol` is not enough to tell its meaning.
    fn colour_counts_for(&self, symbol: &Symbol) -> bool {
        let mut first_meaning = None;
        for &(known, meaning) in &self.meanings {
            if known.text == symbol.text {
                if first_meaning.is_some_and(|first| first != meaning) {
                    return true;
                }
                first_meaning = Some(meaning);
            }
        }
        self.colour_always_counts
    }

    fn meaning(&self, symbol: &Symbol) -> PrintedCell {
        for (known, meaning) in &self.meanings {
            if known == symbol || (known.text == symbol.text && !self.colour_counts_for(symbol)) {
                return *meaning;
            }
        }
        PrintedCell::Unknown
    }

    /// Whether a character is part of a stone or an empty square.
    pub fn knows_character(&self, character: char) -> bool {
        self.meanings.iter().any(|(known, _)| known.text.contains(&character))
    }

    fn knows_text_of(&self, symbol: &Symbol) -> bool {
        self.meanings.iter().any(|(known, _)| known.text == symbol.text)
    }

    /// Reads the boards on a page.
    pub fn read(&self, page: &Page, layout: &BoardLayout) -> BoardsOnPage {
        let (grids, is_garbled) = layout.read(page, &|symbol| self.knows_text_of(symbol));
        let mut boards = Vec::new();
        for grid in grids {
            let mut cells = Vec::new();
            for row in &grid.rows {
                cells.push(row.iter().map(|symbol| self.meaning(symbol)).collect());
            }
            boards.push(PrintedBoard { cells, grid });
        }
        BoardsOnPage { boards, is_garbled }
    }
}
