use unicode_width::UnicodeWidthStr;

use super::{LAST_MOVE, draw, legend};
use crate::basics::{BySide, Dice, Game, Language, Locale, Numbering, Side};
use crate::console::Paint;
use crate::junqi::layout::Layout;
use crate::junqi::rules::Junqi;
use crate::junqi::tests::{BOARDS, after, on, scene};
use crate::junqi::variant::BoardKind;
use crate::junqi::view::View;

const ENGLISH: Locale = Locale { language: Language::English, numbering: Numbering::FromOne };
const CHINESE: Locale = Locale { language: Language::Chinese, ..ENGLISH };

fn lines(view: &View, locale: Locale) -> String {
    draw(view, locale, Paint::Plain) + "\n"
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
            let board = lines(&view, locale);
            assert_eq!(board.matches(LAST_MOVE).count(), 2, "{board}");
            let pieces = view.map().stations().filter_map(|square| view.at(square));
            let red = pieces.filter(|piece| piece.side == Side::Red).count();
            assert_eq!(board.matches('r').count(), red, "{board}");
            let text = board + &legend(locale);
            assert!(text.lines().all(|line| line.width() <= 80 && !line.ends_with(' ')), "{text}");
            assert_eq!(text.is_ascii(), locale == ENGLISH);
        }
    }
}
