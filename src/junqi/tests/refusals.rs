//! Each refused move and position names the rule that it breaks.

use super::{after, at, on, scene, step};
use crate::basics::{Game, Side};
use crate::junqi::moves::BrokenRule;
use crate::junqi::piece::Rank;
use crate::junqi::position::BadJunqiPosition;
use crate::junqi::rules::Junqi;
use crate::junqi::variant::{BoardKind, Variant};

#[test]
fn a_refused_move_names_its_rule() {
    let pieces = "r5@7b r1@11a r4@10a rM@11b rF@12b rB@7e r3@8c gM@2a g2@8d g3@5e";
    let mut game = scene(on(BoardKind::Small), pieces);
    for (text, refusal) in [
        ("7b-7f", BrokenRule::OffBoard(at("7f"), BoardKind::Small)),
        ("7c-6c", BrokenRule::Empty(at("7c"))),
        ("2a-3a", BrokenRule::NotYours(at("2a"))),
        ("11b-11c", BrokenRule::NeverMoves(at("11b"), Rank::Mine)),
        ("12b-12a", BrokenRule::NeverMoves(at("12b"), Rank::Flag)),
        ("7b-7b", BrokenRule::GoesNowhere(at("7b"))),
        ("8c-8d", BrokenRule::SafeInCamp(at("8d"))),
        ("7b-6b", BrokenRule::Mountain(step("7b-6b"))),
        ("7e-3e", BrokenRule::Blocked(at("5e"))),
        ("11a-7a", BrokenRule::NoFreeTrack(step("11a-7a"))),
        ("7e-6c", BrokenRule::Corner { flying_bombs: false }),
        ("8c-10c", BrokenRule::TooFar(step("8c-10c"))),
        ("8c-9b", BrokenRule::TooFar(step("8c-9b"))),
    ] {
        assert_eq!(game.play(step(text)), Err(refusal), "{text}");
    }
    let mut over = after(scene(on(BoardKind::Small), "r2@2b gF@1b"), "2b-1b");
    assert_eq!(over.play(step("1b-2b")), Err(BrokenRule::GameOver));
}

#[test]
fn a_curve_counts_as_straight_but_misses_the_corner_of_the_centre() {
    let game = scene(Variant::default(), "r5@16g g2@11g");
    assert_eq!(game.clone().play(step("16g-11b")), Ok(()));
    assert_eq!(game.clone().play(step("16g-9g")), Err(BrokenRule::Blocked(at("11g"))));
    let mut from_the_corner = scene(Variant::default(), "r5@12h");
    assert_eq!(
        from_the_corner.play(step("12h-11f")),
        Err(BrokenRule::Corner { flying_bombs: false })
    );
}

#[test]
fn an_impossible_position_is_refused() {
    let read = |rows: &str| Junqi::from_rows(Variant::default(), rows, Side::Red).unwrap_err();
    let rows = |board, pieces: &str| scene(on(board), pieces).open_view(Side::Red).rows();
    let small = |pieces| rows(BoardKind::Small, &format!("rF@12b {pieces}"));
    assert_eq!(read(&small("")), BadJunqiPosition::NoFlag(Side::Green));
    assert_eq!(
        read(&small("gF@1b r9@7a r9@7b")),
        BadJunqiPosition::TooMany(Side::Red, Rank::Marshal)
    );
    assert_eq!(read(&small("gF@12d")), BadJunqiPosition::Misplaced(at("12d"), Rank::Flag));
    assert_eq!(read(&small("gF@1b gM@3a")), BadJunqiPosition::Misplaced(at("3a"), Rank::Mine));
    assert_eq!(read(&rows(BoardKind::Large, "r2@1a")), BadJunqiPosition::NoStation(at("1a")));
    let good = small("gF@1b");
    assert_eq!(read(&good.replace("gF", "g?")), BadJunqiPosition::Hidden(at("1b")));
    assert_eq!(
        read(&good.replace("gF", "gx")),
        BadJunqiPosition::Unreadable { row: 1, text: "gx".into() }
    );
    assert_eq!(
        read(&good.replace("rF", "")),
        BadJunqiPosition::RowLength { row: 12, found: 4, wanted: 5 }
    );
    assert_eq!(read("...../....."), BadJunqiPosition::Rows(2));
}
