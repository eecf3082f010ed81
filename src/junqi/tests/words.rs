//! Fights and rules in words.

use unicode_width::UnicodeWidthStr;

use super::{BOARDS, after, on, scene};
use crate::basics::{Game, Language, Locale, Say, Side};
use crate::junqi::fights::{fight_report, last_fight};
use crate::junqi::rulebook::{introduction, rulebook};
use crate::junqi::variant::{BoardKind, Variant};
use crate::junqi::view::View;

fn locale(language: Language) -> Locale {
    Locale { language, ..Locale::default() }
}

#[test]
fn a_fight_report_names_only_the_ranks_in_view() {
    let start =
        scene(on(BoardKind::Small), "r7@7a r2@7c r9@7e rF@12b g5@6a g3@6c gB@6e g9@2a gF@1d");
    let report = |view: View| fight_report(&view, Locale::default()).unwrap();
    let won = after(start.clone(), "7a-6a");
    assert_eq!(
        report(won.view(Side::Red)),
        "Fight at 6a: red's major general (7) takes green's piece"
    );
    assert_eq!(report(won.view(Side::Green)), "Fight at 6a: red's piece takes green's colonel (5)");
    let lost = after(start.clone(), "7c-6c");
    assert_eq!(report(lost.spectator_view()), "Fight at 6c: red's piece falls to green's piece");
    let bombed = after(start.clone(), "7e-6e").view(Side::Green);
    assert_eq!(
        fight_report(&bombed, locale(Language::Chinese)).unwrap(),
        "6e 交战：红方棋子与绿方炸弹同归于尽；红方在 12b 亮出军旗"
    );
    assert_eq!(fight_report(&after(start, "7a-8a").view(Side::Red), Locale::default()), None);
}

#[test]
fn chinese_has_the_players_words_for_clearing_a_mine_and_taking_the_flag() {
    let chinese = locale(Language::Chinese);
    let report = |view: View| fight_report(&view, chinese).unwrap();
    let start = scene(on(BoardKind::Small), "r1@3a r7@2d r9@9a rF@12b gM@2a g9@6e gF@1d");
    let cleared = after(start.clone(), "3a-2a");
    assert_eq!(report(cleared.view(Side::Red)), "2a 交战：红方工兵挖雷成功");
    assert_eq!(report(cleared.view(Side::Green)), "2a 交战：红方棋子挖雷成功");
    // Someone who knows neither rank must not learn them from the wording.
    assert_eq!(report(cleared.spectator_view()), "2a 交战：红方棋子吃掉绿方棋子");

    let won = after(start, "2d-1d");
    assert_eq!(report(won.open_view(Side::Red)), "1d 交战：红方师长扛旗成功");
    assert_eq!(won.ending().unwrap().say(chinese), "绿方军旗被扛");
}

#[test]
fn the_chinese_panel_names_the_fighters_in_chinese_alone() {
    let start = scene(on(BoardKind::Small), "r7@7a r7@7e r9@9a rF@12b g8@6a g7@6e g9@2a gF@1d");
    let panel = |moves| {
        let view = after(start.clone(), moves).view(Side::Red);
        last_fight(&view, 21, locale(Language::Chinese))[2..].to_vec()
    };
    assert_eq!(panel("9a-10a 6a-7a"), ["绿方棋子吃掉红方师长"]);
    assert_eq!(panel("7e-6e"), ["红方师长", "与绿方棋子同归于尽"]);
}

#[test]
fn the_introduction_is_four_lines_of_80_columns() {
    for language in [Language::English, Language::Chinese] {
        let text = introduction(locale(language));
        assert_eq!(text.lines().count(), 4);
        assert!(text.lines().all(|line| line.width() <= 80), "{text}");
    }
}

#[test]
fn the_rules_fit_80_columns_and_follow_the_options() {
    for board in BOARDS {
        let variant = Variant { board, flying_bombs: true, draw_after: u32::MAX };
        for language in [Language::English, Language::Chinese] {
            let text = rulebook(variant, locale(language));
            assert!(text.lines().all(|line| line.width() <= 80), "{text}");
            assert!(text.contains(&u32::MAX.to_string()));
        }
        assert!(rulebook(variant, Locale::default()).contains("An engineer or a bomb may turn"));
    }
}
