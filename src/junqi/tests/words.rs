use unicode_width::UnicodeWidthStr;

use super::{BOARDS, after, on, scene};
use crate::basics::{Game, Language, Locale, Side};
use crate::junqi::fights::fight_report;
use crate::junqi::rulebook::rulebook;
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
