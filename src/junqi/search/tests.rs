//! The computer's guesses, and its moves in positions where the right one is clear.

use std::collections::BTreeSet;

use super::battlefield::Battlefield;
use super::defence::intruder_costs;
use super::expert::sampler_with_hunches;
use super::guessed_board::GuessedBoard;
use super::material::Material;
use super::odds::Odds;
use super::playout::Playout;
use super::reasons::Chance;
use super::sampling::{ArmySampler, informed_board};
use super::survey::Survey;
use super::{MoveReason, expert, flaws, hard, merits, shortfall};
use crate::basics::{BySide, Dice, Effort, Game, Level, Levels, Outcome, Side};
use crate::junqi::deduction::{Clues, allowed_ranks};
use crate::junqi::layout::Layout;
use crate::junqi::moves::{Move, Routes};
use crate::junqi::piece::Rank;
use crate::junqi::rules::Junqi;
use crate::junqi::tests::{BOARDS, after, at, on, random_game, scene, step};
use crate::junqi::variant::{BoardKind, Variant};

/// The small board with these pieces, after these moves.
fn small(pieces: &str, moves: &str) -> Junqi {
    after(scene(on(BoardKind::Small), pieces), moves)
}

/// What red makes of the green piece on `square`.
fn odds_at(game: &Junqi, square: &str) -> Odds {
    let view = game.view(Side::Red);
    *GuessedBoard::of(&view).enemies().find(|&(here, _)| here == at(square)).unwrap().1
}

fn possible(odds: Odds) -> String {
    Rank::ALL.into_iter().filter(|&rank| odds.of(rank) > 0.0).map(Rank::symbol).collect()
}

fn choice(game: &Junqi) -> Move {
    hard(&game.view(game.turn()), &mut Dice::new(0)).unwrap()
}

#[test]
fn moves_and_fights_narrow_down_a_rank() {
    let pieces = "r6@7a r2@9c rM@11e rF@12b g7@6a g1@6c g3@2e g9@3c gF@1b";
    assert_eq!(possible(odds_at(&small(pieces, ""), "2e")), "MB123456789");
    assert_eq!(possible(odds_at(&small(pieces, "9c-8c 2e-3e"), "3e")), "B123456789");
    assert_eq!(possible(odds_at(&small(pieces, "7a-6a"), "6a")), "789");
    assert_eq!(possible(odds_at(&small(pieces, "9c-8c 6c-8e"), "8e")), "1");
}

#[test]
fn a_shown_flag_accounts_for_the_flag_and_the_marshal() {
    let game = small("r7@7a rB@7e rF@12b g8@6a g9@6e g2@3c g2@1d gF@1b", "7e-6e 3c-4c 7a-6a");
    assert_eq!(possible(odds_at(&game, "1b")), "F");
    assert_eq!(possible(odds_at(&game, "6a")), "8");
    assert_eq!(odds_at(&game, "1d").of(Rank::Flag), 0.0);
}

#[test]
fn the_true_rank_is_never_ruled_out() {
    for seed in 0..60 {
        let variant = Variant { flying_bombs: seed % 4 < 2, ..on(BOARDS[seed % 2]) };
        let game = random_game(variant, 8 * seed, &mut Dice::new(seed as u64));
        for view in Junqi::SIDES.map(|side| game.view(side)) {
            for (square, odds) in
                GuessedBoard::of(&view).enemies().filter(|_| game.outcome().is_none())
            {
                assert!(odds.of(game.at(square).unwrap().rank) > 0.0, "seed {seed}, {square}");
                assert!((odds.chance(|_| true) - 1.0).abs() < 0.001, "seed {seed}, {square}");
            }
        }
    }
}

#[test]
fn it_takes_a_shown_flag() {
    assert_eq!(choice(&small("r2@2d r9@7a rF@12b g2@6a g2@1b gF@1d", "")), step("2d-1d"));
}

#[test]
fn it_guards_its_flag_before_all_else() {
    let game =
        small("r8@10c r9@7e r2@9c rF@12b g3@6a g2@6e g9@3c gF@1d", "9c-8c 6a-11a 10c-10b 11a-11b");
    assert_eq!(choice(&game), step("10b-11b"));
}

