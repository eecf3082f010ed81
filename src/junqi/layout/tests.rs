//! The layout rules, and the three forms of a layout file.

use std::path::Path;

use super::{BadLayout, Layout};
use crate::basics::{Dice, Side};
use crate::junqi::piece::Rank;
use crate::junqi::tests::{at, mutated};
use crate::junqi::variant::BoardKind;

const STANDARD: &str = "735274.1.5B8.9B1.3.16M462MFM23";
const FILE_NAMES: [&str; 3] = ["mine.txt", "mine.JQL", "saves/myfile.TXT"];

#[test]
fn the_standard_layout_is_legal() {
    assert_eq!(Layout::from_text(STANDARD), Ok(Layout::standard()));
    assert_eq!(Layout::standard().one_line(), STANDARD);
}

#[test]
fn random_layouts_are_legal_sensible_and_varied() {
    let mut flags_on_the_left = 0;
    for seed in 0..1000 {
        let cells = Layout::random(&mut Dice::new(seed)).cells();
        assert!(Layout::from_cells(cells).is_ok(), "seed {seed}");
        assert!(cells[25..].iter().all(|&rank| rank < Some(Rank::Brigadier)), "seed {seed}");
        let flag = cells.iter().position(|&rank| rank == Some(Rank::Flag)).unwrap();
        assert!([flag - 1, flag + 1, flag - 5].iter().any(|&cell| cells[cell] == Some(Rank::Mine)));
        flags_on_the_left += usize::from(flag == 26);
    }
    assert!((450..550).contains(&flags_on_the_left), "{flags_on_the_left}");
}

