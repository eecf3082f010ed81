//! The rules of Junqi in words: in short for the menu, and in full for the `rules` command.

use super::variant::{BoardKind, Variant};
use crate::basics::{Locale, tr};

/// The rules in a few lines, for someone who has chosen Junqi from the menu.
pub(super) fn introduction(locale: Locale) -> String {
    tr!(
        locale,
        "\
Welcome to Junqi! Take the other side's flag to win. You cannot see their ranks.
First arrange your 25 pieces; then move one a turn, along roads and railways.
Move onto an enemy to fight it: the higher rank stays, and equal ranks both go.
A bomb takes anything with it, and only an engineer clears a mine and lives.",
        "\
欢迎来下军棋！扛走对方的军旗就赢了，不过你看不到对方棋子的大小。
先布阵，摆好自己的 25 枚棋子；然后轮流走棋，沿公路或铁路每次走一枚。
走到对方棋子的位置就是交战：大的吃掉小的，一样大则同归于尽。
炸弹和任何棋子同归于尽；只有工兵能挖雷。"
    )
}

/// The whole rules under this variant, in lines of at most 80 columns.
pub(super) fn rulebook(variant: Variant, locale: Locale) -> String {
    [pieces(locale), moves(variant, locale), fights(locale), end(variant, locale)].join("\n")
}

fn pieces(locale: Locale) -> String {
    tr!(
        locale,
        "\
Junqi: take the other side's flag. You see only your own ranks. Red starts.
Pieces  9 marshal, 8 general; two each of 7 major general, 6 brigadier,
        5 colonel, 4 major; three each of 3 captain, 2 lieutenant, 1 engineer;
        two bombs (B), three mines (M) and the flag (F).
Layout  Camps stay empty. The flag stands in a headquarters, mines in the back
        two rows, and no bomb in the front row.",
        "\
军棋：夺取对方的军旗（扛旗）。双方都看不到对方棋子的大小。红方先走。
棋子  从大到小：司令、军长各一枚；师长、旅长、团长、营长各两枚；
      连长、排长、工兵各三枚。另有炸弹两枚、地雷三枚、军旗一面。
布局  行营必须空着。军旗放在大本营里，地雷只能放在最后两排，
      炸弹不能放在第一排。"
    )
}

fn moves(variant: Variant, locale: Locale) -> String {
    let board = match variant.board {
        BoardKind::Large => tr!(
            locale,
            "The four curves count as straight. The two side areas are open to both.",
            "四条弧形铁路算作直线。左右两块空阵地双方都可以进入。"
        ),
        BoardKind::Small => {
            tr!(locale, "Mountains cut 6b-7b and 6d-7d.", "6b-7b 和 6d-7d 之间是山界，不能通行。")
        }
    };
    let fliers = if variant.flying_bombs {
        tr!(locale, "An engineer or a bomb", "工兵和炸弹")
    } else {
        tr!(locale, "An engineer", "工兵")
    };
    tr!(
        locale,
        "\
Moves   One step along a road, or any distance along one railway with nothing
        in between. {fliers} may turn anywhere on the railways.
        {board}
        Mines, the flag and any piece in a headquarters never move.",
        "\
走法  沿公路走一步，或沿一条铁路直行任意远，中间不能有棋子。
      {fliers}可以在铁路上任意拐弯。
      {board}
      地雷、军旗和大本营里的棋子不能移动。"
    )
}

fn fights(locale: Locale) -> String {
    tr!(
        locale,
        "\
Fights  Move onto a piece of the other side to attack it, unless it is in a
        camp. The higher rank stays; equal ranks both go. A bomb takes anything
        with it. An engineer clears a mine; any other attacker dies and the mine
        stays. You learn only who stayed. When a 9 goes, its flag is shown.",
        "\
交战  走到对方棋子的位置就是进攻，但不能进攻行营里的棋子。
      大的吃掉小的，一样大则同归于尽。炸弹与任何棋子同归于尽。
      工兵能挖雷；其他棋子碰到地雷就阵亡，地雷留在原处。
      双方只知道胜负，不翻棋子。司令阵亡后，这一方要亮出军旗。"
    )
}

fn end(variant: Variant, locale: Locale) -> String {
    let draw = match variant.draw_after {
        0 => tr!(locale, "There are no draws.", "没有和棋。"),
        moves => tr!(
            locale,
            "{moves} moves in a row without a fight, both sides counted, draw.",
            "连续 {moves} 步（双方合计）没有交战则为和棋。"
        ),
    };
    tr!(
        locale,
        "\
End     A side loses if its flag is taken or bombed, or it has no move.
        {draw}",
        "\
胜负  军旗被扛或被炸的一方输；轮到自己却无棋可走的一方也输。
      {draw}"
    )
}
