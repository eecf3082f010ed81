//! The two boards, each described as stations, roads and railways.

use std::ops::RangeInclusive;
use std::sync::{LazyLock, OnceLock};

use super::grid::Grid;
use super::variant::BoardKind;
use crate::basics::{Direction, Side, Square};

/// A kind of station.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Station {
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
pub(super) const HOME: [Station; HOME_WIDTH * HOME_DEPTH] = {
    use Station::{Camp as C, Headquarters as H, Post as P};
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
    stations: Grid<Station>,
    /// The points of each railway, from one end to the other. Those with no station are skipped.
    railways: Vec<Vec<Square>>,
    mountains: Vec<[Square; 2]>,
    /// The adjacency lists. They are built when first needed, so that other games start quickly.
    exits: OnceLock<Grid<Exits>>,
}

/// The roads and railways that lead from one station.
#[derive(Debug)]
struct Exits {
    roads: Vec<Square>,
    tracks: Vec<Vec<Square>>,
}

impl Map {
    /// The map of a board. Each is built once.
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
    pub fn station(&self, square: Square) -> Option<Station> {
        self.stations.get(square).copied()
    }

    /// Every station, by row and then column.
    pub fn stations(&self) -> impl Iterator<Item = Square> {
        self.stations.iter().map(|(square, _)| square)
    }

    /// The stations one step away by road.
    pub fn roads(&self, from: Square) -> &[Square] {
        match self.exits(from) {
            Some(exits) => &exits.roads,
            None => &[],
        }
    }

    /// For each way out along a railway, the stations that it passes, nearest first.
    /// No track is empty. Two start with the same station where a curve shares its rails.
    pub fn tracks(&self, from: Square) -> &[Vec<Square>] {
        match self.exits(from) {
            Some(exits) => &exits.tracks,
            None => &[],
        }
    }

    pub fn is_on_railway(&self, square: Square) -> bool {
        !self.tracks(square).is_empty()
    }

    /// The pairs of neighbouring stations that a mountain keeps apart.
    pub fn mountains(&self) -> &[[Square; 2]] {
        &self.mountains
    }

    pub fn has_mountain_between(&self, first: Square, second: Square) -> bool {
        self.mountains.iter().any(|ends| ends.contains(&first) && ends.contains(&second))
    }

    /// Where `side` puts the piece of a layout's `cell`, from 0 to 29. Cells run from
    /// the front row to the back, and from left to right as the owner sees them.
    pub fn home(&self, side: Side, cell: usize) -> Square {
        let front_row = self.rows - HOME_DEPTH as u8;
        let left_column = (self.columns - HOME_WIDTH as u8) / 2;
        let row = front_row + (cell / HOME_WIDTH) as u8;
        let column = left_column + (cell % HOME_WIDTH) as u8;
        self.seen_by(side, Square::new(row, column))
    }

    /// Which cell of `side`'s layout is on `square`, if any is.
    pub fn cell(&self, side: Side, square: Square) -> Option<usize> {
        (0..HOME.len()).find(|&cell| self.home(side, cell) == square)
    }

    /// Where a square of the board appears to `side`: green sees the board turned half round.
    pub fn seen_by(&self, side: Side, square: Square) -> Square {
        if side != Side::Green {
            return square;
        }
        let row = (self.rows - 1).saturating_sub(square.row);
        let column = (self.columns - 1).saturating_sub(square.column);
        Square::new(row, column)
    }
}

// How the two boards are built. As in the coursework, x is the column and y the row, from 1.
impl Map {
    /// A board with a home area at the top, one at the bottom, and nothing else.
    fn two_homes(rows: u8, columns: u8) -> Map {
        let mut map = Map {
            rows,
            columns,
            stations: Grid::empty(),
            railways: Vec::new(),
            mountains: Vec::new(),
            exits: OnceLock::new(),
        };
        for (cell, station) in HOME.into_iter().enumerate() {
            map.stations.set(map.home(Side::Red, cell), Some(station));
            map.stations.set(map.home(Side::Green, cell), Some(station));
        }
        map
    }

