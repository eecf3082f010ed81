//! Each refused move and position names the rule that it breaks.

use super::{after, at, on, scene, step};
use crate::basics::{Game, Side};
use crate::junqi::moves::Illegal;
use crate::junqi::position::BadSetUp;
use crate::junqi::rank::Rank;
use crate::junqi::rules::Junqi;
use crate::junqi::variant::{BoardKind, Variant};

#[test]
fn a_refused_move_names_its_rule() {
    let pieces = "r5@7b r1@11a r4@10a rM@11b rF@12b rB@7e r3@8c gM@2a g2@8d g3@5e";
    let mut game = scene(on(BoardKind::Small), pieces);
    for (text, refusal) in [
        ("7b-7f", Illegal::OffBoard(at("7f"), BoardKind::Small)),
        ("7c-6c", Illegal::Empty(at("7c"))),
        ("2a-3a", Illegal::NotYours(at("2a"))),
        ("11b-11c", Illegal::NeverMoves(at("11b"), Rank::Mine)),
        ("12b-12a", Illegal::NeverMoves(at("12b"), Rank::Flag)),
        ("7b-7b", Illegal::GoesNowhere(at("7b"))),
        ("8c-8d", Illegal::SafeInCamp(at("8d"))),
        ("7b-6b", Illegal::Mountain(step("7b-6b"))),
        ("7e-3e", Illegal::Blocked(at("5e"))),
        ("11a-7a", Illegal::NoFreeTrack(step("11a-7a"))),
        ("7e-6c", Illegal::Corner { flying_bombs: false }),
        ("8c-10c", Illegal::TooFar(step("8c-10c"))),
        ("8c-9b", Illegal::TooFar(step("8c-9b"))),
    ] {
        assert_eq!(game.play(step(text)), Err(refusal), "{text}");
    }
    let mut over = after(scene(on(BoardKind::Small), "r2@2b gF@1b"), "2b-1b");
    assert_eq!(over.play(step("1b-2b")), Err(Illegal::GameOver));
}

#[test]
fn a_curve_counts_as_straight_but_misses_the_corner_of_the_centre() {
    let game = scene(Variant::default(), "r5@16g g2@11g");
    assert_eq!(game.clone().play(step("16g-11b")), Ok(()));
    assert_eq!(game.clone().play(step("16g-9g")), Err(Illegal::Blocked(at("11g"))));
    let mut from_the_corner = scene(Variant::default(), "r5@12h");
    assert_eq!(from_the_corner.play(step("12h-11f")), Err(Illegal::Corner { flying_bombs: false }));
}

#[test]
fn an_impossible_position_is_refused() {
    let read = |rows: &str| Junqi::from_rows(Variant::default(), rows, Side::Red).unwrap_err();
    let rows = |board, pieces: &str| scene(on(board), pieces).open_view(Side::Red).rows();
    let small = |pieces| rows(BoardKind::Small, &format!("rF@12b {pieces}"));
    assert_eq!(read(&small("")), BadSetUp::NoFlag(Side::Green));
    assert_eq!(read(&small("gF@1b r9@7a r9@7b")), BadSetUp::TooMany(Side::Red, Rank::Marshal));
    assert_eq!(read(&small("gF@12d")), BadSetUp::Misplaced(at("12d"), Rank::Flag));
    assert_eq!(read(&small("gF@1b gM@3a")), BadSetUp::Misplaced(at("3a"), Rank::Mine));
    assert_eq!(read(&rows(BoardKind::Large, "r2@1a")), BadSetUp::NoStation(at("1a")));
    let good = small("gF@1b");
    assert_eq!(read(&good.replace("gF", "g?")), BadSetUp::Hidden(at("1b")));
    assert_eq!(read(&good.replace("gF", "gx")), BadSetUp::Unreadable { row: 1, text: "gx".into() });
    assert_eq!(read(&good.replace("rF", "")), BadSetUp::RowLength { row: 12, found: 4, wanted: 5 });
    assert_eq!(read("...../....."), BadSetUp::Rows(2));
}