#[test]
fn it_bombs_a_piece_that_beat_its_general() {
    let game = small("r8@7a rB@9a r7@7c rF@12b g9@6a g2@2c gF@1d", "7c-7b 6a-7a");
    assert_eq!(choice(&game), step("9a-7a"));
}

#[test]
fn it_plays_a_whole_game_to_a_win_and_repeats_for_the_same_dice() {
    let dice = &mut Dice::new(1);
    let mut game = Junqi::dealt(on(BoardKind::Small), dice);
    while let Some(at_random) = dice.pick(&game.moves()) {
        let chosen = if game.turn() == Side::Green { choice(&game) } else { at_random };
        assert!(game.turn() == Side::Red || chosen == choice(&game));
        game.play(chosen).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Win(Side::Green)));
    assert_eq!(hard(&game.view(game.turn()), dice), None);
}

#[test]
fn no_numbered_level_overlooks_a_fight_over_a_flag() {
    let takes = small("r2@2d r9@7a r5@9c rF@12b g2@6a g2@1b gF@1d", "");
    let guards =
        small("r8@10c r9@7e r2@9c rF@12b g3@6a g2@6e g9@3c gF@1d", "9c-8c 6a-11a 10c-10b 11a-11b");
    for &level in Junqi::LEVELS.iter().filter(|level| level.number().is_some()) {
        for dice in &mut (0..10).map(Dice::new).collect::<Vec<_>>() {
            assert_eq!(level.choose(&takes, dice), Some(step("2d-1d")));
            assert_eq!(level.choose(&guards, dice), Some(step("10b-11b")));
        }
    }
}

#[test]
fn a_numbered_level_varies_with_the_dice_and_a_higher_one_plays_more_like_hard() {
    let game = random_game(on(BoardKind::Small), 30, &mut Dice::new(3));
    let variety = |level: Level| {
        let moves = (0..60).map(|seed| level.choose(&game, &mut Dice::new(seed)));
        moves.collect::<BTreeSet<_>>().len()
    };
    let [low, high] = [Level::Numbered(1), Junqi::LEVELS[Junqi::LEVELS.len() - 1]].map(variety);
    assert!(low > high && high > 1, "{low} and {high}");
}

/// Green's marshal starts on `6e`, walks down that edge, and turns along red's back rows.
#[test]
fn a_marshal_cannot_rush_a_guarded_layout() {
    let green = Layout::from_text("972336.B.284.B31.2.5M74615FMM1").unwrap();
    let routes = ["7e 8e 9e 10e 11e 12e 12d", "7e 8e 9e 10e 11e 11d 11c 11b 12b"];
    for seed in 0..8 {
        let dice = &mut Dice::new(seed);
        let mut game = Junqi::new(on(BoardKind::Small), BySide([Layout::guarded(dice), green]));
        let mut from = at("6e");
        for to in routes[seed as usize % 2].split(' ').map(at) {
            game.play(hard(&game.view(Side::Red), dice).unwrap()).unwrap();
            if game.play(Move { from, to }).is_err() {
                break;
            }
            from = to;
        }
        assert_ne!(game.outcome(), Some(Outcome::Win(Side::Green)), "seed {seed}");
    }
}

/// The piece on `11e` has beaten a general, so it is the marshal. Its only way to the flag is
/// through `11d`, which a bomb can cover. Red could attack `6a` instead.
#[test]
fn it_brings_a_bomb_against_a_marshal_that_nears_its_flag() {
    let pieces = "r8@10e r7@7a rB@9c r2@11d rM@12c rM@12e r9@12b rF@12d g9@6e g2@6a g3@3c gF@1b";
    let mut game = small(pieces, "7a-7b 6e-10e 7b-7a 10e-11e");
    game.play(choice(&game)).unwrap();
    assert_eq!(game.last().unwrap().chosen, step("9c-10d"));
}

