//! The moves that are typed in the brief's test games.
//!
//! Those against the computer were picked from many random games against the classic opponent, by
//! greedy set cover. The tests below show what they cover.

use super::words::squares_in;
use crate::basics::{Side, Square};
use crate::tools::marking::judge::drawn_game;

/// The person's moves. Between them, these games flip lines of every length in every direction, and
/// have the computer play on every square. The first is the shortest.
const REVERSI_GAMES: &[&str] = &[
    // The person loses every disc.
    "6d 3e 3d 6f 3c 3g 2b",
    // The person passes, also twice running.
    "5c 6d 3b 4f 7c 4b 6f 3c 3g 1c 2e 3f 8e 3a 1a 1f 3d 7g 3h 5f 7f 6h 5a 8f 5h 1g 7b 8a 8b",
    // The computer passes, also twice running.
    "4f 3c 5c 3e 6g 2g 5g 2h 4h 4g 6h 8h 4c 4a 1h 2a 1a 1f 1e 1c 1d 2d 6a 6b 8a 7b 6c 8c 7d 8d \
     8f 7f 7e 8g 6e",
    // A move flips five lines at once.
    "4f 2c 2e 4c 6d 4b 2b 1b 4g 7c 7e 5b 2f 6b 2g 6e 3h 6g 8b 5h 7f 8d 3e 7a 1g 7h 7g 5a 8g 8h",
    // A floor at -1 would choose another move.
    "5c 6d 3c 6f 7d 5f 8h 3d 7e 5g 8f 7c 3e 3g 7b 6h 8d 8a 2e 4h 3h 1h 1f 2f 6b 5a 1e 3a 4b 1c \
     1a 2a",
    // The person wins with a square left empty.
    "5c 4f 6d 7c 7d 7b 8a 8c 7e 8e 3g 5a 5b 8f 4a 2a 8g 8h 5h 6h 3b 2c 1d 2h 2d 3d 1a 4h 2e 1f",
    // The computer wins by one disc.
    "4f 2c 3c 6c 7c 1c 2e 7e 5c 2b 3a 2f 8e 8c 6b 1f 6e 2h 4h 1h 5f 4g 5h 7g 8f 6h 7b 7h 6a 1a",
    // The computer loses every disc.
    "4f 6c 3g 5g 3e 8a 2c 2d 1c 2e 1f 1b 4c 1a 5c 3a 2g 1h 3h 8c 4a 5h 5a 3f 7h 6g 6a 5f 8d 5b \
     7d 8e 7f 8h",
    // The person wins by two discs.
    "3e 4f 4c 2d 1d 6d 2g 2c 6e 2e 5b 4a 6a 3a 1b 1a 1g 3h 3g 5h 7b 6c 8c 8d 7c 5g 6f 7h 8f",
    // The computer wins by two discs.
    "3e 4f 2c 3g 3c 1e 5g 1c 4b 5c 6e 2f 2h 6c 2g 1a 5h 7g 3b 4a 6a 7c 8a 8c 8e 8d 8f 8g 8h",
    // A draw.
    "4f 3c 2c 2b 1a 6f 1c 4h 2f 3a 4c 5c 5a 1d 4b 7c 6b 1g 6d 7d 1e 7f 1h 7e 4g 7h 7a 7g 8h",
    // The person wins by one disc.
    "4f 2c 3c 1d 6f 3e 1a 6h 5c 2f 7a 6g 4h 3b 1g 8f 3a 8h 3h 2g 6d 4a 6e 7c 7e 6a 8g 8d 8b",
];

