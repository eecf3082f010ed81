//! The original program's faults, none of which is ported.

use super::{after, at, random_game, scene, step};
use crate::basics::{Dice, Game, Outcome, Side};
use crate::junqi::map::Map;
use crate::junqi::moves::{BrokenRule, Move};
use crate::junqi::piece::{Piece, Rank};
use crate::junqi::rules::{EndCause, Junqi};
use crate::junqi::variant::{BoardKind, Variant};

fn large(pieces: &str) -> Junqi {
    scene(Variant::default(), pieces)
}

#[test]
fn engineers_turn_corners() {
    assert_eq!(large("r1@16h").play(step("16h-9b")), Ok(()));
    assert_eq!(
        large("r2@16h").play(step("16h-9b")),
        Err(BrokenRule::Corner { flying_bombs: false })
    );
}

#[test]
fn bombing_the_flag_wins() {
    let game = after(large("rB@2h gF@1h g9@6g"), "2h-1h");
    assert_eq!(game.ending(), Some(EndCause::FlagBombed(Side::Green)));
    assert_eq!(game.outcome(), Some(Outcome::Win(Side::Red)));
}

#[test]
fn a_piece_cannot_attack_its_own_side() {
    assert_eq!(large("r9@12g r2@12h").play(step("12g-12h")), Err(BrokenRule::OwnPiece(at("12h"))));
}

#[test]
fn a_piece_cannot_step_onto_a_point_that_is_no_station() {
    for (chosen, point) in [("12h-11h", "11h"), ("11g-10g", "10g"), ("13g-13f", "13f")] {
        let refusal = large("r2@12h r2@11g r2@13g").play(step(chosen));
        assert_eq!(refusal, Err(BrokenRule::NoStation(at(point))));
    }
}

#[test]
fn a_piece_attacks_diagonally_out_of_a_camp() {
    let game = after(large("r9@13h g2@12g"), "13h-12g");
    assert_eq!(game.at(at("12g")), Some(Piece { side: Side::Red, rank: Rank::Marshal }));
}

#[test]
fn every_headquarters_holds_its_piece() {
    for square in ["1h", "1j", "17h", "17j", "8a", "10a", "8q", "10q"] {
        let mut game = large(&format!("r9@{square} r2@9i"));
        let out = Move { from: at(square), to: Map::of(BoardKind::Large).roads(at(square))[0] };
        assert_eq!(game.play(out), Err(BrokenRule::InHeadquarters(at(square))));
        assert!(game.moves().iter().all(|chosen| chosen.from != at(square)));
    }
}

#[test]
fn a_restart_leaves_nothing_of_the_old_map() {
    let old = random_game(Variant::default(), 60, &mut Dice::new(3));
    let new = Junqi::new(old.variant(), old.layouts().unwrap());
    assert_ne!(old.pieces, old.start);
    assert_eq!((&new.pieces, new.last()), (&old.start, None));
}
