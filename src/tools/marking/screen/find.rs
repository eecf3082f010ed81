//! Finding what may be a board on a screen that has never been seen before.
//!
//! At the start of a game nearly all squares are empty, so a board is a square block of pieces
//! that nearly all look alike. A screen may hold several such blocks: the boxes of a grid, and
//! also its crossings. All are offered, and a trial move shows which is right.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::cut::{Cut, Look, Row};
use super::layout::{Layout, Picture};
use super::page::{Page, TALLEST_ROW};

/// The squares that may differ from the rest: first stones, hints and star points.
const ODD_IN_A_ROW: usize = 4;
const ODD_IN_ALL: usize = 12;
/// A flood of output is searched only at its end.
const MOST_LINES: usize = 300;

/// The board to look for.
pub(crate) struct Wanted {
    pub sizes: RangeInclusive<usize>,
    /// Reversi starts with discs of two kinds in the centre.
    pub has_centre: bool,
}

/// Each layout that fits a block on the page, with that block. The likeliest come first.
pub(crate) fn find_boards(page: &Page, wanted: &Wanted) -> Vec<(Layout, Picture)> {
    let lines = &page.lines[page.lines.len().saturating_sub(MOST_LINES)..];
    let mut found: Vec<(Layout, Picture)> = Vec::new();
    for (cut, labelled) in Cut::ALL.into_iter().flat_map(|cut| [(cut, true), (cut, false)]) {
        let rows: Vec<_> = lines.iter().map(|line| cut.row(line, labelled)).collect();
        let all: Vec<_> = lines.iter().map(|line| cut.row(line, false)).collect();
        let (firsts, steps) = if cut.counts_columns() { (60, 6) } else { (5, 2) };
        for (top, row) in
            rows.iter().enumerate().filter_map(|(top, row)| Some((top, row.as_ref()?)))
        {
            // A row of blanks may end at its label, a little short of its first square.
            let firsts = usize::min(firsts, row.pieces.len() + 6);
            for (first, step) in (0..firsts).flat_map(|at| (1..=steps).map(move |by| (at, by))) {
                let corner = Corner { cut, rows: &rows, all: &all, top, first, step };
                for (layout, picture) in corner.boards(wanted) {
                    if found.iter().all(|(known, _)| *known != layout) {
                        found.push((layout, picture));
                    }
                }
            }
        }
    }
    // Every other row and column of a board make a block too.
    let sizes: Vec<_> = found.iter().map(|(it, _)| (it.cut, it.is_labelled(), it.size())).collect();
    found.retain(|(it, _)| {
        let is_twice = |&(cut, labelled, size): &(Cut, bool, u8)| {
            (cut, labelled) == (it.cut, it.is_labelled()) && size + 1 >= 2 * it.size()
        };
        !sizes.iter().any(is_twice)
    });
    found.sort_by_key(|(layout, _)| {
        (
            !layout.is_labelled(),
            layout.cut.counts_columns(),
            layout.frame,
            Reverse(layout.step == 1),
        )
    });
    found
}

/// A piece that may be a board's top left square.
struct Corner<'a> {
    cut: Cut,
    /// The page's lines, cut with or without labels; and all of them, cut without.
    rows: &'a [Option<Row>],
    all: &'a [Option<Row>],
    top: usize,
    first: usize,
    step: usize,
}

