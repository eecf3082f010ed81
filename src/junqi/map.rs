//! The two boards, each described as stations, roads and railways.

use std::sync::{LazyLock, OnceLock};

use super::grid::Grid;
use super::variant::BoardKind;
use crate::basics::{Direction, Side, Square};

/// A kind of station.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// An ordinary station.
    Post,
    /// A piece here cannot be attacked.
    Camp,
    /// A piece here never moves again.
    Headquarters,
}

/// A home area is five stations wide.
pub(super) const HOME_WIDTH: usize = 5;
/// A home area is six rows deep.
pub(super) const HOME_DEPTH: usize = 6;

/// A home area, front row first, as its owner sees it.
pub(super) const HOME: [Place; HOME_WIDTH * HOME_DEPTH] = {
    use Place::{Camp as C, Headquarters as H, Post as P};
    [
        P, P, P, P, P, //
        P, C, P, C, P, //
        P, P, C, P, P, //
        P, C, P, C, P, //
        P, P, P, P, P, //
        P, H, P, H, P,
    ]
};

/// A board as it is printed, before any piece is put on it.
#[derive(Debug)]
pub(crate) struct Map {
    rows: u8,
    columns: u8,
    places: Grid<Place>,
    /// The points of each railway, from one end to the other. Those with no station are skipped.
    railways: Vec<Vec<Square>>,
    mountains: Vec<[Square; 2]>,
    ways: OnceLock<Grid<Ways>>,
}

/// The ways that lead from one station.
#[derive(Debug)]
struct Ways {
    roads: Vec<Square>,
    tracks: Vec<Vec<Square>>,
}

impl Map {
    /// The map of a board.
    pub fn of(kind: BoardKind) -> &'static Map {
        static LARGE: LazyLock<Map> = LazyLock::new(Map::large);
        static SMALL: LazyLock<Map> = LazyLock::new(Map::small);
        match kind {
            BoardKind::Large => &LARGE,
            BoardKind::Small => &SMALL,
        }
    }

    pub fn rows(&self) -> u8 {
        self.rows
    }

    pub fn columns(&self) -> u8 {
        self.columns
    }

    /// Whether `square` is within the board's edges. It need not be a station.
    pub fn contains(&self, square: Square) -> bool {
        square.row < self.rows && square.column < self.columns
    }

    /// The kind of station on `square`, if there is one.
    pub fn place(&self, square: Square) -> Option<Place> {
        self.places.get(square).copied()
    }

    /// Every station, by row and then column.
    pub fn stations(&self) -> impl Iterator<Item = Square> {
        self.places.iter().map(|(square, _)| square)
    }

    /// The stations one step away by road.
    pub fn roads(&self, from: Square) -> &[Square] {
        self.ways(from).map_or(&[], |ways| &ways.roads)
    }

    /// For each way out along a railway, the stations that it passes, nearest first.
    pub fn tracks(&self, from: Square) -> &[Vec<Square>] {
        self.ways(from).map_or(&[], |ways| &ways.tracks)
    }

    /// The stations one stop away by railway. One may come twice, where a curve shares its track.
    pub fn next_stops(&self, from: Square) -> impl Iterator<Item = Square> {
        self.tracks(from).iter().filter_map(|track| track.first().copied())
    }

    /// The pairs of neighbouring stations that a mountain keeps apart.
    pub fn mountains(&self) -> &[[Square; 2]] {
        &self.mountains
    }

    /// Where `side` puts the piece of a layout's `cell`, from 0 to 29. Cells run from
    /// the front row to the back, and from left to right as the owner sees them.
    pub fn home(&self, side: Side, cell: usize) -> Square {
        self.seen_by(side, bottom_home(self.rows, self.columns, cell))
    }

    /// Which cell of `side`'s layout is on `square`, if any is.
    pub fn cell(&self, side: Side, square: Square) -> Option<usize> {
        (0..HOME.len()).find(|&cell| self.home(side, cell) == square)
    }

    /// Where a square of the board appears to `side`: green sees the board turned round.
    pub fn seen_by(&self, side: Side, square: Square) -> Square {
        if side == Side::Green { turned(self.rows, self.columns, square) } else { square }
    }
}

/// A cell of the home area that lies in the middle of a board's bottom edge.
fn bottom_home(rows: u8, columns: u8, cell: usize) -> Square {
    let (front, left) = (rows - HOME_DEPTH as u8, (columns - HOME_WIDTH as u8) / 2);
    Square::new(front + (cell / HOME_WIDTH) as u8, left + (cell % HOME_WIDTH) as u8)
}

/// Where `square` goes when a board is given half a turn.
fn turned(rows: u8, columns: u8, square: Square) -> Square {
    Square::new((rows - 1).saturating_sub(square.row), (columns - 1).saturating_sub(square.column))
}