#[test]
fn a_guarded_layout_has_no_way_to_the_flag_but_over_a_mine() {
    for seed in 0..50 {
        let cells = Layout::guarded(&mut Dice::new(seed)).cells();
        assert!(Layout::from_cells(cells).is_ok(), "seed {seed}");
        let flag = cells.iter().position(|&rank| rank == Some(Rank::Flag)).unwrap();
        for way in [[flag - 1, flag - 6], [flag + 1, flag - 4], [flag - 5, flag - 5]] {
            assert!(way.iter().any(|&cell| cells[cell] == Some(Rank::Mine)), "seed {seed}");
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_layout() {
    assert_eq!(Layout::random(&mut Dice::new(0)).one_line(), "987176.5.113.364.B.B453M222MFM");
}

#[test]
fn a_swap_that_breaks_a_rule_names_the_piece_and_the_rule() {
    let swap = |side, a, b| Layout::standard().swapped(BoardKind::Small, side, at(a), at(b));
    assert_eq!(swap(Side::Red, "7a", "7b").unwrap().one_line()[..5], *"37527");
    assert_eq!(swap(Side::Green, "6e", "6d"), swap(Side::Red, "7a", "7b"));
    assert_eq!(swap(Side::Red, "7a", "8b"), Err(BadLayout::InCamp(Rank::MajorGeneral)));
    assert_eq!(swap(Side::Red, "7a", "9a"), Err(BadLayout::BombInFrontRow));
    assert_eq!(swap(Side::Red, "10a", "12a"), Err(BadLayout::MineTooFarForward));
    assert_eq!(swap(Side::Red, "12b", "12e"), Err(BadLayout::FlagOutsideHeadquarters));
    assert_eq!(swap(Side::Red, "7a", "6a"), Err(BadLayout::NotHome(at("6a"))));
}

#[test]
fn text_is_read_however_it_is_typed() {
    for text in [
        "73527/4.1.5/b8.9b/1.3.1/6m462/mfm23",
        "# 我的布局\n\n７３５２７\n4,.,1,.,5 # second row\r\nＢ 8 。 9 B\n1.3.1\n6M462\nMFM23",
        "师连团排师\n营.兵.团\n炸军.司炸\n兵.连.兵\n旅雷营旅排\n雷旗雷排连\n",
        "师长 连长 团长 排长 师长/营长.工兵.团长/炸弹军长.司令炸弹/1.3.1/6M462/雷军旗雷排连",
        "师长 连长 团长 排长 师长\n营长 行营 工兵 行营 团长\n炸弹 军长 行营 司令 炸弹\n\
         工兵 行营 连长 行营 工兵\n旅长 地雷 营长 旅长 排长\n地雷 军旗 地雷 排长 连长",
        "73527/营行营兵行营团/B 8 camp 9 B/1.3.1/6M462/MFM23",
    ] {
        assert_eq!(Layout::from_text(text), Ok(Layout::standard()), "{text}");
        let gbk = encoding_rs::GBK.encode(text).0;
        let utf16: Vec<u8> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(Layout::from_bytes(&gbk), Ok(Layout::standard()), "{text}");
        assert_eq!(Layout::from_bytes(&utf16), Ok(Layout::standard()), "{text}");
    }
}

#[test]
fn a_general_beside_the_flag_is_two_pieces() {
    let layout = Layout::from_text("73527/4.1.5/B2.9B/1.3.1/6M46M/军旗雷排连").unwrap();
    assert!(layout.one_line().ends_with("8FM23"));
}

#[test]
fn bad_text_names_the_line_and_the_cause() {
    let read = |from, to| Layout::from_text(&STANDARD.replace(from, to)).unwrap_err();
    assert_eq!(read("735274", "\n73527\nx"), BadLayout::Unreadable { line: 3, text: "x".into() });
    assert_eq!(read("735274", "7352\n"), BadLayout::RowLength { line: 1, found: 4 });
    assert_eq!(read("9", "8"), BadLayout::Count { extra: Rank::General, missing: Rank::Marshal });
    assert_eq!(read("9", "."), BadLayout::Gap { row: 3, place: 4 });
    assert_eq!(read(".9", "9."), BadLayout::InCamp(Rank::Marshal));
    assert_eq!(Layout::from_text("73527"), Err(BadLayout::Rows(1)));
    assert_eq!(Layout::from_bytes(b""), Err(BadLayout::Rows(0)));
}

#[test]
fn each_form_reads_back_what_it_wrote() {
    for seed in 0..50 {
        let layout = Layout::random(&mut Dice::new(seed));
        for name in FILE_NAMES {
            assert_eq!(Layout::from_bytes(&layout.to_bytes(Path::new(name))), Ok(layout), "{name}");
        }
    }
}

#[test]
fn each_form_has_its_bytes() {
    let [text, jql, original] = FILE_NAMES.map(|name| Layout::standard().to_bytes(Path::new(name)));
    assert!(text.starts_with(b"7 3 5 2 7\n4 . 1 . 5\n"));
    assert!(jql.starts_with(b"QQGame JQL File\0\x57\x04\0\0\x07\x0b\x09\x0c\x07\x0a\0\x0d"));
    assert!(jql.ends_with(&[3, 2, 3, 12, 11]));
    assert!(original.starts_with(&[7, 12, 21, 7, 13, 15, 7, 14, 4]));
    assert_eq!(original[21..24], [8, 13, 101]);
    assert_eq!(Layout::from_bytes(&jql[..49]), Err(BadLayout::Length { found: 49, wanted: 50 }));
    let damaged = [&original[..89], &[25]].concat();
    assert_eq!(Layout::from_bytes(&damaged), Err(BadLayout::Byte { at: 90, value: 25 }));
}

#[test]
fn every_piece_has_an_index_of_its_own() {
    let layout = Layout::standard();
    assert_eq!(layout.indices().map(|index| Rank::from_index(index?)), layout.cells());
    let mut indices: Vec<u8> = layout.indices().into_iter().flatten().collect();
    indices.sort();
    assert_eq!(indices, (0..25).collect::<Vec<u8>>());
    let ranks: String = (0..=25).filter_map(Rank::from_index).map(Rank::symbol).collect();
    assert_eq!(ranks, "FMMMBB1112223334455667789");
}

#[test]
fn a_damaged_file_is_refused_or_legal() {
    let dice = &mut Dice::new(9);
    let mut files = FILE_NAMES.map(|name| Layout::standard().to_bytes(Path::new(name))).to_vec();
    files.push("师长连团排师/营。工兵.团/炸军.司令炸/兵.连.兵/旅雷营旅排/雷军旗雷排连".into());
    let mut read = 0;
    for round in 0..8000 {
        if let Ok(layout) = Layout::from_bytes(&mutated(&files[round % files.len()], dice)) {
            assert_eq!(Layout::from_text(&layout.one_line()), Ok(layout));
            read += 1;
        }
    }
    assert!(read > 0);
}