#[test]
fn an_engineer_that_could_fly_to_the_mine_before_the_flag_is_a_danger() {
    let danger_on = |moves| {
        let game = small("r2@9c rM@11b rM@12a rM@12c rF@12b g1@6c g3@3c gF@1b", moves);
        let view = game.view(Side::Red);
        intruder_costs(&GuessedBoard::of(&view)).get(at("6e")).copied()
    };
    // The first piece has turned a corner, and the second may have any rank that moves.
    let engineer = danger_on("9c-8c 6c-5e 8c-9c 5e-6e");
    let unknown = danger_on("9c-8c 6c-6d 8c-9c 6d-6e");
    assert!(engineer > Some(100.0) && engineer > unknown, "{engineer:?} and {unknown:?}");
}

/// The piece on `11c` has beaten a colonel, but three mines stand between it and the flag.
#[test]
fn an_enemy_that_mines_shut_out_is_no_danger() {
    let pieces = "r5@11e rB@10d r6@7b rM@11b rM@12a rM@12c rF@12b g6@6e g3@3c gF@1b";
    let game = small(pieces, "7b-8b 6e-11e 8b-7b 11e-11c");
    let costs = intruder_costs(&GuessedBoard::of(&game.view(Side::Red)));
    assert!(costs.get(at("11c")).is_none_or(|&cost| cost < 1.0), "{costs:?}");
}

/// Enough for `expert` in a plain position.
const SMALL_EFFORT: Effort = Effort::Positions(1000);

#[test]
fn every_sample_is_an_army_that_fits_the_clues() {
    for seed in 0..12 {
        let dice = &mut Dice::new(seed as u64);
        let game = random_game(on(BOARDS[seed % 2]), 20 * seed, dice);
        if game.outcome().is_some() {
            continue;
        }
        let view = game.view(game.turn());
        let clues = Clues::of(&view);
        let mut samplers =
            [ArmySampler::new(&view).unwrap(), sampler_with_hunches(&view, dice).unwrap()];
        for number in 0..10 {
            let sample = samplers[number % 2].sample(dice);
            let mut army = Vec::new();
            for (enemy, allowed) in clues.enemies.iter().zip(allowed_ranks(&view, &clues)) {
                let rank = sample.start.get(enemy.start).unwrap().rank.unwrap();
                assert!(allowed.contains(rank), "seed {seed}, {}", enemy.start);
                army.push(rank);
            }
            army.sort();
            assert_eq!(army, Rank::army(), "seed {seed}");
        }
    }
}

fn battlefield_of(game: &Junqi) -> Battlefield {
    let views = [game.view(game.turn()), game.view(!game.turn())];
    Battlefield::new(&GuessedBoard::of(&views[0]), &GuessedBoard::of(&views[1]))
}

/// A playout has the rules' moves, but for flights that turn a corner and attack nothing.
#[test]
fn a_battlefield_keeps_to_the_rules() {
    for seed in 0..4 {
        let dice = &mut Dice::new(seed as u64);
        let variant = Variant { flying_bombs: seed < 2, ..on(BOARDS[seed % 2]) };
        let mut game = Junqi::dealt(variant, dice);
        let mut field = battlefield_of(&game);
        let survey = Survey::of(&field);
        while game.history.len() < 200 && game.outcome().is_none() {
            let mut wanted = BTreeSet::new();
            for legal in game.moves() {
                if game.at(legal.to).is_some()
                    || game.reachable(legal.from, false).contains(&legal.to)
                {
                    let translated = field.translate(legal).unwrap();
                    wanted.insert((translated.soldier, translated.to));
                }
            }
            let mut found = BTreeSet::new();
            Playout::new(&field, &survey).for_each_move(|possible, _| {
                found.insert((possible.soldier, possible.to));
            });
            assert_eq!(found, wanted, "seed {seed}, move {}", game.history.len());

            let chosen = dice.pick(&game.moves()).unwrap();
            field.play(field.translate(chosen).unwrap());
            game.play(chosen).unwrap();
            assert!(field.outcome.is_none() || field.outcome == game.outcome(), "seed {seed}");
        }
    }
}

