//! Whole games with known answers, and what stays secret.

mod deduction;
mod faults;
mod refusals;
mod words;

use super::fights::{fights_page, last_fight};
use super::grid::Grid;
use super::layout::Layout;
use super::map::{Map, Station};
use super::moves::Move;
use super::notes::PieceNotes;
use super::piece::{FightResult, Piece, Rank};
use super::rules::{EndCause, Junqi};
use super::variant::{BoardKind, Variant};
use super::view::View;
use crate::basics::{BySide, Dice, Game, Locale, Outcome, Side, Square};

pub(crate) const BOARDS: [BoardKind; 2] = [BoardKind::Large, BoardKind::Small];

pub(crate) fn on(board: BoardKind) -> Variant {
    Variant { board, ..Variant::default() }
}

pub(crate) fn at(square: &str) -> Square {
    square.parse().unwrap()
}

pub(crate) fn step(text: &str) -> Move {
    let (from, to) = text.split_once('-').unwrap();
    Move { from: at(from), to: at(to) }
}

/// A game with red to move and just these pieces, written as in `r9@12g g1@6g`.
pub(crate) fn scene(variant: Variant, pieces: &str) -> Junqi {
    let mut grid = Grid::empty();
    for word in pieces.split_whitespace() {
        let side = if word.starts_with('r') { Side::Red } else { Side::Green };
        let rank = Rank::from_char(word.chars().nth(1).unwrap()).unwrap();
        grid.set(at(&word[3..]), Some(Piece { side, rank }));
    }
    Junqi::from_pieces(variant, grid, Side::Red)
}

/// `game` after some moves, written as in `12g-11g 6g-7g`.
pub(crate) fn after(mut game: Junqi, moves: &str) -> Junqi {
    for text in moves.split_whitespace() {
        game.play(step(text)).unwrap();
    }
    game
}

/// `bytes` with a few of them changed, added or dropped.
pub(super) fn mutated(bytes: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..=dice.below(3) {
        let place = dice.below(bytes.len());
        let (any, own) = (dice.below(256) as u8, dice.pick(&bytes).unwrap_or(0));
        match dice.below(8) {
            _ if bytes.is_empty() => bytes.push(any),
            0 => bytes.truncate(place),
            1 => drop(bytes.remove(place)),
            2 => bytes.insert(place, own),
            3 => bytes[place] = any,
            4 => bytes[place] = own,
            _ => {
                let other = dice.below(bytes.len());
                bytes.swap(place, other);
            }
        }
    }
    bytes
}

/// A random game, stopped after at most `moves` moves.
pub(super) fn random_game(variant: Variant, moves: usize, dice: &mut Dice) -> Junqi {
    let mut game = Junqi::dealt(variant, dice);
    for _ in 0..moves {
        if let Some(chosen) = dice.pick(&game.moves()) {
            game.play(chosen).unwrap();
        }
    }
    game
}

#[test]
fn known_games_match_move_count_for_move_count() {
    let cases = include_str!("../../tests/cases/junqi-games.txt");
    let cases: Vec<&str> = cases.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(cases.len(), 24);
    for case in cases {
        let fields: Vec<&str> = case.split('\t').collect();
        let [board, flying, red, green, moves, counts, winner] = fields[..] else {
            panic!("{case}")
        };
        let variant =
            Variant { flying_bombs: flying == "yes", ..on(BoardKind::named(board).unwrap()) };
        let mut game =
            Junqi::new(variant, BySide([red, green].map(|text| Layout::from_text(text).unwrap())));
        for (text, count) in moves.split(' ').zip(counts.split(' ')) {
            assert_eq!(game.moves().len().to_string(), count, "before {text} in {red}");
            game.play(step(text)).unwrap();
            assert_eq!(game.last().unwrap().chosen.to_string(), text);
        }
        assert_eq!(game.outcome(), Some(Side::read(winner).map_or(Outcome::Draw, Outcome::Win)));
        assert_eq!(game.layouts().unwrap()[Side::Green].one_line(), green);
    }
}

