//! The choices that two players agree before a game.

/// Which board is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoardKind {
    /// The four-player board, which the coursework uses.
    Large,
    /// The board that two players usually own.
    Small,
}

impl BoardKind {
    /// The board's name in flags, files and datagrams.
    pub fn name(self) -> &'static str {
        match self {
            BoardKind::Large => "17x17",
            BoardKind::Small => "12x5",
        }
    }

    /// The board called `name`.
    pub fn named(name: &str) -> Option<BoardKind> {
        let name = name.to_lowercase().replace('×', "x");
        [BoardKind::Large, BoardKind::Small].into_iter().find(|kind| kind.name() == name)
    }
}

/// The board and the rule options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    pub board: BoardKind,
    /// Whether bombs turn corners on the railways, as engineers do.
    pub flying_bombs: bool,
    /// This many moves in a row without a fight draw the game; 0 turns the rule off.
    pub draw_after: u32,
}

impl Default for Options {
    fn default() -> Options {
        Options { board: BoardKind::Large, flying_bombs: false, draw_after: 70 }
    }
}
