//! The map as a playout needs it: numbered stations in plain arrays, which are quick to read.

use super::evaluation::{ROUTE_TO_FLAG, moves_from_each_station};
use super::guessed_board::GuessedBoard;
use crate::basics::Square;
use crate::junqi::grid::Grid;
use crate::junqi::map::Station;
use crate::junqi::moves::Routes;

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
    /// For each piece that may be a flag, its station and how near the others are to it now.
    pub flag_routes: Vec<(usize, ByStation)>,
}

impl Terrain {
    pub fn of(board: &GuessedBoard) -> Terrain {
        let map = board.map();
        let mut terrain = Terrain {
            numbers: Grid::empty(),
            kinds: Vec::new(),
            lines: Vec::new(),
            next_stops: Vec::new(),
            flag_routes: Vec::new(),
        };
        for (number, square) in map.stations().enumerate() {
            terrain.numbers.set(square, Some(number));
            terrain.kinds.extend(map.station(square));
        }

        let moves = moves_from_each_station(board, false);
        for square in map.stations() {
            terrain.add_exits(map.tracks(square), map.roads(square));
            if board.is(square, Station::Headquarters) && board.pieces.get(square).is_some() {
                let mut nearness = [0.0; MOST_STATIONS];
                for (from, &near) in board.nearness(square, &moves, &ROUTE_TO_FLAG).iter() {
                    nearness[terrain.number(from)] = near;
                }
                terrain.flag_routes.push((terrain.number(square), nearness));
            }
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