/// The person's moves. Each game leads to a position where some number of the brief's table, or an
/// edge of the board, decides the computer's move. Each side wins one of them.
const GOMOKU_GAMES_AGAINST_COMPUTER: &[&str] = &[
    "2a",
    "15s 16r",
    "18i 19j",
    "1c 2b",
    "19a 20b 20a",
    "1c 3a 3b",
    "20t 20s 19t",
    "2b 3b 1c",
    "13s 14t 13t 12p",
    "3b 1b 2c 3d",
    "6t 6s 5t 8p",
    "9b 9d 7b 6a",
    "11j 11i 9j 10k 11k",
    "15a 15c 16c 16a 16d",
    "18f 17d 16c 19f 16f",
    "19q 18o 17p 18q 20q",
    "3n 2o 4l 1l 6m",
    "3r 3q 3o 2s 6n",
    "4a 1b 3b 2c 1c",
    "12c 11c 12b 8e 10b 12d 13e",
    "15s 16s 17s 14p 15p 15q 16r",
    "12d 13d 11e 12c 14e 12e 13e 15e",
    "17d 17e 17f 19c 14c 18d 19d 16e 19b",
    "6k 6j 7h 6g 2m 3k 4e 4d 4h",
    "15a 14b 13b 12b 12c 15c 16a 13a 18e 17e 17c",
    "4g 5h 4f 4h 5d 3h 5f 2f 2k 5i 5g",
    "10b 9b 11a 8c 5e 10c 7e 9d 4d 9e 6e 3d 9f",
    "10t 8t 8r 7s 9q 7t 6q 11s 7p 6s 11n 10r 6r",
    "3r 3p 4q 4s 2n 2s 5r 5s 6s 7s 6q 6r 5q",
    "4r 3s 4q 4s 5o 2n 7s 3n 5p 5m 2s 5s 5n",
    "10b 9b 11a 8c 5e 10c 7e 9d 4d 9e 6e 4e 5c 9f",
    "6h 7g 8f 5j 5e 6f 6g 10g 3f 3h 8c 8k 3i 8h 8g 8e",
    "6h 7g 8f 5j 5e 6f 6g 10g 3f 3h 8c 8k 3i 9b 4c 9f",
    "19b 17a 17c 20c 18e 16c 17d 19f 14c 20e 14b 18f 15e 17f 20d 17e 16e",
    "10r 9r 7s 11o 11q 12p 13o 12o 7r 10m 9n 14s 6p 6q 15o 8p 7p 5p 7o",
    "16p 14n 16o 16q 13q 18l 15q 14r 14m 17p 15l 19n 13s 18p 13n 16k 14s 20q 13p",
    "6t 6s 5r 8p 5t 4s 5q 6o 4n 9s 9r 8s 7p 10q 10p 3n 9q 10r 11n 10s 11s",
    // A draw, in which the computer must play where every cell scores 0.
    "1g 1e 3f 2g 3d 5e 2c 5g 4c 4h 6b 3h 7f 6g 6e 2h 6c 7d 4b 9g 8d 9e 8h 7h 11f 10g 10e 6h 7j \
     8i 9i 11j 7l 12g 10h 12h 5i 13i 9k 13j 8b 9c 8l 12k 2b 14l 10k 10c 10m 11d 14g 12l 9m 11n \
     6l 6k 15j 15i 7n 5m 15h 12n 13m 14k 16f 11e 4k 14o 1d 16l 14m 15n 12b 3j 8n 6o 4a 5o 12p \
     10o 10q 11q 3n 3p 4p 6q 17n 2o 3l 3r 4r 1q 2s 8p 12d 13c 6j 11b 13r 16j 14c 14e 16d 13e \
     15f 15a 17b 16c 18g 18e 17g 18c 19f 10p 2j 9q 7r 18d 19c 11r 12s 13q 14q 7p 14p 5q 15q 6s \
     16p 7q 1p 17r 17o 16k 18m 16n 17k 19l 19j 19o 18i 16h 18h 3m 2l 5s 13g 18o 14s 8a 18q 18p \
     1j 17s 16s 17q 19s 20q 9n 14a 8r 11a 9s 10s 4s 19e 12f 1l 1n 1b 19m 13f 18a 20c 5k 20j 4t \
     20e 10a 2a 7t 20m 20p 6a 20s 20f 19t 20h 20b 1m 10t 12t 20a 16t 14t 19a 18t 7a 20t 20k",
];

/// Black's and White's moves by turns.
const GOMOKU_GAMES_FOR_TWO: &[&str] = &[
    // Each side makes five.
    "3e 1a 3f 1c 3g 1e 3h 1g 3i",
    "1a 5c 1c 6c 1e 7c 1g 8c 1i 9c",
    // Black makes six, White seven, and Black nine.
    "2c 9a 3c 9c 4c 9e 6c 9g 7c 9i 5c",
    "1a 4b 1c 4c 1e 4d 1g 4f 1i 4g 9a 4h 9c 4e",
    "1a 1c 2b 1e 3c 1g 4d 1i 6f 9a 7g 9c 8h 9e 9i 9g 5e",
    // Black makes two threes at once and then two fours, which Renju would forbid.
    "5c 1a 5d 1c 3e 1g 4e 1i 5e 9a 5f 9c 5g",
    "5b 1a 5c 1c 5d 1g 2e 1i 3e 9a 4e 9c 5e 9g 5f",
];

pub(super) fn reversi_games() -> Vec<Vec<Square>> {
    REVERSI_GAMES.iter().map(|moves| squares_in(moves)).collect()
}

pub(super) fn gomoku_games_against_computer() -> Vec<Vec<Square>> {
    GOMOKU_GAMES_AGAINST_COMPUTER.iter().map(|moves| squares_in(moves)).collect()
}

/// The games above, a draw, and a game that is won on the last empty cell.
pub(super) fn gomoku_games_for_two(size: u8) -> Vec<Vec<Square>> {
    let mut games: Vec<Vec<Square>> =
        GOMOKU_GAMES_FOR_TWO.iter().map(|moves| squares_in(moves)).collect();
    let stones = drawn_game(size);
    let mut draw = Vec::new();
    for (&black, &white) in stones[Side::Black].iter().zip(&stones[Side::White]) {
        draw.extend([black, white]);
    }

    // White gives up two cells of the top row for two of the bottom row, and plays one of them last.
    let mut late_win = draw.clone();
    exchange(&mut late_win, "1s 20c");
    exchange(&mut late_win, "1t 20d");
    exchange(&mut late_win, "20r 20c");
    games.extend([draw, late_win]);
    games
}