#[test]
fn the_boards_have_their_stations() {
    for (board, counts) in BOARDS.into_iter().zip([[101, 20, 8], [46, 10, 4]]) {
        let map = Map::of(board);
        let count = |place| map.stations().filter(|&at| map.station(at) == Some(place)).count();
        assert_eq!([Station::Post, Station::Camp, Station::Headquarters].map(count), counts);
    }
}

#[test]
fn play_takes_exactly_the_listed_moves_and_a_refusal_changes_nothing() {
    for seed in 0..8 {
        let variant = Variant { flying_bombs: seed >= 4, ..on(BOARDS[seed % 2]) };
        let game = random_game(variant, 15 * seed, &mut Dice::new(seed as u64));
        let squares: Vec<Square> =
            Map::of(variant.board).stations().chain([at("1a"), at("26z")]).collect();
        let (mut taken, mut trial) = (Vec::new(), game.clone());
        for chosen in
            squares.iter().flat_map(|&from| squares.iter().map(move |&to| Move { from, to }))
        {
            if trial.play(chosen).is_ok() {
                taken.push(chosen);
                trial = game.clone();
            }
        }
        taken.sort();
        taken.dedup();
        assert_eq!(taken, game.moves());
        assert_eq!(trial, game);
    }
}

#[test]
fn fights_follow_the_ranks() {
    let attack = |a, d| Rank::from_char(a).unwrap().attack(Rank::from_char(d).unwrap());
    for (attacker, beats, ties) in [('9', "87654321F", "9B"), ('2', "1F", "2B"), ('1', "MF", "1B")]
    {
        for defender in Rank::ALL.map(Rank::symbol) {
            let wanted = match (beats.contains(defender), ties.contains(defender)) {
                (true, _) => FightResult::AttackerStays,
                (_, true) => FightResult::BothGo,
                _ => FightResult::DefenderStays,
            };
            assert_eq!(attack(attacker, defender), wanted, "{attacker} on {defender}");
            assert_eq!(attack('B', defender), FightResult::BothGo);
        }
    }
}

#[test]
fn endings_count_in_order() {
    let small = on(BoardKind::Small);
    let ending = |variant, pieces, moves| after(scene(variant, pieces), moves).ending();
    assert_eq!(ending(small, "r2@2b gF@1b", "2b-1b"), Some(EndCause::FlagTaken(Side::Green)));
    assert_eq!(ending(small, "r2@7a g2@6a gF@1b", "7a-6a"), Some(EndCause::NoMove(Side::Green)));
    let [off, one, two] = [0, 1, 2].map(|draw_after| Variant { draw_after, ..small });
    assert_eq!(ending(one, "r2@7a gF@1b", "7a-6a"), Some(EndCause::NoMove(Side::Green)));
    assert_eq!(ending(two, "r2@7a g2@6e", "7a-8a 6e-5e"), Some(EndCause::QuietMoves(2)));
    assert_eq!(ending(two, "r2@7a r2@7e g3@6e", "7a-8a 6e-7e 8a-9a"), None);
    assert_eq!(ending(off, "r2@7a g2@6e", &"7a-8a 6e-5e 8a-7a 5e-6e ".repeat(500)), None);
}

#[test]
fn a_flag_is_shown_when_its_marshal_goes() {
    let game = scene(on(BoardKind::Small), "r9@7a rB@7e rF@12b g9@6e g2@6a gF@1d");
    assert_eq!(game.view(Side::Red).at(at("1d")).unwrap().rank, None);
    let game = after(game, "7e-6e");
    assert_eq!(game.last().unwrap().flags_shown, BySide([None, Some(at("1d"))]));
    assert_eq!(game.view(Side::Red).at(at("1d")).unwrap().rank, Some(Rank::Flag));
    assert_eq!(game.view(Side::Green).at(at("12b")).unwrap().rank, None);
    assert_eq!(after(game, "6a-7a").last().unwrap().flags_shown, BySide([None, None]));
}

