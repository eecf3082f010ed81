//! Colour. It only ever repeats what the text already says.

use colored::{ColoredString, Colorize};

use crate::basics::Side;

/// Whether output is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Paint {
    #[default]
    Plain,
    Coloured,
}

/// What a piece of text is, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    /// A side's piece.
    Piece(Side),
    /// The piece that moved last.
    LastMove(Side),
    /// A stone of the winning line.
    Winning,
    /// Lines and empty places.
    Faint,
    /// A star point, which helps the eye to find a square.
    Star,
    /// Something to notice: a railway, a high score, the cursor.
    Notice,
    Error,
}

/// Leaves the choice of colour to [`Paint`]. By itself, `colored` would look only at
/// standard output, and would colour a dumb terminal.
pub(crate) fn take_control() {
    colored::control::set_override(true);
    #[cfg(windows)]
    let _ = colored::control::set_virtual_terminal(true);
}

impl Paint {
    /// `text` in `ink`, or as it is when there is no colour.
    pub fn text(self, text: &str, ink: Ink) -> String {
        match self {
            Paint::Plain => text.to_owned(),
            Paint::Coloured => ink.on(text).to_string(),
        }
    }

    /// The same on the blue ground of the Gomoku coursework's board.
    pub fn text_on_blue(self, text: &str, ink: Ink) -> String {
        if self == Paint::Plain {
            return text.to_owned();
        }
        // On a ground of our own, the pieces can have their true colours.
        let piece = |side| if side == Side::Black { text.black() } else { text.bright_white() };
        let coloured = match ink {
            Ink::Piece(side) => piece(side).on_blue(),
            Ink::LastMove(side) => piece(side).on_cyan(),
            Ink::Winning => text.bright_green().bold().on_blue(),
            Ink::Faint => text.cyan().on_blue(),
            Ink::Star => text.bright_cyan().bold().on_blue(),
            Ink::Notice | Ink::Error => text.bright_yellow().bold().on_blue(),
        };
        coloured.to_string()
    }
}

impl Ink {
    fn on(self, text: &str) -> ColoredString {
        match self {
            // Black and white themselves would vanish on half of all terminals.
            Ink::Piece(Side::Black) => text.cyan().bold(),
            Ink::Piece(Side::White) => text.yellow().bold(),
            Ink::Piece(Side::Red) => text.red().bold(),
            Ink::Piece(Side::Green) => text.green().bold(),
            Ink::LastMove(side) => Ink::Piece(side).on(text).reversed(),
            Ink::Winning => text.green().bold().reversed(),
            Ink::Faint => text.dimmed(),
            Ink::Star => text.bold(),
            Ink::Notice => text.magenta().bold(),
            Ink::Error => text.red(),
        }
    }
}
