//! The choices that two players agree before a game.

/// Which board is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
pub(crate) enum BoardKind {
    /// The four-player board, which the coursework uses.
    #[strum(to_string = "17x17")]
    Large,
    /// The board that two players usually own.
    #[strum(to_string = "12x5")]
    Small,
}

impl BoardKind {
    /// The board called `name` in a flag, a file or a datagram.
    pub fn named(name: &str) -> Option<BoardKind> {
        name.to_lowercase().replace('×', "x").parse().ok()
    }
}

/// The board and the rule options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variant {
    pub board: BoardKind,
    /// Whether bombs turn corners on the railways, as engineers do.
    pub flying_bombs: bool,
    /// This many moves in a row without a fight draw the game; 0 turns the rule off.
    pub draw_after: u32,
}

impl Default for Variant {
    fn default() -> Variant {
        Variant { board: BoardKind::Large, flying_bombs: false, draw_after: 70 }
    }
}
