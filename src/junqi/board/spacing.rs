//! The usual board and the compact one: which fits a window, and what its signs mean.

use crate::basics::{Locale, tr};
use crate::console::Window;
use crate::junqi::map::Map;
use crate::junqi::variant::BoardKind;

/// The lines of news under a board after a turn each: two moves, and a fight for either.
pub(crate) const NEWS_LINES: usize = 4;

/// How far apart a board's rows are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    /// With a line for the ways between each row and the next.
    Usual,
    /// With such a line only for the mountains.
    Compact,
}

impl Spacing {
    /// The usual board, unless the window cannot show it with the news and the prompt.
    pub fn to_fit(board: BoardKind, window: Option<Window>) -> Spacing {
        let needed = Spacing::Usual.height(board) + NEWS_LINES + 1;
        if window.is_some_and(|it| it.rows < needed) { Spacing::Compact } else { Spacing::Usual }
    }

    /// The lines that a board takes, its column letters included.
    pub fn height(self, board: BoardKind) -> usize {
        let map = Map::of(board);
        self.line(map, map.rows() - 1) + 1 + usize::from(self == Spacing::Usual)
    }

    /// The line on which the `nth` row from the top is drawn. Line 0 is for the column letters.
    pub(super) fn line(self, map: &Map, nth: u8) -> usize {
        let past_mountains = map.mountains().iter().any(|[above, _]| nth > above.row);
        match self {
            Spacing::Usual => 1 + 2 * usize::from(nth),
            Spacing::Compact => 1 + usize::from(nth) + usize::from(past_mountains),
        }
    }
}

/// What the signs on the board mean.
pub(crate) fn legend(spacing: Spacing, locale: Locale) -> String {
    let pieces = tr!(
        locale,
        "r red, g green; ranks 9 (highest) to 1 (engineer), B bomb, M mine, F flag",
        "r 红方，g 绿方；从大到小：司军师旅团营连排兵；炸 炸弹，雷 地雷，旗 军旗"
    );
    let places = match spacing {
        Spacing::Usual => tr!(
            locale,
            "\
? hidden rank   * last move   o station   ( ) camp   [ ] headquarters
- | / \\ road   = # railway   // \\\\ curved railway   ^^^ mountain",
            "\
？暗子   * 上一步   o 兵站   ( ) 行营   [ ] 大本营
- | / \\ 公路   = # 铁路   // \\\\ 弧形铁路   ^^^ 山界"
        ),
        Spacing::Compact => tr!(
            locale,
            "? hidden  * last move  ( ) camp  [ ] headquarters  + = # // railway  ^ mountain",
            "？暗子  * 上一步  o 兵站  ( ) 行营  [ ] 大本营  + = # // 铁路  ^ 山界"
        ),
    };
    format!("{pieces}\n{places}")
}
