//! The map as a playout needs it: numbered stations in plain arrays, which are quick to read.

use std::sync::LazyLock;

use crate::basics::Square;
use crate::junqi::grid::Grid;
use crate::junqi::map::{Map, Station};
use crate::junqi::variant::BoardKind;

/// The stations of the larger board.
pub(super) const MOST_STATIONS: usize = 129;

/// A number for each station.
pub(super) type ByStation = [f32; MOST_STATIONS];

/// The stations of a board, numbered from 0, and the ways between them.
pub(super) struct Terrain {
    numbers: Grid<usize>,
    pub kinds: Vec<Station>,
    /// For each station, the lines along which a piece can leave it, nearest station first.
    /// A road is a line of one station.
    pub lines: Vec<Vec<Vec<usize>>>,
    /// For each station, the next stop on each of its railways.
    pub next_stops: Vec<Vec<usize>>,
}

impl Terrain {
    /// The terrain of a board. Each is built once.
    pub fn of(kind: BoardKind) -> &'static Terrain {
        static LARGE: LazyLock<Terrain> = LazyLock::new(|| Terrain::new(Map::of(BoardKind::Large)));
        static SMALL: LazyLock<Terrain> = LazyLock::new(|| Terrain::new(Map::of(BoardKind::Small)));
        match kind {
            BoardKind::Large => &LARGE,
            BoardKind::Small => &SMALL,
        }
    }

    fn new(map: &Map) -> Terrain {
        let mut terrain = Terrain {
            numbers: Grid::empty(),
            kinds: Vec::new(),
            lines: Vec::new(),
            next_stops: Vec::new(),
        };
        for (number, square) in map.stations().enumerate() {
            terrain.numbers.set(square, Some(number));
            terrain.kinds.extend(map.station(square));
        }
        for square in map.stations() {
            terrain.add_exits(map.tracks(square), map.roads(square));
        }
        terrain
    }

    /// The number of the station on `square`.
    pub fn number(&self, square: Square) -> usize {
        self.numbers.get(square).copied().unwrap_or_default()
    }

    /// Adds the lines and the next stops of one more station.
    fn add_exits(&mut self, tracks: &[Vec<Square>], roads: &[Square]) {
        let mut lines = Vec::new();
        let mut next_stops = Vec::new();
        for track in tracks {
            lines.push(track.iter().map(|&stop| self.number(stop)).collect());
            next_stops.push(self.number(track[0]));
        }
        for &neighbour in roads {
            if !next_stops.contains(&self.number(neighbour)) {
                lines.push(vec![self.number(neighbour)]);
            }
        }
        self.lines.push(lines);
        self.next_stops.push(next_stops);
    }
}
