//! How each game's moves and positions are written in saves and at the prompt.

use crate::game::BySide;
use crate::gomoku::rules::find_five;
use crate::gomoku::{self, Gomoku};
use crate::history::History;
use crate::junqi::{self, Junqi, Layout, Move};
use crate::notation::{Numbering, plain};
use crate::record::first_side;
use crate::record::foreign::Foreign;
use crate::record::rows::{self, BadRows, DISCS, STONES};
use crate::reversi::{self, Reversi};
use crate::settings::{Program, Settings};
use crate::{BadSquare, Game, Side, Square};

/// A game whose moves and positions can be written as text and read back.
pub(crate) trait Saveable: Game {
    fn read_move(text: &str, numbering: Numbering) -> Result<Self::Move, BadSquare>;
    fn read_moves(text: &str, numbering: Numbering) -> Result<Vec<Self::Move>, BadSquare>;
    fn from_rows(rows: &str, turn: Side, settings: &Settings) -> Result<Self, BadRows>;

    /// A start position in two words: usually its rows and the side to move.
    fn write_start(&self) -> String;

    /// Reads what [`Saveable::write_start`] writes, or gives `None` for a wrong second word.
    fn read_start(words: [&str; 2], settings: &Settings) -> Option<Result<Self, BadRows>> {
        rows_and_side(words, settings)
    }

    /// Settings under which a game from this start could have been played.
    fn settings(&self) -> Settings;
    /// The game as other programs' formats take it, if any does.
    fn foreign(history: &History<Self>) -> Option<Foreign>;
    fn any_illegal(illegal: Self::Illegal) -> AnyIllegal;
}

/// A refused move of any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnyIllegal {
    Reversi(reversi::Illegal),
    Gomoku(gomoku::Illegal),
    Junqi(junqi::Illegal),
}

fn rows_and_side<G: Saveable>(
    [rows, side]: [&str; 2],
    settings: &Settings,
) -> Option<Result<G, BadRows>> {
    Some(G::from_rows(rows, Side::named(side).filter(|side| G::SIDES.contains(side))?, settings))
}

impl Saveable for Reversi {
    fn read_move(text: &str, numbering: Numbering) -> Result<Square, BadSquare> {
        numbering.read(text)
    }

    fn read_moves(text: &str, numbering: Numbering) -> Result<Vec<Square>, BadSquare> {
        numbering.read_many(text)
    }

    fn from_rows(text: &str, turn: Side, _: &Settings) -> Result<Reversi, BadRows> {
        let board = rows::read(text, DISCS, |size| Reversi::with_size(size, turn))?;
        Reversi::from_board(board, turn).map_err(BadRows::Size)
    }

    /// A start that opens with a forced pass names the side that passes.
    fn write_start(&self) -> String {
        format!("{} {}", rows::write(self.board(), DISCS), first_side(self))
    }

    fn settings(&self) -> Settings {
        Settings {
            size: self.board().size().into(),
            first: self.turn(),
            ..Settings::of(Program::Reversi)
        }
    }

    fn foreign(history: &History<Reversi>) -> Option<Foreign> {
        Some(Foreign::Reversi(history.clone()))
    }

    fn any_illegal(illegal: reversi::Illegal) -> AnyIllegal {
        AnyIllegal::Reversi(illegal)
    }
}

impl Saveable for Gomoku {
    fn read_move(text: &str, numbering: Numbering) -> Result<Square, BadSquare> {
        numbering.read(text)
    }

    fn read_moves(text: &str, numbering: Numbering) -> Result<Vec<Square>, BadSquare> {
        numbering.read_many(text)
    }

    fn from_rows(text: &str, turn: Side, _: &Settings) -> Result<Gomoku, BadRows> {
        let board = rows::read(text, STONES, Gomoku::new)?;
        if Gomoku::SIDES.iter().all(|&side| find_five(&board, side).is_some()) {
            return Err(BadRows::TwoWinners);
        }
        Gomoku::from_board(board, turn).map_err(BadRows::Size)
    }

    fn write_start(&self) -> String {
        format!("{} {}", rows::write(self.board(), STONES), self.turn())
    }

    fn settings(&self) -> Settings {
        Settings { size: self.board().size().into(), ..Settings::of(Program::Gomoku) }
    }

    fn foreign(history: &History<Gomoku>) -> Option<Foreign> {
        Some(Foreign::Gomoku(history.clone()))
    }

    fn any_illegal(illegal: gomoku::Illegal) -> AnyIllegal {
        AnyIllegal::Gomoku(illegal)
    }
}

impl Saveable for Junqi {
    /// Two squares, each in any form: `12g-11g`, `g12 g11`, `12 7 11 7`, `(12, 7) (11, 7)`.
    fn read_move(text: &str, numbering: Numbering) -> Result<Move, BadSquare> {
        match numbering.read_all(&without_dashes(text))?[..] {
            [from, to] => Ok(Move { from, to }),
            _ => Err(BadSquare::Unreadable),
        }
    }

    fn read_moves(text: &str, numbering: Numbering) -> Result<Vec<Move>, BadSquare> {
        let two_squares = |pair: &[Square]| match *pair {
            [from, to] => Ok(Move { from, to }),
            _ => Err(BadSquare::Unreadable),
        };
        numbering.read_many(&without_dashes(text))?.chunks(2).map(two_squares).collect()
    }

    fn from_rows(text: &str, turn: Side, settings: &Settings) -> Result<Junqi, BadRows> {
        Junqi::from_rows(settings.junqi, text, turn).map_err(BadRows::Junqi)
    }

    /// Red's layout and green's, unless the game began from a position.
    fn write_start(&self) -> String {
        match self.layouts() {
            Some(BySide([red, green])) => format!("{} {}", red.one_line(), green.one_line()),
            None => format!("{} {}", self.open_view(Side::Red).rows(), self.turn()),
        }
    }

    fn read_start(words: [&str; 2], settings: &Settings) -> Option<Result<Junqi, BadRows>> {
        rows_and_side(words, settings).or_else(|| {
            let [red, green] = words.map(Layout::from_text);
            let layouts = red.and_then(|red| Ok(BySide([red, green?]))).map_err(BadRows::Layout);
            Some(layouts.map(|layouts| Junqi::new(settings.junqi, layouts)))
        })
    }

    fn settings(&self) -> Settings {
        Settings { junqi: self.options(), ..Settings::of(Program::Junqi) }
    }

    fn foreign(_: &History<Junqi>) -> Option<Foreign> {
        None
    }

    fn any_illegal(illegal: junqi::Illegal) -> AnyIllegal {
        AnyIllegal::Junqi(illegal)
    }
}

/// A dash after something joins two squares. One at the start is left to be a minus sign.
fn without_dashes(text: &str) -> String {
    let text = plain(text).replace(['—', '–'], "-");
    let text = text.trim();
    let inner = |(at, c)| if c == '-' && at > 0 && at + 1 < text.len() { ' ' } else { c };
    text.char_indices().map(inner).collect()
}
