//! What `fights` works out.

use unicode_width::UnicodeWidthStr;

use super::{BOARDS, after, on, random_game, scene};
use crate::basics::{Dice, Game, Language, Locale, Side};
use crate::junqi::deduction::{Clues, possible_ranks};
use crate::junqi::fights::fights_page;
use crate::junqi::notes::PieceNotes;
use crate::junqi::rules::Junqi;
use crate::junqi::variant::{BoardKind, Variant};

const CHINESE: fn() -> Locale = || Locale { language: Language::Chinese, ..Locale::default() };

fn page(game: &Junqi, side: Side, locale: Locale) -> String {
    fights_page(&game.view(side), &PieceNotes::default(), locale)
}

#[test]
fn each_side_is_told_its_own_ranks_and_what_the_others_can_be() {
    let start = scene(on(BoardKind::Small), "r7@7a r3@7c r9@9e rF@12b g5@6a g8@6c g9@2e gF@1d");
    let game = after(start, "7a-6a 6c-7c");
    assert_eq!(
        page(&game, Side::Red, Locale::default()),
        "\
Fights: 2
  1. 7a-6a: red's major general (7) takes green's piece (1-6)
  2. 6c-7c: green's piece (4-9) takes red's captain (3)
Red has lost 1: 3
Green has lost 1: 1-6
Green's piece on 7c can be: 4-9"
    );
    assert_eq!(
        page(&game, Side::Green, CHINESE()),
        "\
交战：2 次
  第 1 手 7a-6a：红方棋子（旅至司）吃掉绿方团长
  第 2 手 6c-7c：绿方军长吃掉红方棋子（兵至师）
绿方损失 1 枚：团
红方损失 1 枚：兵至师
6a 的红方棋子可能是：旅至司"
    );
}

#[test]
fn a_rank_that_is_used_up_is_ruled_out_for_the_rest() {
    let start = scene(on(BoardKind::Small), "r7@7a r8@7e r2@9c rF@12b g8@6a g9@6e g2@3c gF@1d");
    let game = after(start, "7a-6a");
    assert!(page(&game, Side::Red, Locale::default()).ends_with("6a can be: 8/9"));
    // Only the marshal beats a general.
    let both = page(&after(game, "6e-7e"), Side::Red, Locale::default());
    assert!(both.contains("6a is: general (8)") && both.contains("7e is: marshal (9)"), "{both}");
}

#[test]
fn the_true_rank_is_always_possible_and_the_page_fits_80_columns() {
    for seed in 0..30 {
        let variant = Variant { flying_bombs: seed % 4 < 2, ..on(BOARDS[seed % 2]) };
        let game = random_game(variant, 16 * seed, &mut Dice::new(seed as u64));
        for side in Junqi::SIDES {
            let is_over = game.outcome().is_some();
            let view = if is_over { game.open_view(side) } else { game.view(side) };
            let clues = Clues::of(&view);
            for (enemy, ranks) in clues.enemies.iter().zip(possible_ranks(&view, &clues)) {
                assert!(ranks.contains(game.start.get(enemy.start).unwrap().rank), "{seed}");
            }
            for locale in [Locale::default(), CHINESE()] {
                let page = fights_page(&view, &PieceNotes::default(), locale);
                assert!(page.lines().all(|line| line.width() <= 80), "{page}");
            }
        }
    }
}