    /// The 12×5 board: two home areas that meet at three bridges.
    fn small() -> Map {
        let mut map = Map::two_homes(12, 5);
        map.railways = vec![column(1, 2..=11), column(3, 6..=7), column(5, 2..=11)];
        for y in [2, 6, 7, 11] {
            map.railways.push(row(y, 1..=5));
        }
        for x in [2, 4] {
            map.mountains.push([point(x, 6), point(x, 7)]);
        }
        map
    }

    /// The 17×17 board: four home areas round a centre of nine stations. The side areas and
    /// their railways are the mirror image of the upper and lower ones in the main diagonal.
    fn large() -> Map {
        let mut map = Map::two_homes(17, 17);
        for (square, &station) in map.stations.clone().iter() {
            map.stations.set(transposed(square), Some(station));
        }
        for x in [7, 9, 11] {
            for y in [7, 9, 11] {
                map.stations.set(point(x, y), Some(Station::Post));
            }
        }

        map.railways = vec![column(7, 2..=16), column(9, 6..=12), column(11, 2..=16)];
        for y in [2, 6, 12, 16] {
            map.railways.push(row(y, 7..=11));
        }
        for railway in map.railways.clone() {
            map.railways.push(railway.into_iter().map(transposed).collect());
        }
        // The four curves. Each runs along a column towards the centre, and out along a row.
        map.railways.extend([
            [column(7, 2..=6), reversed(row(7, 2..=6))].concat(),
            [column(11, 2..=6), row(7, 12..=16)].concat(),
            [reversed(column(7, 12..=16)), reversed(row(11, 2..=6))].concat(),
            [reversed(column(11, 12..=16)), row(11, 12..=16)].concat(),
        ]);
        map
    }

    fn exits(&self, from: Square) -> Option<&Exits> {
        self.exits.get_or_init(|| self.find_all_exits()).get(from)
    }

    fn find_all_exits(&self) -> Grid<Exits> {
        let mut all = Grid::empty();
        for from in self.stations() {
            all.set(
                from,
                Some(Exits { roads: self.find_roads(from), tracks: self.find_tracks(from) }),
            );
        }
        all
    }

    /// Roads join neighbours in a row or column, and a camp to its diagonal neighbours too.
    fn find_roads(&self, from: Square) -> Vec<Square> {
        let mut roads = Vec::new();
        for Direction { down, right } in Direction::ALL {
            let Some(row) = from.row.checked_add_signed(down) else { continue };
            let Some(column) = from.column.checked_add_signed(right) else { continue };
            let to = Square::new(row, column);
            if self.station(to).is_none() || self.has_mountain_between(from, to) {
                continue;
            }
            let is_straight = down == 0 || right == 0;
            let touches_camp = self.station(from) == Some(Station::Camp)
                || self.station(to) == Some(Station::Camp);
            if is_straight || touches_camp {
                roads.push(to);
            }
        }
        roads
    }

    /// Each railway through a station gives it a track towards either end.
    fn find_tracks(&self, from: Square) -> Vec<Vec<Square>> {
        let mut tracks = Vec::new();
        for railway in &self.railways {
            let Some(here) = railway.iter().position(|&square| square == from) else { continue };
            let backwards = reversed(railway[..here].to_vec());
            let forwards = railway[here + 1..].to_vec();
            for mut track in [backwards, forwards] {
                track.retain(|&square| self.station(square).is_some());
                if !track.is_empty() {
                    tracks.push(track);
                }
            }
        }
        tracks
    }
}

/// The square in column `x` and row `y`, both counted from 1.
fn point(x: u8, y: u8) -> Square {
    Square::new(y - 1, x - 1)
}

/// The points of column `x` in the rows `ys`.
fn column(x: u8, ys: RangeInclusive<u8>) -> Vec<Square> {
    ys.map(|y| point(x, y)).collect()
}

/// The points of row `y` in the columns `xs`.
fn row(y: u8, xs: RangeInclusive<u8>) -> Vec<Square> {
    xs.map(|x| point(x, y)).collect()
}

fn reversed(mut points: Vec<Square>) -> Vec<Square> {
    points.reverse();
    points
}

/// `square` with its row and column exchanged.
fn transposed(square: Square) -> Square {
    Square::new(square.column, square.row)
}
