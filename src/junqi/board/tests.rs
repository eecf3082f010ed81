//! The board as it is drawn, in both spacings and both languages.

use unicode_width::UnicodeWidthStr;

use super::{LAST_MOVE, Spacing, draw, legend};
use crate::basics::{BySide, Dice, Game, Language, Locale, Numbering, Side};
use crate::console::Paint;
use crate::junqi::layout::Layout;
use crate::junqi::notes::VisibleNote;
use crate::junqi::rules::Junqi;
use crate::junqi::tests::{BOARDS, after, at, on, scene};
use crate::junqi::variant::BoardKind;
use crate::junqi::view::View;

const ENGLISH: Locale = Locale { language: Language::English, numbering: Numbering::FromOne };
const CHINESE: Locale = Locale { language: Language::Chinese, ..ENGLISH };

fn lines(view: &View, locale: Locale) -> String {
    draw(view, &[], Spacing::Usual, locale, Paint::Plain) + "\n"
}

fn opening(board: BoardKind, moves: &str) -> Junqi {
    after(Junqi::new(on(board), BySide([Layout::standard(); 2])), moves)
}

#[test]
fn the_large_board_is_frozen() {
    let game = opening(BoardKind::Large, "12g-11c 6k-7o 13i-14i");
    assert_eq!(lines(&game.view(Side::Red), ENGLISH), include_str!("large-red-en.txt"));
    assert_eq!(lines(&game.view(Side::Green), CHINESE), include_str!("large-green-zh.txt"));
}

#[test]
fn the_small_board_is_frozen() {
    let game = opening(BoardKind::Small, "7c-6c 6a-5b 7a-5a");
    assert_eq!(lines(&game.view(Side::Red), CHINESE), include_str!("small-red-zh.txt"));
    assert_eq!(lines(&game.open_view(Side::Green), ENGLISH), include_str!("small-green-en.txt"));
}

#[test]
fn the_compact_boards_are_frozen_with_their_notes_and_last_fight() {
    let compact = |game: Junqi, side, [first, second]: [&str; 2], locale| {
        let notes = [
            VisibleNote { square: at(first), text: "general?" },
            VisibleNote { square: at(second), text: "很大，多半是司令或者军长" },
        ];
        draw(&game.view(side), &notes, Spacing::Compact, locale, Paint::Plain) + "\n"
    };
    let large = opening(BoardKind::Large, "12h-13h 6g-12g 12k-11o");
    let small = opening(BoardKind::Small, "7c-6c 6a-5b 7a-5a");
    assert_eq!(
        compact(large, Side::Red, ["2g", "6k"], ENGLISH),
        include_str!("compact-large-en.txt")
    );
    assert_eq!(
        compact(small, Side::Green, ["5a", "7e"], CHINESE),
        include_str!("compact-small-zh.txt")
    );
}

#[test]
fn every_board_fits_80_columns_and_marks_both_ends_of_the_last_move() {
    let dice = &mut Dice::new(2);
    let mut games = vec![
        after(scene(on(BoardKind::Large), "r9@8p r8@10a g2@6g"), "8p-8q"),
        after(scene(on(BoardKind::Large), "r9@7c r8@8d g2@8b"), "7c-8c"),
    ];
    for board in BOARDS {
        let mut game = Junqi::dealt(on(board), dice);
        while let Some(chosen) = dice.pick(&game.moves()).filter(|_| games.len() % 40 != 39) {
            game.play(chosen).unwrap();
            games.push(game.clone());
        }
        games.push(game);
    }
    for game in games {
        for (side, locale) in [(Side::Red, CHINESE), (Side::Green, CHINESE), (Side::Red, ENGLISH)] {
            let view = game.open_view(side);
            for spacing in [Spacing::Usual, Spacing::Compact] {
                let board = draw(&view, &[], spacing, locale, Paint::Plain);
                assert_eq!(board.matches(LAST_MOVE).count(), 2, "{board}");
                assert_eq!(board.lines().count(), spacing.height(view.variant().board));
                let pieces = view.map().stations().filter_map(|square| view.at(square));
                let red = pieces.filter(|piece| piece.side == Side::Red).count();
                // In English, the last fight names one more piece by its label.
                let fought = spacing == Spacing::Compact
                    && locale == ENGLISH
                    && view.history.iter().any(|it| it.fight.is_some());
                assert_eq!(board.matches('r').count(), red + usize::from(fought), "{board}");
                let text = board + "\n" + &legend(spacing, locale);
                assert!(
                    text.lines().all(|line| line.width() <= 80 && !line.ends_with(' ')),
                    "{text}"
                );
                assert_eq!(text.is_ascii(), locale == ENGLISH);
            }
        }
    }
}
