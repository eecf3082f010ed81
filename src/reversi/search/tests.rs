//! The engine is held to the plain rules, and both searches to plain minimax.

use std::time::Duration;

use super::engine::bitboard::{BitPosition, bits_of, square_of};
use super::engine::last_squares::count_last_flips;
use super::engine::patterns::symmetric_images;
use super::engine::stability::stable_discs;
use super::expert::{network, to_bitboards};
use super::{expert, hard, solve};
use crate::basics::{Board, Dice, Effort, Game, Outcome, Score, SearchReport, Side, Square};
use crate::reversi::rules::final_lead;
use crate::reversi::{Reversi, classic};

const SIZES: [u8; 3] = [4, 6, 8];

/// Enough to solve every ending below.
const AMPLE: Effort = Effort::Positions(3_000_000);

fn start(size: u8) -> Reversi {
    Reversi::with_size(size.into(), Side::Black).unwrap()
}

/// Every position of a random game from `game` on, the last one too.
fn random_game(mut game: Reversi, dice: &mut Dice) -> Vec<Reversi> {
    let mut positions = vec![game.clone()];
    while let Some(square) = dice.pick(&game.moves()) {
        game = after(&game, square);
        positions.push(game.clone());
    }
    positions
}

/// Discs thrown on a board, as no game would leave them.
fn scattered(size: u8, empties: usize, dice: &mut Dice) -> Reversi {
    let mut board = Board::empty(size);
    let mut squares: Vec<Square> = board.squares().collect();
    dice.shuffle(&mut squares);
    // Lopsided boards bring passes and early ends.
    let black_tenths = 1 + dice.below(9);
    for &square in &squares[empties..] {
        board.put(square, if dice.below(10) < black_tenths { Side::Black } else { Side::White });
    }
    Reversi::from_board(board, Side::Black).unwrap()
}

/// Games of every size, from the usual start and from scattered discs.
fn random_games(each: u64) -> impl Iterator<Item = Vec<Reversi>> {
    (0..each).flat_map(|seed| {
        let mut dice = Dice::new(seed);
        let starts = SIZES.map(|size| [start(size), scattered(size, 3 * size as usize, &mut dice)]);
        starts.into_iter().flatten().map(move |game| random_game(game, &mut dice))
    })
}

/// Unfinished positions with so many empty squares.
fn endings(empties: usize, each: u64) -> impl Iterator<Item = Reversi> {
    let wanted = move |game: &Reversi| {
        game.outcome().is_none() && game.board().empty_squares().count() == empties
    };
    random_games(each).flatten().filter(wanted)
}

fn after(game: &Reversi, square: Square) -> Reversi {
    let mut after = game.clone();
    after.play(square).unwrap();
    after
}

/// `side`'s final lead with perfect play, with no move skipped.
fn minimax(game: &Reversi, side: Side) -> i32 {
    let leads = game.moves().into_iter().map(|square| minimax(&after(game, square), side));
    let best = if game.turn() == side { leads.max() } else { leads.min() };
    best.unwrap_or_else(|| final_lead(game.board(), side))
}

/// `side`'s final lead as the expert proves it.
fn proved(game: &Reversi, side: Side) -> i32 {
    match expert(game, AMPLE).map(|report| report.score) {
        Some(Score::Exact(lead)) if game.turn() == side => lead,
        Some(Score::Exact(lead)) => -lead,
        Some(estimate) => panic!("{estimate:?} for {game:?}"),
        None => final_lead(game.board(), side),
    }
}

/// Where a report's line leads. Every move of it must be legal.
fn end_of_line(game: &Reversi, report: &SearchReport) -> Reversi {
    let mut end = after(game, report.best);
    for &square in &report.then {
        end = after(&end, square);
    }
    end
}

#[test]
fn bitboards_and_plain_rules_agree() {
    for game in random_games(40).flatten() {
        let bits = to_bitboards(&game);
        assert_eq!(bits_of(bits.moves()).map(square_of).collect::<Vec<_>>(), game.moves());
        assert_eq!(bits.moves_without_avx2(), bits.moves());
        assert_eq!(bits.final_lead(), final_lead(game.board(), game.turn()));
        for bit in bits_of(bits.empty) {
            let mut flips = game.flips(square_of(bit));
            flips.sort();
            assert_eq!(bits_of(bits.flips(bit)).map(square_of).collect::<Vec<_>>(), flips);
            assert_eq!(bits.flips_without_avx2(bit), bits.flips(bit));
            if bits.empties() == 1 {
                assert_eq!(count_last_flips(bits.own, bit), flips.len() as i32);
            }
        }
        for bit in bits_of(bits.moves()) {
            let (plain, fast) = (after(&game, square_of(bit)), bits.play(bit));
            assert_eq!(
                to_bitboards(&plain),
                if plain.passed().is_some() { fast.pass() } else { fast }
            );
        }
    }
}

#[test]
fn stable_discs_are_never_flipped() {
    let mut found = 0;
    for positions in random_games(40) {
        let mut kept = Vec::new();
        for game in positions {
            assert!(kept.iter().all(|&(square, side)| game.board().at(square) == Some(side)));
            let stable = bits_of(stable_discs(to_bitboards(&game)));
            kept.extend(stable.map(|bit| (square_of(bit), game.turn())));
        }
        found += kept.len();
    }
    assert!(found > 1_000);
}