#[test]
fn exchanging_two_hidden_pieces_changes_nothing_until_one_moves_or_fights() {
    let mut compared = 0;
    for seed in 0..60 {
        let dice = &mut Dice::new(seed);
        let (board, viewer) = (dice.pick(&BOARDS).unwrap(), dice.pick(&Junqi::SIDES).unwrap());
        let mut game = Junqi::dealt(on(board), dice);
        let pair = [(); 2].map(|()| Map::of(board).home(!viewer, dice.below(30)));
        let mut layouts = game.layouts().unwrap();
        let Ok(other) = layouts[!viewer].swapped(board, !viewer, pair[0], pair[1]) else {
            continue;
        };
        layouts[!viewer] = other;
        let mut twin = Junqi::new(on(board), layouts);
        let flag_moved = pair.iter().any(|&at| game.at(at).is_some_and(|it| it.rank == Rank::Flag));
        while !(flag_moved && game.shown_flag(!viewer).is_some()) {
            assert_eq!(game.view(viewer), twin.view(viewer));
            assert_eq!(game.spectator_view(), twin.spectator_view());
            if game.fighters.is_some() && game.outcome().is_none() {
                let [told, twin_told] = [&game, &twin].map(|game| {
                    let (view, locale) = (game.view(viewer), Locale::default());
                    (
                        fights_page(&view, &PieceNotes::default(), locale),
                        last_fight(&view, 80, locale),
                    )
                });
                assert_eq!(told, twin_told);
            }
            if game.turn() == viewer {
                let theirs = Move { from: pair[0], to: pair[1] };
                assert_eq!(game.play(theirs), twin.play(theirs));
            }
            compared += 1;
            let mut moves = game.moves();
            moves.retain(|chosen| !pair.contains(&chosen.from) && !pair.contains(&chosen.to));
            let Some(chosen) = dice.pick(&moves) else { break };
            assert_eq!(game.play(chosen), twin.play(chosen));
        }
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn a_view_lists_moves_only_for_the_side_to_move() {
    let game = Junqi::dealt(Variant::default(), &mut Dice::new(1));
    assert_eq!(game.view(Side::Red).moves(), game.moves());
    assert_eq!(game.view(Side::Green).moves(), []);
    assert_eq!(game.spectator_view().moves(), []);
}

#[test]
fn rows_mark_sides_hidden_ranks_and_missing_stations() {
    let game = scene(on(BoardKind::Small), "r9@7a rF@12b g9@6e gF@1d");
    let rows = "...g?./...../...../...../...../....g?/r9..../...../...../...../...../.rF...";
    assert_eq!(game.view(Side::Red).rows(), rows);
    let layout = View::of_layout(Variant::default(), Side::Green, &Layout::standard());
    assert!(layout.rows().starts_with("------g3g2gMgFgM------/"), "{}", layout.rows());
}

#[test]
fn open_rows_read_back() {
    for seed in 0..10 {
        let game = random_game(on(BOARDS[seed % 2]), 6 * seed, &mut Dice::new(seed as u64));
        let rows = game.open_view(Side::Green).rows().to_uppercase();
        let read = Junqi::from_rows(Variant::default(), &rows, game.turn()).unwrap();
        assert_eq!((&read.pieces, read.variant()), (&game.pieces, game.variant()));
        assert_eq!((read.moves(), read.layouts()), (game.moves(), None));
    }
}

#[test]
fn damaged_rows_are_refused_or_playable() {
    let dice = &mut Dice::new(5);
    let games = BOARDS.map(|board| random_game(on(board), 40, dice).open_view(Side::Red).rows());
    let mut read = 0;
    for round in 0..3000 {
        let rows = mutated(games[round % 2].as_bytes(), dice);
        if let Ok(game) =
            Junqi::from_rows(on(BOARDS[0]), &String::from_utf8_lossy(&rows), Side::Red)
        {
            assert_ne!(game.pieces, Grid::empty());
            assert_eq!(game.moves().is_empty(), game.outcome().is_some());
            read += 1;
        }
    }
    assert!(read > 0);
}