/// The square in column `x` and row `y`, both counted from 1.
fn point(x: u8, y: u8) -> Square {
    Square::new(y - 1, x - 1)
}

/// The points of column `x` in the rows `ys`.
fn column(x: u8, ys: impl Iterator<Item = u8>) -> Vec<Square> {
    ys.map(|y| point(x, y)).collect()
}

/// The points of row `y` in the columns `xs`.
fn row(y: u8, xs: impl Iterator<Item = u8>) -> Vec<Square> {
    xs.map(|x| point(x, y)).collect()
}

/// `square` with its row and column exchanged.
fn swapped(square: Square) -> Square {
    Square::new(square.column, square.row)
}

// How the two boards are made.
impl Map {
    /// A board with a home area at the top, one at the bottom, and nothing else.
    fn two_homes(rows: u8, columns: u8) -> Map {
        let both = |(cell, place)| {
            let square = bottom_home(rows, columns, cell);
            [(square, place), (turned(rows, columns, square), place)]
        };
        let places = HOME.into_iter().enumerate().flat_map(both).collect();
        Map {
            rows,
            columns,
            places,
            railways: Vec::new(),
            mountains: Vec::new(),
            ways: OnceLock::new(),
        }
    }

    /// The 12×5 board: two home areas that meet at three bridges.
    fn small() -> Map {
        let mut railways = vec![column(1, 2..=11), column(3, 6..=7), column(5, 2..=11)];
        railways.extend([2, 6, 7, 11].map(|y| row(y, 1..=5)));
        let mountains = [2, 4].map(|x| [point(x, 6), point(x, 7)]).to_vec();
        Map { railways, mountains, ..Map::two_homes(12, 5) }
    }

    /// The 17×17 board: four home areas round a centre of nine stations.
    fn large() -> Map {
        let upright = Map::two_homes(17, 17);
        let homes =
            upright.places.iter().flat_map(|(at, &place)| [(at, place), (swapped(at), place)]);
        let centre = [7, 9, 11].into_iter().flat_map(|x| column(x, [7, 9, 11].into_iter()));
        let places = homes.chain(centre.map(|square| (square, Place::Post))).collect();

        let mut straight = vec![column(7, 2..=16), column(9, 6..=12), column(11, 2..=16)];
        straight.extend([2, 6, 12, 16].map(|y| row(y, 7..=11)));
        let across = straight.iter().map(|line| line.iter().copied().map(swapped).collect());
        let curved = [
            [column(7, 2..=6), row(7, (2..=6).rev())].concat(),
            [column(11, 2..=6), row(7, 12..=16)].concat(),
            [column(7, (12..=16).rev()), row(11, (2..=6).rev())].concat(),
            [column(11, (12..=16).rev()), row(11, 12..=16)].concat(),
        ];
        let railways = straight.iter().cloned().chain(across).chain(curved).collect();
        Map { places, railways, ..upright }
    }

    /// The ways that lead from a station. Those of all stations are worked out at the first call,
    /// so that a run of another game does not pay for them.
    fn ways(&self, from: Square) -> Option<&Ways> {
        let find = |at| (at, Ways { roads: self.find_roads(at), tracks: self.find_tracks(at) });
        self.ways.get_or_init(|| self.stations().map(find).collect()).get(from)
    }

    /// Roads join neighbours in a row or column, and a camp to its diagonal neighbours too.
    fn find_roads(&self, from: Square) -> Vec<Square> {
        let is_camp = |square| self.places.get(square) == Some(&Place::Camp);
        let road = |Direction { down, right }| {
            let row = from.row.checked_add_signed(down)?;
            let to = Square::new(row, from.column.checked_add_signed(right)?);
            let joined = down == 0 || right == 0 || is_camp(from) || is_camp(to);
            let cut = self.mountains.iter().any(|ends| ends.contains(&from) && ends.contains(&to));
            (self.places.get(to).is_some() && joined && !cut).then_some(to)
        };
        Direction::ALL.into_iter().filter_map(road).collect()
    }

    /// Each railway through a station gives it a track towards either end.
    fn find_tracks(&self, from: Square) -> Vec<Vec<Square>> {
        let is_station = |square: &Square| self.places.get(*square).is_some();
        let mut tracks: Vec<Vec<Square>> = Vec::new();
        for railway in &self.railways {
            if let Some(here) = railway.iter().position(|&square| square == from) {
                tracks.push(railway[..here].iter().rev().copied().filter(is_station).collect());
                tracks.push(railway[here + 1..].iter().copied().filter(is_station).collect());
            }
        }
        tracks.retain(|track| !track.is_empty());
        tracks
    }
}