/// Exchanges the places of two squares in a game, if it has both.
fn exchange(game: &mut [Square], pair: &str) {
    let squares = squares_in(pair);
    let place_of = |square: Square| game.iter().position(|&played| played == square);
    if let (Some(one), Some(other)) = (place_of(squares[0]), place_of(squares[1])) {
        game.swap(one, other);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::basics::{Direction, Game, Outcome};
    use crate::gomoku::classic::Run;
    use crate::gomoku::{self, Gomoku};
    use crate::reversi::{self, Reversi};

    #[test]
    fn the_reversi_games_show_the_floor_the_tie_break_and_every_result() {
        let mut seen = HashSet::new();
        for moves in reversi_games() {
            let mut game = Reversi::new(Side::White);
            let mut moves = moves.into_iter();
            while game.outcome().is_none() {
                if game.turn() == Side::White {
                    game.play(moves.next().unwrap()).unwrap();
                    continue;
                }
                let chosen = reversi::classic::computer_move(&game).unwrap();
                let candidates = reversi::classic::candidates(&game);
                for floor in [-64, -1, 1] {
                    let best = candidates.iter().min_by_key(|candidate| {
                        candidate.reply.map_or(floor, |(_, lead)| lead.max(floor))
                    });
                    if best.unwrap().square != chosen {
                        seen.insert(format!("floor {floor}"));
                    }
                }
                if candidates.iter().rev().min_by_key(|it| it.value()).unwrap().square != chosen {
                    seen.insert("tie-break".to_owned());
                }
                game.play(chosen).unwrap();
            }
            assert_eq!(moves.next(), None);
            seen.insert(format!("lead {}", reversi::rules::get_score(game.board(), Side::White)));
        }
        for case in ["floor -64", "floor -1", "floor 1", "tie-break"] {
            assert!(seen.contains(case), "{case}");
        }
        for lead in -2..=2 {
            assert!(seen.contains(&format!("lead {lead}")), "{lead}");
        }
    }

    /// A number of the brief's table: whose stones, how many, and how many open ends.
    type TableEntry = (Side, usize, usize);

    /// The entries that would make the computer choose another move, each with the amount by
    /// which it would have to be wrong: 1 or -1.
    fn deciding_entries(game: &Gomoku, chosen: Square) -> Vec<(TableEntry, i32)> {
        let entries_of = |cell: Square| {
            let mut entries = Vec::new();
            for line in Direction::LINES {
                for side in [Side::White, Side::Black] {
                    let run = Run::through(game.board(), cell, line, side);
                    entries.push((side, run.stones.min(4), run.open_ends));
                }
            }
            entries
        };
        let sum = |cell| gomoku::classic::score(game.board(), cell, Side::White) as i32 / 2;
        let chosen_entries = entries_of(chosen);
        let highest = sum(chosen);
        let mut deciding = Vec::new();
        for rival in game.moves() {
            let needed = highest - sum(rival) + i32::from(rival > chosen);
            if rival == chosen || needed > 4 {
                continue;
            }
            let rival_entries = entries_of(rival);
            for &entry in rival_entries.iter().chain(&chosen_entries) {
                let count =
                    |all: &[TableEntry]| all.iter().filter(|&&it| it == entry).count() as i32;
                let more = count(&rival_entries) - count(&chosen_entries);
                if more != 0 && more.abs() >= needed {
                    deciding.push((entry, more.signum()));
                }
            }
        }
        deciding
    }

    #[test]
    fn the_gomoku_games_show_a_number_of_the_table_that_is_wrong_by_one() {
        let mut shown = HashSet::new();
        let mut outcomes = Vec::new();
        for moves in gomoku_games_against_computer() {
            let mut game = Gomoku::new(20).unwrap();
            for square in moves {
                game.play(square).unwrap();
                if game.outcome().is_none() {
                    let chosen = gomoku::classic::computer(&game).unwrap();
                    shown.extend(deciding_entries(&game, chosen));
                    game.play(chosen).unwrap();
                }
            }
            outcomes.extend(game.outcome());
        }
        for side in [Side::White, Side::Black] {
            assert!(outcomes.contains(&Outcome::Win(side)));
            for stones in 0..=4 {
                for open_ends in 0..=2 {
                    let entry = (side, stones, open_ends);
                    let is_shown = shown.contains(&(entry, 1)) && shown.contains(&(entry, -1));
                    // No other sum comes that near to the computer's own open three.
                    assert!(is_shown || entry == (Side::White, 3, 2), "{entry:?}");
                }
            }
        }
        assert!(outcomes.contains(&Outcome::Draw));
    }

    #[test]
    fn each_game_for_two_ends_at_its_last_move() {
        let mut outcomes = Vec::new();
        for moves in gomoku_games_for_two(20) {
            let mut game = Gomoku::new(20).unwrap();
            for square in moves {
                game.play(square).unwrap();
            }
            outcomes.push((game.outcome().unwrap(), game.board().is_full()));
        }
        assert!(outcomes.ends_with(&[(Outcome::Draw, true), (Outcome::Win(Side::White), true)]));
    }
}