#[test]
fn a_general_is_worth_a_marshal_once_the_enemy_has_none() {
    let value_of_general = |enemy| {
        let game = small(&format!("r9@7a r8@7c rF@12b g{enemy}@6a gF@1b"), "");
        let values = Material::counted(&battlefield_of(&game)).values[Side::Red];
        values[Rank::General as usize] / values[Rank::Marshal as usize]
    };
    assert!(value_of_general('9') < 0.7);
    assert_eq!(value_of_general('8'), 1.0);
}

/// Red's piece turns a corner, so green knows it for an engineer. Yet the piece on `2a` leaves it
/// alone three times.
#[test]
fn a_piece_that_lets_a_sure_win_go_is_taken_for_a_mine() {
    let pieces = "r1@7c r2@9c r9@10a rF@12b gM@2a g3@4c g9@4d g2@1d gF@1b";
    let view = small(pieces, "7c-3a 4c-3c 9c-8c 3c-4c 8c-9c 4c-3c").view(Side::Red);
    let chance_of_mine = |sampler: Option<ArmySampler>| {
        let board = informed_board(&view, sampler.as_ref());
        board.enemies().find(|&(square, _)| square == at("2a")).unwrap().1.of(Rank::Mine)
    };
    let by_clues = chance_of_mine(ArmySampler::new(&view));
    let by_hunch = chance_of_mine(sampler_with_hunches(&view, &mut Dice::new(0)));
    assert!(by_hunch > 1.5 * by_clues && by_hunch < 1.0, "{by_clues} and {by_hunch}");
}

#[test]
fn expert_takes_a_flag_and_guards_its_own() {
    let takes = small("r2@2d r9@7a rF@12b g2@6a g2@1b gF@1d", "");
    let guards =
        small("r8@10c r9@7e r2@9c rF@12b g3@6a g2@6e g9@3c gF@1d", "9c-8c 6a-11a 10c-10b 11a-11b");
    for (game, right) in [(takes, "2d-1d"), (guards, "10b-11b")] {
        let chosen = expert(&game.view(Side::Red), SMALL_EFFORT, &mut Dice::new(0));
        assert_eq!(chosen, Some(step(right)));
    }
}

#[test]
fn expert_plays_alike_against_any_hidden_layout() {
    for board in BOARDS {
        let choices = [1, 2, 3].map(|seed| {
            let layouts = BySide([Layout::standard(), Layout::random(&mut Dice::new(seed))]);
            let view = Junqi::new(on(board), layouts).view(Side::Red);
            expert(&view, SMALL_EFFORT, &mut Dice::new(0)).unwrap()
        });
        assert_eq!(choices, [choices[0]; 3]);
    }
}

#[test]
fn a_reason_is_certain_only_where_the_clues_prove_it() {
    let game = small("r8@7a rB@9a r7@7c rF@12b g9@6a g2@2c gF@1d", "7c-7b 6a-7a");
    let view = game.view(Side::Red);
    let bombs = MoveReason::Attacks(Rank::Bomb, at("7a"), Chance::Impossible, Chance::Certain);
    assert_eq!(merits(&view, step("9a-7a"))[0], bombs);
    assert!(merits(&view, step("7b-8b")).contains(&MoveReason::EntersCamp(Rank::MajorGeneral)));

    let falls =
        MoveReason::Attacks(Rank::MajorGeneral, at("7a"), Chance::Impossible, Chance::Impossible);
    assert_eq!(flaws(&view, step("7b-7a"), step("9a-7a"))[0], falls);
    let cost = shortfall(&view, step("7b-7a"), step("9a-7a"), SMALL_EFFORT, &mut Dice::new(0));
    assert!(cost > 20.0, "{cost}");

    let hidden_flag = small("r2@2d r9@7a rF@12b g9@6a g2@1b gF@1d", "").view(Side::Red);
    let reasons = merits(&hidden_flag, step("2d-1d"));
    assert!(matches!(reasons[..], [MoveReason::MayTakeFlag(_, Chance::Percent(_))]), "{reasons:?}");
}