#[test]
fn a_turned_or_mirrored_position_is_worth_the_same() {
    let evaluate = |position: BitPosition| network(8).evaluate(position, position.moves());
    let turned = |bits| -> Vec<u64> {
        let set = |image: Vec<u8>| image.iter().map(|bit| 1 << bit).sum();
        symmetric_images(&bits_of(bits).collect::<Vec<_>>()).into_iter().map(set).collect()
    };
    for game in random_game(start(8), &mut Dice::new(1)) {
        let bits = to_bitboards(&game);
        for (own, other) in turned(bits.own).into_iter().zip(turned(bits.other)) {
            let image = BitPosition { own, other, empty: !(own | other) };
            assert_eq!(evaluate(image), evaluate(bits));
        }
    }
}

#[test]
fn both_levels_end_a_game_as_minimax_does() {
    for game in (1..=6).flat_map(|empties| endings(empties, 6)) {
        let lead = minimax(&game, game.turn());
        for report in [hard(&game).unwrap(), expert(&game, AMPLE).unwrap()] {
            assert_eq!(report.score, Score::Exact(lead), "{game:?}");
            assert_eq!(minimax(&end_of_line(&game, &report), game.turn()), lead, "{game:?}");
        }
    }
}

#[test]
fn the_solver_agrees_with_minimax_where_it_uses_the_table() {
    for game in endings(9, 2) {
        assert_eq!(proved(&game, game.turn()), minimax(&game, game.turn()), "{game:?}");
    }
}

#[test]
fn a_long_ending_is_worth_what_its_best_move_is_worth() {
    for game in endings(12, 4).chain(endings(15, 1)) {
        let side = game.turn();
        let lead_after = |square| proved(&after(&game, square), side);
        let best = game.moves().into_iter().map(lead_after).max().unwrap();
        let report = expert(&game, AMPLE).unwrap();
        assert_eq!(report.score, Score::Exact(best), "{game:?}");
        assert_eq!(proved(&end_of_line(&game, &report), side), best, "{game:?}");
    }
}

#[test]
fn any_number_of_threads_gives_the_same_best_move() {
    for game in endings(5, 2).chain(endings(15, 2)) {
        let (side, alone) = (game.turn(), solve(&game, 1));
        let (best, lead) = alone.unwrap();
        assert_eq!([proved(&game, side), proved(&after(&game, best), side)], [lead; 2], "{game:?}");
        assert_eq!(solve(&game, 3), alone, "{game:?}");
    }
}

#[test]
fn the_second_player_wins_the_smallest_board() {
    assert_eq!(proved(&start(4), Side::White), 10);
}

#[test]
fn any_effort_gives_a_legal_line_and_a_possible_score() {
    let efforts = [Effort::Positions(0), Effort::Time(Duration::ZERO), Effort::Positions(2_000)];
    for game in random_games(2).flatten() {
        let most = f32::from(game.board().size().pow(2));
        for report in efforts.map(|effort| expert(&game, effort)) {
            assert_eq!(report.is_none(), game.outcome().is_some());
            let Some(report) = report else { continue };
            end_of_line(&game, &report);
            assert!(report.then.len() < report.depth as usize);
            match report.score {
                Score::Discs(lead) => assert!(lead.abs() <= most),
                Score::Exact(lead) => assert!(lead.abs() as f32 <= most),
                other => panic!("{other:?}"),
            }
        }
    }
}

#[test]
fn effort_in_positions_is_kept_and_repeats() {
    const POSITIONS: u64 = 50_000;
    let game = &random_game(start(8), &mut Dice::new(2))[20];
    let report = expert(game, Effort::Positions(POSITIONS)).unwrap();
    assert!((POSITIONS / 4..POSITIONS + 3_000).contains(&report.positions));
    assert_eq!(expert(game, Effort::Positions(POSITIONS)), Some(report));
}

#[test]
fn an_only_move_is_searched_like_any_other() {
    let forced = |game: &Reversi| game.moves().len() == 1 && to_bitboards(game).empties() > 20;
    let game = random_games(400).flatten().find(forced).unwrap();
    assert!(expert(&game, Effort::Positions(20_000)).unwrap().depth > 3);
}

#[test]
fn hard_names_a_forced_win() {
    // After these moves black can take every disc.
    let opening = ["6e", "4f", "3e", "6f", "5g", "6d", "7e", "5f"];
    let game = opening.iter().fold(start(8), |game, text| after(&game, text.parse().unwrap()));
    let report = hard(&game).unwrap();
    assert_eq!((report.best, report.score), ("5c".parse().unwrap(), Score::WinIn(1)));
}

#[test]
fn each_level_beats_the_one_below() {
    type ChooseMove = fn(&Reversi) -> Option<Square>;
    let hard: ChooseMove = |game| Some(hard(game)?.best);
    let expert: ChooseMove = |game| Some(expert(game, Effort::Positions(20_000))?.best);
    let classic: ChooseMove = classic::computer_move;
    for (size, black, white) in [(8, classic, hard), (6, hard, expert), (8, hard, expert)] {
        let mut game = start(size);
        while let Some(square) =
            if game.turn() == Side::Black { black(&game) } else { white(&game) }
        {
            game.play(square).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Win(Side::White)), "size {size}");
    }
}

#[test]
fn a_search_that_keeps_its_move_leaves_effort_unspent() {
    const POSITIONS: u64 = 50_000;
    let forced = |game: &Reversi| game.moves().len() == 1 && to_bitboards(game).empties() > 30;
    let game = random_games(400).flatten().find(forced).unwrap();
    assert!(expert(&game, Effort::Positions(POSITIONS)).unwrap().positions < POSITIONS);
}