impl Corner<'_> {
    fn boards(&self, wanted: &Wanted) -> Vec<(Layout, Picture)> {
        let mut boards = Vec::new();
        let sizes = *wanted.sizes.start()..=wanted.sizes.end() + 2;
        let sizes = sizes.filter(|size| !wanted.has_centre || size % 2 == 0);
        for size in sizes.take_while(|&size| self.odd_in(self.top, size).is_some()) {
            for layout in (1..=TALLEST_ROW).filter_map(|gap| self.block(size, gap, wanted)) {
                let may_be_framed = !layout.is_labelled() && self.kin(self.top, 0) == Some('+');
                for frame in 0..=usize::from(may_be_framed) {
                    let layout = Layout { frame, ..layout.clone() };
                    let picture = self.picture(&layout);
                    if wanted.sizes.contains(&layout.size().into())
                        && (!wanted.has_centre || has_centre(&picture))
                    {
                        boards.push((layout, picture));
                    }
                }
            }
        }
        boards
    }

    /// The block of this size that starts here, if it is not part of a larger one.
    fn block(&self, size: usize, gap: usize, wanted: &Wanted) -> Option<Layout> {
        let lines = (0..size).map(|nth| self.top + nth * gap);
        let (below, corner) = (self.top + size * gap, self.kin(self.top, 0)?);
        self.kin(below - gap, 0)?;
        let has_sides = match self.cut.counts_columns() && corner == ' ' {
            true if wanted.has_centre => self.has_ink_in_centre(size, gap),
            true => self.has_heading(size, below),
            false => (size..size + 3).any(|nth| self.kin(self.top, nth) != Some(corner)),
        };
        has_sides.then(|| self.odd_in(below - gap, size))??;
        let is_labelled = self.rows[self.top].as_ref().is_some_and(|row| !row.label.is_empty());
        // A line of the grid may pass for a row, but it has no label, and not as many pieces.
        let pieces = |line: usize| Some(self.rows.get(line)?.as_ref()?.pieces.len());
        let is_row = |line: usize| {
            self.odd_in(line, size).is_some_and(|odd| odd <= 1)
                && (self.cut.counts_columns()
                    || is_labelled
                    || lines.clone().any(|row| pieces(row) == pieces(line)))
        };
        if is_row(below) || self.top.checked_sub(gap).is_some_and(is_row) {
            return None;
        }
        let odd = lines.clone().map(|line| self.odd_in(line, size)).sum::<Option<usize>>()?;
        let rows = lines.filter_map(|line| self.rows[line].as_ref());
        let rows: Vec<_> = rows.map(|row| (row.label.clone(), row.pieces.len())).collect();
        let labels_differ =
            rows.windows(2).all(|pair| pair[0].0.is_empty() || pair[0].0 != pair[1].0);
        let layout =
            Layout { cut: self.cut, rows, gap, first: self.first, step: self.step, frame: 0 };
        (odd <= ODD_IN_ALL && labels_differ).then_some(layout)
    }

    /// A quick test, which saves a closer look at most blocks of blanks.
    fn has_ink_in_centre(&self, size: usize, gap: usize) -> bool {
        self.look(self.top + size / 2 * gap, size / 2) != self.look(self.top, 0)
    }

    /// Whether a line just above or below the block has a label for each of its columns.
    fn has_heading(&self, size: usize, below: usize) -> bool {
        let near = (self.top.saturating_sub(2)..self.top).chain(below - 1..below + 2);
        near.filter_map(|line| self.all.get(line)?.as_ref()).any(|row| {
            let label = |nth: usize| Some(row.pieces.get(self.first + nth * self.step)?.kin());
            (0..size).all(|nth| label(nth).is_some_and(char::is_alphanumeric))
        })
    }

    /// How many of a line's squares are unlike the corner, unless it is too many for a row.
    fn odd_in(&self, line: usize, size: usize) -> Option<usize> {
        let (usual, mut odd) = (self.kin(self.top, 0)?, 0);
        for nth in 0..size {
            odd += usize::from(self.kin(line, nth)? != usual);
            if odd > ODD_IN_A_ROW.min(size - 1) {
                return None;
            }
        }
        Some(odd)
    }

    fn kin(&self, line: usize, nth: usize) -> Option<char> {
        self.look(line, nth).map(Look::kin)
    }

    fn look(&self, line: usize, nth: usize) -> Option<&Look> {
        self.cut.piece(self.rows.get(line)?.as_ref()?, self.first + nth * self.step)
    }

    fn picture(&self, layout: &Layout) -> Picture {
        let rows = self.rows[self.top..].iter().step_by(layout.gap).take(layout.rows.len());
        let squares = |row| layout.squares(row).flatten().cloned().collect();
        layout.unframed(rows.flatten().map(squares).collect())
    }
}

/// Whether the centre holds discs of two kinds, neither of which is an empty square.
fn has_centre(picture: &Picture) -> bool {
    let centre = picture.centre();
    let other = centre.iter().find(|&&look| look != centre[0]);
    picture.size() % 2 == 0
        && !centre.contains(&&picture.rows[0][0])
        && other.is_some_and(|other| centre.iter().all(|look| look == other || *look == centre[0]))
}
